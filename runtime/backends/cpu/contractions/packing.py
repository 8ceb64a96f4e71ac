"""Computes a chunk of one side of a block, and lays it out for the tiles to read in order."""

from collections.abc import Callable

from ....planner.tiles import Along, Stages
from ..frame import Frame
from ..ir import Value, Values, i64
from ..vectors import Tail, Vectors
from .addressing import Reader, Side
from .blocking import PITCH

_ZERO = i64(0)


class Pack:
    """For each node of a side, a matrix in scratch memory, which is made of *lines*.

    A line of the left side is a row's chunk, and one of the right is one term's columns.
    The operands are read in their own order, and transposed if that is the other one.
    """

    def __init__(
        self,
        frame: Frame,
        reader: Reader,
        stages: Stages,
        own: Side,
        lines: Value,
        pitch: int,
    ) -> None:
        """There is room for so many lines, of `pitch` elements."""
        self._ir, self._vectors, self._reader = frame.vectors.ir, frame.vectors, reader
        self._own, self._pitch, self._is_left = own, pitch, own.way is Along.ROWS
        self.nodes = stages.left if self._is_left else stages.right
        self._cone = stages.cone(self.nodes)
        self._dtypes = {index: stages.kernel.nodes[index].dtype for index in self.nodes}
        is_deep = reader.has_runs(self._cone) or stages.is_read_along_depth(
            self.nodes, own.way
        )
        self._transposes = is_deep is not None and is_deep != self._is_left

        def allocated(lines: Value, pitch: int) -> Values:
            return {
                index: frame.allocate(
                    self._ir.binary("mul", lines, pitch * dtype.block_bytes)
                )
                for index, dtype in self._dtypes.items()
            }

        self._matrices = allocated(lines, pitch)
        # What is being transposed. A line of it holds a chunk, or all of a block's rows.
        self._wide = 2 * PITCH if self._is_left else PITCH
        self._spares = (
            allocated(i64(frame.vectors.width), self._wide) if self._transposes else {}
        )

    def place(self, start: Values, line: Value, element: Value = _ZERO) -> Values:
        """The addresses of an element, so many lines on from these, or from the start."""
        return self._moved(start or self._matrices, line, self._pitch, element)

    def load(self, places: Values) -> Values:
        """A vector of the right side, or one element of the left in every lane."""
        if self._is_left:
            return {
                x: self._vectors.load_uniform(self._dtypes[x], places[x])
                for x in places
            }
        return {x: self._vectors.load(self._dtypes[x], places[x], None) for x in places}

    def fill(
        self, start: Values, pointers: Values, count: Value, depth: Side, terms: Value
    ) -> None:
        """Packs so many rows or columns, and so many terms of the depth."""
        if not self.nodes:
            return
        ir, width = self._ir, self._vectors.width
        pointers, start = self._reader.of(pointers, self._cone), start or self._matrices
        outer, inner = (self._own, count), (depth, terms)
        if self._is_left == self._transposes:
            outer, inner = inner, outer
        (side, lines), length = outer, inner[1]
        last = ir.binary("sub", lines, 1)

        def write(line: Value, places: Values) -> None:
            # A line past the end repeats the last, since a stray subnormal would be slow.
            self._write_line(
                side.moved(pointers, ir.minimum(line, last)), *inner, places
            )

        if not self._transposes:
            stop = ir.round_up(lines, 2) if self._is_left else lines
            with ir.loop("pack", i64(0), stop) as line:
                write(line.index, self._moved(start, line.index, self._pitch))
            return
        with ir.loop("pack", i64(0), lines, width) as group:
            with ir.loop("line", i64(0), i64(width)) as line:
                places = self._moved(self._spares, line.index, self._wide)
                write(ir.binary("add", group.index, line.index), places)
            with ir.loop("square", i64(0), length, width) as square:
                sources = self._moved(self._spares, square.index, 1)
                targets = self._moved(start, square.index, self._pitch, group.index)
                self._transpose(sources, targets)

    def _write_line(
        self, pointers: Values, side: Side, length: Value, places: Values
    ) -> None:
        vectors = self._vectors
        with side.each_run(length) as (first, count):
            at, starts = side.moved(pointers, first), self._moved(places, first, 1)

            def write(distance: Value, tail: Tail | None) -> None:
                here = side.in_run(at, distance)
                values = self._reader.compute(self._cone, {}, here, side, tail)
                for index, place in self._moved(starts, distance, 1).items():
                    vectors.store(self._dtypes[index], values[index], place, None)

            in_vectors(vectors, count, write)

    def _transpose(self, sources: Values, targets: Values) -> None:
        vectors, lines = self._vectors, [*map(i64, range(self._vectors.width))]
        for index, dtype in self._dtypes.items():
            size = dtype.block_bytes
            places = (
                self._ir.offset(sources[index], x, size * self._wide) for x in lines
            )
            square = vectors.transposed([vectors.load(dtype, x, None) for x in places])
            for line, vector in zip(lines, square, strict=True):
                place = self._ir.offset(targets[index], line, size * self._pitch)
                vectors.store(dtype, vector, place, None)

    def _moved(
        self, places: Values, line: Value, pitch: int, element: Value = _ZERO
    ) -> Values:
        moved, ir = {}, self._ir
        for index, place in places.items():
            size = self._dtypes[index].block_bytes
            moved[index] = ir.offset(
                ir.offset(place, line, pitch * size), element, size
            )
        return moved


def in_vectors(
    vectors: Vectors, count: Value, write: Callable[[Value, Tail | None], None]
) -> None:
    """Goes through so many elements: in whole vectors, and then in one with a tail."""
    ir, width = vectors.ir, vectors.width
    with ir.loop("vector", i64(0), ir.binary("sub", count, width - 1), width) as whole:
        write(whole.index, None)
    rest = ir.binary("sub", count, whole.index)
    has_tail = ir.compare("icmp sgt", rest, 0)
    ir.branch("tail", has_tail, lambda: write(whole.index, vectors.tail(rest)))
