"""Encodes the launch scripts that extension/replay.py follows.

A script is its bytes, and then whatever it must keep alive. Its instructions work on numbered
64-bit words: first those read from the call, then the result, the objects that it makes, and its
constants and other numbers. Every instruction that may decline comes before any effect.
"""

import array
import struct
from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from ....core.dtypes import int8
from ....core.layout import Layout
from ....core.symbols import ShapeEnv, Symbol
from ....ir.kernel import Launch
from ...interface import Script, ScriptBuilder, Word
from ..record import Prepared
from .structs import WRITABLE

# Those before ADDRESS are a shape environment's operations. The builder shows what the rest take.
Code = IntEnum(
    "Code",
    """REQUIRE REFUSE ADD SUB MUL FLOORDIV MOD SYM_MIN SYM_MAX DIVISOR_FROM EQ LT LE EXACT_FLOAT
    FLOAT_ADD FLOAT_SUB FLOAT_MUL FLOAT_TRUEDIV FLOAT_POW FLOAT_EQ FLOAT_LT FLOAT_LE FLOAT_SAME_BITS
    ADDRESS MEMORY APART LAUNCH DROP GIVE CALL NEW VIEW TENSOR BOX HITS
    BOX_INTEGER TUPLE ITEM ASSIGN ADVANCE""",
)
# Below this, malloc is as good as the pool and much quicker.
POOLED_BYTES = 64 << 10

_Instruction = tuple[Code, Word, list[Word]]


class ScriptHead(NamedTuple):
    """The first values of the script's own words follow, and then its instructions."""

    preset_words: int
    objects: int
    room_words: int  # for its own words, and then one instruction's operands
    code_words: int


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
        self._expect_equal(word, self.constant(value))

    def _expect_equal(self, word: Word, other: Word | int) -> None:
        is_same = self._emit(Code.EQ, self._number(), word, other)
        self._emit(Code.REQUIRE, self._nothing, is_same)

    def expect_distance(self, start: Word, end: Word, nbytes: int) -> None:
        self._expect_equal(self._emit(Code.SUB, self._number(), end, start), nbytes)

    def expect_apart(self, written: Sequence[Any], others: Sequence[Any]) -> None:
        spans = (part for span in (*written, *others) for part in span)
        self._emit(Code.APART, self._nothing, len(written), *spans)

    def new(self, layout: Layout, is_numpys: bool = False) -> Word:
        lend = 0 if is_numpys else self.constant(self._lend)
        return self._made(Code.NEW, lend, layout.nbytes, *self._axes(layout))

    def view(
        self, base: Word, address: Word, offset: int, layout: Layout, writable: bool
    ) -> Word:
        data = self._emit(Code.ADD, self._number(), address, offset)
        flags = WRITABLE * writable
        return self._made(Code.VIEW, base, data, flags, *self._axes(layout))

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
        actions, self._instructions = self._instructions, []
        for symbol in env.symbols if env else ():
            if symbol.operation:
                prefix = "FLOAT_" if isinstance(symbol.operands[0], float) else ""
                code = Code[prefix + symbol.operation.__name__.upper()]
                self._emit(code, self._word(symbol), *symbol.operands)
        instructions = self._instructions + actions
        words = *self._read, given, *self._objects, *self._numbers
        numbers = {word: number for number, word in enumerate(words)}
        preset = [0] * (1 + len(self._objects)) + [*self._numbers.values()]
        body: list[int] = []
        for code, target, operands in instructions:
            body += InstructionHead(code, numbers[target], len(operands))
            body += map(numbers.__getitem__, operands)
        # Arithmetic reads two words, whatever it is given.
        room = len(preset) + 1 + max(len(operands) for _, _, operands in instructions)
        head = ScriptHead(len(preset), len(self._objects), room, len(body))
        return array.array("q", [*head, *preset, *body]).tobytes(), self._held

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
