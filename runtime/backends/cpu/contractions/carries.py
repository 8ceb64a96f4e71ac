"""The loops of a kernel with a carry. A panel of columns takes each step in turn, a vector at a time.

A lone vector's states are in registers. Wider or deeper ones lie in scratch memory, which lets
the core overlap the steps of different vectors.
"""

from typing import cast

from ....planner.stages import Along, Carried, Sweep, step_args
from ..frame import FIRST, LAST, RowPart
from ..ir import Value, Values, i64
from ..vectors import Tail
from .arguments import Arguments
from .blocking import PITCH, SLACK, Tile
from .packing import Pack, in_vectors

_ZERO = i64(0)
_STEPS_AHEAD = 2


class CarrySkeleton:
    def __init__(self, arguments: Arguments, carried: Carried) -> None:
        frame, reader = arguments.frame, arguments.reader
        self._ir, self._vectors, self._reader = frame.vectors.ir, frame.vectors, reader
        stages, states = self._stages, self._states = carried[:2]
        self._steps, self._depth, _ = cast(list[Value], arguments.blocks)
        self._sides = arguments.sides(stages, _ZERO)
        self._columns = Tile.of_kernel(carried, frame.vectors.target).columns
        self._is_deep = carried.is_deep
        lines, columns = i64(PITCH if self._is_deep else SLACK), self._sides.columns
        self._right, self._memory = (
            Pack(frame, reader, stages, columns, lines, self._columns, nodes)
            for nodes in (stages.right, [state.before for state in states])
        )
        self._sweeps, self._at_each_term, self._at_each_step, self._at_end = carried[2:]

    def write(self, item: RowPart) -> None:
        ir, sides = self._ir, self._sides
        with ir.loop("panel", FIRST, LAST, self._columns) as panel:
            columns = ir.minimum(ir.binary("sub", LAST, panel.index), self._columns)
            pointers = sides.columns.moved(dict(enumerate(item.pointers)), panel.index)
            pointers = sides.depth.enter(pointers, _ZERO, self._depth)
            self._right.fill({}, pointers, columns, sides.depth, self._depth)
            self._for_each_state(pointers, columns, is_start=True)

            def in_memory() -> None:
                with ir.loop("step", _ZERO, self._steps) as step:
                    at = sides.rows.moved(pointers, step.index)
                    in_vectors(
                        self._vectors,
                        columns,
                        lambda column, tail: self._step(at, column, tail),
                    )

            def in_registers() -> None:
                places = self._memory.place({}, _ZERO)
                tail = self._vectors.tail(columns)
                right = self._right.load(self._right.place({}, _ZERO))
                firsts = self._memory.load(places)
                with ir.loop("step", _ZERO, self._steps, 1, [*firsts.values()]) as step:
                    at = sides.rows.moved(pointers, step.index)
                    befores = dict(zip(firsts, step.carried, strict=True))
                    afters = self._flat_step(right | befores, at, tail)
                    step.carried = [afters[before] for before in firsts]
                self._memory.store(dict(zip(firsts, step.carried, strict=True)), places)

            if self._is_deep:
                in_memory()
            else:
                is_lone = ir.compare("icmp sle", columns, self._vectors.width)
                ir.branch("lone", is_lone, in_registers, in_memory)
            self._for_each_state(pointers, columns, is_start=False)

    def _for_each_state(self, pointers: Values, columns: Value, is_start: bool) -> None:
        """Gives the states their starts, or stores their last values."""
        reader, sides, nodes = self._reader, self._sides, self._stages.kernel.nodes
        starts = {state.before: nodes[state.before].args[0] for state in self._states}

        def write(column: Value, tail: Tail | None) -> None:
            at = sides.columns.moved(start, column)
            places = self._memory.place({}, term.index, column)
            if is_start:
                values = reader.compute(
                    self._stages.cone(starts.values()), {}, at, sides.columns, tail
                )
                self._memory.store({x: values[starts[x]] for x in starts}, places)
            else:
                values = self._memory.load(places)
                lasts = {state.last: values[state.before] for state in self._states}
                reader.finish(self._at_end, lasts, at, sides.columns, tail)

        if is_start or self._at_end:
            with self._ir.loop("state", _ZERO, self._depth) as term:
                start = sides.depth.moved(pointers, term.index)
                in_vectors(self._vectors, columns, write, masks_all=True)

    def _flat_step(self, known: Values, pointers: Values, tail: Tail | None) -> Values:
        """Takes a step of states that have no depth, and returns them."""
        reader, columns, (sweep,) = self._reader, self._sides.columns, self._sweeps
        values = reader.compute(sweep.nodes, known, pointers, columns, tail)
        totals = self._reduced(sweep, self._identities(sweep), values)
        values |= dict(zip(sweep.reductions, totals, strict=True))
        reader.finish(self._at_each_step, values, pointers, columns, tail)
        return {state.before: values[state.after] for state in self._states}

    def _identities(self, sweep: Sweep) -> list[Value]:
        nodes = (self._stages.kernel.nodes[index] for index in sweep.reductions)
        constant = self._reader.lanes.constant
        return [constant(node.dtype, node.reduction.identity) for node in nodes]

    def _reduced(
        self, sweep: Sweep, totals: list[Value], values: Values
    ) -> list[Value]:
        nodes = (self._stages.kernel.nodes[index] for index in sweep.reductions)
        return [
            self._reader.lanes.step(
                node.reduction, total, [values[arg] for arg in step_args(node)]
            )
            for node, total in zip(nodes, totals, strict=True)
        ]

    def _step(self, pointers: Values, column: Value, tail: Tail | None) -> None:
        reader, sides, memory = self._reader, self._sides, self._memory
        at, fixed = sides.columns.moved(pointers, column), Values()

        def loaded(term: Value) -> Values:
            right = self._right.load(self._right.place({}, term, column))
            return right | memory.load(memory.place({}, term, column))

        if not self._is_deep:
            afters = self._flat_step(loaded(_ZERO), at, tail)
            return memory.store(afters, memory.place({}, _ZERO, column))
        for sweep in self._sweeps:
            level = [
                x for x in sweep.nodes if Along.DEPTH not in self._stages.varies[x]
            ]
            values = reader.compute(
                level, loaded(_ZERO) | fixed, at, sides.columns, tail
            )
            fixed |= {x: values[x] for x in level}
            stores = self._at_each_term if sweep is self._sweeps[-1] else []
            used = reader.of(at, sweep.nodes) | {x: at[x] for x, _ in stores}
            with self._ir.loop(
                "term", _ZERO, self._depth, 1, self._identities(sweep)
            ) as term:
                here = sides.depth.moved(used, term.index)
                known = loaded(term.index) | fixed
                reader.prefetch(here, sides.rows, _STEPS_AHEAD, sides.columns)
                values = reader.compute(sweep.nodes, known, here, sides.columns, tail)
                if sweep is self._sweeps[-1]:
                    afters = {x.before: values[x.after] for x in self._states}
                    memory.store(afters, memory.place({}, term.index, column))
                reader.finish(stores, values, here, sides.columns, tail)
                term.carried = self._reduced(sweep, term.carried, values)
            fixed |= dict(zip(sweep.reductions, term.carried, strict=True))
        return reader.finish(self._at_each_step, fixed, at, sides.columns, tail)
