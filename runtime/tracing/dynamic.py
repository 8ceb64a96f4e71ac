"""Traces that hold for many sizes and numbers, which the function sees as symbols."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from ..arrays import interop
from ..arrays.tensor import layout_of
from ..core import nesting
from ..core.bounded import BoundedDict
from ..core.layout import Layout
from ..core.symbols import Ledger, Symbol, is_variable, substituted, symbols_in
from ..execution.aliasing import WriteGuard
from ..execution.program import Program, Values, dialect_of_device, program_for
from ..planner.plan import plan
from . import signatures
from .calls import Arguments, CallRecorder, Traced
from .recipes import Lesson
from .results import Finisher
from .signatures import Signature

T = TypeVar("T")

MAX_GENERALS, MAX_FITTINGS = 32, 64


def signature_of(call: Arguments) -> tuple[Signature, list[float]]:
    """Less its variables, which come second: numbers, and each axis's size and stride."""
    variables: list[float] = []

    def outline(leaf: Any) -> object:
        if library := interop.library_of(leaf):
            shape, strides, dtype, device = layout_of(library.as_tensor(leaf))
            variables.extend(
                it for axis in zip(shape, strides, strict=True) for it in axis
            )
            return (
                type(leaf),
                len(shape),
                dtype,
                device,
                library.product_dtype(dtype, device),
            )
        if is_variable(leaf):
            variables.append(leaf)
            return Symbol, type(leaf)
        return leaf

    return signatures.of_call(*nesting.map_leaves(call, outline))[0], variables


class _SymbolicRecorder(CallRecorder):
    def __init__(self, ledger: Ledger) -> None:
        super().__init__(None)
        self._variables: Iterator[Any] = iter(ledger.symbols[: ledger.variables])
        self.must_run_at_once = False

    def vary(self, given: T) -> T:
        if isinstance(given, Layout):
            axes = [next(self._variables) for _ in range(2 * len(given.shape))]
            return given._replace(shape=tuple(axes[::2]), strides=tuple(axes[1::2]))
        return next(self._variables) if is_variable(given) else given

    def wrote_borrowed(self) -> None:
        self.must_run_at_once = True


class General:
    """A trace in symbols, and the guards under which it holds."""

    def __init__(self, traced: Traced, ledger: Ledger) -> None:
        self.traced, self.ledger = traced, ledger
        # Not until a second trace has the same doubts, if it has any.
        self.is_trusted, self.may_learn = not traced.doubts, True
        shaping = symbols_in((traced.graph, traced.results))
        self._shaping = sorted({each.number for each in shaping})
        self._fittings: BoundedDict[object, tuple[Program, Finisher]] = BoundedDict(
            MAX_FITTINGS
        )

    @classmethod
    def trace(
        cls,
        function: Callable[[Arguments], object],
        call: Arguments,
        admit: Callable[[object], object],
        variables: list[float],
    ) -> "General | None":
        """Nothing runs. None if it takes plain numbers to go on, or to say what is wrong."""
        recorder = _SymbolicRecorder(ledger := Ledger(variables))
        try:
            with ledger.tracing():
                traced = recorder.trace(function, call, admit)
        except Exception:
            return None
        return None if recorder.must_run_at_once else cls(traced, ledger)

    def fitted(self, table: list[float]) -> tuple[Program, Finisher]:
        """To the symbols' values."""
        key = repr([table[each] for each in self._shaping])
        if known := self._fittings.get(key):
            return known
        graph, results = substituted((self.traced.graph, self.traced.results), table)
        made = program_for(graph, results.caller.owner), results.finisher()
        return self._fittings.remember(key, made)

    def lesson(self, variables: list[float], arrays: Values) -> Lesson:
        """It is planned in symbols, so the planner's own conditions become guards too."""
        ledger, table = self.ledger.repeated(variables)
        graph, rest, results = substituted(self.traced[:3], table)
        steps, guard = plan(graph, dialect_of_device), WriteGuard.of(graph)
        return Lesson(
            steps, guard, arrays + rest, results, self.traced.assumptions, ledger
        )


class Generals:
    """Those of one signature, the newest first."""

    def __init__(self, watchers: list[object], takes_symbols: bool = True) -> None:
        self._watchers, self.takes_symbols = watchers, takes_symbols
        self._all: deque[General] = deque(maxlen=MAX_GENERALS)

    def find(
        self, variables: list[float], trace: Callable[[list[float]], General | None]
    ) -> tuple[General, list[float], bool] | None:
        """One that holds, its symbols' values, and whether it had to be traced."""
        doubts = None
        for each in tuple(self._all):
            table = each.ledger.evaluate(variables)
            if table is not None and each.traced.assumptions.hold():
                if each.is_trusted:
                    return each, table, False
                doubts = substituted(each.traced.doubts, table)
                break
        if (made := trace(variables)) is None:
            return None
        table = [each.value for each in made.ledger.symbols]
        made.is_trusted |= doubts == substituted(made.traced.doubts, table)
        self._all.appendleft(made)
        return made, table, True

    def note_refusal(self) -> None:
        """Of a call that ran on plain numbers alone. One odd call must not spoil the rest."""
        self.takes_symbols = bool(self._all)
