"""Takes tiles through one chunk of the depth, with their totals in registers."""

import itertools
from functools import partial
from typing import NamedTuple

from ....ir.kernel import OPERAND_READS, Node
from ....planner.stages import Stages
from ..frame import Frame
from ..ir import ZERO, Value, Values, i64
from ..vectors import Tail
from .addressing import NOWHERE, Reader, Sides
from .blocking import FEW_ROWS, PITCH, Tile
from .packing import Pack

ALWAYS = Value("i1", "true")


class Chunk(NamedTuple):
    """One chunk of one panel."""

    pointers: Values  # at its first row, column and term
    rows: Value
    columns: Value
    terms: Value
    # Where its sides are packed, if not at the start.
    left: Values
    right: Values
    is_first: Value


class Tiles:
    def __init__(
        self,
        frame: Frame,
        reader: Reader,
        stages: Stages,
        tile: Tile,
        sides: Sides,
        left_lines: Value,
        right_lines: int = PITCH,
    ) -> None:
        self._ir, self._vectors, self._lanes = frame.ir, frame.vectors, frame.lanes
        self._reader, self._stages, self.tile, self._sides = reader, stages, tile, sides
        self._reductions = [reader.nodes[index] for index in stages.reductions]
        self._invariant = stages.cone(stages.invariant)
        # A panel may be several tiles wide.
        in_registers = Tile.of(stages, frame.vectors.target)
        self._register_columns = min(tile.columns, in_registers.columns)
        lines = i64(right_lines)
        self.right = Pack(frame, reader, stages, sides.columns, lines, tile.columns)
        self.left = Pack(frame, reader, stages, sides.rows, left_lines, PITCH)
        self._running = frame.allocate(i64(tile.row_bytes))

    @property
    def can_stream(self) -> bool:
        """Whether it has one row and one vector of columns, and reads nothing but its sides."""
        others = (self._reader.nodes[x] for x in self._invariant + self._stages.inner)
        reads = any(node.action in OPERAND_READS for node in others)
        is_lone = (self.tile.rows, self.tile.columns) == (1, self._vectors.width)
        return is_lone and self.right.has_squares_in_registers and not reads

    def stream(self, chunk: Chunk, totals: Value) -> None:
        """Uses each square of the right side as it is transposed, since nothing would use it again."""
        ir, vectors, nodes = self._ir, self._vectors, self._reductions
        places = self._places(self._running, ZERO, ZERO)
        others = self._invariant + self._stages.inner

        def kept() -> list[Value]:
            return [*map(vectors.load, (node.dtype for node in nodes), places)]

        def stepped(sums: list[Value], term: Value, right: Values) -> list[Value]:
            left = self.left.get(ZERO, term, chunk.left)
            values = self._reader.compute(others, left | right, NOWHERE)
            return self._lanes.steps(nodes, sums, values)

        def take(first: Value, terms: list[Values], tail: Tail | None) -> None:
            def whole() -> None:
                sums = kept()
                for number, right in enumerate(terms):
                    sums = stepped(sums, ir.add(first, number), right)
                self._store(sums, places)

            def part() -> None:
                assert tail
                self.right.store_lines(terms, {})
                with ir.loop("term", ZERO, tail.size, 1, kept()) as term:
                    right = self.right.get(term.index)
                    number = ir.add(first, term.index)
                    term.carried = stepped(term.carried, number, right)
                self._store(term.carried, places)

            if tail:
                is_whole = ir.compare("eq", tail.size, vectors.width)
                ir.branch("square", is_whole, whole, part)
            else:
                whole()

        self._store([*map(self._lanes.identity, nodes)], places)
        depth = self._sides.depth, chunk.terms
        self.right.fill({}, chunk.pointers, chunk.columns, *depth, take)
        self._add(chunk, kept(), self._places(totals, ZERO, ZERO))

    def take(self, chunk: Chunk, top: Value, count: Value, totals: Value) -> None:
        """Takes up to a tile's rows."""
        usual, quick = self._reductions, [*map(_with_quick_step, self._reductions)]
        # With masks, a select at each step is free. Totals that replace the last can be taken again.
        has_masks = self._vectors.target.masks_freely
        if quick == usual or has_masks or chunk.is_first is not ALWAYS:
            self._take(chunk, top, count, totals, usual)
            return
        self._take(chunk, top, count, totals, quick)
        with self._ir.when("again", self._has_nan(chunk, count, totals)):
            self._take(chunk, top, count, totals, usual, is_rare=True)

    def _has_nan(self, chunk: Chunk, count: Value, totals: Value) -> Value:
        ir, vectors, width = self._ir, self._vectors, self._vectors.width
        with ir.loop("check", ZERO, count, 1, [Value("i1", "false")]) as row:
            with ir.loop("vector", ZERO, chunk.columns, width, row.carried) as loop:
                for total in self.load(totals, row.index, loop.index).values():
                    if total.is_float:
                        is_nan = vectors.any(ir.compare("uno", total, total))
                        loop.carried = [ir.binary("or", loop.carried[0], is_nan)]
            row.carried = loop.carried
        return row.carried[0]

    def _take(
        self,
        chunk: Chunk,
        top: Value,
        count: Value,
        totals: Value,
        reductions: list[Node],
        is_rare: bool = False,
    ) -> None:
        """What is short of a whole tile goes in smaller ones, and so does what is rarely run."""
        ir, tile, width = self._ir, self.tile, self._vectors.width

        def across(top: Value, rows: int, totals: Value) -> None:
            accumulate = partial(self._accumulate, chunk, top, rows, totals, reductions)
            first, span = ZERO, self._register_columns
            if span > width and not is_rare:
                stop = ir.sub(chunk.columns, span - 1)
                with ir.loop("wide", first, stop, span) as wide:
                    accumulate(wide.index, span // width, None)
                first = wide.index
            with ir.loop("narrow", first, chunk.columns, width) as column:
                rest = ir.sub(chunk.columns, column.index)
                accumulate(column.index, 1, self._vectors.tail(rest))

        def by_few() -> None:
            with ir.loop("few", ZERO, count, FEW_ROWS) as row:
                own = ir.offset(totals, row.index, tile.row_bytes)
                across(ir.add(top, row.index), FEW_ROWS, own)

        if tile.rows <= FEW_ROWS:
            across(top, tile.rows, totals)
        elif is_rare:
            by_few()
        else:
            is_tall = ir.compare("sgt", count, tile.rows - FEW_ROWS)
            ir.branch("tall", is_tall, partial(across, top, tile.rows, totals), by_few)

    def _accumulate(
        self,
        chunk: Chunk,
        top: Value,
        rows: int,
        totals: Value,
        reductions: list[Node],
        column: Value,
        vectors: int,
        tail: Tail | None,
    ) -> None:
        """Takes so many rows and vectors of columns through a chunk, and adds that to their totals."""
        ir, reader, sides = self._ir, self._reader, self._sides
        invariant, inner = self._invariant, self._stages.inner
        width, last = self._vectors.width, ir.sub(chunk.rows, 1)
        start = reader.read_by(invariant + inner, chunk.pointers)
        start = sides.columns.moved(start, column)
        numbers = (ir.minimum(ir.add(top, row), last) for row in range(rows))
        starts = [sides.rows.moved(start, x) for x in numbers] if start else [{}] * rows
        offsets = range(0, vectors * width, width)
        cells = [*itertools.product(range(rows), offsets)]

        def computed(
            indices: list[int], known: Values, at: Values, offset: int
        ) -> Values:
            cursor = reader.at_column(reader.read_by(indices, at), i64(offset), tail)
            return reader.compute(indices, known, cursor)

        known = [computed(invariant, {}, starts[row], offset) for row, offset in cells]
        left = self.left.place(top, ZERO, chunk.left)
        right = self.right.place(ZERO, column, chunk.right)
        empty = [*map(self._lanes.identity, reductions)] * len(cells)
        with ir.loop("term", ZERO, chunk.terms, 1, empty, is_hot=True) as term:
            at = [
                sides.depth.moved(reader.read_by(inner, x), term.index) for x in starts
            ]
            lefts = self.left.place(ZERO, term.index, left)
            rights = self.right.place(term.index, ZERO, right)
            of_columns = {x: self.right.get(ZERO, i64(x), rights) for x in offsets}
            carried, term.carried = iter(term.carried), []
            for (row, offset), fixed in zip(cells, known, strict=True):
                if not offset:
                    of_row = self.left.get(i64(row), ZERO, lefts)
                packed = of_row | of_columns[offset]
                values = computed(inner, fixed | packed, at[row], offset)
                for node in reductions:
                    term.carried.append(self._lanes.step(node, next(carried), values))

        places = []
        for row, offset in cells:
            places += self._places(totals, i64(row), ir.add(column, offset))
        self._add(chunk, term.carried, places)

    def _add(self, chunk: Chunk, sums: list[Value], places: list[Value]) -> None:
        """Adds a chunk's totals to those of the chunks before it."""
        store = partial(self._store, sums, places)
        if chunk.is_first is ALWAYS:
            store()
        else:
            self._ir.branch("first", chunk.is_first, store, partial(store, adds=True))

    def _store(
        self, sums: list[Value], places: list[Value], adds: bool = False
    ) -> None:
        for node, total, place in zip(itertools.cycle(self._reductions), sums, places):
            if adds:
                earlier = self._vectors.load(node.dtype, place)
                total = self._lanes.combine(node.reduction, earlier, total)
            self._vectors.store(node.dtype, total, place)

    def load(self, totals: Value, row: Value, column: Value) -> Values:
        dtypes = (node.dtype for node in self._reductions)
        loaded = map(self._vectors.load, dtypes, self._places(totals, row, column))
        return dict(zip(self._stages.reductions, loaded, strict=True))

    def _places(self, totals: Value, row: Value, column: Value) -> list[Value]:
        """Where each reduction keeps a total. In a row, one's columns follow another's."""
        ir, tile, places = self._ir, self.tile, []
        start = ir.offset(totals, row, tile.row_bytes)
        for node in self._reductions:
            places.append(ir.offset(start, column, node.dtype.block_bytes))
            start = ir.offset(start, i64(tile.columns), node.dtype.block_bytes)
        return places


def _with_quick_step(node: Node) -> Node:
    step = node.reduction.quick_step or node.reduction.step
    return node._replace(detail=node.reduction._replace(step=step))
