"""The loops of a kernel with a carry. A panel of columns takes each step in turn, a vector at a time.

A lone vector's states are in registers. Wider or deeper ones lie in scratch memory, which lets
the core overlap the steps of different vectors.
"""

from collections.abc import Iterator
from functools import partial

from ....planner.stages import Along, Carried
from ...contractions import last_values, next_values
from ..frame import RowPart
from ..ir import ZERO, Value, Values, i64
from .addressing import Cursor
from .arguments import Arguments
from .blocking import PITCH, SLACK, Tile
from .packing import Pack

_STEPS_AHEAD = 2


class CarrySkeleton:
    def __init__(self, arguments: Arguments, carried: Carried) -> None:
        frame, reader = arguments.frame, arguments.reader
        self._ir, self._vectors, self._lanes = frame.ir, frame.vectors, frame.lanes
        self._arguments, self._reader, self._carried = arguments, reader, carried
        stages, states = self._stages, self._states = carried[:2]
        self._sides, self._depth = arguments.sides(stages, ZERO), arguments.depth
        self._columns = Tile.of_kernel(carried, frame.vectors.target).columns
        lines = i64(PITCH if carried.is_deep else SLACK)
        self._right, self._memory = (
            Pack(frame, reader, stages, reader.columns, lines, self._columns, nodes)
            for nodes in (stages.right, [state.before for state in states])
        )

    def write(self, item: RowPart) -> None:
        ir, depth = self._ir, self._sides.depth
        pointers = dict(enumerate(item.pointers))
        with self._arguments.each_panel(pointers, self._columns) as (_, columns, panel):
            panel = depth.enter(panel, ZERO, self._depth)
            self._right.fill({}, panel, columns, depth, self._depth)
            for at, places in self._each_state(panel, columns):
                self._memory.store(self._reader.first_values(self._states, at), places)
            in_memory = partial(self._steps_in_memory, panel, columns)
            if self._carried.is_deep:
                in_memory()
            else:
                is_lone = ir.compare("sle", columns, self._vectors.width)
                in_registers = partial(self._steps_in_registers, panel, columns)
                ir.branch("lone", is_lone, in_registers, in_memory)
            if stores := self._carried.at_end:
                for at, places in self._each_state(panel, columns):
                    lasts = last_values(self._states, self._memory.load(places))
                    self._reader.store(stores, lasts, at)

    def _each_state(
        self, panel: Values, columns: Value
    ) -> Iterator[tuple[Cursor, Values]]:
        """Loops over the states' vectors. Yields where the operands are at each, and where it is."""
        with self._ir.loop("state", ZERO, self._depth) as term:
            start = self._sides.depth.moved(panel, term.index)
            for column, tail in self._vectors.each(columns, masks_all=True):
                at = self._reader.at_column(start, column, tail)
                yield at, self._memory.place(term.index, column)

    def _steps_in_memory(self, panel: Values, columns: Value) -> None:
        with self._ir.loop("step", ZERO, self._arguments.rows) as step:
            start = self._sides.rows.moved(panel, step.index)
            for column, tail in self._vectors.each(columns):
                at = self._reader.at_column(start, column, tail)
                if self._carried.is_deep:
                    self._deep_step(at, column)
                else:
                    afters = self._flat_step(self._loaded(ZERO, column), at)
                    self._memory.put(afters, ZERO, column)

    def _steps_in_registers(self, panel: Values, columns: Value) -> None:
        tail, steps = self._vectors.tail(columns), self._arguments.rows
        right, firsts = self._right.get(ZERO), self._memory.get(ZERO)
        with self._ir.loop("step", ZERO, steps, 1, [*firsts.values()]) as step:
            at = Cursor(self._sides.rows.moved(panel, step.index), tail)
            befores = dict(zip(firsts, step.carried, strict=True))
            afters = self._flat_step(right | befores, at)
            step.carried = [afters[before] for before in firsts]
        self._memory.put(dict(zip(firsts, step.carried, strict=True)), ZERO)

    def _flat_step(self, known: Values, at: Cursor) -> Values:
        """Takes a step of states that have no depth, and returns them."""
        (sweep,) = self._carried.sweeps
        values = self._reader.compute(sweep.nodes, known, at)
        for index in sweep.reductions:
            node = self._reader.nodes[index]
            values[index] = self._lanes.step(node, self._lanes.identity(node), values)
        self._reader.store(self._carried.at_each_step, values, at)
        return next_values(self._states, values)

    def _deep_step(self, at: Cursor, column: Value) -> None:
        reader, sides, sweeps = self._reader, self._sides, self._carried.sweeps
        fixed = Values()
        for sweep in sweeps:
            level = [
                x for x in sweep.nodes if Along.DEPTH not in self._stages.varies[x]
            ]
            values = reader.compute(level, self._loaded(ZERO, column) | fixed, at)
            fixed |= {x: values[x] for x in level}
            stores = self._carried.at_each_term if sweep is sweeps[-1] else []
            used = reader.read_by(sweep.nodes, at.pointers)
            used |= {operand: at.pointers[operand] for operand, _ in stores}
            reductions = [reader.nodes[index] for index in sweep.reductions]
            empty = [*map(self._lanes.identity, reductions)]
            with self._ir.loop("term", ZERO, self._depth, 1, empty) as term:
                here = Cursor(sides.depth.moved(used, term.index), at.tail)
                known = self._loaded(term.index, column) | fixed
                reader.prefetch(here.pointers, sides.rows, _STEPS_AHEAD)
                values = reader.compute(sweep.nodes, known, here)
                if sweep is sweeps[-1]:
                    afters = next_values(self._states, values)
                    self._memory.put(afters, term.index, column)
                reader.store(stores, values, here)
                term.carried = self._lanes.steps(reductions, term.carried, values)
            fixed |= dict(zip(sweep.reductions, term.carried, strict=True))
        reader.store(self._carried.at_each_step, fixed, at)

    def _loaded(self, term: Value, column: Value) -> Values:
        return self._right.get(term, column) | self._memory.get(term, column)
