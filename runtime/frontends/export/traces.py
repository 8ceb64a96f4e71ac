"""An exported function's parameters, and its trace for some values of their sizes."""

import inspect
import math
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeGuard, TypeVar, cast

import numpy as np

from lanefuse.generated.model import Op

from ...arrays import interop
from ...arrays.tensor import Tensor, is_traced, layout_of, parts_of
from ...core import nesting, views
from ...core.layout import Layout, in_c_order
from ...core.symbols import is_variable, known_equal
from ...ir.graph import Instruction
from ...tracing.calls import Arguments, Speculator, Traced
from ...tracing.fuse import Fused, tracing_of
from ...tracing.recorder import recording
from ...watching.operands import as_real_tensor
from ...watching.speculation import Unreplayable
from ...watching.stores import Outcome, holds_traced
from .shape_envs import ExportEnv

T = TypeVar("T")
# A parameter's number, and one of its axes. A number has the axis 0.
ParameterAxis = tuple[int, int]
# What a function sees of a parameter.
Argument = Layout | float


class Exported(NamedTuple):
    name: str
    function: Callable[..., object]
    example: tuple[object, ...]
    is_dynamic: bool
    admit: Callable[[object], object]
    # The arrays among those it captures that go in a file, by name. They are in C order.
    weights: Mapping[str, np.ndarray] = {}

    @classmethod
    def of(
        cls, fused: Fused[T], example: tuple[object, ...], name: str | None
    ) -> "Exported":
        function, is_dynamic, admit = tracing_of(fused)
        name = getattr(function, "__name__", "") if name is None else name
        return cls(name, function, example, is_dynamic, admit)

    @property
    def doc(self) -> str:
        function = getattr(self.function, "func", self.function)  # of a partial
        doc = function.__doc__ if inspect.isroutine(function) else None
        return inspect.cleandoc(doc or "")

    def leaves(self) -> Iterator[tuple[str, object]]:
        """The arguments, flattened and labelled, with each array as its layout."""
        for name, argument in zip(self._names(), self.example, strict=False):
            for label, leaf in labelled(name, argument):
                tensor = self.admit(leaf)
                yield label, layout_of(tensor) if isinstance(tensor, Tensor) else leaf

    def parameters(self) -> list[tuple[str, Argument]]:
        """The leaves that C passes. The rest are built in."""
        return [(label, leaf) for label, leaf in self.leaves() if is_passed(leaf)]

    def _names(self) -> Iterator[str]:
        rest = "argument"
        with suppress(ValueError):
            for parameter in inspect.signature(self.function).parameters.values():
                if parameter.kind is parameter.VAR_POSITIONAL:
                    rest = parameter.name
                if parameter.kind > parameter.POSITIONAL_OR_KEYWORD:
                    break
                yield parameter.name
        yield from (f"{rest}/{number}" for number in range(len(self.example)))


def layouts_in(arguments: Sequence[Argument]) -> dict[int, Layout]:
    return {at: leaf for at, leaf in enumerate(arguments) if isinstance(leaf, Layout)}


def is_passed(leaf: object) -> TypeGuard[Argument]:
    return isinstance(leaf, Layout) or is_variable(leaf)


def labelled(name: str, value: object) -> Iterator[tuple[str, object]]:
    if (items := nesting.children(value)) is None:
        yield name, value
        return
    for key, item in zip(getattr(value, "_fields", items), items.values(), strict=True):
        yield from labelled(f"{name}/{key}", item)


def dense_arguments(
    examples: Sequence[Argument],
    variables: Mapping[ParameterAxis, int],
    values: Sequence[object],
) -> list[Argument]:
    """Arguments in C order with these values for the variables. Other axes keep their sizes."""
    numbers = cast(Sequence[int], values)

    def seen(at: int, example: Argument) -> Argument:
        if not isinstance(example, Layout):
            return numbers[variables[at, 0]]
        axes = enumerate(example.shape)
        shape = [
            numbers[variables[at, axis]] if (at, axis) in variables else size
            for axis, size in axes
        ]
        return in_c_order(tuple(shape), example.dtype, example.device)

    return [seen(*numbered) for numbered in enumerate(examples)]


class ExportTrace(NamedTuple):
    """A trace, and what an export needs to name its parts."""

    traced: Traced
    # The results are whole buffers of their own, in C order.
    labels: list[str]
    # For each instruction's op and first result's slot: where the user's code recorded it.
    places: dict[tuple[object, int], str]


def trace(
    exported: Exported, arguments: Sequence[Argument], env: ExportEnv
) -> ExportTrace:
    """Traces the function on these arguments, within `env.tracing()`."""
    recorder, labels = _ExportRecorder(arguments, env), list[str]()

    def record(call: Arguments) -> tuple[Tensor, ...]:
        made: dict[int, Tensor] = {}
        function = exported.function
        returned = recorder.watch(
            function, call, lambda given: recorder.call(function, *given)
        )
        for label, leaf in labelled("result", recorder.result_of(returned)):
            if leaf is not None:
                labels.append(label)
                result = _as_own_buffer(label, exported.admit(leaf), made)
                made[recorder.slot_of(result)] = result
        return (*made.values(),)

    try:
        traced = recorder.trace(record, (exported.example, {}), exported.admit)
    except Unreplayable as refusal:
        recorder.undo()
        raise ValueError(
            f"export: a package cannot replay the function, because of {refusal}"
        ) from None
    except BaseException:
        recorder.undo()
        raise
    return ExportTrace(traced, labels, recorder.places)


def _as_own_buffer(label: str, result: object, taken: Mapping[int, Tensor]) -> Tensor:
    if not isinstance(result, Tensor):
        raise TypeError(
            f"export: results are arrays, and {label} is of type {result.__class__.__name__}"
        )
    _, layout, offset = parts_of(result)
    slot = recording().slot_of(result)
    if slot in taken or not known_equal(offset, 0):
        return result.clone()
    buffer = recording().slots[slot]
    is_whole = buffer and known_equal(buffer.nbytes, layout.nbytes)
    return result if is_whole and layout.is_known_contiguous else result.clone()


class _ExportRecorder(Speculator):
    """Outside arrays are constants, and so is what their own library computes from them."""

    is_exported = True

    def __init__(self, arguments: Sequence[Argument], env: ExportEnv) -> None:
        super().__init__(None, None)
        self._given, self._env = iter(arguments), env
        self._reshapes: list[tuple[Tensor, Tensor]] = []
        self.places: dict[tuple[object, int], str] = {}

    def vary(self, given: T) -> T:
        return next(self._given) if is_passed(given) else given  # type: ignore[return-value]

    def outside_array(self, array: object) -> Tensor:
        library = interop.origin_of(array)
        return interop.with_origin(as_real_tensor(array), library)

    def will_read(self, array: object) -> None:
        assert self.monitor
        self.monitor.operands.max_guarded_bytes = math.inf

    def result_of(self, returned: object) -> object:
        """A package has nowhere to store anything."""
        assert self.monitor
        if type(returned) is not Outcome:
            return returned
        if self.monitor.outside.has_updates or holds_traced(returned.stores):
            self.cannot_replay("it stores a value outside; return that instead")
        assert self.real_call
        args, kwargs = self.real_call
        return returned._replace(stores=()).finish(args, kwargs, converts=False)

    def add(self, instruction: Instruction) -> None:
        frame, ours = sys._getframe(), ("lanefuse.", "numpy.")
        while frame.f_back and frame.f_globals.get("__name__", "").startswith(ours):
            frame = frame.f_back
        place = f"{frame.f_code.co_filename}, line {frame.f_lineno}"
        self.places[instruction.op, instruction.results[0].slot] = place
        super().add(instruction)

    def note_reshape(self, source: Tensor, copy: Tensor) -> None:
        self._reshapes.append((source, copy))

    def writing(self, culprit: Op, destination: Tensor) -> object:  # type: ignore[override]
        if not is_traced(destination):
            raise ValueError(
                "export: the function writes an array that it was not given; pass that as an argument"
            )
        written = parts_of(destination)[0]
        # Only a write shows that a reshape copied, so only now does that need guards.
        for source, copy in self._reshapes:
            if any(parts_of(tensor)[0] is written for tensor in (source, copy)):
                outer, self._env.is_exact = self._env.is_exact, True
                views.reshape(layout_of(source), copy.shape)
                self._env.is_exact = outer
        return super().writing(culprit, destination)
