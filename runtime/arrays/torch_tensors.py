"""PyTorch's tensors. On a GPU, their calls use torch's stream and torch's memory pool."""

import functools
import sys
from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager, nullcontext
from operator import attrgetter
from typing import Any

import numpy as np

from ..backends import devices
from ..backends.pointer import Pointer
from ..backends.torch_memory import OWNER
from ..core.dtypes import DType, as_dtype
from ..core.layout import Layout, check_rank, shared
from ..core.rules import Rules, TorchRules
from .library import Condition, Library
from .pending import NeedsTorch
from .tensor import Tensor, parts_of, to_host
from .torch_stand_ins import TorchStandIn


class _Torch(Library):
    owner, is_torch, tensor_class = OWNER, True, TorchStandIn

    def rules(self) -> Rules:
        return _rules_under(sys.modules["torch"].get_default_dtype())

    def as_tensor(self, array: Any) -> Tensor:
        key, pointer = self.describe(array)
        OWNER.keep(pointer)
        return Tensor(pointer, layout_of_torch(*key[:4]))

    def describe(self, array: Any) -> tuple[tuple[Any, ...], Pointer]:
        _refuse_what_torch_tracks(array)
        held = array.detach() if array.requires_grad else array
        try:
            if is_copy := held.is_neg() or held.is_conj():
                held = held.resolve_conj().resolve_neg()
            key = held.shape, held.stride(), held.dtype, held.device, _autocast(held)
            pointer = Pointer(held.data_ptr(), held, OWNER)
        except RuntimeError:
            pointer = Pointer(0, held)
        if not pointer.address and (array.numel() or not pointer.owner):
            raise TypeError(
                "lanefuse takes dense torch tensors with memory on the CPU or CUDA, and "
                f"not inside vmap; this is {array.layout} on {array.device}"
            )
        pointer.is_copy = is_copy
        return key, pointer

    def memory_of(self, array: Any) -> Pointer:
        held = array.detach() if array.requires_grad else array
        return Pointer(held.data_ptr(), held, OWNER)

    def state(self, array: Any) -> Hashable:
        key, pointer = self.describe(array)
        return key, pointer.address, array.untyped_storage().nbytes()

    def conditions(self, arrays: Sequence[Any]) -> list[Condition] | None:
        """The checks of all that `describe` looks at and a fingerprint does not hold."""
        torch = sys.modules["torch"]
        level = functools.partial(getattr, torch.autograd.forward_ad, "_current_level")
        found: list[Condition] = [
            (level, None, -1),
            (torch._C._is_tracing, None, False),
            (torch._C._is_any_autocast_enabled, None, False),
        ]
        tensors = {at: x for at, x in enumerate(arrays) if isinstance(x, torch.Tensor)}
        if any(tensor.is_neg() or tensor.is_conj() for tensor in tensors.values()):
            return None
        if torch.is_grad_enabled():
            found += ((attrgetter("requires_grad"), at, False) for at in tensors)
        else:
            found.append((torch.is_grad_enabled, None, False))
        for ask, at, answer in found:
            if (ask() if at is None else ask(arrays[at])) is not answer:
                return None
        return found

    def product_dtype(self, dtype: DType, device: str) -> DType:
        narrow = _autocast_on(device.partition(":")[0])
        is_cast = narrow and dtype.category == "float" and dtype.block_bytes < 8
        return as_dtype(narrow) if is_cast else dtype

    def wrap(self, tensor: Tensor) -> Any:
        memory, layout, offset = parts_of(tensor)
        if any(stride < 0 for stride in layout.strides):  # which torch does not have
            return self.wrap(tensor.clone())
        if isinstance(memory, Pointer) and memory.owner:
            return OWNER.view(memory, offset, layout)
        if layout.device == devices.CPU:
            return self.wrapper(layout)(to_host(tensor))
        return sys.modules["torch"].from_dlpack(tensor)

    def wrapper(self, layout: Layout) -> Callable[[Any], Any]:
        if layout.device.startswith("cuda"):
            return lambda memory: memory.holder
        if layout.device != devices.CPU:
            return super().wrapper(layout)
        is_numpys = issubclass(layout.dtype.numpy.type, np.number | np.bool_)
        return sys.modules["torch"].from_numpy if is_numpys else OWNER.of_host


def layout_of_torch(
    shape: tuple[int, ...], steps: tuple[int, ...], dtype: object, device: object
) -> Layout:
    check_rank(shape)
    if not str(device).startswith(("cpu", "cuda")):
        raise TypeError(
            f"lanefuse takes dense torch tensors on the CPU or CUDA, not {device}"
        )
    element = as_dtype(dtype)
    strides = tuple([step * element.block_bytes for step in steps])
    return shared(Layout(tuple(shape), strides, element, devices.resolve(str(device))))


@functools.cache
def _rules_under(default_dtype: object) -> Rules:
    return TorchRules(as_dtype(default_dtype))


def _autocast(array: Any) -> object:
    is_on = sys.modules["torch"]._C._is_any_autocast_enabled()
    return is_on and _autocast_on(array.device.type)


def _autocast_on(kind: str) -> object:
    torch = sys.modules["torch"]
    is_on = kind in ("cpu", "cuda") and torch.is_autocast_enabled(kind)
    return is_on and torch.get_autocast_dtype(kind)


def has_no_memory(array: object) -> bool:
    """Whether the array is a meta tensor, or a fake one of torch.compile or torch.export."""
    if type(array).__name__ in ("FakeTensor", "FunctionalTensor"):
        return True
    return isinstance(array, getattr(sys.modules.get("torch"), "Tensor", ())) and array.is_meta  # type: ignore[attr-defined]


def may_track(tensors: Sequence[object]) -> bool:
    """Whether autograd is on, and could follow a call that writes any of these."""
    storages = {id(tensor.untyped_storage()) for tensor in tensors}  # type: ignore[attr-defined]
    return sys.modules["torch"].is_grad_enabled() and len(storages) == len(tensors)


def untracked() -> AbstractContextManager[object]:
    """Turns autograd off, if torch is loaded."""
    return getattr(sys.modules.get("torch"), "no_grad", nullcontext)()


def refuse_tangent(array: object) -> None:
    forward = sys.modules["torch"].autograd.forward_ad
    if forward._current_level >= 0 and forward.unpack_dual(array).tangent is not None:
        raise TypeError(
            "lanefuse has no forward-mode autograd, so it would drop the tangent"
        )


def _refuse_what_torch_tracks(array: Any) -> None:
    torch = sys.modules["torch"]
    refuse_tangent(array)
    if torch._C._is_tracing():
        raise TypeError("torch.jit.trace would take lanefuse's results for constants")
    if array.is_meta or type(array) is not torch.Tensor and has_no_memory(array):
        raise NeedsTorch(
            "torch can compile an op or a fused function, but not this call, "
            "which needs dense torch tensors with memory"
        )
    if array.requires_grad and torch.is_grad_enabled():
        raise NeedsTorch(
            "only an op or a fused function can pass a gradient on; call this inside "
            "one, detach the tensor, or use torch.no_grad()"
        )


TORCH = _Torch()
