"""What all scripts share: how they read a call's arguments, and what they check."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from lanefuse.generated.model import Op

from ...arrays import interop
from ...arrays.library import unchanged
from ...arrays.tensor import Tensor, layout_of
from ...backends.interface import ALL_VARY, NONE_VARY, Script, ScriptBuilder, Word
from ...core.dtypes import DType
from ...core.symbols import ShapeEnv
from ...execution.aliasing import WriteGuard
from ...execution.program import Executable, Values
from ...planner.plan import Event, Plan
from .. import signatures
from ..assumptions import Assumptions
from ..results import Results, Returned

# A script keeps these alive, so the same identity means the same value.
_UNCHANGING = {bool, str, type, type(None), DType, Op}


class NoScript(Exception):
    pass


class CapturedCall(NamedTuple):
    """All that a call did, from which a script can repeat it."""

    plan: Plan
    guard: WriteGuard | None
    values: Values  # with a symbol for each number that varies
    results: Results
    assumptions: Assumptions | None = None
    env: ShapeEnv | None = None
    executable: Executable | None = None  # of the plan, unless that has symbols
    slots: Sequence[int] = range(sys.maxsize)  # of the call's arrays, in order


class Writer(ABC):
    """Writes the script of one captured call."""

    def __init__(
        self, builder: ScriptBuilder, captured: CapturedCall, varies: int
    ) -> None:
        self.builder, self.captured, self.varies = builder, captured, varies
        variables = captured.env.variables if captured.env else ()
        self.variables: Iterator[object] = iter(variables)
        self.watched: list[object] = []
        # By slot.
        self.arrays: dict[int, Any] = {}
        self.objects: dict[int, Word] = {}
        self.addresses: dict[int, Word] = {}

    def read_call(self, arguments: Sequence[object]) -> None:
        """Reads the arguments in the order that native code does. Nothing varies in the last argument."""
        for argument in arguments[:-1]:
            self._read(argument, self.varies)
        self._read(arguments[-1], NONE_VARY)

    def _read(self, value: Any, varies: int) -> None:
        builder, kind = self.builder, type(value)
        if kind is np.ndarray or kind is Tensor or kind in torch_types():
            self.read_array(value, varies)
        elif kind is float or kind is int:
            if varies == ALL_VARY or kind is float and varies != NONE_VARY:
                builder.read(next(self.variables))
        elif kind is dict:
            for name, item in value.items():
                self._identify(name, type(name) is int)
                self._read(item, varies)
        elif kind is list or isinstance(value, tuple):
            builder.constant(kind)
            for item in value:
                self._read(item, varies)
        else:
            self._identify(value)

    def agrees_with(self, fingerprint: bytes) -> bool:
        """Whether native code read every array. It knows an older torch's only by identity."""
        words = set(memoryview(fingerprint).cast("Q"))
        return words.isdisjoint(map(id, self.arrays.values()))

    def write(self) -> Script:
        builder, captured, results = self.builder, self.captured, self.captured.results
        if results.numbers:
            raise NoScript
        if not results.arrays and type(results.build()) is bytes:  # as a fingerprint is
            raise NoScript
        if captured.assumptions:
            builder.expect(builder.call(captured.assumptions.hold), True)
        arrays = [*self.arrays.values()]
        for library in {*map(interop.library_of, arrays)}:
            if not library or (conditions := library.conditions(arrays)) is None:
                raise NoScript
            for ask, at, answer in conditions:
                given = [] if at is None else [self.objects[captured.slots[at]]]
                builder.expect(builder.call(ask, *given), answer)
        self.write_plan()
        made = [
            self.result(array) if array.argument is None else self.object_in(array.slot)
            for array in results.arrays
        ]
        is_alone = results.build is unchanged
        result = made[0] if is_alone else builder.call(results.build, *made)
        return builder.finish(result, captured.env)

    def write_plan(self) -> None:
        if self.captured.guard:
            self.check_writes(self.captured.guard)
        handlers = {
            Event.ALLOCATE: self.allocate,
            Event.RUN: self.run,
            Event.RELEASE: self.release,
        }
        for event, number in self.captured.plan.walk():
            handlers[event](number)

    @abstractmethod
    def check_writes(self, guard: WriteGuard) -> None: ...

    @abstractmethod
    def allocate(self, slot: int) -> None: ...

    @abstractmethod
    def run(self, number: int) -> None: ...

    @abstractmethod
    def release(self, slot: int) -> None: ...

    @abstractmethod
    def result(self, returned: Returned) -> Word: ...

    def read_array(self, array: Any, varies: int) -> None:
        builder, slot = self.builder, self.captured.slots[len(self.arrays)]
        self.arrays[slot] = array
        self.objects[slot], self.addresses[slot] = builder.read(), builder.read()
        if varies == ALL_VARY:
            for _ in range(2 * array.ndim):
                builder.read(next(self.variables))
        elif type(array) is Tensor:
            builder.constant(layout_of(array))
        builder.constant(array.dtype)

    def _identify(self, value: object, is_unchanging: bool = False) -> None:
        if is_unchanging or type(value) in _UNCHANGING or isinstance(value, np.dtype):
            self.builder.constant(value)
        elif signatures.is_known_by_identity(value):
            self.watched.append(value)
        else:
            raise NoScript

    def object_in(self, slot: int) -> Word:
        if slot not in self.objects:
            self.objects[slot] = self.builder.constant(self.captured.values[slot])
        return self.objects[slot]


def torch_types() -> Sequence[type]:
    torch: Any = sys.modules.get("torch")
    return (torch.Tensor, torch.nn.Parameter) if hasattr(torch, "nn") else ()
