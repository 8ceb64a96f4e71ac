"""A call's arguments, as blocks of memory and DLTensors that point into them."""

import ctypes
import struct
from typing import NamedTuple

import numpy as np
from numpy.lib.array_utils import byte_bounds

from lanefuse.runtime.arrays.dlpack import data_type
from lanefuse.runtime.core.dtypes import from_numpy


class Described(NamedTuple):
    """A DLTensor. Whatever is None is a null pointer, or for the device the right one."""

    block: int | None
    offset: int
    dtype: int
    shape: tuple | None
    strides: tuple | None
    device: int | None = None
    ndim: int | None = None

    def words(self, device):
        """As in C, but with a block's number, and whether there are a shape and strides."""
        ndim = len(self.shape) if self.ndim is None else self.ndim
        return [
            -1 if self.block is None else self.block,
            self.device or device,
            ndim % 2**32 | self.dtype << 32,
            *(-1 if it is None else len(it) for it in (self.shape, self.strides)),
            self.offset,
        ]


class Call(NamedTuple):
    blocks: list
    # Each is Described, a number, or None for a null pointer.
    parameters: list

    @classmethod
    def of(cls, arguments):
        """Arrays that overlap share a block, which has not a byte to spare."""
        arrays = [it for it in arguments if isinstance(it, np.ndarray) and it.size]
        spans = []
        for low, high in sorted(map(byte_bounds, arrays)):
            if spans and low < spans[-1][1]:
                spans[-1][1] = max(spans[-1][1], high)
            else:
                spans.append([low, high])

        def described(array):
            if not isinstance(array, np.ndarray):
                return array
            dtype, address = data_type(from_numpy(array.dtype)), array.ctypes.data
            if not array.size:
                return Described(None, 0, dtype, array.shape, None)
            block = max(at for at, (low, _) in enumerate(spans) if low <= address)
            strides = tuple(each // array.itemsize for each in array.strides)
            is_usual = array.flags.c_contiguous and array.size % 2
            offset = address - spans[block][0]
            return Described(
                block, offset, dtype, array.shape, None if is_usual else strides
            )

        blocks = [
            np.ctypeslib.as_array((ctypes.c_uint8 * (high - low)).from_address(low))
            for low, high in spans
        ]
        return cls(blocks, [*map(described, arguments)])

    def changed(self, at, **fields):
        parameters = [*self.parameters]
        parameters[at] = parameters[at]._replace(**fields) if fields else None
        return self._replace(parameters=parameters)


def word_of(number):
    return (
        struct.unpack("q", struct.pack("d", number))[0]
        if type(number) is float
        else number
    )
