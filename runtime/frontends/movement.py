"""Joining, repeating and shifting arrays. All of it fuses with the ops around it."""

import itertools
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np

from lanefuse.generated.link import A

from ..arrays import interop
from ..arrays.entry_points import entry_point
from ..arrays.tensor import Tensor, layout_of
from ..core.errors import error_context
from ..core.layout import as_axes, as_integers, as_shape, padded
from ..core.symbols import hint
from ..tracing.checking import common_device, promote
from ..tracing.fuse import FusedBuiltin
from . import creation
from .builtins import as_callers, fused, values_of
from .selecting import take
from .viewing import along, broadcast_to

__all__ = ["concat", "diff", "repeat", "roll", "stack", "tile"]


@entry_point
def concat(arrays: Sequence[A], axis: int | None = 0) -> A:
    """Arrays joined along an axis, in their promoted dtype. With None, flattened first."""
    return _concat(axis, *arrays)  # type: ignore[no-any-return]


@entry_point
def stack(arrays: Sequence[A], axis: int = 0) -> A:
    """Arrays of one shape, joined along a new axis."""
    return _stack(axis, *arrays)  # type: ignore[no-any-return]


@fused
def roll(
    x: Any, shift: int | Sequence[int], axis: int | Sequence[int] | None = None
) -> Any:
    """x shifted along axes, with what leaves one end entering the other."""
    if axis is None:
        return roll(x.reshape(-1), sum(as_integers(shift)), 0).reshape(x.shape)
    rolled = x.clone()
    for distance, given in np.broadcast(as_integers(shift), as_integers(axis)):
        (at,) = as_axes(given, x.shape)
        seam = -int(distance) % (x.shape[at] or 1)
        tail = along(rolled, at, slice(seam, None))
        rolled = _concat(at, tail, along(rolled, at, slice(seam)))
    return rolled


@fused
def tile(x: Any, repetitions: int | Sequence[int]) -> Any:
    """The whole of x, repeated so many times along each axis."""
    counts = as_shape(repetitions)
    rank = max(x.ndim, len(counts))
    counts, sizes = padded(counts, rank, 1), padded(x.shape, rank, 1)
    pairs = [*zip(counts, sizes, strict=True)]
    spread = x.reshape([extent for size in sizes for extent in (1, size)])
    repeated = broadcast_to(spread, [extent for pair in pairs for extent in pair])
    return repeated.clone().reshape([count * size for count, size in pairs])


@entry_point
def repeat(x: A, repeats: Any, axis: int | None = None) -> A:
    """Each element along an axis, repeated so many times. With None, flattened first."""
    if not np.shape(repeats) and not interop.is_array(repeats):
        return _repeat(x, operator.index(repeats), axis)  # type: ignore[no-any-return]
    with error_context("repeat"):
        given = values_of(repeats) if interop.is_array(repeats) else repeats
        counts = np.asarray(given).astype(np.int64, casting="same_kind")
        flat = _repeat(x, 1, None) if axis is None else x
        (axis,) = as_axes(axis or 0, flat.shape)
        positions = np.arange(flat.shape[axis]).repeat(counts)
    return take(flat, positions.tolist(), axis)


@fused
def diff(
    x: Any, axis: int = -1, n: int = 1, prepend: Any = None, append: Any = None
) -> Any:
    """Each element less the one before it along an axis, n times over."""
    (axis,) = as_axes(axis, x.shape)
    if n < 0:
        raise ValueError(f"n is {n}, and cannot be negative")
    edge = (*x.shape[:axis], 1, *x.shape[axis + 1 :])
    given = (prepend, x, append) if n else (x,)
    pieces = [piece for piece in given if piece is not None]
    for at, piece in enumerate(pieces):
        if not isinstance(piece, Tensor):
            made = creation.asarray(piece, promote([x, np.ravel(piece)[0]]), x.device)
            piece = as_callers(made, x)
        pieces[at] = piece if piece.ndim else broadcast_to(piece, edge)
    x = _concat(axis, *pieces) if pieces[1:] or not n else x
    for _ in range(n):
        later, earlier = along(x, axis, slice(1, None)), along(x, axis, slice(-1))
        x = later != earlier if x.dtype.category == "bool" else later - earlier
    return x


@FusedBuiltin
def _repeat(x: Any, count: int, axis: int | None) -> Any:
    with error_context("repeat"):
        x = x.reshape(-1) if axis is None else x
        (axis,) = as_axes(axis or 0, x.shape)
        before, size, after = x.shape[:axis], x.shape[axis], x.shape[axis + 1 :]
        spread = along(x, axis + 1, None)
        repeated = broadcast_to(spread, (*before, size, count, *after))
    return repeated.clone().reshape(*before, size * count, *after)


@FusedBuiltin
def _concat(axis: int | None, *arrays: Any) -> Any:
    with error_context("concat"):
        if not arrays:
            raise ValueError("needs at least one array")
        tensors = [interop.as_tensor(array) for array in arrays]
        if axis is None:
            tensors = [x.reshape(-1) for x in tensors]
        (axis,) = as_axes(axis, tensors[0].shape)
        others = [(x.ndim, x.shape[:axis], x.shape[axis + 1 :]) for x in tensors]
        if any(other != others[0] for other in others):
            shapes = " and ".join(str(x.shape) for x in tensors)
            raise ValueError(f"shapes {shapes} differ other than along axis {axis}")
        dtypes = {x.dtype: None for x in tensors}
        if len(dtypes) > 1 and any(dtype.category == "block" for dtype in dtypes):
            raise TypeError(f"cannot join {' and '.join(map(str, dtypes))}")
    _, before, after = others.pop()
    shape = (*before, sum(x.shape[axis] for x in tensors), *after)
    dtype = promote(tensors) if len(dtypes) > 1 else tensors[0].dtype
    device = common_device("concat", [*map(layout_of, tensors)])
    joined = creation.empty(shape, dtype, device)
    edges = itertools.accumulate((x.shape[axis] for x in tensors), initial=0)
    pieces = zip(tensors, itertools.pairwise(edges), strict=True)
    # A write of the whole would cut an earlier, empty piece out of the gradient's history.
    for x, span in sorted(pieces, key=lambda piece: not hint(piece[0].size)):
        joined[(*[slice(None)] * axis, slice(*span))] = x
    return joined


@FusedBuiltin
def _stack(axis: int, *arrays: Any) -> Any:
    with error_context("stack"):
        tensors = [interop.as_tensor(array) for array in arrays]
        shapes = [x.shape for x in tensors]
        if not shapes or any(shape != shapes[0] for shape in shapes):
            raise ValueError(f"needs arrays of one shape, not {shapes}")
        (axis,) = as_axes(axis, (len(shapes), *shapes[0]))
    return _concat(axis, *(along(x, axis, None) for x in tensors))


_concat.public = lambda axis, *arrays: concat(arrays, axis)
_stack.public = lambda axis, *arrays: stack(arrays, axis)
_repeat.public = repeat
