"""Other libraries' arrays as tensors and back, without a copy."""

import sys
from collections.abc import Iterable
from typing import TypeVar

import numpy as np

from ..core import nesting
from ..core.bounded import BoundedDict
from ..core.dtypes import float64
from ..core.layout import MAX_REMEMBERED, Layout
from ..core.symbols import hint, memoized
from .foreign import CUPY, NUMPY, OTHERS
from .library import TENSORS, Library
from .origins import is_numpys
from .origins import is_scalar as is_scalar
from .pending import Origin, Pending, current, origin_in_trace
from .tensor import Tensor, alias_of, is_permuted, layout_of, parts_of, set_origin
from .torch_tensors import TORCH

T = TypeVar("T")

MAX_TYPES = 256

# By the module and name of their array types. One that is not imported has no arrays.
_LIBRARIES = {
    ("numpy", "ndarray"): NUMPY,
    ("cupy", "ndarray"): CUPY,
    ("torch", "Tensor"): TORCH,
}
_by_type: BoundedDict[type, Library | None] = BoundedDict(MAX_TYPES)


def library_of(value: object) -> Library | None:
    """The library that an array belongs to, or None for any other value."""
    try:
        return _by_type[type(value)]
    except KeyError:
        return _by_type.remember(type(value), _classify(type(value)))


def is_array(value: object) -> bool:
    return library_of(value) is not None


def arrays_in(nested: object) -> list[object]:
    return [*filter(is_array, nesting.leaves(nested))]


def as_tensor(array: object) -> Tensor:
    library = library_of(array)
    if library is None:
        raise TypeError(f"expected an array, not {type(array).__name__}")
    if library is TENSORS or not (recorder := current.recorder):
        return library.as_tensor(array)
    array = recorder.admit(array)
    tensor = (library_of(array) or library).as_tensor(array)
    if tensor is not array:
        recorder.borrow(array, *parts_of(tensor)[:2])
    return with_origin(tensor, library)


def as_tensor_if_array(leaf: object) -> object:
    return as_tensor(leaf) if is_array(leaf) else leaf


def origin_of(array: object) -> Library:
    """The library of an array, or in a trace, of the one that a tensor would be unfused."""
    if not isinstance(array, Tensor):
        return library_of(array) or TENSORS
    origin = origin_in_trace(array)
    return origin.library if origin else TENSORS  # type: ignore[return-value]


def with_origin(tensor: Tensor, library: Library, scalar: bool = False) -> Tensor:
    """The tensor, or an alias of it, standing for this library's array until the trace ends.

    With `scalar`, it stands for a scalar if it is 0-d and the library has them.
    """
    scalar = scalar and library.has_scalars and not tensor.ndim
    is_already = origin_of(tensor) is library and is_scalar(tensor) == scalar
    if is_already or not current.recorder:
        return tensor
    return set_origin(alias_of(tensor), Origin(current.recorder.token, library, scalar))


def as_number(tensor: Tensor) -> Tensor:
    """An alias of a 0-d tensor that stands for a Python float until the trace ends."""
    assert current.recorder
    origin = Origin(current.recorder.token, NUMPY, True, tensor.dtype is float64)
    return set_origin(alias_of(tensor), origin)


def inherit_order(made: Tensor, operands: Iterable[object]) -> Tensor:
    """Notes that NumPy keeps an order of axes that all the operands have, where ours is C's."""
    is_shared = False
    for x in operands:
        if isinstance(x, Tensor) and (is_c := _is_in_c_order(layout_of(x))) is not None:
            if is_c and not is_permuted(x):
                return made
            is_shared = True
    if is_shared and type(memory := parts_of(made)[0]) is Pending and is_numpys(made):
        memory.is_permuted = made.ndim > 1
    return made


@memoized(MAX_REMEMBERED)
def _is_in_c_order(layout: Layout) -> bool | None:
    """Whether the strides descend, or None if fewer than two axes move."""
    axes = zip(map(hint, layout.shape), map(hint, layout.strides), strict=True)
    steps = [abs(stride) for size, stride in axes if size > 1 and stride]
    return steps == sorted(steps, reverse=True) if steps[1:] else None


def caller_of(operands: Iterable[object]) -> Library:
    """The library that gets the results of a call, and whose rules it follows.

    Only arrays count, unless there are none and there is one of NumPy's scalars.
    """
    common, usual = None, TENSORS
    for operand in operands:
        if not isinstance(operand, Tensor):
            library = None if type(operand) in (int, float) else library_of(operand)
            usual = NUMPY if isinstance(operand, np.generic) else usual
        elif (origin := origin_in_trace(operand)) is None:
            library = TENSORS
        elif origin.is_scalar:
            library, usual = None, NUMPY
        else:
            library = origin.library  # type: ignore[assignment]
        if library and library is not common:
            common = TENSORS if common else library
    return common or usual


def as_returned(result: T, arguments: object) -> T:
    """Gives a nested call's results the origin that they would have outside a trace."""
    arrays = arrays_in(arguments)
    caller, given = caller_of(arrays), set(map(id, arrays))

    def returned(leaf: object) -> object:
        if not isinstance(leaf, Tensor) or id(leaf) in given:
            return leaf
        return with_origin(leaf, TENSORS if leaf.dtype.category == "block" else caller)

    if all(returned(leaf) is leaf for leaf in nesting.leaves(result)):
        return result
    return nesting.map_leaves(result, returned)


def _classify(kind: type) -> Library | None:
    if issubclass(kind, Tensor) or hasattr(kind, "acts_as_first_tensor"):
        return TENSORS
    for (module, name), library in _LIBRARIES.items():
        if issubclass(kind, getattr(sys.modules.get(module), name, ())):
            return library
    exports = hasattr(kind, "__dlpack__") and not issubclass(kind, np.generic)
    return OTHERS if exports else None
