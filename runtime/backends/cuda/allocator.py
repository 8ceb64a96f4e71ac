"""GPU memory, from CuPy's pool. Copies are ordered on the owner's current stream."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

from ...core.counters import counted
from ...core.host import HostArray
from ...core.layout import Layout
from ..allocator import CUDA, Allocator
from ..interface import DeviceError
from ..pointer import Pointer
from .driver import Gpu

_OUT_OF_MEMORY = 2
# CuPy loads each of the toolkit's libraries on first use, and has no one error for their absence.
_LIBRARY_FILE = re.compile(r"\b(lib)?(cu|nv)\S*\.(so|dll)\b")


class CudaAllocator(Allocator[Pointer]):
    def __init__(self, gpu: Gpu) -> None:
        self.gpu, self._runtime = gpu, gpu.runtime
        self.dlpack_device = CUDA, gpu.index
        # Memory that a captured graph uses, and that the pool must not hand out again.
        self.captured: list[Pointer] = []

    def reserve(self, layout: Layout) -> Callable[[], Pointer]:
        return counted(partial(self.scratch, layout.nbytes), layout.nbytes)

    def scratch(self, nbytes: int) -> Pointer:
        gpu = self.gpu
        if self._runtime.getDevice() != gpu.index:
            with gpu.current():
                return self.scratch(nbytes)
        try:
            memory = gpu.cupy.cuda.alloc(nbytes)
        except (MemoryError, self._runtime.CUDARuntimeError) as error:
            # Only CuPy's usual pool turns the runtime's error into Python's.
            if getattr(error, "status", _OUT_OF_MEMORY) != _OUT_OF_MEMORY:
                raise
            raise MemoryError(
                f"cannot allocate {nbytes:,} bytes on {gpu.name}: {error}"
            ) from None
        return Pointer(memory.ptr, memory)

    def trim(self) -> None:
        self.captured.clear()
        with self.gpu.current():
            self.gpu.cupy.get_default_memory_pool().free_all_blocks()

    def address(self, memory: Pointer) -> int:
        return memory.address

    def advance(self, memory: Pointer, offset: int) -> Pointer:
        return memory.advanced(offset)

    def zero(self, memory: Pointer, nbytes: int) -> None:
        with self.gpu.ordered(memory) as stream:
            self.keep_if_captured(stream, memory)
            self._runtime.memsetAsync(memory.address, 0, nbytes, stream)

    def copy_in(self, memory: Pointer, data: HostArray) -> None:
        inward = self._runtime.memcpyHostToDevice
        source = data.ctypes.data
        self._copy_with_host(memory, memory.address, source, data.size, inward)

    def copy_out(self, memory: Pointer, nbytes: int) -> HostArray:
        data, outward = np.empty(nbytes, np.uint8), self._runtime.memcpyDeviceToHost
        self._copy_with_host(memory, data.ctypes.data, memory.address, nbytes, outward)
        return data

    def copy_between(
        self, memory: Pointer, origin: Allocator[Any], source: Any, nbytes: int
    ) -> None:
        if not isinstance(origin, CudaAllocator):
            return super().copy_between(memory, origin, source, nbytes)
        runtime = self._runtime
        with self.gpu.ordered(memory, [(origin.gpu, source)]) as stream:
            self.keep_if_captured(stream, memory, source)
            to, start = memory.address, source.address
            if origin is self:
                kind = runtime.memcpyDeviceToDevice
                runtime.memcpyAsync(to, start, nbytes, kind, stream)
            else:
                here, there = self.gpu.index, origin.gpu.index
                runtime.memcpyPeerAsync(to, here, start, there, nbytes, stream)
        return None

    def native_array(self, memory: Pointer, offset: int, layout: Layout) -> Any:
        """A CuPy array, valid on CuPy's current stream."""
        gpu, cuda = self.gpu, self.gpu.cupy.cuda
        if memory.owner:
            gpu.wait(cuda.get_current_stream(gpu.index).ptr, gpu, gpu.stream_of(memory))
        shape, strides, _, _ = layout.as_elements()
        low, high = layout.span()
        with gpu.current():
            if low == high:
                return gpu.cupy.ndarray(shape, layout.dtype.numpy)
            start = memory.address + offset + low
            span = cuda.UnownedMemory(start, high - low, memory, gpu.index)
            first = cuda.MemoryPointer(span, -low)
            return gpu.cupy.ndarray(shape, layout.dtype.numpy, first, strides)

    @contextmanager
    def natively(self, memories: Sequence[Any]) -> Iterator[None]:
        pointers = (memory for memory in memories if isinstance(memory, Pointer))
        users = [(self.gpu, pointer) for pointer in pointers]
        try:
            with self.gpu.ordered(Pointer(0, None), users):
                yield
        except (ImportError, RuntimeError) as error:
            if not (missing := _LIBRARY_FILE.search(str(error))):
                raise
            major = self._runtime.runtimeGetVersion() // 1000
            raise DeviceError(
                f"matrix products and sorts on {self.gpu.name} run in CuPy, which could not load "
                f"{missing[0]} of the CUDA toolkit: pip install 'cupy-cuda{major}x[ctk]'"
            ) from error

    def keep_if_captured(self, stream: int, *pointers: Pointer) -> bool:
        is_captured = self.gpu.is_capturing(stream)
        if is_captured:
            # torch gives a graph a pool of its own.
            self.captured += (pointer for pointer in pointers if not pointer.owner)
        return is_captured

    def _copy_with_host(
        self, memory: Pointer, to: int, source: int, nbytes: int, direction: int
    ) -> None:
        with self.gpu.ordered(memory) as stream:
            if self.gpu.is_capturing(stream):
                raise RuntimeError(
                    f"a copy between the host and {self.gpu.name} cannot be captured in a CUDA graph"
                )
            self._runtime.memcpyAsync(to, source, nbytes, direction, stream)
            # The host's side may be freed or changed as soon as this returns.
            self._runtime.streamSynchronize(stream)
