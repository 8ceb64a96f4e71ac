"""Evaluates a formula in NumPy, for an op that has no `eager` of its own."""

from typing import Any, NamedTuple

import numpy as np

from lanefuse.generated.model import Formula, Op, Piece

from ..core import host
from ..core.dtypes import DType, as_dtype, from_numpy
from ..core.host import HostArray
from ..core.pieces import bytes_of, distances
from ..core.promotion import asked_dtype, operand_dtype, result_dtype
from ..ir.formulas import Attrs, Evaluator
from ..planner.lowering import lane_of


class HostBlocks(NamedTuple):
    """The arrays that a graph's Blocks stands for."""

    data: HostArray
    numbers: HostArray
    dtype: DType


def evaluate_on_host(
    formula: Formula,
    per_row: bool,
    lane: DType,
    first: HostArray | HostBlocks,
    *others: object,
) -> object:
    """The formula's result. The first argument has the shape of the whole."""
    shape = (first.numbers if isinstance(first, HostBlocks) else first).shape
    made = _HostLanes(lane, shape[-1] if shape else 1).evaluate(formula, first, *others)
    return np.array(made, ndmin=1)[..., :1] if per_row else made


class _HostLanes(Evaluator[Any]):
    """Computes on real numbers, with each op's `eager`."""

    def __init__(self, lane: DType, row_length: int) -> None:
        self._lane, self._length = lane, row_length

    def call(self, op: Op, *operands: Any, attrs: Attrs = ()) -> Any:
        arrays = np.ndarray, np.generic
        kinds = [from_numpy(x.dtype) if isinstance(x, arrays) else x for x in operands]
        lane, arguments = lane_of(op, kinds, self._lane), []
        for role, operand in zip(op.parameters, operands, strict=True):
            if role.is_raw:
                arguments.append(operand)
                continue
            operand = role.default if operand is None else operand
            value = host.convert(operand, operand_dtype(role, lane))
            if op.reduces and not role.is_scalar:
                value = np.broadcast_to(value, (*value.shape[:-1], self._length))
            arguments.append(value[..., 0] if role.per_row and value.ndim else value)
        results = []
        for result, value in op.paired(op.eager(*arguments, *attrs)):
            dtype = asked_dtype(op, result, attrs) or result_dtype(op, result, lane)
            results.append(host.convert(value, dtype))
        return results if results[1:] else results[0]

    def row_length(self) -> HostArray:
        return np.asarray(self._length, self._lane.numpy)

    def column(self) -> HostArray:
        return np.arange(self._length)

    def number(self, blocks: HostBlocks) -> HostArray:
        return blocks.numbers.astype(np.int32)

    def entry(self, table: bytes, index: HostArray) -> HostArray:
        return np.frombuffer(table, "<i4")[index]

    def field(self, blocks: HostBlocks, piece: Piece, dtype: str) -> HostArray:
        block, element = np.divmod(blocks.numbers, blocks.dtype.block_size)
        starts = piece.start + np.array(distances(piece.steps))
        byte, shift = np.divmod(starts[element], 8)
        places, size = block * blocks.dtype.block_bytes + byte, bytes_of(piece)
        data = blocks.data.view(np.uint8)[places[..., None] + np.arange(size)]
        if dtype != "int32":
            return np.asarray(data.view(as_dtype(dtype).numpy)[..., 0])
        words: HostArray = data.view(f"<u{size}")[..., 0] >> shift
        return words.astype(np.int32)
