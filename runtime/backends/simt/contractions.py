"""The skeleton of a tiled kernel. A group takes a tile, and each thread a few of its results.

The group goes through the depth in *slices*. It packs each slice of the two sides into shared
memory, with neighbouring threads on neighbouring elements, and then all its threads use that.
"""

import itertools
import math
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from ...core.dtypes import DType, int32
from ...core.layout import ceil_divide
from ...ir.kernel import OPERAND_READS, Action, Launch, Stepping
from ...planner.tiles import CHUNK_TERMS, Along, Stages, step_args
from .code import Address, Code, Value
from .positions import load_field
from .record import Positions

# Vulkan promises no more shared memory than this.
SHARED_WORDS = 4096
MAX_SLICE = 16
# Terms are counted in 32 bits.
MAX_DEPTH = 1 << 30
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
    def of(cls, stages: Stages, group: int) -> "Tile":
        assert stages.kernel.tiled
        if not stages.kernel.tiled.row_axes:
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
        across = 1 << group.bit_length() // 2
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
    """A tiled launch's own words. Its columns, rows, depth and batch follow, as axes."""

    groups: int
    column_tiles: int
    row_tiles: int
    rows: int
    depth: int


def words_of(launch: Launch, tile: Tile) -> list[int]:
    rows, depth = (math.prod(axis.size for axis in side) for side in launch[-2:])
    tiles = ceil_divide(launch.columns.size, tile.columns), ceil_divide(rows, tile.rows)
    words = [*Header(math.prod(tiles) * launch.rows, *tiles, rows, depth)]
    for size, strides in (
        launch.columns,
        *launch.tile_rows,
        *launch.depth,
        *launch.outer,
    ):
        words += [size, *strides]
    return words


class _Pack(NamedTuple):
    """One side in shared memory. A term's elements lie together, and one word of each node after another."""

    nodes: list[int]
    way: Along
    length: int
    start: int

    @property
    def pitch(self) -> int:
        """It is odd, so that threads which go along the depth meet in no bank."""
        return self.length + 1


class TiledSkeleton:
    def __init__(self, code: Code, stages: Stages, group: int, batch_axes: int) -> None:
        kernel = self._kernel = stages.kernel
        assert kernel.tiled
        self._code, self._stages, self._group = code, stages, group
        tile = self._tile = Tile.of(stages, group)
        self._positions = Positions(kernel)
        first = self._positions.phase + 1
        places = itertools.count(first + len(Header._fields), 1 + len(kernel.operands))
        self._header = dict(zip(Header._fields, itertools.count(first)))
        counts = {Along.COLUMNS: 1, Along.ROWS: kernel.tiled.row_axes}
        counts |= {Along.DEPTH: kernel.tiled.depth_axes, Along(0): batch_axes}
        # Where each axis is in the record. The batch has no direction.
        self._axes = {way: [*itertools.islice(places, n)] for way, n in counts.items()}
        left = stages.words(stages.left) * (tile.rows + 1)
        right = stages.words(stages.right) * (tile.columns + 1)
        fitting = SHARED_WORDS // max(left + right, 1)
        self._slice = min(1 << fitting.bit_length() - 1, MAX_SLICE)
        code.shared_words = (left + right) * self._slice
        self._left = _Pack(stages.left, Along.ROWS, tile.rows, 0)
        self._right = _Pack(
            stages.right, Along.COLUMNS, tile.columns, left * self._slice
        )

    def write(self) -> None:
        code = self._code
        # Vulkan may start a few more groups than there are.
        with code.when(code.compare("slt", code.group(), self._word("groups"))):
            self._find_tile()
            self._finish(self._reduce())

    def _word(self, field: str, dtype: DType = int32) -> Value:
        return self._code.argument(self._header[field], dtype)

    def _find_tile(self) -> None:
        code, tile = self._code, self._tile
        rest, column_tile = self._divided(code.group(), self._word("column_tiles"))
        matrix, row_tile = self._divided(rest, self._word("row_tiles"))
        zero, ramps = code.constant(code.index, 0), self._kernel.operands_of(
            Action.RAMP
        )
        origins = {
            operand: (
                code.argument(operand, code.index)
                if operand in ramps
                else code.base(operand)
            )
            for operand in range(len(self._kernel.operands))
        }
        self._origins = self._moved(origins, Along(0), matrix)
        self._firsts = {
            Along.ROWS: code.advance(zero, row_tile, tile.rows),
            Along.COLUMNS: code.advance(zero, column_tile, tile.columns),
        }
        columns = code.argument(self._axes[Along.COLUMNS][0], code.index)
        self._sizes = {
            Along.ROWS: self._word("rows", code.index),
            Along.COLUMNS: columns,
        }
        self._down, self._across = self._split(code.thread(), tile.threads_across)

    # Addresses

    def _divided(self, number: Value, divisor: Value) -> tuple[Value, Value]:
        code = self._code
        quotient = code.quotient(number, divisor)
        return quotient, code.binary(
            "sub", number, code.binary("mul", quotient, divisor)
        )

    def _split(self, number: Value, power_of_two: int) -> tuple[Value, Value]:
        high = self._code.binary("lshr", number, power_of_two.bit_length() - 1)
        return high, self._code.binary("and", number, power_of_two - 1)

    def _moved(self, offsets: Offsets, way: Along, position: Value) -> Offsets:
        """The offsets at a position along one side, which has a digit for each of its axes."""
        code, axes, moved = self._code, self._axes[way], dict(offsets)
        steppings = {
            at: self._stages.stepping(at, way) if way else None for at in offsets
        }
        moving = [at for at in offsets if steppings[at] is not Stepping.UNIFORM]
        for axis in axes if moving else ():
            digit = position
            if axis != axes[-1]:
                position, digit = self._divided(
                    position, code.argument(axis, position.dtype)
                )
            for operand in moving:
                stride: Value | int = self._kernel.operands[operand].dtype.block_bytes
                if axis != axes[0] or steppings[operand] is not Stepping.CONTIGUOUS:
                    stride = code.argument(axis + 1 + operand, code.index)
                moved[operand] = code.advance(moved[operand], digit, stride)
        return moved

    def _position(self, way: Along, place: Value) -> Value:
        code = self._code
        return code.binary("add", self._firsts[way], code.cast(place, code.index))

    def _in_tile(self, offsets: Offsets, way: Along, place: Value) -> Offsets:
        """A place past the last row or column repeats it, so that no load needs a guard."""
        last = self._code.binary("sub", self._sizes[way], 1)
        return self._moved(
            offsets, way, self._code.binary("smin", self._position(way, place), last)
        )

    def _places(self) -> tuple[list[Value], list[Value]]:
        """A thread's rows and columns in the tile. Its neighbours' lie between them."""
        tile, add = self._tile, self._code.binary
        rows = [
            add("add", self._down, x) for x in range(0, tile.rows, tile.threads_down)
        ]
        columns = range(0, tile.columns, tile.threads_across)
        return rows, [add("add", self._across, x) for x in columns]

    def _origins_of(self, nodes: Iterable[int]) -> Offsets:
        found = (self._kernel.nodes[index] for index in nodes)
        operands = {node.number for node in found if node.action in OPERAND_READS}
        return {operand: self._origins[operand] for operand in sorted(operands)}

    def _cells(self, nodes: list[int]) -> Iterator[Offsets]:
        """The offsets that these nodes need at each of a thread's results."""
        rows, columns = self._places()
        for row in rows:
            start = self._in_tile(self._origins_of(nodes), Along.ROWS, row)
            yield from (
                self._in_tile(start, Along.COLUMNS, column) for column in columns
            )

    def _compute(self, indices: Iterable[int], known: Values, at: Offsets) -> Values:
        code, nodes, values = self._code, self._kernel.nodes, dict(known)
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
                start = Address(blocks.number, self._origins[blocks.number])
                value = load_field(code, node, blocks, start, values[args[0]])
            else:
                value = code.compute(nodes, index, values)
            values[index] = value
        return values

    # Shared memory

    def _slots(
        self, pack: _Pack, term: Value, place: Value
    ) -> Iterator[tuple[int, list[Value]]]:
        """Yields each node of a side, with the positions of an element's words."""
        code, size = self._code, pack.pitch * self._slice
        first = code.advance(place, term, pack.pitch)
        starts = itertools.count(pack.start, size)
        for index in pack.nodes:
            own = itertools.islice(starts, self._stages.words([index]))
            yield index, [code.binary("add", first, start) for start in own]

    def _pack(self, pack: _Pack, first: Value, last: Value) -> None:
        """Packs the slice from one term on. A term past the last repeats it, and is not used."""
        code, stages, cone = self._code, self._stages, self._stages.cone(pack.nodes)
        has_blocks = any(self._kernel.nodes[x].action is Action.BLOCKS for x in cone)
        is_deep = has_blocks or stages.is_read_along_depth(pack.nodes, pack.way)
        count = pack.length * self._slice
        for start in range(0, count if pack.nodes else 0, self._group):
            number = code.binary("add", code.thread(), start)
            if is_deep:
                place, term = self._split(number, self._slice)
            else:
                term, place = self._split(number, pack.length)
            is_needed = count >= self._group or code.compare("slt", number, count)
            with nullcontext() if is_needed is True else code.when(is_needed):
                depth = code.binary("smin", code.binary("add", first, term), last)
                at = self._in_tile(self._origins_of(cone), pack.way, place)
                values = self._compute(cone, {}, self._moved(at, Along.DEPTH, depth))
                for index, slots in self._slots(pack, term, place):
                    for slot, word in zip(
                        slots, code.to_words(values[index]), strict=True
                    ):
                        code.store_shared(slot, word)

    def _unpacked(self, pack: _Pack, term: Value, place: Value) -> Values:
        code, nodes = self._code, self._kernel.nodes
        return {
            index: code.from_words([*map(code.load_shared, slots)], nodes[index].dtype)
            for index, slots in self._slots(pack, term, place)
        }

    # The depth, and the epilogue

    def _reduce(self) -> list[Values]:
        """Returns the totals of each of a thread's results."""
        code, stages, nodes = self._code, self._stages, self._kernel.nodes
        invariant, (rows, columns) = stages.cone(stages.invariant), self._places()
        known = [self._compute(invariant, {}, at) for at in self._cells(invariant)]
        starts = [*self._cells(stages.inner)]

        def identity(index: int) -> Value:
            return code.constant(nodes[index].dtype, nodes[index].reduction.identity)

        def new_totals() -> list[Values]:
            return [
                {x: code.variable_from(identity(x)) for x in stages.reductions}
                for _ in known
            ]

        def take(first: Value, count: Value) -> None:
            with code.loop(code.constant(int32, 0), count, 1) as term:
                lefts = [self._unpacked(self._left, term, row) for row in rows]
                rights = [
                    self._unpacked(self._right, term, column) for column in columns
                ]
                depth, sides = code.binary("add", first, term), itertools.product(
                    lefts, rights
                )
                for (left, right), fixed, at, own in zip(
                    sides, known, starts, sums, strict=True
                ):
                    at = self._moved(at, Along.DEPTH, depth)
                    values = self._compute(stages.inner, fixed | left | right, at)
                    for index, total in own.items():
                        args = [values[arg] for arg in step_args(nodes[index])]
                        code.assign(
                            total, code.step(nodes[index].reduction, total, args)
                        )

        totals, depth, zero = new_totals(), self._word("depth"), code.constant(int32, 0)
        last, whole = code.binary("sub", depth, 1), code.constant(int32, self._slice)
        with code.loop(zero, depth, CHUNK_TERMS) as chunk:
            sums = new_totals()
            stop = code.binary("smin", code.binary("add", chunk, CHUNK_TERMS), depth)
            with code.loop(chunk, stop, self._slice) as first:
                self._pack(self._left, first, last)
                self._pack(self._right, first, last)
                code.barrier()
                # A compiler unrolls the loop whose length it knows.
                rest = code.binary("sub", stop, first)
                is_whole = code.compare("sge", rest, whole)
                code.branch(
                    is_whole, lambda: take(first, whole), lambda: take(first, rest)
                )
                code.barrier()
            is_first = code.compare("eq", chunk, 0)
            for so_far, own in zip(totals, sums, strict=True):
                for index, total in so_far.items():
                    both = code.combine(nodes[index].reduction, total, own[index])
                    code.assign(total, code.select(is_first, own[index], both))
        return totals

    def _finish(self, totals: list[Values]) -> None:
        code, stores, cells = self._code, self._kernel.stores, iter(totals)
        epilogue = self._stages.cone(node for _, node in stores)
        origins = self._origins_of(epilogue) | {
            at: self._origins[at] for at, _ in stores
        }
        rows, columns = self._places()

        def inside(way: Along, place: Value) -> AbstractContextManager[None]:
            return code.when(
                code.compare("slt", self._position(way, place), self._sizes[way])
            )

        for row in rows:
            with inside(Along.ROWS, row):
                start = self._moved(
                    origins, Along.ROWS, self._position(Along.ROWS, row)
                )
                for column in columns:
                    with inside(Along.COLUMNS, column):
                        at = self._moved(
                            start, Along.COLUMNS, self._position(Along.COLUMNS, column)
                        )
                        values = self._compute(epilogue, next(cells), at)
                        for operand, node in stores:
                            dtype = self._kernel.operands[operand].dtype
                            code.store_element(
                                Address(operand, at[operand]), dtype, values[node]
                            )
