"""Moves inner values into the contractions that read them, so that they are computed a tile at a time.

Each such contraction has *states*: totals that step from one chunk of the depth to the next.
No bit changes.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import cast

from lanefuse.generated.model import Op

from ..core.layout import in_c_order
from ..core.symbols import hint, known_equal, known_le
from ..ir.formulas import Value
from ..ir.graph import Access, Contraction, Graph, Instruction, Kind, Nest, Source
from .carries import tiled_carry
from .composing import NotComposable, Typed
from .inlining import Body, Producers, Rewriting, deepened
from .reindexing import with_rank
from .spans import add_span
from .tiles import CHUNK_TERMS

# With fewer results in a column than this and so many chunks, each chunk is an item of work.
FEW_RESULTS, MANY_CHUNKS = 256, 8


def nested(graph: Graph, can_compile: Callable[[Instruction], bool]) -> Graph:
    if not any(map(_may_nest, graph.instructions)):
        return graph
    rewriting = Rewriting(graph._replace(instructions=_live(graph)), can_compile)
    made, taken = list[Instruction](), set[int]()
    for number, instruction in enumerate(rewriting.graph.instructions):
        if number in taken:
            continue
        if instruction.kind is Kind.CARRY:
            carry, readers = tiled_carry(rewriting, number)
            made.append(carry)
            taken.update(readers)
        else:
            made += _contraction(rewriting, instruction)
        rewriting.note(instruction)
    return Graph(tuple(made), tuple(rewriting.slots), graph.kept)


def _may_nest(instruction: Instruction) -> bool:
    is_inner = instruction.contraction and instruction.contraction.is_inner
    has_totals = instruction.depth and instruction.op.totals
    return bool(is_inner or has_totals) or instruction.kind is Kind.CARRY


def _live(graph: Graph) -> tuple[Instruction, ...]:
    read, live = set[int](), []
    for instruction in reversed(graph.instructions):
        slots = (view.slot for view in instruction.results)
        if any(slot in read or graph.is_observable(slot) for slot in slots):
            read.update(view.slot for view in instruction.reads())
            live.append(instruction)
    return tuple(reversed(live))


def _contraction(rewriting: Rewriting, instruction: Instruction) -> list[Instruction]:
    body = Body(instruction, rewriting.producers)
    has_totals = bool(instruction.op.totals)
    if instruction.depth and (
        has_totals or any(map(body.has_inner, instruction.operands))
    ):
        for producers in [rewriting.producers] + [{}] * has_totals:
            with suppress(NotComposable):
                for rewrite in _chunk_by_chunk, _at_once:
                    made = rewrite(rewriting, instruction, producers)
                    if made and all(map(rewriting.can_compile, made)):
                        return made
    return [instruction]


def _at_once(
    rewriting: Rewriting, instruction: Instruction, producers: Producers
) -> list[Instruction]:
    body, op = Body(instruction, producers), instruction.op
    composer = body.composer
    totals = composer.applied(op, [*map(body.value, instruction.operands)])
    if op.totals:
        identities, combine = op.totals
    elif (
        body.inner_sizes
        and _is_reduction(totals[0])
        and totals[0].dtype is composer.lane
    ):
        identity, combine, *_ = totals[0].detail.reducer
        identities = (identity,)
    else:
        return []
    states = [*map(composer.state, identities, range(len(totals)))]
    lasts = [*map(composer.last, states, composer.applied(combine, states + totals))]
    shared, count = {*_shared_values(totals)}, len(body.operands)
    places = [at for at, known in enumerate(body.operands) if known.value in shared]
    before = add_span(rewriting, body, totals)
    span = tuple(range(count, len(body.operands)))
    nest = Nest(len(body.inner_sizes), tuple(places), span)
    return [
        *before,
        body.instruction(zip(lasts, instruction.results, strict=True), nest),
    ]


def _chunk_by_chunk(
    rewriting: Rewriting, whole: Instruction, producers: Producers
) -> list[Instruction]:
    """Stores each chunk's totals, and then joins them in turn, as one item of work would have."""
    (length, *others), totals = whole.depth, whole.op.totals
    if others or not totals or not known_le(MANY_CHUNKS * CHUNK_TERMS, length):
        return []
    sizes = (view.layout.size for view in whole.results)
    if not known_le(min(sizes, key=hint), FEW_RESULTS):
        return []
    count, rank = length // CHUNK_TERMS, len(whole.domain)
    layouts = (with_rank(view.layout, rank) for view in whole.results)
    parts = [rewriting.new(in_c_order((count + 1, *x.shape), *x[2:])) for x in layouts]

    def chunks(first: int, number: int, terms: int) -> list[Instruction]:
        def read(view: Source | None) -> Source | None:
            if not isinstance(view, Access):
                return view
            *free, (_, step) = zip(*view.layout[:2], strict=True)
            outer, inner = (1, 1) if known_equal(step, 0) else (number, terms)
            axes = (outer, step * CHUNK_TERMS), *free, (inner, step)
            offset = view.offset + first * CHUNK_TERMS * step
            return Access(view.slot, offset, view.layout.with_axes(axes))

        def written(view: Access) -> Access:
            layout = view.layout._replace(shape=(number, *view.layout.shape[1:]))
            return Access(view.slot, first * layout.strides[0], layout.canonical())

        part = whole._replace(
            operands=tuple(map(read, whole.operands)),
            results=tuple(map(written, parts)),
            domain=(number, *whole.domain),
            contraction=Contraction((terms,)),
        )
        return _at_once(rewriting, part, producers)

    def joined(view: Access) -> Access:
        return deepened(view._replace(layout=view.layout.canonical()), rank + 1)

    body = Body(whole._replace(domain=(count + 1, *whole.domain), contraction=None), {})
    _, lasts = body.stepped(totals.combine, [*totals.identities, *map(joined, parts)])
    results = zip(lasts, map(joined, whole.results), strict=True)
    made = chunks(0, count, CHUNK_TERMS) + chunks(count, 1, length % CHUNK_TERMS)
    return [*made, body.instruction(results, Nest(), -rank - 1)]


def _is_reduction(value: Value) -> bool:
    return value.form == "call" and bool(cast(Op, value.detail).reducer)


def _shared_values(totals: list[Typed]) -> Iterator[Value]:
    """All that goes into an inner contraction, or into a reduction that another's terms read."""
    reductions = filter(_is_reduction, Value("list", totals).cone())
    for value in Value("list", [arg for x in reductions for arg in x.args]).cone():
        if value.form == "over" or _is_reduction(value):
            yield from value.cone()
