"""Evaluates a formula on whole tensors, for one that moves elements and so is no kernel."""

from collections.abc import Sequence
from typing import Any

from lanefuse.generated import ops
from lanefuse.generated.model import Op

from ..arrays.interop import with_origin
from ..arrays.library import TENSORS
from ..arrays.tensor import Tensor, layout_of, relaid, view_of
from ..core import views
from ..core.dtypes import DType, as_dtype, int64
from ..core.layout import Shape, broadcast_shapes, contiguous
from ..core.promotion import operand_dtype
from ..ir.formulas import Evaluator
from ..ir.graph import Instruction
from ..planner.lowering import lane_of
from ..tracing import externals, indexing
from ..tracing.computing import as_tensors, compute, positions
from ..tracing.named_axes import calls
from ..tracing.recorder import Recorder


class WholeArrays(Evaluator[Tensor]):
    """Records each call of a formula as an op of its own. Rows run along the last axis."""

    def __init__(
        self, recorder: Recorder, lane: DType, domain: Shape, device: str
    ) -> None:
        self._recorder, self._lane = recorder, lane
        self._domain, self._device = domain, device

    def call(self, op: Op, *operands: Any, attrs: Sequence[Any] = ()) -> Any:
        if op is ops.CAST_OP:
            return self._converted(op, operands[0], as_dtype(attrs[0]))
        kinds = [x.dtype if isinstance(x, Tensor) else x for x in operands]
        lane = lane_of(op, kinds, self._lane)
        lane = self._lane if op.external and lane.category == "float" else lane
        inputs: list[Any] = []
        for role, x in zip(op.parameters, operands, strict=True):
            is_size = op.axes and role.is_scalar and role.is_integer
            if x is not None and not (is_size and type(x) is int):
                x = self._converted(op, x, operand_dtype(role, lane))
                if role.per_row:
                    x = view_of(x, (..., 0)) if x.ndim else x
                elif op.reduces:
                    x = self._as_rows(x)
            inputs.append(x)
        if op.external:
            return self._external(op, inputs, tuple(attrs))
        made = compute(self._recorder, op, inputs, tuple(attrs))
        pairs = zip(op.outputs, made, strict=True)
        made = [view_of(x, (..., None)) if out.drops_axis else x for out, x in pairs]
        return made if made[1:] else made[0]

    def row_length(self) -> Tensor:
        return self._converted(ops.CAST_OP, self._domain[-1], self._lane)

    def column(self) -> Tensor:
        return positions(self._recorder, self._domain[-1:], self._device)

    def _as_rows(self, x: Tensor) -> Tensor:
        """A value that is the same all along a row comes as one element."""
        return broadcast(x, (*x.shape[:-1], *self._domain[-1:]))

    def _external(self, op: Op, inputs: list[Tensor], attrs: tuple[Any, ...]) -> Any:
        assert op.external
        is_primitive = op is ops.RECUR_ROWS_OP or op is ops.SCATTER_ROWS_OP
        if not (is_primitive or op.external.inline):
            made = calls.call(self._recorder, op, inputs, attrs)
            return made if made[1:] else made[0]
        cores = {*op.external.inputs, op.external.result}
        if len(cores) == len(op.external.result) == 1:
            shape = broadcast_shapes([self._as_rows(x).shape for x in inputs])
            inputs = [broadcast(x, shape or self._domain) for x in inputs]
        if op.external.inline:
            plain = (with_origin(x, TENSORS) for x in inputs)
            return op.eager(*plain, *attrs)
        if op is ops.RECUR_ROWS_OP:
            return self._recurrence(*inputs)
        return self._scattered(op, *inputs)

    def _scattered(self, op: Op, columns: Tensor, x: Tensor) -> Tensor:
        sums = self._recorder.new(contiguous(self._domain, x.dtype, x.device)).zero_()
        columns = broadcast(
            self._converted(op, columns, int64), (*self._domain[:-1], x.shape[-1])
        )
        selection = indexing.along_axis(sums, columns, sums.ndim - 1)
        indexing.scatter(self._recorder, op, selection, x, ops.ADD_OP)
        return sums

    def _shifted(self, x: Tensor, distance: int) -> Tensor:
        """x after some zeros: a view of longer rows, so that the kernel of x stores it whole."""
        *batch, length = x.shape
        longer = contiguous((*batch, distance + length), x.dtype, x.device)
        made = self._recorder.new(longer)
        made[..., :distance], made[..., distance:] = 0, x
        return view_of(made, (..., slice(length)))

    def _recurrence(self, a: Tensor, b: Tensor) -> Tensor:
        """Solves a recurrence by doubling: each round takes in twice as many earlier steps as the last."""
        distance = 1
        while distance < self._domain[-1]:
            earlier = self._shifted(a, distance), self._shifted(b, distance)
            b = b + self.call(ops.ABSORBING_PRODUCT_OP, a, earlier[1])
            a = self.call(ops.ABSORBING_PRODUCT_OP, a, earlier[0])
            distance *= 2
        return b

    def _converted(self, op: Op, value: Any, dtype: DType) -> Tensor:
        return as_tensors(self._recorder, op, [value], [dtype], self._device)[0]


class OfExternal(WholeArrays):
    """For the gradient of an external op with named axes. Its rows are those of the input in question."""

    def __init__(
        self, recorder: Recorder, lane: DType, domain: Shape, call: Instruction
    ) -> None:
        super().__init__(recorder, lane, domain, call.device)
        self._call = call

    def _as_rows(self, x: Tensor) -> Tensor:
        return x

    def _external(self, op: Op, inputs: list[Any], attrs: tuple[Any, ...]) -> Any:
        call, scalars = self._call, inputs[len(op.axes.inputs) :] if op.axes else []
        if op is not call.op or not any(isinstance(x, Tensor) for x in scalars):
            return super()._external(op, inputs, attrs)
        # Its scalars are in memory by now, where no size can be read from them.
        layouts = [result.layout for result in call.results]
        made = externals.call(self._recorder, op, inputs, attrs, self._lane, layouts)
        return made if made[1:] else made[0]


def broadcast(x: Tensor, shape: Shape) -> Tensor:
    return x if x.shape == shape else relaid(x, views.broadcast(layout_of(x), shape))
