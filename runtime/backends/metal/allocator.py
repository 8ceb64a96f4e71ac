"""Pooled buffers in shared storage, which the host reads and writes in place.

A freed buffer goes back to the pool at once, though queued launches may still use it.
A later launch runs after those, and the host waits for them.
"""

from collections.abc import Callable

from ...core import host
from ...core.host import HostArray
from ...core.layout import Layout
from ..pool import PooledAllocator
from .driver import Buffer, Gpu
from .queue import Queue

POOL_LIMIT = 1 << 30


class Place:
    __slots__ = ("__weakref__", "buffer", "holder", "offset")

    def __init__(
        self, buffer: Buffer, offset: int = 0, holder: "Place | None" = None
    ) -> None:
        self.buffer, self.offset = buffer, offset
        self.holder = holder  # keeps the buffer out of the pool


class MetalAllocator(PooledAllocator[Place, Buffer]):
    def __init__(self, gpu: Gpu, queue: Queue) -> None:
        super().__init__(POOL_LIMIT, gpu.max_buffer_bytes)
        self._gpu, self._queue = gpu, queue
        self._scratch: Buffer | None = None

    def create_block(self, size: int) -> Buffer:
        return self._gpu.new_buffer(size)

    def wrapper(self, layout: Layout) -> Callable[[Buffer], Place]:
        return Place

    def scratch(self, nbytes: int) -> Buffer:
        """Launches run one at a time, so they can all have the same."""
        scratch = self._scratch
        if scratch is None or scratch.bytes.size < nbytes:
            scratch = self._scratch = self.new_block(nbytes)
        return scratch

    def trim(self) -> None:
        self._scratch = None
        super().trim()
        self._queue.drain()  # commands keep their buffers alive

    def address(self, memory: Place) -> int:
        return memory.buffer.address + memory.offset

    def advance(self, memory: Place, offset: int) -> Place:
        return Place(memory.buffer, memory.offset + offset, memory)

    def zero(self, memory: Place, nbytes: int) -> None:
        self._bytes(memory, nbytes).fill(0)

    def copy_in(self, memory: Place, data: HostArray) -> None:
        self._bytes(memory, data.size)[:] = data

    def copy_out(self, memory: Place, nbytes: int) -> HostArray:
        return self._bytes(memory, nbytes).copy()

    def write(
        self, memory: Place, offset: int, layout: Layout, values: HostArray
    ) -> None:
        self._queue.wait_for(memory.buffer)
        address = self.address(memory) + offset
        host.view_at(address, layout, memory, writable=True)[...] = values

    def _bytes(self, memory: Place, nbytes: int) -> HostArray:
        self._queue.wait_for(memory.buffer)
        return memory.buffer.bytes[memory.offset : memory.offset + nbytes]
