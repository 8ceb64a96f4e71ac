"""A kernel's view of its arguments, and its walk over rows."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from ...core.dtypes import bool_, float64, int64
from ...ir.kernel import Action, Kernel, Node
from . import record
from .ir import CACHE_LINE, ENTRY, Value, i64
from .lanes import Lanes
from .vectors import Tail

# `words` holds each operand's address, each scalar, and for long rows the partials' address.
# `rows` holds each operand's address in row number `begin`. host/walk.py works the rest out.
SIGNATURE = (
    f"void @{ENTRY}(ptr %record, ptr %words, ptr %rows, ptr %scratch, i64 %begin, "
    "i64 %end, i64 %run_start, i64 %first, i64 %last, i64 %phase)"
)
_BOUNDS = "%begin", "%end", "%run_start", "%first", "%last", "%phase"
BEGIN, END, RUN_START, FIRST, LAST, PHASE = (Value("i64", name) for name in _BOUNDS)


class Rows(NamedTuple):
    begin: Value
    end: Value
    pointers: list[Value]  # to each operand's first row


class RowPart(NamedTuple):
    item: Value
    pointers: list[Value]  # to each operand's row
    first: Value
    last: Value  # the column after the part's last
    tail: Tail | None  # if each lane has a row, which of those rows exist

    def moved(self, operand: int, pointer: Value) -> "RowPart":
        pointers = [*self.pointers[:operand], pointer, *self.pointers[operand + 1 :]]
        return self._replace(pointers=pointers)


class Frame:
    """A kernel's arguments. With blocks, the record counts a vector's worth of rows as one."""

    def __init__(self, lanes: Lanes, kernel: Kernel, takes_blocks: bool) -> None:
        self.ir, self.vectors, self.lanes = lanes.vectors.ir, lanes.vectors, lanes
        self.kernel, self._takes_blocks = kernel, takes_blocks
        self._count = len(kernel.operands)
        self.columns, *self.column_strides = self._axis(0)
        _, *self.row_strides = self._axis(1)
        self._scratch = Value("ptr", "%scratch")
        self._taken = 0
        self.lane_strides = self.column_strides
        if takes_blocks:
            by_lane = partial(self.ir.binary, "sdiv exact", b=self.vectors.width)
            self.lane_strides = [*map(by_lane, self.row_strides)]

    def allocate(self, nbytes: Value) -> Value:
        """Takes some of the thread's scratch memory. All of a kernel's must fit SCRATCH_BYTES."""
        ir, start = self.ir, self._scratch
        # Sizes that come with a launch are chosen to fit.
        self._taken += (nbytes.number or 0) + CACHE_LINE
        if self._taken > record.SCRATCH_BYTES:
            raise ValueError(
                "the formula keeps too many values for one kernel; split it in two"
            )
        self._scratch = ir.offset(start, ir.round_up(nbytes, CACHE_LINE))
        return start

    def header(self, field: str) -> Value:
        return self._word("i64", record.position(field), "%record")

    def further_words(self) -> Iterator[Value]:
        """Yields the record's words after its last outer axis."""
        axes = self.ir.add(self.header("outer_axes"), 1)
        after = self.ir.offset(Value("ptr", "%record"), axes, 8 * (1 + self._count))
        for position in itertools.count(record.axis_position(0, self._count)):
            yield self._word("i64", position, after.name)

    def scalar(self, number: int, type: str = "i64") -> Value:
        return self._word(type, self._count + number)

    def argument(self, node: Node) -> Value:
        """Returns the row's length, or a scalar, which the launcher passes as a float64 or an int64."""
        if node.action is Action.ROW_LENGTH:
            scalar, dtype = self.columns, int64
        elif (kind := self.kernel.scalars[node.number].category) == "float":
            scalar, dtype = self.scalar(node.number, "double"), float64
        elif kind == "int":
            scalar, dtype = self.scalar(node.number), int64
        else:
            scalar, dtype = self.ir.compare("ne", self.scalar(node.number), 0), bool_
        vector = self.vectors.splat(scalar)
        if dtype is node.dtype:
            return vector
        return self.lanes.convert(vector, dtype, node.dtype)

    def partials(self) -> Value:
        return self._word("ptr", self._count + len(self.kernel.scalars))

    def rows(self) -> Rows:
        ir = self.ir
        starts = [self._word("ptr", operand, "%rows") for operand in range(self._count)]
        for ramp in self.kernel.operands_of(Action.RAMP):  # which counts from zero
            starts[ramp] = ir.offset(starts[ramp], self._word("i64", ramp), -1)
        return Rows(BEGIN, END, starts)

    @contextmanager
    def each_row_part(self, rows: Rows) -> Iterator[RowPart]:
        ir = self.ir
        with ir.loop("row", rows.begin, rows.end, 1, rows.pointers) as row:
            tail, last = self._block(row.index), LAST
            if tail and not self.kernel.across:  # its rows lie end to end
                last, tail = ir.mul(tail.size, self.columns), None
            yield RowPart(row.index, row.carried, FIRST, last, tail)
            row.carried = [*map(ir.offset, row.carried, self.row_strides)]

    def _block(self, item: Value) -> Tail | None:
        if not self._takes_blocks:
            return None
        ir = self.ir
        done = ir.sub(item, RUN_START)
        before = ir.mul(done, self.vectors.width)
        return self.vectors.tail(ir.sub(self.header("block_rows"), before))

    def _axis(self, number: int) -> list[Value]:
        position = record.axis_position(number, self._count)
        places = range(position, position + 1 + self._count)
        return [self._word("i64", place, "%record") for place in places]

    def _word(self, type: str, index: int, array: str = "%words") -> Value:
        return self.ir.load(type, self.ir.offset(Value("ptr", array), i64(8 * index)))
