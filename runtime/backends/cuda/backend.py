"""Loads PTX, and launches it."""

import ctypes
import threading
from collections.abc import Sequence
from typing import Any

from ...core.dtypes import DType, int8
from ...core.layout import contiguous
from ..interface import DeviceError, Run
from ..pointer import Owner, Pointer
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
            attribute = cuda.driver.funcGetAttribute
            figures = (attribute(key, function.ptr) for key in _USAGE)
            return function, Usage(*figures)

    def launcher(self, kernel: Any, dispatch: Dispatch) -> Run:
        gpu, parameters, allocator = self._gpu, self._parameters, self.allocator
        count, record, groups, threads, phases, partial_bytes = dispatch
        driver, function = gpu.cupy.cuda.driver, kernel.ptr
        phase_numbers = range(phases)

        def launch(
            stream: int, pointers: tuple[Pointer, ...], scalars: Sequence[Any]
        ) -> None:
            addresses = [pointer.address for pointer in pointers]
            if partial_bytes:
                pointers += (self._scratch(partial_bytes, like=pointers[0]),)
            addresses.append(partial_bytes and pointers[-1].address)
            if stream and allocator.keep_if_captured(stream, *pointers):
                self._captured.add(kernel)
            buffer, table = parameters.record_and_table
            for phase in phase_numbers:
                record.write(buffer, 0, addresses, scalars, phase)
                driver.launchKernel(
                    function, groups, 1, 1, threads, 1, 1, 0, stream, table, 0
                )

        def run(*arguments: Any) -> None:
            pointers, scalars = arguments[:count], arguments[count:]
            first = pointers[0]
            is_usual = driver.ctxGetCurrent() == gpu.context
            for pointer in pointers:
                is_usual &= pointer.owner is first.owner
            if is_usual:
                return launch(gpu.stream_of(first), pointers, scalars)
            with gpu.ordered(first, [(gpu, pointer) for pointer in pointers]) as stream:
                return launch(stream, pointers, scalars)

        return run

    def has_matrix_units(self, dtype: DType, owner: Owner | None) -> bool:
        return dtype.category == "float"

    def sync(self) -> None:
        with self._gpu.current():
            self._gpu.runtime.deviceSynchronize()

    def _scratch(self, nbytes: int, like: Pointer) -> Pointer:
        """Allocates from the pool that reuses memory in the order of the launch's stream."""
        if like.owner:
            return like.owner.allocator(contiguous((nbytes,), int8, self._gpu.name))()
        return self.allocator.scratch(nbytes)
