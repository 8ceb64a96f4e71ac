"""When deferring pays. It is judged from counts and sizes, so every run decides alike.

The unit is the time that NumPy takes over one element of a simple op.
"""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import Any

import numpy as np

from ....core.bounded import BoundedDict

# Work on fewer elements is left to NumPy. The costs below are in proportion to it.
LARGE = 1 << 15
# An array of more may not fit in memory, and NumPy is to say so where it is made.
HUGE = 1 << 30
# A mask or a view that has under one element in so many is cheap for NumPy to copy.
SPARSE = 16
# A value of up to this weight is computed again, sooner than written and read back.
RECOMPUTED = 6
# A loop's iteration ends with everything computed, once there are so many terms. So does any op.
TERMS_IN_A_LOOP, MAX_TERMS = 16, 256
# Work is computed once its code has so many nodes, which take about half a second to compile.
MAX_NODES = 2000
# A call compiles about so many before it leaves the rest to NumPy. The next call goes further.
NODES_IN_A_CALL = 1500
# What any kernel costs to compile, in nodes.
_SKELETON = 100
# A loop is given up after so many iterations without a profit: its own, and with inner loops'.
OWN_ITERATIONS, ALL_ITERATIONS = 4, 16
# Its first iterations do not count, as they pay for planning.
WARMING_ITERATIONS = 3
# After so many calls without a profit, only a deferred argument is followed into a function.
IDLE_CALLS = 32
MAX_SKIPS = 1024
MAX_PLACES = 1024
_NEAR = 16
# Overheads, as multiples of LARGE. Planning's is for each term. Recording's is set a little
# low, since NumPy's temporaries may cost it page faults too.
RECORDING, FALLING_BACK, LAUNCHING, PLANNING = 1.5, 0.25, 2, 16


def of_compiling(nodes: int) -> int:
    return LARGE * 8 * (nodes + _SKELETON)


class Backoff:
    """When a function or a loop runs as written: for longer each time that it makes no profit."""

    __slots__ = "_failures", "_skips"

    def __init__(self) -> None:
        self._failures = self._skips = 0

    def is_skipped(self) -> bool:
        self._skips -= 1
        return self._skips >= 0

    def note(self, has_paid: bool) -> None:
        """Notes how a run went. A first failure may be owed to planning, and so causes no skip."""
        self._failures = 0 if has_paid else min(self._failures + 1, 8)
        self._skips = min(4**self._failures // 8, MAX_SKIPS)


class Backoffs(BoundedDict[Hashable, Backoff]):
    def __missing__(self, place: Hashable) -> Backoff:
        return self.remember(place, Backoff())


def scale_of(values: Iterable[Any], depth: int = 1) -> int:
    """Roughly how large some arguments are. Small ones must not set the back-off for large."""
    scale = 0
    for value in values:
        kind = type(value)
        if kind is np.ndarray:
            scale += value.size.bit_length()
        elif kind is int:
            scale += value.bit_length()
        elif kind is float or not depth:
            pass
        elif kind is tuple or kind is list:
            scale += scale_of(value[:_NEAR], 0)
        elif kind is dict and len(value) <= _NEAR:
            scale += scale_of([*value.values()], 0)
        elif kind.__dictoffset__:
            with suppress(AttributeError):
                attributes = object.__getattribute__(value, "__dict__")
                scale += scale_of([*attributes.values()][:_NEAR], 0)
    return scale
