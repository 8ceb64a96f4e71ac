"""Questions about dtypes and devices, as the array API standard puts them."""

from typing import Any, NamedTuple

import ml_dtypes

from lanefuse.generated.link import NUMBER_TYPES

from ..arrays import interop
from ..arrays.entry_points import entry_point
from ..arrays.tensor import layout_of
from ..backends import devices
from ..core.dtypes import (
    ELEMENT_TYPES,
    DType,
    as_dtype,
    complex64,
    float32,
    float64,
    int64,
)
from ..core.layout import MAX_RANK
from ..core.rules import ARRAY, OperandType
from ..tracing.checking import as_operand

__all__ = [
    "FloatInfo",
    "IntegerInfo",
    "can_cast",
    "finfo",
    "iinfo",
    "isdtype",
    "result_type",
]

_Kinds = DType | str | tuple[DType | str, ...]
# The dtypes of each kind, by the letters that NumPy gives kinds.
_KINDS = {
    "bool": "b",
    "signed integer": "i",
    "unsigned integer": "u",
    "integral": "iu",
    "real floating": "f",
    "complex floating": "c",
    "numeric": "iufc",
}


class FloatInfo(NamedTuple):
    bits: int
    eps: float
    max: float
    min: float
    smallest_normal: float
    dtype: DType


class IntegerInfo(NamedTuple):
    bits: int
    max: int
    min: int
    dtype: DType


class NamespaceInfo:
    """What this library and its devices can do."""

    def capabilities(self) -> dict[str, object]:
        return {
            "boolean indexing": True,
            "data-dependent shapes": True,
            "max dimensions": MAX_RANK,
        }

    def default_device(self) -> str:
        return devices.default_device()

    def devices(self) -> tuple[str, ...]:
        return tuple(devices.devices())

    def default_dtypes(self, *, device: str | None = None) -> dict[str, DType]:
        return {
            "real floating": float32,
            "complex floating": complex64,
            "integral": int64,
            "indexing": int64,
        }

    def dtypes(
        self, *, device: str | None = None, kind: _Kinds | None = None
    ) -> dict[str, DType]:
        """The standard's dtypes that the device computes in."""
        has_float64 = float64 in devices.dialect_for(devices.resolve(device)).dtypes
        return {
            dtype.name: dtype
            for dtype in ELEMENT_TYPES
            if dtype.category != "float" or dtype.lane is dtype
            if has_float64 or dtype.real is not float64
            if kind is None or isdtype(dtype, kind)
        }


def finfo(type: object) -> FloatInfo:
    """The limits of a float dtype, of a complex one's parts, or of such an array's."""
    dtype = _dtype_of(type).real
    info: Any = ml_dtypes.finfo(dtype.numpy)  # type: ignore[no-untyped-call]
    eps, high, low = float(info.eps), float(info.max), float(info.min)
    return FloatInfo(info.bits, eps, high, low, float(info.smallest_normal), dtype)


def iinfo(type: object) -> IntegerInfo:
    """The limits of an integer dtype, or of such an array's."""
    dtype = _dtype_of(type)
    if dtype.category != "int":
        raise ValueError(f"iinfo: {dtype} is no integer type")
    low, high = dtype.limits
    return IntegerInfo(8 * dtype.block_bytes, high, low, dtype)


def isdtype(dtype: object, kind: _Kinds) -> bool:
    """Whether a dtype is the given one, or of a kind such as "real floating", or any of a tuple."""
    if isinstance(kind, tuple):
        return any(isdtype(dtype, choice) for choice in kind)
    if not isinstance(kind, str):
        return as_dtype(dtype) is as_dtype(kind)
    if kind not in _KINDS:
        kinds = ", ".join(map(repr, _KINDS))
        raise ValueError(f"isdtype: {kind!r} is not one of {kinds}")
    dtype = as_dtype(dtype)
    letter = "f" if dtype.category == "float" else dtype.numpy.kind
    return dtype.category != "block" and letter in _KINDS[kind]


@entry_point
def result_type(*arrays_and_dtypes: object) -> DType:
    """The dtype that arrays, dtypes and numbers promote to, by the arrays' rules."""
    operands = [*map(_operand_type, arrays_and_dtypes)]
    if not operands or any(dtype.category == "block" for dtype, _ in operands):
        raise TypeError(
            "result_type: takes one or more arrays or dtypes, none of a block type"
        )
    arrays = filter(interop.is_array, arrays_and_dtypes)
    return interop.caller_of(arrays).rules().among(operands).promote(operands)


def can_cast(from_: object, to: object) -> bool:
    """Whether the first dtype, or array, promotes to the second and stays of its kind."""
    source, target = _dtype_of(from_), as_dtype(to)
    categories = source.category, target.category
    is_akin = source.category == target.category or categories == ("float", "complex")
    if not is_akin or source.category == "block":
        return source is target
    return result_type(source, target) is target


def _operand_type(given: object) -> OperandType:
    if interop.is_array(given) or isinstance(given, NUMBER_TYPES):
        return as_operand(interop.as_tensor_if_array(given))
    return OperandType(as_dtype(given), ARRAY)


def _dtype_of(given: object) -> DType:
    if interop.is_array(given):
        return layout_of(interop.as_tensor(given)).dtype
    return as_dtype(given)
