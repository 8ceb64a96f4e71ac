"""Derivatives of any order, at zeros, ties and the ends of the range."""

import itertools
import math

import numpy as np
import pytest

import lanefuse as lf

from ..support.running import each_of_five


def cumprod_sum(x):
    return lf.cumprod(x).sum()


def of_products(function, x, columns):
    """The derivative by these columns of `prod` or `cumprod_sum`, from their definition."""
    x = x.tolist()
    ends = range(max(columns) + 1, len(x) + 1) if function is cumprod_sum else [len(x)]
    terms = ([x[at] for at in range(end) if at not in columns] for end in ends)
    return sum(map(math.prod, terms)) if len({*columns}) == len(columns) else 0


@pytest.mark.parametrize("function", [lf.prod, cumprod_sum])
@pytest.mark.parametrize(
    "values",
    [
        [1e-30, 1e-30],
        [0, 0] + [10] * 48,
        [1e-30, 1e-30, 1e30, 1e30],
        [1e-10, 1e-20, 1e30, 1e30, 1e-30],
        [-2, 1e-42, 1e38, 0, 3],
        [1.4, 1.4, 0.51] * 20,
    ],
)
def test_the_gradient_of_a_product_that_leaves_the_range(function, values):
    x, fused = np.float32(values), lf.fuse(lf.grad(function), dynamic=True)
    with np.errstate(over="ignore"):
        expected = np.float32([of_products(function, x, [at]) for at in range(len(x))])
    for gradient in lf.grad(function), *[fused] * 5:
        np.testing.assert_allclose(gradient(x), expected, 1e-5)


@pytest.mark.parametrize("function", [lf.prod, cumprod_sum])
@pytest.mark.parametrize("order", [2, pytest.param(4, marks=pytest.mark.thorough)])
def test_higher_derivatives_of_products_keep_every_term(function, order):
    @lf.fuse
    def derivative(x, directions):
        def along(inner, direction):
            return lambda x: (lf.grad(inner)(x) * direction).sum()

        inner = function
        for direction in directions:
            inner = along(inner, direction)
        return lf.grad(inner)(x)

    rows = [0, 0, 3, 2, 5], [0, 0, 0, 0, 7], [2, 0, 3, 0, 0], [1e-20, 2, 3, -1, 5]
    for x in np.array(rows):
        for columns in itertools.combinations(range(5), order - 1):
            expected = [of_products(function, x, [*columns, at]) for at in range(5)]
            found = derivative(x, list(np.eye(5)[[*columns]]))
            np.testing.assert_allclose(found, expected, 1e-12)


def test_a_zero_in_one_row_cancels_the_overflow_of_another():
    x = np.full((2, 48), 10, np.float32)
    x[0, :2] = 0
    np.testing.assert_array_equal(lf.grad(np.prod)(x), 0 * x)


@pytest.mark.parametrize(
    "function", [np.max, np.nanmax, lambda x, axis: -np.min(-x, axis)]
)
@pytest.mark.parametrize("axis", [None, (0, 2)])
def test_ties_over_several_axes_share_equally(function, axis):
    x = np.zeros((3, 1 if axis is None else 2, 64))
    x[0, :, :2] = x[2, :, 5] = 1
    fused = lf.fuse(lf.grad(lambda x: function(x, axis).sum()))
    for _ in each_of_five:
        np.testing.assert_allclose(fused(x), x / 3)


def test_a_nan_is_no_tie_for_an_infinity():
    assert lf.grad(np.nanmax)(np.array([-np.inf, np.nan])).tolist() == [1, 0]
    assert lf.grad(np.nanmin)(np.array([np.nan, np.inf])).tolist() == [0, 1]


def test_a_power_of_zero_still_changes_with_its_exponent():
    for first, second in (0, 1), (1, 0):
        assert lf.grad(lf.grad(lambda x, y: x**y, first), second)(4.0, 0.0) == 0.25
    assert lf.grad(lf.grad(lambda x, y: x**y))(0.0, 1.0) == 0


@pytest.mark.parametrize(
    ("function", "x", "expected"),
    [
        (lambda x: lf.gelu(x, "none"), 0.0, [0.5, math.sqrt(2 / math.pi), 0]),
        (lambda x: lf.where(x > 0, lf.sqrt(x) * lf.log(x), x**3), -1.0, [3, -6, 6]),
        (lambda x: lf.where(x > 0, 1 / x, x**3), 0.0, [0, 0, 6]),
        # What comes back to sin is 0 here, and its own derivative is not.
        (lambda x: lf.sin(x) ** 2, 0.0, [0, 2, 0]),
    ],
)
def test_three_derivatives_beside_a_branch_that_is_not_taken(function, x, expected):
    for value in expected:
        function = lf.grad(function)
        assert function(x) == pytest.approx(value, abs=1e-15)


def test_the_slope_of_a_pullback_at_zero_may_be_infinite():
    def pulled_back(cotangent, x):
        return lf.vjp(lf.sqrt, x)[1](cotangent)[0].sum()

    slopes = lf.grad(pulled_back)(np.zeros(2), np.array([0.0, 4]))
    assert slopes.tolist() == [np.inf, 0.25]
