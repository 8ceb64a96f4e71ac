"""The meaning of each opcode. One that matches no pattern here is rejected."""

import functools
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import ml_dtypes
import numpy as np

from . import numerics
from .model import DTYPES, Array, Mask, Operation, Rejected

INTEGER = "[su](?:16|32|64)"
ANY_INTEGER = "[su](?:8|16|32|64)"
BITS = "b(?:16|32|64)"
FLOAT = "f32|f64"
VALUE = f"{INTEGER}|{BITS}|{FLOAT}"

ROUNDINGS = {"rni": np.rint, "rzi": np.trunc, "rmi": np.floor, "rpi": np.ceil}
COMPARISONS: dict[str, Callable[..., Array]] = {
    "eq": np.equal,
    "ne": lambda a, b: (a < b) | (a > b),
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
    "lo": np.less,
    "ls": np.less_equal,
    "hi": np.greater,
    "hs": np.greater_equal,
    "equ": lambda a, b: ~((a < b) | (a > b)),
    "neu": np.not_equal,
    "ltu": lambda a, b: ~(a >= b),
    "leu": lambda a, b: ~(a > b),
    "gtu": lambda a, b: ~(a <= b),
    "geu": lambda a, b: ~(a < b),
    "num": lambda a, b: (a == a) & (b == b),
    "nan": lambda a, b: (a != a) | (b != b),
}
UFUNCS: dict[str, np.ufunc] = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "mul.lo": np.multiply,
    "div": np.divide,
    "sqrt": np.sqrt,
    "rcp": np.reciprocal,
    "neg": np.negative,
    "abs": np.absolute,
    "min": np.minimum,
    "max": np.maximum,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    "not": np.invert,
}

_Build = Callable[..., Operation]
_meanings: list[tuple[re.Pattern[str], _Build]] = []


def opcode(pattern: str) -> Callable[[_Build], _Build]:
    """The function is given the pattern's groups, and returns an operation."""

    def register(build: _Build) -> _Build:
        _meanings.append((re.compile(pattern), build))
        return build

    return register


@functools.cache
def decode(text: str) -> Operation:
    for pattern, build in _meanings:
        if match := pattern.fullmatch(text):
            return build(*match.groups())
    if re.fullmatch(rf"(add|sub|mul)\.({FLOAT})", text):
        raise Rejected(f"{text} needs .rn, or ptxas may contract it")
    raise Rejected(f"unknown instruction {text}")


def _of_one_type(
    function: Callable[..., Any], type: str, arity: int, **traits: Any
) -> Operation:
    return Operation(function, (type,), (type,) * arity, **traits)


# Arithmetic


@opcode(rf"(add|sub|mul\.lo|min|max)\.({INTEGER})")
@opcode(rf"(add|sub|mul|div|sqrt|rcp)\.rn\.({FLOAT})")
@opcode(rf"(neg|abs)\.(s16|s32|s64|{FLOAT})")
@opcode(rf"(and|or|xor|not)\.(pred|{BITS})")
def _as_in_numpy(name: str, type: str) -> Operation:
    return _of_one_type(UFUNCS[name], type, UFUNCS[name].nin)


@opcode(r"rcp\.approx\.ftz\.f32")
def _rough_reciprocal() -> Operation:
    return _of_one_type(numerics.rough_reciprocal, "f32", 1)


@opcode(rf"mul\.hi\.({INTEGER})")
def _multiply_high(type: str) -> Operation:
    return _of_one_type(numerics.multiply_high, type, 2)


@opcode(r"mul\.wide\.([su])32")
def _multiply_wide(sign: str) -> Operation:
    return Operation(numerics.multiply_wide, (f"{sign}64",), (f"{sign}32",) * 2)


@opcode(r"mad\.wide\.s32")
def _multiply_wide_add() -> Operation:
    def function(a: Array, b: Array, c: Array) -> Array:
        return numerics.multiply_wide(a, b) + c

    return Operation(function, ("s64",), ("s32", "s32", "s64"))


@opcode(r"ex2\.approx(\.ftz)?\.f32")
def _rough_power_of_two(flushes: str | None) -> Operation:
    function = partial(numerics.rough_power_of_two, flushes=bool(flushes))
    return _of_one_type(function, "f32", 1)


@opcode(rf"mad\.lo\.({INTEGER})")
def _multiply_add(type: str) -> Operation:
    return _of_one_type(lambda a, b, c: a * b + c, type, 3)


@opcode(r"dp4a\.u32\.s32")
def _dot_of_bytes() -> Operation:
    def dot(a: Array, b: Array, total: Array) -> Array:
        for at in 0, 8, 16, 24:
            total = total + (a >> at & 255).astype(np.int32) * (b >> at).astype(np.int8)
        return total

    return Operation(dot, ("s32",), ("u32", "s32", "s32"))


@opcode(rf"(div|rem)\.({INTEGER})")
def _divide(name: str, type: str) -> Operation:
    function = numerics.quotient if name == "div" else numerics.remainder
    return _of_one_type(function, type, 2, has_effects=True)


@opcode(rf"(shl)\.({BITS})")
@opcode(rf"(shr)\.({BITS}|{INTEGER})")
def _shift(name: str, type: str) -> Operation:
    direction = np.left_shift if name == "shl" else np.right_shift
    return Operation(partial(numerics.shift, direction), (type,), (type, "u32"))


@opcode(rf"fma\.rn\.({FLOAT})")
def _fma(type: str) -> Operation:
    return _of_one_type(numerics.fma32 if type == "f32" else numerics.fma64, type, 3)


@opcode(rf"(min|max)()\.({FLOAT})")
@opcode(r"(min|max)(\.NaN)\.(f32)")
def _float_extreme(name: str, nan: str, type: str) -> Operation:
    function = partial(numerics.float_extreme, name == "max", bool(nan))
    return _of_one_type(function, type, 2, min_target=80 if nan else 75)


@opcode(rf"copysign\.({FLOAT})")
def _copy_sign(type: str) -> Operation:
    return _of_one_type(numerics.copy_sign, type, 2, moves_bits=True)


@opcode(rf"setp\.(eq|ne)\.({BITS})")
@opcode(rf"setp\.(eq|ne|lt|le|gt|ge)\.({INTEGER}|{FLOAT})")
@opcode(r"setp\.(lo|ls|hi|hs)\.(u16|u32|u64)")
@opcode(rf"setp\.(equ|neu|ltu|leu|gtu|geu|num|nan)\.({FLOAT})")
def _compare(name: str, type: str) -> Operation:
    return Operation(COMPARISONS[name], ("pred",), (type, type))


# Moves


@opcode(rf"selp\.({VALUE})")
def _select(type: str) -> Operation:
    def select(a: Array, b: Array, condition: Array) -> Array:
        return np.where(condition, a, b)

    return Operation(select, (type,), (type, type, "pred"), moves_bits=True)


@opcode(rf"mov\.(pred|{VALUE})")
def _move(type: str) -> Operation:
    return _of_one_type(lambda value: value, type, 1, moves_bits=True)


# The parser tells the two vector forms of mov apart by their braces.
@opcode(r"mov\.b(32|64) pack")
def _pack(bits: str) -> Operation:
    half, whole = int(bits) // 2, DTYPES[f"b{bits}"]

    def pack(low: Array, high: Array) -> Array:
        return high.astype(whole) << half | low

    return Operation(pack, (f"b{bits}",), (f"b{half}",) * 2)


@opcode(r"mov\.b(32|64) unpack")
def _unpack(bits: str) -> Operation:
    half = int(bits) // 2

    def unpack(value: Array) -> Array:
        return [part.astype(DTYPES[f"b{half}"]) for part in (value, value >> half)]

    return Operation(unpack, (f"b{half}",) * 2, (f"b{bits}",))


# Conversions


def _conversion(
    function: Callable[..., Any], to: str, source: str, **traits: Any
) -> Operation:
    return Operation(function, (to,), (source,), is_relaxed=True, **traits)


@opcode(rf"cvt\.({ANY_INTEGER})\.({ANY_INTEGER})")
@opcode(rf"cvt\.rn\.({FLOAT})\.({ANY_INTEGER})")
@opcode(r"cvt\.(f32|f64)\.(f16)")
@opcode(r"cvt\.(f64)\.(f32)")
@opcode(r"cvt\.rn\.(f16|f32)\.(f64)")
@opcode(r"cvt\.rn\.(f16)\.(f32)")
def _convert(to: str, source: str) -> Operation:
    return _conversion(lambda value: value.astype(DTYPES[to]), to, source)


@opcode(rf"cvt\.(r[nzmp]i)\.({ANY_INTEGER})\.({FLOAT})")
def _float_to_integer(rounding: str, to: str, source: str) -> Operation:
    def convert(value: Array) -> Array:
        return numerics.float_to_integer(ROUNDINGS[rounding](value), DTYPES[to])

    return _conversion(convert, to, source)


@opcode(rf"cvt\.(r[nzmp]i)\.({FLOAT})\.\2")
def _round(rounding: str, type: str) -> Operation:
    return _conversion(ROUNDINGS[rounding], type, type)


@opcode(r"cvt\.rn\.bf16\.f32")
def _to_bfloat16() -> Operation:
    return _conversion(numerics.to_bfloat16, "bf16", "f32", min_target=80)


@opcode(r"cvt\.rn\.(b?f16)x2\.f32")
def _round_pair(type: str) -> Operation:
    def narrow(values: Array) -> Array:
        if type == "bf16":
            return numerics.to_bfloat16(values)
        return values.astype(np.float16).view(np.uint16)

    def convert(high: Array, low: Array) -> Array:
        return narrow(high).astype(np.uint32) << 16 | narrow(low)

    return Operation(convert, ("b32",), ("f32", "f32"), min_target=80)


@opcode(r"(add|sub|mul)\.rn\.(b?f16)x2")
def _on_pairs(name: str, type: str) -> Operation:
    narrow = np.float16 if type == "f16" else ml_dtypes.bfloat16

    def function(*words: Array) -> Array:
        halves = (
            np.ascontiguousarray(item).view(narrow)
            for item in np.broadcast_arrays(*words)
        )
        made = UFUNCS[name](*(item.astype(np.float64) for item in halves))
        bits = np.where(np.isnan(made), 0x7FFF, made.astype(narrow).view(np.uint16))
        return bits.astype(np.uint16).view(np.uint32)

    return _of_one_type(function, "b32", 2, min_target=75 if type == "f16" else 90)


@opcode(r"cvt\.f32\.bf16")
def _from_bfloat16() -> Operation:
    return _conversion(numerics.from_bfloat16, "f32", "bf16", min_target=80)


# Memory, and other threads

_ACCESS = rf"(?:\.v([24]))?\.([bsu]8|{VALUE})"
_ACCESS_TRAITS = {"has_effects": True, "moves_bits": True, "is_relaxed": True}


def _elements(count: str | None, type: str) -> tuple[tuple[str, ...], np.dtype[Any]]:
    """The operands' types, and the NumPy type that keeps their bits and extension."""
    number, dtype = int(count or 1), DTYPES[type.replace("f", "b")]
    if number * dtype.itemsize > 16:
        raise Rejected("an access is at most 16 bytes")
    return (type,) * number, dtype


@opcode(rf"ld\.(param|global|global\.nc|shared){_ACCESS}")
def _load(space: str, count: str | None, type: str) -> Operation:
    types, dtype = _elements(count, type)

    def load(threads: Any, active: Mask, base: Array, offset: Array) -> Array:
        values = threads.spaces[space].load(active, base + offset, dtype, len(types))
        return values if count else values[0]

    return Operation(load, types, (f"[{space}]",), **_ACCESS_TRAITS)


@opcode(rf"st\.(global|shared){_ACCESS}")
def _store(space: str, count: str | None, type: str) -> Operation:
    types, _ = _elements(count, type)

    def store(
        threads: Any, active: Mask, base: Array, offset: Array, *values: Array
    ) -> None:
        threads.spaces[space].store(active, base + offset, values)

    return Operation(store, (), (f"[{space}]", *types), **_ACCESS_TRAITS)


@opcode(r"atom\.global\.cas\.(b32|b64)")
def _compare_and_swap(type: str) -> Operation:
    def swap(
        threads: Any,
        active: Mask,
        base: Array,
        offset: Array,
        expected: Array,
        new: Array,
    ) -> Array:
        return threads.spaces["global"].swap(active, base + offset, expected, new)

    return Operation(swap, (type,), ("[global]", type, type), has_effects=True)


@opcode(r"shfl\.sync\.bfly\.b32")
def _shuffle() -> Operation:
    def shuffle(threads: Any, *operands: Array) -> Array:
        return threads.butterfly(*operands)

    return _of_one_type(shuffle, "b32", 4, has_effects=True)


@opcode(r"bar\.sync")
def _barrier() -> Operation:
    def barrier(threads: Any, active: Mask, number: Array) -> None:
        threads.barrier(active)

    return Operation(barrier, (), ("u32",), has_effects=True)
