"""What all rules of promotion share, and how a number enters a lane."""

from collections.abc import Iterable

import numpy as np

from lanefuse.generated.model import Op, Parameter, Result

from . import dtypes, host
from .dtypes import DType, bool_, complex64, complex128, float32, float64, int64
from .symbols import as_float, is_symbol

Number = bool | int | float | complex

_CATEGORIES = ("bool", "int", "float", "complex")
_DEFAULTS = {"bool": bool_, "int": int64, "float": float32, "complex": complex64}


def common_dtype(given: Iterable[DType]) -> DType:
    """The promoted dtype. Lower categories do not count, but floats do beside complex."""
    distinct = set(given)
    if len(distinct) == 1:
        return distinct.pop()
    category = max(distinct, key=rank).category
    if category == "complex":
        return complex64 if distinct.isdisjoint((float64, complex128)) else complex128
    peers = [dtype for dtype in distinct if dtype.category == category]
    if category == "int":
        return dtypes.from_numpy(np.result_type(*(peer.numpy for peer in peers)))
    size = max(peer.block_bytes for peer in peers)
    widest, *rivals = (peer for peer in peers if peer.block_bytes == size)
    # Neither of two floats of one size holds the other.
    return widest if not rivals else float32 if size == 2 else dtypes.float16


def default_dtype(category: str, default_float: DType = float32) -> DType:
    if category == "complex":
        return common_dtype([default_float, complex64])
    return default_float if category == "float" else _DEFAULTS[category]


def accepted(op: Op, dtype: DType, default_float: DType = float32) -> DType:
    """`dtype`, or the default type of the next category up that the op accepts."""
    for category in _CATEGORIES[rank(dtype) :]:
        if category in op.accepts:
            is_own = category == dtype.category
            return dtype if is_own else default_dtype(category, default_float)
    wanted = " or ".join(op.accepts)
    raise TypeError(f"{op.title}: takes {wanted} operands, not {dtype}")


def operand_dtype(parameter: Parameter, lane: DType) -> DType:
    return bool_ if parameter.is_condition else lane if parameter.is_promoted else int64


def result_dtype(op: Op, result: Result, common: DType) -> DType:
    """The dtype that a result is computed as, before any conversion that an attr asks."""
    if result.dtype is None or any(attr.name == result.dtype for attr in op.attrs):
        return common
    if result.dtype == "complex":
        return dtypes.complex128 if common.real is dtypes.float64 else dtypes.complex64
    return common.real if result.dtype == "real" else dtypes.as_dtype(result.dtype)


def asked_dtype(op: Op, result: Result, attrs: Iterable[object]) -> DType | None:
    pairs = zip(op.attrs, attrs, strict=True)
    asked = [given for attr, given in pairs if attr.name == result.dtype]
    return dtypes.as_dtype(asked[0]) if asked else None


def as_number(value: object) -> Number:
    """A NumPy scalar or a subclass, as the plain Python number of its kind."""
    if type(value) is float or type(value) is int or is_symbol(value):
        return value  # type: ignore[return-value]
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, complex | np.complexfloating):
        return complex(value)
    return int(value) if isinstance(value, int | np.integer) else float(value)  # type: ignore[arg-type]


def as_argument(parameter: Parameter, value: object) -> Number:
    """The number that a parameter gets. An integer one takes all 64 bits, signed or not."""
    number = as_number(value)
    wraps = parameter.is_integer and type(number) is int and number >> 63 == 1
    return number - (1 << 64) if wraps else number


def real_parts(number: Number) -> tuple[Number, ...]:
    return (number.real, number.imag) if isinstance(number, complex) else (number,)


def is_large(number: Number) -> bool:
    """Whether the number is an integer that int32 cannot hold."""
    return type(number) is int and not -(2**31) <= number < 2**31


def fit_number(number: Number, dtype: DType) -> Number:
    """The number as a launch argument of type `dtype`; floats are rounded at launch."""
    if dtype.category == "bool":
        return bool(number)
    if isinstance(number, complex):
        raise host.dropped_imaginary(dtype)
    if dtype.category != "int":
        return as_float(number)
    whole = number if is_symbol(number) and isinstance(number, int) else int(number)
    low, high = dtype.limits
    if not low <= whole <= high:
        raise OverflowError(f"{number} does not fit in {dtype}")
    return whole - 2**64 if whole >= 2**63 else whole  # as a signed word


def rank(dtype: DType) -> int:
    return _CATEGORIES.index(dtype.category)
