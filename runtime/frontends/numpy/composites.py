"""NumPy's functions that are a few ops or stores, and that lanefuse has no name for."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from lanefuse.generated import functions

from ...core.layout import padded
from .. import creation, movement, products, ranges
from ..builtins import fused
from ..gradients import stop_gradient
from ..viewing import along, broadcast_to


class Unsupported(Exception):
    """Of an argument, which it names."""


@fused
def select(condlist: Sequence[Any], choicelist: Sequence[Any], default: Any = 0) -> Any:
    if len(condlist) != len(choicelist) or not condlist:
        raise ValueError("needs as many choices as conditions, and at least one")
    for condition, choice in zip(condlist[::-1], choicelist[::-1], strict=True):
        default = functions.where(condition, choice, default)
    return default


@fused
def outer(a: Any, b: Any) -> Any:
    return creation.asarray(a).reshape(-1, 1) * creation.asarray(b).reshape(-1)


@fused
def trace(a: Any) -> Any:
    size = min(a.shape[:2])
    return functions.sum(products.einsum("ii...->i...", a[:size, :size]), 0)


def tril(m: Any, k: int = 0) -> Any:
    return ranges.tril(_as_matrices(m), k=k)


def triu(m: Any, k: int = 0) -> Any:
    return ranges.triu(_as_matrices(m), k=k)


def _as_matrices(array: Any) -> Any:
    """NumPy repeats a vector as the rows of a square."""
    return broadcast_to(array, array.shape * 2) if array.ndim == 1 else array


@fused
def hstack(tup: Sequence[Any]) -> Any:
    arrays = [_at_least(1, each) for each in tup]
    return movement.concat(arrays, min(arrays[0].ndim - 1, 1))


@fused
def vstack(tup: Sequence[Any]) -> Any:
    return movement.concat([_at_least(2, each) for each in tup])


@fused
def average(
    a: Any, axis: Any = None, weights: Any = None, keepdims: bool = False
) -> Any:
    if weights is None:
        return functions.mean(a, axis, keepdims=keepdims)
    if getattr(weights, "shape", None) != a.shape:
        raise Unsupported("weights of another shape")
    dtype = (a * weights / 1).dtype
    # Weights of at most 1 keep every product in range, and a mean keeps their sum there.
    weights = creation.asarray(weights, dtype.lane)
    weights = weights / functions.max(abs(stop_gradient(weights)), axis, keepdims=True)
    mean = functools.partial(functions.mean, axis=axis, keepdims=keepdims)
    return creation.asarray(mean(a * weights) / mean(weights), dtype)


def _at_least(rank: int, array: Any) -> Any:
    tensor = creation.asarray(array)
    return tensor.reshape(padded(tensor.shape, rank, 1))


@fused
def pad(
    array: Any, pad_width: Any, mode: str = "constant", constant_values: Any = 0
) -> Any:
    if isinstance(pad_width, dict):
        by_axis, pad_width = pad_width, np.zeros((array.ndim, 2), int)
        for axis, pair in by_axis.items():
            pad_width[axis] = np.asarray(pair).astype(int, casting="safe")
    widths = np.broadcast_to(pad_width, (array.ndim, 2))
    if widths.dtype.kind != "i" or (widths < 0).any():
        raise ValueError("the widths must be integers, and none negative")
    if np.shape(constant_values):
        raise Unsupported("several constant_values")
    axes = [
        (*pair, size) for pair, size in zip(widths.tolist(), array.shape, strict=True)
    ]
    result = creation.empty([*map(sum, axes)], array.dtype, array.device)
    inside = [slice(before, before + size) for before, _, size in axes]
    result[tuple(inside)] = array
    for axis, (before, after, size) in enumerate(axes):
        inside[axis] = slice(None)
        region = result[tuple(inside)]
        # Reversed, the far edge is like the near one.
        for width, view in (before, region), (
            after,
            along(region, axis, slice(None, None, -1)),
        ):
            if width and mode == "constant":
                along(view, axis, slice(width))[...] = constant_values
            elif width:
                along(view, axis, slice(width))[...] = along(
                    view, axis, _source(mode, width, size)
                )
    return result


def _source(mode: str, width: int, size: int) -> slice:
    """What fills the near edge of an axis."""
    sources = {
        "edge": slice(width, width + 1),
        "wrap": slice(size, size + width),
        "reflect": slice(2 * width, width, -1),
        "symmetric": slice(2 * width - 1, width - 1, -1),
    }
    if mode not in sources or size <= (0 if mode == "edge" else width):
        raise Unsupported(f"mode={mode!r} and a width of {width}")
    return sources[mode]
