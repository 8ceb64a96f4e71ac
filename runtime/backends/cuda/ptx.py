"""The skeleton's operations in PTX."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from ...core.dtypes import DType, bool_, float16, float32, float64, int32, int64
from ...ir.kernel import Call
from ...planner.dialect import Dialect
from ..simt.code import ENTRY, WORD_BYTES, Address, Arm, Code, Value, held_as
from ..simt.record import RECORD_WORD_BYTES
from . import pairs
from .registers import TYPES, Registers

# The first with sm_90. Every CUDA 12 driver reads it.
VERSION = "7.8"

_ACCESS_TYPES = {1: "u8", 2: "u16", 4: "b32", 8: "v2.b32", 16: "v4.b32"}
# Without .rn, ptxas may contract a product and a sum.
_BINARY = {
    "add": "add.s",
    "sub": "sub.s",
    "mul": "mul.lo.s",
    "udiv": "div.u",
    "smin": "min.s",
    "and": "and.b",
    "or": "or.b",
    "xor": "xor.b",
    "shl": "shl.b",
    "lshr": "shr.u",
    "ashr": "shr.s",
    "fadd": "add.rn.f",
    "fsub": "sub.rn.f",
}
# The others are LLVM's, less the letter for signed, unsigned or ordered.
_PREDICATES = {"ord": "num", "une": "neu"}


class Ptx(Code):
    index = int64

    def __init__(self, dialect: Dialect, target: int) -> None:
        self._dialect, self._target = dialect, target
        self._registers = Registers()
        self._lines: list[str] = []
        self._labels = (f"L{number}" for number in itertools.count())
        # The names of the registers that snippets declare for themselves.
        self._temporaries = (f"%t{number}" for number in itertools.count(1))
        self._pairs = pairs.Pairs(self, dialect, self._value, self._inline)

    def text(self, record_words: int, max_threads: int) -> str:
        declarations = list(self._registers.declarations())
        if self.shared_words:
            nbytes = self.shared_words * WORD_BYTES
            declarations.append(f".shared .align 8 .b8 exchange[{nbytes}];")
        for name, count, words in self.tables():
            declarations.append(f".global .align 4 .s32 {name}[{count}] = {{{words}}};")
        lines = [
            f".version {VERSION}",
            f".target sm_{self._target}",
            ".address_size 64",
            "",
            f".visible .entry {ENTRY}(.param .align 8 .b8 record[{record_words * RECORD_WORD_BYTES}])",
            f".maxntid {max_threads}, 1, 1",
            *[f".minnctapersm {self.resident_groups}"] * bool(self.resident_groups),
            "{",
            *(f"  {line}" for line in declarations),
            *self._lines,
            "  ret;",
            "}\n",
        ]
        return "\n".join(lines)

    def comment(self, text: str) -> None:
        self._lines.append(f"  // {text}")

    # Arithmetic

    def constant(self, dtype: DType, bits: int) -> Value:
        dtype = held_as(dtype)
        literal = {float32: f"0f{bits:08X}", float64: f"0d{bits:016X}"}.get(dtype)
        text = literal or _integer(bits, dtype)
        return self._value(dtype, f"mov.{TYPES[dtype]}", text)

    def binary(self, opcode: str, a: Value, b: Value | int) -> Value:
        is_logical = a.dtype is bool_
        name = f"{opcode}.pred" if is_logical else f"{_BINARY[opcode]}{_bits(a.dtype)}"
        return self._value(a.dtype, name, a, b)

    def multiply_high(self, a: Value, b: Value) -> Value:
        return self._value(int32, "mul.hi.u32", a, b)

    def compare(self, predicate: str, a: Value, b: Value | int) -> Value:
        test = _PREDICATES.get(predicate) or predicate.lstrip("suo")
        return self._value(bool_, f"setp.{test}.{TYPES[a.dtype]}", a, b)

    def select(self, condition: Value, a: Value, b: Value | int) -> Value:
        if a.dtype is not bool_:
            return self._value(a.dtype, f"selp.{TYPES[a.dtype]}", a, b, condition)
        chosen = self._value(bool_, "mov.pred", b)
        self._do(f"@{condition.name} mov.pred", chosen, a)
        return chosen

    def reinterpret(self, value: Value, dtype: DType) -> Value:
        if value.dtype is dtype:
            return value
        return self._value(dtype, f"mov.b{_bits(dtype)}", value)

    def cast(self, value: Value, dtype: DType) -> Value:
        source = value.dtype
        if source is dtype:
            return value
        if dtype.category == "int":
            rounding = ".rzi" if source.category == "float" else ""
        else:
            rounding = "" if source is float32 else ".rn"
        opcode = f"cvt{rounding}.{TYPES[dtype]}.{TYPES[source]}"
        return self._value(dtype, opcode, value)

    def advance(self, start: Value, count: Value, step: Value | int) -> Value:
        """Uses a widening multiply-add where it can, which ptxas does not find for itself."""
        step_dtype = step.dtype if isinstance(step, Value) else int32
        if start.dtype is int64 and count.dtype is step_dtype is int32:
            return self._value(int64, "mad.wide.s32", count, step, start)
        return super().advance(start, count, step)

    def convert(self, value: Value, source: DType, target: DType) -> Value:
        if source in pairs.TYPES:
            return self._pairs.widen(value, source)
        if target in pairs.TYPES and self._target >= 80:
            return self._pairs.narrow(value, target)
        if target is float16:
            half = self._value(float16, "cvt.rn.f16.f32", value)
            return self._value(int32, "cvt.u32.u16", half)
        return super().convert(value, source, target)

    def pack(self, fields: Sequence[Value], dtype: DType) -> Value:
        if len(fields) == 2 and dtype in pairs.TYPES:
            return self._pairs.pack(tuple(fields), dtype, {})
        return super().pack(fields, dtype)

    def unpack(self, word: Value, dtype: DType) -> list[Value]:
        fields = super().unpack(word, dtype)
        if dtype in pairs.TYPES:
            self._pairs.note_halves(fields, word, dtype)
        return fields

    def primitive(self, call: Call, args: Sequence[Value], dtype: DType) -> Value:
        out = self._inline(call, args, dtype)
        self._pairs.note_result(out, call, args)
        return out

    def _inline(
        self, call: Call, args: Sequence[Value], dtype: DType, pair: str = ""
    ) -> Value:
        out = self._registers.new(dtype)
        lane, names = call.lane, (arg.name for arg in args)
        floats, new_name = "b32" if pair else TYPES[lane], self._temporaries.__next__
        types = {"F": floats, "I": f"b{_bits(lane)}", "B": "pred", "N": "1"}
        others = {"out": out.name, **types}
        snippet = self._dialect.emit_lane_op(call, names, others, new_name, pair)
        self._lines += (f"  {line}" for line in snippet.splitlines())
        return out

    def entry(self, table: bytes, index: Value) -> Value:
        start = self._value(int64, "mov.u64", self.table(table))
        place = self.advance(start, index, WORD_BYTES)
        return self._value(int32, "ld.global.nc.b32", f"[{place.name}]")

    def split(self, value: Value) -> list[Value]:
        if _bits(value.dtype) == 32:
            return [self.reinterpret(value, int32)]
        words = [self._registers.new(int32) for _ in range(2)]
        self._do("mov.b64", _vector(words), value)
        return words

    def join(self, words: Sequence[Value], dtype: DType) -> Value:
        if len(words) == 1:
            return self.reinterpret(words[0], dtype)
        return self._value(dtype, "mov.b64", _vector(words))

    # Control

    def variable(self, dtype: DType) -> Value:
        return self._registers.new(dtype)

    def assign(self, variable: Value, value: Value) -> None:
        self._do(f"mov.{TYPES[value.dtype]}", variable, value)

    @contextmanager
    def when(self, condition: Value) -> Iterator[None]:
        end = next(self._labels)
        self._do(f"@!{condition.name} bra", end)
        yield
        self._lines.append(f"{end}:")

    def branch(self, condition: Value, then: Arm, otherwise: Arm) -> None:
        end = next(self._labels)
        with self.when(condition):
            then()
            self._do("bra", end)
        otherwise()
        self._lines.append(f"{end}:")

    @contextmanager
    def repeat_while(self, condition: Callable[[], Value]) -> Iterator[None]:
        top = next(self._labels)
        self._lines.append(f"{top}:")
        with self.when(condition()):
            yield
            self._do("bra", top)

    # Arguments and memory

    def argument(
        self, position: int, dtype: DType, beyond: Value | None = None
    ) -> Value:
        start = "record"
        if beyond:
            distance = self._value(int64, "mul.wide.s32", beyond, RECORD_WORD_BYTES)
            record = self._value(int64, "mov.u64", start)
            start = self.add(record, distance).name
        place = f"[{start}+{position * RECORD_WORD_BYTES}]"
        return self._value(dtype, f"ld.param.{TYPES[dtype]}", place)

    def load(self, address: Address, nbytes: int) -> list[Value]:
        words = [self._registers.new(int32) for _ in range(0, nbytes, WORD_BYTES)]
        self._do(f"ld.global.{_ACCESS_TYPES[nbytes]}", _vector(words), _place(address))
        return words

    def store(self, address: Address, nbytes: int, words: Sequence[Value]) -> None:
        self._do(f"st.global.{_ACCESS_TYPES[nbytes]}", _place(address), _vector(words))

    def swap(self, address: Address, expected: Value, new: Value) -> Value:
        opcode = f"atom.global.cas.b{_bits(new.dtype)}"
        seen = self._value(new.dtype, opcode, _place(address), expected, new)
        is_done = self.compare("eq", seen, expected)
        self.assign(expected, seen)
        return is_done

    # Threads

    def group(self) -> Value:
        return self._value(int32, "mov.u32", "%ctaid.x")

    def thread(self) -> Value:
        return self._value(int32, "mov.u32", "%tid.x")

    def shuffle(self, word: Value, distance: Value) -> Value:
        return self._value(int32, "shfl.sync.bfly.b32", word, distance, 31, 0xFFFFFFFF)

    def barrier(self) -> None:
        self._do("bar.sync", 0)

    def load_shared(self, position: Value) -> Value:
        return self._value(int32, "ld.shared.b32", self._shared_place(position))

    def store_shared(self, position: Value, word: Value) -> None:
        self._do("st.shared.b32", self._shared_place(position), word)

    def _shared_place(self, position: Value) -> str:
        start = self._value(int32, "mov.u32", "exchange")
        return f"[{self._value(int32, 'mad.lo.s32', position, WORD_BYTES, start).name}]"

    def _do(self, opcode: str, *operands: Value | int | str) -> None:
        names = [arg.name if isinstance(arg, Value) else str(arg) for arg in operands]
        self._lines.append(f"  {opcode} {', '.join(names)};")

    def _value(self, dtype: DType, opcode: str, *operands: Value | int | str) -> Value:
        result = self._registers.new(dtype)
        self._do(opcode, result, *operands)
        return result


def _bits(dtype: DType) -> int:
    return 8 * dtype.block_bytes


def _integer(bits: int, dtype: DType) -> int | str:
    """A negative number goes in hexadecimal, since the lowest has no decimal literal."""
    return hex(bits) if bits >> _bits(dtype) - 1 else bits


def _vector(words: Sequence[Value]) -> str:
    names = ", ".join(word.name for word in words)
    return names if len(words) == 1 else f"{{{names}}}"


def _place(address: Address) -> str:
    return f"[{address.at.name}+{address.displacement}]"
