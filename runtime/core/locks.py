"""Locks that a forked child can use."""

import threading
from contextlib import AbstractContextManager
from types import SimpleNamespace

from .system import around_forks


def fork_safe_lock() -> AbstractContextManager[bool]:
    """A fork waits for it, so that a child inherits nothing half done."""
    lock = threading.RLock()
    around_forks(
        before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
    )
    return lock


# Of a fork that came after lanefuse was imported.
forks = SimpleNamespace(is_child=False)
around_forks(after_in_child=lambda: setattr(forks, "is_child", True))
