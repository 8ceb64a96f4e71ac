"""Finds a group's tile, and each operand at a row, a column and a term of it."""

import copy
import itertools
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple, cast

from ....core.dtypes import DType, int32
from ....core.layout import ceil_divide
from ....ir.kernel import OPERAND_READS, Action, Launch, Node, Stepping, Tiled
from ....planner.stages import Along, Carried, Nested, Stages
from ...axes import axis_words, rows_and_depth
from ...contractions import Evaluator
from ..code import Address, Code, Value
from ..positions import load_field
from ..record import Positions

# With more words than this in its totals, a thread would spill.
MAX_TOTAL_WORDS = 16

Offsets = dict[int, Value]  # by operand, how far it has moved from its start
Values = dict[int, Value]  # by node


class Tile(NamedTuple):
    # The threads of a group, and the results of a thread.
    threads_down: int
    threads_across: int
    down: int
    across: int

    @classmethod
    def of(cls, stages: Stages | Nested | Carried, group: int) -> "Tile":
        across = 1 << group.bit_length() // 2
        if isinstance(stages, Nested):
            return cls(group // across, across, 4, 2)
        if isinstance(stages, Carried) or not cast(Tiled, stages.kernel.tiled).row_axes:
            return cls(1, group, 1, 1)
        reads = (stages.kernel.nodes[index].action for index in stages.inner)
        is_light = len(stages.inner) <= 4 and {*reads}.isdisjoint(OPERAND_READS)
        is_light &= stages.words(stages.left + stages.right) <= 4
        results = 4
        if is_light and not stages.invariant[1:]:
            results = MAX_TOTAL_WORDS // max(stages.words(stages.reductions), 1)
        rows, columns = 4 if results >= 8 else 2, 4 if results >= 16 else 2
        return cls(group // across, across, rows, columns)

    @property
    def rows(self) -> int:
        return self.threads_down * self.down

    @property
    def columns(self) -> int:
        return self.threads_across * self.across


class Header(NamedTuple):
    """A tiled launch's own words. Its columns, rows, depth, inner axes and batch follow, as axes."""

    groups: int
    column_tiles: int
    row_tiles: int
    rows: int
    depth: int


def words_of(launch: Launch, tile: Tile) -> list[int]:
    rows, depth = rows_and_depth(launch)
    is_carry = cast(Tiled, launch.kernel.tiled).is_carry
    down = 1 if is_carry else ceil_divide(rows, tile.rows)
    across = ceil_divide(launch.columns.size, tile.columns)
    header = Header(across * down * launch.rows, across, down, rows, depth)
    sides = launch.columns, *launch.tile_rows, *launch.depth
    return [*header, *axis_words(*sides, *launch.inner, *launch.outer)]


class Place(Evaluator[Value, Offsets]):
    """Where a thread is: in which tile, and which of its results it has."""

    def __init__(self, code: Code, stages: Stages, tile: Tile, batch_axes: int) -> None:
        super().__init__(code, stages)
        self.code, self.tile = code, tile
        kernel, tiled = stages.kernel, cast(Tiled, stages.kernel.tiled)
        self._positions = Positions(kernel)
        first = self._positions.phase + 1
        places = itertools.count(first + len(Header._fields), 1 + len(kernel.operands))
        self._header = dict(zip(Header._fields, itertools.count(first)))
        counts = 1, tiled.row_axes, tiled.depth_axes, len(tiled.inner), batch_axes
        *axes, self._inner, batch = ([*itertools.islice(places, n)] for n in counts)
        # Where each axis is in the record. The batch has no direction.
        ways = Along.COLUMNS, Along.ROWS, Along.DEPTH, Along(0)
        self._axes = dict(zip(ways, [*axes, batch], strict=True))

    def inside(self, inner: Stages, first: Value, stop: Value) -> tuple["Place", Value]:
        """The place in an inner contraction, whose rows are some of this one's terms; and its depth."""
        code, place, terms = self.code, copy.copy(self), self._axes[Along.DEPTH]
        reduction = self.nodes[inner.reductions[0]].reduction
        axis = self._inner[cast(int, reduction.inner_axis)]
        place.stages = inner
        place._axes = self._axes | {Along.ROWS: terms, Along.DEPTH: [axis]}
        place._firsts = self._firsts | {Along.ROWS: code.cast(first, code.index)}
        place._sizes = self._sizes | {Along.ROWS: code.cast(stop, code.index)}
        return place, code.argument(axis, int32)

    def read(self, node: Node, args: list[Value], at: Offsets) -> Value:
        code = self.code
        if node.action is Action.SCALAR:
            return code.scalar(self._positions.scalars + node.number, node.dtype)
        if node.action is Action.RAMP:
            return code.cast(at[node.number], node.dtype)
        if node.action is Action.BLOCKS:
            return args[0]
        if node.action is Action.FIELD:
            blocks = self.nodes[node.args[0]]
            start = Address(blocks.number, self.origins[blocks.number])
            return load_field(code, node, blocks, start, args[0])
        assert node.action is Action.LOAD
        return code.load_element(Address(node.number, at[node.number]), node.dtype)

    def write(self, operand: int, value: Value, at: Offsets) -> None:
        dtype = self.stages.kernel.operands[operand].dtype
        self.code.store_element(Address(operand, at[operand]), dtype, value)

    def new_totals(self, reductions: Iterable[int]) -> Values:
        code = self.code
        return {x: code.variable_from(code.identity(self.nodes[x])) for x in reductions}

    def add_terms(self, totals: Values, values: Values) -> None:
        for index, total in totals.items():
            self.code.assign(total, self.code.step(self.nodes[index], total, values))

    def has(self, way: Along, place: Value) -> AbstractContextManager[None]:
        exists = self.code.compare("slt", self.position(way, place), self._sizes[way])
        return self.code.when(exists)

    def finish(self, totals: list[Values]) -> None:
        """Runs the epilogue on each of the thread's results."""
        stores, cells = self.stages.kernel.stores, iter(totals)
        origins, (rows, columns) = self.used_by(stores, self.origins), self.places()
        for row in rows:
            with self.has(Along.ROWS, row):
                start = self.moved(origins, Along.ROWS, self.position(Along.ROWS, row))
                for column in columns:
                    with self.has(Along.COLUMNS, column):
                        position = self.position(Along.COLUMNS, column)
                        at = self.moved(start, Along.COLUMNS, position)
                        self.store(stores, next(cells), at)

    def word(self, field: str, dtype: DType = int32) -> Value:
        return self.code.argument(self._header[field], dtype)

    def find_tile(self) -> None:
        code, tile, kernel = self.code, self.tile, self.stages.kernel
        rest, column_tile = code.divmod(code.group(), self.word("column_tiles"))
        matrix, row_tile = code.divmod(rest, self.word("row_tiles"))
        zero = code.constant(code.index, 0)
        origins = {x: code.origin(kernel, x) for x in range(len(kernel.operands))}
        self.origins = self.moved(origins, Along(0), matrix)
        self._firsts = {
            Along.ROWS: code.advance(zero, row_tile, tile.rows),
            Along.COLUMNS: code.advance(zero, column_tile, tile.columns),
        }
        self._sizes = {
            Along.COLUMNS: code.argument(self._axes[Along.COLUMNS][0], code.index),
            Along.ROWS: self.word("rows", code.index),
        }
        self.down, self._across = self.split(code.thread(), tile.threads_across)

    def split(self, number: Value, power_of_two: int) -> tuple[Value, Value]:
        high = self.code.binary("lshr", number, power_of_two.bit_length() - 1)
        return high, self.code.binary("and", number, power_of_two - 1)

    def moved(self, offsets: Offsets, way: Along, position: Value) -> Offsets:
        """The offsets at a position along one side, which has a digit for each of its axes."""
        code, stages = self.code, self.stages
        axes, moved = self._axes[way], dict(offsets)
        steppings = {x: stages.stepping(x, way) if way else None for x in offsets}
        moving = [x for x in offsets if steppings[x] is not Stepping.UNIFORM]
        for axis in axes if moving else ():
            digit = position
            if axis != axes[-1]:
                size = code.argument(axis, position.dtype)
                position, digit = code.divmod(position, size)
            for operand in moving:
                stride: Value | int = stages.kernel.operands[operand].dtype.block_bytes
                if axis != axes[0] or steppings[operand] is not Stepping.CONTIGUOUS:
                    stride = code.argument(axis + 1 + operand, code.index)
                moved[operand] = code.advance(moved[operand], digit, stride)
        return moved

    def position(self, way: Along, place: Value) -> Value:
        return self.code.add(self._firsts[way], self.code.cast(place, self.code.index))

    def in_tile(self, offsets: Offsets, way: Along, place: Value) -> Offsets:
        """A place past the last row or column repeats it, so that no load needs a guard."""
        last = self.code.sub(self._sizes[way], 1)
        position = self.code.binary("smin", self.position(way, place), last)
        return self.moved(offsets, way, position)

    def places(self) -> tuple[list[Value], list[Value]]:
        """A thread's rows and columns in the tile. Its neighbours' lie between them."""
        tile, add = self.tile, self.code.add
        rows = [add(self.down, x) for x in range(0, tile.rows, tile.threads_down)]
        columns = range(0, tile.columns, tile.threads_across)
        return rows, [add(self._across, x) for x in columns]

    def origins_of(self, nodes: Iterable[int]) -> Offsets:
        return self.read_by(nodes, self.origins)

    def cells(self, nodes: list[int]) -> Iterator[Offsets]:
        """The offsets that these nodes need at each of a thread's results."""
        rows, columns = self.places()
        for row in rows:
            start = self.in_tile(self.origins_of(nodes), Along.ROWS, row)
            for column in columns:
                yield self.in_tile(start, Along.COLUMNS, column)
