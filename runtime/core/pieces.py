"""Where a piece of a block's field lies, for each element."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from lanefuse.generated.model import Piece

from .layout import ceil_divide


class EvenRun(NamedTuple):
    """Adjacent bits of an element's number, whose value counts steps of one size."""

    lowest: int
    bits: int
    step: int


def runs_of(steps: Sequence[int]) -> Iterator[EvenRun]:
    lowest = 0
    for at in range(1, len(steps) + 1):
        if at == len(steps) or steps[at] != 2 * steps[at - 1]:
            yield EvenRun(lowest, at - lowest, steps[lowest])
            lowest = at


def distances(steps: Sequence[int]) -> list[int]:
    """The distance in bits from the first element's piece to each element's."""
    found = [0]
    for step in steps:
        found += [distance + step for distance in found]
    return found


def bytes_of(piece: Piece) -> int:
    """The bytes that one load of the piece takes: 1, 2 or 4."""
    shifts = {(piece.start + distance) % 8 for distance in distances(piece.steps)}
    return ceil_divide(max(shifts) + piece.bits, 8)


def alignment_of(piece: Piece, block_bytes: int) -> int:
    """The alignment that every load of the piece has, up to its size."""
    starts = ((piece.start + distance) // 8 for distance in distances(piece.steps))
    return math.gcd(bytes_of(piece), block_bytes, *starts)


def in_group(piece: Piece, inner: Collection[int], element: int) -> Piece:
    """The piece of one element in each group, whose numbers differ in the `inner` bits."""
    steps = dict(enumerate(piece.steps))
    start = piece.start + sum(steps[at] for at in inner if element >> at & 1)
    return Piece(piece.bits, start, tuple(steps[at] for at in steps if at not in inner))
