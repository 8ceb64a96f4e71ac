"""Tells a package's own file of weights from any other, in the host DSL."""

from ..host_dsl.language import WORD_BYTES, Words

# These keep every sum from overflowing.
HALF, MIXER, MASK = (1 << 32) - 1, 65537, (1 << 61) - 1


def checksum(data: Words, nbytes: int) -> int:
    """Fletcher's sum of sums. Zeros must fill the last word."""
    total = 0
    totals = 0
    for at in range((nbytes + WORD_BYTES - 1) // WORD_BYTES):
        total = total + (data[at] & HALF) + (data[at] >> 32 & HALF) * MIXER & MASK
        totals = totals + total & MASK
    return totals
