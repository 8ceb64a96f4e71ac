"""Arrays in the emulated GPU's memory."""

import copy
import math
from functools import partial
from types import SimpleNamespace

import numpy as np

from lanefuse.runtime.backends.allocator import CUDA

from . import driver


def elements_at(device, address, shape, dtype, strides):
    if 0 in shape:
        return np.empty(shape, dtype)
    reaches = [(size - 1) * stride for size, stride in zip(shape, strides, strict=True)]
    low, high = (sum(it(0, each) for each in reaches) for it in (min, max))
    data = driver.machine.memories[device].bytes(
        address + low, high - low + dtype.itemsize
    )
    return np.ndarray(shape, dtype, data, -low, strides)


class DeviceArray:
    """Its reads and writes are queued on torch's current stream."""

    def __init__(self, memory, address, shape, dtype, strides=None):
        self._memory, self._address, self._dtype = memory, address, np.dtype(dtype)
        self.shape = tuple(shape)
        self._strides = strides or tuple(
            math.prod(shape[axis + 1 :]) * self._dtype.itemsize
            for axis in range(len(shape))
        )

    def __getitem__(self, key):
        return self._like(self._phantom()[key])

    @property
    def T(self):
        return self._like(self._phantom().T)

    def __dlpack_device__(self):
        return CUDA, self._memory.device_id

    def _stream(self):
        return driver.machine.torch_stream(self._memory.device_id)

    def _phantom(self):
        """A NumPy array at the device's address. It works out views, and is never read."""
        interface = {
            "version": 3,
            "data": (self._address, False),
            "shape": self.shape,
            "strides": self._strides,
            "typestr": f"<u{self._dtype.itemsize}",
        }
        holder = SimpleNamespace(__array_interface__=interface, memory=self._memory)
        return np.asarray(holder).view(self._dtype)

    def _like(self, phantom):
        view = copy.copy(self)
        view._address, view._dtype = phantom.ctypes.data, phantom.dtype
        view.shape, view._strides = phantom.shape, phantom.strides
        return view

    def _elements(self):
        """A function that finds the elements, for queued work to call."""
        layout = self.shape, self._dtype, self._strides
        return partial(elements_at, self._memory.device_id, self._address, *layout)

    def _write(self, values):
        elements, values = self._elements(), np.array(values, self._dtype)
        self._stream().submit(lambda: np.copyto(elements(), values))

    def _read(self):
        self._stream().synchronize()
        return self._elements()().copy()
