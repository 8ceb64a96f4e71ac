import numpy as np
import pytest

import lanefuse as lf

from ..support.oracle import assert_same_bits
from ..support.running import each_thread_count, every_way, handle_of, put

IN_NUMPY = {
    "cumsum": np.add,
    "cumprod": np.multiply,
    "cummax": np.maximum,
    "cummin": np.minimum,
}


@pytest.mark.parametrize(
    ("shape", "axis"),
    [
        *(((3, length), -1) for length in (0, 1, 5, 64, 203, 1028, 5000, 40_001)),
        ((203, 19), 0),
        ((3, 70, 2), 1),
        ((20_000, 3), 0),
    ],
)
def test_every_element_is_counted_once(device, shape, axis, random):
    """Small whole numbers add exactly in any order."""
    x = random.integers(-9, 10, shape).astype(np.float32)
    assert_same_bits(lf.cumsum(put(x), axis).numpy(), x.cumsum(axis))


@pytest.mark.parametrize("name", IN_NUMPY)
def test_scans_of_integers_are_numpys(device, name, random):
    x = random.integers(-(2**31), 2**31, (4, 300), np.int32) | 1
    expected = IN_NUMPY[name].accumulate(x, -1)
    assert_same_bits(every_way(getattr(lf, name), x), expected)
    assert_same_bits(IN_NUMPY[name].accumulate(put(x), -1).numpy(), expected)


def test_a_nan_reaches_only_what_follows_it(device):
    x = np.ones(100, np.float32)
    x[37] = np.nan
    for name, ufunc in IN_NUMPY.items():
        assert_same_bits(getattr(lf, name)(put(x)).numpy(), ufunc.accumulate(x))


@pytest.mark.parametrize("length", [203, 20_000])
def test_a_scan_shares_a_kernel_with_the_row_ops_around_it(device, length, random):
    def function(x):
        rising = lf.cumsum(lf.softmax(x[:, ::-1]))
        return lf.cummax(rising * x) - rising.mean(-1, keepdims=True)

    x = random.standard_normal((2, length), np.float32)
    np.testing.assert_allclose(every_way(function, x), function(x), atol=2e-5)
    assert handle_of(function, put(x))[0].launch_count == 1


def test_a_rows_scan_depends_on_nothing_else(random):
    x = random.standard_normal((3, 300_000), np.float32)
    expected = lf.cumsum(x[1].copy())
    np.testing.assert_allclose(expected, x[1].cumsum(dtype=float), atol=2e-2)
    for _ in each_thread_count():
        assert_same_bits(lf.cumsum(np.asfortranarray(x))[1], expected)
        assert_same_bits(lf.cumsum(x[1]), expected)
