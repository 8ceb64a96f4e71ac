"""Short rows, which a kernel takes in blocks of as many as a vector has lanes.

With a reduction they are transposed, so each lane has a row of its own. With none they lie end
to end. A *tile* is a block of an operand that memory does not hold so, in scratch memory.
"""

import itertools
from typing import NamedTuple

from ...ir.kernel import Action, Launch, Stepping
from ...planner.dialect import Dialect
from ...planner.geometry import steppings_of
from ...planner.lowering import has_scan
from .frame import BEGIN, Frame, RowPart
from .ir import CACHE_LINE, ZERO, Value, i64
from .panels import as_contiguous
from .reductions import ACCUMULATORS
from .target import Target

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
    """Returns the operands that get a tile, or None unless the rows go in blocks."""
    kernel, columns, rows = launch.kernel, launch.columns.size, launch.outer[0]
    if not kernel.reduces and rows.size == 1:
        return None
    # From the second limit on, a row's order of summation is another.
    longest = min(MAX_COLUMNS, ACCUMULATORS * target.width - 1)
    if kernel.across or not GROUP < columns <= longest:
        return None
    if kernel.scattered_operands() or kernel.operands_of(Action.GATHER, Action.BLOCKS):
        return None
    alongs = [operand.stepping for operand in kernel.operands]
    every = [*map(Tiled, range(len(alongs)), alongs, steppings_of(kernel, rows))]
    if kernel.reduces:
        # A transposed scan would add in another order, and a tile is stored whole.
        if has_scan(kernel, dialect) or kernel.masked_operands():
            return None
        dense = (tiled for tiled in every if tiled.along is Stepping.CONTIGUOUS)
        return tuple(tiled for tiled in dense if tiled.across is not Stepping.UNIFORM)
    if Stepping.STRIDED in alongs or kernel.operands_of(Action.RAMP):
        return None

    def lies_end_to_end(operand: int) -> bool:
        if alongs[operand] is Stepping.UNIFORM:
            return not rows.strides[operand]
        row_bytes = columns * kernel.operands[operand].dtype.block_bytes
        return rows.strides[operand] == row_bytes

    loose = tuple(tiled for tiled in every if not lies_end_to_end(tiled.operand))
    stored = kernel.stored_operands()
    return None if any(tiled.operand in stored for tiled in loose) else loose


def reading_tiles(launch: Launch, tiles: tuple[Tiled, ...]) -> Launch:
    """Returns the launch with its kernel's steppings as they are in the tiles."""
    kernel, operands = launch.kernel, [tiled.operand for tiled in tiles]
    if not kernel.reduces:
        return launch._replace(kernel=as_contiguous(kernel, operands))
    across = [*steppings_of(kernel, launch.outer[0])]
    for operand in operands:
        across[operand] = Stepping.CONTIGUOUS
    return launch._replace(kernel=kernel._replace(across=tuple(across)))


class FlatTile:
    """An input's rows, end to end."""

    def __init__(self, frame: Frame, tiled: Tiled) -> None:
        vectors, kernel = frame.vectors, frame.kernel
        self._ir, self._vectors, self._frame = vectors.ir, vectors, frame
        self._tiled, self._dtype = tiled, kernel.operands[tiled.operand].dtype
        vector_bytes = vectors.width * self._dtype.block_bytes
        self._memory = frame.allocate(i64(vector_bytes * (MAX_COLUMNS + 1)))

    def copy_in(self, row: RowPart) -> RowPart:
        if self._tiled.across is Stepping.UNIFORM:
            with self._ir.when("fill", self._ir.compare("eq", row.item, BEGIN)):
                self._fill(row)
        else:
            self._fill(row)
        return row.moved(self._tiled.operand, self._memory)

    def copy_out(self, row: RowPart, streams: Value) -> None:
        """Does nothing, since no result gets a flat tile."""

    def _fill(self, row: RowPart) -> None:
        """What a row's last vector spills is overwritten by the next row."""
        ir, vectors, dtype = self._ir, self._vectors, self._dtype
        (operand, along, _), columns = self._tiled, self._frame.columns
        with ir.loop("fill", ZERO, row.last, 1, [row.pointers[operand]]) as rows:
            (source,), rows.step = rows.carried, columns
            with ir.loop("fill.row", ZERO, columns, vectors.width) as loop:
                if along is Stepping.UNIFORM:
                    vector = vectors.load_uniform(dtype, source)
                else:
                    tail = vectors.tail(ir.sub(columns, loop.index))
                    pointer = ir.offset(source, loop.index, dtype.block_bytes)
                    vector = vectors.load(dtype, pointer, tail)
                element = ir.add(rows.index, loop.index)
                place = ir.offset(self._memory, element, dtype.block_bytes)
                vectors.store(dtype, vector, place)
            rows.carried = [ir.offset(source, self._frame.lane_strides[operand])]


class TransposedTile:
    """An operand's rows, one in each lane.

    A partial block, or one that is to bypass the caches, goes through a dense copy.
    """

    def __init__(self, frame: Frame, tiled: Tiled) -> None:
        vectors, kernel = frame.vectors, frame.kernel
        self._ir, self._vectors, self._columns = vectors.ir, vectors, frame.columns
        operand = self._operand = tiled.operand
        dtype = self._dtype = kernel.operands[operand].dtype
        self._stride = frame.lane_strides[operand]
        self._vector_bytes = vectors.width * dtype.block_bytes
        self._row_bytes = vectors.ir.mul(frame.columns, dtype.block_bytes)
        self._is_loaded = operand in kernel.operands_of(Action.LOAD)
        self._is_stored = operand in kernel.stored_operands()
        nbytes = i64(self._vector_bytes * MAX_COLUMNS)
        self._memory, self._dense = frame.allocate(nbytes), frame.allocate(nbytes)

    def copy_in(self, row: RowPart) -> RowPart:
        if self._is_loaded:
            self._fill(row)
        return row.moved(self._operand, self._memory)

    def copy_out(self, row: RowPart, streams: Value) -> None:
        if not self._is_stored:
            return
        ir, vectors, dtype = self._ir, self._vectors, self._dtype
        target, is_partial = row.pointers[self._operand], self._is_partial(row)
        is_dense = ir.compare("eq", self._stride, self._row_bytes)
        is_whole = ir.binary("xor", is_partial, 1)
        for condition in is_dense, is_whole, vectors.is_aligned(dtype, target):
            streams = ir.binary("and", streams, condition)
        first = ir.select(ir.binary("or", streams, is_partial), self._dense, target)
        stride = ir.select(is_partial, self._row_bytes, self._stride)
        with ir.loop("drain", ZERO, self._columns, GROUP) as loop:
            column, type = self._group(loop.index), vectors.stored(dtype)
            places = (self._column(column, number) for number in range(GROUP))
            mixed = self._transposed([ir.load(type, place) for place in places])
            for lane, place in enumerate(self._places(first, stride, column)):
                start = lane - lane % GROUP
                square = [*range(start, start + GROUP)]
                ir.store(vectors.shuffle(mixed[lane % GROUP], square), place)
        self._copy_rows(row, is_partial, is_inward=False)
        with ir.loop("flush", ZERO, ir.select(streams, self._columns, 0)) as loop:
            distance = loop.index, self._vector_bytes
            vector = vectors.load(dtype, ir.offset(self._dense, *distance))
            vectors.stream(dtype, vector, ir.offset(target, *distance))

    def _fill(self, row: RowPart) -> None:
        ir, vectors, source = self._ir, self._vectors, row.pointers[self._operand]
        is_partial, type = self._is_partial(row), vectors.stored(self._dtype, GROUP)
        self._copy_rows(row, is_partial, is_inward=True)
        first = ir.select(is_partial, self._dense, source)
        stride = ir.select(is_partial, self._row_bytes, self._stride)
        with ir.loop("fill", ZERO, self._columns, GROUP) as loop:
            column = self._group(loop.index)
            ahead = ir.offset(source, i64(_PREFETCH_BYTES))
            ahead = ir.offset(ahead, column, self._vector_bytes)
            for line in range(0, GROUP * self._vector_bytes, CACHE_LINE):
                vectors.prefetch(ir.offset(ahead, i64(line)))
            places = self._places(first, stride, column)
            parts = [ir.load(type, place) for place in places]
            joined = [vectors.joined(parts[number::GROUP]) for number in range(GROUP)]
            for number, vector in enumerate(self._transposed(joined)):
                ir.store(vector, self._column(column, number))

    def _is_partial(self, row: RowPart) -> Value:
        assert row.tail
        return self._ir.compare("ne", row.tail.size, self._vectors.width)

    def _copy_rows(self, row: RowPart, is_partial: Value, is_inward: bool) -> None:
        ir, type = self._ir, self._vectors.stored(self._dtype, GROUP)
        assert row.tail
        with ir.loop("copy", ZERO, ir.select(is_partial, row.tail.size, 0)) as rows:
            own = ir.offset(row.pointers[self._operand], rows.index, self._stride)
            dense = ir.offset(self._dense, rows.index, self._row_bytes)
            source, target = (own, dense) if is_inward else (dense, own)
            with ir.loop("copy.row", ZERO, self._columns, GROUP) as loop:
                distance = self._group(loop.index), self._dtype.block_bytes
                start = ir.offset(source, *distance)
                place = ir.offset(target, *distance)
                ir.store(ir.load(type, start), place)

    def _places(self, first: Value, stride: Value, column: Value) -> list[Value]:
        """Returns a group's address in each row, by steps: a register for each is too many."""
        start = self._ir.offset(first, column, self._dtype.block_bytes)
        steps = [stride] * (self._vectors.width - 1)
        return [*itertools.accumulate(steps, self._ir.offset, initial=start)]

    def _group(self, column: Value) -> Value:
        """Returns a group's first column. The last moves back, so as to end with the row."""
        return self._ir.minimum(column, self._ir.sub(self._columns, GROUP))

    def _column(self, group: Value, number: int) -> Value:
        column = self._ir.add(group, number)
        return self._ir.offset(self._memory, column, self._vector_bytes)

    def _transposed(self, vectors: list[Value]) -> list[Value]:
        """Transposes each square of four lanes of the four vectors."""
        width, shuffle = self._vectors.width, self._vectors.shuffle
        in_square = 0, width, 1, width + 1  # the low halves of two vectors, in turn
        low = [start + lane for start in range(0, width, GROUP) for lane in in_square]
        halves = low, [lane + GROUP // 2 for lane in low]
        for _ in range(2):
            pairs = zip(vectors[:2], vectors[2:], strict=True)
            vectors = [shuffle(a, half, b) for a, b in pairs for half in halves]
        return vectors
