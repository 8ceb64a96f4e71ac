"""The statements at which a trace may take over, and what each has learnt."""

import operator
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any, Protocol

from ....backends.devices import CPU, backend_for
from ....backends.interface import ScriptTable
from ....tracing.scripts.writer import NoScript
from . import costs
from .float_errors import strict_setting
from .inputs import History
from .rewriting import Rewritten
from .scripts import ScriptWriter
from .tracing import Cells, Refusal, Trace, trace

TOO_LITTLE = "there is too little to fuse"
# With one of these, a statement may make a large array of small ones.
_BROADCASTING = {None, "T", "meshgrid", "newaxis", "outer", "reshape"}


class Callee(Protocol):
    table: "Table | None"  # of its last call


class Cache(costs.Account, ABC):
    """All that one jitted function has learnt, of itself and of the functions that it calls."""

    @abstractmethod
    def followed(self, function: Any) -> tuple[Any, Callee | str | None]:
        """What to call in a function's place; and that one's hooks, or why it has none."""

    def new_entry(self, table: "Table", number: int) -> "Entry":
        return Entry(table, number)


class Table:
    """A function's entries, for arguments of one scale. Its code reads the `lists`."""

    def __init__(
        self, function: Rewritten, scope: dict[str, Any], cache: Cache
    ) -> None:
        self.function, self.scope, self.cache = function, scope, cache
        self.entries = [
            cache.new_entry(self, at) for at in range(len(function.statements))
        ]
        self._runs: list[Any] = [entry.run for entry in self.entries]
        self._follows: list[Any] = [entry.follow for entry in self.entries]
        self.is_on = [True] * len(function.loops)  # the first is for the whole function
        self.lists = self._runs, self._follows, self.is_on
        self._retired: set[int] = set()

    def close(self, number: int) -> None:
        """Has a statement run as written, with no look at its entry."""
        self._runs[number], self._follows[number] = None, _unfollowed

    def open(self, number: int) -> None:
        if number not in self._retired:
            entry = self.entries[number]
            self._runs[number], self._follows[number] = entry.run, entry.follow

    def retire(self, entry: "Entry") -> None:
        """Closes an entry for good, and its loop too if the others there are closed or rarely reached."""
        self._retired.add(entry.number)
        self.close(entry.number)
        loop = entry.statement.loops[-1]
        opened = (
            x for x in self.entries[loop.first : loop.last] if self._runs[x.number]
        )
        if not any(
            x.readers or x.has_callee() or 8 * x.passes >= entry.passes for x in opened
        ):
            self.is_on[loop.number] = False


class Entry:
    """A statement from which traces start. A *pass* is a run of it as written."""

    def __init__(self, table: Table, number: int) -> None:
        self.table, self.number = table, number
        self.statement = table.function.statements[number]
        self.readers: tuple[Any, ...] = ()
        self._scripts: ScriptTable = {}
        self._history = History()
        self._traces = self._empties = 0
        self.passes = self._replays = 0  # since the last script
        self._gain = 0.0  # of its best script
        # The passes after which it is looked at again: if the call has budget left, and in any case.
        self._due: tuple[float, float] = 2, 2
        self._looks_ahead = True  # whether the passes to come in its loop count
        # A trace that is not yet worth a script, and the fingerprint that it was for.
        self._waiting: tuple[Trace, bytes] | None = None
        self.reason = ""  # why no more traces start here
        self.callees: set[Callee] = set()
        self._covered: list[int] = []  # the entries that its traces have closed
        self._is_busy = self._is_slight = False

    def run(self, cells: Cells) -> int:
        """Replays what it can, and gives the number of the statement that is to run next."""
        while self.readers and not strict_setting():
            for read in self.readers:
                if reads := read(cells, None):
                    try:
                        end = self._resume(self._scripts, cells, reads)
                    except IndexError:  # nothing has changed, and NumPy will say which
                        return self._start_over()
                    if type(end) is int:
                        self._replays += 1
                        return end
                    if end is True:  # its loop has moved on
                        break
            else:
                break
        self.passes += 1
        if self.reason:
            if self.passes % costs.RETIREMENT == 0 and not (
                self.readers or self.has_callee()
            ):
                self._retire()
        elif not self._is_busy and self._is_due(cells) and not strict_setting():
            self._is_busy = True
            try:
                return Entry.run(self, cells) if self._learn(cells) else self.number
            finally:
                self._is_busy = False
        return self.number

    def follow(self, function: Any) -> Any:
        """What this statement is to call in a function's place. A trace from here comes first."""
        if self._waiting or self._is_slight:
            return function
        made, hooks = self.table.cache.followed(function)
        if hooks and not isinstance(hooks, str):
            self.callees.add(hooks)
        return made

    def has_callee(self) -> bool:
        return any(hooks.table and hooks.table.is_on[0] for hooks in [*self.callees])

    def _start_over(self) -> int:
        """The index may have been a guess at a size, so later traces make none."""
        if not self._history.has_started_over:
            self._history.has_started_over, self._history.stops = True, set()
            self.readers, self._scripts = (), {}
            self._uncover()
        return self.number

    def _retire(self) -> None:
        self.table.retire(self)

    def _is_due(self, cells: Cells) -> bool:
        has_budget = self.table.cache.has_budget()
        if self.passes > 1:
            return self._expected_passes(cells) >= self._due[not has_budget]
        values = [*map(self.table.scope.get, self.statement.words)]  # type: ignore[arg-type]
        for cell in cells or ():
            with suppress(ValueError):  # it is empty
                values.append(cell.cell_contents)
        scale = costs.scale_of(values)
        self._due = 2, costs.passes_to_trace(scale)
        if not _BROADCASTING.isdisjoint(self.statement.words):
            scale *= scale
        is_large = scale >= costs.LARGE and (has_budget or self._due[1] <= 1)
        return is_large or not self.table.cache.is_patient

    def _expected_passes(self, cells: Cells) -> int:
        counter = self.statement.loops[-1].iterator
        if not (counter and self._looks_ahead and self.statement.is_sure):
            return self.passes
        iterator = cells[self.table.function.cells[counter]].cell_contents
        return self.passes + operator.length_hint(iterator)

    def _learn(self, cells: Cells) -> bool:
        """Traces, and writes a script if that is worth it by now."""
        cache, found = self.table.cache, self._trace(cells)
        self._is_slight = isinstance(found, Trace) and found.gain <= 0
        if isinstance(found, Refusal):
            return self._refused(found)
        if self._is_slight:
            # Sizes that vary may yet grow.
            pays = self._replays * self._gain > self.passes * costs.FROM_PYTHON
            if pays or self.passes < costs.RETIREMENT:
                return self._put_off(8 * self.passes)
            self.readers, self.reason = (), TOO_LITTLE
            return False
        cache.is_large |= found.work >= costs.LARGE // 4
        price = costs.of_planning(len(found.graph.instructions), found.kernels)
        needed, passes = price / found.gain, self._expected_passes(cells)
        self._history.may_specialise = needed * costs.FIRST_SHARE < 1
        share = costs.FIRST_SHARE if self.passes == 1 else costs.SHARE
        if cache.is_patient and passes < needed * (share if cache.has_budget() else 1):
            self._due = max(needed * costs.SHARE, self.passes + 1), needed
            self._looks_ahead = not self.readers
            self._waiting = found, _fingerprint(found, cells)
            return False
        # What will have paid for itself takes nothing from the rest.
        cache.budget -= price * (passes < needed)
        return self._add(found, cells)

    def _trace(self, cells: Cells) -> Trace | Refusal:
        """The trace that was waiting, if nothing that it took for fixed has changed, or else a new one."""
        table, waiting, self._waiting = self.table, self._waiting, None
        if waiting and waiting[1] and waiting[1] == _fingerprint(waiting[0], cells):
            return waiting[0]
        found = trace(
            table.function, table.scope, cells, self.number, self._history, table.cache
        )
        if isinstance(found, Trace):
            # No other trace need start among the statements that this one goes through.
            for number in found.passed[1:]:
                if not table.entries[number].readers:
                    table.close(number)
                    self._covered.append(number)
            table.open(found.effects.end)
        return found

    def _add(self, found: Trace, cells: Cells) -> bool:
        self._traces += 1
        fingerprint = _fingerprint(found, cells)
        if not fingerprint or self._traces > costs.MAX_TRACES:
            return self._give_up("what it reads keeps changing")
        try:
            script = self._writer(found, found.reader(cells, None)).write()
        except NoScript:
            return self._give_up("it cannot be replayed natively")
        self._resume = backend_for(CPU).resume
        self._scripts[fingerprint] = script, *self._scripts.get(fingerprint, ())
        self.readers = tuple(dict.fromkeys([*self.readers, found.reader]))
        self.passes, self._replays, self._looks_ahead = 0, 0, False
        self._gain = max(self._gain, found.gain)
        return True

    def _writer(self, found: Trace, reads: Any) -> ScriptWriter:
        return ScriptWriter(found, reads)

    def _refused(self, refusal: Refusal) -> bool:
        self._empties += refusal.is_empty
        if refusal.is_empty and self._empties < costs.MAX_TRACES // 2:
            return self._put_off(2 * self.passes + 1)
        if not self.readers:
            return self._give_up(refusal.reason)
        if not refusal.is_empty:
            self._uncover()
        return self._put_off(8 * self.passes + 1000)

    def _put_off(self, passes: int) -> bool:
        self._due, self._looks_ahead = (passes, passes), False
        return False

    def _give_up(self, reason: str) -> bool:
        self.reason = reason
        self._uncover()
        return False

    def _uncover(self) -> None:
        while self._covered:
            self.table.open(self._covered.pop())


def _fingerprint(found: Trace, cells: Cells) -> bytes:
    """What native code makes of the values that a trace reads. It is empty if a guard fails."""
    reads = found.reader(cells, None)
    return bytes(backend_for(CPU).resume({}, cells, reads)) if reads else b""


def _unfollowed(function: Any) -> Any:
    return function
