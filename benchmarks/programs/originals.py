"""The programs, in plain NumPy, and the arguments that each is timed on."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.special import erf, expit

Array = Any


class Program(NamedTuple):
    function: Callable[..., Any]
    field: str
    kind: str  # "large", "long", or why there is little to fuse
    size: int
    small_size: int
    arguments: Callable[[Generator, int], tuple[Any, ...]]


def normal_cdf(x: Array) -> Array:
    return 0.5 * (1 + erf(x / np.sqrt(2)))


def black_scholes(
    spot: Array, strike: Array, years: Array, r: float, sigma: float
) -> Any:
    d1 = (np.log(spot / strike) + (r + 0.5 * sigma**2) * years) / (
        sigma * np.sqrt(years)
    )
    d2 = d1 - sigma * np.sqrt(years)
    discounted = strike * np.exp(-r * years)
    call = spot * normal_cdf(d1) - discounted * normal_cdf(d2)
    put = discounted * normal_cdf(-d2) - spot * normal_cdf(-d1)
    return call, put


def asian_option(
    normals: Array, spot: float, strike: float, r: float, sigma: float
) -> Any:
    dt = 1 / normals.shape[1]
    returns = (r - sigma**2 / 2) * dt + sigma * np.sqrt(dt) * normals
    paths = spot * np.exp(np.cumsum(returns, axis=1))
    payoff = np.exp(-r) * np.maximum(paths.mean(axis=1) - strike, 0)
    drawdown = 1 - paths / np.maximum.accumulate(paths, axis=1)
    return payoff.mean(), payoff.std(), drawdown.max(axis=1).mean()


def nearest_station(places: Array, stations: Array) -> Any:
    lat1, lon1 = np.radians(places[:, 0])[:, None], np.radians(places[:, 1])[:, None]
    lat2, lon2 = np.radians(stations[:, 0]), np.radians(stations[:, 1])
    a = (
        np.sin((lat2 - lat1) / 2) ** 2
        + np.cos(lat1) * np.cos(lat2) * np.sin((lon2 - lon1) / 2) ** 2
    )
    km = 2 * 6371 * np.arcsin(np.sqrt(a))
    return km.argmin(axis=1), km.min(axis=1)


def humidity_anomaly(kelvin: Array, dew_point: Array) -> Any:
    def vapour_pressure(t: Array) -> Array:
        celsius = t - 273.15
        return 6.112 * np.exp(17.67 * celsius / (celsius + 243.5))

    humidity = 100 * vapour_pressure(dew_point) / vapour_pressure(kelvin)
    humidity[kelvin > 320] = np.nan
    humidity = np.clip(humidity, 0, 100)
    anomaly = (humidity - np.nanmean(humidity, axis=0)) / np.nanstd(humidity, axis=0)
    return anomaly, np.nanmax(anomaly, axis=(1, 2))


def hillshade(height: Array, cell: float, azimuth: float, altitude: float) -> Array:
    dy, dx = np.gradient(height, cell)
    slope = np.pi / 2 - np.arctan(np.sqrt(dx * dx + dy * dy))
    aspect = np.arctan2(-dx, dy)
    shade = np.sin(altitude) * np.sin(slope)
    shade += np.cos(altitude) * np.cos(slope) * np.cos(azimuth - aspect)
    return 255 * (shade + 1) / 2


def heat(u: Array, alpha: float, steps: int) -> Array:
    u = u.copy()
    for _ in range(steps):
        u[1:-1, 1:-1] += alpha * (
            u[2:, 1:-1] + u[:-2, 1:-1] + u[1:-1, 2:] + u[1:-1, :-2] - 4 * u[1:-1, 1:-1]
        )
    return u


def laplacian(z: Array) -> Array:
    return (
        np.roll(z, 1, 0)
        + np.roll(z, -1, 0)
        + np.roll(z, 1, 1)
        + np.roll(z, -1, 1)
        - 4 * z
    )


def gray_scott(u: Array, v: Array, feed: float, kill: float, steps: int) -> Any:
    for _ in range(steps):
        reaction = u * v * v
        u = u + 0.16 * laplacian(u) - reaction + feed * (1 - u)
        v = v + 0.08 * laplacian(v) + reaction - (feed + kill) * v
    return u, v


def n_body(position: Array, velocity: Array, mass: Array, dt: float, steps: int) -> Any:
    position, velocity = position.copy(), velocity.copy()
    for _ in range(steps):
        x, y, z = position[:, 0:1], position[:, 1:2], position[:, 2:3]
        dx, dy, dz = x.T - x, y.T - y, z.T - z
        inv_r3 = (dx**2 + dy**2 + dz**2 + 0.01) ** -1.5
        velocity += dt * np.hstack(
            [(dx * inv_r3) @ mass, (dy * inv_r3) @ mass, (dz * inv_r3) @ mass]
        )
        position += dt * velocity
    return position, velocity


def lennard_jones(position: Array, box: float, cutoff: float) -> Any:
    d = position[:, None, :] - position[None, :, :]
    d -= box * np.round(d / box)
    r2 = (d**2).sum(axis=-1)
    np.fill_diagonal(r2, np.inf)
    inv6 = np.where(r2 < cutoff**2, 1 / r2**3, 0)
    energy = 2 * np.sum(inv6**2 - inv6)
    forces = ((48 * inv6**2 - 24 * inv6) / r2)[:, :, None] * d
    return energy, forces.sum(axis=1)


def harris(image: Array) -> Array:
    grey = (0.299 * image[..., 0] + 0.587 * image[..., 1] + 0.114 * image[..., 2]) / 255
    grey = np.pad(grey, 2, mode="edge")
    dx = grey[1:-1, 2:] - grey[1:-1, :-2]
    dy = grey[2:, 1:-1] - grey[:-2, 1:-1]
    xx, yy, xy = box_sum(dx * dx), box_sum(dy * dy), box_sum(dx * dy)
    return xx * yy - xy**2 - 0.04 * (xx + yy) ** 2


def box_sum(a: Array) -> Array:
    rows = a[:-2] + a[1:-1] + a[2:]
    return rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]


SRGB_TO_XYZ = np.array(
    [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]]
)


def srgb_to_lab(image: Array) -> Array:
    rgb = image / 255
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = linear @ SRGB_TO_XYZ.T
    f = np.where(xyz > 0.008856, xyz ** (1 / 3), 7.787 * xyz + 16 / 116)
    x, y, z = f[..., 0], f[..., 1], f[..., 2]
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def gaussian_mixture(x: Array, mean: Array, steps: int) -> Any:
    weight, variance = np.full(len(mean), 1 / len(mean)), np.ones(len(mean))
    for _ in range(steps):
        density = np.exp(-((x[:, None] - mean) ** 2) / (2 * variance)) / np.sqrt(
            2 * np.pi * variance
        )
        share = weight * density
        share /= share.sum(axis=1, keepdims=True)
        total = share.sum(axis=0)
        mean = (share * x[:, None]).sum(axis=0) / total
        variance = (share * (x[:, None] - mean) ** 2).sum(axis=0) / total
        weight = total / len(x)
    return weight, mean, variance


def item_response(answers: Array, rate: float, steps: int) -> Any:
    ability, difficulty = np.zeros(answers.shape[0]), np.zeros(answers.shape[1])
    for _ in range(steps):
        p = expit(ability[:, None] - difficulty)
        loss = -np.mean(answers * np.log(p) + (1 - answers) * np.log(1 - p))
        if loss < 0.1:
            break
        ability += rate * (answers - p).mean(axis=1)
        difficulty -= rate * (answers - p).mean(axis=0)
    return ability, difficulty, loss


def spectrum(signal: Array, rate: float, carrier: float) -> Array:
    t = np.arange(len(signal)) / rate
    window = 0.54 - 0.46 * np.cos(2 * np.pi * t / t[-1])
    baseband = (signal - signal.mean()) * window * np.exp(-2j * np.pi * carrier * t)
    power = np.abs(np.fft.fft(baseband.reshape(-1, 1024))) ** 2
    return 10 * np.log10(power.mean(axis=0))


def mandelbrot(size: int, steps: int) -> Array:
    x, y = np.meshgrid(np.linspace(-2, 0.6, size), np.linspace(-1.3, 1.3, size))
    c = x + 1j * y
    z, count = np.zeros_like(c), np.zeros(c.shape, int)
    for _ in range(steps):
        inside = np.abs(z) < 2
        z[inside] = z[inside] ** 2 + c[inside]
        count += inside
    return count


def gauss_seidel(u: Array, sweeps: int) -> Array:
    u = u.copy()
    for _ in range(sweeps):
        for i in range(1, u.shape[0] - 1):
            for j in range(1, u.shape[1] - 1):
                u[i, j] = 0.25 * (u[i - 1, j] + u[i + 1, j] + u[i, j - 1] + u[i, j + 1])
    return u


def viterbi(emissions: Array, transitions: Array) -> Any:
    score, back = emissions[0], np.empty(emissions.shape, int)
    for t in range(1, len(emissions)):
        candidates = score[:, None] + transitions
        back[t] = candidates.argmax(axis=0)
        score = candidates.max(axis=0) + emissions[t]
    return score.max(), back[1:]


def lorenz(state: Array) -> Array:
    x, y, z = state
    return np.array([10 * (y - x), x * (28 - z) - y, x * y - 8 / 3 * z])


def runge_kutta_step(state: Array, dt: float) -> Array:
    k1 = lorenz(state)
    k2 = lorenz(state + dt / 2 * k1)
    k3 = lorenz(state + dt / 2 * k2)
    k4 = lorenz(state + dt * k3)
    return state + dt / 6 * (k1 + 2 * k2 + 2 * k3 + k4)


def conjugate_gradient(a: Array, b: Array, steps: int) -> Array:
    x, r, p = np.zeros_like(b), b.copy(), b.copy()
    old = r @ r
    for _ in range(steps):
        ap = a @ p
        alpha = old / (p @ ap)
        x += alpha * p
        r -= alpha * ap
        new = r @ r
        p, old = r + new / old * p, new
    return x


def wave(u: Array, courant: float, steps: int) -> Array:
    previous, u = u.copy(), u.copy()
    for _ in range(steps):
        following = np.zeros_like(u)
        following[1:-1] = (
            2 * u[1:-1] - previous[1:-1] + courant**2 * (u[2:] - 2 * u[1:-1] + u[:-2])
        )
        previous, u = u, following
    return u


def _image(rng: Generator, n: int) -> tuple[Array]:
    return (rng.integers(0, 256, (9 * n, 16 * n, 3), np.uint8),)


def _weather(rng: Generator, n: int) -> tuple[Array, Array]:
    kelvin = rng.normal(290, 12, (2 * n, 3 * n, 6 * n)).astype(np.float32)
    return kelvin, kelvin - rng.uniform(0, 15, kelvin.shape).astype(np.float32)


def _lattice(rng: Generator, n: int) -> tuple[Array, float, float]:
    sites = 1.1 * np.indices((n, n, n)).reshape(3, -1).T.copy()
    return sites + rng.normal(0, 0.03, sites.shape), 1.1 * n, 2.5


def _system(rng: Generator, n: int) -> tuple[Array, Array, int]:
    a = rng.normal(size=(n, n))
    return a + a.T + 150 * np.eye(n), rng.normal(size=n), 20


# fmt: off
PROGRAMS = {program.function.__name__: program for program in [
    Program(black_scholes, "finance", "large", 2_000_000, 1000, lambda r, n: (*r.uniform(20, 80, (2, n)), r.uniform(0.1, 3, n), 0.03, 0.25)),
    Program(asian_option, "finance", "large", 20_000, 20, lambda r, n: (r.normal(size=(n, 252)), 100.0, 105.0, 0.03, 0.2)),
    Program(nearest_station, "earth science", "large", 1000, 20, lambda r, n: (r.uniform(-80, 80, (5 * n, 2)), r.uniform(-80, 80, (n, 2)))),
    Program(humidity_anomaly, "earth science", "large", 60, 5, _weather),
    Program(hillshade, "earth science", "large", 2000, 50, lambda r, n: (r.normal(500, 20, (n, n)), 30.0, 5.5, 0.8)),
    Program(heat, "physics", "large", 1000, 41, lambda r, n: (r.random((n, n)), 0.2, 50)),
    Program(n_body, "physics", "large", 1500, 50, lambda r, n: (*r.normal(size=(2, n, 3)), r.random((n, 1)) / n, 0.01, 5)),
    Program(gray_scott, "chemistry", "large", 512, 64, lambda r, n: (r.uniform(0.5, 1, (n, n)), r.uniform(0, 0.25, (n, n)), 0.035, 0.06, 50)),
    Program(lennard_jones, "chemistry", "large", 10, 4, _lattice),
    Program(harris, "imaging", "large", 120, 5, _image),
    Program(srgb_to_lab, "imaging", "large", 120, 5, _image),
    Program(gaussian_mixture, "statistics", "large", 500_000, 500, lambda r, n: (r.normal(r.integers(0, 4, n) * 3.0), np.arange(4) * 2.0, 5)),
    Program(item_response, "statistics", "large", 200, 10, lambda r, n: (r.integers(0, 2, (50 * n, n)).astype(float), 1.0, 5)),
    Program(spectrum, "signals", "large", 1 << 21, 1 << 12, lambda r, n: (r.normal(size=n), 48_000.0, 1200.0)),
    Program(mandelbrot, "mathematics", "large", 800, 64, lambda r, n: (n, 30)),
    Program(gauss_seidel, "physics", "scalar loop", 50, 10, lambda r, n: (r.random((n, n)), 10)),
    Program(viterbi, "biology", "short slices", 5000, 50, lambda r, n: (np.log(r.random((n, 8))), np.log(r.random((8, 8))))),
    Program(runge_kutta_step, "mathematics", "small arrays", 3, 3, lambda r, n: (r.normal(size=n), 0.01)),
    Program(conjugate_gradient, "mathematics", "BLAS", 2000, 100, _system),
    Program(wave, "physics", "long", 100_000, 200, lambda r, n: (np.exp(-np.linspace(-9, 9, n) ** 2), 0.9, 10_000)),
]}
# fmt: on
