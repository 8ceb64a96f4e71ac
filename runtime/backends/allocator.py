"""The allocator interface."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Generic, TypeVar

import numpy as np

from ..core import host
from ..core.host import HostArray
from ..core.layout import Layout
from .pointer import Pointer

# A backend's pointer to device bytes, opaque to all else. It keeps them alive: they are
# freed when the last such pointer goes, so no view, export or handle outlives its memory.
Memory = object
M = TypeVar("M")

# DLPack's device types.
HOST, CUDA = 1, 2


class Allocator(ABC, Generic[M]):
    # DLPack's device type and number, if `native_array` gives arrays that export it.
    dlpack_device: tuple[int, int] | None = None

    @abstractmethod
    def reserve(self, layout: Layout) -> Callable[[], M]:
        """A function that allocates for a contiguous layout, and counts that."""

    def allocate(self, layout: Layout) -> M:
        return self.reserve(layout)()

    def recycling(self) -> tuple[Callable[[], object], Callable[[], object]]:
        """Returns functions that start and stop the reuse of its own library's large arrays."""
        return tuple, tuple

    @abstractmethod
    def trim(self) -> None:
        """Gives freed memory back to the system."""

    @abstractmethod
    def address(self, memory: M) -> int:
        """Returns where the memory points, in a space in which no two devices overlap."""

    @abstractmethod
    def advance(self, memory: M, offset: int) -> M: ...

    def check_writable(self, memory: Memory, layout: Layout) -> None:
        if type(memory) is np.ndarray and not memory.flags.writeable:
            reason = "it is read-only"
        elif type(memory) is Pointer and memory.is_copy:
            reason = "it is negated or conjugated lazily; use resolve_neg() or resolve_conj()"
        else:
            return
        size = f"shape {layout.shape}" if layout.shape else "one element"
        raise ValueError(f"cannot write the {layout.dtype} array of {size}: {reason}")

    @abstractmethod
    def zero(self, memory: M, nbytes: int) -> None: ...

    @abstractmethod
    def copy_in(self, memory: M, data: HostArray) -> None:
        """Copies from a flat, contiguous array of bytes."""

    @abstractmethod
    def copy_out(self, memory: M, nbytes: int) -> HostArray:
        """Copies to a new flat array of bytes."""

    def copy_between(
        self, memory: M, origin: "Allocator[Memory]", source: Memory, nbytes: int
    ) -> None:
        """Copies from another device's memory."""
        self.copy_in(memory, origin.copy_out(source, nbytes))

    def native_array(self, memory: M, offset: int, layout: Layout) -> object:
        """A view, as an array of the device's usual library."""
        raise NotImplementedError

    def natively(self, memories: Sequence[Memory]) -> AbstractContextManager[object]:
        """Returns a context that keeps that library's work in order with ours on the memory."""
        return nullcontext()

    def read(self, memory: M, offset: int, layout: Layout) -> HostArray:
        """The elements on the host: a view if the host can reach them, else a copy."""
        return self._stage(memory, offset, layout)[1]

    def write(self, memory: M, offset: int, layout: Layout, values: HostArray) -> None:
        data, elements = self._stage(memory, offset, layout, not layout.is_contiguous)
        elements[...] = values
        if data.size:
            self.copy_in(self.advance(memory, offset + layout.span()[0]), data)

    def _stage(
        self, memory: M, offset: int, layout: Layout, fetch: bool = True
    ) -> tuple[HostArray, HostArray]:
        """A host copy of all the bytes that the layout spans, and its view of them."""
        low, high = layout.span()
        if fetch and high > low:
            data = self.copy_out(self.advance(memory, offset + low), high - low)
        else:
            data = np.empty(high - low, np.uint8)
        return data, host.view_at(data.ctypes.data - low, layout, data, writable=True)
