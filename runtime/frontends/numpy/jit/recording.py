"""Adds a call to the backlog, with a new term."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from types import EllipsisType, MappingProxyType, NoneType
from typing import Any

import numpy as np

from ....arrays.pending import current
from ....core.bounded import BoundedDict
from ..translations import Rule
from . import costs, operations
from .alarms import alarm
from .backlog import Backlog
from .forms import Form
from .operations import DTYPES, NUMBERS, OPERAND, Declined, Operation
from .values import Bundle, Deferred, Term, form_of, known

MAX_OPERATIONS = 4096

_OPTIONS = {NoneType, EllipsisType, str, type, *map(type, DTYPES)}
# Each with the reason, if it is declined.
_operations: BoundedDict[Hashable, Operation | str] = BoundedDict(MAX_OPERATIONS)

# What a hook returns: it does the work, and gives the result.
Thunk = Callable[[], Any]
Args = Sequence[Any]
Keywords = Mapping[str, Any]
# It records a call of one function, or raises Declined.
Handler = Callable[[Backlog, Args, Keywords], Thunk]


class TooSmall(Exception):
    """There is no work on large arrays to speak of."""


def given(value: object) -> Thunk:
    return [value].pop


def record(
    backlog: Backlog,
    rule: Rule,
    args: Sequence[Any],
    kwargs: Keywords = MappingProxyType({}),
    is_wanted: bool = False,
) -> Any:
    """A Deferred, or the operand if that is the result. Unless wanted, small work is declined."""
    operands: list[Any] = []
    key: list[Any] = [rule, len(args), *kwargs]
    takes_numbers = rule.category in operations.TAKE_NUMBERS
    _describe((*args, *kwargs.values()), takes_numbers, key, operands)
    is_wanted = is_wanted or Deferred in map(type, operands)
    if (
        not is_wanted
        and math.prod([getattr(it, "size", 1) for it in operands]) < costs.LARGE
    ):
        raise TooSmall
    if reason := "a trace is open" if current.recorder else alarm():
        raise Declined(reason)
    operation = _operations.get(signature := tuple(key))
    if operation is None:
        operation = _operations.remember(
            signature, _inferred(rule, args, kwargs, operands)
        )
        backlog.profit -= costs.of_planning(1)
    if isinstance(operation, str):
        raise Declined(operation)
    if operation.is_identity:
        return operands[0]
    parent = operands[0]
    for at, each in enumerate(operands):
        if type(each) is Deferred:
            operands[at] = each.term
        elif type(each) is not np.ndarray or not each.ndim:
            operands[at] = _as_array(each, operation.dtypes[at])
    if operation.work < costs.LARGE and not is_wanted:
        raise TooSmall
    backlog.offered += operation.work * operation.weight
    if backlog.budget < 0:
        raise Declined("this call has compiled enough")
    made = Deferred(Term(operation, operands))
    if rule.category in operations.GIVE_VIEWS:
        made.parent, made.make, parent.has_views = parent, operation.in_numpy, True
    backlog.add(made)
    backlog.profit += operation.work * operation.weight - costs.of_recording()
    return made


def finished(backlog: Backlog, made: Any) -> Thunk:
    """A scalar is computed at once, since Python is all but sure to look at it."""
    if type(made) is not Deferred or made.form.shape:
        return given(made)
    scalar_type = made.term.operation.scalar_type
    if scalar_type is None:
        return lambda: backlog.real(made)
    return lambda: scalar_type(backlog.real(made)[()])


def _describe(
    values: Sequence[Any], takes_numbers: bool, key: list[Any], operands: list[Any]
) -> None:
    for each in values:
        if (kind := type(each)) is Deferred:
            kind = type(each := known(each))
        if kind is Deferred:
            key.append(each.form)
        elif kind is np.ndarray:
            key.append((each.shape, each.strides, each.dtype))
        elif takes_numbers and kind in NUMBERS:
            key.append(kind)
        else:
            _describe_option(each, takes_numbers, key, operands)
            continue
        operands.append(each)


def _describe_option(
    value: Any, takes_numbers: bool, key: list[Any], operands: list[Any]
) -> None:
    value = value.items if type(value) is Bundle else value
    if (kind := type(value)) is tuple or kind is list:
        key.append((kind, len(value)))
        _describe(value, takes_numbers, key, operands)
    elif kind is slice:
        key.append(kind)
        arrays: list[Any] = []
        _describe((value.start, value.stop, value.step), False, key, arrays)
        if arrays:
            raise Declined("a slice holds an array")
    elif kind in _OPTIONS:
        key.append((kind, value))
    elif kind in NUMBERS:
        key.append((kind, repr(value)))  # which tells 0.0 from -0.0
    else:
        raise Declined(f"it is given a {kind.__name__}")


def _inferred(
    rule: Rule, args: Sequence[Any], kwargs: Keywords, operands: list[Any]
) -> Operation | str:
    def blanked(value: Any) -> Any:
        value = value.items if type(value) is Bundle else value
        if type(value) is tuple or type(value) is list:
            return type(value)(map(blanked, value))
        is_number = rule.category in operations.TAKE_NUMBERS and type(value) in NUMBERS
        return OPERAND if is_number or type(value) in (Deferred, np.ndarray) else value

    template = blanked(tuple(args)), {name: blanked(it) for name, it in kwargs.items()}
    outlines = [type(it) if type(it) in NUMBERS else form_of(it) for it in operands]
    try:
        if not any(isinstance(each, Form) for each in outlines):
            raise Declined("it is given no array")
        return operations.infer(rule, template, outlines)
    except Declined as reason:
        return str(reason)


def _as_array(number: Any, dtype: np.dtype[Any]) -> Any:
    """A copy, so that no write can reach it. NumPy has its own ways with one that does not fit."""
    if type(number) is np.ndarray:
        return number.copy()
    try:
        if dtype.kind in "iu" and not isinstance(number, int | np.bool_):
            number = int(number)
        return np.array(number, dtype)
    except (OverflowError, TypeError, ValueError):
        raise Declined(f"a number does not fit in {dtype}") from None
