"""Stands in for PyTorch's CUDA tensors, streams and graphs."""

import math
from contextlib import contextmanager
from types import SimpleNamespace
from typing import NamedTuple

import ml_dtypes
import numpy as np

from . import driver, runtime
from .arrays import DeviceArray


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
    requires_grad = is_meta = False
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

    def tolist(self):
        return self._read().astype(float).tolist()


def get_default_dtype():
    return float32


def is_grad_enabled():
    return True


def empty(size, *, dtype, device):
    index = int(device.partition(":")[2] or runtime.getDevice())
    stream = driver.machine.torch_stream(index)
    memory = driver.Allocation(math.prod(size) * dtype.numpy.itemsize, stream)
    if stream.capture is not None:
        stream.capture.append(lambda: memory)  # a graph has a pool of its own
    return Tensor(memory, memory.ptr, size, dtype.numpy)


def tensor(data, *, dtype, device):
    result = empty(np.shape(data), dtype=dtype, device=device)
    result._write(data)
    return result


class Stream:
    def __init__(self):
        self.cuda_stream = runtime.streamCreateWithFlags(runtime.NON_BLOCKING)

    def __enter__(self):
        thread = driver.machine.thread
        self._outer = thread.torch_streams
        thread.torch_streams = self._outer | {thread.device: self.cuda_stream}
        return self.cuda_stream

    def __exit__(self, *_):
        driver.machine.thread.torch_streams = self._outer


class CUDAGraph:
    replay = None


@contextmanager
def graph(cuda_graph):
    runtime.deviceSynchronize()
    with Stream() as stream:
        runtime.streamBeginCapture(stream)
        try:
            yield
        finally:
            made = runtime.streamEndCapture(stream)
            cuda_graph.replay = lambda: runtime.graphLaunch(made, _raw_stream(0))


def _raw_stream(device):
    return driver.machine.thread.torch_streams.get(device, 0)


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
