"""Indexing, transposing and reshaping, as arithmetic on layouts."""

import math
import operator
from typing import Any

from .layout import (
    Layout,
    Shape,
    broadcast_shapes,
    ceil_divide,
    check_rank,
    contiguous,
    even_runs,
    padded,
)
from .symbols import as_index, hint, known_equal, sym_max, sym_min


def index(layout: Layout, key: object) -> tuple[int, Layout]:
    """The byte offset and layout that NumPy's basic indexing selects."""
    offset, shape, strides = 0, [], []
    axes = iter(enumerate(zip(layout.shape, layout.strides, strict=True)))
    items = expand_ellipsis(key, layout.shape)
    for item in items:
        if item is None:
            shape.append(1)
            strides.append(0)
            continue
        axis, (size, stride) = next(axes)
        if isinstance(item, slice):
            start, count, step = _sliced(item, size)
            shape.append(count)
            keeps_stride = step == 1 or known_equal(count, 1) or known_equal(count, 0)
            strides.append(stride if keeps_stride else stride * step)
        else:
            start = _position(item, axis, size)
        is_last = axis == len(layout.shape) - 1
        is_blocks = is_last and layout.dtype.category == "block"
        offset += (start // layout.dtype.block_size if is_blocks else start) * stride
    check_rank(shape)
    if layout.dtype.category == "block":
        _check_whole_blocks(layout, items[-1])
    return offset, layout._replace(shape=tuple(shape), strides=tuple(strides))


def _sliced(item: slice, size: int) -> tuple[int, int, int]:
    """A slice's start, count and step. `slice.indices` would specialise a symbol."""
    step = 1 if item.step is None else operator.index(item.step)
    if not step:
        raise ValueError("slice step cannot be zero")
    low, high = (0, size) if step > 0 else (-1, size - 1)

    def bound(given: Any, usual: int) -> int:
        if given is None:
            return usual
        at = as_index(given)
        return sym_max(at + size, low) if at < 0 else sym_min(at, high)

    first, last = (low, high) if step > 0 else (high, low)
    start, stop = bound(item.start, first), bound(item.stop, last)
    count = stop - start if step == 1 else ceil_divide(stop - start, step)
    count = sym_max(count, 0)
    return 0 if known_equal(count, 0) else start, count, step


def expand_ellipsis(key: object, shape: Shape) -> list[object]:
    items = list(key) if isinstance(key, tuple) else [key]
    ellipses = [place for place, item in enumerate(items) if item is Ellipsis]
    if len(ellipses) > 1:
        raise IndexError("an index can hold only one ellipsis")
    used = sum(item is not None for item in items) - len(ellipses)
    if used > len(shape):
        raise IndexError(f"{used} indices are too many for shape {shape}")
    place = ellipses[0] if ellipses else len(items)
    items[place : place + 1] = [slice(None)] * (len(shape) - used)
    return items


def _position(item: Any, axis: int, size: int) -> int:
    is_mask_or_list = isinstance(item, bool) or len(getattr(item, "shape", ())) > 0
    if is_mask_or_list or not hasattr(item, "__index__"):
        raise TypeError(
            f"a tensor is indexed by integers, slices, ..., None and arrays, not {type(item).__name__}"
        )
    position = as_index(item)
    if not -size <= position < size:
        raise IndexError(
            f"index {position} is out of range for axis {axis} of size {size}"
        )
    return position + size if position < 0 else position


def _check_whole_blocks(layout: Layout, item: Any) -> None:
    block = layout.dtype.block_size
    if isinstance(item, slice):
        start, count, step = _sliced(item, layout.shape[-1])
        if step == 1 and start % block == count % block == 0:
            return
    raise ValueError(
        f"the last axis of a {layout.dtype} tensor is sliced in whole blocks of {block}"
    )


def transpose(layout: Layout, axes: tuple[int, ...]) -> Layout:
    rank = len(layout.shape)
    order = [axis + rank if axis < 0 else axis for axis in axes]
    if sorted(order) != list(range(rank)):
        raise ValueError(
            f"transpose: {axes} is no order of the axes of shape {layout.shape}"
        )
    if layout.dtype.category == "block" and order[-1] != rank - 1:
        raise ValueError(
            f"transpose: the last axis of a {layout.dtype} tensor cannot move"
        )
    return layout.with_axes([(layout.shape[at], layout.strides[at]) for at in order])


def broadcast(layout: Layout, shape: Shape) -> Layout:
    check_rank(shape)
    splits_blocks = layout.dtype.category == "block" and shape[-1:] != layout.shape[-1:]
    if broadcast_shapes([layout.shape, shape]) != shape or splits_blocks:
        raise ValueError(f"shape {layout.shape} does not broadcast to {shape}")
    strides = layout.canonical().strides
    return layout._replace(shape=shape, strides=padded(strides, len(shape), 0))


def complete_shape(layout: Layout, sizes: tuple[int, ...]) -> Shape:
    """The shape that `sizes` asks for, with a -1 worked out."""
    shape = sizes
    known = -math.prod(sizes)
    if sizes.count(-1) == 1 and known > 0:
        shape = tuple(layout.size // known if size == -1 else size for size in sizes)
    if math.prod(shape) != layout.size or any(size < 0 for size in shape):
        raise ValueError(f"reshape: shape {layout.shape} cannot become {sizes}")
    return shape


def reshape(layout: Layout, shape: Shape) -> Layout | None:
    """The layout of the same elements in another shape, or None if strides cannot express that."""
    dense = contiguous(shape, layout.dtype, layout.device)
    if layout.is_known_contiguous:
        return dense
    if layout.dtype.category == "block":
        return None
    # Deal the new axes, innermost first, out of runs of evenly spaced elements.
    runs = even_runs(layout.shape, layout.strides)
    strides, left, stride = [], 1, 0
    for size in reversed(shape):
        if runs and known_equal(left, 1) and not known_equal(size, 1):
            left, stride = runs.pop()
        if known_equal(left, size):
            left = 1
        elif hint(size) and known_equal(left % size, 0):
            left //= size
        else:
            return None
        strides.append(stride)
        stride *= size
    return layout._replace(shape=shape, strides=tuple(reversed(strides)))
