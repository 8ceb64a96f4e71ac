"""Reuses a plan for another tape of the same outline.

Sizes, strides and offsets decide whether two views of a written slot overlap. Where each
written slot has just one view, the planner sees no more of them than the outline does,
until it works out each launch's geometry. Only that is then redone.
"""

from collections.abc import Hashable
from typing import NamedTuple

from ..core.bounded import BoundedDict
from ..ir.graph import Access, Graph, Lookup
from ..ir.kernel import Launch
from ..ir.tape import MAX_OUTLINES, Place, Tape
from . import geometry
from .plan import DialectOf, Plan, Step, plan
from .schedule import Group


class _Pattern(NamedTuple):
    """A step, and where its sizes are on a tape."""

    step: Step
    domain: int
    places: list[Place]

    def fitted_to(self, tape: Tape) -> Step:
        (device, _, dialect, reason, axis), work, _, *same = self.step
        assert isinstance(work, Launch)
        views, domain = [*map(tape.at, self.places)], tape.shapes[self.domain]
        launch = geometry.fit(work.kernel, views, domain, axis)
        return Step(Group(device, domain, dialect, reason, axis), launch, views, *same)  # type: ignore[arg-type]


# With each plan's untouched slots.
_patterns: BoundedDict[Hashable, tuple[list[_Pattern], list[int]]] = BoundedDict(
    MAX_OUTLINES
)


def plan_tape(tape: Tape, dialect_of: DialectOf) -> Plan:
    """The same as `plan` gives for its graph."""
    key = tape.outline, *map(dialect_of, tape.outline.devices)
    if known := _patterns.get(key):
        patterns, untouched = known
        return Plan(tape.slots, [each.fitted_to(tape) for each in patterns], untouched)
    graph = tape.graph()
    made = plan(graph, dialect_of)
    if _has_single_views(graph) and all(step.group.dialect for step in made.steps):
        _patterns.remember(key, (_patterns_of(made, tape), made.untouched))
    return made


def _has_single_views(graph: Graph) -> bool:
    written = {each.result.slot: each.result for each in graph.instructions}
    return all(
        written.get(access.slot, access) == access
        and not isinstance(each.operands[0], Lookup)
        for each in graph.instructions
        for access in (each.result, *each.reads())
    )


def _patterns_of(made: Plan, tape: Tape) -> list[_Pattern]:
    views = {each: number for number, each in enumerate(tape.views)}
    shapes = {each: number for number, each in enumerate(tape.shapes)}
    patterns = []
    for step in made.steps:
        places = [
            (
                each.slot if isinstance(each, Access) else None,
                views[each.offset, each.layout],
            )
            for each in step.views
        ]
        patterns.append(_Pattern(step, shapes[step.group.domain], places))
    return patterns
