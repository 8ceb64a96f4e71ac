"""Print the polynomials, split constants and tables in specs/, for both float types.

Run `python tools/fit_coefficients.py`. Each fit minimises the largest error relative
to the op's result, by Lawson's reweighted least squares. Coefficients, lowest first,
are rounded one at a time and the rest refitted, so later ones absorb the rounding.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import mpmath as mp
import numpy as np
from numpy.typing import NDArray

Real = Any  # mpmath has no annotations
Samples = NDArray[np.float64]
Float = type[np.float32] | type[np.float64]
Row = list[np.floating[Any]]

POINTS = 400
FIT_BITS = 200
TABLE_BITS = 1400


class Problem(NamedTuple):
    """Find p such that, for x from low to high, offset + factor * p(variable) ≈ exact."""

    low: float
    high: float
    terms: int
    # From x, to the variable, offset, factor and exact value.
    pose: Callable[[Real], tuple[Real, Real, Real, Real]]


def odd(function: Callable[[Real], Real], high: float, terms: int) -> Problem:
    """function(x) = x + x³ p(x²)."""
    return Problem(0, high, terms, lambda x: (x**2, x, x**3, function(x)))


def atanh_from(power: int, terms: int) -> Problem:
    """atanh(s) = the start of its series + s**power p(s²), for s up to (√2 - 1)²."""

    def pose(s: Real) -> tuple[Real, Real, Real, Real]:
        start = sum(s**n / n for n in range(1, power, 2))
        return s**2, start, s**power, mp.atanh(s)

    return Problem(0, 0.1716, terms, pose)


def log_erfc(high: float, terms: int, least_weight: float) -> Problem:
    """erf(x) = 1 - exp(p(x - 1)). The least weight keeps p near where erf is flat."""

    def pose(x: Real) -> tuple[Real, Real, Real, Real]:
        weight = max(mp.erfc(x), least_weight)
        return x - 1, 1 - weight * mp.log(mp.erfc(x)), weight, 1

    return Problem(1, high, terms, pose)


def scaled_tail(x: Real) -> Real:
    return mp.ncdf(-x) * mp.exp(x**2 / 2)


def problems(dtype: Float) -> Iterator[tuple[str, Problem]]:
    def pick(single: Any, double: Any) -> Any:
        return single if dtype is np.float32 else double

    yield "expm1_near_zero", Problem(
        -0.3467, 0.3467, pick(5, 10), lambda r: (r, 1 + r, r**2, mp.exp(r))
    )
    yield "log1p_near_zero", pick(
        Problem(-0.2929, 0.4143, 9, lambda f: (f, f, f**2, mp.log1p(f))),
        atanh_from(3, 7),
    )
    yield "atanh_curve", atanh_from(5, pick(3, 7))
    yield "tanh", odd(mp.tanh, 0.75, pick(6, 13))
    yield "sinh", odd(mp.sinh, 1, pick(3, 7))
    yield "sin_near_zero", odd(mp.sin, pick(0.8, 0.786), pick(3, 6))
    yield "cos_near_zero", Problem(
        0, pick(0.8, 0.786), pick(4, 7), lambda r: (r**2, 1, r**2, mp.cos(r))
    )
    yield "folded_asin", odd(mp.asin, 0.5, pick(5, 12))
    yield "atan_near_zero", odd(mp.atan, 1, pick(9, 20))
    yield "erf near", Problem(0, 1, pick(7, 12), lambda x: (x**2, x, x, mp.erf(x)))
    yield "erf far", pick(log_erfc(4, 7, 1e-6), log_erfc(6, 18, 1e-14))
    yield "gammaln_near_two", Problem(
        -0.5, 0.5, pick(9, 19), lambda z: (z, 0, z, mp.loggamma(2 + z))
    )
    yield "tail_curve", pick(
        Problem(1 / 4.625, 1, 9, lambda t: (t, 0, t, scaled_tail(4 / t - 4))),
        Problem(-1, 35 / 43, 23, _pose_wide_tail),
    )


def _pose_wide_tail(t: Real) -> tuple[Real, Real, Real, Real]:
    x = 4 * (1 + t) / (1 - t)
    return t, 1, 1, 2 * (x + 1) * scaled_tail(x)


def minimax(basis: Samples, target: Samples) -> Samples:
    emphasis = np.ones(len(target))
    for _ in range(100):
        root = np.sqrt(emphasis)
        solution = np.linalg.lstsq(basis * root[:, None], target * root)[0]
        emphasis *= np.abs(basis @ solution - target) + 1e-300
        emphasis /= emphasis.sum()
    return np.asarray(solution, np.float64)


def fit(problem: Problem, dtype: Float) -> tuple[Row, float]:
    low, high, terms, pose = problem
    angles = (np.arange(POINTS) + 0.5) * np.pi / POINTS
    points = low + (high - low) * (1 - np.cos(angles)) / 2
    variable, offset, factor, exact = np.array([pose(mp.mpf(x)) for x in points]).T
    powers = [factor / exact * variable**n for n in range(terms)]
    residual = (exact - offset) / exact

    # In an orthonormal basis, float64 is enough to correct the least-squares fit.
    # Highest power first, so that each prefix spans the terms that are still free.
    axes: list[Any] = []
    for power in powers[::-1]:
        rest = power - sum(axis * (axis @ power) for axis in axes)
        axes.append(rest / mp.sqrt(rest @ rest))

    coefficients: Row = []
    for power in powers:
        missed = residual - sum(axis * (axis @ residual) for axis in axes)
        correction = minimax(np.array(axes, float).T, missed.astype(float))[-1]
        last = axes.pop()
        coefficients.append(dtype((last @ residual + correction) / (last @ power)))
        residual = residual - power * float(coefficients[-1])
    return coefficients, float(np.abs(residual).max())


def split(value: Real, dtype: Float, parts: int, spare_bits: int = 0) -> Row:
    """Floats that sum to the value. A whole number of `spare_bits` times the first is exact."""
    rounding = "d" if spare_bits else "n"
    bits = np.finfo(dtype).nmant + 1 - spare_bits
    row: Row = [dtype(mp.fadd(value, 0, prec=bits, rounding=rounding))]
    while len(row) < parts:
        row.append(dtype(value - mp.fsum(map(float, row))))
    return row


def two_over_pi(dtype: Float) -> Iterator[Row]:
    """Five tables of the signed digits of 2/π, each starting one digit further on."""
    info = np.finfo(dtype)
    entries, base = (info.maxexp - 3) // info.nmant + 1, 2**info.nmant
    rest, digits = 2 / mp.pi / base, []
    for _ in range(entries + 4):
        digit = mp.nint(rest * base)
        digits.append(dtype(digit / base))
        rest = rest * base - digit
    return (digits[ahead : ahead + entries] for ahead in range(5))


def rows(dtype: Float) -> Iterator[tuple[str, Row, float | None]]:
    """Each name, its numbers, and a polynomial's relative error."""
    with mp.workprec(FIT_BITS):
        for name, problem in problems(dtype):
            yield name, *fit(problem, dtype)
    with mp.workprec(TABLE_BITS):
        exponent_bits = np.finfo(dtype).nexp
        yield "ln 2", split(mp.log(2), dtype, 2, exponent_bits), None
        yield "log10 2", split(mp.log10(2), dtype, 2, exponent_bits), None
        yield "pi / 2", split(mp.pi / 2, dtype, 3), None
        if dtype is np.float64:
            slope = mp.sqrt(8 / mp.pi)
            yield "tanh_gelu linear", split(slope, dtype, 2), None
            yield "tanh_gelu cubic", split(slope * mp.mpf("0.044715"), dtype, 2), None
        for ahead, row in enumerate(two_over_pi(dtype)):
            yield f"two_over_pi {ahead}", row, None


if __name__ == "__main__":
    for dtype in (np.float32, np.float64):
        for name, row, error in rows(dtype):
            remark = f" (relative error {error:.1e})" if error else ""
            print(f"{name}, {dtype.__name__}{remark}:\n   ", ", ".join(map(str, row)))
