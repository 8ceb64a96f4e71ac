"""The arrays that exported functions captured, as they are at the time."""

import numpy as np

from ...backends.devices import backend_for
from ...backends.packaging.contract import ALIGNMENT
from ...core.symbols import specialised, symbols_in
from ...ir.graph import Access
from .specialisations import Specialisation
from .weights import Weights

# A compiler would take minutes over more.
MAX_BYTES = 64 << 20


class Pool:
    """Strings of bytes, end to end, each held once."""

    def __init__(self, alignment: int = 1) -> None:
        self.bytes, self._alignment = bytearray(), alignment
        self._starts: dict[bytes, int] = {}

    def place(self, data: bytes) -> int:
        if data not in self._starts:
            self.bytes += bytes(-len(self.bytes) % self._alignment)
            self._starts[data] = len(self.bytes)
            self.bytes += data
        return self._starts[data]


class Constants:
    def __init__(self, weights: Weights | None) -> None:
        self._weights, self.pool = weights, Pool(ALIGNMENT)

    def places(self, made: Specialisation, first_slot: int) -> dict[int, str]:
        """The address of each captured slot that the specialisation reads."""
        reads: dict[int, list[Access]] = {}
        for instruction in made.graph.instructions:
            for access in instruction.reads():
                if access.slot >= first_slot and not made.graph.slots[access.slot]:
                    reads.setdefault(access.slot, []).append(access)
        used = {slot for step in made.plan.steps for slot in step.slots}
        return {
            slot: self._place(made.rest[slot - first_slot], reads[slot])
            for slot in sorted(reads.keys() & used)
        }

    def _place(self, memory: object, reads: list[Access]) -> str:
        address = memory.ctypes.data if isinstance(memory, np.ndarray) else 0
        if offset := self._weights and self._weights.offset_of(address):
            return f"weights(call.host) + {offset}"
        return f"constants(call.host) + {self._add(memory, reads)}"

    def _add(self, memory: object, reads: list[Access]) -> int:
        allocator = backend_for(reads[0].layout.device).allocator
        if isinstance(memory, np.ndarray) and any(True for _ in symbols_in(reads)):
            bounds = np.lib.array_utils.byte_bounds(memory)
            ends = [bound - allocator.address(memory) for bound in bounds]
        else:
            spans = (read.offset + end for read in reads for end in read.layout.span())
            ends = [*map(specialised, spans)]
        low, high = min(ends), max(ends)
        if len(self.pool.bytes) + high - low > MAX_BYTES:
            raise ValueError(
                f"export: the function captures over {MAX_BYTES >> 20} MiB of arrays; pass the large ones as arguments"
            )
        data = allocator.copy_out(allocator.advance(memory, low), high - low).tobytes()
        return self.pool.place(data) - low
