"""Loads PTX, and launches it."""

import ctypes
import threading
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
from .occupancy import Usage, assembled

# The driver's numbers for a function's registers and local memory.
_USAGE = 4, 3


class _Parameters(threading.local):
    """Where a thread writes the record. The driver has copied it when a launch returns."""

    def __init__(self) -> None:
        record = ctypes.create_string_buffer(MAX_WORDS * RECORD_WORD_BYTES)
        self._table = ctypes.c_void_p(ctypes.addressof(record))
        self.record_and_table = record, ctypes.addressof(self._table)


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
        return assembled(source, self._load)[0]

    def _load(self, source: str) -> tuple[Any, Usage]:
        cuda = self._gpu.cupy.cuda
        module = cuda.Module()
        with self._gpu.current():
            try:
                module.load(source.encode())
            except RuntimeError as error:
                raise RuntimeError(
                    f"the CUDA driver refused a kernel; check its ops' ptx snippets: {error}"
                ) from None
            function = module.get_function(ENTRY)  # which holds its module
            figures = (cuda.driver.funcGetAttribute(it, function.ptr) for it in _USAGE)
            return function, Usage(*figures)

    def launcher(self, kernel: Any, dispatch: Dispatch) -> Run:
        gpu, parameters, function = self._gpu, self._parameters, kernel.ptr
        count, record, groups, threads, phases, partial_bytes = dispatch
        cuda, context, index = gpu.cupy.cuda, gpu.context, gpu.index
        launch_kernel, current_context = (
            cuda.driver.launchKernel,
            cuda.driver.ctxGetCurrent,
        )
        cupy_stream, write, each_phase = (
            cuda.get_current_stream,
            record.write,
            range(phases),
        )

        def run(*arguments: Any, stream: int | None = None) -> None:
            """Every call pays for this, so the usual case calls little else."""
            owner, addresses = arguments[0].owner, []
            is_usual = current_context() == context
            for pointer in (pointers := arguments[:count]):
                addresses.append(pointer.address)
                if pointer.owner is not owner:
                    is_usual = False
            if stream is None:
                if not is_usual:
                    with gpu.ordered(
                        pointers[0], [(gpu, it) for it in pointers]
                    ) as stream:
                        return run(*arguments, stream=stream)
                stream = owner.stream(index) if owner else cupy_stream(index).ptr
            if partial_bytes:
                pointers += (self._scratch(partial_bytes, like=pointers[0]),)
            addresses.append(partial_bytes and pointers[-1].address)
            if stream and self.allocator.keep_if_captured(stream, *pointers):
                self._captured.add(kernel)
            buffer, table = parameters.record_and_table
            for phase in each_phase:
                write(buffer, 0, addresses, arguments[count:], phase)
                launch_kernel(
                    function, groups, 1, 1, threads, 1, 1, 0, stream, table, 0
                )
            return None

        return run

    def sync(self) -> None:
        with self._gpu.current():
            self._gpu.runtime.deviceSynchronize()

    def _scratch(self, nbytes: int, like: Pointer) -> Pointer:
        """From the pool that reuses memory in the order of the launch's stream."""
        if like.owner:
            return like.owner.allocator(contiguous((nbytes,), int8, self._gpu.name))()
        return self.allocator.scratch(nbytes)
