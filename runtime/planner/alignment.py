"""Rewrites a graph so that values are read through the views that they are written through.

Only then can the scheduler keep them out of memory. Each rewrite puts the same lane ops
on the same elements at the same point in the program, so it changes no bit.
"""

import itertools
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import partial

from ..core.layout import Shape, in_c_order, strip_leading_ones
from ..core.overlap import overlaps_itself
from ..core.symbols import known_le
from ..ir.graph import Access, AnyView, Blocks, Graph, Instruction, Kind, Ramp, View
from . import stencils
from .hazards import collide
from .reindexing import in_blocks, sliced, through, unsqueezed

# Each piece repeats the code of the ops that it covers.
MAX_PIECES = 4


def align(graph: Graph, work_of: Callable[[Instruction], float]) -> Graph:
    for rewrite in _follow_scatters, _split_at_seams:
        graph = graph._replace(instructions=tuple(rewrite(graph)))
    graph = _compute_as_read(graph, stencils.cheap_slots(graph, work_of))
    return graph._replace(instructions=tuple(_follow_reductions(graph)))


def _follow_scatters(graph: Graph) -> Iterator[Instruction]:
    """Rows that a scatter takes in blocks are computed in those blocks, and so in its kernel."""
    blocks: dict[Shape, int] = {}
    for kind, _, _, _, (_, *value), _, domain, *_ in graph.instructions:
        if kind is Kind.SCATTER and domain[2:] and isinstance(value[0], Access):
            *batch, count, size, columns = domain
            rows, whole = (*batch, count * size, columns), graph.slots[value[0].slot]
            if whole and strip_leading_ones(whole.shape) == rows:
                blocks[rows] = size
    for instruction in graph.instructions:
        size, axis = blocks.get(instruction.domain, 0), instruction.axis
        if size and instruction.kind in (Kind.MAP, Kind.GATHER) and axis in (None, -1):
            *batch, count, columns = instruction.domain
            moved = instruction.with_views(partial(in_blocks, size=size))
            instruction = moved._replace(domain=(*batch, count // size, size, columns))
        yield instruction


def _split_at_seams(graph: Graph) -> Iterator[Instruction]:
    """What reads a concatenation of equal pieces is done piece by piece."""
    writes: defaultdict[int, list[Access]] = defaultdict(list)

    def parts_of(instruction: Instruction) -> list[Instruction]:
        for whole in instruction.reads() if instruction.is_lane_wise else ():
            written = writes[whole.slot]
            count = len(written)
            if not 1 < count <= MAX_PIECES or whole.slot == instruction.result.slot:
                continue
            for axis in range(-len(whole.layout.shape), 0):
                cuts = [partial(sliced, axis, piece, count) for piece in range(count)]
                pieces = {cut(whole) for cut in cuts}
                is_even = whole.layout.shape[axis] % count == 0
                if is_even and len(pieces) == count and pieces == set(written):
                    return [_on_its_result(instruction.with_views(cut)) for cut in cuts]
        return [instruction]

    for instruction in graph.instructions:
        parts = parts_of(instruction)
        for result in (result for part in parts for result in part.results):
            writes[result.slot].append(result)
        yield from parts


def _compute_as_read(graph: Graph, cheap: set[int]) -> Graph:
    """A value that is read only through a few disjoint views is computed in those.

    If it is cheap they may overlap, and each gets a slot of its own.
    """
    writers = graph.write_counts()
    windows: defaultdict[int, dict[Access, None]] = defaultdict(dict)
    slots, backwards = list(graph.slots), list[Instruction]()
    copies: dict[View, Access] = {}
    for instruction in reversed(graph.instructions):
        slot, parts = instruction.results[0].slot, None
        views = windows[slot]
        is_single = not (instruction.axis or instruction.results[1:])
        if instruction.contraction and is_single and writers[slot] == len(views) == 1:
            if _are_pieces(instruction.result, views, must_cover=slot in graph.kept):
                parts = _through(instruction, views)
        elif instruction.defines and instruction.is_lane_wise and writers[slot] == 1:
            if _are_pieces(instruction.result, views, must_cover=slot in graph.kept):
                parts = _through(instruction, views)
            elif slot in cheap and 1 < len(views) <= stencils.MAX_COPIES:
                parts = _through(instruction, views)
                for window in views if parts else ():
                    dense = in_c_order(window.layout.shape, *window.layout[2:])
                    slots.append(dense)
                    copies[window] = Access(len(slots) - 1, 0, dense.canonical())
        for part in parts or [instruction]:
            backwards.append(part)
            for access in part.reads():
                windows[access.slot][access] = None

    def copy_of(view: AnyView) -> AnyView:
        return copies.get(view, view)  # type: ignore[return-value]

    if copies:
        backwards = [instruction.with_views(copy_of) for instruction in backwards]
    return Graph(tuple(reversed(backwards)), tuple(slots), graph.kept)


def _are_pieces(whole: Access, windows: Collection[Access], must_cover: bool) -> bool:
    if whole in windows or len(windows) > MAX_PIECES:
        return False
    if any(itertools.starmap(collide, itertools.combinations(windows, 2))):
        return False
    sizes = (window.layout.size for window in windows)
    return not must_cover or known_le(whole.layout.size, sum(sizes))


def _through(
    instruction: Instruction, windows: Collection[Access]
) -> list[Instruction] | None:
    whole = instruction.result.layout
    for _, _, layout in windows:
        if layout.dtype is not whole.dtype or not layout.size:
            return None
        if overlaps_itself(layout) or layout != layout.canonical():
            return None
    parts, operands = [], instruction.operands
    moving = [read.numbers if isinstance(read, Blocks) else read for read in operands]
    for window in windows:
        views: dict[View, View | None] = {
            view: through(view, whole.shape, window, len(instruction.depth))
            for view in moving
            if isinstance(view, Access | Ramp)
        }
        if None in views.values():
            return None
        views[instruction.result] = window
        moved = instruction.with_views(lambda view, views=views: views.get(view, view))
        parts.append(_on_its_result(moved))
    return parts


def _follow_reductions(graph: Graph) -> Iterator[Instruction]:
    """An op on one value for each row joins the reduction that gave it, as a row op."""
    # Threads that share a row would race on a value that is both read and written.
    read_slots = {read.slot for reader in graph.instructions for read in reader.reads()}
    leaders: dict[int, Instruction] = {}

    def following(instruction: Instruction) -> Instruction:
        # The latest first, as slots count up: an earlier one has had to be stored anyway.
        for access in sorted(instruction.reads(), key=lambda read: -read.slot):
            leader = leaders.get(access.slot)
            if leader and leader.axis and access.layout.shape == instruction.domain:
                moved = instruction._replace(domain=leader.domain, axis=leader.axis)
                if access == leader.result:
                    return moved
                if unsqueezed(access, leader.axis) == leader.result:
                    return moved.with_views(partial(unsqueezed, axis=leader.axis))
        return instruction

    for instruction in graph.instructions:
        slot = instruction.results[0].slot
        if instruction.is_lane_wise and (instruction.defines or slot not in read_slots):
            instruction = following(instruction)
        for result in instruction.results:
            leaders.pop(result.slot, None)
        is_per_row = instruction.op.per_row or not instruction.op.reduces
        can_lead = (
            instruction.axis and len(instruction.results) == 1 and not instruction.nest
        )
        if can_lead and is_per_row and 0 not in instruction.domain:
            leaders[slot] = instruction
        yield instruction


def _on_its_result(instruction: Instruction) -> Instruction:
    return instruction._replace(domain=instruction.result.layout.shape)
