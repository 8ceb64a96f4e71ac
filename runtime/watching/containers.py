"""The methods of Python's containers, each as the guards that it needs and the store that it makes."""

import operator
from collections import defaultdict, deque
from typing import Any

from . import lookups, purity
from .following import Args, Keywords, native_method
from .hooks import Hooks

# fmt: off
# The first argument of these is a key or a member, which is hashed.
_HASHING = {
    "get", "setdefault", "pop", "add", "discard",
    "__getitem__", "__setitem__", "__delitem__", "__contains__",
}
# These compare what a sequence holds.
_COMPARING = {
    "index", "count", "remove", "sort", "__contains__",
    "__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__",
}
# These go through their last argument.
_EXTENDING = {
    "extend", "extendleft", "update", "union", "intersection", "difference", "issubset",
    "issuperset", "isdisjoint", "difference_update", "intersection_update", "__init__",
    "__add__", "__iadd__", "__or__", "__ior__", "__and__", "__iand__", "__sub__", "__isub__",
}
# These change a container whatever it holds.
_APPENDS = {"append", "appendleft", "extend", "extendleft", "__iadd__"}
_BLIND_WRITES = _APPENDS | {"insert", "add", "update", "clear"}
_WRITES = _BLIND_WRITES | {
    "pop", "popleft", "popitem", "remove", "discard", "reverse", "rotate", "sort", "move_to_end",
    "difference_update", "intersection_update", "symmetric_difference_update", "__init__",
    "__setitem__", "__delitem__", "__imul__", "__ior__", "__iand__", "__isub__", "__ixor__",
}
# fmt: on


def has_method(value: object, name: str) -> bool:
    """Whether the value is a container that has the method from one of Python's own."""
    return isinstance(value, purity.CONTAINERS) and any(
        name in vars(base) and base.__module__ in ("builtins", "collections")
        for base in type(value).__mro__
    )


def call(hooks: Hooks, name: str, args: Args, kwargs: Keywords) -> object:
    """Calls a method of the container that is the first argument."""
    container, outside = args[0], hooks.outside
    if key := name == "sort" and kwargs.get("key"):
        kwargs = {**kwargs, "key": key_function(hooks, key)}
    elif name in _COMPARING and not (name in _HASHING and _is_hashed(container)):
        hooks.shown(args)
    args = container, *_arguments(hooks, name, container, args[1:])
    method = native_method(type(container), name)
    if container not in hooks.guards:
        return method(*args, **kwargs)
    if name in _APPENDS and isinstance(container, list | deque):
        outside.append(method, args)
        return container if name == "__iadd__" else None
    outside.stores.catch_up(container)
    if name == "__len__":
        return outside.length(container)
    if name == "__contains__" and _is_hashed(container):
        return outside.contains(container, args[1])
    is_mapping = isinstance(container, purity.MAPPINGS)
    if args[1:] and (is_mapping or isinstance(args[1], int)):
        if name == "__setitem__":
            outside.set_item(*args)
            return None
        if name in ("__getitem__", "get", "setdefault"):
            return _get(hooks, name, *args)
    if isinstance(container, set) and name == "pop":
        hooks.stop("it pops from a set, which has no order")
    if name not in _BLIND_WRITES:
        outside.guard_items(container)
    if name in _WRITES:
        return outside.change(method, args, kwargs)
    return method(*args, **kwargs)


def pairs(hooks: Hooks, value: object) -> object:
    """Reads, through the hooks, what a dict is to be made or updated from."""
    if hasattr(type(value), "keys"):
        return {**hooks.spread(value)}
    return [[*hooks.iterated(pair)] for pair in hooks.iterated(value)]


def key_function(hooks: Hooks, key: object) -> object:
    return lambda item: hooks.shown(hooks.call(key, item))


def _arguments(hooks: Hooks, name: str, container: object, args: Args) -> Args:
    if not args:
        return args
    if name in _HASHING and _is_hashed(container):
        args = hooks.hashed(args[0]), *args[1:]
    elif name in _HASHING and lookups.special(hooks, args[0], "__index__"):
        args = hooks.call(operator.index, args[0]), *args[1:]
    elif name in _HASHING or name == "insert":
        hooks.shown(args[0])
    if not (name in _EXTENDING or name == "__setitem__" and type(args[0]) is slice):
        return args
    *first, last = args
    if isinstance(container, dict) and name in ("update", "__init__", "__ior__"):
        return *first, hooks.callback(last) if callable(last) else pairs(hooks, last)
    items = hooks.iterated(last)
    if name not in _WRITES:
        return *first, items
    # A store is made again later, when what it was given may have changed or run out.
    return *first, {*items} if isinstance(items, set) else [*items]


def _get(
    hooks: Hooks, name: str, container: Any, key: object, default: object = None
) -> object:
    outside = hooks.outside
    if isinstance(container, purity.MAPPINGS) and not outside.contains(container, key):
        has_default = name == "__getitem__" and isinstance(container, defaultdict)
        if has_default and (factory := outside.part(container, "default_factory")):
            name, default = "setdefault", hooks.call(factory)
        if name == "setdefault":
            outside.set_item(container, key, default)
        if name != "__getitem__":
            return default
    return outside.item(container, key)


def _is_hashed(container: object) -> bool:
    return isinstance(container, (*purity.MAPPINGS, set, frozenset))
