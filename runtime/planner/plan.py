"""From a graph to the steps that run it."""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from lanefuse.generated.ops import CAST_OP, STORE_OP

from ..core.dtypes import DType, float64
from ..core.layout import Layout
from ..ir.graph import Access, Graph, Instruction, Lookup, Ramp, Scalar, Source
from ..ir.kernel import Call, Launch
from . import geometry, hazards
from .alignment import align
from .assembly import Assembly
from .dialect import Dialect
from .lowering import form_of
from .schedule import MAX_TRACKED_VIEWS, Group, schedule

# From a device to its dialect, or to None to run all in NumPy.
DialectOf = Callable[[str], Dialect | None]


class Step(NamedTuple):
    group: Group
    # An instruction runs through NumPy.
    work: Launch | Instruction
    views: Sequence[Access | Ramp]  # a launch's operands
    # What the step is called with. For NumPy: the operands that are given, then the result.
    slots: tuple[int, ...]
    # If it has lookups: the count and stride of each.
    bounds: tuple[int, ...]
    allocates: list[int]
    releases: list[int]


class Plan(NamedTuple):
    # The graph's slots, and then those that the planner added.
    slots: tuple[Layout | None, ...]
    steps: list[Step]
    # Kept slots that no step touches, which still need memory.
    untouched: list[int]


def plan(graph: Graph, dialect_of: DialectOf) -> Plan:
    """Slots must not overlap where they are written; see `hazards.merge_aliases`."""
    graph = align(hazards.stage_overlapping_copies(graph))
    dialect_of = functools.cache(dialect_of)

    def dialect_for(instruction: Instruction) -> Dialect | None:
        dialect = dialect_of(instruction.result.layout.device)
        return dialect if dialect and _can_compile(instruction, dialect) else None

    steps = _assemble(graph, schedule(graph, dialect_for))
    return Plan(graph.slots, steps, _assign_lifetimes(graph, steps))


def _can_compile(instruction: Instruction, dialect: Dialect) -> bool:
    op, attrs, lane, operands, result, domain, *_ = instruction
    if lane is float64 and lane not in dialect.dtypes and op not in (CAST_OP, STORE_OP):
        raise TypeError(
            f"{op.name}: {result.layout.device} has no float64 arithmetic; cast to float32, or use the CPU"
        )
    buffers = len(instruction.buffers())
    if 0 in domain or not dialect.fits(buffers, instruction.scalars, len(domain)):
        return False
    if not dialect.dtypes >= {each.layout.dtype for each in instruction.reads()}:
        return False
    dtypes = tuple(each and _dtype_of(each) for each in operands)
    return bool(form_of(Call(op, lane, attrs), dtypes, result.layout.dtype, dialect))


def _dtype_of(source: Source) -> DType:
    if isinstance(source, Scalar):
        return source.dtype.lane
    return (source.first if isinstance(source, Lookup) else source).layout.dtype


def _assemble(
    graph: Graph, groups: list[tuple[Group, list[Instruction]]]
) -> list[Step]:
    """Last to first, since a result reaches memory only if something later loads it."""
    steps = []
    loaded: defaultdict[int, set[Access]] = defaultdict(set)

    def needs_memory(access: Access) -> bool:
        views = loaded[access.slot]
        if graph.is_observable(access.slot) or len(views) > MAX_TRACKED_VIEWS:
            return True
        return access in views or any(hazards.collide(access, each) for each in views)

    for group, instructions in reversed(groups):
        assembly = Assembly(instructions, needs_memory)
        if not assembly.stores:
            continue
        for access in assembly.loaded:
            loaded[access.slot].add(access)
        if group.dialect is None:
            (only,) = instructions
            steps.append(Step(group, only, (), tuple(_slots_of(only)), (), [], []))
        else:
            views = assembly.views()
            launch = geometry.fit(assembly.body(), views, group.domain, group.axis)
            steps.append(
                Step(group, launch, views, assembly.slots(), assembly.bounds, [], [])
            )
    return steps[::-1]


def _slots_of(instruction: Instruction) -> Iterator[int]:
    for source in (*instruction.operands, instruction.result):
        if isinstance(source, Lookup):
            yield from (source.first.slot, source.indices.slot)
        elif isinstance(source, Access | Scalar):
            yield source.slot


def _assign_lifetimes(graph: Graph, steps: list[Step]) -> list[int]:
    last_use: dict[int, Step] = {}
    for step in steps:
        for slot in step.slots:
            if graph.slots[slot] is not None:
                if slot not in last_use:
                    step.allocates.append(slot)
                last_use[slot] = step
    for slot, step in last_use.items():
        if slot not in graph.kept:
            step.releases.append(slot)
    return sorted(graph.kept - last_use.keys())
