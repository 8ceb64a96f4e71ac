"""Functions of the array API standard that are a few ops, and that no spec can state."""

from typing import Any

from lanefuse.generated import functions

from ..arrays.tensor import Tensor
from ..core.layout import as_axes
from . import creation
from .builtins import fused
from .movement import concat

__all__ = ["cumulative_prod", "cumulative_sum"]


@fused
def cumulative_sum(
    x: Any,
    *,
    axis: int | None = None,
    dtype: object = None,
    include_initial: bool = False,
) -> Any:
    """cumsum, which may start from a 0. Only a 1-d x may omit the axis."""
    return _cumulative(functions.cumsum, 0, x, axis, dtype, include_initial)


@fused
def cumulative_prod(
    x: Any,
    *,
    axis: int | None = None,
    dtype: object = None,
    include_initial: bool = False,
) -> Any:
    """cumprod, which may start from a 1. Only a 1-d x may omit the axis."""
    return _cumulative(functions.cumprod, 1, x, axis, dtype, include_initial)


def _cumulative(
    scan: Any, unit: int, x: Tensor, axis: int | None, dtype: object, has_unit: bool
) -> Any:
    if axis is None and x.ndim > 1:
        raise ValueError(f"shape {x.shape} needs an axis")
    x = x if x.ndim else x[None]
    (axis,) = as_axes(axis or 0, x.shape)
    totals = scan(x, axis, dtype=dtype)
    if not has_unit:
        return totals
    edge = (*x.shape[:axis], 1, *x.shape[axis + 1 :])
    return concat([creation.full(edge, unit, totals.dtype, x.device), totals], axis)
