"""Sorting and searching. The arrays' own library does the work, between kernels."""

from typing import Any, Generic, NamedTuple

import numpy as np

from lanefuse.generated import functions, link
from lanefuse.generated.link import A
from lanefuse.generated.model import Op
from lanefuse.generated.ops import ARGSORT_ROWS_OP, SEARCH_ROW_OP, SORT_ROWS_OP

from ..arrays.tensor import Tensor
from ..core.errors import error_context
from ..core.layout import as_axes
from . import creation
from .builtins import as_data, fused, values_of
from .selecting import take
from .viewing import moveaxis

__all__ = [
    "UniqueAll", "UniqueCounts", "UniqueInverse",
    "argsort", "isin", "searchsorted", "sort",
    "unique_all", "unique_counts", "unique_inverse", "unique_values",
]  # fmt: skip


class UniqueAll(NamedTuple, Generic[A]):
    values: A
    indices: A
    inverse_indices: A
    counts: A


class UniqueCounts(NamedTuple, Generic[A]):
    values: A
    counts: A


class UniqueInverse(NamedTuple, Generic[A]):
    values: A
    inverse_indices: A


@fused
def sort(
    x: Any, axis: int | None = -1, *, descending: bool = False, stable: bool = True
) -> Any:
    """x in order along an axis, with NaN as the greatest value. With None, flattened first."""
    return _along(SORT_ROWS_OP, x, axis, descending)


@fused
def argsort(
    x: Any, axis: int | None = -1, *, descending: bool = False, stable: bool = True
) -> Any:
    """The positions that would sort x. Equal values always keep their order."""
    return _along(ARGSORT_ROWS_OP, x, axis, descending)


@fused
def searchsorted(x1: Any, x2: Any, side: str = "left", sorter: Any = None) -> Any:
    """Where each of x2 would go in the vector x1, which is sorted, or is by `sorter`."""
    if x1.ndim != 1:
        raise ValueError(f"can search only a vector, and not shape {x1.shape}")
    ordered = x1 if sorter is None else take(x1, sorter)
    return link.apply(SEARCH_ROW_OP, (ordered, as_data(x2, x1)), (side,), None)


@fused
def isin(x1: Any, x2: Any, *, invert: bool = False) -> Any:
    """Whether each element of x1 is equal to some element of x2."""
    x1, x2 = as_data(x1, x2), as_data(x2, x1)
    if not isinstance(x2, Tensor) or not x2.ndim:
        found = functions.equal(x1, x2)
    elif not isinstance(x1, Tensor):
        found = functions.any(x2.reshape(-1) == x1, -1)
    elif not x2.size or "complex" in (x1.dtype.category, x2.dtype.category):
        found = functions.any(x2.reshape(-1) == x1[..., None], -1)
    else:
        known = sort(x2, None)
        nearest = functions.minimum(searchsorted(known, x1), known.size - 1)
        found = x1 == take(known, nearest)
    return ~found if invert else found


def unique_all(x: A) -> UniqueAll[A]:
    """x's distinct values, where each first is, which of them each element is, and their counts."""
    return UniqueAll(*_on_the_host(np.unique_all, x))


def unique_counts(x: A) -> UniqueCounts[A]:
    """x's distinct values, and how often each occurs."""
    return UniqueCounts(*_on_the_host(np.unique_counts, x))


def unique_inverse(x: A) -> UniqueInverse[A]:
    """x's distinct values, and which of them each element is."""
    return UniqueInverse(*_on_the_host(np.unique_inverse, x))


def unique_values(x: A) -> A:
    """x's distinct values, in order. Every NaN is distinct."""
    return unique_counts(x).values


def _along(op: Op, x: Tensor, axis: int | None, descending: bool) -> Tensor:
    x = x.reshape(-1) if axis is None else x
    (axis,) = as_axes(axis or 0, x.shape)
    order = "descending" if descending else "ascending"
    rows: Tensor = link.apply(op, (moveaxis(x, axis, -1),), (order,), None)
    return rows if axis == x.ndim - 1 else moveaxis(rows, -1, axis).clone()


def _on_the_host(function: Any, x: A) -> list[A]:
    with error_context(function.__name__):
        results = function(values_of(x))
    return [creation.beside(x, result) for result in results]
