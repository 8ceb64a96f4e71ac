"""The gradient of a carry, which is a carry in the other direction, and some contractions."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, cast

from lanefuse.generated.model import Parameter
from lanefuse.generated.ops import ADD_OP

from ..arrays.tensor import Tensor, view_of
from ..core.layout import padded
from ..core.promotion import operand_dtype
from ..core.symbols import known_equal
from ..ir.graph import Access, Affine, Contraction, Kind, Scalar, Source
from ..tracing.named_axes.building import TermBuilder
from ..tracing.named_axes.carries import scanned
from ..tracing.named_axes.evaluating import Expansion
from ..tracing.named_axes.terms import Axis, Leaf, Position
from ..tracing.recorder import Recorder
from .contractions import broadcast_leaf, share_of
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
    time, evaluate = axis + len(domain), Expansion(terms, set()).evaluate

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
    operands = [
        *(recorder.access(cast(Tensor, x.source)) for x in befores),
        *primals[count:],
    ]
    # A state has a gradient if it was given one, or feeds a state that has.
    seeded = [
        grads[at] is not None or grads[count + at] is not None for at in range(count)
    ]
    for _, at in itertools.product(range(count), repeat=2):
        seeded[at] |= bool(any(seeded) and partial_of(instruction, at, seeded))
    if not any(seeded):
        return

    def step(states: list[Leaf]) -> list[object]:
        """The states are the whole gradients of the values after a step, and what later steps gave to those."""
        wholes = [
            later if seed is None else terms.call(ADD_OP, later, backwards(seed))
            for later, seed in zip(states[count:], seeds, strict=False)
        ]
        earlier: list[object] = [0] * count
        for at in range(count):
            if partial := partial_of(instruction, at, seeded):
                uses = ([*leaves, *wholes][use] for use in partial.uses)
                earlier[at] = evaluate(partial.op.formulas[lane.name], *uses)
        return [*wholes, *earlier]

    seeds = [x if x is None else broadcast_leaf(terms, x, domain) for x in grads]
    zero = terms.number(0.0, lane)
    ends = [seed or zero for seed in seeds[count:]]
    states, lasts = scanned(terms, time, [*sizes], [*[zero] * count, *ends], step)
    flip = *[slice(None)] * time, slice(None, None, -1)
    wholes = [view_of(cast(Tensor, leaf.source), flip) for leaf in states[:count]]

    # With those known, each step is a lane op of its own, and the shares are its.
    maps = tuple([_broadcasting(source, len(domain)) for source in operands])
    steps = instruction._replace(
        kind=Kind.CONTRACT,
        operands=tuple(operands),
        results=tuple(map(recorder.access, wholes)),
        domain=domain,
        contraction=Contraction((), maps),
    )
    for at in entry.active:
        if at < count:
            first = cast(Tensor, lasts[count + at].source)
            yield at, first.reshape(*domain[:time], 1, *domain[time + 1 :])
        elif partial := partial_of(instruction, at, seeded):
            values: list[Any] = [[*operands, *wholes][use] for use in partial.uses]
            yield at, share_of(recorder, steps, at, partial, values)


def _broadcasting(source: Source | None, rank: int) -> tuple[Affine, ...]:
    shape = source.layout.shape if isinstance(source, Access) else ()
    axes = enumerate(shape, rank - len(shape))
    return tuple(
        [Affine(0, () if known_equal(size, 1) else ((axis, 1),)) for axis, size in axes]
    )
