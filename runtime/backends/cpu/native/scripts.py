"""Encodes the launch scripts that extension/replay.py follows.

A script is its bytes, and then whatever it must keep alive. Its instructions work on numbered
64-bit words: first those read from the call, then the result, the objects that it makes, and its
constants and other numbers. Every instruction that may decline comes before any effect.
"""

import array
import operator
import struct
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from ....core.dtypes import int8
from ....core.layout import Layout
from ....core.symbols import ShapeEnv, Symbol, refuse, require, steps_to
from ....ir.kernel import Launch
from ...interface import Script, ScriptBuilder, Word
from ..record import Prepared
from .structs import WRITABLE

# A shape environment's operations.
Operation = IntEnum(
    "Operation",
    """ADD SUB MUL FLOORDIV MOD SYM_MIN SYM_MAX DIVISOR_FROM EQ LT LE EXACT_FLOAT FLOAT_ADD
    FLOAT_SUB FLOAT_MUL FLOAT_TRUEDIV FLOAT_POW FLOAT_EQ FLOAT_LT FLOAT_LE FLOAT_SAME_BITS""",
)
# The builder shows what each of these takes.
Code = IntEnum(
    "Code",
    """ADDRESS MEMORY EXPECT APART LAUNCH DROP GIVE CALL NEW SCRATCH VIEW TENSOR BOX BOX_INTEGER
    HITS TUPLE ITEM ASSIGN ADVANCE""",
)
# Python would raise where one of these declines, whether or not anything reads it.
_MAY_RAISE = {operator.floordiv, operator.mod, operator.truediv, operator.pow}
# Below this, malloc is as good as the pool and much quicker.
POOLED_BYTES = 64 << 10
MAX_SCRATCH_WORDS = 1 << 12

_Instruction = tuple[Code, Word, list[Word]]


class ScriptHead(NamedTuple):
    """The first values of the script's own words follow, then its steps, and then its instructions."""

    preset_words: int
    objects: int
    scratch_words: int
    room_words: int  # for its own words, its scratch memory, and then one instruction's operands
    step_words: int
    code_words: int  # of both


class Step(NamedTuple):
    """Some arithmetic, on words that are given by their numbers."""

    operation: int
    result: int
    left: int
    right: int
    guard: int  # one more than a comparison must give, or else 0


class InstructionHead(NamedTuple):
    """The number of each operand's word follows."""

    code: int
    target: int  # the number of the word that it sets
    operands: int


class NativeBuilder(ScriptBuilder):
    def __init__(
        self, prepare: Callable[[Launch], Prepared], lend: Callable[[int], object]
    ) -> None:
        self._prepare, self._lend = prepare, lend
        self._read: list[Word] = []
        self._objects: list[Word] = []
        self._numbers: dict[Word, int] = {}  # with the value that each starts with
        self._constants: dict[bytes, Word] = {}
        self._symbols: dict[int, Word] = {}
        self._instructions: list[_Instruction] = []
        self._held: list[object] = []
        # By id, since a plan's equal launches are one object. Each has its record's words.
        self._launches: dict[int, tuple[Launch, Prepared, list[Word]]] = {}
        self._scratch_words = 0
        self._nothing = self._number()

    def read(self, variable: object = None) -> Word:
        self._read.append(word := Word())
        if type(variable) is Symbol:
            self._symbols[variable.number] = word
        return word

    def constant(self, value: object) -> Word:
        self._held.append(value)
        return self._word(id(value))

    def boxed(self, number: object) -> Word:
        return self._made(
            Code.BOX_INTEGER if isinstance(number, int) else Code.BOX, number
        )

    def packed(self, *items: Word) -> Word:
        return self._made(Code.TUPLE, *items)

    def item(self, items: Word, index: int) -> Word:
        return self._emit(Code.ITEM, self._number(), items, index)

    def assign(self, cells: Word, index: int, value: Word) -> None:
        self._emit(Code.ASSIGN, self._nothing, cells, index, value)

    def advance(self, cells: Word, iterator: int, target: int, otherwise: Word) -> Word:
        return self._made(Code.ADVANCE, cells, iterator, target, otherwise)

    def address(self, memory: Word) -> Word:
        return self._emit(Code.ADDRESS, self._number(), memory)

    def memory(self, tensor: Word) -> Word:
        return self._made(Code.MEMORY, tensor)

    def expect(self, word: Word, value: object) -> None:
        self.expect_distance(word, self.constant(value), 0)

    def expect_distance(self, start: Word, end: Word, nbytes: int) -> None:
        self._emit(Code.EXPECT, self._nothing, start, end, nbytes)

    def expect_apart(self, written: Sequence[Any], others: Sequence[Any]) -> None:
        spans = (part for span in (*written, *others) for part in span)
        self._emit(Code.APART, self._nothing, len(written), *spans)

    def new(self, layout: Layout, is_numpys: bool = False) -> Word:
        lend = 0 if is_numpys else self.constant(self._lend)
        return self._made(Code.NEW, lend, layout.nbytes, *self._axes(layout))

    def view(
        self, base: Word, address: Word, offset: int, layout: Layout, writable: bool
    ) -> Word:
        flags = WRITABLE * writable
        return self._made(Code.VIEW, base, address, offset, flags, *self._axes(layout))

    def scratch(self, nbytes: int) -> Word | None:
        start, end = self._scratch_words, self._scratch_words + (nbytes + 7) // 8
        if end > MAX_SCRATCH_WORDS:
            return None
        self._scratch_words = end
        return self._emit(Code.SCRATCH, self._number(), 8 * start)

    def tensor(self, memory: Word, layout: Layout, capacity: int | None) -> Word:
        fields = map(self.constant, (layout, 0, capacity))
        return self._made(Code.TENSOR, memory, *fields)

    def call(self, function: Callable[..., object], *arguments: Word) -> Word:
        return self._made(Code.CALL, self.constant(function), *arguments)

    def launch(self, launch: Launch, arguments: Sequence[Any]) -> None:
        if id(launch) not in self._launches:
            prepared = self._prepare(launch)
            record = [*map(self._word, prepared.record)]
            self._launches[id(launch)] = launch, prepared, record
            self._held.append(prepared.code)
        _, (_, _, partial_bytes, order), record = self._launches[id(launch)]
        arguments = [arguments[index] for index in order] if order else arguments
        partials = []
        if partial_bytes is not None:
            partials.append(self.new(Layout((partial_bytes,), (1,), int8, "")))
        words = *record, *arguments, *map(self.address, partials)
        self._emit(Code.LAUNCH, self._nothing, len(record), *words)
        for buffer in partials:
            self.drop(buffer)

    def count_hits(self, count: int) -> None:
        self._emit(Code.HITS, self._nothing, count)

    def drop(self, made: Word) -> None:
        self._emit(Code.DROP, made, made)

    def finish(self, result: Word, env: ShapeEnv | None) -> Script:
        given = self._emit(Code.GIVE, Word(), result)
        steps = [*self._steps(env)] if env else []
        words = *self._read, given, *self._objects, *self._numbers
        numbers = {word: number for number, word in enumerate(words)}
        preset = [0] * (1 + len(self._objects)) + [*self._numbers.values()]
        body: list[int] = []
        for operation, places, guard in steps:
            body += Step(operation, *map(numbers.__getitem__, places), guard)  # type: ignore[call-arg]
        step_words = len(body)
        for code, target, operands in self._instructions:
            body += InstructionHead(code, numbers[target], len(operands))
            body += map(numbers.__getitem__, operands)
        most = max(len(operands) for _, _, operands in self._instructions)
        sizes = len(preset), len(self._objects), self._scratch_words
        head = ScriptHead(*sizes, sum(sizes[::2]) + most, step_words, len(body))
        return array.array("q", [*head, *preset, *body]).tobytes(), self._held

    def _steps(self, env: ShapeEnv) -> Iterator[tuple[Operation, list[Word], int]]:
        """The arithmetic that is needed. The guards' comes first, so that a miss is quick."""
        guards = {
            symbol.operands[0].number: 2 if symbol.operation is require else 1  # type: ignore[attr-defined]
            for symbol in env.symbols
            if symbol.operation in (require, refuse)
        }
        used = [
            x
            for x in env.symbols
            if x.number in self._symbols or x.operation in _MAY_RAISE
        ]
        done: set[int] = set()
        for wanted in *(env.symbols[number] for number in guards), used:
            for symbol in steps_to(wanted, done):
                done.add(symbol.number)
                if symbol.operation:
                    first, last = symbol.operands[0], symbol.operands[-1]
                    name = (
                        "FLOAT_" * isinstance(first, float)
                        + symbol.operation.__name__.upper()
                    )
                    places = [*map(self._word, (symbol, first, last))]
                    yield Operation[name], places, guards.get(symbol.number, 0)

    def _axes(self, layout: Layout) -> list[object]:
        shape, strides, *_ = layout.as_elements()
        return [self.constant(layout.dtype.numpy), len(shape), *shape, *strides]

    def _made(self, code: Code, *operands: object) -> Word:
        self._objects.append(word := Word())
        return self._emit(code, word, *operands)

    def _emit(self, code: Code, target: Word, *operands: object) -> Word:
        self._instructions.append((code, target, [*map(self._word, operands)]))
        return target

    def _word(self, value: Any) -> Word:
        if type(value) is Word:
            return value
        if type(value) is Symbol:
            if value.number not in self._symbols:
                self._symbols[value.number] = self._number()
            return self._symbols[value.number]
        packed = struct.pack("d" if type(value) is float else "q", value)
        if packed not in self._constants:
            self._constants[packed] = self._number(*struct.unpack("q", packed))
        return self._constants[packed]

    def _number(self, value: int = 0) -> Word:
        self._numbers[word := Word()] = value
        return word
