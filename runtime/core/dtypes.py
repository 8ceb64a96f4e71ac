"""Element types, and the lane type that each is computed in."""

from dataclasses import dataclass
from typing import Any, Literal

import ml_dtypes
import numpy as np

_Kind = Literal["bool", "int", "float", "complex", "block"]

_BY_NAME: dict[str, "DType"] = {}
_BY_NUMPY: dict[np.dtype[Any], "DType"] = {}


@dataclass(frozen=True, eq=False, repr=False)
class DType:
    """`block_size` elements are stored in `block_bytes` bytes."""

    name: str
    kind: _Kind
    block_size: int
    block_bytes: int
    numpy: np.dtype[Any]

    @property
    def lane(self) -> "DType":
        """The type that arithmetic on this one is done in."""
        return _WIDENED.get(self, self)

    @property
    def real(self) -> "DType":
        """The type of a complex number's parts, or any other type itself."""
        return _PARTS.get(self, self)

    @property
    def is_unsigned(self) -> bool:
        return self.kind == "int" and self.numpy.kind == "u"

    @property
    def limits(self) -> tuple[int, int]:
        """The least and the greatest value of an integer type."""
        count = 1 << 8 * self.block_bytes
        return (0, count - 1) if self.is_unsigned else (-count // 2, count // 2 - 1)

    # These let NumPy, and code written for it, take an element type as one of its own.

    @property
    def dtype(self) -> np.dtype[Any]:
        if self.kind == "block":
            raise AttributeError(f"NumPy has no {self.name}")
        return self.numpy

    @property
    def itemsize(self) -> int:
        return self.dtype.itemsize

    @property
    def type(self) -> Any:
        return self.dtype.type

    def __eq__(self, other: object) -> bool:
        if isinstance(other, DType):
            return self is other
        try:
            return as_dtype(other) is self
        except TypeError:
            return False

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return as_dtype, (self.name,)


def _element(name: str, kind: _Kind, scalar_type: Any) -> DType:
    numpy = np.dtype(scalar_type)
    dtype = DType(name, kind, 1, numpy.itemsize, numpy)
    _BY_NAME[name] = _BY_NUMPY[numpy] = dtype
    return dtype


def _block(name: str, size: int, nbytes: int) -> DType:
    _BY_NAME[name] = DType(name, "block", size, nbytes, np.dtype(np.uint8))
    return _BY_NAME[name]


float64 = _element("float64", "float", np.float64)
float32 = _element("float32", "float", np.float32)
float16 = _element("float16", "float", np.float16)
bfloat16 = _element("bfloat16", "float", ml_dtypes.bfloat16)
float8_e4m3 = _element("float8_e4m3", "float", ml_dtypes.float8_e4m3fn)
float8_e5m2 = _element("float8_e5m2", "float", ml_dtypes.float8_e5m2)
complex128 = _element("complex128", "complex", np.complex128)
complex64 = _element("complex64", "complex", np.complex64)
int64 = _element("int64", "int", np.int64)
int32 = _element("int32", "int", np.int32)
int16 = _element("int16", "int", np.int16)
int8 = _element("int8", "int", np.int8)
uint64 = _element("uint64", "int", np.uint64)
uint32 = _element("uint32", "int", np.uint32)
uint16 = _element("uint16", "int", np.uint16)
uint8 = _element("uint8", "int", np.uint8)
bool_ = _element("bool", "bool", np.bool_)

q4_0 = _block("q4_0", 32, 18)
q4_1 = _block("q4_1", 32, 20)
q5_0 = _block("q5_0", 32, 22)
q5_1 = _block("q5_1", 32, 24)
q8_0 = _block("q8_0", 32, 34)
q8_1 = _block("q8_1", 32, 36)
q2_k = _block("q2_k", 256, 84)
q3_k = _block("q3_k", 256, 110)
q4_k = _block("q4_k", 256, 144)
q5_k = _block("q5_k", 256, 176)
q6_k = _block("q6_k", 256, 210)
q8_k = _block("q8_k", 256, 292)

ELEMENT_TYPES = tuple(_BY_NUMPY.values())
FLOAT8_MAX = 448.0

_WIDENED = {
    **dict.fromkeys([float16, bfloat16, float8_e4m3, float8_e5m2], float32),
    **dict.fromkeys([int8, int16, uint8, uint16], int32),
}
_PARTS = {complex64: float32, complex128: float64}


def from_numpy(dtype: np.dtype[np.generic]) -> DType:
    try:
        return _BY_NUMPY[dtype]
    except KeyError:
        raise _unsupported(dtype) from None


def as_dtype(dtype: object) -> DType:
    """A DType, given one, its name, torch's, or anything that NumPy takes as a dtype."""
    if isinstance(dtype, DType):
        return dtype
    if type(dtype).__module__ == "torch":
        dtype = str(dtype).removeprefix("torch.")
    if isinstance(dtype, str) and dtype in _BY_NAME:
        return _BY_NAME[dtype]
    if dtype is None:  # which NumPy would take for float64
        raise _unsupported(dtype)
    try:
        numpy = np.dtype(dtype)  # type: ignore[call-overload]
    except (TypeError, ValueError):
        raise _unsupported(dtype) from None
    return from_numpy(numpy)


def _unsupported(dtype: object) -> TypeError:
    names = ", ".join(each.name for each in ELEMENT_TYPES)
    return TypeError(f"dtype {dtype} is not supported; convert to one of {names}")
