"""Follows a call into a Python function, so that its work joins the same backlog."""

import functools
import inspect
import logging
from collections.abc import Callable
from types import CodeType, FunctionType, MethodType
from typing import Any

import numpy as np

from ....core.bounded import BoundedDict
from .backlog import Backlog
from .frames import HOOKS
from .operations import Declined
from .recording import Keywords, Thunk
from .rewriting import Rewritten, rewritten
from .source import Unreadable, is_library
from .values import Deferred

MAX_FUNCTIONS = 1024

# NumPy writes these in Python, from what lanefuse can fuse.
_NUMPYS: dict[Any, Any] = {
    function: inspect.unwrap(function)
    for function in (
        np.angle, np.atleast_1d, np.atleast_2d, np.average, np.fliplr, np.flipud,
        np.gradient, np.isclose, np.isneginf, np.isposinf, np.nan_to_num,
        np.outer, np.polyval, np.sinc, np.trapezoid,
    )
}  # fmt: skip
# np.average passes its arrays on to this.
_HELPER = "numpy", "_weights_are_valid"
_DISPATCHER = type(np.diff)
# From Python 3.14, it leaves a gap among a partial's arguments.
_PLACEHOLDER = getattr(functools, "Placeholder", object())
# Each with the reason, if it cannot be rewritten. Codes are equal whatever their files.
_rewritten: BoundedDict[tuple[CodeType, str], Rewritten | str] = BoundedDict(
    MAX_FUNCTIONS
)


class Followed:
    """Wraps a function that is to be followed, whoever wrote it."""

    __wrapped__: Callable[..., Any]


def unwrapped(
    function: Any, args: tuple[Any, ...], kwargs: Keywords
) -> tuple[Any, tuple[Any, ...], Keywords, bool]:
    """The call that a call comes to, and whether to follow it whoever wrote the function."""
    is_invited = False
    while True:
        kind = type(function)
        if kind is MethodType:
            function, args = function.__func__, (function.__self__, *args)
        elif issubclass(kind, Followed):
            function, is_invited = function.__wrapped__, True
        elif kind.__call__ is functools.partial.__call__:
            if any(value is _PLACEHOLDER for value in function.args):
                return function, args, kwargs, is_invited
            args, kwargs = (*function.args, *args), {**function.keywords, **kwargs}
            function = function.func
        elif type(call := vars(kind).get("__call__")) is FunctionType:
            function, args = call, (function, *args)
        else:
            return function, args, kwargs, is_invited


def package_of(function: Any) -> str:
    return str(getattr(function, "__module__", "")).partition(".")[0]


def body_of(function: Any, home: str) -> FunctionType | None:
    """Of the user's own function, one from the same package as theirs, or one of NumPy's."""
    if type(function) is _DISPATCHER:
        return _NUMPYS.get(function)
    if type(function) is not FunctionType:
        return None
    package = package_of(function)
    is_helper = (package, function.__name__) == _HELPER
    is_ours = str(function.__globals__.get("__name__")).startswith("lanefuse.")
    is_users = not is_ours and (package == home or not is_library(function.__code__))
    return function if is_users or is_helper else None


def call(
    hooks: object,
    backlog: Backlog,
    function: FunctionType,
    args: tuple[Any, ...],
    kwargs: Keywords,
    is_invited: bool,
) -> Thunk:
    code, private = _rewrite(function, is_invited)
    parts = function.__globals__, function.__name__, function.__defaults__
    # The rewritten code lacks any free variable that only an annotation named.
    cells = dict(
        zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    )
    hooked = FunctionType(
        code, *parts, tuple([cells[name] for name in code.co_freevars])
    )
    hooked.__qualname__ = function.__qualname__
    hooked.__kwdefaults__ = {**(function.__kwdefaults__ or {}), HOOKS: hooks}
    positional = code.co_varnames[: code.co_argcount]
    named = code.co_varnames[
        code.co_posonlyargcount : code.co_argcount + code.co_kwonlyargcount
    ]

    def passed(value: Any, name: str | None) -> Any:
        is_kept = type(value) is Deferred and name in private
        return value if is_kept else backlog.real(value)

    return functools.partial(
        hooked,
        *map(passed, args, (*positional, *[None] * len(args))),
        **{
            name: passed(it, name if name in named else None)
            for name, it in kwargs.items()
        },
    )


def _rewrite(function: FunctionType, is_invited: bool) -> Rewritten:
    code = function.__code__
    if (found := _rewritten.get(key := (code, code.co_filename))) is None:
        try:
            found = rewritten(function)
        except Unreadable as reason:
            found = f"{function.__qualname__} runs as written, since {reason}"
            if is_invited:
                logging.getLogger("lanefuse").warning("lanefuse.jit: %s", found)
        _rewritten.remember(key, found)
    if isinstance(found, str):
        raise Declined(found)
    return found
