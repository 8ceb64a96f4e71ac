"""The rule by which each of NumPy's functions is recorded. Most follow from the specs' aliases."""

import functools
import operator
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodDescriptorType
from typing import Any

import numpy as np

from lanefuse.generated import functions
from lanefuse.generated.model import Op

from ....arrays.tensor import Tensor
from ....backends.devices import CPU
from ....core import dtypes
from ....core.layout import MAX_REMEMBERED, as_axes, as_integers
from ... import ranges, selecting
from .. import translations
from . import indexing, making, ufuncs, writes
from .backlog import Backlog
from .operations import NUMBERS, Declined, NumPyType, Verb, as_result, translated
from .recording import Args, Keywords, Rule, Thunk, TooSmall, finished, record
from .values import Bundle, Deferred, form_of, is_array

_REDUCING_METHODS = (
    "all", "any", "argmax", "argmin", "cumprod", "cumsum", "max", "mean", "min", "prod",
    "std", "sum", "var",
)  # fmt: skip
_CONVERSIONS: tuple[Any, ...] = (
    np.array, np.asarray, np.asanyarray, np.ascontiguousarray, np.asfortranarray, np.astype,
    np.copy, np.ndarray.astype, np.ndarray.copy,
    *(each for each in NUMBERS if issubclass(each, np.generic)),
)  # fmt: skip
_PRODUCTS = np.prod, np.cumprod, np.multiply.reduce, np.multiply.accumulate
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
        rule = rule_for(function.__self__)
        return rule and partial(ufuncs.outer, rule)
    is_numpys = is_method or kind is np.ufunc or kind is _DISPATCHER
    if not (alias := is_numpys and translations.alias_of(function)):
        return None
    if (op := alias[0]).reduces:
        return _reduction(function, function, op)
    if not op.is_plain:
        return None
    return (
        ufuncs.rule_for(function, op)
        if kind is np.ufunc
        else _elementwise(function, op)
    )


def is_elementwise(function: Any, operands: int) -> bool:
    """Of one that has a rule."""
    if type(function) is np.ufunc:
        return operands == function.nin and not function.signature
    return function in ufuncs.OPERATORS


def _of_array(verb: Verb, backlog: Backlog, args: Args, kwargs: Keywords) -> Any:
    if not args or not is_array(args[0]):
        raise TooSmall
    return record(backlog, verb, args, kwargs)


def _plain(verb: Verb, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    return finished(backlog, _of_array(verb, backlog, args, kwargs))


@functools.lru_cache(MAX_REMEMBERED)
def _elementwise(function: Any, op: Op) -> Rule:
    """The rule for an alias that is no ufunc. The op is in the key, as a package may replace it."""
    return partial(_plain, translated(function, as_result))


@functools.lru_cache(MAX_REMEMBERED)
def _reduction(theirs: Any, function: Any, op: Op) -> Rule:
    def typing(types: Sequence[Any], result: NumPyType) -> Sequence[NumPyType]:
        if not op.accumulates and "int" in op.accepts:
            return types
        kind = dtypes.from_numpy(result).kind
        # A product's overflow depends on the order of its factors.
        if kind not in op.accepts or kind != "int" and function in _PRODUCTS:
            raise Declined(f"it is not fused in {result}")
        return as_result(types, result)

    verb = replace(translated(function, typing), theirs=theirs)

    def rule(backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
        ddof = kwargs.get("ddof", 0)
        if args[2:] or type(ddof) is not int or ddof > 1 or "correction" in kwargs:
            raise Declined
        return _plain(verb, backlog, args, kwargs)

    return rule


def _product(backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    """One with a vector is a sum, so a deferred factor need not reach memory."""
    if kwargs or len(args) != 2 or not all(map(is_array, args)):
        raise Declined
    a, b = (form_of(each).shape for each in args)
    is_column = a and b in (a[-1:], (a[-1], 1))
    is_row = len(b) == 2 and a == b[:1]
    larger = args[1:] if is_row else args if a == b else args[:1]
    if not (is_column or is_row) or Deferred not in map(type, larger):
        raise Declined("BLAS multiplies matrices, and arrays that are in memory")
    return finished(backlog, record(backlog, _PRODUCT, args))


def _with_vector(a: Tensor, b: Tensor) -> Any:
    if a.ndim < b.ndim:
        return functions.sum(a[:, None] * b, 0, dtype=a.dtype)
    return functions.sum(a * b.reshape(-1), -1, keepdims=b.ndim == 2, dtype=a.dtype)


def _join(verb: Verb, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    if not args or type(args[0]) is not Bundle:
        raise TooSmall  # a plain copy, which NumPy does as well
    if args[2:] or kwargs.keys() - {"axis"} or not all(map(is_array, args[0].items)):
        raise Declined
    return finished(backlog, record(backlog, verb, args, kwargs))


def _where(backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    if len(args) != 3:
        raise Declined("the size of its result depends on values")
    return finished(backlog, ufuncs.on_operands(writes.WHERE, backlog, args, kwargs))


def _select(backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    return finished(backlog, record(backlog, _SELECT, args, kwargs))


def _select_types(types: Sequence[Any], result: NumPyType) -> Sequence[NumPyType]:
    """As many conditions as choices, and perhaps a default."""
    count = len(types) // 2
    return [np.dtype(bool)] * count + [result] * (len(types) - count)


def _clipped(verb: Verb, backlog: Backlog, args: Args, kwargs: Keywords) -> Any:
    if args and is_array(args[0]) and (dtype := form_of(args[0]).dtype).kind in "iu":
        low, high = dtypes.from_numpy(dtype).limits
        bounds = *args[1:], *kwargs.values()
        is_beyond = any(type(it) is int and not low < it < high for it in bounds)
        if is_beyond and not all(type(it) is int for it in bounds):
            raise Declined("NumPy drops a bound that its array's dtype cannot pass")
    return _of_array(verb, backlog, args, kwargs)


def _clip(x: Any, *bounds: Any, **named: Any) -> Any:
    return functions.clip(
        x, *bounds, **{it.removeprefix("a_"): named[it] for it in named}
    )


def _roll(a: Tensor, shift: Any, axis: Any = None) -> Any:
    """As a gather, which needs no memory of its own in a stencil."""
    if axis is None:
        return _roll(a.reshape(-1), sum(as_integers(shift)), 0).reshape(a.shape)
    for distance, each in np.broadcast(as_integers(shift), as_integers(axis)):
        (each,) = as_axes(each, a.shape)
        first = -(int(distance) % a.shape[each])
        a = selecting.take(
            a, ranges.arange(first, first + a.shape[each], device=CPU), each
        )
    return a


_PRODUCT = Verb(np.matmul, _with_vector, as_result)
_SELECT = translated(np.select, _select_types, takes_numbers=True)


def _rules() -> dict[Any, Rule]:
    rules = {**making.RULES, **indexing.RULES, **ufuncs.OPERATORS}
    rules |= {operator.setitem: writes.set_items, np.copyto: writes.copy_to}
    rules |= {np.where: _where, np.select: _select}
    rules |= dict.fromkeys(
        [np.dot, np.ndarray.dot, np.matmul, operator.matmul], _product
    )
    for name in _REDUCING_METHODS:
        method, function = getattr(np.ndarray, name), getattr(np, name)
        alias = translations.alias_of(function)
        assert alias
        rules[method] = _reduction(method, function, alias[0])
    plain = [
        *map(making.conversion, _CONVERSIONS),
        Verb(np.roll, _roll),
        translated(np.pad),
    ]
    plain += (
        Verb(it, functions.conj) for it in (np.ndarray.conj, np.ndarray.conjugate)
    )
    plain.append(translated(np.diff, as_result))
    rules |= {verb.theirs: partial(_plain, verb) for verb in plain}
    each: Any
    for each in np.concatenate, np.stack:
        rules[each] = partial(_join, translated(each, as_result))
    for each in np.clip, np.ndarray.clip:
        verb = Verb(each, _clip, as_result, takes_numbers=True)
        rules[each] = partial(ufuncs.with_out, partial(_clipped, verb), 3)
    for each in np.round, np.around, np.ndarray.round:
        verb = replace(translated(np.round, as_result), theirs=each)
        rules[each] = partial(ufuncs.with_out, partial(_of_array, verb), 2)
    return rules


_RULES = _rules()
