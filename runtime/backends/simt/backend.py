"""From a launch to a compiled kernel and its dispatch, on any GPU."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, TypeVar

from ...ir.kernel import Launch
from ...planner.dialect import Dialect
from ...planner.lowering import lower
from ...planner.passes import Passes, split_into_passes
from .. import kernel_cache
from ..allocator import M
from ..interface import Backend, Run
from .code import Code
from .record import Record, record_words
from .skeleton import PARTIAL_BYTES, write_kernel
from .tiling import Machine, tile

Compiled = TypeVar("Compiled")


class SimtEmitter(ABC):
    dialect: Dialect
    machine: Machine

    @abstractmethod
    def new_code(self) -> Code: ...

    def passes(self, launch: Launch) -> Passes:
        kernel, is_long = lower(launch.kernel, self.dialect), self.machine.is_long(
            launch
        )
        return split_into_passes(kernel, scans_in_parts=is_long)

    def write(self, launch: Launch, passes: Passes) -> str:
        code = self.new_code()
        write_kernel(code, passes, self.machine.is_long(launch), self.machine)
        return code.text(record_words(launch), self.machine.max_threads(launch.kernel))

    def source(self, launch: Launch) -> str:
        return self.write(launch, self.passes(launch))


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
        """As `prepare`. The function keeps the kernel loaded."""

    def prepare(self, launch: Launch) -> Run:
        is_long = self.emitter.machine.is_long(launch)

        def build() -> tuple[Compiled, list[int]]:
            passes = self.emitter.passes(launch)
            counts = [len(sweep.reductions) for sweep in passes.sweeps]
            return self.compile(self.emitter.write(launch, passes)), counts

        key = self, launch.kernel, is_long, record_words(launch)
        kernel, reductions = kernel_cache.compiled(key, build)
        tiling = tile(launch, self.emitter.machine)
        partials = is_long * launch.rows * sum(reductions) * tiling.parts
        phases = len(reductions) if is_long else 1
        sizes = tiling.groups, tiling.threads, phases, partials * PARTIAL_BYTES
        dispatch = Dispatch(len(launch.offsets), Record(launch, tiling), *sizes)
        return self.launcher(kernel, dispatch)
