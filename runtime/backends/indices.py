"""Checks a lookup's indices, in any backend's values."""

from typing import Generic

from ..core.dtypes import DType
from ..core.narrow_floats import BitArithmetic, V


class Distances(Generic[V]):
    """Bytes from a table's first element. The least integer stands for a bad index."""

    def __init__(self, ops: BitArithmetic[V], dtype: DType) -> None:
        self._ops, self._nowhere = ops, ops.constant(dtype, -dtype.limits[0])

    def locate(self, index: V, count: V, stride: V, before: V | None = None) -> V:
        ops = self._ops
        from_end = ops.binary("add", index, count)
        position = ops.select(ops.compare("slt", index, 0), from_end, index)
        is_past_start = ops.compare("sge", position, 0)
        is_good = ops.binary("and", is_past_start, ops.compare("slt", position, count))
        distance = ops.binary("mul", position, stride)
        if before is not None:
            is_good = ops.binary("and", is_good, self.is_good(before))
            distance = ops.binary("add", distance, before)
        return ops.select(is_good, distance, self._nowhere)

    def is_good(self, distance: V) -> V:
        return self._ops.compare("ne", distance, self._nowhere)

    def is_bad(self, distance: V) -> V:
        return self._ops.compare("eq", distance, self._nowhere)

    def safe(self, distance: V) -> V:
        """Returns the distance, or zero for a bad one, so that it can be loaded from."""
        return self._ops.select(self.is_good(distance), distance, 0)
