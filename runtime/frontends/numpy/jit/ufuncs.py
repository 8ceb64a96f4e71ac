"""The rules for NumPy's ufuncs, and for Python's operators, which call them."""

import functools
import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from lanefuse.generated import functions
from lanefuse.generated.model import Op
from lanefuse.generated.ops import POW_OP

from ....core.layout import MAX_REMEMBERED
from . import writes
from .backlog import Backlog
from .complex_forms import as_numpy
from .operations import NUMBERS, Declined, NumPyType, Verb, as_result, translated
from .recording import Args, Keywords, Rule, Thunk, TooSmall, finished, record
from .values import Bundle, form_of, is_array

# Like a rule, but it gives what it has recorded.
Recorded = Callable[[Backlog, Args, Keywords], Any]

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


@functools.lru_cache(MAX_REMEMBERED)
def rule_for(ufunc: np.ufunc, op: Op | None = None) -> Rule:
    """The op that it stands for is in the key, as a user's package may replace that."""
    verb = translated(ufunc, partial(_loop_types, ufunc), takes_numbers=True)
    verb = replace(verb, ours=as_numpy(ufunc, verb.ours))
    recorded = partial(_power if ufunc is np.power else on_operands, verb)
    return partial(with_out, recorded, ufunc.nin)


def with_out(
    recorded: Recorded,
    inputs: int,
    backlog: Backlog,
    args: Args,
    kwargs: Keywords,
) -> Thunk:
    """It deals with `out` and `where`."""
    named = dict(kwargs)
    out, where = named.pop("out", None), named.pop("where", True)
    if len(args) == inputs + 1 and "out" not in kwargs:
        *args, out = args
    if len(args) > inputs or out is None and where is not True:
        raise Declined
    if out is None:
        return finished(backlog, recorded(backlog, args, named))
    items = out.items if type(out) is Bundle else out
    out = items[0] if type(items) is tuple and len(items) == 1 else out
    return writes.write(backlog, out, recorded(backlog, args, named), where)


def on_operands(verb: Verb, backlog: Backlog, args: Args, kwargs: Keywords) -> Any:
    """A ufunc's `dtype=` is taken where it only names what would be used anyway."""
    named = dict(kwargs)
    dtype = named.pop("dtype", None) if type(verb.theirs) is np.ufunc else None
    made = record(backlog, verb, _operands(args, named))
    if dtype is not None:
        used = {made.form.dtype, *made.term.operation.dtypes}
        if not isinstance(dtype, np.dtype) or used != {dtype}:
            raise Declined("dtype= is not fused")
    return made


def outer(rule: Rule, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    if kwargs or len(args) != 2 or not all(map(is_array, args)):
        raise Declined
    a, b = map(backlog.real, args)
    return rule(backlog, (a[(..., *[None] * b.ndim)], b), {})


def _operands(args: Args, kwargs: Keywords) -> list[Any]:
    if not any(map(is_array, args)):
        raise TooSmall
    if kwargs:
        raise Declined(f"{min(kwargs)}= is not fused")
    return [*map(_as_operand, args)]


def _as_operand(value: Any) -> Any:
    if type(value) in NUMBERS or is_array(value):
        return value
    if type(value) in (list, tuple) and NUMBERS.issuperset(map(type, value)):
        return np.array(value)
    raise Declined(f"it is given a {type(value).__name__}")


def _loop_types(
    ufunc: np.ufunc, types: Sequence[Any], _: NumPyType
) -> Sequence[NumPyType]:
    loop = ufunc.resolve_dtypes((*types, None))[:-1]
    if len(set(loop)) > 1:
        raise Declined("NumPy keeps its operands' types apart")
    return loop


def _power(verb: Verb, backlog: Backlog, args: Args, kwargs: Keywords) -> Any:
    if len(args := _operands(args, kwargs)) != 2:
        raise Declined
    base, exponent = args
    if is_array(base) and form_of(base).dtype == bool:
        raise Declined("NumPy has rules of its own for powers of bools")
    if (
        type(exponent) in NUMBERS
        and (1, exponent) in POW_OP.shortcuts
        and is_array(base)
    ):
        return record(backlog, _fixed_power(exponent), [base])
    kinds = {
        form_of(it).dtype.kind if is_array(it) else np.result_type(type(it)).kind
        for it in args
    }
    if "c" in kinds or "f" not in kinds and (is_array(exponent) or exponent < 0):
        raise Declined("a power that may be complex, or a negative one of an integer")
    return record(backlog, verb, args)


@functools.lru_cache(MAX_REMEMBERED, typed=True)
def _fixed_power(exponent: Any) -> Verb:
    def ours(x: Any) -> Any:
        if x.dtype.kind == "complex":
            if exponent != 2:
                raise Declined("a complex power")
            return as_numpy(np.square, functions.square)(x)
        return functions.sqrt(x) if exponent == 0.5 else x ** np.array(exponent).item()

    return Verb(lambda x: x**exponent, ours, as_result)


def _operator(
    ufunc: np.ufunc,
    is_in_place: bool,
    backlog: Backlog,
    args: Args,
    kwargs: Keywords,
) -> Thunk:
    """`+=` writes an array and replaces a number, but it extends a list."""
    if kwargs or len(args) != ufunc.nin:
        raise Declined
    if is_in_place and is_array(args[0]):
        args = *args, args[0]
    elif is_in_place and type(args[0]) not in NUMBERS:
        raise TooSmall
    return rule_for(ufunc)(backlog, args, kwargs)


OPERATORS: dict[Any, Rule] = {abs: partial(_operator, np.absolute, False)} | {
    function: partial(_operator, ufunc, bool(prefix))
    for name, ufunc in _BEHIND.items()
    for prefix in ("", "i")
    if (function := getattr(operator, f"__{prefix}{name}__", None))
}
