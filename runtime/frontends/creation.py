"""Making tensors. Inside a trace this is recorded too, so that every run starts afresh."""

import contextlib
import operator
from typing import Any

import numpy as np

from lanefuse.generated.functions import store
from lanefuse.generated.link import NUMBER_TYPES, A, Number

from ..arrays import interop
from ..arrays.entry_points import entry_point
from ..arrays.library import TENSORS
from ..arrays.tensor import Tensor, from_buffer, from_host, new_tensor, parts_of
from ..backends import devices
from ..core import host
from ..core.dtypes import as_dtype, complex64, float32, from_numpy
from ..core.errors import error_context
from ..core.host import HostArray
from ..core.layout import Layout, as_shape, contiguous
from ..core.promotion import as_number, default_dtype
from ..core.symbols import is_symbol
from ..tracing.explicit import ExplicitRecorder
from ..tracing.recorder import current
from .builtins import as_callers

__all__ = [
    "asarray", "astype", "empty", "empty_like", "from_bytes", "from_dlpack",
    "full", "full_like", "ones", "ones_like", "zeros", "zeros_like",
]  # fmt: skip


@entry_point
def asarray(
    obj: Any,
    dtype: object = None,
    device: str | None = None,
    *,
    copy: bool | None = None,
) -> Tensor:
    """A tensor of an array, a number or nested lists, sharing memory where it can.

    Host data goes to the default device, and a tensor stays where it is. Python floats
    become float32 and Python integers int64. `copy` demands a copy, or forbids one.
    """
    wanted = None if dtype is None else as_dtype(dtype)
    if interop.is_array(obj) and not (wanted and _needs_numpy(obj)):
        tensor = interop.as_tensor(obj)
        if device is None and (tensor is obj or tensor.device != devices.CPU):
            device = tensor.device
        moved = tensor.to(devices.resolve(device))
        is_cast = wanted and wanted is not tensor.dtype
        made = interop.with_origin(moved, TENSORS).astype(wanted) if is_cast else moved
        if copy is False and made is not tensor:
            raise ValueError(f"asarray: {made.dtype} on {made.device} takes a copy")
        if made is tensor and (copy or interop.is_scalar(obj)):
            made = made.clone()
        return interop.with_origin(made, TENSORS)
    if copy is False:
        raise ValueError(f"asarray: a {type(obj).__name__} takes a copy")
    if is_symbol(obj):
        return full((), obj, wanted, device)

    values = np.asarray(obj)
    if wanted and wanted.category == "int" and values.dtype.kind in "fO":
        # Python's integers, if some fit only int64 and some only uint64.
        with contextlib.suppress(TypeError):
            as_integers = np.vectorize(operator.index, [wanted.numpy])
            values = as_integers(np.asarray(obj, object))
    if not issubclass(values.dtype.type, NUMBER_TYPES):
        raise TypeError(f"asarray: cannot make a tensor of {values.dtype} data")
    if wanted is None:
        narrower = {} if _holds_numpys(obj) else {"f": float32, "c": complex64}
        wanted = narrower.get(values.dtype.kind) or from_numpy(values.dtype)
    if wanted.category == "block":
        raise TypeError(
            f"asarray: cannot convert to {wanted}; use quantize, or from_bytes"
        )
    layout = contiguous(values.shape, wanted, devices.resolve(device))
    return _fresh(from_host(host.from_data(obj, values, wanted), layout))


@entry_point
def astype(x: A, dtype: object, *, copy: bool = True, device: str | None = None) -> A:
    """x in another dtype, and on another device if one is given."""
    tensor = interop.with_origin(interop.as_tensor(x), TENSORS)
    made = asarray(tensor, as_dtype(dtype), device, copy=copy or None)
    return x if made is tensor else as_callers(made, x)


@entry_point
def from_dlpack(
    obj: Any, *, device: str | None = None, copy: bool | None = None
) -> Tensor:
    """A tensor over the memory of any object with `__dlpack__`."""
    if not interop.is_array(obj):
        raise TypeError(f"from_dlpack: {type(obj).__name__} has no __dlpack__")
    return asarray(interop.as_tensor(obj)[...], None, device, copy=copy)


def from_bytes(
    data: Any, shape: Any, dtype: object, device: str | None = None
) -> Tensor:
    """A tensor with a copy of `data`, which holds its elements in C order."""
    return _fresh(from_buffer(memoryview(data), _layout(shape, dtype, device)))


@entry_point
def empty(shape: Any, dtype: object = None, device: str | None = None) -> Tensor:
    """A tensor with unspecified values, float32 by default."""
    return new_tensor(_layout(shape, dtype, device))


def zeros(shape: Any, dtype: object = None, device: str | None = None) -> Tensor:
    """A tensor of zeros, float32 by default."""
    tensor = empty(shape, dtype, device)
    if current.recorder:
        return tensor.zero_()
    if tensor.size:
        allocator = devices.backend_for(tensor.device).allocator
        allocator.zero(parts_of(tensor)[0], tensor.nbytes)
    return tensor


def ones(shape: Any, dtype: object = None, device: str | None = None) -> Tensor:
    """A tensor of ones, float32 by default."""
    return full(shape, 1.0, dtype, device)


def full(
    shape: Any, fill_value: Number, dtype: object = None, device: str | None = None
) -> Tensor:
    """A tensor of one number: by default float32, complex64, int64 or bool, as the number is."""
    if not isinstance(fill_value, NUMBER_TYPES):
        kind = type(fill_value).__name__
        raise TypeError(f"full: fill_value must be a number, not {kind}")
    usual = default_dtype(as_number(fill_value).__class__.__name__)
    tensor = empty(shape, usual if dtype is None else dtype, device)
    with error_context("full"):
        return store(tensor, fill_value)


@entry_point
def empty_like(x: A, dtype: object = None, *, device: str | None = None) -> A:
    """Unspecified values, in x's shape, and by default in its dtype and on its device."""
    like = interop.as_tensor(x)
    return as_callers(empty(like.shape, dtype or like.dtype, device or like.device), x)


@entry_point
def full_like(
    x: A, fill_value: Number, dtype: object = None, *, device: str | None = None
) -> A:
    """As empty_like, but filled with one number."""
    like = interop.as_tensor(x)
    made = full(like.shape, fill_value, dtype or like.dtype, device or like.device)
    return as_callers(made, x)


def zeros_like(x: A, dtype: object = None, *, device: str | None = None) -> A:
    """As empty_like, but filled with zeros."""
    return full_like(x, 0, dtype, device=device)


def ones_like(x: A, dtype: object = None, *, device: str | None = None) -> A:
    """As empty_like, but filled with ones."""
    return full_like(x, 1, dtype, device=device)


@entry_point
def beside(x: A, values: HostArray) -> A:
    """Values that the host computed, as an array of x's kind and on its device."""
    return as_callers(asarray(values, device=interop.as_tensor(x).device), x)


def _layout(shape: Any, dtype: object, device: str | None) -> Layout:
    element = float32 if dtype is None else as_dtype(dtype)
    return contiguous(as_shape(shape), element, devices.resolve(device))


def _holds_numpys(obj: Any) -> bool:
    """Whether the data is, or starts with, a number of NumPy's and not of Python's."""
    while isinstance(obj, list | tuple) and obj:
        obj = obj[0]
    return hasattr(obj, "dtype")


def _needs_numpy(array: Any) -> bool:
    """Whether the array is NumPy's, and of a type that only NumPy can convert from."""
    if not isinstance(array, np.ndarray):
        return False
    try:
        from_numpy(array.dtype)
    except TypeError:
        return True
    return False


def _fresh(constant: Tensor) -> Tensor:
    """Copies a constant in a fused function, where a write would reach the next call."""
    is_fused = current.recorder and not isinstance(current.recorder, ExplicitRecorder)
    return constant.clone() if is_fused else constant
