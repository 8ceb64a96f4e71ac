"""The function that `jit` returns."""

import copy
import functools
import pkgutil
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

from ....arrays.pending import current
from ....backends.devices import CPU, backend_for
from ....core.float_modes import default_float_modes
from ....tracing.fuse import pickled
from ....watching.following import Followed, package_of
from . import costs
from .entries import Cache
from .report import Reporter

P = ParamSpec("P")
R = TypeVar("R")


class Jitted(Followed, Generic[P, R]):
    """A function under `jit`. Stored pickles name this class."""

    def __init__(self, function: Callable[P, R]) -> None:
        functools.update_wrapper(self, function, updated=())
        self._cache = Cache(package_of(self))

    def __call__(self, /, *args: P.args, **kwargs: P.kwargs) -> R:
        # What is left to NumPy on one call must round as a kernel does on another.
        with default_float_modes():
            if current.recorder:
                return self.__wrapped__(*args, **kwargs)  # type: ignore[return-value]
            return self._run(self._cache, args, kwargs)  # type: ignore[no-any-return]

    def explain(self, /, *args: P.args, **kwargs: P.kwargs) -> str:
        """Runs the function on copies of the arguments, and lists its kernels and stops."""
        reporter = Reporter(self._cache.home)
        call = copy.deepcopy((args, kwargs))
        with default_float_modes(), reporter.timing(self):
            self._run(reporter, *call)
        return reporter.report()

    def _run(self, cache: Cache, args: Any, kwargs: Any) -> Any:
        function, _ = cache.followed(self.__wrapped__, True)
        cache.budget, cache.calls = costs.BUDGET, cache.calls + 1
        if not cache.is_large and cache.calls > 2:
            return function(*args, **kwargs)
        # Until the call ends, NumPy reuses the memory of large arrays.
        start, stop = backend_for(CPU).allocator.recycling()
        try:
            try:
                start()
                return function(*args, **kwargs)
            finally:
                stop()
        finally:
            # Under a debugger or a profiler, Ctrl-C can land ahead of the first.
            stop()

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self if instance is None else _Method(self, instance)

    def __reduce__(self) -> str | tuple[Any, ...]:
        return pickled(self, pkgutil.resolve_name("lanefuse:jit"))


class _Method(functools.partial[Any]):
    def explain(self, /, *args: Any, **kwargs: Any) -> str:
        return self.func.explain(*self.args, *args, **kwargs)  # type: ignore[attr-defined, no-any-return]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.func.__get__, self.args
