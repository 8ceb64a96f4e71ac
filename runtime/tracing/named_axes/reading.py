"""Reads an array at positions along named axes, and never outside it."""

import math
from collections.abc import Sequence

from ...arrays.tensor import Tensor, layout_of, relaid
from ...core.layout import Layout, Shape, contiguous
from ...core.symbols import hint, is_symbol, known_le
from ..recorder import Recorder
from .terms import Axis, Position, Sizes, clamped


def view(
    x: Tensor, positions: Sequence[Position], axes: Sequence[Axis], sizes: Sizes
) -> Tensor:
    return relaid(x, *along_axes(layout_of(x), positions, axes, sizes))


def along_axes(
    layout: Layout, positions: Sequence[Position], axes: Sequence[Axis], sizes: Sizes
) -> tuple[Layout, int]:
    """The layout along these axes, and its offset. It has size 1 where no position moves."""
    offset, strides = 0, dict[Axis, int]()
    for position, stride in zip(positions, layout.strides, strict=True):
        offset += position.start * stride
        for axis, step in position.steps.items():
            strides[axis] = strides.get(axis, 0) + step * stride
    own = [(sizes[axis], strides[axis]) if axis in strides else (1, 0) for axis in axes]
    return layout.with_axes(own), offset


def empty_like(
    recorder: Recorder, x: Tensor, shape: Shape, dtype: object = None
) -> Tensor:
    """A new array of this shape, whose axes lie in memory in the order of x's."""
    strides = layout_of(x).strides
    order = sorted(range(x.ndim), key=lambda axis: -abs(hint(strides[axis])))
    dense = tuple([shape[axis] for axis in order])
    made = recorder.new(contiguous(dense, dtype or x.dtype, x.device))  # type: ignore[arg-type]
    return made.transpose([*map(order.index, range(x.ndim))])


def leaves_range(position: Position, size: int, sizes: Sizes) -> bool:
    """Whether a position is ever out of range. Along an empty axis, nothing is read."""
    low, high = position.span(sizes)
    is_outside = not position.is_whole(size, sizes) and (low < 0 or high > size)
    return is_outside and all(sizes[axis] > 0 for axis in position.steps)


def is_sparse(position: Position, size: int, sizes: Sizes) -> bool:
    """Whether padding would take far more memory than there are elements to read."""
    low, high = map(hint, position.span(sizes))
    count = math.prod(hint(sizes[axis]) for axis in position.steps)
    return high - low > 4 * (hint(size) + count) and not position.is_whole(size, sizes)


def padded(
    recorder: Recorder,
    x: Tensor,
    positions: Sequence[Position],
    sizes: Sizes,
    fill: float,
) -> tuple[Tensor, list[Position]]:
    """The array, with the fill wherever a position is out of range; and the positions in that."""
    spans = {}
    for axis, (position, size) in enumerate(zip(positions, x.shape, strict=True)):
        if not position.is_whole(size, sizes):
            low, high = position.span(sizes)
            if not (known_le(0, low) and known_le(high, size)):
                spans[axis] = low, high
    if not spans:
        return x, [*positions]
    shape = [*x.shape]
    for axis, (low, high) in spans.items():
        shape[axis] = high - low
    inside = made = empty_like(recorder, x, tuple(shape))
    moved = [*positions]
    for axis, (low, high) in spans.items():
        first, last = (clamped(edge, low, high) for edge in (0, x.shape[axis]))
        for start, stop in (low, first), (last, high):
            # A stride makes this margin come and go with the size, which is not worth a guard.
            if is_symbol(stop - start) or start != stop:
                _sliced(inside, axis, start - low, stop - start)[...] = fill
        inside = _sliced(inside, axis, first - low, last - first)
        x = _sliced(x, axis, clamped(first, 0, x.shape[axis]), last - first)
        moved[axis] = moved[axis].plus(Position(-low))
    inside[...] = x
    return made, moved


def _sliced(x: Tensor, axis: int, start: int, count: int) -> Tensor:
    """Unlike a slice, it puts no guard on a symbol."""
    layout = layout_of(x)
    shape = *layout.shape[:axis], count, *layout.shape[axis + 1 :]
    return relaid(x, layout._replace(shape=shape), start * layout.strides[axis])
