"""Transposed inputs, which a kernel copies into a panel in scratch memory, some rows at a time.

Gathering them instead would take a whole cache line for each element.
"""

from collections.abc import Sequence

from ...core.dtypes import bool_
from ...ir.kernel import Action, Kernel, Launch, Stepping
from .frame import BEGIN, END, FIRST, LAST, Frame, RowPart
from .ir import Value, i64

# Of all panels together, in each of their rows. It bounds a kernel's scratch memory.
MAX_ROW_BYTES = 16 << 10
# The parts that an elementwise kernel's rows are cut into.
_MIN_PART_COLUMNS, _MAX_PART_COLUMNS = 256, 1024
_FILL_AHEAD = 16  # columns
# Panels are prefetched in groups, since memory serves adjacent lines faster.
_GROUP_PANELS = 8
# So that the rows of a panel fall in different cache sets.
_SKEW_BYTES = 64


def choose(launch: Launch, periods: Sequence[int]) -> tuple[int, ...]:
    """The operands that get a panel."""
    kernel = launch.kernel
    if kernel.scattered_operands():
        return ()
    inputs = kernel.operands_of(Action.LOAD) - kernel.stored_operands()
    columns = launch.columns.size if kernel.reduces else _MIN_PART_COLUMNS
    room = MAX_ROW_BYTES // columns
    chosen = []
    for operand in sorted(inputs):
        dtype, stepping = kernel.operands[operand]
        is_dense_across = launch.outer[0].strides[operand] == dtype.block_bytes
        is_gathered = stepping is Stepping.STRIDED and not periods[operand]
        is_transposed = is_gathered and is_dense_across
        if is_transposed and dtype is not bool_ and dtype.block_bytes <= room:
            chosen.append(operand)
            room -= dtype.block_bytes
    return tuple(chosen)


def part_columns(kernel: Kernel, operands: tuple[int, ...]) -> int:
    """Returns the columns in a part of a row, which are a multiple of every vector's width."""
    column_bytes = sum(kernel.operands[number].dtype.block_bytes for number in operands)
    fitting = MAX_ROW_BYTES // column_bytes
    return min(fitting - fitting % _MIN_PART_COLUMNS, _MAX_PART_COLUMNS)


def as_contiguous(kernel: Kernel, operands: Sequence[int]) -> Kernel:
    changed = list(kernel.operands)
    for number in operands:
        changed[number] = changed[number]._replace(stepping=Stepping.CONTIGUOUS)
    return kernel._replace(operands=tuple(changed))


class Panel:
    def __init__(self, frame: Frame, operand: int) -> None:
        ir, width = frame.ir, frame.vectors.width
        self._ir, self._vectors, self._operand = ir, frame.vectors, operand
        self._dtype = frame.kernel.operands[operand].dtype
        self._stride = frame.column_strides[operand]
        self._group_rows = _GROUP_PANELS * width
        self._columns = ir.round_up(ir.sub(LAST, FIRST), width)
        row_bytes = ir.mul(self._columns, self._dtype.block_bytes)
        self._pitch = ir.add(row_bytes, _SKEW_BYTES)
        memory = frame.allocate(ir.mul(self._pitch, width))
        # Where column 0 would be.
        self._origin = ir.offset(memory, FIRST, -self._dtype.block_bytes)

    def copy_in(self, row: RowPart) -> RowPart:
        """The row, with the operand in the panel, which is filled if it has run out."""
        ir, width, size = self._ir, self._vectors.width, self._dtype.block_bytes
        source = row.pointers[self._operand]
        # A panel starts at an aligned address, so that no cache line is read for two.
        element = ir.binary("udiv", ir.cast("ptrtoint", source, "i64"), size)
        done = ir.sub(row.item, BEGIN)
        place = ir.minimum(ir.binary("and", element, width - 1), done)
        with ir.when("fill", ir.compare("eq", place, 0)):
            self._fill(row)
        group_place = ir.binary("and", element, self._group_rows - 1)
        rows_left = ir.sub(i64(self._group_rows), group_place)
        next_top = ir.offset(source, rows_left, size)
        self._next_group = ir.offset(next_top, FIRST, self._stride)
        before = ir.mul(group_place, self._columns)
        self._share = ir.sub(before, FIRST)
        return row.moved(self._operand, ir.offset(self._origin, place, self._pitch))

    def upcoming(self, column: Value) -> Value:
        """Returns the vector of the next group to prefetch at a column, in memory's order."""
        ir, rows = self._ir, self._group_rows
        done = ir.add(self._share, column)
        top = ir.offset(self._next_group, ir.binary("udiv", done, rows), self._stride)
        return ir.offset(top, ir.binary("and", done, rows - 1), self._dtype.block_bytes)

    def _fill(self, row: RowPart) -> None:
        ir, vectors, dtype = self._ir, self._vectors, self._dtype
        rows_left = vectors.tail(ir.sub(END, row.item))
        last_column = ir.sub(LAST, 1)
        with ir.loop("block", FIRST, LAST, vectors.width) as block:
            square = []
            for lane in range(vectors.width):
                column = ir.minimum(ir.add(block.index, lane), last_column)
                pointer = ir.offset(row.pointers[self._operand], column, self._stride)
                # The processor does not follow strides this long by itself.
                vectors.prefetch(ir.offset(pointer, i64(_FILL_AHEAD), self._stride))
                square.append(vectors.load(dtype, pointer, rows_left))
            start = ir.offset(self._origin, block.index, dtype.block_bytes)
            for number, vector in enumerate(vectors.transposed(square)):
                place = ir.offset(start, i64(number), self._pitch)
                vectors.store(dtype, vector, place)
