"""Moves elements to and from memory, a piece at a time.

A piece is `width` adjacent columns: a whole unit, moved as vectors, or one element. The
row has all of a piece or none. One past its end is not stored.
"""

from collections.abc import Iterator, Sequence

from ...core.dtypes import DType
from ...ir.kernel import Stepping
from .code import WORD_BYTES, Address, Value
from .frame import Frame
from .tiling import vector_bytes


class Transfers:
    def __init__(self, frame: Frame, width: int) -> None:
        self._code, self._frame, self.width = frame.code, frame, width
        self._operands = frame.kernel.operands
        self._last_start = frame.code.sub(frame.columns, width)

    def is_inside(self, column: Value) -> Value:
        return self._code.compare("slt", column, self._frame.columns)

    def within_row(self, start: Value) -> Value:
        return self._code.binary("smin", start, self._last_start)

    def load(self, operand: int, starts: Sequence[Value]) -> list[Value]:
        """Returns the elements of the pieces that start at these columns."""
        code, dtype = self._code, self._operands[operand].dtype
        count, elements = self._elements_at_once(operand), []
        for start in starts:
            for address in self._addresses(operand, start):
                words = code.load(address, count * dtype.block_bytes)
                elements += self.unpack(words, dtype, count)
        return elements

    def store(self, elements: dict[int, list[Value]], starts: list[Value]) -> None:
        """Stores each operand's elements, in those of the pieces that the row has."""
        for number, start in enumerate(starts):
            with self._code.when(self.is_inside(start)):
                for operand, values in elements.items():
                    self._store_piece(operand, start, values[number * self.width :])

    def store_masked(
        self, operand: int, column: Value, value: Value, mask: Value
    ) -> None:
        """Stores one element, if the mask is true. A vector would take its neighbours too."""
        with self._code.when(self._code.binary("and", mask, self.is_inside(column))):
            address = self._frame.address(operand, column)
            self._code.store_element(address, self._operands[operand].dtype, value)

    def _store_piece(self, operand: int, start: Value, values: Sequence[Value]) -> None:
        dtype, count = self._operands[operand].dtype, self._elements_at_once(operand)
        for number, address in enumerate(self._addresses(operand, start)):
            words = self.pack(values[number * count :][:count], dtype)
            self._code.store(address, count * dtype.block_bytes, words)

    def _elements_at_once(self, operand: int) -> int:
        dtype, stepping = self._operands[operand]
        if stepping is not Stepping.CONTIGUOUS:
            return 1
        return vector_bytes(dtype, self.width) // dtype.block_bytes

    def _addresses(self, operand: int, start: Value) -> Iterator[Address]:
        """Yields the address of each load or store that a piece takes."""
        address = self._frame.address(operand, start)
        count = self._elements_at_once(operand)
        yield address
        for _ in range(count, self.width, count):
            address = self._frame.further(address, count)
            yield address

    def pack(self, elements: Sequence[Value], dtype: DType) -> list[Value]:
        fields = [word for element in elements for word in self._code.to_words(element)]
        count = max(WORD_BYTES // dtype.block_bytes, 1)
        starts = range(0, len(fields), count)
        words = (fields[first : first + count] for first in starts)
        return [self._code.pack(word, dtype) for word in words]

    def unpack(self, words: Sequence[Value], dtype: DType, count: int) -> list[Value]:
        if dtype.block_bytes < WORD_BYTES and count > 1:
            unpack = self._code.unpack
            words = [field for word in words for field in unpack(word, dtype)]
        size = len(words) // count
        starts = range(0, len(words), size)
        return [self._code.from_words(words[start:][:size], dtype) for start in starts]
