"""PyTorch as the Owner of memory. A pointer's holder is a torch tensor."""

import sys
from collections.abc import Callable
from typing import Any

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

    def note_write(self, pointer: Pointer) -> None:
        sys.modules["torch"].autograd.graph.increment_version(pointer.holder)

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


OWNER: Owner = _Torch()
