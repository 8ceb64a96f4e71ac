"""Replays a formula in NumPy, for an op that has no `eager` of its own."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from lanefuse.generated.model import Op, Piece

from ..core import host
from ..core.dtypes import DType, float32, from_numpy, int32
from ..core.host import HostArray
from ..core.pieces import bytes_of, distances
from ..core.promotion import asked_dtype, operand_dtype, result_dtype
from ..planner.lowering import Forms, lane_of


class HostBlocks(NamedTuple):
    """As the graph's Blocks."""

    data: HostArray
    numbers: HostArray
    dtype: DType


def eager_of(formula: Callable[..., object], per_row: bool) -> Callable[..., object]:
    """The first argument has the shape of the whole."""

    def eager(first: Any, *others: Any) -> object:
        shape = (first.numbers if isinstance(first, HostBlocks) else first).shape
        made = formula(_HostLanes(shape[-1] if shape else 1), first, *others)
        return np.array(made, ndmin=1)[..., :1] if per_row else made

    return eager


class _HostLanes(Forms):
    """Implements LaneBuilder for real numbers in float32, and reads fields."""

    def __init__(self, row_length: int) -> None:
        self._length = row_length

    def call(self, op: Op, *operands: Any, attrs: Sequence[Any] = ()) -> Any:
        kinds = [
            from_numpy(it.dtype) if hasattr(it, "dtype") else it for it in operands
        ]
        lane, arguments = lane_of(op, kinds, float32), []
        for role, each in zip(op.parameters, operands, strict=True):
            value = host.convert(
                role.default if each is None else each, operand_dtype(role, lane)
            )
            if op.reduces and not role.is_scalar:
                value = np.broadcast_to(value, (*value.shape[:-1], self._length))
            arguments.append(value[..., 0] if role.per_row and value.ndim else value)
        made = op.eager(*arguments, *attrs)
        results = [
            host.convert(each, asked_dtype(op, it, attrs) or result_dtype(op, it, lane))
            for it, each in zip(
                op.outputs, made if op.outputs[1:] else [made], strict=True
            )
        ]
        return results if results[1:] else results[0]

    def rarely(
        self,
        condition: Any,
        usual: Any,
        op: Op,
        *operands: Any,
        attrs: Sequence[Any] = (),
    ) -> Any:
        return np.where(condition, self.call(op, *operands, attrs=attrs), usual)

    def row_length(self) -> HostArray:
        return np.asarray(self._length, np.float32)

    def column(self) -> HostArray:
        return np.arange(self._length)

    def part(self, value: Any, number: int) -> Any:
        return (value, 0)[number]

    def field(self, blocks: HostBlocks, piece: Piece, dtype: DType) -> HostArray:
        block, element = np.divmod(blocks.numbers, blocks.dtype.block_size)
        byte, shift = np.divmod(
            piece.start + np.array(distances(piece.steps))[element], 8
        )
        places = block * blocks.dtype.block_bytes + byte
        data = blocks.data.view(np.uint8)[
            places[..., None] + np.arange(bytes_of(piece))
        ]
        if dtype is not int32:
            return np.asarray(data.view(dtype.numpy)[..., 0])
        words: HostArray = data.view(f"<u{bytes_of(piece)}")[..., 0] >> shift
        return words.astype(np.int32)
