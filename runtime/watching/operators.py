"""Operators, and the builtins that ask their operand: each goes to the method that Python would try."""

import operator
from collections.abc import Iterator, Sized
from typing import cast

import numpy as np

from ..arrays import interop
from ..arrays.tensor import is_traced
from . import containers, lookups, purity
from .following import Args, Function, Thunk, given
from .hooks import Hooks
from .rewriting import BINARY

_MIRRORED = {"eq": "eq", "ne": "ne", "lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_OF_ITEMS = "getitem", "setitem", "delitem", "contains"

# A method's name, and whether it is the right operand's.
_Attempt = tuple[str, bool]


def _attempts() -> Iterator[tuple[object, list[_Attempt]]]:
    for name in *BINARY.values(), *_MIRRORED:
        reflected = _MIRRORED.get(name, f"r{name}")
        both = [(f"__{name}__", False), (f"__{reflected}__", True)]
        yield getattr(operator, f"__{name}__"), both
        if name not in _MIRRORED:
            yield getattr(operator, f"__i{name}__"), [(f"__i{name}__", False), *both]
    for name in "neg", "pos", "invert", "abs", "index", *_OF_ITEMS:
        yield getattr(operator, f"__{name}__"), [(f"__{name}__", False)]
    for builtin in len, abs, int, float, round, reversed:
        yield builtin, [(f"__{builtin.__name__}__", False)]


# The methods to try, by each function's id.
ATTEMPTS = {id(function): attempts for function, attempts in _attempts()}
_INDEXING = operator.getitem, operator.setitem
ON_ITEMS = purity.ids(*(getattr(operator, name) for name in _OF_ITEMS))


def apply(hooks: Hooks, function: Function, args: Args) -> Thunk:
    # An array takes a list for its values, so the list has no say.
    asks_containers = id(function) in ON_ITEMS or not any(map(interop.is_array, args))
    for name, is_reflected in ATTEMPTS[id(function)] if args else ():
        owner, *others = args[::-1] if is_reflected else args
        result: object = NotImplemented
        if method := lookups.special(hooks, owner, name):
            result = hooks.call(method, owner, *others)
        elif asks_containers and containers.has_method(owner, name):
            result = containers.call(hooks, name, (owner, *others), {})
        if result is not NotImplemented:
            return given(result)
    if function in _INDEXING and _meets_traced(hooks, *args):
        args = interop.as_tensor(args[0]), *args[1:]
    if function is len and hooks.operands.is_outside(array := cast(Sized, args[0])):
        expression = f"len({hooks.guards.name(array)})"
        return given(hooks.outside.read(expression, len(array), may_vary=False))
    if function is reversed and lookups.special(hooks, args[0], "__getitem__"):
        return given(items_of(hooks, args[0], step=-1))
    return hooks.call_library(function, args, {})


def items_of(hooks: Hooks, sequence: object, step: int = 1) -> Iterator[object]:
    positions = range(hooks.call(len, sequence))[::step]
    return (hooks.call(operator.getitem, sequence, at) for at in positions)


def _meets_traced(hooks: Hooks, array: object, *others: object) -> bool:
    """Whether the call's own NumPy array meets a traced value, which its indexing refuses."""
    is_own = type(array) is np.ndarray and not hooks.operands.is_outside(array)
    return is_own and any(map(is_traced, hooks.outside.leaves(others)))
