"""Lets native code repeat a warm call that is one launch on the CPU.

`replay` gives the call's result, or else the signature of its arguments as bytes, under
which `learn` can file a recipe. A signature holds an array's layout and a float's value,
and of any other object only its identity.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lanefuse.generated.model import Op

from .backends.interface import Repetition
from .bounded import BoundedDict
from .devices import CPU, backend_for
from .dtypes import DType
from .program import Executable, Program
from .tensor import Tensor

Recipes = BoundedDict[bytes, tuple[Any, ...]]

ARRAY_TYPES = (np.ndarray, Tensor)
# A recipe keeps these alive, so the same identity means the same value.
_UNCHANGING = {int, bool, str, type, type(None), DType, Op}
_DESCRIBED = {*ARRAY_TYPES, float, *_UNCHANGING}

# replay(recipes, floats_matter, *arguments). It finds nothing until there is a CPU.
replay: Callable[..., Any] = lambda *_: b""  # noqa: E731


class Learner:
    """For one program, and one arrangement of the arguments that its slots come from."""

    def __init__(self, program: Program, results: int | list[int] | None) -> None:
        """The results are slots; None stands for a call that gives None."""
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
        if not kinds or executable.only_launch is None:
            return None
        (step,), layouts = executable.plan.steps, executable.plan.slots
        guard = self._program.guard
        numbers = {slot: at for slot, at in enumerate(sources) if at is not None}
        given = [
            slot
            for slot, layout in enumerate(layouts)
            if layout is None and slot not in numbers
        ]
        numbers |= {
            slot: len(arguments) + at
            for at, slot in enumerate([-1, *given, *step.allocates])
        }
        # The arguments' flags are in the signature, but a captured array's are not.
        if guard and not guard.written.isdisjoint(given):
            return None
        results = -1 if self._results is None else self._results
        call = Repetition(
            (None, *(values[slot] for slot in given)),
            [layout for slot in step.allocates if (layout := layouts[slot])],
            Tensor in kinds,
            [numbers[slot] for slot in step.slots],
            (
                numbers[results]
                if isinstance(results, int)
                else [numbers[each] for each in results]
            ),
            [(numbers[a], numbers[b], *distances) for a, b, *distances in guard.hazards()] if guard else [],  # type: ignore[misc]
        )
        return backend_for(step.group.device).recipe(executable.only_launch, call)


def can_describe(arguments: Sequence[Any]) -> bool:
    return _DESCRIBED.issuperset(map(type, arguments))


def _held(argument: Any) -> Any:
    """The object whose identity is in the signature."""
    if type(argument) is Tensor:
        return argument._layout
    return argument.dtype if type(argument) is np.ndarray else argument
