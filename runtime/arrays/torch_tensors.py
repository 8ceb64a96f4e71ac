"""PyTorch's tensors. On a GPU, their calls use torch's stream and torch's memory pool."""

import sys
from collections.abc import Callable, Hashable
from typing import Any

from ..backends import devices
from ..backends.allocator import Memory
from ..backends.pointer import Pointer
from ..core.counters import counters
from ..core.dtypes import DType, as_dtype, bfloat16, float8_e4m3
from ..core.layout import Layout, check_rank
from .foreign import NUMPY
from .library import Library
from .tensor import Tensor

_BEYOND_NUMPY = bfloat16, float8_e4m3


class _Torch(Library):
    """Implements Owner."""

    def as_tensor(self, array: Any) -> Tensor:
        array = _plain(array)
        if not array.is_cuda:
            return NUMPY.as_tensor(_as_numpy(array))
        dtype = dtype_of(array.dtype)
        check_rank(array.shape)
        strides = tuple(stride * dtype.block_bytes for stride in array.stride())
        layout = Layout(
            tuple(array.shape),
            strides,
            dtype,
            devices.resolve(f"cuda:{array.get_device()}"),
        )
        return Tensor(Pointer(array.data_ptr(), array, self), layout)

    def describe(self, array: Any) -> tuple[Hashable, Memory]:
        array = _plain(array)
        if not array.is_cuda:
            shared = _as_numpy(array)
            return (shared.shape, shared.strides, shared.dtype), shared
        return (array.shape, array.stride(), array.dtype, array.get_device()), Pointer(
            array.data_ptr(), array, self
        )

    def wrap(self, tensor: Tensor) -> Any:
        # torch has no negative strides.
        if any(stride < 0 for stride in tensor._layout.strides):
            tensor = tensor.clone()
        if tensor.device == devices.CPU:
            return self.wrapper(tensor._layout)(tensor.numpy())
        return sys.modules["torch"].from_dlpack(tensor)

    def reserve(self, layout: Layout) -> Callable[[], Memory]:
        if not layout.device.startswith("cuda"):
            return super().reserve(layout)
        allocate, nbytes = self._allocator(layout), layout.nbytes

        def counted() -> Pointer:
            counters.allocations += 1
            counters.allocated_bytes += nbytes
            return allocate()

        return counted

    def wrapper(self, layout: Layout) -> Callable[[Memory], Any]:
        if layout.device.startswith("cuda"):
            return lambda memory: memory.holder
        if layout.device != devices.CPU:
            return super().wrapper(layout)
        torch = sys.modules["torch"]
        if layout.dtype not in _BEYOND_NUMPY:
            return torch.from_numpy  # type: ignore[no-any-return]
        bits, dtype = f"i{layout.dtype.block_bytes}", getattr(
            torch, layout.dtype.numpy.name
        )
        return lambda memory: torch.from_numpy(memory.view(bits)).view(dtype)

    def stream(self, device_index: int) -> int:
        torch = sys.modules["torch"]
        # The public way builds a Stream object, which takes longer than a launch.
        if raw_stream := getattr(torch._C, "_cuda_getCurrentRawStream", None):
            return int(raw_stream(device_index))
        return int(torch.cuda.current_stream(device_index).cuda_stream)

    def allocate(self, layout: Layout) -> Pointer:
        return self._allocator(layout)()

    def _allocator(self, layout: Layout) -> Callable[[], Pointer]:
        torch, shape = sys.modules["torch"], layout.as_elements().shape
        dtype, device = getattr(torch, layout.dtype.numpy.name), torch.device(
            layout.device
        )

        def allocate() -> Pointer:
            array = torch.empty(shape, dtype=dtype, device=device)
            return Pointer(array.data_ptr(), array, self)

        return allocate


def dtype_of(dtype: Any) -> DType:
    return as_dtype(str(dtype).removeprefix("torch."))


def _as_numpy(array: Any) -> Any:
    """The same memory. DLPack would do too, in several times as long."""
    try:
        return array.numpy()
    except TypeError:
        if not array.is_cpu or array.layout != sys.modules["torch"].strided:
            raise TypeError(
                f"lanefuse takes dense torch tensors on the CPU or CUDA, not {array.layout} on {array.device}"
            ) from None
        dtype = dtype_of(array.dtype)
        bits = getattr(sys.modules["torch"], f"int{8 * dtype.block_bytes}")
        return array.view(bits).numpy().view(dtype.numpy)


def _plain(array: Any) -> Any:
    if array.requires_grad:
        if sys.modules["torch"].is_grad_enabled():
            raise TypeError(
                "lanefuse has no autograd; detach the tensor, or use torch.no_grad()"
            )
        array = array.detach()
    return array.resolve_neg() if array.is_neg() else array


TORCH = _Torch()
