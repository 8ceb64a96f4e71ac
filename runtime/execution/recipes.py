"""Lets native code repeat a warm call on the CPU.

`replay` gives the call's result, or else the signature of its arguments as bytes, under
which `learn` can file a recipe. A signature holds an array's layout and a float's value,
and of any other object only its identity.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from lanefuse.generated.model import Op

from ..arrays.tensor import Tensor
from ..backends.devices import CPU, backend_for
from ..backends.interface import Repetition, View
from ..core.bounded import BoundedDict
from ..core.dtypes import DType
from ..planner.plan import Plan
from .program import Executable, Program

Recipes = BoundedDict[bytes, tuple[Any, ...]]

Returned = int | View

# A recipe holds all its buffers at once. With more than this, its kernels dwarf Python.
MAX_INTERMEDIATE_BYTES = 1 << 20

ARRAY_TYPES = (np.ndarray, Tensor)


class _Separator:
    pass


# Among a call's arguments: what follows is `out`, and the call has no recipe.
OUT, UNDESCRIBED = _Separator(), object()
# A recipe keeps these alive, so the same identity means the same value.
_UNCHANGING = {int, bool, str, type, type(None), DType, Op, _Separator}
_DESCRIBED = {*ARRAY_TYPES, float, *_UNCHANGING}

# replay(recipes, floats_matter, *arguments). It finds nothing until there is a CPU.
replay: Callable[..., Any] = lambda *_: b""  # noqa: E731


class Learner:
    """For one program, and one arrangement of the arguments that its slots come from."""

    def __init__(
        self, program: Program, results: Returned | list[Returned] | None
    ) -> None:
        """The results are slots, or views of them. None stands for a call that gives None."""
        self._program, self._results = program, results
        self._recipe: tuple[Any, ...] | None = None
        self.is_hopeless = False

    def learn(
        self,
        recipes: Recipes,
        signature: bytes,
        arguments: Sequence[Any],
        sources: Sequence[int | None],
        values: list[Any],
        executable: Executable,
    ) -> None:
        """The first slots come from the arguments at `sources`, and others from `values`."""
        global replay
        if executable is not self._program.unaliased:
            return
        if not can_describe(arguments):
            return
        # Without a source, a slot's value may differ from one signature to the next.
        if self._recipe is None or None in sources:
            self._recipe = self._write(arguments, sources, values, executable)
            self.is_hopeless = self._recipe is None
        if self._recipe:
            replay = backend_for(CPU).replayer()
            if signature:
                recipes.remember(signature, (*self._recipe, [*map(_held, arguments)]))

    def _write(
        self,
        arguments: Sequence[Any],
        sources: Sequence[int | None],
        values: list[Any],
        executable: Executable,
    ) -> tuple[Any, ...] | None:
        kinds = {type(each) for each in arguments} & {*ARRAY_TYPES}
        (layouts, steps, _), runs = executable.plan, executable.launches
        results = -1 if self._results is None else self._results
        returned = results if isinstance(results, list) else [results]
        # Equal views may be distinct results.
        views = {id(each): each for each in returned if isinstance(each, View)}
        if (
            not kinds
            or runs is None
            or not _is_repeatable(executable.plan, views.values())
        ):
            return None
        guard = self._program.guard
        numbers = {slot: at for slot, at in enumerate(sources) if at is not None}
        given = [
            slot
            for slot, layout in enumerate(layouts)
            if layout is None and slot not in numbers
        ]
        # The arguments' flags are in the signature, but a captured array's are not.
        if guard and not guard.written.isdisjoint(given):
            return None
        allocated = [slot for step in steps for slot in step.allocates]
        others = [-1, *given, *allocated]
        numbers |= {slot: len(arguments) + at for at, slot in enumerate(others)}

        def number(each: Returned) -> int:
            if isinstance(each, View):
                return len(arguments) + len(others) + [*views].index(id(each))
            return numbers[each]

        call = Repetition(
            (None, *(values[slot] for slot in given)),
            [layout for slot in allocated if (layout := layouts[slot])],
            [each._replace(of=numbers[each.of]) for each in views.values()],
            Tensor in kinds,
            [
                (run, [numbers[slot] for slot in step.slots])
                for run, step in zip(runs, steps, strict=True)
            ],
            [*map(number, results)] if isinstance(results, list) else number(results),
            (
                [
                    (numbers[a], numbers[b], low, high)
                    for a, b, low, high in guard.hazards()
                ]
                if guard
                else []
            ),
        )
        return backend_for(CPU).recipe(call)


def _is_repeatable(plan: Plan, views: Iterable[View]) -> bool:
    intermediates = [plan.slots[slot] for step in plan.steps for slot in step.releases]
    return (
        all(step.group.device == CPU for step in plan.steps)
        and all(each.layout.device == CPU and each.layout.size for each in views)
        and sum(each.nbytes for each in intermediates if each) <= MAX_INTERMEDIATE_BYTES
    )


def can_describe(arguments: Sequence[Any]) -> bool:
    return _DESCRIBED.issuperset(map(type, arguments))


def _held(argument: Any) -> Any:
    """The object whose identity is in the signature."""
    if type(argument) is Tensor:
        return argument._layout
    return argument.dtype if type(argument) is np.ndarray else argument
