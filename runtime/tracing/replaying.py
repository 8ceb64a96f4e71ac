"""Replays a function that was not fused, for as long as that cannot be told from running it."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from ..arrays import interop
from ..arrays.foreign import NUMPY
from ..backends.interface import ALL_VARY
from ..watching.following import MISSING, Args, Keywords
from ..watching.stores import holds_traced
from .caches import Cache
from .calls import Admit, Arguments, Body
from .fuse import Fused
from .recorder import recording

# After so many calls in a row that each need a trace, NumPy's floats that change become inputs.
VARYING_MISSES = 3
# After so many, none is traced until one is replayed, since running takes a fifth as long.
MAX_MISSES = 32
# Python's own is not among them, since its arithmetic raises where a kernel's would not.
_FLOATS = np.float32, np.float64


class _Unreplayable(Exception):
    """The function must really run, which it has not yet done."""


class _Untraced(Exception):
    """No trace holds for a call, and none is to be made."""


class _SpeculativeCache(Cache):
    def _run_body(self, call: Arguments, body: Body, admit: Admit) -> object:
        raise _Unreplayable


class _Speculative(Fused[object]):
    """A fused function that raises where another would run the function.

    It is given the arguments that `scalars` numbers as 0-d arrays, and shows them as NumPy's scalars.
    """

    def __init__(self, function: Callable[..., object], scalars: list[int]) -> None:
        super().__init__(function, is_dynamic=True)
        self._cache, self._has_own_out = _SpeculativeCache(ALL_VARY, True), True
        self.scalars, self.may_trace, self.has_traced = scalars, True, False

    @property
    def _tracked(self) -> Any:
        raise _Unreplayable

    def _call(self, args: Args, kwargs: Keywords) -> object:
        if not self.may_trace:
            raise _Untraced
        self.has_traced, shown = True, list[Any](args)
        for at in self.scalars:
            shown[at] = interop.with_origin(shown[at], NUMPY, scalar=True)
        made = super()._call((*shown,), kwargs)
        stores = cast(Any, recording()).monitor.outside.stores.log
        if self.scalars and any(holds_traced(store.args[1:]) for store in stores):
            raise _Unreplayable  # what it stores may have been a number
        return made


class Replays:
    """Tries each call from a trace. One call is not worth a trace, and one refusal is final."""

    def __init__(self, function: Callable[..., object], gives_arrays: bool) -> None:
        """Unless it `gives_arrays` alone, a number that became an array could be seen in its results."""
        self._function, self._usual = function, _Speculative(function, [])
        self._gives_arrays = gives_arrays
        self._varied: _Speculative | None = None
        self._has_been_called = self._has_declined = False
        self._misses = 0  # the calls in a row that were traced
        self._floats: dict[int, object] = {}  # the last such call's, by position

    def attempt(self, args: Args, kwargs: dict[str, object]) -> object:
        """The call's result, or MISSING."""
        if not self._has_been_called:
            self._has_been_called = True
            # With no array, the results would be of no library's kind.
            self._has_declined = not interop.arrays_in(args)
            return MISSING
        if self._has_declined:
            return MISSING
        fused, given, varied = self._usual, args, self._varied
        if varied and (boxed := _boxed(args, varied.scalars)):
            fused, given = varied, boxed
        fused.may_trace, fused.has_traced = self._misses < MAX_MISSES, False
        try:
            made = fused(*given, **kwargs)
        except _Untraced:
            return MISSING
        except Exception:
            # Nothing has changed yet, so running the function repeats any fault.
            self._has_declined, self._varied = fused is self._usual, None
            return MISSING
        self._misses = self._misses + 1 if fused.has_traced else 0
        if self._misses:
            self._missed(args)
        return made

    def _missed(self, args: Args) -> None:
        """Makes inputs of the floats that keep changing, as an ODE's time does."""
        floats = {at: x for at, x in enumerate(args) if type(x) in _FLOATS}
        changed = [at for at, x in floats.items() if self._floats.get(at) != x]
        self._floats, is_due = floats, self._misses == VARYING_MISSES
        is_numpys = interop.caller_of(interop.arrays_in(args)) is NUMPY
        if is_due and changed and is_numpys and self._gives_arrays:
            self._varied = _Speculative(self._function, changed)


def _boxed(args: Args, scalars: list[int]) -> Args | None:
    """The arguments with these as 0-d arrays, if they are NumPy's floats."""
    given = [*args]
    for at in scalars:
        if at >= len(args) or type(args[at]) not in _FLOATS:
            return None
        given[at] = np.asarray(args[at])
    return (*given,)
