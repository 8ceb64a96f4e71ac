"""Checks a lookup's index, in any backend's values."""

from ..core.narrow_floats import BitArithmetic, V


def checked(ops: BitArithmetic[V], index: V, count: V) -> tuple[V, V]:
    """A position that is safe to read, and whether the index was in range."""
    from_end = ops.binary("add", index, count)
    position = ops.select(ops.compare("slt", index, 0), from_end, index)
    is_past_start = ops.compare("sge", position, 0)
    is_inside = ops.binary("and", is_past_start, ops.compare("slt", position, count))
    return ops.select(is_inside, position, 0), is_inside
