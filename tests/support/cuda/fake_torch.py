"""Stands in for PyTorch's CUDA tensors, streams and graphs."""

import math
from contextlib import contextmanager
from types import SimpleNamespace
from typing import NamedTuple

import ml_dtypes
import numpy as np

from lanefuse.runtime.arrays import dlpack

from . import driver, fake_cupy, runtime
from .arrays import DeviceArray, imported


class dtype(NamedTuple):
    numpy: np.dtype

    def __str__(self):
        return f"torch.{self.numpy.name}"


dtype.__module__ = "torch"


float32, bfloat16, int8 = (
    dtype(np.dtype(each)) for each in (np.float32, ml_dtypes.bfloat16, np.int8)
)
device = str


class Tensor(DeviceArray):
    library = "torch"
    requires_grad = False
    device = property(lambda self: f"cuda:{self._memory.device_id}")
    dtype = property(lambda self: dtype(self._dtype))
    fill_ = DeviceArray._write

    def stride(self):
        return tuple(each // self._dtype.itemsize for each in self._strides)

    def data_ptr(self):
        return self._address

    def numel(self):
        return math.prod(self.shape)

    def element_size(self):
        return self._dtype.itemsize

    def is_neg(self):
        return False

    is_conj = is_complex = is_neg

    def detach(self):
        return self

    def untyped_storage(self):
        return SimpleNamespace(nbytes=lambda: self._memory.size)

    def storage_offset(self):
        return (self._address - self._memory.ptr) // self.element_size()

    def as_strided(self, size, stride, storage_offset):
        start, *strides = (
            each * self.element_size() for each in (storage_offset, *stride)
        )
        return Tensor(
            self._memory, self._memory.ptr + start, size, self._dtype, tuple(strides)
        )

    def is_neg(self):
        return False

    def tolist(self):
        return self._read().astype(float).tolist()


def is_grad_enabled():
    return True


def empty(size, *, dtype, device):
    index = int(device.partition(":")[2] or runtime.getDevice())
    stream = driver.machine.current_stream("torch", index)
    memory = driver.Allocation(math.prod(size) * dtype.numpy.itemsize, stream)
    if stream.capture is not None:
        stream.capture.append(lambda: memory)  # a graph has a pool of its own
    return Tensor(memory, memory.ptr, size, dtype.numpy)


def tensor(data, *, dtype, device):
    result = empty(np.shape(data), dtype=dtype, device=device)
    result._write(data)
    return result


def from_dlpack(producer):
    return Tensor(
        *imported(producer, "torch", lambda it: dlpack.consume(it, np.from_dlpack))
    )


class Stream(fake_cupy.Stream):
    library = "torch"

    def __init__(self):
        super().__init__(non_blocking=True)


class CUDAGraph:
    replay = None


@contextmanager
def graph(cuda_graph):
    runtime.deviceSynchronize()
    with Stream() as stream:
        stream.begin_capture()
        try:
            yield
        finally:
            cuda_graph.replay = stream.end_capture().launch


def _raw_stream(device):
    return driver.machine.thread.current_streams.get(("torch", device), 0)


_C = SimpleNamespace(
    _cuda_getCurrentRawStream=_raw_stream,
    _is_tracing=lambda: False,
    _is_any_autocast_enabled=lambda: False,
)
autograd = SimpleNamespace(
    forward_ad=SimpleNamespace(_current_level=-1),
    graph=SimpleNamespace(increment_version=lambda _: None),
)
cuda = SimpleNamespace(
    CUDAGraph=CUDAGraph,
    Stream=Stream,
    current_stream=lambda device: SimpleNamespace(cuda_stream=_raw_stream(device)),
    graph=graph,
    stream=lambda stream: stream,
)
