"""Running totals, behind `alloc_stats` and `cache_stats`."""

import ctypes


class Counters(ctypes.Structure):
    """Native code counts in it too, by position."""

    _fields_ = [
        (name, ctypes.c_int64)
        for name in ("allocations", "allocated_bytes", "compiles", "hits")
    ]


counters = Counters()
