"""The values that a function computed on its way forward, for the way back."""

from collections.abc import Callable

from ..ir.graph import Access, Blocks, Index, Lookup, Scalar, Source
from ..tracing.recorder import Recorder
from .tape import Tape, slots_in


class Primals:
    """In the tape's own trace, or in a later one. What was not kept is computed again."""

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
        """Gives it a place, or else lists the slots that need one first."""
        if (place := self._find(slot)) is not None:
            self._places[slot] = place
            return []
        entry = self._tape.producers[slot]
        if missing := [it for it in slots_in(entry.operands) if it not in self._places]:
            return missing
        made = {each.slot for each in entry.instruction.results}
        fresh = {
            it: self._recorder.new_slot(self._tape.recorder.slots[it]) for it in made
        }
        if slot in self._tape.recorder.copies:
            self._recorder.copies.add(fresh[slot])
        results = (it._replace(slot=fresh[it.slot]) for it in entry.instruction.results)
        operands = tuple(map(self._moved, entry.operands))
        self._recorder.add(
            entry.instruction._replace(operands=operands, results=tuple(results))
        )
        for old, new in fresh.items():
            self._places.setdefault(old, new)
        return []

    def _moved(self, source: Source | None) -> Source | None:
        if isinstance(source, Lookup):
            indices = (Index(self._view(it), *axis) for it, *axis in source.indices)
            return Lookup(self._view(source.first), tuple(indices))
        if isinstance(source, Blocks):
            return source.moved_to(self._view(source.first))
        if isinstance(source, Access | Scalar):
            return source._replace(slot=self._places[source.slot])
        return source

    def _view(self, access: Access) -> Access:
        return access._replace(slot=self._places[access.slot])


def in_its_trace(tape: Tape) -> Primals:
    recorder = tape.recorder
    return Primals(tape, recorder, lambda it: None if it in recorder.dropped else it)


def afterwards(tape: Tape, recorder: Recorder, saved: dict[int, int]) -> Primals:
    """`saved` gives the recorder's slots for some of the tape's. Others may have values."""

    def find(slot: int) -> int | None:
        value = tape.recorder.values[slot]
        if slot in saved or value is None:
            return saved.get(slot)
        return recorder.new_slot(None, value)

    return Primals(tape, recorder, find)
