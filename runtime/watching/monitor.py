"""The hooks of `fuse` and `grad`: each operation is followed, guarded, recorded or let run."""

import importlib
import operator
import sys
from collections.abc import Callable, Container, Iterator
from functools import partial
from types import FunctionType, MethodType
from typing import Any, NamedTuple

from ..arrays import interop
from ..arrays.pending import NeedsTorch
from ..arrays.tensor import Tensor
from . import purity, sourceless
from .following import (
    MISSING,
    Args,
    Function,
    Keywords,
    Thunk,
    Wrapper,
    given,
    hooked,
    in_class,
    rewritten,
    unwrapped,
)
from .libraries import Libraries
from .lookups import Lookups
from .operands import Operands, tensor_attribute
from .outside import Outside
from .rewriting import BINARY, Rewriter
from .source import is_library
from .speculation import Restart, Tracer

# Checking more on each call would cost as much as running the function.
MAX_GUARDS = 100_000

_NUMBERS = {bool, int, float}
_MIRRORED = {"eq": "eq", "ne": "ne", "lt": "gt", "le": "ge", "gt": "lt", "ge": "le"}
_UNARY = "neg", "pos", "invert", "abs", "index"
_OF_ITEMS = "getitem", "setitem", "delitem", "contains"


def _special_methods() -> dict[int, list[tuple[str, bool]]]:
    """For a function's id, each method that Python tries, and whether it swaps the operands."""
    table: dict[object, list[tuple[str, bool]]] = {}
    for name in (*BINARY.values(), *_MIRRORED):
        mirrored = _MIRRORED.get(name, f"r{name}")
        table[getattr(operator, f"__{name}__")] = tried = [
            (name, False),
            (mirrored, True),
        ]
        if name not in _MIRRORED:
            table[getattr(operator, f"__i{name}__")] = [(f"i{name}", False), *tried]
    table |= {
        getattr(operator, f"__{it}__"): [(it, False)] for it in _UNARY + _OF_ITEMS
    }
    table |= {
        it: [(it.__name__, False)] for it in (len, abs, int, float, round, reversed)
    }
    return {
        id(function): [(f"__{name}__", swaps) for name, swaps in tried]
        for function, tried in table.items()
    }


_SPECIAL_METHODS = _special_methods()
# These methods of a container compare or hash what it holds, or what they are given.
_COMPARING = {"index", "count", "remove", "sort", "__contains__", *(f"__{it}__" for it in _MIRRORED)}  # fmt: skip
_KEYED = {"get", "setdefault", "pop", "add", "discard", "__contains__", *(f"__{it}__" for it in _OF_ITEMS)}  # fmt: skip
_EXTENDING = {
    "extend", "extendleft", "union", "intersection", "difference", "issubset", "issuperset",
    "isdisjoint", "__iadd__", "__add__", "__or__", "__ior__", "__and__", "__sub__",
}  # fmt: skip
# These attributes of an array are views of it, or need a tensor's meaning.
_VIEWS = {"T", "mT", "H", "mH", "real", "imag", "data", "flat", "base"}


class Monitor:
    """Of one trace. `rewriting` says where each hook is used."""

    operator = operator

    def __init__(
        self,
        tracer: Tracer,
        as_symbol: Callable[[float], float] | None = None,
        unrecorded: Container[int] | None = None,
    ) -> None:
        self.tracer, self.outside = tracer, Outside(as_symbol)
        self.guards = self.outside.guards
        self.operands = Operands(tracer, self.guards, unrecorded)
        self.lookups = Lookups(self.outside, self.call)
        self.libraries = Libraries(self)
        self.paths: dict[int, str] = {}  # of the arguments' stand-ins, by id
        self.substitution = ""  # why a function was given proxies, if one was
        # A generator or a callback may outlive the trace.
        self.is_over = False

    def release(self) -> None:
        """Breaks the cycles that would keep the call's arrays alive."""
        del self.libraries, self.lookups

    def call(self, function: Any, /, *args: object, **kwargs: object) -> Any:
        return self(function, *args, **kwargs)()

    def __call__(self, function: Any, /, *args: Any, **kwargs: Any) -> Thunk:
        tried = _SPECIAL_METHODS.get(id(function))
        if self.is_over or tried and _NUMBERS.issuperset(map(type, args)):
            return partial(function, *args, **kwargs)
        if self.guards.count > MAX_GUARDS:
            self.tracer.cannot_replay(f"it reads over {MAX_GUARDS:,} outside values")
        if tried:
            return self._operate(function, tried, args, kwargs)
        function, args, named, _ = unwrapped(function, args, kwargs, self._part)
        if id(function) in _SPECIAL_METHODS:
            return self(function, *args, **named)
        if rule := _RULES.get(id(function)):
            return given(rule(self, *args, **named))
        if type(function) is FunctionType and self._follows(function, args, named):
            return self._follow(function, args, named)
        if isinstance(function, Wrapper) and function.parts:
            self._enter_wrapper(function)
            return partial(function, *args, **named)
        if isinstance(function, type) and (
            work := self._construct(function, args, named)
        ):
            return work
        return self._method(function, args, named) or self.libraries.call(
            function, args, named
        )

    # Variables and attributes

    def variable(self, getter: Thunk) -> object:
        return getter() if self.is_over else self.outside.variable(getter)

    def rebind(self, getter: Thunk, value: object) -> object:
        self.outside.rebind(getter, value)
        return value

    def imported(self, module: str, package: str, *names: str) -> None:
        found = importlib.import_module(module, package)
        for name in names:
            self.outside.part(found, name)

    def attribute(self, owner: object, name: str) -> Thunk:
        if self.is_over:
            return partial(getattr, owner, name)
        if interop.is_array(owner):
            return self._array_attribute(self.operands.outside_original(owner), name)
        if type(owner) in purity.CONTAINERS or not (
            isinstance(owner, purity.SINGLETONS)
            or not purity.is_atom(owner)
            or callable(owner)
        ):
            return partial(getattr, owner, name)
        return given(self.lookups.get(owner, name))

    method = attribute

    def assign(self, value: object, owner: object, key: object) -> Thunk:
        return self(operator.setitem, owner, key, value)

    def assign_attribute(self, value: object, owner: object, name: str) -> Thunk:
        if (
            self.is_over
            or isinstance(owner, Tensor)
            and not self.operands.sources(owner)
        ):
            return (
                partial(setattr, owner, name, value)
                if value is not MISSING
                else partial(delattr, owner, name)
            )
        if interop.is_array(owner) and name != "grad":
            self.stop(f"it sets an array's {name}")
        return given(self.lookups.set(owner, name, value))

    def delete_attribute(self, owner: object, name: str) -> Thunk:
        return self.assign_attribute(MISSING, owner, name)

    # What Python itself does with a value

    def is_same(self, a: object, b: object) -> bool:
        pair = [*map(self.operands.original, (a, b))]
        is_same, guards = pair[0] is pair[1], self.guards
        names = [
            self.paths.get(id(seen)) or real in guards and guards.name(real)
            for seen, real in zip((a, b), pair, strict=True)
        ]
        if all(names) and names[0] != names[1]:
            guards.require(f"{names[0]} is {names[1]}", is_same)
        return is_same

    def is_in(self, item: object, container: object) -> Thunk:
        return self(operator.contains, container, item)

    def tested(self, value: object) -> object:
        if self.is_over or purity.is_atom(value):
            return value
        if method := self.lookups.special(value, "__bool__") or (
            not hasattr(type(value), "__bool__")
            and self.lookups.special(value, "__len__")
        ):
            self.call(method, value)
        elif isinstance(value, purity.CONTAINERS):
            self.outside.test(value)
        elif interop.is_array(value):
            self.libraries.look(value)
        elif hasattr(type(value), "__bool__") or hasattr(type(value), "__len__"):
            self._refuse_if_outside(value)
        return value

    def iterated(self, value: Any) -> Any:
        if self.is_over or purity.is_atom(value):
            return value
        if method := self.lookups.special(value, "__iter__"):
            value = self.call(method, value)
        elif isinstance(value, purity.CONTAINERS):
            self.outside.look(value)
            return value
        elif self.operands.is_outside(value) or self.operands.sources(value):
            rows = range(self.call(len, value))
            return (self.call(operator.getitem, value, row) for row in rows)
        elif not hasattr(type(value), "__iter__") and self.lookups.special(
            value, "__getitem__"
        ):
            self.stop(f"it goes through a {type(value).__name__} by its __getitem__")
        if method := self.lookups.special(value, "__next__"):
            return self._items(method, value)
        if not interop.is_array(value):
            self._refuse_if_outside(value)
        return value

    def spread(self, mapping: Any) -> object:
        if self.is_over or isinstance(mapping, purity.MAPPINGS):
            self.outside.look(mapping)
            return mapping
        keys = self.iterated(self.call(self.attribute(mapping, "keys")()))
        return {key: self.call(operator.getitem, mapping, key) for key in keys}

    def shown(self, value: object, methods: tuple[str, ...] = ("__eq__",)) -> object:
        """Before Python compares or hashes it, or calls one of the other methods."""
        for leaf in () if self.is_over else self.libraries.leaves(value):
            if interop.is_array(leaf):
                self.libraries.look(leaf)
            elif not purity.is_atom(leaf):
                self.guards.tell_apart(leaf)
                if any(
                    in_class(type(leaf), it) is not getattr(object, it)
                    for it in methods
                ):
                    self._refuse_if_outside(
                        leaf, always=type(leaf).__module__ != "builtins"
                    )
        return value

    def formatted(self, value: object) -> object:
        return self.shown(value, ("__repr__", "__str__", "__format__"))

    def matched(self, subject: object, has_classes: bool, *values: object) -> object:
        """The values are those that its patterns name."""
        leaves = () if self.is_over else self.libraries.leaves(subject)
        if has_classes:
            if any(self.operands.class_of(it) is not it.__class__ for it in leaves):
                raise TypeError(
                    "match cannot tell the class of a traced array; use isinstance"
                )
            if not all(map(purity.is_atom, leaves)):
                self.stop("it matches an object against a class")
        self.shown([leaf for leaf in leaves if not interop.is_array(leaf)])
        return subject

    def managed(self, manager: object) -> object:
        if purity.is_scoped(purity.title_of(type(manager))):
            return manager
        return _Managed(self, manager)

    def callback(self, function: object) -> Function:
        """For C code to call."""
        return partial(self.call, function)

    def caught(self) -> None:
        """At the start of each handler, since none is meant for these."""
        if isinstance(sys.exception(), Restart | NeedsTorch) and not self.is_over:
            raise

    def stop(self, reason: str) -> None:
        """Ahead of code that may do anything."""
        if not self.is_over:
            self.tracer.cannot_replay(reason)
            self.tracer.settle()
            self.tracer.sees_writes = False

    # Calls

    def _part(self, wrapper: object, name: str) -> object:
        if isinstance(wrapper, type):
            return self.outside.member(wrapper, name, in_class(wrapper, name))
        part = self.outside.part(wrapper, name)
        if name in ("args", "keywords"):
            self.outside.look(part)
        return part

    def _enter_wrapper(self, wrapper: Wrapper) -> None:
        for name in wrapper.parts:
            if isinstance(part := self.outside.part(wrapper, name), Wrapper):
                self._enter_wrapper(part)
            elif type(part) is tuple:
                self.outside.look(part)

    def _follows(self, function: FunctionType, args: Args, kwargs: Keywords) -> bool:
        """With no guards to find, a library's function matters only if it is given a tensor."""
        if not purity.is_followed(function):
            return False
        return (
            self.tracer.is_speculative
            or not is_library(function.__code__)
            or purity.is_small_library(function)
            or any(isinstance(it, Tensor) for it in (*args, *kwargs.values()))
        )

    def _follow(self, function: FunctionType, args: Args, kwargs: Keywords) -> Thunk:
        self.outside.enter(function)
        if isinstance(found := rewritten(function, Rewriter), str):
            return sourceless.call(self, function, args, kwargs, found)
        return partial(hooked(function, found.code, self), *args, **kwargs)

    def _construct(self, kind: type, args: Args, kwargs: Keywords) -> Thunk | None:
        """None if the class is a library's."""
        new, initialise = kind.__new__, kind.__init__  # type: ignore[misc]
        if purity.only_holds(kind):
            return partial(kind, *args, **kwargs)
        if not (purity.is_followed(new) or purity.is_followed(initialise)):
            return None
        if purity.is_followed(new):
            made = self.call(self.outside.part(kind, "__new__"), kind, *args, **kwargs)
        else:
            made = new(kind) if new is object.__new__ else new(kind, *args, **kwargs)
        if isinstance(made, kind) and initialise is not object.__init__:
            self.call(self.outside.part(kind, "__init__"), made, *args, **kwargs)
        return given(made)

    def _operate(
        self,
        function: Function,
        tried: list[tuple[str, bool]],
        args: Args,
        kwargs: Keywords,
    ) -> Thunk:
        """An operator, or a builtin that asks its operand."""
        for name, swaps in tried if args else ():
            operands = args[::-1] if swaps else args
            if method := self.lookups.special(operands[0], name):
                if (result := self.call(method, *operands)) is not NotImplemented:
                    return given(result)
            elif isinstance(owner := operands[0], purity.CONTAINERS):
                if (
                    hasattr(type(owner), name)
                    and (name in _KEYED or not any(map(interop.is_array, args)))
                    and (result := self._container(name, operands, {}))
                    is not NotImplemented
                ):
                    return given(result)
            elif interop.is_array(owner) and not any(
                self.lookups.special(it, name)
                for it in args[1:]
                for name, _ in tried[1:]
            ):
                break
        if function is len and self.operands.is_outside(array := args[0]):
            return given(self.outside.read(f"len({self.guards.name(array)})", len(array), False))  # type: ignore[arg-type]
        if function is reversed and self.lookups.special(args[0], "__getitem__"):
            rows = range(self.call(len, args[0]))[::-1]
            return given(self.call(operator.getitem, args[0], row) for row in rows)
        return self.libraries.call(function, args, kwargs)

    def _method(self, function: Any, args: Args, kwargs: Keywords) -> Thunk | None:
        """None unless it is a container's method, or one of `object`'s for attributes."""
        if (owner := purity.owner_of(function)) is not None:
            args = owner, *args
            self.outside.part(function, "__self__")
            self.outside.part(function, "__name__")
        elif not (hasattr(function, "__objclass__") and args):
            return None
        name = function.__name__
        if name == "__getattribute__":
            return given(self.lookups.get_plainly(*args))  # type: ignore[arg-type]
        if name in ("__setattr__", "__delattr__"):
            return given(self.lookups.set_plainly(*(*args, MISSING)[:3]))  # type: ignore[arg-type]
        if isinstance(args[0], purity.CONTAINERS) and purity.is_native(
            type(args[0]), name
        ):
            return given(self._container(name, args, kwargs))
        if name in ("__init__", "__init_subclass__") and args[0] not in self.guards:
            return partial(function, *args[owner is not None :], **kwargs)
        return None

    def _container(self, name: str, args: Args, kwargs: Keywords) -> object:
        container, *others = args
        if name in _KEYED and others:
            self.shown(others[0])
        if name in _COMPARING and not (
            name in _KEYED and isinstance(container, dict | set)
        ):
            if key := kwargs.get("key"):
                kwargs = {**kwargs, "key": self.libraries.key_function(key)}
            self.shown(others if key else args)
        elif name in ("update", "__init__"):
            others = [
                *map(
                    (
                        self.libraries.pairs
                        if isinstance(container, dict)
                        else self.iterated
                    ),
                    others,
                )
            ]
        elif (
            name in _EXTENDING or name == "__setitem__" and isinstance(others[0], slice)
        ):
            others[-1:] = map(self.iterated, others[-1:])
        # A store is made again later, when an iterator would have run out.
        others = [
            (
                [*it]
                if isinstance(it, Iterator) and name not in _KEYED and name != "append"
                else it
            )
            for it in others
        ]
        return self.outside.call(name, (container, *others), kwargs)

    def _array_attribute(self, array: object, name: str) -> Thunk:
        operands, kind = self.operands, self.operands.class_of(array)
        if name == "__class__":
            return given(kind)
        is_outside = operands.is_outside(array)
        if not (is_outside or operands.sources(array)):
            return partial(tensor_attribute, array, name)
        if callable(method := getattr(kind, name, None)):
            return given(MethodType(method, array))
        if is_outside and name not in _VIEWS:
            return given(
                self.outside.attribute(array, name, getattr(array, name), False)
            )
        return self.libraries.call(tensor_attribute, (array, name), {})

    def _items(self, advance: object, iterator: object) -> Iterator[object]:
        try:
            while True:
                yield self.call(advance, iterator)
        except StopIteration:
            return

    def _refuse_if_outside(self, value: object, always: bool = False) -> None:
        if always or value in self.guards:
            self.stop(f"Python looks into a {type(value).__name__}")

    # Builtins

    def _isinstance(self, value: object, classes: Any) -> bool:
        self.shown(classes)
        if isinstance(value, Tensor) and not isinstance(
            real := self.operands.original(value), Tensor
        ):
            return isinstance(real, classes)
        if isinstance(value, Tensor):
            return issubclass(self.operands.class_of(value), classes)
        return isinstance(value, classes)

    def _type(self, value: Any, *definition: Any) -> type:
        if definition:
            self.stop("it defines a class")
            return type(value, *definition)
        return (
            self.operands.class_of(value)
            if purity.is_atom(value) or interop.is_array(value)
            else type(value)
        )

    def _getattr(self, owner: object, name: str, default: object = MISSING) -> object:
        try:
            return self.attribute(owner, name)()
        except AttributeError:
            if default is MISSING:
                raise
            return default

    def _hasattr(self, owner: object, name: str) -> bool:
        if isinstance(owner, Tensor):
            return hasattr(self.operands.class_of(owner), name)
        return self._getattr(owner, name, self) is not self

    def _setattr(self, owner: object, name: str, value: object = MISSING) -> object:
        return self.assign_attribute(value, owner, name)()

    def _id(self, value: object) -> int:
        if (real := self.operands.original(value)) in self.guards or id(
            value
        ) in self.paths:
            self.guards.pin(self.paths.get(id(value)) or self.guards.name(real), real)
        return id(real)

    def _bool(self, value: object = False) -> bool:
        return bool(self.tested(value))

    def _next(self, iterator: Any, *default: object) -> object:
        if self.lookups.special(iterator, "__next__"):
            return next(
                self._items(self.lookups.special(iterator, "__next__"), iterator),
                *default,
            )
        return next(
            self.iterated(iterator) if isinstance(iterator, Iterator) else iterator,
            *default,
        )


_RULES: dict[int, Callable[..., object]] = {
    id(isinstance): Monitor._isinstance,
    id(type): Monitor._type,
    id(getattr): Monitor._getattr,
    id(hasattr): Monitor._hasattr,
    id(setattr): Monitor._setattr,
    id(delattr): Monitor._setattr,
    id(id): Monitor._id,
    id(bool): Monitor._bool,
    id(operator.truth): Monitor._bool,
    id(operator.is_): Monitor.is_same,
    id(next): Monitor._next,
}


class _Managed(NamedTuple):
    """A context manager whose methods go through the hooks."""

    monitor: Monitor
    manager: object

    def __enter__(self) -> object:
        return self._call("__enter__")

    def __exit__(self, *error: object) -> object:
        return self._call("__exit__", *error) and not isinstance(
            error[1], Restart | NeedsTorch
        )

    def _call(self, name: str, *args: object) -> object:
        monitor, kind = self.monitor, type(self.manager)
        if (method := in_class(kind, name)) is MISSING:
            raise TypeError(
                f"{kind.__name__!r} object does not support the context manager protocol"
            )
        return monitor.call(
            monitor.outside.member(kind, name, method), self.manager, *args
        )
