"""Compiles a launch's kernel, and binds it to its record."""

import copy
import functools
import types
from collections.abc import Callable
from typing import Any

import numpy as np

from ...core.dtypes import DType, bfloat16
from ...core.threads import thread_count
from ...ir.kernel import Launch
from .. import kernel_cache
from ..interface import Backend, Replayer, Run, ScriptBuilder
from ..pointer import Owner
from . import launching, record
from .allocator import CpuAllocator
from .compiler import Compiler
from .division import Cores
from .emitter import LlvmEmitter
from .loading import LoadedKernel
from .native.launcher import shared_launcher
from .native.scripts import NativeBuilder
from .target import Target, last_cache_bytes


class CpuBackend(Backend[Any]):
    allocator: CpuAllocator
    emitter: LlvmEmitter
    is_synchronous = True
    _has_owner = False

    def __init__(self, target: Target) -> None:
        self._launcher = shared_launcher()
        self.resume = self._launcher.resume
        self._compiler = Compiler(target)
        self.allocator = CpuAllocator(self._launcher)
        self.emitter = LlvmEmitter(target)
        self.description = f"{target.cpu}, {target.width} lanes a vector"

    def serving(self, owner: Owner | None) -> "CpuBackend":
        if owner is None:
            return self
        self._launcher.find_threads(owner)
        serving = copy.copy(self)
        serving._has_owner = True
        return serving

    def has_matrix_units(self, dtype: DType, owner: Owner | None) -> bool:
        """Accelerate has Apple's. torch has those for bfloat16, and NumPy's BLAS has none."""
        target = self.emitter.target
        if "aarch64" in target.features and "apple" in target.triple:
            return dtype.category == "float"
        has_units = {"+amx-bf16", "+avx512bf16"} & {*target.llvm_features.split(",")}
        return bool(owner and has_units) and dtype is bfloat16

    def calling(self, owner: Owner) -> Callable[..., bool]:
        self._launcher.find_threads(owner)
        return functools.partial(self._launcher.call_owner, owner)

    def prepare(self, launch: Launch) -> Run:
        prepared = self._prepared(launch, counts_hit=True)
        run = types.MethodType(self._launcher.launch, record.pack(prepared))
        _, _, nbytes, order = prepared

        def run_rearranged(*arguments: Any) -> None:
            given = map(arguments.__getitem__, order) if order else arguments
            run(*given, *[] if nbytes is None else [np.empty(nbytes, np.uint8)])

        return run if nbytes is None and order is None else run_rearranged

    def script_builder(self) -> ScriptBuilder | None:
        if not self._launcher.knows_structs:
            return None
        return NativeBuilder(self._prepared, self.allocator.lend)

    def replayer(self, tensor_type: type) -> Replayer:
        return self._launcher.replayer(tensor_type)

    def sync(self) -> None:
        """A launch on the CPU has finished by the time it returns."""

    def _prepared(self, launch: Launch, counts_hit: bool = False) -> record.Prepared:
        emitter, target = self.emitter, self.emitter.target
        launch, variant, order = emitter.arrange(launch)
        kernel = launch.kernel
        code = kernel_cache.compiled(
            (target, kernel, variant),
            lambda: LoadedKernel(self._compiler, emitter, kernel, variant),
            counts_hit,
        )
        cores = Cores(thread_count(), last_cache_bytes())
        words, nbytes = launching.record_of(launch, variant, code.cost, target, cores)
        words[record.position("cell")] = code.address
        words[record.position("context")] = self._has_owner
        return record.Prepared(words, code, nbytes, order)
