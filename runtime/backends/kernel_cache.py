"""Compiled kernels, keyed on their full structure."""

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from ..core.bounded import BoundedDict
from ..core.counters import counters
from ..core.locks import fork_safe_lock
from . import disk_cache

T = TypeVar("T")

MAX_KERNELS = 2048


class _Stopwatch(threading.local):
    microseconds = 0.0


# The time that this thread has spent compiling.
compile_time = _Stopwatch()

# Whatever launches a kernel holds it, so eviction never unloads one that is in use.
_kernels: BoundedDict[Hashable, Any] = BoundedDict(MAX_KERNELS)
compiling = fork_safe_lock()


def compiled(key: Hashable, compile: Callable[[], T], counts_hit: bool = True) -> T:
    """Returns a kernel, compiled now if it is new. A launch script counts its own hits."""
    kernel: T | None = _kernels.get(key)
    if kernel is None:
        with compiling:
            kernel = _kernels.get(key)
            if kernel is None:
                started, loads = time.perf_counter(), disk_cache.tally.hits
                kernel = compile()
                _kernels.remember(key, kernel)
                if disk_cache.tally.hits == loads:
                    compile_time.microseconds += (time.perf_counter() - started) * 1e6
                    counters.compiles += 1
                    return kernel
    counters.hits += counts_hit
    return kernel
