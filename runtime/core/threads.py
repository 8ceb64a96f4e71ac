"""How many threads a CPU kernel may use. It loads no compiler, so that asking is cheap."""

import ctypes
import operator
import os

import threadpoolctl

from . import cgroups

MAX_THREADS = 1024

# Native code reads the count here. It is 0 until it is first wanted.
setting = ctypes.c_int64()


def thread_count() -> int:
    if not setting.value:
        setting.value = _initial_count()
    return setting.value


def set_num_threads(count: int) -> None:
    """Set how many threads a CPU kernel may use, the calling one included."""
    if not 1 <= operator.index(count) <= MAX_THREADS:
        raise ValueError(
            f"the thread count must be from 1 to {MAX_THREADS}, not {count}"
        )
    setting.value = count


def _initial_count() -> int:
    if ours := os.environ.get("LANEFUSE_NUM_THREADS", "").strip():
        if not ours.isdecimal() or not 1 <= int(ours) <= MAX_THREADS:
            raise ValueError(
                f"LANEFUSE_NUM_THREADS must be from 1 to {MAX_THREADS}, not {ours!r}"
            )
        return int(ours)
    # OpenMP takes a count for each level of nesting, and ignores a bad setting.
    outermost = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    openmp_count = int(outermost) if outermost.isdecimal() else 0
    return min(openmp_count or _available_cores(), MAX_THREADS)


def _available_cores() -> int:
    has_affinity = hasattr(os, "sched_getaffinity")
    cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    return min([cores, *cgroups.cpu_quotas()])


class _Controller(threadpoolctl.LibController):  # type: ignore[misc]
    """Puts the count under `threadpool_limits`, and in `threadpool_info`."""

    user_api = internal_api = "lanefuse"
    # threadpoolctl knows a pool by a loaded library. Ours is in none, and this is always there.
    filename_prefixes = ("_ml_dtypes_ext",)

    def get_num_threads(self) -> int:
        return thread_count()

    def set_num_threads(self, count: int) -> None:
        set_num_threads(min(max(count, 1), MAX_THREADS))

    def get_version(self) -> None:
        return None


threadpoolctl.register(_Controller)
