"""16-bit floats, two to a register.

ptxas does not see through shifts, so this remembers where each value came from. What is
then left unused, ptxas drops.
"""

from collections.abc import Callable, Sequence

from ...core.dtypes import DType, bfloat16, float16, float32, int32
from ...ir.kernel import Call
from ...planner.dialect import Dialect
from ..simt.code import Code, Value

TYPES = {float16: "f16x2", bfloat16: "bf16x2"}
Pair = tuple[Value, ...]
# A function that writes a call's snippet for a kind of pair, and returns the word that it gives.
Inline = Callable[[Call, Sequence[Value], DType, str], Value]


class Pairs:
    def __init__(
        self, code: Code, dialect: Dialect, emit: Callable[..., Value], inline: Inline
    ) -> None:
        self._code, self._dialect = code, dialect
        self._emit, self._inline = emit, inline
        # For each narrow float: what it was rounded from, the float32 that it is already, and
        # the word that has it beside another.
        self._unrounded: dict[Value, Value] = {}
        self._widened: dict[Value, Value] = {}
        self._words: dict[Pair, Value] = {}
        # For each float32: the narrow float that it is, or the call and arguments that made it.
        self._narrow: dict[tuple[Value, DType], Value] = {}
        self._made: dict[Value, tuple[Call, Sequence[Value]]] = {}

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
        """Rounds one value as half of a pair, which is quicker than rounding it alone."""
        high = self._round(self._code.constant(float32, 0), value, dtype)
        narrow = self._code.binary("lshr", high, 16)
        self._unrounded[narrow] = value
        if dtype is bfloat16:
            self._widened[narrow] = self._code.reinterpret(high, float32)
        return narrow

    def note_result(self, result: Value, call: Call, args: Sequence[Value]) -> None:
        self._made[result] = call, args

    def note_halves(self, halves: Sequence[Value], word: Value, dtype: DType) -> None:
        self._words[*halves,] = word
        if dtype is bfloat16:
            high = self._code.binary("and", word, 0xFFFF0000)
            self._widened[halves[1]] = self._code.reinterpret(high, float32)

    def pack(self, pair: Pair, dtype: DType, done: dict[Pair, Value]) -> Value:
        """Returns the word that holds two narrow floats. `done` has the words made so far in this block."""
        if word := self._words.get(pair) or done.get(pair):
            return word
        if not all(half in self._unrounded for half in pair):
            return Code.pack(self._code, pair, dtype)
        low, high = (self._unrounded[half] for half in pair)
        call, args = self._on_narrow(low, dtype)
        other_call, other_args = self._on_narrow(high, dtype)
        if call and call == other_call:
            pairs = zip(args, other_args, strict=True)
            words = [self.pack(halves, dtype, done) for halves in pairs]
            done[pair] = self._inline(call, words, int32, f"{dtype}x2")
        else:
            done[pair] = self._round(low, high, dtype)
        return done[pair]

    def _on_narrow(self, value: Value, dtype: DType) -> tuple[Call | None, list[Value]]:
        """The call that made a value and its narrow arguments, if it has a snippet for pairs."""
        call, args = self._made.get(value, (None, ()))
        has_snippet = call and self._dialect.snippet(call, f"{dtype}x2")
        if has_snippet and all((arg, dtype) in self._narrow for arg in args):
            return call, [self._narrow[arg, dtype] for arg in args]
        return None, []

    def _round(self, low: Value, high: Value, dtype: DType) -> Value:
        return self._emit(int32, f"cvt.rn.{TYPES[dtype]}.f32", high, low)
