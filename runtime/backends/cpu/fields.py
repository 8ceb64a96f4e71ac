"""Loads pieces of blocks' fields.

Where a vector's lanes are a *run* of elements that count up, each lane's place is known
in advance. A few loads, called windows, then cover them all, and one shuffle deals them out.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from ...core.dtypes import DType, int32, int64, uint8, uint16
from ...core.layout import ceil_divide
from ...core.pieces import bytes_of, distances
from ...ir.kernel import Action, Launch, Node
from ..fields import bits_on, block_start, byte_and_shift
from .frame import Frame
from .ir import CACHE_LINE, ZERO, Value, i64
from .vectors import Tail

# The hardware's own prefetching stops at the end of each page.
PREFETCH_BYTES = 4096
PAGE_BYTES = 4096
# Windows that start on this grid tend to serve several pieces, and are then loaded once.
_GRID = 16
_UNSIGNED = {1: uint8, 2: uint16, 4: int32}


class _Window(NamedTuple):
    start: int
    size: int


def in_runs(launch: Launch, width: int) -> tuple[int, ...]:
    """The operands that number blocks' elements in aligned runs."""
    axes, found = [*launch.depth, launch.columns, *launch.outer, *launch.tile_rows], []
    lanes = axes.pop(1 if launch.kernel.across else 0)
    for ramp, node in launch.kernel.block_operands().items():
        starts = launch.offsets[ramp], *(axis.strides[ramp] for axis in axes)
        size = min(width, node.dtype.block_size)
        if (
            lanes.strides[ramp] == 1
            and not launch.depth[1:]
            and not any(start % size for start in starts)
        ):
            found.append(ramp)
    return tuple(found)


class Fields:
    def __init__(self, frame: Frame, runs: Collection[int]) -> None:
        """`runs` are the operands that number blocks' elements in runs."""
        self._ir, self._vectors, self._lanes = frame.ir, frame.vectors, frame.lanes
        self._nodes = frame.kernel.nodes
        # By their ramp, the blocks that come in runs, each with room for a vector's worth.
        self.spares = {
            ramp: frame.allocate(i64(frame.vectors.width * node.dtype.block_bytes))
            for ramp, node in frame.kernel.block_operands().items()
            if ramp in runs
        }

    def read(
        self,
        node: Node,
        found: Value,
        pointer_of: Callable[[int], Value],
        tail: Tail | None,
        may_run: bool = True,
    ) -> Value:
        """Renders a piece, or its blocks: the address of a run's first, or else their elements' numbers."""
        blocks = node if node.action is Action.BLOCKS else self._nodes[node.args[0]]
        ramp, dtype = self._nodes[blocks.args[0]].number, blocks.dtype
        start = pointer_of(blocks.number)
        if may_run and ramp in self.spares:
            first = self._ir.cast("ptrtoint", pointer_of(ramp), "i64")
            if node is blocks:
                return self._run_start(dtype, start, first, tail, self.spares[ramp])
            if quick := self._of_run(node, dtype, found, first):
                return quick
            found = self._vectors.ramp(first, 1)
        if node is blocks:
            return found
        return self._anywhere(node, dtype, start, found, tail)

    def _run_start(
        self, blocks: DType, start: Value, first: Value, tail: Tail | None, spare: Value
    ) -> Value:
        """The address of the block that has the element of this number.

        Windows reach past a tail, which is harmless within a page. If they would enter the
        next, it gives a copy in the spare memory.
        """
        ir, vectors, size = self._ir, self._vectors, blocks.block_bytes
        block = ir.offset(start, block_start(self._lanes, first, blocks))
        nbytes = vectors.width * size // blocks.block_size
        for line in range(0, max(nbytes, 1), CACHE_LINE):
            vectors.prefetch(ir.offset(block, i64(PREFETCH_BYTES + line)), level=1)
        if not tail or nbytes <= size:
            return block

        def copied() -> Value:
            last = block_start(self._lanes, ir.sub(tail.size, 1), blocks)
            with ir.loop("copy", ZERO, ir.add(last, size)) as byte:
                value = ir.load("i8", ir.offset(block, byte.index))
                ir.store(value, ir.offset(spare, byte.index))
            return spare

        within = ir.binary("and", ir.cast("ptrtoint", block, "i64"), PAGE_BYTES - 1)
        crosses = ir.compare("sgt", within, PAGE_BYTES - nbytes)
        return ir.replaced_if(crosses, block, copied)

    def _anywhere(
        self, node: Node, blocks: DType, start: Value, numbers: Value, tail: Tail | None
    ) -> Value:
        ir, vectors, piece = self._ir, self._vectors, node.piece
        numbers = ir.cast("sext", numbers, vectors.type(int64))
        numbers = ir.select(vectors.mask(tail), numbers, 0)
        byte, shift = byte_and_shift(self._lanes, numbers, piece, int64)
        distance = ir.add(block_start(self._lanes, numbers, blocks), byte)
        if node.dtype is not int32:
            return vectors.gather(node.dtype, start, None, 0, distance)
        loaded = vectors.gather(_UNSIGNED[bytes_of(piece)], start, None, 0, distance)
        words = vectors.type(int32)
        wide = ir.cast("zext", loaded, words)
        return ir.binary("lshr", wide, ir.cast("trunc", shift, words))

    def _of_run(
        self, node: Node, blocks: DType, pointer: Value, first: Value
    ) -> Value | None:
        """Loads a piece from what `_run_start` gave, or returns None if no window fits in the block."""
        ir, vectors, width = self._ir, self._vectors, self._vectors.width
        bits, origin, steps = node.piece
        count, size = ceil_divide(width, blocks.block_size), blocks.block_bytes
        # A run that is part of a block lies some bits further on, which only its number tells.
        own = width.bit_length() - 1
        further = distances(steps[own:])
        least = min(further)
        firsts = (8 * size * block + origin + least for block in range(count))
        in_block = distances(steps[:own])
        places = [start + distance for start in firsts for distance in in_block]
        bits += max((distance - least) % 8 for distance in further)
        room = size * count - (max(further) - least) // 8

        unit = node.dtype.block_bytes
        sizes = (unit << power for power in range((4 * width // unit).bit_length()))
        covers = [_cover(places, bits, unit, span, room) for span in sizes]
        if not (windows := min(filter(None, covers), key=len, default=None)):
            return None

        shifts = None
        if any(further):
            bit = bits_on(self._lanes, first, i64(-least), (0,) * own + steps[own:])
            pointer = ir.offset(pointer, ir.binary("lshr", bit, 3))
            if any(distance % 8 for distance in further):
                shift = ir.cast("trunc", ir.binary("and", bit, 7), "i32")
                shifts = vectors.splat(shift)

        type = vectors.stored(node.dtype, windows[0].size // unit)
        parts = [ir.load(type, ir.offset(pointer, i64(start))) for start, _ in windows]
        picks, within = zip(*_picks(places, bits, unit, windows), strict=True)
        value = vectors.shuffle(vectors.joined(parts), [*picks])
        if any(within):
            value = ir.binary("lshr", value, vectors.literal("i32", [*within]))
        return ir.binary("lshr", value, shifts) if shifts else value


def _holds(window: _Window, place: int, bits: int, unit: int) -> bool:
    """Whether one of its units has all of these bits."""
    bit = place - 8 * window.start
    return 0 <= bit < 8 * window.size and bit % (8 * unit) + bits <= 8 * unit


def _picks(
    places: Sequence[int], bits: int, unit: int, windows: list[_Window]
) -> Iterator[tuple[int, int]]:
    """Yields for each place the number of its unit among the windows', and its bit in that."""
    for place in places:
        window = next(window for window in windows if _holds(window, place, bits, unit))
        number, bit = divmod(place - 8 * window.start, 8 * unit)
        yield windows.index(window) * window.size // unit + number, bit


def _cover(
    places: Sequence[int], bits: int, unit: int, size: int, room: int
) -> list[_Window] | None:
    """Returns few windows of this size that hold all the places, within so many bytes."""
    windows, left = [], sorted(set(places))

    def missed(window: _Window) -> list[int]:
        return [place for place in left if not _holds(window, place, bits, unit)]

    def rank(window: _Window) -> tuple[int, int, int]:
        return len(missed(window)), window.start % _GRID, window.start

    while left:
        last = min(left[0] // 8, room - size)
        starts = {last - last % _GRID, *range(last - unit + 1, last + 1)}
        nearby = (_Window(start, size) for start in starts if start >= 0)
        options = [window for window in nearby if _holds(window, left[0], bits, unit)]
        if not options:
            return None
        windows.append(min(options, key=rank))
        left = missed(windows[-1])
    return windows
