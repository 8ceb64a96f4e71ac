"""Element types, and the lane type that each is computed in."""

import pkgutil
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Literal

import ml_dtypes
import numpy as np

from lanefuse.generated.model import Block

_Category = Literal["bool", "int", "float", "complex", "block"]

_BY_NAME: dict[str, "DType"] = {}
_BY_NUMPY: dict[np.dtype[Any], "DType"] = {}
BY_GGUF_NUMBER: dict[int, "DType"] = {}


class _Kind(str):
    """NumPy's letter for a dtype, which also equals the name of its category."""

    category: str

    def __eq__(self, other: object) -> bool:
        return other in (str(self), self.category)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


@dataclass(frozen=True, eq=False, repr=False)
class DType:
    """An element type or a block type. `block_size` elements take `block_bytes` bytes."""

    name: str
    category: _Category
    block_size: int
    block_bytes: int
    numpy: np.dtype[Any]
    _block: Block | None = None

    @property
    def block(self) -> Block:
        """The spec of a block type."""
        if self._block is None:
            raise AttributeError(f"{self.name} is no block type")
        return self._block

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
        return self.category == "int" and self.numpy.kind == "u"

    @property
    def limits(self) -> tuple[int, int]:
        """The least and the greatest value of an integer type."""
        count = 1 << 8 * self.block_bytes
        return (0, count - 1) if self.is_unsigned else (-count // 2, count // 2 - 1)

    # These let NumPy, and code written for it, take an element type as one of its own.

    @property
    def dtype(self) -> np.dtype[Any]:
        if self.category == "block":
            raise AttributeError(f"NumPy has no {self.name}")
        return self.numpy

    @property
    def kind(self) -> str:
        kind = _Kind("block" if self.category == "block" else self.numpy.kind)
        kind.category = self.category
        return kind

    @property
    def char(self) -> str:
        return self.dtype.char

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

    def __post_init__(self) -> None:
        vars(self)["_hash"] = hash(self.name if self._block else self.numpy).__index__

    # The hash is NumPy's, so either finds the other in a dict. This form runs no Python.
    __hash__ = property(attrgetter("_hash"))

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> str | tuple[Any, ...]:
        if self._block and not _is_builtin(self):
            return pkgutil.resolve_name, (f"{self._block.package}:{self.name}",)
        return self.name


def _element(name: str, category: _Category, scalar_type: Any) -> DType:
    numpy = np.dtype(scalar_type)
    dtype = DType(name, category, 1, numpy.itemsize, numpy)
    _BY_NAME[name] = _BY_NUMPY[numpy] = dtype
    return dtype


def block_type(block: Block) -> DType:
    """Makes and registers the dtype of a block spec.

    A built-in type keeps its name and GGUF number. Among others, the last imported wins.
    """
    sizes = block.elements, block.nbytes
    dtype = DType(block.name, "block", *sizes, np.dtype(np.uint8), block)
    if not _is_builtin(_BY_NAME.get(block.name)):
        _BY_NAME[block.name] = dtype
    if block.gguf is not None and not _is_builtin(BY_GGUF_NUMBER.get(block.gguf)):
        BY_GGUF_NUMBER[block.gguf] = dtype
    return dtype


def _is_builtin(dtype: DType | None) -> bool:
    if dtype is None:
        return False
    return dtype.category != "block" or dtype.block.package == "lanefuse.generated"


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
    """Converts a name, a torch dtype, or anything that NumPy takes as a dtype."""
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
    names = ", ".join(element.name for element in ELEMENT_TYPES)
    return TypeError(f"dtype {dtype} is not supported; convert to one of {names}")
