"""Locks that a forked child can use."""

import os
import threading
from contextlib import AbstractContextManager
from types import SimpleNamespace


def fork_safe_lock() -> AbstractContextManager[bool]:
    """A fork waits for it, so that a child inherits nothing half done."""
    lock = threading.RLock()
    os.register_at_fork(
        before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
    )
    return lock


# Of a fork that came after lanefuse was imported.
forks = SimpleNamespace(is_child=False)
os.register_at_fork(after_in_child=lambda: setattr(forks, "is_child", True))
