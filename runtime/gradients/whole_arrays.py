"""Evaluates a formula on whole tensors, for one that moves elements and so is no kernel."""

from collections.abc import Sequence
from typing import Any

from lanefuse.generated import ops
from lanefuse.generated.model import Op

from ..arrays.tensor import Tensor, layout_of, relaid, view_of
from ..core import views
from ..core.dtypes import DType, as_dtype, int64
from ..core.layout import Shape, contiguous
from ..core.promotion import operand_dtype
from ..ir.formulas import Evaluator
from ..planner.lowering import lane_of
from ..tracing import externals, indexing
from ..tracing.computing import as_tensors, compute, positions
from ..tracing.recorder import Recorder

_ALONG_ROWS = (
    ops.FLIP_ROWS_OP,
    ops.SHIFT_ROWS_OP,
    ops.SCATTER_ROWS_OP,
    ops.RECUR_ROWS_OP,
)


class WholeArrays(Evaluator[Tensor]):
    """Records each call of a formula as an op of its own. Rows run along the last axis."""

    def __init__(
        self, recorder: Recorder, lane: DType, domain: Shape, device: str
    ) -> None:
        self._recorder, self._lane, self._domain, self._device = (
            recorder,
            lane,
            domain,
            device,
        )

    def call(self, op: Op, *operands: Any, attrs: Sequence[Any] = ()) -> Any:
        if op is ops.CAST_OP:
            return self._converted(op, operands[0], as_dtype(attrs[0]))
        kinds = [it.dtype if isinstance(it, Tensor) else it for it in operands]
        lane = lane_of(op, kinds, self._lane)
        lane = self._lane if op.external and lane.category == "float" else lane
        inputs: list[Any] = []
        for role, each in zip(op.parameters, operands, strict=True):
            if each is not None:
                each = self._converted(op, each, operand_dtype(role, lane))
                if role.per_row:
                    each = view_of(each, (..., 0)) if each.ndim else each
                elif op.reduces or op in _ALONG_ROWS:
                    each = broadcast(each, (*each.shape[:-1], *self._domain[-1:]))
            inputs.append(each)
        if op.external:
            return self._external(op, inputs, tuple(attrs))
        made = compute(self._recorder, op, inputs, tuple(attrs))
        pairs = zip(op.outputs, made, strict=True)
        made = [view_of(it, (..., None)) if at.drops_axis else it for at, it in pairs]
        return made if made[1:] else made[0]

    def row_length(self) -> Tensor:
        return self._converted(ops.CAST_OP, self._domain[-1], self._lane)

    def column(self) -> Tensor:
        return positions(self._recorder, self._domain[-1:], self._device)

    def _external(self, op: Op, inputs: list[Tensor], attrs: tuple[Any, ...]) -> Tensor:
        x = inputs[-1]
        if op is ops.FLIP_ROWS_OP:
            return view_of(x, (..., slice(None, None, -1)))
        if op is ops.TRANSPOSE_ROWS_OP:
            return x.transpose(*range(x.ndim - 2), -1, -2)
        if op is ops.SHIFT_ROWS_OP:
            return self._shifted(inputs[0], 1, view_of(x, (..., slice(1))))
        if op is ops.RECUR_ROWS_OP:
            return self._recurrence(*inputs)
        if op is not ops.SCATTER_ROWS_OP:
            return externals.call(self._recorder, op, inputs, attrs)
        sums = self._recorder.new(contiguous(self._domain, x.dtype, x.device)).zero_()
        columns = broadcast(self._converted(op, inputs[0], int64), self._domain)
        selection = indexing.along_axis(sums, columns, sums.ndim - 1)
        indexing.scatter(self._recorder, op, selection, x, ops.ADD_OP)
        return sums

    def _shifted(self, x: Tensor, distance: int, fill: Tensor | int) -> Tensor:
        """A view of longer rows, so that x is stored whole, by the kernel that computes it."""
        *batch, length = x.shape
        longer = contiguous((*batch, distance + length), x.dtype, x.device)
        made = self._recorder.new(longer)
        made[..., :distance], made[..., distance:] = fill, x
        return view_of(made, (..., slice(length)))

    def _recurrence(self, a: Tensor, b: Tensor) -> Tensor:
        """By doubling: each round takes in twice as many earlier steps as the last."""
        distance = 1
        while distance < self._domain[-1]:
            earlier = self._shifted(a, distance, 0), self._shifted(b, distance, 0)
            b = b + self.call(ops.ABSORBING_PRODUCT_OP, a, earlier[1])
            a = self.call(ops.ABSORBING_PRODUCT_OP, a, earlier[0])
            distance *= 2
        return b

    def _converted(self, op: Op, value: Any, dtype: DType) -> Tensor:
        return as_tensors(self._recorder, op, [value], [dtype], self._device)[0]


def broadcast(x: Tensor, shape: Shape) -> Tensor:
    return x if x.shape == shape else relaid(x, views.broadcast(layout_of(x), shape))
