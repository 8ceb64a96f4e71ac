"""`explain`: where a call's time went, kernel by kernel and stop by stop."""

import ast
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from ....core.symbols import substituted
from ....planner import describe
from .entries import TOO_LITTLE, Cache, Entry, Hooks, Table
from .float_errors import strict_setting
from .scripts import ScriptWriter
from .tracing import Cells, Trace

# Statements with too little to fuse are listed if they took this long.
NOTABLE_SECONDS = 1e-3
MAX_STOPS = 20


class _Row(NamedTuple):
    kind: str
    line: str = ""
    text: str = ""


_COMPILING, _REST = _Row("compiling"), _Row("the rest")


class Reporter(Cache):
    """A cache that compiles all that would pay in the end. Each moment belongs to one row."""

    is_patient = False

    def __init__(self, home: str) -> None:
        super().__init__(home)
        self._seconds: defaultdict[_Row, float] = defaultdict(float)
        self._counts: Counter[_Row] = Counter()
        self._plans: dict[tuple[str, str], _Row] = {}
        self._row, self._since = _REST, 0.0

    @contextmanager
    def timing(self, function: Any) -> Iterator[None]:
        self._since = time.perf_counter()
        self.begin(_COMPILING)
        _, hooks = self.followed(function)
        is_written = type(hooks) is not Hooks
        reason = f"it runs as written, since {hooks or 'it is not Python'}"
        self.begin(_Row("stops", "the call", reason) if is_written else _REST)
        yield
        self.begin(_REST)

    def begin(self, row: _Row) -> None:
        self._counts[row] += 1
        self.resume(row)

    def resume(self, row: _Row) -> None:
        now = time.perf_counter()
        self._seconds[self._row] += now - self._since
        self._row, self._since = row, now

    def forget(self, row: _Row) -> None:
        if row is not _REST:
            self._seconds[_REST] += self._seconds.pop(row, 0)

    def kernel(self, line: str, text: str) -> _Row:
        """One row serves a kernel at all its sizes."""
        key = line, re.sub(r"[\d,]", "", text)
        return self._plans.setdefault(key, _Row("kernels", line, text))

    def new_entry(self, table: Table, number: int) -> Entry:
        return _TimedEntry(table, number, self)

    def report(self) -> str:
        totals = dict.fromkeys(["kernels", "stops", "compiling", "the rest"], 0.0)
        rows: defaultdict[str, list[_Row]] = defaultdict(list)
        for row, seconds in self._seconds.items():
            is_slight = row.text == TOO_LITTLE and seconds < NOTABLE_SECONDS
            kind = "the rest" if is_slight else row.kind
            totals[kind] += seconds
            rows[kind].append(row)
        shares = ", ".join(
            f"{kind} {seconds * 1e3:.1f}" for kind, seconds in totals.items()
        )
        lines = [f"The call took {sum(totals.values()) * 1e3:.1f} ms: {shares}."]
        lines.append("Kernels:" if rows["kernels"] else "No kernels.")
        lines += map(self._line, rows["kernels"])
        stops = sorted(rows["stops"], key=self._seconds.__getitem__, reverse=True)
        lines.append("Stops, costliest first:" if stops else "No stops.")
        lines += map(self._line, stops[:MAX_STOPS])
        if others := stops[MAX_STOPS:]:
            seconds = sum(map(self._seconds.__getitem__, others))
            lines.append(f"  {seconds * 1e3:8.1f} ms  {len(others)} more")
        return "\n".join(lines)

    def _line(self, row: _Row) -> str:
        count = self._counts[row]
        times = f", {count} times" if count > 1 else ""
        return f"  {self._seconds[row] * 1e3:8.1f} ms  {row.line}{times}: {row.text}"


class _TimedEntry(Entry):
    def __init__(self, table: Table, number: int, reporter: Reporter) -> None:
        super().__init__(table, number)
        self._reporter, self._stop = reporter, _REST

    def run(self, cells: Cells) -> int:
        self._reporter.begin(_REST)
        if (end := super().run(cells)) == self.number:
            reason = strict_setting() or self.reason or TOO_LITTLE
            is_listed = not (isinstance(self.statement.node, ast.For) or self.callees)
            line = self.table.function.line(self.number)
            self._stop = _Row("stops", line, reason) if is_listed else _REST
            self._reporter.begin(self._stop)
        else:
            self._reporter.begin(_REST)
        return end

    def follow(self, function: Any) -> Any:
        self._reporter.begin(_COMPILING)
        made, stop = super().follow(function), self._stop
        if self.callees:  # whose own rows tell the story
            self._reporter.forget(stop)
        self._reporter.resume(_REST if self.callees else stop)
        return made

    def _retire(self) -> None:
        """Its time would go to another row."""

    def _learn(self, cells: Cells) -> bool:
        self._reporter.begin(_COMPILING)
        try:
            return super()._learn(cells)
        finally:
            self._reporter.begin(_REST)

    def _writer(self, found: Trace, reads: Any) -> ScriptWriter:
        first, last = map(self.table.function.line, (found.passed[0], found.passed[-1]))
        lines = first if first == last else f"{first}-{last.rpartition(':')[2]}"
        return _TimedWriter(found, reads, self._reporter, lines)


class _TimedWriter(ScriptWriter):
    def __init__(
        self, trace: Trace, reads: Any, reporter: Reporter, lines: str
    ) -> None:
        super().__init__(trace, reads)
        self._reporter, self._lines = reporter, lines
        self._begun: set[_Row] = set()

    def run(self, number: int) -> None:
        assert self.captured.env
        hints = [symbol.value for symbol in self.captured.env.symbols]
        step = substituted(self.captured.plan.steps[number], hints)
        row = self._reporter.kernel(self._lines, describe.summary(step))
        # The strips of one kernel count as one run of it.
        begin = self._reporter.resume if row in self._begun else self._reporter.begin
        self._begun.add(row)
        self.builder.call(partial(begin, row))
        super().run(number)
        self.builder.call(partial(self._reporter.begin, _REST))
