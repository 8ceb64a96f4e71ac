"""The handlers of NumPy's ufuncs, and of Python's operators, which call them."""

import functools
import operator
from typing import Any

import numpy as np

from lanefuse.generated.ops import OPS

from ....core.layout import MAX_REMEMBERED
from ....core.rules import numpy_alias
from ..translations import Rule, rule_of
from . import writes
from .lazy_graph import LazyGraph
from .operations import NUMBERS, Declined, TooSmall
from .recording import Args, Handler, Keywords, Thunk, as_result, record
from .values import is_array, meta_of, opened


def elementwise(rule: Rule, graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    """Records the call on its operands, and then the write that `out` and `where` ask for."""
    options = dict(kwargs)
    out, where = options.pop("out", None), options.pop("where", True)
    count = getattr(rule.function, "nin", 3)  # that of np.clip's operands
    has_out = len(args) == count + 1 and "out" not in kwargs
    if has_out and rule.category != "elementwise":
        *args, out = args
    if not any(map(is_array, args)):
        raise TooSmall
    if len(args) > count or out is None and where is not True:
        raise Declined
    made = _recorded(rule, graph, [*map(_as_operand, args)], options)
    if out is None:
        return as_result(graph, made)
    if type(items := opened(out)) is tuple and len(items) == 1:
        (out,) = items
    return writes.write(graph, out, made, where)


def _recorded(rule: Rule, graph: LazyGraph, operands: Args, options: Keywords) -> Any:
    shortcuts = rule.op.shortcuts if rule.op and rule.category == "ufunc" else {}
    if options and rule.category == "ufunc" and (shortcuts or [*options] != ["dtype"]):
        raise Declined(f"{min(options)}= is not fused")
    if rule.function is np.power and len(operands) == 2 and _is_square(*operands):
        return record(graph, rule_of(np.square), operands[:1])
    for at, number in enumerate(operands if shortcuts else ()):
        if type(number) in NUMBERS and (at, number) in shortcuts:
            others = [*operands[:at], *operands[at + 1 :]]
            return record(graph, _with_number(rule, at, number), others)
    return record(graph, rule, operands, options)


def _as_operand(value: Any) -> Any:
    if type(value) in NUMBERS or is_array(value) or value is None:
        return value
    if type(value) in (list, tuple) and NUMBERS.issuperset(map(type, value)):
        return np.array(value)
    raise Declined(f"it is given a {type(value).__name__}")


def _is_square(base: Any, exponent: Any) -> bool:
    """Whether a power is NumPy's complex `square`. Declines its other special cases."""
    kinds = [
        meta_of(x).dtype.kind if is_array(x) else np.result_type(type(x)).kind
        for x in (base, exponent)
    ]
    if is_array(base) and kinds[0] == "b":
        raise Declined("NumPy has rules of its own for powers of bools")
    if kinds[0] == "c" and type(exponent) in (int, float) and exponent == 2:
        return True
    if "c" in kinds or "O" in kinds:
        raise Declined("a power that may be complex")
    if "f" not in kinds and (is_array(exponent) or exponent < 0):
        raise Declined("a power of an integer that may be negative")
    return False


@functools.lru_cache(MAX_REMEMBERED, typed=True)
def _with_number(rule: Rule, at: int, number: Any) -> Rule:
    """The rule with one operand fixed, so that the trace sees a number that has a shortcut."""
    function = getattr(operator, f"__{rule.op and rule.op.operator}__", rule.function)

    def call(*others: Any) -> Any:
        return function(*others[:at], number, *others[at:])

    return Rule(call, call)


def _operator(
    rule: Any, is_in_place: bool, graph: LazyGraph, args: Args, kwargs: Keywords
) -> Thunk:
    """Records an operator. `+=` writes an array and replaces a number, but it extends a list."""
    if kwargs or len(args) != rule.function.nin:
        raise Declined
    if is_in_place and is_array(args[0]):
        args = *args, args[0]
    elif is_in_place and type(args[0]) not in NUMBERS:
        raise TooSmall
    return elementwise(rule, graph, args, kwargs)


OPERATORS: dict[Any, Handler] = {
    function: functools.partial(_operator, rule_of(numpy_alias(op)), bool(prefix))
    for op in OPS.values()
    if op.operator and op.is_plain and not op.stands_for
    for prefix in ("", "i")
    if (function := getattr(operator, f"__{prefix}{op.operator}__", None))
}
OPERATORS[abs] = OPERATORS[operator.abs]
