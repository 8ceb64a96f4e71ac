"""Remembered traces, each with the guards under which it holds. A static one has no symbols."""

import functools
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from ..arrays.pending import NeedsTorch
from ..core.bounded import BoundedDict
from ..core.symbols import ShapeEnv, is_variable, substituted, symbols_in
from ..execution.aliasing import WriteGuard
from ..execution.program import (
    Executable,
    Program,
    Values,
    dialect_of_device,
    program_for,
)
from ..execution.stored_plans import stored_plan
from ..watching.guards import Guards, Reader, Reads, no_reads
from . import signatures
from .calls import Arguments, Speculation, Traced
from .results import Finisher
from .scripts import CapturedCall
from .signatures import Signature

MAX_TRACES, MAX_FITTINGS = 32, 64


class Surroundings(NamedTuple):
    """What a reader gave for one call."""

    reads: Reads
    signature: Signature
    memories: Values  # of the outside arrays

    @classmethod
    def of(cls, reads: Reads | None) -> "Surroundings | None":
        if reads is None or not all(map(is_variable, reads[0] or ())):
            return None
        fixed = reads[1][1:] if isinstance(reads[1], tuple) else ()
        try:
            return cls(reads, *signatures.of_call(fixed, {}))
        except RecursionError:  # a container that holds itself, where a number was
            return None


class Trace:
    """A remembered trace. With nothing traced, it tells that the function cannot be replayed."""

    def __init__(
        self, traced: Traced | None, guards: Guards | None, env: ShapeEnv | None
    ) -> None:
        self.traced, self.env = traced, env or ShapeEnv([])
        self.reader: Reader = guards.reader() if guards else no_reads
        self.signature: Signature | None = None  # of what the reader must give
        self.may_learn, self.is_captured = True, False
        self._fittings: BoundedDict[object, tuple[Program, Finisher]]
        self._fittings = BoundedDict(MAX_FITTINGS)

    @functools.cached_property
    def _shaping(self) -> list[int]:
        """The symbols that its graph and results hold."""
        assert self.traced
        parts = (self.traced.graph, self.traced.results) if self.env.variables else ()
        return sorted({symbol.number for symbol in symbols_in(parts)})

    def require_surroundings(self, guards: Guards | None) -> Surroundings:
        """Requires, from now on, surroundings like those in which it was traced."""
        fixed = (*guards.scalars.values(), *guards.arrays.values()) if guards else ()
        self.signature, memories = signatures.of_call(fixed, {})
        return Surroundings((None, fixed), self.signature, memories)

    def accepts(self, now: Surroundings) -> bool:
        is_same = now.signature == self.signature
        return is_same and (not self.traced or self.traced.assumptions.hold())

    def fitted(self, table: list[float]) -> tuple[Program, Finisher]:
        """The program for these values of the symbols, and what makes its results."""
        key = repr([table[at] for at in self._shaping]) if self._shaping else None
        if known := self._fittings.get(key):
            return known
        assert self.traced
        graph, _, results, *_ = self.traced
        if key:
            graph, results = substituted((graph, results), table)
        made = program_for(graph, results.caller.owner), results.finisher()
        return self._fittings.remember(key, made)


class Match(NamedTuple):
    """A trace that holds for a call."""

    trace: Trace
    surroundings: Surroundings
    variables: list[float]
    table: list[float]  # each symbol's value
    is_new: bool = False

    def values(self, arguments: Values, table: Sequence[object]) -> Values:
        assert self.trace.traced
        return self.trace.traced.values(arguments, self.surroundings.memories, table)

    def capture(self, arguments: Values, ran: Executable | None) -> CapturedCall:
        """The call, for a script. One that ran gives a script for these very sizes.

        One that has yet to run is planned in symbols, so the planner adds guards too.
        """
        trace, env = self.trace, None
        assert trace.traced
        graph, _, results, assumptions, outside_slots = trace.traced
        if ran:
            values = self.values(arguments, ())
            plan, guard = ran.plan, trace.fitted(self.table)[0].guard
        else:
            trace.is_captured = True
            env, table = trace.env.repeated(self.variables)
            graph, results = substituted((graph, results), table)
            values = self.values(arguments, table)
            plan = stored_plan(graph, dialect_of_device, env)
            guard = WriteGuard.of(graph)
        slots = [*range(len(arguments)), *outside_slots]
        return CapturedCall(plan, guard, values, results, assumptions, env, ran, slots)


class Traces:
    """The traces of one signature, the newest first."""

    def __init__(self, references: list[object]) -> None:
        # Their callbacks drop these traces when an object in the signature dies.
        self._references, self.takes_symbols = references, True
        self._all: deque[Trace] = deque(maxlen=MAX_TRACES)

    def find(self, call: Arguments, variables: list[float]) -> Match | None:
        read: dict[Reader, Surroundings | None] = {}
        for trace in tuple(self._all):
            if (reader := trace.reader) not in read:
                read[reader] = Surroundings.of(reader(*call))
            if (now := read[reader]) and trace.accepts(now):
                given = [*variables, *(now.reads[0] or ())]
                if (table := trace.env.evaluate(given)) is not None:
                    return Match(trace, now, given, table)
        return None

    def add(self, speculation: Speculation) -> Match:
        """Remembers the trace of a call, and gives its match with that call.

        If torch must follow an outside array, this raises, and so will `find` from now on.
        """
        traced, guards, env = speculation
        trace = Trace(traced if isinstance(traced, Traced) else None, guards, env)
        self._all.appendleft(trace)
        if isinstance(traced, NeedsTorch):
            raise NeedsTorch
        now = trace.require_surroundings(guards)
        variables = [symbol.value for symbol in trace.env.variables]
        table = [symbol.value for symbol in trace.env.symbols]
        return Match(trace, now, variables, table, is_new=True)

    def note_refusal(self) -> None:
        """Notes a call that ran only on plain numbers. One odd call must not spoil the rest."""
        self.takes_symbols = bool(self._all)
