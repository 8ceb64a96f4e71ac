"""The loops of tiled kernels. A group takes a tile, and each thread a few of its results."""

from ....core.dtypes import int32
from ....planner.stages import Along, Carried, Nested, Stages, Sweep
from ....planner.tiles import CHUNK_TERMS
from ...contractions import last_values, main_stages, next_values
from ..code import Address, Code, Value
from .addressing import Offsets, Place, Tile, Values
from .tiles import Tiles


def write_tiled(
    code: Code, staged: Stages | Nested | Carried, group: int, batch_axes: int
) -> None:
    place = Place(code, main_stages(staged), Tile.of(staged, group), batch_axes)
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
                at = place.in_tile(place.origins, Along.COLUMNS, column)
                _write_carry(place, staged, at)


class _NestedSkeleton:
    """Each sweep of a chunk computes the inner contractions again, since no memory could hold them."""

    def __init__(self, place: Place, nested: Nested) -> None:
        self._code, self._place, self._nested = place.code, place, nested
        self._across = place.tile.across
        # Left to itself, ptxas would spill to fit one more.
        is_narrow = nested.product.words([nested.states[0].before]) == 1
        self._code.resident_groups = 3 if is_narrow else 1

    def write(self) -> None:
        code, place, nested = self._code, self._place, self._nested
        firsts = place.first_values(nested.states, {})
        # A state that no row changes belongs to a thread's first row.
        states = [
            {
                state: code.variable_from(first)
                for state, first in firsts.items()
                if cell < self._across or Along.ROWS in nested.varies[state]
            }
            for cell in range(place.tile.down * self._across)
        ]
        first, stop = self._span()
        start = code.binary("and", first, -CHUNK_TERMS)
        with code.loop(start, stop, CHUNK_TERMS) as chunk:
            end = code.binary("smin", code.add(chunk, CHUNK_TERMS), stop)
            totals: list[Values] = [{} for _ in states]
            for sweep in nested.sweeps:
                sums = self._sweep(sweep, totals, _greater(code, chunk, first), end)
                totals = _joined(totals, sums)
            self._step(states, totals)
        cells = _joined(self._of_first_row(states), states)
        place.finish([last_values(nested.states, cell) for cell in cells])

    def _of_first_row(self, cells: list[Values]) -> list[Values]:
        """Returns, for each of a thread's results, the values of the first in its column."""
        return cells[: self._across] * self._place.tile.down

    def _span(self) -> tuple[Value, Value]:
        """The first term that any of the tile's columns needs, and the one after the last."""
        code, place, nest = self._code, self._place, self._place.stages.kernel.nest
        zero, depth = code.constant(int32, 0), place.word("depth")
        if not (nest and nest.span):
            return zero, depth
        bounds = [*map(code.variable_from, (code.sub(zero, depth), zero))]
        with code.loop(zero, code.constant(int32, place.tile.columns), 1) as column:
            origins = {operand: place.origins[operand] for operand in nest.span}
            at = place.in_tile(origins, Along.COLUMNS, column)
            for bound, operand in zip(bounds, nest.span, strict=True):
                own = code.load_element(Address(operand, at[operand]), int32)
                code.assign(bound, _greater(code, bound, own))
        return code.sub(zero, bounds[0]), bounds[1]

    def _sweep(
        self, sweep: Stages, totals: list[Values], first: Value, stop: Value
    ) -> list[Values]:
        code, place, across = self._code, self._place, self._across
        tiles, cone = Tiles(place, sweep), sweep.cone(sweep.right)
        sums, (rows, columns) = tiles.new_totals(), place.places()
        with code.loop(first, stop, place.tile.rows) as block:
            known = self._of_first_row(totals)
            for inner in (x for x in self._nested.inner if {*x.reductions} & {*cone}):
                inside, depth = place.inside(inner, block, stop)
                known = _joined(known, Tiles(inside, inner).reduce(depth))

            def right(row: int) -> list[Values]:
                term = code.binary(
                    "smin", code.add(block, rows[row]), code.sub(stop, 1)
                )
                start = place.moved(place.origins_of(cone), Along.DEPTH, term)
                return [
                    place.compute(
                        cone, own, place.in_tile(start, Along.COLUMNS, column)
                    )
                    for own, column in zip(known[row * across :], columns, strict=False)
                ]

            tiles.take_given(sums, block, stop, right)
        return sums

    def _step(self, states: list[Values], totals: list[Values]) -> None:
        code, place, nested = self._code, self._place, self._nested
        cone = nested.product.cone(state.after for state in nested.states)
        level = [x for x in cone if Along.ROWS not in nested.varies[x]]
        cells, made = _joined(states, totals), []
        columns = [place.compute(level, cell, {}) for cell in cells[: self._across]]
        cells = _joined(self._of_first_row(columns), cells)
        for own, cell in zip(states, cells, strict=True):
            afters = next_values(nested.states, place.compute(cone, cell, {}))
            made += [(state, code.variable_from(afters[x])) for x, state in own.items()]
        for state, after in made:
            code.assign(state, after)


def _write_carry(place: Place, carried: Carried, column: Offsets) -> None:
    """A thread takes one column. States with a depth lie in the memory of their last values."""
    stages, states, sweeps, at_each_term, at_each_step, at_end = carried
    code, nodes, zero = place.code, stages.kernel.nodes, place.code.constant(int32, 0)
    homes = {nodes[node].args[0]: operand for operand, node in at_end}

    def home(state: int, at: Offsets) -> Address:
        return Address(homes[state], at[homes[state]])

    def put(values: Values, at: Offsets) -> None:
        for state, value in values.items():
            code.store_element(home(state, at), nodes[state].dtype, value)

    def stepped(cone: list[int], known: Values, at: Offsets, totals: Values) -> Values:
        values = place.compute(cone, known, at)
        place.add_terms(totals, values)
        return values

    def swept(sweep: Sweep, known: Values, at: Offsets) -> Values:
        """What is known after a sweep, which has its totals."""
        cone, totals = stages.cone(sweep.nodes), place.new_totals(sweep.reductions)
        level = (x for x in cone if Along.DEPTH not in stages.varies[x])
        known = place.compute(level, known, at)
        if not carried.is_deep:
            return stepped(cone, known, at, totals) | totals
        with code.loop(zero, place.word("depth"), 1) as term:
            here = place.moved(at, Along.DEPTH, term)
            befores = {
                x: code.load_element(home(x, here), nodes[x].dtype) for x, *_ in states
            }
            made = stepped(cone, known | befores, here, totals)
            if sweep is sweeps[-1]:
                put(next_values(states, made), here)
                place.store(at_each_term, made, here)
        return known | totals

    held: Values = {}
    if carried.is_deep:
        with code.loop(zero, place.word("depth"), 1) as term:
            at = place.moved(column, Along.DEPTH, term)
            put(place.first_values(states, at), at)
    else:
        firsts = place.first_values(states, column)
        held = {state: code.variable_from(first) for state, first in firsts.items()}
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
        place.store(at_end, last_values(states, held), column)


def _joined(cells: list[Values], others: list[Values]) -> list[Values]:
    return [cell | other for cell, other in zip(cells, others, strict=True)]


def _greater(code: Code, a: Value, b: Value) -> Value:
    return code.select(code.compare("slt", a, b), b, a)
