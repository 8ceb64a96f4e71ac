"""The gradient of a carry, which is a carry in the other direction, and some sums."""

import itertools
from collections.abc import Iterator, Sequence
from typing import cast

from lanefuse.generated.model import Parameter
from lanefuse.generated.ops import ADD_OP, ROW_SUM_OP

from ..arrays.tensor import Tensor, view_of
from ..core.layout import padded
from ..core.promotion import operand_dtype
from ..core.symbols import known_equal, known_le
from ..ir.graph import Access, Scalar, Source
from ..planner.tiles import CHUNK_TERMS
from ..tracing.named_axes.building import TermBuilder
from ..tracing.named_axes.carries import scanned
from ..tracing.named_axes.evaluating import InStep
from ..tracing.named_axes.terms import Axis, Leaf, Position
from ..tracing.recorder import Recorder
from .contractions import broadcast_leaf
from .partials import partial_of
from .tape import Entry


def carry_shares(
    recorder: Recorder,
    entry: Entry,
    primals: Sequence[Source | None],
    grads: Sequence[Tensor | None],
) -> Iterator[tuple[int, Tensor]]:
    """Yields each active operand's place and share. `primals` are the operands."""
    instruction, count = entry.instruction, len(grads) // 2
    op, lane, axis = instruction.op, instruction.lane, cast(int, instruction.axis)
    domain = padded(instruction.domain, max(len(instruction.domain), -axis), 1)
    sizes: dict[Axis, int] = dict(enumerate(domain))
    terms = TermBuilder(recorder, op, lane, instruction.device, sizes)
    time = axis + len(domain)
    evaluate = InStep(terms, set(), [time + 1]).evaluate

    def forwards(role: Parameter, source: Source | None) -> Leaf:
        if isinstance(source, Scalar):
            leaf = terms.leaf(source)
        else:
            leaf = broadcast_leaf(terms, recorder.tensor(cast(Access, source)), domain)
        dtype = leaf.dtype if role.is_raw else operand_dtype(role, lane)
        return Leaf(dtype, role, leaf.source, leaf.indices)

    def backwards(leaf: Leaf) -> Leaf:
        return terms.substituted(leaf, {time: Position(domain[time] - 1, {time: -1})})

    def delayed(states: list[Leaf]) -> list[object]:
        afters = evaluate(op.formulas[lane.name], *states[count:], *given[count:])
        return [*states[count:], *(x for _, x in op.paired(afters))]

    # Each step's gradient needs the states as they were before it, which are computed again.
    given = [*map(forwards, op.parameters, primals)]
    befores = scanned(terms, time, [*sizes], given[:count] * 2, delayed)[0][:count]
    leaves = [*map(backwards, (*befores, *given[count:]))]
    # A state has a gradient if it was given one, or feeds a state that has.
    seeded = [
        grads[at] is not None or grads[count + at] is not None for at in range(count)
    ]
    for _, at in itertools.product(range(count), repeat=2):
        seeded[at] |= bool(any(seeded) and partial_of(instruction, at, seeded))
    if not any(seeded):
        return

    seeds = [x if x is None else broadcast_leaf(terms, x, domain) for x in grads]
    partials = {
        at: partial_of(instruction, at, seeded) for at in (*range(count), *entry.active)
    }
    places = [at for at, partial in partials.items() if partial or at < count]
    # A short sum along the steps is in a contraction's order, and needs no memory.
    is_short = known_le(domain[time], CHUNK_TERMS)
    sums = [at for at in places[count:] if is_short and time not in given[at].axes]

    def step(states: list[Leaf]) -> list[object]:
        """Each of these states is an operand's share of a step, and the first are the carry's own."""
        wholes = [
            later if seed is None else terms.call(ADD_OP, later, backwards(seed))
            for later, seed in zip(states[:count], seeds, strict=False)
        ]
        shares: list[object] = []
        for at, state in zip(places, states, strict=True):
            share: object = 0
            if partial := partials[at]:
                uses = ([*leaves, *wholes][use] for use in partial.uses)
                share = evaluate(partial.op.formulas[lane.name], *uses)
            shares.append(terms.call(ADD_OP, state, share) if at in sums else share)
        return shares

    zero = terms.number(0.0, lane)
    starts = [seed or zero for seed in seeds[count:]] + [zero] * len(places[count:])
    for at, share, last in zip(
        places, *scanned(terms, time, [*sizes], starts, step), strict=True
    ):
        if at not in entry.active:
            continue
        share, kept = last if at < count or at in sums else share, given[at].axes
        lacked = terms.in_order(share.axes - kept)
        lacked = [x for x in lacked if not known_equal(sizes[x], 1)]
        for over in [x for x in lacked if x == time], [x for x in lacked if x != time]:
            share = (
                terms.contracted(terms.call(ROW_SUM_OP, share), over) if over else share
            )
        shape = [sizes[x] if x in kept else 1 for x in sizes]
        made = cast(Tensor, share.source).reshape(shape)
        yield at, view_of(made, (*[slice(None)] * time, slice(None, None, -1)))
