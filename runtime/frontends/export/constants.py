"""The arrays that exported functions captured, as they are at the time."""

import numpy as np

from ...backends.devices import backend_for
from ...backends.packaging.contract import ALIGNMENT
from ...core.symbols import specialised, symbols_in
from ...ir.graph import Access
from .specialisations import Specialisation

# A compiler would take minutes over more.
MAX_BYTES = 64 << 20


class Constants:
    def __init__(self) -> None:
        self.bytes = bytearray()
        self._starts: dict[bytes, int] = {}

    def places(self, made: Specialisation, first_slot: int) -> dict[int, str]:
        """The address of each captured slot that the specialisation reads."""
        reads: dict[int, list[Access]] = {}
        for instruction in made.graph.instructions:
            for each in instruction.reads():
                if each.slot >= first_slot and not made.graph.slots[each.slot]:
                    reads.setdefault(each.slot, []).append(each)
        used = sorted(
            reads.keys() & {slot for step in made.plan.steps for slot in step.slots}
        )
        return {
            it: f"constants(call.host) + {self._add(made.rest[it - first_slot], reads[it])}"
            for it in used
        }

    def _add(self, memory: object, reads: list[Access]) -> int:
        allocator = backend_for(reads[0].layout.device).allocator
        if isinstance(memory, np.ndarray) and any(True for _ in symbols_in(reads)):
            ends = [
                it - allocator.address(memory)
                for it in np.lib.array_utils.byte_bounds(memory)
            ]
        else:
            ends = [
                specialised(each.offset + end)
                for each in reads
                for end in each.layout.span()
            ]
        low, high = min(ends), max(ends)
        if len(self.bytes) + high - low > MAX_BYTES:
            raise ValueError(
                f"export: the function captures over {MAX_BYTES >> 20} MiB of arrays; pass the large ones as arguments"
            )
        data = allocator.copy_out(allocator.advance(memory, low), high - low).tobytes()
        if data not in self._starts:
            self.bytes += bytes(-len(self.bytes) % ALIGNMENT)
            self._starts[data] = len(self.bytes)
            self.bytes += data
        return self._starts[data] - low
