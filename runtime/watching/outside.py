"""Reads and writes of outside variables, attributes and containers, as guards and stores."""

import marshal
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from types import FunctionType, ModuleType
from typing import Any

from ..arrays.tensor import is_traced
from ..core import nesting
from ..core.symbols import Symbol, is_variable, pinned
from . import purity
from .following import MISSING, Args, Keywords, in_class, native_method
from .guards import Guards
from .stores import Stores, getattr_or_missing

# A longer container of numbers and text is guarded as a whole.
MAX_LISTED = 16

_IMMUTABLE_CLASS = 1 << 8  # of a type's flags
# Methods of containers. These change one whatever it holds.
_BLIND_WRITES = {"append", "appendleft", "extend", "extendleft", "insert", "add", "update", "clear", "__iadd__"}  # fmt: skip
_WRITES = _BLIND_WRITES | {
    "pop", "popleft", "popitem", "remove", "discard", "reverse", "rotate", "sort", "move_to_end",
    "difference_update", "intersection_update", "symmetric_difference_update", "__init__",
    "__setitem__", "__delitem__", "__imul__", "__ior__", "__iand__", "__isub__", "__ixor__",
}  # fmt: skip


class Outside:
    """Any object that it does not know is the call's own, and is simply read or written."""

    def __init__(self, as_symbol: Callable[[float], float] | None) -> None:
        """With `as_symbol`, the function gets that of each number that it reads by name or key."""
        self.guards, self.stores, self._as_symbol = Guards(), Stores(), as_symbol
        self._symbols: dict[str, float] = {}
        self._looked_at: set[int] = set()
        self._measured: set[int] = set()
        self.has_updates = False  # whether it stored to a place that it had read

    def read(self, expression: str, value: Any, may_vary: bool = True) -> Any:
        """The value, or a symbol for it."""
        if is_traced(value) or type(value) is Symbol:  # this call stored it
            return value
        if not (may_vary and self._as_symbol and is_variable(value)):
            self.guards.read(expression, value)
            return value
        if (name := self.guards.read(expression, value, True)) is None:
            return value
        if name not in self._symbols:
            self._symbols[name] = self._as_symbol(value)
        return self._symbols[name]

    # Variables, each given as a lambda that reads it

    def enter(self, function: FunctionType) -> None:
        """Before a call of it."""
        if function not in (guards := self.guards):
            return
        self.part(function, "__code__")
        name = guards.name(function)
        if function.__closure__:
            guards.require(
                f"{name}.__globals__ is {guards.constant(function.__globals__)}"
            )
        for number, cell in enumerate(function.__closure__ or ()):
            if name.startswith("c"):
                guards.anchor(cell)
            guards.offer(f"{name}.__closure__[{number}]", cell)
        for defaults in "__defaults__", "__kwdefaults__":
            if getattr(function, defaults):
                self.look(self.part(function, defaults))

    def variable(self, getter: Any) -> object:
        value = getter()
        if not getter.__code__.co_names:  # `super` is a global, yet brings a closure
            return self.attribute(getter.__closure__[0], "cell_contents", value)
        return self.global_variable(
            getter.__globals__, getter.__code__.co_names[0], value
        )

    def global_variable(
        self, scope: dict[str, object], name: str, value: object
    ) -> object:
        self.guards.anchor(scope)
        if name in scope:
            return self._item(scope, name, value)
        self.contains(scope, name)  # which a builtin needs to stay false
        return value

    def rebind(self, getter: Any, value: object) -> None:
        if getter.__closure__:
            self.set_attribute(getter.__closure__[0], "cell_contents", value)
        else:
            self.guards.anchor(getter.__globals__)
            self.set_item(getter.__globals__, getter.__code__.co_names[0], value)

    # Attributes that no Python computes

    def attribute(
        self, owner: object, name: str, value: object, may_vary: bool = True
    ) -> Any:
        if isinstance(owner, type | ModuleType):
            self.guards.anchor(owner)
        if owner not in self.guards or self._was_stored(owner, name):
            return value
        if type(owner) is ModuleType and purity.is_trusted_module(owner.__name__):
            may_vary = False
        return self.read(self._lookup(owner, name), value, may_vary)

    def part(self, owner: object, name: str) -> Any:
        """An attribute that C code will use."""
        return self.attribute(owner, name, getattr(owner, name), may_vary=False)

    def lacks(self, owner: object, name: str) -> None:
        """Guards that an attribute stays missing."""
        guards, kind = self.guards, type(owner)
        if self._was_stored(owner, name):
            return
        if isinstance(owner, type | ModuleType) or in_class(kind, name) is not MISSING:
            if owner in guards or isinstance(owner, type | ModuleType):
                guards.require(f"hasattr({guards.name(owner)}, {name!r})", False)
            return
        # `hasattr` would ask `__getattr__` too.
        for base in kind.__mro__[:-1]:
            guards.require(f"{name!r} in {guards.constant(base)}.__dict__", False)
        self.lacks_own(owner, name)

    def lacks_own(self, owner: object, name: str) -> None:
        """Guards that the object's own dict does not come to hide its class's attribute."""
        if owner in self.guards and (members := _members(owner)) is not None:
            self.contains(self.attribute(owner, "__dict__", members), name)

    def member(self, kind: type, name: str, found: object) -> object:
        """A class's attribute, as it or a base of it holds it."""
        guards = self.guards
        if not kind.__flags__ & _IMMUTABLE_CLASS and not any(
            self._was_stored(it, name) for it in kind.__mro__
        ):
            if (
                type(found) is FunctionType
                or not hasattr(type(found), "__get__")
                or type(found) is property
            ):
                return self.read(guards.attribute(kind, name), found)
            return self.read(
                f"{guards.constant(in_class)}({guards.name(kind)}, {name!r})", found
            )
        return found

    def set_attribute(self, owner: object, name: str, value: object) -> None:
        """With MISSING, it is deleted."""
        kind, members = type(owner), _members(owner)
        if isinstance(owner, type | ModuleType):
            self.guards.anchor(owner)
        if owner not in self.guards:
            if value is MISSING:
                native_method(kind, "__delattr__")(owner, name)
            else:
                native_method(kind, "__setattr__")(owner, name, value)
            return
        if self._changes_nothing(self._lookup(owner, name), owner, name, value):
            return
        if members is None or hasattr(type(in_class(kind, name)), "__set__"):
            self._will_change(owner)
            self.stores.set_attribute(owner, name, value)
        elif value is MISSING and name not in members:
            raise AttributeError(name)
        else:
            self.attribute(owner, "__dict__", members)
            self._will_change(members)
            self.stores.set_item(members, name, value)

    # Containers

    def call(self, name: str, args: Args, kwargs: Keywords) -> object:
        """A container's method that is written in C. The container is the first argument."""
        container, key = args[0], args[1] if args[1:] else None
        method = native_method(type(container), name)
        is_mapping = isinstance(container, purity.MAPPINGS)
        is_keyed = is_mapping or isinstance(key, int)
        if container not in self.guards:
            return method(*args, **kwargs)
        if name == "__len__":
            return self.length(container)
        if name == "__contains__" and isinstance(
            container, (*purity.MAPPINGS, set, frozenset)
        ):
            return self.contains(container, key)
        if name == "__setitem__" and is_keyed:
            return self.set_item(container, key, args[2])
        if name in ("__getitem__", "get", "setdefault") and is_keyed:
            return self._get(name, *args)
        if name not in _BLIND_WRITES:
            self.look(container)
        if name not in _WRITES:
            return method(*args, **kwargs)
        self._will_change(container)
        return self.stores.change(method, args, kwargs)

    def look(self, container: Any) -> None:
        """Guards all that it holds, though not what its items do."""
        guards = self.guards
        if container not in guards or id(container) in self._looked_at:
            return
        self._looked_at.add(id(container))
        name, items = guards.name(container), self.stores.original(container)
        is_mapping = isinstance(container, purity.MAPPINGS)
        is_set = isinstance(container, set | frozenset)
        if (is_set or len(items) > MAX_LISTED) and _is_flat(container, items):
            # Version 2 of the format depends on no object's identity.
            dump = guards.constant(marshal.dumps)
            guards.require(
                f"{dump}({name}, 2) == {guards.constant(marshal.dumps(_like(container, items), 2))}"
            )
            return
        guards.require(f"{self._method(container, '__len__')} == {len(items)}")
        keys = [*native_method(type(items), "__iter__")(items)]  # type: ignore[misc]
        if (is_mapping or is_set or isinstance(container, deque)) and keys:
            listed = guards.read(f"[*{self._method(container, '__iter__')}]", keys)
            for number, key in enumerate(keys):
                if type(key) is str and is_mapping:
                    guards.require(f"{listed}[{number}] == {key!r}")
                elif is_mapping or not self.stores.has_key(container, number):
                    self.read(f"{listed}[{number}]", key, may_vary=False)
                    self.look(key) if type(key) is tuple else None
            if not is_mapping:
                return
        get = native_method(type(items), "__getitem__")
        for key in keys if is_mapping else range(len(items)):
            if not self.stores.has_key(container, key):
                self.read(self._subscript(container, key), get(items, key), False)

    def length(self, container: Any) -> int:
        length: int = native_method(type(container), "__len__")(container)  # type: ignore[assignment]
        if self.stores.has_changed(container):
            self.look(container)
        elif container in self.guards:
            self._measured.add(id(container))
            self.guards.read(self._method(container, "__len__"), length)
        return length

    def test(self, container: Any) -> None:
        """Guards whether it is empty."""
        if self.stores.has_changed(container):
            self.look(container)
        elif container in self.guards:
            self._measured.add(id(container))
            self.guards.require(self.guards.name(container), bool(container))

    def contains(self, container: Any, key: Any) -> bool:
        key = _pinned(key)
        is_there = bool(native_method(type(container), "__contains__")(container, key))
        if self.stores.has_changed(container):
            self.look(container)
        elif not self.stores.has_key(container, key):
            self._measured.add(id(container))
            self.guards.require(self._method(container, "__contains__", key), is_there)
        return is_there

    def set_item(self, container: Any, key: Any, value: object) -> None:
        key = _pinned(key)
        if not isinstance(container, dict) and -len(container) <= key < 0:
            key += self.length(container)
        if not self._changes_nothing(
            self._subscript(container, key), container, key, value
        ):
            self._will_change(container)
            self.stores.set_item(container, key, value)

    def tallies(self) -> set[int]:
        """The ids of the lists that only had constants appended, which is how people see a trace."""
        targets: dict[bool, set[int]] = {
            False: self._looked_at | self._measured,
            True: set(),
        }
        for function, (target, *values), _ in self.stores.log:
            is_constant = function is list.append and all(
                map(purity.is_atom, nesting.leaves(values))
            )
            targets[is_constant].add(id(target))
        return targets[True] - targets[False]

    def _get(
        self, name: str, container: Any, key: Any, default: object = None
    ) -> object:
        key, kind = _pinned(key), type(container)
        get = native_method(kind, "__getitem__")
        if not isinstance(container, purity.MAPPINGS):
            if not 0 <= key < len(container) and 0 <= key + self.length(
                container
            ) < len(container):
                key += len(container)
        elif (
            kind is not dict or name != "__getitem__" or key not in container
        ) and not self.contains(container, key):
            if (
                name == "__getitem__"
                and isinstance(container, defaultdict)
                and container.default_factory
            ):
                name, default = "setdefault", self.part(container, "default_factory")()
            if name == "setdefault":
                self.set_item(container, key, default)
            if name != "__getitem__":
                return default
        return self._item(container, key, get(container, key))

    def _item(self, container: object, key: Hashable, value: object) -> object:
        if self.stores.has_changed(container):
            self.look(container)
        elif not self.stores.has_key(container, key):
            self._measured.add(id(container))
            return self.read(self._subscript(container, key), value)
        return value

    def _changes_nothing(
        self, expression: str, target: object, key: Any, value: object
    ) -> bool:
        """Whether a store puts back the array or object that was read there, as `+=` does."""
        if (read := self.guards.variable(expression)) is None:
            return False
        is_stored = self._was_stored(target, key) or self.stores.has_changed(target)
        is_same = value in self.guards and self.guards.name(value) == read
        self.has_updates |= not is_same
        return is_same and not is_stored

    def _will_change(self, target: object) -> None:
        """Whatever else is read must be another object on each call, as it is on this one."""
        self.guards.tell_apart(target)

    def _was_stored(self, owner: object, key: Hashable) -> bool:
        stores = self.stores
        return bool(stores.log) and (
            stores.has_key(owner, key) or stores.has_key(_members(owner), key)
        )

    def _lookup(self, owner: object, name: str) -> str:
        if type(in_class(type(owner), "__getattribute__")) is FunctionType:
            return self._method(owner, "__getattribute__", name)
        return self.guards.attribute(owner, name)

    def _subscript(self, container: object, key: object) -> str:
        return self._method(container, "__getitem__", key)

    def _method(self, owner: object, name: str, *args: object) -> str:
        """An expression that calls it, and not a subclass's Python in its place."""
        guards, kind = self.guards, type(owner)
        given = [*map(guards.name, (owner, *args))]
        if type(in_class(kind, name)) is not FunctionType:
            return _SYNTAX[name].format(*given)
        return f"{guards.constant(native_method(kind, name))}({', '.join(given)})"


_SYNTAX = {"__getitem__": "{}[{}]", "__contains__": "{1} in {0}", "__len__": "len({})", "__iter__": "{}"}  # fmt: skip


def _members(owner: object) -> dict[str, object] | None:
    members = getattr_or_missing(owner, "__dict__")
    return members if type(members) is dict else None


def _pinned(key: Any) -> Any:
    return tuple(map(_pinned, key)) if type(key) is tuple else pinned(key)


def _is_flat(container: object, items: Any) -> bool:
    parts = [*items, *items.values()] if isinstance(items, dict) else items
    is_plain = type(container) in (tuple, list, dict, set, frozenset)
    return is_plain and purity.SCALARS.issuperset(map(type, parts))


def _like(container: object, items: Any) -> object:
    return items if items is container else type(container)(items)  # type: ignore[call-arg]
