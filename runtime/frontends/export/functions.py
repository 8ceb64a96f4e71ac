"""Writes an exported function in the host DSL: its tables, its specialisations and their launches."""

import array
import functools
import itertools
import math
import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from ...arrays.dlpack import data_type
from ...backends.packaging.checks import (
    CALL_WORDS,
    NO_SIZE,
    PARAMETER_WORDS,
    PASSED_WORDS,
    ParameterRow,
)
from ...backends.packaging.contract import ALIGNMENT, Role
from ...core.dtypes import DType, uint8
from ...core.layout import Layout, ceil_divide
from ...core.symbols import Symbol, hint, sym_max, symbols_in
from ...planner.plan import Plan, Step
from .constants import Constants
from .listing import Listing, Renderer
from .shape_envs import Point, evaluator, variables_in
from .signatures import Signature
from .specialisations import Specialisation
from .variables import Variables
from .variants import StepWriter, Workload

# No launch covers more lanes, so that none of its arithmetic overflows.
MAX_LANES = 1 << 46
# Kernels for short axes take long to compile. The example's plan gets them for each of SIZES
# if it has so few steps. Any other gets those that the example needs.
SMALL_PLAN = 2
SIZES, MAX_PROBES = (1024, 256, 32, 8, 4, 3, 2, 1, 1 << 16), 250
_TABLES = "parameters", "fixed_sizes", "size_variables", "may_broadcast"


class _Launch(NamedTuple):
    """A call of a step's function."""

    name: str
    needs_spare: bool
    inputs: list[Symbol]  # the values of its workload's variables


def passed_as(dtype: DType) -> DType:
    return uint8 if dtype.category == "block" else dtype


class FunctionWriter:
    def __init__(
        self,
        signature: Signature,
        listing: Listing,
        steps: StepWriter,
        constants: Constants,
    ) -> None:
        self._signature, self._listing, self._steps, self._constants = (
            signature,
            listing,
            steps,
            constants,
        )
        self._first_axes = [0]
        for parameter in signature.parameters:
            self._first_axes.append(self._first_axes[-1] + len(parameter.sizes))
        self._arrays = [
            at for at, it in enumerate(signature.parameters) if it.role < Role.RESULT
        ]
        self._results = [
            at for at, it in enumerate(signature.parameters) if it.role is Role.RESULT
        ]

    def write(self, first_parameter: int, labels: Sequence[int]) -> dict[str, bytes]:
        """Gives the data that it names. `labels` says where each parameter's lies in the package's text."""
        signature, name = self._signature, self._signature.name
        count, axes = len(signature.parameters), self._first_axes[-1]
        longest = max(len(each.point) for each in signature.specialisations)
        arrays = {
            "passed": count * PASSED_WORDS,
            "addresses": count,
            "sizes": axes,
            "steps": axes,
        }
        lines = [f"call = words({CALL_WORDS})", f"variables = words({longest})"]
        for each, length in arrays.items():
            lines += f"{each} = words({length})", f"call.{each} = {each}"
        lines += (f"call.{each} = {each}_{name}" for each in _TABLES)
        lines += (
            f"call.{each} = {each}"
            for each in ("host", "isa_level", "threads", "cache_bytes", "wants_shapes")
        )
        written = [
            at for at in self._arrays if signature.parameters[at].role is Role.WRITTEN
        ]
        numbers = {
            "count": count,
            "first_parameter": first_parameter,
            "first_written": min(written + self._results),
            "first_result": count - len(self._results),
        }
        lines += (f"call.{each} = {number}" for each, number in numbers.items())
        lines.append(
            f"if not read_arguments(call, arguments, variables, {signature.variables.sizes}): return call.error"
        )
        for made in signature.specialisations:
            function = self._listing.shared(
                "specialisation", "call, variables", self._specialisation(made)
            )
            lines += (
                f"done = {function}call, variables)",
                "if done != MISSED: return done",
            )
        heading = "arguments, wants_shapes, host, isa_level, threads, cache_bytes"
        self._listing.define(
            f"run_{name}", heading, [*lines, "return Failure.NOT_SERVED"]
        )
        lines = [
            f"if index < 0 or index >= {count}: return 0",
            f"parameter = parameters_{name} + index * {PARAMETER_WORDS} * WORD_BYTES",
            "if label: label[0] = text + parameter.label",
            f"return describe(parameter, fixed_sizes_{name}, tensor)",
        ]
        self._listing.define(f"describe_{name}", "index, label, tensor", lines)
        sizes = [each for parameter in signature.parameters for each in parameter.sizes]
        tables: tuple[list[int], ...] = (
            [word for at, label in enumerate(labels) for word in self._row(at, label)],
            [NO_SIZE if each.fixed is None else each.fixed for each in sizes],
            [-1 if each.variable is None else each.variable for each in sizes],
            [each.may_broadcast for each in sizes],
        )
        return {
            f"{each}_{name}": array.array("q", it).tobytes()
            for each, it in zip(_TABLES, tables, strict=True)
        }

    def _row(self, at: int, label: int) -> list[int]:
        parameter = self._signature.parameters[at]
        element, rank, dtype = (
            passed_as(parameter.dtype),
            len(parameter.sizes),
            parameter.dtype,
        )
        row = {
            "role": parameter.role,
            "label": label,
            "variable": self._signature.variables.of_axes.get((at, 0), 0),
            "kind": rank | data_type(element) << 32,
            "ndim": rank,
            "first_axis": self._first_axes[at],
            "element_bytes": element.block_bytes,
            "part_bytes": element.real.block_bytes,
            "alignment": parameter.alignment,
            "block_size": dtype.block_size,
            "block_bytes": dtype.block_bytes,
        }
        return [row[each] for each in ParameterRow.__annotations__]

    def _specialisation(self, made: Specialisation) -> Iterator[str]:
        """The lines of a function that runs its plan, or gives MISSED if a guard fails."""
        renderer = Renderer(
            [f"variables[{at}]" for at in range(len(made.point))], checks=True
        )
        offsets, buffer_bytes = _arena(made.plan, made.results)
        slots = [*range(len(self._arrays)), *made.results]
        addresses = (f"call.addresses[{at}]" for at in self._arrays + self._results)
        places = dict(zip(slots, addresses, strict=True))
        places |= self._constants.places(made, len(self._arrays))
        shapes = [layout.as_elements().shape for layout in made.results.values()]
        steps = made.plan.steps
        for step in steps:
            if math.prod(step.group.domain) > MAX_LANES:
                raise ValueError("export: the example is too large")
        launches = self._launches(made)

        if made.strides:
            yield "if not call.stages: return MISSED"
        first_free = len(self._signature.variables.example)
        for variable, (at, axis) in enumerate(made.free_axes, first_free):
            yield f"variables[{variable}] = call.steps[{self._first_axes[at] + axis}]"
        yield from ("fault = words(1)", "fault[0] = 0")
        numbers: list[object] = [*symbols_in(made.rest)]
        numbers += (number for step in steps for number in step.bounds)
        numbers += (number for launch in launches for number in launch.inputs)
        needed = [
            *offsets.values(),
            buffer_bytes,
            shapes,
            [*made.strides.values()],
            numbers,
        ]
        yield from renderer.computing([made.env.guards, needed])
        yield "if fault[0]: return MISSED"
        for at, strides in made.strides.items():
            for axis, stride in enumerate(strides, self._first_axes[at]):
                yield f"if not has_step(call, {axis}, {renderer.term(stride)}): return MISSED"
        yield from (f"passed_of(call, {at}).is_staged = 0" for at in made.strides)
        for at, shape in zip(self._results, shapes, strict=True):
            for axis, size in enumerate(shape, self._first_axes[at]):
                yield f"call.sizes[{axis}] = {renderer.term(size)}"
        yield "if not take_results(call): return call.error"

        # Each step's function takes the variables of its workload, in an array.
        arrays: dict[tuple[str, ...], str] = {(): "0"}
        calls, spares = list[str](), dict[str, None]()
        for name, needs_spare, inputs in launches:
            if (terms := (*map(renderer.term, inputs),)) not in arrays:
                array = arrays[terms] = f"inputs_{len(arrays)}"
                yield f"{array} = words({len(terms)})"
                yield from (f"{array}[{at}] = {term}" for at, term in enumerate(terms))
            calls.append(f"{name}call, {arrays[terms]}, given)")
            if needs_spare:
                spares[f"spare = sym_max(spare, {name}call, {arrays[terms]}, 0))"] = (
                    None
                )
        yield from ("spare = 0", *spares)
        beginning = f"begin(call, {renderer.term(buffer_bytes)}, spare)"
        yield f"buffers = {beginning}" if offsets else beginning
        places |= {
            slot: f"buffers + {renderer.term(offset)}"
            for slot, offset in offsets.items()
        }
        given = [self._arguments(made, step, places, renderer) for step in steps]
        yield f"given = words({max(map(len, given), default=0)})"
        for call, arguments in zip(calls, given, strict=True):
            yield from (f"given[{at}] = {term}" for at, term in enumerate(arguments))
            yield call
        yield "return finish(call)"

    def _launches(self, made: Specialisation) -> list[_Launch]:
        workloads = [Workload.of(step, made.env) for step in made.plan.steps]
        is_small = len(workloads) <= SMALL_PLAN and made.holds(
            self._signature.variables.example
            + made.point[len(self._signature.variables.example) :]
        )
        holds, launches = functools.cache(made.holds), []
        for step, (workload, inputs) in zip(made.plan.steps, workloads, strict=True):
            varying = variables_in(step.group.domain) if is_small else []
            points = filter(
                holds, _probes(self._signature.variables, made.point, varying)
            )
            probes = (
                cast(Point, tuple(values))
                for values in map(evaluator(inputs), points)
                if values is not None
            )
            launches.append(
                _Launch(*self._steps.write(workload, [*dict.fromkeys(probes)]), inputs)
            )
        return launches

    def _arguments(
        self,
        made: Specialisation,
        step: Step,
        places: dict[int, str],
        renderer: Renderer,
    ) -> list[str]:
        first = len(self._arrays)
        given = [
            places.get(it) or renderer.term(made.rest[it - first]) for it in step.slots
        ]
        extras = ["fault_flag(call.host)", *map(renderer.term, step.bounds)]
        return step.arguments(given, extras if step.bounds else ())


def _probes(
    variables: Variables, traced_at: Point, varying: list[int]
) -> Iterator[Point]:
    """The points that get fast launch variants: the example, larger sizes, and short axes."""
    if len(variables.example) == len(traced_at):
        yield variables.example
    for scale in 1, 64, 4096:
        sizes, others = traced_at[: variables.sizes], traced_at[variables.sizes :]
        yield *(size * scale for size in sizes), *others
    choices: Iterable[Sequence[int]] = itertools.product(SIZES, repeat=len(varying))
    if len(SIZES) ** len(varying) > MAX_PROBES:
        chance = random.Random(0)
        choices = (chance.choices(SIZES, k=len(varying)) for _ in range(MAX_PROBES))
    for values in choices:
        changed = dict(zip(varying, values, strict=True))
        yield tuple(changed.get(at, value) for at, value in enumerate(traced_at))


def _arena(plan: Plan, results: dict[int, Layout]) -> tuple[dict[int, int], int]:
    """Each intermediate buffer's offset, and the total. One takes the idle cell nearest its size."""
    cells: list[int] = []
    cell_of: dict[int, int] = {}
    idle: list[int] = []
    for step in plan.steps:
        for slot in step.allocates:
            if slot not in results and (layout := plan.slots[slot]):
                nbytes = layout.nbytes
                if idle:
                    gaps = {abs(hint(cells[it]) - hint(nbytes)): it for it in idle}
                    idle.remove(cell := gaps[min(gaps)])
                    cell_of[slot] = cell
                    cells[cell] = (
                        cells[cell]
                        if cells[cell] is nbytes
                        else sym_max(cells[cell], nbytes)
                    )
                else:
                    cell_of[slot] = len(cells)
                    cells.append(nbytes)
        idle += (cell_of[each] for each in step.releases)
    starts = [0]
    for each in cells:
        starts.append(starts[-1] + ceil_divide(each, ALIGNMENT) * ALIGNMENT)
    return {slot: starts[cell] for slot, cell in cell_of.items()}, starts[-1]
