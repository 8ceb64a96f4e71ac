"""The allocator interface, and a bounded pool for backends that bring none."""

import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np

from ..core import host
from ..core.counters import counters
from ..core.host import HostArray
from ..core.layout import Layout, ceil_divide

# A backend's pointer to device bytes. It keeps them alive: they are freed when the last
# such pointer goes, so no view, export or handle can outlive its memory.
Memory = Any

Block = TypeVar("Block")


class Allocator(ABC):
    # DLPack's device type and number, if `native_array` gives arrays that export it.
    dlpack_device: tuple[int, int] | None = None

    @abstractmethod
    def reserve(self, layout: Layout) -> Callable[[], Memory]:
        """A function that allocates for a contiguous layout, and counts that."""

    def allocate(self, layout: Layout) -> Memory:
        return self.reserve(layout)()

    @abstractmethod
    def trim(self) -> None:
        """Give freed memory back to the system."""

    @abstractmethod
    def address(self, memory: Memory) -> int:
        """Where it points, in a space in which no two devices overlap."""

    @abstractmethod
    def advance(self, memory: Memory, offset: int) -> Memory: ...

    def is_writable(self, memory: Memory) -> bool:
        return True

    @abstractmethod
    def zero(self, memory: Memory, nbytes: int) -> None: ...

    @abstractmethod
    def copy_in(self, memory: Memory, data: HostArray) -> None:
        """Copy from a flat, contiguous array of bytes."""

    @abstractmethod
    def copy_out(self, memory: Memory, nbytes: int) -> HostArray:
        """Copy to a new flat array of bytes."""

    def copy_between(
        self, memory: Memory, origin: "Allocator", source: Memory, nbytes: int
    ) -> None:
        """Copy from another device's memory."""
        self.copy_in(memory, origin.copy_out(source, nbytes))

    def native_array(self, memory: Memory, offset: int, layout: Layout) -> Any:
        """A view, as an array of the device's usual library."""
        raise NotImplementedError

    def read(self, memory: Memory, offset: int, layout: Layout) -> HostArray:
        """The elements on the host: a view if the host can reach them, else a copy."""
        return self._stage(memory, offset, layout)[1]

    def write(
        self, memory: Memory, offset: int, layout: Layout, values: HostArray
    ) -> None:
        data, elements = self._stage(memory, offset, layout, not layout.is_contiguous)
        elements[...] = values
        if data.size:
            self.copy_in(self.advance(memory, offset + layout.span()[0]), data)

    def _stage(
        self, memory: Memory, offset: int, layout: Layout, fetch: bool = True
    ) -> tuple[HostArray, HostArray]:
        """A host copy of all the bytes that the layout spans, and its view of them."""
        low, high = layout.span()
        if fetch and high > low:
            data = self.copy_out(self.advance(memory, offset + low), high - low)
        else:
            data = np.empty(high - low, np.uint8)
        return data, host.view_at(data.ctypes.data - low, layout, data, writable=True)


class _Lease(weakref.ref[Any]):
    """Fires when a block's memory object is gone."""

    __slots__ = ("block", "size")
    block: Any
    size: int


class PooledAllocator(Allocator, Generic[Block]):
    """Keeps freed blocks for reuse, up to `idle_limit` bytes.

    It takes no lock, because `free` runs wherever a last reference happens to drop.
    Every step on the lists is atomic.
    """

    MIN_BLOCK = 256
    MAX_IDLE_PER_SIZE = 256

    def __init__(self, idle_limit: int) -> None:
        self.idle_limit = idle_limit
        self.idle_bytes = 0
        self._idle: dict[int, list[Block]] = {}
        self._leases: dict[int, _Lease] = {}

    @abstractmethod
    def create_block(self, size: int) -> Block:
        """Raises MemoryError if it cannot. A block releases itself when dropped."""

    @abstractmethod
    def wrapper(self, layout: Layout) -> Callable[[Block], Memory]:
        """A function that makes a new memory object over a block."""

    def reserve(self, layout: Layout) -> Callable[[], Memory]:
        nbytes = layout.nbytes
        size = _size_class(max(nbytes, self.MIN_BLOCK))
        idle = self._idle.setdefault(size, [])
        wrap, free, leases = self.wrapper(layout), self.free, self._leases

        def allocate() -> Memory:
            try:
                block = idle.pop()
                self.idle_bytes -= size
            except IndexError:
                block = self._create(size)
            memory = wrap(block)
            lease = _Lease(memory, free)
            lease.block, lease.size = block, size
            leases[id(lease)] = lease
            counters.allocations += 1
            counters.allocated_bytes += nbytes
            return memory

        return allocate

    def free(self, lease: _Lease) -> None:
        del self._leases[id(lease)]
        size = lease.size
        idle = self._idle[size]
        if size <= self.idle_limit and len(idle) < self.MAX_IDLE_PER_SIZE:
            if self.idle_bytes + size > self.idle_limit:
                self._shrink_to(self.idle_limit - size)
            idle.append(lease.block)
            self.idle_bytes += size

    def trim(self) -> None:
        self._shrink_to(0)

    def _create(self, size: int) -> Block:
        try:
            return self.create_block(size)
        except MemoryError:
            self.trim()
        return self.create_block(size)

    def _shrink_to(self, limit: int) -> None:
        for size in sorted(self._idle, reverse=True):
            while self.idle_bytes > limit:
                try:
                    self._idle[size].pop(0)
                except IndexError:
                    break
                self.idle_bytes -= size


def _size_class(nbytes: int) -> int:
    """Round up to one of eight sizes in each doubling."""
    step = 1 << (nbytes.bit_length() - 4)
    return ceil_divide(nbytes, step) * step
