"""Lets native code repeat a warm call on the CPU.

`replay` gives the call's result, or else a fingerprint of its arguments, under which a
recipe can be filed unless it is empty. It holds an array's layout, a float's bits and
any other object's identity, so equal fingerprints imply equal signatures.
"""

from collections.abc import Sequence

import numpy as np

from lanefuse.generated.model import Op

from ..arrays.tensor import Tensor, layout_of
from ..backends.devices import CPU, backend_for
from ..backends.interface import Recipe, Repetition, Replayer, ResultView
from ..core.bounded import BoundedDict
from ..core.dtypes import DType
from ..core.overlap import overlaps_itself
from ..execution.program import Executable, Program, Values
from ..planner.plan import Plan, Step

Recipes = BoundedDict[bytes, Recipe]
Returned = int | ResultView

# A recipe holds all its buffers at once. With more than this, its kernels dwarf Python.
MAX_INTERMEDIATE_BYTES = 1 << 20


class _Separator:
    pass


# Among a call's arguments: what follows is `out`, and the call has no recipe.
OUT, UNDESCRIBED = _Separator(), object()
_ARRAYS = {np.ndarray, Tensor}
# A recipe keeps these alive, so the same identity means the same value.
_UNCHANGING = {int, bool, str, type, type(None), DType, Op, _Separator}
_DESCRIBED = {*_ARRAYS, float, *_UNCHANGING}

# Until a call is learnt, it gives a fingerprint that no later call has.
replay: Replayer = lambda recipes, floats_matter, /, *arguments: b"?"  # noqa: E731


class Learner:
    """For one program, whose first slots are its arguments' arrays."""

    def __init__(
        self,
        program: Program,
        results: Returned | list[Returned] | None,
        takes_floats: bool = False,
    ) -> None:
        """The results are slots, or views of them. None stands for a call that gives None.

        If it takes floats, the arguments' numbers have the next slots.
        """
        self._program, self._takes_floats = program, takes_floats
        self._results = -1 if results is None else results
        self._is_hopeless = False

    def learn(
        self, arguments: Sequence[object], values: Values, executable: Executable
    ) -> Recipe | None:
        """From a call that has just run."""
        global replay
        is_usual = executable is self._program.executables.get(())
        if self._is_hopeless or not is_usual or not can_describe(arguments):
            return None
        call = self._repetition(arguments, values, executable)
        if not (recipe := call and backend_for(CPU).recipe(call)):
            self._is_hopeless = True
            return None
        replay = backend_for(CPU).replayer(Tensor)
        return *recipe, [*map(_held, arguments)]

    def _sources(self, arguments: Sequence[object]) -> dict[int, int]:
        """The argument that each slot comes from. Any other slot's value is a constant."""
        kinds = [*map(type, arguments)]
        places = [at for at, kind in enumerate(kinds) if kind in _ARRAYS]
        if self._takes_floats:
            places += (at for at, it in enumerate(kinds) if it in (bool, int, float))
        return {it: at for it, at in enumerate(places) if kinds[at] not in (bool, int)}

    def _repetition(
        self, arguments: Sequence[object], values: Values, executable: Executable
    ) -> Repetition | None:
        plan, runs, guard = executable.plan, executable.launches, self._program.guard
        results = self._results
        returned = results if isinstance(results, list) else [results]
        # Equal views may be distinct results.
        views = {id(each): each for each in returned if isinstance(each, ResultView)}
        numbers = dict[int | str, int](self._sources(arguments).items())
        given = (slot for slot, layout in enumerate(plan.slots) if not layout)
        constants = [slot for slot in given if slot not in numbers]
        if (
            runs is None
            or not _is_repeatable(plan)
            or not all(_is_plain_view(each, values) for each in views.values())
            # The arguments' flags are in the fingerprint, but a captured array's are not.
            or guard
            and not guard.written.keys().isdisjoint(constants)
        ):
            return None
        allocated = [slot for step in plan.steps for slot in step.allocates]
        bounds = [*{it: None for step in plan.steps for it in (0, *step.bounds)}]
        # A bound has no slot, so its digits stand for it.
        others: list[int | str] = [-1, *map(str, bounds), *constants, *allocated]
        numbers |= {slot: at for at, slot in enumerate(others, len(arguments))}

        def number(each: Returned) -> int:
            if isinstance(each, ResultView):
                return len(arguments) + len(others) + [*views].index(id(each))
            return numbers[each]

        def words(step: Step) -> list[int]:
            extras = [numbers[str(it)] for it in (0, *step.bounds) if step.bounds]
            return step.arguments([*map(number, step.slots)], extras)

        hazards = guard.hazards() if guard else ()
        return Repetition(
            (None, *bounds, *(values[slot] for slot in constants)),
            [layout for slot in allocated if (layout := plan.slots[slot])],
            [each._replace(of=numbers[each.of]) for each in views.values()],
            Tensor in map(type, arguments),
            [*zip(runs, map(words, plan.steps), strict=True)],
            [*map(number, results)] if isinstance(results, list) else number(results),
            [(numbers[a], numbers[b], low, high) for a, b, low, high in hazards],
        )


def can_describe(arguments: Sequence[object]) -> bool:
    return _DESCRIBED.issuperset(map(type, arguments))


def _is_repeatable(plan: Plan) -> bool:
    intermediates = [plan.slots[slot] for step in plan.steps for slot in step.releases]
    is_on_cpu = all(step.group.device == CPU for step in plan.steps)
    return (
        is_on_cpu
        and sum(each.nbytes for each in intermediates if each) <= MAX_INTERMEDIATE_BYTES
    )


def _is_plain_view(view: ResultView, values: Values) -> bool:
    """Native code gives a view the flags of its base, which must be NumPy's."""
    layout = view.layout.as_elements()
    is_of_array = type(values[view.of]) is np.ndarray
    return is_of_array and layout.size > 0 and not overlaps_itself(layout)


def _held(argument: object) -> object:
    """The object whose identity is in the fingerprint."""
    if type(argument) is Tensor:
        return layout_of(argument)
    return argument.dtype if type(argument) is np.ndarray else argument
