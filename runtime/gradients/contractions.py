"""The gradient of a contraction for one operand, which is some more contractions."""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, cast

from lanefuse.generated import ops

from ..arrays.tensor import Tensor
from ..core.layout import Shape, ceil_divide, contiguous
from ..core.promotion import operand_dtype
from ..core.symbols import known_equal
from ..ir.graph import Access, Instruction, Scalar
from ..tracing.named_axes import reading
from ..tracing.named_axes.building import TermBuilder
from ..tracing.named_axes.evaluating import Expansion
from ..tracing.named_axes.terms import (
    Axis,
    Leaf,
    Position,
    Sizes,
    Term,
    along,
    inner_leaves,
    leaves_of,
)
from ..tracing.recorder import Recorder
from .partials import Partial


class _Phase(NamedTuple):
    """Some positions along one of the operand's axes, in new axes that reach each just once."""

    position: Position
    changes: dict[Axis, Position] = {}
    sizes: dict[Axis, int] = {}


def share_of(
    recorder: Recorder,
    instruction: Instruction,
    operand: int,
    partial: Partial,
    values: Sequence[Any],
    totals: Sequence[Access] = (),
) -> Tensor:
    """Records an operand's share of the gradient. `values` are the partial's operands.

    A reducer with several values of state needs its `totals`, and has a share for each.
    """
    assert instruction.contraction
    depth, maps, is_inner, inner_operands, _ = instruction.contraction
    domain, lane, count = instruction.domain, instruction.lane, len(maps)
    sizes: dict[Axis, int] = dict(enumerate((*domain, *depth)))
    axes, source = [*sizes], instruction.operands[operand]
    assert isinstance(source, Access)
    terms = TermBuilder(recorder, partial.op, lane, instruction.device, sizes)

    def positions(number: int) -> list[Position]:
        return [Position(start, dict(steps)) for start, steps in maps[number]]

    leaves, grads = [], []
    for at, value in zip(partial.uses, values, strict=True):
        if isinstance(value, Tensor):
            shape = instruction.results[at - count].layout.shape
            grads.append(leaf := broadcast_leaf(terms, value.reshape(shape), domain))
        else:
            array = value if isinstance(value, Scalar) else recorder.tensor(value)
            role, leaf = instruction.op.parameters[at], terms.leaf(array, positions(at))
            dtype = leaf.dtype if role.is_raw else operand_dtype(role, lane)
            leaf = Leaf(dtype, role, array, leaf.indices)
        leaf.is_inner = at in inner_operands or at >= count and is_inner
        leaves.append(leaf)
    rows = Expansion(terms, {*axes}, axes[len(domain) :])
    if totals:
        made = map(recorder.tensor, totals)
        rows.known[instruction.op] = [broadcast_leaf(terms, x, domain) for x in made]
    term = terms.term(rows.evaluate(partial.op.formulas[lane.name], *leaves))
    # A total that lacks an axis is not repeated along it.
    seen = set[Axis]().union(*(grad.axes for grad in grads))
    summable = [x for x in axes[: len(domain)] if x in seen or not totals]
    summable += axes[len(domain) :]
    # The gradient of an inner value is one too.
    sums = Expansion(terms, set() if operand in inner_operands else {*axes})

    def total_of(value: object, over: list[Axis]) -> object:
        factors = _factors(value)
        for weight, other in itertools.permutations(factors, 2) if factors else ():
            if inner_leaves([weight]) and weight.axes.isdisjoint(over):
                return terms.call(ops.MULTIPLY_OP, weight, total_of(other, over))
            # Where a mask made a weight 0, it keeps out what it multiplies, and a tile can skip that.
            if inner_leaves([weight]) and not inner_leaves([other]):
                return sums.over(over, ops.WEIGHTED_SUM_OP, weight, other)
        # A tile needs columns, so an inner value is not summed over all of its axes at once.
        own = [x for leaf in inner_leaves([value])[:1] for x in over if x in leaf.axes]
        if own[1:]:
            value = Expansion(terms, {*axes}).over(own[-1:], ops.ROW_SUM_OP, value)
            over = [axis for axis in over if axis != own[-1]]
        return sums.over(over, ops.ROW_SUM_OP, value)

    def summed(phases: Sequence[_Phase]) -> tuple[Tensor, list[Axis]]:
        changes = {axis: to for phase in phases for axis, to in phase.changes.items()}
        terms.sizes = sizes | {
            x: size for phase in phases for x, size in phase.sizes.items()
        }
        own = terms.substituted(term, changes, outside=0)
        # Beyond a result's ends its gradient is 0, but what multiplies that may not be finite.
        shifted = {axis for axis, to in changes.items() if len(to.steps) > 1}
        others = (leaf for leaf in leaves_of([term]) if leaf not in grads)
        steps = [
            at.steps
            for leaf in others
            for at in leaf.positions
            if shifted & {*at.steps}
        ]
        is_unsafe = any(all(at.steps != x for at in positions(operand)) for x in steps)
        if is_unsafe or shifted - seen:
            is_real = terms.substituted(
                _ones(terms, shifted, sizes), changes, outside=0
            )
            own = terms.call(ops.WHERE_OP, is_real, own, 0)
        kept = [axis for phase in phases for axis in phase.position.steps]
        if reduced := [axis for axis in summable if axis not in kept]:
            own = total_of(own, reduced)
        return terms.stored(own, kept, lane), kept

    shape, own = source.layout.shape, positions(operand)
    if all(at.is_whole(size, sizes) for at, size in zip(own, shape, strict=True)):
        return summed([*map(_Phase, own)])[0].reshape(shape)
    share = reading.empty_like(recorder, recorder.tensor(source), shape, lane)
    share[...] = 0
    for phases in itertools.product(*([*_phases(at, sizes)] for at in own)):
        value, kept = summed(phases)
        places = [phase.position for phase in phases]
        reading.view(share, places, kept, terms.sizes)[...] = value
    return share


def broadcast_leaf(terms: TermBuilder, x: Tensor, domain: Shape) -> Leaf:
    """An array that broadcasts to a domain, whose axes are numbered from 0."""
    axes = range(len(domain) - x.ndim, len(domain))
    pairs = zip(axes, x.shape, strict=True)
    return terms.leaf(
        x, [Position() if known_equal(size, 1) else along(axis) for axis, size in pairs]
    )


def _factors(value: object) -> list[Term]:
    is_call = isinstance(value, Term) and value.form == "call"
    is_product = is_call and cast(Term, value).detail.operator == "mul"  # type: ignore[attr-defined]
    args = cast(Term, value).args if is_product else []
    return cast(list[Term], args) if all(isinstance(x, Term) for x in args) else []


def _ones(terms: TermBuilder, axes: set[Axis], sizes: Sizes) -> Term:
    ones: list[Term] = []
    for axis in terms.in_order(axes):
        made = terms.recorder.new(contiguous((sizes[axis],), terms.lane, terms.device))
        made[...] = 1
        ones.append(terms.whole(made, [axis]))
    return functools.reduce(functools.partial(terms.call, ops.MULTIPLY_OP), ones)


def _phases(position: Position, sizes: Sizes) -> Iterator[_Phase]:
    """Undoes a window `stride * t + dilation * r`, which reaches a position several times.

    The taps `r` that reach the same positions are evenly spaced. Each such set is a phase,
    and is a window of its own over `t`, with no stride.
    """
    if len(position.steps) < 2:
        yield _Phase(position)
        return
    (t, stride), (r, dilation) = position.steps.items()
    if sizes[t] < sizes[r]:
        t, stride, r, dilation = r, dilation, t, stride
    if abs(dilation) * (sizes[r] - 1) < abs(stride):  # The windows do not overlap.
        yield _Phase(position)
        return
    period = abs(stride) // math.gcd(stride, dilation)
    shift = dilation * period // stride
    for first in itertools.takewhile(lambda first: first < sizes[r], range(period)):
        taps = ceil_divide(sizes[r] - first, period)
        lowest = min(shift, 0) * (taps - 1)
        start = position.start + dilation * first + stride * lowest
        changes = {
            t: Position(lowest, {t: 1, r: -shift}),
            r: Position(first, {r: period}),
        }
        counts = {t: sizes[t] + abs(shift) * (taps - 1), r: taps}
        yield _Phase(Position(start, {t: stride}), changes, counts)
