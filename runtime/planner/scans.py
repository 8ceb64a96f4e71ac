"""The order in which every backend scans.

It is Sklansky's: each half of a block is scanned alone, and the earlier half's last result is
then combined into every result of the later half. Blocks that follow one another carry their
last result in the same way. So two neighbouring results differ in one operand of one op, and go
through the same ops from there on. Rounding is monotonic, so a running sum never moves against
the sign of a term, and stays level at a zero.
"""

from collections.abc import Callable, Sequence

from ..ir.kernel import V


def prefixes(terms: Sequence[V], combine: Callable[[V, V], V]) -> list[V]:
    """Returns each term, combined with those before it."""
    if len(terms) == 1:
        return [*terms]
    half = 1 << (len(terms) - 1).bit_length() - 1
    earlier, later = prefixes(terms[:half], combine), prefixes(terms[half:], combine)
    return [*earlier, *(combine(earlier[-1], prefix) for prefix in later)]
