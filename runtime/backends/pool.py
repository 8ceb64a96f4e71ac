"""A pool of memory, for backends that bring none."""

import functools
import sys
import weakref
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Generic, TypeVar

from ..core.counters import counters
from ..core.layout import Layout, ceil_divide
from .allocator import Allocator, M

Block = TypeVar("Block")

MIN_BLOCK_BYTES = 256
MAX_BLOCKS = 4096
# For a smaller block, searching the pool would cost more than the memory that it saves.
LARGE_BYTES = 1 << 20
# Time is counted in blocks lent. These bound how long one may lie idle.
MIN_IDLE_TIME, MAX_IDLE_TIME = 64, 1 << 16


@dataclass(slots=True)
class _Entry:
    block: Any  # None once it is dropped
    size: int
    is_recurring: bool = False  # it replaces one that was dropped too soon
    lent_at: int = 0


class _Lease(weakref.ref[Any]):
    """Joins a list when its memory object is gone."""

    __slots__ = ("entry", "ghost")
    entry: _Entry
    ghost: "_Lease"  # the one in whose place this larger block is lent


class PooledAllocator(Allocator[M], Generic[M, Block]):
    """Keeps for reuse the blocks that recent calls needed, up to `limit` bytes, idle or not.

    A new block displaces as many idle bytes, so the pool holds no more than was in use at
    once, and a block that lies idle for long is dropped. Each leaves a ghost entry, as in an
    ARC cache. A request that finds one shows a loop over several sizes: it borrows
    a block of up to twice its size, or gets one that nothing displaces, and the pool learns
    to wait for as long as that loop takes.

    Freeing runs no Python, since Python drops any exception in a finaliser, Ctrl-C
    included. It takes no lock either: every step on its containers is atomic, and a block
    belongs to the thread that takes its lease out of `_leases`.
    """

    def __init__(self, limit: int, max_block: int = sys.maxsize) -> None:
        self.limit, self.max_block, self.pooled_bytes = limit, max_block, 0
        self._leases: dict[int, _Lease] = {}  # by id, the oldest first
        # Both are by size.
        self._idle: defaultdict[int, list[_Lease]] = defaultdict(list)
        self._ghosts: defaultdict[int, list[_Lease]] = defaultdict(list)
        self._now, self._idle_time, self._next_sweep = 0, MIN_IDLE_TIME, MIN_IDLE_TIME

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
        self._now = now = self._now + 1
        try:
            last = self._idle[size].pop()  # held, so that no other lease gets its id
            entry = self._leases.pop(id(last)).entry
        except LookupError:
            entry = self._borrowed(size) or self._new_entry(size)
        memory = wrap(entry.block)
        if entry.size <= self.limit:
            lease = _Lease(memory, self._idle[entry.size].append)
            lease.entry, entry.lent_at = entry, now
            if entry.size > size:
                lease.ghost = _Lease(memory, self._ghosts[size].append)
                lease.ghost.entry = _Entry(None, size, lent_at=now)
            self._leases[id(lease)] = lease
        if now >= self._next_sweep:
            self._sweep()
        counters.allocations += 1
        counters.allocated_bytes += nbytes
        return memory

    def trim(self) -> None:
        self._leases.clear()
        self.pooled_bytes = 0
        self._idle_time, self._next_sweep = MIN_IDLE_TIME, self._now + MIN_IDLE_TIME
        for leases in (*self._idle.values(), *self._ghosts.values()):
            leases.clear()

    def new_block(self, size: int) -> Block:
        try:
            return self.create_block(size)
        except MemoryError:
            self.trim()
        return self.create_block(size)

    def _borrowed(self, size: int) -> _Entry | None:
        """Returns a larger idle block. It takes a ghost, so that kept results cannot take all."""
        if size >= LARGE_BYTES and self._ghosts[size]:
            larger = size
            while (larger := size_class(larger + 1)) <= 2 * size:
                if (idle := self._idle[larger]) and self._take_ghost(size):
                    with suppress(LookupError):
                        last = idle.pop()
                        return self._leases.pop(id(last)).entry
        return None

    def _new_entry(self, size: int) -> _Entry:
        is_recurring = self._take_ghost(size)
        if size >= LARGE_BYTES:
            self._displace(size, is_recurring)
        entry = _Entry(self.new_block(size), size, is_recurring)
        if size <= self.limit:
            self.pooled_bytes += size
            leases = self._leases
            while leases and (
                self.pooled_bytes > self.limit or len(leases) >= MAX_BLOCKS
            ):
                # Another thread may be at it too.
                with suppress(RuntimeError, StopIteration):
                    self._drop(next(iter(leases.values())))
        return entry

    def _take_ghost(self, size: int) -> bool:
        """Whether a recent block of this size was dropped."""
        with suppress(IndexError):
            interval = self._now - self._ghosts[size].pop().entry.lent_at
            if interval <= MAX_IDLE_TIME:
                self._idle_time = min(max(self._idle_time, 2 * interval), MAX_IDLE_TIME)
                return True
        return False

    def _displace(self, size: int, is_recurring: bool) -> None:
        """A recurring block displaces only those for which it can be borrowed."""
        wanted = size
        for lease in sorted(self._idle_leases(), key=attrgetter("entry.lent_at")):
            entry = lease.entry
            can_serve = max(size // 2, LARGE_BYTES) <= entry.size < size
            if wanted > 0 and (can_serve if is_recurring else not entry.is_recurring):
                wanted -= entry.size
                self._drop(lease)

    def _sweep(self) -> None:
        # The more blocks there are, the rarer it is, so that it adds little to each request.
        self._next_sweep = self._now + MIN_IDLE_TIME + 4 * len(self._leases)
        for lease in self._idle_leases():
            if self._now - lease.entry.lent_at > self._idle_time:
                self._drop(lease)

    def _idle_leases(self) -> list[_Lease]:
        return [lease for lease in [*self._leases.values()] if lease() is None]

    def _drop(self, lease: _Lease) -> None:
        """Forgets a block. One that is in use then goes with its memory."""
        if self._leases.pop(id(lease), None) is None:
            return
        entry = lease.entry
        entry.block = None
        self.pooled_bytes -= entry.size
        if lease() is None:
            with suppress(ValueError):
                self._idle[entry.size].remove(lease)
            self._ghosts[entry.size].append(lease)


def size_class(nbytes: int) -> int:
    """Rounds up to one of eight sizes in each doubling."""
    step = 1 << (nbytes.bit_length() - 4)
    return ceil_divide(nbytes, step) * step
