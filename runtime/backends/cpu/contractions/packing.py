"""Computes a chunk of one side of a block, and lays it out for the tiles to read in order."""

from collections.abc import Callable

from ....core.dtypes import int8, int16, int32, int64
from ....ir.kernel import Action, Stepping
from ....planner.stages import Along, Stages
from ..frame import Frame
from ..ir import ZERO, Value, Values, i64
from ..vectors import Tail
from .addressing import Cursor, Reader, Side
from .blocking import FEW_ROWS

# With more nodes, a square's lines are computed in a loop, and go through memory.
_MAX_UNROLLED_NODES = 4
_PREFETCH_ELEMENTS = 64

# It is given a square's first term, the values of each term, and which of those exist.
Take = Callable[[Value, list[Values], Tail | None], None]


class Pack:
    """For each node of a side, a matrix in scratch memory, which is made of *lines*.

    A line of the left side is a row's chunk, and one of the right is one term's columns.
    The operands are read in their own order, and transposed in squares if that is the other one.
    """

    def __init__(
        self,
        frame: Frame,
        reader: Reader,
        stages: Stages,
        own: Side,
        lines: Value,
        pitch: int,
        packed: list[int] | None = None,
    ) -> None:
        """There is room for so many lines, of `pitch` elements. By default, it packs its side's nodes."""
        ir, vectors = self._ir, self._vectors = frame.ir, frame.vectors
        self._reader, self._own, self._pitch = reader, own, pitch
        self._is_left, nodes = own.way is Along.ROWS, stages.kernel.nodes
        side = stages.left if self._is_left else stages.right
        self.nodes = side if packed is None else packed
        self._cone = stages.cone(self.nodes)
        self._sizes = {index: nodes[index].dtype.block_bytes for index in self.nodes}
        self._dtypes = {index: nodes[index].dtype for index in self.nodes}
        has_runs = reader.has_runs(self._cone)
        is_deep = has_runs or stages.is_read_along_depth(self.nodes, own.way)
        self._transposes = is_deep is not None and is_deep != self._is_left

        # Long code is compiled just once, with a mask, where that costs no speed.
        cone = [nodes[index] for index in self._cone]
        actions = {node.action for node in cone}
        is_free = vectors.target.masks_freely or Action.LOAD not in actions
        self._masks = is_free and (self._transposes or Action.BLOCKS in actions)

        def allocated(elements: Value) -> Values:
            by_size = sorted(self._sizes.items(), key=lambda item: item[1])
            return {x: frame.allocate(ir.mul(elements, n)) for x, n in by_size}

        self._matrices = allocated(ir.mul(lines, pitch))
        is_looped = self._transposes and len(cone) > _MAX_UNROLLED_NODES
        self._squares = allocated(i64(vectors.width**2)) if is_looped else {}

    def place(
        self, line: Value, element: Value = ZERO, start: Values | None = None
    ) -> Values:
        """The addresses of an element, so many lines on from these, or from the start."""
        return self._moved(start or self._matrices, line, self._pitch, element)

    def load(self, places: Values) -> Values:
        """A vector of the right side, or one element of the left in every lane."""
        load = self._vectors.load_uniform if self._is_left else self._vectors.load
        return {node: load(self._dtypes[node], places[node]) for node in places}

    def get(
        self, line: Value, element: Value = ZERO, start: Values | None = None
    ) -> Values:
        return self.load(self.place(line, element, start))

    def put(self, values: Values, line: Value, element: Value = ZERO) -> None:
        self.store(values, self.place(line, element))

    @property
    def has_squares_in_registers(self) -> bool:
        return self._transposes and not self._squares

    def fill(
        self,
        start: Values,
        pointers: Values,
        count: Value,
        depth: Side,
        terms: Value,
        take: Take | None = None,
    ) -> None:
        """Packs so many rows or columns, and so many terms of the depth.

        If its squares are in registers, they may go to `take` instead.
        """
        if not self.nodes:
            return
        ir, pointers = self._ir, self._reader.read_by(self._cone, pointers)
        outer, inner = (self._own, count), (depth, terms)
        if self._is_left == self._transposes:
            outer, inner = inner, outer
        (across, lines), (along, length) = outer, inner
        last, step = ir.sub(lines, 1), self._vectors.width
        if not self._transposes:
            lines, step = ir.round_up(lines, FEW_ROWS) if self._is_left else lines, 1

        def line_start(number: Value) -> Values:
            # A line past the end repeats the last, since a stray subnormal would be slow.
            number = ir.minimum(ir.add(top.index, number), last)
            return across.moved(run_start, number)

        def write(distance: Value, tail: Tail | None) -> None:
            if self._transposes:
                # This hides how addresses step, on which LLVM would spend a third of its time.
                distance = ir.value("i64", f"freeze {distance}")

            def line(pointers: Values) -> Values:
                self._prefetch(here := along.in_run(pointers, distance), along)
                return self._reader.compute(self._cone, {}, Cursor(here, tail, along))

            position = ir.add(first, distance)
            if not self._transposes:
                self.store(line(starts[0]), self.place(top.index, position, start))
            elif self._squares:
                with ir.loop("line", ZERO, i64(step)) as loop:
                    places = self._moved(self._squares, loop.index, step)
                    self.store(line(line_start(loop.index)), places)
                self._transpose(self.place(position, top.index, start))
            else:
                square, transposed = [*map(line, starts)], self._vectors.transposed
                by_node = (transposed([x[node] for x in square]) for node in self.nodes)
                pairs = zip(*by_node, strict=True)
                columns = [dict(zip(self.nodes, x, strict=True)) for x in pairs]
                if take:
                    take(position, columns, tail)
                else:
                    self.store_lines(columns, self.place(position, top.index, start))

        with (
            ir.loop("pack", ZERO, lines, step) as top,
            along.each_run(length) as (first, run),
        ):
            run_start = along.moved(pointers, first)
            starts = [line_start(i64(x)) for x in range(0 if self._squares else step)]
            for distance, tail in self._vectors.each(run, self._masks):
                write(distance, tail)

    def _transpose(self, targets: Values) -> None:
        """Stores the columns of the squares that are in memory."""
        ir, vectors, width = self._ir, self._vectors, self._vectors.width
        # The nodes of one size lie evenly apart, so one loop transposes them all.
        for bits in int8, int16, int32, int64:
            size = bits.block_bytes
            if not (nodes := [x for x in self.nodes if self._sizes[x] == size]):
                continue
            with ir.loop("square", ZERO, i64(len(nodes))) as loop:
                source, target = (
                    ir.offset(x[nodes[0]], loop.index, self._apart(x, nodes))
                    for x in (self._squares, targets)
                )
                places = (ir.offset(source, i64(x), width * size) for x in range(width))
                square = [vectors.load(bits, place) for place in places]
                for number, column in enumerate(vectors.transposed(square)):
                    place = ir.offset(target, i64(number), self._pitch * size)
                    vectors.store(bits, column, place)

    def _apart(self, places: Values, nodes: list[int]) -> Value | int:
        addresses = [self._ir.cast("ptrtoint", places[x], "i64") for x in nodes[1::-1]]
        return self._ir.sub(*addresses) if nodes[1:] else 0

    def store_lines(self, lines: list[Values], start: Values) -> None:
        for number, values in enumerate(lines):
            self.store(values, self.place(i64(number), ZERO, start))

    def store(self, values: Values, places: Values) -> None:
        for node, place in places.items():
            self._vectors.store(self._dtypes[node], values[node], place)

    def _prefetch(self, pointers: Values, along: Side) -> None:
        """Lines are too short and too many for the processor to see that they go on."""
        for operand, pointer in pointers.items():
            if along.stepping(operand) is Stepping.CONTIGUOUS:
                ahead = along.in_run({operand: pointer}, i64(_PREFETCH_ELEMENTS))
                self._vectors.prefetch(ahead[operand], 1 if self._transposes else 2)

    def _moved(
        self, places: Values, line: Value, pitch: int, element: Value = ZERO
    ) -> Values:
        moved, ir = {}, self._ir
        for node, place in places.items():
            start = ir.offset(place, line, pitch * self._sizes[node])
            moved[node] = ir.offset(start, element, self._sizes[node])
        return moved
