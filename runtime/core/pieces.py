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
    """From the first element's bits to each one's."""
    found = [0]
    for step in steps:
        found += [each + step for each in found]
    return found


def bytes_of(piece: Piece) -> int:
    """How many one load must take: 1, 2 or 4."""
    return ceil_divide(piece.bits, 8)


def alignment_of(piece: Piece, block_bytes: int) -> int:
    """What the address of every such load is a multiple of, up to its size."""
    starts = ((piece.start + each) // 8 for each in distances(piece.steps))
    return math.gcd(bytes_of(piece), block_bytes, *starts)


def in_group(piece: Piece, inner: Collection[int], element: int) -> Piece:
    """For groups of elements whose numbers differ in these bits: the piece of one in each."""
    steps = dict(enumerate(piece.steps))
    start = piece.start + sum(steps[at] for at in inner if element >> at & 1)
    return Piece(piece.bits, start, tuple(steps[at] for at in steps if at not in inner))
