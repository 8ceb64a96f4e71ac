"""The stand-ins must catch the faults that they are there to catch."""

import importlib
import re
from types import SimpleNamespace

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.cli.emulators.msl.compiler import CompileError, compiled
from lanefuse.runtime.backends.metal.driver import Gpu
from lanefuse.runtime.backends.metal.msl import Msl
from lanefuse.runtime.backends.simt.transfers import Transfers

from ..support.metal.commands import MTLSize
from ..support.metal.machine import Misuse
from ..support.running import put

THREADS = 64
BARRIER = "threadgroup_barrier(mem_flags::mem_threadgroup);"
ONE = MTLSize(1, 1, 1)


def source_of(body):
    return f"""
        #include <metal_stdlib>
        using namespace metal;
        kernel void fused(
            device uint* out [[buffer(0)]],
            uint group [[threadgroup_position_in_grid]],
            uint i [[thread_position_in_threadgroup]]) {{
          threadgroup uint words[{THREADS}];
          {body}
        }}
    """


def run(body):
    out = np.zeros(THREADS, np.uint32)
    fault = compiled(source_of(body)).run({0: out.view(np.uint8)}, 2, THREADS, 32)
    return fault or out.tolist()


def test_threads_exchange_words_by_barrier_and_by_shuffle(machine):
    body = f"words[i] = i; {BARRIER} out[i] = simd_shuffle_xor(words[i ^ 32], 3);"
    assert run(body) == [i ^ 35 for i in range(THREADS)]


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("out[i + 1] = 0;", "thread 63 of group 0: writes 4 bytes out of bounds"),
        ("out[i] = out[int(i) - 1];", "reads 4 bytes out of bounds"),
        ("words[i + 1] = 0;", "writes 4 bytes out of bounds"),
        ("uint4 v = *(device uint4*)(out + 2);", "reads 16 misaligned"),
        ("*(device uint4*)(out + 2) = uint4(i, i, i, i);", "writes 16 misaligned"),
        ("*(device uint2*)(out + 1) = uint2(i, i);", "writes 8 misaligned"),
        ("words[i] = i; out[i] = words[i / 2];", "races"),
        (f"words[i] = i; {BARRIER} out[i] = words[i ^ 1]; words[i] = 0;", "races"),
        (
            "words[i] = i; threadgroup_barrier(mem_flags::mem_none); i = words[i ^ 1];",
            "races",
        ),
        ("if (group) out[i] = words[i]; else words[i] = i;", "before it is written"),
        (f"if (i) {BARRIER}", "thread 0 .* misses the barrier"),
        (f"if (i) {BARRIER}\n else {BARRIER}", "misses the barrier"),
        ("if (i) simd_shuffle_xor(i, 1);", "from a thread that is elsewhere"),
        ("simd_shuffle_xor(i, 32);", "outside the SIMD group"),
    ],
)
def test_a_faulty_kernel_is_caught(machine, body, fault):
    assert re.search(fault, run(body))


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("double x = 1;", "poisoned"),
        ("out[i] = as_type<uint>(1l);", "size"),
        ("out[i] = min(i, 1l);", "ambiguous"),
        ("out[i] = erf(1.0f);", "not declared"),
    ],
)
def test_what_msl_lacks_does_not_compile(machine, body, error):
    with pytest.raises(CompileError, match=error):
        run(body)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("clz(0u) + clz(1) + clz(1l) + clz(-1)", 32 + 31 + 63),
        ("ctz(0u) + ctz(8l) + popcount(-1)", 32 + 3 + 32),
        ("mulhi(0x80000000u, 6u) + mulhi(-1l, 1l)", 3 - 1),
        ("select(1, 2, true) * abs(-3) * clamp(9, 0, 5)", 30),
        ("rint(2.5f) + precise::divide(precise::sqrt(36.0f), floor(2.9f))", 5),
        ("as_type<uint>(fma(4097.0, 4097.0, -16785408.0))", 0x3F800000),
    ],
)
def test_the_standard_library_computes(machine, expression, expected):
    assert run(f"out[i] = {expression};")[0] == expected


def test_a_barrier_missing_from_the_skeleton_is_caught(machine, monkeypatch):
    monkeypatch.setattr(Msl, "barrier", lambda _: None)
    with pytest.raises(RuntimeError, match="threadgroup memory"):
        lf.softmax(put(np.ones((1, 5000), np.float32))).numpy()


@pytest.mark.parametrize("size, fault", [(68, "reads"), (1, "writes")])
def test_a_guard_missing_from_the_skeleton_is_caught(machine, monkeypatch, size, fault):
    monkeypatch.setattr(
        Transfers, "is_inside", lambda self, _: self._code.constant(lf.bool, 1)
    )
    with pytest.raises(RuntimeError, match=f"{fault} 16 bytes out of bounds"):
        (lf.broadcast_to(put(np.ones(size, np.float32)), (68,)) + 1).numpy()


@pytest.fixture
def metal(machine):
    """An open encoder, with a pipeline that stores 7 in slot 0."""
    gpu = Gpu()
    with gpu.autorelease_pool():
        commands = gpu.device.newCommandQueue().commandBuffer()
        encoder = commands.computeCommandEncoder()
        encoder.setComputePipelineState_(gpu.new_pipeline(source_of("out[i] = 7;")))
        yield SimpleNamespace(gpu=gpu, commands=commands, encoder=encoder)
    if machine.unended_encoders:
        encoder.endEncoding()


def dispatch(metal, threads=ONE):
    metal.encoder.dispatchThreadgroups_threadsPerThreadgroup_(ONE, threads)


def test_nothing_runs_until_it_is_waited_for(metal):
    buffer = metal.gpu.new_buffer(4)
    metal.encoder.setBuffer_offset_atIndex_(buffer.handle, 0, 0)
    dispatch(metal)
    metal.encoder.endEncoding()
    metal.commands.commit()
    assert buffer.bytes[0] != 7
    metal.commands.waitUntilCompleted()
    assert buffer.bytes[0] == 7


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (dispatch, r"slots \[0\] are unbound"),
        (lambda m: dispatch(m, MTLSize(1025, 1, 1)), "1025 threads"),
        (lambda m: (m.encoder.endEncoding(), dispatch(m)), "encoding has ended"),
        (lambda m: m.commands.computeCommandEncoder(), "an encoder is open"),
        (lambda m: m.commands.commit(), "an encoder is open"),
        (lambda m: m.commands.waitUntilCompleted(), "without a commit"),
        (lambda m: m.encoder.setBytes_length_atIndex_(bytes(4097), 4097, 0), "4097"),
        (lambda m: m.encoder.setBytes_length_atIndex_(bytes(4), 4, 31), "no slot 31"),
    ],
)
def test_misuse_is_refused(metal, misuse, message):
    with pytest.raises(Misuse, match=message):
        misuse(metal)


def test_fast_math_is_refused(metal):
    options = importlib.import_module("Metal").MTLCompileOptions.new()
    options.setMathMode_(0)  # which leaves the functions fast
    with pytest.raises(Misuse, match="fast math is on"):
        metal.gpu.device.newLibraryWithSource_options_error_("", options, None)


def test_a_call_outside_an_autorelease_pool_is_refused(machine):
    with pytest.raises(Misuse, match="no autorelease pool"):
        Gpu().device.newCommandQueue()
