"""Sorts a tiled kernel's nodes by when they are computed.

A value that all of a tile's columns share is on its *left*, and one that all of its rows share is on
its *right*. A backend computes those once, and keeps them near: it *packs* them.
"""

import functools
from collections.abc import Iterable, Sequence
from enum import Flag, auto
from typing import NamedTuple

from ..core.layout import MAX_REMEMBERED, ceil_divide
from ..ir.kernel import OPERAND_READS, Action, Kernel, Node, Stepping, Store, Tiled
from .dialect import Dialect
from .lowering import lower

# For each element of a side. With more, its values are computed where they are used.
MAX_PACKED_WORDS = 12


class Along(Flag):
    """The directions in which a value varies."""

    ROWS = auto()
    COLUMNS = auto()
    DEPTH = auto()


_CELL, _TERM = Along.ROWS | Along.COLUMNS, Along.DEPTH | Along.COLUMNS
_GIVEN = Action.REDUCE, Action.STATE, Action.LAST


class Stages(NamedTuple):
    """A lowered kernel, and its nodes by when they are computed."""

    kernel: Kernel
    varies: list[Along]  # for each node
    left: list[int]
    right: list[int]
    # What the terms take that is the same all through the depth.
    invariant: list[int]
    # What is computed anew for each term of each result.
    inner: list[int]
    reductions: list[int]

    def stepping(self, operand: int, direction: Along) -> Stepping:
        return _stepping(self.kernel, operand, direction)

    def cone(self, roots: Iterable[int], known: Iterable[int] = ()) -> list[int]:
        """These nodes and all that they are computed from, in order. It stops at totals, states and the known."""
        nodes = self.kernel.nodes
        given = (index for index, node in enumerate(nodes) if node.action in _GIVEN)
        return _cone(nodes, roots, [*given, *known])

    def terms(self, reductions: Iterable[int]) -> list[int]:
        return [
            arg for index in reductions for arg in step_args(self.kernel.nodes[index])
        ]

    def words(self, nodes: Iterable[int]) -> int:
        return _words(self.kernel.nodes, nodes)

    def is_read_along_depth(self, side: list[int], own: Along) -> bool | None:
        """Whether memory holds a side's operands along the depth. None if it favours neither."""
        nodes = (self.kernel.nodes[index] for index in self.cone(side))
        loads = [node.number for node in nodes if node.action is Action.LOAD]
        dense = [
            [self.stepping(operand, way) for operand in loads].count(
                Stepping.CONTIGUOUS
            )
            for way in (own, Along.DEPTH)
        ]
        return None if dense[0] == dense[1] else dense[0] < dense[1]


def step_args(reduction: Node) -> tuple[int, ...]:
    """The args that join a reduction's total at each step."""
    return reduction.args[1:] or reduction.args


class State(NamedTuple):
    """The nodes of a state: before a step, after it, and after the last."""

    before: int
    after: int
    last: int


class Nested(NamedTuple):
    """A kernel whose totals are states, which step from chunk to chunk.

    In a chunk, the inner contractions come first. Then each *sweep* goes through the terms, for
    some reductions whose totals the next may read.
    """

    inner: list[Stages]
    sweeps: list[Stages]
    # Just the last sweep's reductions that vary along rows. Only they need tiles.
    product: Stages
    states: list[State]
    # For the states' steps and the epilogue, where no total varies along the depth.
    varies: list[Along]


class Sweep(NamedTuple):
    """One pass of a carry's step through the depth."""

    reductions: list[int]
    nodes: list[int]  # all that it computes


class Carried(NamedTuple):
    """A kernel whose states step along its rows. Its right side is what no step changes."""

    stages: Stages
    states: list[State]
    # The last gives the next states, which may read the earlier ones' totals.
    sweeps: list[Sweep]
    # The stores at each term of the last sweep, at each step, and at the end.
    at_each_term: list[Store]
    at_each_step: list[Store]
    at_end: list[Store]

    @property
    def is_deep(self) -> bool:
        """Whether each state has a value for each term of the depth."""
        return any(Along.DEPTH in self.stages.varies[x.before] for x in self.states)


@functools.lru_cache(MAX_REMEMBERED)
def staged(kernel: Kernel, dialect: Dialect) -> Stages | Nested | Carried:
    kernel = lower(kernel, dialect)
    assert kernel.tiled
    states, totals = _live(kernel)
    if not kernel.nest:
        return _stages(kernel, totals, _varies(kernel, dict.fromkeys(totals, _CELL)))
    return (_carried if kernel.tiled.is_carry else _nested)(kernel, states, totals)


def _live(kernel: Kernel) -> tuple[list[State], list[int]]:
    """The states and the reductions that the stores depend on."""
    nodes, roots = kernel.nodes, [store.node for store in kernel.stores]
    ends = (index for index, node in enumerate(nodes) if node.action is Action.LAST)
    states = [State(*nodes[index].args, index) for index in ends]  # type: ignore[call-arg]
    for _ in states:
        live = _cone(nodes, roots, [])
        roots += (state.after for state in states if state.before in live)
    live = _cone(nodes, roots, [])
    totals = [index for index in live if nodes[index].action is Action.REDUCE]
    return [state for state in states if state.before in live], totals


def _varies(kernel: Kernel, fixed: dict[int, Along]) -> list[Along]:
    """The directions of each node, of which some are given. A total has those of its terms, less the depth."""
    varies = list[Along]()
    for index, node in enumerate(kernel.nodes):
        along = Along(0)
        for way in Along if node.action in OPERAND_READS else ():
            if _stepping(kernel, node.number, way) is not Stepping.UNIFORM:
                along |= way
        for arg in node.args:
            along |= varies[arg]
        if node.action is Action.REDUCE:
            along = along & ~Along.DEPTH | Along.COLUMNS
        varies.append(fixed.get(index, along))
    return varies


def _stages(
    kernel: Kernel, reductions: list[int], varies: list[Along], is_swept: bool = False
) -> Stages:
    """If it is swept, its right side is given to it, and cannot be computed where it is used."""
    nodes = kernel.nodes
    terms = [arg for index in reductions for arg in step_args(nodes[index])]

    def reached(stops: list[int]) -> list[int]:
        return [index for index in _cone(nodes, terms, stops) if index in stops]

    def shared(lacks: Along) -> list[int]:
        deep = (index for index, along in enumerate(varies) if Along.DEPTH in along)
        return [index for index in deep if lacks not in varies[index]]

    assert kernel.tiled
    left, right = shared(Along.COLUMNS), shared(Along.ROWS)
    right = [index for index in right if index not in left]
    # With no rows to share them, values are packed only to bring them into vectors.
    reads = (nodes[index] for index in right if nodes[index].action in OPERAND_READS)
    strided = kernel.operands_that_step(Stepping.STRIDED)
    if not (
        is_swept or kernel.tiled.row_axes or any(x.number in strided for x in reads)
    ):
        right = []
    packed = reached(left + right)
    left, right = (
        [index for index in side if index in packed] for side in (left, right)
    )
    left *= _words(nodes, left) <= MAX_PACKED_WORDS
    right *= is_swept or _words(nodes, right) <= MAX_PACKED_WORDS
    fixed = [index for index, along in enumerate(varies) if Along.DEPTH not in along]
    known = fixed + left + right
    inner = [index for index in _cone(nodes, terms, known) if index not in known]
    invariant = [index for index in reached(known) if index in fixed]
    return Stages(kernel, varies, left, right, invariant, inner, reductions)


def _nested(kernel: Kernel, states: list[State], totals: list[int]) -> Nested:
    nodes, tiled, inner = kernel.nodes, kernel.tiled, []
    assert tiled
    for axis, steppings in enumerate(tiled.inner):
        # An inner contraction's rows are the terms of a chunk.
        own = kernel._replace(tiled=Tiled(tiled.depth, steppings, tiled.depth_axes, 1))
        reductions = [x for x in totals if nodes[x].reduction.inner_axis == axis]
        inner.append(_stages(own, reductions, _varies(own, {})))
    given = {x: _TERM for stages in inner for x in stages.reductions}
    outer = [index for index in totals if index not in given]
    levels = _levels(nodes, outer, totals)

    varies = _varies(kernel, given)
    for _ in states:
        stepped = {
            x.before: varies[x.before] | varies[x.after] | Along.COLUMNS for x in states
        }
        varies = _varies(kernel, given | stepped)
    tall = [index for index in outer if Along.ROWS in varies[index]]
    levels |= dict.fromkeys(tall, last := max(levels.values()))
    # A total that terms read is packed with them, on the right.
    in_terms = _varies(kernel, given | {x: _TERM for x in outer if x not in tall})
    sweeps = [[x for x in outer if levels[x] == level] for level in range(last + 1)]
    *swept, product = (_stages(kernel, x, in_terms, True) for x in (*sweeps, tall))
    return Nested([x for x in inner if x.reductions], swept, product, states, varies)


def _carried(kernel: Kernel, states: list[State], totals: list[int]) -> Carried:
    nodes, tiled, afters = kernel.nodes, kernel.tiled, [x.after for x in states]
    assert tiled
    at_end = [
        store for store in kernel.stores if nodes[store.node].action is Action.LAST
    ]
    others = [store for store in kernel.stores if store not in at_end]
    terms = [arg for index in totals for arg in step_args(nodes[index])]
    dense = [x.node for x in others if tiled.depth[x.operand] is not Stepping.UNIFORM]
    has_early = not {*totals}.isdisjoint(_cone(nodes, afters + terms, []))
    is_deep = has_early or any(x is not Stepping.UNIFORM for x in tiled.depth)
    fixed = {x.before: _CELL | Along.DEPTH if is_deep else _CELL for x in states}
    varies = _varies(kernel, fixed | dict.fromkeys(totals, _CELL))
    deep = [x for x in others if x.node in dense or Along.DEPTH in varies[x.node]]
    roots = afters + [store.node for store in deep]
    early = [x for x in _cone(nodes, roots + terms, []) if x in totals]

    stops = [x for x, along in enumerate(varies) if Along.ROWS not in along]
    reached = _cone(nodes, roots + terms, [*stops, *fixed])
    right = [x for x in reached if x in stops and Along.COLUMNS in varies[x]]
    right *= _words(nodes, right) <= MAX_PACKED_WORDS
    stages = Stages(kernel, varies, [], right, [], [], totals)

    levels, sweeps = _levels(nodes, early, totals), []
    for level in sorted({*levels.values()}):
        own = [x for x in levels if levels[x] == level]
        sweeps.append(Sweep(own, stages.cone(stages.terms(own), right)))
    late = [x for x in totals if x not in early]
    sweeps.append(Sweep(late, stages.cone(roots + stages.terms(late), right)))
    return Carried(
        stages, states, sweeps, deep, [x for x in others if x not in deep], at_end
    )


def _levels(
    nodes: Sequence[Node], reductions: list[int], stops: list[int]
) -> dict[int, int]:
    """For each reduction, how many of the others must end in turn before it begins."""
    levels = dict[int, int]()
    for index in reductions:
        earlier = (levels.get(x, -1) for x in _cone(nodes, nodes[index].args, stops))
        levels[index] = max(earlier) + 1
    return levels


def _stepping(kernel: Kernel, operand: int, direction: Along) -> Stepping:
    assert kernel.tiled
    if direction is Along.COLUMNS:
        return kernel.operands[operand].stepping
    return (kernel.tiled.rows if direction is Along.ROWS else kernel.tiled.depth)[
        operand
    ]


def _cone(nodes: Sequence[Node], roots: Iterable[int], stops: list[int]) -> list[int]:
    found = set(roots)
    for index in reversed(range(len(nodes))):
        if index in found and index not in stops:
            found.update(nodes[index].args)
    return sorted(found)


def _words(nodes: Sequence[Node], indices: Iterable[int]) -> int:
    return sum(ceil_divide(nodes[index].dtype.block_bytes, 4) for index in indices)
