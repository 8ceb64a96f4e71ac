"""Reuses a plan for another graph of the same outline: one that differs only in sizes.

Sizes, strides and offsets decide whether two views of a written slot overlap. Where each
written slot has just one view, the planner sees no more of them than the outline does,
until it works out each launch's geometry. Only that is then redone.
"""

from collections.abc import Hashable
from typing import NamedTuple

from ..core.bounded import BoundedDict
from ..core.layout import Shape
from ..ir.graph import Access, Graph, Kind, Ramp, View
from ..ir.kernel import Launch
from . import geometry
from .plan import DialectOf, Plan, Step, plan
from .schedule import Group

MAX_OUTLINES = 1024


class _Pattern(NamedTuple):
    """A step, and the numbers of its domain and views in the outline."""

    step: Step
    domain: int
    views: list[int]

    def fitted_to(self, all_views: list[View], shapes: list[Shape]) -> Step:
        (device, _, dialect, reason, axis), work, *_ = step = self.step
        assert isinstance(work, Launch)
        views, domain = tuple([all_views[at] for at in self.views]), shapes[self.domain]
        launch = geometry.fit(work.kernel, views, domain, axis)
        return Step(
            Group(device, domain, dialect, reason, axis), launch, views, *step[3:]
        )


# With each plan's untouched slots.
_patterns: BoundedDict[Hashable, tuple[list[_Pattern], tuple[int, ...]]]
_patterns = BoundedDict(MAX_OUTLINES)


def plan_by_outline(graph: Graph, dialect_of: DialectOf) -> Plan:
    """The same as `plan` gives."""
    key, views, shapes = _outline(graph, dialect_of)
    if known := _patterns.get(key):
        patterns, untouched = known
        sizes = [*views], [*shapes]
        steps = [each.fitted_to(*sizes) for each in patterns]
        return Plan(graph.slots, tuple(steps), untouched)
    made = plan(graph, dialect_of)
    if _has_single_views(graph) and all(step.group.dialect for step in made.steps):
        patterns = [
            _Pattern(
                step, shapes[step.group.domain], [views[each] for each in step.views]
            )
            for step in made.steps
        ]
        _patterns.remember(key, (patterns, made.untouched))
    return made


def _outline(
    graph: Graph, dialect_of: DialectOf
) -> tuple[Hashable, dict[View, int], dict[Shape, int]]:
    """It keeps dtypes, devices and ranks, and which views and shapes are equal or empty."""
    views: dict[View, int] = {}
    shapes: dict[Shape, int] = {}
    key: list[Hashable] = [graph.kept, *map(bool, graph.slots)]
    for (
        kind,
        op,
        attrs,
        lane,
        operands,
        results,
        domain,
        new,
        axis,
    ) in graph.instructions:
        key += kind, op, attrs, lane, shapes.setdefault(domain, len(shapes)), new, axis
        for each in (*operands, *results):
            is_view = type(each) is Access or type(each) is Ramp
            key.append(views.setdefault(each, len(views)) if is_view else each)  # type: ignore[arg-type]
    devices: dict[str, None] = {}
    for view in views:
        shape, _, dtype, device = view.layout
        devices[device] = None
        slot = view.slot if type(view) is Access else None
        key += slot, shapes.setdefault(shape, len(shapes)), dtype, device
    key += [(len(shape), 0 in shape) for shape in shapes]
    return (*key, *map(dialect_of, devices)), views, shapes


def _has_single_views(graph: Graph) -> bool:
    written = {each.slot: each for it in graph.instructions for each in it.results}
    return all(
        written.get(access.slot, access) == access and each.kind is Kind.MAP
        for each in graph.instructions
        for access in (*each.results, *each.reads())
    )
