"""Takes a panel's columns through the sweeps of one chunk."""

from dataclasses import dataclass, field

from ....planner.stages import Along, Nested
from ..ir import ZERO, Value, Values, i64
from .addressing import Cursor, Side
from .arguments import Arguments
from .blocking import PITCH
from .packing import Pack
from .sweeps import sweeps_of
from .tiles import Tiles

_TERMS_AHEAD = 32
# The vectors that go through a sweep together if they share a total. Each has a register for its own.
_GROUP_VECTORS = 8


@dataclass
class _Vector:
    column: Value
    at: Cursor
    # The totals of the sweeps so far, and what the depth does not change.
    known: Values = field(default_factory=dict)


class Sweeper:
    def __init__(
        self,
        arguments: Arguments,
        nested: Nested,
        depth: Side,
        columns: int,
        inner: list[tuple[Tiles, Value]],
        right: Pack | None,
    ) -> None:
        """It reads the `inner` contractions' totals, and its last sweep makes a `right` side."""
        frame, reader = arguments.frame, arguments.reader
        self._ir, self._vectors, self._reader = frame.ir, frame.vectors, reader
        self._varies, self._depth = nested.varies, depth
        self._inner, self._right = inner, right
        self._levels, self._bodies, kept, loads, self._shared = sweeps_of(nested)
        totals = [x for level in self._levels for x in level]
        self._kept, self._loads, self.totals = (
            Pack(frame, reader, nested.product, reader.columns, i64(lines), columns, x)
            for x, lines in ((kept, PITCH), (loads, PITCH), (totals, 1))
        )
        shares_some = 0 < len(self._shared.intersection(totals)) < len(totals)
        most = min(columns, _GROUP_VECTORS * frame.vectors.width)
        self._group_columns = most if shares_some else 0

    def run(self, pointers: Values, columns: Value, terms: Value) -> None:
        """Leaves each column's totals in `totals`."""
        ir, width, first = self._ir, self._vectors.width, ZERO
        self._loads.fill({}, pointers, columns, self._depth, terms)

        def take(columns: list[Value], rest: Value | None) -> None:
            tail = self._vectors.tail(rest) if rest else None
            at_column = self._reader.at_column
            group = [_Vector(x, at_column(pointers, x, tail)) for x in columns]
            for number in range(len(self._bodies)):
                self._sweep(number, group, terms)
            for vector in group:
                self.totals.put(vector.known, ZERO, vector.column)

        if span := self._group_columns:
            with ir.loop("group", first, ir.sub(columns, span - 1), span) as whole:
                take([ir.add(whole.index, x) for x in range(0, span, width)], None)
            first = whole.index
        with ir.loop("vector", first, columns, width) as single:
            take([single.index], ir.sub(columns, single.index))

    def _sweep(self, number: int, group: list[_Vector], terms: Value) -> None:
        """The first vector computes what the group shares, and the others take that from it."""
        reader, body, level = self._reader, self._bodies[number], self._levels[number]
        fixed = [x for x in body if Along.DEPTH not in self._varies[x]]
        for vector in group:
            known = vector.known | self._shared_of(group[0].known)
            vector.known = reader.compute(fixed, known, vector.at)
        cells = [
            (place, x)
            for place in range(len(group))
            for x in level
            if not (place and x in self._shared)
        ]
        empty = [reader.lanes.identity(reader.nodes[x]) for _, x in cells]
        with self._ir.loop("sweep", ZERO, terms, 1, empty) as term:
            made = [self._term(number, group[0], term.index, {})]
            shared = self._shared_of(made[0])
            made += (self._term(number, x, term.index, shared) for x in group[1:])
            term.carried = [
                reader.lanes.step(reader.nodes[x], total, made[place])
                for (place, x), total in zip(cells, term.carried, strict=True)
            ]
        for (place, x), total in zip(cells, term.carried, strict=True):
            for vector in group if x in self._shared else [group[place]]:
                vector.known[x] = total

    def _term(
        self, number: int, vector: _Vector, term: Value, shared: Values
    ) -> Values:
        """Computes a sweep's nodes at one term, and keeps those that are read later."""
        reader, body, column = self._reader, self._bodies[number], vector.column
        earlier = {x for body in self._bodies[:number] for x in body}
        given = self._loads.get(term, column)
        for tiles, totals in self._inner:
            given |= tiles.load(totals, term, column)
        kept = self._kept.place(term, column)
        given |= self._kept.load({x: kept[x] for x in kept if x in earlier})
        pointers = self._depth.moved(reader.read_by(body, vector.at.pointers), term)
        reader.prefetch(pointers, self._depth, _TERMS_AHEAD)
        at = Cursor(pointers, vector.at.tail)
        made = reader.compute(body, vector.known | given | shared, at)
        new = (x for x in kept if x in body and x not in earlier and x not in shared)
        self._kept.store(made, {x: kept[x] for x in new})
        if self._right and body is self._bodies[-1]:
            self._right.put(made, term, column)
        return made

    def _shared_of(self, values: Values) -> Values:
        return {x: value for x, value in values.items() if x in self._shared}
