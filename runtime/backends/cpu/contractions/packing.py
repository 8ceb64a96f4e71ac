"""Computes a chunk of one side of a block, and lays it out for the tiles to read in order."""

from collections.abc import Callable

from ....ir.kernel import Stepping
from ....planner.tiles import Along, Stages
from ..frame import Frame
from ..ir import Value, Values, i64
from ..vectors import Tail, Vectors
from .addressing import Reader, Side
from .blocking import FEW_ROWS

_ZERO = i64(0)
_MAX_UNROLLED_NODES = 4
_PREFETCH_ELEMENTS = 64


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
        # A square goes through memory if its lines are too much code to write out one by one.
        width, is_long = frame.vectors.width, len(self._cone) > _MAX_UNROLLED_NODES
        self._square = allocated(i64(width), width) if self._transposes and is_long else {}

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
        return self._load(places)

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
        (side, lines), (along, length) = outer, inner
        last, group = ir.binary("sub", lines, 1), width if self._transposes else 1
        stop = ir.round_up(lines, FEW_ROWS) if self._is_left else lines
        with ir.loop("pack", i64(0), lines if self._transposes else stop, group) as top:
            with along.each_run(length) as (first, run):
                at = along.moved(pointers, first)

                def write(distance: Value, tail: Tail | None) -> None:
                    here = along.in_run(at, distance)

                    def line(number: Value) -> Values:
                        # A line past the end repeats the last, since a stray subnormal would be slow.
                        own = ir.minimum(ir.binary("add", top.index, number), last)
                        there = side.moved(here, own)
                        if not tail:
                            self._prefetch(there, along)
                        return self._reader.compute(self._cone, {}, there, along, tail)

                    position = ir.binary("add", first, distance)
                    if self._transposes:
                        places = self.place(start, position, top.index)
                        self._store(places, self._transposed(line), self._pitch)
                    else:
                        places = self.place(start, top.index, position)
                        self._store(places, [line(_ZERO)], self._pitch)

                in_vectors(self._vectors, run, write)

    def _prefetch(self, pointers: Values, along: Side) -> None:
        """Lines are too short and too many for the processor to see that they go on."""
        dense = {x: pointers[x] for x in pointers if along.stepping(x) is Stepping.CONTIGUOUS}
        for ahead in along.in_run(dense, i64(_PREFETCH_ELEMENTS)).values():
            self._vectors.prefetch(ahead, 1 if self._transposes else 2)

    def _transposed(self, line: Callable[[Value], Values]) -> list[Values]:
        """Computes a square's lines, and returns its columns."""
        vectors, width = self._vectors, self._vectors.width
        numbers = [*map(i64, range(width))]
        if self._square:
            with self._ir.loop("line", i64(0), i64(width)) as loop:
                places = self._moved(self._square, loop.index, width)
                self._store(places, [line(loop.index)], width)
            lines = [self._load(self._moved(self._square, x, width)) for x in numbers]
        else:
            lines = [*map(line, numbers)]
        squares = (vectors.transposed([x[node] for x in lines]) for node in self.nodes)
        return [dict(zip(self.nodes, x, strict=True)) for x in zip(*squares, strict=True)]

    def _load(self, places: Values) -> Values:
        return {x: self._vectors.load(self._dtypes[x], places[x], None) for x in places}

    def _store(self, start: Values, lines: list[Values], pitch: int) -> None:
        for number, values in enumerate(lines):
            for node, place in self._moved(start, i64(number), pitch).items():
                self._vectors.store(self._dtypes[node], values[node], place, None)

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
