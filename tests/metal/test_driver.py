"""Machines that differ, and machines that fail."""

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.metal.msl import SHUFFLE

from ..support.cuda.emulation import in_place_of
from ..support.metal.emulation import no_gpu_open
from ..support.oracle import assert_same_bits
from ..support.processes import run_python
from ..support.running import put

MEGABYTE = 1 << 20


@pytest.fixture
def in_project(machine, monkeypatch, pytestconfig):
    """So that a fresh interpreter can import the stand-ins."""
    monkeypatch.chdir(pytestconfig.rootpath)


def test_without_pyobjc_the_error_names_what_to_install():
    with no_gpu_open(), in_place_of("Metal", None):
        assert "metal" not in lf.devices()
        with pytest.raises(
            lf.DeviceError, match="macOS.*pyobjc-framework-Metal.*metal extra"
        ):
            lf.ones(1, device="metal")


def test_without_a_gpu_there_is_no_device(emulate):
    emulate(has_gpu=False)
    assert "metal" not in lf.devices()
    with pytest.raises(lf.DeviceError, match="found no GPU"):
        lf.ones(1, device="metal")


def test_a_gpu_is_found_where_none_is_the_default(emulate):
    emulate(has_default_gpu=False)
    assert (lf.ones(1) + 1).item() == 2


@pytest.mark.parametrize("macos", [14, 15])
def test_fast_math_is_off(emulate, macos):
    """The stand-in compiles nothing otherwise."""
    machine = emulate(macos=macos)
    assert (lf.ones(1) + 1).item() == 2
    assert "#pragma METAL fp contract(off)" in machine.sources[-1]


@pytest.mark.parametrize(
    ("selector", "error", "message"),
    [
        ("newCommandQueue", lf.DeviceError, "could not create a command queue"),
        ("newLibrary", RuntimeError, "msl snippets: the reason"),
        ("newComputePipelineState", RuntimeError, "pipeline: the reason"),
    ],
)
def test_a_failure_is_a_clear_error_and_no_more(machine, selector, error, message):
    machine.failures[selector] = "the reason"
    with pytest.raises(error, match=message):
        lf.ones(1) + 1
    assert (lf.ones(1) + 1).item() == 2


def test_a_pipeline_too_small_for_a_group_is_never_dispatched(emulate):
    emulate(max_threads=128)
    with pytest.raises(RuntimeError, match="at most 128 threads"):
        put([1.0]) + 1


@pytest.mark.parametrize("simd_width", [8, 16, 64])
def test_rows_have_the_same_bits_at_any_simd_width(machine, random, simd_width):
    rows = [
        random.normal(size=(3, n)).astype(np.float32) for n in (7, 700, 5000, 20000)
    ]
    expected = [lf.layernorm(put(each)).numpy() for each in rows]
    assert SHUFFLE in machine.sources[-1]

    # As on a GPU that chooses a width for each pipeline.
    machine.simd_width = simd_width
    lf.empty_cache()
    for each, bits in zip(rows, expected, strict=True):
        assert_same_bits(lf.layernorm(put(each)).numpy(), bits)
    assert (SHUFFLE in machine.sources[-1]) == (simd_width == 64)


def test_freed_buffers_are_reused_until_the_cache_is_emptied(machine):
    x = lf.ones(100)
    for _ in range(100):
        x = x + 1
    assert len(machine.buffers) == 2
    del x
    lf.empty_cache()
    assert len(machine.buffers) == 0


def test_a_tensor_may_fill_the_largest_buffer_and_no_more(emulate):
    emulate(max_buffer_bytes=100_001)
    assert not lf.zeros(100_001, lf.int8).numpy().any()
    with pytest.raises(
        MemoryError, match="100,002 bytes.*limit for one tensor is 100,001"
    ):
        lf.empty(100_002, lf.int8)


def test_memory_that_only_queued_launches_hold_is_got_back_when_needed(emulate):
    emulate(memory_bytes=3 * MEGABYTE)
    lf.empty(2 * MEGABYTE, lf.int8)[:1] = 1
    held = lf.empty(5 * MEGABYTE // 2, lf.int8)
    with pytest.raises(MemoryError, match="1,048,576 bytes on metal"):
        lf.empty(MEGABYTE, lf.int8)
    assert held.nbytes == 5 * MEGABYTE // 2


def test_a_forked_child_gets_clear_errors_and_keeps_the_cpu(in_project):
    printed = run_python("""
        import os
        import lanefuse as lf
        from tests.support.metal.emulation import emulated

        with emulated():
            x = lf.ones(1, device="metal") + 1
            if os.fork() == 0:
                for use in x.item, lambda: x + 1, lambda: -x, lambda: x.resize(999):
                    try:
                        use()
                    except lf.DeviceError as error:
                        print("spawn" in str(error))
                lf.sync()
                lf.empty_cache()
                print("metal" in lf.devices(), (lf.ones(1) + 2).item(), flush=True)
                os._exit(0)
            print(os.wait()[1], x.item())
        """)
    assert printed.splitlines() == ["True"] * 4 + ["False 3.0", "0 2.0"]


def test_an_exit_with_work_queued_and_in_flight_leaves_no_encoder_open(in_project):
    printed = run_python("""
        import atexit
        import lanefuse as lf
        from tests.support.metal.emulation import emulated

        atexit.register(lambda: print(len(gpu.in_flight), gpu.unended_encoders))
        gpu = (never_left := emulated()).__enter__()
        x = lf.zeros(1, device="metal")
        for _ in range(100):
            x += 1
        """)
    assert printed == "1 0"
