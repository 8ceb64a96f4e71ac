"""Watches a function that cannot be rewritten, by what it is given in place of outside values.

Its bytecode tells which attributes it takes of each name. A name that is used for nothing else
becomes a proxy, which asks the hooks. An array becomes its stand-in, and a function a callback.
Anything else that could change makes the call unreplayable.
"""

import builtins
from collections.abc import ItemsView, Iterator, KeysView, ValuesView
from functools import partial
from types import CellType, FunctionType, ModuleType
from typing import Any

from lanefuse.generated import link

from ..arrays import interop
from ..core import nesting
from . import purity
from .bytecode import Use, Uses, uses_in
from .following import Args, Function, Keywords, Thunk
from .hooks import Hooks
from .stores import getattr_or_missing, is_stand_in

_WHOLE = Use(is_whole=True)
# These need the frame that calls them.
_OF_FRAMES = purity.ids(super, globals, locals, vars, eval, exec)
# What C code reads from a function's globals without asking.
_ALWAYS_THERE = "__name__", "__builtins__", "__package__", "__spec__"


def call(
    hooks: Hooks, function: FunctionType, args: Args, kwargs: Keywords, why: str
) -> Thunk:
    """`why` tells why it cannot be rewritten."""
    if (
        type(scope := function.__globals__) is _Globals
    ):  # it was defined in such a function
        give = partial(scope.giver.give, use=_WHOLE)
        return partial(
            _run, function, (*map(give, args),), nesting.map_children(kwargs, give)
        )
    code, uses = function.__code__, uses_in(function.__code__)
    link.expose_torch(uses.attributes)
    giver = _Giver(
        hooks, uses, f"{function.__qualname__} cannot be watched, since {why}"
    )
    if uses.reaches_out or not hooks.tracer.is_speculative:
        hooks.stop(giver.reason)
    hooks.substitution = giver.reason

    def give_as(name: str | None, value: object) -> object:
        return giver.give(value, uses.of_variables.get(name, _WHOLE))

    names = code.co_varnames[: code.co_argcount]
    args = (*map(give_as, (*names, *[None] * len(args)), args),)
    kwargs = {name: give_as(name, value) for name, value in kwargs.items()}
    defaults, cells = function.__defaults__ or (), function.__closure__ or ()
    defaults = (*map(give_as, names[len(names) - len(defaults) :], defaults),)
    closure = cells
    if hooks.tracer.is_speculative:
        read = (
            hooks.outside.attribute(it, "cell_contents", it.cell_contents)
            for it in cells
        )
        closure = (*map(CellType, map(give_as, code.co_freevars, read)),)
    made = _remade(function, giver, defaults, closure)
    named = function.__kwdefaults__ or {}
    made.__kwdefaults__ = {name: give_as(name, value) for name, value in named.items()}

    def run() -> object:
        result = _run(made, args, kwargs)
        # It had copies of its cells, which a function that it called may have rebound.
        if any(hooks.outside.stores.has_key(cell, "cell_contents") for cell in cells):
            hooks.tracer.cannot_replay(giver.reason)
        if uses.reaches_out:
            _note_rebinding(hooks, function)
        return result

    return run


def _note_rebinding(hooks: Hooks, function: FunctionType) -> None:
    """Logs each traced value that it left in a variable, so that the real array replaces it."""
    scope = function.__globals__
    hooks.guards.anchor(scope)
    for name in filter(scope.__contains__, function.__code__.co_names):
        if is_stand_in(scope[name]):
            hooks.outside.set_item(scope, name, scope[name])
    for cell in function.__closure__ or ():
        if is_stand_in(value := getattr_or_missing(cell, "cell_contents")):
            hooks.outside.set_attribute(cell, "cell_contents", value)


def _run(function: Function, args: Args, kwargs: Keywords) -> object:
    return _taken_back(function(*args, **kwargs))


def _remade(
    function: FunctionType,
    giver: "_Giver",
    defaults: Args,
    closure: tuple[CellType, ...],
) -> FunctionType:
    make = partial(
        FunctionType,
        function.__code__,
        name=function.__name__,
        argdefs=defaults,
        closure=closure,
    )
    scope = _Globals(function.__globals__, giver)
    if not giver.uses.needs_globals:
        return make(scope)
    # A function takes its builtins from its globals as it is made.
    real = function.__globals__
    usual, real["__builtins__"] = real["__builtins__"], scope
    try:
        return make(real)
    finally:
        real["__builtins__"] = usual


class _Giver:
    """Decides what one call of such a function gets in place of each value."""

    def __init__(self, hooks: Hooks, uses: Uses, reason: str) -> None:
        self.hooks, self.uses, self.reason = hooks, uses, reason
        self._callbacks: dict[int, _Callback] = {}

    def call(self, function: object, /, *args: object, **kwargs: object) -> object:
        """Through the hooks, from within the function."""
        args, kwargs = _taken_back((args, kwargs))
        return self.give(self.hooks.call(function, *args, **kwargs), _WHOLE)

    def give(self, value: Any, use: Use) -> object:
        hooks, operands = self.hooks, self.hooks.operands
        if type(value) in (_Proxy, _Callback):
            return value
        if operands.is_outside(value) and not operands.is_recorded(value):
            operands.look(value)
        elif interop.is_array(value):
            return operands.as_operand(value)
        elif callable(value) and use.is_only_called and use.is_whole:
            return _Callback(self, value, use)
        elif (
            purity.is_plain(value)
            and not isinstance(value, ModuleType)
            or purity.is_scoped(purity.title_of(type(value)))
        ):
            return value
        elif not use.is_whole:
            return _Proxy(self, value, use)
        elif callable(value) and not isinstance(value, type):
            if hooks.tracer.is_speculative or purity.title_of(value).startswith(
                "lanefuse."
            ):
                return self._callbacks.setdefault(
                    id(value), _Callback(self, value, use)
                )
        elif (
            isinstance(value, Iterator | ValuesView | ItemsView | KeysView)
            and value not in hooks.guards
        ):
            return (
                map(partial(self.give, use=_WHOLE), value)
                if hooks.tracer.is_speculative
                else value
            )
        elif type(value) is tuple:
            hooks.outside.look(value)
            return tuple([self.give(item, _WHOLE) for item in value])
        elif hooks.tracer.is_speculative and not self._is_data(value):
            hooks.stop(self.reason)
        return value

    def _is_data(self, value: Any) -> bool:
        """Whether it is made of constants and tensors, in containers that only the call can change."""
        hooks = self.hooks
        if interop.is_array(value):
            return not hooks.operands.is_outside(value)
        if purity.is_plain(value):
            return not isinstance(value, ModuleType)
        if value in hooks.guards and not isinstance(value, tuple | frozenset):
            return False
        hooks.outside.look(value)
        items = nesting.children([*value] if type(value) in (set, frozenset) else value)
        is_bare = items is not None and not purity.has_methods(type(value))
        return is_bare and all(map(self._is_data, (items or {}).values()))


def _taken_back(value: Any) -> Any:
    """What the function hands on, without the objects that it was given in place of others."""
    if type(value) is _Callback:
        return _parts_of(value)[1]
    if not any(type(leaf) is _Callback for leaf in nesting.leaves(value)):
        return value
    return nesting.map_children(value, _taken_back)


class _Globals(dict[str, object]):
    """Python asks a subclass of dict for each global, as it is read."""

    def __init__(self, real: dict[str, object], giver: _Giver) -> None:
        super().__init__({name: real[name] for name in _ALWAYS_THERE if name in real})
        self._real, self.giver = real, giver

    def __missing__(self, name: str) -> object:
        builtin = partial(vars(builtins).__getitem__, name)
        value = self.giver.hooks.outside.global_variable(self._real, name, builtin)
        use = self.giver.uses.of_globals.get(name)
        return (
            self.giver.give(value, use)
            if use and id(value) not in _OF_FRAMES
            else value
        )


class _Proxy:
    """For a value of which only attributes are used."""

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
    """For a callable. It may be handed to C code, which sees its special attributes as they are."""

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
