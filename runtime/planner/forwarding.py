"""Reads a copy's source in its place, for as long as neither of them changes."""

from collections import defaultdict
from collections.abc import Collection

from ..core.symbols import known_equal
from ..ir.graph import Access, AnyView, Graph, Kind


def without_copies(graph: Graph, copies: Collection[int]) -> Graph:
    """Drops what it can of `copies`, which are slots that one store defines."""
    # Any two given slots may overlap, so they count as one.
    writes: defaultdict[int | None, list[int]] = defaultdict(list)
    reads: defaultdict[int, list[tuple[int, Access]]] = defaultdict(list)
    for time, instruction in enumerate(graph.instructions):
        for slot in {result.slot for result in instruction.results}:
            writes[slot if graph.slots[slot] else None].append(time)
        for access in instruction.reads():
            reads[access.slot].append((time, access))

    moves: dict[int, tuple[Access, Access]] = {}

    def moved(view: AnyView) -> AnyView:
        if not isinstance(view, Access) or view.slot not in moves:
            return view
        whole, source = moves[view.slot]
        if known_equal(source.layout, whole.layout):
            return Access(source.slot, source.offset + view.offset, view.layout)
        return source

    for slot in sorted(copies):
        if len(writes[slot]) != 1 or slot in graph.kept or not reads[slot]:
            continue
        (first,), (last, _) = writes[slot], reads[slot][-1]
        copy = graph.instructions[first]
        assert isinstance(copy.operands[0], Access)
        whole, source = copy.result, moved(copy.operands[0])
        changes = writes[source.slot if graph.slots[source.slot] else None]
        is_read_whole = all(
            known_equal(view, whole)
            and graph.instructions[time].kind is not Kind.EXTERNAL
            for time, view in reads[slot]
        )
        can_move = known_equal(source.layout, whole.layout) or is_read_whole
        if can_move and not any(first < time <= last for time in changes):
            moves[slot] = whole, source
    instructions = (
        instruction.with_views(moved)
        for instruction in graph.instructions
        if instruction.results[0].slot not in moves
    )
    return graph._replace(instructions=tuple(instructions))
