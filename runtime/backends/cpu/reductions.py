"""Reductions along a row, in an order that follows from its length alone.

A row is cut into chunks. Within one, each lane of a few accumulators takes every so
manyth element, and the lanes are then combined pairwise. The chunks' results are
combined in the same way, as a row of their own.
"""

from collections.abc import Callable, Sequence

from ...ir.kernel import Kernel, Node
from .ir import Value
from .lanes import Lanes
from .target import Target
from .vectors import Tail, Vectors

# Independent accumulators, to hide the latency of the combining op.
ACCUMULATORS = 4
# The most terms that one lane adds up in a chunk, which bounds its rounding error.
TERMS_PER_LANE = 256
# Each column of rows that lie abreast is a stream of its own, and a core follows few.
COLUMNS_ABREAST = 64

# From a column and its tail, if any, to the vector that each reduction takes there.
Terms = Callable[[Value, Tail | None], list[Value]]


def vector_columns(kernel: Kernel, target: Target) -> int:
    return 1 if kernel.across else target.width


def chunk_columns(kernel: Kernel, target: Target) -> int:
    columns = TERMS_PER_LANE * ACCUMULATORS * target.width
    return COLUMNS_ABREAST if kernel.across else columns


class Reductions:
    def __init__(
        self, vectors: Vectors, lanes: Lanes, nodes: Sequence[Node], width: int
    ) -> None:
        """`width` is how many columns a vector covers."""
        self._width = width
        self._ir, self._vectors, self._lanes = vectors.ir, vectors, lanes
        self._reductions = [node.reduction for node in nodes]
        self._identities = [
            vectors.constant(node.dtype, node.reduction.identity) for node in nodes
        ]

    def over(self, first: Value, last: Value, terms: Terms) -> list[Value]:
        """Each reduction of the columns from `first` up to `last`, in every lane."""
        ir, width, count = self._ir, self._width, len(self._reductions)

        def accumulators(carried: list[Value]) -> list[list[Value]]:
            return [carried[at : at + count] for at in range(0, len(carried), count)]

        step = ACCUMULATORS * width
        stop = ir.binary("sub", last, step - 1)
        initial = self._identities * ACCUMULATORS
        with ir.loop("reduce", first, stop, step, initial) as wide:
            groups, wide.carried = accumulators(wide.carried), []
            for number, totals in enumerate(groups):
                column = ir.binary("add", wide.index, number * width)
                wide.carried += self._combine(totals, terms(column, None))
        pending = accumulators(wide.carried)
        while len(pending) > 1:
            pending = [*pending[2:], self._combine(*pending[:2])]

        with ir.loop("reduce.tail", wide.index, last, width, pending[0]) as rest:
            last_terms = self._last_terms(terms, rest.index, last)
            rest.carried = self._combine(rest.carried, last_terms)

        totals, distance = rest.carried, width
        while distance := distance // 2:
            partners = [lane ^ distance for lane in range(width)]
            theirs = [self._vectors.shuffle(each, partners) for each in totals]
            totals = self._combine(totals, theirs)
        return totals

    def _last_terms(self, terms: Terms, column: Value, last: Value) -> list[Value]:
        if self._width == 1:
            return terms(column, None)
        tail = self._vectors.tail(self._ir.binary("sub", last, column))
        pairs = zip(terms(column, tail), self._identities, strict=True)
        return [self._ir.select(tail.mask, *pair) for pair in pairs]

    def _combine(self, a: list[Value], b: list[Value]) -> list[Value]:
        return [*map(self._lanes.combine, self._reductions, a, b)]
