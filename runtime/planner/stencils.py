"""Computes a cheap value anew in each view that reads it, where those are shifts of one another.

`y = x * x; y[1:] + y[:-1]` becomes `x[1:] * x[1:] + x[:-1] * x[:-1]`, which is one kernel.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable

from ..ir.graph import Access, Graph, Instruction, Kind

# The loads and lane operations of all the copies of a value, and of what they are made from.
BUDGET = 48
MAX_COPIES = 32


def cheap_slots(graph: Graph, work_of: Callable[[Instruction], float]) -> set[int]:
    """Those that are quicker to compute in each view than to write and read back."""
    writers = Counter(each.slot for it in graph.instructions for each in it.results)
    windows: defaultdict[int, set[Access]] = defaultdict(set)
    stored = set(graph.kept)
    for instruction in graph.instructions:
        for access in instruction.reads():
            windows[access.slot].add(access)
            if instruction.kind is not Kind.MAP:
                stored.add(access.slot)
    if all(len(each) < 2 for slot, each in windows.items() if writers[slot]):
        return set()
    # Of each value that need not reach memory. Any other costs one load.
    costs: dict[int, float] = {}
    for each in graph.instructions:
        slot, cost = each.results[0].slot, math.inf
        if (
            slot in stored
            or writers[slot] > 1
            or not each.defines
            or each.op.external
            or each.op.per_row
        ):
            continue
        if each.is_lane_wise:
            cost = work_of(each) + sum(
                costs.get(it.slot, 1) for it in set(each.reads())
            )
        are_shifts = len({it.layout.strides for it in windows[slot]}) == 1
        if len(windows[slot]) < 2 or are_shifts and cost * len(windows[slot]) <= BUDGET:
            costs[slot] = cost
    return {slot for slot, cost in costs.items() if cost <= BUDGET}
