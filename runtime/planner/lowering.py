"""Expands ops into a dialect's primitives.

Each op widens its operands to its lane type and rounds its result once, exactly as it
would on its own. That is why fusing never changes a bit.
"""

import functools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from lanefuse.generated.model import Op, Reducer

from ..core import host
from ..core.dtypes import DType, as_dtype, bool_, float32, int32, int64
from ..core.promotion import accepted, fixed_result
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


def lower(kernel: Kernel, dialect: Dialect) -> Kernel:
    """The same kernel with no CALL nodes. Some nodes may be left unused."""
    builder = _Builder(dialect)
    values: list[_Typed] = []
    for node in kernel.nodes:
        if node.action is Action.CALL:
            value = builder.apply(node.call, [values[arg] for arg in node.args])
            values.append(builder.convert(value, node.dtype))
        else:
            if node.action is Action.LOCATE and int64 not in dialect.dtypes:
                node = node._replace(dtype=int32)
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
        value = builder.convert(builder.apply(call, values), result)
    except NoForm:
        return None
    return Routine(tuple(builder.nodes), value.node)


class _Builder:
    """Implements LaneBuilder. Equal nodes are added once."""

    def __init__(self, dialect: Dialect) -> None:
        self.nodes: list[Node] = []
        self._dialect = dialect
        self._numbers: dict[Node, int] = {}
        self._lane = float32

    def add(self, node: Node) -> _Typed:
        if node.dtype not in self._dialect.dtypes:
            raise NoForm
        if node not in self._numbers:
            self._numbers[node] = len(self.nodes)
            self.nodes.append(node)
        return _Typed(self._numbers[node], node.dtype)

    def apply(self, call: Call, operands: Sequence[Any]) -> _Typed:
        op, lane, attrs, number = call
        args = [
            self.convert(
                parameter.default if operand is None else operand,
                bool_ if parameter.is_condition else lane,
            )
            for parameter, operand in zip(op.parameters, operands, strict=True)
        ]
        numbers = tuple(arg.node for arg in args)
        dtype = fixed_result(op) or lane
        if op.reducer:
            reduction = self._reduction(op.reducer, lane)
            value = self.add(Node(Action.REDUCE, lane, numbers, reduction))
        elif self._dialect.snippet(call):
            value = self.add(Node(Action.PRIMITIVE, dtype, numbers, call))
        elif lane.name in op.formulas:
            outer, self._lane = self._lane, lane
            made = op.formulas[lane.name](self, *args, *attrs)
            value = self.convert(made[number] if type(made) is tuple else made, dtype)
            self._lane = outer
        else:
            raise NoForm
        for attr, given in zip(op.attrs, attrs, strict=True):
            if attr.name == op.result:
                value = self.convert(value, as_dtype(given))
        return value

    def call(self, op: Op, *operands: Any, attrs: Sequence[Any] = ()) -> _Typed:
        return self.apply(Call(op, self._lane_of(op, operands), tuple(attrs)), operands)

    def rarely(
        self,
        condition: Any,
        usual: Any,
        op: Op,
        *operands: Any,
        attrs: Sequence[Any] = (),
    ) -> _Typed:
        call = Call(op, self._lane_of(op, operands), tuple(attrs))
        routine = self._routine(call, operands)
        dtype = routine.nodes[routine.result].dtype
        arguments = (each for each in operands if isinstance(each, _Typed))
        args = [self.convert(condition, bool_), self.convert(usual, dtype), *arguments]
        numbers = tuple(arg.node for arg in args)
        return self.add(Node(Action.RARELY, dtype, numbers, routine))

    def first(self, where: Op, tests: Sequence[Any], values: Sequence[Any]) -> Any:
        """The value of the first test that holds, else the last value."""
        chosen = values[-1]
        for test, value in zip(tests[::-1], values[-2::-1], strict=True):
            chosen = self.call(where, test, value, chosen)
        return chosen

    def column(self) -> _Typed:
        return self.add(Node(Action.COLUMN, int64))

    def horner(self, mul_add: Op, x: Any, *coefficients: Any) -> Any:
        return functools.reduce(
            lambda high, low: self.call(mul_add, high, x, low), coefficients[::-1]
        )

    def row_length(self) -> _Typed:
        return self.add(Node(Action.ROW_LENGTH, self._lane))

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
        """The formula's lane, unless the operands are all bools or all one kind of integer."""
        pairs = zip(op.parameters, operands, strict=True)
        typed = [it for role, it in pairs if not role.is_condition and it is not None]
        dtypes = {each.dtype.lane for each in typed if isinstance(each, _Typed)}
        numbers = [each for each in typed if not isinstance(each, _Typed)]
        if len(dtypes) == 1 and (dtype := dtypes.pop()).kind in op.accepts:
            are_whole = all(math.isinf(each) or each % 1 == 0 for each in numbers)
            if dtype.kind == "int" and are_whole or dtype is bool_ and not numbers:
                return dtype
        return accepted(op, self._lane).lane

    def _reduction(self, reducer: Reducer, lane: DType) -> Reduction:
        combine = self._routine(Call(reducer.combine, lane), [_Typed(0, lane)] * 2)
        return Reduction(host.bits_of(reducer.identity, lane), combine)

    def _routine(self, call: Call, operands: Sequence[Any]) -> Routine:
        """The values among the operands become its arguments."""
        builder = _Builder(self._dialect)
        inside = list(operands)
        for index, each in enumerate(operands):
            if isinstance(each, _Typed):
                inside[index] = builder.add(Node(Action.LOAD, each.dtype, (), index))
        result = builder.apply(call, inside)
        return Routine(tuple(builder.nodes), result.node)
