"""From a launch to a compiled kernel and its dispatch, on any GPU."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, TypeVar

from ...ir.kernel import Launch
from ...planner.dialect import Dialect
from ...planner.long_rows import PARTIAL_BYTES
from ...planner.lowering import lower
from ...planner.passes import split_into_passes
from .. import kernel_cache
from ..allocator import M
from ..interface import Backend, Run
from .code import Code
from .record import Record, record_words
from .skeleton import write_kernel
from .tiling import Machine, Tiling, tile

Compiled = TypeVar("Compiled")


class SimtEmitter(ABC):
    dialect: Dialect
    machine: Machine

    @abstractmethod
    def new_code(self) -> Code: ...

    def write(self, launch: Launch, is_long: bool) -> tuple[str, list[int]]:
        """With the number of reductions in each sweep."""
        kernel, code = launch.kernel, self.new_code()
        lowered = lower(kernel, self.dialect)
        passes = split_into_passes(lowered, is_long=is_long, splits_scans=True)
        write_kernel(code, passes, self.machine)
        text = code.text(record_words(launch), self.machine.max_threads(kernel))
        return text, [len(sweep.reductions) for sweep in passes.sweeps]

    def source(self, launch: Launch) -> str:
        return self.write(launch, self.machine.is_long(launch))[0]


def phases_of(
    launch: Launch, tiling: Tiling, reductions: list[int], is_long: bool
) -> tuple[int, int]:
    """How many there are, and the bytes that they share."""
    if not is_long:
        return 1, 0
    return len(reductions), launch.rows * sum(reductions) * tiling.parts * PARTIAL_BYTES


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
            source, counts = self.emitter.write(launch, is_long)
            return self.compile(source), counts

        key = self, launch.kernel, is_long, record_words(launch)
        kernel, reductions = kernel_cache.compiled(key, build)
        tiling = tile(launch, self.emitter.machine)
        sizes = *tiling[:2], *phases_of(launch, tiling, reductions, is_long)
        dispatch = Dispatch(len(launch.offsets), Record(launch, tiling), *sizes)
        return self.launcher(kernel, dispatch)
