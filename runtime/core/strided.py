"""All that a tensor holds. The CPU's launcher reads and makes these in native code."""

from ..backends.allocator import Memory
from .layout import Layout


class Strided:
    __slots__ = ("__weakref__", "_capacity", "_layout", "_memory", "_offset")

    _memory: Memory
    _layout: Layout
    _offset: int
    _capacity: int | None  # the bytes that it owns; None for a view


def tensor_type() -> type:
    """Tensor, which backends cannot import."""
    return Strided.__subclasses__()[0]
