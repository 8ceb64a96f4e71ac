"""The hooks of `fuse` and `grad`: each operation is followed, guarded, recorded or let run."""

import importlib
import operator
import sys
from collections.abc import Container, Iterable
from functools import partial
from types import EllipsisType, FunctionType, MethodType, ModuleType, NoneType
from typing import Any, NamedTuple

import numpy as np

from ..arrays import interop
from ..arrays.pending import NeedsTorch
from ..arrays.tensor import Tensor, is_traced, parts_of
from ..core.dtypes import DType
from ..core.symbols import Symbol, specialised
from . import (
    builtins,
    containers,
    distributions,
    filling,
    libraries,
    lookups,
    operators,
    purity,
    sourceless,
)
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
from .operands import Operands
from .outside import Outside
from .source import is_library
from .speculation import Restart, Tracer

# Checking more on each call would cost as much as running the function.
MAX_GUARDS = 100_000

_INERT = {*purity.SCALARS, Symbol, NoneType, EllipsisType, DType}
_TRACKED = {"requires_grad", "grad", "is_leaf"}  # by torch
# These attributes of an array share its memory. The first are no arrays themselves.
_RAW = {"flat", "data", "ctypes", "__array_interface__"}
_VIEWS = {"T", "mT", "H", "mH", "real", "imag", "data", "flat"}


class Monitor:
    """Implements Hooks, for one trace. `rewriting` says where each hook is used."""

    operator = operator

    def __init__(
        self, tracer: Tracer, outside: Outside, unrecorded: Container[int] | None = None
    ) -> None:
        """`Operands` explains `unrecorded`."""
        self.tracer, self.outside = tracer, outside
        self.guards = self.outside.guards
        self.operands = Operands(tracer, self.guards, unrecorded)
        self.filling = filling.Filling(tracer, outside)
        self.variable = self.outside.variable
        self.substitution = ""
        # A generator or a callback may outlive the trace.
        self.is_over = False

    # Calls

    def __call__(self, function: Any, /, *args: Any, **kwargs: Any) -> Thunk:
        if self.is_over or self._is_inert(function, (*args, *kwargs.values())):
            return partial(function, *args, **kwargs)
        if self.guards.count > MAX_GUARDS:
            self.tracer.cannot_replay(f"it reads over {MAX_GUARDS:,} outside values")
        function, args, named, _ = unwrapped(function, args, kwargs, self._part)
        self.filling.before(function, args, named)
        current = self.filling.current
        args = tuple([current(x) if type(x) is np.ndarray else x for x in args])
        if id(function) in operators.ATTEMPTS and not named:
            return operators.apply(self, function, args)
        rule = builtins.rule_for(function, args)
        if rule := rule or distributions.rule_for(function, args):
            return given(rule(self, *args, **named))
        if self._follows(function, args, named):
            return self._follow(function, args, named)
        if issubclass(type(function), Wrapper) and function.parts:
            self._enter(function)
            return partial(function, *args, **named)
        special = self._construct if isinstance(function, type) else self._native_method
        work = special(function, args, named)
        return work or self.call_library(function, args, named)

    def call_library(self, function: Function, args: Args, kwargs: Keywords) -> Thunk:
        """A call of code that is not followed."""
        args, named = call = self.filling.current((args, dict(kwargs)))
        work = libraries.call(self, function, args, named)
        if not self.tracer.is_differentiating():
            return work
        return self.filling.watched(function, (purity.owner_of(function), call), work)

    def call(self, function: Any, /, *args: object, **kwargs: object) -> Any:
        return self(function, *args, **kwargs)()

    def callback(self, function: object) -> Function:
        """Wraps a function, so that C code's calls of it go through the hooks."""
        return partial(self.call, function)

    def as_operands(self, value: object) -> object:
        """The value with a stand-in for each outside array in it."""
        value = self.filling.current(value)
        if not any(map(self.operands.is_outside, self.outside.leaves(value, True))):
            return value
        return libraries.mapped(value, self.operands.as_operand)

    def stop(self, reason: str) -> None:
        """Gives up replay and runs what is recorded, before code that may do anything."""
        if not self.is_over:
            self.tracer.cannot_replay(reason)
            self.tracer.settle()
            self.tracer.sees_writes = False

    def refuse(self, value: object) -> None:
        self.stop(f"Python looks into a {type(value).__name__}")

    # Variables, attributes and items

    def rebind(self, getter: object, value: object) -> object:
        return self.outside.rebind(getter, self.filling.current(value))

    def imported(self, module: str, package: str = "", *names: str) -> None:
        found = importlib.import_module(module, package)
        self.outside.item(self.outside.part(sys, "modules"), found.__name__)
        for name in names:
            self.outside.part(found, name)

    def attribute(self, owner: object, name: str) -> Thunk:
        if self.is_over or type(owner) in (tuple, list, dict) or purity.is_value(owner):
            return partial(getattr, owner, name)
        if type(owner) is ModuleType and name in vars(owner):
            return given(self.outside.attribute(owner, name, vars(owner)[name]))
        if interop.is_array(owner):
            owner = self.filling.current(owner)
            return self._array_attribute(self.operands.outside_original(owner), name)
        return given(lookups.get(self, owner, name))

    def assign_attribute(self, value: object, owner: object, name: str) -> Thunk:
        if name == "data" and _is_same_view(self.operands.as_operand(owner), value):
            return given(None)  # as after `p.data += step`
        owner = self.operands.outside_original(self.filling.current(owner))
        is_outside = self.operands.is_outside(owner)
        if is_outside and name != "grad" or self.operands.sources(owner):
            self.stop(f"it sets an array's {name}")
        if self.is_over or isinstance(owner, Tensor):
            values = () if value is MISSING else (value,)
            return partial(setattr if values else delattr, owner, name, *values)
        lookups.assign(self, owner, name, self.filling.current(value))
        return given(None)

    def delete_attribute(self, owner: object, name: str) -> Thunk:
        return self.assign_attribute(MISSING, owner, name)

    def assign(self, value: object, owner: object, key: object) -> Thunk:
        return self(operator.setitem, owner, key, value)

    # What Python itself does with a value

    def is_same(self, a: object, b: object) -> bool:
        operands = self.operands
        if isinstance(a, DType) is not isinstance(b, DType):
            # A tensor's dtype stands for NumPy's.
            return getattr(a, "numpy", a) is getattr(b, "numpy", b)
        is_same = operands.original(a) is operands.original(b)
        first, second = map(operands.expression_for, (a, b))
        if first and second and first != second:
            self.guards.require(f"{first} is {second}", is_same)
        return is_same

    def is_in(self, item: object, container: object) -> Thunk:
        return self(operator.contains, container, item)

    def tested(self, value: object) -> object:
        name = "__bool__" if hasattr(type(value), "__bool__") else "__len__"
        if purity.is_atom(value):
            return value
        if not hasattr(type(value), name):
            for missing in "__bool__", "__len__":
                self.outside.member(type(value), missing, MISSING)
        elif method := lookups.special(self, value, name):
            self.call(method, value)
        elif isinstance(value, purity.CONTAINERS):
            self.outside.test(value)
        elif interop.is_array(value):
            return self.shown(value)
        elif value in self.guards:
            self.refuse(value)
        return value

    def iterated(self, value: Any) -> Any:
        if self.is_over or purity.is_atom(value):
            return value
        is_from_outside = self.operands.is_outside(value) or self.operands.sources(
            value
        )
        if is_from_outside or self.filling.is_fillable(value):
            return operators.items_of(self, value)
        if method := lookups.special(self, value, "__iter__"):
            value = self.call(method, value)
        elif isinstance(value, purity.CONTAINERS):
            self.outside.guard_items(value)
            return value
        if method := lookups.special(self, value, "__next__"):
            return builtins.advancing(self, method, value)
        kind = type(value)
        is_indexed = hasattr(kind, "__getitem__") and not hasattr(kind, "__iter__")
        if interop.is_array(value):
            self.tracer.before_access([value], may_write=False)
        elif is_indexed or value in self.guards:
            self.refuse(value)
        return value

    def looped(self, value: Any) -> Any:
        """What a `for` goes through."""
        return self.iterated(value)

    def spread(self, mapping: Any) -> object:
        if isinstance(mapping, purity.MAPPINGS):
            self.outside.guard_items(mapping)
            return mapping
        keys = self.iterated(self.call(self.attribute(mapping, "keys")()))
        return {key: self.call(operator.getitem, mapping, key) for key in keys}

    def shown(self, value: object, methods: tuple[str, ...] = ("__eq__",)) -> object:
        """Guards a value before Python compares or hashes it, or else calls these methods."""
        value = self.filling.current(value)
        for leaf in () if self.is_over else self.outside.leaves(value):
            kind = type(leaf)
            if interop.is_array(leaf):
                self.operands.guard_values(leaf)
                self.tracer.before_access([leaf], may_write=False)
            elif not purity.is_atom(leaf):
                self.guards.tell_apart(leaf)
                is_usual = all(
                    in_class(kind, name) is getattr(object, name) for name in methods
                )
                is_own = kind.__module__ == "builtins" and leaf not in self.guards
                if not (is_usual or is_own):
                    self.refuse(leaf)
        return value

    def hashed(self, value: object) -> object:
        """Guards a value before it is made a key. An array is then known by its identity."""
        if not self.operands.is_outside(value := self.operands.outside_original(value)):
            return self.shown(value)
        self.guards.tell_apart(value)
        return value

    def formatted(self, value: object) -> object:
        for leaf in self.outside.leaves(value):
            specialised(leaf)
        value = self.operands.outside_original(value)
        return self.shown(value, ("__repr__", "__str__", "__format__"))

    def matched(self, subject: object, has_classes: bool, *values: object) -> object:
        """Guards the subject of a `match`, and the values that its patterns name."""
        leaves = self.outside.leaves(subject)
        self.formatted(values)
        class_of = self.operands.class_of
        if has_classes and any(class_of(leaf) is not leaf.__class__ for leaf in leaves):
            raise TypeError(
                "match cannot tell the class of a traced array; use isinstance"
            )
        if has_classes and not all(map(purity.is_atom, leaves)):
            self.stop("it matches an object against a class")
        self.shown([leaf for leaf in leaves if not interop.is_array(leaf)])
        return subject

    def managed(self, manager: object) -> object:
        is_scoped = purity.is_scoped(purity.title_of(type(manager)))
        return manager if is_scoped else _Managed(self, manager)

    def raised(self, error: object) -> object:
        return self.call(error) if isinstance(error, type) else error

    def caught(self) -> None:
        """Starts each handler, and raises again the errors that abandon a trace."""
        if isinstance(sys.exception(), Restart | NeedsTorch) and not self.is_over:
            raise

    def _is_inert(self, function: object, values: Iterable[object]) -> bool:
        """Whether this is the usual call: an op on what the trace has computed, and on numbers."""
        if type(function) is MethodType:
            values, function = (function.__self__, *values), function.__func__
        return purity.is_op(function) and self._are_inert(values)

    def _are_inert(self, values: Iterable[Any]) -> bool:
        for value in values:
            if issubclass(kind := type(value), Tensor):
                if not is_traced(value) or self.operands.sources(value):
                    return False
            elif kind is slice:
                if not self._are_inert((value.start, value.stop, value.step)):
                    return False
            elif kind is tuple:
                if value in self.guards or not self._are_inert(value):
                    return False
            elif kind not in _INERT:
                return False
        return True

    def _part(self, wrapper: object, name: str) -> object:
        """An attribute of a bound method, a partial or a callable object's class."""
        if isinstance(wrapper, type):
            return self.outside.member(wrapper, name, in_class(wrapper, name))
        part = self.outside.part(wrapper, name)
        if name in ("args", "keywords"):
            self.outside.guard_items(part)
        return part

    def _enter(self, wrapper: Wrapper) -> None:
        for name in wrapper.parts:
            if isinstance(part := self.outside.part(wrapper, name), Wrapper):
                self._enter(part)
            elif type(part) is tuple:
                self.outside.guard_items(part)

    def _follows(self, function: Any, args: Args, kwargs: Keywords) -> bool:
        """Whether to follow a call. A real run skips a large library that gets no tensor."""
        return purity.is_followed(function) and (
            self.tracer.is_speculative
            or not is_library(function.__code__)
            or purity.is_small_library(function)
            or any(isinstance(value, Tensor) for value in (*args, *kwargs.values()))
        )

    def _follow(self, function: FunctionType, args: Args, kwargs: Keywords) -> Thunk:
        self.outside.enter(function)
        if isinstance(found := rewritten(function), str):
            return sourceless.call(self, function, args, kwargs, found)
        return partial(hooked(function, found, self), *args, **kwargs)

    def _construct(self, kind: Any, args: Args, kwargs: Keywords) -> Thunk | None:
        """Makes an instance through the hooks, or gives None if the class is a library's."""
        if purity.only_holds(kind):
            maker = "__new__" if issubclass(kind, tuple) else "__init__"
            if type(function := self.outside.part(kind, maker)) is FunctionType:
                self.outside.enter(function)  # for its defaults
            return partial(kind, *args, **kwargs)
        new, initialise = kind.__new__, kind.__init__
        if purity.is_followed(new):
            made = self.call(self.outside.part(kind, "__new__"), kind, *args, **kwargs)
        elif purity.is_followed(initialise):
            made = new(kind) if new is object.__new__ else new(kind, *args, **kwargs)
        else:
            return None
        if isinstance(made, kind) and initialise is not object.__init__:
            self.call(self.outside.part(kind, "__init__"), made, *args, **kwargs)
        return given(made)

    def _native_method(
        self, function: Any, args: Any, kwargs: Keywords
    ) -> Thunk | None:
        """The call of a C method of a container or of `object`, or None for any other."""
        work = partial(function, *args, **kwargs)
        if purity.owner_of(function) is not None:
            args = self.outside.part(function, "__self__"), *args
            self.outside.part(function, "__name__")
        elif not (hasattr(function, "__objclass__") and args):
            return None
        if (name := function.__name__) == "__getattribute__":
            return partial(lookups.get_plainly, self, *args)
        if name in ("__setattr__", "__delattr__"):
            return partial(lookups.assign_plainly, self, *args)
        if name == "__reduce_ex__" and is_only_its_dict(type(args[0])):  # to be copied
            self.outside.guard_items(self.outside.part(args[0], "__dict__"))
            return work
        if containers.has_method(args[0], name):
            return partial(containers.call, self, name, args, kwargs)
        return work if name == "__init__" and args[0] not in self.guards else None

    def _array_attribute(self, array: object, name: str) -> Thunk:
        kind = self.operands.class_of(array)
        is_outside = self.operands.is_outside(array)
        if name == "__class__":
            return given(kind)
        real = self.operands.original(array)
        if real is not array and (name in _TRACKED or not hasattr(kind, name)):
            # The signature does not tell these of an argument.
            path, value = self.operands.expression_for(array), getattr(real, name, ...)
            expression = f"getattr({path}, {name!r}, ...)"
            if self.outside.read(expression, value, may_vary=False) is not ...:
                return partial(getattr, real, name)
        is_fillable = self.filling.is_fillable(array)
        if is_fillable and name in _RAW:
            self.filling.forget(array)
        is_watched = is_fillable and callable(getattr(kind, name, None))
        if not (is_watched or is_outside or self.operands.sources(array)):
            return partial(getattr, array, name)
        if callable(method := getattr(kind, name, None)):
            # It will be tried on a tensor, or else called on the array.
            return given(MethodType(method, array))
        if is_outside and name not in _VIEWS:
            return given(self.outside.part(array, name))
        return libraries.call(self, _view_attribute, (array, name), {})


def _view_attribute(array: object, name: str) -> object:
    """`getattr` as a function of lanefuse's, whose calls on outside arrays are all recorded."""
    return getattr(array, name)


def is_only_its_dict(kind: type) -> bool:
    """Whether an instance of the class is copied by copying its dict, with no code of its own."""
    own = {name for base in kind.__mro__[:-1] for name in vars(base)}
    special = "__slots__", "__new__", "__reduce__", "__getstate__", "__getnewargs__"
    return "__dict__" in own and own.isdisjoint((*special, "__getnewargs_ex__"))


def _is_same_view(a: object, b: object) -> bool:
    if not (isinstance(a, Tensor) and isinstance(b, Tensor)):
        return False
    (memory, *place), (other, *other_place) = parts_of(a), parts_of(b)
    return memory is other and place == other_place


class _Managed(NamedTuple):
    """A context manager whose methods go through the hooks."""

    monitor: Monitor
    manager: object

    def __enter__(self) -> object:
        return self._call("__enter__")

    def __exit__(self, kind: object, error: object, traceback: object) -> object:
        is_handled = self._call("__exit__", kind, error, traceback)
        return is_handled and not isinstance(error, Restart | NeedsTorch)

    def _call(self, name: str, *args: object) -> object:
        monitor, kind = self.monitor, type(self.manager)
        if (method := in_class(kind, name)) is MISSING:
            raise TypeError(f"a {kind.__name__} is not a context manager")
        method = monitor.outside.member(kind, name, method)
        return monitor.call(method, self.manager, *args)
