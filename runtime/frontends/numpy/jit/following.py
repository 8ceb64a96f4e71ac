"""Which calls `jit` follows, so that their work joins the same lazy graph."""

import functools
import inspect
import logging
from types import CodeType, FunctionType
from typing import Any

from ....watching.following import MAX_FUNCTIONS, hooked, is_ours, package_of, rewritten
from ....watching.source import is_library
from ..translations import DISPATCHER, TABLE
from .operations import Declined
from .recording import Args, Keywords, Thunk
from .rewriting import DeferringRewriter
from .values import LazyArray

_NUMPYS = {
    function: inspect.unwrap(function)
    for function, rule in TABLE.items()
    if rule.category == "composite"
}
# np.average passes its arrays on to this.
_HELPER = "numpy", "_weights_are_valid"


def body_of(function: Any, home: str) -> FunctionType | None:
    """The Python to follow for a call: the user's, their package's, or a composite of NumPy's."""
    if type(function) is DISPATCHER:
        return _NUMPYS.get(function)
    if type(function) is not FunctionType:
        return None
    package = package_of(function)
    is_helper = (package, function.__name__) == _HELPER
    is_users = package == home or not is_library(function.__code__)
    return function if is_helper or is_users and not is_ours(function) else None


def call(
    hooks: Any, function: FunctionType, args: Args, kwargs: Keywords, is_invited: bool
) -> Thunk:
    """A call of the rewritten function. Only its private locals are given lazy arrays."""
    if isinstance(found := rewritten(function, DeferringRewriter), str):
        reason = f"{function.__qualname__} runs as written, since {found}"
        if is_invited:
            _warn_once(reason, function.__code__)
        raise Declined(reason)
    code, private = found
    positional = code.co_varnames[: code.co_argcount]
    count = code.co_argcount + code.co_kwonlyargcount
    named = {name: name for name in code.co_varnames[code.co_posonlyargcount : count]}

    def passed(value: Any, name: str | None) -> Any:
        is_kept = type(value) is LazyArray and name in private
        return value if is_kept else hooks.materialize(value)

    return functools.partial(
        hooked(function, code, hooks),
        *map(passed, args, (*positional, *[None] * len(args))),
        **{name: passed(value, named.get(name)) for name, value in kwargs.items()},
    )


@functools.lru_cache(MAX_FUNCTIONS)
def _warn_once(reason: str, code: CodeType) -> None:
    logging.getLogger("lanefuse").warning("lanefuse.jit: %s", reason)
