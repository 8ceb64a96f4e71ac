"""Where a tensor's elements lie in memory, relative to its first."""

import math
import sys
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from .dtypes import DType, int8
from .symbols import (
    as_index,
    common_size,
    known_equal,
    known_in,
    memoized,
    sym_max,
    sym_min,
)

Shape = tuple[int, ...]

MAX_RANK = 32
MAX_REMEMBERED = 1024


class Layout(NamedTuple):
    """A tensor's metadata. Strides are in bytes; a block type's last is a whole block's."""

    shape: Shape
    strides: tuple[int, ...]
    dtype: DType
    device: str

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        shape, _, dtype, _ = self
        return math.prod(shape) // dtype.block_size * dtype.block_bytes

    @property
    def is_contiguous(self) -> bool:
        dense = contiguous(self.shape, self.dtype, self.device)
        axes = zip(self.shape, self.strides, dense.strides, strict=True)
        is_dense = all(own == usual or size == 1 for size, own, usual in axes)
        return is_dense or self.size == 0

    @property
    def is_known_contiguous(self) -> bool:
        """Whether the layout is contiguous, as far as that is known with no new guard."""
        dense = contiguous(self.shape, self.dtype, self.device)
        is_empty = known_in(0, self.shape)
        return is_empty or known_equal(self.canonical(), dense.canonical())

    def with_axes(self, axes: Collection[tuple[int, int]]) -> "Layout":
        """A layout of the same dtype and device, with these sizes and strides."""
        shape, strides = zip(*axes, strict=True) if axes else ((), ())
        return Layout(shape, strides, self.dtype, self.device)

    def canonical(self) -> "Layout":
        """The form in which equal addressing compares equal, under broadcasting."""
        if not known_in(1, self.shape):
            return self
        shape = strip_leading_ones(self.shape)
        strides = self.strides[len(self.shape) - len(shape) :]
        if known_in(1, shape):
            axes = zip(shape, strides, strict=True)
            strides = tuple(0 if known_equal(size, 1) else step for size, step in axes)
        return Layout(shape, strides, self.dtype, self.device)

    def unbroadcast(self) -> "Layout":
        """The canonical form, less the repetition along axes of stride 0."""
        # NumPy gives an empty array strides of 0, though it repeats nothing.
        if not known_in(0, self.strides) or known_in(0, self.shape):
            return self.canonical()
        axes = zip(self.shape, self.strides, strict=True)
        shape = tuple(1 if known_equal(stride, 0) else size for size, stride in axes)
        return self._replace(shape=shape).canonical()

    def as_elements(self) -> "Layout":
        """This layout, with a block type's rows as bytes."""
        if self.dtype.category != "block":
            return self
        row_bytes = self.shape[-1] // self.dtype.block_size * self.dtype.block_bytes
        shape, strides = (*self.shape[:-1], row_bytes), (*self.strides[:-1], 1)
        return Layout(shape, strides, int8, self.device)

    def span(self) -> tuple[int, int]:
        """The offsets of the lowest byte, and of the one after the highest."""
        shape, strides, dtype, _ = self.as_elements()
        if known_in(0, shape):
            return 0, 0
        low, high = 0, dtype.block_bytes
        for size, stride in zip(shape, strides, strict=True):
            low += (size - 1) * sym_min(stride, 0)
            high += (size - 1) * sym_max(stride, 0)
        return low, high


def in_c_order(shape: Shape, dtype: DType, device: str) -> Layout:
    check_rank(shape)
    extents = list(shape)
    if dtype.category == "block":
        if not shape or shape[-1] % dtype.block_size:
            raise ValueError(
                f"the last axis of shape {shape} is no multiple of "
                f"{dtype}'s block of {dtype.block_size} elements"
            )
        extents[-1] //= dtype.block_size
    strides, stride = [], dtype.block_bytes
    for extent in reversed(extents):
        strides.append(stride)
        stride *= 1 if known_equal(extent, 0) else extent
    if stride > sys.maxsize:
        raise MemoryError(f"a {dtype} tensor of shape {shape} cannot be addressed")
    return Layout(shape, tuple(reversed(strides)), dtype, device)


# Equal layouts are then mostly one object, which is quicker to compare. It is not for the planner,
# whose symbols would be taken for the numbers in the cache.
contiguous = memoized(MAX_REMEMBERED)(in_c_order)


@memoized(MAX_REMEMBERED)
def shared(layout: Layout) -> Layout:
    """Interns a layout, since a script knows a tensor's only by its identity."""
    return layout


@memoized(MAX_REMEMBERED)
def as_accessed(layout: Layout) -> Layout:
    """The layout as a graph holds it: of elements, canonical, and with no repetition."""
    return layout.as_elements().unbroadcast()


def check_rank(shape: Sequence[int]) -> None:
    if len(shape) > MAX_RANK:
        raise ValueError(f"{len(shape)} axes are more than the limit of {MAX_RANK}")


def as_integers(sizes: object) -> tuple[int, ...]:
    """Converts one integer, or several, to a tuple."""
    try:
        return (as_index(sizes),)
    except TypeError:
        if not isinstance(sizes, Iterable):
            raise TypeError(f"expected an integer or integers, not {sizes!r}") from None
        return tuple(map(as_index, sizes))


def as_shape(sizes: object) -> Shape:
    shape = as_integers(sizes)
    if any(size < 0 for size in shape):
        raise ValueError(f"shape {shape} has a negative size")
    return shape


def strip_leading_ones(shape: Shape) -> Shape:
    while shape and known_equal(shape[0], 1):
        shape = shape[1:]
    return shape


def broadcast_shapes(shapes: Sequence[Shape]) -> Shape | None:
    result = [1] * max(map(len, shapes), default=0)
    for shape in shapes:
        for axis in range(-len(shape), 0):
            size, other = result[axis], shape[axis]
            if size is other or known_equal(other, 1):
                continue
            if known_equal(size, 1):
                result[axis] = other
            elif (common := common_size(size, other)) is not None:
                result[axis] = common
            elif size == 1:
                result[axis] = other
            elif other != 1:
                return None
    return tuple(result)


def ceil_divide(a: int, b: int) -> int:
    return -(-a // b)


def padded(values: tuple[int, ...], rank: int, filler: int) -> tuple[int, ...]:
    return (filler,) * (rank - len(values)) + values


def even_runs(shape: Shape, strides: tuple[int, ...]) -> list[tuple[int, int]]:
    """The size and stride of each run of evenly spaced elements, outermost first."""
    runs: list[tuple[int, int]] = []
    for size, stride in zip(shape, strides, strict=True):
        if not known_equal(size, 1):
            if runs and known_equal(runs[-1][1], size * stride):
                size *= runs.pop()[0]
            runs.append((size, stride))
    return runs


def as_axes(axis: object, shape: Shape) -> list[int]:
    """The axes that one, several or None (all) stand for: from the front, ascending."""
    rank = len(shape)
    given = range(rank) if axis is None else as_integers(axis)
    for position in given:
        if not -rank <= position < rank:
            raise ValueError(f"axis {position} is out of range for shape {shape}")
    axes = sorted({position % rank for position in given})
    if len(axes) < len(given):
        raise ValueError(f"{axis} names an axis twice")
    return axes
