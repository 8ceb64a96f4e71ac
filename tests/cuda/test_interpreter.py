"""The interpreter itself, on hand-written PTX: what it computes and what it refuses."""

import struct
from fractions import Fraction

import numpy as np
import pytest

from lanefuse.cli.emulators import ptx
from lanefuse.cli.emulators.ptx import numerics

BUFFER = 1 << 40
# Each thread starts with its number in %r0, and its own eight bytes' address in %rd1.
KERNEL = """
.version 7.8
.target sm_{target}
.address_size 64
.visible .entry kernel(.param .align 8 .b8 record[8]) .maxntid 64, 1, 1 {{
    .reg .pred %p<4>; .reg .b16 %h<4>; .reg .b32 %r<8>; .reg .b64 %rd<8>;
    .reg .f32 %f<4>; .reg .f64 %fd<4>;
    .shared .align 8 .b8 tile[256];
    mov.u32 %r0, %tid.x;
    ld.param.b64 %rd0, [record+0];  // the buffer
    mul.wide.u32 %rd1, %r0, 8;
    add.s64 %rd1, %rd0, %rd1;
    {body}
    ret;
}}
"""
THREADS = np.arange(64)
# %r2 is the thread's own word of the tile, and %r3 is one in the other warp.
SLOTS = "mov.u32 %r1, tile; mad.lo.u32 %r2, %r0, 4, %r1; xor.b32 %r3, %r0, 32;"
SLOTS += "mad.lo.u32 %r3, %r3, 4, %r1;"
WRITE_OWN, READ_OTHER = "st.shared.b32 [%r2], %r0;", "ld.shared.b32 %r4, [%r3];"


def run(body, target=90, grid=(1, 1), width=64):
    region = ptx.Region(BUFFER, np.zeros(512, np.uint8))
    kernel = ptx.parse(KERNEL.format(body=body, target=target))
    memory = ptx.AddressSpace("global", [region])
    ptx.launch(kernel, grid, width, struct.pack("Q", BUFFER), memory)
    return region.data.view(np.uint64)


@pytest.mark.parametrize(
    ("instruction", "bits"),
    [
        ("div.s32 %r1, -7, 2", 2**32 - 3),
        ("rem.s32 %r1, -7, 2", 2**32 - 1),
        ("div.u32 %r1, -7, 2", 2**31 - 4),
        ("mul.hi.u64 %rd2, -1, 5", 4),
        ("mul.hi.s32 %r1, -1, 5", 2**32 - 1),
        ("mul.wide.s32 %rd2, -2, 0x7fffffff", 2**64 - 2**32 + 2),
        ("abs.s32 %r1, 0x80000000", 2**31),
        ("shl.b32 %r1, 1, 32", 0),
        ("shr.s32 %r1, -8, 0xffffffff", 2**32 - 1),
        ("shr.u64 %rd2, -8, 62", 3),
        ("mov.b64 %rd2, {1, 2}", 2**33 + 1),
        ("mov.b64 {%r2, %r1}, 0x500000007", 5),
        ("cvt.s32.s8 %r1, 0x80", 2**32 - 128),
        ("cvt.s8.s32 %r1, 0x180", 2**32 - 128),
        ("cvt.u64.s32 %rd2, -1", 2**64 - 1),
        ("cvt.rzi.s32.f32 %r1, 0f4F800000", 2**31 - 1),
        ("cvt.rzi.u32.f32 %r1, 0fBF800000", 0),
        ("cvt.rzi.s32.f32 %r1, 0f7FC00000", 0),
        ("cvt.rzi.s64.f32 %rd2, 0f7FC00000", 2**63),
        ("cvt.rzi.s32.f64 %r1, 0d7FF8000000000000", 2**31),
        ("cvt.rni.f32.f32 %f1, 0f40200000", 0x40000000),
        ("cvt.rn.f32.s64 %f1, 0x1000001000000001", 0x5D800001),
        ("cvt.rn.f16.f32 %h1, 0f477FF000", 0x7C00),
        ("cvt.rn.bf16.f32 %h1, 0f3F818000", 0x3F82),
        ("cvt.rn.bf16.f32 %h1, 0fFFFFFFFF", 0x7FFF),
        ("copysign.f32 %f1, 0fBF800000, 0f40000000", 0xC0000000),
        ("max.f32 %f1, 0f7FC00000, 0f3F800000", 0x3F800000),
        ("max.NaN.f32 %f1, 0f7FC00000, 0f3F800000", 0x7FFFFFFF),
        ("max.f32 %f1, 0f80000000, 0f00000000", 0),
        ("min.f32 %f1, 0f00000000, 0f80000000", 0x80000000),
        ("mul.rn.f32 %f1, 0f7F800000, 0f00000000", 0x7FFFFFFF),
        ("mov.f32 %f1, 0fFF800001", 0xFF800001),
        ("setp.ne.f32 %p1, 0f7FC00000, 0f00000000; selp.b32 %r1, 1, 2, %p1", 2),
        ("setp.neu.f32 %p1, 0f7FC00000, 0f00000000; selp.b32 %r1, 1, 2, %p1", 1),
        ("mov.pred %p1, 0; @%p1 mov.b32 %r1, 1", 0x7A7A7A7A),
    ],
)
def test_instruction(instruction, bits):
    stores = {"%rd2": "b64", "%r1": "b32", "%f1": "f32", "%h1": "b16"}
    result = next(name for name in stores if name in instruction)
    assert (
        run(f"{instruction}; st.global.{stores[result]} [%rd1], {result};")[0] == bits
    )


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_fma_is_exactly_rounded(dtype, random):
    info = np.finfo(dtype)
    # Products just off half a unit of c, at every scale down to the subnormals.
    c = np.ldexp(1 + random.random(3000), random.integers(info.minexp - 9, 99, 3000))
    c = c.astype(dtype)
    nudge = (random.integers(0, 4, 3000) * info.eps).astype(dtype)
    a, b = (1 + nudge) / 64 * np.spacing(c * 2**20), (1 - nudge) / 2**15
    a[::3], b[::3] = -c[::3] / dtype(3), 3
    with np.errstate(all="ignore"):
        results = (numerics.fma32 if dtype is np.float32 else numerics.fma64)(a, b, c)
    assert results.dtype == dtype and (results != a * b + c).any()
    for *operands, result in zip(a, b, c, results, strict=True):
        x, y, z = (Fraction(float(each)) for each in operands)
        neighbours = [result, *np.nextafter(result, dtype([-np.inf, np.inf]))]
        error, *others = (abs(Fraction(float(each)) - x * y - z) for each in neighbours)
        is_even = result.view(f"u{result.itemsize}") % 2 == 0
        assert error < min(others) or (error == min(others) and is_even)


def test_threads_loop_for_different_times_and_meet_again():
    body = """
        mov.u32 %r1, 0; mov.u32 %r2, 0;
        AGAIN: setp.ge.u32 %p1, %r2, %r0; @%p1 bra DONE;
        add.u32 %r2, %r2, 1; add.u32 %r1, %r1, %r2; bra AGAIN;
        DONE: shfl.sync.bfly.b32 %r3, %r1, 5, 31, 0xffffffff;
        st.global.v2.b32 [%rd1], {%r3, 0};
    """
    assert (run(body) == np.cumsum(THREADS)[THREADS ^ 5]).all()


def test_inactive_threads_neither_fault_nor_write():
    body = """
        setp.eq.u32 %p1, %r0, 0; @!%p1 div.u32 %r1, 63, %r0;
        @!%p1 st.global.b32 [%rd1+-8], %r1;
    """
    assert run(body).tolist() == [*63 // THREADS[1:], 0]


def test_every_block_of_a_large_grid_runs_once():
    body = """
        mov.u32 %r1, %ctaid.x; mov.u32 %r2, %ctaid.y; mov.u32 %r3, %nctaid.x;
        mad.lo.u32 %r1, %r2, %r3, %r1; mul.lo.u32 %r4, %r0, 11;
        setp.eq.u32 %p1, %r1, %r4; @!%p1 ret;
        ld.global.b32 %r5, [%rd1]; add.u32 %r5, %r5, %r2; st.global.b32 [%rd1], %r5;
    """
    assert (run(body, grid=(100, 7)) == THREADS * 11 // 100).all()


def test_a_barrier_passes_values_between_warps():
    body = f"{SLOTS} {WRITE_OWN} bar.sync 0; {READ_OTHER} bar.sync 0; {WRITE_OWN}"
    assert (run(body + "st.global.b32 [%rd1], %r4;", grid=(3, 1)) == THREADS ^ 32).all()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("popc.b32 %r1, %r0;", "unknown instruction"),
        ("add.rn.ftz.f32 %f1, %f0, %f0;", "unknown instruction"),
        ("max.NaN.f64 %fd1, %fd0, %fd0;", "unknown instruction"),
        ("mul.f32 %f1, %f0, %f0;", "needs .rn"),
        ("max.NaN.f32 %f1, %f0, %f0;", "needs sm_80"),
        ("cvt.rn.bf16.f32 %h1, %f0;", "needs sm_80"),
        ("add.u32 %r8, %r0, 1;", "undeclared register %r8"),
        ("@%p9 ret;", "undeclared register %p9"),
        (".reg .b32 %r1;", "declared twice"),
        ("add.u32 %r1, %rd0, 1;", "%rd0 is .b64, where .u32"),
        ("add.u32 %r1, %f0, 1;", "%f0 is .f32, where .u32"),
        ("selp.b32 %r1, 1, 2, %r0;", "where .pred"),
        ("ld.global.b32 %r1, [%r0];", "where .u64"),
        ("add.rn.f32 %f1, %f0, 1;", "1 is not a .f32"),
        ("add.u32 %r1, %r0, 4294967296;", "is not a .u32"),
        ("add.u32 %r1, %r0;", "number of operands"),
        ("bra NOWHERE;", "undefined label"),
        (".shared .align 8 .b8 more[49000];", "too much shared"),
    ],
)
def test_rejected_when_loaded(body, message):
    with pytest.raises(ptx.Rejected, match=message):
        ptx.parse(KERNEL.format(body=body, target=75))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("ld.global.u8 %r1, [%rd1+8];", "global .* out of bounds"),
        ("st.global.u8 [%rd1+-1], %r0;", "global .* out of bounds"),
        ("ld.global.v4.b32 {%r1, %r2, %r3, %r4}, [%rd1];", "misaligned global"),
        ("st.global.b32 [%rd1+2], %r0;", "misaligned global"),
        ("ld.param.b32 %r1, [record+8];", "param .* out of bounds"),
        ("ld.param.b32 %r1, [record+2];", "misaligned param"),
        (f"{SLOTS} st.shared.b32 [%r2+4], %r0;", "shared .* out of bounds"),
        (f"{SLOTS} st.shared.b64 [%r2], %rd0;", "misaligned shared"),
        (f"{SLOTS} bar.sync 0; {READ_OTHER}", "never written"),
        (f"{SLOTS} {WRITE_OWN} {READ_OTHER}", "reads what another wrote"),
        (f"{SLOTS} {WRITE_OWN} bar.sync 0; {READ_OTHER} {WRITE_OWN}", "another read"),
        (
            f"{SLOTS} {WRITE_OWN} st.shared.b32 [%r3], 0;",
            "overwrites what another wrote",
        ),
        ("st.shared.b32 [tile], %r0;", "different values at once"),
        (
            "setp.lt.u32 %p1, %r0, 32; @%p1 bra END; bar.sync 0; END:",
            "barrier is .* div",
        ),
        (
            "setp.eq.u32 %p1, %r0, 9; @%p1 ret;"
            "shfl.sync.bfly.b32 %r1, %r0, 1, 31, 0xffffffff;",
            "shuffle is reached divergently",
        ),
        ("shfl.sync.bfly.b32 %r1, %r0, 1, 31, 0xffff;", "whole warps"),
        ("rem.u32 %r1, 5, %r0;", "division by zero"),
    ],
)
def test_faults_when_run(body, message):
    with pytest.raises(ptx.Fault, match=message):
        run(body)


@pytest.mark.parametrize(
    ("grid", "width"), [((1, 1), 96), ((0, 1), 64), ((1, 65536), 64)], ids=str
)
def test_a_launch_beyond_the_limits_faults(grid, width):
    with pytest.raises(ptx.Fault, match="not allowed"):
        run("", grid=grid, width=width)
