"""Device-local memory. Drivers allow few allocations, so small blocks share slabs."""

import itertools
import sys
import weakref
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ...core.host import HostArray
from ...core.layout import Layout
from ..allocator import Allocator
from ..pool import PooledAllocator
from .device import Buffer, Device
from .queue import Queue

POOL_LIMIT = 1 << 30
MAX_SLAB_BYTES = 64 << 20
# Kernels that have no 64-bit integers count bytes in an int32.
MAX_INT32_BYTES = (1 << 31) - (1 << 20)

# Devices number their memory alike, so each is given a space beyond 64 bits.
_spaces = itertools.count(1 << 64, 1 << 64)


class _Slab(Buffer):
    """Blocks of one size."""

    def __init__(self, device: Device, size: int, count: int) -> None:
        vk = device.vk
        usage = vk.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
        usage |= vk.lib.VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT
        preferences = [vk.VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0]
        super().__init__(device, size * count, usage, preferences)
        request = vk.VkBufferDeviceAddressInfo(buffer=self.handle)
        pointer = vk.ffi.addressof(request)
        self.address = vk.lib.vkGetBufferDeviceAddress(device.handle, pointer)
        self.count = count
        self.vacant: dict[int, object] = dict.fromkeys(range(0, size * count, size))
        self.occupants: dict[int, object] = {}


class _Block:
    def __init__(self, slab: _Slab, start: int) -> None:
        self.slab, self.start = slab, start
        # It gives the place back without running Python, which could swallow a Ctrl-C.
        vacate = partial(slab.vacant.__setitem__, start)
        slab.occupants[start] = weakref.ref(self, vacate)


class Place:
    """A pointer into a slab."""

    __slots__ = ("__weakref__", "address", "holder", "slab", "start")

    def __init__(self, slab: _Slab, start: int, holder: Any) -> None:
        self.slab, self.start, self.holder = slab, start, holder
        self.address: int = slab.address + start


class VulkanAllocator(PooledAllocator[Place, _Block]):
    def __init__(self, device: Device, queue: Queue) -> None:
        capabilities = device.adapter.capabilities
        countable = sys.maxsize if capabilities.int64 else MAX_INT32_BYTES
        super().__init__(POOL_LIMIT, min(capabilities.max_allocation, countable))
        self._device, self._queue, self._space = device, queue, next(_spaces)
        self._slabs: defaultdict[int, list[weakref.ref[_Slab]]] = defaultdict(list)

    def create_block(self, size: int) -> _Block:
        slabs = [slab for reference in self._slabs[size] if (slab := reference())]
        for slab in slabs:
            with suppress(KeyError):
                return _Block(slab, slab.vacant.popitem()[0])
        # Each new slab doubles the room for this size.
        count = min(sum(slab.count for slab in slabs), MAX_SLAB_BYTES // size) or 1
        slab = _Slab(self._device, size, count)
        block = _Block(slab, slab.vacant.popitem()[0])
        self._slabs[size] = [weakref.ref(live) for live in (slab, *slabs)]
        return block

    def wrapper(self, layout: Layout) -> Callable[[_Block], Place]:
        return lambda block: Place(block.slab, block.start, block)

    def trim(self) -> None:
        super().trim()
        if not self._device.instance.fault:
            self._queue.sync()

    def address(self, memory: Place) -> int:
        return self._space + memory.address

    def advance(self, memory: Place, offset: int) -> Place:
        return Place(memory.slab, memory.start + offset, memory)

    def zero(self, memory: Place, nbytes: int) -> None:
        self._queue.zero(memory.slab, memory.start, nbytes)

    def copy_in(self, memory: Place, data: HostArray) -> None:
        self._queue.upload(memory.slab, memory.start, data)

    def copy_out(self, memory: Place, nbytes: int) -> HostArray:
        return self._queue.download(memory.slab, memory.start, nbytes)

    def copy_between(
        self, memory: Place, origin: Allocator[Any], source: Any, nbytes: int
    ) -> None:
        if origin is not self:
            super().copy_between(memory, origin, source, nbytes)
        elif nbytes:
            target = memory.slab, memory.start
            self._queue.copy(*target, source.slab, source.start, nbytes)
