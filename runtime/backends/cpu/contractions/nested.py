"""The loops of a contraction whose totals are states. An item is one panel, which takes each chunk so:

1. each inner contraction gives a value for each of the chunk's terms and the panel's columns;
2. sweeps go through those terms. Their reductions run along no lanes, so they need no shuffles;
3. the last sweep has made the right side of a product, whose tiles give the other totals;
4. the states take a step.
"""

from typing import NamedTuple, cast

from ....ir.kernel import Action
from ....planner.stages import Along, Nested, Stages
from ....planner.tiles import CHUNK_TERMS
from ...contractions import last_values, next_values
from ..frame import RowPart
from ..ir import ZERO, Value, Values, i64
from .addressing import NOWHERE, Sides
from .arguments import Arguments
from .blocking import PITCH, SLACK, Tile
from .packing import Pack
from .sweeper import Sweeper
from .tiles import ALWAYS, Chunk, Tiles

# A left side is packed for so many rows at a time, or for fewer if it has several words.
_PACKED_ROWS, _FEWER_ROWS = 96, 12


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
        self._ir, self._vectors = frame.ir, frame.vectors
        self._arguments, self._nested, stages = arguments, nested, nested.product
        self._stages, self._nodes = stages, stages.kernel.nodes
        tile = Tile.of_kernel(nested, frame.vectors.target)
        self._columns, most_rows = tile.columns, i64(tile.rows)
        self._sides = arguments.sides(stages, most_rows)

        def pack(nodes: list[int], lines: Value) -> Pack:
            return Pack(
                frame, reader, stages, reader.columns, lines, tile.columns, nodes
            )

        self._inner = [self._product(x, i64(CHUNK_TERMS)) for x in nested.inner]
        self._outer = self._product(stages, most_rows) if stages.reductions else None
        inner = [(product.tiles, product.totals) for product in self._inner]
        right = self._outer.tiles.right if self._outer else None
        self._sweeper = Sweeper(
            arguments, nested, self._sides.depth, tile.columns, inner, right
        )
        befores = [state.before for state in nested.states]
        tall = [x for x in befores if Along.ROWS in nested.varies[x]]
        self._tall = pack(tall, most_rows)
        self._flat = pack([x for x in befores if x not in tall], i64(1))

    def _axis_of(self, stages: Stages) -> int | None:
        return self._nodes[stages.reductions[0]].reduction.inner_axis

    def _product(self, stages: Stages, most_rows: Value) -> _Product:
        frame, ir, inner_axis = self._frame, self._ir, self._axis_of(stages)
        tile = Tile.of(stages, self._vectors.target)._replace(columns=self._columns)
        # Each panel would pack the left side again, which pays only if that computes something.
        if all(self._nodes[x].action is Action.LOAD for x in stages.left):
            stages = stages._replace(left=[], inner=stages.left + stages.inner)
        rows = _PACKED_ROWS if tile.left_bytes <= 4 else _FEWER_ROWS
        sides = self._arguments.sides(stages, i64(rows), inner_axis)
        left = i64(rows + SLACK)
        right = PITCH if inner_axis is None else tile.kept_terms + SLACK
        tiles = Tiles(frame, self._reader, stages, tile, sides, left, right)
        nbytes = ir.mul(ir.add(most_rows, SLACK), tile.row_bytes)
        return _Product(tiles, sides, rows, frame.allocate(nbytes))

    def write(self, item: RowPart) -> None:
        ir, arguments = self._ir, self._arguments
        (top, rows), pointers = arguments.rows_of(item), dict(enumerate(item.pointers))
        with arguments.each_panel(pointers, self._columns) as (_, columns, pointers):
            panel = _Panel(pointers, top, rows, columns)
            self._start(panel)
            first, stop = self._span(panel, arguments.depth)
            with ir.loop("chunk", first, stop) as chunk:
                boundary = ir.round_up(ir.add(chunk.index, 1), CHUNK_TERMS)
                chunk.step = ir.sub(ir.minimum(boundary, stop), chunk.index)
                is_first = ir.compare("eq", chunk.index, first)
                self._chunk(panel, chunk.index, chunk.step, is_first)
            self._finish(panel)

    def _span(self, panel: _Panel, depth: Value) -> tuple[Value, Value]:
        """The first term that any of the panel's columns needs, and the one after the last."""
        ir, nest = self._ir, self._stages.kernel.nest
        if not (nest and nest.span):
            return ZERO, depth
        pointers = {operand: panel.pointers[operand] for operand in nest.span}
        lowest = [ir.sub(ZERO, depth), ZERO]
        with ir.loop("span", ZERO, panel.columns, 1, lowest) as column:
            at = self._sides.columns.moved(pointers, column.index)
            own = (ir.cast("sext", ir.load("i32", at[x]), "i64") for x in nest.span)
            pairs = zip(column.carried, own, strict=True)
            column.carried = [
                ir.select(ir.compare("sgt", a, b), a, b) for a, b in pairs
            ]
        return ir.sub(ZERO, column.carried[0]), column.carried[1]

    def _start(self, panel: _Panel) -> None:
        firsts = self._reader.first_values(self._nested.states, NOWHERE)
        for column, _ in self._vectors.each(panel.columns, masks_all=True):
            self._flat.put(firsts, ZERO, column)
            with self._ir.loop("row", ZERO, panel.rows) as row:
                self._tall.put(firsts, row.index, column)

    def _chunk(
        self, panel: _Panel, first: Value, terms: Value, is_first: Value
    ) -> None:
        of_terms = panel._replace(top=first, rows=terms)
        for product, stages in zip(self._inner, self._nested.inner, strict=True):
            size = self._arguments.inner_axes[cast(int, self._axis_of(stages))][0]
            self._inner_values(product, of_terms, size, is_first)
        pointers = self._sides.depth.enter(panel.pointers, first, terms)
        self._sweeper.run(pointers, panel.columns, terms)
        if outer := self._outer:
            pointers = outer.sides.depth.enter(panel.pointers, first, terms)
            self._multiply(outer, panel._replace(pointers=pointers), terms, {}, ALWAYS)
        self._step(panel)

    def _inner_values(
        self, product: _Product, panel: _Panel, depth: Value, is_first_chunk: Value
    ) -> None:
        ir, (tiles, sides, *_) = self._ir, product
        is_kept = ir.compare("sle", depth, tiles.tile.kept_terms)
        must_pack = ir.select(is_kept, is_first_chunk, ALWAYS)
        # With no depth there is one chunk, of no terms.
        end = ir.select(ir.compare("sgt", depth, 0), depth, 1)
        with ir.loop("inner", ZERO, end, CHUNK_TERMS) as chunk:
            terms = ir.minimum(ir.sub(depth, chunk.index), CHUNK_TERMS)
            at = sides.depth.enter(panel.pointers, chunk.index, terms)
            right = tiles.right.place(ir.select(is_kept, chunk.index, 0))
            with ir.when("right", must_pack):
                tiles.right.fill(right, at, panel.columns, sides.depth, terms)
            is_first = ir.compare("eq", chunk.index, 0)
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
        with ir.strips("rows", ZERO, panel.rows, packed_rows) as (first, rows):
            at = sides.rows.enter(panel.pointers, ir.add(panel.top, first), rows)
            tiles.left.fill({}, at, rows, sides.depth, terms)
            chunk = Chunk(at, rows, panel.columns, terms, {}, right, is_first)
            with ir.strips("tiles", ZERO, rows, tiles.tile.rows) as (top, count):
                own = ir.offset(totals, ir.add(first, top), tiles.tile.row_bytes)
                tiles.take(chunk, top, count, own)

    def _step(self, panel: _Panel) -> None:
        """What is the same in all rows, such as the factor that rescales them, is computed once."""
        reader, nested = self._reader, self._nested
        afters = {state.before: state.after for state in nested.states}
        cone = self._stages.cone(afters.values())
        level = [x for x in cone if Along.ROWS not in nested.varies[x]]
        for column, _ in self._vectors.each(panel.columns, masks_all=True):
            flat = self._flat.place(ZERO, column)
            known = self._flat.load(flat) | self._sweeper.totals.get(ZERO, column)
            known = reader.compute(level, known, NOWHERE)
            self._flat.store({x: known[afters[x]] for x in flat}, flat)
            if outer := self._outer:
                with self._ir.loop("row", ZERO, panel.rows) as row:
                    tall = self._tall.place(row.index, column)
                    given = self._tall.load(tall)
                    given |= outer.tiles.load(outer.totals, row.index, column)
                    made = reader.compute(cone, known | given, NOWHERE)
                    self._tall.store(next_values(nested.states, made), tall)

    def _finish(self, panel: _Panel) -> None:
        reader, rows = self._reader, self._sides.rows
        stores = self._stages.kernel.stores
        used = reader.used_by(stores, panel.pointers)
        pointers = rows.enter(used, panel.top, panel.rows)
        with self._ir.loop("finish", ZERO, panel.rows) as row:
            start = rows.moved(pointers, row.index)
            for column, tail in self._vectors.each(panel.columns):
                values = self._flat.get(ZERO, column)
                values |= self._tall.get(row.index, column)
                lasts = last_values(self._nested.states, values)
                reader.store(stores, lasts, reader.at_column(start, column, tail))
