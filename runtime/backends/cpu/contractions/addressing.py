"""Finds a tiled kernel's operands at a row, a column and a depth, and computes nodes there."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ....ir.kernel import OPERAND_READS, Action, Node, Stepping, Store
from ....planner.stages import Along, Stages
from ..fields import Fields
from ..frame import Frame
from ..ir import Value, Values, i64
from ..lanes import Lanes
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
        axes: list[list[Value]],
        room: Value,
    ) -> None:
        """Each axis is its size and each operand's stride. `room` is the most that is in use."""
        ir = self._ir = frame.vectors.ir
        self._vectors, self._stages, self.way, self._axes = (
            frame.vectors,
            stages,
            way,
            axes,
        )
        operands = range(len(stages.kernel.operands))
        self._moving = [
            at for at in operands if self.stepping(at) is not Stepping.UNIFORM
        ]
        nbytes = ir.binary("mul", ir.binary("add", room, SLACK), 8)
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
        with ir.loop("runs", i64(0), count) as run:
            rest, digits = ir.binary("add", first, run.index), []
            for size, *_ in self._axes[:-1]:
                digits.append(ir.binary("urem", rest, size))
                rest = ir.binary("udiv", rest, size)
            left = ir.binary("sub", self._axes[0][0], digits[0])
            run.step = ir.minimum(left, ir.binary("sub", count, run.index))
            ramps: dict[int, tuple[Value, Value | int]] = {-1: (run.step, -1)}
            for operand in self._moving:
                start = i64(0)
                for digit, axis in zip([*digits, rest], self._axes, strict=True):
                    start = ir.binary(
                        "add", ir.binary("mul", digit, axis[1 + operand]), start
                    )
                ramps[operand] = start, self.stride(operand)
            with ir.loop("table", i64(0), run.step, vectors.width) as part:
                place = ir.binary("add", run.index, part.index)
                for operand, (start, step) in ramps.items():
                    start = ir.binary("add", start, ir.binary("mul", part.index, step))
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
        moved = dict(pointers)
        for operand in sorted(pointers.keys() & {*self._moving}):
            moved[operand] = self._ir.offset(
                pointers[operand], distance, self.stride(operand)
            )
        return moved

    @contextmanager
    def each_run(self, count: Value) -> Iterator[tuple[Value, Value]]:
        """Yields the first position and the length of each run, among so many positions."""
        if not self._tables:
            yield i64(0), count
            return
        ir = self._ir
        with ir.loop("run", i64(0), count) as run:
            run.step = ir.load("i64", ir.offset(self._tables[-1], run.index, 8))
            yield run.index, run.step


class Sides(NamedTuple):
    rows: Side
    columns: Side
    depth: Side


class Reader:
    """Computes nodes in vectors whose lanes lie along one side."""

    def __init__(
        self, frame: Frame, lanes: Lanes, stages: Stages, runs: Collection[int]
    ) -> None:
        """`runs` are the operands that number blocks' elements in runs through the depth."""
        vectors, kernel = self._vectors, self._kernel = frame.vectors, stages.kernel
        self._ir, self.lanes, self._stages = vectors.ir, lanes, stages
        self._fields = Fields(vectors, lanes)
        self._spares = {
            ramp: frame.allocate(i64(vectors.width * node.dtype.block_bytes))
            for ramp, node in kernel.block_operands().items()
            if ramp in runs
        }
        self._scalars: Values = {}
        for index, node in enumerate(kernel.nodes):
            if node.action is Action.SCALAR:
                scalar, dtype = frame.scalar(node.number)
                vector = vectors.splat(scalar)
                is_same = dtype is node.dtype
                self._scalars[index] = (
                    vector if is_same else lanes.convert(vector, dtype, node.dtype)
                )

    def of(self, pointers: Values, nodes: Iterable[int]) -> Values:
        """Just the pointers that these nodes read through."""
        found = (self._kernel.nodes[index] for index in nodes)
        operands = {node.number for node in found if node.action in OPERAND_READS}
        return {operand: pointers[operand] for operand in sorted(operands)}

    def of_stores(self, pointers: Values, stores: Sequence[Store]) -> Values:
        epilogue = self._stages.cone(node for _, node in stores)
        return self.of(pointers, epilogue) | {
            operand: pointers[operand] for operand, _ in stores
        }

    def finish(
        self,
        stores: Sequence[Store],
        known: Values,
        pointers: Values,
        side: Side,
        tail: Tail | None,
    ) -> None:
        """Computes these stores' values from the known ones, and stores them."""
        epilogue = self._stages.cone((node for _, node in stores), known)
        values = self.compute(epilogue, known, pointers, side, tail)
        for operand, node in stores:
            self.store(operand, values[node], pointers[operand], side, tail)

    def prefetch(
        self, pointers: Values, along: Side, distance: int, lanes: Side
    ) -> None:
        """Fetches the vectors that lie so far on. The processor does not foresee such long strides."""
        for operand, ahead in along.in_run(pointers, i64(distance)).items():
            is_dense = lanes.stepping(operand) is Stepping.CONTIGUOUS
            if is_dense and along.stepping(operand) is not Stepping.UNIFORM:
                self._vectors.prefetch(ahead, 2)

    def has_runs(self, nodes: Iterable[int]) -> bool:
        found = (self._kernel.nodes[index] for index in nodes)
        return any(x.action is Action.RAMP and x.number in self._spares for x in found)

    def compute(
        self,
        indices: Iterable[int],
        known: Values,
        pointers: Values,
        side: Side,
        tail: Tail | None,
    ) -> Values:
        values, nodes = self._scalars | known, self._kernel.nodes
        for index in (index for index in indices if index not in values):
            node = nodes[index]
            if node.action in (Action.BLOCKS, Action.FIELD):
                values[index] = self._of_blocks(
                    node, values[node.args[0]], pointers, side, tail
                )
            elif node.action in OPERAND_READS:
                values[index] = self._read(node, pointers[node.number], side, tail)
            else:
                values[index] = self.lanes.compute(nodes, index, values)
        return values

    def store(
        self, operand: int, value: Value, pointer: Value, side: Side, tail: Tail | None
    ) -> None:
        vectors, dtype = self._vectors, self._kernel.operands[operand].dtype
        if side.stepping(operand) is Stepping.CONTIGUOUS:
            vectors.store(dtype, value, pointer, tail)
        elif side.stepping(operand) is Stepping.UNIFORM:
            vectors.store_uniform(dtype, value, pointer)
        else:
            stride = side.stride(operand)
            stride = i64(stride) if isinstance(stride, int) else stride
            vectors.scatter(dtype, value, pointer, vectors.mask(tail), stride)

    def _read(self, node: Node, pointer: Value, side: Side, tail: Tail | None) -> Value:
        ir, vectors = self._ir, self._vectors
        stepping, stride = side.stepping(node.number), side.stride(node.number)
        if node.action is Action.RAMP:
            numbers = vectors.ramp(ir.cast("ptrtoint", pointer, "i64"), stride)
            return ir.cast("trunc", numbers, vectors.type(node.dtype))
        if stepping is Stepping.UNIFORM:
            return vectors.load_uniform(node.dtype, pointer)
        if stepping is Stepping.CONTIGUOUS:
            return vectors.load(node.dtype, pointer, tail)
        return vectors.gather(node.dtype, pointer, tail, stride)

    def _of_blocks(
        self, node: Node, found: Value, pointers: Values, side: Side, tail: Tail | None
    ) -> Value:
        """Blocks are the address of a run's first, or else their elements' numbers."""
        nodes, fields = self._kernel.nodes, self._fields
        blocks = node if node.action is Action.BLOCKS else nodes[node.args[0]]
        ramp, start = nodes[blocks.args[0]].number, pointers[blocks.number]
        if ramp in self._spares and side.way is Along.DEPTH:
            first = self._ir.cast("ptrtoint", pointers[ramp], "i64")
            if node is blocks:
                return fields.run_start(
                    node.dtype, start, first, tail, self._spares[ramp]
                )
            if quick := fields.of_run(node, blocks.dtype, found, first):
                return quick
            found = self._vectors.ramp(first, 1)
        return (
            found
            if node is blocks
            else fields.anywhere(node, blocks.dtype, start, found, tail)
        )
