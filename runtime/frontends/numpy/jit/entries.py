"""The points at which a trace may take over, and what each has learnt."""

import functools
import logging
import operator
from contextlib import suppress
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

from ....backends.devices import CPU, backend_for
from ....backends.interface import ScriptTable
from ....core.bounded import BoundedDict
from ....tracing.scripts.writer import NoScript
from ....watching.following import MAX_FUNCTIONS, hooked, package_of, unwrapped
from ....watching.guards import Reader
from . import costs
from .float_errors import strict_setting
from .monitor import body_of
from .rewriting import Rewritten, rewritten
from .scripts import ScriptWriter
from .tracing import Cells, History, Refusal, Trace, trace

# With one of these, a statement may make a large array of small ones.
_BROADCASTING = {None, "T", "meshgrid", "newaxis", "outer", "reshape"}


class Cache(costs.Account):
    """All that one jitted function has learnt, of itself and of the functions that it calls."""

    is_patient = True  # whether it waits for work to earn its compiling

    def __init__(self, home: str) -> None:
        super().__init__(home)
        self.calls = 0
        self.is_large = False  # whether it has had work on large arrays
        self._hooks: BoundedDict[tuple[int, int], tuple[CodeType, Hooks | str]] = (
            BoundedDict(MAX_FUNCTIONS)
        )

    def hooks_of(self, function: FunctionType) -> "Hooks | str":
        """The hooks of a function, or else why it must run as written."""
        code, scope = function.__code__, function.__globals__
        if not (known := self._hooks.get(key := (id(code), id(scope)))):
            self.charge_rewriting(code, "entries")
            found = rewritten(function)
            made = found if isinstance(found, str) else Hooks(self, found, scope)
            known = self._hooks.remember(key, (code, made))
        return known[1]

    def followed(
        self, function: Any, is_invited: bool = False
    ) -> "tuple[Any, Hooks | str | None]":
        """What to call in a function's place, and that one's hooks."""
        inner, args, kwargs = function, (), {}
        if type(function) is MethodType and type(function.__func__) is FunctionType:
            inner, args = function.__func__, (function.__self__,)
        elif type(function) is not FunctionType:
            inner, args, kwargs, is_jitted = unwrapped(function, (), {})
            is_invited |= is_jitted
        is_known = (
            type(inner) is FunctionType
            and (id(inner.__code__), id(inner.__globals__)) in self._hooks
        )
        body = (
            inner
            if is_known
            else body_of(inner, package_of(inner) if is_invited else self.home)
        )
        if not body:
            return function, None
        if isinstance(hooks := self.hooks_of(body), str):
            if is_invited:
                _warn_once(
                    f"{body.__qualname__} runs as written, since {hooks}", body.__code__
                )
                return functools.partial(body, *args, **kwargs), hooks
            return function, hooks
        made = hooked(body, hooks.function.code, hooks)
        return (
            functools.partial(made, *args, **kwargs) if args or kwargs else made
        ), hooks

    def new_entry(self, table: "Table", number: int) -> "Entry":
        return Entry(table, number)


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
    """A function's entries, for arguments of one scale."""

    def __init__(self, hooks: Hooks) -> None:
        self.hooks, function = hooks, hooks.function
        self.entries = [
            hooks.cache.new_entry(self, at) for at in range(len(function.statements))
        ]
        self.runs: list[Any] = [entry.run for entry in self.entries]
        self.follows: list[Any] = [entry.follow for entry in self.entries]
        self.is_on = [True] * len(function.loops)  # the first is for the whole function
        self.lists = self.runs, self.follows, self.is_on

    def close(self, number: int) -> None:
        """Has a statement run as written from now on."""
        self.runs[number], self.follows[number] = None, _unfollowed

    def open(self, number: int) -> None:
        entry = self.entries[number]
        if not entry.is_retired:
            self.runs[number], self.follows[number] = entry.run, entry.follow

    def retire(self, entry: "Entry") -> None:
        """Closes an entry for good, and its loop too if the others there are closed or rarely reached."""
        entry.is_retired = True
        self.close(entry.number)
        loop = entry.statement.loops[-1]
        others = self.entries[loop.first : loop.last]
        opened = (other for other in others if self.runs[other.number])
        if not any(
            x.readers or x.has_callee() or 8 * x.passes >= entry.passes for x in opened
        ):
            self.is_on[loop.number] = False


class Entry:
    """A statement from which traces start."""

    def __init__(self, table: Table, number: int) -> None:
        self.table, self.number = table, number
        self._cache, self._function = table.hooks.cache, table.hooks.function
        self.statement = self._function.statements[number]
        self.readers: tuple[Reader, ...] = ()
        self._scripts: ScriptTable = {}
        self._history = History()
        self._traces = 0
        self.passes = 0  # as written, since the last script
        # The passes after which it is traced: if the call has budget left, and in any case.
        self._due: tuple[float, float] = 2, 2
        self._waiting: tuple[Trace, bytes] | None = None
        self.reason = ""  # why no trace starts here
        self.is_retired = self._is_traced = self._is_busy = False
        self._looks_ahead = True  # to the rest of its loop, as a first trace does
        self._callees: set[Hooks] = set()
        self._covered: list[int] = []

    def run(self, cells: Cells) -> int:
        """Replays what it can, and gives the number of the statement that is to run next."""
        while self.readers and not strict_setting():
            for read in self.readers:
                if reads := read(cells, None):  # type: ignore[arg-type]
                    try:
                        end = self._resume(self._scripts, cells, reads)
                    except IndexError:  # nothing has changed, and NumPy will say which
                        return self.number
                    if type(end) is int:
                        return end
                    if end is True:
                        break
            else:
                break
        return self._miss(cells)

    def follow(self, function: Any) -> Any:
        """What this statement is to call in a function's place."""
        if self._is_traced and not self.reason:
            return function
        made, hooks = self._cache.followed(function)
        if type(hooks) is Hooks:
            self._callees.add(hooks)
        return made

    def has_callee(self) -> bool:
        return any(hooks.table and hooks.table.is_on[0] for hooks in [*self._callees])

    def _miss(self, cells: Cells) -> int:
        self.passes += 1
        if self.reason:
            if self.passes % costs.RETIREMENT == 0 and not self.has_callee():
                self._retire()
        elif self._is_due(cells) and not self._is_busy and not strict_setting():
            try:
                self._is_busy = True
                has_learnt = self._learn(cells)
            finally:
                self._is_busy = False
            if has_learnt:
                return self._first_run(cells)
        return self.number

    def _retire(self) -> None:
        self.table.retire(self)

    def _first_run(self, cells: Cells) -> int:
        # It is not traced again if even its new script misses.
        self._is_busy = True
        try:
            return self.run(cells)
        finally:
            self._is_busy = False

    def _is_due(self, cells: Cells) -> bool:
        has_budget = self._cache.budget > 0 or not self._cache.is_patient
        if self.passes > 1:
            return self.passes + self._steps_ahead(cells) >= self._due[not has_budget]
        scale = self._scale(cells)
        self._due = 2, costs.passes_to_trace(scale)
        if not _BROADCASTING.isdisjoint(self.statement.words):
            scale *= scale
        return scale >= costs.LARGE and (has_budget or self._due[1] <= 1)

    def _scale(self, cells: Cells) -> int:
        values = [*map(self.table.hooks.scope.get, self.statement.words)]  # type: ignore[arg-type]
        for cell in cells or ():
            with suppress(ValueError):  # it is empty
                values.append(cell.cell_contents)
        return costs.scale_of(values)

    def _steps_ahead(self, cells: Cells) -> int:
        """How often it will run in the rest of its loop, if that is known."""
        loop = self.statement.loops[-1]
        if not (loop.iterator and self._looks_ahead and self.statement.is_sure):
            return 0
        return operator.length_hint(
            cells[self._function.cells[loop.iterator]].cell_contents
        )

    def _learn(self, cells: Cells) -> bool:
        """Traces, and writes a script if that is worth it by now."""
        cache, found = self._cache, self._waiting_for(cells)
        if not found:
            scope, self._is_traced = self.table.hooks.scope, True
            found = trace(
                self._function, scope, cells, self.number, self._history, cache
            )
            if isinstance(found, Refusal):
                return self._give_up(found.reason, found.may_pass)
            self._cover(found)
        if found.gain <= 0 or not found.graph.instructions:
            return self._give_up(TOO_LITTLE, may_pass=True)
        cache.is_large |= found.work >= costs.LARGE // 4
        price = (
            len(found.graph.instructions) * costs.PLANNING
            + found.kernels * costs.KERNEL
        )
        needed = price / found.gain
        self._history.may_specialise = needed * costs.FIRST_SHARE < 1
        share = costs.FIRST_SHARE if self.passes == 1 else costs.SHARE
        passes = self.passes + self._steps_ahead(cells)
        if cache.is_patient and passes < needed * (share if cache.budget > 0 else 1):
            self._due = max(needed * costs.SHARE, self.passes + 1), needed
            self._looks_ahead = not self.readers
            self._waiting = found, self._fingerprint(found, cells)
            return False
        # What will have paid for itself takes nothing from the rest.
        cache.budget -= price * (passes < needed)
        return self._add(found, cells)

    def _waiting_for(self, cells: Cells) -> Trace | None:
        """The trace that was not yet worth a script, if nothing that it took for fixed has changed."""
        waiting, self._waiting = self._waiting, None
        is_current = (
            waiting
            and waiting[1]
            and waiting[1] == self._fingerprint(waiting[0], cells)
        )
        return waiting[0] if waiting and is_current else None

    def _fingerprint(self, found: Trace, cells: Cells) -> bytes:
        reads = found.reader(cells, None)  # type: ignore[arg-type]
        return backend_for(CPU).resume({}, cells, reads) if reads else b""  # type: ignore[no-any-return]

    def _add(self, found: Trace, cells: Cells) -> bool:
        self._traces += 1
        fingerprint = self._fingerprint(found, cells)
        if not fingerprint or self._traces > costs.MAX_TRACES:
            return self._give_up("what it reads keeps changing", may_pass=False)
        try:
            script = self._writer(found, found.reader(cells, None)).write()  # type: ignore[arg-type]
        except NoScript:
            return self._give_up("it cannot be replayed natively", may_pass=False)
        self._resume = backend_for(CPU).resume
        self._scripts[fingerprint] = (*self._scripts.get(fingerprint, ()), script)
        self.readers = tuple(dict.fromkeys([*self.readers, found.reader]))
        self.passes, self._looks_ahead = 0, False
        return True

    def _writer(self, found: Trace, reads: Any) -> ScriptWriter:
        return ScriptWriter(found, reads)

    def _cover(self, found: Trace) -> None:
        """No other trace need start among the statements that this one goes through."""
        for number in found.passed[1:]:
            if not self.table.entries[number].readers:
                self.table.close(number)
                self._covered.append(number)
        self.table.open(found.effects.end)

    def _give_up(self, reason: str, may_pass: bool) -> bool:
        """Tries again later, or else leaves the statement to run as written."""
        if may_pass and (self.readers or self.passes < costs.RETIREMENT):
            self._due = (max(8 * self.passes, 8),) * 2
            self._looks_ahead = False
        elif self.readers and self._traces <= costs.MAX_TRACES:
            self._due = (8 * self.passes + 1000,) * 2
        else:
            self.reason = reason
            for number in self._covered if reason != TOO_LITTLE else ():
                self.table.open(number)
        return False


TOO_LITTLE = "there is too little to fuse"


def _unfollowed(function: Any) -> Any:
    return function


@functools.lru_cache(MAX_FUNCTIONS)
def _warn_once(reason: str, code: CodeType) -> None:
    logging.getLogger("lanefuse").warning("lanefuse.jit: %s", reason)
