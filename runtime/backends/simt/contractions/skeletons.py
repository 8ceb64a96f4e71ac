"""The loops of tiled kernels. A group takes a tile, and each thread a few of its results."""

import itertools

from ....core.dtypes import int32
from ....planner.stages import Along, Carried, Nested, Stages, Sweep, step_args
from ....planner.tiles import CHUNK_TERMS
from ..code import Address, Code, Value
from .addressing import Offsets, Place, Tile, Values
from .tiles import Tiles


def write_tiled(
    code: Code, staged: Stages | Nested | Carried, group: int, batch_axes: int
) -> None:
    stages = staged.product if isinstance(staged, Nested) else staged
    stages = stages.stages if isinstance(stages, Carried) else stages
    place = Place(code, stages, Tile.of(staged, group), batch_axes)
    # Vulkan may start a few more groups than there are.
    with code.when(code.compare("slt", code.group(), place.word("groups"))):
        place.find_tile()
        if isinstance(staged, Stages):
            place.finish(Tiles(place, staged).reduce(place.word("depth")))
        elif isinstance(staged, Nested):
            _NestedSkeleton(place, staged).write()
        else:
            (_,), (column,) = place.places()
            with place.has(Along.COLUMNS, column):
                _write_carry(
                    place, staged, place.in_tile(place.origins, Along.COLUMNS, column)
                )


class _NestedSkeleton:
    """Each sweep of a chunk computes the inner contractions again, since no memory could hold them."""

    def __init__(self, place: Place, nested: Nested) -> None:
        self._code, self._place, self._nested = place.code, place, nested
        self._across = place.tile.across
        # Left to itself, ptxas would spill to fit one more.
        self._code.resident_groups = (
            3 if nested.product.words([nested.states[0].before]) == 1 else 1
        )

    def write(self) -> None:
        code, place, nested = self._code, self._place, self._nested
        stages, nodes = nested.product, nested.product.kernel.nodes
        starts = {state.before: nodes[state.before].args[0] for state in nested.states}
        firsts = place.compute(stages.cone(starts.values()), {}, {})
        # A state that no row changes belongs to a thread's first row.
        states = [
            {
                state: code.variable_from(firsts[start])
                for state, start in starts.items()
                if cell < self._across or Along.ROWS in nested.varies[state]
            }
            for cell in range(place.tile.down * self._across)
        ]
        first, stop = self._span()
        with code.loop(
            code.binary("and", first, -CHUNK_TERMS), stop, CHUNK_TERMS
        ) as chunk:
            end = code.binary("smin", code.binary("add", chunk, CHUNK_TERMS), stop)
            totals: list[Values] = [{} for _ in states]
            for sweep in nested.sweeps:
                sums = self._sweep(sweep, totals, _greater(code, chunk, first), end)
                totals = [
                    earlier | own for earlier, own in zip(totals, sums, strict=True)
                ]
            self._step(states, totals)
        lasts = (
            {x.last: own[x.before] for x in nested.states}
            for own in self._with_first_row(states)
        )
        place.finish([*lasts])

    def _with_first_row(self, cells: list[Values]) -> list[Values]:
        return [cells[at % self._across] | own for at, own in enumerate(cells)]

    def _span(self) -> tuple[Value, Value]:
        """The first term that any of the tile's columns needs, and the one after the last."""
        code, place, nest = self._code, self._place, self._place.stages.kernel.nest
        zero, depth = code.constant(int32, 0), place.word("depth")
        if not (nest and nest.span):
            return zero, depth
        bounds = [*map(code.variable_from, (code.binary("sub", zero, depth), zero))]
        with code.loop(zero, code.constant(int32, place.tile.columns), 1) as column:
            at = place.in_tile(
                {x: place.origins[x] for x in nest.span}, Along.COLUMNS, column
            )
            for bound, operand in zip(bounds, nest.span, strict=True):
                own = code.load_element(Address(operand, at[operand]), int32)
                code.assign(bound, _greater(code, bound, own))
        return code.binary("sub", zero, bounds[0]), bounds[1]

    def _sweep(
        self, sweep: Stages, totals: list[Values], first: Value, stop: Value
    ) -> list[Values]:
        code, place, across = self._code, self._place, self._across
        tiles, cone = Tiles(place, sweep), sweep.cone(sweep.right)
        sums, (rows, columns) = tiles.new_totals(), place.places()
        with code.loop(first, stop, place.tile.rows) as block:
            known = [totals[at % across] for at in range(len(totals))]
            for inner in (x for x in self._nested.inner if {*x.reductions} & {*cone}):
                inside, depth = place.inside(inner, block, stop)
                values = Tiles(inside, inner).reduce(depth)
                known = [a | b for a, b in zip(known, values, strict=True)]

            def right(row: int) -> list[Values]:
                term = code.binary(
                    "smin",
                    code.binary("add", block, rows[row]),
                    code.binary("sub", stop, 1),
                )
                start = place.moved(place.origins_of(cone), Along.DEPTH, term)
                places = (
                    place.in_tile(start, Along.COLUMNS, column) for column in columns
                )
                return [
                    *map(
                        place.compute,
                        itertools.repeat(cone),
                        known[row * across :],
                        places,
                    )
                ]

            tiles.take_given(sums, block, stop, right)
        return sums

    def _step(self, states: list[Values], totals: list[Values]) -> None:
        code, place, nested = self._code, self._place, self._nested
        afters = {state.before: state.after for state in nested.states}
        cone = nested.product.cone(afters.values())
        level = [x for x in cone if Along.ROWS not in nested.varies[x]]
        columns = [
            place.compute(level, a | b, {})
            for a, b in zip(states, totals[: self._across], strict=False)
        ]
        made = []
        for at, (own, sums) in enumerate(zip(states, totals, strict=True)):
            values = place.compute(cone, columns[at % self._across] | own | sums, {})
            made += [
                (state, code.variable_from(values[afters[x]]))
                for x, state in own.items()
            ]
        for state, after in made:
            code.assign(state, after)


def _write_carry(place: Place, carried: Carried, column: Offsets) -> None:
    """A thread takes one column. States with a depth lie in the memory of their last values."""
    stages, states, sweeps, at_each_term, at_each_step, at_end = carried
    code, nodes, zero = place.code, stages.kernel.nodes, place.code.constant(int32, 0)
    homes = {nodes[node].args[0]: operand for operand, node in at_end}
    starts = {state.before: nodes[state.before].args[0] for state in states}

    def firsts(at: Offsets) -> Values:
        values = place.compute(stages.cone(starts.values()), {}, at)
        return {state: values[start] for state, start in starts.items()}

    def put(values: Values, at: Offsets) -> None:
        for state, value in values.items():
            code.store_element(
                Address(homes[state], at[homes[state]]), nodes[state].dtype, value
            )

    def stepped(cone: list[int], known: Values, at: Offsets, totals: Values) -> Values:
        values = place.compute(cone, known, at)
        for index, total in totals.items():
            args = [values[arg] for arg in step_args(nodes[index])]
            code.assign(total, code.step(nodes[index].reduction, total, args))
        return values

    def swept(sweep: Sweep, known: Values, at: Offsets) -> Values:
        """What is known after a sweep, which has its totals."""
        cone, totals = stages.cone(sweep.nodes), Values()
        for index in sweep.reductions:
            identity = code.constant(
                nodes[index].dtype, nodes[index].reduction.identity
            )
            totals[index] = code.variable_from(identity)
        level = (x for x in cone if Along.DEPTH not in stages.varies[x])
        known = place.compute(level, known, at)
        if not carried.is_deep:
            return stepped(cone, known, at, totals) | totals
        with code.loop(zero, place.word("depth"), 1) as term:
            here = place.moved(at, Along.DEPTH, term)
            befores = {
                x: code.load_element(Address(homes[x], here[homes[x]]), nodes[x].dtype)
                for x in starts
            }
            made = stepped(cone, known | befores, here, totals)
            if sweep is sweeps[-1]:
                put({state.before: made[state.after] for state in states}, here)
                place.store(at_each_term, made, here)
        return known | totals

    held: Values = {}
    if carried.is_deep:
        with code.loop(zero, place.word("depth"), 1) as term:
            put(firsts(at := place.moved(column, Along.DEPTH, term)), at)
    else:
        held = {
            state: code.variable_from(value) for state, value in firsts(column).items()
        }
    used = stages.cone(index for sweep in sweeps for index in sweep.nodes)
    unchanging = (x for x in used if not stages.varies[x] & ~Along.COLUMNS)
    fixed = place.compute(unchanging, {}, column)
    with code.loop(zero, place.word("rows"), 1) as step:
        at, values = place.moved(column, Along.ROWS, step), fixed | held
        for sweep in sweeps:
            values = swept(sweep, values, at)
        place.store(at_each_step, values, at)
        afters = [code.variable_from(values[x.after]) for x in states if held]
        for state, after in zip(held.values(), afters, strict=True):
            code.assign(state, after)
    if held:
        place.store(
            at_end, {state.last: held[state.before] for state in states}, column
        )


def _greater(code: Code, a: Value, b: Value) -> Value:
    return code.select(code.compare("slt", a, b), b, a)
