"""Copies of other libraries' arrays, for when those may change before an op has read them."""

import numpy as np

from ..backends.allocator import Memory
from ..backends.devices import CPU, backend_for
from ..core.dtypes import uint8
from ..core.host import HostArray
from ..core.layout import Layout, contiguous


class Snapshot:
    def __init__(self, memory: Memory, layout: Layout) -> None:
        self._memory, self._layout = memory, layout
        self._allocator = backend_for(layout.device).allocator
        self._bytes = self._read()

    def is_current(self) -> bool:
        return np.array_equal(self._read(), self._bytes)

    def as_memory(self) -> Memory:
        """The copy in new memory, in the array's own layout."""
        allocator, layout = self._allocator, self._layout
        buffer = allocator.allocate(contiguous(self._bytes.shape, uint8, layout.device))
        allocator.copy_in(buffer, self._bytes)
        if layout.device == CPU:
            return allocator.native_array(buffer, -layout.span()[0], layout)
        return allocator.advance(buffer, -layout.span()[0])

    def _read(self) -> HostArray:
        low, high = self._layout.span()
        first = self._allocator.advance(self._memory, low)
        return self._allocator.copy_out(first, high - low)
