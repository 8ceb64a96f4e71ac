"""Memory that is known by its address: CUDA's, and torch's on any device."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Protocol

from ..core.host import HostArray
from ..core.layout import Layout


class Owner(Protocol):
    """A library that tracks its memory, and on a GPU has a stream and a pool of its own."""

    def stream(self, device_index: int) -> int: ...
    def allocator(self, layout: Layout) -> Callable[[], "Pointer"]: ...
    def note_writes(self, *arrays: object) -> None: ...
    def thread_count(self) -> int: ...

    def library_path(self) -> str | None:
        """The path of the native code that leads to its threads, or None if that is built in."""

    def keep(self, pointer: "Pointer") -> None:
        """Lets a pointer outlast the call that it was made for."""

    def follow(self, pointer: "Pointer") -> None:
        """Updates the address, since the owner may have moved the memory."""

    def pin(self, pointer: "Pointer") -> None:
        """Keeps the memory where it is from now on."""

    def view(self, pointer: "Pointer", offset: int, layout: Layout) -> object:
        """Returns some of its memory as one of its arrays, or None if it has no such view."""

    def of_host(self, array: HostArray) -> object:
        """Returns any memory on the host as one of its arrays."""

    def call(
        self,
        function: Callable[..., object],
        arguments: list[object],
        attrs: Sequence[object],
        out: object,
    ) -> bool:
        """Runs an external op's form for this library. False if it lacks these dtypes."""


class Pointer:
    __slots__ = ("address", "distance", "holder", "is_copy", "owner", "watch")

    def __init__(
        self, address: int, holder: object, owner: Owner | None = None
    ) -> None:
        self.address = address
        self.holder = holder  # keeps the memory alive
        self.owner = owner  # None where CuPy's stream orders its use
        self.distance = 0  # from an owned holder's first element
        self.watch: object = None  # the owner's, once it is kept
        self.is_copy = False  # of the caller's array, which a write would then miss

    # A launch on the CPU reads this. It runs no Python, so no signal can make it fail.
    __index__ = property(attrgetter("address.__index__"))

    def advanced(self, offset: int) -> "Pointer":
        holder = self.holder if self.owner else self
        moved = Pointer(self.address + offset, holder, self.owner)
        moved.distance = self.distance + offset
        moved.is_copy, moved.watch = self.is_copy, self.watch
        return moved
