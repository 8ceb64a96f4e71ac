"""Checks a lookup's index, in any backend's values."""

from ..core.narrow_floats import BitArithmetic, V


def checked(ops: BitArithmetic[V], index: V, count: V) -> tuple[V, V]:
    """A position that is safe to read, and whether the index was in range."""
    position = ops.select(
        ops.compare("slt", index, 0), ops.binary("add", index, count), index
    )
    is_inside = ops.binary(
        "and", ops.compare("sge", position, 0), ops.compare("slt", position, count)
    )
    return ops.select(is_inside, position, 0), is_inside
