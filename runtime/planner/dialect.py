"""What the planner needs to know of a backend."""

import sys
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from lanefuse.generated.tables import Snippet

from ..core.dtypes import ELEMENT_TYPES, DType
from ..ir.kernel import Call


class Dialect(NamedTuple):
    language: str
    features: frozenset[str] = frozenset()
    dtypes: frozenset[DType] = frozenset(ELEMENT_TYPES)
    max_operands: int = 64
    # A limit on a launch's arguments, in 64-bit words.
    max_words: int = sys.maxsize
    # The sizes of the elements that a scatter can combine with.
    combining_bytes: frozenset[int] = frozenset({1, 2, 4, 8})
    # With more operands than this, unrelated work is better launched apart.
    max_streams: int = sys.maxsize
    # If launches are cheap and there is a cache: how much of a buffer may pass from one to the next.
    strip_bytes: int = 0
    # Whether elements that a scatter sends to one place arrive in C order.
    scatters_in_order: bool = False
    # If not 0: the most terms that a contraction can have for each result.
    max_depth: int = 0

    def fits(self, operands: int, scalars: int, rank: int) -> bool:
        # Each operand has an address, an offset and strides. The sizes count as one more.
        words = (operands + 1) * (2 + max(rank, 2)) + scalars
        return operands <= self.max_operands and words <= self.max_words

    def snippet(self, call: Call, pair: str = "") -> Snippet | None:
        """A call's snippet in its lane type, or for a kind of pair such as float16x2."""
        table = call.op.tables[self.language]
        return table.find(call.op.name, pair or call.lane.name, self.features)

    def emit_lane_op(
        self,
        call: Call,
        args: Iterable[str],
        others: Mapping[str, str],
        new_name: Callable[[], str],
        pair: str = "",
    ) -> str:
        """The snippet of a primitive, from the table of the package that defines it."""
        names = (parameter.name for parameter in call.op.parameters)
        placeholders = {**dict(zip(names, args, strict=True)), **others}
        table = call.op.tables[self.language]
        name, lane = call.op.name, pair or call.lane.name
        return table.emit(name, lane, self.features, placeholders, new_name)
