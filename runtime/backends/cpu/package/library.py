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
from ..frame import ENTRY
from ..host import pool, processor, walk
from ..host.renderer import datum, render
from . import aarch64, archive, host, linux, macos, x86_64
from .isa_levels import CpuIsaLevel, KernelTexts
from .systems import System

_HERE = Path(__file__).parent
_LLVM_TYPES = {"double ": "double", "int64_t ": "i64"}
_STRINGS = {
    "own_variable": b"LANEFUSE_NUM_THREADS\0",
    "openmp_variable": b"OMP_NUM_THREADS\0",
}
# What package.ll calls.
_ROOTS = "message", "enter", "release_all", "set_default_modes", "restore_modes"
_RELEASE = """\
/* Frees the memory that is kept between calls, and ends the pool's threads. A later call
 * starts again. Packages of one release share both. Unloading the library does the same. */
void {}_release(void);
"""


class CpuPackager:
    suffix = ""

    def __init__(self, system: System) -> None:
        self._system, self._kernels = system, KernelTexts()
        self.flavours = [
            CpuIsaLevel(target, self._kernels) for target in system.targets
        ]
        self.dialect = self.flavours[0].emitter.dialect

    def files(self, contents: Contents) -> dict[str, bytes]:
        name, system = contents.name, self._system
        exports = [
            prototype.name + ending
            for prototype in contents.prototypes
            for ending in COMPANIONS
        ]
        exports += f"{name}_error", f"{name}_release"
        code = Compiler(system.targets[0], for_jit=False).compile_library(
            self._host(contents), self._kernel_texts(), exports
        )
        pack = archive.bsd_archive if system.is_apple else archive.gnu_archive
        return {
            f"{name}.h": header(
                contents, "", _RELEASE.format(name), [], "lanefuse_options"
            ),
            f"lib{name}.a": pack(code, exports),
        }

    def _kernel_texts(self) -> Iterator[str]:
        for number, (text, target) in enumerate(self._kernels.items()):
            features = f'"target-features"="{target.llvm_features}" ' * bool(
                target.llvm_features
            )
            yield text.replace(f"@{ENTRY}(", f"@{ENTRY}.{number}(", 1).replace(
                "nounwind ", f"nounwind {features}", 1
            )

    def _host(self, contents: Contents) -> str:
        system = self._system
        runtime = [processor, walk, pool, host, x86_64 if system.is_x86 else aarch64]
        runtime.append(macos if system.is_apple else linux)
        names = [prototype.name for prototype in contents.prototypes]
        roots = [f"{verb}_{name}" for name in names for verb in ("run", "describe")]
        program = parse([*_ROOTS, *roots], runtime, contents.source, contents.modules)
        # Packages share their pool only if they agree on all that it depends on.
        texts = repr(program.statics), *map(inspect.getsource, (*runtime, record))
        digest = hashlib.sha256("".join(texts).encode()).hexdigest()[:12]
        prelude = "".join(self._prelude(contents))
        return render(program, system.targets[0], prelude, (), f"lanefuse.{digest}.")

    def _prelude(self, contents: Contents) -> Iterator[str]:
        """The entry points, which have C's types, and the constant data."""
        yield rendered(_HERE / "package.ll", package=contents.name)
        if self._system.is_x86:
            yield rendered(_HERE / "x86_64.ll")
        yield from map(_wrappers, contents.prototypes)
        for name, data in (contents.data | _STRINGS).items():
            yield datum(name, data, WORD_BYTES)
        yield datum("constant_bytes", contents.constants, ALIGNMENT)
        kernels = [f"@{ENTRY}.{number}" for number in range(len(self._kernels))]
        parameters = ", ".join(["ptr"] * 4 + ["i64"] * 6)
        yield from (f"declare void {kernel}({parameters})\n" for kernel in kernels)
        table = ", ".join(f"ptr {kernel}" for kernel in kernels)
        yield f"@lf_kernels = internal constant [{len(kernels)} x ptr] [{table}]\n"


def _wrappers(prototype: Prototype) -> str:
    types = [_LLVM_TYPES.get(kind, "ptr") for kind, _ in prototype.parameters]
    lines = [f"%arguments = alloca [{len(types)} x ptr]"]
    for at, kind in enumerate(types):
        pointer = f"%a{at}" if kind == "ptr" else f"%number{at}"
        if kind != "ptr":
            lines += f"{pointer} = alloca {kind}", f"store {kind} %a{at}, ptr {pointer}"
        lines += (
            f"%place{at} = getelementptr ptr, ptr %arguments, i64 {at}",
            f"store ptr {pointer}, ptr %place{at}",
        )
    parameters = ", ".join(f"{kind} %a{at}" for at, kind in enumerate(types))
    return rendered(
        _HERE / "function.ll",
        name=prototype.name,
        parameters=parameters,
        packing="\n".join(lines),
    )
