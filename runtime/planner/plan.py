"""From a graph to the steps that run it.

Sizes may be symbols. Here `==` on them is always `known_equal`: a plan may gain from sizes
that are equal, but must stay right if those that it took for unequal are not.
"""

import functools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import auto
from typing import NamedTuple

from lanefuse.generated.ops import CAST_OP, OVERWRITE_OP, STORE_OP

from ..core.dtypes import float64
from ..core.layout import Layout
from ..core.promotion import operand_dtype
from ..ir.formulas import as_formula
from ..ir.graph import Access, Blocks, Graph, Instruction, Kind, Tag, View, dtype_of
from ..ir.kernel import Call, Kernel, Launch, Routine, V
from . import geometry, hazards, tiles
from .alignment import align
from .assembly import Assembly, slots_of
from .contractions import with_strides
from .dialect import Dialect
from .lowering import lower_call
from .nesting import nested
from .schedule import MAX_TRACKED_VIEWS, Group, schedule

MOVES = CAST_OP.kind, STORE_OP.kind, OVERWRITE_OP.kind
# From a device to its dialect, or to None to run all in NumPy.
DialectOf = Callable[[str], Dialect | None]
Fit = Callable[[Kernel, Sequence[View], Group], Launch]


class Step(NamedTuple):
    group: Group
    # An instruction is an external call, or runs through NumPy.
    work: Launch | Instruction
    views: tuple[View, ...]  # a launch's operands
    # What the step is called with. For NumPy: the operands that are given, then the results.
    slots: tuple[int, ...]
    # If it has lookups: the count and stride of each.
    bounds: tuple[int, ...] = ()
    allocates: tuple[int, ...] = ()
    releases: tuple[int, ...] = ()

    def arguments(self, of_slots: Sequence[V], flag_and_bounds: Sequence[V]) -> list[V]:
        """Returns a launch's arguments: its operands, the flag and bounds, and its scalars."""
        flag = len(self.views) - 1
        return [*of_slots[:flag], *flag_and_bounds, *of_slots[flag:]]


class Event(Tag):
    """What happens next in a plan, to a slot or a step that is given by its number."""

    ALLOCATE = auto()
    RUN = auto()
    RELEASE = auto()


class Plan(NamedTuple):
    # The graph's slots, and then those that the planner added.
    slots: tuple[Layout | None, ...]
    steps: tuple[Step, ...]
    # Kept slots that no step touches, which still need memory.
    untouched: tuple[int, ...]

    def walk(self) -> Iterator[tuple[Event, int]]:
        """The plan's events in order: to run it now, or to write a script or a package that will."""
        for number, step in enumerate(self.steps):
            yield from ((Event.ALLOCATE, slot) for slot in step.allocates)
            yield Event.RUN, number
            yield from ((Event.RELEASE, slot) for slot in step.releases)
        yield from ((Event.ALLOCATE, slot) for slot in self.untouched)


def launch_of(body: Kernel, views: Sequence[View], group: Group) -> Launch:
    if group.depth:
        return tiles.fit(body, views, group.domain, group.depth, group.axis)
    return geometry.fit(body, views, group.domain, group.axis)


def plan(graph: Graph, dialect_of: DialectOf, fit: Fit = launch_of) -> Plan:
    """Plans a graph, whose slots must not overlap where written; see `hazards.merge_aliases`."""
    dialect_of = functools.cache(dialect_of)

    def dialect_for(instruction: Instruction) -> Dialect | None:
        dialect = dialect_of(instruction.device)
        return dialect if dialect and _can_compile(instruction, dialect) else None

    def work_of(instruction: Instruction) -> float:
        dialect = dialect_for(instruction)
        forms = forms_of(instruction, dialect) if dialect else [None]
        loads = len(instruction.operands)
        return sum(len(form.nodes) - loads if form else math.inf for form in forms)

    graph = with_strides(hazards.stage_overlapping_copies(graph))
    graph = align(nested(graph, lambda made: bool(dialect_for(made))), work_of)
    groups = schedule(graph, dialect_for, work_of)
    return _with_lifetimes(graph, _assemble(graph, groups, fit))


def needs_float64(instruction: Instruction, dialect: Dialect) -> bool:
    """Whether an instruction does float64 arithmetic, and the dialect has none."""
    is_lacking = instruction.lane is float64 and float64 not in dialect.dtypes
    return is_lacking and instruction.op.kind not in MOVES


def _can_compile(instruction: Instruction, dialect: Dialect) -> bool:
    kind, op, _, lane, _, results, domain, *_ = instruction
    # What has states is left as it was recorded only if `nesting` found no kernel for it.
    if kind in (Kind.EXTERNAL, Kind.CARRY) or instruction.depth and op.totals:
        return False
    if needs_float64(instruction, dialect):
        raise TypeError(
            f"{op.name}: {instruction.device} has no float64 arithmetic; cast to float32, or use the CPU"
        )
    buffers, depth = len(instruction.buffers()), instruction.depth
    if 0 in domain or not dialect.fits(
        buffers, instruction.scalars, len(domain + depth)
    ):
        return False
    steps = 1
    if dialect.max_depth and instruction.axis and depth:
        # A carry's step may go through the depth for each of its reductions.
        calls = (
            x.detail
            for x in as_formula(op.formulas[lane.name]).nodes
            if x.form == "call"
        )
        steps = domain[instruction.axis] * max(sum(x.reduces for x in calls), 1)
    if dialect.max_depth and steps * math.prod(depth) > dialect.max_depth:
        return False
    if not dialect.dtypes >= {view.layout.dtype for view in instruction.reads()}:
        return False
    blocks = instruction.operands[0]
    if isinstance(blocks, Blocks) and dtype_of(blocks.numbers) not in dialect.dtypes:
        return False
    combines = kind is Kind.SCATTER and op is not OVERWRITE_OP
    if combines and results[0].layout.dtype.block_bytes not in dialect.combining_bytes:
        return False
    return all(forms_of(instruction, dialect))


def forms_of(instruction: Instruction, dialect: Dialect) -> list[Routine | None]:
    """Each of an instruction's results, lowered, or None if the dialect cannot express it."""
    _, op, attrs, lane, operands, results, *_ = instruction
    dtypes = tuple(
        dtype_of(operand) if operand else operand_dtype(parameter, lane)
        for parameter, operand in zip(op.parameters, operands, strict=True)
    )
    return [
        lower_call(Call(op, lane, attrs, number), dtypes, result.layout.dtype, dialect)
        for number, result in enumerate(results)
    ]


def _assemble(
    graph: Graph, groups: list[tuple[Group, list[Instruction]]], fit: Fit
) -> list[Step]:
    """Makes the steps, last to first, since a result is stored only if a later one loads it."""
    steps = []
    loaded: defaultdict[int, set[Access]] = defaultdict(set)

    def needs_memory(access: Access) -> bool:
        views = loaded[access.slot]
        if graph.is_observable(access.slot) or len(views) > MAX_TRACKED_VIEWS:
            return True
        return access in views or any(hazards.collide(access, view) for view in views)

    for group, instructions in reversed(groups):
        assembly = Assembly(instructions, needs_memory)
        if not assembly.stores:
            continue
        for access in assembly.loaded:
            loaded[access.slot].add(access)
        if group.dialect is None:
            (only,) = instructions
            steps.append(Step(group, only, (), tuple(slots_of(only))))
        else:
            views = assembly.views()
            launch = fit(assembly.body(), views, group)
            steps.append(Step(group, launch, views, assembly.slots(), assembly.bounds))
    return steps[::-1]


def _with_lifetimes(graph: Graph, steps: list[Step]) -> Plan:
    """A slot is allocated by the first step that uses it, and released by the last."""
    uses = [(slot, time) for time, step in enumerate(steps) for slot in step.slots]
    first, last, kept = dict(reversed(uses)), dict(uses), graph.kept
    for time, step in enumerate(steps):
        own = [slot for slot in dict.fromkeys(step.slots) if graph.slots[slot]]
        born = tuple([slot for slot in own if first[slot] == time])
        dead = tuple([slot for slot in own if last[slot] == time and slot not in kept])
        steps[time] = step._replace(allocates=born, releases=dead)
    return Plan(graph.slots, tuple(steps), tuple(sorted(kept - last.keys())))
