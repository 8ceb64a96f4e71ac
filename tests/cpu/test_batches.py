"""Short rows give the same bits in a batch as on their own."""

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.cpu.emitter import LlvmEmitter
from lanefuse.runtime.backends.cpu.target import host_target

from ..support.oracle import assert_same_bits, cast
from ..support.running import every_way
from ..support.sources import sources_of


def two_stages(x, column):
    return (lf.silu(lf.rms_norm(x, column)),)


def three_stages(x, column):
    return (lf.tanh(lf.softmax(x * lf.exp(column))),)


def carries_every_kind(x, column):
    top = x.max(-1, keepdims=True)
    count = (x > 0).sum(-1, keepdims=True)
    share = lf.softmax(lf.where(top > column, x - top, x + count.astype(x.dtype)))
    return lf.gelu(share * top), top, count


FUNCTIONS = [two_stages, three_stages, carries_every_kind]


def loops(function, x):
    [source] = sources_of(LlvmEmitter(host_target()), function, x, x[:, :1])
    return source.count("br label %batch") // 2, source.count("br label %row") // 2


def test_only_a_long_sweep_starts_a_stage():
    x = np.ones((40, 32), np.float32)
    assert loops(lambda x, column: lf.rms_norm(x, column), x) == (0, 1)
    assert loops(two_stages, x) == (1, 2)
    assert loops(three_stages, x) == (1, 3)
    assert loops(carries_every_kind, x) == (1, 3)


@pytest.mark.parametrize("dtype", [lf.float32, lf.float64, lf.bfloat16], ids=str)
@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.thorough
def test_a_row_is_unaffected_by_its_batch(function, dtype, random):
    fused = lf.fuse(function)
    for rows, columns in [(37, 2), (16, 32), (33, 65), (11, 300), (3, 1025)]:
        x = cast(random.standard_normal((rows, columns)), dtype)
        column = cast(random.standard_normal((rows, 1)), dtype)
        alone = [fused(x[row], column[row]) for row in range(rows)]
        together = every_way(function, x, column)
        for actual, expected in zip(together, zip(*alone, strict=True), strict=True):
            assert_same_bits(actual, np.stack(expected))


@pytest.mark.parametrize("function", [two_stages, three_stages])
def test_threads_and_runs_of_rows_may_end_within_a_batch(function, random):
    x = random.standard_normal((301, 27, 40), np.float32)[:, :21, :33]
    column = random.standard_normal((301, 21, 1), np.float32)
    fused = lf.fuse(function)
    expected = np.stack([fused(x[:, at], column[:, at])[0] for at in range(21)], 1)
    fused(x, column, out=(x,))
    assert_same_bits(x, expected)
