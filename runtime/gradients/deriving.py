"""Differentiates one op, as a formula over other ops.

The op's own formula is replayed on `LaneValue`s, down to the ops that state their gradients.
Those gradients are then replayed in reverse.
"""

import functools
import itertools
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from lanefuse.generated import ops
from lanefuse.generated.model import LaneBuilder, Op, Parameter, Result

from ..core.dtypes import DType
from ..core.promotion import asked_dtype, operand_dtype, result_dtype
from ..planner.lowering import Forms

NO_COMPLEX = "lanefuse has no gradients of complex numbers; work on their two parts"

_serials = itertools.count()


class NoGradient(TypeError):
    def __init__(self, op: Op, parameter: Parameter) -> None:
        super().__init__(
            f"{op.title} has no gradient, and no `expr` to derive one from; in {op.package}'s "
            f"spec {op.name}.yaml, add the key `gradient: {{{parameter.name}: ...}}`"
        )


@dataclass(eq=False)
class LaneValue:
    """A value in a formula. One with no `make` is an input."""

    make: Callable[..., Any] | None  # from a lane builder, and the values of `args`
    args: Sequence[Any]  # symbols, numbers and Nones
    varies: bool  # along the row
    is_active: bool = False  # whether a gradient flows back through it
    op: Op | None = None
    needs_rows: bool = False

    def __post_init__(self) -> None:
        self.serial = next(_serials)


def cone(symbol: LaneValue, stops: Iterable[LaneValue] = ()) -> list[LaneValue]:
    """All that it is computed from, short of the stops, in order."""
    seen, ahead = {symbol, *stops}, [symbol]
    for each in ahead:
        fresh = {it for it in each.args if type(it) is LaneValue} - seen
        seen |= fresh
        ahead += fresh
    return sorted(ahead, key=operator.attrgetter("serial"))


def replay(
    symbols: Sequence[LaneValue], lane: LaneBuilder, inputs: dict[LaneValue, Any]
) -> Any:
    values = dict(inputs)
    for symbol in symbols:
        if symbol.make:
            args = (values[it] if type(it) is LaneValue else it for it in symbol.args)
            values[symbol] = symbol.make(lane, *args)
    return values[symbols[-1]]


class _Step(NamedTuple):
    op: Op
    operands: Sequence[Any]
    attrs: Sequence[Any]
    results: list[LaneValue]


class Derivation(Forms):
    """Implements LaneBuilder. With rows, a value that is shared along one has its gradient summed."""

    def __init__(self, lane: DType, has_rows: bool, by_cotangent: bool) -> None:
        """`by_cotangent` says that the formula is a gradient, to be differentiated by its `grad`."""
        self._lane, self._has_rows, self._by_cotangent = lane, has_rows, by_cotangent
        self._steps: list[_Step] = []
        self._is_noting = True

    def call(self, op: Op, *operands: Any, attrs: Sequence[Any] = ()) -> Any:
        pairs = list(zip(op.parameters, operands, strict=True))
        active = {it.name for it, each in pairs if it.is_promoted and self._flows(each)}
        floats = [self._gives_float(op, each, attrs) for each in op.outputs]
        formula = op.formulas.get(self._lane.name)
        is_derived = any(floats) and not active <= op.gradients.keys()
        if formula and (is_derived or list in map(type, operands)):
            return formula(self, *itertools.starmap(self._received, pairs), *attrs)
        varies = op.reduces or any(
            it.varies for it in operands if type(it) is LaneValue
        )
        make = lambda lane, *args: lane.call(op, *args, attrs=attrs)  # noqa: E731
        results = [LaneValue(make, operands, varies, op=op, needs_rows=op.reduces)]
        if op.outputs[1:]:
            results = [_item(results[0], at) for at in range(len(op.outputs))]
        for symbol, output, is_float in zip(results, op.outputs, floats, strict=True):
            symbol.varies &= not output.per_row
            symbol.is_active = is_float and bool(active)
        if active:
            self._steps.append(_Step(op, operands, attrs, results))
        return tuple(results) if results[1:] else results[0]

    def rarely(
        self,
        condition: Any,
        usual: Any,
        op: Op,
        *operands: Any,
        attrs: Sequence[Any] = (),
    ) -> Any:
        rare = self.call(op, *operands, attrs=attrs)
        return self.call(ops.WHERE_OP, condition, rare, usual)

    def row_length(self) -> LaneValue:
        return LaneValue(
            operator.methodcaller("row_length"), (), False, needs_rows=True
        )

    def column(self) -> LaneValue:
        return LaneValue(operator.methodcaller("column"), (), True, needs_rows=True)

    def part(self, value: Any, number: int) -> Any:
        return 0 if number else value

    def complex(self, real: Any, imag: Any) -> Any:
        raise TypeError(NO_COMPLEX)

    def gradient(
        self, seeds: Iterable[tuple[Any, LaneValue]], source: LaneValue
    ) -> LaneValue | None:
        """Of the source, from that of each result. None stands for zero."""
        self._is_noting = False
        # For each symbol: its gradients, and those that are yet to be summed along the row.
        shares: defaultdict[tuple[LaneValue, bool], list[LaneValue]] = defaultdict(list)

        def total(symbol: LaneValue) -> LaneValue | None:
            if spread := self._sum(shares.pop((symbol, True), [])):
                shares[symbol, False].append(self.call(ops.ROW_SUM_OP, spread))
            return self._sum(shares.pop((symbol, False), []))

        def share(symbol: Any, gradient: LaneValue, is_per_lane: bool) -> None:
            if type(symbol) is LaneValue and symbol.is_active:
                is_spread = self._has_rows and is_per_lane and not symbol.varies
                shares[symbol, is_spread].append(gradient)

        for result, seed in seeds:
            share(result, seed, seed.varies)
        for step in reversed(self._steps):
            if any(grads := [*map(total, step.results)]):
                for found in self._shares_of(step, grads):
                    share(*found)
        return total(source)

    def _shares_of(
        self, step: _Step, grads: list[LaneValue | None]
    ) -> Iterator[tuple[LaneValue, LaneValue, bool]]:
        op, operands, attrs, results = step
        arguments = [*map(self._received, op.parameters, operands), *attrs]
        further: list[list[Any]] = [[each or 0 for each in grads], results]
        arguments += further if results[1:] else [each[0] for each in further]
        for parameter, operand in zip(op.parameters, operands, strict=True):
            if not (parameter.is_promoted and getattr(operand, "is_active", False)):
                continue
            if op is ops.UNLESS_ZERO_OP and self._by_cotangent:
                # The slope itself is wanted, even where it is not finite.
                if parameter is op.parameters[1] and grads[0]:
                    yield operand, grads[0], results[0].varies
                continue
            if (formula := op.gradients.get(parameter.name)) is None:
                raise NoGradient(op, parameter)
            if type(found := formula(self, *arguments)) is not LaneValue:
                if found == 0:
                    continue
                found = self._received(parameter, found)
            is_whole_row = not (parameter.per_row or parameter.is_scalar)
            is_per_lane = (
                is_whole_row or found.varies if op.reduces else results[0].varies
            )
            yield operand, self._guarded(op, found, [*filter(None, grads)]), is_per_lane

    def _guarded(self, op: Op, found: LaneValue, grads: list[LaneValue]) -> LaneValue:
        """Zero where nothing came in, as in the branch that `where` did not take."""
        is_safe = op.external or op is ops.WHERE_OP or found in grads
        if is_safe or all(each.make for each in cone(found, grads)):
            return found
        if grads[1:] or op.reduces and grads[0].varies:
            sizes = [self.call(ops.ABS_OP, each) for each in grads]
            if op.reduces:
                sizes = [
                    self.call(ops.ROW_SUM_OP, it) if it.varies else it for it in sizes
                ]
            grads = [*filter(None, [self._sum(sizes)])]
        guarded: LaneValue = self.call(ops.UNLESS_ZERO_OP, grads[0], found)
        return guarded

    def _sum(self, symbols: list[LaneValue]) -> LaneValue | None:
        add = functools.partial(self.call, ops.ADD_OP)
        return functools.reduce(add, symbols) if symbols else None

    def _flows(self, value: Any) -> bool:
        return self._is_noting and type(value) is LaneValue and value.is_active

    def _gives_float(self, op: Op, result: Result, attrs: Sequence[Any]) -> bool:
        dtype = asked_dtype(op, result, attrs) or result_dtype(op, result, self._lane)
        return dtype.category == "float"

    def _received(self, parameter: Parameter, value: Any) -> Any:
        """As the op's formula sees an operand: in its own type."""
        if type(value) is list:
            return [self._received(parameter, each) for each in value]
        dtype = operand_dtype(parameter, self._lane)
        if type(value) is LaneValue and value.is_active and dtype is self._lane:
            return value
        value = parameter.default if value is None else value
        return self.call(ops.CAST_OP, value, attrs=[dtype.name])


def _item(results: LaneValue, at: int) -> LaneValue:
    return LaneValue(lambda _, values: values[at], [results], results.varies)
