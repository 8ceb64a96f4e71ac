"""A dict of bounded size, for caches on the hot path."""

import contextlib
import weakref
from functools import partial
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

_INSTANCES: dict[int, "weakref.ref[BoundedDict[Any, Any]]"] = {}


class BoundedDict(dict[K, V]):
    """A cache that drops its oldest entry when full, so a hit is as cheap as a dict's."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        # A callback in Python could swallow a Ctrl-C.
        _INSTANCES[id(self)] = weakref.ref(self, partial(_INSTANCES.pop, id(self)))

    def remember(self, key: K, value: V) -> V:
        self[key] = value
        while len(self) > self.limit:
            # Another thread may be evicting too.
            with contextlib.suppress(RuntimeError, KeyError, StopIteration):
                del self[next(iter(self))]
        return value


def forget_all() -> None:
    for reference in list(_INSTANCES.values()):
        if cache := reference():
            cache.clear()
