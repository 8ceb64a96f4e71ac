"""Oracles for float64, in long double, where an op's `eager` is not precise enough."""

import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest

from lanefuse.generated import eager

ONE = np.longdouble(1)
PI = np.arccos(-ONE)


def widen(values):
    if np.finfo(np.longdouble).nmant < 63:
        pytest.skip("long double is too short here to judge float64")
    with np.errstate(all="ignore"):
        return values.astype(np.longdouble)


def _density(x):
    # exp would magnify the rounding of x², but the square of a float32 is exact.
    high = x.astype(np.float32).astype(np.longdouble)
    return (
        np.exp(-high * high / 2) * np.exp((high - x) * (high + x) / 2) / np.sqrt(2 * PI)
    )


def _central(x):
    """Φ(x) - 1/2, by its series, for |x| up to 2."""
    total = ONE
    for n in range(71, 1, -2):
        total = 1 + total * x * x / n
    return _density(x) * x * total


def _tail(x):
    """Φ(-x) for a positive x, by Laplace's continued fraction from 2 up."""
    x = np.minimum(x, 200)  # where the density is 0
    rest = x
    for n in range(200, 0, -1):
        rest = x + n / rest
    return np.where(x < 2, 0.5 - _central(x), _density(x) / rest)


def erf(x):
    x = x * np.sqrt(2 * ONE)
    return np.where(abs(x) < 2, 2 * _central(x), np.copysign(1 - 2 * _tail(abs(x)), x))


def gelu(x, approximate):
    if approximate == "none":
        tail = _tail(abs(x))
        return x * np.where(x < 0, tail, 1 - tail)
    return x / (1 + np.exp(-np.sqrt(8 / PI) * (x + 44715 * x**3 / 1_000_000)))


def erfc(x):
    tail = 2 * _tail(abs(x) * np.sqrt(2 * ONE))
    return np.where(x < 0, 2 - tail, tail)


def ndtr(x):
    return np.where(x < 0, _tail(abs(x)), 1 - _tail(abs(x)))


def _by_mpmath(function, roughly):
    """An oracle in many digits. `roughly` serves wherever that gives 0, or no finite number."""

    def one(x, rough):
        if not (np.isfinite(x) and np.isfinite(rough) and rough):
            return rough
        with mpmath.workprec(120):
            return np.longdouble(mpmath.nstr(function(mpmath.mpf(float(x))), 25))

    return lambda x: np.vectorize(one, [np.longdouble])(x, roughly(x))


def _log_ndtr(x):
    if x < -1e9:  # where mpmath overflows, and the other terms are lost
        return -x * x / 2 - mpmath.log(-x * mpmath.sqrt(2 * mpmath.pi))
    return mpmath.log1p(-mpmath.ncdf(-x)) if x > 0 else mpmath.log(mpmath.ncdf(x))


def _rational(exactly, roughly):
    """An oracle in fractions. `roughly` gives the zeros, and what is not finite."""

    def one(rough, *operands):
        if not all(map(np.isfinite, (rough, *operands))):
            return rough
        exact = exactly(*(Fraction(float(each)) for each in operands))
        if not exact:
            return rough * 0
        exponent = exact.numerator.bit_length() - exact.denominator.bit_length()
        scaled = exact / Fraction(2) ** exponent
        high = float(scaled)
        return np.ldexp(ONE * high + float(scaled - Fraction(high)), exponent)

    return lambda *operands: np.vectorize(one, [np.longdouble])(
        roughly(*operands), *operands
    )


FORMS = {
    "erf": erf,
    "erfc": erfc,
    "gammaln": _by_mpmath(lambda x: mpmath.loggamma(x).real, eager.gammaln_eager),
    "gelu": gelu,
    "log_ndtr": _by_mpmath(_log_ndtr, eager.log_ndtr_eager),
    "ndtr": ndtr,
    "fma": _rational(lambda a, b, c: a * b + c, lambda a, b, c: a * b + c),
    "floor_divide": _rational(lambda a, b: math.floor(a / b), np.floor_divide),
}
