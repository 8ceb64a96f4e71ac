"""Adds a call to the lazy graph, as a new term."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from types import EllipsisType, MappingProxyType, NoneType
from typing import Any

import numpy as np

from ....arrays.pending import current
from ....core.bounded import BoundedDict
from ..translations import Rule
from . import costs, operations
from .float_errors import strict_setting
from .lazy_graph import LazyGraph
from .operations import DTYPES, NUMBERS, OPERAND, Declined, Operation, TooSmall
from .values import LazyArray, Term, is_array, meta_of, opened, resolved

MAX_OPERATIONS = 4096

_OPTIONS = {NoneType, EllipsisType, str, type, *map(type, DTYPES)}
# For each description of a call, its operation, or the reason why it is declined.
_operations: BoundedDict[Hashable, Operation | str] = BoundedDict(MAX_OPERATIONS)

# What a hook returns. The rewritten function calls it, so an error comes from the user's frame.
Thunk = Callable[[], Any]
Args = Sequence[Any]
Keywords = Mapping[str, Any]
# It records a call of one function, or raises Declined.
Handler = Callable[[LazyGraph, Args, Keywords], Thunk]


def returning(value: object) -> Thunk:
    """A thunk that gives a value, and then holds no reference to it."""
    return [value].pop


def record(
    graph: LazyGraph,
    rule: Rule,
    args: Args,
    kwargs: Keywords = MappingProxyType({}),
    even_if_small: bool = False,
) -> Any:
    """Defers a call. Returns a LazyArray, or the operand if that is the result."""
    operands: list[Any] = []
    key: list[Any] = [rule, len(args), *kwargs]
    takes_numbers = rule.category in operations.TAKE_NUMBERS
    _describe((*args, *kwargs.values()), takes_numbers, key, operands)
    least_work = 0 if even_if_small or LazyArray in map(type, operands) else costs.LARGE
    if least_work and math.prod([getattr(x, "size", 1) for x in operands]) < least_work:
        raise TooSmall
    if reason := "a trace is open" if current.recorder else strict_setting():
        raise Declined(reason)
    if (operation := _operations.get(description := tuple(key))) is None:
        named = {name: _blanked(x, takes_numbers) for name, x in kwargs.items()}
        template = _blanked(tuple(args), takes_numbers), named
        metas = [meta_of(x) if is_array(x) else type(x) for x in operands]
        operation = operations.infer(rule, template, metas)
        _operations.remember(description, operation)
        graph.charge(costs.PLANNING)
    if isinstance(operation, str):
        raise Declined(operation)
    if operation.is_identity:
        return operands[0]
    parent = operands[0]
    for at, operand in enumerate(operands):
        if type(operand) is LazyArray:
            operands[at] = operand.term
        elif type(operand) is not np.ndarray or not operand.ndim:
            operands[at] = _as_array(operand, operation.dtypes[at])
    if operation.work < least_work:
        raise TooSmall
    graph.work_seen += operation.work * operation.weight
    if graph.budget < 0:
        raise Declined("this call has compiled enough")
    made = LazyArray(Term(operation, operands))
    if rule.category in operations.GIVE_VIEWS:
        made.parent, made.make, parent.has_views = parent, operation.in_numpy, True
    graph.add(made)
    graph.profit += operation.work * operation.weight
    graph.charge(costs.RECORDING)
    return made


def as_result(graph: LazyGraph, made: Any) -> Thunk:
    """A thunk for what was recorded. It computes a scalar, which Python is all but sure to read."""
    if type(made) is not LazyArray or made.meta.shape:
        return returning(made)
    if (scalar_type := made.term.operation.scalar_type) is None:
        return lambda: graph.materialize(made)
    return lambda: scalar_type(graph.materialize(made)[()])


def _describe(
    values: Sequence[Any], takes_numbers: bool, key: list[Any], operands: list[Any]
) -> None:
    """Appends to the key all that an operation depends on, and collects its operands."""
    for value in values:
        if (kind := type(value)) is LazyArray:
            kind = type(value := resolved(value))
        if kind is LazyArray:
            key.append(value.meta)
        elif kind is np.ndarray:
            key.append((value.shape, value.strides, value.dtype))
        elif takes_numbers and kind in NUMBERS:
            key.append(kind)
        else:
            _describe_option(opened(value), takes_numbers, key, operands)
            continue
        operands.append(value)


def _describe_option(
    value: Any, takes_numbers: bool, key: list[Any], operands: list[Any]
) -> None:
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


def _blanked(value: Any, takes_numbers: bool) -> Any:
    """An argument with a placeholder for each operand in it."""
    if (kind := type(value := opened(value))) is tuple or kind is list:
        return kind([_blanked(item, takes_numbers) for item in value])
    return OPERAND if is_array(value) or takes_numbers and kind in NUMBERS else value


def _as_array(number: Any, dtype: np.dtype[Any]) -> Any:
    """A number as an array that no write can reach. One that does not fit is left to NumPy."""
    if type(number) is np.ndarray:
        return number.copy()
    try:
        if dtype.kind in "iu" and not isinstance(number, int | np.bool_):
            number = int(number)
        return np.array(number, dtype)
    except (OverflowError, TypeError, ValueError):
        raise Declined(f"a number does not fit in {dtype}") from None
