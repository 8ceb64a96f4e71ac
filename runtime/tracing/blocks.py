"""Ops that read blocks, made from their type's spec."""

import dataclasses
import functools
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, Protocol

from lanefuse.generated import ops
from lanefuse.generated.model import (
    Block,
    Field,
    LaneBuilder,
    Op,
    Parameter,
    Piece,
    Result,
    Stage,
)
from lanefuse.generated.tables import LaneTable

from ..arrays.tensor import Tensor, parts_of
from ..core.dtypes import DType, as_dtype, float32, int8, int32, int64
from ..core.layout import MAX_REMEMBERED, Layout, contiguous, strip_leading_ones
from ..core.pieces import in_group
from ..execution.host_lanes import eager_of
from ..ir.graph import Access, Blocks, Instruction, Kind, Ramp
from .recorder import Recorder


class FieldBuilder(LaneBuilder, Protocol):
    def field(self, blocks: object, piece: Piece, dtype: DType) -> object: ...


def formula_op(
    name: str,
    formula: Callable[..., object],
    operands: int,
    results: Sequence[Result] = (Result(),),
    reduces: bool = False,
) -> Op:
    """It computes in float32, and takes each operand as it is."""
    per_row = all(each.per_row for each in results)
    return Op(
        name,
        ops.CAST_OP.kind,
        ops.CAST_OP.package,
        dict.fromkeys(ops.CAST_OP.tables, LaneTable({})),
        tuple(Parameter(f"x{at}", is_raw=True) for at in range(operands)),
        ("float",),
        eager_of(formula, per_row),
        formulas={"float32": formula},
        reduces=reduces,
        per_row=per_row,
        results=tuple(results),
    )


def blocks_of(recorder: Recorder, tensor: Tensor, inner_bits: int = 0) -> Blocks:
    """With any inner bits, each element stands for a group of 2 to that power."""
    _, layout, offset = parts_of(tensor)
    dtype = _in_groups(layout.dtype, inner_bits)
    low, high = layout.span()
    size, nbytes, device = dtype.block_size, dtype.block_bytes, layout.device
    extent = Access(
        recorder.slot_of(tensor),
        offset + low,
        Layout((high - low,), (1,), int8, device),
    )
    *rows, length = layout.shape
    shape = *rows, length // (1 << inner_bits)
    strides = *(each // nbytes * size for each in layout.strides[:-1]), 1
    counter = int32 if (high - low) // nbytes * size <= int32.limits[1] else int64
    numbers = Layout(shape, strides, counter, device).unbroadcast()
    return Blocks(extent, Ramp(-low // nbytes * size, numbers), dtype)


@functools.lru_cache(MAX_REMEMBERED)
def _in_groups(dtype: DType, bits: int) -> DType:
    return dataclasses.replace(dtype, block_size=dtype.block_size >> bits)


def decoded(recorder: Recorder, tensor: Tensor) -> Tensor:
    made = recorder.new(contiguous(tensor.shape, float32, tensor.device))
    views = (blocks_of(recorder, tensor),), (recorder.access(made),)
    call = Kind.MAP, decoder_of(tensor.dtype.block), (), float32
    recorder.add(Instruction(*call, *views, strip_leading_ones(tensor.shape), True))
    return made


@functools.lru_cache(MAX_REMEMBERED)
def decoder_of(block: Block) -> Op:
    def decode(lane: FieldBuilder, blocks: object) -> object:
        return Reader(lane, blocks, block).evaluate(block.decode)

    return formula_op(f"decode_{block.name}", decode, 1)


class Reader(NamedTuple):
    """A lane has one element, or a group of those whose numbers differ in the inner bits."""

    lane: FieldBuilder
    blocks: object
    block: Block
    inner: Collection[int] = ()

    def evaluate(self, stage: Stage, element: int = 0) -> object:
        fields = (self.block.fields[name] for name in stage.arguments)
        return stage.formula(self.lane, *(self._value(it, element) for it in fields))

    def whole(
        self, field: Field, read: Callable[[Piece, int], object], each_byte: int = 1
    ) -> object:
        """A whole number plus its zero, or one in each byte of a word.

        `read` gives a piece, shifted left by so many bits.
        """
        call, (lowest, *higher) = self.lane.call, field.pieces
        stored, below = read(lowest, 0), lowest.bits
        for piece in higher:
            stored, below = (
                call(ops.BITWISE_OR_OP, stored, read(piece, below)),
                below + piece.bits,
            )
        if field.flip:
            stored = call(ops.BITWISE_XOR_OP, stored, as_int32(field.flip * each_byte))
        if not field.table:
            return stored
        table = bytes(field.table).ljust(16)
        words = (
            int.from_bytes(table[at:][:4], "little", signed=True)
            for at in (0, 4, 8, 12)
        )
        return call(ops.TABLE_BYTES_OP, stored, *words)

    def load(self, piece: Piece, element: int = 0) -> object:
        """Of one of the group's elements. The bits above it hold anything."""
        return self.lane.field(self.blocks, in_group(piece, self.inner, element), int32)

    def bits(
        self, piece: Piece, shift: int, element: int = 0, each_byte: int = 1
    ) -> object:
        """Alone, and shifted left. With `each_byte`, those of four adjacent bytes."""
        call, mask = self.lane.call, ((1 << piece.bits) - 1) * each_byte
        loaded = self.load(piece._replace(bits=mask.bit_length()), element)
        moved = call(ops.BITWISE_LEFT_SHIFT_OP, loaded, shift) if shift else loaded
        return call(ops.BITWISE_AND_OP, moved, as_int32(mask << shift))

    def _value(self, field: Field, element: int) -> object:
        call = self.lane.call
        if field.dtype:
            piece = in_group(field.pieces[0], self.inner, element)
            value = self.lane.field(self.blocks, piece, as_dtype(field.dtype))
        else:
            value = self.whole(field, functools.partial(self.bits, element=element))
            value = call(ops.BITWISE_AND_OP, value, 255) if field.table else value
            value = call(ops.SUBTRACT_OP, value, field.zero) if field.zero else value
        return call(ops.CAST_OP, value, attrs=["float32"])


def as_int32(bits: int) -> int:
    return (bits ^ 1 << 31) - (1 << 31)
