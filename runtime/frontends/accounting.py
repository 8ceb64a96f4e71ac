"""What the runtime has allocated and compiled, and giving it back."""

from dataclasses import asdict, dataclass

from ..backends.devices import open_backends
from ..core import bounded
from ..core.counters import counters


@dataclass(frozen=True)
class _Stats:
    """Counts that can be read as attributes or as keys."""

    def __getitem__(self, name: str) -> int:
        return int(asdict(self)[name])

    def keys(self) -> list[str]:
        return list(asdict(self))


@dataclass(frozen=True)
class AllocStats(_Stats):
    """What `alloc_stats` gives."""

    count: int
    bytes: int


@dataclass(frozen=True)
class CacheStats(_Stats):
    """What `cache_stats` gives."""

    compiles: int
    hits: int
    tunings: int = 0  # which some stored pickles lack


def alloc_stats() -> AllocStats:
    """The tensor buffers asked for so far, whether or not a pool had them ready."""
    return AllocStats(counters.allocations, counters.allocated_bytes)


def cache_stats() -> CacheStats:
    """Kernels compiled, launches that found theirs compiled, and hot kernels compiled again."""
    return CacheStats(counters.compiles, counters.hits, counters.tunings)


def empty_cache() -> None:
    """Release idle pooled memory, and every kernel that no trace handle is using."""
    bounded.forget_all()
    for backend in open_backends():
        backend.allocator.trim()
