"""Reads a tiled launch's record, which `blocking.py` writes."""

import itertools
from collections.abc import Collection

from ....planner.dialect import Dialect
from ....planner.stages import Along, Stages
from ....planner.tiles import CHUNK_TERMS
from ..frame import Frame
from ..ir import Value, i64
from ..lanes import Lanes
from ..vectors import Vectors
from .addressing import Reader, Side, Sides
from .blocking import Blocks


class Arguments:
    def __init__(
        self, vectors: Vectors, stages: Stages, runs: Collection[int], dialect: Dialect
    ) -> None:
        kernel = stages.kernel
        assert kernel.tiled
        frame = self.frame = Frame(vectors, kernel, takes_blocks=False)
        self.reader = Reader(frame, Lanes(vectors, dialect), stages, runs)
        words = frame.further_words()
        self.blocks = Blocks(*itertools.islice(words, len(Blocks._fields)))  # type: ignore[arg-type]
        counts = kernel.tiled.row_axes, kernel.tiled.depth_axes, len(kernel.tiled.inner)
        self.rows, self.depth, self.inner = (
            [[*itertools.islice(words, 1 + len(kernel.operands))] for _ in range(count)]
            for count in counts
        )

    def sides(
        self, stages: Stages, most_rows: Value, inner_axis: int | None = None
    ) -> Sides:
        """The sides of the kernel's own contraction, or of an inner one, whose rows are that one's depth."""
        frame, rows, depth = self.frame, self.rows, self.depth
        if inner_axis is not None:
            rows, depth = depth, [self.inner[inner_axis]]
        columns = [[frame.columns, *frame.column_strides]]
        return Sides(
            Side(frame, stages, Along.ROWS, rows, most_rows),
            Side(frame, stages, Along.COLUMNS, columns, i64(0)),
            Side(frame, stages, Along.DEPTH, depth, i64(CHUNK_TERMS)),
        )
