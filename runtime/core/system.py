"""What differs between Linux, macOS and Windows."""

import ctypes
import mmap
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

IS_WINDOWS = sys.platform == "win32"


class PrivatePages(mmap.mmap):
    """Mapped memory that no file or other process shares."""


if sys.platform == "win32":
    MONOTONIC_CLOCK = 0

    def around_forks(**hooks: Callable[[], object]) -> None:
        """Does nothing, since Windows cannot fork."""

    def private_pages(size: int) -> mmap.mmap:
        return PrivatePages(-1, size)

    def memory_bytes() -> int:
        # A MEMORYSTATUSEX, which starts with its own size.
        status = (ctypes.c_uint64 * 8)(64)
        ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        return int(status[1])

    def is_ours(status: os.stat_result, alone: bool = False) -> bool:
        """Assumes so: Python cannot see who may write, and a user's profile is private."""
        return True

    def user_cache() -> Path:
        return Path(os.environ.get("LOCALAPPDATA") or "~/AppData/Local")

    def c_library() -> ctypes.CDLL:
        return ctypes.CDLL("ucrtbase")

    @contextmanager
    def default_float_environment() -> Iterator[None]:
        # The mask is _MCW_DN | _MCW_RC, and the default of each is 0.
        control, mask = c_library()["_controlfp"], 0x03000300
        found = control(0, 0)
        try:
            control(0, mask)
            yield
        finally:
            control(found, mask)

else:
    MONOTONIC_CLOCK = time.CLOCK_MONOTONIC

    def around_forks(**hooks: Callable[[], object]) -> None:
        os.register_at_fork(**hooks)

    def private_pages(size: int) -> mmap.mmap:
        """Maps memory that a forked child does not share, on huge pages if it can."""
        pages = PrivatePages(-1, size, mmap.MAP_PRIVATE)
        with suppress(AttributeError, OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)
        return pages

    def memory_bytes() -> int:
        return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")

    def is_ours(status: os.stat_result, alone: bool = False) -> bool:
        """Whether this user owns a file; and if `alone`, whether no other can write it."""
        return status.st_uid == os.getuid() and not (alone and status.st_mode & 0o022)

    def user_cache() -> Path:
        if sys.platform == "darwin":
            return Path("~/Library/Caches")
        return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache")

    def c_library() -> ctypes.CDLL:
        return ctypes.CDLL(None)

    @contextmanager
    def default_float_environment() -> Iterator[None]:
        library, found = c_library(), (ctypes.c_uint64 * 8)()  # room for any fenv_t
        is_apple = sys.platform == "darwin"
        default = library["_FE_DFL_ENV"] if is_apple else ctypes.c_void_p(-1)
        library.fegetenv(found)
        try:
            library.fesetenv(default)
            yield
        finally:
            library.fesetenv(found)


def ask_for_huge_pages(address: int, nbytes: int) -> None:
    """Advises Linux to back the whole pages of an untouched range with huge ones."""
    if sys.platform == "linux":
        skipped = -address % mmap.PAGESIZE
        length = (nbytes - skipped) & -mmap.PAGESIZE
        start, size = ctypes.c_void_p(address + skipped), ctypes.c_size_t(length)
        c_library().madvise(start, size, mmap.MADV_HUGEPAGE)
