"""Rewrites a graph so that the scheduler sees every overlap as a shared slot."""

from typing import NamedTuple

from lanefuse.generated.ops import STORE_OP

from ..core.layout import contiguous
from ..core.overlap import may_overlap
from ..ir.graph import Access, AnyView, Graph, Instruction


class Alias(NamedTuple):
    """On this call, `slot` points `distance` bytes into the memory of `root`."""

    slot: int
    root: int
    distance: int


def collide(a: Access, b: Access) -> bool:
    """Whether two accesses of one slot may touch a byte from different lanes."""
    return a != b and may_overlap(a.layout, b.layout, b.offset - a.offset)


def merge_aliases(graph: Graph, aliases: tuple[Alias, ...]) -> Graph:
    if not aliases:
        return graph
    by_slot = {alias.slot: alias for alias in aliases}

    def redirect(view: AnyView) -> AnyView:
        if isinstance(view, Access) and (alias := by_slot.get(view.slot)):
            return Access(alias.root, view.offset + alias.distance, view.layout)
        return view

    instructions = (each.with_views(redirect) for each in graph.instructions)
    return graph._replace(instructions=tuple(instructions))


def stage_overlapping_copies(graph: Graph) -> Graph:
    """Send a copy that overlaps its own source through a new slot.

    Only copies can overlap themselves, as every other op writes a slot of its own.
    """
    instructions: list[Instruction] = []
    slots = list(graph.slots)
    for instruction in graph.instructions:
        source, result = instruction.operands[0], instruction.results[0]
        if (
            instruction.op is STORE_OP
            and isinstance(source, Access)
            and source.slot == result.slot
        ):
            if source == result:
                continue
            if collide(source, result):
                shape, _, dtype, device = source.layout
                slots.append(layout := contiguous(shape, dtype, device))
                staged = Access(len(slots) - 1, 0, layout.canonical())
                copy = instruction._replace(
                    results=(staged,), domain=shape, defines=True
                )
                instructions.append(copy)
                instruction = instruction._replace(operands=(staged,))
        instructions.append(instruction)
    return Graph(tuple(instructions), tuple(slots), graph.kept)
