"""The function that `jit` returns."""

import copy
import functools
import pkgutil
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

from ....core.float_modes import default_float_modes
from ....tracing.fuse import pickled
from ....watching.following import Followed
from . import costs
from .hooks import Hooks
from .lazy_graph import LazyGraph
from .report import Reporter

P = ParamSpec("P")
R = TypeVar("R")


class Jitted(Followed, Generic[P, R]):
    """A function under `jit`. Stored pickles name this class."""

    def __init__(self, function: Callable[P, R]) -> None:
        functools.update_wrapper(self, function, updated=())
        self._backoffs = costs.Backoffs(costs.MAX_PLACES)

    def __call__(self, /, *args: P.args, **kwargs: P.kwargs) -> R:
        scale = costs.scale_of((*args, *kwargs.values()) if kwargs else args)
        # What is left to NumPy on one call must round as a kernel does on another.
        with default_float_modes():
            if (backoff := self._backoffs[scale]).is_skipped():
                return self.__wrapped__(*args, **kwargs)  # type: ignore[return-value]
            hooks = Hooks(self, LazyGraph(), self._backoffs, scale)
            result: R = hooks.run(self, args, kwargs)
        if hooks.graph.budget >= 0:  # or else it has yet to show what it gains
            backoff.note(hooks.graph.profit > 0)
        return result

    def explain(self, /, *args: P.args, **kwargs: P.kwargs) -> str:
        """Runs the function on copies of the arguments, and lists its kernels and stops."""
        hooks = Reporter(self)
        hooks.run(self, *copy.deepcopy((args, kwargs)))
        return hooks.report()

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self if instance is None else _Method(self, instance)

    def __reduce__(self) -> str | tuple[Any, ...]:
        return pickled(self, pkgutil.resolve_name("lanefuse:jit"))


class _Method(functools.partial[Any]):
    def explain(self, /, *args: Any, **kwargs: Any) -> str:
        return self.func.explain(*self.args, *args, **kwargs)  # type: ignore[attr-defined, no-any-return]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.func.__get__, self.args
