"""Computes a cheap value anew in each view that reads it, where those are shifts of one another.

`y = x * x; y[1:] + y[:-1]` becomes `x[1:] * x[1:] + x[:-1] * x[:-1]`, which is one kernel.
"""

import math
from collections import defaultdict
from collections.abc import Callable

from ..ir.graph import Access, Graph, Instruction, Kind

# The loads and lane operations of all the copies of a value, and of what they are made from.
BUDGET = 48
MAX_COPIES = 32


def cheap_slots(graph: Graph, work_of: Callable[[Instruction], float]) -> set[int]:
    """Returns the slots that are quicker to compute in each view than to write and read back."""
    writers = graph.write_counts()
    windows: defaultdict[int, set[Access]] = defaultdict(set)
    stored = set(graph.kept)
    for instruction in graph.instructions:
        for access in instruction.reads():
            windows[access.slot].add(access)
            if instruction.kind is not Kind.MAP:
                stored.add(access.slot)
    if all(len(views) < 2 for slot, views in windows.items() if writers[slot]):
        return set()
    # Of each value that need not reach memory. Any other costs one load.
    costs: dict[int, float] = {}
    for instruction in graph.instructions:
        op, slot, cost = instruction.op, instruction.results[0].slot, math.inf
        is_value = instruction.defines and writers[slot] == 1
        if slot in stored or not is_value or op.external or op.per_row:
            continue
        if instruction.is_lane_wise:
            reads = set(instruction.reads())
            cost = work_of(instruction) + sum(costs.get(read.slot, 1) for read in reads)
        are_shifts = len({view.layout.strides for view in windows[slot]}) == 1
        if len(windows[slot]) < 2 or are_shifts and cost * len(windows[slot]) <= BUDGET:
            costs[slot] = cost
    return {slot for slot, cost in costs.items() if cost <= BUDGET}
