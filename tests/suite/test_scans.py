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


# Rows that are unrolled, in a vector or a few, in a team or several, and in parts.
SCANNED = [
    *(((4000 // length, length), -1) for length in (3, 4, 13, 203, 1500)),
    ((2, 9000), -1),
    ((2, 60_001), -1),
    ((60, 50), 0),
    ((3000, 8), 0),
    ((20_000, 2), 0),
]


def half_of(values, filler, random):
    """The filler is also at each multiple of 64, where some block or part may start."""
    is_filled = random.random(values.shape) < 0.5
    is_filled[::64] = is_filled[..., ::64] = True
    return np.where(is_filled, filler, values)


def assert_moves_as(totals, directions, axis):
    steps = np.sign(np.diff(totals.astype(np.float64), axis=axis))
    wanted = np.sign(np.delete(directions, 0, axis))
    assert ((steps == wanted) | (steps == 0)).all()
    assert steps.any()


@pytest.mark.parametrize(("shape", "axis"), SCANNED)
def test_a_running_sum_never_moves_against_a_term(device, shape, axis, random):
    """Nor at all, at a zero."""
    sizes = half_of(np.exp(3 * random.standard_normal(shape)), 0, random)
    for signs in 1, random.choice([-1, 1], shape):
        x = (signs * sizes).astype(np.float32)
        assert_moves_as(lf.cumsum(put(x), axis).numpy(), x, axis)


@pytest.mark.parametrize(("shape", "axis"), SCANNED[2::2])
def test_a_running_product_never_moves_against_a_factor(device, shape, axis, random):
    x = half_of(random.uniform(0.99, 1.01, shape), 1, random).astype(np.float32)
    assert_moves_as(lf.cumprod(put(x), axis).numpy(), x - 1, axis)


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64"])
def test_a_fused_running_sum_can_be_searched(rig, device, dtype, random):
    """Beside it is a plain sum of the same terms, which adds in another order."""
    if dtype == "float64" and not rig.has_float64:
        pytest.skip("the device has no float64")

    def shares(weights):
        return lf.cumsum(weights) / weights.sum(-1, keepdims=True)

    weights = half_of(random.random(40_000), 0, random).astype(dtype)
    edges = every_way(shares, weights)
    assert_moves_as(edges, weights, -1)
    assert weights[np.digitize(np.linspace(0, 0.99, 1000), edges)].all()


def test_the_order_of_a_scan_is_the_same_for_narrow_floats(device, random):
    x = random.random((2, 20_000)).astype(np.float16)
    wide = lf.cumsum(put(x.astype(np.float32))).numpy()
    assert_same_bits(lf.cumsum(put(x)).numpy(), wide.astype(np.float16))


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
