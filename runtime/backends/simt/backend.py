"""Turns a launch into a compiled kernel and its dispatch, on any GPU."""

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, TypeVar

from ...ir.kernel import Launch
from ...planner.dialect import Dialect
from ...planner.long_rows import Phases
from ...planner.lowering import lower
from ...planner.passes import split_into_passes
from ...planner.stages import staged
from .. import kernel_cache
from ..allocator import M
from ..interface import Backend, Run
from .code import Code
from .contractions.addressing import Tile, words_of
from .contractions.skeletons import write_tiled
from .record import Record, fixed_words, record_words
from .skeleton import write_kernel
from .tiling import Machine, tile

Compiled = TypeVar("Compiled")


class Grid(NamedTuple):
    groups: int
    threads: int
    parts: int  # of a long row
    words: list[int]  # of the record, from its header on


class SimtEmitter(ABC):
    dialect: Dialect
    machine: Machine

    @abstractmethod
    def new_code(self) -> Code: ...

    def write(self, launch: Launch, is_long: bool) -> tuple[str, Phases]:
        code, kernel, phases = self.new_code(), launch.kernel, Phases(1, 0)
        if kernel.tiled:
            stages = staged(kernel, self.dialect)
            write_tiled(code, stages, self.machine.group, len(launch.outer))
        else:
            lowered = lower(kernel, self.dialect)
            passes = split_into_passes(lowered, is_long=is_long, splits_scans=True)
            write_kernel(code, passes, self.machine)
            phases = Phases.of(passes)
        return code.text(record_words(launch), self.machine.max_threads(kernel)), phases

    def grid(self, launch: Launch) -> Grid:
        if launch.kernel.tiled:
            stages, group = staged(launch.kernel, self.dialect), self.machine.group
            words = words_of(launch, Tile.of(stages, group))
            return Grid(words[0], group, 1, words)
        tiling = tile(launch, self.machine)
        return Grid(*tiling[:2], tiling.parts, fixed_words(launch, tiling))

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
        groups, threads, parts, words = self.emitter.grid(launch)
        sizes = groups, threads, phases.number, phases.partial_bytes(launch.rows, parts)
        dispatch = Dispatch(len(launch.offsets), Record(launch, words), *sizes)
        return self.launcher(kernel, dispatch)
