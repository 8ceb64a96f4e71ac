"""Which calls `jit` follows, so that their work joins the same backlog."""

import functools
import inspect
import logging
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from ....watching.following import MAX_FUNCTIONS, hooked, is_ours, package_of, rewritten
from ....watching.source import is_library
from ..translations import TABLE
from .backlog import Backlog
from .operations import Declined
from .recording import Keywords, Thunk
from .rewriting import DeferringRewriter
from .values import Deferred

_NUMPYS = {
    function: inspect.unwrap(function)
    for function, rule in TABLE.items()
    if rule.category == "composite"
}
# np.average passes its arrays on to this.
_HELPER = "numpy", "_weights_are_valid"
_DISPATCHER = type(np.diff)


def body_of(function: Any, home: str) -> FunctionType | None:
    """Of the user's own function, one from the same package as theirs, or one of NumPy's."""
    if type(function) is _DISPATCHER:
        return _NUMPYS.get(function)
    if type(function) is not FunctionType:
        return None
    package = package_of(function)
    is_helper = (package, function.__name__) == _HELPER
    is_users = not is_ours(function) and (
        package == home or not is_library(function.__code__)
    )
    return function if is_users or is_helper else None


def call(
    hooks: object,
    backlog: Backlog,
    function: FunctionType,
    args: tuple[Any, ...],
    kwargs: Keywords,
    is_invited: bool,
) -> Thunk:
    if isinstance(found := rewritten(function, DeferringRewriter), str):
        reason = f"{function.__qualname__} runs as written, since {found}"
        if is_invited:
            _warn_once(reason, function.__code__)
        raise Declined(reason)
    code, private = found
    positional = code.co_varnames[: code.co_argcount]
    named = code.co_varnames[
        code.co_posonlyargcount : code.co_argcount + code.co_kwonlyargcount
    ]

    def passed(value: Any, name: str | None) -> Any:
        is_kept = type(value) is Deferred and name in private
        return value if is_kept else backlog.real(value)

    return functools.partial(
        hooked(function, code, hooks),
        *map(passed, args, (*positional, *[None] * len(args))),
        **{
            name: passed(it, name if name in named else None)
            for name, it in kwargs.items()
        },
    )


@functools.lru_cache(MAX_FUNCTIONS)
def _warn_once(reason: str, code: CodeType) -> None:
    logging.getLogger("lanefuse").warning("lanefuse.jit: %s", reason)
