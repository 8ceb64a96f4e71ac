"""Norms, means and deviations are right wherever their results are in range."""

import numpy as np
import pytest

import lanefuse as lf

from ..support.oracle import cast
from ..support.running import each_of_five, every_way, handle_of, put


def mean(x):
    return x.mean(-1, keepdims=True)


def deviations(x):
    return (rough := x - mean(x)) - mean(rough)


def rms(x):
    return np.sqrt(mean(x * x))


def std(x):
    return rms(deviations(x))


def beside_nan(function):
    return lambda x: function(lf.concat([x, x[:, :1] * np.nan], -1), -1, keepdims=True)


def along_rows(function):
    return lambda x: function(x, -1, keepdims=True)


def std_gradient(x, w):
    return w * deviations(x) / std(x) / x.shape[-1]


def rms_norm_gradient(x, w):
    return (w - x * mean(w * x) / mean(x * x)) / rms(x)


# Each has our function, an oracle, that oracle's gradient, and the powers of x's size in those.
MEAN = mean, lambda x, w: w / x.shape[-1] + 0 * x, 1, 0
STD = std, std_gradient, 1, 0
VAR = lambda x: std(x) ** 2, lambda x, w: 2 * std(x) * std_gradient(x, w), 2, 1
CASES = {
    "mean": (along_rows(lf.mean), *MEAN),
    "nanmean": (beside_nan(lf.nanmean), *MEAN),
    "std": (along_rows(lf.std), *STD),
    "nanstd": (beside_nan(lf.nanstd), *STD),
    "var": (along_rows(lf.var), *VAR),
    "nanvar": (beside_nan(lf.nanvar), *VAR),
    "vector_norm": (
        along_rows(lf.vector_norm),
        lambda x: np.linalg.norm(x, axis=-1, keepdims=True),
        lambda x, w: w * x / np.linalg.norm(x, axis=-1, keepdims=True),
        *(1, 0),
    ),
    "rms_norm": (
        lambda x: lf.rms_norm(x, eps=0),
        *(lambda x: x / rms(x), rms_norm_gradient, 0, -1),
    ),
    "layernorm": (
        lambda x: lf.layernorm(x, eps=0),
        lambda x: deviations(x) / std(x),
        lambda x, w: rms_norm_gradient(deviations(x), w - mean(w)),
        *(0, -1),
    ),
}


def assert_scaled(actual, expected, exponents, floor):
    """Against `expected * 2**exponents`, within a share of each row's largest."""
    info = np.finfo(actual.dtype)
    with np.errstate(all="ignore"):
        largest = np.ldexp(np.abs(expected).max(-1, keepdims=True), exponents)
        errors = np.abs(actual - np.ldexp(expected, exponents))
        fits = (errors <= 200 * info.eps * largest + floor).all(-1, keepdims=True)
    is_in_range = largest < info.max
    assert is_in_range.sum() > len(actual) / 2
    assert fits[is_in_range].all(), exponents[is_in_range & ~fits]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(
    "columns", [40, *(pytest.param(n, marks=pytest.mark.thorough) for n in (4, 17000))]
)
@pytest.mark.parametrize("name", CASES)
def test_values_and_gradients_at_every_scale(rig, name, columns, dtype, random):
    if dtype is np.float64 and not rig.has_float64:
        pytest.skip("this device has no float64 arithmetic")
    ours, oracle, gradient, degree, gradient_degree = CASES[name]
    info = np.finfo(dtype)
    lowest = info.minexp - 10 if rig.keeps_subnormals else info.minexp + 30
    exponents = np.linspace(lowest, info.maxexp, 40 if columns < 100 else 7).astype(int)
    rows = [random.uniform(low, 0.99, columns) for low in (-0.5, 0.98)]
    scaled = np.concatenate([np.ldexp(row, exponents[:, None]) for row in rows])
    x, exponents = scaled.astype(dtype), np.tile(exponents, 2)[:, None]
    unit = np.ldexp(np.float64(x), -exponents)
    weights = random.normal(size=oracle(unit).shape).astype(dtype)

    @lf.fuse
    def both(x, weights):
        value, pullback = lf.vjp(ours, x)
        return value, *pullback(weights)

    floor = info.smallest_subnormal if rig.keeps_subnormals else info.smallest_normal
    value, slope = (result.numpy() for result in both(put(x), put(weights)))
    assert_scaled(value, oracle(unit), degree * exponents, floor)
    # A subnormal slope is rounded before its weight multiplies it, and again after.
    floor = floor * (1 + np.abs(weights).max())
    assert_scaled(slope, gradient(unit, weights), gradient_degree * exponents, floor)


@pytest.mark.parametrize("dtype", [lf.float32, lf.bfloat16], ids=str)
@pytest.mark.parametrize(
    ("function", "values"),
    [
        (np.std, [3e-25, 4e-25]),
        (np.linalg.norm, [1e20, 1]),
        (np.linalg.norm, [3e-30, 4e-30]),
        (np.mean, [3e38, 3e38]),
    ],
)
def test_numpys_names_over_all_axes(device, function, values, dtype):
    x = cast(np.resize(values, (3, 40)), dtype)
    expected, fused = function(x.astype(np.float64)), lf.fuse(function)
    for _ in each_of_five:
        found = float(fused(put(x)))
        assert found == pytest.approx(
            expected, 1e-6 if dtype is lf.float32 else 4e-3, 0
        )


def test_eps_selects_a_formula_on_every_call(device):
    x = put(np.float32([[3e-25, 4e-25]]))
    dynamic = lf.fuse(lf.rms_norm, dynamic=True)
    for eps in [1e-5] * 4 + [0.0, 1e-5, 1e-34, 0, 1e-6] * 4:
        expected = np.array([[3e-25, 4e-25]]) / np.sqrt(12.5e-50 + eps)
        np.testing.assert_allclose(lf.rms_norm(x, None, eps).numpy(), expected, 1e-6)
        np.testing.assert_allclose(dynamic(x, None, eps).numpy(), expected, 1e-6)


@pytest.mark.parametrize(
    ("function", "passes"),
    [(lf.mean, 2), (lf.vector_norm, 2), (lf.rms_norm, 2), (lf.layernorm, 3)],
)
def test_range_costs_no_pass(function, passes):
    handle, _ = handle_of(function, lf.ones(100))
    assert handle.launch_count == 1
    assert int(handle.explain().split(" pass")[0].split()[-1]) <= passes


def test_a_huge_constant_row_has_the_gradient_that_eps_gives(device):
    w = np.float32([1, 2, 3, 6])
    found = every_way(
        lambda x, w: lf.vjp(lf.layernorm, x)[1](w)[0], np.full(4, 1e35, np.float32), w
    )
    np.testing.assert_allclose(found, (w - 3) / np.sqrt(1e-5), 1e-5)


def test_hypot_has_a_gradient_where_it_overflows(device):
    x = put(np.float32([3e38, 3e38]))
    found = lf.grad(lambda x: lf.hypot(x[0], x[1]))(x)
    np.testing.assert_allclose(found.numpy(), 0.5**0.5, 1e-6)


def test_the_numpy_forms_have_the_same_range(monkeypatch):
    x = np.ldexp([[3.0, 4], [3, 4]], [[-1000], [1000]])
    monkeypatch.setenv("LANEFUSE_EAGER", "1")
    lf.empty_cache()
    try:
        np.testing.assert_allclose(lf.vector_norm(x, -1), x[:, 0] * 5 / 3)
        np.testing.assert_allclose(lf.std(x, -1), x[:, 0] / 6)
        np.testing.assert_allclose(lf.layernorm(x, eps=0), [[-1, 1]] * 2)
        np.testing.assert_allclose(lf.grad(lf.std)(x[0]), [-0.5, 0.5])
    finally:
        lf.empty_cache()


@pytest.mark.parametrize(
    ("size", "weight"), [(1e38, 1), (1e30, 1e30), (1e-30, 1e-30), (1, 1e38)]
)
def test_a_weighted_mean(device, size, weight):
    x, weights = np.float32([1, 2, 3]) * size, np.float32([2, 1, 2]) * weight
    average = every_way(lambda x, weights: np.average(x, weights=weights), x, weights)
    np.testing.assert_allclose(average, 2 * size, 1e-6)
