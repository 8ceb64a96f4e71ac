"""The conversions that hardware lacks, as bit arithmetic for any backend."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeVar

from . import host
from .dtypes import FLOAT8_MAX, DType, float8_e4m3, float8_e5m2, float16, float32, int32

V = TypeVar("V")

_MANTISSA_BITS = 23
_BIAS = 127
_INFINITY = 0x7F800000
_MAGNITUDE = 0x7FFFFFFF
_QUIET = 0x00400000
_HIGH_HALF = 0xFFFF0000


class BitArithmetic(Protocol[V]):
    """Operations on 32-bit lanes, named as in LLVM. An integer operand is a bit pattern."""

    def constant(self, dtype: DType, bits: int) -> V: ...
    def binary(self, opcode: str, a: V, b: V | int) -> V: ...
    def compare(self, predicate: str, a: V, b: V | int) -> V: ...
    def select(self, condition: V, a: V, b: V | int) -> V: ...
    def reinterpret(self, value: V, dtype: DType) -> V: ...


class NarrowFloat(NamedTuple):
    """The encoding of a float of 8 or 16 bits."""

    bits: int
    mantissa_bits: int
    bias: int
    nan: int
    # Magnitudes from this code up are infinities and NaNs.
    first_special: int
    # Greater magnitudes are treated as this one, which rounds to the greatest result.
    ceiling: float

    def widen(self, ops: BitArithmetic[V], code: V) -> V:
        """Converts the code in an int32 to float32."""
        sign_bit = 1 << self.bits - 1
        magnitude = ops.binary("and", code, sign_bit - 1)
        shifted = ops.binary("shl", magnitude, self._dropped_bits)
        anchored = ops.reinterpret(ops.binary("or", magnitude, self._anchor), float32)
        subnormal = ops.binary("fsub", anchored, ops.constant(float32, self._anchor))

        bits = ops.binary("add", shifted, self._rebias)
        is_subnormal = ops.compare("slt", magnitude, 1 << self.mantissa_bits)
        bits = ops.select(is_subnormal, ops.reinterpret(subnormal, int32), bits)
        is_special = ops.compare("sge", magnitude, self.first_special)
        bits = ops.select(is_special, ops.binary("or", shifted, _INFINITY), bits)
        sign = ops.binary("shl", ops.binary("and", code, sign_bit), 32 - self.bits)
        return ops.reinterpret(ops.binary("or", bits, sign), float32)

    def narrow(self, ops: BitArithmetic[V], value: V) -> V:
        """Converts a float32 to the nearest code, in an int32."""
        bits = ops.reinterpret(value, int32)
        magnitude = ops.binary("and", bits, _MAGNITUDE)
        ceiling = host.bits_of(self.ceiling, float32)
        limited = ops.select(ops.compare("slt", magnitude, ceiling), magnitude, ceiling)
        rebiased = ops.binary("sub", limited, self._rebias)
        rounded = _add_rounding(ops, rebiased, self._dropped_bits)
        anchor = ops.constant(float32, self._anchor)
        anchored = ops.binary("fadd", ops.reinterpret(limited, float32), anchor)
        subnormal = ops.binary("sub", ops.reinterpret(anchored, int32), self._anchor)

        code = ops.binary("lshr", rounded, self._dropped_bits)
        least_normal = host.bits_of(2.0 ** (1 - self.bias), float32)
        is_subnormal = ops.compare("slt", limited, least_normal)
        code = ops.select(is_subnormal, subnormal, code)
        code = ops.select(ops.compare("sle", magnitude, _INFINITY), code, self.nan)
        sign = ops.binary("shl", ops.binary("lshr", bits, 31), self.bits - 1)
        return ops.binary("or", code, sign)

    @property
    def _dropped_bits(self) -> int:
        return _MANTISSA_BITS - self.mantissa_bits

    @property
    def _rebias(self) -> int:
        """What to add to a normal number's shifted code, to get its float32 bits."""
        return (_BIAS - self.bias) << _MANTISSA_BITS

    @property
    def _anchor(self) -> int:
        """The float32 whose last place is worth one subnormal.

        Adding it to a small number rounds that, and leaves its code in the low bits.
        """
        return host.bits_of(2.0 ** (1 - self.bias + self._dropped_bits), float32)


NARROW_FLOATS = {
    float16: NarrowFloat(16, 10, 15, nan=0x7E00, first_special=0x7C00, ceiling=65536.0),
    float8_e4m3: NarrowFloat(8, 3, 7, nan=0x7F, first_special=0x7F, ceiling=FLOAT8_MAX),
    float8_e5m2: NarrowFloat(8, 2, 15, nan=0x7E, first_special=0x7C, ceiling=65536.0),
}


def round_to_bfloat16(
    ops: BitArithmetic[V], value: V, has_short_nans: bool = False
) -> V:
    """An int32 whose high half is the nearest bfloat16, and whose low half is zero.

    A NaN would not survive the rounding, unless it is short: zero in its own low half.
    """
    bits = ops.reinterpret(value, int32)
    rounded = ops.binary("and", _add_rounding(ops, bits, dropped_bits=16), _HIGH_HALF)
    if has_short_nans:
        return rounded
    # Either way it keeps its sign, which copysign can see.
    nan = ops.binary("or", ops.binary("and", bits, _HIGH_HALF), _QUIET)
    return ops.select(ops.compare("ord", value, value), rounded, nan)


def round_to_odd(
    ops: BitArithmetic[V],
    convert: Callable[[V, DType, DType], V],
    value: V,
    source: DType,
) -> V:
    """Rounds to float32, keeping enough for a later, coarser rounding to be the only one."""
    nearest = convert(value, source, float32)
    back, bits = convert(nearest, float32, source), ops.reinterpret(nearest, int32)
    of_integers = "ult" if source.is_unsigned else "slt"
    less = "olt" if source.category == "float" else of_integers
    rose, fell = ops.compare(less, value, back), ops.compare(less, back, value)
    overshot = ops.select(ops.compare("slt", bits, 0), fell, rose)
    odd = ops.binary("or", ops.select(overshot, ops.binary("sub", bits, 1), bits), 1)
    return ops.reinterpret(ops.select(ops.binary("or", rose, fell), odd, bits), float32)


def saturate(
    ops: BitArithmetic[V], value: V, source: DType, whole: V, target: DType
) -> V:
    """Corrects `whole`, the truncated value, where that is NaN or out of range."""

    def number(bound: float, dtype: DType) -> V:
        return ops.constant(dtype, host.bits_of(bound, dtype))

    low, high = target.limits
    is_low = ops.compare("ole", value, number(float(low), source))
    is_high = ops.compare("ole", number(float(high + 1), source), value)
    whole = ops.select(ops.compare("ord", value, value), whole, 0)
    whole = ops.select(is_low, number(low, target), whole)
    return ops.select(is_high, number(high, target), whole)


def _add_rounding(ops: BitArithmetic[V], bits: V, dropped_bits: int) -> V:
    """Adds what makes dropping the low bits round to nearest, ties to even."""
    half = 1 << dropped_bits - 1
    # With an even last place and nothing below the half, dropping alone is right.
    may_rise = ops.compare("ne", ops.binary("and", bits, 3 * half - 1), 0)
    return ops.select(may_rise, ops.binary("add", bits, half), bits)
