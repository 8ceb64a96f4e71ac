"""What a rewritten function is given, and what a jitted function keeps between its calls."""

import functools
import logging
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

from ....core.bounded import BoundedDict
from ....watching.following import (
    MAX_FUNCTIONS,
    Args,
    Keywords,
    hooked,
    package_of,
    unwrapped,
)
from . import costs
from .entries import Cache, Table
from .monitor import body_of
from .rewriting import Rewritten, rewritten

_NO_ARGUMENTS: Args = ()
_NO_KEYWORDS: Keywords = {}


class Follower(Cache):
    """Keeps the hooks of each function that is called."""

    def __init__(self, home: str) -> None:
        super().__init__(home)
        self.calls = 0
        self._hooks: BoundedDict[tuple[int, int], tuple[CodeType, Hooks | str]] = (
            BoundedDict(MAX_FUNCTIONS)
        )

    def followed(
        self, function: Any, is_invited: bool = False
    ) -> tuple[Any, "Hooks | str | None"]:
        """An invited function is followed whoever wrote it."""
        inner, args, kwargs = function, _NO_ARGUMENTS, _NO_KEYWORDS
        if type(function) is MethodType and type(function.__func__) is FunctionType:
            inner, args = function.__func__, (function.__self__,)
        elif type(function) is not FunctionType:
            inner, args, kwargs, is_jitted = unwrapped(function, (), {})
            is_invited |= is_jitted
        if type(inner) is not FunctionType:
            return function, None
        if known := self._hooks.get((id(inner.__code__), id(inner.__globals__))):
            _, hooks = known
        elif body_of(inner, package_of(inner) if is_invited else self.home):
            hooks = self._new_hooks(inner, is_invited)
        else:
            return function, None
        if not isinstance(hooks, str):
            inner = hooked(inner, hooks.function.code, hooks)
        if args or kwargs:
            inner = functools.partial(inner, *args, **kwargs)
        return inner, hooks

    def _new_hooks(self, function: FunctionType, is_invited: bool) -> "Hooks | str":
        """The hooks of a function, or else why it must run as written."""
        code, scope = function.__code__, function.__globals__
        self.charge_rewriting(code, "entries")
        if isinstance(found := rewritten(function), str) and is_invited:
            _warn_once(f"{function.__qualname__} runs as written, since {found}", code)
        made = found if isinstance(found, str) else Hooks(self, found, scope)
        return self._hooks.remember((id(code), id(scope)), (code, made))[1]


class Hooks:
    """What a rewritten function is given. Calls on small arrays must not decide for those on large."""

    def __init__(
        self, cache: Cache, function: Rewritten, scope: dict[str, Any]
    ) -> None:
        self.cache, self.function, self.scope = cache, function, scope
        self._tables: dict[int, Table] = {}
        self.table: Table | None = None  # of the last call

    def enter(self, *arguments: object) -> tuple[list[Any], ...]:
        scale = costs.scale_of(arguments).bit_length() // 4
        if not (table := self._tables.get(scale)):
            table = self._tables[scale] = Table(self.function, self.scope, self.cache)
        self.table = table
        return table.lists

    @staticmethod
    def iterated(cell: CellType, iterable: Any) -> Any:
        """Keeps a range's iterator where a script can advance it."""
        iterator = iter(iterable) if type(iterable) is range else None
        cell.cell_contents = iterator
        return iterable if iterator is None else iterator


@functools.lru_cache(MAX_FUNCTIONS)
def _warn_once(reason: str, code: CodeType) -> None:
    logging.getLogger("lanefuse").warning("lanefuse.jit: %s", reason)
