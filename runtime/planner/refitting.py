"""Reuses a plan for another graph of the same structure: one that differs only in sizes.

Sizes, strides and offsets decide whether two views of a written slot overlap. Where each
written slot has just one view, the planner sees no more of them than the structure does,
until it works out each launch's geometry. Only that is then redone.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from ..core.bounded import BoundedDict
from ..core.layout import Shape
from ..ir.graph import Access, Blocks, Graph, Kind, Ramp, View
from ..ir.kernel import Launch
from . import geometry
from .plan import DialectOf, Plan, Step
from .schedule import Group

MAX_STRUCTURES = 1024

Planner = Callable[[Graph, DialectOf], Plan]


class _Pattern(NamedTuple):
    """A step, and the numbers of its domain and views in the structure."""

    step: Step
    domain: int
    views: list[int]

    def fitted_to(self, all_views: list[View], shapes: list[Shape]) -> Step:
        (device, _, dialect, reason, axis, _), work, *_ = step = self.step
        assert isinstance(work, Launch)
        views = tuple([all_views[number] for number in self.views])
        domain = shapes[self.domain]
        launch = geometry.fit(work.kernel, views, domain, axis)
        group = Group(device, domain, dialect, reason, axis)
        return Step(group, launch, views, *step[3:])


# With each plan's untouched slots.
_patterns: BoundedDict[Hashable, tuple[list[_Pattern], tuple[int, ...]]]
_patterns = BoundedDict(MAX_STRUCTURES)


def refitted_plan(graph: Graph, dialect_of: DialectOf, planner: Planner) -> Plan:
    """The planner's plan, which it is asked for only if the structure is new."""
    key, views, shapes = _structure(graph, dialect_of)
    if known := _patterns.get(key):
        patterns, untouched = known
        sizes = [*views], [*shapes]
        steps = [pattern.fitted_to(*sizes) for pattern in patterns]
        return Plan(graph.slots, tuple(steps), untouched)
    made = planner(graph, dialect_of)
    if _has_single_views(graph) and all(step.group.dialect for step in made.steps):
        patterns = []
        for step in made.steps:
            numbers = [views[view] for view in step.views]
            patterns.append(_Pattern(step, shapes[step.group.domain], numbers))
        _patterns.remember(key, (patterns, made.untouched))
    return made


def _structure(
    graph: Graph, dialect_of: DialectOf
) -> tuple[Hashable, dict[Any, int], dict[Shape, int]]:
    """A graph's dtypes, devices and ranks, and which of its views and shapes are equal or empty."""
    # These number their keys as they first see them.
    sources: dict[Any, int] = defaultdict(itertools.count().__next__)
    shapes: dict[Shape, int] = defaultdict(itertools.count().__next__)
    key: list[Hashable] = [graph.kept, *map(bool, graph.slots)]
    for instruction in graph.instructions:
        kind, op, attrs, lane, operands, results, domain, new, axis, _ = instruction
        key += kind, op, attrs, lane, shapes[domain], new, axis
        key += map(sources.__getitem__, operands + results)
    devices = {}
    for source in sources:
        if type(source) is Access or type(source) is Ramp:
            shape, _, dtype, device = source.layout
            key += source[:-2], shapes[shape], dtype, device
            devices[device] = True
        else:
            key.append(source)
    key += [(len(shape), 0 in shape) for shape in shapes]
    return (*key, *map(dialect_of, devices)), sources, shapes


def _has_single_views(graph: Graph) -> bool:
    """Whether the graph has only maps of elements, and each written slot has just one view."""
    results = (instruction.results for instruction in graph.instructions)
    written = {view.slot: view for view in itertools.chain(*results)}
    return all(
        written.get(access.slot, access) == access
        and instruction.kind is Kind.MAP
        and type(instruction.operands[0]) is not Blocks
        for instruction in graph.instructions
        for access in (*instruction.results, *instruction.reads())
    )
