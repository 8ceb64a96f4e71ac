"""Locks that a forked child can use."""

import threading
from contextlib import AbstractContextManager
from types import SimpleNamespace

from .system import around_forks


def fork_safe_lock() -> AbstractContextManager[bool]:
    """A lock that a fork waits for, so that a child inherits nothing half done."""
    lock = threading.RLock()
    around_forks(
        before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
    )
    return lock


# Whether this process was forked after lanefuse was imported.
forks = SimpleNamespace(is_child=False)
around_forks(after_in_child=lambda: setattr(forks, "is_child", True))
