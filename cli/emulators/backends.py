"""The emulators as devices, whose memory is the host's and whose launches run at once."""

import functools
import re
from abc import abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from lanefuse.runtime.backends import devices
from lanefuse.runtime.backends.allocator import Allocator
from lanefuse.runtime.backends.cuda.emitter import TARGETS, PtxEmitter
from lanefuse.runtime.backends.interface import DeviceError, Run
from lanefuse.runtime.backends.metal.emitter import SIMD_WIDTH, MslEmitter
from lanefuse.runtime.backends.metal.msl import OFFSET_BITS, RECORD_SLOT
from lanefuse.runtime.backends.simt.backend import Dispatch, SimtBackend
from lanefuse.runtime.core.host import HostArray
from lanefuse.runtime.core.layout import Layout

from ..findings import NotRun
from . import ptx
from .msl import compiler
from .ptx.model import POISON

# As a GPU's allocations are aligned, and rounded up.
ALIGNMENT = 256


class _Place(NamedTuple):
    data: HostArray
    offset: int = 0

    @classmethod
    def new(cls, nbytes: int) -> "_Place":
        size = max(nbytes + -nbytes % ALIGNMENT, ALIGNMENT)
        padded = np.full(size + ALIGNMENT, POISON, np.uint8)
        return cls(padded[-padded.ctypes.data % ALIGNMENT :][:size])


class _Allocator(Allocator[_Place]):
    def reserve(self, layout: Layout) -> Callable[[], _Place]:
        return functools.partial(_Place.new, layout.nbytes)

    def trim(self) -> None:
        """It keeps no freed memory."""

    def address(self, memory: _Place) -> int:
        return int(memory.data.ctypes.data) + memory.offset

    def advance(self, memory: _Place, offset: int) -> _Place:
        return _Place(memory.data, memory.offset + offset)

    def zero(self, memory: _Place, nbytes: int) -> None:
        memory.data[memory.offset :][:nbytes] = 0

    def copy_in(self, memory: _Place, data: HostArray) -> None:
        memory.data[memory.offset :][: data.size] = data

    def copy_out(self, memory: _Place, nbytes: int) -> HostArray:
        return memory.data[memory.offset :][:nbytes].copy()


class _Emulator(SimtBackend[_Place, Any]):
    allocator = _Allocator()
    is_software = True

    def launcher(self, kernel: Any, dispatch: Dispatch) -> Run:
        def run(*arguments: Any) -> None:
            places = [
                *arguments[: dispatch.operands],
                _Place.new(dispatch.partial_bytes),
            ]
            record = np.empty(dispatch.record.nbytes, np.uint8)
            scalars, addresses = arguments[dispatch.operands :], self.addresses(places)
            for phase in range(dispatch.phases):
                dispatch.record.write(record, 0, addresses, scalars, phase)
                self.launch(kernel, dispatch, places, record)

        return run

    def sync(self) -> None:
        """Nothing is ever queued."""

    def addresses(self, places: list[_Place]) -> list[int]:
        return [*map(self.allocator.address, places)]

    @abstractmethod
    def launch(
        self, kernel: Any, dispatch: Dispatch, places: list[_Place], record: HostArray
    ) -> None: ...


class _Interpreter(_Emulator):
    def __init__(self) -> None:
        self.emitter = PtxEmitter(TARGETS[-1])

    def compile(self, source: str) -> Any:
        try:
            return ptx.parse(source)
        except ptx.Rejected as error:
            raise NotRun(f"the interpreter of PTX stops: {error}") from None

    def launch(
        self, kernel: Any, dispatch: Dispatch, places: list[_Place], record: HostArray
    ) -> None:
        regions = (ptx.Region(data.ctypes.data, data) for data, _ in places)
        memory = ptx.AddressSpace("global", regions)
        parameter = record.tobytes().ljust(kernel.parameter.size, b"\0")
        ptx.launch(kernel, (dispatch.groups, 1), dispatch.threads, parameter, memory)


class _StandIn(_Emulator):
    def __init__(self) -> None:
        try:
            compiler.scheduler()
        except FileNotFoundError as error:
            raise DeviceError(str(error)) from None
        self.emitter = MslEmitter()

    def compile(self, source: str) -> Any:
        try:
            return compiler.compiled(source)
        except compiler.CompileError as error:
            first = re.search(r"error: (.*)", str(error))
            reason = first[1] if first else str(error)
            if reason.startswith("expected"):  # which no name of Metal's would mend
                raise SyntaxError(reason) from None
            raise NotRun(f"the stand-in for Metal stops: {reason}") from None

    def addresses(self, places: list[_Place]) -> list[int]:
        """Each is the number of the first slot that has its buffer, and an offset."""
        buffers = [id(data) for data, _ in places]
        return [buffers.index(id(data)) << OFFSET_BITS | at for data, at in places]

    def launch(
        self, kernel: Any, dispatch: Dispatch, places: list[_Place], record: HostArray
    ) -> None:
        slots = dict(enumerate(data for data, _ in places)) | {RECORD_SLOT: record}
        if fault := kernel.run(slots, dispatch.groups, dispatch.threads, SIMD_WIDTH):
            raise RuntimeError(fault)


EMULATORS: dict[str, Callable[[], _Emulator]] = {
    "cuda": _Interpreter,
    "metal": _StandIn,
}


@functools.cache
def open_emulator(family: str) -> str:
    """The name of a device that emulates this family. Raises a DeviceError if it cannot."""
    devices.add_device(name := f"emulated {family}", EMULATORS[family]())
    return name
