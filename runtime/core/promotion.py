"""PyTorch's promotion rules, and how a Python number enters a lane."""

from collections.abc import Iterable

import numpy as np

from lanefuse.generated.model import Op

from .dtypes import DType, bool_, float32, int64

Number = bool | int | float

_KINDS = ("bool", "int", "float")
_DEFAULTS = {"bool": bool_, "int": int64, "float": float32}


def promote_pair(a: DType, b: DType) -> DType:
    if a.kind != b.kind:
        return max(a, b, key=_rank)
    if a is not b and a.block_bytes == b.block_bytes:
        return float32  # float16 and bfloat16: neither holds the other
    return a if a.block_bytes >= b.block_bytes else b


def promote(operands: Iterable[tuple[DType, int]]) -> DType:
    """The common type of (dtype, priority) pairs.

    Tensors have priority over 0-d tensors, and those over numbers. An operand of lower
    priority counts only if it is of a higher kind.
    """
    groups: dict[int, DType] = {}
    for dtype, priority in operands:
        groups[priority] = promote_pair(groups.get(priority, dtype), dtype)
    return groups[max(groups, key=lambda priority: (_rank(groups[priority]), priority))]


def accepted(op: Op, dtype: DType) -> DType:
    """`dtype`, or the default type of the next kind up that the op accepts."""
    for kind in _KINDS[_rank(dtype) :]:
        if kind in op.accepts:
            return dtype if kind == dtype.kind else _DEFAULTS[kind]
    raise TypeError(
        f"{op.title}: takes {' or '.join(op.accepts)} operands, not {dtype}"
    )


def fixed_result(op: Op) -> DType | None:
    return {"bool": bool_, "int64": int64}.get(op.result or "")


def can_hold_kind(destination: DType, source: DType) -> bool:
    return _rank(destination) >= _rank(source)


def as_number(value: object) -> Number:
    """A NumPy scalar or a subclass, as the plain Python number of its kind."""
    if type(value) is float or type(value) is int:
        return value
    if isinstance(value, bool | np.bool_):
        return bool(value)
    return int(value) if isinstance(value, int | np.integer) else float(value)  # type: ignore[arg-type]


def is_large(number: Number) -> bool:
    """Whether it is an integer that some lane cannot hold."""
    return type(number) is int and not -(2**31) <= number < 2**31


def number_dtype(number: Number) -> DType:
    if isinstance(number, bool):
        return bool_
    return int64 if isinstance(number, int) else float32


def fit_number(number: Number, dtype: DType) -> Number:
    """The number as a launch argument of type `dtype`; floats are rounded at launch."""
    if dtype.kind == "float":
        return float(number)
    if dtype.kind == "bool":
        return bool(number)
    whole, limit = int(number), 1 << (8 * dtype.block_bytes - 1)
    if not -limit <= whole < limit:
        raise OverflowError(f"{number} does not fit in {dtype}")
    return whole


def _rank(dtype: DType) -> int:
    return _KINDS.index(dtype.kind)
