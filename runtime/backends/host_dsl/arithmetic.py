"""A shape environment's operations, in the host DSL, for launch scripts and kernel packages.

Where Python would raise or leave the range of a word, a checked one sets `fault[0]`.
"""

from ...core.symbols import MAX_DIVISOR
from .language import Words, float_div, float_eq, float_of, float_power

GREATEST = 2**63 - 1
EXACT = 2**53
INFINITY = 0x7FF << 52


def sym_min(a: int, b: int) -> int:
    return a if a < b else b


def sym_max(a: int, b: int) -> int:
    return a if a > b else b


def magnitude(a: int) -> int:
    return -a if a < 0 else a


def floordiv(a: int, b: int) -> int:
    """A division is slow, and slower still for a negative number."""
    if b < 0:
        return a // b - (a > 0 and a % b != 0)
    raised = ~a if a < 0 else a
    quotient = 0 if raised < b else raised // b
    return ~quotient if a < 0 else quotient


def mod(a: int, b: int) -> int:
    rest = a % b
    return rest + b if rest and rest ^ b < 0 else rest


def bit_length(number: int) -> int:
    length = 0
    while number >> length:
        length += 1
    return length


def two_to(power: int) -> int:
    return 1 << power


def divisor_from(number: int, low: int) -> int:
    for divisor in range(low, MAX_DIVISOR + 1):
        if number % divisor == 0:
            return divisor
    return 0


def fail(fault: Words) -> int:
    fault[0] = 1
    return 0


def checked_add(a: int, b: int, fault: Words) -> int:
    return fail(fault) if (a > GREATEST - b if b > 0 else a < ~GREATEST - b) else a + b


def checked_sub(a: int, b: int, fault: Words) -> int:
    return fail(fault) if (a > GREATEST + b if b < 0 else a < ~GREATEST + b) else a - b


def checked_mul(a: int, b: int, fault: Words) -> int:
    if (a | b) >> 31 == 0 or a == 0 or b == 0:
        return a * b
    if sym_min(a, b) < -GREATEST or magnitude(a) > GREATEST // magnitude(b):
        return fail(fault)
    return a * b


def checked_floordiv(a: int, b: int, fault: Words) -> int:
    return fail(fault) if b == 0 or a < -GREATEST else floordiv(a, b)


def checked_mod(a: int, b: int, fault: Words) -> int:
    return fail(fault) if b == 0 or a < -GREATEST else mod(a, b)


def checked_exact_float(whole: int, fault: Words) -> int:
    return fail(fault) if whole > EXACT or whole < -EXACT else float_of(whole)


def checked_float_truediv(a: int, b: int, fault: Words) -> int:
    return fail(fault) if float_eq(b, 0) else float_div(a, b)


def checked_float_pow(a: int, b: int, fault: Words) -> int:
    power = float_power(a, b)
    return fail(fault) if power & INFINITY == INFINITY else power
