"""What NumPy can tell of an array without its values, and arrays that stand in for one."""

from typing import Any, NamedTuple

import numpy as np

from ....core.host import HostArray
from ....core.layout import Shape

# The greatest size of a miniature's axis.
_SHORT = 3


class Form(NamedTuple):
    shape: Shape
    strides: tuple[int, ...]
    dtype: np.dtype[Any]

    def allocate(self) -> HostArray:
        """From NumPy and not the pool, since a result must own its memory."""
        return np.ndarray(self.shape, self.dtype, strides=self.strides)

    def ghost(self) -> HostArray:
        """Of this shape and dtype, for code that asks for no more."""
        return np.ndarray(self.shape, self.dtype, bytes(16), 0, (0,) * len(self.shape))

    def miniature(self) -> HostArray:
        """Zeros, with axes in the same order in memory, and with gaps and repeats alike.

        What NumPy makes of it shows the dtype and the order that it would give the real one.
        """
        shape, strides = shortened(self.shape), [0] * len(self.shape)
        step = reach = self.dtype.itemsize
        last = 0, 0
        for axis in _inner_first(self):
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
        """Its longer axes, from the innermost in memory."""
        return [axis for axis in _inner_first(self) if self.shape[axis] > 1]


def shortened(shape: Shape) -> Shape:
    return tuple([min(size, _SHORT) for size in shape])


def enlarged(miniature: HostArray, shape: Shape) -> Form:
    """The form of a new array in the miniature's order."""
    strides, step = [0] * len(shape), miniature.itemsize
    ties = [size > 1 for size in miniature.shape]
    for axis in sorted(
        range(len(shape)), key=lambda it: (abs(miniature.strides[it]), ties[it])
    ):
        strides[axis], step = step, step * shape[axis]
    return Form(shape, tuple(strides), miniature.dtype)


def _inner_first(form: Form) -> list[int]:
    """Of two with one stride, an axis of size 1 comes second."""
    shape, strides, _ = form
    return sorted(range(len(shape)), key=lambda it: (abs(strides[it]), shape[it] == 1))
