"""A graph as it is recorded: an outline, and apart from that, every size, stride and offset.

Calls that differ only in their shapes share an outline, so each adds little to what is
remembered, and most never need a `Graph` at all.
"""

import itertools
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..core.bounded import BoundedDict
from ..core.layout import Layout, Shape
from .graph import Access, Graph, Instruction, Lookup, Ramp, Scalar

MAX_OUTLINES = 1024

# A slot, or None for a ramp, and the number of a view.
Place = tuple[Any, int]
Operand = Place | Scalar | Lookup | None
# An Instruction's fields, with a place for each access or ramp, and a number for the domain.
Entry = tuple[Any, Any, Any, tuple[Operand, ...], Place, int, bool, int | None]
# An offset and a layout.
View = tuple[int, Layout]


@dataclass(frozen=True, eq=False)
class Outline:
    """Its tapes also agree on dtypes, devices and ranks, and on which shapes are equal or empty."""

    entries: tuple[Entry, ...]
    kept: frozenset[int]
    written: frozenset[int]
    writes_given: bool
    devices: tuple[str, ...]


class Tape(NamedTuple):
    outline: Outline
    views: tuple[View, ...]
    shapes: tuple[Shape, ...]
    slots: tuple[Layout | None, ...]

    def at(self, place: Place) -> Access | Ramp:
        slot, view = place
        return (
            Ramp(*self.views[view]) if slot is None else Access(slot, *self.views[view])
        )

    def graph(self) -> Graph:
        def source(operand: Any) -> Any:
            return self.at(operand) if type(operand) is tuple else operand

        instructions = [
            Instruction(
                op,
                attrs,
                lane,
                tuple(map(source, operands)),
                source(result),
                self.shapes[domain],
                defines,
                axis,
            )
            for op, attrs, lane, operands, result, domain, defines, axis in self.outline.entries
        ]
        return Graph(tuple(instructions), self.slots, self.outline.kept)


_outlines: BoundedDict[Hashable, Outline] = BoundedDict(MAX_OUTLINES)


class TapeWriter:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.slots: list[Layout | None] = []
        # These number their keys as they first see them.
        self.views: dict[View, int] = defaultdict(itertools.count().__next__)
        self.shapes: dict[Shape, int] = defaultdict(itertools.count().__next__)

    def tape(self, kept: frozenset[int]) -> Tape:
        entries, shapes = tuple(self.entries), self.shapes
        kinds = tuple(
            [
                (shapes[shape], dtype, device)
                for _, (shape, _, dtype, device) in self.views
            ]
        )
        forms = tuple([(len(shape), 0 in shape) for shape in shapes])
        key = entries, kept, kinds, forms, tuple(map(bool, self.slots))
        outline = _outlines.get(key)
        if outline is None:
            written = frozenset(slot for _, _, _, _, (slot, _), *_ in entries)
            writes_given = any(self.slots[slot] is None for slot in written)
            devices = tuple({device for *_, device in kinds})
            outline = _outlines.remember(
                key, Outline(entries, kept, written, writes_given, devices)
            )
        return Tape(outline, tuple(self.views), tuple(shapes), tuple(self.slots))
