"""Takes tiles through one chunk of the depth, with their totals in registers."""

import itertools
from functools import partial
from typing import NamedTuple

from ....ir.kernel import OPERAND_READS, Reduction
from ....planner.stages import Stages, step_args
from ..frame import Frame
from ..ir import Value, Values, i64
from ..vectors import Tail
from .addressing import Reader, Sides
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
        self._ir, self._vectors, self._lanes = (
            frame.vectors.ir,
            frame.vectors,
            reader.lanes,
        )
        self._reader, self._stages, self.tile, self._sides = reader, stages, tile, sides
        # A panel may be several tiles wide.
        self._register_columns = min(
            tile.columns, Tile.of(stages, frame.vectors.target).columns
        )
        self.right = Pack(
            frame, reader, stages, sides.columns, i64(right_lines), tile.columns
        )
        self.left = Pack(frame, reader, stages, sides.rows, left_lines, PITCH)
        self._running = frame.allocate(i64(tile.columns * tile.total_bytes))

    @property
    def can_stream(self) -> bool:
        """Whether it has one row and one vector of columns, and reads nothing but its sides."""
        stages = self._stages
        others = (
            stages.kernel.nodes[x] for x in stages.cone(stages.invariant) + stages.inner
        )
        is_lone = (self.tile.rows, self.tile.columns) == (1, self._vectors.width)
        return (
            is_lone
            and self.right.has_squares_in_registers
            and not any(x.action in OPERAND_READS for x in others)
        )

    def stream(self, chunk: Chunk, totals: Value) -> None:
        """Uses each square of the right side as it is transposed, since nothing would use it again."""
        ir, vectors, stages, lanes = self._ir, self._vectors, self._stages, self._lanes
        nodes = [stages.kernel.nodes[index] for index in stages.reductions]
        places = self.places(self._running, i64(0), i64(0))
        others = stages.cone(stages.invariant) + stages.inner

        def keep(values: list[Value]) -> None:
            for node, value, place in zip(nodes, values, places, strict=True):
                vectors.store(node.dtype, value, place, None)

        def kept() -> list[Value]:
            return [
                vectors.load(node.dtype, place, None)
                for node, place in zip(nodes, places, strict=True)
            ]

        def stepped(sums: list[Value], term: Value, right: Values) -> list[Value]:
            left = self.left.load(self.left.place(chunk.left, i64(0), term))
            values = self._reader.compute(
                others, left | right, {}, self._sides.columns, None
            )
            pairs = zip(nodes, sums, strict=True)
            return [
                lanes.step(x.reduction, total, [values[arg] for arg in step_args(x)])
                for x, total in pairs
            ]

        def take(first: Value, terms: list[Values], tail: Tail | None) -> None:
            def whole() -> None:
                sums = kept()
                for number, right in enumerate(terms):
                    sums = stepped(sums, ir.binary("add", first, number), right)
                keep(sums)

            def part() -> None:
                assert tail
                self.right.store_lines(terms, {})
                with ir.loop("term", i64(0), tail.size, 1, kept()) as term:
                    right = self.right.load(self.right.place({}, term.index))
                    term.carried = stepped(
                        term.carried, ir.binary("add", first, term.index), right
                    )
                keep(term.carried)

            if not tail:
                return whole()
            return ir.branch(
                "square", ir.compare("icmp eq", tail.size, vectors.width), whole, part
            )

        keep([lanes.constant(node.dtype, node.reduction.identity) for node in nodes])
        self.right.fill(
            {}, chunk.pointers, chunk.columns, self._sides.depth, chunk.terms, take
        )
        self._add(chunk, kept(), self.places(totals, i64(0), i64(0)))

    def take(self, chunk: Chunk, top: Value, count: Value, totals: Value) -> None:
        """Takes up to a tile's rows."""
        nodes = [self._stages.kernel.nodes[index] for index in self._stages.reductions]
        usual = [node.reduction for node in nodes]
        quick = [x._replace(step=x.quick_step or x.step) for x in usual]
        # With masks, a select at each step is free. Totals that replace the last can be taken again.
        has_masks = "avx512" in self._vectors.target.features
        if quick == usual or has_masks or chunk.is_first is not ALWAYS:
            return self._take(chunk, top, count, totals, usual)
        self._take(chunk, top, count, totals, quick)
        again = partial(self._take, chunk, top, count, totals, usual, is_rare=True)
        return self._ir.branch("again", self._has_nan(chunk, count, totals), again)

    def _has_nan(self, chunk: Chunk, count: Value, totals: Value) -> Value:
        ir, vectors = self._ir, self._vectors
        with ir.loop("check", i64(0), count, 1, [Value("i1", "false")]) as row:
            with ir.loop(
                "vector", i64(0), chunk.columns, vectors.width, row.carried
            ) as loop:
                for total in self.load(totals, row.index, loop.index).values():
                    if "float" in total.type or "double" in total.type:
                        is_nan = vectors.any(ir.compare("fcmp uno", total, total))
                        loop.carried = [ir.binary("or", loop.carried[0], is_nan)]
            row.carried = loop.carried
        return row.carried[0]

    def _take(
        self,
        chunk: Chunk,
        top: Value,
        count: Value,
        totals: Value,
        reductions: list[Reduction],
        is_rare: bool = False,
    ) -> None:
        """What is short of a whole tile goes in smaller ones, and so does what is rarely run."""
        ir, tile, width = self._ir, self.tile, self._vectors.width

        def across(top: Value, rows: int, totals: Value) -> None:
            accumulate = partial(self._accumulate, chunk, top, rows, totals, reductions)
            first, span = i64(0), self._register_columns
            if span > width and not is_rare:
                stop = ir.binary("sub", chunk.columns, span - 1)
                with ir.loop("wide", first, stop, span) as wide:
                    accumulate(wide.index, span // width, None)
                first = wide.index
            with ir.loop("narrow", first, chunk.columns, width) as column:
                rest = ir.binary("sub", chunk.columns, column.index)
                accumulate(column.index, 1, self._vectors.tail(rest))

        def by_few() -> None:
            with ir.loop("few", i64(0), count, FEW_ROWS) as row:
                own = ir.offset(totals, row.index, tile.columns * tile.total_bytes)
                across(ir.binary("add", top, row.index), FEW_ROWS, own)

        if tile.rows <= FEW_ROWS:
            return across(top, tile.rows, totals)
        if is_rare:
            return by_few()
        is_tall = ir.compare("icmp sgt", count, tile.rows - FEW_ROWS)
        return ir.branch(
            "tall", is_tall, partial(across, top, tile.rows, totals), by_few
        )

    def _accumulate(
        self,
        chunk: Chunk,
        top: Value,
        rows: int,
        totals: Value,
        reductions: list[Reduction],
        column: Value,
        vectors: int,
        tail: Tail | None,
    ) -> None:
        """Takes so many rows and vectors of columns through a chunk, and adds that to their totals."""
        ir, stages, reader = self._ir, self._stages, self._reader
        width, last = self._vectors.width, ir.binary("sub", chunk.rows, 1)
        nodes = [self._stages.kernel.nodes[index] for index in stages.reductions]
        invariant = stages.cone(stages.invariant)
        start = self._sides.columns.moved(
            reader.of(chunk.pointers, invariant + stages.inner), column
        )
        numbers = (ir.minimum(ir.binary("add", top, row), last) for row in range(rows))
        starts = (
            [self._sides.rows.moved(start, number) for number in numbers]
            if start
            else [{}] * rows
        )
        cells = [*itertools.product(range(rows), range(0, vectors * width, width))]

        def computed(
            indices: list[int], known: Values, at: Values, offset: int
        ) -> Values:
            at = self._sides.columns.moved(reader.of(at, indices), i64(offset))
            return reader.compute(indices, known, at, self._sides.columns, tail)

        known = [computed(invariant, {}, starts[row], offset) for row, offset in cells]
        left = self.left.place(chunk.left, top)
        right = self.right.place(chunk.right, i64(0), column)
        identities = [
            self._lanes.constant(x.dtype, x.reduction.identity) for x in nodes
        ]
        empty = identities * len(cells)
        with ir.loop("term", i64(0), chunk.terms, 1, empty, is_hot=True) as term:
            at = [
                self._sides.depth.moved(reader.of(x, stages.inner), term.index)
                for x in starts
            ]
            lefts = self.left.place(left, i64(0), term.index)
            rights = self.right.place(right, term.index)
            of_columns = {
                offset: self.right.load(self.right.place(rights, i64(0), i64(offset)))
                for row, offset in cells[:vectors]
            }
            carried, term.carried = iter(term.carried), []
            for (row, offset), fixed in zip(cells, known, strict=True):
                if not offset:
                    of_row = self.left.load(self.left.place(lefts, i64(row)))
                values = computed(
                    stages.inner, fixed | of_row | of_columns[offset], at[row], offset
                )
                for node, reduction in zip(nodes, reductions, strict=True):
                    args = [values[arg] for arg in step_args(node)]
                    term.carried.append(
                        self._lanes.step(reduction, next(carried), args)
                    )

        columns = (
            (i64(row), ir.binary("add", column, offset)) for row, offset in cells
        )
        self._add(
            chunk,
            term.carried,
            [x for cell in columns for x in self.places(totals, *cell)],
        )

    def _add(self, chunk: Chunk, sums: list[Value], places: list[Value]) -> None:
        """Adds a chunk's totals to those of the chunks before it."""
        nodes = [self._stages.kernel.nodes[index] for index in self._stages.reductions]

        def store(adds: bool) -> None:
            for node, total, place in zip(itertools.cycle(nodes), sums, places):
                if adds:
                    earlier = self._vectors.load(node.dtype, place, None)
                    total = self._lanes.combine(node.reduction, earlier, total)
                self._vectors.store(node.dtype, total, place, None)

        if chunk.is_first is ALWAYS:
            return store(False)
        return self._ir.branch(
            "first", chunk.is_first, lambda: store(False), lambda: store(True)
        )

    def load(self, totals: Value, row: Value, column: Value) -> Values:
        pairs = zip(
            self._stages.reductions, self.places(totals, row, column), strict=True
        )
        nodes = self._stages.kernel.nodes
        return {
            x: self._vectors.load(nodes[x].dtype, place, None) for x, place in pairs
        }

    def places(self, totals: Value, row: Value, column: Value) -> list[Value]:
        """Where each reduction keeps a total. In a row, one's columns follow another's."""
        ir, tile, places = self._ir, self.tile, []
        start = ir.offset(totals, row, tile.columns * tile.total_bytes)
        for index in self._stages.reductions:
            size = self._stages.kernel.nodes[index].dtype.block_bytes
            places.append(ir.offset(start, column, size))
            start = ir.offset(start, i64(tile.columns), size)
        return places
