"""Hands one snippet to its real compiler, inside the smallest program that can hold it."""

import functools
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from string import Template
from typing import NamedTuple

import llvmlite.binding as llvm

from lanefuse.generator.definition import Snippet
from lanefuse.generator.schema import Language
from lanefuse.runtime.backends.interface import DeviceError
from lanefuse.runtime.backends.simt.clike import split_snippet
from lanefuse.runtime.backends.vulkan import shaders

from .toolkit import find_ptxas


class NoCompiler(Exception):
    """This machine lacks a language's compiler."""


class Probe(NamedTuple):
    """One snippet in one lane type, to be compiled."""

    snippet: Snippet
    lane: str
    operands: dict[str, str]  # the lane type of each
    result: str
    # The features for which an earlier snippet is chosen.
    taken: frozenset[str | None] = frozenset()

    def parameters(self, sigil: str, types: dict[str, str]) -> str:
        operands = self.operands.items()
        return ", ".join(f"{types[lane]} {sigil}{name}" for name, lane in operands)

    def code(self, sigil: str, **types: str) -> str:
        names = [*self.operands, *self.snippet.temporaries, "out"]
        variables = {name: sigil + name for name in names}
        return Template(self.snippet.code).substitute(variables | types)


class Diagnostic(NamedTuple):
    compiler: str
    line: int  # of the snippet, from 0
    message: str


# Each lane type's bits, and its name in LLVM, PTX, GLSL and MSL, if it has one there.
_LANES = {
    "float32": (32, "float", "f32", "float", "float"),
    "float64": (64, "double", "f64", "", ""),
    "int32": (32, "i32", "s32", "int", "int"),
    "int64": (64, "i64", "s64", "int64_t", "long"),
    "uint32": (32, "i32", "u32", "uint", "uint"),
    "uint64": (64, "i64", "u64", "uint64_t", "ulong"),
    "bool": (8, "i1", "pred", "bool", "bool"),
    "float16x2": (32, "", "b32", "", ""),
    "bfloat16x2": (32, "", "b32", "", ""),
}
_BITS, _LLVM_TYPES, _PTX_TYPES, _GLSL_TYPES, _MSL_TYPES = (
    {lane: str(row[at]) for lane, row in _LANES.items() if row[at]} for at in range(5)
)
_WIDTHS: dict[str | None, tuple[int, ...]] = {
    "avx512": (16,),
    "avx512_vnni": (16,),
    "avx2": (8, 16),
    "avx_vnni": (8,),
    "aarch64": (4,),
    "dotprod": (4,),
    None: (4, 8, 16),
}
_METAL = ("xcrun", "metal", "-fsyntax-only")
# Every program has one line before its snippet.
_FIRST_LINE = 2


def check_llvm(probe: Probe) -> Diagnostic | None:
    widths = _WIDTHS.get(probe.snippet.requires, _WIDTHS[None])
    for width in widths:
        if width == 16 and "avx512" in probe.taken:
            continue
        types = {lane: f"<{width} x {name}>" for lane, name in _LLVM_TYPES.items()}
        parameters, result = probe.parameters("%v_", types), types[probe.result]
        lane, bits = types[probe.lane], f"<{width} x i{_BITS[probe.lane]}>"
        code = probe.code("%v_", F=lane, I=bits, B=types["bool"], N=str(width))
        body = f"{{\n{code}\nret {result} %v_out\n}}"
        try:
            llvm.parse_assembly(f"define {result} @probe({parameters}) {body}").verify()
        except RuntimeError as error:
            return _diagnostic("LLVM", str(error), r":(\d+):\d+: error: (.*)", code)
    return None


def check_ptx(probe: Probe) -> Diagnostic | None:
    if (ptxas := find_ptxas()) is None:
        raise NoCompiler("there is no ptxas (pip install nvidia-cuda-nvcc-cu12)")
    target = probe.snippet.requires or "sm_75"
    named = (probe.operands | {"out": probe.result}).items()
    registers = " ".join(f".reg .{_PTX_TYPES[lane]} %v_{name};" for name, lane in named)
    lane, bits = _PTX_TYPES[probe.lane], f"b{_BITS[probe.lane]}"
    code = probe.code("%v_", F=lane, I=bits, B="pred", N="1")
    header = f".version 7.8\n.target {target}\n.address_size 64\n"
    text = f"{header}.visible .entry probe() {{ {registers}\n{code}\nret;\n}}\n"
    if output := _run([ptxas, f"-arch={target}"], "probe.ptx", text):
        found = _diagnostic("ptxas", output, r"line (\d+); (?:error|fatal) *: (.*)")
        return found._replace(line=found.line - header.count("\n"))
    return None


def check_glsl(probe: Probe) -> Diagnostic | None:
    if probe.lane not in _GLSL_TYPES:
        return None
    header = "#version 460\n#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require\n#line 1\n"
    text = f"{header}{_c_function(probe, _GLSL_TYPES)}void main() {{}}\n"
    try:
        shaders.find_compiler()(text)
    except DeviceError:
        raise NoCompiler("there is no GLSL compiler (install shaderc)") from None
    except shaders.ShaderError as error:
        return _diagnostic("the GLSL compiler", str(error), r":(\d+): (?:error: )?(.*)")
    return None


def check_msl(probe: Probe) -> Diagnostic | None:
    if probe.lane not in _MSL_TYPES:
        return None
    if not _has_metal_compiler():
        raise NoCompiler("there is no Metal compiler (it comes with Xcode)")
    text = f"#include <metal_stdlib>\nusing namespace metal;\n#line 1\n{_c_function(probe, _MSL_TYPES)}"
    output = _run(_METAL, "probe.metal", text)
    return _diagnostic("Metal", output, r":(\d+):\d+: error: (.*)") if output else None


COMPILERS: dict[Language, Callable[[Probe], Diagnostic | None]] = {
    "llvm": check_llvm,
    "ptx": check_ptx,
    "glsl": check_glsl,
    "msl": check_msl,
}


@functools.cache
def _has_metal_compiler() -> bool:
    return bool(shutil.which("xcrun")) and not _run(_METAL, "empty.metal", "")


def _c_function(probe: Probe, types: dict[str, str]) -> str:
    integer = types["int64" if probe.lane.endswith("64") else "int32"]
    code = probe.code("v_", F=types[probe.lane], I=f"u{integer}", B="bool", N="1")
    statements, value = split_snippet(re.sub("//.*", "", code))
    parameters = probe.parameters("v_", types)
    return f"{types[probe.result]} probe({parameters}) {{\n{statements} return {value}; }}\n"


def _run(command: Sequence[str], name: str, text: str) -> str:
    """Runs a compiler on a file of this text, and returns what it said if it failed."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_text(text, encoding="utf-8")
        done = subprocess.run(
            [*command, name], cwd=folder, capture_output=True, errors="replace"
        )
    return done.stderr + done.stdout or "it failed" if done.returncode else ""


def _diagnostic(compiler: str, output: str, pattern: str, code: str = "") -> Diagnostic:
    if found := re.search(pattern, output):
        message = re.sub(r"%?\bv_", "$", found[2].strip())
        return Diagnostic(compiler, int(found[1]) - _FIRST_LINE, message)
    # LLVM's verifier gives no line, but quotes the instruction.
    first, *quoted = output.strip().splitlines()
    names = {line.split()[0] for line in quoted if line.strip()}
    lines = enumerate(code.splitlines())
    numbers = (number for number, line in lines if names & {*line.split()[:1]})
    return Diagnostic(compiler, next(numbers, 0), first)
