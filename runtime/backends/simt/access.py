"""Moves elements to and from memory: in vectors where alignment allows, else singly.

Columns past the end of a row load as anything, and are not stored.
"""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...core.dtypes import DType, bool_, int32
from ...ir.kernel import Kernel, Stepping
from .code import WORD_BYTES, Address, Code, Value, held_as
from .frame import Frame
from .tiling import VECTOR_BYTES, unit_width


class Batch(NamedTuple):
    """Units that a thread moves together, so that their loads are in flight together."""

    starts: Sequence[Value]  # the first column of each, in ascending order
    is_vector: Value


class Access:
    def __init__(self, code: Code, frame: Frame, kernel: Kernel) -> None:
        self._code, self._frame = code, frame
        self._dtypes = [operand.dtype for operand in kernel.operands]
        self._contiguous = [
            number
            for number, operand in enumerate(kernel.operands)
            if operand.stepping is Stepping.CONTIGUOUS
        ]
        self.width = unit_width(kernel)
        misalignment = code.constant(int32, 0)
        for operand in self._contiguous:
            low_bits = code.binary(
                "and",
                code.cast(frame.starts[operand], int32),
                self._vector_bytes(operand) - 1,
            )
            misalignment = code.binary("or", misalignment, low_bits)
        self._is_aligned = code.compare("eq", misalignment, 0)
        self._is_even = code.compare(
            "eq", code.binary("and", frame.columns, self.width - 1), 0
        )
        self._last_start = code.binary("sub", frame.columns, self.width)

    def batch(self, starts: Sequence[Value]) -> Batch:
        code = self._code
        is_whole = code.binary(
            "or", self._is_even, code.compare("sle", starts[-1], self._last_start)
        )
        return Batch(starts, code.binary("and", self._is_aligned, is_whole))

    def are_inside(self, start: Value) -> Iterator[Value]:
        """For each column of a unit, whether the row has it."""
        left = self._code.binary("sub", self._frame.columns, start)
        return (self._code.compare("sgt", left, lane) for lane in range(self.width))

    def is_inside(self, column: Value) -> Value:
        return self._code.compare("slt", column, self._frame.columns)

    def load_one(self, address: Address, dtype: DType) -> Value:
        return self._from_words(self._code.load(address, dtype.block_bytes), dtype)

    def store_one(self, address: Address, dtype: DType, value: Value) -> None:
        self._code.store(address, dtype.block_bytes, self._to_words(value))

    def load(self, operands: Iterable[int], batch: Batch) -> dict[int, list[Value]]:
        """Each operand's elements, unit by unit."""
        code, count = self._code, len(batch.starts) * self.width
        packed = {
            operand: [
                code.variable(int32)
                for _ in range(count * self._dtypes[operand].block_bytes // WORD_BYTES)
            ]
            for operand in operands
            if operand in self._contiguous
        }

        def fill(operand: int, words: Iterable[Value]) -> None:
            for variable, word in zip(packed[operand], words, strict=True):
                code.assign(variable, word)

        def in_vectors() -> None:
            # A unit past the end repeats the last, so that no load needs a guard.
            starts = [
                code.binary("smin", start, self._last_start) for start in batch.starts
            ]
            for operand in packed:
                nbytes = self._vector_bytes(operand)
                vectors = [
                    each for start in starts for each in self._vectors(operand, start)
                ]
                fill(
                    operand,
                    [word for each in vectors for word in code.load(each, nbytes)],
                )

        def singly() -> None:
            for operand, elements in self._load_singly(list(packed), batch).items():
                fill(operand, self._pack(elements, self._dtypes[operand]))

        if packed:
            code.branch(batch.is_vector, in_vectors, singly)
        loaded = self._load_singly(
            [each for each in operands if each not in packed], batch
        )
        return loaded | {
            operand: self._unpack(words, self._dtypes[operand])
            for operand, words in packed.items()
        }

    def store(self, elements: Mapping[int, Sequence[Value]], batch: Batch) -> None:
        code = self._code
        contiguous = {
            operand: values
            for operand, values in elements.items()
            if operand in self._contiguous
        }

        def in_vectors() -> None:
            for unit, start in enumerate(batch.starts):
                with code.when(self.is_inside(start)):
                    for operand, values in contiguous.items():
                        self._store_unit(
                            operand, start, values[unit * self.width :][: self.width]
                        )

        if contiguous:
            code.branch(
                batch.is_vector,
                in_vectors,
                lambda: self._store_singly(contiguous, batch),
            )
        self._store_singly(
            {
                operand: values
                for operand, values in elements.items()
                if operand not in contiguous
            },
            batch,
        )

    def _store_unit(
        self, operand: int, start: Value, elements: Sequence[Value]
    ) -> None:
        words, nbytes = self._pack(elements, self._dtypes[operand]), self._vector_bytes(
            operand
        )
        for address in self._vectors(operand, start):
            self._code.store(
                address,
                nbytes,
                words[address.displacement // WORD_BYTES :][: nbytes // WORD_BYTES],
            )

    def _load_singly(
        self, operands: Sequence[int], batch: Batch
    ) -> dict[int, list[Value]]:
        code = self._code
        loaded: dict[int, list[Value]] = {operand: [] for operand in operands}
        for is_inside, addresses in self._each_element(operands, batch):
            for operand, elements in loaded.items():
                elements.append(
                    code.variable_from(code.constant(held_as(self._dtypes[operand]), 0))
                )
            with code.when(is_inside):
                for operand, address in addresses.items():
                    code.assign(
                        loaded[operand][-1],
                        self.load_one(address, self._dtypes[operand]),
                    )
        return loaded

    def _store_singly(
        self, elements: Mapping[int, Sequence[Value]], batch: Batch
    ) -> None:
        for lane, (is_inside, addresses) in enumerate(
            self._each_element(list(elements), batch)
        ):
            with self._code.when(is_inside):
                for operand, address in addresses.items():
                    self.store_one(
                        address, self._dtypes[operand], elements[operand][lane]
                    )

    def _each_element(
        self, operands: Sequence[int], batch: Batch
    ) -> Iterator[tuple[Value, dict[int, Address]]]:
        for start in batch.starts if operands else ():
            addresses = {
                operand: self._frame.address(operand, start) for operand in operands
            }
            for lane, is_inside in enumerate(self.are_inside(start)):
                if lane:
                    addresses = {
                        operand: self._frame.next_column(address)
                        for operand, address in addresses.items()
                    }
                yield is_inside, addresses

    def _vector_bytes(self, operand: int) -> int:
        return min(self.width * self._dtypes[operand].block_bytes, VECTOR_BYTES)

    def _vectors(self, operand: int, start: Value) -> list[Address]:
        first, unit_bytes = (
            self._frame.address(operand, start),
            self.width * self._dtypes[operand].block_bytes,
        )
        return [
            first._replace(displacement=each)
            for each in range(0, unit_bytes, VECTOR_BYTES)
        ]

    def _pack(self, elements: Sequence[Value], dtype: DType) -> list[Value]:
        code, bits = self._code, 8 * dtype.block_bytes
        fields = [word for element in elements for word in self._to_words(element)]
        count = max(32 // bits, 1)
        return [
            functools.reduce(
                lambda high, low: code.binary(
                    "or", code.binary("shl", high, bits), low
                ),
                reversed(fields[at : at + count]),
            )
            for at in range(0, len(fields), count)
        ]

    def _unpack(self, words: Sequence[Value], dtype: DType) -> list[Value]:
        code, bits = self._code, 8 * dtype.block_bytes
        count = max(bits // 32, 1)
        if bits < 32:
            words = [
                code.binary(
                    "and",
                    code.binary("lshr", word, shift) if shift else word,
                    (1 << bits) - 1,
                )
                for word in words
                for shift in range(0, 32, bits)
            ]
        return [
            self._from_words(words[at : at + count], dtype)
            for at in range(0, len(words), count)
        ]

    def _from_words(self, words: Sequence[Value], dtype: DType) -> Value:
        if dtype is bool_:
            return self._code.compare("ne", words[0], 0)
        return self._code.join(words, dtype) if dtype.lane is dtype else words[0]

    def _to_words(self, value: Value) -> list[Value]:
        if value.dtype is bool_:
            return [self._code.select(value, self._code.constant(int32, 1), 0)]
        return self._code.split(value)
