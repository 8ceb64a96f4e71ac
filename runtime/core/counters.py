"""Running totals, behind `alloc_stats` and `cache_stats`."""

import ctypes
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Counters(ctypes.Structure):
    """The process's totals. Native code adds to them too, by their positions."""

    _NAMES = "allocations", "allocated_bytes", "compiles", "hits", "tunings"
    _fields_ = [(name, ctypes.c_int64) for name in _NAMES]


counters = Counters()


def counted(allocate: Callable[[], T], nbytes: int) -> Callable[[], T]:
    def allocate_and_count() -> T:
        memory = allocate()
        counters.allocations += 1
        counters.allocated_bytes += nbytes
        return memory

    return allocate_and_count
