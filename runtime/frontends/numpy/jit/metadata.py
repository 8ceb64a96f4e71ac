"""What NumPy can tell of an array without its values, and arrays that stand in for one."""

from typing import Any, NamedTuple

import numpy as np

from ....backends.devices import CPU
from ....core import dtypes
from ....core.host import HostArray
from ....core.layout import Layout, Shape

# The greatest size of a sample's axis.
_SHORT = 3


class ArrayMeta(NamedTuple):
    shape: Shape
    strides: tuple[int, ...]
    dtype: np.dtype[Any]

    def layout(self) -> Layout:
        return Layout(self.shape, self.strides, dtypes.from_numpy(self.dtype), CPU)

    def allocate(self) -> HostArray:
        """A new array, from NumPy and not the pool, since a result must own its memory."""
        return np.ndarray(self.shape, self.dtype, strides=self.strides)

    def filled(self, values: HostArray) -> HostArray:
        array = self.allocate()
        array[...] = values
        return array

    def meta_array(self) -> HostArray:
        """An array of this shape and dtype in no memory, for code that asks for no more."""
        return np.ndarray(self.shape, self.dtype, bytes(16), 0, (0,) * len(self.shape))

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


def like_sample(sample: HostArray, shape: Shape) -> ArrayMeta:
    """The metadata of a new array of this shape, in a sample's dtype and order."""
    strides, step = [0] * len(shape), sample.itemsize
    is_long = [size > 1 for size in sample.shape]
    keys = [*zip(map(abs, sample.strides), is_long, strict=True)]
    for axis in sorted(range(len(shape)), key=keys.__getitem__):
        strides[axis], step = step, step * shape[axis]
    return ArrayMeta(shape, tuple(strides), sample.dtype)


def _inner_first(shape: Shape, strides: tuple[int, ...]) -> list[int]:
    """The axes by stride. Of two with one stride, an axis of size 1 comes second."""
    axes = range(len(shape))
    return sorted(axes, key=lambda axis: (abs(strides[axis]), shape[axis] == 1))
