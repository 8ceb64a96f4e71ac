"""Compiles a launch's kernel, and binds it to its record."""

import struct
import types
from typing import Any, NamedTuple

import numpy as np

from ...core.layout import ceil_divide
from ...core.revision import revision
from ...ir.kernel import Action, Axis, Kernel, Launch
from ...planner.spelling import spelling
from .. import disk_cache, kernel_cache
from ..interface import Backend, Recipe, Repetition, Replayer, Run
from . import record
from .allocator import CpuAllocator
from .compiler import Compiler, LoadedCode
from .division import Cost, divide
from .emitter import LlvmEmitter
from .frame import ENTRY
from .native import replay
from .native.launcher import shared_launcher
from .reductions import chunk_columns
from .skeleton import SLOT_BYTES
from .target import Target
from .variant import Variant

# On disk, this comes before the object code.
_COST = struct.Struct(f"{len(Cost._fields)}q")


class _Compiled(NamedTuple):
    library: LoadedCode
    cost: Cost


class CpuBackend(Backend[Any]):
    emitter: LlvmEmitter
    is_synchronous = True

    def __init__(self, target: Target) -> None:
        self._launcher = shared_launcher()
        self._compiler = Compiler(target)
        features = sorted(target.features)
        self._identity = f"{self._compiler.identity} {revision()} {features}"
        self.allocator = CpuAllocator(self._launcher)
        self.emitter = LlvmEmitter(target)
        self.description = f"{target.cpu}, {target.width} lanes a vector"

    def prepare(self, launch: Launch) -> Run:
        kernel, variant = launch.kernel, self.emitter.variant(launch)
        key = self.emitter.target, kernel, variant
        compiled = kernel_cache.compiled(key, lambda: self._load(kernel, variant))
        rows_abreast, abreast = launch.outer[0].size, 1
        if kernel.across:
            abreast = self.emitter.target.width
            launch = _in_blocks(launch, abreast)
        target, threads = self.emitter.target, self._launcher.threads
        division = divide(launch, variant, compiled.cost, target, threads)
        counts = len(launch.offsets), launch.rows, len(launch.outer), rows_abreast
        flag = len(launch.offsets) - 1 if kernel.operands_of(Action.LOCATE) else -1
        header = record.Header(compiled.library[ENTRY], *division, *counts, flag)
        packed = record.pack(header, launch, compiled.library)
        run = types.MethodType(self._launcher.launch, packed)
        if not variant.is_long:
            return run
        chunks = ceil_divide(launch.columns.size, chunk_columns(kernel, target))
        partials = launch.rows * abreast * compiled.cost.reductions * chunks
        partial_bytes = partials * SLOT_BYTES

        def run_long(*arguments: Any) -> None:
            run(*arguments, np.empty(partial_bytes, np.uint8))

        return run_long

    def recipe(self, call: Repetition) -> Recipe | None:
        can_replay = self._launcher.knows_structs
        return replay.recipe(call, self.allocator.reserve) if can_replay else None

    def replayer(self, tensor_type: type) -> Replayer:
        return self._launcher.replayer(tensor_type)

    def sync(self) -> None:
        """A launch on the CPU has finished by the time it returns."""

    def set_num_threads(self, count: int) -> None:
        self._launcher.set_threads(count)

    def _load(self, kernel: Kernel, variant: Variant) -> _Compiled:
        def compile(_: str) -> bytes:
            passes = self.emitter.passes(kernel, variant)
            code = self._compiler.compile(self.emitter.write(passes, variant))
            return _COST.pack(*Cost.of(passes)) + code

        source = f"{spelling(kernel, self.emitter.dialect)} {variant}"
        entry = disk_cache.compiled(self._identity, source, compile)
        library = self._compiler.link(entry[_COST.size :], [ENTRY])
        return _Compiled(library, Cost(*_COST.unpack_from(entry)))


def _in_blocks(launch: Launch, count: int) -> Launch:
    """With this many adjacent rows taken as one."""
    (size, strides), *others = launch.outer
    blocks = Axis(ceil_divide(size, count), tuple(each * count for each in strides))
    return launch._replace(outer=(blocks, *others))
