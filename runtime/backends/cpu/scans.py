"""A scan along a row, a vector at a time, in the order of planner/scans.py."""

from ...ir.kernel import Node
from .ir import Value
from .lanes import Lanes


class Scan:
    def __init__(self, lanes: Lanes, node: Node, width: int) -> None:
        """`width` is how many columns a vector covers."""
        self._vectors, self._lanes, self._width = lanes.vectors, lanes, width
        self._reduction = node.reduction
        self._identity = lanes.identity(node)
        # The total of the vectors so far.
        self._carry = lanes.vectors.ir.value("ptr", f"alloca {self._identity.type}")

    def start(self) -> None:
        self._vectors.ir.do(f"store {self._identity}, {self._carry}")

    def next(self, terms: Value) -> Value:
        vectors, width, half = self._vectors, self._width, 1
        while half < width:
            # A block's later half takes the earlier half's last lane, and that half the identity.
            earlier = [
                lane - lane % half - 1 if lane & half else width + lane
                for lane in range(width)
            ]
            carried = vectors.shuffle(terms, earlier, self._identity)
            terms = self._combine(carried, terms)
            half *= 2
        total = terms if width == 1 else vectors.shuffle(terms, [width - 1] * width)
        carry = vectors.ir.load(terms.type, self._carry)
        vectors.ir.do(f"store {self._combine(carry, total)}, {self._carry}")
        return self._combine(carry, terms)

    def _combine(self, a: Value, b: Value) -> Value:
        return self._lanes.combine(self._reduction, a, b)
