"""Expands ops into a dialect's primitives.

Each op widens its operands to its lane type and rounds its result once, exactly as it
would on its own. That is why fusing never changes a bit.
"""

import functools
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from lanefuse.generated.model import Op, Piece, Reducer, Result
from lanefuse.generated.ops import NOT_EQUAL_OP, WHERE_OP

from ..core import host
from ..core.dtypes import DType, bool_, float32, float64, int32, int64
from ..core.promotion import accepted, asked_dtype, operand_dtype, result_dtype
from ..ir.kernel import (
    ROUND_TO_ODD,
    Action,
    Call,
    Kernel,
    Node,
    Reduction,
    Routine,
    Store,
)
from .dialect import Dialect


class NoForm(Exception):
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
                dtype = node.dtype
                node = node._replace(
                    detail=form_of(node.call, (dtype, dtype), dtype, dialect)
                )
            args = tuple(values[arg].node for arg in node.args)
            values.append(builder.add(node._replace(args=args)))
    stores = tuple(Store(operand, values[node].node) for operand, node in kernel.stores)
    return kernel._replace(nodes=tuple(builder.nodes), stores=stores)


@functools.lru_cache(maxsize=4096)
def form_of(
    call: Call, operands: tuple[DType, ...], result: DType, dialect: Dialect
) -> Routine | None:
    """The call lowered on its own, if the dialect can express it."""
    builder = _Builder(dialect)
    try:
        loads = (Node(Action.LOAD, it, (), index) for index, it in enumerate(operands))
        values = [*map(builder.add, loads)]
        value = builder.convert(builder.result(call, values), result)
    except NoForm:
        return None
    return Routine(tuple(builder.nodes), value.node)


def has_scan(kernel: Kernel, dialect: Dialect) -> bool:
    for node in kernel.nodes:
        form = None
        if node.action is Action.CALL and node.call.op.reduces:
            dtypes = tuple([kernel.nodes[arg].dtype for arg in node.args])
            form = form_of(node.call, dtypes, node.dtype, dialect)
        if any(each.action is Action.SCAN for each in (form.nodes if form else [node])):
            return True
    return False


def lane_of(op: Op, operands: Sequence[DType | float | None], outer: DType) -> DType:
    """Of a call in a formula: the formula's own, unless all are bools or one kind of integer.

    A float that an integer formula has computed stays one, so that it keeps its fraction.
    """
    pairs = zip(op.parameters, operands, strict=True)
    given = [it for role, it in pairs if role.is_promoted and it is not None]
    dtypes = {each.lane for each in given if isinstance(each, DType)}
    numbers = [each for each in given if not isinstance(each, DType)]
    if (
        outer.category != "float"
        and "float" in op.accepts
        and dtypes & {float32, float64}
    ):
        return float64 if float64 in dtypes else float32
    if len(dtypes) == 1 and (dtype := dtypes.pop()).category in op.accepts:
        are_whole = all(math.isinf(each) or each % 1 == 0 for each in numbers)
        if dtype.category == "int" and are_whole or dtype is bool_ and not numbers:
            return dtype
    return accepted(op, outer if given else bool_).lane


class Forms(ABC):
    """The forms of a spec's language that are only so many calls, to any LaneBuilder."""

    @abstractmethod
    def call(
        self, op: Op, *operands: object, attrs: Sequence[object] = ()
    ) -> object: ...

    def first(
        self, where: Op, tests: Sequence[object], values: Sequence[object]
    ) -> object:
        """The value of the first test that holds, else the last value."""
        chosen = values[-1]
        for test, value in zip(tests[::-1], values[-2::-1], strict=True):
            chosen = self.call(where, test, value, chosen)
        return chosen

    def horner(self, mul_add: Op, x: object, *coefficients: object) -> object:
        return functools.reduce(
            lambda high, low: self.call(mul_add, high, x, low), coefficients[::-1]
        )


class _Builder(Forms):
    """Implements LaneBuilder, and reads fields. Equal nodes are added once."""

    def __init__(self, dialect: Dialect) -> None:
        self.nodes: list[Node] = []
        self._dialect = dialect
        self._numbers: dict[Node, int] = {}
        self._lane = float32

    def add(self, node: Node) -> _Typed:
        if node.dtype not in self._dialect.dtypes and node.dtype.category != "block":
            raise NoForm
        if node not in self._numbers:
            self._numbers[node] = len(self.nodes)
            self.nodes.append(node)
        return _Typed(self._numbers[node], node.dtype)

    def result(self, call: Call, operands: Sequence[Any]) -> _Typed:
        value: _Typed = self._apply(call, operands)[call.result]
        return value

    def call(self, op: Op, *operands: Any, attrs: Sequence[Any] = ()) -> Any:
        """Several results are a tuple. The pieces of a row, given or made, are a list."""
        if _Complex in map(type, operands):
            return self._apply_complex(op, operands, attrs)
        made = self._apply(
            Call(op, self._lane_of(op, operands), tuple(attrs)), operands
        )
        return tuple(made) if made[1:] else made[0]

    def _apply(self, call: Call, operands: Sequence[Any]) -> list[Any]:
        op, lane, attrs, _ = call
        args = self._arguments(op, operands, lane)
        # An unsigned lane shares its signed twin's formula, unless it has its own.
        formula = op.formulas.get(lane.name) or op.formulas.get(lane.name.lstrip("u"))
        if op.reducer:
            reduction = self._reduction(op.reducer, lane)
            made = self.add(Node(Action.REDUCE, lane, (args[0].node,), reduction))
            if op.reducer.scans:
                numbers: tuple[int, ...] = args[0].node, made.node
                made = self.add(Node(Action.SCAN, lane, numbers, reduction))
        elif self._dialect.snippet(call):
            dtype, numbers = result_dtype(op, op.outputs[0], lane), tuple(
                it.node for it in args
            )
            made = self.add(Node(Action.PRIMITIVE, dtype, numbers, call))
        elif formula:
            outer, self._lane = self._lane, lane
            made = formula(self, *args, *attrs)
            self._lane = outer
        else:
            raise NoForm
        values = made if op.outputs[1:] else [made]
        pairs = zip(op.outputs, values, strict=True)
        return [self._finish(call, result, value) for result, value in pairs]

    def _apply_complex(
        self, op: Op, operands: Sequence[Any], attrs: Sequence[Any]
    ) -> Any:
        asked = asked_dtype(op, op.outputs[0], attrs)
        if "complex" not in op.formulas or asked and asked.category in ("int", "float"):
            raise NoForm
        args = [
            self.complex(it, 0) if role.is_promoted and type(it) is not _Complex else it
            for role, it in zip(
                op.parameters, self._arguments(op, operands, self._lane), strict=True
            )
        ]
        made = op.formulas["complex"](self, *args, *attrs)
        if asked is bool_:
            return self.call(NOT_EQUAL_OP, made, 0)
        if op.result and not asked:
            return self.convert(
                self.part(made, 0), result_dtype(op, op.outputs[0], self._lane)
            )
        return self.complex(self.part(made, 0), self.part(made, 1))

    def _arguments(self, op: Op, operands: Sequence[Any], lane: DType) -> list[Any]:
        return [
            (
                it
                if role.is_raw
                else self._each_as(
                    role.default if it is None else it, operand_dtype(role, lane)
                )
            )
            for role, it in zip(op.parameters, operands, strict=True)
        ]

    def _finish(self, call: Call, result: Result, value: Any) -> Any:
        value = self._each_as(value, result_dtype(call.op, result, call.lane))
        asked = result.dtype and asked_dtype(call.op, result, call.attrs)
        return self._each_as(value, asked) if asked else value

    def _each_as(self, value: Any, dtype: DType) -> Any:
        if type(value) is list:
            return [self.convert(each, dtype) for each in value]
        return value if type(value) is _Complex else self.convert(value, dtype)

    def rarely(
        self,
        condition: Any,
        usual: Any,
        op: Op,
        *operands: Any,
        attrs: Sequence[Any] = (),
    ) -> Any:
        if _Complex in map(type, operands):  # a routine has just one result
            rare = self.call(op, *operands, attrs=attrs)
            return self.call(WHERE_OP, condition, rare, usual)
        call = Call(op, self._lane_of(op, operands), tuple(attrs))
        routine = self._routine(call, operands)
        dtype = routine.nodes[routine.result].dtype
        arguments = (each for each in operands if isinstance(each, _Typed))
        args = [self.convert(condition, bool_), self.convert(usual, dtype), *arguments]
        numbers = tuple(arg.node for arg in args)
        return self.add(Node(Action.RARELY, dtype, numbers, routine))

    def field(self, blocks: _Typed, piece: Piece, dtype: DType) -> _Typed:
        return self.add(Node(Action.FIELD, dtype, (blocks.node,), piece))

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
            return _Typed(node.args[0], dtype)  # narrowing what was just widened
        if dtype.lane in (dtype, value.dtype):
            return self._step(value, dtype)
        if dtype.lane is float32 and value.dtype is not bool_:
            return self._step(self._step(value, float32, ROUND_TO_ODD), dtype)
        return self._step(self._step(value, dtype.lane), dtype)

    def _step(self, value: _Typed, dtype: DType, rounding: str | None = None) -> _Typed:
        return self.add(Node(Action.CONVERT, dtype, (value.node,), rounding))

    def _lane_of(self, op: Op, operands: Sequence[Any]) -> DType:
        firsts = (it[0] if type(it) is list else it for it in operands)
        kinds = [it.dtype if isinstance(it, _Typed) else it for it in firsts]
        return lane_of(op, kinds, self._lane)

    def _reduction(self, reducer: Reducer, lane: DType) -> Reduction:
        combine = self._routine(Call(reducer.combine, lane), [_Typed(0, lane)] * 2)
        return Reduction(host.bits_of(reducer.identity, lane), combine, reducer.scans)

    def _routine(self, call: Call, operands: Sequence[Any]) -> Routine:
        """The values among the operands become its arguments."""
        builder = _Builder(self._dialect)
        inside = list(operands)
        for index, each in enumerate(operands):
            if isinstance(each, _Typed):
                inside[index] = builder.add(Node(Action.LOAD, each.dtype, (), index))
        result = builder.result(call, inside)
        return Routine(tuple(builder.nodes), result.node)
