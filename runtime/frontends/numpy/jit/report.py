"""`explain`: the kernels that a call ran, and the places where recording stopped."""

import inspect
import math
import os
import textwrap
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from ....core.host import HostArray
from ....tracing.fuse import FusedBuiltin
from . import costs, following, trust
from .hooks import Hooks
from .recording import Keywords, Thunk
from .rewriting import HOOKS
from .values import deferred_in, form_of


class _Stop(NamedTuple):
    line: str
    reason: str


class Reporter(Hooks):
    """A stop costs the time until the next operation, less that of any kernel."""

    def __init__(self, function: object, habits: costs.Habits, scale: int) -> None:
        super().__init__(function, habits, scale)
        self.backlog.launch = self._launch  # type: ignore[method-assign, assignment]
        code = getattr(inspect.unwrap(function), "__code__", None)  # type: ignore[arg-type]
        self._start = _line(code.co_filename, code.co_firstlineno) if code else "the call"
        self._kernels: Counter[tuple[str, str]] = Counter()
        self._stops: defaultdict[_Stop, list[float]] = defaultdict(list)
        self._open: _Stop | None = None
        self._opened = 0.0

    def __call__(self, function: Any, /, *args: Any, **kwargs: Any) -> Thunk:
        self._close()
        return super().__call__(function, *args, **kwargs)

    def hand_over(
        self, function: Any, args: Sequence[Any], kwargs: Keywords, reason: str | None
    ) -> Thunk:
        launches, arrays = self._kernels.total(), trust.arrays_in([*args, *kwargs.values()])
        is_large = any(math.prod(form_of(it).shape) >= costs.LARGE for it in arrays)
        work = super().hand_over(function, args, kwargs, reason)
        has_work = reason is not None and not trust.needs_only_form(function)
        is_notable = has_work and (is_large or reason or following.package_of(function) != "builtins")
        if is_notable or self._kernels.total() > launches:
            name = getattr(function, "__name__", type(function).__name__)
            self._note(f"{name}: {reason or 'it is not fused'}", is_large or launches < self._kernels.total())
        return work

    def stop(self, reason: str, value: Any = None) -> Any:
        self._close()
        launches, had = self._kernels.total(), deferred_in([value])
        value = super().stop(reason, value)
        self._note(reason, bool(had) or self._kernels.total() > launches)
        return value

    def report(self) -> str:
        self._close()
        lines = ["Kernels:" if self._kernels else "No kernels."]
        for (line, text), count in self._kernels.items():
            lines += f"  {line}{_times(count)}", textwrap.indent(text, "    ")
        stops = [(sum(it), len(it), stop) for stop, it in self._stops.items()]
        lines.append("Stops, costliest first:" if stops else "No stops.")
        for seconds, count, (line, reason) in sorted(stops, reverse=True):
            lines.append(f"  {seconds * 1e3:8.1f} ms  {line}{_times(count)}: {reason}")
        return "\n".join(lines)

    def _launch(self, fused: FusedBuiltin[None], arrays: list[HostArray]) -> None:
        self._close()
        self._kernels[self._here(), fused.explain(*arrays)] += 1
        fused(*arrays)

    def _note(self, reason: str, matters: bool) -> None:
        self._open, self._matters = _Stop(self._here(), reason), matters
        self._opened = time.perf_counter()

    def _close(self) -> None:
        seconds = time.perf_counter() - self._opened
        if self._open and (self._matters or seconds > 1e-4 or "as written" in self._open.reason):
            self._stops[self._open].append(seconds)
        self._open = None

    def _here(self) -> str:
        frame = inspect.currentframe()
        while frame := frame and frame.f_back:
            is_numpys = str(frame.f_globals.get("__name__")).startswith("numpy.")
            if HOOKS in frame.f_code.co_varnames and not is_numpys:
                return _line(frame.f_code.co_filename, frame.f_lineno)
        return self._start


def _line(file: str, number: int) -> str:
    return f"{file.removeprefix(os.getcwd() + os.sep)}:{number}"


def _times(count: int) -> str:
    return f", {count} times" if count > 1 else ""
