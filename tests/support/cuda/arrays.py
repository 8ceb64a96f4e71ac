"""What the stand-in libraries' arrays have in common."""

import copy
import math
from types import SimpleNamespace

import numpy as np

from lanefuse.runtime.backends.allocator import CUDA

from . import driver


class DeviceArray:
    """Its reads and writes are queued on its own library's current stream."""

    library = None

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
        return driver.machine.current_stream(self.library, self._memory.device_id)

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
        memory = driver.machine.memories[self._memory.device_id]
        low, high = np.lib.array_utils.byte_bounds(self._phantom())
        shape, dtype, layout = (
            self.shape,
            self._dtype,
            (self._address - low, self._strides),
        )
        return lambda: np.ndarray(shape, dtype, memory.bytes(low, high - low), *layout)

    def _write(self, values):
        elements, values = self._elements(), np.array(values, self._dtype)
        self._stream().submit(lambda: np.copyto(elements(), values))

    def _read(self):
        self._stream().synchronize()
        if 0 in self.shape:
            return np.empty(self.shape, self._dtype)
        return self._elements()().copy()


def imported(producer, library, from_dlpack):
    """A DeviceArray's arguments, by way of DLPack, for use on the library's stream."""
    _, device = producer.__dlpack_device__()
    stream = driver.machine.thread.current_streams.get((library, device)) or 1
    phantom = from_dlpack(
        SimpleNamespace(
            __dlpack__=lambda **_: producer.__dlpack__(
                stream=stream, max_version=(1, 0)
            )
        )
    )
    memory = SimpleNamespace(device_id=device, holder=lambda: phantom)
    return memory, phantom.ctypes.data, phantom.shape, phantom.dtype, phantom.strides
