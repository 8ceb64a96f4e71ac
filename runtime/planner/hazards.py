"""Rewrites a graph so that the scheduler sees every overlap as a shared slot."""

from typing import NamedTuple

from lanefuse.generated.ops import STORE_OP

from ..core.layout import in_c_order
from ..core.overlap import may_overlap
from ..ir.graph import Access, AnyView, Graph, Index, Instruction, Kind, Lookup


class Alias(NamedTuple):
    """On this call, `slot` points `distance` bytes into the memory of `root`."""

    slot: int
    root: int
    distance: int


def is_same_view(a: Access, b: Access) -> bool:
    """Compares two accesses of one slot, layouts first: offsets that merely coincide add no guard."""
    return a.layout == b.layout and a.offset == b.offset


def collide(a: Access, b: Access) -> bool:
    """Whether two accesses of one slot may touch a byte from different lanes."""
    if is_same_view(a, b):
        return False
    return may_overlap(a.layout, b.layout, b.offset - a.offset)


def merge_aliases(graph: Graph, aliases: tuple[Alias, ...]) -> Graph:
    if not aliases:
        return graph
    by_slot = {alias.slot: alias for alias in aliases}

    def redirect(view: AnyView) -> AnyView:
        if isinstance(view, Access) and (alias := by_slot.get(view.slot)):
            return Access(alias.root, view.offset + alias.distance, view.layout)
        return view

    moved = (instruction.with_views(redirect) for instruction in graph.instructions)
    return graph._replace(instructions=tuple(moved))


def stage_overlapping_copies(graph: Graph) -> Graph:
    """Sends what a copy or a scatter reads through a new slot, if it also writes there.

    Only those can overlap themselves, as every other op writes a slot of its own.
    """
    instructions: list[Instruction] = []
    slots = list(graph.slots)

    def staged(source: Access, result: Access) -> Access:
        if source.slot != result.slot or not collide(source, result):
            return source
        shape, _, dtype, device = source.layout
        slots.append(layout := in_c_order(shape, dtype, device))
        copy = Access(len(slots) - 1, 0, layout.canonical())
        call = Kind.MAP, STORE_OP, (), dtype.lane, (source,), (copy,)
        instructions.append(Instruction(*call, shape, defines=True))
        return copy

    for instruction in graph.instructions:
        first, result = instruction.operands[0], instruction.results[0]
        if instruction.op is STORE_OP and isinstance(first, Access):
            if first == result:
                continue
            if first.slot == result.slot:
                instruction = instruction._replace(operands=(staged(first, result),))
        elif instruction.kind is Kind.SCATTER:
            value = instruction.operands[1]
            assert isinstance(first, Lookup) and isinstance(value, Access)
            start, indices = first
            safe = (Index(staged(view, result), *axis) for view, *axis in indices)
            operands = Lookup(start, tuple(safe)), staged(value, result)
            instruction = instruction._replace(operands=operands)
        instructions.append(instruction)
    return Graph(tuple(instructions), tuple(slots), graph.kept)
