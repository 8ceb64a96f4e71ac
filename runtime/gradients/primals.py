"""The values that a function computed in its forward pass, for the backward pass."""

from collections.abc import Callable

from ..ir.graph import Access, Blocks, Index, Kind, Lookup, Scalar, Source
from ..tracing.recorder import Recorder
from .tape import Tape, slots_in


class Primals:
    """Finds forward values in the tape's trace or a later one, and recomputes any not kept."""

    def __init__(
        self, tape: Tape, recorder: Recorder, find: Callable[[int], int | None]
    ) -> None:
        """`find` gives the recorder's slot for one of the tape's, if that was kept."""
        self._tape, self._recorder, self._find = tape, recorder, find
        self._places: dict[int, int] = {}

    def of(self, source: Source | None) -> Source | None:
        ahead = [*slots_in([source])]
        while ahead:
            if (slot := ahead[-1]) not in self._places:
                ahead += self._fetch(slot)
            else:
                ahead.pop()
        return self._moved(source)

    def _fetch(self, slot: int) -> list[int]:
        """Gives a slot its place, or else lists the slots that need one first."""
        if (place := self._find(slot)) is not None:
            self._places[slot] = place
            return []
        entry = self._tape.producers[slot]
        reads, views = slots_in(entry.operands), entry.instruction.results
        if missing := [read for read in reads if read not in self._places]:
            return missing
        made, layouts = {view.slot for view in views}, self._tape.recorder.slots
        fresh = {old: self._recorder.new_slot(layouts[old]) for old in made}
        if slot in self._tape.recorder.copies:
            self._recorder.copies.add(fresh[slot])
        results = tuple([view._replace(slot=fresh[view.slot]) for view in views])
        operands = tuple(map(self._moved, entry.operands))
        again = entry.instruction._replace(operands=operands, results=results)
        self._recorder.add(again)
        for old, new in fresh.items():
            self._places.setdefault(old, new)
        return []

    def _moved(self, source: Source | None) -> Source | None:
        if isinstance(source, Lookup):
            indices = (Index(self._view(view), *axis) for view, *axis in source.indices)
            return Lookup(self._view(source.first), tuple(indices))
        if isinstance(source, Blocks):
            return source.moved_to(self._view(source.first))
        if isinstance(source, Access | Scalar):
            return source._replace(slot=self._places[source.slot])
        return source

    def _view(self, access: Access) -> Access:
        return access._replace(slot=self._places[access.slot])


def in_its_trace(tape: Tape) -> Primals:
    def find(slot: int) -> int | None:
        # Keeping a carry's states would keep all its segments' in memory at once.
        producer = tape.producers.get(slot)
        is_state = producer and producer.instruction.kind is Kind.CARRY
        return None if is_state or slot in tape.recorder.dropped else slot

    return Primals(tape, tape.recorder, find)


def afterwards(tape: Tape, recorder: Recorder, saved: dict[int, int]) -> Primals:
    """The primals in a later trace. `saved` gives its slots for some of the tape's."""

    def find(slot: int) -> int | None:
        value = tape.recorder.values[slot]
        if slot in saved or value is None:
            return saved.get(slot)
        return recorder.new_slot(None, value)

    return Primals(tape, recorder, find)
