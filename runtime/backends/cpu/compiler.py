"""Compiles LLVM IR, and loads the code into this process."""

import itertools
import sys
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

import llvmlite
import llvmlite.binding as llvm

from ...core.stacks import on_large_stack
from ...core.system import IS_WINDOWS
from .target import Target

_OPTIONS = {"opt": 2, "reloc": "pic", "codemodel": "small"}
# Windows has only the linker that maps each section on its own, perhaps 2 GiB from the next.
_JIT_OPTIONS = {"reloc": "static", "codemodel": "large"} if IS_WINDOWS else {}
# A JIT keeps some kilobytes for each library that it ever loaded, until it goes itself.
LIBRARIES_PER_JIT = 64

# A JIT is held here for its code, since within a cycle of garbage it might be closed first.
_jits_in_use: dict[int, Any] = {}


class LoadedCode:
    """Maps each exported name to its address. The code is unloaded when this is dropped."""

    def __init__(self, tracker: Any, jit: Any) -> None:
        self._tracker, self._jits = tracker, _jits_in_use
        self._jits[id(self)] = jit

    def __getitem__(self, name: str) -> int:
        return int(self._tracker[name])

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        # At exit, a daemon thread may still be running it.
        if hasattr(self, "_jits") and not is_finalizing():
            self._tracker.close()
            self._jits.pop(id(self), None)


class Compiler:
    def __init__(self, target: Target, for_jit: bool = True) -> None:
        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
        self._target, self._for_jit = target, for_jit
        # The IR is already vector code, so it skips the optimiser and goes straight to this.
        self._machine = self._new_machine()
        versions = llvmlite.__version__, llvm.llvm_version_info
        self.identity = repr((*versions, target[:3], _OPTIONS))
        self._jit: Any = None
        self._numbers = itertools.count()

    def assembly(self, source: str) -> str:
        return str(_emitted(self._machine.emit_assembly, self._parse(source)))

    def compile(self, source: str) -> bytes:
        return bytes(_emitted(self._machine.emit_object, self._parse(source)))

    def compile_host(self, source: str) -> bytes:
        """Compiles the host DSL's IR after only the cheapest passes, since a first call waits."""
        module, passes = self._parse(source), llvm.create_new_module_pass_manager()
        passes.add_always_inliner_pass()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        tuning = llvm.create_pipeline_tuning_options(speed_level=2)
        passes.run(module, llvm.create_pass_builder(self._machine, tuning))
        return bytes(_emitted(self._machine.emit_object, module))

    def compile_library(
        self, host: str, kernels: Iterable[str], exports: Collection[str]
    ) -> bytes:
        """Returns one object file. Only the host's code, which declares the kernels, is optimised."""
        module = self._parse(host)

        def hide_all_but_exports() -> None:
            for function in module.functions:
                if not (function.is_declaration or function.name in exports):
                    function.linkage = "internal"

        hide_all_but_exports()
        tuning = llvm.create_pipeline_tuning_options(speed_level=2)
        tuning.loop_vectorization = tuning.slp_vectorization = False
        tuning.loop_unrolling = False
        builder = llvm.create_pass_builder(self._machine, tuning)
        builder.getModulePassManager().run(module, builder)
        module.link_in(self._parse("".join(kernels)))
        hide_all_but_exports()
        return bytes(_emitted(self._machine.emit_object, module))

    def link(
        self, code: bytes, exports: Iterable[str], imports: Mapping[str, int] = {}
    ) -> LoadedCode:
        builder = llvm.JITLibraryBuilder().add_object_img(code)
        # A user's snippet may call the C library, though no built-in one does.
        builder.add_current_process()
        for name, address in imports.items():
            builder.import_symbol(name, address)
        for name in exports:
            builder.export_symbol(name)
        number = next(self._numbers)
        if self._jit is None or number % LIBRARIES_PER_JIT == 0:
            machine = self._new_machine()
            self._jit = llvm.create_lljit_compiler(machine, use_jit_link=not IS_WINDOWS)
        return LoadedCode(builder.link(self._jit, f"lanefuse{number}"), self._jit)

    def _new_machine(self) -> Any:
        triple, cpu, features, _ = self._target
        target = llvm.Target.from_triple(triple)
        options = _OPTIONS | (_JIT_OPTIONS if self._for_jit else {})
        return target.create_target_machine(cpu, features, **options, jit=self._for_jit)

    def _parse(self, source: str) -> Any:
        try:
            module = llvm.parse_assembly(source)
            module.verify()
        except RuntimeError as error:
            message = f"LLVM refused a kernel; check its ops' llvm snippets:\n{error}"
            raise RuntimeError(message) from None
        module.triple = self._target.triple
        module.data_layout = str(self._machine.target_data)
        return module


def _emitted(emit: Callable[[Any], Any], module: Any) -> Any:
    """Emits a module and closes it. Left to its finaliser, that would swallow a Ctrl-C."""
    # On AArch64, LLVM takes half a megabyte of stack at once, and jumps any guard page.
    is_greedy = llvm.get_process_triple().startswith(("aarch64", "arm64"))
    with module:
        return on_large_stack(lambda: emit(module)) if is_greedy else emit(module)
