import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.core import host


def operand(what):
    return lf.ones(2, what) if isinstance(what, lf.DType) else what


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (lf.float16, lf.bfloat16, lf.float32),
        (lf.float16, lf.float32, lf.float32),
        (lf.float32, lf.float64, lf.float64),
        (lf.float8_e4m3, lf.float16, lf.float16),
        (lf.int64, lf.float16, lf.float16),
        (lf.bool, lf.bfloat16, lf.bfloat16),
        (lf.int8, lf.int32, lf.int32),
        (lf.bool, lf.int8, lf.int8),
        (lf.float16, 1.5, lf.float16),
        (lf.float16, np.float64(1.5), lf.float16),
        (lf.bfloat16, np.float32(1.5), lf.bfloat16),
        (lf.int8, np.int64(1), lf.int8),
        (lf.int64, 1.5, lf.float32),
        (lf.bool, 1, lf.int64),
        (lf.bool, True, lf.bool),
        (lf.float16, np.array(1.0), lf.float64),
        (lf.int32, np.array(1.0), lf.float64),
    ],
    ids=str,
)
def test_a_tensor_is_promoted_alike_in_either_order(a, b, expected):
    assert (operand(a) * operand(b)).dtype is expected
    assert (operand(b) * operand(a)).dtype is expected


def test_float_ops_take_integers_as_float32():
    assert (lf.asarray([1, 3]) / 2).numpy().tolist() == [0.5, 1.5]
    assert lf.sqrt(lf.asarray([4])).dtype is lf.float32


def test_a_number_is_rounded_to_the_lane_and_not_to_the_tensor():
    assert (lf.asarray([2.0**-10], lf.float16) * 100_000).item() == np.float16(
        100_000 / 1024
    )
    assert (lf.asarray([1.0], lf.float64) * 0.1).item() == 0.1
    assert (lf.asarray([1.0]) * 1e300).item() == np.inf
    assert (lf.asarray([0]) + (2**62 + 1)).item() == 2**62 + 1


def test_a_number_that_does_not_fit_is_refused_on_a_hit_too():
    x = lf.ones(2, lf.int32)
    for _ in range(2):
        with pytest.raises(OverflowError, match="add: .* int32"):
            x + 2**31
        assert (x + 1).numpy().tolist() == [2, 2]


def test_numbers_and_lists_lose_nothing_on_the_way_in():
    assert lf.cast(0.1, lf.float64).item() == 0.1
    assert lf.cast(16777217.0, lf.int32).item() == 16777217
    assert lf.asarray([np.array([1.1])]).item() == 1.1
    with pytest.raises(OverflowError, match="300 does not fit in int8"):
        lf.asarray([1, 300], lf.int8)
    with pytest.raises(OverflowError, match="300 does not fit in int8"):
        lf.zeros(2, lf.int8)[...] = [300, 1]


def test_a_wide_integer_rounds_once_to_a_narrow_float():
    just_over_a_tie = np.int64([2**60 + 2**52 + 1])
    for rounded in (
        lf.cast(just_over_a_tie, lf.bfloat16),
        host.convert(just_over_a_tie, lf.bfloat16),
    ):
        assert float(rounded[0]) == 2**60 + 2**53
