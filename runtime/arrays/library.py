"""What lanefuse knows of a kind of array. The base class is that of its own tensors."""

from collections.abc import Callable, Hashable, Sequence

from lanefuse.generated.link import Array

from ..backends.allocator import Memory
from ..backends.pointer import Owner, Pointer
from ..core.dtypes import DType
from ..core.layout import Layout
from ..core.rules import STANDARD, Rules
from .tensor import Tensor, first_element, layout_of, parts_of

# A function, the index of the array that it takes if any, and the object that it must return.
Condition = tuple[Callable[..., object], int | None, object]


class Library:
    # The owner of the pool that its calls' buffers come from, if not the device's.
    owner: Owner | None = None
    has_scalars = False  # whether it gives them in place of 0-d results
    is_torch = False
    tensor_class = Tensor  # of a traced tensor that stands for one of its arrays

    def rules(self) -> Rules:
        """The rules that promote its arrays, under its present settings."""
        return STANDARD

    def as_tensor(self, array: object) -> Tensor:
        """A tensor over the array's memory."""
        tensor = array[0] if isinstance(array, tuple) else array
        assert isinstance(tensor, Tensor)
        return tensor

    def describe(self, array: object) -> tuple[Hashable, Memory]:
        """A key that determines the array's layout, and its first element. Each call asks."""
        tensor = self.as_tensor(array)
        return layout_of(tensor), first_element(tensor)

    def memory_of(self, array: object) -> Memory:
        """The first element of an array that is known to meet `conditions`."""
        return self.describe(array)[1]

    def state(self, array: object) -> Hashable:
        """A key that changes if the array is resized, reshaped or moved in place."""
        return None

    def conditions(self, arrays: Sequence[object]) -> list[Condition] | None:
        """What a launch script for these arrays must check, or None if it can have none."""
        return []

    def product_dtype(self, dtype: DType, device: str) -> DType:
        """The dtype that such matrices are multiplied in, which torch's autocast changes."""
        return dtype

    def wrap(self, tensor: Tensor) -> Array:
        """Converts a result to this library's kind of array."""
        if type(memory := parts_of(tensor)[0]) is Pointer and memory.owner:
            memory.owner.keep(memory)
        return tensor

    def wrapper(self, layout: Layout) -> Callable[[Memory], object]:
        """A function that wraps a whole buffer that the call allocated."""
        wrap, nbytes = self.wrap, layout.nbytes
        if type(self).wrap is Library.wrap:
            return lambda memory: Tensor(memory, layout, 0, nbytes)
        return lambda memory: wrap(Tensor(memory, layout, 0, nbytes))


TENSORS = Library()


def unchanged(memory: Memory) -> object:
    """Wraps memory that is the caller's kind of array already."""
    return memory
