"""A bounded pool, for backends that bring none."""

import functools
import sys
import weakref
from abc import abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from ..core.counters import counters
from ..core.layout import Layout, ceil_divide
from .allocator import Allocator, M

Block = TypeVar("Block")

MIN_BLOCK_BYTES = 256
MAX_BLOCKS = 4096


class _Lease(weakref.ref[Any]):
    """Joins a list of idle ones when its block's memory object is gone."""

    __slots__ = ("block", "size")
    block: Any
    size: int


class PooledAllocator(Allocator[M], Generic[M, Block]):
    """Keeps for reuse the blocks that it lent last, up to `limit` bytes, idle or not.

    Freeing runs no Python, since Python drops any exception in a finaliser, Ctrl-C
    included. It takes no lock either: every step on its containers is atomic.
    """

    def __init__(self, limit: int, max_block: int = sys.maxsize) -> None:
        self.limit, self.max_block, self.pooled_bytes = limit, max_block, 0
        self._idle: dict[int, list[_Lease]] = {}
        self._leases: dict[int, _Lease] = {}  # by id, the oldest first

    @abstractmethod
    def create_block(self, size: int) -> Block:
        """Raises MemoryError if it cannot. A block releases itself when dropped."""

    @abstractmethod
    def wrapper(self, layout: Layout) -> Callable[[Block], M]:
        """A function that makes a new memory object, which keeps its block alive."""

    def reserve(self, layout: Layout) -> Callable[[], M]:
        nbytes = layout.nbytes
        if nbytes > self.max_block:
            raise MemoryError(
                f"cannot allocate {nbytes:,} bytes on {layout.device}, "
                f"whose limit for one tensor is {self.max_block:,}"
            )
        size = min(size_class(max(nbytes, MIN_BLOCK_BYTES)), self.max_block)
        return functools.partial(self.leased, nbytes, size, self.wrapper(layout))

    def leased(self, nbytes: int, size: int, wrap: Callable[[Block], M]) -> M:
        idle, leases = self._idle.setdefault(size, []), self._leases
        try:
            block = leases.pop(id(idle.pop())).block
            is_pooled = True
        except LookupError:
            block, is_pooled = self.new_block(size), self._admit(size)
        memory = wrap(block)
        if is_pooled:
            lease = _Lease(memory, idle.append)
            lease.block, lease.size = block, size
            leases[id(lease)] = lease
        counters.allocations += 1
        counters.allocated_bytes += nbytes
        return memory

    def trim(self) -> None:
        self._leases.clear()
        self.pooled_bytes = 0
        for idle in list(self._idle.values()):
            idle.clear()

    def new_block(self, size: int) -> Block:
        try:
            return self.create_block(size)
        except MemoryError:
            self.trim()
        return self.create_block(size)

    def _admit(self, size: int) -> bool:
        """Forgets the oldest blocks to make room. One in use then goes with its memory."""
        if size > self.limit:
            return False
        self.pooled_bytes += size
        leases = self._leases
        while leases and (self.pooled_bytes > self.limit or len(leases) >= MAX_BLOCKS):
            # Another thread may be at it too.
            with suppress(LookupError, RuntimeError, StopIteration, ValueError):
                oldest = leases.pop(next(iter(leases)))
                self.pooled_bytes -= oldest.size
                if oldest() is None:
                    self._idle[oldest.size].remove(oldest)
        return True


def size_class(nbytes: int) -> int:
    """Round up to one of eight sizes in each doubling."""
    step = 1 << (nbytes.bit_length() - 4)
    return ceil_divide(nbytes, step) * step
