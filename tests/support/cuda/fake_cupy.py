"""Stands in for the part of CuPy that lanefuse and its tests use."""

import math
from types import SimpleNamespace

import numpy as np

from . import driver, runtime
from .arrays import DeviceArray, imported


class UnownedMemory:
    def __init__(self, ptr, size, owner, device_id=-1):
        self.ptr, self.size, self._owner, self.device_id = ptr, size, owner, device_id


class MemoryPointer:
    def __init__(self, mem, offset):
        self.mem, self.ptr, self.device_id = mem, mem.ptr + offset, mem.device_id


def alloc(size):
    device = runtime.getDevice()
    if not size:
        return MemoryPointer(UnownedMemory(0, 0, None, device), 0)
    stream = driver.machine.current_stream("cupy", device)
    return MemoryPointer(driver.Allocation(size, stream), 0)


class Device:
    def __init__(self, device):
        self.id, self.compute_capability = device, str(driver.machine.architecture)

    def __enter__(self):
        self._outer = runtime.getDevice()
        runtime.setDevice(self.id)

    def __exit__(self, *_):
        runtime.setDevice(self._outer)


class Stream:
    library = "cupy"

    def __init__(self, non_blocking=False):
        self.ptr = driver.machine.new_stream(not non_blocking)
        self._queue = driver.machine.stream(self.ptr)

    def __enter__(self):
        thread = driver.machine.thread
        self._outer = thread.current_streams
        thread.current_streams = self._outer | {
            (self.library, self._queue.device): self.ptr
        }
        return self

    def __exit__(self, *_):
        driver.machine.thread.current_streams = self._outer

    def synchronize(self):
        self._queue.synchronize()

    def begin_capture(self):
        self._queue.capture = []

    def end_capture(self):
        work, self._queue.capture = self._queue.capture, None
        return Graph(work, self.library)


class Graph:
    def __init__(self, work, library):
        self._work, self._library = work, library

    def launch(self):
        for each in self._work:
            driver.machine.current_stream(self._library, runtime.getDevice()).submit(
                each
            )


def get_current_stream(device_id=-1):
    key = "cupy", runtime.getDevice() if device_id < 0 else device_id
    return SimpleNamespace(ptr=driver.machine.thread.current_streams.get(key, 0))


def get_default_memory_pool():
    return SimpleNamespace(
        free_all_blocks=lambda: None,
        used_bytes=lambda: driver.machine.used[runtime.getDevice()],
    )


class ndarray(DeviceArray):
    library = "cupy"
    dtype = property(lambda self: self._dtype)
    itemsize = property(lambda self: self._dtype.itemsize)
    strides = property(lambda self: self._strides)
    get, set = DeviceArray._read, DeviceArray._write

    def __init__(self, shape, dtype=float, memptr=None, strides=None):
        memptr = memptr or alloc(math.prod(shape) * np.dtype(dtype).itemsize)
        super().__init__(memptr.mem, memptr.ptr, shape, dtype, strides)

    @property
    def data(self):
        return MemoryPointer(self._memory, self._address - self._memory.ptr)

    def view(self, dtype):
        return self._like(self._phantom().view(dtype))

    # These wait for the stream, and leave the work to NumPy.

    def astype(self, dtype):
        return asarray(self.get().astype(dtype))

    def __setitem__(self, key, values):
        if 0 not in self.shape:
            self[key].set(values.get())

    def __rsub__(self, other):
        return asarray(other - self.get())

    def __array_function__(self, function, types, args, kwargs):
        args = [each.get() if type(each) is ndarray else each for each in args]
        return asarray(np.asarray(function(*args, **kwargs)))

    def __array_ufunc__(self, ufunc, method, *args, out=None):
        made = self.__array_function__(ufunc, (), args, {})
        if out:
            out[0][...] = made
        return out[0] if out else made

    def __dlpack__(self, *, stream=None, max_version=None, dl_device=None, copy=None):
        if stream != -1:
            driver.machine.stream(stream or 0).submit(self._stream().marker())
        return self._phantom().__dlpack__(max_version=max_version)


def asarray(a):
    array = ndarray(a.shape, a.dtype)
    if a.size:
        array.set(a)
    return array


def from_dlpack(array):
    owner, address, shape, dtype, strides = imported(array, "cupy", np.from_dlpack)
    memory = UnownedMemory(address, 0, owner, owner.device_id)
    return ndarray(shape, dtype, MemoryPointer(memory, 0), strides)


cuda = SimpleNamespace(
    Device=Device,
    MemoryPointer=MemoryPointer,
    Module=runtime.Module,
    Stream=Stream,
    UnownedMemory=UnownedMemory,
    alloc=alloc,
    driver=SimpleNamespace(launchKernel=runtime.launchKernel),
    get_current_stream=get_current_stream,
    runtime=runtime,
)
