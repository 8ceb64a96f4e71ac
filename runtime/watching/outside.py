"""Reads and writes of outside variables, attributes and containers, as guards and stores."""

import builtins
import itertools
import marshal
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from types import FunctionType, MappingProxyType, ModuleType
from typing import Any

import numpy as np

from ..arrays import interop
from ..arrays.tensor import is_traced
from ..core import nesting
from ..core.symbols import Symbol, is_variable, specialised
from . import purity
from .following import MISSING, Args, Function, Keywords, Thunk, in_class, native_method
from .guards import Guards
from .stores import Store, Stores, holds_traced, keyed_store, members_of

# A longer container of numbers and text is guarded as a whole.
MAX_LISTED = 16

_DICT_VIEWS = {
    type(getattr(kind(), view)())
    for kind in (dict, OrderedDict)
    for view in ("keys", "values", "items")
}
_IMMUTABLE_CLASS = 1 << 8  # of a type's flags


class Outside:
    """Guards each read of an outside object, and logs each store to one.

    Any object that the guards do not know is the call's own, and is simply read or written.
    """

    def __init__(
        self, as_symbol: Callable[[float], float] | None, is_speculative: bool
    ) -> None:
        """`as_symbol`, if given, makes a symbol of each number that is read by name or key."""
        self.guards, self.stores, self._as_symbol = Guards(), Stores(), as_symbol
        self._is_speculative = is_speculative
        self._literals: set[object] = set()  # the numbers in the code that has run
        self._symbols: dict[str, float] = {}
        self._looked_at: set[int] = set()
        self._measured: set[int] = set()
        # By id, what the function sees of each container among its arguments.
        self.copies: dict[int, object] = {}
        self.has_updates = False  # whether it stored to a place that it had read

    def read(self, expression: str, value: Any, may_vary: bool = True) -> Any:
        """Guards that an expression gives the value, and returns that or a symbol for it."""
        if is_traced(value) or type(value) is Symbol:  # this call stored it
            return value
        if not (may_vary and self._as_symbol and is_variable(value)):
            self.guards.read(expression, value)
            return self.copies.get(id(value), value)
        if (name := self.guards.read(expression, value, True)) is None:
            return value
        if name not in self._symbols:
            self._symbols[name] = self._as_symbol(value)
        return self._symbols[name]

    # Variables, each given as a lambda that reads it

    def enter(self, function: FunctionType) -> None:
        """Guards a function's code, closure and defaults, before a call of it."""
        constants = function.__code__.co_consts
        self._literals.update(n for n in constants if type(n) in (int, float))
        if function not in (guards := self.guards):
            return
        self.part(function, "__code__")
        name, is_constant = guards.name(function), guards.is_constant(function)
        if not is_constant:
            scope = guards.constant(function.__globals__)
            guards.require(f"{name}.__globals__ is {scope}")
        for number, cell in enumerate(function.__closure__ or ()):
            if is_constant:
                guards.anchor(cell)
            # Another function may share the cell on this call, and not on the next.
            find = guards.read if cell in guards and not is_constant else guards.offer
            find(f"{name}.__closure__[{number}]", cell)
        for defaults in "__defaults__", "__kwdefaults__":
            if getattr(function, defaults):
                self.guard_items(self.part(function, defaults))

    def variable(self, getter: Any) -> object:
        if names := getter.__code__.co_names:  # `super` is a global, yet has a closure
            return self.global_variable(getter.__globals__, names[0], getter)
        return self.attribute(getter.__closure__[0], "cell_contents", getter())

    def global_variable(
        self, scope: dict[str, object], name: str, get_builtin: Thunk
    ) -> object:
        self.guards.anchor(scope)
        if name in scope:
            return self._item(scope, name, scope[name])
        self.contains(scope, name)
        return self.attribute(builtins, name, get_builtin(), may_vary=False)

    def rebind(self, getter: Any, value: object) -> object:
        if names := getter.__code__.co_names:
            self.guards.anchor(getter.__globals__)
            self.set_item(getter.__globals__, names[0], value)
        else:
            self.set_attribute(getter.__closure__[0], "cell_contents", value)
        return value

    # Attributes that no Python computes

    def attribute(
        self, owner: object, name: str, value: object, may_vary: bool = True
    ) -> Any:
        if not self._is_outside(owner):
            return value
        may_be_stored = name in self.stores.keys and name != "__dict__"
        if may_be_stored and members_of(owner) is not None:
            # It may come to be the dict that was written.
            self.part(owner, "__dict__")
        if self.was_stored(owner, name):
            if self._finds_stored(owner, name):
                return value
            may_vary = False  # a deletion may have uncovered it
        if type(owner) is ModuleType and purity.is_trusted_module(owner.__name__):
            may_vary = False
        return self.read(self._lookup(owner, name), value, may_vary)

    def part(self, owner: object, name: str) -> Any:
        """Reads and guards an attribute that C code will use, and so is never a symbol."""
        return self.attribute(owner, name, getattr(owner, name), may_vary=False)

    def lacks(self, owner: object, name: str) -> None:
        """Guards that an attribute stays missing."""
        guards, kind = self.guards, type(owner)
        if self.was_stored(owner, name):
            return
        if isinstance(owner, type | ModuleType) or in_class(kind, name) is not MISSING:
            if owner in guards or isinstance(owner, type | ModuleType):
                guards.require(f"hasattr({guards.name(owner)}, {name!r})", False)
            return
        # `hasattr` would ask `__getattr__` too.
        self.member(kind, name, MISSING)
        self.lacks_own(owner, name)

    def lacks_own(self, owner: object, name: str) -> None:
        """Guards that the object's own dict does not come to hide its class's attribute."""
        if owner in self.guards and (members := members_of(owner)) is not None:
            self.contains(self.attribute(owner, "__dict__", members), name)

    def lacks_member(self, kind: type, name: str) -> None:
        if not kind.__flags__ & _IMMUTABLE_CLASS:
            self.guards.require(f"{name!r} in {self.guards.members(kind)}", False)

    def member(self, kind: type, name: str, found: object) -> object:
        """A class's attribute, as it or a base of it holds it, or MISSING."""
        guards = self.guards
        is_stored = any(self.stores.has_key(base, name) for base in kind.__mro__)
        if is_stored or kind.__flags__ & _IMMUTABLE_CLASS:
            return found
        if found is MISSING:
            for base in kind.__mro__:
                self.lacks_member(base, name)
            return found
        # Only these are the same when they are read through the class.
        is_descriptor = hasattr(type(found), "__get__")
        if type(found) in (FunctionType, property) or not is_descriptor:
            return self.read(guards.attribute(kind, name), found)
        return self.read(guards.call(in_class, kind, name), found)

    def set_attribute(self, owner: object, name: str, value: object) -> None:
        """Sets an attribute, or with MISSING deletes it."""
        kind, members = type(owner), members_of(owner)
        if not self._is_outside(owner):
            (store := keyed_store("attr", owner, name, value)).function(*store.args)
            return
        if self._changes_nothing(self._lookup(owner, name), owner, name, value):
            return
        self.guards.tell_apart(owner)
        if members is None or hasattr(type(in_class(kind, name)), "__set__"):
            self.stores.set_attribute(owner, name, value)
            return
        self.attribute(owner, "__dict__", members)
        if value is MISSING and not self.contains(members, name):
            raise AttributeError(name)
        self.guards.tell_apart(members)
        self.stores.set_item(members, name, value)

    # Containers

    def leaves(self, value: object, in_dataclasses: bool = False) -> list[object]:
        """All but the scalars that C code can reach through containers, each of which is guarded."""
        found, ahead = list[object](), [value]
        seen: dict[int, object] = {}
        while ahead:
            item: Any = ahead.pop()
            if type(item) in purity.SCALARS or id(item) in seen:
                continue
            seen[id(item)] = item
            if purity.is_container(item):
                self.guard_items(item)
                ahead += item
                ahead += item.values() if isinstance(item, purity.MAPPINGS) else ()
            elif type(item) is slice:
                ahead += item.start, item.stop, item.step
            elif fields := in_dataclasses and _fields_of(item):
                ahead += [self.part(item, str(name)) for name in fields]
            else:
                found.append(item)
                ahead += item if type(item) in _DICT_VIEWS else ()
        return found

    def guard_items(self, container: Any) -> None:
        """Guards a container's items, though not what those hold."""
        guards = self.guards
        self.stores.catch_up(container)
        if container not in guards or id(container) in self._looked_at:
            return
        self._looked_at.add(id(container))
        items = self.stores.original(container)
        if _is_flat(container, items):
            # Version 2 of the format depends on no object's identity.
            now = guards.call(marshal.dumps, container, 2)
            guards.require(f"{now} == {guards.constant(marshal.dumps(items, 2))}")
            return
        guards.require(f"{self._method(container, '__len__')} == {len(items)}")
        if isinstance(container, deque):
            self.part(container, "maxlen")
        members: list[object] = [*native_method(type(items), "__iter__")(items)]  # type: ignore[misc]
        is_sequence = isinstance(container, tuple | list | deque)
        if members and not is_sequence:
            self._guard_keys(container, members)
        if not isinstance(container, set | frozenset):
            get = native_method(type(items), "__getitem__")
            for key in range(len(members)) if is_sequence else members:
                if not self.stores.has_key(container, key):
                    self.read(self._subscript(container, key), get(items, key), False)

    def item(self, container: Any, key: Any) -> object:
        key = self._key_to_read(container, key)
        value = native_method(type(container), "__getitem__")(container, key)
        return self._item(container, key, value)

    def length(self, container: Any) -> int:
        length: int = native_method(type(container), "__len__")(container)  # type: ignore[assignment]
        if self._may_have_grown(container):
            self.guard_items(container)
        elif container in self.guards:
            self._measured.add(id(container))
            self.guards.read(self._method(container, "__len__"), length)
        return length

    def test(self, container: Any) -> None:
        """Guards whether a container is empty."""
        self.stores.catch_up(container)
        if self._may_have_grown(container):
            self.guard_items(container)
        elif container in self.guards:
            self._measured.add(id(container))
            self.guards.require(self.guards.name(container), bool(container))

    def contains(self, container: Any, key: Any) -> bool:
        key = _specialised(key)
        is_there = bool(native_method(type(container), "__contains__")(container, key))
        if self.stores.has_changed(container):
            self.guard_items(container)
        elif not self.stores.has_key(container, key):
            self._measured.add(id(container))
            self.guards.require(self._method(container, "__contains__", key), is_there)
        return is_there

    def append(self, method: Function, args: Args) -> None:
        self.guards.tell_apart(args[0])
        if self._is_speculative:
            self.stores.defer(method, args)
        else:
            self.stores.change(method, args, {})

    def change(self, method: Function, args: Args, kwargs: Keywords) -> object:
        """Calls a method that changes its container, which is the first argument."""
        self.guards.tell_apart(args[0])
        return self.stores.change(method, args, kwargs)

    def set_item(self, container: Any, key: Any, value: object) -> None:
        read, key = self._key_to_read(container, key), self._key(container, key)
        if not isinstance(container, dict):
            if 0 <= key < len(self.stores.original(container)):
                self.guards.require(f"{self._method(container, '__len__')} > {key}")
            else:
                self.length(container)
        place = self._subscript(container, read)
        if not self._changes_nothing(place, container, key, value):
            self.guards.tell_apart(container)
            self.stores.set_item(container, key, value)

    def tallies(self) -> list[Store]:
        """The appends of constants to lists that were not read, by which people see a trace."""
        appends, others = list[Store](), self._looked_at | self._measured
        has_data = any(
            function is not list.append or holds_traced(args[1])
            for function, args, _ in self.stores.log
        )
        for store in self.stores.log:
            is_append = store.function is list.append
            if is_append and self._is_constant(store.args[1], has_data):
                appends.append(store)
            else:
                others.add(id(store.args[0]))
        return [store for store in appends if id(store.args[0]) not in others]

    def _is_constant(self, value: object, has_data: bool) -> bool:
        """Whether an appended value is a constant, and no data.

        A float is data unless it is written in the code. So is an integer, beside other data.
        """
        if isinstance(value, tuple):
            return all(self._is_constant(item, False) for item in value)
        is_float = isinstance(value, float | np.floating)
        if is_float or has_data and value.__class__ is int:
            return type(value) in (int, float) and value in self._literals
        return purity.is_atom(value)

    def _guard_keys(self, container: object, keys: list[object]) -> None:
        guards, listed = self.guards, f"[*{self._method(container, '__iter__')}]"
        if all(type(key) is str for key in keys):
            guards.require(f"{listed} == {keys!r}")
        else:
            self.read(listed, keys)
            self.leaves(keys)

    def _key(self, container: Any, key: Any) -> Any:
        """The key with its symbols specialised, and for a sequence, counted from the start."""
        key = _specialised(key)
        if isinstance(container, purity.MAPPINGS) or 0 <= key < len(container):
            return key
        length = self.length(container)
        return key + length if -length <= key < 0 else key

    def _key_to_read(self, container: Any, key: Any) -> Any:
        """Until a list is written, a key stays counted from its end, so that it may grow between calls."""
        stores, is_plain = self.stores, type(container) is list and type(key) is int
        is_written = stores.has_keys(container) or stores.has_changed(container)
        is_from_end = is_plain and -len(container) <= key < 0
        return key if is_from_end and not is_written else self._key(container, key)

    def _item(self, container: object, key: Hashable, value: object) -> object:
        if self.stores.has_changed(container):
            self.guard_items(container)
        elif not self.stores.has_key(container, key):
            self._measured.add(id(container))
            if type(container) is dict:  # reading it tells that it is there
                self.guards.waive(self._method(container, "__contains__", key))
            # A store to the dict behind a proxy would go unnoticed.
            may_vary = type(container) is not MappingProxyType
            return self.read(self._subscript(container, key), value, may_vary)
        return value

    def _changes_nothing(
        self, expression: str, target: object, key: Any, value: object
    ) -> bool:
        """Whether a store puts back the array or object that was read there, as `+=` does."""
        if (read := self.guards.variable(expression)) is None:
            return False
        is_stored = self.was_stored(target, key) or self.stores.has_changed(target)
        is_same = value in self.guards and self.guards.name(value) == read
        self.has_updates |= not is_same
        return is_same and not is_stored

    def _finds_stored(self, owner: object, name: str) -> bool:
        """Whether a lookup gives what this call stored. If so, guards that nothing hides that."""
        stores, members = self.stores, members_of(owner)
        if members is not None and name in members:
            return stores.has_key(members, name)
        if not isinstance(owner, type) and stores.has_key(owner, name):
            return True  # of a slot, or a cell
        bases = _bases(owner)
        nearer = [*itertools.takewhile(lambda base: name not in vars(base), bases)]
        if nearer == [*bases] or not stores.has_key(bases[len(nearer)], name):
            return False
        self.lacks_own(owner, name)
        for base in nearer:
            self.lacks_member(base, name)
        return True

    def _may_have_grown(self, container: object) -> bool:
        is_keyed = isinstance(container, dict) and self.stores.has_keys(container)
        return is_keyed or self.stores.has_changed(container)

    def _is_outside(self, owner: object) -> bool:
        """Whether the owner was there before the call, as any class or module is taken to be."""
        if isinstance(owner, type | ModuleType):
            self.guards.anchor(owner)
        return owner in self.guards

    def was_stored(self, owner: object, key: Hashable) -> bool:
        """Whether this call has set or deleted the attribute, on the object or on a class of it."""
        if not (stores := self.stores).log:
            return False
        places = owner, members_of(owner), *_bases(owner)
        return any(stores.has_key(place, key) for place in places)

    def _lookup(self, owner: object, name: str) -> str:
        if type(in_class(type(owner), "__getattribute__")) is FunctionType:
            return self._method(owner, "__getattribute__", name)
        return self.guards.attribute(owner, name)

    def _subscript(self, container: object, key: object) -> str:
        return self._method(container, "__getitem__", key)

    def _method(self, owner: object, name: str, *args: object) -> str:
        """An expression that calls a C method, and not a subclass's Python in its place."""
        if type(in_class(type(owner), name)) is FunctionType:
            return self.guards.call(native_method(type(owner), name), owner, *args)
        return _SYNTAX[name].format(*map(self.guards.name, (owner, *args)))


_SYNTAX = {"__getitem__": "{}[{}]", "__contains__": "{1} in {0}", "__len__": "len({})", "__iter__": "{}"}  # fmt: skip


def _specialised(key: Any) -> Any:
    return tuple(map(_specialised, key)) if type(key) is tuple else specialised(key)


def _fields_of(value: object) -> dict[object, object] | None:
    return None if interop.is_array(value) else nesting.children(value)


def _bases(owner: object) -> tuple[type, ...]:
    """The classes that a lookup of the owner's attribute goes through."""
    return (owner if isinstance(owner, type) else type(owner)).__mro__


def _is_flat(container: object, items: Any) -> bool:
    """Whether the container is a set, or else long, and holds only numbers and text."""
    is_long = len(items) > MAX_LISTED or isinstance(items, set | frozenset)
    if not (is_long and type(container) in (tuple, list, dict, set, frozenset)):
        return False
    parts = [*items, *items.values()] if isinstance(items, dict) else items
    return purity.SCALARS.issuperset(map(type, parts))
