"""The programs whose work is mostly formulas, as numexpr takes them. It has no erf."""

# ruff: noqa: F841, since the formulas read the locals

from typing import Any

import numpy as np
from numexpr import evaluate

from .originals import SRGB_TO_XYZ, Array


def nearest_station(places: Array, stations: Array) -> Any:
    (lat1, lon1), (lat2, lon2) = np.radians(places.T)[..., None], np.radians(stations.T)
    cos1, cos2 = np.cos(lat1), np.cos(lat2)
    a = "sin((lat2 - lat1) / 2)**2 + cos1 * cos2 * sin((lon2 - lon1) / 2)**2"
    km = evaluate(f"2 * 6371 * arcsin(sqrt({a}))")
    return km.argmin(axis=1), km.min(axis=1)


def hillshade(height: Array, cell: float, azimuth: float, altitude: float) -> Array:
    dy, dx = np.gradient(height, cell)
    up, level, right_angle = np.sin(altitude), np.cos(altitude), np.pi / 2
    slope = evaluate("right_angle - arctan(sqrt(dx * dx + dy * dy))")
    shade = "up * sin(slope) + level * cos(slope) * cos(azimuth - arctan2(-dx, dy))"
    return evaluate(f"255 * ({shade} + 1) / 2")


def heat(u: Array, alpha: float, steps: int) -> Array:
    u, new = u.copy(), u.copy()
    for _ in range(steps):
        c, n, s, e, w = (
            u[1:-1, 1:-1],
            u[2:, 1:-1],
            u[:-2, 1:-1],
            u[1:-1, 2:],
            u[1:-1, :-2],
        )
        evaluate("c + alpha * (n + s + e + w - 4 * c)", out=new[1:-1, 1:-1])
        u, new = new, u
    return u


def gray_scott(u: Array, v: Array, feed: float, kill: float, steps: int) -> Any:
    for _ in range(steps):
        a, b, c, d = (np.roll(u, by, axis) for axis in (0, 1) for by in (1, -1))
        new = evaluate(
            "u + 0.16 * (a + b + c + d - 4 * u) - u * v * v + feed * (1 - u)"
        )
        a, b, c, d = (np.roll(v, by, axis) for axis in (0, 1) for by in (1, -1))
        u, v = new, evaluate(
            "v + 0.08 * (a + b + c + d - 4 * v) + u * v * v - (feed + kill) * v"
        )
    return u, v


def srgb_to_lab(image: Array) -> Array:
    rgb = image / 255
    linear = evaluate("where(rgb > 0.04045, ((rgb + 0.055) / 1.055)**2.4, rgb / 12.92)")
    xyz = linear @ SRGB_TO_XYZ.T
    f = evaluate("where(xyz > 0.008856, xyz**(1 / 3), 7.787 * xyz + 16 / 116)")
    x, y, z = f[..., 0], f[..., 1], f[..., 2]
    return np.stack(
        [evaluate("116*y - 16"), evaluate("500*(x-y)"), evaluate("200*(y-z)")], -1
    )


def item_response(answers: Array, rate: float, steps: int) -> Any:
    ability, difficulty = np.zeros((answers.shape[0], 1)), np.zeros(answers.shape[1])
    for _ in range(steps):
        p = evaluate("1 / (1 + exp(difficulty - ability))")
        loss = -evaluate("answers * log(p) + (1 - answers) * log(1 - p)").mean()
        if loss < 0.1:
            break
        error = evaluate("answers - p", out=p)
        ability += rate * error.mean(axis=1, keepdims=True)
        difficulty -= rate * error.mean(axis=0)
    return ability[:, 0], difficulty, loss


def mandelbrot(size: int, steps: int) -> Array:
    c = np.linspace(-2, 0.6, size) + 1j * np.linspace(-1.3, 1.3, size)[:, None]
    z, count = np.zeros_like(c), np.zeros(c.shape, int)
    for _ in range(steps):
        inside = evaluate("z.real**2 + z.imag**2 < 4")
        evaluate("where(inside, z * z + c, z)", out=z)
        count += inside
    return count
