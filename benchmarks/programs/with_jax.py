"""The programs for jax.jit: on jax.numpy, with no writes, and with JAX's own loops."""

from typing import Any

import jax
import jax.numpy as jnp
from jax.scipy.special import erf, expit

from .originals import SRGB_TO_XYZ, Array, box_sum

jax.config.update("jax_enable_x64", True)


def _repeated(steps: int, step: Any, *state: Array) -> Any:
    return jax.lax.fori_loop(0, steps, lambda _, carry: step(*carry), state)


def black_scholes(
    spot: Array, strike: Array, years: Array, r: float, sigma: float
) -> Any:
    def cdf(x: Array) -> Array:
        return 0.5 * (1 + erf(x / 2**0.5))

    d1 = (jnp.log(spot / strike) + (r + 0.5 * sigma**2) * years) / (
        sigma * jnp.sqrt(years)
    )
    d2, discounted = d1 - sigma * jnp.sqrt(years), strike * jnp.exp(-r * years)
    return spot * cdf(d1) - discounted * cdf(d2), discounted * cdf(-d2) - spot * cdf(
        -d1
    )


def asian_option(
    normals: Array, spot: float, strike: float, r: float, sigma: float
) -> Any:
    dt = 1 / normals.shape[1]
    paths = spot * jnp.exp(
        jnp.cumsum((r - sigma**2 / 2) * dt + sigma * dt**0.5 * normals, 1)
    )
    payoff = jnp.exp(-r) * jnp.maximum(paths.mean(1) - strike, 0)
    return (
        payoff.mean(),
        payoff.std(),
        (1 - paths / jax.lax.cummax(paths, 1)).max(1).mean(),
    )


def nearest_station(places: Array, stations: Array) -> Any:
    (lat1, lon1), (lat2, lon2) = jnp.radians(places.T)[..., None], jnp.radians(
        stations.T
    )
    along = jnp.cos(lat1) * jnp.cos(lat2) * jnp.sin((lon2 - lon1) / 2) ** 2
    km = 2 * 6371 * jnp.arcsin(jnp.sqrt(jnp.sin((lat2 - lat1) / 2) ** 2 + along))
    return km.argmin(1), km.min(1)


def humidity_anomaly(kelvin: Array, dew_point: Array) -> Any:
    def pressure(t: Array) -> Array:
        return 6.112 * jnp.exp(17.67 * (t - 273.15) / (t - 273.15 + 243.5))

    humidity = jnp.clip(100 * pressure(dew_point) / pressure(kelvin), 0, 100)
    humidity = jnp.where(kelvin > 320, jnp.nan, humidity)
    anomaly = (humidity - jnp.nanmean(humidity, 0)) / jnp.nanstd(humidity, 0)
    return anomaly, jnp.nanmax(anomaly, (1, 2))


def hillshade(height: Array, cell: float, azimuth: float, altitude: float) -> Array:
    dy, dx = jnp.gradient(height, cell)
    slope = jnp.pi / 2 - jnp.arctan(jnp.sqrt(dx * dx + dy * dy))
    facing = (
        jnp.cos(altitude) * jnp.cos(slope) * jnp.cos(azimuth - jnp.arctan2(-dx, dy))
    )
    return 255 * (jnp.sin(altitude) * jnp.sin(slope) + facing + 1) / 2


def heat(u: Array, alpha: float, steps: int) -> Array:
    def step(u: Array) -> Any:
        around = u[2:, 1:-1] + u[:-2, 1:-1] + u[1:-1, 2:] + u[1:-1, :-2]
        return (u + jnp.pad(alpha * (around - 4 * u[1:-1, 1:-1]), 1),)

    return _repeated(steps, step, u)[0]


def gray_scott(u: Array, v: Array, feed: float, kill: float, steps: int) -> Any:
    def laplacian(z: Array) -> Array:
        return sum(jnp.roll(z, by, axis) for axis in (0, 1) for by in (1, -1)) - 4 * z

    def step(u: Array, v: Array) -> Any:
        return (
            u + 0.16 * laplacian(u) - u * v * v + feed * (1 - u),
            v + 0.08 * laplacian(v) + u * v * v - (feed + kill) * v,
        )

    return _repeated(steps, step, u, v)


def n_body(position: Array, velocity: Array, mass: Array, dt: float, steps: int) -> Any:
    def step(position: Array, velocity: Array) -> Any:
        d = [coordinate - coordinate[:, None] for coordinate in position.T]
        inv_r3 = jax.lax.rsqrt(d[0] ** 2 + d[1] ** 2 + d[2] ** 2 + 0.01) ** 3
        velocity += dt * jnp.hstack([(offset * inv_r3) @ mass for offset in d])
        return position + dt * velocity, velocity

    return _repeated(steps, step, position, velocity)


def lennard_jones(position: Array, box: float, cutoff: float) -> Any:
    d = position[:, None, :] - position[None, :, :]
    d -= box * jnp.round(d / box)
    r2 = jnp.where(jnp.eye(len(d), dtype=bool), jnp.inf, (d**2).sum(-1))
    inv6 = jnp.where(r2 < cutoff**2, 1 / r2**3, 0)
    return 2 * jnp.sum(inv6**2 - inv6), (
        ((48 * inv6**2 - 24 * inv6) / r2)[..., None] * d
    ).sum(1)


def harris(image: Array) -> Array:
    r, g, b = jnp.moveaxis(image.astype(float), -1, 0)
    grey = jnp.pad((0.299 * r + 0.587 * g + 0.114 * b) / 255, 2, mode="edge")
    dx, dy = grey[1:-1, 2:] - grey[1:-1, :-2], grey[2:, 1:-1] - grey[:-2, 1:-1]
    xx, yy, xy = box_sum(dx * dx), box_sum(dy * dy), box_sum(dx * dy)
    return xx * yy - xy**2 - 0.04 * (xx + yy) ** 2


def srgb_to_lab(image: Array) -> Array:
    rgb = image.astype(float) / 255
    xyz = (
        jnp.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
        @ SRGB_TO_XYZ.T
    )
    f = jnp.where(xyz > 0.008856, xyz ** (1 / 3), 7.787 * xyz + 16 / 116)
    x, y, z = f[..., 0], f[..., 1], f[..., 2]
    return jnp.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def gaussian_mixture(x: Array, mean: Array, steps: int) -> Any:
    def step(weight: Array, mean: Array, variance: Array) -> Any:
        share = weight * jax.scipy.stats.norm.pdf(x[:, None], mean, jnp.sqrt(variance))
        share /= share.sum(1, keepdims=True)
        total = share.sum(0)
        mean = x @ share / total
        return total / len(x), mean, (share * (x[:, None] - mean) ** 2).sum(0) / total

    return _repeated(
        steps, step, jnp.ones_like(mean) / len(mean), mean, jnp.ones_like(mean)
    )


def item_response(answers: Array, rate: float, steps: int) -> Any:
    def step(ability: Array, difficulty: Array, _: Array) -> Any:
        p = expit(ability[:, None] - difficulty)
        loss = -jnp.mean(answers * jnp.log(p) + (1 - answers) * jnp.log(1 - p))
        error = jnp.where(loss < 0.1, 0, rate) * (answers - p)
        return ability + error.mean(1), difficulty - error.mean(0), loss

    return _repeated(steps, step, *map(jnp.zeros, answers.shape), jnp.zeros(()))


def spectrum(signal: Array, rate: float, carrier: float) -> Array:
    t = jnp.arange(len(signal)) / rate
    window = 0.54 - 0.46 * jnp.cos(2 * jnp.pi * t / t[-1])
    baseband = (signal - signal.mean()) * window * jnp.exp(-2j * jnp.pi * carrier * t)
    return 10 * jnp.log10(
        (jnp.abs(jnp.fft.fft(baseband.reshape(-1, 1024))) ** 2).mean(0)
    )


def mandelbrot(size: int, steps: int) -> Array:
    c = jnp.linspace(-2, 0.6, size) + 1j * jnp.linspace(-1.3, 1.3, size)[:, None]

    def step(z: Array, count: Array) -> Any:
        inside = z.real**2 + z.imag**2 < 4
        return jnp.where(inside, z**2 + c, z), count + inside

    return _repeated(steps, step, jnp.zeros_like(c), jnp.zeros(c.shape, int))[1]


def prepared(function: Any, arguments: list[Any]) -> tuple[Any, list[Any]]:
    """Its arrays are JAX's already, and its numbers are compiled in."""
    numbers = [
        at for at, argument in enumerate(arguments) if isinstance(argument, int | float)
    ]
    compiled = jax.jit(function, static_argnums=numbers)
    placed = [
        argument if at in numbers else jnp.asarray(argument)
        for at, argument in enumerate(arguments)
    ]
    return lambda *args: jax.block_until_ready(compiled(*args)), placed
