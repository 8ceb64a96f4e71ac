"""Turns a launch into a compiled kernel and its dispatch, on any GPU."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, TypeVar

from ...ir.kernel import Launch
from ...planner.dialect import Dialect
from ...planner.long_rows import Phases
from ...planner.lowering import lower
from ...planner.passes import split_into_passes
from .. import kernel_cache
from ..allocator import M
from ..interface import Backend, Run
from .code import Code
from .record import Record, record_words
from .skeleton import write_kernel
from .tiling import Machine, tile

Compiled = TypeVar("Compiled")


class SimtEmitter(ABC):
    dialect: Dialect
    machine: Machine

    @abstractmethod
    def new_code(self) -> Code: ...

    def write(self, launch: Launch, is_long: bool) -> tuple[str, Phases]:
        code, lowered = self.new_code(), lower(launch.kernel, self.dialect)
        passes = split_into_passes(lowered, is_long=is_long, splits_scans=True)
        write_kernel(code, passes, self.machine)
        threads = self.machine.max_threads(launch.kernel)
        return code.text(record_words(launch), threads), Phases.of(passes)

    def source(self, launch: Launch) -> str:
        return self.write(launch, self.machine.is_long(launch))[0]


class Dispatch(NamedTuple):
    """The kernel runs once for each phase, each after the last has finished."""

    operands: int
    record: Record
    groups: int
    threads: int
    phases: int
    # Scratch memory for the phases to share; 0 if there is only one.
    partial_bytes: int


class SimtBackend(Backend[M], Generic[M, Compiled]):
    emitter: SimtEmitter

    @abstractmethod
    def compile(self, source: str) -> Compiled: ...

    @abstractmethod
    def launcher(self, kernel: Compiled, dispatch: Dispatch) -> Run:
        """Returns the function that `prepare` gives, which keeps the kernel loaded."""

    def prepare(self, launch: Launch) -> Run:
        is_long = self.emitter.machine.is_long(launch)

        def build() -> tuple[Compiled, Phases]:
            source, phases = self.emitter.write(launch, is_long)
            return self.compile(source), phases

        key = self, launch.kernel, is_long, record_words(launch)
        kernel, phases = kernel_cache.compiled(key, build)
        tiling = tile(launch, self.emitter.machine)
        partial_bytes = phases.partial_bytes(launch.rows, tiling.parts)
        sizes = tiling.groups, tiling.threads, phases.number, partial_bytes
        dispatch = Dispatch(len(launch.offsets), Record(launch, tiling), *sizes)
        return self.launcher(kernel, dispatch)
