"""Trades registers for threads, where that spills next to nothing."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

T = TypeVar("T")

# By a kernel's largest group: the most registers with which one more row of 12,288 fits a
# multiprocessor, which is then over half full. A group waits at each of its reductions.
# Then the bytes that may spill: a few, where the threads double.
_BUDGETS = {512: (56, 0), 1024: (40, 16)}
# A kernel that needs more than so many beyond its budget would spill more.
_SLACK = 14
_LIMIT = re.compile(r"\.maxntid (\d+), 1, 1")


class Usage(NamedTuple):
    registers: int
    # Spills, and anything else that is not in a register.
    stack_bytes: int


def assembled(
    source: str, assemble: Callable[[str], tuple[T, Usage]]
) -> tuple[T, Usage]:
    """Assembles a kernel, and again with a limit on its registers if that may pay."""
    usual = _, (registers, _) = assemble(source)
    (threads,) = _LIMIT.findall(source)
    budget, may_spill = _BUDGETS.get(int(threads), (registers, 0))
    if not 0 < registers - budget <= _SLACK:
        return usual
    tighter = assemble(_LIMIT.sub(f".maxnreg {budget}", source))
    return usual if tighter[1].stack_bytes > may_spill else tighter
