"""Builds a package's static library from its kernels, its word language and the thread pool."""

import hashlib
import inspect
import re
from collections.abc import Iterator
from pathlib import Path

from ...packaging import words
from ...packaging.contract import ALIGNMENT, COMPANIONS, Contents, Prototype, rendered
from ...packaging.header import header
from .. import record
from ..compiler import Compiler
from ..frame import ENTRY
from ..native.pool import with_pool
from . import archive, host
from .flavours import CpuFlavour, KernelTexts
from .spelling import datum, spelled
from .systems import System

_HERE = Path(__file__).parent
_FLOATS = {
    **{
        it: (f"f{it} double %x, %y", "bitcast double")
        for it in ("add", "sub", "mul", "div")
    },
    **{it: (f"fcmp o{it} double %x, %y", "zext i1") for it in ("eq", "lt", "le")},
    "power": ("call double @pow(double %x, double %y) nobuiltin", "bitcast double"),
}
_LLVM_TYPES = {"double ": "double", "int64_t ": "i64"}
# What host.ll calls.
_ROOTS = "message", "release_all", "seat_for", "options_of", "free_kept"
_RELEASE = """\
/* Frees the memory that is kept between calls, and ends the pool's threads. A later call
 * starts again. Packages of one release share both. Unloading the library does the same. */
void {}_release(void);
"""


class CpuPackager:
    suffix = ""

    def __init__(self, system: System) -> None:
        self._system, self._kernels = system, KernelTexts()
        self.flavours = [CpuFlavour(each, self._kernels) for each in system.targets]
        self.dialect = self.flavours[0].emitter.dialect

    def files(self, contents: Contents) -> dict[str, bytes]:
        name, system = contents.name, self._system
        exports = [each.name + it for each in contents.prototypes for it in COMPANIONS]
        exports += f"{name}_error", f"{name}_release"
        code = Compiler(system.targets[0], for_jit=False).compile_library(
            "".join(self._host(contents)), self._kernel_texts(), exports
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

    def _host(self, contents: Contents) -> Iterator[str]:
        yield self._runtime()
        yield rendered(_HERE / "package.ll", package=contents.name)
        names = [each.name for each in contents.prototypes]
        entries = "\n".join(map(_entry, names))
        roots = [
            *_ROOTS,
            *(f"{verb}_{it}" for it in names for verb in ("enter", "describe")),
        ]
        roots += ["best_x86_flavour"] * self._system.triple.startswith("x86")
        yield from map(
            spelled,
            words.parse(
                f"{contents.source}\n{entries}", [*contents.modules, host], roots
            ),
        )
        yield from map(_wrappers, contents.prototypes)
        yield from (datum(*each, words.WORD_BYTES) for each in contents.data.items())
        yield datum("constant_bytes", contents.constants, ALIGNMENT)
        kernels = [f"@{ENTRY}.{number}" for number in range(len(self._kernels))]
        yield from (
            f"declare void {it}({', '.join(['ptr'] * 4 + ['i64'] * 6)})\n"
            for it in kernels
        )
        yield f"@lf_kernels = internal constant [{len(kernels)} x ptr] [{', '.join(f'ptr {it}' for it in kernels)}]\n"

    def _runtime(self) -> str:
        system = self._system
        kind = "macos" if system.is_apple else "linux"
        processor = "x86_64" if system.triple.startswith("x86") else f"aarch64-{kind}"
        text = with_pool(
            [
                *(_HERE / f"{each}.ll" for each in ("host", kind, processor)),
                _HERE.parent / "native/posix.ll",
            ],
            system.targets[0],
            process_words=host.PROCESS_WORDS,
            option_words=host.OPTION_WORDS,
            # macOS saves these registers only once a thread has used them.
            lazy_state=host.SAVES_AVX512 * system.is_apple,
            **{
                f"{name}_position": at
                for at, name in enumerate(host.Options.__annotations__)
            },
        )
        floats = (
            rendered(_HERE / "float.ll", name=name, operation=a, conversion=b)
            for name, (a, b) in _FLOATS.items()
        )
        return _with_shared_state(text) + "".join(floats)


def _with_shared_state(text: str) -> str:
    """The linker merges each variable with those of other packages that have the same runtime.

    Every name gets a digest of that, and so is also none that a user could choose.
    """
    sources = text, *map(inspect.getsource, (host, record))
    digest = hashlib.sha256("".join(sources).encode()).hexdigest()[:12]
    text = re.sub(
        r"(?m)^(@\w+ =) (?:internal )?global (?!ptr)", r"\1 weak hidden global ", text
    )
    own = re.findall(r"(?m)^(?:define .*?)?@((?!lf_)\w+)", text)
    return re.sub(rf"@({'|'.join(own)})\b", rf"@lanefuse.{digest}.\1", text)


def _entry(name: str) -> str:
    return f"""
def enter_{name}(options, arguments, wants_shapes):
    host = words(HOST_WORDS)
    flavour = open_host(host, options)
    return run_{name}(arguments, wants_shapes, host, flavour, host.thread_count, shared_process().last_cache)
"""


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
