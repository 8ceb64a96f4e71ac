"""On every target, kernels are vector code that calls nothing."""

import re

import pytest

import lanefuse as lf
from lanefuse.runtime.backends.cpu.compiler import Compiler
from lanefuse.runtime.backends.cpu.emitter import LlvmEmitter
from lanefuse.runtime.backends.cpu.native.extension.build import extension_source
from lanefuse.runtime.backends.cpu.native.launcher import EXPORTS
from lanefuse.runtime.backends.cpu.target import make_target
from lanefuse.runtime.core.dtypes import ELEMENT_TYPES

from ..support.rigs import X86_TARGETS
from ..support.sources import contractions, every_op, plan_of
from ..support.sweeps import sweep

TARGETS = X86_TARGETS | {
    "neon": make_target("aarch64-unknown-linux-gnu", "generic", "+neon")
}
VECTOR_MULTIPLY = {
    "sse2": r"mulp[sd].*%xmm",
    "avx2": r"vmulp[sd].*%ymm",
    "avx512": r"vmulp[sd].*%zmm",
    "neon": r"fmul\s+v\d+\.(4s|2d)",
}
SCALAR_ARITHMETIC = r"\bv?(add|sub|mul|div|sqrt|fmadd\d+)s[sd]\b|\bf(add|sub|mul|div|sqrt|madd)\s+[sd]\d"


@pytest.mark.parametrize("dtype", sweep(ELEMENT_TYPES, quick=[lf.float32]), ids=str)
@pytest.mark.parametrize("name", TARGETS)
def test_every_op_is_vectorised_and_calls_nothing(name, dtype):
    emitter = LlvmEmitter(TARGETS[name])
    arguments = lf.empty((3, 50), dtype), lf.empty(50, dtype), lf.empty((3, 1), dtype)
    steps = plan_of(lf.fuse(every_op), *arguments, dialect=emitter.dialect).steps
    assert all(step.group.dialect for step in steps)
    assembly = "".join(
        Compiler(TARGETS[name]).assembly(emitter.source(step.work)) for step in steps
    )
    assert re.search(VECTOR_MULTIPLY[name], assembly)
    assert not re.search(r"^\s*(callq?|blr?)\s", assembly, re.MULTILINE)
    # SSE2 converts 64-bit integers one at a time, and doubles the unsigned ones after.
    is_excused = (name, dtype) == ("sse2", lf.uint64)
    scalar = {found[0] for found in re.finditer(SCALAR_ARITHMETIC, assembly)}
    assert scalar == ({"addss"} if is_excused else set())


@pytest.mark.parametrize(
    "call", ["linear", "linear and gelu", "a gated pair", "conv2d"]
)
@pytest.mark.parametrize(
    ("name", "count"), [("avx2", 12), ("avx512", 24), ("neon", 24)]
)
def test_a_tile_stays_in_registers(name, count, call):
    emitter, (function, *arguments) = LlvmEmitter(TARGETS[name]), contractions()[call]
    (step,) = plan_of(lf.fuse(function), *arguments, dialect=emitter.dialect).steps
    assembly = Compiler(TARGETS[name]).assembly(emitter.source(step.work))
    blocks = re.split(r"\n\.LBB\w+:", assembly)
    (loop,) = [x for x in blocks if len(re.findall("vfmadd231|fmla", x)) == count]
    assert not re.search(r"vmovaps|%rsp|\bsp\b|mov\s+v", loop), loop


def extended(name, feature):
    triple, cpu, features, _ = TARGETS[name]
    return make_target(triple, cpu, f"{features},+{feature}")


@pytest.mark.parametrize("block_type", ["q4_k", "q8_0", "iq4_nl"])
@pytest.mark.parametrize(
    ("target", "instruction"),
    [
        (TARGETS["avx2"], r"vpmaddubsw.*%ymm"),
        (TARGETS["avx512"], r"vpmaddubsw.*%zmm"),
        (extended("avx2", "avxvnni"), r"vpdpbusd.*%ymm"),
        (extended("avx512", "avx512vnni"), r"vpdpbusd.*%zmm"),
        (extended("neon", "dotprod"), r"sdot"),
    ],
)
def test_blocks_are_multiplied_by_the_best_instruction(target, instruction, block_type):
    emitter, w, x = (
        LlvmEmitter(target),
        lf.empty((3, 512), block_type),
        lf.empty(512, "q8_0"),
    )
    *_, last = plan_of(lf.fuse(lf.matvec), w, x, dialect=emitter.dialect).steps
    assert re.search(instruction, Compiler(target).assembly(emitter.source(last.work)))


@pytest.mark.parametrize("name", TARGETS)
def test_the_launcher_compiles(name):
    assert "pthread_create" in Compiler(TARGETS[name]).assembly(
        extension_source(TARGETS[name], EXPORTS)
    )
