"""NumPy computes `a * 2 + b` in the memory of `a * 2`, if that is large, and so in its order."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np

from .metadata import ArrayMeta
from .recording import Thunk
from .values import LazyArray, is_array, meta_of, resolved

_LEAST_BYTES = 256 << 10
_COMMUTING = {operator.add, operator.mul, operator.and_, operator.or_, operator.xor}
_REUSING = {
    *_COMMUTING, operator.sub, operator.truediv, operator.floordiv,
    operator.lshift, operator.rshift,
}  # fmt: skip


def reused(
    function: Any, a: Any, b: Any, are_fresh: Sequence[bool]
) -> ArrayMeta | None:
    """The metadata of the operand that would hold the result, where that decides its order."""
    a, b = resolved(a), resolved(b)
    if function not in _REUSING or not (is_array(a) and is_array(b)):
        return None
    metas = meta_of(a), meta_of(b)
    if metas[0].shape != metas[1].shape or metas[0].strides == metas[1].strides:
        return None
    for at, array in enumerate([a, b] if function in _COMMUTING else [a]):
        meta, other = metas[at], metas[1 - at]
        is_whole = not array.parent if type(array) is LazyArray else array.flags.owndata
        is_large = array.size * meta.dtype.itemsize >= _LEAST_BYTES
        holds_result = is_whole and is_large and np.can_cast(other.dtype, meta.dtype)
        if are_fresh[at] and holds_result:
            return meta if meta.order != other.order else None
    return None


def laid_out(meta: ArrayMeta, work: Thunk) -> Any:
    """The work's result in the order of the temporary, if it has that one's dtype."""
    result = work()
    if meta_of(result).dtype != meta.dtype:
        return result
    if type(result) is not LazyArray:
        return meta.filled(result)
    result.meta = meta
    return result
