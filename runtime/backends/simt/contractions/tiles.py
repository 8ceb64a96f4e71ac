"""Takes a group's tile through some terms, with each thread's totals in registers.

The group goes through them in *slices*. It packs each slice of the two sides into shared
memory, with neighbouring threads on neighbouring elements, and then all its threads use that.
"""

import itertools
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import NamedTuple

from ....core.dtypes import int32
from ....ir.kernel import Action
from ....planner.stages import Along, Stages
from ....planner.tiles import CHUNK_TERMS
from ..code import Value
from .addressing import Place, Values

# Vulkan promises no more shared memory than this.
SHARED_WORDS = 4096
MAX_SLICE = 16
# Terms are counted in 32 bits.
MAX_DEPTH = 1 << 30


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


class Tiles:
    def __init__(self, place: Place, stages: Stages) -> None:
        code, tile = self._code, self._tile = place.code, place.tile
        self._place, self._stages = place, stages
        self._group = tile.threads_down * tile.threads_across
        left = stages.words(stages.left) * (tile.rows + 1)
        right = stages.words(stages.right) * (tile.columns + 1)
        fitting = SHARED_WORDS // max(left + right, 1)
        most = min(MAX_SLICE, tile.threads_down) if stages.kernel.nest else MAX_SLICE
        self._slice = min(1 << fitting.bit_length() - 1, most)
        code.shared_words = max(code.shared_words, (left + right) * self._slice)
        self._left = _Pack(stages.left, Along.ROWS, tile.rows, 0)
        start = left * self._slice
        self._right = _Pack(stages.right, Along.COLUMNS, tile.columns, start)
        fixed = stages.cone(stages.invariant)
        self._known = [place.compute(fixed, {}, at) for at in place.cells(fixed)]
        self._starts = [*place.cells(stages.inner)]

    def new_totals(self) -> list[Values]:
        """Variables for each of a thread's results. Only its first row has those that no row changes."""
        stages, (_, _, down, across) = self._stages, self._tile
        every = tall = stages.reductions
        if stages.kernel.nest:
            tall = [x for x in every if Along.ROWS in stages.varies[x]]
        rows = [every] + [tall] * (down - 1)
        return [self._place.new_totals(row) for row in rows for _ in range(across)]

    def reduce(self, depth: Value) -> list[Values]:
        """Returns the totals of each of a thread's results."""
        code, nodes, totals = self._code, self._stages.kernel.nodes, self.new_totals()
        last = code.sub(depth, 1)
        with code.loop(code.constant(int32, 0), depth, CHUNK_TERMS) as chunk:
            sums = self.new_totals()
            stop = code.binary("smin", code.add(chunk, CHUNK_TERMS), depth)
            with code.loop(chunk, stop, self._slice) as first:
                self._pack(self._right, first, last)
                self._take(sums, first, stop)
            is_first = code.compare("eq", chunk, 0)
            for so_far, own in zip(totals, sums, strict=True):
                for index, total in so_far.items():
                    both = code.combine(nodes[index].reduction, total, own[index])
                    code.assign(total, code.select(is_first, own[index], both))
        return totals

    def take_given(
        self,
        sums: list[Values],
        first: Value,
        stop: Value,
        right: Callable[[int], list[Values]],
    ) -> None:
        """Takes a tile's height of terms. For each of a thread's rows, `right` gives that term's right side."""
        code, place, tile = self._code, self._place, self._tile
        part, term = place.split(place.down, self._slice)
        for row in range(tile.down):
            start = code.add(first, row * tile.threads_down)
            with code.when(code.compare("slt", start, stop)):
                values = right(row)
                for number in range(tile.threads_down // self._slice):
                    with code.when(code.compare("eq", part, number)):
                        for column, own in zip(place.places()[1], values, strict=True):
                            self._put(self._right, term, column, own)
                    top = code.add(start, number * self._slice)
                    self._take(sums, top, stop, is_unrolled=False)

    def _take(
        self, sums: list[Values], first: Value, stop: Value, is_unrolled: bool = True
    ) -> None:
        """Takes the slice from one term on, whose right side is packed."""
        code, stages, place = self._code, self._stages, self._place
        rows, columns = place.places()

        def take(count: Value) -> None:
            with code.loop(code.constant(int32, 0), count, 1) as term:
                lefts = [self._unpacked(self._left, term, x) for x in rows]
                rights = [self._unpacked(self._right, term, x) for x in columns]
                depth, sides = code.add(first, term), itertools.product(lefts, rights)
                cells = zip(sides, self._known, self._starts, sums, strict=True)
                for (left, right), fixed, at, own in cells:
                    at = place.moved(at, Along.DEPTH, depth)
                    values = place.compute(stages.inner, fixed | left | right, at)
                    place.add_terms(own, values)

        self._pack(self._left, first, code.sub(stop, 1))
        code.barrier()
        rest, whole = code.sub(stop, first), code.constant(int32, self._slice)
        if is_unrolled:  # A compiler unrolls the loop whose length it knows.
            is_whole = code.compare("sge", rest, whole)
            code.branch(is_whole, lambda: take(whole), lambda: take(rest))
        else:
            take(code.binary("smin", rest, whole))
        code.barrier()

    def _slots(
        self, pack: _Pack, term: Value, place: Value
    ) -> Iterator[tuple[int, list[Value]]]:
        """Yields each node of a side, with the positions of an element's words."""
        code, size = self._code, pack.pitch * self._slice
        first = code.advance(place, term, pack.pitch)
        starts = itertools.count(pack.start, size)
        for index in pack.nodes:
            own = itertools.islice(starts, self._stages.words([index]))
            yield index, [code.add(first, start) for start in own]

    def _pack(self, pack: _Pack, first: Value, last: Value) -> None:
        """Packs the slice from one term on. A term past the last repeats it, and is not used."""
        code, stages, cone = self._code, self._stages, self._stages.cone(pack.nodes)
        has_blocks = any(stages.kernel.nodes[x].action is Action.BLOCKS for x in cone)
        is_deep = has_blocks or stages.is_read_along_depth(pack.nodes, pack.way)
        count = pack.length * self._slice
        for start in range(0, count if pack.nodes else 0, self._group):
            number = code.add(code.thread(), start)
            if is_deep:
                place, term = self._place.split(number, self._slice)
            else:
                term, place = self._place.split(number, pack.length)
            is_needed = count >= self._group or code.compare("slt", number, count)
            with nullcontext() if is_needed is True else code.when(is_needed):
                depth = code.binary("smin", code.add(first, term), last)
                at = self._place.in_tile(self._place.origins_of(cone), pack.way, place)
                at = self._place.moved(at, Along.DEPTH, depth)
                self._put(pack, term, place, self._place.compute(cone, {}, at))

    def _put(self, pack: _Pack, term: Value, place: Value, values: Values) -> None:
        for index, slots in self._slots(pack, term, place):
            words = self._code.to_words(values[index])
            for slot, word in zip(slots, words, strict=True):
                self._code.store_shared(slot, word)

    def _unpacked(self, pack: _Pack, term: Value, place: Value) -> Values:
        code, nodes = self._code, self._stages.kernel.nodes
        return {
            index: code.from_words([*map(code.load_shared, slots)], nodes[index].dtype)
            for index, slots in self._slots(pack, term, place)
        }
