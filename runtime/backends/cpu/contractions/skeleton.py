"""The loops of a contraction that has no states. From the outside in, a block is taken by:

1. as much of the depth as its packed left side has room for;
2. a *panel*, which is one tile's columns;
3. a chunk of that depth, for which the panel's right side is packed;
4. a tile, whose totals are in registers as it goes through the chunk.

After its last chunk, a tile's totals go through the epilogue and are stored.
"""

import functools
from collections.abc import Sequence
from typing import cast

from ....planner.stages import Stages
from ....planner.tiles import CHUNK_TERMS
from ..frame import FIRST, LAST, RUN_START, RowPart
from ..ir import Value, i64
from ..vectors import Tail
from .arguments import Arguments
from .blocking import SLACK, TOTALS_BYTES, Tile
from .packing import in_vectors
from .tiles import Chunk, Tiles


class PlainSkeleton:
    def __init__(self, arguments: Arguments, stages: Stages) -> None:
        frame, reader = arguments.frame, arguments.reader
        ir, vectors = self._ir, self._vectors = frame.vectors.ir, frame.vectors
        self._arguments, self._stages = arguments, stages
        self._block_rows = frame.header("block_rows")
        self._sides = arguments.sides(stages, self._block_rows)
        self._totals = frame.allocate(i64(TOTALS_BYTES))
        self._chunk_lines = ir.binary("add", self._block_rows, SLACK)
        chunks = ir.binary("udiv", arguments.blocks.block_depth, CHUNK_TERMS)  # type: ignore[arg-type]
        lines = ir.binary("mul", self._chunk_lines, chunks)
        tile = Tile.of(stages, vectors.target)
        self._tiles = Tiles(frame, reader, stages, tile, self._sides, lines)

    def write(self, item: RowPart) -> None:
        ir, tile = self._ir, self._tiles.tile
        all_rows, depth, block_depth = cast(Sequence[Value], self._arguments.blocks)
        top = ir.binary("mul", ir.binary("sub", item.item, RUN_START), self._block_rows)
        rows = ir.minimum(ir.binary("sub", all_rows, top), self._block_rows)
        pointers = self._sides.rows.enter(dict(enumerate(item.pointers)), top, rows)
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
                in_panel = self._sides.columns.moved(pointers, panel.index)
                done = ir.binary("sub", panel.index, FIRST)
                totals = ir.offset(self._totals, done, column_pitch)
                with ir.loop("chunk", deep.index, stop, CHUNK_TERMS, [i64(0)]) as loop:
                    (line,), rest = loop.carried, ir.binary("sub", depth, loop.index)
                    terms = ir.minimum(rest, CHUNK_TERMS)
                    left = self._tiles.left.place({}, line)
                    at = self._sides.depth.enter(in_panel, loop.index, terms)
                    is_first = ir.compare("icmp eq", loop.index, 0)
                    chunk = Chunk(at, rows, columns, terms, left, {}, is_first)
                    self._pack(chunk, ir.compare("icmp eq", done, 0))
                    is_last = ir.compare("icmp sle", rest, CHUNK_TERMS)
                    with ir.loop("tiles", i64(0), rows, tile.rows) as row:
                        own = ir.offset(totals, row.index, row_pitch)
                        count = ir.minimum(ir.binary("sub", rows, row.index), tile.rows)
                        if self._tiles.can_stream:
                            self._tiles.stream(chunk, own)
                        else:
                            self._tiles.take(chunk, row.index, count, own)
                        ir.branch(
                            "epilogue",
                            is_last,
                            lambda: self._finish(chunk, row.index, count, own),
                        )
                    loop.carried = [ir.binary("add", line, self._chunk_lines)]

    def _pack(self, chunk: Chunk, is_first_panel: Value) -> None:
        tiles, at, depth = self._tiles, chunk.pointers, (self._sides.depth, chunk.terms)
        fill_left = functools.partial(
            tiles.left.fill, chunk.left, at, chunk.rows, *depth
        )
        self._ir.branch("left", is_first_panel, fill_left)
        if not tiles.can_stream:
            tiles.right.fill({}, at, chunk.columns, *depth)

    def _finish(self, chunk: Chunk, top: Value, count: Value, totals: Value) -> None:
        ir, reader, sides = self._ir, self._arguments.reader, self._sides
        stores = self._stages.kernel.stores
        pointers = reader.of_stores(chunk.pointers, stores)
        with ir.loop("finish", i64(0), count) as row:
            start = sides.rows.moved(pointers, ir.binary("add", top, row.index))

            def write(column: Value, tail: Tail | None) -> None:
                known = self._tiles.load(totals, row.index, column)
                reader.finish(
                    stores,
                    known,
                    sides.columns.moved(start, column),
                    sides.columns,
                    tail,
                )

            in_vectors(self._vectors, chunk.columns, write)
