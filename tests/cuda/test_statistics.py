"""What decides a kernel's speed, as far as the assembler and the interpreter can tell."""

import itertools

import pytest

import lanefuse as lf
from lanefuse.runtime.backends.cuda.occupancy import Usage, assembled

from ..support import rigs
from ..support.cuda import statistics
from ..support.cuda.emulation import emulated


@pytest.mark.parametrize(
    ("function", "most"),
    [
        (lambda x, y, g: x + y * y, 6),
        (lambda x, y, g: lf.softmax(x), 22),
        (lambda x, y, g: lf.layernorm(x, g, y[0]) * (1 + y[1]) + y[2], 37),
        (lambda x, y, g: lf.rms_norm(y + lf.rms_norm(x, g), y[0]), 37),
    ],
)
@pytest.mark.thorough
def test_bfloat16_kernels_are_short_and_fill_half_of_a_multiprocessor(function, most):
    rigs.require_module("nvidia.cu13")
    x, y = (lf.empty((8, 12288), "bfloat16") for _ in range(2))
    found = statistics.of_kernel(function, x, y, lf.empty(12288, "bfloat16"))
    assert most / 2 < found.instructions_an_element < most
    assert 10 < found.before_first_load < 60
    assert found.occupancy >= 0.5 and not found.stack_bytes


@pytest.mark.thorough
def test_long_bfloat16_kernels_keep_to_their_registers():
    def gates(a, b, c, d):
        return lf.sigmoid(a) * lf.tanh(b) + lf.sigmoid(c) * lf.tanh(d)

    rigs.require_module("nvidia.cu13")
    given = [lf.empty((8, 12288), "bfloat16") for _ in range(4)]
    plain = statistics.of_kernel(gates, *given)
    normed = statistics.of_kernel(lambda *x: lf.rms_norm(gates(*x)), *given)
    assert plain.registers <= 64 and not plain.stack_bytes + normed.stack_bytes


@pytest.mark.parametrize(
    ("usual", "tighter", "expected"),
    [(56, None, "usual"), (60, 0, "tighter"), (60, 8, "usual"), (90, None, "usual")],
)
def test_registers_are_limited_only_if_that_gains_threads_and_spills_nothing(
    usual, tighter, expected
):
    made = {
        ".maxntid 512, 1, 1": ("usual", Usage(usual, 0)),
        ".maxnreg 56": tighter is not None and ("tighter", Usage(56, tighter)),
    }
    assert assembled(".maxntid 512, 1, 1", made.get)[0] == expected


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_outer_reductions_and_transposed_inputs_are_coalesced(dtype):
    with emulated():
        tall, square = (lf.ones((rows, 256), dtype, "cuda") for rows in (2048, 256))
        calls = [
            (lambda x: lf.sum(x, axis=0), tall),
            (lambda x: lf.max(x, axis=0), square),
            (lf.add, square.T, square),
            (lf.softmax, square.T),
            (lambda x: lf.softmax(x.astype(lf.float32)), square),
            (lf.rms_norm, tall[:1024].T),
        ]
        wastes = [statistics.waste(*each)[0] for each in calls]
        assert min(wastes) >= 1 and max(wastes) <= 1.25, wastes
        assert statistics.waste(lf.softmax, tall.reshape(-1, 32).T)[0] > 2


@pytest.mark.parametrize(
    "flips", [*itertools.product((False, True), repeat=2)], ids=str
)
def test_tiles_are_coalesced_in_either_order(flips):
    with emulated():
        x, w = (lf.ones((64, 64), device="cuda") for _ in flips)
        x, w = (y.T if flip else y for y, flip in zip((x, w), flips, strict=True))
        assert 1 <= statistics.waste(lf.linear, x, w)[0] <= 1.25
