"""Ops that read blocks, made from their type's spec."""

import dataclasses
import functools
import struct
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from lanefuse.generated import ops
from lanefuse.generated.model import Block, Field, Op, Parameter, Piece, Result, Stage

from ..arrays.tensor import Tensor, parts_of
from ..core.dtypes import DType, float32, int8, int32, int64
from ..core.layout import (
    MAX_REMEMBERED,
    Layout,
    Shape,
    ceil_divide,
    contiguous,
    strip_leading_ones,
)
from ..core.pieces import in_group
from ..execution.host_lanes import evaluate_on_host
from ..ir.formulas import NO_SNIPPETS, Value, build, traced
from ..ir.graph import Access, Blocks, Instruction, Kind, Ramp, Source
from .recorder import Recorder

# It gives a piece, shifted left by so many bits.
_Read = Callable[[Piece, int], Value]
_and = functools.partial(build.call, ops.BITWISE_AND_OP)
_or = functools.partial(build.call, ops.BITWISE_OR_OP)
_left = functools.partial(build.call, ops.BITWISE_LEFT_SHIFT_OP)
_right = functools.partial(build.call, ops.BITWISE_RIGHT_SHIFT_OP)


def formula_op(
    name: str,
    function: Callable[..., object],
    arity: int,
    results: Sequence[Result] = (Result(),),
    reduces: bool = False,
) -> Op:
    """The op of the formula that a function builds. It computes in float32, on raw operands."""
    formula = traced(function, arity)
    per_row = all(result.per_row for result in results)
    return Op(
        name,
        ops.CAST_OP.kind,
        ops.CAST_OP.package,
        NO_SNIPPETS,
        tuple(Parameter(f"x{at}", is_raw=True) for at in range(arity)),
        ("float",),
        functools.partial(evaluate_on_host, formula, per_row, float32),
        formulas={"float32": formula},
        reduces=reduces,
        per_row=per_row,
        results=tuple(results),
    )


def record(
    recorder: Recorder,
    op: Op,
    sources: Iterable[Source],
    made: list[Tensor],
    domain: Shape,
) -> None:
    """Records a call of a `formula_op`, which writes new tensors."""
    views = tuple(sources), tuple(map(recorder.access, made))
    domain, axis = strip_leading_ones(domain), -1 if op.reduces else None
    recorder.add(Instruction(Kind.MAP, op, (), float32, *views, domain, True, axis))


def blocks_of(recorder: Recorder, tensor: Tensor, inner_bits: int = 0) -> Blocks:
    """The tensor as a source. With inner bits, an element stands for 2 to that power."""
    _, layout, offset = parts_of(tensor)
    dtype = _in_groups(layout.dtype, inner_bits)
    low, high = layout.span()
    size, nbytes, device = dtype.block_size, dtype.block_bytes, layout.device
    as_bytes = Layout((high - low,), (1,), int8, device)
    extent = Access(recorder.slot_of(tensor), offset + low, as_bytes)
    *rows, length = layout.shape
    shape = *rows, length // (1 << inner_bits)
    strides = *(stride // nbytes * size for stride in layout.strides[:-1]), 1
    counter = int32 if (high - low) // nbytes * size <= int32.limits[1] else int64
    numbers = Layout(shape, strides, counter, device).unbroadcast()
    return Blocks(extent, Ramp(-low // nbytes * size, numbers), dtype)


@functools.lru_cache(MAX_REMEMBERED)
def _in_groups(dtype: DType, bits: int) -> DType:
    return dataclasses.replace(dtype, block_size=dtype.block_size >> bits)


def decoded(recorder: Recorder, tensor: Tensor) -> Tensor:
    made = recorder.new(contiguous(tensor.shape, float32, tensor.device))
    decoder = decoder_of(tensor.dtype.block)
    record(recorder, decoder, [blocks_of(recorder, tensor)], [made], tensor.shape)
    return made


@functools.lru_cache(MAX_REMEMBERED)
def decoder_of(block: Block) -> Op:
    def decode(blocks: Value) -> Value:
        return Reader(blocks, block).evaluate(block.decode)

    return formula_op(f"decode_{block.name}", decode, 1)


class Reader(NamedTuple):
    """Builds the part of a formula that reads a block's fields.

    A lane has one element, or a group of those whose numbers differ in the inner bits.
    """

    blocks: Value
    block: Block
    inner: Collection[int] = ()

    def evaluate(self, stage: Stage, element: int = 0) -> Value:
        fields = (self.block.fields[name] for name in stage.arguments)
        values = (self._value(field, element) for field in fields)
        return build.evaluate(stage.formula, *values)

    def whole(
        self, field: Field, element: int, read: _Read, each_byte: int = 1
    ) -> Value:
        """An element's whole number plus its field's zero, or a quad's, one in each byte of a word."""
        if field.grid:
            stored = self._digits(field, element, each_byte)
        else:
            stored = _joined(field, read)
        if field.sign:
            signs = self.whole(field.sign, element, read, each_byte)
            stored = _or(stored, _left(signs, 3))
        if flip := as_int32(field.flip * each_byte):
            stored = build.call(ops.BITWISE_XOR_OP, stored, flip)
        if not field.table:
            return stored
        words = struct.unpack("<4i", bytes(field.table).ljust(16))
        return build.call(ops.TABLE_BYTES_OP, stored, *words)

    def _digits(self, field: Field, element: int, each_byte: int) -> Value:
        """An element's digit in a grid, or a quad's. A row lies within one word of the kernel's table."""
        width = 1 << (int(max(field.grid)).bit_length() - 1).bit_length()
        packed = int(field.grid[::-1], 1 << width)
        table = packed.to_bytes(ceil_divide(len(field.grid) * width, 32) * 4, "little")
        length = len(field.grid) >> sum(piece.bits for piece in field.pieces)
        row = _joined(field, functools.partial(self.bits, element=element))
        first = build.call(ops.MULTIPLY_OP, row, length * width)
        digits = _right(build.entry(table, _right(first, 5)), _and(first, 31))
        for bit in range(length.bit_length() - 1):
            digits = _right(digits, self._if_set(bit, element, width << bit))
        if each_byte == 1:
            return _and(digits, (1 << width) - 1)
        digits = _and(digits, (1 << 4 * width) - 1)
        for count, repeats in (2, 0x10001), (1, each_byte):
            spread = _or(digits, _left(digits, count * (8 - width)))
            digits = _and(spread, ((1 << count * width) - 1) * repeats)
        return digits

    def _if_set(self, bit: int, element: int, amount: int) -> Value | int:
        """The amount if this bit of an element's number is set, and else 0."""
        if bit in self.inner:
            return amount * (element >> bit & 1)
        own = bit - sum(at < bit for at in self.inner)  # in the group's number
        is_set = _and(_right(build.number(self.blocks), own), 1)
        return build.call(ops.MULTIPLY_OP, is_set, amount)

    def load(self, piece: Piece, element: int = 0, dtype: str = "int32") -> Value:
        """The piece of one of the group's elements. The bits above it hold anything."""
        return build.field(self.blocks, in_group(piece, self.inner, element), dtype)

    def bits(
        self, piece: Piece, shift: int, element: int = 0, each_byte: int = 1
    ) -> Value:
        """The piece alone, shifted left. With `each_byte`, those of four adjacent bytes."""
        mask = ((1 << piece.bits) - 1) * each_byte
        value = self.load(piece._replace(bits=mask.bit_length()), element)
        return _and(_left(value, shift) if shift else value, as_int32(mask << shift))

    def _value(self, field: Field, element: int) -> Value:
        call = build.call
        if field.dtype:
            value = self.load(field.pieces[0], element, field.dtype)
        else:
            value = self.whole(
                field, element, functools.partial(self.bits, element=element)
            )
            value = _and(value, 255) if field.table else value
            value = call(ops.SUBTRACT_OP, value, field.zero) if field.zero else value
        return call(ops.CAST_OP, value, attrs=["float32"])


def _joined(field: Field, read: _Read) -> Value:
    lowest, *higher = field.pieces
    stored, below = read(lowest, 0), lowest.bits
    for piece in higher:
        stored = _or(stored, read(piece, below))
        below += piece.bits
    return stored


def as_int32(bits: int) -> int:
    return (bits ^ 1 << 31) - (1 << 31)
