"""What a jitted function learns: the hooks of each function that it calls, and an entry for each statement."""

import functools
import logging
import operator
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

from ....backends.devices import CPU, backend_for
from ....backends.interface import ScriptTable
from ....core.bounded import BoundedDict
from ....tracing.scripts.writer import NoScript
from ....watching.following import (
    MAX_FUNCTIONS,
    Args,
    Keywords,
    contents_of,
    hooked,
    package_of,
    unwrapped,
)
from . import costs
from .float_errors import strict_setting
from .inputs import History
from .monitor import body_of
from .rewriting import Rewritten, rewritten
from .scripts import ScriptWriter
from .tracing import Cells, Globals, Refusal, Trace, trace

TOO_LITTLE = "there is too little to fuse"
# With one of these, a statement may make a large array of small ones.
_BROADCASTING = {None, "T", "meshgrid", "newaxis", "outer", "reshape"}
_NO_ARGUMENTS: Args = ()
_NO_KEYWORDS: Keywords = {}


class Cache(costs.Account):
    """All that one jitted function has learnt, of itself and of the functions that it calls."""

    def __init__(self, home: str) -> None:
        super().__init__(home)
        self.calls = 0
        self._hooks: BoundedDict[tuple[int, int], tuple[CodeType, Hooks | str]]
        self._hooks = BoundedDict(MAX_FUNCTIONS)

    def new_entry(self, table: "Table", number: int) -> "Entry":
        return Entry(table, number)

    def followed(
        self, function: Any, is_invited: bool = False
    ) -> tuple[Any, "Hooks | str | None"]:
        """What to call in a function's place; and that one's hooks, or why it has none.

        An invited function is followed whoever wrote it.
        """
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

    def __init__(self, cache: Cache, function: Rewritten, scope: Globals) -> None:
        self.cache, self.function, self.scope = cache, function, scope
        self._tables: dict[int, Table] = {}
        self.table: Table | None = None  # of the last call

    def enter(self, *arguments: object) -> tuple[list[Any], ...]:
        scale = costs.scale_of(arguments).bit_length() // 4
        if not (table := self._tables.get(scale)):
            table = self._tables[scale] = Table(self)
        self.table = table
        return table.lists

    @staticmethod
    def iterated(cell: CellType, iterable: Any) -> Any:
        """Keeps a range's iterator where a script can advance it."""
        iterator = iter(iterable) if type(iterable) is range else None
        cell.cell_contents = iterator
        return iterable if iterator is None else iterator


class Table:
    """A function's entries, for arguments of one scale. Its code reads the `lists`."""

    def __init__(self, hooks: Hooks) -> None:
        self.function, self.scope, self.cache = hooks.function, hooks.scope, hooks.cache
        numbers = range(len(self.function.statements))
        self.entries = [self.cache.new_entry(self, number) for number in numbers]
        self._runs: list[Any] = [entry.run for entry in self.entries]
        self._follows: list[Any] = [entry.follow for entry in self.entries]
        self.is_on = [True] * len(self.function.loops)  # the function's body first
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
        opened = [
            x for x in self.entries[loop.first : loop.last] if self._runs[x.number]
        ]
        if not any(x.is_useful() or 8 * x.passes >= entry.passes for x in opened):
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
        self._gain = 0.0  # of one replay of its best script
        # The passes after which it is looked at again: if the call has budget left, and in any case.
        self._due: tuple[float, float] = 2, 2
        self._looks_ahead = True  # whether the passes to come in its loop count
        # A trace that is not yet worth a script, and the fingerprint that it was for.
        self._waiting: tuple[Trace, bytes] | None = None
        self.reason = ""  # why no more traces start here
        self.callees: set[Hooks] = set()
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
            if self.passes % costs.RETIREMENT == 0 and not self.is_useful():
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
        if isinstance(hooks, Hooks):
            self.callees.add(hooks)
        return made

    def is_useful(self) -> bool:
        """Whether it replays, or calls a function that still may."""
        tables = (hooks.table for hooks in [*self.callees])
        return bool(self.readers) or any(table and table.is_on[0] for table in tables)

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
        values += map(contents_of, cells or ())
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
            if self._may_pay():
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
            self._uncover()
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
        steps = costs.USUAL_STEPS if found.effects.repeats else 1
        self._gain = max(self._gain, found.gain * steps)
        return True

    def _writer(self, found: Trace, reads: Any) -> ScriptWriter:
        return ScriptWriter(found, reads)

    def _refused(self, refusal: Refusal) -> bool:
        self._empties += refusal.is_empty
        if refusal.is_empty and self._empties < costs.MAX_TRACES // 2:
            return self._put_off(2 * self.passes + 1)
        if not (self.readers and self._may_pay()):
            self.readers = ()
            return self._give_up(refusal.reason)
        if not refusal.is_empty:
            self._uncover()
        return self._put_off(8 * self.passes + 1000)

    def _may_pay(self) -> bool:
        """Whether its scripts have saved more than their failed guards have cost, or it is too soon to tell."""
        pays = self._replays * self._gain > self.passes * costs.FROM_PYTHON
        return pays or self.passes < costs.RETIREMENT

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


@functools.lru_cache(MAX_FUNCTIONS)
def _warn_once(reason: str, code: CodeType) -> None:
    logging.getLogger("lanefuse").warning("lanefuse.jit: %s", reason)
