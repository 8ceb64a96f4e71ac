"""Builds one op out of several instructions' ops, with each value computed once."""

from collections.abc import Hashable, Sequence
from typing import Any

from lanefuse.generated.model import Form, Formula, Op, Parameter, Result
from lanefuse.generated.ops import CAST_OP

from ..core.dtypes import DType
from ..core.promotion import asked_dtype, operand_dtype, result_dtype
from ..ir.formulas import NO_SNIPPETS, Attrs, Evaluator, Value, formula_of
from .cache_keys import remade
from .lowering import lane_of


class NotComposable(Exception):
    """A formula needs its whole row, which a chunk of terms is not."""


class Typed(Value):
    def __init__(
        self,
        dtype: DType,
        form: Form,
        args: Sequence[object] = (),
        detail: object = None,
    ) -> None:
        super().__init__(form, args, detail)
        self.dtype = dtype


class Composer(Evaluator[Any]):
    """Inlines the ops that have no name of their own, and row ops down to their reducers."""

    def __init__(self, lane: DType) -> None:
        self.lane = lane
        self._made: dict[Hashable, Any] = {}
        # While an inner contraction is being inlined, the number of its axis.
        self.inner_axis: int | None = None

    def applied(
        self, op: Op, operands: Sequence[object], attrs: Attrs = ()
    ) -> list[Any]:
        """An instruction's results."""
        given = []
        for role, operand in zip(op.parameters, operands, strict=True):
            value = role.default if operand is None else operand
            given.append(
                value
                if role.is_raw
                else self.cast(value, operand_dtype(role, self.lane))
            )
        formula = op.formula(self.lane.name)
        if formula and (op.tables is NO_SNIPPETS or op.reduces):
            made = self.evaluate(formula, *given, *attrs)
        else:
            made = self._call(op, given, attrs)
        dtypes = self._dtypes(op, self.lane, attrs)
        return [*map(self.cast, made if op.outputs[1:] else [made], dtypes)]

    def cast(self, value: object, dtype: DType) -> Any:
        is_same = isinstance(value, Typed) and value.dtype is dtype
        return (
            value
            if is_same
            else self._node(dtype, "call", [value, dtype.name], CAST_OP)
        )

    def call(self, op: Op, *operands: object, attrs: Attrs = ()) -> Any:
        if (
            op is CAST_OP
            and getattr(operands[0], "dtype", None)
            is self._dtypes(op, self.lane, attrs)[0]
        ):
            return operands[0]
        if op.reduces and not op.reducer and self._lane_of(op, operands) is self.lane:
            made = self.applied(op, operands, attrs)
            return made if made[1:] else made[0]
        return self._call(op, operands, attrs)

    def rarely(
        self, condition: Any, usual: Any, op: Op, *operands: object, attrs: Attrs = ()
    ) -> Any:
        dtype = self._dtypes(op, self._lane_of(op, operands), attrs)[0]
        return self._node(dtype, "rarely", [condition, usual, *operands, *attrs], op)

    def state(self, start: object, number: int) -> Typed:
        return Typed(self.lane, "state", [start], number)

    def last(self, state: Typed, after: object) -> Typed:
        return Typed(self.lane, "last", [state, after])

    def row_length(self) -> Any:
        raise NotComposable

    def column(self) -> Any:
        raise NotComposable

    def op_of(
        self, like: Op, results: Sequence[Typed], arguments: Sequence[Typed]
    ) -> Op:
        """An op that plans and errors name as they do another."""
        formula = formula_of([*results] if results[1:] else results[0], arguments)
        dtypes = tuple([result.dtype for result in results])
        return _op_of(like, formula, self.lane, len(arguments), dtypes)

    def _call(self, op: Op, operands: Sequence[object], attrs: Attrs) -> Any:
        if op.reduces and (not op.reducer or op.reducer.scans):
            raise NotComposable
        dtypes = self._dtypes(op, self._lane_of(op, operands), attrs)
        args = [*operands, *attrs]
        if op.reduces and self.inner_axis is not None:
            return self._node(dtypes[0], "over", args, (op, (self.inner_axis,)))
        made = self._node(dtypes[0], "call", args, op)
        items = [
            self._node(dtype, "item", [made], at) for at, dtype in enumerate(dtypes)
        ]
        return items if items[1:] else made

    def _lane_of(self, op: Op, operands: Sequence[Any]) -> DType:
        return lane_of(op, [getattr(x, "dtype", x) for x in operands], self.lane)

    def _dtypes(self, op: Op, lane: DType, attrs: Attrs) -> list[DType]:
        return [
            asked_dtype(op, x, attrs) or result_dtype(op, x, lane) for x in op.outputs
        ]

    def _node(
        self, dtype: DType, form: Form, args: Sequence[object], detail: Hashable
    ) -> Any:
        # A number's text tells 0 from -0.0, and a NaN is equal to itself there.
        key = form, detail, *(x if isinstance(x, Value) else repr(x) for x in args)
        if key not in self._made:
            self._made[key] = Typed(dtype, form, args, detail)
        return self._made[key]


@remade
def _op_of(
    like: Op, formula: Formula, lane: DType, arity: int, dtypes: tuple[DType, ...]
) -> Op:
    results = tuple([Result(dtype=dtype.name, per_row=True) for dtype in dtypes])
    roles = (Parameter("x", is_raw=True),) * arity
    identity = like.name, like.kind, like.package, NO_SNIPPETS
    # It is used only where it has a kernel, so its `eager` is never called.
    return Op(
        *identity,
        roles,
        (lane.category,),
        like.eager,
        formulas={lane.name: formula},
        reduces=True,
        results=results,
    )
