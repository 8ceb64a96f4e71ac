"""Finds, on each call, which of the caller's buffers overlap one that is written."""

from collections.abc import Mapping, Sequence

from ..backends.allocator import Memory
from ..backends.devices import backend_for
from ..backends.pointer import Pointer
from ..core.layout import Layout
from ..core.symbols import sym_max, sym_min
from ..ir.graph import Graph
from ..planner.hazards import Alias


class WriteGuard:
    """Checks the caller's buffers before a graph that writes some of them runs."""

    @classmethod
    def of(cls, graph: Graph) -> "WriteGuard | None":
        """The graph's guard, or None if it writes none of the caller's buffers."""
        for instruction in graph.instructions:
            updated = () if instruction.defines else instruction.results
            if any(not graph.slots[view.slot] for view in updated):
                return cls(graph)
        return None

    def __init__(self, graph: Graph) -> None:
        extents: dict[int, tuple[int, int, str]] = {}
        for instruction in graph.instructions:
            for slot, offset, layout in (*instruction.results, *instruction.reads()):
                if graph.slots[slot] is None and layout.size:
                    low, high = (offset + end for end in layout.span())
                    lowest, highest, _ = extents.get(slot, (low, high, ""))
                    low, high = sym_min(low, lowest), sym_max(high, highest)
                    extents[slot] = low, high, layout.device
        self._extents = [
            (slot, backend_for(device).allocator.address, low, high)
            for slot, (low, high, device) in extents.items()
        ]
        self.written = {
            slot: (backend_for(layout.device).allocator, layout.unbroadcast())
            for instruction in graph.instructions
            for slot, _, layout in instruction.results
            if graph.slots[slot] is None
        }

    def widen(
        self, layouts: Mapping[int, Layout], aliases: Sequence[Alias] = ()
    ) -> None:
        """Takes the whole of each slot's array to be touched, which needs less arithmetic on symbols."""
        spans = {slot: layout.span() for slot, layout in layouts.items()}
        for slot, root, distance in aliases:
            (low, high), (lowest, highest) = spans[slot], spans[root]
            spans[root] = sym_min(low + distance, lowest), sym_max(
                high + distance, highest
            )
        self._extents = [
            (slot, address_of, *spans.get(slot, (low, high)))
            for slot, address_of, low, high in self._extents
        ]

    def announce(self, values: Sequence[Memory]) -> None:
        """Tells the libraries whose memory is about to be written."""
        for slot in self.written:
            if type(memory := values[slot]) is Pointer and memory.owner:
                memory.owner.note_writes(memory.holder)

    def admits(self, *values: Memory) -> bool:
        """Whether no buffers overlap. If so, this announces the writes."""
        if self.check(values):
            return False
        self.announce(values)
        return True

    def spans(self) -> dict[int, tuple[int, int]]:
        """The range of byte offsets that is touched in each of the caller's buffers."""
        return {slot: (low, high) for slot, _, low, high in self._extents}

    def check(self, values: Sequence[Memory]) -> tuple[Alias, ...]:
        """Finds the buffers that overlap a written one. Raises if that is read-only."""
        for slot, (allocator, layout) in self.written.items():
            allocator.check_writable(values[slot], layout)
        spans = []
        for slot, address_of, low, high in self._extents:
            address = address_of(values[slot])
            spans.append((address + low, address + high, slot, address))
        spans.sort()

        aliases: list[Alias] = []
        first, reach = 0, None
        for index, (low, high, _, _) in enumerate(spans):
            if reach is None or low >= reach:
                if index - first > 1:
                    aliases += self._merge(spans[first:index])
                first, reach = index, high
            elif high > reach:
                reach = high
        if len(spans) - first > 1:
            aliases += self._merge(spans[first:])
        return tuple(aliases)

    def _merge(self, chain: list[tuple[int, int, int, int]]) -> list[Alias]:
        """Addresses a chain of overlapping buffers from one of them that is written."""
        addresses = {slot: address for _, _, slot, address in chain}
        root = min(addresses.keys() & self.written.keys(), default=None)
        if root is None:
            return []
        start = addresses.pop(root)
        return [Alias(slot, root, at - start) for slot, at in addresses.items()]
