"""Decides what the sweeps of a chunk compute, and what they keep in memory for each other."""

from typing import NamedTuple

from ....ir.kernel import OPERAND_READS, Action, Stepping
from ....planner.stages import Along, Nested


class Sweeps(NamedTuple):
    """Each of these is some nodes."""

    # For each sweep: the reductions that it is there for, and all that it computes for those.
    reductions: list[list[int]]
    bodies: list[list[int]]
    # What a later sweep reads and does not compute again.
    kept: list[int]
    # The operands that lie along the depth, which are transposed first.
    loads: list[int]
    # What is the same in all columns, as one query's weights are.
    shared: set[int]


def sweeps_of(nested: Nested) -> Sweeps:
    stages, nodes = nested.product, nested.product.kernel.nodes

    def is_worth_keeping(index: int) -> bool:
        is_computed = nodes[index].args and nodes[index].action is not Action.REDUCE
        return bool(is_computed) and Along.DEPTH in nested.varies[index]

    def lies_along_depth(index: int) -> bool:
        node = nodes[index]
        return (
            node.action is Action.LOAD
            and stages.stepping(node.number, Along.COLUMNS) is Stepping.STRIDED
            and stages.stepping(node.number, Along.DEPTH) is Stepping.CONTIGUOUS
        )

    reductions = [
        [x for x in sweep.reductions if x not in stages.reductions]
        for sweep in nested.sweeps
    ]
    roots = [*map(stages.terms, reductions)]
    roots[-1] += stages.right
    bodies, done = list[list[int]](), list[int]()
    for own in roots:
        bodies.append(stages.cone(own, done))
        done += (x for x in bodies[-1] if is_worth_keeping(x) and x not in done)
    kept = [x for x in done if sum(x in body for body in bodies) > 1]
    loads = {x for body in bodies for x in body if lies_along_depth(x)}
    shared = set[int]()
    for index, node in enumerate(nodes):
        is_read = node.action in OPERAND_READS
        moves = is_read and Along.COLUMNS in nested.varies[index]
        if not moves and shared.issuperset(node.args):
            shared.add(index)
    return Sweeps(reductions, bodies, kept, sorted(loads), shared)
