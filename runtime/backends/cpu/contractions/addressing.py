"""Finds a tiled kernel's operands at a row, a column and a depth, and computes nodes there."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ....ir.kernel import Action, Node, Stepping
from ....planner.stages import Along, Stages
from ...contractions import Evaluator
from ..fields import Fields
from ..frame import Frame
from ..ir import ZERO, Value, Values, i64
from ..vectors import Tail
from .blocking import SLACK


class Side:
    """The rows, the columns or the depth: some axes that are counted through as one.

    With several, a table has each operand's offsets for the part that is in use. A *run* is as
    many positions as one stride takes it through.
    """

    def __init__(
        self,
        frame: Frame,
        stages: Stages,
        way: Along,
        axes: Sequence[list[Value]],
        room: Value,
    ) -> None:
        """Each axis is its size and each operand's stride. `room` is the most that is in use."""
        ir, self._vectors = frame.ir, frame.vectors
        self._ir, self._stages, self.way, self._axes = ir, stages, way, axes
        operands = range(len(stages.kernel.operands))
        self._moving = [x for x in operands if self.stepping(x) is not Stepping.UNIFORM]
        nbytes = ir.mul(ir.add(room, SLACK), 8)
        # The last table says how much of its run is left at each position.
        tables = [*self._moving, -1] if axes[1:] else []
        self._tables = {operand: frame.allocate(nbytes) for operand in tables}

    def stepping(self, operand: int) -> Stepping:
        return self._stages.stepping(operand, self.way)

    def stride(self, operand: int) -> Value | int:
        """An operand's stride within a run."""
        if (stepping := self.stepping(operand)) is Stepping.STRIDED:
            return self._axes[0][1 + operand]
        dtype = self._stages.kernel.operands[operand].dtype
        return dtype.block_bytes if stepping is Stepping.CONTIGUOUS else 0

    def enter(self, pointers: Values, first: Value, count: Value) -> Values:
        """Makes so many positions the part in use, and returns the pointers to count them from."""
        if not self._tables:
            return self.moved(pointers, first)
        ir, vectors = self._ir, self._vectors
        with ir.loop("runs", ZERO, count) as run:
            rest, digits = ir.add(first, run.index), []
            for size, *_ in self._axes[:-1]:
                digits.append(ir.binary("urem", rest, size))
                rest = ir.binary("udiv", rest, size)
            left = ir.sub(self._axes[0][0], digits[0])
            run.step = ir.minimum(left, ir.sub(count, run.index))
            ramps: dict[int, tuple[Value, Value | int]] = {-1: (run.step, -1)}
            for operand in self._moving:
                start = ZERO
                for digit, axis in zip([*digits, rest], self._axes, strict=True):
                    start = ir.add(ir.mul(digit, axis[1 + operand]), start)
                ramps[operand] = start, self.stride(operand)
            with ir.loop("table", ZERO, run.step, vectors.width) as part:
                place = ir.add(run.index, part.index)
                for operand, (start, step) in ramps.items():
                    start = ir.add(start, ir.mul(part.index, step))
                    entry = ir.offset(self._tables[operand], place, 8)
                    ir.store(vectors.ramp(start, step), entry)
        return pointers

    def moved(self, pointers: Values, position: Value) -> Values:
        """The pointers at a position of the part in use."""
        if not self._tables:
            return self.in_run(pointers, position)
        moved, ir = dict(pointers), self._ir
        for operand in pointers.keys() & self._tables.keys():
            offset = ir.load("i64", ir.offset(self._tables[operand], position, 8))
            moved[operand] = ir.offset(pointers[operand], offset)
        return moved

    def in_run(self, pointers: Values, distance: Value) -> Values:
        moved, ir = dict(pointers), self._ir
        for operand in sorted(pointers.keys() & {*self._moving}):
            moved[operand] = ir.offset(moved[operand], distance, self.stride(operand))
        return moved

    @contextmanager
    def each_run(self, count: Value) -> Iterator[tuple[Value, Value]]:
        """Yields the first position and the length of each run, among so many positions."""
        if not self._tables:
            yield ZERO, count
            return
        ir = self._ir
        with ir.loop("run", ZERO, count) as run:
            run.step = ir.load("i64", ir.offset(self._tables[-1], run.index, 8))
            yield run.index, run.step


class Sides(NamedTuple):
    rows: Side
    columns: Side
    depth: Side


class Cursor(NamedTuple):
    """Where a vector is. Its lanes lie along the columns, unless it names another side."""

    pointers: Values
    tail: Tail | None = None
    side: Side | None = None


# For values that read no operand.
NOWHERE = Cursor({})


class Reader(Evaluator[Value, Cursor]):
    def __init__(self, frame: Frame, stages: Stages, runs: Collection[int]) -> None:
        """`runs` are the operands that number blocks' elements in runs through the depth."""
        super().__init__(frame.lanes, stages)
        self._vectors, self._fields = frame.vectors, Fields(frame, runs)
        axis = [frame.columns, *frame.column_strides]
        self.columns = Side(frame, stages, Along.COLUMNS, [axis], ZERO)
        scalars = (node for node in self.nodes if node.action is Action.SCALAR)
        self._scalars = {node: frame.argument(node) for node in scalars}

    def read(self, node: Node, args: list[Value], at: Cursor) -> Value:
        pointers, tail, side = at.pointers, at.tail, at.side or self.columns
        if node.action is Action.SCALAR:
            return self._scalars[node]
        if node.action in (Action.BLOCKS, Action.FIELD):
            is_deep = side.way is Along.DEPTH
            return self._fields.read(node, args[0], pointers.__getitem__, tail, is_deep)
        stepping, stride = side.stepping(node.number), side.stride(node.number)
        return self._vectors.read(node, pointers[node.number], stepping, stride, tail)

    def write(self, operand: int, value: Value, at: Cursor) -> None:
        vectors, pointer = self._vectors, at.pointers[operand]
        dtype, stepping = self.stages.kernel.operands[operand]
        if stepping is Stepping.CONTIGUOUS:
            vectors.store(dtype, value, pointer, at.tail)
        elif stepping is Stepping.UNIFORM:
            vectors.store_uniform(dtype, value, pointer)
        else:
            stride = self.columns.stride(operand)
            vectors.scatter(dtype, value, pointer, vectors.mask(at.tail), stride)

    def at_column(self, pointers: Values, column: Value, tail: Tail | None) -> Cursor:
        return Cursor(self.columns.moved(pointers, column), tail)

    def prefetch(self, pointers: Values, along: Side, distance: int) -> None:
        """Fetches the vectors that lie so far on. The processor does not foresee such long strides."""
        for operand, ahead in along.in_run(pointers, i64(distance)).items():
            is_dense = self.columns.stepping(operand) is Stepping.CONTIGUOUS
            if is_dense and along.stepping(operand) is not Stepping.UNIFORM:
                self._vectors.prefetch(ahead, 2)

    def has_runs(self, indices: Iterable[int]) -> bool:
        nodes, runs = (self.nodes[index] for index in indices), self._fields.spares
        return any(node.action is Action.RAMP and node.number in runs for node in nodes)
