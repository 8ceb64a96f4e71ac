"""The handlers of NumPy's ufuncs, and for Python's operators, which call them."""

import functools
import operator
from functools import partial
from typing import Any

import numpy as np

from lanefuse.generated.ops import POW_OP

from ....core.layout import MAX_REMEMBERED
from ..translations import Rule, translation_of
from . import writes
from .backlog import Backlog
from .operations import NUMBERS, Declined
from .recording import Args, Handler, Keywords, Thunk, TooSmall, finished, record
from .values import Bundle, form_of, is_array

# fmt: off
_BEHIND: dict[str, np.ufunc] = {
    "add": np.add, "sub": np.subtract, "mul": np.multiply, "truediv": np.divide,
    "floordiv": np.floor_divide, "mod": np.remainder, "pow": np.power,
    "and": np.bitwise_and, "or": np.bitwise_or, "xor": np.bitwise_xor,
    "lshift": np.left_shift, "rshift": np.right_shift,
    "neg": np.negative, "pos": np.positive, "invert": np.invert, "abs": np.absolute,
    "eq": np.equal, "ne": np.not_equal, "lt": np.less, "le": np.less_equal,
    "gt": np.greater, "ge": np.greater_equal,
}
# fmt: on


def elementwise(rule: Rule, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    """Records the call on its operands, and then the write that `out` and `where` ask for."""
    options = dict(kwargs)
    out, where = options.pop("out", None), options.pop("where", True)
    count = getattr(rule.function, "nin", 3)  # that of np.clip's operands
    if (
        rule.category != "elementwise"
        and len(args) == count + 1
        and "out" not in kwargs
    ):
        *args, out = args
    if not any(map(is_array, args)):
        raise TooSmall
    if len(args) > count or out is None and where is not True:
        raise Declined
    made = _recorded(rule, backlog, [*map(_as_operand, args)], options)
    if out is None:
        return finished(backlog, made)
    items = out.items if type(out) is Bundle else out
    out = items[0] if type(items) is tuple and len(items) == 1 else out
    return writes.write(backlog, out, made, where)


def _recorded(rule: Rule, backlog: Backlog, operands: Args, options: Keywords) -> Any:
    if rule.function is np.power and len(operands) == 2 and not options:
        return _power(rule, backlog, *operands)
    is_plain = [*options] == ["dtype"] and rule.function is not np.power
    if rule.category == "ufunc" and options and not is_plain:
        raise Declined(f"{min(options)}= is not fused")
    return record(backlog, rule, operands, options)


def _as_operand(value: Any) -> Any:
    if type(value) in NUMBERS or is_array(value) or value is None:
        return value
    if type(value) in (list, tuple) and NUMBERS.issuperset(map(type, value)):
        return np.array(value)
    raise Declined(f"it is given a {type(value).__name__}")


def _power(rule: Rule, backlog: Backlog, base: Any, exponent: Any) -> Any:
    if is_array(base) and form_of(base).dtype == bool:
        raise Declined("NumPy has rules of its own for powers of bools")
    if (
        type(exponent) in NUMBERS
        and (1, exponent) in POW_OP.shortcuts
        and is_array(base)
    ):
        return record(backlog, _fixed_power(exponent), [base])
    kinds = {
        form_of(x).dtype.kind if is_array(x) else np.result_type(type(x)).kind
        for x in (base, exponent)
    }
    if kinds & {"c", "O"} or "f" not in kinds and (is_array(exponent) or exponent < 0):
        raise Declined("a power that may be complex, or a negative one of an integer")
    return record(backlog, rule, [base, exponent])


@functools.lru_cache(MAX_REMEMBERED, typed=True)
def _fixed_power(exponent: Any) -> Rule:
    def on_tensors(x: Any) -> Any:
        if x.dtype.category != "complex":
            return x**exponent
        if exponent != 2:
            raise Declined("a complex power")
        return np.square(x)

    return Rule(lambda x: x**exponent, on_tensors)


def _operator(
    rule: Any, is_in_place: bool, backlog: Backlog, args: Args, kwargs: Keywords
) -> Thunk:
    """`+=` writes an array and replaces a number, but it extends a list."""
    if kwargs or len(args) != rule.function.nin:
        raise Declined
    if is_in_place and is_array(args[0]):
        args = *args, args[0]
    elif is_in_place and type(args[0]) not in NUMBERS:
        raise TooSmall
    return elementwise(rule, backlog, args, kwargs)


OPERATORS: dict[Any, Handler] = {
    function: partial(_operator, translation_of(ufunc), bool(prefix))
    for name, ufunc in _BEHIND.items()
    for prefix in ("", "i")
    if (function := getattr(operator, f"__{prefix}{name}__", None))
}
OPERATORS[abs] = OPERATORS[operator.abs]
