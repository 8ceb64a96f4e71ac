"""Short rows, which a kernel takes in blocks of as many as a vector has lanes.

With a reduction they lie abreast, and each lane has a row of its own. With none they lie end
to end. A *tile* is a block of an operand that memory does not hold so, in scratch memory.
"""

import itertools
from typing import NamedTuple

from ...ir.kernel import Action, Kernel, Launch, Stepping
from ...planner.dialect import Dialect
from ...planner.geometry import steppings_of
from ...planner.lowering import has_scan
from .frame import BEGIN, Frame, RowPart
from .ir import CACHE_LINE, Value, i64
from .panels import as_contiguous
from .reductions import ACCUMULATORS
from .target import Target
from .vectors import Vectors

# Columns move this many at a time, so no row may be shorter.
GROUP = 4
# Longer rows fill their vectors well enough.
MAX_COLUMNS = 31
_PREFETCH_BYTES = 2048


class Tiled(NamedTuple):
    operand: int
    along: Stepping
    across: Stepping


def choose(
    launch: Launch, target: Target, dialect: Dialect
) -> tuple[Tiled, ...] | None:
    """None unless the rows are short."""
    kernel, (columns, _), (rows, row_strides) = (
        launch.kernel,
        launch.columns,
        launch.outer[0],
    )
    if not kernel.reduces and rows == 1:
        return None
    # From the second limit on, a row's order of summation is another.
    if kernel.across or not GROUP < columns <= min(
        MAX_COLUMNS, ACCUMULATORS * target.width - 1
    ):
        return None
    if kernel.scattered_operands() or kernel.operands_of(Action.GATHER, Action.BLOCKS):
        return None
    alongs = [each.stepping for each in kernel.operands]
    every = [
        *map(Tiled, range(len(alongs)), alongs, steppings_of(kernel, launch.outer[0]))
    ]
    if kernel.reduces:
        # A scan abreast would add in another order, and a tile is stored whole.
        if has_scan(kernel, dialect) or kernel.masked_operands():
            return None
        return tuple(
            it
            for it in every
            if it.along is Stepping.CONTIGUOUS and it.across is not Stepping.UNIFORM
        )
    if Stepping.STRIDED in alongs or kernel.operands_of(Action.RAMP):
        return None
    loose = tuple(
        each
        for each, (dtype, _), stride in zip(
            every, kernel.operands, row_strides, strict=True
        )
        if not (
            stride == columns * dtype.block_bytes
            if each.along is Stepping.CONTIGUOUS
            else not stride
        )
    )
    return (
        None
        if {it.operand for it in loose} & {it.operand for it in kernel.stores}
        else loose
    )


def reading_tiles(launch: Launch, tiles: tuple[Tiled, ...]) -> Launch:
    kernel, tiled = launch.kernel, [each.operand for each in tiles]
    if not kernel.reduces:
        return launch._replace(kernel=as_contiguous(kernel, tiled))
    across = enumerate(steppings_of(kernel, launch.outer[0]))
    steppings = (Stepping.CONTIGUOUS if at in tiled else it for at, it in across)
    return launch._replace(kernel=kernel._replace(across=tuple(steppings)))


class FlatTile:
    """Rows end to end."""

    def __init__(
        self, vectors: Vectors, frame: Frame, kernel: Kernel, tiled: Tiled
    ) -> None:
        self._ir, self._vectors, self._frame, self._tiled = (
            vectors.ir,
            vectors,
            frame,
            tiled,
        )
        self._dtype = kernel.operands[tiled.operand].dtype
        self._memory = frame.allocate(
            i64(vectors.width * self._dtype.block_bytes * (MAX_COLUMNS + 1))
        )

    def serve(self, row: RowPart) -> RowPart:
        if self._tiled.across is Stepping.UNIFORM:
            self._ir.branch(
                "fill",
                self._ir.compare("icmp eq", row.item, BEGIN),
                lambda: self._fill(row),
            )
        else:
            self._fill(row)
        return row.moved(self._tiled.operand, self._memory)

    def drain(self, row: RowPart, streams: Value) -> None:
        """It is never stored."""

    def _fill(self, row: RowPart) -> None:
        """What a row's last vector spills is overwritten by the next row."""
        ir, vectors, dtype, columns = (
            self._ir,
            self._vectors,
            self._dtype,
            self._frame.columns,
        )
        operand, along, _ = self._tiled
        with ir.loop("fill", i64(0), row.last, 1, [row.pointers[operand]]) as rows:
            (source,), rows.step = rows.carried, columns
            with ir.loop("fill.row", i64(0), columns, vectors.width) as loop:
                if along is Stepping.UNIFORM:
                    vector = vectors.load_uniform(dtype, source)
                else:
                    tail = vectors.tail(ir.binary("sub", columns, loop.index))
                    vector = vectors.load(
                        dtype, ir.offset(source, loop.index, dtype.block_bytes), tail
                    )
                place = ir.offset(
                    self._memory,
                    ir.binary("add", rows.index, loop.index),
                    dtype.block_bytes,
                )
                vectors.store(dtype, vector, place, None)
            rows.carried = [ir.offset(source, self._frame.lane_strides[operand])]


class TransposedTile:
    """Rows abreast. A partial block, or one that is to bypass the caches, goes through a dense copy."""

    def __init__(
        self, vectors: Vectors, frame: Frame, kernel: Kernel, tiled: Tiled
    ) -> None:
        self._ir, self._vectors, self._frame = vectors.ir, vectors, frame
        operand = self._operand = tiled.operand
        self._dtype, self._stride = (
            kernel.operands[operand].dtype,
            frame.lane_strides[operand],
        )
        self._vector_bytes = vectors.width * self._dtype.block_bytes
        self._row_bytes = vectors.ir.binary(
            "mul", frame.columns, self._dtype.block_bytes
        )
        self._is_loaded = operand in kernel.operands_of(Action.LOAD)
        self._is_stored = operand in (each.operand for each in kernel.stores)
        self._memory, self._dense = (
            frame.allocate(i64(self._vector_bytes * MAX_COLUMNS)) for _ in range(2)
        )

    def serve(self, row: RowPart) -> RowPart:
        ir, vectors, source = self._ir, self._vectors, row.pointers[self._operand]
        if self._is_loaded:
            is_partial = self._is_partial(row)
            self._copy_rows(row, is_partial, is_inward=True)
            first, stride = ir.select(is_partial, self._dense, source), ir.select(
                is_partial, self._row_bytes, self._stride
            )
            with ir.loop("fill", i64(0), self._frame.columns, GROUP) as loop:
                column = self._group(loop.index)
                ahead = ir.offset(
                    ir.offset(source, i64(_PREFETCH_BYTES)), column, self._vector_bytes
                )
                for line in range(0, GROUP * self._vector_bytes, CACHE_LINE):
                    vectors.prefetch(ir.offset(ahead, i64(line)))
                parts = [
                    ir.load(vectors.stored(self._dtype, GROUP), it)
                    for it in self._places(first, stride, column)
                ]
                for at, each in enumerate(
                    self._transposed(
                        [vectors.joined(parts[at::GROUP]) for at in range(GROUP)]
                    )
                ):
                    ir.store(each, self._column(column, at))
        return row.moved(self._operand, self._memory)

    def drain(self, row: RowPart, streams: Value) -> None:
        if not self._is_stored:
            return
        ir, vectors, dtype, columns = (
            self._ir,
            self._vectors,
            self._dtype,
            self._frame.columns,
        )
        target, is_partial = row.pointers[self._operand], self._is_partial(row)
        is_dense = ir.compare("icmp eq", self._stride, self._row_bytes)
        for condition in (
            is_dense,
            ir.binary("xor", is_partial, 1),
            vectors.is_aligned(dtype, target),
        ):
            streams = ir.binary("and", streams, condition)
        first = ir.select(ir.binary("or", streams, is_partial), self._dense, target)
        stride = ir.select(is_partial, self._row_bytes, self._stride)
        with ir.loop("drain", i64(0), columns, GROUP) as loop:
            column = self._group(loop.index)
            mixed = self._transposed(
                [
                    ir.load(vectors.stored(dtype), self._column(column, at))
                    for at in range(GROUP)
                ]
            )
            for lane, place in enumerate(self._places(first, stride, column)):
                start = lane - lane % GROUP
                ir.store(
                    vectors.shuffle(
                        mixed[lane % GROUP], [*range(start, start + GROUP)]
                    ),
                    place,
                )
        self._copy_rows(row, is_partial, is_inward=False)
        with ir.loop("flush", i64(0), ir.select(streams, columns, 0)) as loop:
            vector = vectors.load(
                dtype, ir.offset(self._dense, loop.index, self._vector_bytes), None
            )
            vectors.stream(
                dtype, vector, ir.offset(target, loop.index, self._vector_bytes)
            )

    def _is_partial(self, row: RowPart) -> Value:
        assert row.tail
        return self._ir.compare("icmp ne", row.tail.size, self._vectors.width)

    def _copy_rows(self, row: RowPart, is_partial: Value, is_inward: bool) -> None:
        ir, vectors, dtype, columns = (
            self._ir,
            self._vectors,
            self._dtype,
            self._frame.columns,
        )
        assert row.tail
        with ir.loop("copy", i64(0), ir.select(is_partial, row.tail.size, 0)) as rows:
            own = ir.offset(row.pointers[self._operand], rows.index, self._stride)
            dense = ir.offset(self._dense, rows.index, self._row_bytes)
            with ir.loop("copy.row", i64(0), columns, GROUP) as loop:
                column = self._group(loop.index)
                source, target = (
                    ir.offset(it, column, dtype.block_bytes)
                    for it in ((own, dense) if is_inward else (dense, own))
                )
                ir.store(ir.load(vectors.stored(dtype, GROUP), source), target)

    def _places(self, first: Value, stride: Value, column: Value) -> list[Value]:
        """Of a group in each row. A step at a time, since a register for each is too many."""
        start = self._ir.offset(first, column, self._dtype.block_bytes)
        return [
            *itertools.accumulate(
                [stride] * (self._vectors.width - 1), self._ir.offset, initial=start
            )
        ]

    def _group(self, column: Value) -> Value:
        """The last overlaps the one before, so as to end with the row."""
        return self._ir.minimum(
            column, self._ir.binary("sub", self._frame.columns, GROUP)
        )

    def _column(self, group: Value, number: int) -> Value:
        return self._ir.offset(
            self._memory, self._ir.binary("add", group, number), self._vector_bytes
        )

    def _transposed(self, vectors: list[Value]) -> list[Value]:
        """Each square of four lanes of the four vectors."""
        width, shuffle = self._vectors.width, self._vectors.shuffle
        low = [
            lane - lane % GROUP + lane % GROUP // 2 + lane % 2 * width
            for lane in range(width)
        ]
        halves = low, [each + GROUP // 2 for each in low]
        for _ in range(2):
            vectors = [
                shuffle(vectors[at], half, vectors[at + 2])
                for at in (0, 1)
                for half in halves
            ]
        return vectors
