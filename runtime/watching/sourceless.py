"""Watches a function that cannot be rewritten, by what it is given in place of outside values.

Its bytecode tells which attributes it takes of each name. A name that is used for nothing else
becomes a proxy, which asks the hooks. An array becomes its stand-in, and a function a callback.
Anything else that could change makes the call unreplayable.
"""

import builtins
from collections.abc import ItemsView, Iterator, KeysView, ValuesView
from functools import partial
from types import CellType, FunctionType, ModuleType
from typing import Any, cast

from ..arrays import interop
from ..core import nesting
from . import purity
from .bytecode import Use, Uses, uses_in
from .following import Args, Function, Keywords, Thunk, contents_of
from .hooks import Hooks
from .stores import is_stand_in, members_of, refill

_WHOLE = Use(is_whole=True)
_LAZY = Iterator, ValuesView, ItemsView, KeysView
# These need the frame that calls them.
_OF_FRAMES = purity.ids(super, globals, locals, vars, eval, exec)
# What C code reads from a function's globals without asking.
_ALWAYS_THERE = "__name__", "__builtins__", "__package__", "__spec__"


def call(
    hooks: Hooks, function: FunctionType, args: Args, kwargs: Keywords, why: str
) -> Thunk:
    """The call of a function on proxies and stand-ins. `why` says why it is not rewritten."""
    if type(scope := function.__globals__) is _Globals:
        # It was defined inside such a function.
        give = scope.giver.give
        args, kwargs = (*map(give, args),), nesting.map_children(kwargs, give)
        return partial(_run, function, args, kwargs)
    code, uses = function.__code__, uses_in(function.__code__)
    reason = f"{function.__qualname__} cannot be watched, since {why}"
    giver = _Giver(hooks, uses, reason)
    if uses.reaches_out or not hooks.tracer.is_speculative:
        hooks.stop(reason)
    hooks.substitution = reason

    # It may change a container among the arguments by another name, which a copy would miss.
    given, original = (*args, *kwargs.values()), hooks.operands.original
    is_real = not hooks.tracer.is_speculative
    copies = [x for x in given if is_real and _is_intact_copy(hooks, x)]

    def give_as(name: str | None, value: object) -> object:
        if any(value is copy for copy in copies):
            return original(value)
        return giver.give(value, uses.of_variables.get(name, _WHOLE))

    names = code.co_varnames[: code.co_argcount]
    args = (*map(give_as, (*names, *[None] * len(args)), args),)
    kwargs = {name: give_as(name, value) for name, value in kwargs.items()}
    defaults, cells = function.__defaults__ or (), function.__closure__ or ()
    defaults = (*map(give_as, names[len(names) - len(defaults) :], defaults),)
    closure = cells
    if hooks.tracer.is_speculative:
        guard = hooks.outside.attribute
        read = (guard(cell, "cell_contents", cell.cell_contents) for cell in cells)
        closure = (*map(CellType, map(give_as, code.co_freevars, read)),)
    made = _remade(function, giver, defaults, closure)
    named = function.__kwdefaults__ or {}
    made.__kwdefaults__ = {name: give_as(name, value) for name, value in named.items()}

    def run() -> object:
        try:
            result = _run(made, args, kwargs)
        finally:
            for copy in copies:
                refill(copy, cast(Any, original(copy)).copy())
        # It had copies of its cells, which a function that it called may have rebound.
        if any(hooks.outside.stores.has_key(cell, "cell_contents") for cell in cells):
            hooks.tracer.cannot_replay(reason)
        if uses.reaches_out:
            _note_rebinding(hooks, function)
        return result

    return run


def _is_intact_copy(hooks: Hooks, value: object) -> bool:
    """Whether the value is a copy of a list or a dict among the arguments, with the same items."""
    real = hooks.operands.original(value)
    if real is value or type(value) not in (list, dict):
        return False
    ours, theirs = (nesting.children(x) or {} for x in (value, real))
    return [*ours] == [*theirs] and all(
        hooks.operands.original(ours[key]) is theirs[key]
        and (nesting.children(ours[key]) is None or _is_intact_copy(hooks, ours[key]))
        for key in ours
    )


def _note_rebinding(hooks: Hooks, function: FunctionType) -> None:
    """Logs each traced value that the function left in a variable, so that the real array replaces it."""
    scope = function.__globals__
    hooks.guards.anchor(scope)
    for name in filter(scope.__contains__, function.__code__.co_names):
        if is_stand_in(scope[name]):
            hooks.outside.set_item(scope, name, scope[name])
    for cell in function.__closure__ or ():
        if is_stand_in(value := contents_of(cell)):
            hooks.outside.set_attribute(cell, "cell_contents", value)


def _run(function: Function, args: Args, kwargs: Keywords) -> object:
    return _taken_back(function(*args, **kwargs))


def _remade(
    function: FunctionType,
    giver: "_Giver",
    defaults: Args,
    closure: tuple[CellType, ...],
) -> FunctionType:
    """A copy of the function that asks the giver for each global or builtin."""
    code, name, real = function.__code__, function.__name__, function.__globals__
    scope = _Globals(real, giver)
    if not giver.uses.needs_globals:
        return FunctionType(code, scope, name, defaults, closure)
    # A function takes its builtins from its globals as it is made.
    usual, real["__builtins__"] = real["__builtins__"], scope
    try:
        return FunctionType(code, real, name, defaults, closure)
    finally:
        real["__builtins__"] = usual


class _Giver:
    """Decides what one call of such a function gets in place of each value."""

    def __init__(self, hooks: Hooks, uses: Uses, reason: str) -> None:
        self.hooks, self.uses, self.reason = hooks, uses, reason
        self._callbacks: dict[int, _Callback] = {}

    def call(self, function: object, /, *args: object, **kwargs: object) -> object:
        """Makes one of the function's own calls through the hooks."""
        args, kwargs = _taken_back((args, kwargs))
        return self.give(self.hooks.call(function, *args, **kwargs))

    def give(self, value: Any, use: Use = _WHOLE) -> object:
        """What the function gets in place of a value that it uses in this way."""
        hooks, operands = self.hooks, self.hooks.operands
        is_speculative = hooks.tracer.is_speculative
        if type(value) in (_Proxy, _Callback):
            return value
        if operands.is_outside(value) and not operands.is_recorded(value):
            operands.guard_values(value)
        elif interop.is_array(value):
            return operands.as_operand(value)
        elif callable(value) and use.is_only_called and use.is_whole:
            return _Callback(self, value, use)
        elif _is_constant(value) or purity.is_scoped(purity.title_of(type(value))):
            return value
        elif not use.is_whole:
            return _Proxy(self, value, use)
        elif callable(value) and not isinstance(value, type):
            if is_speculative or purity.title_of(value).startswith("lanefuse."):
                callback = _Callback(self, value, use)
                return self._callbacks.setdefault(id(value), callback)
        elif isinstance(value, _LAZY) and value not in hooks.guards:
            return map(self.give, value) if is_speculative else value
        elif type(value) is tuple:
            hooks.outside.guard_items(value)
            return tuple(map(self.give, value))
        elif is_speculative and not self._is_data(value):
            hooks.stop(self.reason)
        return value

    def _is_data(self, value: Any) -> bool:
        """Whether the value is made of constants and tensors, in containers that only the call can change."""
        hooks = self.hooks
        if interop.is_array(value):
            return not hooks.operands.is_outside(value)
        if purity.is_plain(value):
            return not isinstance(value, ModuleType)
        if value in hooks.guards and not isinstance(value, tuple | frozenset):
            return False
        hooks.outside.guard_items(value)
        items = nesting.children([*value] if type(value) in (set, frozenset) else value)
        is_bare = items is not None and not purity.has_methods(type(value))
        if isinstance(value, purity.CONTAINERS) and members_of(value):
            return False
        return is_bare and all(map(self._is_data, (items or {}).values()))


def _is_constant(value: object) -> bool:
    return purity.is_plain(value) and not isinstance(value, ModuleType)


def _taken_back(value: Any) -> Any:
    """What the function hands on, without the objects that it was given in place of others."""
    if type(value) is _Callback:
        return _parts_of(value)[1]
    if not any(type(leaf) is _Callback for leaf in nesting.leaves(value)):
        return value
    return nesting.map_children(value, _taken_back)


class _Globals(dict[str, object]):
    """The function's globals. Python asks a subclass of dict for each, as it is read."""

    def __init__(self, real: dict[str, object], giver: _Giver) -> None:
        super().__init__({name: real[name] for name in _ALWAYS_THERE if name in real})
        self._real, self.giver = real, giver

    def __missing__(self, name: str) -> object:
        builtin = partial(vars(builtins).__getitem__, name)
        value = self.giver.hooks.outside.global_variable(self._real, name, builtin)
        use = self.giver.uses.of_globals.get(name)
        if use is None or id(value) in _OF_FRAMES:
            return value
        return self.giver.give(value, use)


class _Proxy:
    """Stands for a value of which only attributes are used."""

    def __init__(self, giver: _Giver, value: object, use: Use) -> None:
        object.__setattr__(self, "parts", (giver, value, use))

    def __getattribute__(self, name: str) -> object:
        giver, value, use = _parts_of(self)
        found = giver.hooks.attribute(value, name)()
        return giver.give(found, use.attributes.get(name, _WHOLE))

    def __setattr__(self, name: str, new: object) -> None:
        giver, value, _ = _parts_of(self)
        giver.hooks.assign_attribute(_taken_back(new), value, name)()


class _Callback(_Proxy):
    """Stands for a callable. C code may get it, so its special attributes are its own."""

    def __getattribute__(self, name: str) -> object:
        lookup = object if name.startswith("__") else _Proxy
        return lookup.__getattribute__(self, name)

    def __call__(self, /, *args: object, **kwargs: object) -> object:
        giver, function, _ = _parts_of(self)
        return giver.call(function, *args, **kwargs)

    def __bool__(self) -> bool:
        giver, function, _ = _parts_of(self)
        return bool(giver.hooks.tested(function))


def _parts_of(proxy: _Proxy) -> tuple[_Giver, object, Use]:
    return object.__getattribute__(proxy, "parts")  # type: ignore[no-any-return]
