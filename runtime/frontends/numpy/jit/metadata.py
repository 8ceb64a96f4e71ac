"""What NumPy can tell of an array without its values, and arrays that stand in for one."""

from typing import Any, NamedTuple

import numpy as np

from ....core.host import HostArray
from ....core.layout import Layout, Shape
from ....core.symbols import hint, is_symbol

# The greatest size of a sample's axis.
_SHORT = 3


class ArrayMeta(NamedTuple):
    shape: Shape
    strides: tuple[int, ...]
    dtype: np.dtype[Any]

    @classmethod
    def of(cls, layout: Layout) -> "ArrayMeta":
        """A layout on this call. Any symbols in it are guarded to keep its order and its gaps."""
        shape, strides, dtype, _ = layout
        if any(map(is_symbol, strides)) or shape[1:] and any(map(is_symbol, shape)):
            moving = (
                step for size, step in zip(shape, strides, strict=True) if size > 1
            )
            sorted([0, *map(abs, moving)])
            backwards = layout._replace(shape=shape[::-1], strides=strides[::-1])
            _ = layout.is_contiguous or backwards.is_contiguous
        return cls(tuple(map(hint, shape)), tuple(map(hint, strides)), dtype.numpy)

    def sample(self) -> HostArray:
        """A few zeros, with axes in the same order in memory, and with gaps and repeats alike.

        What NumPy makes of it shows the dtype and the order that it would give the real one.
        """
        shape, strides = sample_shape(self.shape), [0] * len(self.shape)
        step = reach = self.dtype.itemsize
        last = 0, 0
        for axis in _inner_first(self.shape, self.strides):
            if (stride := self.strides[axis]) and abs(stride) != last[0]:
                gap = 1 if stride == reach or shape[axis] == 1 else 2
                last = abs(stride), step * gap
            if stride:
                strides[axis] = last[1]
            if stride and shape[axis] > 1:
                step, reach = last[1] * shape[axis], abs(stride) * self.shape[axis]
        memory = bytearray(step * (len(shape) + 1))
        return np.ndarray(shape, self.dtype, memory, 0, strides)

    @property
    def order(self) -> list[int]:
        """The axes that are longer than 1, from the innermost in memory."""
        axes = _inner_first(self.shape, self.strides)
        return [axis for axis in axes if self.shape[axis] > 1]


def sample_shape(shape: Shape) -> Shape:
    return tuple([min(size, _SHORT) for size in shape])


def order_of(sample: HostArray) -> list[int]:
    """The axes of a new array that is like this one, from the outermost in memory."""
    order = ArrayMeta(sample.shape, sample.strides, sample.dtype).order[::-1]
    # An axis of size 1 may lie anywhere.
    return [
        axis if size <= 1 else order.pop(0) for axis, size in enumerate(sample.shape)
    ]


def _inner_first(shape: Shape, strides: tuple[int, ...]) -> list[int]:
    """The axes by stride. Of two with one stride, an axis of size 1 comes second."""
    axes = range(len(shape))
    return sorted(axes, key=lambda axis: (abs(strides[axis]), shape[axis] == 1))
