"""Reading and writing the elements that arrays of indices, or masks, select."""

from collections.abc import Iterator, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from lanefuse.generated.link import NUMBER_TYPES, A
from lanefuse.generated.model import Op
from lanefuse.generated.ops import OVERWRITE_OP, STORE_OP

from ..arrays import interop
from ..arrays.entry_points import entry_point
from ..arrays.tensor import Tensor, view_of
from ..arrays.torch_tensors import TORCH
from ..core.dtypes import bool_, int64, uint8
from ..core.errors import error_context
from ..core.layout import as_axes
from ..tracing import checking, indexing
from ..tracing.fuse import FusedBuiltin
from ..tracing.recorder import recording
from . import creation
from .builtins import as_callers, fused, values_of

__all__ = ["nonzero", "take", "take_along_axis"]


@entry_point
def take(x: A, indices: Any, axis: int | None = None) -> A:
    """The slices of x at these positions along an axis, which only a 1-d x may omit.

    Negative indices count from the end. One that is out of range raises IndexError: on a
    GPU, at the next sync or read.
    """
    if interop.is_array(indices):
        return _take(x, indices, axis)  # type: ignore[no-any-return]
    with error_context("take"):
        tensor = interop.as_tensor(x)
        indices = _as_indices(indices, tensor.device)
    return as_callers(_take(tensor, indices, axis), x)


@fused
def take_along_axis(x: Any, indices: Any, axis: int | None = -1) -> Any:
    """For each index, the element of x that is in its place, but for the one axis."""
    x = x.reshape(-1) if axis is None else x
    (axis,) = as_axes(axis or 0, x.shape)
    selection = indexing.along_axis(x, _as_indices(indices, x.device), axis)
    return indexing.gather(recording(), selection)


def nonzero(x: A) -> tuple[A, ...]:
    """For each axis, the positions of the elements that are not zero."""
    with error_context("nonzero"):
        if not x.shape:
            raise ValueError("shape () has no positions")
        found = np.nonzero(values_of(x))
    return tuple(creation.beside(x, positions.astype(np.int64)) for positions in found)


@entry_point
def get_items(x: Tensor, key: tuple[object, ...]) -> Tensor:
    with error_context("indexing"):
        x, items = _without_masks(x, [*_as_items(key, x.device)])
        taken: Tensor = _gather(x, *items)
    return interop.with_origin(taken, interop.origin_of(x))


@entry_point
def set_items(
    x: Tensor, key: tuple[object, ...], value: object, combine: Op = OVERWRITE_OP
) -> None:
    items = [*_as_items(key, x.device)]
    if isinstance(value, list | tuple):
        value = creation.asarray(value, x.dtype, x.device)
    is_single = isinstance(value, NUMBER_TYPES) or getattr(value, "shape", None) == ()
    if len(items) == 1 and _is_mask(items[0]) and is_single and combine is OVERWRITE_OP:
        _fill(x, items[0], value)
    else:
        x, items = _without_masks(x, items)
        _scatter(x, value, combine, *items)


@FusedBuiltin
def _take(x: Any, indices: Tensor, axis: int | None) -> Any:
    with error_context("take"):
        x = interop.as_tensor(x)
        if axis is None and x.ndim != 1:
            raise ValueError(f"shape {x.shape} needs an axis; axis=0 takes rows")
        (axis,) = as_axes(axis, x.shape)
        return _gather(x, *[slice(None)] * axis, indices)


_take.public = take


@FusedBuiltin
def _gather(x: Tensor, *key: object) -> Tensor:
    return indexing.gather(recording(), indexing.select(x, key))


@FusedBuiltin
def _scatter(x: Tensor, value: object, combine: Op, *key: object) -> None:
    (source,) = checking.as_inputs(STORE_OP, [value])
    assert source is not None
    indexing.scatter(recording(), STORE_OP, indexing.select(x, key), source, combine)


@FusedBuiltin
def _fill(x: Tensor, mask: Tensor, value: Any) -> None:
    """Writes one value under a mask, which needs no shape that depends on the mask."""
    _check_mask(mask, x.shape[: mask.ndim])
    filler = creation.empty((), x.dtype, x.device)
    filler[...] = value
    if mask.size:  # an empty one may be shorter than x, and selects nothing
        mask = view_of(mask, (..., *[None] * (x.ndim - mask.ndim)))
        indexing.store_where(recording(), x, mask, filler)


def _as_indices(indices: object, device: str) -> Tensor:
    if isinstance(indices, Tensor):
        return indices
    is_empty = isinstance(indices, Sequence) and not np.size(indices)
    return creation.asarray(indices, int64 if is_empty else None, device)


def _as_items(key: tuple[object, ...], device: str) -> Iterator[Any]:
    for item in key:
        is_listed = isinstance(item, list | tuple | range | bool | np.bool_)
        is_array = is_listed or interop.is_array(item)
        yield _as_indices(item, device) if is_array else item


def _is_mask(item: object) -> bool:
    return isinstance(item, Tensor) and item.dtype is bool_


def _check_mask(mask: Tensor, shape: tuple[int, ...]) -> None:
    pairs = zip(mask.shape, shape, strict=False)
    if mask.ndim != len(shape) or any(own not in (0, size) for own, size in pairs):
        raise IndexError(
            f"a mask of shape {mask.shape} does not match axes of sizes {shape}"
        )


def _without_masks(x: Tensor, items: list[Any]) -> tuple[Tensor, list[Any]]:
    """Replaces each mask by its true positions. A 0-d one gets an axis to select on."""
    widths = [
        item.ndim if _is_mask(item) else int(item is not None and item is not ...)
        for item in items
    ]
    key: list[Any] = []
    axis, spare = 0, x.ndim - sum(widths)
    for item, width in zip(items, widths, strict=True):
        if _is_mask(item):
            _check_mask(item, x.shape[axis : axis + width])
            values = values_of(item, "; to apply a mask, use where()")
            if not width:
                x, width = view_of(x, (*[slice(None)] * axis, None)), 1
            found = np.nonzero(np.atleast_1d(values))
            key += (creation.asarray(positions, int64, x.device) for positions in found)
        else:
            key.append(item)
        axis += spare if item is ... else width
    return _without_integers(x, key) if interop.origin_of(x) is TORCH else (x, key)


def _without_integers(x: Tensor, key: list[Any]) -> tuple[Tensor, list[Any]]:
    """Applies the integers first, as torch does, so they do not place the arrays' axes."""
    arrays = [item for item in key if isinstance(item, Tensor)]
    if any(array.dtype is uint8 for array in arrays):
        raise TypeError("torch takes uint8 for a mask; convert it to bool or int64")
    is_mixed = len({array.ndim == 0 for array in arrays}) > 1
    if is_mixed and any(not isinstance(item, Tensor | int) for item in key[:-1]):
        raise TypeError("apply a 0-d index apart from other arrays, as x[i][:, j]")
    kept = (
        item if item is ... or isinstance(item, Integral) else slice(None)
        for item in key
        if item is not None
    )
    rest = [item for item in key if not isinstance(item, Integral)]
    return view_of(x, tuple(kept)), rest
