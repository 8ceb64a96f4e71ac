"""PyTorch as the Owner of memory. A pointer's holder is a torch tensor."""

import sys
from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np

from ..core.host import HostArray
from ..core.layout import Layout
from .pointer import Owner, Pointer


class _Torch:
    def stream(self, device_index: int) -> int:
        torch = sys.modules["torch"]
        # The public way builds a Stream object, which takes longer than a launch.
        if raw_stream := getattr(torch._C, "_cuda_getCurrentRawStream", None):
            return int(raw_stream(device_index))
        return int(torch.cuda.current_stream(device_index).cuda_stream)

    def allocator(self, layout: Layout) -> Callable[[], Pointer]:
        torch, shape = sys.modules["torch"], layout.as_elements().shape
        dtype = getattr(torch, layout.dtype.numpy.name)
        device = torch.device(layout.device)

        def allocate() -> Pointer:
            array = torch.empty(shape, dtype=dtype, device=device)
            return Pointer(array.data_ptr(), array, self)

        return allocate

    def note_writes(self, *arrays: object) -> None:
        sys.modules["torch"].autograd.graph.increment_version(arrays)

    def thread_count(self) -> int:
        return int(sys.modules["torch"].get_num_threads())

    def library_path(self) -> str | None:
        return getattr(sys.modules["torch"]._C, "__file__", None)

    def keep(self, pointer: Pointer) -> None:
        if pointer.watch is None:
            array: Any = pointer.holder
            # An alias shares the storage and its version, but not a later `set_`.
            pointer.holder, storage = array.detach(), array.untyped_storage()
            pointer.watch = storage, storage.nbytes()

    def follow(self, pointer: Pointer) -> None:
        array: Any = pointer.holder
        watch: Any = pointer.watch
        if watch and watch[0].nbytes() < watch[1]:
            raise ValueError("the torch tensor that this one shares has been shrunk")
        pointer.address = array.data_ptr() + pointer.distance

    def pin(self, pointer: Pointer) -> None:
        # torch never resizes a storage that NumPy has seen.
        torch, array = sys.modules["torch"], pointer.holder
        storage = torch.Tensor.untyped_storage(array)
        torch.empty(0, dtype=torch.uint8, device="cpu").set_(storage).numpy()

    def view(self, pointer: Pointer, offset: int, layout: Layout) -> Any:
        torch, held = sys.modules["torch"], cast(Any, pointer.holder)
        shape, strides, element, _ = layout.as_elements()
        if min(strides, default=0) < 0:
            return None
        if held.is_complex() and element.category != "complex":
            held = torch.view_as_real(held)
        size = element.block_bytes
        start = held.storage_offset() + (pointer.distance + offset) // size
        return held.as_strided(shape, [stride // size for stride in strides], start)

    def of_host(self, array: HostArray) -> Any:
        torch = sys.modules["torch"]
        if not array.flags.writeable or min(array.strides, default=0) < 0:
            array = array.copy()
        if issubclass(array.dtype.type, np.number | np.bool_):
            return torch.from_numpy(array)
        bits = torch.from_numpy(array.view(f"i{array.itemsize}"))
        return bits.view(getattr(torch, array.dtype.name))

    def call(
        self,
        function: Callable[..., object],
        arguments: list[object],
        attrs: Sequence[object],
        out: Any,
    ) -> bool:
        torch = sys.modules["torch"]
        try:
            # The result's dtype is settled, so autocast must not change it.
            with torch._C._DisableAutocast():
                made: Any = function(*arguments, *attrs, out, torch)
        except NotImplementedError:
            return False
        several = isinstance(out, tuple)
        for values, into in zip(made, out, strict=True) if several else [(made, out)]:
            if values is not into:
                into.copy_(values)
        return True


OWNER: Owner = _Torch()
