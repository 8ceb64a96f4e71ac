"""Follows a call into a Python function, by calling a rewritten one in its place."""

import functools
from collections.abc import Callable, Mapping
from types import CellType, CodeType, FunctionType, MethodType
from typing import ClassVar, TypeVar

from ..core.bounded import BoundedDict
from . import source
from .nodes import HOOKS
from .rewriting import Rewriter
from .source import Unreadable

MAX_FUNCTIONS = 1024
T = TypeVar("T")

Function = Callable[..., object]
Args = tuple[object, ...]
Keywords = Mapping[str, object]
Arguments = tuple[Args, Keywords]
# What a hook returns: it does the work, and gives the result.
Thunk = Callable[[], object]

MISSING = object()
# From Python 3.14, it leaves a gap among a partial's arguments.
_PLACEHOLDER = getattr(functools, "Placeholder", MISSING)


class Followed:
    """Wraps a function that is to be followed, whoever wrote it."""

    __wrapped__: Function


class Wrapper:
    """Calls a function of the user's, and asks the recorder to watch it."""

    # The attributes that decide what it does.
    parts: ClassVar[tuple[str, ...]] = ()


def _is_users_method(found: object) -> bool:
    if isinstance(found, Wrapper):
        return hasattr(found, "__get__")
    return type(found) is FunctionType and not is_ours(found)


def unwrapped(
    function: Function,
    args: Args,
    kwargs: Keywords,
    read: Callable[[object, str], object] = getattr,
) -> tuple[Function, Args, Keywords, bool]:
    """The call that a call comes to, and whether to follow it whoever wrote the function.

    `read` gets each attribute of a wrapper.
    """
    inner: object = function
    is_invited = False
    while True:
        kind = type(inner)
        if kind is MethodType:
            inner, args = read(inner, "__func__"), (read(inner, "__self__"), *args)
        elif issubclass(kind, Followed):
            inner, is_invited = read(inner, "__wrapped__"), True
        elif kind.__call__ is functools.partial.__call__:
            bound, named = read(inner, "args"), read(inner, "keywords")
            assert isinstance(bound, tuple) and isinstance(named, dict)
            if any(value is _PLACEHOLDER for value in bound):
                break
            inner, args, kwargs = read(inner, "func"), bound + args, {**named, **kwargs}
        elif _is_users_method(in_class(kind, "__call__")):
            inner, args = read(kind, "__call__"), (inner, *args)
        else:
            break
    return inner, args, kwargs, is_invited  # type: ignore[return-value]


def in_class(kind: type, name: str) -> object:
    """The attribute as a class or a base of it holds it, or else MISSING."""
    for base in kind.__mro__:
        if name in (members := vars(base)):
            return members[name]
    return MISSING


def native_method(kind: type, name: str) -> Function:
    """The method that is written in C, behind any that a subclass has in Python."""
    found = (vars(base)[name] for base in kind.__mro__ if name in vars(base))
    for method in found:
        if type(method) is not FunctionType:
            return method  # type: ignore[no-any-return]
    raise TypeError(f"{kind.__name__!r} object does not support {name}")


def contents_of(cell: CellType) -> object:
    """What a cell holds, or else MISSING."""
    try:
        return cell.cell_contents
    except ValueError:
        return MISSING


def given(value: object) -> Thunk:
    """A thunk for work that is done already."""
    return [value].pop


def package_of(function: object) -> str:
    return str(getattr(function, "__module__", "")).partition(".")[0]


def module_of(function: FunctionType) -> str:
    """The module that a function was written in. A wrapper takes the `__module__` of what it wraps."""
    name = str(function.__globals__.get("__name__"))
    # torch builds its pools there, out of two functions that a flag chooses between.
    is_built = name == "torch._jit_internal" and function.__code__.co_name == "fn"
    return function.__module__ if is_built else name


def is_ours(function: FunctionType) -> bool:
    return module_of(function).startswith("lanefuse.")


def once_per_code(
    rewrite: Callable[[FunctionType], T],
) -> Callable[[FunctionType], T | str]:
    """Remembers each function's rewriting, or else gives a string that says why it has none."""
    known: BoundedDict[tuple[CodeType, str], T | str] = BoundedDict(MAX_FUNCTIONS)

    def remembered(function: FunctionType) -> T | str:
        code = function.__code__  # which compares without its file
        if (found := known.get(key := (code, code.co_filename))) is None:
            try:
                with source.readable():
                    found = rewrite(function)
            except Unreadable as reason:
                found = str(reason)
            known.remember(key, found)
        return found

    return remembered


@once_per_code
def rewritten(function: FunctionType) -> CodeType:
    """A function's code with one more keyword, for the hooks."""
    code, definition = function.__code__, source.definition_of(function)
    definition.body = Rewriter.of(code, definition).block(definition.body)
    return source.compiled(definition, code, code.co_freevars)


def hooked(function: FunctionType, code: CodeType, hooks: object) -> FunctionType:
    """A copy of the function that runs the rewritten code, with these hooks."""
    # That code lacks any free variable that only an annotation named.
    names, closure = function.__code__.co_freevars, function.__closure__
    if names != code.co_freevars:
        cells = dict(zip(names, closure or (), strict=True))
        closure = tuple([cells[name] for name in code.co_freevars])
    made = FunctionType(
        code, function.__globals__, function.__name__, function.__defaults__, closure
    )
    made.__qualname__ = function.__qualname__
    made.__kwdefaults__ = {**(function.__kwdefaults__ or {}), HOOKS: hooks}
    return made
