"""Arithmetic on which PTX and NumPy differ, or that NumPy lacks."""

from fractions import Fraction
from typing import Any

import numpy as np

from .model import Array, Fault, Mask


def bits_of(values: Array) -> Array:
    """The bits of computed floats. A GPU's float32 NaN has one sign and payload."""
    bits = values.view(f"u{values.itemsize}")
    if values.itemsize == 8:
        return bits
    return np.where(np.isnan(values), np.iinfo(bits.dtype).max >> 1, bits)


def two_sum(a: Array, b: Array) -> tuple[Array, Array]:
    """The rounded sum, and exactly what it lost."""
    total = a + b
    part = total - a
    return total, (a - (total - part)) + (b - part)


def add_rounding_to_odd(a: Array, b: Array) -> Array:
    """A sum that can be rounded again with no harm."""
    total, error = two_sum(a, b)
    must_move = (abs(error) > 0) & (total.view(np.int64) & 1 == 0)
    return np.where(must_move, np.nextafter(total, np.copysign(np.inf, error)), total)


def fma32(a: Array, b: Array, c: Array) -> Array:
    product = np.multiply(a, b, dtype=np.float64)  # exact
    total = product + c
    result = total.astype(np.float32)
    # Rounding twice is wrong only by way of a tie, whose low bits are zero.
    if np.count_nonzero((total.view(np.int64) & 0xFFFFFFF == 0) & (result != total)):
        return add_rounding_to_odd(product, c.astype(np.float64)).astype(np.float32)
    return result


def fma64(a: Array, b: Array, c: Array) -> Array:
    a, b, c = np.broadcast_arrays(a, b, c)
    product = a * b
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(b)
    lost = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low
    total, error = two_sum(product, c)
    result = total + add_rounding_to_odd(lost, error)

    is_exact_product = (a == 0) | (b == 0) | ~np.isfinite(a) | ~np.isfinite(b)
    result = np.where(
        is_exact_product, product + c, np.where(np.isfinite(c), result, c)
    )
    # Near the ends of the range, the steps above overflow or underflow.
    exponents = np.abs(np.frexp([a, b, c])[1]).max(0)
    for at in np.flatnonzero((exponents > 400) & ~is_exact_product & np.isfinite(c)):
        exact = Fraction(a[at]) * Fraction(b[at]) + Fraction(c[at])
        try:
            result[at] = float(exact)
        except OverflowError:
            result[at] = np.inf if exact > 0 else -np.inf
    return result


def _halves(values: Array) -> tuple[Array, Array]:
    scaled = values * (2.0**27 + 1)
    high = scaled - (scaled - values)
    return high, values - high


def rough_reciprocal(values: Array) -> Array:
    """PTX allows one ULP, so this takes the further of the two nearest floats."""
    exact = 1 / values.astype(np.float64)
    nearest = exact.astype(np.float32)
    beyond = np.where(exact > nearest, np.float32(np.inf), np.float32(-np.inf))
    return np.where(exact == nearest, nearest, np.nextafter(nearest, beyond))


def rough_power_of_two(values: Array, flushes: bool = True) -> Array:
    """PTX allows two ULP, so this is nearly so far out, but for whole numbers."""
    exact = np.exp2(values.astype(np.float64))
    bits = exact.astype(np.float32).view(np.int32)
    errors = np.where(
        values == np.rint(values), 0, np.where(bits.view(np.float32) > exact, -2, 2)
    )
    made = (
        (bits + errors * np.isfinite(bits.view(np.float32)))
        .astype(np.int32)
        .view(np.float32)
    )
    return np.where(
        exact < 2.0**-126, np.float32(0) if flushes else exact.astype(np.float32), made
    )


def float_extreme(is_max: bool, keeps_nan: bool, a: Array, b: Array) -> Array:
    """Zeros are ordered by sign. Unless NaNs are kept, a number beats one."""
    choose = [[np.fmin, np.fmax], [np.minimum, np.maximum]][keeps_nan][is_max]
    return np.where(a == b, np.where(np.signbit(a) == is_max, b, a), choose(a, b))


def copy_sign(sign: Array, magnitude: Array) -> Array:
    top = sign.dtype.type(1 << (8 * sign.itemsize - 1))
    return sign & top | magnitude & ~top


def float_to_integer(whole: Array, dtype: np.dtype[Any]) -> Array:
    """Saturates. A NaN gives zero, or the top bit alone if either side has 64 bits."""
    limits = np.iinfo(dtype)
    wide = whole.astype(np.float64)
    result = np.clip(wide, limits.min, None).astype(dtype)
    result[wide >= float(limits.max + 1)] = limits.max
    top_bit = limits.min or limits.max // 2 + 1
    result[np.isnan(wide)] = top_bit if 8 in (whole.itemsize, dtype.itemsize) else 0
    return result


def to_bfloat16(values: Array) -> Array:
    bits = values.view(np.uint32)
    rounded = (bits + 0x7FFF + (bits >> 16 & 1)) >> 16
    return np.where(np.isnan(values), 0x7FFF, rounded).astype(np.uint16)


def from_bfloat16(bits: Array) -> Array:
    return bits.astype(np.uint32) << 16


def multiply_wide(a: Array, b: Array) -> Array:
    return np.multiply(a, b, dtype=f"{a.dtype.kind}{2 * a.itemsize}")


def multiply_high(a: Array, b: Array) -> Array:
    if a.itemsize < 8:
        return (multiply_wide(a, b) >> 8 * a.itemsize).astype(a.dtype)
    return (a.astype(object) * b.astype(object) >> 64).astype(a.dtype)


def remainder(threads: object, active: Mask, a: Array, b: Array) -> Array:
    is_zero = b == 0
    if (is_zero if active is None else is_zero & active).any():
        raise Fault("integer division by zero")
    return np.fmod(a, b)


def quotient(threads: object, active: Mask, a: Array, b: Array) -> Array:
    return (a - remainder(threads, active, a, b)) // b


def shift(direction: np.ufunc, values: Array, amount: Array) -> Array:
    """NumPy, like PTX, shifts every bit out when the amount is the width or more."""
    return direction(values, np.minimum(amount, 64).astype(values.dtype))
