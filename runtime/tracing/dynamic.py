"""Traces that hold for many sizes and numbers, which the function sees as symbols."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from ..arrays import interop
from ..arrays.tensor import layout_of
from ..core import nesting
from ..core.bounded import BoundedDict
from ..core.layout import Layout
from ..core.symbols import Ledger, Symbol, is_variable, substituted
from ..execution.aliasing import WriteGuard
from ..execution.program import Program, Values, dialect_of_device, program_for
from ..planner.plan import plan
from . import signatures
from .calls import Arguments, CallRecorder, Traced
from .recipes import Lesson
from .results import Finisher
from .signatures import Signature

T = TypeVar("T")

MAX_FITTINGS = 64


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


class _Noting(list[Any]):
    """A table that notes which of its entries are asked for."""

    def __getitem__(self, number: Any) -> Any:
        self.append(number)


class General:
    """A trace in symbols, and the guards under which it holds."""

    def __init__(self, traced: Traced, ledger: Ledger) -> None:
        self.traced, self.ledger = traced, ledger
        # Not until a second trace has the same doubts, if it has any.
        self.is_trusted, self.may_learn = not traced.doubts, True
        substituted((traced.graph, traced.results), noted := _Noting())
        self._shaping = sorted(set(noted))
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
            traced = recorder.trace(function, call, admit)
        except Exception:
            return None
        finally:
            ledger.is_open = False
        return None if recorder.must_run_at_once else cls(traced, ledger)

    def fitted(self, table: list[Any]) -> tuple[Program, Finisher]:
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
