"""`explain`: the kernels that a call ran, and the places where recording stopped."""

import inspect
import math
import re
import textwrap
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from ....core.host import HostArray
from ....tracing.fuse import FusedBuiltin
from ....watching.source import line_of
from . import costs, effects, frames
from .hooks import Hooks
from .lazy_graph import LazyGraph
from .recording import Keywords, Thunk

# A stop that neither ran a kernel nor met a large array is listed if it took this long.
NOTABLE_SECONDS = 1e-3


class _Stop(NamedTuple):
    line: str
    reason: str


class Reporter(Hooks):
    """Hooks that note each kernel and each stop. A stop costs the time until the next operation or kernel."""

    def __init__(self, function: Any) -> None:
        backoffs = costs.Backoffs(costs.MAX_PLACES)
        super().__init__(function, LazyGraph(self._launch), backoffs, 0)
        self.graph.budget = math.inf  # so that it shows what calls come to in the end
        code = getattr(inspect.unwrap(function), "__code__", None)
        self._start = code and line_of(code.co_filename, code.co_firstlineno)
        # The plans that ran, by their line and all but their sizes.
        self._plans: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        self._launches = 0
        self._stops: defaultdict[_Stop, list[float]] = defaultdict(list)
        self._notable: set[_Stop] = set()
        self._open: tuple[_Stop, float] | None = None

    def __call__(self, function: Any, /, *args: Any, **kwargs: Any) -> Thunk:
        self._close()
        return super().__call__(function, *args, **kwargs)

    def fall_back(
        self, function: Any, args: Sequence[Any], kwargs: Keywords, reason: str | None
    ) -> Thunk:
        launches, arrays = self._launches, effects.arrays_in([*args, *kwargs.values()])
        work = super().fall_back(function, args, kwargs, reason)
        is_large = any(array.size >= costs.LARGE for array in arrays)
        is_large &= bool(reason) and not effects.needs_only_metadata(function)
        name = getattr(function, "__name__", type(function).__name__)
        reason = f"{name}: {reason or 'NumPy does it as quickly'}"
        self._note(reason, is_large or self._launches > launches)
        return work

    def stop(self, reason: str, value: Any = None) -> Any:
        launches = self._launches
        value = super().stop(reason, value)
        self._note(reason, self._launches > launches)
        return value

    def report(self) -> str:
        self._close()
        lines = ["Kernels:" if self._plans else "No kernels."]
        for (line, _), plans in self._plans.items():
            lines += f"  {line}{_times(len(plans))}", textwrap.indent(plans[0], "    ")
        stops = [
            (sum(times), len(times), stop)
            for stop, times in self._stops.items()
            if stop in self._notable or max(times) >= NOTABLE_SECONDS
        ]
        lines.append("Stops, costliest first:" if stops else "No stops.")
        for seconds, count, (line, reason) in sorted(stops, reverse=True):
            lines.append(f"  {seconds * 1e3:8.1f} ms  {line}{_times(count)}: {reason}")
        return "\n".join(lines)

    def _launch(self, fused: FusedBuiltin[None], *arrays: HostArray) -> None:
        self._close()
        plan = fused.explain(*arrays)
        self._plans[self._here(), re.sub(r"[\d,]", "", plan)].append(plan)
        self._launches += 1
        fused(*arrays)

    def _note(self, reason: str, is_notable: bool) -> None:
        self._close()
        stop = _Stop(self._here(), reason)
        if is_notable:
            self._notable.add(stop)
        self._open = stop, time.perf_counter()

    def _close(self) -> None:
        if self._open:
            stop, started = self._open
            self._stops[stop].append(time.perf_counter() - started)
        self._open = None

    def _here(self) -> str:
        for frame in frames.rewritten_frames():
            if not str(frame.f_globals.get("__name__")).startswith("numpy."):
                return line_of(frame.f_code.co_filename, frame.f_lineno)
        return self._start or "the call"


def _times(count: int) -> str:
    return f", {count} times" if count > 1 else ""
