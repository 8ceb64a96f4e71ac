"""Making tensors. Inside a trace this is recorded too, so that every run starts afresh."""

from typing import Any

import numpy as np

from lanefuse.generated.functions import store
from lanefuse.generated.link import NUMBER_TYPES, Number

from ..arrays import interop
from ..arrays.pending import current
from ..arrays.tensor import Tensor, from_buffer, from_host, new_tensor, parts_of
from ..backends import devices
from ..core import host
from ..core.blame import blaming
from ..core.dtypes import as_dtype, float32, from_numpy
from ..core.layout import Layout, as_shape, contiguous
from ..core.promotion import as_number, number_dtype
from ..tracing.explicit import ExplicitRecorder


def asarray(obj: Any, dtype: object = None, device: str | None = None) -> Tensor:
    """A tensor of an array, a number or nested lists, sharing memory where it can.

    Host data goes to the default device, and a tensor stays where it is. Python floats
    become float32 and Python integers int64.
    """
    wanted = None if dtype is None else as_dtype(dtype)
    if interop.is_array(obj) and not (wanted and _needs_numpy(obj)):
        tensor = interop.as_tensor(obj)
        if device is None and (tensor is obj or tensor.device != devices.CPU):
            device = tensor.device
        tensor = tensor.to(devices.resolve(device))
        return tensor if wanted in (None, tensor.dtype) else tensor.astype(wanted)

    values = np.asarray(obj)
    if not issubclass(values.dtype.type, NUMBER_TYPES):
        raise TypeError(f"asarray: cannot make a tensor of {values.dtype} data")
    if wanted is None:
        is_python_float = values.dtype == np.float64 and not _holds_float64(obj)
        wanted = float32 if is_python_float else from_numpy(values.dtype)
    if wanted.kind == "block":
        raise TypeError(f"asarray: cannot convert to {wanted}; use from_bytes")
    layout = contiguous(values.shape, wanted, devices.resolve(device))
    return _fresh(from_host(host.from_data(obj, values, wanted), layout))


def from_dlpack(obj: Any) -> Tensor:
    """A tensor over the memory of any object with `__dlpack__`."""
    if not interop.is_array(obj):
        raise TypeError(f"from_dlpack: {type(obj).__name__} has no __dlpack__")
    return interop.as_tensor(obj)[...]


def from_bytes(
    data: Any, shape: Any, dtype: object, device: str | None = None
) -> Tensor:
    """A tensor with a copy of `data`, which holds its elements in C order."""
    return _fresh(from_buffer(memoryview(data), _layout(shape, dtype, device)))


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
    """A tensor of one number: by default float32, int64 or bool, as the number is."""
    if not isinstance(fill_value, NUMBER_TYPES):
        raise TypeError(
            f"full: fill_value must be a number, not {type(fill_value).__name__}"
        )
    usual = number_dtype(as_number(fill_value))
    tensor = empty(shape, usual if dtype is None else dtype, device)
    with blaming("full"):
        return store(tensor, fill_value)


def _layout(shape: Any, dtype: object, device: str | None) -> Layout:
    element = float32 if dtype is None else as_dtype(dtype)
    return contiguous(as_shape(shape), element, devices.resolve(device))


def _holds_float64(obj: Any) -> bool:
    """Whether it is, or starts with, NumPy's float64 and not Python's float."""
    while isinstance(obj, list | tuple) and obj:
        obj = obj[0]
    return hasattr(obj, "dtype")


def _needs_numpy(array: Any) -> bool:
    """Whether it is a NumPy array of a type that only NumPy can convert from."""
    if not isinstance(array, np.ndarray):
        return False
    try:
        from_numpy(array.dtype)
    except TypeError:
        return True
    return False


def _fresh(constant: Tensor) -> Tensor:
    """In a fused function, a copy: a write to the constant would reach the next call."""
    is_fused = current.recorder and not isinstance(current.recorder, ExplicitRecorder)
    return constant.clone() if is_fused else constant
