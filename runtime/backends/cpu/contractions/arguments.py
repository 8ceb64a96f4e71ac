"""Reads a tiled launch's record, which `blocking.py` writes."""

import itertools
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from ....planner.stages import Along, Stages
from ....planner.tiles import CHUNK_TERMS
from ..frame import FIRST, LAST, RUN_START, Frame, RowPart
from ..ir import Value, Values, i64
from .addressing import Reader, Side, Sides


class Arguments:
    def __init__(self, frame: Frame, stages: Stages, runs: Collection[int]) -> None:
        tiled, axis_words = frame.kernel.tiled, 1 + len(frame.kernel.operands)
        assert tiled
        self.frame, self.reader = frame, Reader(frame, stages, runs)
        words = frame.further_words()
        self.rows, self.depth, self.block_depth = itertools.islice(words, 3)
        self._row_axes, self._depth_axes, self.inner_axes = (
            [[*itertools.islice(words, axis_words)] for _ in range(count)]
            for count in (tiled.row_axes, tiled.depth_axes, len(tiled.inner))
        )
        self.block_rows = frame.header("block_rows")

    def sides(
        self, stages: Stages, most_rows: Value, inner_axis: int | None = None
    ) -> Sides:
        """The sides of the kernel's own contraction, or of an inner one, whose rows are that one's depth."""
        rows, depth = self._row_axes, self._depth_axes
        if inner_axis is not None:
            rows, depth = depth, [self.inner_axes[inner_axis]]
        return Sides(
            Side(self.frame, stages, Along.ROWS, rows, most_rows),
            self.reader.columns,
            Side(self.frame, stages, Along.DEPTH, depth, i64(CHUNK_TERMS)),
        )

    def rows_of(self, item: RowPart) -> tuple[Value, Value]:
        """Returns an item's first row, and how many it has."""
        ir = self.frame.ir
        top = ir.mul(ir.sub(item.item, RUN_START), self.block_rows)
        return top, ir.minimum(ir.sub(self.rows, top), self.block_rows)

    @contextmanager
    def each_panel(
        self, pointers: Values, width: int
    ) -> Iterator[tuple[Value, Value, Values]]:
        """Yields the first column of each of an item's panels, their number, and the pointers there."""
        with self.frame.ir.strips("panel", FIRST, LAST, width) as (first, count):
            yield first, count, self.reader.columns.moved(pointers, first)
