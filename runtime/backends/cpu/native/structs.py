"""Where the extension finds the fields of Python's and NumPy's objects, and whether it does."""

import ctypes
import functools
import sys
from typing import Any

import numpy as np

from ....core.strided import Strided

WRITABLE = 0x400  # among an array's flags
ALIGNMENT = 64  # of the arrays that lanefuse makes

_TENSOR_WORDS = 22  # at least, in torch's implementation of one
_HEADER = object.__basicsize__
# Every object's header ends with its type. A float's value, or an array's data, is next.
OFFSETS = {
    "type": _HEADER - 8,
    "data": _HEADER,
    "rank": _HEADER + 8,
    "shape": _HEADER + 16,
    "strides": _HEADER + 24,
    "dtype": _HEADER + 40,
    "flags": _HEADER + 48,
}


class Settings(ctypes.Structure):
    """What the extension learns after it is loaded. Each is 0 until then."""

    _NAMES = (
        "main_thread",
        "tensor_type",
        # From DLPack's exchange API, and the types that it is used on.
        *("torch_describe", "torch_tensor", "torch_parameter"),
        *("torch_implementation_index", "torch_keys_index"),
        # A Python function, which gives the thread count of the library that owns some arrays.
        "owner_threads",
        *("GOMP_parallel", "omp_get_max_threads", "omp_get_thread_num"),
    )
    _fields_ = [(name, ctypes.c_uint64) for name in _NAMES]


def are_as_expected() -> bool:
    """Compares what lies at each offset with what Python says of the same objects."""
    array, number = np.zeros((3, 5))[:, ::2], 1.5

    def field(name: str, kind: Any = ctypes.c_size_t) -> int:
        return int(kind.from_address(id(array) + OFFSETS[name]).value)

    def pair_at(name: str) -> tuple[int, ...]:
        return tuple((ctypes.c_ssize_t * 2).from_address(field(name)))

    # The pointers are followed last, once all that lies around them has proved right.
    return (
        max(OFFSETS.values()) < np.ndarray.__basicsize__
        and (field("type"), field("dtype")) == (id(np.ndarray), id(array.dtype))
        and (field("data"), field("rank", ctypes.c_int)) == (array.ctypes.data, 2)
        and field("flags", ctypes.c_int) == array.flags.num
        and bool(array.flags.num & WRITABLE)
        and ctypes.c_double.from_address(id(number) + OFFSETS["data"]).value == number
        and field("strides") - field("shape") == 2 * 8
        and (pair_at("shape"), pair_at("strides")) == (array.shape, array.strides)
    )


def capsule_table(capsule: object, name: bytes | None) -> Any:
    """The words that a capsule points at."""
    table = ctypes.POINTER(ctypes.c_size_t)
    prototype = ctypes.PYFUNCTYPE(table, ctypes.py_object, ctypes.c_char_p)
    return prototype(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, name)


def numpy_table() -> Any:
    """NumPy's table of C functions, whose places its ABI fixes."""
    return capsule_table(np._core._multiarray_umath._ARRAY_API, None)  # type: ignore[attr-defined]


def tensor_offsets() -> dict[str, int]:
    """The offset of each of a tensor's slots, found by looking, since Python does not say."""
    probe = Strided()
    markers = {name: object() for name in Strided.__slots__ if name != "__weakref__"}
    for name, marker in markers.items():
        setattr(probe, name, marker)
    words = [*(ctypes.c_size_t * (Strided.__basicsize__ // 8)).from_address(id(probe))]
    return {name: 8 * words.index(id(marker)) for name, marker in markers.items()}


def slot_of(kind: type, number: int) -> int:
    """The address of one of a type's C functions."""
    prototype = ctypes.PYFUNCTYPE(ctypes.c_size_t, ctypes.py_object, ctypes.c_int)
    return int(prototype(("PyType_GetSlot", ctypes.pythonapi))(kind, number))


@functools.cache
def torch_key_indices() -> tuple[int, int] | None:
    """Which word of a torch tensor is its implementation, and which word of that its dispatch keys.

    Those tell what DLPack does not: whether it is negated lazily. They too are found by looking,
    in two tensors whose keys differ.
    """
    torch: Any = sys.modules["torch"]

    def places(address: int, count: int, wanted: int) -> set[int]:
        words = (ctypes.c_uint64 * count).from_address(address)
        return {index for index, word in enumerate(words) if word == wanted}

    with torch._C.DisableTorchFunction(), torch._C._DisableTorchDispatch():
        plain = torch.from_numpy(np.zeros(1))
        probes = plain, torch._neg_view(plain)
    length = torch._C.TensorBase.__basicsize__ // 8
    implementations, keys = set(range(length)), set(range(_TENSOR_WORDS))
    for probe in probes:
        bits = torch._C._dispatch_keys(probe).raw_repr()
        implementations &= places(id(probe), length, probe._cdata)
        keys &= places(probe._cdata, _TENSOR_WORDS, bits)
    is_unique = len(implementations) == len(keys) == 1
    return (implementations.pop(), keys.pop()) if is_unique else None
