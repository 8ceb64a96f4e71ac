"""Spells the nodes that read an operand or a position, and the stores.

A vector's lanes are adjacent columns of one row or, if rows lie abreast, one column of
adjacent rows.
"""

from typing import NamedTuple

from ...core.dtypes import int64
from ...ir.kernel import Action, Kernel, Node, Stepping
from .. import indices
from .conversions import Conversions
from .frame import Frame, RowPart
from .ir import Value
from .vectors import Tail, Vectors

READS = (Action.LOAD, Action.GATHER, Action.RAMP, Action.LOCATE, Action.COLUMN)


class Cursor(NamedTuple):
    row: RowPart
    # None for what is the same all along the row.
    column: Value | None = None
    tail: Tail | None = None


class _Place(NamedTuple):
    pointer: Value
    # From one lane to the next.
    stepping: Stepping
    stride: Value


class Operands:
    def __init__(self, vectors: Vectors, frame: Frame, kernel: Kernel) -> None:
        self._ir, self._vectors = vectors.ir, vectors
        self._frame, self._kernel = frame, kernel

    def read(
        self, node: Node, args: list[Value], are_uniform: bool, at: Cursor
    ) -> Value:
        """`are_uniform` says that the args are the same all along the row."""
        ir, vectors, tail = self._ir, self._vectors, self._tail(at)
        if node.action is Action.COLUMN:
            assert at.column
            return vectors.ramp(at.column, 0 if self._kernel.across else 1)
        if node.action is Action.LOCATE:
            return self._locate(node.number, args[0], at)
        pointer, stepping, stride = self._place(node.number, at)
        if node.action is Action.RAMP:
            step = 0 if stepping is Stepping.UNIFORM else stride
            numbers = vectors.ramp(ir.cast("ptrtoint", pointer, "i64"), step)
            return ir.cast("trunc", numbers, vectors.type(node.dtype))
        if node.action is Action.GATHER:
            if self._kernel.across or not are_uniform:
                return vectors.gather(node.dtype, pointer, tail, stride, beyond=args[0])
            pointer = ir.offset(pointer, vectors.first(args[0]))
        if stepping is Stepping.UNIFORM:
            return vectors.load_uniform(node.dtype, pointer)
        if stepping is Stepping.STRIDED:
            return vectors.gather(node.dtype, pointer, tail, stride)
        return vectors.load(node.dtype, pointer, tail)

    def write(self, operand: int, value: Value, at: Cursor) -> None:
        pointer, stepping, stride = self._place(operand, at)
        dtype = self._kernel.operands[operand].dtype
        if stepping is Stepping.UNIFORM:
            self._vectors.store_uniform(dtype, value, pointer)
        else:
            scatter = stride if stepping is Stepping.STRIDED else None
            self._vectors.store(dtype, value, pointer, self._tail(at), scatter)

    def pointer(self, operand: int, at: Cursor) -> Value:
        dtype, stepping = self._kernel.operands[operand]
        if at.column is None:
            return at.row.pointers[operand]
        is_dense = stepping is Stepping.CONTIGUOUS
        stride = dtype.block_bytes if is_dense else self._frame.column_strides[operand]
        return self._ir.offset(at.row.pointers[operand], at.column, stride)

    def _place(self, operand: int, at: Cursor) -> _Place:
        if self._kernel.across:
            stepping = self._kernel.across[operand]
        else:
            along = self._kernel.operands[operand].stepping
            stepping = along if at.column else Stepping.UNIFORM
        stride = self._frame.lane_strides[operand]
        return _Place(self.pointer(operand, at), stepping, stride)

    def _tail(self, at: Cursor) -> Tail | None:
        return at.row.tail or at.tail

    def _locate(self, bounds: int, index: Value, at: Cursor) -> Value:
        ir, vectors = self._ir, self._vectors
        scalars = (self._frame.scalar(each)[0] for each in (bounds, bounds + 1))
        count, stride = map(vectors.splat, scalars)
        wide = ir.cast("sext", index, vectors.type(int64))
        position, is_valid = indices.checked(Conversions(vectors), wide, count)
        is_fault = ir.binary("xor", is_valid, 1)
        if tail := self._tail(at):
            is_fault = ir.binary("and", is_fault, tail.mask)
        report = f"store i32 1, {at.row.pointers[-1]}"
        ir.branch("fault", vectors.any(is_fault), lambda: ir.do(report))
        return ir.binary("mul", position, stride)
