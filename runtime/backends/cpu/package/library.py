"""Builds a package's static library from its kernels and its host code."""

import hashlib
import inspect
from collections.abc import Iterator
from pathlib import Path

from ...host_dsl.language import WORD_BYTES
from ...host_dsl.parser import parse
from ...packaging.contract import ALIGNMENT, COMPANIONS, Contents, Prototype, rendered
from ...packaging.header import header
from .. import record
from ..compiler import Compiler
from ..host import pool, processor, walk
from ..host.renderer import datum, render
from ..ir import ENTRY
from . import aarch64, archive, host, linux, macos, weights, x86_64
from .isa_levels import CpuIsaLevel, KernelTexts
from .systems import System

_STRINGS = {
    "own_variable": b"LANEFUSE_NUM_THREADS\0",
    "openmp_variable": b"OMP_NUM_THREADS\0",
    "read_mode": b"rb\0",
}
# The C functions, in the host DSL. Each is exported without the start of its name.
_PACKAGE_ENTRIES = """
def export_{name}_error(code: Int32): return message(code)
def export_{name}_release(): release_all()
"""
_WEIGHTS_ENTRIES = """
def export_{name}_load(path): return load_weights(path, {nbytes}, {checksum})
def export_{name}_unload(): unload_weights({nbytes})
"""
_FUNCTION_ENTRIES = """
def export_{name}({parameters}):
    {packing}
    return enter(run_{name}, 0, arguments, False)
def export_{name}_with(options, {parameters}):
    {packing}
    return enter(run_{name}, options, arguments, False)
def export_{name}_packed(options, arguments):
    return enter(run_{name}, options, arguments, False)
def export_{name}_shapes({parameters}):
    {packing}
    return enter(run_{name}, 0, arguments, True)
def export_{name}_describe(index, label, tensor):
    return describe_{name}(index, label, tensor)
"""
_RELEASE = """\
/* Frees the memory that is kept between calls, and ends the pool's threads. A later call
 * starts again. Packages of one release share both. Unloading the library does the same. */
void {}_release(void);
"""


class CpuPackager:
    suffix = ""

    def __init__(self, system: System) -> None:
        self._system, self._texts = system, KernelTexts()
        self.isa_levels = [CpuIsaLevel(level, self._texts) for level in system.targets]
        self.dialect = self.isa_levels[0].emitter.dialect

    def files(self, contents: Contents) -> dict[str, bytes]:
        name, system = contents.name, self._system
        functions = [prototype.name for prototype in contents.prototypes]
        exports = [function + ending for function in functions for ending in COMPANIONS]
        exports += f"{name}_error", f"{name}_release"
        own = _RELEASE.format(name)
        if contents.weights:
            exports += f"{name}_load", f"{name}_unload"
            own += rendered(Path(__file__).with_name("weights.h"), name=name)
        code = Compiler(system.targets[0], for_jit=False).compile_library(
            self._host(contents, exports), self._kernel_texts(), exports
        )
        pack = archive.bsd_archive if system.is_apple else archive.gnu_archive
        text = header(contents, "", own, [], "lanefuse_options")
        return {f"{name}.h": text, f"lib{name}.a": pack(code, exports)}

    def _kernel_texts(self) -> Iterator[str]:
        for number, (text, target) in enumerate(self._texts.items()):
            if features := target.llvm_features:
                attributes = f'nounwind "target-features"="{features}" '
                text = text.replace("nounwind ", attributes, 1)
            yield text.replace(f"@{ENTRY}", f"@{ENTRY}.{number}")

    def _host(self, contents: Contents, exports: list[str]) -> str:
        system = self._system
        runtime = [processor, walk, pool, host, x86_64 if system.is_x86 else aarch64]
        runtime.append(macos if system.is_apple else linux)
        entries = _PACKAGE_ENTRIES.format(name=contents.name)
        entries += "".join(map(_entries, contents.prototypes))
        if file := contents.weights:
            entries += _WEIGHTS_ENTRIES.format(name=contents.name, **file._asdict())
        roots = {f"export_{name}": name for name in exports}
        program = parse(
            roots, [*runtime, weights], contents.source + entries, contents.modules
        )
        # Packages share their pool only if they agree on all that it depends on.
        texts = repr(program.statics), *map(inspect.getsource, (*runtime, record))
        digest = hashlib.sha256("".join(texts).encode()).hexdigest()[:12]
        prelude = "".join(self._prelude(contents))
        return render(program, system.targets[0], prelude, roots, f"lanefuse.{digest}.")

    def _prelude(self, contents: Contents) -> Iterator[str]:
        """The constant data, and what the host DSL cannot say."""
        if self._system.is_x86:
            yield Path(__file__).with_name("x86_64.ll").read_text()
        for name, data in (contents.data | _STRINGS).items():
            yield datum(name, data, WORD_BYTES)
        yield datum("constant_bytes", contents.constants, ALIGNMENT)
        yield "@lf_mapping = internal global i64 0, align 8\n"
        kernels = [f"@{ENTRY}.{number}" for number in range(len(self._texts))]
        parameters = ", ".join(["ptr"] * 4 + ["i64"] * 6)
        yield from (f"declare void {kernel}({parameters})\n" for kernel in kernels)
        table = ", ".join(f"ptr {kernel}" for kernel in kernels)
        yield f"@lf_kernels = internal constant [{len(kernels)} x ptr] [{table}]\n"


def _entries(prototype: Prototype) -> str:
    """Defines a function's entry points. A number is passed on by the address of a copy."""
    count = len(prototype.parameters)
    parameters, packing = [], [f"arguments = words({2 * count})"]
    for index, (kind, _) in enumerate(prototype.parameters):
        name, copy = f"a{index}", count + index
        parameters.append(f"{name}: Double" if kind == "double " else name)
        address = name if "*" in kind else f"arguments + {copy} * WORD_BYTES"
        packing += f"arguments[{index}] = {address}", f"arguments[{copy}] = {name}"
    parts = {"parameters": ", ".join(parameters), "packing": "; ".join(packing)}
    return _FUNCTION_ENTRIES.format(name=prototype.name, **parts)
