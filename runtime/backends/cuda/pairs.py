"""16-bit floats, two to a register.

ptxas does not see through shifts, so this remembers where each value came from. What is
then left unused, ptxas drops.
"""

from collections.abc import Callable, Sequence

from lanefuse.generated.model import Op
from lanefuse.generated.ops import ADD_OP, MULTIPLY_OP, SUBTRACT_OP

from ...core.dtypes import DType, bfloat16, float16, float32, int32
from ..simt.code import Code, Value

TYPES = {float16: "f16x2", bfloat16: "bf16x2"}
# float32 has over twice their digits, so rounding by way of it gives the same as these.
_OPCODES = {ADD_OP: "add", SUBTRACT_OP: "sub", MULTIPLY_OP: "mul"}


class Pairs:
    def __init__(self, code: Code, emit: Callable[..., Value], target: int) -> None:
        self._code, self._emit, self._target = code, emit, target
        # Of a narrow float: what it was rounded from, the float32 that it is already, and
        # the word that has it beside another.
        self._unrounded: dict[Value, Value] = {}
        self._widened: dict[Value, Value] = {}
        self._words: dict[tuple[Value, ...], Value] = {}
        # Of a float32: the narrow float that it is, or the op and arguments that made it.
        self._narrow: dict[tuple[Value, DType], Value] = {}
        self._made: dict[Value, tuple[str, Sequence[Value]]] = {}

    def widen(self, value: Value, dtype: DType) -> Value:
        if dtype is float16:
            half = self._emit(float16, "cvt.u16.u32", value)
            wide = self._emit(float32, "cvt.f32.f16", half)
        elif value in self._widened:
            wide = self._widened[value]
        else:
            wide = self._code.reinterpret(self._code.binary("shl", value, 16), float32)
        self._narrow[wide, dtype] = value
        return wide

    def narrow(self, value: Value, dtype: DType) -> Value:
        """Rounding a pair is as quick as any other instruction, and rounding one is slow."""
        high = self._round(self._code.constant(float32, 0), value, dtype)
        narrow = self._code.binary("lshr", high, 16)
        self._unrounded[narrow] = value
        if dtype is bfloat16:
            self._widened[narrow] = self._code.reinterpret(high, float32)
        return narrow

    def note_result(self, result: Value, op: Op, args: Sequence[Value]) -> None:
        if op in _OPCODES:
            self._made[result] = _OPCODES[op], args

    def note_halves(self, halves: Sequence[Value], word: Value, dtype: DType) -> None:
        self._words[*halves,] = word
        if dtype is bfloat16:
            high = self._code.binary("and", word, 0xFFFF0000)
            self._widened[halves[1]] = self._code.reinterpret(high, float32)

    def pack(
        self,
        pair: tuple[Value, ...],
        dtype: DType,
        done: dict[tuple[Value, ...], Value],
    ) -> Value:
        """`done` has the words made so far in this block."""
        if word := self._words.get(pair) or done.get(pair):
            return word
        if not all(each in self._unrounded for each in pair):
            return Code.pack(self._code, pair, dtype)
        low, high = (self._unrounded[each] for each in pair)
        opcode, args = self._on_narrow(low, dtype)
        other_opcode, other_args = self._on_narrow(high, dtype)
        if opcode and opcode == other_opcode:
            words = [
                self.pack(it, dtype, done) for it in zip(args, other_args, strict=True)
            ]
            done[pair] = self._emit(int32, f"{opcode}.rn.{TYPES[dtype]}", *words)
        else:
            done[pair] = self._round(low, high, dtype)
        return done[pair]

    def _on_narrow(self, value: Value, dtype: DType) -> tuple[str, list[Value]]:
        """The instruction that gives it, rounded, from narrow floats; if there is one."""
        opcode, args = self._made.get(value, ("", ()))
        has_it = dtype is float16 or self._target >= 90
        if has_it and all((each, dtype) in self._narrow for each in args):
            return opcode, [self._narrow[each, dtype] for each in args]
        return "", []

    def _round(self, low: Value, high: Value, dtype: DType) -> Value:
        return self._emit(int32, f"cvt.rn.{TYPES[dtype]}.f32", high, low)
