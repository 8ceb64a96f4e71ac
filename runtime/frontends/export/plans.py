"""Writes one specialisation in the host DSL: its guards, its buffers and a call for each step."""

import functools
import math
from collections.abc import Iterator
from numbers import Number
from typing import cast

from ...backends.packaging.contract import ALIGNMENT, Role
from ...core.layout import ceil_divide
from ...core.symbols import Symbol, hint, sym_max
from ...planner.plan import Event, Step
from .constants import Constants
from .listing import Renderer
from .shape_envs import Point, evaluator, variables_in
from .signatures import Signature
from .specialisations import MAX_LANES, Specialisation
from .variants import StepWriter, Workload, probes

# Kernels for short axes take long to compile. Only the example's plan is probed at all sizes,
# and only if it has so few steps.
SMALL_PLAN = 2


class PlanWriter:
    """Walks a specialisation's plan. Its buffers share *cells* of one block of memory."""

    def __init__(
        self, signature: Signature, made: Specialisation, steps: StepWriter
    ) -> None:
        self._signature, self._made, self._steps = signature, made, steps
        self._holds = functools.cache(made.holds)
        self._cells: list[int] = []  # the size of each
        self._cell_of: dict[int, int] = {}  # by slot
        self._idle: list[int] = []
        # For each step: its function, whether that needs spare bytes, and its workload's variables.
        self._launches: list[tuple[str, bool, list[Symbol]]] = []
        for event, number in made.plan.walk():
            if event is Event.ALLOCATE:
                self._allocate(number)
            elif event is Event.RUN:
                self._run(made.plan.steps[number])
            else:
                self._idle.append(self._cell_of[number])

    def _allocate(self, slot: int) -> None:
        """A buffer takes the idle cell that is nearest its size."""
        layout, cells = self._made.plan.slots[slot], self._cells
        if not layout or slot in self._made.results:
            return
        if self._idle:
            wanted = hint(layout.nbytes)
            cell = min(self._idle, key=lambda idle: abs(hint(cells[idle]) - wanted))
            self._idle.remove(cell)
            cells[cell] = sym_max(cells[cell], layout.nbytes)
        else:
            cell = len(cells)
            cells.append(layout.nbytes)
        self._cell_of[slot] = cell

    def _run(self, step: Step) -> None:
        made, variables = self._made, self._signature.variables
        bool(math.prod(step.group.domain) > MAX_LANES)  # which makes it a guard
        workload, inputs = Workload.of(step, made.env)
        is_small = len(made.plan.steps) <= SMALL_PLAN and made.is_for_example
        is_small &= not step.group.depth
        varying = variables_in(step.group.domain) if is_small else []
        points = filter(self._holds, probes(variables, made.env.point, varying))
        own = dict.fromkeys(map(evaluator(tuple(inputs)), points))
        probed = [cast(Point, point) for point in own if point is not None]
        self._launches.append((*self._steps.write(workload, probed), inputs))

    def lines(self, constants: Constants) -> Iterator[str]:
        """The body of a function that runs the plan, or gives MISSED if a guard fails."""
        made, signature = self._made, self._signature
        arrays = signature.having(Role.INPUT, Role.WRITTEN)
        results = signature.having(Role.RESULT)
        slots = zip([*range(len(arrays)), *made.results], arrays + results, strict=True)
        places = {slot: f"call.addresses[{at}]" for slot, at in slots}
        places |= constants.places(made, len(arrays))
        starts = [0]
        for nbytes in self._cells:
            starts.append(starts[-1] + ceil_divide(nbytes, ALIGNMENT) * ALIGNMENT)
        shapes = [layout.as_elements().shape for layout in made.results.values()]
        bounds = [step.bounds for step in made.plan.steps]
        all_strides = [*made.strides.values()]
        needed = starts, shapes, all_strides, made.rest, bounds, self._launches
        variables = [f"variables[{at}]" for at in range(len(made.env.point))]
        renderer, first_axes = Renderer(variables, checks=True), signature.first_axes

        if made.strides:
            yield "if not call.stages: return MISSED"
        first_free = len(signature.variables.example)
        for variable, (at, axis) in enumerate(made.free_axes, first_free):
            yield f"variables[{variable}] = call.steps[{first_axes[at] + axis}]"
        yield from ("fault = words(1)", "fault[0] = 0")
        yield from renderer.computing([made.env.guards, needed])
        yield "if fault[0]: return MISSED"
        for at, strides in made.strides.items():
            for axis, stride in enumerate(strides, first_axes[at]):
                yield f"if not has_step(call, {axis}, {renderer.term(stride)}): return MISSED"
        yield from (f"passed_of(call, {at}).is_staged = 0" for at in made.strides)
        for at, shape in zip(results, shapes, strict=True):
            for axis, size in enumerate(shape, first_axes[at]):
                yield f"call.sizes[{axis}] = {renderer.term(size)}"
        yield "if not take_results(call): return call.error"

        for slot, value in enumerate(made.rest, len(arrays)):
            if isinstance(value, Number):
                places[slot] = renderer.term(value)
        for slot, cell in self._cell_of.items():
            places[slot] = f"buffers + {renderer.term(starts[cell])}"
        yield from self._launching(renderer, places, renderer.term(starts[-1]))

    def _launching(
        self, renderer: Renderer, places: dict[int, str], buffer_bytes: str
    ) -> Iterator[str]:
        arrays: dict[tuple[str, ...], str] = {(): "0"}
        spares, calls, longest = dict[str, None](), list[str](), 0
        steps = zip(self._made.plan.steps, self._launches, strict=True)
        for step, (name, needs_spare, inputs) in steps:
            if (terms := (*map(renderer.term, inputs),)) not in arrays:
                array = arrays[terms] = f"inputs_{len(arrays)}"
                yield f"{array} = words({len(terms)})"
                yield from (f"{array}[{at}] = {term}" for at, term in enumerate(terms))
            if needs_spare:
                spares[f"{name}(call, {arrays[terms]}, 0)"] = None
            extras = ["fault_flag(call.host)", *map(renderer.term, step.bounds)]
            operands = [places[slot] for slot in step.slots]
            given = step.arguments(operands, extras if step.bounds else ())
            calls += (f"given[{at}] = {term}" for at, term in enumerate(given))
            calls.append(f"{name}(call, {arrays[terms]}, given)")
            longest = max(longest, len(given))
        yield "spare = 0"
        yield from (f"spare = sym_max(spare, {needed})" for needed in spares)
        yield f"{'buffers = ' * bool(self._cells)}begin(call, {buffer_bytes}, spare)"
        if calls:
            yield from (f"given = words({longest})", *calls)
        yield "return finish(call)"
