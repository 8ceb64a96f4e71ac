"""CUDA memory, which may belong to lanefuse, to CuPy or to another library."""

from typing import Any, Protocol

from ..core.layout import Layout


class Owner(Protocol):
    """A library with a current stream and a memory pool of its own."""

    def stream(self, device_index: int) -> int: ...
    def allocate(self, layout: Layout) -> "Pointer": ...


class Pointer:
    __slots__ = ("address", "holder", "owner")

    def __init__(self, address: int, holder: Any, owner: Owner | None = None) -> None:
        self.address = address
        self.holder = holder  # keeps the memory alive
        self.owner = owner  # None where CuPy's stream orders its use
