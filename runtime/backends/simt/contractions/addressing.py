"""Finds a group's tile, and each operand at a row, a column and a term of it."""

import copy
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple, cast

from ....core.dtypes import DType, int32
from ....core.layout import ceil_divide
from ....ir.kernel import OPERAND_READS, Action, Launch, Stepping, Store, Tiled
from ....planner.stages import Along, Carried, Nested, Stages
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
        is_light &= (
            stages.words(stages.left + stages.right) <= 4 and not stages.invariant[1:]
        )
        results = (
            MAX_TOTAL_WORDS // max(stages.words(stages.reductions), 1)
            if is_light
            else 4
        )
        return cls(
            group // across, across, 4 if results >= 8 else 2, 4 if results >= 16 else 2
        )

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
    rows, depth = (
        math.prod(axis.size for axis in side)
        for side in (launch.tile_rows, launch.depth)
    )
    down = (
        1 if cast(Tiled, launch.kernel.tiled).is_carry else ceil_divide(rows, tile.rows)
    )
    tiles = ceil_divide(launch.columns.size, tile.columns), down
    words = [*Header(math.prod(tiles) * launch.rows, *tiles, rows, depth)]
    for size, strides in (
        launch.columns,
        *launch.tile_rows,
        *launch.depth,
        *launch.inner,
        *launch.outer,
    ):
        words += [size, *strides]
    return words


class Place:
    """Where a thread is: in which tile, and which of its results it has."""

    def __init__(self, code: Code, stages: Stages, tile: Tile, batch_axes: int) -> None:
        self.code, self.stages, self.tile = code, stages, tile
        kernel, tiled = stages.kernel, cast(Tiled, stages.kernel.tiled)
        self._positions = Positions(kernel)
        first = self._positions.phase + 1
        places = itertools.count(first + len(Header._fields), 1 + len(kernel.operands))
        self._header = dict(zip(Header._fields, itertools.count(first)))
        counts = 1, tiled.row_axes, tiled.depth_axes, len(tiled.inner), batch_axes
        columns, rows, depth, self._inner, batch = (
            [*itertools.islice(places, n)] for n in counts
        )
        # Where each axis is in the record. The batch has no direction.
        self._axes = {
            Along.COLUMNS: columns,
            Along.ROWS: rows,
            Along.DEPTH: depth,
            Along(0): batch,
        }

    def inside(self, inner: Stages, first: Value, stop: Value) -> tuple["Place", Value]:
        """The place in an inner contraction, whose rows are some of this one's terms; and its depth."""
        code, place = self.code, copy.copy(self)
        axis = self._inner[
            cast(int, inner.kernel.nodes[inner.reductions[0]].reduction.inner_axis)
        ]
        place.stages = inner
        place._axes = self._axes | {
            Along.ROWS: self._axes[Along.DEPTH],
            Along.DEPTH: [axis],
        }
        place._firsts = self._firsts | {Along.ROWS: code.cast(first, code.index)}
        place._sizes = self._sizes | {Along.ROWS: code.cast(stop, code.index)}
        return place, code.argument(axis, int32)

    def has(self, way: Along, place: Value) -> AbstractContextManager[None]:
        return self.code.when(
            self.code.compare("slt", self.position(way, place), self._sizes[way])
        )

    def store(self, stores: Sequence[Store], known: Values, at: Offsets) -> None:
        """Computes these stores' values from the known ones, and stores them."""
        values = self.compute(
            self.stages.cone((node for _, node in stores), known), known, at
        )
        for operand, node in stores:
            dtype = self.stages.kernel.operands[operand].dtype
            self.code.store_element(Address(operand, at[operand]), dtype, values[node])

    def finish(self, totals: list[Values]) -> None:
        """Runs the epilogue on each of the thread's results."""
        stores, cells = self.stages.kernel.stores, iter(totals)
        origins = self.origins_of(self.stages.cone(node for _, node in stores))
        origins |= {operand: self.origins[operand] for operand, _ in stores}
        rows, columns = self.places()
        for row in rows:
            with self.has(Along.ROWS, row):
                start = self.moved(origins, Along.ROWS, self.position(Along.ROWS, row))
                for column in columns:
                    with self.has(Along.COLUMNS, column):
                        at = self.moved(
                            start, Along.COLUMNS, self.position(Along.COLUMNS, column)
                        )
                        self.store(stores, next(cells), at)

    def word(self, field: str, dtype: DType = int32) -> Value:
        return self.code.argument(self._header[field], dtype)

    def find_tile(self) -> None:
        code, tile = self.code, self.tile
        rest, column_tile = self._divided(code.group(), self.word("column_tiles"))
        matrix, row_tile = self._divided(rest, self.word("row_tiles"))
        zero = code.constant(code.index, 0)
        ramps = self.stages.kernel.operands_of(Action.RAMP)
        origins = {
            operand: (
                code.argument(operand, code.index)
                if operand in ramps
                else code.base(operand)
            )
            for operand in range(len(self.stages.kernel.operands))
        }
        self.origins = self.moved(origins, Along(0), matrix)
        self._firsts = {
            Along.ROWS: code.advance(zero, row_tile, tile.rows),
            Along.COLUMNS: code.advance(zero, column_tile, tile.columns),
        }
        columns = code.argument(self._axes[Along.COLUMNS][0], code.index)
        self._sizes = {
            Along.ROWS: self.word("rows", code.index),
            Along.COLUMNS: columns,
        }
        self.down, self._across = self.split(code.thread(), tile.threads_across)

    def _divided(self, number: Value, divisor: Value) -> tuple[Value, Value]:
        code = self.code
        quotient = code.quotient(number, divisor)
        return quotient, code.binary(
            "sub", number, code.binary("mul", quotient, divisor)
        )

    def split(self, number: Value, power_of_two: int) -> tuple[Value, Value]:
        high = self.code.binary("lshr", number, power_of_two.bit_length() - 1)
        return high, self.code.binary("and", number, power_of_two - 1)

    def moved(self, offsets: Offsets, way: Along, position: Value) -> Offsets:
        """The offsets at a position along one side, which has a digit for each of its axes."""
        code, axes, moved = self.code, self._axes[way], dict(offsets)
        steppings = {
            at: self.stages.stepping(at, way) if way else None for at in offsets
        }
        moving = [at for at in offsets if steppings[at] is not Stepping.UNIFORM]
        for axis in axes if moving else ():
            digit = position
            if axis != axes[-1]:
                position, digit = self._divided(
                    position, code.argument(axis, position.dtype)
                )
            for operand in moving:
                stride: Value | int = self.stages.kernel.operands[
                    operand
                ].dtype.block_bytes
                if axis != axes[0] or steppings[operand] is not Stepping.CONTIGUOUS:
                    stride = code.argument(axis + 1 + operand, code.index)
                moved[operand] = code.advance(moved[operand], digit, stride)
        return moved

    def position(self, way: Along, place: Value) -> Value:
        code = self.code
        return code.binary("add", self._firsts[way], code.cast(place, code.index))

    def in_tile(self, offsets: Offsets, way: Along, place: Value) -> Offsets:
        """A place past the last row or column repeats it, so that no load needs a guard."""
        last = self.code.binary("sub", self._sizes[way], 1)
        return self.moved(
            offsets, way, self.code.binary("smin", self.position(way, place), last)
        )

    def places(self) -> tuple[list[Value], list[Value]]:
        """A thread's rows and columns in the tile. Its neighbours' lie between them."""
        tile, add = self.tile, self.code.binary
        rows = [
            add("add", self.down, x) for x in range(0, tile.rows, tile.threads_down)
        ]
        columns = range(0, tile.columns, tile.threads_across)
        return rows, [add("add", self._across, x) for x in columns]

    def origins_of(self, nodes: Iterable[int]) -> Offsets:
        found = (self.stages.kernel.nodes[index] for index in nodes)
        operands = {node.number for node in found if node.action in OPERAND_READS}
        return {operand: self.origins[operand] for operand in sorted(operands)}

    def cells(self, nodes: list[int]) -> Iterator[Offsets]:
        """The offsets that these nodes need at each of a thread's results."""
        rows, columns = self.places()
        for row in rows:
            start = self.in_tile(self.origins_of(nodes), Along.ROWS, row)
            yield from (
                self.in_tile(start, Along.COLUMNS, column) for column in columns
            )

    def compute(self, indices: Iterable[int], known: Values, at: Offsets) -> Values:
        code, nodes, values = self.code, self.stages.kernel.nodes, dict(known)
        for index in (index for index in indices if index not in known):
            action, dtype, args, _ = node = nodes[index]
            if action is Action.SCALAR:
                value = code.scalar(self._positions.scalars + node.number, dtype)
            elif action is Action.LOAD:
                value = code.load_element(Address(node.number, at[node.number]), dtype)
            elif action is Action.RAMP:
                value = code.cast(at[node.number], dtype)
            elif action is Action.BLOCKS:
                value = values[args[0]]
            elif action is Action.FIELD:
                blocks = nodes[args[0]]
                start = Address(blocks.number, self.origins[blocks.number])
                value = load_field(code, node, blocks, start, values[args[0]])
            else:
                value = code.compute(nodes, index, values)
            values[index] = value
        return values
