"""Host memory. A memory object is a NumPy array, which points at its data, or a Pointer."""

import ctypes
import mmap
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ...core import host, system
from ...core.dtypes import int8
from ...core.host import HostArray
from ...core.layout import Layout
from ..allocator import HOST
from ..devices import CPU
from ..pointer import Pointer
from ..pool import PooledAllocator, size_class
from .native.launcher import Launcher
from .native.structs import ALIGNMENT

# From this size, a block is mapped on its own, so that freeing it returns it to the system.
MAPPED_BYTES = 128 << 10
HUGE_PAGE_BYTES = 2 << 20

_Memory = HostArray | Pointer
_POINTER = Layout((1,), (1,), int8, CPU)


class _Block(NamedTuple):
    # Not an array: NumPy would make that the base of each view, bypassing the lease.
    buffer: bytearray | mmap.mmap
    start: int


class CpuAllocator(PooledAllocator[_Memory, _Block]):
    dlpack_device = HOST, 0

    def __init__(self, launcher: Launcher) -> None:
        super().__init__(launcher.pool_limit)
        self._address, self.recycler = launcher.address, launcher.recycler

    def trim(self) -> None:
        super().trim()
        self.recycler.forget()

    def recycling(self) -> tuple[Callable[[], object], Callable[[], object]]:
        return self.recycler.switches()

    def create_block(self, size: int) -> _Block:
        alignment = HUGE_PAGE_BYTES if size >= HUGE_PAGE_BYTES else ALIGNMENT
        buffer = (bytearray if size < MAPPED_BYTES else _map)(size + alignment)
        address = self.address(np.frombuffer(buffer, np.uint8))
        return _Block(buffer, -address % alignment)

    def wrapper(self, layout: Layout) -> Callable[[_Block], HostArray]:
        shape, dtype, array = layout.as_elements().shape, layout.dtype.numpy, np.ndarray
        return lambda block: array(shape, dtype, *block)

    def lend(self, nbytes: int) -> _Memory:
        """Allocates for a launch script, which makes its own array over the memory."""
        return self.leased(nbytes, size_class(nbytes), _first_byte)

    def address(self, memory: _Memory) -> int:
        return memory.address if isinstance(memory, Pointer) else self._address(memory)

    def advance(self, memory: _Memory, offset: int) -> _Memory:
        if isinstance(memory, Pointer):
            return memory.advanced(offset)
        return self.read(memory, offset, _POINTER)

    def zero(self, memory: _Memory, nbytes: int) -> None:
        ctypes.memset(self.address(memory), 0, nbytes)

    def copy_in(self, memory: _Memory, data: HostArray) -> None:
        ctypes.memmove(self.address(memory), self.address(data), data.nbytes)

    def copy_out(self, memory: _Memory, nbytes: int) -> HostArray:
        return self.read(memory, 0, _POINTER._replace(shape=(nbytes,))).copy()

    def read(self, memory: _Memory, offset: int, layout: Layout) -> HostArray:
        if isinstance(memory, Pointer):
            address = memory.address + offset
            return host.view_at(address, layout, memory, not memory.is_copy)
        wanted = layout.shape, layout.strides, layout.dtype.numpy
        shape, strides, dtype = wanted
        if not offset and (memory.shape, memory.strides, memory.dtype) == wanted:
            return memory.view()
        if memory.flags.c_contiguous and layout.dtype.category != "block":
            # Several times as quick as the general way, where NumPy allows it.
            with suppress(TypeError, ValueError):
                return np.ndarray(shape, dtype, memory, offset, strides)
        address = self.address(memory) + offset
        return host.view_at(address, layout, memory, memory.flags.writeable)

    native_array = read

    def write(
        self, memory: _Memory, offset: int, layout: Layout, values: HostArray
    ) -> None:
        self.read(memory, offset, layout)[...] = values


def _first_byte(block: _Block) -> HostArray:
    return np.ndarray((), np.uint8, *block)


def _map(size: int) -> mmap.mmap:
    try:
        return system.private_pages(size)
    except (OSError, OverflowError):
        raise MemoryError(f"cannot allocate {size:,} bytes on the CPU") from None
