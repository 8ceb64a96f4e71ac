"""Python's builtins that look at an object's class, its attributes or its items."""

import functools
import itertools
import math
import operator
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from ..arrays import interop
from ..arrays.tensor import Tensor
from ..core.dtypes import DType
from ..core.symbols import Symbol
from . import containers, lookups, purity
from .following import MISSING, Args, Function
from .hooks import Hooks

# These go through their arguments, and hand the items on unread.
_ITERATING = (
    list, tuple, deque, zip, enumerate, itertools.chain, itertools.cycle, itertools.islice,
    itertools.pairwise, itertools.product, itertools.zip_longest, itertools.combinations,
    itertools.permutations, itertools.tee,
)  # fmt: skip

# A rule takes the hooks, and then the function's own arguments.
Rule = Callable[..., object]


def rule_for(function: object, args: Args) -> Rule | None:
    if isinstance(function, operator.attrgetter | operator.itemgetter):
        return partial(_get_parts, function)
    if function is vars and args:
        return lambda hooks, owner: hooks.attribute(owner, "__dict__")()
    if purity.owner_of(function) is itertools.chain:  # `from_iterable`
        return lambda hooks, rows: itertools.chain.from_iterable(
            map(hooks.iterated, hooks.iterated(rows))
        )
    return _RULES.get(id(function))


def _isinstance(hooks: Hooks, value: object, classes: Any) -> bool:
    hooks.shown(classes)
    if isinstance(value := hooks.operands.original(value), Tensor):
        return issubclass(hooks.operands.class_of(value), classes)
    if isinstance(value, DType) and isinstance(value.numpy, classes):
        return True  # a tensor's dtype stands for NumPy's
    answer = isinstance(value, classes)
    if value in hooks.guards and type(classes) not in (type, tuple):
        # Its metaclass decides.
        hooks.guards.require(hooks.guards.call(isinstance, value, classes), answer)
    return answer


def _type(hooks: Hooks, value: Any, *definition: Any) -> type:
    if definition:
        hooks.stop("it defines a class")
        return type(value, *definition)
    stands_in = type(value) is Symbol or isinstance(value, Tensor)
    return hooks.operands.class_of(value) if stands_in else type(value)


def _isscalar(hooks: Hooks, value: object) -> bool:
    return interop.is_scalar(value) or np.isscalar(value) or type(value) is Symbol


def _getattr(
    hooks: Hooks, owner: object, name: str, default: object = MISSING
) -> object:
    try:
        return hooks.attribute(owner, name)()
    except AttributeError:
        if default is MISSING:
            raise
        return default


def _hasattr(hooks: Hooks, owner: object, name: str) -> bool:
    if isinstance(owner, Tensor):
        return hasattr(hooks.operands.class_of(owner), name)
    return _getattr(hooks, owner, name, absent := object()) is not absent


def _setattr(hooks: Hooks, owner: object, name: str, value: object = MISSING) -> object:
    return hooks.assign_attribute(value, owner, name)()


def _get_parts(getter: Any, hooks: Hooks, owner: object) -> object:
    if getter in hooks.guards:
        hooks.guards.require_identity(hooks.guards.name(getter), getter)
    _, keys = getter.__reduce__()
    if isinstance(getter, operator.itemgetter):
        found = [hooks.call(operator.getitem, owner, key) for key in keys]
    else:
        get = partial(_getattr, hooks)
        found = [functools.reduce(get, key.split("."), owner) for key in keys]
    return tuple(found) if found[1:] else found[0]


def _id(hooks: Hooks, value: object) -> int:
    real = hooks.operands.original(value)
    if expression := hooks.operands.expression_for(value):
        hooks.guards.require_identity(expression, real)
    return id(real)


def _iter(hooks: Hooks, value: Any, *sentinel: object) -> object:
    if sentinel:
        return iter(hooks.callback(value), *sentinel)
    return iter(hooks.iterated(value))


def _next(hooks: Hooks, iterator: Any, *default: object) -> object:
    if method := lookups.special(hooks, iterator, "__next__"):
        iterator = advancing(hooks, method, iterator)
    elif iterator in hooks.guards:
        hooks.stop(f"it advances a {type(iterator).__name__}")
    return next(iterator, *default)


def advancing(hooks: Hooks, method: object, iterator: object) -> Iterator[object]:
    """The items of an iterator whose `__next__` is this Python."""
    try:
        while True:
            yield hooks.call(method, iterator)
    except StopIteration:
        return


def _through(
    hook: str, function: Function, hooks: Hooks, /, *args: object, **kwargs: object
) -> object:
    """The rule of a function whose arguments each go through the hook of this name."""
    return function(*map(getattr(hooks, hook), args), **kwargs)


def _mapping(
    function: Function, hooks: Hooks, first: object, *args: object, **kwargs: object
) -> object:
    """The rule of `map` and `filter`."""
    callback = hooks.callback(bool if first is None else first)
    return function(callback, *map(hooks.iterated, args), **kwargs)


def _reduce(hooks: Hooks, function: object, items: object, *initial: object) -> object:
    return functools.reduce(hooks.callback(function), hooks.iterated(items), *initial)


def _folding(
    function: Function,
    operation: Function,
    unit: int,
    hooks: Hooks,
    items: object,
    /,
    start: object = None,
) -> object:
    """The rule of `sum` and `prod`, whose items may be anything with an operator."""
    values, start = [*hooks.iterated(items)], unit if start is None else start
    if all(map(purity.is_value, (start, *values))):
        return function(values, start=start)  # which may be more exact
    return functools.reduce(hooks.callback(operation), values, start)


def _set(kind: Function, hooks: Hooks, items: object = ()) -> object:
    return kind(map(hooks.hashed, hooks.iterated(items)))


def _dict(kind: Function, hooks: Hooks, *args: object, **kwargs: object) -> object:
    return kind(*(containers.pairs(hooks, value) for value in args), **kwargs)


def _defaultdict(
    hooks: Hooks, factory: Any = None, *args: object, **kwargs: object
) -> object:
    if factory not in (None, list, dict, set, int, float):
        factory = hooks.callback(factory)
    return _dict(partial(defaultdict, factory), hooks, *args, **kwargs)


def _ordering(
    function: Function, hooks: Hooks, *args: object, **kwargs: object
) -> object:
    """The rule of `sorted`, `min` and `max`. With a key, the items are not compared."""
    if kwargs.get("key") is None:
        return hooks.call_library(function, args, kwargs)()
    kwargs["key"] = containers.key_function(hooks, kwargs["key"])
    return function(*(args if args[1:] else map(hooks.iterated, args)), **kwargs)


_BY_FUNCTION: dict[object, Rule] = {
    isinstance: _isinstance,
    type: _type,
    np.isscalar: _isscalar,
    getattr: _getattr,
    hasattr: _hasattr,
    setattr: _setattr,
    delattr: _setattr,
    id: _id,
    operator.is_: lambda hooks, a, b: hooks.is_same(a, b),
    iter: _iter,
    next: _next,
    tuple.__new__: lambda hooks, kind, items=(): tuple.__new__(
        kind, hooks.iterated(items)
    ),
    functools.reduce: _reduce,
    defaultdict: _defaultdict,
    sum: partial(_folding, sum, operator.add, 0),
    math.prod: partial(_folding, math.prod, operator.mul, 1),
    **{test: partial(_through, "tested", test) for test in (bool, operator.truth)},
    **{kind: partial(_set, kind) for kind in (set, frozenset)},
    **{kind: partial(_through, "iterated", kind) for kind in _ITERATING},
    **{show: partial(_through, "formatted", show) for show in (str, repr, format)},
    **{function: partial(_mapping, function) for function in (map, filter)},
    **{function: partial(_dict, function) for function in (dict, OrderedDict)},
    **{function: partial(_ordering, function) for function in (sorted, min, max)},
}
# Hashing the user's callable could run their code, or fail.
_RULES = {id(function): rule for function, rule in _BY_FUNCTION.items()}
