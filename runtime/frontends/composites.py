"""Functions of the array API standard that are a few ops, and that no spec can state."""

from typing import Any

from lanefuse.generated import functions

from ..arrays.tensor import Tensor, layout_of, relaid
from ..core.dtypes import as_dtype
from ..core.layout import as_axes
from . import creation
from .builtins import fused
from .movement import concat

__all__ = ["cumulative_prod", "cumulative_sum", "nextafter"]


@fused
def cumulative_sum(
    x: Any,
    *,
    axis: int | None = None,
    dtype: object = None,
    include_initial: bool = False,
) -> Any:
    """cumsum, which may start from a 0. Only a 1-d x may omit the axis."""
    return _cumulative(functions.cumsum, 0 if include_initial else None, x, axis, dtype)


@fused
def cumulative_prod(
    x: Any,
    *,
    axis: int | None = None,
    dtype: object = None,
    include_initial: bool = False,
) -> Any:
    """cumprod, which may start from a 1. Only a 1-d x may omit the axis."""
    return _cumulative(
        functions.cumprod, 1 if include_initial else None, x, axis, dtype
    )


@fused
def nextafter(x1: Any, x2: Any) -> Any:
    """The float next to x1 in the direction of x2, in their own dtype and not in a lane type."""
    like = functions.copysign(x1, x2)
    start, goal = (creation.empty_like(like) for _ in range(2))
    start[...], goal[...] = x1, x2
    signed = as_dtype(f"int{8 * like.dtype.block_bytes}")
    # As integers, the floats of one sign are in the order of their sizes.
    first = functions.where(start == 0, functions.copysign(start, goal), start)
    is_outward = (start == 0) | ((goal > start) == (start > 0))
    bits = _viewed_as(first, signed)
    moved = _viewed_as(functions.where(is_outward, bits + 1, bits - 1), like.dtype)
    return functions.where(
        start == goal,
        goal,
        functions.where((start < goal) | (start > goal), moved, start + goal),
    )


def _viewed_as(x: Tensor, dtype: Any) -> Tensor:
    return relaid(x, layout_of(x)._replace(dtype=dtype))


def _cumulative(
    scan: Any, initial: int | None, x: Tensor, axis: int | None, dtype: object
) -> Any:
    if axis is None and x.ndim > 1:
        raise ValueError(f"shape {x.shape} needs an axis")
    x = x if x.ndim else x[None]
    (axis,) = as_axes(axis or 0, x.shape)
    totals = scan(x, axis, dtype=dtype)
    if initial is None:
        return totals
    edge = (*x.shape[:axis], 1, *x.shape[axis + 1 :])
    return concat([creation.full(edge, initial, totals.dtype, x.device), totals], axis)
