"""Expands ops into a dialect's primitives.

Each op widens its operands to its lane type and rounds its result once, exactly as it
would on its own. That is why fusing never changes a bit.
"""

import functools
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, cast

from lanefuse.generated.model import Op, Piece, Reducer, Result
from lanefuse.generated.ops import NOT_EQUAL_OP

from ..core import host
from ..core.dtypes import DType, as_dtype, bool_, float32, float64, int32, int64
from ..core.promotion import accepted, asked_dtype, operand_dtype, result_dtype
from ..ir.formulas import Attrs, Evaluator
from ..ir.kernel import ROUND_TO_ODD, Action, Call, Kernel, Node, Reduction, Routine
from .dialect import Dialect


class _Unsupported(Exception):
    """The dialect cannot express an op, which must then run through NumPy."""


class _Typed(NamedTuple):
    node: int
    dtype: DType


class _Complex(NamedTuple):
    real: Any
    imag: Any


def lower(kernel: Kernel, dialect: Dialect) -> Kernel:
    """The same kernel with no CALL nodes. Some nodes may be left unused."""
    builder = _Builder(dialect)
    values: list[_Typed] = []
    for node in kernel.nodes:
        if node.action is Action.CALL:
            value = builder.result(node.call, [values[arg] for arg in node.args])
            values.append(builder.convert(value, node.dtype))
        else:
            if node.action is Action.LOCATE and int64 not in dialect.dtypes:
                node = node._replace(dtype=int32)
            elif node.action is Action.SCATTER and node.detail:
                combine = lower_call(node.call, (node.dtype,) * 2, node.dtype, dialect)
                node = node._replace(detail=combine)
            args = tuple(values[arg].node for arg in node.args)
            values.append(builder.add(node._replace(args=args)))
    stores = (store._replace(node=values[store.node].node) for store in kernel.stores)
    return kernel._replace(nodes=tuple(builder.nodes), stores=tuple(stores))


@functools.lru_cache(maxsize=4096)
def lower_call(
    call: Call, operands: tuple[DType, ...], result: DType, dialect: Dialect
) -> Routine | None:
    """The call lowered on its own, if the dialect can express it."""
    builder = _Builder(dialect)
    try:
        values = [builder.load(index, dtype) for index, dtype in enumerate(operands)]
        value = builder.convert(builder.result(call, values), result)
    except _Unsupported:
        return None
    return Routine(tuple(builder.nodes), value.node)


def primitives(nodes: Sequence[Node]) -> Iterator[Call]:
    """The primitives among lowered nodes, and in the routines that those hold."""
    for node in nodes:
        match node.detail:
            case Call():
                yield node.call
            case Routine(inner):
                yield from primitives(inner)
            case Reduction(combine=combine, step=step, quick_step=quick):
                for routine in filter(None, (combine, step, quick)):
                    yield from primitives(routine.nodes)


def has_scan(kernel: Kernel, dialect: Dialect) -> bool:
    for node in kernel.nodes:
        lowered = None
        if node.action is Action.CALL and node.call.op.reduces:
            dtypes = tuple([kernel.nodes[arg].dtype for arg in node.args])
            lowered = lower_call(node.call, dtypes, node.dtype, dialect)
        parts = lowered.nodes if lowered else [node]
        if any(part.action is Action.SCAN for part in parts):
            return True
    return False


def lane_of(op: Op, operands: Sequence[DType | float | None], outer: DType) -> DType:
    """The lane type of a call in a formula: the outer one, unless all are bools or one integer.

    A float that an integer formula has computed stays one, so that it keeps its fraction.
    """
    dtypes, numbers = set(), []
    for role, kind in zip(op.parameters, operands, strict=True):
        if kind is not None and role.is_promoted and not role.is_weak:
            if isinstance(kind, DType):
                dtypes.add(kind.lane)
            else:
                numbers.append(kind)
    is_whole = outer.category != "float"
    if is_whole and "float" in op.accepts and dtypes & {float32, float64}:
        return float64 if float64 in dtypes else float32
    if len(dtypes) == 1 and (dtype := next(iter(dtypes))).category in op.accepts:
        if dtype is outer and not is_whole or dtype is bool_ and not numbers:
            return dtype
        are_whole = (math.isinf(number) or number % 1 == 0 for number in numbers)
        if dtype.category == "int" and all(are_whole):
            return dtype
    return accepted(op, outer if dtypes or numbers else bool_).lane


class _Builder(Evaluator[Any]):
    """Evaluates formulas to a kernel's nodes. Equal nodes are added once."""

    def __init__(self, dialect: Dialect) -> None:
        self.nodes: list[Node] = []
        self._dialect = dialect
        self._numbers: dict[Node, int] = {}
        self._lane = float32
        self._inner_axis: int | None = None

    def add(self, node: Node) -> _Typed:
        if node.dtype not in self._dialect.dtypes and node.dtype.category != "block":
            raise _Unsupported
        number = self._numbers.setdefault(node, len(self.nodes))
        if number == len(self.nodes):
            self.nodes.append(node)
        return _Typed(number, node.dtype)

    def load(self, index: int, dtype: DType) -> _Typed:
        return self.add(Node(Action.LOAD, dtype, (), index))

    def result(self, call: Call, operands: Sequence[Any]) -> _Typed:
        value: _Typed = self._apply(call, operands)[call.result]
        return value

    def call(self, op: Op, *operands: Any, attrs: Attrs = ()) -> Any:
        """Returns several results as a tuple. A row's pieces, given or made, are a list."""
        if _Complex in map(type, operands):
            return self._apply_complex(op, operands, attrs)
        made = self._apply(self._call_of(op, operands, attrs), operands)
        return tuple(made) if made[1:] else made[0]

    def _apply(self, call: Call, operands: Sequence[Any]) -> list[Any]:
        op, lane, attrs, _ = call
        args = self._arguments(op, operands, lane)
        if op.reducer:
            reduction = self._reduction(op.reducer, lane)
            if step := op.reducer.step:
                args.insert(
                    0, self.result(Call(step, lane), [*args, op.reducer.identity])
                )
            numbers = tuple([arg.node for arg in args])
            made = self.add(Node(Action.REDUCE, lane, numbers, reduction))
            if op.reducer.scans:
                numbers = args[0].node, made.node
                made = self.add(Node(Action.SCAN, lane, numbers, reduction))
        elif self._dialect.snippet(call):
            dtype = result_dtype(op, op.outputs[0], lane)
            numbers = tuple([arg.node for arg in args])
            made = self.add(Node(Action.PRIMITIVE, dtype, numbers, call))
            if not op.attrs:
                return [made]
        elif formula := op.formula(lane.name):
            outer, self._lane = self._lane, lane
            made = self.evaluate(formula, *args, *attrs)
            self._lane = outer
        else:
            raise _Unsupported
        return [self._finish(call, result, value) for result, value in op.paired(made)]

    def _apply_complex(self, op: Op, operands: Sequence[Any], attrs: Attrs) -> Any:
        asked = asked_dtype(op, op.outputs[0], attrs)
        if "complex" not in op.formulas or asked and asked.category in ("int", "float"):
            raise _Unsupported
        args = self._arguments(op, operands, self._lane)
        for index, role in enumerate(op.parameters):
            if role.is_promoted and type(args[index]) is not _Complex:
                args[index] = self.complex(args[index], 0)
        made = self.evaluate(op.formulas["complex"], *args, *attrs)
        if asked is bool_:
            return self.call(NOT_EQUAL_OP, made, 0)
        if op.result and not asked:
            dtype = result_dtype(op, op.outputs[0], self._lane)
            return self.convert(self.part(made, 0), dtype)
        return self.complex(self.part(made, 0), self.part(made, 1))

    def _arguments(self, op: Op, operands: Sequence[Any], lane: DType) -> list[Any]:
        args = []
        for role, operand in zip(op.parameters, operands, strict=True):
            arg = role.default if operand is None else operand
            if not role.is_raw:
                arg = self._all_as(arg, operand_dtype(role, lane))
            args.append(arg)
        return args

    def _finish(self, call: Call, result: Result, value: Any) -> Any:
        value = self._all_as(value, result_dtype(call.op, result, call.lane))
        asked = result.dtype and asked_dtype(call.op, result, call.attrs)
        return self._all_as(value, asked) if asked else value

    def _all_as(self, value: Any, dtype: DType) -> Any:
        if type(value) is _Typed and value.dtype is dtype:
            return value
        if type(value) is list:
            return [self.convert(piece, dtype) for piece in value]
        return value if type(value) is _Complex else self.convert(value, dtype)

    def rarely(
        self, condition: Any, usual: Any, op: Op, *operands: Any, attrs: Attrs = ()
    ) -> Any:
        if _Complex in map(type, operands):  # A routine has just one result.
            return super().rarely(condition, usual, op, *operands, attrs=attrs)
        routine = self._routine(self._call_of(op, operands, attrs), operands)
        dtype = routine.nodes[routine.result].dtype
        arguments = (operand for operand in operands if isinstance(operand, _Typed))
        args = [self.convert(condition, bool_), self.convert(usual, dtype), *arguments]
        numbers = tuple(arg.node for arg in args)
        return self.add(Node(Action.RARELY, dtype, numbers, routine))

    def over(
        self, axes: Sequence[object], op: Op, *operands: Any, attrs: Attrs = ()
    ) -> Any:
        """Here an axis is the number of one of the launch's inner axes."""
        (self._inner_axis,) = cast(Sequence[int], axes)
        made = self.call(op, *operands, attrs=attrs)
        self._inner_axis = None
        return made

    def state(self, start: Any, number: int) -> _Typed:
        first = self.convert(start, self._lane)
        return self.add(Node(Action.STATE, self._lane, (first.node,), number))

    def last(self, state: _Typed, after: Any) -> _Typed:
        args = state.node, self.convert(after, state.dtype).node
        return self.add(Node(Action.LAST, state.dtype, args))

    def field(self, blocks: _Typed, piece: Piece, dtype: str) -> _Typed:
        return self.add(Node(Action.FIELD, as_dtype(dtype), (blocks.node,), piece))

    def number(self, blocks: _Typed) -> _Typed:
        if (node := self.nodes[blocks.node]).action is Action.LOAD:  # in `lower_call`
            return self.load(node.number, int32)
        (ramp,) = node.args
        return self.convert(_Typed(ramp, self.nodes[ramp].dtype), int32)

    def entry(self, table: bytes, index: _Typed) -> _Typed:
        return self.add(Node(Action.ENTRY, int32, (index.node,), table))

    def column(self) -> _Typed:
        return self.add(Node(Action.COLUMN, int64))

    def row_length(self) -> _Typed:
        return self.add(Node(Action.ROW_LENGTH, self._lane))

    def complex(self, real: Any, imag: Any) -> _Complex:
        return _Complex(self.convert(real, self._lane), self.convert(imag, self._lane))

    def part(self, value: Any, number: int) -> Any:
        return (value if type(value) is _Complex else (value, 0))[number]

    def convert(self, value: Any, dtype: DType) -> _Typed:
        if not isinstance(value, _Typed):
            bits = host.bits_of(value, dtype)
            return self.add(Node(Action.CONSTANT, dtype, (), bits))
        if value.dtype is dtype:
            return value
        if value.dtype.lane is not value.dtype:
            return self.convert(self._step(value, value.dtype.lane), dtype)
        node = self.nodes[value.node]
        source = node.action is Action.CONVERT and self.nodes[node.args[0]].dtype
        if source is dtype and dtype.lane is value.dtype:
            return _Typed(node.args[0], dtype)  # It was just widened from that.
        if dtype.lane in (dtype, value.dtype):
            return self._step(value, dtype)
        if dtype.lane is float32 and value.dtype is not bool_:
            return self._step(self._step(value, float32, ROUND_TO_ODD), dtype)
        return self._step(self._step(value, dtype.lane), dtype)

    def _step(self, value: _Typed, dtype: DType, rounding: str | None = None) -> _Typed:
        return self.add(Node(Action.CONVERT, dtype, (value.node,), rounding))

    def _call_of(self, op: Op, operands: Sequence[Any], attrs: Sequence[Any]) -> Call:
        firsts = [value[0] if type(value) is list else value for value in operands]
        kinds = [first.dtype if type(first) is _Typed else first for first in firsts]
        return Call(op, lane_of(op, kinds, self._lane), tuple(attrs))

    def _reduction(self, reducer: Reducer, lane: DType) -> Reduction:
        def routine(op: Op) -> Routine:
            return self._routine(Call(op, lane), [_Typed(0, lane)] * len(op.parameters))

        identity = host.bits_of(reducer.identity, lane)
        step = routine(reducer.step) if reducer.step else None
        quick = routine(reducer.quick_step) if reducer.quick_step else None
        combine = routine(reducer.combine)
        return Reduction(
            identity, combine, reducer.scans, step, self._inner_axis, quick
        )

    def _routine(self, call: Call, operands: Sequence[Any]) -> Routine:
        """The call as a routine, whose arguments are the values among the operands."""
        builder = _Builder(self._dialect)
        inside = [
            builder.load(index, operand.dtype) if type(operand) is _Typed else operand
            for index, operand in enumerate(operands)
        ]
        result = builder.result(call, inside)
        return Routine(tuple(builder.nodes), result.node)
