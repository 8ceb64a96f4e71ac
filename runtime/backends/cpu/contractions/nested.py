"""The loops of a contraction whose totals are states. An item is one panel, which takes each chunk so:

1. each inner contraction gives a value for each of the chunk's terms and the panel's columns;
2. sweeps go through those terms. Their reductions run along no lanes, so they need no shuffles;
3. the last sweep has made the right side of a product, whose tiles give the other totals;
4. the states take a step.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, cast

from ....ir.kernel import Action
from ....planner.stages import Along, Nested, Stages, step_args
from ....planner.tiles import CHUNK_TERMS
from ..frame import FIRST, LAST, RUN_START, RowPart
from ..ir import Value, Values, i64
from ..vectors import Tail
from .addressing import Sides
from .arguments import Arguments
from .blocking import PITCH, SLACK, Tile
from .packing import Pack, in_vectors
from .sweeps import sweeps_of
from .tiles import ALWAYS, Chunk, Tiles

# A left side is packed for so many rows at a time, or for fewer if it has several words.
_PACKED_ROWS, _FEWER_ROWS = 96, 12
_TERMS_AHEAD = 32


class _Product(NamedTuple):
    tiles: Tiles
    sides: Sides
    packed_rows: int
    totals: Value


class _Panel(NamedTuple):
    pointers: Values  # at its first column
    top: Value
    rows: Value
    columns: Value


class NestedSkeleton:
    def __init__(self, arguments: Arguments, nested: Nested) -> None:
        frame, reader = self._frame, self._reader = arguments.frame, arguments.reader
        self._ir, self._vectors = frame.vectors.ir, frame.vectors
        self._arguments, self._nested, stages = arguments, nested, nested.product
        self._stages, self._nodes = stages, stages.kernel.nodes
        tile = Tile.of_kernel(nested, frame.vectors.target)
        self._columns, most_rows = tile.columns, i64(tile.rows)
        self._block_rows = frame.header("block_rows")
        self._sides = arguments.sides(stages, most_rows)

        def pack(nodes: list[int], lines: Value) -> Pack:
            return Pack(
                frame, reader, stages, self._sides.columns, lines, self._columns, nodes
            )

        self._inner = [
            self._product(x, i64(CHUNK_TERMS), self._axis_of(x)) for x in nested.inner
        ]
        self._outer = (
            self._product(stages, most_rows, None) if stages.reductions else None
        )
        self._level, self._bodies, kept, loads = sweeps_of(nested)
        self._kept, self._loads = pack(kept, i64(PITCH)), pack(loads, i64(PITCH))
        self._totals = pack([x for own in self._level for x in own], i64(1))
        befores = [state.before for state in nested.states]
        tall = [x for x in befores if Along.ROWS in nested.varies[x]]
        self._tall = pack(tall, most_rows)
        self._flat = pack([x for x in befores if x not in tall], i64(1))

    def _axis_of(self, inner: Stages) -> int | None:
        return self._nodes[inner.reductions[0]].reduction.inner_axis

    def _product(
        self, stages: Stages, most_rows: Value, inner_axis: int | None
    ) -> _Product:
        frame, ir = self._frame, self._ir
        tile = Tile.of(stages, self._vectors.target)._replace(columns=self._columns)
        # Each panel would pack the left side again, which pays only if that computes something.
        if all(self._nodes[x].action is Action.LOAD for x in stages.left):
            stages = stages._replace(left=[], inner=stages.left + stages.inner)
        rows = _PACKED_ROWS if tile.left_bytes <= 4 else _FEWER_ROWS
        sides = self._arguments.sides(stages, i64(rows), inner_axis)
        lines = PITCH if inner_axis is None else tile.kept_terms + SLACK
        tiles = Tiles(
            frame, self._reader, stages, tile, sides, i64(rows + SLACK), lines
        )
        nbytes = ir.binary(
            "mul", ir.binary("add", most_rows, SLACK), tile.columns * tile.total_bytes
        )
        return _Product(tiles, sides, rows, frame.allocate(nbytes))

    def write(self, item: RowPart) -> None:
        ir, blocks = self._ir, self._arguments.blocks
        top = ir.binary("mul", ir.binary("sub", item.item, RUN_START), self._block_rows)
        rows = ir.minimum(
            ir.binary("sub", cast(Value, blocks.rows), top), self._block_rows
        )
        with ir.loop("panel", FIRST, LAST, self._columns) as loop:
            columns = ir.minimum(ir.binary("sub", LAST, loop.index), self._columns)
            pointers = self._sides.columns.moved(
                dict(enumerate(item.pointers)), loop.index
            )
            panel = _Panel(pointers, top, rows, columns)
            self._start(panel)
            first, stop = self._span(panel, cast(Value, blocks.depth))
            with ir.loop("chunk", first, stop) as chunk:
                boundary = ir.round_up(ir.binary("add", chunk.index, 1), CHUNK_TERMS)
                chunk.step = ir.binary("sub", ir.minimum(boundary, stop), chunk.index)
                is_first = ir.compare("icmp eq", chunk.index, first)
                self._chunk(panel, chunk.index, chunk.step, is_first)
            self._finish(panel)

    def _span(self, panel: _Panel, depth: Value) -> tuple[Value, Value]:
        """The first term that any of the panel's columns needs, and the one after the last."""
        ir, nest = self._ir, self._stages.kernel.nest
        if not (nest and nest.span):
            return i64(0), depth
        pointers = {operand: panel.pointers[operand] for operand in nest.span}
        lowest = [ir.binary("sub", i64(0), depth), i64(0)]
        with ir.loop("span", i64(0), panel.columns, 1, lowest) as column:
            at = self._sides.columns.moved(pointers, column.index)
            own = (ir.cast("sext", ir.load("i32", at[x]), "i64") for x in nest.span)
            pairs = zip(column.carried, own, strict=True)
            column.carried = [
                ir.select(ir.compare("icmp sgt", a, b), a, b) for a, b in pairs
            ]
        return ir.binary("sub", i64(0), column.carried[0]), column.carried[1]

    @contextmanager
    def _each_vector(self, panel: _Panel) -> Iterator[tuple[Value, Tail]]:
        with self._ir.loop(
            "vector", i64(0), panel.columns, self._vectors.width
        ) as loop:
            yield loop.index, self._vectors.tail(
                self._ir.binary("sub", panel.columns, loop.index)
            )

    def _start(self, panel: _Panel) -> None:
        nodes, columns = self._nodes, self._sides.columns
        starts = {
            state.before: nodes[state.before].args[0] for state in self._nested.states
        }
        values = self._reader.compute(
            self._stages.cone(starts.values()), {}, {}, columns, None
        )
        firsts = {state: values[start] for state, start in starts.items()}
        with self._each_vector(panel) as (column, _):
            self._flat.store(firsts, self._flat.place({}, i64(0), column))
            with self._ir.loop("row", i64(0), panel.rows) as row:
                self._tall.store(firsts, self._tall.place({}, row.index, column))

    def _chunk(
        self, panel: _Panel, first: Value, terms: Value, is_first: Value
    ) -> None:
        for product, stages in zip(self._inner, self._nested.inner, strict=True):
            size = self._arguments.inner[cast(int, self._axis_of(stages))][0]
            self._inner_values(
                product, panel._replace(top=first, rows=terms), size, is_first
            )
        sides = self._sides
        at = sides.depth.enter(panel.pointers, first, terms)
        self._loads.fill({}, at, panel.columns, sides.depth, terms)
        with self._each_vector(panel) as (column, tail):
            totals: Values = {}
            for number in range(len(self._bodies)):
                totals |= self._sweep(
                    number, totals, sides.columns.moved(at, column), column, terms, tail
                )
            self._totals.store(totals, self._totals.place({}, i64(0), column))
        if outer := self._outer:
            at = outer.sides.depth.enter(panel.pointers, first, terms)
            self._multiply(outer, panel._replace(pointers=at), terms, {}, ALWAYS)
        self._step(panel)

    def _inner_values(
        self, product: _Product, panel: _Panel, depth: Value, is_first_chunk: Value
    ) -> None:
        ir, (tiles, sides, *_) = self._ir, product
        is_kept = ir.compare("icmp sle", depth, tiles.tile.kept_terms)
        must_pack = ir.select(is_kept, is_first_chunk, ALWAYS)
        # With no depth there is one chunk, of no terms.
        end = ir.select(ir.compare("icmp sgt", depth, 0), depth, 1)
        with ir.loop("inner", i64(0), end, CHUNK_TERMS) as chunk:
            terms = ir.minimum(ir.binary("sub", depth, chunk.index), CHUNK_TERMS)
            at = sides.depth.enter(panel.pointers, chunk.index, terms)
            right = tiles.right.place({}, ir.select(is_kept, chunk.index, 0))
            ir.branch(
                "right",
                must_pack,
                lambda: tiles.right.fill(right, at, panel.columns, sides.depth, terms),
            )
            is_first = ir.compare("icmp eq", chunk.index, 0)
            self._multiply(product, panel._replace(pointers=at), terms, right, is_first)

    def _multiply(
        self,
        product: _Product,
        panel: _Panel,
        terms: Value,
        right: Values,
        is_first: Value,
    ) -> None:
        """Takes all the panel's rows through one chunk, whose right side is packed."""
        ir, (tiles, sides, packed_rows, totals) = self._ir, product
        tile = tiles.tile
        with ir.loop("rows", i64(0), panel.rows, packed_rows) as block:
            rows = ir.minimum(ir.binary("sub", panel.rows, block.index), packed_rows)
            at = sides.rows.enter(
                panel.pointers, ir.binary("add", panel.top, block.index), rows
            )
            tiles.left.fill({}, at, rows, sides.depth, terms)
            chunk = Chunk(at, rows, panel.columns, terms, {}, right, is_first)
            with ir.loop("tiles", i64(0), rows, tile.rows) as row:
                count = ir.minimum(ir.binary("sub", rows, row.index), tile.rows)
                number = ir.binary("add", block.index, row.index)
                tiles.take(
                    chunk,
                    row.index,
                    count,
                    ir.offset(totals, number, tile.columns * tile.total_bytes),
                )

    def _sweep(
        self,
        number: int,
        totals: Values,
        pointers: Values,
        column: Value,
        terms: Value,
        tail: Tail,
    ) -> Values:
        """Takes one vector of columns through the terms, and returns its reductions' totals."""
        ir, reader, sides = self._ir, self._reader, self._sides
        body = self._bodies[number]
        lanes, reductions = reader.lanes, [self._nodes[x] for x in self._level[number]]
        fixed = [x for x in body if Along.DEPTH not in self._nested.varies[x]]
        known = reader.compute(fixed, totals, pointers, sides.columns, tail)
        earlier = {x for body in self._bodies[:number] for x in body}
        empty = [
            lanes.constant(node.dtype, node.reduction.identity) for node in reductions
        ]
        with ir.loop("sweep", i64(0), terms, 1, empty) as term:
            given = self._loads.load(self._loads.place({}, term.index, column))
            for tiles, _, _, values in self._inner:
                given |= tiles.load(values, term.index, column)
            kept = self._kept.place({}, term.index, column)
            given |= self._kept.load({x: kept[x] for x in kept if x in earlier})
            at = sides.depth.moved(reader.of(pointers, body), term.index)
            reader.prefetch(at, sides.depth, _TERMS_AHEAD, sides.columns)
            made = reader.compute(body, known | given, at, sides.columns, tail)
            self._kept.store(
                made, {x: kept[x] for x in kept if x in body and x not in earlier}
            )
            if self._outer and body is self._bodies[-1]:
                right = self._outer.tiles.right
                right.store(made, right.place({}, term.index, column))
            term.carried = [
                lanes.step(
                    node.reduction, total, [made[arg] for arg in step_args(node)]
                )
                for node, total in zip(reductions, term.carried, strict=True)
            ]
        return dict(zip(self._level[number], term.carried, strict=True))

    def _step(self, panel: _Panel) -> None:
        """What is the same in all rows, such as the factor that rescales them, is computed once."""
        reader, columns, nested = self._reader, self._sides.columns, self._nested
        afters = {state.before: state.after for state in nested.states}
        cone = self._stages.cone(afters.values())
        with self._each_vector(panel) as (column, _):
            flat = self._flat.place({}, i64(0), column)
            known = self._flat.load(flat) | self._totals.load(
                self._totals.place({}, i64(0), column)
            )
            level = (x for x in cone if Along.ROWS not in nested.varies[x])
            known = reader.compute(level, known, {}, columns, None)
            self._flat.store({x: known[afters[x]] for x in flat}, flat)
            if self._outer:
                with self._ir.loop("row", i64(0), panel.rows) as row:
                    tall = self._tall.place({}, row.index, column)
                    given = self._tall.load(tall) | self._outer.tiles.load(
                        self._outer.totals, row.index, column
                    )
                    made = reader.compute(cone, known | given, {}, columns, None)
                    self._tall.store({x: made[afters[x]] for x in tall}, tall)

    def _finish(self, panel: _Panel) -> None:
        reader, sides, stores = self._reader, self._sides, self._stages.kernel.stores
        pointers = sides.rows.enter(
            reader.of_stores(panel.pointers, stores), panel.top, panel.rows
        )
        with self._ir.loop("finish", i64(0), panel.rows) as row:
            start = sides.rows.moved(pointers, row.index)

            def write(column: Value, tail: Tail | None) -> None:
                values = self._flat.load(self._flat.place({}, i64(0), column))
                values |= self._tall.load(self._tall.place({}, row.index, column))
                lasts = {
                    state.last: values[state.before] for state in self._nested.states
                }
                reader.finish(
                    stores,
                    lasts,
                    sides.columns.moved(start, column),
                    sides.columns,
                    tail,
                )

            in_vectors(self._vectors, panel.columns, write)
