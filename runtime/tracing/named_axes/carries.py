"""Records values that pass along an axis: as one instruction, or else step by step."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple, cast

from lanefuse.generated.model import Formula, Op
from lanefuse.generated.ops import CAST_OP

from ...arrays.tensor import Tensor
from ...core.layout import contiguous, strip_leading_ones
from ...core.symbols import is_symbol, specialised
from ...ir.formulas import Value
from ...ir.graph import Access, Instruction, Kind
from ...planner.tiles import CHUNK_TERMS
from . import reading
from .building import TermBuilder
from .terms import Axis, Leaf, Position, Term, leaves_of, rebuilt

# Under a gradient, states that are so many times their inputs' size go in so many segments. Only the
# states between those are kept, and the backward pass computes one segment's again at a time.
LARGE_STATES, SEGMENTS, MIN_STEPS = 8, 16, 64

# From the states before a step to those after it.
Step = Callable[[list[Leaf]], Sequence[object]]


class NeedsInstructions(Exception):
    """A step is more than one kernel's formula can hold."""


class Segment(NamedTuple):
    axis: Axis
    start: int
    length: int


class State(Leaf):
    """A carry's value after each step. If it was computed in segments, it also has each one's."""

    segments: list[tuple[Segment, Leaf]]


def carried(
    terms: TermBuilder,
    evaluate: Callable[..., object],
    axis: Axis,
    step: Formula,
    starts: Sequence[object],
    others: Sequence[object],
) -> list[Leaf]:
    """Each state after each step, and then after the last. `step` takes the states and the others."""
    terms.sizes.setdefault(axis, 1)
    firsts = [terms.as_leaf(start, terms.lane) for start in starts]

    def nexts(states: Sequence[object], given: Sequence[object]) -> list[object]:
        return cast(list[object], evaluate(step, *states, *given))

    given, depth = [*map(terms.term, others)], _depth_of(terms, step)
    axes = _in_order(terms, axis, depth, [*firsts, *given])
    varying = _axes_of_states(terms, axis, firsts, lambda states: nexts(states, given))
    is_empty = 0 in terms.shape(axes)
    if is_empty and any(0 not in terms.shape([*own - {axis}]) for own in varying):
        raise NeedsInstructions
    if terms.needs_gradient([*firsts, *given]):
        given = [_with_small_parts_stored(terms, x, axes) for x in given]
    segments, pieces = _segments(terms, axis, axes, [*firsts, *given]), []
    for segment in segments:
        with _within(terms, segment):
            own = partial(nexts, given=[_moved(terms, x, segment) for x in given])
            states, firsts = scanned(terms, axis, axes, firsts, own)
        pieces.append([*map(_narrowed, states, varying)])
    joined = [
        _joined(terms, segments, [*parts], axes) for parts in zip(*pieces, strict=True)
    ]
    return [*joined, *map(_narrowed, firsts, varying)]


def scanned(
    terms: TermBuilder, axis: Axis, axes: list[Axis], starts: list[Leaf], step: Step
) -> tuple[list[Leaf], list[Leaf]]:
    """Records the instruction. Returns its states after each step, and after the last."""
    recorder, lane, shape = terms.recorder, terms.lane, terms.shape(axes)
    states = [terms.leaf(start.source, start.indices) for start in starts]  # type: ignore[arg-type]
    for state in states:
        state.dtype, state.role = lane, state.role._replace(is_raw=False)
    afters = [terms.call(CAST_OP, x, attrs=[lane.name]) for x in step(states)]
    leaves = [*states, *(leaf for leaf in leaves_of(afters) if leaf not in states)]
    operands = tuple([terms.source(leaf, axes) for leaf in leaves])
    results = []
    for own in axes, terms.in_order({*axes} - {axis}):
        for _ in states:
            made = recorder.new(contiguous(terms.shape(own), lane, terms.device))
            results.append(terms.whole(made, own))
    views = tuple([cast(Access, terms.source(leaf, axes)) for leaf in results])
    calls = (x.detail for x in Value("list", afters).cone() if x.form == "call")
    op = terms.op_of(afters, leaves, any(cast(Op, x).reduces for x in calls), False)
    call = Kind.CARRY, op, (), lane, operands
    place = strip_leading_ones(shape), True, axes.index(axis) - len(axes)
    recorder.add(Instruction(*call, views, *place))
    terms.offer(results)
    return results[: len(states)], results[len(states) :]


def in_segments(
    terms: TermBuilder,
    given: Sequence[object],
    over: Sequence[Axis],
    op: Op,
    reduce: Callable[..., object],
) -> Leaf | None:
    """Reduces states that lie in segments, one segment at a time. None if there are no such."""
    states = [x for x in leaves_of(given) if isinstance(x, State) and x.segments[1:]]
    if not states or not op.per_row or states[0].segments[0][0].axis in over:
        return None
    segments, parts = [segment for segment, _ in states[0].segments], []
    for segment in segments:
        with _within(terms, segment):
            total = reduce(*(_moved(terms, x, segment) for x in given))
            parts.append(terms.as_leaf(total, terms.lane))
    return _joined(terms, segments, parts, [*terms.sizes])


@contextmanager
def _within(terms: TermBuilder, segment: Segment) -> Iterator[None]:
    """Cuts an axis down to a segment."""
    whole, terms.sizes[segment.axis] = terms.sizes[segment.axis], segment.length
    yield
    terms.sizes[segment.axis] = whole


def _moved(terms: TermBuilder, value: object, segment: Segment) -> object:
    """The value within a segment. A state is read from that segment's own array."""
    changes = {segment.axis: Position(segment.start, {segment.axis: 1})}

    def replacement(term: Term) -> Term | None:
        for own, part in term.segments if isinstance(term, State) else ():
            if own == segment:
                return part
        return terms.substituted(term, changes) if isinstance(term, Leaf) else None

    return rebuilt(value, replacement) if isinstance(value, Term) else value


def _depth_of(terms: TermBuilder, step: Formula) -> list[Axis]:
    """The axis that a step reduces along, if any. A kernel takes one, of at most a chunk."""
    found = {
        axis for node in step.nodes if node.form == "over" for axis in node.detail[1]
    }
    if len(found) > 1 or _indexed(step):
        raise NeedsInstructions
    for axis in found:
        if not 0 < (size := terms.sizes.get(axis, 0)) <= CHUNK_TERMS:
            # Each number of steps would be a specialisation of its own.
            if terms.recorder.is_exported and is_symbol(size):
                raise ValueError(
                    f"in a dynamic export, size({axis}) must be from 1 to {CHUNK_TERMS}, since a step reduces it"
                )
            raise NeedsInstructions
    return [*found]


def _in_order(
    terms: TermBuilder, axis: Axis, depth: list[Axis], values: Sequence[object]
) -> list[Axis]:
    """The states' axes. The results' last stays innermost if it can, so that lanes lie along it."""
    found = {axis}.union(*(leaf.axes for leaf in leaves_of(values))) - {*depth}
    axes = terms.in_order(found)
    axes.sort(key=lambda own: own == terms.innermost and own != axis)
    after = axes.index(axis) + 1
    return [*axes[:after], *depth, *axes[after:]]


def _axes_of_states(
    terms: TermBuilder, axis: Axis, starts: list[Leaf], step: Step
) -> list[set[Axis]]:
    """The axes that each state really varies along. The instruction gives all of them the same."""
    varying = [start.axes | {axis} for start in starts]
    for _ in starts:
        probes = [terms.leaf(start.source) for start in starts]
        for probe, own in zip(probes, varying, strict=True):
            probe.dtype, probe.axes = terms.lane, own
        afters = (x.axes if isinstance(x, Term) else set[Axis]() for x in step(probes))
        varying = [own | more for own, more in zip(varying, afters, strict=True)]
    return varying


def _narrowed(leaf: Leaf, axes: set[Axis]) -> Leaf:
    return leaf.at([at if axes >= {*at.steps} else Position() for at in leaf.positions])


def _with_small_parts_stored(
    terms: TermBuilder, value: object, axes: list[Axis]
) -> object:
    """So that their gradients are summed over the states' other axes first."""

    def replacement(term: Term) -> Term | None:
        is_small = term.axes and term.axes != {*axes} and term.form != "item"
        return (
            terms.as_leaf(term, term.dtype)
            if is_small and len(term.cone()) > 4
            else None
        )

    return rebuilt(value, replacement) if isinstance(value, Term) else value


def _segments(
    terms: TermBuilder, axis: Axis, axes: list[Axis], values: Sequence[object]
) -> list[Segment]:
    length = terms.sizes[axis]
    moving = [leaf.axes for leaf in leaves_of(values) if axis in leaf.axes]
    lacking = [own for own in axes if own not in max(moving, key=len, default={*axes})]
    is_large = (
        terms.needs_gradient(values) and math.prod(terms.shape(lacking)) >= LARGE_STATES
    )
    if not (is_large and length >= MIN_STEPS):
        return [Segment(axis, 0, length)]
    # All but the last have one length, and so one symbol.
    usual, others = length // SEGMENTS, SEGMENTS - 1
    last = Segment(axis, usual * others, length - usual * others)
    return [*(Segment(axis, usual * number, usual) for number in range(others)), last]


def _joined(
    terms: TermBuilder,
    segments: list[Segment],
    parts: list[Leaf],
    order: Sequence[Axis],
) -> State:
    """The parts as one array. Unless something reads that, it is never made."""
    whole, axis = parts[0], segments[0].axis
    if parts[1:]:
        axes = [own for own in order if own in whole.axes | {axis}]
        made = terms.recorder.new(
            contiguous(terms.shape(axes), whole.dtype, terms.device)
        )
        whole = terms.whole(made, axes)
        for segment, part in zip(segments, parts, strict=True):
            with _within(terms, segment):
                place = cast(Leaf, _moved(terms, whole, segment))
                _view(terms, place, axes)[...] = _view(terms, part, axes)
    state = State(whole.dtype, whole.role, whole.source, whole.indices)
    state.segments = [*zip(segments, parts, strict=True)]
    return state


def _view(terms: TermBuilder, leaf: Leaf, axes: Sequence[Axis]) -> Tensor:
    return reading.view(cast(Tensor, leaf.source), leaf.positions, axes, terms.sizes)


def _indexed(step: Formula) -> set[int]:
    """The places of the arguments that a formula indexes."""
    arrays = (step.nodes[node.args[0]] for node in step.nodes if node.form == "index")
    return {array.detail for array in arrays}


def step_by_step(
    terms: TermBuilder,
    evaluate: Callable[..., object],
    axis: Axis,
    step: Formula,
    starts: Sequence[object],
    others: Sequence[object],
) -> list[Leaf]:
    """As `carried`, with instructions of its own for each step, which then fuse as any others do."""
    states = [terms.as_leaf(start, terms.lane) for start in starts]
    indexed = _indexed(step)
    history = [states]
    for position in range(specialised(terms.sizes[axis])):
        changes, given = {axis: Position(position)}, []
        for at, value in enumerate(others, len(states)):
            given.append(value if at in indexed else terms.substituted(value, changes))
        nexts = cast(list[object], evaluate(step, *history[-1], *given))
        afters = (terms.call(CAST_OP, x, attrs=[terms.lane.name]) for x in nexts)
        history.append([terms.as_leaf(after, terms.lane) for after in afters])
    stacks = []
    for values in zip(*history, strict=True):
        axes = terms.in_order({axis}.union(*(value.axes for value in values)))
        made = terms.recorder.new(
            contiguous(terms.shape(axes), terms.lane, terms.device)
        )
        stacks.append(terms.whole(made, axes))
        for position, value in enumerate(values[1:]):
            place = terms.substituted(stacks[-1], {axis: Position(position)})
            _view(terms, place, axes)[...] = _view(terms, value, axes)
    return [*stacks, *history[-1]]
