"""Differentiates one op in reverse mode, as a formula over other ops.

The op's formula is inlined down to the ops that state their gradients, and those gradients
are then inlined in reverse order.
"""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from lanefuse.generated import ops
from lanefuse.generated.model import Form, Op, Parameter, Result

from ..core.dtypes import DType
from ..core.promotion import asked_dtype, operand_dtype, result_dtype
from ..ir.formulas import Attrs, Evaluator, Value

NO_COMPLEX = "lanefuse has no gradients of complex numbers; work on their two parts"


class NoGradient(TypeError):
    def __init__(self, op: Op, parameter: Parameter) -> None:
        super().__init__(
            f"{op.title} has no gradient, and no `expr` to derive one from; in {op.package}'s "
            f"spec {op.name}.yaml, add the key `gradient: {{{parameter.name}: ...}}`"
        )


class LaneValue(Value):
    """A value that knows whether it varies along the row, and whether a gradient reaches it."""

    def __init__(
        self, varies: bool, form: Form, args: Iterable[object] = (), detail: Any = None
    ) -> None:
        super().__init__(form, args, detail)
        self.varies, self.is_active = varies, False


# Stands for the gradient of a result that has none. Unlike 0, it drops out even beside a NaN.
_NO_GRADIENT = object()


class _Step(NamedTuple):
    op: Op
    operands: Sequence[Any]
    attrs: Attrs
    results: list[LaneValue]


class Derivation(Evaluator[Any]):
    """Builds a formula, and keeps a tape of its calls to go back through.

    In a row op, a value that a whole row shares has its gradient summed along the row.
    """

    def __init__(self, lane: DType, has_rows: bool, by_cotangent: bool) -> None:
        """`by_cotangent` says that the formula is a gradient, to be differentiated by its `grad`."""
        self._lane, self._has_rows, self._by_cotangent = lane, has_rows, by_cotangent
        self._tape: list[_Step] = []
        self._is_forward = True

    def call(self, op: Op, *operands: Any, attrs: Attrs = ()) -> Any:
        if any(operand is _NO_GRADIENT for operand in operands):
            others = [operand for operand in operands if operand is not _NO_GRADIENT]
            match op.operator, others:
                case ("mul", _) | ("add", []):
                    return _NO_GRADIENT
                case "add", [other]:
                    return other
            # A gradient is linear in the result's, and no array can stand in for these.
            if op.external or op.operator == "truediv" and operands[0] is _NO_GRADIENT:
                return _NO_GRADIENT
            operands = tuple([0 if x is _NO_GRADIENT else x for x in operands])
            if op is ops.WHERE_OP and operands[1:] == (0, 0):
                return _NO_GRADIENT
        active = {
            parameter.name
            for parameter, operand in zip(op.parameters, operands, strict=True)
            if self._is_forward and parameter.is_promoted and _is_active(operand)
        }
        floats = [self._gives_float(op, output, attrs) for output in op.outputs]
        formula = op.formulas.get(self._lane.name)
        is_derived = any(floats) and not active <= op.gradients.keys()
        if formula and (is_derived or list in map(type, operands)):
            arguments = map(self._received, op.parameters, operands)
            return self.evaluate(formula, *arguments, *attrs)
        varies = op.reduces or any(type(x) is LaneValue and x.varies for x in operands)
        results = [LaneValue(varies, "call", [*operands, *attrs], op)]
        if op.outputs[1:]:
            numbers = range(len(op.outputs))
            results = [LaneValue(varies, "item", results, number) for number in numbers]
        for result, output, is_float in zip(results, op.outputs, floats, strict=True):
            result.varies &= not output.per_row
            result.is_active = is_float and bool(active)
        if active:
            self._tape.append(_Step(op, operands, attrs, results))
        return tuple(results) if results[1:] else results[0]

    def row_length(self) -> LaneValue:
        return LaneValue(False, "row_length")

    def column(self) -> LaneValue:
        return LaneValue(True, "column")

    def complex(self, real: Any, imag: Any) -> Any:
        raise TypeError(NO_COMPLEX)

    def gradient(
        self, seeds: Iterable[tuple[Any, LaneValue]], source: LaneValue
    ) -> LaneValue | None:
        """The source's gradient, given each result with its own. None stands for zero."""
        self._is_forward = False
        # For each value: its gradients, and those that are yet to be summed along the row.
        shares: defaultdict[tuple[LaneValue, bool], list[LaneValue]] = defaultdict(list)

        def total(value: LaneValue) -> LaneValue | None:
            if spread := self._sum(shares.pop((value, True), [])):
                shares[value, False].append(self.call(ops.ROW_SUM_OP, spread))
            return self._sum(shares.pop((value, False), []))

        def share(value: Any, gradient: LaneValue, is_per_lane: bool) -> None:
            if _is_active(value):
                is_spread = self._has_rows and is_per_lane and not value.varies
                shares[value, is_spread].append(gradient)

        for result, seed in seeds:
            share(result, seed, seed.varies)
        for step in reversed(self._tape):
            if any(grads := [*map(total, step.results)]):
                for found in self._shares_of(step, grads):
                    share(*found)
        return total(source)

    def _shares_of(
        self, step: _Step, grads: list[LaneValue | None]
    ) -> Iterator[tuple[LaneValue, LaneValue, bool]]:
        """Each active operand, its share of gradient, and whether each lane has its own."""
        op, operands, attrs, results = step
        arguments = [*map(self._received, op.parameters, operands), *attrs]
        given = [grad or _NO_GRADIENT for grad in grads]
        arguments += (given, results) if results[1:] else (*given, *results)
        for parameter, operand in zip(op.parameters, operands, strict=True):
            if not (parameter.is_promoted and _is_active(operand)):
                continue
            if op is ops.UNLESS_ZERO_OP and self._by_cotangent:
                # The slope itself is wanted, even where it is not finite.
                if parameter is op.parameters[1] and grads[0]:
                    yield operand, grads[0], results[0].varies
                continue
            if (formula := op.gradients.get(parameter.name)) is None:
                raise NoGradient(op, parameter)
            if type(found := self.evaluate(formula, *arguments)) is not LaneValue:
                if found is _NO_GRADIENT or found == 0:
                    continue
                found = self._received(parameter, found)
            is_per_lane = results[0].varies
            if op.reduces:
                is_shared = parameter.per_row or parameter.is_scalar
                is_per_lane = found.varies or not is_shared
            yield operand, self._guarded(op, found, [*filter(None, grads)]), is_per_lane

    def _guarded(self, op: Op, found: LaneValue, grads: list[LaneValue]) -> LaneValue:
        """The share, made zero where no gradient came in, as in a branch that was not taken."""
        # A test at each step of a matrix product would take longer than the product.
        is_product = op.external or op.totals or op.reducer and op.reducer.step
        is_safe = is_product or op is ops.WHERE_OP or found in grads
        if is_safe or all(value.form != "argument" for value in found.cone(grads)):
            return found
        if grads[1:] or op.reduces and grads[0].varies:
            sizes = [self.call(ops.ABS_OP, grad) for grad in grads]
            if op.reduces:
                row_sum = functools.partial(self.call, ops.ROW_SUM_OP)
                sizes = [row_sum(size) if size.varies else size for size in sizes]
            grads = [*filter(None, [self._sum(sizes)])]
        guarded: LaneValue = self.call(ops.UNLESS_ZERO_OP, grads[0], found)
        return guarded

    def _sum(self, values: list[LaneValue]) -> LaneValue | None:
        add = functools.partial(self.call, ops.ADD_OP)
        return functools.reduce(add, values) if values else None

    def _gives_float(self, op: Op, result: Result, attrs: Attrs) -> bool:
        dtype = asked_dtype(op, result, attrs) or result_dtype(op, result, self._lane)
        return dtype.category == "float"

    def _received(self, parameter: Parameter, value: Any) -> Any:
        """An operand as the op's formula sees it, in its parameter's type."""
        if type(value) is list:
            return [self._received(parameter, piece) for piece in value]
        if parameter.is_raw or value is _NO_GRADIENT:
            return value
        dtype = operand_dtype(parameter, self._lane)
        if _is_active(value) and dtype is self._lane:
            return value
        value = parameter.default if value is None else value
        return self.call(ops.CAST_OP, value, attrs=[dtype.name])


def _is_active(operand: object) -> bool:
    return type(operand) is LaneValue and operand.is_active
