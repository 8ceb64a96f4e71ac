"""Watches a function that cannot be rewritten, by what it is given in place of outside values.

Its bytecode tells which attributes it takes of each name. A name that is used for nothing else
becomes a proxy, which asks the hooks. An array becomes its stand-in, and a function a callback.
Anything else that could change makes the call unreplayable.
"""

import builtins
import dataclasses
import dis
import functools
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple, Protocol

from lanefuse.generated import link

from ..arrays import interop
from . import libraries, purity
from .following import MAX_FUNCTIONS, Args, Keywords, Thunk

# These take a tensor or a symbol for what it stands for.
_OF_CLASSES = isinstance, type, hasattr
_LOOKUPS = "LOAD_ATTR", "LOAD_METHOD"
_UNSEEN = {"STORE_GLOBAL", "DELETE_GLOBAL", "IMPORT_NAME", "LOAD_BUILD_CLASS"}


class Hooks(libraries.Hooks, Protocol):
    libraries: libraries.Libraries
    substitution: str

    def assign_attribute(self, value: object, owner: object, name: str) -> Thunk: ...
    def tested(self, value: object) -> object: ...


class _Use:
    """How a name, or an attribute of one, is used."""

    def __init__(self, is_whole: bool = False) -> None:
        self.attributes: defaultdict[str, _Use] = defaultdict(_Use)
        self.is_whole = is_whole  # whether anything is done with the value itself
        self.is_only_called = not is_whole


class _Uses(NamedTuple):
    of_globals: defaultdict[str, _Use]
    of_variables: defaultdict[str, _Use]
    reaches_out: bool  # in a way that no stand-in would see
    attributes: set[str]  # all that it looks up, on anything


def call(
    hooks: Hooks, function: FunctionType, args: Args, kwargs: Keywords, why: str
) -> Thunk:
    code, uses = function.__code__, _uses_in(function.__code__)
    link.expose_torch(uses.attributes)
    giver = _Giver(hooks, f"{function.__qualname__} cannot be watched, since {why}")
    if uses.reaches_out or not hooks.tracer.is_speculative:
        hooks.stop(giver.reason)
    if uses.reaches_out:
        return partial(function, *args, **kwargs)
    scope = _Globals(function.__globals__, uses.of_globals, giver)
    cells = closure = function.__closure__
    defaults, named = function.__defaults__, function.__kwdefaults__
    hooks.tracer.sees_writes = False
    if hooks.tracer.is_speculative:
        hooks.substitution = giver.reason

        def given(name: str | None, value: object) -> object:
            is_parameter = name in parameters or name in code.co_freevars
            return giver.give(value, uses.of_variables[name] if is_parameter else _Use(True))  # type: ignore[index]

        parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        positional = parameters[: code.co_argcount]
        args = (*map(given, (*positional, *[None] * len(args)), args),)
        kwargs = {name: given(name, value) for name, value in kwargs.items()}
        defaults = defaults and (*map(given, positional[-len(defaults) :], defaults),)
        named = named and {name: given(name, value) for name, value in named.items()}
        read = (
            hooks.outside.attribute(it, "cell_contents", it.cell_contents)
            for it in cells or ()
        )
        closure = (*map(CellType, map(given, code.co_freevars, read)),)
    made = FunctionType(code, scope, function.__name__, defaults, closure)
    made.__kwdefaults__ = named

    def run() -> object:
        result = made(*args, **kwargs)
        if any(hooks.outside.stores.has_key(it, "cell_contents") for it in cells or ()):
            hooks.tracer.cannot_replay(giver.reason)
        return result

    return run


class _Giver:
    def __init__(self, hooks: Hooks, reason: str) -> None:
        self.hooks, self.reason = hooks, reason

    def give(self, value: Any, use: _Use) -> object:
        """What the function gets in place of the value."""
        hooks, operands = self.hooks, self.hooks.operands
        is_asking = any(value is function for function in _OF_CLASSES)
        if (
            use.is_only_called
            and use.is_whole
            and (is_asking or purity.is_followed(value))
        ):
            return _Callback(self, value)
        if not hooks.tracer.is_speculative:
            return value
        if operands.is_outside(value):
            if operands.is_recorded(value):
                return operands.stand_in(value)
            operands.look(value)
        if (
            interop.is_array(value)
            or purity.is_plain(value)
            and not isinstance(value, ModuleType)
        ):
            return value
        if not use.is_whole:
            return _Proxy(self, value, use)
        if callable(value) and (use.is_only_called or not isinstance(value, type)):
            return _Callback(self, value)
        if not self._is_data(value):
            hooks.stop(self.reason)
        return value

    def _is_data(self, value: Any) -> bool:
        """Whether it is made of constants and tensors, in containers that only it can change."""
        hooks, kind = self.hooks, type(value)
        if not (isinstance(value, purity.CONTAINERS) or dataclasses.is_dataclass(kind)):
            is_own_array = interop.is_array(value) and not hooks.operands.is_outside(
                value
            )
            return (
                is_own_array
                or purity.is_plain(value)
                and not isinstance(value, ModuleType)
            )
        if value in hooks.guards and not isinstance(value, tuple | frozenset):
            return False
        hooks.outside.look(value)
        items = (
            value.values()
            if isinstance(value, dict)
            else value if isinstance(value, purity.CONTAINERS) else vars(value).values()
        )
        return not purity.has_methods(kind) and all(map(self._is_data, items))


class _Globals(dict[str, object]):
    """Python asks a subclass of dict for each global, as it is read."""

    def __init__(
        self, real: dict[str, object], uses: defaultdict[str, _Use], giver: _Giver
    ) -> None:
        super().__init__(
            {it: real[it] for it in ("__name__", "__builtins__") if it in real}
        )
        self._real, self._uses, self._giver = real, uses, giver

    def __missing__(self, name: str) -> object:
        value = self._real[name] if name in self._real else vars(builtins)[name]
        value = self._giver.hooks.outside.global_variable(self._real, name, value)
        return self._giver.give(value, self._uses[name])


class _Callback:
    def __init__(self, giver: _Giver, function: object) -> None:
        self._giver, self._function = giver, function

    def __call__(self, /, *args: object, **kwargs: object) -> object:
        giver = self._giver
        args = tuple([it._function if type(it) is _Callback else it for it in args])
        return giver.give(giver.hooks.call(self._function, *args, **kwargs), _Use(True))

    def __bool__(self) -> bool:
        return bool(self._giver.hooks.tested(self._function))


class _Proxy:
    def __init__(self, giver: _Giver, value: object, use: _Use) -> None:
        object.__setattr__(self, "parts", (giver, value, use))

    def __getattribute__(self, name: str) -> object:
        giver, value, use = object.__getattribute__(self, "parts")
        return giver.give(giver.hooks.attribute(value, name)(), use.attributes[name])

    def __setattr__(self, name: str, new: object) -> None:
        giver, value, _ = object.__getattribute__(self, "parts")
        giver.hooks.assign_attribute(new, value, name)()


@functools.lru_cache(MAX_FUNCTIONS)
def _uses_in(code: CodeType) -> _Uses:
    of_globals, of_variables = defaultdict[str, _Use](_Use), defaultdict[str, _Use](
        _Use
    )
    use, is_called, reaches_out = None, False, False
    for instruction in _instructions(code):
        operation, name = instruction.opname, instruction.argval
        if use and operation in _LOOKUPS:
            use.is_only_called, use, is_called = False, use.attributes[name], False
            continue
        if use and operation != "STORE_ATTR":
            use.is_whole = True
            use.is_only_called &= is_called
        use, is_called = None, False
        if operation == "LOAD_GLOBAL":
            use, is_called = of_globals[name], bool((instruction.arg or 0) & 1)
        elif "LOAD_FAST" in operation or operation == "LOAD_DEREF":
            *earlier, last = name if type(name) is tuple else (name,)
            for other in earlier:
                of_variables[other].is_whole = True
            use = of_variables[last]
        rebinds = (
            operation in ("STORE_DEREF", "DELETE_DEREF") and name in code.co_freevars
        )
        reaches_out |= (
            operation in _UNSEEN
            or rebinds
            or name in ("globals", "eval", "exec", "super")
        )
    attributes = {
        step.argval for step in _instructions(code) if step.opname in _LOOKUPS
    }
    return _Uses(of_globals, of_variables, reaches_out, attributes)


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Its own, and those of the functions and comprehensions within it."""
    yield from (it for it in dis.get_instructions(code) if it.opname != "EXTENDED_ARG")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
