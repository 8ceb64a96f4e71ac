"""Host arrays: strided views of raw memory, and casts that give a kernel's bits."""

import struct
from types import SimpleNamespace
from typing import Any

import numpy as np

from .dtypes import FLOAT8_MAX, DType, float8_e4m3, float32, float64
from .float_modes import default_float_modes
from .layout import Layout

HostArray = np.ndarray[Any, np.dtype[Any]]


def view_at(address: int, layout: Layout, owner: object, writable: bool) -> HostArray:
    """An array over memory that `owner` keeps alive. Block types appear as bytes."""
    shape, strides, element, _ = layout.as_elements()
    if 0 in shape:
        return np.empty(shape, layout.dtype.numpy)
    interface = {
        "version": 3,
        "data": (address, not writable),
        "shape": shape,
        "strides": strides,
        # Not a void type, on which NumPy 2.1.0 crashes.
        "typestr": "<c16" if element.block_bytes > 8 else f"<u{element.block_bytes}",
    }
    exposed = SimpleNamespace(__array_interface__=interface, owner=owner)
    return np.asarray(exposed).view(layout.dtype.numpy)


def convert(values: object, dtype: DType) -> HostArray:
    """Casts as a kernel does. `astype` differs out of range, and may round twice."""
    array = np.asarray(values)
    if array.dtype == dtype.numpy:
        return array
    if array.dtype.kind == "c" and dtype.category in ("int", "float"):
        raise dropped_imaginary(dtype)
    with np.errstate(all="ignore"), default_float_modes():
        if dtype.category == "int" and array.dtype.kind not in "biu":
            array = _truncate(array.astype(np.float64), dtype.lane)
        elif dtype.category == "float" and dtype.lane is not dtype:
            array = _round_to_odd(_as_float64(array))
            if dtype is float8_e4m3:
                array = np.clip(array, -FLOAT8_MAX, FLOAT8_MAX)
        return np.asarray(array).astype(dtype.numpy)


def dropped_imaginary(dtype: DType) -> TypeError:
    return TypeError(f"{dtype} cannot hold a complex number; take its real or its abs")


def from_data(data: object, values: HostArray, dtype: DType) -> HostArray:
    """Converts `values`, the array of `data`. Python's integers must fit, and never wrap."""
    converted = convert(values, dtype)
    are_python_ints = values.dtype.kind in "iu" and not hasattr(data, "dtype")
    if are_python_ints and dtype.category == "int":
        lost = values[converted != values]
        if lost.size:
            raise OverflowError(f"{lost[0]} does not fit in {dtype}")
    return converted


def bits_of(number: float, dtype: DType) -> int:
    is_double = type(number) is float or type(number) is int and abs(number) <= 2**53
    if dtype is float32 and is_double and abs(number) < 1e38:
        with default_float_modes():  # a fast path for most constants
            return int.from_bytes(struct.pack(">f", number))
    return int(convert(number, dtype).view(f"u{dtype.block_bytes}"))


def _truncate(array: HostArray, lane: DType) -> HostArray:
    low, high = lane.limits
    is_high = array >= float(high + 1)
    inside = np.where((array > low) & ~is_high, array, 0).astype(lane.numpy)
    return np.where(array <= low, low, np.where(is_high, high, inside))


def _as_float64(array: HostArray) -> HostArray:
    """Converts to float64. An integer that loses low bits keeps a sticky bit for them."""
    if array.dtype in (np.int64, np.uint64):
        odd = np.where(array & 0x7FF, array >> 11 << 11 | 0x800, array)
        array = np.where(np.abs(array) > 2**53, odd, array)
    return array.astype(np.float64)


def _round_to_odd(array: HostArray) -> HostArray:
    """Rounds to float32, keeping enough for a later, coarser rounding to be the only one."""
    nearest = array.astype(float32.numpy)
    error = np.abs(nearest.astype(float64.numpy)) - np.abs(array)
    bits = nearest.view(np.uint32)
    odd = (bits - (error > 0).astype(np.uint32)) | np.uint32(1)
    return np.where(np.abs(error) > 0, odd, bits).view(np.float32)
