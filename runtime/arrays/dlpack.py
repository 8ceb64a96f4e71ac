"""DLPack, with bfloat16 and float8, which NumPy's and CuPy's own may lack.

Those libraries still make and take the capsules. The element type travels as an unsigned
integer of the same width, and is relabelled on the way.
"""

import ctypes
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np

from ..backends import devices
from ..backends.allocator import Memory
from ..core import dtypes, host
from ..core.dtypes import DType, as_dtype, from_numpy
from ..core.layout import Layout

_UNSIGNED = 1
_KIND_CODES = {"int": 0, "float": 2, "complex": 5, "bool": 6}
_TYPE_CODES = {dtypes.bfloat16: 4, dtypes.float8_e4m3: 10, dtypes.float8_e5m2: 12}

# The offset of DLTensor in each kind of capsule, and of its type code within it.
_TENSOR_OFFSETS = {b"dltensor": 0, b"dltensor_versioned": 32}
_TYPE_CODE_OFFSET = 20
# The offset of a versioned capsule's flags, and two of those flags.
_FLAGS_OFFSET, _READ_ONLY, _COPIED = 24, 1, 2

_GetName = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)
_GetPointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
_capsule_name = _GetName(("PyCapsule_GetName", ctypes.pythonapi))
_capsule_pointer = _GetPointer(("PyCapsule_GetPointer", ctypes.pythonapi))


def data_type(dtype: DType) -> int:
    """The bits of an element type's DLDataType."""
    usual = _UNSIGNED if dtype.is_unsigned else _KIND_CODES[dtype.category]
    return _TYPE_CODES.get(dtype, usual) | 8 * dtype.block_bytes << 8 | 1 << 16


def device_code(device: str) -> tuple[int, int]:
    code = devices.backend_for(device).allocator.dlpack_device
    if code is None:
        raise BufferError(f"a tensor on {device} has no DLPack form; use to('cpu')")
    return code


def export(memory: Memory, offset: int, layout: Layout, options: dict[str, Any]) -> Any:
    device_code(layout.device)
    allocator = devices.backend_for(layout.device).allocator
    if code := _TYPE_CODES.get(layout.dtype):
        layout = layout._replace(dtype=as_dtype(f"uint{8 * layout.dtype.block_bytes}"))
    array: Any = allocator.native_array(memory, offset, layout)
    # CuPy orders the consumer after its current device's stream.
    with allocator.natively([]):
        capsule = array.__dlpack__(**options)
    if code:
        _type_code(capsule).value = code
    return capsule


def marked_as_copied(capsule: object) -> object:
    if flags := _flags(capsule):
        flags[0] |= _COPIED
    return capsule


def consume(producer: Any, from_dlpack: Callable[[Any], Any]) -> Any:
    """The producer's memory, as an array of the library that `from_dlpack` belongs to."""
    relabelled, writable = [], []

    def make_capsule(**options: Any) -> Any:
        capsule = producer.__dlpack__(**options)
        if flags := _flags(capsule):
            writable.append(not flags[0] & (_READ_ONLY | _COPIED))
        code = _type_code(capsule)
        for dtype, known in _TYPE_CODES.items():
            if code.value == known:
                code.value = _UNSIGNED
                relabelled.append(dtype)
        return capsule

    device = lambda: producer.__dlpack_device__()  # noqa: E731
    exporter = SimpleNamespace(__dlpack__=make_capsule, __dlpack_device__=device)
    array = from_dlpack(exporter)
    array = array.view(relabelled[0].numpy) if relabelled else array
    if writable and isinstance(array, np.ndarray):
        # NumPy ignores that it is a copy, and before 2.2.5 that it may be written.
        element = from_numpy(array.dtype)
        layout = Layout(array.shape, array.strides, element, devices.CPU)
        array = host.view_at(array.ctypes.data, layout, array, writable[-1])
    return array


def _flags(capsule: Any) -> Any:
    """A capsule's flags as an array of one word, or None if it has no version."""
    if (name := _capsule_name(capsule)) != b"dltensor_versioned":
        return None
    address = _capsule_pointer(capsule, name) + _FLAGS_OFFSET
    return (ctypes.c_uint64 * 1).from_address(address)


def _type_code(capsule: Any) -> ctypes.c_uint8:
    name = _capsule_name(capsule)
    tensor = _capsule_pointer(capsule, name) + _TENSOR_OFFSETS[name]
    return ctypes.c_uint8.from_address(tensor + _TYPE_CODE_OFFSET)
