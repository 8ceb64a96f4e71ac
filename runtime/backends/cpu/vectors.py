"""Vector types and constants, and moving vectors to and from memory."""

import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from ...core.dtypes import DType, bool_, float32, float64
from ...ir.kernel import Action, Node, Stepping
from .ir import ZERO, Function, Value, i64
from .target import Target


class Tail(NamedTuple):
    """The last vector of a row, of which only some lanes are inside it."""

    mask: Value
    size: Value


class Vectors:
    """Renders vector instructions. Narrow floats are held as their bits, and bools as i1."""

    def __init__(self, ir: Function, target: Target) -> None:
        self.ir, self.target, self.width = ir, target, target.width
        self._lane_numbers = self.literal("i64", list(range(self.width)))

    def of(self, element: str) -> str:
        return f"<{self.width} x {element}>"

    def integers(self, dtype: DType) -> str:
        return self.of(f"i{8 * dtype.block_bytes}")

    def type(self, dtype: DType) -> str:
        return self.of("i1" if dtype is bool_ else _stored(dtype))

    def stored(self, dtype: DType, count: int | None = None) -> str:
        """The type of so many elements in memory; by default, of a vector's worth."""
        return f"<{count or self.width} x {_stored(dtype)}>"

    def constant(self, dtype: DType, bits: int) -> Value:
        integer = "i1" if dtype is bool_ else f"i{8 * dtype.block_bytes}"
        splat, type = f"splat ({integer} {bits})", self.type(dtype)
        if type == self.of(integer):
            return Value(type, splat)
        return Value(type, f"bitcast ({self.of(integer)} {splat} to {type})")

    def splat(self, scalar: Value) -> Value:
        type = self.of(scalar.type)
        first = self.ir.value(type, f"insertelement {type} poison, {scalar}, i32 0")
        zeros = f"{self.of('i32')} zeroinitializer"
        return self.ir.value(type, f"shufflevector {first}, {type} poison, {zeros}")

    def ramp(self, start: Value, step: Value | int) -> Value:
        steps = self._scaled(self._lane_numbers, step)
        return self.ir.add(self.splat(start), steps)

    def lane(self, vector: Value, number: Value | None = None) -> Value:
        """Extracts one lane, by default the first."""
        element = vector.type.rstrip(">").partition(" x ")[2]
        return self.ir.value(element, f"extractelement {vector}, {number or 'i32 0'}")

    def shuffle(
        self, vector: Value, order: list[int], second: Value | None = None
    ) -> Value:
        other, lanes = second or f"{vector.type} poison", self.literal("i32", order)
        type = f"<{len(order)} x {vector.type.partition(' x ')[2]}"
        return self.ir.value(type, f"shufflevector {vector}, {other}, {lanes}")

    def joined(self, parts: list[Value]) -> Value:
        """Concatenates vectors, and pads them if their number is no power of two."""
        while len(parts) > 1:
            both = [*range(2 * int(parts[0].type[1:].partition(" ")[0]))]
            pairs = itertools.zip_longest(parts[::2], parts[1::2])
            parts = [self.shuffle(a, both, b) for a, b in pairs]
        return parts[0]

    def interleave(self, *vectors: Value) -> list[Value]:
        """Returns the vectors' lanes in turn, as so many vectors."""
        count, width, whole = len(vectors), self.width, self.joined([*vectors])
        mixed = [lane // count + lane % count * width for lane in range(count * width)]
        starts = range(0, len(mixed), width)
        return [self.shuffle(whole, mixed[start : start + width]) for start in starts]

    def transposed(self, square: list[Value]) -> list[Value]:
        """Each round swaps one bit of an element's row with the same bit of its column."""
        square, width = [*square], self.width
        for bit in (1 << power for power in range(width.bit_length() - 1)):
            low = [lane + (width - bit) * bool(lane & bit) for lane in range(width)]
            high = [lane + (width if lane & bit else bit) for lane in range(width)]
            for row in (row for row in range(width) if not row & bit):
                a, b = square[row], square[row + bit]
                square[row] = self.shuffle(a, low, b)
                square[row + bit] = self.shuffle(a, high, b)
        return square

    def any(self, condition: Value) -> Value:
        return self.ir.value("i1", f"call i1 @llvm.vector.reduce.or({condition})")

    def tail(self, remaining: Value) -> Tail:
        ir = self.ir
        count = ir.minimum(remaining, self.width)
        narrow = self.splat(ir.cast("trunc", count, "i32"))
        lanes = self.literal("i32", list(range(self.width)))
        return Tail(ir.compare("slt", lanes, narrow), count)

    def each(
        self, count: Value, masks_all: bool = False
    ) -> Iterator[tuple[Value, Tail | None]]:
        """Loops over so many elements: in whole vectors, and then in one with a tail."""
        ir, width = self.ir, self.width
        if masks_all:
            with ir.loop("vector", ZERO, count, width) as loop:
                yield loop.index, self.tail(ir.sub(count, loop.index))
            return
        with ir.loop("vector", ZERO, ir.sub(count, width - 1), width) as whole:
            yield whole.index, None
        rest = ir.sub(count, whole.index)
        with ir.when("tail", ir.compare("sgt", rest, 0)):
            yield whole.index, self.tail(rest)

    def read(
        self,
        node: Node,
        pointer: Value,
        stepping: Stepping,
        stride: Value | int,
        tail: Tail | None,
    ) -> Value:
        """Loads an operand that steps so from lane to lane. A ramp's addresses are its values."""
        if node.action is Action.RAMP:
            step = 0 if stepping is Stepping.UNIFORM else stride
            numbers = self.ramp(self.ir.cast("ptrtoint", pointer, "i64"), step)
            return self.ir.cast("trunc", numbers, self.type(node.dtype))
        if stepping is Stepping.UNIFORM:
            return self.load_uniform(node.dtype, pointer)
        if stepping is Stepping.CONTIGUOUS:
            return self.load(node.dtype, pointer, tail)
        return self.gather(node.dtype, pointer, tail, stride)

    def load_uniform(self, dtype: DType, pointer: Value) -> Value:
        scalar = self.ir.load(_stored(dtype), pointer)
        return self._from_stored(dtype, self.splat(scalar))

    def load(self, dtype: DType, pointer: Value, tail: Tail | None = None) -> Value:
        """Loads contiguous elements. Lanes outside a tail hold anything."""
        ir, type = self.ir, self.stored(dtype)
        if tail is None:
            return self._from_stored(dtype, ir.load(type, pointer))
        if not self.target.has_masked_loads(dtype.block_bytes):
            return self.gather(dtype, pointer, tail, dtype.block_bytes)
        call = f"call {type} @llvm.masked.load(ptr align 1 {pointer.name}, {tail.mask}, {type} zeroinitializer)"
        return self._from_stored(dtype, ir.value(type, call))

    def gather(
        self,
        dtype: DType,
        pointer: Value,
        tail: Tail | None,
        stride: Value | int,
        beyond: Value | None = None,
    ) -> Value:
        """Loads by a stride. Lanes outside a tail repeat the last, so it needs no mask or branches."""
        type, lanes = self.stored(dtype), self._lane_numbers
        if tail:
            last = self.ir.sub(tail.size, 1)
            lanes = self.ir.minimum(lanes, self.splat(last))
        pointers = self._pointers(pointer, lanes, stride, beyond)
        call = f"call {type} @llvm.masked.gather({pointers}, {self.constant(bool_, 1)}, {type} poison)"
        return self._from_stored(dtype, self.ir.value(type, call))

    def store(
        self, dtype: DType, value: Value, pointer: Value, tail: Tail | None = None
    ) -> None:
        value = self._to_stored(dtype, value)
        if tail:
            self._masked_store(value, pointer, tail.mask)
        else:
            self.ir.store(value, pointer)

    def store_masked(
        self,
        dtype: DType,
        value: Value,
        pointer: Value,
        mask: Value,
        sink: Value,
        stride: Value | None = None,
    ) -> None:
        """Stores only the mask's lanes, which are contiguous if there is no stride.

        Where the processor cannot, the others go to the sink: LLVM would branch on each
        lane, and a mask that comes from data defeats prediction.
        """
        ir, value = self.ir, self._to_stored(dtype, value)
        if not stride and self.target.has_masked_loads(dtype.block_bytes):
            self._masked_store(value, pointer, mask)
            return
        for lane in map(i64, range(self.width)):
            own = ir.offset(pointer, lane, stride or dtype.block_bytes)
            is_kept = self.lane(mask, lane)
            choice = f"select {is_kept}, {own}, {sink}, !unpredictable !{{}}"
            ir.store(self.lane(value, lane), ir.value("ptr", choice))

    def scatter(
        self,
        dtype: DType,
        value: Value,
        pointer: Value,
        mask: Value,
        stride: Value | int,
        beyond: Value | None = None,
    ) -> None:
        """Stores each lane at its own address. Where two share one, the later wins."""
        pointers = self._pointers(pointer, self._lane_numbers, stride, beyond)
        value = self._to_stored(dtype, value)
        self.ir.do(f"call void @llvm.masked.scatter({value}, {pointers}, {mask})")

    def mask(self, tail: Tail | None) -> Value:
        return tail.mask if tail else self.constant(bool_, 1)

    def is_aligned(self, dtype: DType, pointer: Value) -> Value:
        ir, size = self.ir, self.width * dtype.block_bytes
        address = ir.cast("ptrtoint", pointer, "i64")
        return ir.compare("eq", ir.binary("and", address, size - 1), 0)

    def stream(self, dtype: DType, value: Value, pointer: Value) -> None:
        """Stores past the caches, to an address aligned to the vector's size."""
        alignment = self.width * dtype.block_bytes
        attributes = f"align {alignment}, !nontemporal !{{i32 1}}"
        self.ir.do(f"store {self._to_stored(dtype, value)}, {pointer}, {attributes}")

    def prefetch(self, pointer: Value, level: int = 2) -> None:
        """Prefetches into the first or the second cache. Any address will do."""
        locality = 4 - level
        self.ir.do(f"call void @llvm.prefetch({pointer}, i32 0, i32 {locality}, i32 1)")

    def store_uniform(self, dtype: DType, value: Value, pointer: Value) -> None:
        self.ir.store(self.lane(self._to_stored(dtype, value)), pointer)

    def _masked_store(self, value: Value, pointer: Value, mask: Value) -> None:
        place = f"ptr align 1 {pointer.name}"
        self.ir.do(f"call void @llvm.masked.store({value}, {place}, {mask})")

    def _pointers(
        self, pointer: Value, lanes: Value, stride: Value | int, beyond: Value | None
    ) -> str:
        distances = self._scaled(lanes, stride)
        if beyond:
            distances = self.ir.add(distances, beyond)
        return f"{self.of('ptr')} align 1 {self.ir.offset(pointer, distances).name}"

    def _scaled(self, lanes: Value, step: Value | int) -> Value:
        factor = self.splat(step) if isinstance(step, Value) else step
        return self.ir.mul(lanes, factor)

    def _from_stored(self, dtype: DType, value: Value) -> Value:
        return self.ir.compare("ne", value, 0) if dtype is bool_ else value

    def _to_stored(self, dtype: DType, value: Value) -> Value:
        return self.ir.cast("zext", value, self.stored(dtype))

    def literal(self, element: str, numbers: list[int]) -> Value:
        items = ", ".join(f"{element} {number}" for number in numbers)
        return Value(f"<{len(numbers)} x {element}>", f"<{items}>")


@functools.cache
def _stored(dtype: DType) -> str:
    return {float32: "float", float64: "double"}.get(dtype, f"i{8 * dtype.block_bytes}")
