"""The loops of a contraction that has no states. From the outside in, a block is taken by:

1. as much of the depth as its packed left side has room for;
2. a *panel*, which is one tile's columns;
3. a chunk of that depth, for which the panel's right side is packed;
4. a tile, whose totals are in registers as it goes through the chunk.

After its last chunk, a tile's totals go through the epilogue and are stored.
"""

from ....planner.stages import Stages
from ....planner.tiles import CHUNK_TERMS
from ..frame import FIRST, RowPart
from ..ir import ZERO, Value, i64
from .arguments import Arguments
from .blocking import SLACK, TOTALS_BYTES, Tile
from .tiles import Chunk, Tiles


class PlainSkeleton:
    def __init__(self, arguments: Arguments, stages: Stages) -> None:
        frame, reader = arguments.frame, arguments.reader
        ir, vectors = self._ir, self._vectors = frame.ir, frame.vectors
        self._arguments, self._stages = arguments, stages
        self._sides = arguments.sides(stages, arguments.block_rows)
        self._totals = frame.allocate(i64(TOTALS_BYTES))
        self._chunk_lines = ir.add(arguments.block_rows, SLACK)
        chunks = ir.binary("udiv", arguments.block_depth, CHUNK_TERMS)
        lines = ir.mul(self._chunk_lines, chunks)
        tile = Tile.of(stages, vectors.target)
        self._tiles = Tiles(frame, reader, stages, tile, self._sides, lines)

    def write(self, item: RowPart) -> None:
        ir, arguments, tile = self._ir, self._arguments, self._tiles.tile
        depth, block_depth = arguments.depth, arguments.block_depth
        top, rows = arguments.rows_of(item)
        pointers = self._sides.rows.enter(dict(enumerate(item.pointers)), top, rows)
        # With no depth there is one chunk, of no terms.
        end = ir.select(ir.compare("sgt", depth, 0), depth, 1)
        # Totals that need not wait for another chunk or block all take one place, which stays near.
        row_bytes = i64(tile.row_bytes)
        row_pitch = ir.select(ir.compare("sgt", depth, CHUNK_TERMS), row_bytes, 0)
        column_bytes = ir.mul(arguments.block_rows, tile.total_bytes)
        column_pitch = ir.select(ir.compare("sgt", depth, block_depth), column_bytes, 0)

        with ir.loop("depth", ZERO, end) as deep:
            deep.step = block_depth
            stop = ir.minimum(ir.add(deep.index, block_depth), end)
            with arguments.each_panel(pointers, tile.columns) as (
                first,
                columns,
                panel,
            ):
                done = ir.sub(first, FIRST)
                totals = ir.offset(self._totals, done, column_pitch)
                with ir.loop("chunk", deep.index, stop, CHUNK_TERMS, [ZERO]) as loop:
                    (line,), rest = loop.carried, ir.sub(depth, loop.index)
                    terms = ir.minimum(rest, CHUNK_TERMS)
                    left = self._tiles.left.place(line)
                    at = self._sides.depth.enter(panel, loop.index, terms)
                    is_first = ir.compare("eq", loop.index, 0)
                    chunk = Chunk(at, rows, columns, terms, left, {}, is_first)
                    self._pack(chunk, ir.compare("eq", done, 0))
                    is_last = ir.compare("sle", rest, CHUNK_TERMS)
                    self._multiply(chunk, totals, row_pitch, is_last)
                    loop.carried = [ir.add(line, self._chunk_lines)]

    def _pack(self, chunk: Chunk, is_first_panel: Value) -> None:
        tiles, at, depth = self._tiles, chunk.pointers, (self._sides.depth, chunk.terms)
        with self._ir.when("left", is_first_panel):
            tiles.left.fill(chunk.left, at, chunk.rows, *depth)
        if not tiles.can_stream:
            tiles.right.fill({}, at, chunk.columns, *depth)

    def _multiply(
        self, chunk: Chunk, totals: Value, pitch: Value, is_last: Value
    ) -> None:
        ir, tiles = self._ir, self._tiles
        with ir.strips("tiles", ZERO, chunk.rows, tiles.tile.rows) as (top, count):
            own = ir.offset(totals, top, pitch)
            if tiles.can_stream:
                tiles.stream(chunk, own)
            else:
                tiles.take(chunk, top, count, own)
            with ir.when("epilogue", is_last):
                self._finish(chunk, top, count, own)

    def _finish(self, chunk: Chunk, top: Value, count: Value, totals: Value) -> None:
        ir, reader = self._ir, self._arguments.reader
        stores = self._stages.kernel.stores
        pointers = reader.used_by(stores, chunk.pointers)
        with ir.loop("finish", ZERO, count) as row:
            start = self._sides.rows.moved(pointers, ir.add(top, row.index))
            for column, tail in self._vectors.each(chunk.columns):
                known = self._tiles.load(totals, row.index, column)
                reader.store(stores, known, reader.at_column(start, column, tail))
