"""Replays a function that was not fused, for as long as that cannot be told from running it."""

from collections.abc import Callable
from typing import Any

from ..arrays import interop
from ..backends.interface import ALL_VARY
from ..watching.following import MISSING
from .caches import Cache
from .calls import Admit, Arguments, Body
from .fuse import Fused


class _Unreplayable(Exception):
    """The function must really run, which it has not yet done."""


class _SpeculativeCache(Cache):
    def _run_body(self, call: Arguments, body: Body, admit: Admit) -> object:
        raise _Unreplayable


class Replays(Fused[object]):
    """A fused function that declines a call where another would run the function or raise."""

    def __init__(self, function: Callable[..., object]) -> None:
        super().__init__(function, is_dynamic=True)
        self._cache, self._has_own_out = _SpeculativeCache(ALL_VARY, True), True
        self._has_been_called = self._has_declined = False

    def attempt(self, args: tuple[object, ...], kwargs: dict[str, object]) -> object:
        """The call's result, or MISSING. One call is not worth a trace, and one refusal is final."""
        if not self._has_been_called:
            self._has_been_called = True
            # With no array, the results would be of no library's kind.
            self._has_declined = not interop.arrays_in(args)
        elif not self._has_declined:
            try:
                return self(*args, **kwargs)
            except Exception:
                # Nothing has changed yet, so running the function repeats any fault.
                self._has_declined = True
        return MISSING

    @property
    def _tracked(self) -> Any:
        raise _Unreplayable
