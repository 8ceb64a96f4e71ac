"""Groups instructions into kernels.

The graph is walked backwards, so that an instruction's readers are placed before it
is. It joins the latest group that the instructions after it allow. Two instructions
that touch the same bytes can share a group only if they touch them from the same lane.
Groups are ranked from the end: rank 0 runs last.
"""

import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..core.layout import Shape
from ..ir.graph import Access, Blocks, Graph, Instruction, Kind, Source
from .dialect import Dialect
from .hazards import collide, is_same_view

# Larger kernels gain little, and take more than their share of time to compile.
MAX_INSTRUCTIONS = 256
MAX_ROW_OPS = 16
# Each takes a share of the registers, and so makes the others' tiles smaller.
MAX_CONTRACTIONS = 2
# Beyond this many views of one slot, they are all assumed to collide.
MAX_TRACKED_VIEWS = 64
# So many lane operations are quicker than writing their result and reading it back.
CHEAP = 4

NOWHERE = -1


class Group(NamedTuple):
    device: str
    domain: Shape
    # None for a single instruction that runs through NumPy.
    dialect: Dialect | None
    # Why it is not part of a later group.
    reason: str
    axis: int | None
    depth: Shape = ()  # of its contractions


@dataclass
class _Draft:
    """A group, while instructions join it."""

    device: str
    domain: Shape
    dialect: Dialect | None
    reason: str
    instructions: list[Instruction] = field(default_factory=list)
    operands: set[Source | None] = field(default_factory=set)
    scalars: int = 0
    row_ops: int = 0
    scatters: bool = False
    axis: int | None = None
    depth: Shape = ()
    # Whether all that it has could follow a contraction in one kernel.
    can_tile: bool = True
    has_states: bool = False


@dataclass
class _Use:
    """The ranks that read one view, the highest of those, and the highest that writes it."""

    readers: set[int] = field(default_factory=set)
    read: int = NOWHERE
    write: int = NOWHERE


def schedule(
    graph: Graph,
    dialect_for: Callable[[Instruction], Dialect | None],
    work_of: Callable[[Instruction], float],
) -> list[tuple[Group, list[Instruction]]]:
    """The groups, and the instructions in each, in the order that they run."""
    scheduler = _Scheduler(graph)
    for instruction in reversed(graph.instructions):
        if scheduler.is_needed(instruction):
            may_repeat = scheduler.may_repeat(instruction)
            is_cheap = may_repeat and work_of(instruction) <= CHEAP
            if not (is_cheap and scheduler.repeat(instruction)):
                scheduler.place(instruction, dialect_for(instruction))
    return [part for draft in reversed(scheduler.groups) for part in _parts(draft)]


def _parts(draft: _Draft) -> Iterator[tuple[Group, list[Instruction]]]:
    """The group, or if it has more operands than a core can follow, its unrelated parts."""
    instructions, dialect = draft.instructions[::-1], draft.dialect
    place = draft.device, draft.domain, dialect
    group = Group(*place, draft.reason, draft.axis, draft.depth)
    if not dialect or draft.depth or len(draft.operands) <= dialect.max_streams:
        yield group, instructions
        return
    written = {view.slot for member in instructions for view in member.results}
    # Each part has the slots that relate its instructions, and those by number.
    parts: list[tuple[set[int], list[int]]] = []
    for number, instruction in enumerate(instructions):
        slots = {
            view.slot
            for view in (*instruction.results, *instruction.reads())
            if view.slot in written or view.layout.shape == draft.domain
        }
        numbers = [number]
        for part in [part for part in parts if not slots.isdisjoint(part[0])]:
            parts.remove(part)
            slots |= part[0]
            numbers += part[1]
        parts.append((slots, numbers))
    for _, numbers in parts:
        members = [instructions[number] for number in sorted(numbers)]
        axis = group.axis if any(member.axis for member in members) else None
        is_last = numbers is parts[-1][1]
        reason = group.reason if is_last else "the next kernel shares no memory with it"
        yield group._replace(reason=reason, axis=axis), members


def _can_tile(instruction: Instruction) -> bool:
    if instruction.contraction:
        return True
    is_plain = instruction.kind is Kind.MAP and not instruction.is_masked_store
    return is_plain and not (
        instruction.axis or type(instruction.operands[0]) is Blocks
    )


class _Scheduler:
    def __init__(self, graph: Graph) -> None:
        self.groups: list[_Draft] = []
        self._graph = graph
        self._ranks: defaultdict[tuple[str, Shape], list[int]] = defaultdict(list)
        # The key None stands for all the views that are not tracked one by one.
        self._uses: defaultdict[int, dict[Access | None, _Use]] = defaultdict(dict)

    def is_needed(self, instruction: Instruction) -> bool:
        slots = (slot for slot, _, layout in instruction.results if layout.size)
        is_observable = self._graph.is_observable
        return any(is_observable(slot) or self._uses[slot] for slot in slots)

    def place(self, instruction: Instruction, dialect: Dialect | None) -> None:
        floor, reason = self._floor(instruction)
        rank = None
        if dialect is not None:
            rank, reason = self._find_group(instruction, floor, reason)
        if rank is None:
            rank = self._open_group(instruction, dialect, reason)
        self._join(instruction, rank, self._operands_with(instruction, rank))

    def may_repeat(self, instruction: Instruction) -> bool:
        """Whether several groups read its result, and could as well read its one large operand."""
        result, domain = instruction.results[0], instruction.domain
        uses = self._uses[result.slot]
        use = uses.get(result)
        if not use or len(use.readers) < 2 or len(uses) > 1 or use.write != NOWHERE:
            return False
        large = {view for view in instruction.reads() if view.layout.shape == domain}
        return (
            instruction.defines
            and instruction.is_lane_wise
            and result.slot not in self._graph.kept
            and [(self._graph.slots[view.slot], view.layout.dtype) for view in large]
            == [(None, result.layout.dtype)]
        )

    def repeat(self, instruction: Instruction) -> bool:
        """Puts it in each group that reads its result, unless an operand has changed by then."""
        ranks = self._uses[instruction.result.slot][instruction.result].readers
        reads = [*instruction.reads()]
        uses = (use for read in reads for use in self._uses[read.slot].values())
        if max((use.write for use in uses), default=NOWHERE) >= min(ranks):
            return False
        if not all(self._has_room(instruction, rank) for rank in ranks):
            return False
        for rank in ranks:
            others = self.groups[rank].operands - {instruction.result}
            self._join(instruction, rank, others | {*reads})
        return True

    def _join(
        self, instruction: Instruction, rank: int, operands: set[Source | None]
    ) -> None:
        group = self.groups[rank]
        group.operands = operands
        group.axis = group.axis or self._axis_needed(instruction, rank)
        group.instructions.append(instruction)
        group.scalars += instruction.scalars
        group.row_ops += instruction.op.reduces
        group.depth = group.depth or instruction.depth
        group.has_states |= bool(instruction.nest)
        group.can_tile &= _can_tile(instruction)
        group.scatters |= instruction.kind is Kind.SCATTER
        self._note(instruction, rank)

    def _floor(self, instruction: Instruction) -> tuple[int, str]:
        """The lowest rank that keeps the instruction ahead of those that depend on it."""
        floor, reason = 0, ""
        touched = [(result, True) for result in instruction.results]
        touched += ((read, False) for read in instruction.reads())
        for access, writes in touched:
            for other, use in self._uses[access.slot].items():
                rank = max(use.read, use.write) if writes else use.write
                if rank < floor:
                    continue
                if other and is_same_view(other, access):
                    reason = reason if rank == floor else ""
                    floor = rank
                elif other is None or collide(access, other):
                    floor = rank + 1
                    reason = (
                        f"the result of {instruction.op.name} is later used through a different view"
                        if writes
                        else f"{instruction.op.name} reads memory that is later written through a different view"
                    )
        return floor, reason

    def _find_group(
        self, instruction: Instruction, floor: int, reason: str
    ) -> tuple[int | None, str]:
        ranks = self._ranks[instruction.device, instruction.domain]
        start = bisect.bisect_left(ranks, floor)
        # The newest group is the likeliest to have room; trying all would be quadratic.
        candidates = ranks[start : start + 1] + ranks[max(start + 1, len(ranks) - 1) :]
        if not instruction.op.reduces and self._is_private_to(instruction, floor):
            # Recomputing it in every lane that wants it works whatever its shape.
            candidates.insert(0, floor)
        for rank in candidates:
            if self._has_room(instruction, rank):
                return rank, ""
        if reason or floor >= len(self.groups):
            return None, reason
        following = self.groups[floor]
        if following.dialect is None:
            return None, "the next step is no kernel"
        if instruction.axis and following.axis not in (None, instruction.axis):
            return None, "the next kernel reduces along another axis"
        if (instruction.depth or following.depth) and candidates:
            return None, "only elementwise ops share a kernel with a contraction"
        if candidates:
            return None, "the next kernel is at its limit of ops or operands"
        if following.device != instruction.device:
            return None, "the next kernel is on another device"
        return None, f"{instruction.op.name} and the next kernel differ in shape"

    def _is_private_to(self, instruction: Instruction, rank: int) -> bool:
        """Whether its results are read only in that group, so that they need no memory."""
        return instruction.defines and all(
            result.slot not in self._graph.kept
            and (uses := self._uses[result.slot]).get(result) == _Use({rank}, rank)
            and not any(other is None or collide(result, other) for other in uses)
            for result in instruction.results
        )

    def _axis_needed(self, instruction: Instruction, rank: int) -> int | None:
        can_move = instruction.axis and not instruction.op.reduces
        is_private = can_move and self._is_private_to(instruction, rank)
        return None if is_private else instruction.axis

    def _operands_with(self, instruction: Instruction, rank: int) -> set[Source | None]:
        operands = self.groups[rank].operands | instruction.buffers()
        if self._is_private_to(instruction, rank):
            operands -= set(instruction.results)
        return operands

    def _has_room(self, instruction: Instruction, rank: int) -> bool:
        group = self.groups[rank]
        if group.dialect is None or len(group.instructions) >= MAX_INSTRUCTIONS:
            return False
        operands = len(self._operands_with(instruction, rank))
        scalars = group.scalars + instruction.scalars
        axis = self._axis_needed(instruction, rank) or group.axis
        if depth := instruction.depth or group.depth:
            is_alike = not group.depth or group.depth == depth
            has_place = group.row_ops + instruction.op.reduces <= MAX_CONTRACTIONS
            if instruction.depth and group.depth:
                # Unrelated ones gain nothing, and would keep each other's operands in memory.
                has_place &= not group.operands.isdisjoint(instruction.buffers())
                has_place &= not (group.has_states or instruction.nest)
            if not (
                is_alike and has_place and group.can_tile and _can_tile(instruction)
            ):
                return False
        # A scatter goes through its elements in C order.
        scatters = group.scatters or instruction.kind is Kind.SCATTER
        return (
            group.axis in (None, axis)
            and not (scatters and axis not in (None, -1))
            and group.row_ops + instruction.op.reduces <= MAX_ROW_OPS
            and group.dialect.fits(operands, scalars, len(group.domain + depth))
        )

    def _open_group(
        self, instruction: Instruction, dialect: Dialect | None, reason: str
    ) -> int:
        device, rank = instruction.device, len(self.groups)
        self.groups.append(_Draft(device, instruction.domain, dialect, reason))
        if dialect is not None:
            self._ranks[device, instruction.domain].append(rank)
        return rank

    def _note(self, instruction: Instruction, rank: int) -> None:
        for written in map(self._use_of, instruction.results):
            written.write = max(written.write, rank)
        for access in instruction.reads():
            use = self._use_of(access)
            use.readers.add(rank)
            use.read = max(use.read, rank)

    def _use_of(self, access: Access) -> _Use:
        uses = self._uses[access.slot]
        key = access if access in uses or len(uses) < MAX_TRACKED_VIEWS else None
        return uses.setdefault(key, _Use())
