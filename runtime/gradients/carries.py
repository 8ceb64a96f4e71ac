"""The gradient of a carry, which is a carry in the other direction, and some contractions."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, cast

from lanefuse.generated.ops import ADD_OP

from ..arrays.tensor import Tensor, view_of
from ..core.layout import contiguous, padded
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
    """Yields each active operand's place and share. `primals` are the operands, and then the states."""
    instruction, count = entry.instruction, len(grads) // 2
    lane, axis = instruction.lane, cast(int, instruction.axis)
    domain = padded(instruction.domain, max(len(instruction.domain), -axis), 1)
    sizes: dict[Axis, int] = dict(enumerate(domain))
    terms = TermBuilder(recorder, instruction.op, lane, instruction.device, sizes)
    time, operands = axis + len(domain), [*primals[:-count]]

    def part(x: Tensor, *bounds: int | None) -> Tensor:
        return view_of(x, (*[slice(None)] * time, slice(*bounds)))

    # Each step's gradient needs the states as they were before it.
    for at, states in enumerate(cast(Sequence[Access], primals[-count:])):
        before = recorder.new(contiguous(domain, lane, instruction.device))
        recorder.add_store(cast(Source, operands[at]), recorder.access(part(before, 1)))
        if not known_equal(domain[time], 1):
            earlier = part(recorder.tensor(states).reshape(domain), -1)
            recorder.add_store(
                recorder.access(earlier), recorder.access(part(before, 1, None))
            )
        operands[at] = recorder.access(before)

    def backwards(x: Tensor | Scalar) -> Leaf:
        leaf = (
            terms.leaf(x) if isinstance(x, Scalar) else broadcast_leaf(terms, x, domain)
        )
        return terms.substituted(leaf, {time: Position(domain[time] - 1, {time: -1})})

    leaves = []
    for role, source in zip(instruction.op.parameters, operands, strict=True):
        leaf = backwards(
            source
            if isinstance(source, Scalar)
            else recorder.tensor(cast(Access, source))
        )
        dtype = leaf.dtype if role.is_raw else operand_dtype(role, lane)
        leaves.append(Leaf(dtype, role, leaf.source, leaf.indices))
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
            later if grad is None else terms.call(ADD_OP, later, backwards(grad))
            for later, grad in zip(states[count:], grads, strict=False)
        ]
        earlier: list[object] = []
        for at in range(count):
            partial = partial_of(instruction, at, seeded)
            given = [[*leaves, *wholes][use] for use in partial.uses] if partial else []
            evaluate = Expansion(terms, set()).evaluate
            earlier.append(
                evaluate(partial.op.formulas[lane.name], *given) if partial else 0
            )
        return [*wholes, *earlier]

    zero = terms.number(0.0, lane)
    ends = [
        zero if grad is None else broadcast_leaf(terms, grad, domain)
        for grad in grads[count:]
    ]
    states, lasts = scanned(terms, time, [*sizes], [*[zero] * count, *ends], step)
    wholes = [
        part(cast(Tensor, leaf.source), None, None, -1) for leaf in states[:count]
    ]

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
