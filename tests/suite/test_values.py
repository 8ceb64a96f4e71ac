"""Values that fusing compilers are known to get wrong."""

import numpy as np
import pytest

import lanefuse as lf

from ..support.oracle import assert_same_bits
from ..support.running import every_way, put

NAN, INF = np.nan, np.inf
LENGTH = 37  # whole vectors and a tail


@pytest.mark.parametrize(
    ("function", "given", "expected"),
    [
        (lambda x: x / 41, 41, 1),
        (lambda x: x * (1 / 3), 1, 0.33333334),
        (lambda x: lf.where(x > 0, x, NAN), -2, NAN),
        (lambda x: lf.where(x > 0, x, NAN), 2, 2),
        (lambda x: lf.where(x, 1.0, 2.0), NAN, 1),
        (lambda x: lf.clamp(x, -INF, INF), -3e38, -3e38),
        (lambda x: lf.clamp(x, -INF, INF), -0.0, -0.0),
        (lambda x: lf.clamp(x, 2, 1), 0, 1),
        (lf.relu, NAN, NAN),
        (lambda x: lf.clamp(x, 0, 1), NAN, NAN),
        (lambda x: lf.clamp(x, NAN, 1), 0.5, NAN),
        (lambda x: lf.clamp(x, 0, NAN), 0.5, NAN),
        (lambda x: lf.maximum(x, 1), NAN, NAN),
        (lambda x: lf.maximum(1, x), NAN, NAN),
        (lambda x: lf.minimum(x, 1), NAN, NAN),
        (lambda x: lf.minimum(1, x), NAN, NAN),
        (lf.gelu, 10.5, 10.5),
        (lf.gelu, -13.24, -0.0),
        (lf.tanh, 89, 1),
        (lf.tanh, -0.0, -0.0),
        (lf.silu, -200, -0.0),
        (lambda x: x * 0, NAN, NAN),
        (lambda x: x + 0, -0.0, 0.0),
        (lambda x: -x, 0.0, -0.0),
        (lambda x: 0 - x, 0.0, 0.0),
        (lambda x: (x + 1e8) - 1e8, 1, 0),
        # An implicit fused multiply-add would leave 2**-24.
        (lambda x: x * x - (1 + 2.0**-11), 1 + 2.0**-12, 0),
    ],
)
def test_exact_result(device, function, given, expected):
    result = every_way(function, np.full(LENGTH, given, np.float32))
    assert_same_bits(result, np.full(LENGTH, expected, np.float32))


def test_sigmoid_keeps_its_negative_tail(device):
    result = every_way(lf.sigmoid, np.full(LENGTH, -16.740633, np.float32))
    np.testing.assert_allclose(
        result, 1 / (1 + np.exp(np.float64(np.float32(16.740633)))), 5e-7
    )


def test_the_expression_is_what_was_written_and_not_a_known_pattern(device, random):
    x, a, b = random.standard_normal((3, 4, LENGTH), np.float32)
    g, beta, s, t = random.standard_normal((4, LENGTH), np.float32)
    normed = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5)
    result = every_way(
        lambda x, g, b, s, t: lf.relu(lf.layernorm(x, g, b) * (2 + s) + t),
        x,
        g,
        beta,
        s,
        t,
    )
    np.testing.assert_allclose(
        result, np.maximum((normed * g + beta) * (2 + s) + t, 0), 1e-5, 1e-5
    )

    def updated(x, a, b, g):
        x *= 2
        x += a * b
        return x, lf.rms_norm(x, g)

    h = x * 2 + a * b
    written, result = every_way(updated, x, a, b, g)
    assert_same_bits(written, h)
    np.testing.assert_allclose(
        result, h / np.sqrt((h * h).mean(-1, keepdims=True) + 1e-5) * g, 1e-5, 1e-6
    )


def test_operands_keep_their_roles_whatever_the_order_of_recording(device, random):
    def norm_first(x, g, b, s, t):
        return lf.layernorm(x, g, b) * (1 + s) + t

    def scale_first(x, g, b, s, t):
        scale = 1 + s
        return lf.layernorm(x, g, b) * scale + t

    for _ in range(2):
        inputs = random.standard_normal(
            (3, LENGTH), np.float32
        ), *random.standard_normal((4, LENGTH), np.float32)
        assert_same_bits(
            every_way(scale_first, *inputs), every_way(norm_first, *inputs)
        )


def test_optional_operands_are_told_apart(device, random):
    x, beta = random.standard_normal((2, LENGTH), np.float32)
    plain = every_way(lf.layernorm, x)
    assert_same_bits(
        every_way(lambda x, beta: lf.layernorm(x, None, beta), x, beta), plain + beta
    )
    assert_same_bits(every_way(lf.layernorm, x, beta), plain * beta)


def test_an_eps_of_zero_stays_zero(device):
    result = every_way(
        lambda x: lf.rms_norm(x, eps=0), np.full(LENGTH, 1e-6, np.float32)
    )
    np.testing.assert_allclose(result, 1, 1e-6)


@pytest.mark.parametrize("dtype", [np.int8, np.int32, np.int64])
def test_integers_beyond_the_dtype_compare_and_clip_as_in_numpy(device, dtype):
    limits = np.iinfo(dtype)
    x = dtype([limits.min, -1, 0, limits.max])

    def function(x):
        beyond = limits.max + 1, limits.min - 1, 2**40, -(2**70), 10**400
        ways = np.less, np.less_equal, np.greater, np.greater_equal, np.equal
        compared = (way(x, number) for way in ways for number in beyond)
        return (
            *compared,
            x != 2**63,
            x < 2**31,
            np.clip(x, 0, 2**70),
            x.clip(-(2**70), 0),
        )

    for actual, expected in zip(every_way(function, x), function(x), strict=True):
        assert_same_bits(actual, expected)
    for number in (2**70, 1, 2**70, -(2**70)) * 3:
        assert (put(x) < number).tolist() == (x < number).tolist()
    with pytest.raises(OverflowError, match="does not fit"):
        lf.clip(put(x), 2**70)
