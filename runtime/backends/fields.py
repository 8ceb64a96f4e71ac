"""Finds a piece of a block's field from an element's number, in any backend's values."""

from collections.abc import Sequence

from lanefuse.generated.model import Piece

from ..core.dtypes import DType
from ..core.narrow_floats import BitArithmetic, V
from ..core.pieces import runs_of


def block_start(ops: BitArithmetic[V], number: V, dtype: DType) -> V:
    """Returns how many bytes lie before the block of the element with this number."""
    block = ops.binary("lshr", number, dtype.block_size.bit_length() - 1)
    return ops.binary("mul", block, dtype.block_bytes)


def bits_on(ops: BitArithmetic[V], number: V, start: V, steps: Sequence[int]) -> V:
    """Returns `start`, plus a step for each bit that is set in the number."""
    for lowest, bits, step in runs_of(steps):
        if step:
            shifted = ops.binary("lshr", number, lowest)
            count = ops.binary("and", shifted, (1 << bits) - 1)
            distance = ops.binary("mul", count, abs(step))
            start = ops.binary("add" if step > 0 else "sub", start, distance)
    return start


def byte_and_shift(
    ops: BitArithmetic[V], number: V, piece: Piece, counter: DType
) -> tuple[V, V]:
    """Locates a piece within its block. The number and the results are of the counter's type."""
    bit = bits_on(ops, number, ops.constant(counter, piece.start), piece.steps)
    return ops.binary("lshr", bit, 3), ops.binary("and", bit, 7)
