"""Loads pieces of blocks' fields.

Where a vector's lanes are a *run* of elements that count up, each lane's place is known
in advance. A few loads, called windows, then cover them all, and one shuffle deals them out.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...core.dtypes import DType, int32, int64, uint8, uint16
from ...core.layout import ceil_divide
from ...core.pieces import bytes_of, distances
from ...ir.kernel import Launch, Node
from ..fields import bits_on, block_start, byte_and_shift
from .conversions import Conversions
from .ir import CACHE_LINE, Value, i64
from .vectors import Tail, Vectors

# The hardware's own prefetching stops at the end of each page.
PREFETCH_BYTES = 2048
# Windows that start on this grid tend to serve several pieces, and are then loaded once.
_GRID = 16
_UNSIGNED = {1: uint8, 2: uint16, 4: int32}


class _Window(NamedTuple):
    start: int
    size: int


def in_runs(launch: Launch, width: int) -> tuple[int, ...]:
    """The operands that number blocks' elements in aligned runs."""
    axes, found = [launch.columns, *launch.outer], []
    lanes = axes.pop(1 if launch.kernel.across else 0)
    for at, node in launch.kernel.block_operands().items():
        starts = launch.offsets[at], *(axis.strides[at] for axis in axes)
        size = min(width, node.dtype.block_size)
        if lanes.strides[at] == 1 and not any(each % size for each in starts):
            found.append(at)
    return tuple(found)


class Fields:
    def __init__(self, vectors: Vectors) -> None:
        self._ir, self._vectors, self._ops = vectors.ir, vectors, Conversions(vectors)

    def prefetch(self, start: Value, first: Value, blocks: DType) -> None:
        """Some way past the run whose first element has this number."""
        ir = self._ir
        block = ir.offset(start, block_start(self._ops, first, blocks))
        nbytes = self._vectors.width * blocks.block_bytes // blocks.block_size
        for line in range(0, max(nbytes, 1), CACHE_LINE):
            self._vectors.prefetch(ir.offset(block, i64(PREFETCH_BYTES + line)))

    def anywhere(
        self, node: Node, blocks: DType, start: Value, numbers: Value, tail: Tail | None
    ) -> Value:
        ir, vectors, piece = self._ir, self._vectors, node.piece
        numbers = ir.cast("sext", numbers, vectors.type(int64))
        numbers = ir.select(vectors.mask(tail), numbers, 0)
        byte, shift = byte_and_shift(self._ops, numbers, piece, int64)
        distance = ir.binary("add", block_start(self._ops, numbers, blocks), byte)
        if node.dtype is not int32:
            return vectors.gather(node.dtype, start, None, 0, distance)
        loaded = vectors.gather(_UNSIGNED[bytes_of(piece)], start, None, 0, distance)
        words = vectors.type(int32)
        return ir.binary("lshr", ir.cast("zext", loaded, words), ir.cast("trunc", shift, words))

    def of_run(
        self, node: Node, blocks: DType, start: Value, first: Value, tail: Tail | None
    ) -> Value | None:
        """None if no window fits in the block."""
        ir, vectors, width = self._ir, self._vectors, self._vectors.width
        bits, origin, steps = node.piece
        count, size = ceil_divide(width, blocks.block_size), blocks.block_bytes
        # A run that is part of a block lies some bits further on, which only its number tells.
        own = width.bit_length() - 1
        further = distances(steps[own:])
        least = min(further)
        places = [origin + least + each for each in distances(steps[:own])]
        places = [8 * size * block + it for block in range(count) for it in places]
        bits += max((each - least) % 8 for each in further)
        room = size * count - (max(further) - least) // 8

        # Only some of a tail's blocks exist, so there each has windows of its own.
        bounds = range(0, room, size if tail else room)
        unit = node.dtype.block_bytes
        windows = _cover(places, bits, unit, 4 * width, [*bounds, room])
        if windows is None:
            return None

        pointer = ir.offset(start, block_start(self._ops, first, blocks))
        shifts = None
        if any(further):
            bit = bits_on(self._ops, first, i64(-least), (0,) * own + steps[own:])
            pointer = ir.offset(pointer, ir.binary("lshr", bit, 3))
            if any(each % 8 for each in further):
                shifts = vectors.splat(ir.cast("trunc", ir.binary("and", bit, 7), "i32"))

        longest = max(each.size for each in windows) // unit
        parts = []
        for window in windows:
            place = ir.offset(pointer, i64(window.start))
            if tail and (block := window.start // size):
                exists = ir.compare("icmp sgt", tail.size, block * blocks.block_size)
                place = ir.select(exists, place, ir.offset(place, i64(-block * size)))
            part = ir.load(vectors.stored(node.dtype, window.size // unit), place)
            parts.append(vectors.padded(part, longest))
        picks, within = zip(*_picks(places, bits, unit, windows, longest), strict=True)
        value = vectors.shuffle(vectors.joined(parts), [*picks])
        if any(within):
            value = ir.binary("lshr", value, vectors.literal("i32", [*within]))
        return ir.binary("lshr", value, shifts) if shifts else value


def _holds(window: _Window, place: int, bits: int, unit: int) -> bool:
    """Whether one of its units has all of these bits."""
    bit = place - 8 * window.start
    return 0 <= bit < 8 * window.size and bit % (8 * unit) + bits <= 8 * unit


def _picks(
    places: Sequence[int], bits: int, unit: int, windows: list[_Window], longest: int
) -> Iterator[tuple[int, int]]:
    """For each place: the number of its unit among the windows', and its bit in that."""
    for place in places:
        at = next(n for n, it in enumerate(windows) if _holds(it, place, bits, unit))
        number, bit = divmod(place - 8 * windows[at].start, 8 * unit)
        yield at * longest + number, bit


def _cover(
    places: Sequence[int], bits: int, unit: int, widest: int, bounds: list[int]
) -> list[_Window] | None:
    """Few and small windows that hold all the places, and cross none of the bounds."""
    windows, left = [], sorted(set(places))
    sizes = [1 << power for power in range(widest.bit_length()) if 1 << power >= unit]
    while left:
        byte = left[0] // 8
        low = max(each for each in bounds if each <= byte)
        high = min((each for each in bounds if each > byte), default=low)
        options = []
        for size in sizes:
            last = min(byte, high - size)
            starts = {last - last % _GRID, *range(last - unit + 1, last + 1)}
            for window in (_Window(it, size) for it in starts if it >= low):
                missed = [it for it in left if not _holds(window, it, bits, unit)]
                if left[0] not in missed:
                    rank = len(missed), size, window.start % _GRID
                    options.append((rank, window, missed))
        if not options:
            return None
        _, window, left = min(options)
        windows.append(window)
    return windows
