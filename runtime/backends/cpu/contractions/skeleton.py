"""The loops of a tiled kernel. From the outside in, a block is taken by:

1. as much of the depth as its packed left side has room for;
2. a *panel*, which is one tile's columns;
3. a chunk of that depth, for which the panel's right side is packed;
4. a tile, whose totals are in registers as it goes through the chunk.

After its last chunk, a tile's totals go through the epilogue and are stored.
"""

import functools
import itertools
from collections.abc import Collection, Sequence
from typing import NamedTuple, cast

from ....planner.dialect import Dialect
from ....planner.tiles import CHUNK_TERMS, Along, Stages, step_args
from ..frame import FIRST, LAST, RUN_START, Frame, RowPart
from ..ir import Value, Values, i64
from ..lanes import Lanes
from ..vectors import Tail, Vectors
from .addressing import Reader, Side
from .blocking import FEW_ROWS, PITCH, SLACK, TOTALS_BYTES, Blocks, Tile
from .packing import Pack, in_vectors


class _Chunk(NamedTuple):
    """One chunk of one panel."""

    pointers: Values  # at its first row, column and term
    rows: Value
    columns: Value
    terms: Value
    left: Values  # where its left side is packed
    is_first: Value


class TiledSkeleton:
    def __init__(
        self, vectors: Vectors, stages: Stages, runs: Collection[int], dialect: Dialect
    ) -> None:
        ir, kernel = self._ir, self._kernel = vectors.ir, stages.kernel
        assert kernel.tiled
        self._vectors, self._stages, self._lanes = (
            vectors,
            stages,
            Lanes(vectors, dialect),
        )
        tile = self._tile = Tile.of(stages, vectors.target)
        frame = self._frame = Frame(vectors, kernel, takes_blocks=False)
        reader = self._reader = Reader(frame, self._lanes, stages, runs)
        words, axis_words = frame.further_words(), 1 + len(kernel.operands)
        self._blocks = Blocks(*itertools.islice(words, len(Blocks._fields)))  # type: ignore[arg-type]
        self._block_rows = frame.header("block_rows")

        def side(way: Along, count: int, room: Value) -> Side:
            axes = [[*itertools.islice(words, axis_words)] for _ in range(count)]
            return Side(frame, stages, way, axes, room)

        self._rows = side(Along.ROWS, kernel.tiled.row_axes, self._block_rows)
        self._depth = side(Along.DEPTH, kernel.tiled.depth_axes, i64(CHUNK_TERMS))
        columns = [frame.columns, *frame.column_strides]
        self._columns = Side(frame, stages, Along.COLUMNS, [columns], i64(0))
        self._totals = frame.allocate(i64(TOTALS_BYTES))
        self._right = Pack(
            frame, reader, stages, self._columns, i64(PITCH), tile.columns
        )
        self._chunk_lines = ir.binary("add", self._block_rows, SLACK)
        chunks = ir.binary("udiv", self._blocks.block_depth, CHUNK_TERMS)  # type: ignore[arg-type]
        lines = ir.binary("mul", self._chunk_lines, chunks)
        self._left = Pack(frame, reader, stages, self._rows, lines, PITCH)

    def write(self) -> None:
        with self._frame.each_row_part(self._frame.rows()) as item:
            self._block(item)

    def _block(self, item: RowPart) -> None:
        ir, tile = self._ir, self._tile
        all_rows, depth, block_depth = cast(Sequence[Value], self._blocks)
        top = ir.binary("mul", ir.binary("sub", item.item, RUN_START), self._block_rows)
        rows = ir.minimum(ir.binary("sub", all_rows, top), self._block_rows)
        pointers = self._rows.enter(dict(enumerate(item.pointers)), top, rows)
        # With no depth there is one chunk, of no terms.
        end = ir.select(ir.compare("icmp sgt", depth, 0), depth, 1)
        # Totals that need not wait for another chunk or block all take one place, which stays near.
        row_bytes = tile.columns * tile.total_bytes
        row_pitch = ir.select(
            ir.compare("icmp sgt", depth, CHUNK_TERMS), i64(row_bytes), 0
        )
        column_bytes = ir.binary("mul", self._block_rows, tile.total_bytes)
        column_pitch = ir.select(
            ir.compare("icmp sgt", depth, block_depth), column_bytes, 0
        )

        with ir.loop("depth", i64(0), end) as deep:
            deep.step = block_depth
            stop = ir.minimum(ir.binary("add", deep.index, block_depth), end)
            with ir.loop("panel", FIRST, LAST, tile.columns) as panel:
                columns = ir.minimum(ir.binary("sub", LAST, panel.index), tile.columns)
                in_panel = self._columns.moved(pointers, panel.index)
                done = ir.binary("sub", panel.index, FIRST)
                totals = ir.offset(self._totals, done, column_pitch)
                with ir.loop("chunk", deep.index, stop, CHUNK_TERMS, [i64(0)]) as loop:
                    (line,), rest = loop.carried, ir.binary("sub", depth, loop.index)
                    terms, left = ir.minimum(rest, CHUNK_TERMS), self._left.place(
                        {}, line
                    )
                    at = self._depth.enter(in_panel, loop.index, terms)
                    is_first = ir.compare("icmp eq", loop.index, 0)
                    chunk = _Chunk(at, rows, columns, terms, left, is_first)
                    self._pack(chunk, ir.compare("icmp eq", done, 0))
                    is_last = ir.compare("icmp sle", rest, CHUNK_TERMS)
                    with ir.loop("tiles", i64(0), rows, tile.rows) as row:
                        own = ir.offset(totals, row.index, row_pitch)
                        count = ir.minimum(ir.binary("sub", rows, row.index), tile.rows)
                        self._tiles(chunk, row.index, count, own)
                        ir.branch(
                            "epilogue",
                            is_last,
                            lambda: self._finish(chunk, row.index, count, own),
                        )
                    loop.carried = [ir.binary("add", line, self._chunk_lines)]

    def _pack(self, chunk: _Chunk, is_first_panel: Value) -> None:
        at, depth = chunk.pointers, (self._depth, chunk.terms)
        fill_left = functools.partial(
            self._left.fill, chunk.left, at, chunk.rows, *depth
        )
        self._ir.branch("left", is_first_panel, fill_left)
        self._right.fill({}, at, chunk.columns, *depth)

    def _tiles(self, chunk: _Chunk, top: Value, count: Value, totals: Value) -> None:
        """Takes up to a tile's rows. What is short of a whole tile goes in smaller ones."""
        ir, tile, width = self._ir, self._tile, self._vectors.width

        def across(top: Value, rows: int, totals: Value) -> None:
            def by_vectors() -> None:
                with ir.loop("narrow", i64(0), chunk.columns, width) as column:
                    tail = self._vectors.tail(
                        ir.binary("sub", chunk.columns, column.index)
                    )
                    self._accumulate(chunk, top, rows, column.index, 1, totals, tail)

            def at_once() -> None:
                self._accumulate(
                    chunk, top, rows, i64(0), tile.columns // width, totals, None
                )

            if tile.columns == width:
                return by_vectors()
            is_whole = ir.compare("icmp eq", chunk.columns, tile.columns)
            return ir.branch("wide", is_whole, at_once, by_vectors)

        def by_few() -> None:
            with ir.loop("few", i64(0), count, FEW_ROWS) as row:
                own = ir.offset(totals, row.index, tile.columns * tile.total_bytes)
                across(ir.binary("add", top, row.index), FEW_ROWS, own)

        if tile.rows <= FEW_ROWS:
            return across(top, tile.rows, totals)
        is_tall = ir.compare("icmp sgt", count, tile.rows - FEW_ROWS)
        return ir.branch(
            "tall", is_tall, lambda: across(top, tile.rows, totals), by_few
        )

    def _accumulate(
        self,
        chunk: _Chunk,
        top: Value,
        rows: int,
        column: Value,
        vectors: int,
        totals: Value,
        tail: Tail | None,
    ) -> None:
        """Takes so many rows and vectors of columns through a chunk, and adds that to their totals."""
        ir, stages, reader = self._ir, self._stages, self._reader
        width, last = self._vectors.width, ir.binary("sub", chunk.rows, 1)
        nodes = [self._kernel.nodes[index] for index in stages.reductions]
        invariant = stages.cone(stages.invariant)
        start = self._columns.moved(
            reader.of(chunk.pointers, invariant + stages.inner), column
        )
        numbers = (ir.minimum(ir.binary("add", top, row), last) for row in range(rows))
        starts = (
            [self._rows.moved(start, number) for number in numbers]
            if start
            else [{}] * rows
        )
        cells = [*itertools.product(range(rows), range(0, vectors * width, width))]

        def computed(
            indices: list[int], known: Values, at: Values, offset: int
        ) -> Values:
            at = self._columns.moved(reader.of(at, indices), i64(offset))
            return reader.compute(indices, known, at, self._columns, tail)

        known = [computed(invariant, {}, starts[row], offset) for row, offset in cells]
        left = self._left.place(chunk.left, top)
        right = self._right.place({}, i64(0), column)
        identities = [
            self._lanes.constant(x.dtype, x.reduction.identity) for x in nodes
        ]
        empty = identities * len(cells)
        with ir.loop("term", i64(0), chunk.terms, 1, empty, is_hot=True) as term:
            at = [
                self._depth.moved(reader.of(x, stages.inner), term.index)
                for x in starts
            ]
            lefts, rights = self._left.place(
                left, i64(0), term.index
            ), self._right.place(right, term.index)
            of_columns = {
                offset: self._right.load(self._right.place(rights, i64(0), i64(offset)))
                for row, offset in cells[:vectors]
            }
            carried, term.carried = iter(term.carried), []
            for (row, offset), fixed in zip(cells, known, strict=True):
                if not offset:
                    of_row = self._left.load(self._left.place(lefts, i64(row)))
                values = computed(
                    stages.inner, fixed | of_row | of_columns[offset], at[row], offset
                )
                for node in nodes:
                    args = [values[arg] for arg in step_args(node)]
                    term.carried.append(
                        self._lanes.step(node.reduction, next(carried), args)
                    )

        def store(adds: bool) -> None:
            columns = (
                (i64(row), ir.binary("add", column, offset)) for row, offset in cells
            )
            places = (
                place for cell in columns for place in self._places(totals, *cell)
            )
            for node, total, place in zip(itertools.cycle(nodes), term.carried, places):
                if adds:
                    earlier = self._vectors.load(node.dtype, place, None)
                    total = self._lanes.combine(node.reduction, earlier, total)
                self._vectors.store(node.dtype, total, place, None)

        ir.branch("first", chunk.is_first, lambda: store(False), lambda: store(True))

    def _places(self, totals: Value, row: Value, column: Value) -> list[Value]:
        """Where each reduction keeps a total. In a row, one's columns follow another's."""
        ir, tile, places = self._ir, self._tile, []
        start = ir.offset(totals, row, tile.columns * tile.total_bytes)
        for index in self._stages.reductions:
            size = self._kernel.nodes[index].dtype.block_bytes
            places.append(ir.offset(start, column, size))
            start = ir.offset(start, i64(tile.columns), size)
        return places

    def _finish(self, chunk: _Chunk, top: Value, count: Value, totals: Value) -> None:
        ir, stages, reader = self._ir, self._stages, self._reader
        stores = self._kernel.stores
        epilogue = stages.cone(node for _, node in stores)
        pointers = reader.of(chunk.pointers, epilogue)
        pointers |= {operand: chunk.pointers[operand] for operand, _ in stores}
        with ir.loop("finish", i64(0), count) as row:
            start = self._rows.moved(pointers, ir.binary("add", top, row.index))

            def write(column: Value, tail: Tail | None) -> None:
                at, places = self._columns.moved(start, column), self._places(
                    totals, row.index, column
                )
                known = {
                    index: self._vectors.load(
                        self._kernel.nodes[index].dtype, place, None
                    )
                    for index, place in zip(stages.reductions, places, strict=True)
                }
                values = reader.compute(epilogue, known, at, self._columns, tail)
                for operand, node in stores:
                    reader.store(
                        operand, values[node], at[operand], self._columns, tail
                    )

            in_vectors(self._vectors, chunk.columns, write)
