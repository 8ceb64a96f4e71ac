"""Writes an exported function in the word language: its tables, its cases and their launches."""

import array
import functools
from collections.abc import Hashable, Iterator, Sequence

from ...arrays.dlpack import data_type
from ...backends.packaging.checks import (
    CALL_WORDS,
    NO_SIZE,
    PASSED_WORDS,
    PORT_WORDS,
    PortRow,
)
from ...backends.packaging.contract import ALIGNMENT, Role
from ...core.dtypes import DType, uint8
from ...core.layout import Layout, ceil_divide
from ...core.symbols import hint, sym_max
from ...planner.plan import Plan, Step
from .cases import Case
from .constants import Constants
from .guards import guards_of, is_held_at_one
from .listing import Listing, Speller
from .surveys import Survey
from .traces import layouts_in
from .ways import StepWriter, Task, probes

_TABLES = "ports", "fixed_sizes", "size_variables", "may_stretch"


def passed_as(dtype: DType) -> DType:
    return uint8 if dtype.category == "block" else dtype


class FunctionWriter:
    def __init__(
        self, survey: Survey, listing: Listing, steps: StepWriter, constants: Constants
    ) -> None:
        self._survey, self._listing, self._steps, self._constants = (
            survey,
            listing,
            steps,
            constants,
        )
        self._first_axes = [0]
        for port in survey.ports:
            self._first_axes.append(self._first_axes[-1] + len(port.sizes))
        self._arrays = [
            at for at, it in enumerate(survey.ports) if it.role < Role.RESULT
        ]
        self._results = [
            at for at, it in enumerate(survey.ports) if it.role is Role.RESULT
        ]

    def write(self, first_port: int, labels: Sequence[int]) -> dict[str, bytes]:
        """Gives the data that it names. `labels` says where each port's lies in the package's text."""
        survey, name = self._survey, self._survey.name
        count, axes = len(survey.ports), self._first_axes[-1]
        longest = max(len(each.point) for each in survey.all_cases)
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
            for each in ("host", "flavour", "threads", "cache_bytes", "wants_shapes")
        )
        written = [at for at in self._arrays if survey.ports[at].role is Role.WRITTEN]
        numbers = {
            "count": count,
            "first_port": first_port,
            "first_written": min(written + self._results),
            "first_result": count - len(self._results),
        }
        lines += (f"call.{each} = {number}" for each, number in numbers.items())
        lines.append(
            f"if not read_arguments(call, arguments, variables, {survey.variables.sizes}): return call.error"
        )
        for case in survey.all_cases:
            function = self._listing.shared("case", "call, variables", self._case(case))
            lines += (
                f"done = {function}(call, variables)",
                "if done != MISSED: return done",
            )
        parameters = "arguments, wants_shapes, host, flavour, threads, cache_bytes"
        self._listing.define(
            f"run_{name}", parameters, [*lines, "return Failure.NOT_SERVED"]
        )
        lines = [
            f"if index < 0 or index >= {count}: return 0",
            f"port = ports_{name} + index * {PORT_WORDS} * WORD_BYTES",
            "if label: label[0] = text + port.label",
            f"return describe(port, fixed_sizes_{name}, tensor)",
        ]
        self._listing.define(f"describe_{name}", "index, label, tensor", lines)
        sizes = [each for port in survey.ports for each in port.sizes]
        tables: tuple[list[int], ...] = (
            [word for at, label in enumerate(labels) for word in self._row(at, label)],
            [NO_SIZE if each.fixed is None else each.fixed for each in sizes],
            [-1 if each.variable is None else each.variable for each in sizes],
            [each.may_stretch for each in sizes],
        )
        return {
            f"{each}_{name}": array.array("q", it).tobytes()
            for each, it in zip(_TABLES, tables, strict=True)
        }

    def _row(self, at: int, label: int) -> list[int]:
        port = self._survey.ports[at]
        element, rank, dtype = passed_as(port.dtype), len(port.sizes), port.dtype
        row = {
            "role": port.role,
            "label": label,
            "variable": self._survey.variables.of_axes.get((at, 0), 0),
            "kind": rank | data_type(element) << 32,
            "ndim": rank,
            "first_axis": self._first_axes[at],
            "element_bytes": element.block_bytes,
            "part_bytes": element.real.block_bytes,
            "alignment": port.alignment,
            "block_size": dtype.block_size,
            "block_bytes": dtype.block_bytes,
        }
        return [row[each] for each in PortRow.__annotations__]

    def _case(self, case: Case) -> Iterator[str]:
        speller = Speller(
            [f"variables[{at}]" for at in range(len(case.point))], checks=True
        )
        offsets, buffer_bytes = _arena(case.plan, case.results)
        places = {slot: f"call.addresses[{at}]" for slot, at in enumerate(self._arrays)}
        places |= {
            slot: f"call.addresses[{at}]"
            for slot, at in zip(case.results, self._results, strict=True)
        }
        places |= self._constants.places(case, len(self._arrays))
        shapes = [each.as_elements().shape for each in case.results.values()]
        strides = self._strides(case)
        numbers = [it for it in case.rest if isinstance(it, int | float)]
        bounds = [each.bounds for each in case.plan.steps]

        if strides:
            yield "if not call.stages: return MISSED"
            for variable, (at, axis) in enumerate(
                self._survey.free_strides, len(self._survey.variables.example)
            ):
                yield f"variables[{variable}] = call.steps[{self._first_axes[at] + axis}]"
        yield from ("fault = words(1)", "fault[0] = 0")
        needed = [
            *offsets.values(),
            buffer_bytes,
            shapes,
            [*strides.values()],
            numbers,
            bounds,
        ]
        yield from speller.computing([guards_of(case.env), needed])
        yield "if fault[0]: return MISSED"
        for at, own in strides.items():
            for axis, stride in enumerate(own, self._first_axes[at]):
                yield f"if not has_step(call, {axis}, {speller.term(stride)}): return MISSED"
        yield from (f"passed_of(call, {at}).is_staged = 0" for at in strides)
        for at, shape in zip(self._results, shapes, strict=True):
            for axis, size in enumerate(shape, self._first_axes[at]):
                yield f"call.sizes[{axis}] = {speller.term(size)}"
        yield "if not take_results(call): return call.error"

        functions = self._step_functions(case)
        yield "spare = 0"
        for name in {name: None for name, needs_spare in functions if needs_spare}:
            yield f"spare = sym_max(spare, {name}(call, variables, 0))"
        beginning = f"begin(call, {speller.term(buffer_bytes)}, spare)"
        yield f"buffers = {beginning}" if offsets else beginning
        places |= {
            slot: f"buffers + {speller.term(it)}" for slot, it in offsets.items()
        }
        calls = [
            self._arguments(case, step, places, speller) for step in case.plan.steps
        ]
        if calls:
            yield f"given = words({max(map(len, calls))})"
        for (name, _), arguments in zip(functions, calls, strict=True):
            yield from (f"given[{at}] = {each}" for at, each in enumerate(arguments))
            yield f"{name}(call, variables, given)"
        yield "return finish(call)"

    def _strides(self, case: Case) -> dict[int, tuple[int, ...]]:
        """Of the ports that the case takes as they lie."""
        ports = self._survey.strided_ports if case is self._survey.strided_case else ()
        return {at: layouts_in(case.ports)[at].strides for at in ports}

    def _step_functions(self, case: Case) -> list[tuple[str, bool]]:
        written: dict[Hashable, tuple[str, bool]] = {}
        example, holds = self._survey.variables.example, functools.cache(case.holds)
        seeds = (
            [example, case.point] if len(example) == len(case.point) else [case.point]
        )
        keys = []
        for task in map(Task.of, case.plan.steps):
            # Such an axis has lost its strides, so no launch can suit any other size.
            domain = (1 if is_held_at_one(size) else size for size in task.domain)
            task = task._replace(domain=tuple(domain))
            keys.append(key := task.key())
            if key not in written:
                points = filter(holds, dict.fromkeys(probes(task, seeds)))
                written[key] = self._steps.write(task, case.point, [*points])
        return [written[each] for each in keys]

    def _arguments(
        self, case: Case, step: Step, places: dict[int, str], speller: Speller
    ) -> list[str]:
        first = len(self._arrays)
        given = [
            places.get(it) or speller.term(case.rest[it - first]) for it in step.slots
        ]
        extras = ["fault_flag(call.host)", *map(speller.term, step.bounds)]
        return step.arguments(given, extras if step.bounds else ())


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
