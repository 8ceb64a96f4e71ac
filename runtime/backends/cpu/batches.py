"""Short rows, which go through a kernel some at a time, one stage after another.

A reduction with a long chain of ops behind it fills the core's queues, so that it cannot
start on the next row. A new stage cuts that chain in two. The arithmetic stays the same.
"""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager

from ...planner.passes import Passes, uniforms_carried
from .frame import Frame, RowPart, Rows
from .ir import Value, Values, i64

# A sweep of more nodes than this starts a stage. For fewer, the extra loop costs more.
LONG_SWEEP = 16
# A batch ends at whichever it reaches first.
MAX_ROWS, ENOUGH_ELEMENTS = 16, 1024


def stages(passes: Passes, may_batch: bool) -> list[range]:
    """The sweeps that share each loop over rows."""
    sweeps = passes.sweeps
    later = range(1, len(sweeps)) if may_batch else ()
    cuts = [number for number in later if len(sweeps[number].body) > LONG_SWEEP]
    return [range(*pair) for pair in itertools.pairwise([0, *cuts, len(sweeps)])]


class Batches:
    """The loop over batches. A kernel of one stage has none, and takes all its rows together."""

    def __init__(self, frame: Frame, passes: Passes, may_batch: bool) -> None:
        ir = self._ir = frame.ir
        self._frame, self.stages = frame, stages(passes, may_batch)
        self._is_needed = len(self.stages) > 1
        if self._is_needed:
            columns = ir.binary("or", frame.columns, 1)  # never zero
            more = ir.binary("udiv", i64(ENOUGH_ELEMENTS), columns)
            self._size = ir.minimum(ir.add(more, 1), MAX_ROWS)
        self._carried = {
            stage.start: uniforms_carried(passes, stage.start)
            for stage in self.stages[1:]
        }
        # For each value that is carried: its type, and an array with one for each row.
        self._arrays: dict[int, tuple[str, Value]] = {}
        for index in sorted(set().union(*self._carried.values())):
            type = frame.vectors.type(passes.kernel.nodes[index].dtype)
            array = ir.value("ptr", f"alloca {type}, {i64(MAX_ROWS)}")
            self._arrays[index] = type, array

    @contextmanager
    def loop(self) -> Iterator[Rows]:
        ir, rows = self._ir, self._frame.rows()
        if not self._is_needed:
            yield rows
            return
        with ir.loop("batch", rows.begin, rows.end) as batch:
            batch.step, self._begin = self._size, batch.index
            end = ir.minimum(ir.add(batch.index, self._size), rows.end)
            done = ir.sub(batch.index, rows.begin)
            starts = zip(rows.pointers, self._frame.row_strides, strict=True)
            pointers = [ir.offset(start, done, stride) for start, stride in starts]
            yield Rows(batch.index, end, pointers)

    def times(self, row_bytes: Value) -> Value:
        """Returns one row's bytes times the rows of a batch."""
        if not self._is_needed:
            return row_bytes
        return self._ir.mul(row_bytes, self._size)

    def share(self, memory: Value, row: RowPart, row_bytes: Value) -> Value:
        """Where a row's own part of a batch's memory starts."""
        if not self._is_needed:
            return memory
        return self._ir.offset(memory, self._place(row), row_bytes)

    def keep(self, stage: range, row: RowPart, values: Values) -> None:
        """Saves what later stages need of the values that this one found for the whole row."""
        earlier = self._carried.get(stage.start, [])
        for index in self._carried.get(stage.stop, []):
            if index not in earlier:
                _, slot = self._slot(index, row)
                self._ir.do(f"store {values[index]}, {slot}")

    def recall(self, stage: range, row: RowPart) -> Values:
        """Loads what `keep` saved for this stage."""
        carried = self._carried.get(stage.start, [])
        return {index: self._ir.load(*self._slot(index, row)) for index in carried}

    def _place(self, row: RowPart) -> Value:
        return self._ir.sub(row.item, self._begin)

    def _slot(self, index: int, row: RowPart) -> tuple[str, Value]:
        (type, slots), place = self._arrays[index], self._place(row)
        return type, self._ir.value("ptr", f"getelementptr {type}, {slots}, {place}")
