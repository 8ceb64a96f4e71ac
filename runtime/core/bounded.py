"""A dict that forgets, for caches on the hot path."""

import contextlib
import weakref
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

_INSTANCES: "weakref.WeakValueDictionary[int, BoundedDict[Any, Any]]" = (
    weakref.WeakValueDictionary()
)


class BoundedDict(dict[K, V]):
    """Drops its oldest entry when full, which leaves a hit as cheap as a dict's."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        _INSTANCES[id(self)] = self

    def remember(self, key: K, value: V) -> V:
        self[key] = value
        while len(self) > self.limit:
            # Another thread may be evicting too.
            with contextlib.suppress(RuntimeError, KeyError, StopIteration):
                del self[next(iter(self))]
        return value


def forget_all() -> None:
    for reference in _INSTANCES.valuerefs():
        if cache := reference():
            cache.clear()
