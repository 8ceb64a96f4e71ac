"""The rule by which each of NumPy's functions is recorded. Most follow from the specs' aliases."""

import functools
import operator
from collections.abc import Callable, Sequence
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodDescriptorType
from typing import Any

import numpy as np

from lanefuse.generated import functions
from lanefuse.generated.model import Op
from lanefuse.generated.ops import POW_OP

from ....core import dtypes
from ....core.layout import MAX_REMEMBERED
from .. import translations
from . import indexing, making, writes
from .backlog import Backlog
from .operations import NUMBERS, Declined, NumPyType, Verb, as_result
from .recording import Positional, Keywords, Rule, Thunk, TooSmall, finished, record
from .values import Bundle, Deferred, form_of, is_array, known

GETTERS = indexing.GETTERS

# fmt: off
_UFUNCS: dict[str, np.ufunc] = {
    "add": np.add, "sub": np.subtract, "mul": np.multiply, "truediv": np.divide,
    "floordiv": np.floor_divide, "mod": np.remainder, "pow": np.power,
    "and": np.bitwise_and, "or": np.bitwise_or, "xor": np.bitwise_xor,
    "lshift": np.left_shift, "rshift": np.right_shift,
    "neg": np.negative, "pos": np.positive, "invert": np.invert, "abs": np.absolute,
    "eq": np.equal, "ne": np.not_equal, "lt": np.less, "le": np.less_equal,
    "gt": np.greater, "ge": np.greater_equal,
}
_REDUCING_METHODS = (
    "all", "any", "argmax", "argmin", "cumprod", "cumsum", "max", "mean", "min", "prod",
    "std", "sum", "var",
)
# fmt: on
_DISPATCHER = type(np.sum)
# Hashing any other callable could run the user's code.
_KINDS = {
    np.ufunc, _DISPATCHER, BuiltinFunctionType, FunctionType, MethodDescriptorType, type,
    operator.attrgetter,
}  # fmt: skip


def rule_for(function: Any) -> Rule | None:
    if (kind := type(function)) not in _KINDS:
        return None
    if rule := _RULES.get(function):
        return rule
    is_method = kind is BuiltinFunctionType and type(function.__self__) is np.ufunc
    if is_method and function.__name__ == "outer":
        return partial(_outer, function.__self__)
    if is_method or kind is np.ufunc or kind is _DISPATCHER:
        alias = translations.alias_of(function)
        return alias and _aliased(function, alias[0])
    return None


@functools.lru_cache(MAX_REMEMBERED)
def _aliased(function: Any, op: Op) -> Rule | None:
    if op.reduces:
        return _reduction(function, function)
    if type(function) is not np.ufunc or not op.is_plain:
        return None
    verb = Verb(function, _ours(function), partial(_loop_types, function), True)
    record_it = _power if op is POW_OP else record
    return partial(_elementwise, partial(_on_operands, record_it, verb), function.nin)


def _ours(function: Any) -> Callable[..., Any]:
    translation = translations.translation_of(function)
    assert translation
    return translation


def _plain(verb: Verb, backlog: Backlog, args: Positional, kwargs: Keywords) -> Thunk:
    if not args or not is_array(args[0]):
        raise TooSmall
    return finished(backlog, record(backlog, verb, args, kwargs))


def _elementwise(
    recorded: Callable[[Backlog, Positional, Keywords], Any],
    inputs: int,
    backlog: Backlog,
    args: Positional,
    kwargs: Keywords,
) -> Thunk:
    """It deals with `out` and `where`."""
    named = dict(kwargs)
    out, where = named.pop("out", None), named.pop("where", True)
    if len(args) == inputs + 1 and "out" not in kwargs:
        *args, out = args
    if len(args) > inputs or out is None and where is not True:
        raise Declined("it has arguments that are not fused")
    if out is None:
        return finished(backlog, recorded(backlog, args, named))
    items = out.items if type(out) is Bundle else out
    out = items[0] if type(items) is tuple and len(items) == 1 else out
    return writes.write(backlog, out, recorded(backlog, args, named), where)


def _on_operands(
    record_it: Callable[..., Any], verb: Verb, backlog: Backlog, args: Positional, kwargs: Keywords
) -> Any:
    if not any(map(is_array, args)):
        raise TooSmall
    if kwargs:
        raise Declined(f"{min(kwargs)}= is not fused")
    return record_it(backlog, verb, [*map(_as_operand, args)])


def _as_operand(value: Any) -> Any:
    if type(value) in NUMBERS or is_array(value):
        return value
    if type(value) in (list, tuple) and NUMBERS.issuperset(map(type, value)):
        return np.array(value)
    raise Declined(f"it is given a {type(value).__name__}")


def _loop_types(ufunc: np.ufunc, types: Sequence[Any], _: NumPyType) -> Sequence[NumPyType]:
    loop = ufunc.resolve_dtypes((*types, None))[:-1]
    if len(set(loop)) > 1:
        raise Declined("NumPy keeps its operands' types apart")
    return loop


def _power(backlog: Backlog, verb: Verb, args: Positional) -> Any:
    base, exponent = args
    if is_array(base) and form_of(base).dtype == bool:
        raise Declined("NumPy has rules of its own for powers of bools")
    if type(exponent) in NUMBERS and (1, exponent) in POW_OP.shortcuts and is_array(base):
        return record(backlog, _fixed_power(exponent), [base])
    kinds = {form_of(it).dtype.kind if is_array(it) else np.result_type(type(it)).kind for it in args}
    if "c" in kinds or "f" not in kinds and (is_array(exponent) or exponent < 0):
        raise Declined("a power that may be complex, or a negative one of an integer")
    return record(backlog, verb, args)


@functools.lru_cache(MAX_REMEMBERED, typed=True)
def _fixed_power(exponent: Any) -> Verb:
    def ours(x: Any) -> Any:
        if x.dtype.kind == "complex" and exponent != 2:
            raise Declined("a complex power")
        return functions.sqrt(x) if exponent == 0.5 else x ** np.array(exponent).item()

    return Verb(lambda x: x**exponent, ours, as_result)


def _operator(ufunc: np.ufunc, is_in_place: bool, backlog: Backlog, args: Positional, kwargs: Keywords) -> Thunk:
    rule = rule_for(ufunc)
    if not rule or kwargs or len(args) != ufunc.nin:
        raise TooSmall
    return rule(backlog, (*args, args[0]) if is_in_place and is_array(args[0]) else _fresh(args, is_in_place), {})


def _fresh(args: Positional, is_in_place: bool) -> Positional:
    """A number is replaced by `+=`, but a list is extended."""
    if is_in_place and type(args[0]) not in NUMBERS:
        raise TooSmall
    return args


def _outer(ufunc: np.ufunc, backlog: Backlog, args: Positional, kwargs: Keywords) -> Thunk:
    if not (rule := rule_for(ufunc)) or kwargs or len(args) != 2 or not all(map(is_array, args)):
        raise Declined("it is not fused")
    a, b = map(backlog.real, args)
    return rule(backlog, (a[(..., *[None] * b.ndim)], b), {})


def _reduction(theirs: Any, function: Any) -> Rule:
    alias = translations.alias_of(function)
    assert alias
    op = alias[0]

    def typing(types: Sequence[Any], result: NumPyType) -> Sequence[NumPyType]:
        if not op.accumulates and "int" in op.accepts:
            return types
        kind = dtypes.from_numpy(result).kind
        # A product's overflow depends on the order of its factors.
        if kind not in op.accepts or kind != "int" and "prod" in op.name:
            raise Declined(f"it is not fused in {result}")
        return [result]

    verb = Verb(theirs, _ours(function), typing)

    def rule(backlog: Backlog, args: Positional, kwargs: Keywords) -> Thunk:
        ddof = kwargs.get("ddof", 0)
        if args[2:] or type(ddof) is not int or ddof > 1 or "correction" in kwargs:
            raise Declined("it has arguments that are not fused")
        return _plain(verb, backlog, args, kwargs)

    return rule


def _dot(backlog: Backlog, args: Positional, kwargs: Keywords) -> Thunk:
    """Of vectors, unless both are in memory already."""
    if kwargs or len(args) != 2 or Deferred not in map(type, args) or not all(map(is_array, args)):
        raise Declined("")
    a, b = map(form_of, args)
    if a.shape != b.shape or len(a.shape) != 1:
        raise Declined("")
    return finished(backlog, record(backlog, _DOT, args))


def _with_out(verb: Verb, inputs: int) -> Rule:
    def recorded(backlog: Backlog, args: Positional, kwargs: Keywords) -> Any:
        if not args or not is_array(known(args[0])):
            raise TooSmall
        return record(backlog, verb, args, kwargs)

    return partial(_elementwise, recorded, inputs)


def _where(backlog: Backlog, args: Positional, kwargs: Keywords) -> Thunk:
    if len(args) != 3:
        raise Declined("")
    made = _on_operands(record, writes.WHERE, backlog, args, kwargs)
    return finished(backlog, made)


def _select(backlog: Backlog, args: Positional, kwargs: Keywords) -> Thunk:
    return finished(backlog, record(backlog, _SELECT, args, kwargs))


def _select_types(types: Sequence[Any], result: NumPyType) -> Sequence[NumPyType]:
    """As many conditions as choices, and perhaps a default."""
    count = len(types) // 2
    return [np.dtype(bool)] * count + [result] * (len(types) - count)


_DOT = Verb(np.dot, lambda a, b: functions.sum(a * b, dtype=a.dtype), as_result)
_SELECT = Verb(np.select, _ours(np.select), _select_types, takes_numbers=True)
_CONVERSIONS = (
    np.array, np.asarray, np.asanyarray, np.ascontiguousarray, np.asfortranarray, np.astype,
    np.copy, np.ndarray.astype, np.ndarray.copy,
    *(each for each in NUMBERS if issubclass(each, np.generic)),
)  # fmt: skip


def _rules() -> dict[Any, Rule]:
    rules = {**making.RULES, **indexing.RULES}
    rules |= {operator.setitem: writes.set_items, np.copyto: writes.copy_to}
    rules |= {np.where: _where, np.select: _select}
    rules |= dict.fromkeys([np.dot, np.ndarray.dot, operator.matmul], _dot)
    for name, ufunc in _UFUNCS.items():
        rules[getattr(operator, f"__{name}__")] = partial(_operator, ufunc, False)
        if in_place := getattr(operator, f"__i{name}__", None):
            rules[in_place] = partial(_operator, ufunc, True)
    rules[abs] = rules[operator.abs]
    for name in _REDUCING_METHODS:
        rules[method] = _reduction(method := getattr(np.ndarray, name), getattr(np, name))
    for each in _CONVERSIONS:
        rules[each] = partial(_plain, making.conversion(each))
    for each in np.roll, np.pad:
        rules[each] = partial(_plain, Verb(each, _ours(each)))
    for each in np.clip, np.ndarray.clip:
        rules[each] = _with_out(Verb(each, _clip, as_result, takes_numbers=True), 3)
    for each in np.round, np.around, np.ndarray.round:
        rules[each] = _with_out(Verb(each, _ours(np.round), as_result), 2)
    for each in np.ndarray.conj, np.ndarray.conjugate:
        rules[each] = partial(_plain, Verb(each, functions.conj))
    return rules


def _clip(x: Any, *bounds: Any, **named: Any) -> Any:
    return functions.clip(x, *bounds, **{it.removeprefix("a_"): named[it] for it in named})


_RULES = _rules()
