"""The programs as numba's users write them: loops, in parallel. It has no FFT."""

import math
from collections.abc import Callable
from typing import Any

import numba
import numpy as np

from .originals import SRGB_TO_XYZ, Array

prange: Any = numba.prange
signed: Any = np.int64  # a prange counts without a sign
_Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
# All of fastmath but its assumption that there are no NaNs or infinities.
_FAST = {"nsz", "arcp", "contract", "afn", "reassoc"}
serial: _Decorator = numba.njit(fastmath=_FAST, error_model="numpy")
parallel: _Decorator = numba.njit(parallel=True, fastmath=_FAST, error_model="numpy")


@parallel
def black_scholes(
    spot: Array, strike: Array, years: Array, r: float, sigma: float
) -> Any:
    call, put = np.empty_like(spot), np.empty_like(spot)
    for i in prange(len(spot)):
        spread = sigma * math.sqrt(years[i])
        d1 = (math.log(spot[i] / strike[i]) + (r + sigma**2 / 2) * years[i]) / spread
        n1 = 0.5 + 0.5 * math.erf(d1 / math.sqrt(2))
        n2 = 0.5 + 0.5 * math.erf((d1 - spread) / math.sqrt(2))
        discounted = strike[i] * math.exp(-r * years[i])
        call[i] = spot[i] * n1 - discounted * n2
        put[i] = discounted * (1 - n2) - spot[i] * (1 - n1)
    return call, put


@parallel
def asian_option(
    normals: Array, spot: float, strike: float, r: float, sigma: float
) -> Any:
    paths, days = normals.shape
    payoff, worst = np.empty(paths), np.empty(paths)
    for i in prange(paths):
        level = total = peak = drawdown = 0.0
        for j in range(days):
            level += (r - sigma**2 / 2) / days + sigma * math.sqrt(
                1 / days
            ) * normals[i, j]
            price = spot * math.exp(level)
            total, peak = total + price, max(peak, price)
            drawdown = max(drawdown, 1 - price / peak)
        payoff[i], worst[i] = math.exp(-r) * max(total / days - strike, 0), drawdown
    return payoff.mean(), payoff.std(), worst.mean()


@parallel
def nearest_station(places: Array, stations: Array) -> Any:
    lat1, lon1 = np.radians(places[:, 0]), np.radians(places[:, 1])
    lat2, lon2 = np.radians(stations[:, 0]), np.radians(stations[:, 1])
    cos2, which, least = (
        np.cos(lat2),
        np.empty(len(places), np.int64),
        np.empty(len(places)),
    )
    for i in prange(len(places)):
        a = np.sin((lat2 - lat1[i]) / 2) ** 2
        a += math.cos(lat1[i]) * cos2 * np.sin((lon2 - lon1[i]) / 2) ** 2
        km = 2 * 6371 * np.arcsin(np.sqrt(a))
        which[i] = km.argmin()
        least[i] = km[which[i]]
    return which, least


@parallel
def humidity_anomaly(kelvin: Array, dew_point: Array) -> Any:
    months, rows, columns = kelvin.shape
    out, highest, f = np.empty_like(kelvin), np.empty(months, np.float32), np.float32
    for i in prange(rows):
        count, mean, spread = np.zeros((3, columns), f)
        for t in range(months):
            for j in range(columns):
                a, b = dew_point[t, i, j] - f(273.15), kelvin[t, i, j] - f(273.15)
                power = f(17.67) * (a / (a + f(243.5)) - b / (b + f(243.5)))
                out[t, i, j] = min(f(100) * math.exp(power), f(100))
                if kelvin[t, i, j] > 320:
                    out[t, i, j] = np.nan
                else:
                    count[j] += 1
                    mean[j] += out[t, i, j]
        mean /= count
        for t in range(months):
            for j in range(columns):
                out[t, i, j] -= mean[j]
                spread[j] += f(0) if math.isnan(out[t, i, j]) else out[t, i, j] ** 2
        spread[:] = np.sqrt(spread / count)
        for t in range(months):
            for j in range(columns):
                out[t, i, j] /= spread[j]
    for t in prange(months):
        highest[t] = np.nanmax(out[t])
    return out, highest


@parallel
def hillshade(height: Array, cell: float, azimuth: float, altitude: float) -> Array:
    (rows, columns), out = height.shape, np.empty_like(height)
    for i in prange(rows):
        up, down = max(signed(i) - 1, 0), min(signed(i) + 1, rows - 1)
        for j in range(columns):
            left, right = max(j - 1, 0), min(j + 1, columns - 1)
            dy = (height[down, j] - height[up, j]) / ((down - up) * cell)
            dx = (height[i, right] - height[i, left]) / ((right - left) * cell)
            slope = np.pi / 2 - math.atan(math.sqrt(dx * dx + dy * dy))
            facing = math.cos(azimuth - math.atan2(-dx, dy))
            shade = math.sin(altitude) * math.sin(slope)
            out[i, j] = (
                255 * (shade + math.cos(altitude) * math.cos(slope) * facing + 1) / 2
            )
    return out


@parallel
def heat(u: Array, alpha: float, steps: int) -> Array:
    u, new = u.copy(), u.copy()
    for _ in range(steps):
        for i in prange(1, u.shape[0] - 1):
            for j in range(1, u.shape[1] - 1):
                around = u[i + 1, j] + u[i - 1, j] + u[i, j + 1] + u[i, j - 1]
                new[i, j] = u[i, j] + alpha * (around - 4 * u[i, j])
        u, new = new, u
    return u


@serial
def _laplacian(z: Array, i: int, j: int) -> Any:
    rows, columns = z.shape
    return (
        z[i - 1, j]
        + z[i + 1 - rows, j]
        + z[i, j - 1]
        + z[i, j + 1 - columns]
        - 4 * z[i, j]
    )


@parallel
def gray_scott(u: Array, v: Array, feed: float, kill: float, steps: int) -> Any:
    u, v, new_u, new_v = u.copy(), v.copy(), np.empty_like(u), np.empty_like(v)
    for _ in range(steps):
        for row in prange(u.shape[0]):
            i = signed(row)
            for j in range(u.shape[1]):
                a, b = u[i, j], v[i, j]
                new_u[i, j] = (
                    a + 0.16 * _laplacian(u, i, j) - a * b * b + feed * (1 - a)
                )
                new_v[i, j] = (
                    b + 0.08 * _laplacian(v, i, j) + a * b * b - (feed + kill) * b
                )
        u, v, new_u, new_v = new_u, new_v, u, v
    return u, v


@parallel
def n_body(position: Array, velocity: Array, mass: Array, dt: float, steps: int) -> Any:
    p, v, m = position.T.copy(), velocity.T.copy(), mass.ravel()
    for _ in range(steps):
        for i in prange(len(m)):
            ax = ay = az = 0.0
            for j in range(len(m)):
                dx, dy, dz = p[0, j] - p[0, i], p[1, j] - p[1, i], p[2, j] - p[2, i]
                r2 = dx * dx + dy * dy + dz * dz + 0.01
                pull = m[j] / (r2 * math.sqrt(r2))
                ax, ay, az = ax + dx * pull, ay + dy * pull, az + dz * pull
            v[0, i], v[1, i], v[2, i] = (
                v[0, i] + dt * ax,
                v[1, i] + dt * ay,
                v[2, i] + dt * az,
            )
        p += dt * v
    return p.T, v.T


@parallel
def lennard_jones(position: Array, box: float, cutoff: float) -> Any:
    p, forces, energy = (
        position.T.copy(),
        np.empty_like(position),
        np.empty(len(position)),
    )
    for i in prange(len(position)):
        fx, fy, fz, own = 0.0, 0.0, 0.0, 0.0
        for j in range(len(position)):
            dx, dy, dz = p[0, i] - p[0, j], p[1, i] - p[1, j], p[2, i] - p[2, j]
            dx -= box * np.rint(dx / box)
            dy -= box * np.rint(dy / box)
            dz -= box * np.rint(dz / box)
            r2 = dx * dx + dy * dy + dz * dz
            if 0 < r2 < cutoff**2:
                inv6 = 1 / r2**3
                push = (48 * inv6**2 - 24 * inv6) / r2
                fx += push * dx
                fy += push * dy
                fz += push * dz
                own += inv6**2 - inv6
        forces[i] = fx, fy, fz
        energy[i] = 2 * own
    return energy.sum(), forces


@parallel
def harris(image: Array) -> Array:
    rows, columns = image.shape[:2]
    grey, out = np.empty((rows + 4, columns + 4)), np.empty((rows, columns))
    for i in prange(rows + 4):
        row = image[min(max(signed(i) - 2, 0), rows - 1)]
        for j in range(columns + 4):
            at = min(max(j - 2, 0), columns - 1)
            grey[i, j] = (
                0.299 * row[at, 0] + 0.587 * row[at, 1] + 0.114 * row[at, 2]
            ) / 255
    for i in prange(rows):
        for j in range(columns):
            xx, yy, xy = 0.0, 0.0, 0.0
            for a in range(3):
                for b in range(3):
                    dx = grey[i + a + 1, j + b + 2] - grey[i + a + 1, j + b]
                    dy = grey[i + a + 2, j + b + 1] - grey[i + a, j + b + 1]
                    xx += dx * dx
                    yy += dy * dy
                    xy += dx * dy
            out[i, j] = xx * yy - xy**2 - 0.04 * (xx + yy) ** 2
    return out


@serial
def _linear(level: int) -> Any:
    c = level / 255
    return ((c + 0.055) / 1.055) ** 2.4 if c > 0.04045 else c / 12.92


@serial
def _compressed(weights: Array, r: float, g: float, b: float) -> Any:
    c = weights[0] * r + weights[1] * g + weights[2] * b
    return c ** (1 / 3) if c > 0.008856 else 7.787 * c + 16 / 116


@parallel
def srgb_to_lab(image: Array) -> Array:
    out, m = np.empty(image.shape), SRGB_TO_XYZ
    for i in prange(image.shape[0]):
        for j in range(image.shape[1]):
            r, g, b = (
                _linear(image[i, j, 0]),
                _linear(image[i, j, 1]),
                _linear(image[i, j, 2]),
            )
            x, y = _compressed(m[0], r, g, b), _compressed(m[1], r, g, b)
            out[i, j] = (
                116 * y - 16,
                500 * (x - y),
                200 * (y - _compressed(m[2], r, g, b)),
            )
    return out


@parallel
def gaussian_mixture(x: Array, mean: Array, steps: int) -> Any:
    count, mean = len(mean), mean.copy()
    weight, variance, share = (
        np.full(count, 1 / count),
        np.ones(count),
        np.empty((count, len(x))),
    )
    for _ in range(steps):
        scale = weight / np.sqrt(2 * np.pi * variance)
        for i in prange(len(x)):
            both = 0.0
            for k in range(count):
                share[k, i] = scale[k] * math.exp(
                    -((x[i] - mean[k]) ** 2) / (2 * variance[k])
                )
                both += share[k, i]
            for k in range(count):
                share[k, i] /= both
        for k in range(count):
            total = share[k].sum()
            mean[k] = (share[k] * x).sum() / total
            variance[k] = (share[k] * (x - mean[k]) ** 2).sum() / total
            weight[k] = total / len(x)
    return weight, mean, variance


@parallel
def item_response(answers: Array, rate: float, steps: int) -> Any:
    people, items = answers.shape
    ability, difficulty, error = (
        np.zeros(people),
        np.zeros(items),
        np.empty_like(answers),
    )
    for _ in range(steps):
        total = 0.0
        for i in prange(people):
            for j in range(items):
                p = 1 / (1 + math.exp(difficulty[j] - ability[i]))
                total += answers[i, j] * math.log(p) + (1 - answers[i, j]) * math.log(
                    1 - p
                )
                error[i, j] = answers[i, j] - p
        loss = -total / answers.size
        if loss < 0.1:
            break
        for i in range(people):
            for j in range(items):
                ability[i] += rate * error[i, j] / items
                difficulty[j] -= rate * error[i, j] / people
    return ability, difficulty, loss


@parallel
def mandelbrot(size: int, steps: int) -> Array:
    x, y = np.linspace(-2, 0.6, size), np.linspace(-1.3, 1.3, size)
    count = np.zeros((size, size), np.int64)
    for i in prange(size):
        for j in range(size):
            z, c, n = 0j, complex(x[j], y[i]), 0
            while n < steps and z.real**2 + z.imag**2 < 4:
                z, n = z * z + c, n + 1
            count[i, j] = n
    return count
