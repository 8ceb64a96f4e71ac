"""Other libraries' arrays as tensors and back, without a copy."""

import sys
from collections.abc import Iterable

import numpy as np

from ..core.bounded import BoundedDict
from .foreign import CUPY, NUMPY, OTHERS
from .library import TENSORS, Library
from .pending import current
from .tensor import Tensor, parts_of
from .torch_tensors import TORCH

MAX_TYPES = 256

# By the module and name of their array types. One that is not imported has no arrays.
_LIBRARIES = {
    ("numpy", "ndarray"): NUMPY,
    ("cupy", "ndarray"): CUPY,
    ("torch", "Tensor"): TORCH,
}
_by_type: BoundedDict[type, Library | None] = BoundedDict(MAX_TYPES)


def library_of(value: object) -> Library | None:
    """None unless it is an array."""
    try:
        return _by_type[type(value)]
    except KeyError:
        return _by_type.remember(type(value), _classify(type(value)))


def is_array(value: object) -> bool:
    return library_of(value) is not None


def as_tensor(array: object) -> Tensor:
    library = library_of(array)
    if library is None:
        raise TypeError(f"expected an array, not {type(array).__name__}")
    if current.recorder and library is not TENSORS:
        array = current.recorder.admit(array)
        library = library_of(array) or library
    tensor = library.as_tensor(array)
    if current.recorder and tensor is not array:
        current.recorder.borrow(array, parts_of(tensor)[0])
    return tensor


def as_tensor_if_array(leaf: object) -> object:
    return as_tensor(leaf) if is_array(leaf) else leaf


def caller_of(arrays: Iterable[object]) -> Library:
    """The library that gets the results of a call on these arrays."""
    libraries = {library_of(array) for array in arrays}
    return (libraries.pop() if len(libraries) == 1 else None) or TENSORS


def _classify(kind: type) -> Library | None:
    if issubclass(kind, Tensor):
        return TENSORS
    for (module, name), library in _LIBRARIES.items():
        if issubclass(kind, getattr(sys.modules.get(module), name, ())):
            return library
    exports = hasattr(kind, "__dlpack__") and not issubclass(kind, np.generic)
    return OTHERS if exports else None
