"""Loads PTX, and launches it."""

import ctypes
import threading
from collections.abc import Sequence
from typing import Any

from ...core.dtypes import int8
from ...core.layout import contiguous
from ..interface import DeviceError, Run
from ..pointer import Pointer
from ..simt.backend import Dispatch, SimtBackend
from ..simt.code import ENTRY
from ..simt.record import MAX_WORDS, RECORD_WORD_BYTES
from .allocator import CudaAllocator
from .driver import Gpu
from .emitter import OLDEST_TARGET, PtxEmitter


class _Parameters(threading.local):
    """Where a thread writes the record. The driver has copied it when a launch returns."""

    def __init__(self) -> None:
        self.record = ctypes.create_string_buffer(MAX_WORDS * RECORD_WORD_BYTES)
        self._table = ctypes.c_void_p(ctypes.addressof(self.record))
        self.address = ctypes.addressof(self._table)


class CudaBackend(SimtBackend[Pointer, Any]):
    allocator: CudaAllocator

    def __init__(self, gpu: Gpu) -> None:
        if gpu.capability < OLDEST_TARGET:
            raise DeviceError(
                f"{gpu.name} is sm_{gpu.capability}, and lanefuse needs sm_{OLDEST_TARGET} or later"
            )
        self._gpu, self.description = gpu, f"an NVIDIA GPU, sm_{gpu.capability}"
        self._parameters = _Parameters()
        # Nothing tells when a graph is dropped, so its kernels stay loaded for good.
        self._captured: set[Any] = set()
        self.allocator = CudaAllocator(gpu)
        self.emitter = PtxEmitter(gpu.capability)

    def compile(self, source: str) -> Any:
        module = self._gpu.cupy.cuda.Module()
        with self._gpu.current():
            try:
                module.load(source.encode())
            except RuntimeError as error:
                raise RuntimeError(
                    f"the CUDA driver refused a kernel; check its ops' ptx snippets: {error}"
                ) from None
            return module.get_function(ENTRY)  # which holds its module

    def launcher(self, kernel: Any, dispatch: Dispatch) -> Run:
        gpu, parameters, function = self._gpu, self._parameters, kernel.ptr
        count, record, groups, threads, phases, partial_bytes = dispatch
        shape = groups, 1, 1, threads, 1, 1
        launch_kernel = gpu.cupy.cuda.driver.launchKernel
        current_context = gpu.cupy.cuda.driver.ctxGetCurrent

        def enqueue(
            stream: int, pointers: Sequence[Pointer], scalars: Sequence[Any]
        ) -> None:
            addresses = [pointer.address for pointer in pointers]
            if partial_bytes:
                pointers = [*pointers, self._scratch(partial_bytes, like=pointers[0])]
            addresses.append(pointers[-1].address if partial_bytes else 0)
            if stream and self.allocator.keep_if_captured(stream, *pointers):
                self._captured.add(kernel)
            for phase in range(phases):
                record.write(parameters.record, 0, addresses, scalars, phase)
                launch_kernel(function, *shape, 0, stream, parameters.address, 0)

        def run(*arguments: Any) -> None:
            pointers, first = arguments[:count], arguments[0]
            owners = {each.owner for each in pointers}
            if len(owners) == 1 and current_context() == gpu.context:
                enqueue(gpu.stream_of(first), pointers, arguments[count:])
            else:
                with gpu.ordered(first, [(gpu, each) for each in pointers]) as stream:
                    enqueue(stream, pointers, arguments[count:])

        return run

    def sync(self) -> None:
        with self._gpu.current():
            self._gpu.runtime.deviceSynchronize()

    def _scratch(self, nbytes: int, like: Pointer) -> Pointer:
        """From the pool that reuses memory in the order of the launch's stream."""
        if like.owner:
            return like.owner.allocator(contiguous((nbytes,), int8, self._gpu.name))()
        return self.allocator.scratch(nbytes)
