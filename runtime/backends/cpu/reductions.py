"""Reductions along a row, in an order that follows from its length alone.

A row is cut into chunks. Within one, each lane of a few accumulators takes every so
manyth element, and the lanes are then combined pairwise. The chunks' results are
combined in the same way, as a row of their own.
"""

from collections.abc import Callable, Sequence

from ...ir.kernel import Kernel, Node
from .ir import ZERO, Value, i64
from .lanes import Lanes
from .target import Target
from .vectors import Tail

# Independent accumulators, to hide the latency of the combining op.
ACCUMULATORS = 4
# The most terms that one lane adds up in a chunk, which bounds its rounding error.
TERMS_PER_LANE = 256
# Along an outer axis, each column is a stream of its own, and a core follows few.
OUTER_CHUNK_COLUMNS = 64

# From some columns and their tail, if any, to the vector that each reduction takes at each.
Terms = Callable[[list[Value], Tail | None], list[list[Value]]]


def vector_columns(kernel: Kernel, target: Target) -> int:
    return 1 if kernel.across else target.width


def chunk_columns(kernel: Kernel, target: Target) -> int:
    columns = TERMS_PER_LANE * ACCUMULATORS * target.width
    return OUTER_CHUNK_COLUMNS if kernel.across else columns


class Reductions:
    def __init__(self, lanes: Lanes, nodes: Sequence[Node], width: int) -> None:
        """`width` is how many columns a vector covers."""
        self._width = width
        self._ir, self._vectors, self._lanes = lanes.vectors.ir, lanes.vectors, lanes
        self._reductions = [node.reduction for node in nodes]
        self._identities = [*map(lanes.identity, nodes)]

    def over(self, first: Value, last: Value, terms: Terms) -> list[Value]:
        """Returns each reduction of the columns from `first` up to `last`, in every lane."""
        ir, width, count = self._ir, self._width, len(self._reductions)

        def accumulators(carried: list[Value]) -> list[list[Value]]:
            starts = range(0, len(carried), count)
            return [carried[start : start + count] for start in starts]

        step = ACCUMULATORS * width
        stop = ir.sub(last, step - 1)
        initial = self._identities * ACCUMULATORS
        with ir.loop("reduce", first, stop, step, initial) as wide:
            offsets = range(0, step, width)
            columns = [ir.add(wide.index, offset) for offset in offsets]
            sums = map(self._combine, accumulators(wide.carried), terms(columns, None))
            wide.carried = [total for totals in sums for total in totals]
        pending = accumulators(wide.carried)
        while len(pending) > 1:
            pending = [*pending[2:], self._combine(*pending[:2])]

        with ir.loop("reduce.tail", wide.index, last, width, pending[0]) as rest:
            last_terms = self._last_terms(terms, rest.index, last)
            rest.carried = self._combine(rest.carried, last_terms)

        totals, distance = rest.carried, width
        while distance := distance // 2:
            partners = [lane ^ distance for lane in range(width)]
            theirs = [self._vectors.shuffle(total, partners) for total in totals]
            totals = self._combine(totals, theirs)
        return totals

    def over_short_rows(
        self, length: Value, terms: Terms, memory: Sequence[Value]
    ) -> list[Value]:
        """Reduces transposed rows, in the order that they would have had alone.

        Each reduction has memory for a vector of each lane that a row would have had.
        """
        ir, width = self._ir, self._vectors.width
        types = [identity.type for identity in self._identities]

        def places(lane: Value) -> list[Value]:
            return [ir.offset(start, lane, 8 * width) for start in memory]

        def store(totals: list[Value], lane: Value) -> None:
            for total, place in zip(totals, places(lane), strict=True):
                ir.store(total, place)

        def load(lane: Value) -> list[Value]:
            return [*map(ir.load, types, places(lane))]

        with ir.loop("terms", ZERO, length) as loop:
            lane = ir.binary("and", loop.index, width - 1)
            is_new = ir.compare("slt", loop.index, width)
            pairs = zip(self._identities, load(lane), strict=True)
            earlier = [ir.select(is_new, *pair) for pair in pairs]
            store(self._combine(earlier, terms([loop.index], None)[0]), lane)
        lanes = ir.minimum(length, width)
        with ir.loop("fold", i64(1), lanes) as loop:
            lane = ir.sub(lanes, loop.index)
            zeros = ir.value("i64", f"call i64 @llvm.ctlz({lane}, i1 true)")
            partner = ir.binary("xor", lane, ir.binary("lshr", i64(-(2**63)), zeros))
            store(self._combine(load(partner), load(lane)), partner)
        return load(ZERO)

    def _last_terms(self, terms: Terms, column: Value, last: Value) -> list[Value]:
        if self._width == 1:
            return terms([column], None)[0]
        tail = self._vectors.tail(self._ir.sub(last, column))
        pairs = zip(terms([column], tail)[0], self._identities, strict=True)
        return [self._ir.select(tail.mask, *pair) for pair in pairs]

    def _combine(self, a: list[Value], b: list[Value]) -> list[Value]:
        return [*map(self._lanes.combine, self._reductions, a, b)]
