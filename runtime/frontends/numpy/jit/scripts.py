"""Plans a trace, and writes the script that repeats it on a function's cells."""

import operator
from collections.abc import Sequence
from types import CellType
from typing import Any

import numpy as np

from ....arrays.foreign import NUMPY
from ....backends.devices import CPU, backend_for
from ....backends.interface import ALL_VARY, Script, Word
from ....core.layout import Layout
from ....core.symbols import substituted, symbols_in
from ....execution.aliasing import WriteGuard
from ....execution.program import dialect_of_device
from ....execution.stored_plans import stored_plan
from ....planner.hazards import Alias, merge_aliases
from ....planner.refitting import refitted_plan
from ....planner.strips import in_strips
from ....tracing.results import Results
from ....tracing.scripts.on_host import HostWriter
from ....tracing.scripts.writer import CapturedCall, NoScript
from ....watching.stores import Reference
from .effects import Array, Call, Constant, Value
from .operations import SCALARS
from .tracing import Trace

_NO_RESULTS = Results((), (), tuple, NUMPY)


class ScriptWriter(HostWriter):
    """Writes the script for a trace, and for the overlaps among the arrays that were just read."""

    def __init__(self, trace: Trace, reads: Sequence[Any]) -> None:
        if (builder := backend_for(CPU).script_builder()) is None:
            raise NoScript
        self._reads = tuple(map(_opened, reads[:2]))
        hints = [variable.value for variable in trace.env.variables]
        env, table = trace.env.repeated(hints)
        parts = trace.graph, trace.values, trace.effects
        graph, values, self._effects = substituted(parts, table)
        layouts = _layouts(trace, table)
        self._aliases = _aliases(trace, self._reads)
        graph = merge_aliases(graph, self._aliases)
        if next(symbols_in(graph), None) is None:
            plan = in_strips(refitted_plan(graph, dialect_of_device, stored_plan))
        else:
            plan = stored_plan(graph, dialect_of_device, env)
        if guard := WriteGuard.of(graph):
            guard.widen(layouts, self._aliases)
        work = plan, guard, values, _NO_RESULTS
        captured = CapturedCall(*work, env=env, slots=[*trace.layouts])
        super().__init__(builder, captured, ALL_VARY)
        self._kept = graph.kept
        self._owned = {array.slot: array.layout for array in self._effects.arrays}
        self._made: dict[int, Word] = {}

    def write(self) -> Script:
        builder, effects = self.builder, self._effects
        cells, self._places = builder.read(), builder.read()
        self.read_call(self._reads)
        for slot, root, distance in self._aliases:
            first, second = self.address_in(root), self.address_in(slot)
            builder.expect_distance(first, second, distance)
        self.write_plan()
        # A variable may be the last to hold an object that another value is made of.
        assigned = [(cell, self._held(value)) for cell, value in effects.assignments]
        for store in effects.stores:
            self._value(store)
        for cell, word in assigned:
            builder.assign(cells, cell, word)
        result = builder.constant(effects.end)
        if effects.counter:
            result = builder.advance(cells, *effects.counter, result)
        elif effects.repeats:
            result = builder.constant(True)
        return builder.finish(result, self.captured.env)

    def allocate(self, slot: int) -> None:
        if slot in self._kept:
            layout = self._owned.get(slot, self.captured.plan.slots[slot])
            assert layout
            self.objects[slot] = self.builder.new(layout, is_numpys=True)
        else:
            super().allocate(slot)

    def _read(self, value: Any, varies: int) -> None:
        if type(value) not in SCALARS:
            super()._read(value, varies)
            return
        self.read_array(np.asarray(value), varies)
        if isinstance(value, np.integer):
            self.builder.read(next(self.variables))

    def _held(self, value: Value) -> Word:
        word = self._value(value)
        is_borrowed = (
            type(value) is Array and value.form == "whole" and value.slot in self.arrays
        )
        return self.builder.item(self.builder.packed(word), 0) if is_borrowed else word

    def _value(self, value: Value) -> Word:
        if id(value) not in self._made:
            self._made[id(value)] = self._new_value(value)
        return self._made[id(value)]

    def _new_value(self, value: Value) -> Word:
        builder = self.builder
        if type(value) is Constant:
            return builder.constant(value.value)
        if type(value) is Reference:
            return builder.item(self._places, value.number)
        if type(value) is Call:
            operands = [*map(self._value, value.operands)]
            if value.function is None:
                return builder.packed(*operands)
            return builder.call(value.function, *operands)
        if type(value) is not Array:
            return builder.boxed(value)
        slot, offset, layout, form = value
        if form == "whole":
            return self.object_in(slot)
        if form != "scalar":
            return self.view_of(slot, offset, layout, form == "view")
        is_alone = self.captured.plan.slots[slot] == layout
        array = (
            self.object_in(slot)
            if is_alone
            else self.view_of(slot, offset, layout, False)
        )
        return builder.call(operator.getitem, array, builder.constant(()))


def _opened(value: Any) -> Any:
    """What was read, with each cell's contents in its place."""
    if type(value) is not tuple:
        return value
    return tuple(x.cell_contents if type(x) is CellType else x for x in value)


def _aliases(trace: Trace, reads: Sequence[Any]) -> tuple[Alias, ...]:
    """How the arrays that were read overlap those that are written."""
    hints = [symbol.value for symbol in trace.env.symbols]
    graph = substituted(trace.graph, hints)
    if not (guard := WriteGuard.of(graph)):
        return ()
    guard.widen(_layouts(trace, hints))
    given = (x for group in reads if type(group) is tuple for x in group)
    arrays = (np.asarray(x) for x in given if type(x) in (np.ndarray, *SCALARS))
    values = [*trace.values]
    for slot, array in zip(trace.layouts, arrays, strict=True):
        values[slot] = array
    return guard.check(values)


def _layouts(trace: Trace, table: Sequence[object]) -> dict[int, Layout]:
    return {slot: substituted(layout, table) for slot, layout in trace.layouts.items()}
