"""What lanefuse knows of a kind of array. The base class is that of its own tensors."""

from collections.abc import Callable, Hashable
from typing import Any

from ..backends.allocator import Memory
from ..backends.devices import reserve
from ..core.layout import Layout
from .tensor import Tensor


class Library:
    def as_tensor(self, array: Any) -> Tensor:
        """A tensor over the array's memory."""
        tensor: Tensor = array
        return tensor

    def describe(self, array: Any) -> tuple[Hashable, Memory]:
        """For every call: something that determines the layout, and the first element."""
        tensor = self.as_tensor(array)
        return tensor._layout, tensor._pointer()

    def wrap(self, tensor: Tensor) -> Any:
        """A result, as the caller gets it."""
        return tensor

    def reserve(self, layout: Layout) -> Callable[[], Memory]:
        """As an allocator's, for the buffers of this library's calls."""
        return reserve(layout)

    def wrapper(self, layout: Layout) -> Callable[[Memory], Any]:
        """A function that wraps a whole buffer from `reserve`."""
        wrap, nbytes = self.wrap, layout.nbytes
        if type(self).wrap is Library.wrap:
            return lambda memory: Tensor(memory, layout, 0, nbytes)
        return lambda memory: wrap(Tensor(memory, layout, 0, nbytes))


TENSORS = Library()


def unchanged(memory: Memory) -> Any:
    """The wrapper of memory that is the caller's kind of array already."""
    return memory
