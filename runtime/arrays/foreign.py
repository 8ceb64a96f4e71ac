"""NumPy's arrays, CuPy's, and those of any other library with DLPack."""

import importlib
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from ..backends import devices
from ..backends.allocator import CUDA, Memory
from ..backends.pointer import Pointer
from ..core.dtypes import from_numpy
from ..core.host import HostArray
from ..core.layout import Layout, check_rank, shared
from ..core.rules import NUMPY_RULES, Rules
from . import dlpack, subclasses
from .library import Library, unchanged
from .tensor import Tensor, parts_of


class _NumPy(Library):
    has_scalars = True

    def rules(self) -> Rules:
        return NUMPY_RULES

    def as_tensor(self, array: Any) -> Tensor:
        if type(array) is not np.ndarray:
            if hasattr(array, "mask"):
                raise TypeError("a masked array would lose its mask; pass its filled()")
            subclasses.refuse_overriding(type(array), subclasses.UFUNCS)
            array = np.asarray(array)
        return Tensor(array, _layout(array, devices.CPU))

    def state(self, array: Any) -> Hashable:
        root = array if array.base is None else root_of(array)
        address = devices.backend_for(devices.CPU).allocator.address(root)
        return array.shape, array.strides, array.dtype, root.nbytes, address

    def wrap(self, tensor: Tensor) -> Any:
        return tensor.numpy()

    def wrapper(self, layout: Layout) -> Callable[[Any], Any]:
        return unchanged if layout.device == devices.CPU else super().wrapper(layout)


class _CuPy(Library):
    def rules(self) -> Rules:
        return NUMPY_RULES

    def as_tensor(self, array: Any) -> Tensor:
        _, pointer = self.describe(array)
        layout = _layout(array, devices.resolve(f"cuda:{array.data.device_id}"))
        if any(stride % array.itemsize for stride in array.strides):
            raise TypeError("a CuPy array's strides must be multiples of its item size")
        return Tensor(pointer, layout)

    def describe(self, array: Any) -> tuple[Hashable, Memory]:
        data, dtype = array.data, array.dtype
        if data.ptr % dtype.itemsize:
            raise TypeError("a CuPy array must be aligned to its item size")
        key = array.shape, array.strides, dtype, data.device_id
        return key, Pointer(data.ptr, data)

    def wrap(self, tensor: Tensor) -> Any:
        memory, layout, offset = parts_of(tensor)
        allocator = devices.backend_for(layout.device).allocator
        return allocator.native_array(memory, offset, layout)

    def wrapper(self, layout: Layout) -> Callable[[Any], Any]:
        if not layout.device.startswith("cuda") or not layout.size:
            return super().wrapper(layout)
        array = importlib.import_module("cupy").ndarray
        shape, dtype = layout.as_elements().shape, layout.dtype.numpy
        return lambda memory: array(shape, dtype, memory.holder)


class _Others(Library):
    def as_tensor(self, array: Any) -> Tensor:
        if hasattr(array, "__dlpack_device__") and array.__dlpack_device__()[0] == CUDA:
            devices.resolve("cuda")  # which says what to install
            cupy = importlib.import_module("cupy")
            return CUPY.as_tensor(dlpack.consume(array, cupy.from_dlpack))
        return NUMPY.as_tensor(dlpack.consume(array, np.from_dlpack))


def root_of(array: HostArray) -> HostArray:
    """The array that this one is a view of, or itself."""
    while isinstance(array.base, np.ndarray):
        array = array.base
    return array


def _layout(array: Any, device: str) -> Layout:
    check_rank(array.shape)
    return shared(Layout(array.shape, array.strides, from_numpy(array.dtype), device))


NUMPY, CUPY, OTHERS = _NumPy(), _CuPy(), _Others()
