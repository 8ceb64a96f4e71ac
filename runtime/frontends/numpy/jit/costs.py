"""When replay pays. It is judged from counts and sizes, so every run decides alike.

Times are rough, and in nanoseconds.
"""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from types import CodeType
from typing import Any

import numpy as np

from ....core.symbols import hint

# Work on so many elements is traced the first time that it comes up.
LARGE = 1 << 16
# An array of more may not fit in memory, and NumPy is to say so where it is made.
HUGE = 1 << 30
# A trace ends once its code has so many nodes, which take about half a second to compile.
MAX_NODES = 2000
# A trace unrolls a loop of so many steps at most, if they come to no more instructions than this.
UNROLLED_RANGE, UNROLLED_STEPS, UNROLLED_INSTRUCTIONS = 9, 32, 128
MAX_CALLS, MAX_ITEMS, MAX_TRACES = 20_000, 64, 12

# What NumPy takes over one call, by its rule's category, and what a kernel saves on one element.
CALLS = {"view": 100, "reshape": 200, "reduction": 2000, "copy": 1000, "stencil": 4000}
CALLS["scalar"] = 60  # any call on scalars alone
USUAL_CALL, ELEMENT = 500, 0.3
# An op that is more than an instruction or two costs so many times as much.
HEAVY = 8
# What a replay costs: from Python, or from the last step of its loop; and for each kernel, guard and symbol.
FROM_PYTHON, FROM_LOOP, LAUNCH, GUARD, SYMBOL = 1200, 100, 100, 15, 10
# What it takes to rewrite a byte of code, to trace a call, and to plan an instruction or a kernel.
# The kernels are taken to be on the disk.
REWRITING, TRACING, PLANNING, KERNEL = 10e3, 150e3, 150e3, 1.5e6
# A call spends so much on work that has not yet earned it, if that has earned this share.
BUDGET, SHARE = 80e6, 1 / 200
# But what is met for the first time may never be met again.
FIRST_SHARE = 1 / 10
# A function that is declined after more calls than this is not traced through again.
MANY_CALLS = 32
# NumPy copies what a mask selects in runs, and is the quicker if they average this length.
LONG_RUN = 16
# A statement that gains nothing is left alone once it has run so often.
RETIREMENT = 64
# Native code does not count a loop's steps, so each replay of one is taken to run so many.
USUAL_STEPS = 64

_NEAR = 16


class Account:
    """What one jitted function may still spend in this call on work that has not earned it."""

    is_patient = True  # whether it waits for work to earn its compiling

    def __init__(self, home: str) -> None:
        self.home = home  # its package, whose functions are followed too
        self.budget: float = BUDGET
        self.is_large = False  # whether it has had work on large arrays
        self.declined: dict[CodeType, str] = {}  # with the reason
        self._rewritten: set[Hashable] = set()

    def has_budget(self) -> bool:
        return self.budget > 0 or not self.is_patient

    def charge_rewriting(self, code: CodeType, purpose: str) -> None:
        if (key := (code, purpose)) not in self._rewritten:
            self._rewritten.add(key)
            self.budget -= len(code.co_code) * REWRITING


def scale_of(values: Iterable[Any], depth: int = 1) -> int:
    """The size of the largest array among some values, or just within them. An integer may be a size."""
    scale = 0
    for value in values:
        kind = type(value)
        if kind is np.ndarray:
            size = value.size
        elif kind is int:
            size = value >> 6 if value < HUGE else 0
        elif kind is float or not depth:
            continue
        elif kind is tuple or kind is list:
            size = scale_of(value[:_NEAR], depth - 1)
        elif kind is dict and len(value) <= _NEAR:
            size = scale_of([*value.values()], depth - 1)
        else:
            size = 0
            if kind.__dictoffset__:
                with suppress(AttributeError):
                    members = object.__getattribute__(value, "__dict__")
                    size = scale_of([*members.values()][: 2 * _NEAR], 0)
        if size > scale:
            scale = size
    return scale


def of_masking(size: int) -> float:
    """NumPy goes through a mask at several times the cost of a simple op."""
    return hint(size) * ELEMENT * 4


def of_scattering(size: int, axes: int) -> float:
    """What a kernel saves. NumPy has a loop of its own for one axis, which is quicker than ours."""
    return hint(size) * ELEMENT * (8 if axes > 1 else -2)


def of_planning(instructions: int, kernels: int) -> float:
    return instructions * PLANNING + kernels * KERNEL


def of_replaying(kernels: int, guards: int, symbols: int, repeats: bool) -> float:
    start = FROM_LOOP if repeats else FROM_PYTHON + guards * GUARD
    return start + kernels * LAUNCH + symbols * SYMBOL


def passes_to_trace(scale: int) -> float:
    """How often NumPy makes a call on such arrays in the time that it takes to trace one."""
    return 2 * TRACING / (USUAL_CALL + scale * ELEMENT)
