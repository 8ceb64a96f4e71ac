"""What a trace took from its surroundings, and so depends on beyond its arguments."""

import functools
from collections.abc import Callable, Hashable

import numpy as np

from ..arrays import interop
from ..arrays.foreign import root_of
from ..arrays.tensor import Tensor, parts_of
from ..backends.allocator import Memory
from ..backends.pointer import Pointer


class Assumptions(list[tuple[Callable[[], Hashable], Hashable]]):
    """Functions, each with the value that it gave when the trace was made."""

    def hold(self) -> bool:
        """Whether each still gives its value. Raises if an array would now be refused."""
        for ask, answer in self:  # noqa: SIM110  (a generator would double the time)
            if ask() != answer:
                return False
        return True

    def add(self, ask: Callable[[], Hashable]) -> None:
        self.append((ask, ask()))

    def add_array(self, array: object) -> None:
        library = interop.library_of(array)
        if library and (state := library.state(array)):
            self.append((functools.partial(library.state, array), state))

    def add_memory(self, memory: Memory) -> None:
        """Assumes that a tensor's memory stays put, though it may be a resizable array's."""
        if isinstance(memory, np.ndarray) and root_of(memory).flags.owndata:
            self.add_array(memory)
        elif isinstance(memory, Pointer) and memory.owner:
            self.add(functools.partial(memory.owner.follow, memory))


def can_shrink(tensor: Tensor) -> bool:
    """Whether the tensor shares an array that `resize(refcheck=False)` could shrink."""
    memory = parts_of(tensor)[0]
    return type(memory) is np.ndarray and memory.flags.owndata


def check_inside_its_array(tensor: Tensor) -> None:
    memory, layout, offset = parts_of(tensor)
    if can_shrink(tensor) and layout.size and offset + layout.span()[1] > memory.nbytes:  # type: ignore[attr-defined]
        raise ValueError("the NumPy array that a tensor shares has been shrunk")
