"""The builder with which the skeleton writes one thread's program, in any language."""

import functools
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from ...core import host
from ...core.dtypes import DType, bool_, int32
from ...ir.kernel import Action, Kernel
from ..lanes import LaneRenderer

ENTRY = "fused"
WORD_BYTES = 4
# A function that writes one side of a branch.
Arm = Callable[[], None]


class Value(NamedTuple):
    name: str
    dtype: DType


def held_as(dtype: DType) -> DType:
    """A lane type is held as itself, and a narrower type as its bits."""
    return dtype if dtype.lane is dtype else int32


class Address(NamedTuple):
    operand: int
    # Whatever `Code.base` gave, plus an offset. Its low bits are those of the address.
    at: Value
    displacement: int = 0


class Code(LaneRenderer[Value]):
    """Renders a kernel. A value is visible only in the block that made it. Shifts are by int32."""

    # The type of sizes and offsets.
    index: DType
    # How many words the group shares.
    shared_words = 0
    # If not 0, a compiler may use as many registers as let so many groups run on one core.
    resident_groups = 0

    @abstractmethod
    def text(self, record_words: int, max_threads: int) -> str:
        """Returns the whole kernel's source."""

    @functools.cached_property
    def _tables(self) -> dict[bytes, str]:
        return {}

    def table(self, data: bytes) -> str:
        """Returns the name of an array of words that holds these bytes."""
        return self._tables.setdefault(data, f"table{len(self._tables)}")

    def tables(self) -> Iterator[tuple[str, int, str]]:
        """Yields each such array's name, its length and its words."""
        for data, name in self._tables.items():
            words = memoryview(data).cast("i")
            yield name, len(words), ", ".join(map(str, words))

    @abstractmethod
    def comment(self, text: str) -> None: ...

    # Arithmetic

    @abstractmethod
    def multiply_high(self, a: Value, b: Value) -> Value:
        """Returns the high word of the unsigned product of two words."""

    @abstractmethod
    def cast(self, value: Value, dtype: DType) -> Value:
        """Converts between numbers. A float outside an integer type's range gives anything."""

    def convert_plainly(self, value: Value, source: DType, target: DType) -> Value:
        if source.lane is not source:  # a narrow integer is held zero-extended
            if source.is_unsigned:
                return value
            spare = 32 - 8 * source.block_bytes
            return self.binary("ashr", self.binary("shl", value, spare), spare)
        if target.lane is not target:
            return self.binary("and", value, (1 << 8 * target.block_bytes) - 1)
        if source is bool_:
            one = self.constant(target, host.bits_of(1, target))
            return self.select(value, one, self.constant(target, 0))
        return self.cast(value, target)

    def advance(self, start: Value, count: Value, step: Value | int) -> Value:
        """Returns `start + count * step`, in the type of the first. The others may be int32."""
        wide = step if isinstance(step, int) else self.cast(step, start.dtype)
        distance = self.mul(self.cast(count, start.dtype), wide)
        return self.add(start, distance)

    def quotient(self, a: Value, b: Value) -> Value:
        """Divides two indices that are not negative."""
        return self.binary("udiv", a, b)

    def divmod(self, a: Value, b: Value) -> tuple[Value, Value]:
        quotient = self.quotient(a, b)
        return quotient, self.sub(a, self.mul(quotient, b))

    @abstractmethod
    def split(self, value: Value) -> list[Value]:
        """Returns a number's 32-bit words, the lowest first."""

    @abstractmethod
    def join(self, words: Sequence[Value], dtype: DType) -> Value: ...

    def pack(self, fields: Sequence[Value], dtype: DType) -> Value:
        """Returns the word that holds these elements' bits, the first lowest."""
        *lower, word = fields
        for field in reversed(lower):
            shifted = self.binary("shl", word, 8 * dtype.block_bytes)
            word = self.binary("or", shifted, field)
        return word

    def unpack(self, word: Value, dtype: DType) -> list[Value]:
        bits = 8 * dtype.block_bytes
        shifted = (self.binary("lshr", word, shift) for shift in range(0, 32, bits))
        return [self.binary("and", field, (1 << bits) - 1) for field in shifted]

    # Control

    @abstractmethod
    def variable(self, dtype: DType) -> Value: ...

    @abstractmethod
    def assign(self, variable: Value, value: Value) -> None: ...

    @abstractmethod
    def when(self, condition: Value) -> AbstractContextManager[None]: ...

    @abstractmethod
    def branch(self, condition: Value, then: Arm, otherwise: Arm) -> None: ...

    @abstractmethod
    def repeat_while(
        self, condition: Callable[[], Value]
    ) -> AbstractContextManager[None]: ...

    def variable_from(self, value: Value) -> Value:
        variable = self.variable(value.dtype)
        self.assign(variable, value)
        return variable

    def rarely(
        self, condition: Value, usual: Value, compute: Callable[[], Value]
    ) -> Value:
        result = self.variable_from(usual)
        with self.when(condition):
            self.assign(result, compute())
        return result

    @contextmanager
    def loop(
        self, start: Value, stop: Value, step: Value | int, opcode: str = "add"
    ) -> Iterator[Value]:
        counter = self.variable_from(start)
        with self.repeat_while(lambda: self.compare("slt", counter, stop)):
            yield counter
            self.assign(counter, self.binary(opcode, counter, step))

    def doubling(self, stop: Value) -> AbstractContextManager[Value]:
        """A loop over the powers of two below `stop`."""
        return self.loop(self.constant(int32, 1), stop, 1, "shl")

    # Arguments and memory

    @abstractmethod
    def argument(
        self, position: int, dtype: DType, beyond: Value | None = None
    ) -> Value:
        """A word of the record, at `position` or an int32 count of words beyond that."""

    def base(self, operand: int) -> Value:
        """Returns where an operand's memory starts, from the record's word of that number."""
        return self.argument(operand, self.index)

    def origin(self, kernel: Kernel, operand: int) -> Value:
        """Returns where an operand's first element is. A ramp has only an offset."""
        is_ramp = operand in kernel.operands_of(Action.RAMP)
        return self.argument(operand, self.index) if is_ramp else self.base(operand)

    @abstractmethod
    def load(self, address: Address, nbytes: int) -> list[Value]:
        """Loads 1, 2, 4, 8 or 16 bytes, aligned to their size, as zero-extended words."""

    @abstractmethod
    def store(self, address: Address, nbytes: int, words: Sequence[Value]) -> None: ...

    def scalar(self, position: int, dtype: DType) -> Value:
        if dtype is bool_:
            return self.compare("ne", self.argument(position, int32), 0)
        return self.argument(position, dtype)

    def load_element(self, address: Address, dtype: DType) -> Value:
        return self.from_words(self.load(address, dtype.block_bytes), dtype)

    def store_element(self, address: Address, dtype: DType, value: Value) -> None:
        self.store(address, dtype.block_bytes, self.to_words(value))

    def from_words(self, words: Sequence[Value], dtype: DType) -> Value:
        if dtype is bool_:
            return self.compare("ne", words[0], 0)
        return self.join(words, dtype) if dtype.lane is dtype else words[0]

    def to_words(self, value: Value) -> list[Value]:
        if value.dtype is bool_:
            return [self.select(value, self.constant(int32, 1), 0)]
        return self.split(value)

    @abstractmethod
    def swap(self, address: Address, expected: Value, new: Value) -> Value:
        """An atomic compare-and-swap of integers, which returns whether it stored `new`.

        If not, the variable `expected` takes what memory holds.
        """

    # Threads

    @abstractmethod
    def group(self) -> Value: ...

    @abstractmethod
    def thread(self) -> Value:
        """The thread's number within its group."""

    @abstractmethod
    def shuffle(self, word: Value, distance: Value) -> Value:
        """The word of the thread in this warp whose number differs by these bits."""

    @abstractmethod
    def barrier(self) -> None: ...

    @abstractmethod
    def load_shared(self, position: Value) -> Value: ...

    @abstractmethod
    def store_shared(self, position: Value, word: Value) -> None: ...
