"""Moves inner values into the contractions that read them, and a carry into the one that reduces it.

So they are computed a tile at a time, and never stored. Each such contraction has *states*: a carry's
own, or totals that step from one chunk of the depth to the next. No bit changes.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, cast

from lanefuse.generated.model import Op
from lanefuse.generated.ops import ROW_MAX_OP, STORE_OP, WHERE_OP

from ..core.dtypes import int32
from ..core.layout import Layout, Shape, contiguous
from ..core.symbols import hint, known_equal, known_le
from ..ir.formulas import Value
from ..ir.graph import (
    Access,
    Contraction,
    Graph,
    Instruction,
    Kind,
    Nest,
    Ramp,
    Scalar,
    Source,
    dtype_of,
)
from .composing import Composer, NotComposable, Typed
from .reindexing import seen_through, through, with_rank
from .spans import conditions_of
from .tiles import CHUNK_TERMS, MAX_INNER_AXES

# With fewer terms, finding those that a mask leaves takes longer than it saves.
MIN_MASKED_TERMS = 128
# With fewer results in a column than this and so many chunks, each chunk is an item of work.
FEW_RESULTS, MANY_CHUNKS = 256, 8


def nested(graph: Graph, can_compile: Callable[[Instruction], bool]) -> Graph:
    def may_nest(instruction: Instruction) -> bool:
        is_inner = instruction.contraction and instruction.contraction.is_inner
        return bool(is_inner or _has_states(instruction))

    if not any(map(may_nest, graph.instructions)):
        return graph
    rewriter = _Rewriter(graph._replace(instructions=_live(graph)), can_compile)
    return Graph(tuple(rewriter.rewritten()), tuple(rewriter.slots), graph.kept)


def _has_states(instruction: Instruction) -> bool:
    return bool(
        instruction.kind is Kind.CARRY or instruction.depth and instruction.op.totals
    )


def _live(graph: Graph) -> tuple[Instruction, ...]:
    read, live = set[int](), []
    for instruction in reversed(graph.instructions):
        if any(
            slot in read or graph.is_observable(slot)
            for slot, _, _ in instruction.results
        ):
            read.update(view.slot for view in instruction.reads())
            live.append(instruction)
    return tuple(reversed(live))


class _Operand(NamedTuple):
    source: Source
    inner_axis: int | None  # that its last axis is
    value: Typed


class _Body:
    """A contraction's formula and operands, while other instructions join it."""

    def __init__(self, of: Instruction, producers: dict[int, Instruction]) -> None:
        self.of, self._producers = of, producers
        self.domain, self.depth = of.domain, of.depth or (1,)
        self.composer = Composer(of.lane)
        self.operands: list[_Operand] = []
        self.inner_sizes: list[int] = []
        self._inlined: list[tuple[Access, Typed]] = []

    def load(self, source: Source, inner_axis: int | None = None) -> Typed:
        if not isinstance(source, Access | Scalar):
            raise NotComposable
        for known in self.operands:
            if type(known.source) is type(source) and known[:2] == (source, inner_axis):
                return known.value
        self.operands.append(
            _Operand(source, inner_axis, Typed(dtype_of(source), "argument"))
        )
        return self.operands[-1].value

    def value(self, source: Source | None) -> Typed | None:
        """An operand's value: computed here if it is inner or large, and otherwise loaded."""
        if not isinstance(source, Access):
            return source and self.load(source)
        for window, value in self._inlined:
            if window == source:
                return value
        producer = self._producers.get(source.slot)
        if not (
            producer
            and self._gains(producer)
            and (made := self._inline(producer, source))
        ):
            return self.load(source)
        self._inlined.append((source, made))
        return made

    def has_inner(self, source: Source | None) -> bool:
        if not (
            isinstance(source, Access)
            and (producer := self._producers.get(source.slot))
        ):
            return False
        if producer.contraction:
            return producer.contraction.is_inner
        return producer.is_lane_wise and any(map(self.has_inner, _as_large(producer)))

    def _gains(self, producer: Instruction) -> bool:
        """Whether all that it needs is smaller than its result, or is itself computed here."""
        if producer.contraction:
            return producer.contraction.is_inner
        large = [self._producers.get(view.slot) for view in _as_large(producer)]
        is_made = [bool(other and self._gains(other)) for other in large]
        return producer.is_lane_wise and (
            all(is_made) or self.has_inner(producer.result)
        )

    def _inline(self, producer: Instruction, window: Access) -> Typed | None:
        whole, depth = producer.result.layout, producer.depth
        if producer.lane is not self.of.lane or whole.dtype is not window.layout.dtype:
            return None
        if (moved := self.moved(producer, whole.shape, window)) is None:
            return None
        composer = self.composer
        if not depth:
            (made,) = composer.applied(
                producer.op, [*map(self.value, moved)], producer.attrs
            )
            return cast(Typed, composer.cast(made, whole.dtype))
        strides, rank = window.layout.strides, len(self.domain)
        is_tiled = any(map(hint, strides[:rank])) and any(map(hint, strides[rank:]))
        # One query's scores are far smaller than the keys, and are quicker to store.
        sizes = (x.layout.size for x in moved if isinstance(x, Access))
        is_tiled &= 4 * hint(window.layout.size) > max(map(hint, sizes))
        if (
            depth[1:]
            or not is_tiled
            or len(self.inner_sizes) == MAX_INNER_AXES
            or self.of.axis
        ):
            return None
        axis = composer.inner_axis = len(self.inner_sizes)
        self.inner_sizes += depth
        given = [
            x and self.load(x, axis if isinstance(x, Access) else None) for x in moved
        ]
        (made,) = composer.applied(producer.op, given)
        composer.inner_axis = None
        return cast(Typed, made)

    def moved(
        self, producer: Instruction, shape: Shape, window: Access
    ) -> list[Source | None] | None:
        """An instruction's operands, at the elements that a window picks from its result."""
        if not (window.layout.size and math.prod(shape)):
            return None
        moved, rank = list[Source | None](), len(window.layout.shape) + len(
            producer.depth
        )
        for source in producer.operands:
            if isinstance(source, Access):
                if (
                    view := through(source, shape, window, len(producer.depth))
                ) is None:
                    return None
                source = view._replace(layout=with_rank(view.layout, rank))
            elif source and not isinstance(source, Scalar):
                return None
            moved.append(source)
        return moved

    def instruction(
        self,
        results: Sequence[Typed],
        views: Sequence[Access],
        nest: Nest | None,
        axis: int | None = None,
    ) -> Instruction:
        """The instruction, with all the operands so far. Their views get every inner axis."""

        def widened(source: Source, inner_axis: int | None, _: Typed) -> Source:
            if not isinstance(source, Access):
                return source
            axes, inner = [*zip(*source.layout[:2], strict=True)], [(1, 0)] * len(
                self.inner_sizes
            )
            if inner_axis is not None:
                inner[inner_axis] = axes.pop()
            return source._replace(layout=source.layout.with_axes(axes + inner))

        op = self.composer.op_of(
            self.of.op, results, [known.value for known in self.operands]
        )
        operands = tuple([widened(*known) for known in self.operands])
        contraction = Contraction((*self.depth, *self.inner_sizes), nest=nest)
        call = Kind.CONTRACT, op, (), self.of.lane, operands, tuple(views)
        return Instruction(*call, self.domain, True, axis, contraction)


def _as_large(producer: Instruction) -> list[Access]:
    """The operands that have as many elements as its result."""
    size = hint(producer.result.layout.size)
    views = (view for view in producer.operands if isinstance(view, Access))
    return [view for view in views if hint(view.layout.size) >= size]


class _Rewriter:
    def __init__(
        self, graph: Graph, can_compile: Callable[[Instruction], bool]
    ) -> None:
        self._graph, self._can_compile, self.slots = graph, can_compile, [*graph.slots]
        # By slot, each whole value whose operands are still as they were.
        self._producers: dict[int, Instruction] = {}
        self._readers = Counter(
            view.slot for x in graph.instructions for view in x.reads()
        )

    def rewritten(self) -> Iterator[Instruction]:
        writers, taken = self._graph.write_counts(), set[int]()
        for number, instruction in enumerate(self._graph.instructions):
            if instruction.kind is Kind.CARRY:
                later = self._next_reader(number)
                reader = self._graph.instructions[later]
                if later > number and (
                    both := self._reduced_carry(instruction, reader)
                ):
                    taken.add(later)
                    yield both
                else:
                    yield self._carry(instruction)
            elif number not in taken:
                yield from self._contraction(instruction)
            self._note(instruction, writers, is_taken=number in taken)

    def _next_reader(self, number: int) -> int:
        """The next instruction that reads a carry's states, if it could as well run now; or else the carry."""
        instructions, written = self._graph.instructions, set[int]()
        results = instructions[number].results
        states = {view.slot for view in results[: len(results) // 2]}
        for later in range(number + 1, len(instructions)):
            reads = {view.slot for view in instructions[later].reads()}
            if reads & states:
                return number if reads & written else later
            written.update(view.slot for view in instructions[later].results)
        return number

    def _note(
        self, instruction: Instruction, writers: Counter[int], is_taken: bool
    ) -> None:
        for written in () if instruction.defines else instruction.results:
            # Any two given slots may be one array.
            self._producers = {
                slot: producer
                for slot, producer in self._producers.items()
                if all(view.slot != written.slot for view in producer.reads())
            }
        (slot, offset, layout), *others = instruction.results
        whole = self.slots[slot]
        is_whole = (
            whole
            and not offset
            and layout == whole.canonical()
            and layout.is_contiguous
        )
        if (
            is_whole
            and instruction.defines
            and writers[slot] == 1
            and not (others or is_taken)
        ):
            self._producers[slot] = instruction

    def _new(self, layout: Layout) -> Access:
        self.slots.append(layout)
        return Access(len(self.slots) - 1, 0, layout)

    # Carries

    def _carry(self, carry: Instruction) -> Instruction:
        count, axis = len(carry.results) // 2, cast(int, carry.axis)
        domain = (1,) * (-axis - len(carry.domain)) + carry.domain

        def deepened(view: Source | None) -> Source | None:
            if not isinstance(view, Access):
                return view
            axes = zip(*with_rank(view.layout, len(domain))[:2], strict=True)
            return view._replace(layout=view.layout.with_axes([*axes, (1, 0)]))

        # With that further axis, a last state is no view that a later op could read from the same lane.
        views = *carry.results[:count], *cast(
            Iterator[Access], map(deepened, carry.results[count:])
        )
        for producers in self._producers, {}:
            with suppress(NotComposable):
                body = _Body(carry._replace(domain=domain), producers)
                afters, lasts = _stepped(
                    body, carry.op, [*map(deepened, carry.operands)]
                )
                if self._can_compile(
                    made := body.instruction(afters + lasts, views, Nest(), axis)
                ):
                    return made
        return carry

    def _reduced_carry(
        self, carry: Instruction, reader: Instruction
    ) -> Instruction | None:
        """One instruction for both, if the reader sums the states over some of their axes."""
        count, rank = len(carry.results) // 2, len(reader.domain)
        states = [view.slot for view in carry.results[:count]]
        windows = [
            x for x in reader.operands if isinstance(x, Access) and x.slot in states
        ]
        if (
            not windows
            or not reader.depth
            or reader.op.totals
            or sum(self._readers[x] for x in states) > len(windows)
        ):
            return None
        lasts_read = {view.slot for view in carry.results[count:]} & {
            view.slot for view in reader.reads()
        }
        if (
            lasts_read
            or any(map(self._graph.is_observable, states))
            or any(x[1:] != windows[0][1:] for x in windows)
        ):
            return None
        window, whole = windows[0], carry.results[0].layout
        sizes = window.layout.size, math.prod((*reader.domain, *reader.depth))
        if not (
            known_equal(sizes, (whole.size,) * 2)
            and known_le(math.prod(reader.depth), CHUNK_TERMS)
        ):
            return None
        if (
            axis := _axis_in(window, whole.shape, cast(int, carry.axis))
        ) is None or axis >= rank:
            return None
        body = _Body(reader._replace(axis=axis - rank), self._producers)
        given = carry._replace(operands=carry.operands + carry.results[count:])
        if (
            carry.lane is not reader.lane
            or (moved := body.moved(given, whole.shape, window)) is None
        ):
            return None
        with suppress(NotComposable):
            afters, lasts = _stepped(body, carry.op, moved[:-count])
            terms = [
                (
                    afters[states.index(x.slot)]
                    if isinstance(x, Access) and x.slot in states
                    else body.value(x)
                )
                for x in reader.operands
            ]
            results = body.composer.applied(reader.op, terms) + lasts
            views = reader.result, *cast(list[Access], moved[-count:])
            if self._can_compile(
                made := body.instruction(results, views, Nest(), axis - rank)
            ):
                return made
        return None

    # Contractions

    def _contraction(self, instruction: Instruction) -> list[Instruction]:
        has_inner = any(
            map(_Body(instruction, self._producers).has_inner, instruction.operands)
        )
        if not instruction.depth or not (has_inner or instruction.op.totals):
            return [instruction]
        for producers in [self._producers] + [{}] * bool(instruction.op.totals):
            with suppress(NotComposable):
                for rewrite in self._chunk_by_chunk, self._at_once:
                    made = rewrite(instruction, producers)
                    if made and all(map(self._can_compile, made)):
                        return made
        return [instruction]

    def _at_once(
        self, instruction: Instruction, producers: dict[int, Instruction]
    ) -> list[Instruction]:
        body, op = _Body(instruction, producers), instruction.op
        composer = body.composer
        totals = composer.applied(op, [*map(body.value, instruction.operands)])
        if op.totals:
            identities, combine = op.totals
        elif (
            body.inner_sizes
            and _is_reduction(root := totals[0])
            and root.dtype is composer.lane
        ):
            identity, combine, *_ = cast(Op, root.detail).reducer  # type: ignore[misc]
            identities = (identity,)
        else:
            return []
        states = [*map(composer.state, identities, range(len(totals)))]
        lasts = [
            *map(composer.last, states, composer.applied(combine, states + totals))
        ]
        shared = {*_shared_values(totals)}
        places = [at for at, known in enumerate(body.operands) if known.value in shared]
        count = len(body.operands)
        before = self._span(body, totals)
        nest = Nest(
            len(body.inner_sizes),
            tuple(places),
            tuple(range(count, len(body.operands))),
        )
        return [*before, body.instruction(lasts, instruction.results, nest)]

    def _chunk_by_chunk(
        self, whole: Instruction, producers: dict[int, Instruction]
    ) -> list[Instruction]:
        """Stores each chunk's totals, and then joins them in turn, as one item of work would have."""
        (length, *others), totals = whole.depth, whole.op.totals
        if others or not totals or not known_le(MANY_CHUNKS * CHUNK_TERMS, length):
            return []
        if not known_le(
            min((view.layout.size for view in whole.results), key=hint), FEW_RESULTS
        ):
            return []
        count, rank = length // CHUNK_TERMS, len(whole.domain)
        parts = [
            self._new(
                contiguous(
                    (count + 1, *with_rank(view.layout, rank).shape), *view.layout[2:]
                )
            )
            for view in whole.results
        ]

        def chunks(first: int, number: int, terms: int) -> Instruction:
            def read(view: Source | None) -> Source | None:
                if not isinstance(view, Access):
                    return view
                *free, (_, step) = zip(*view.layout[:2], strict=True)
                moves = not known_equal(step, 0)
                axes = (
                    (number if moves else 1, step * CHUNK_TERMS),
                    *free,
                    (terms if moves else 1, step),
                )
                return Access(
                    view.slot,
                    view.offset + first * CHUNK_TERMS * step,
                    view.layout.with_axes(axes),
                )

            views = (
                Access(
                    slot,
                    first * layout.strides[0],
                    layout._replace(shape=(number, *layout.shape[1:])).canonical(),
                )
                for slot, _, layout in parts
            )
            changes = (
                tuple(map(read, whole.operands)),
                tuple(views),
                (number, *whole.domain),
            )
            return Instruction(*whole[:4], *changes, True, None, Contraction((terms,)))

        made = self._at_once(chunks(0, count, CHUNK_TERMS), producers)
        made += self._at_once(chunks(count, 1, length % CHUNK_TERMS), producers)
        join = whole._replace(domain=(count + 1, *whole.domain), contraction=None)
        body = _Body(join, {})

        def deepened(view: Access) -> Access:
            axes = zip(*with_rank(view.layout.canonical(), rank + 1)[:2], strict=True)
            return view._replace(layout=view.layout.with_axes([*axes, (1, 0)]))

        _, lasts = _stepped(
            body, totals.combine, [*totals.identities, *map(deepened, parts)]
        )
        return [
            *made,
            body.instruction(lasts, [*map(deepened, whole.results)], Nest(), -rank - 1),
        ]

    def _span(self, body: _Body, totals: list[Typed]) -> list[Instruction]:
        """Instructions that find which terms a mask leaves to each result. They become operands."""
        length, rank = math.prod(body.depth), len(body.domain)
        if hint(length) < MIN_MASKED_TERMS or not (conditions := conditions_of(totals)):
            return []
        needed = {value for condition, _ in conditions for value in condition.cone()}
        operands = [known for known in body.operands if known.value in needed]
        views = [
            known.source.layout
            for known in operands
            if isinstance(known.source, Access)
        ]
        if not views or any(known.inner_axis is not None for known in operands):
            return []
        moving = [
            any(not known_equal(view.strides[at], 0) for view in views)
            for at in range(rank)
        ]
        device = body.of.device
        shape = tuple(
            [
                size if moves else 1
                for size, moves in zip(body.domain, moving, strict=True)
            ]
        )
        made, bounds = list[Instruction](), []
        # The greatest of minus each position, and of each position plus one.
        for start, step in (0, -1), (1, 1):
            positions = self._new(contiguous((length,), int32, device))
            ramp = Ramp(start, positions.layout._replace(strides=(step,)).canonical())
            store = Kind.MAP, STORE_OP, (), int32, (ramp,), (_canonical(positions),)
            made.append(Instruction(*store, ramp.layout.shape, True))
            finder = _Body(body.of._replace(domain=shape), {})
            finder.operands, finder.composer = [*operands], body.composer
            layout = with_rank(
                contiguous(body.depth, int32, device), rank + len(body.depth)
            )
            term = finder.load(positions._replace(layout=layout))
            for condition, holds in conditions:
                arms = (term, -math.inf) if holds else (-math.inf, term)
                term = body.composer.call(WHERE_OP, condition, *arms)
            bounds.append(self._new(contiguous(shape, int32, device)))
            found = finder.instruction(
                [body.composer.call(ROW_MAX_OP, term)], [_canonical(bounds[-1])], None
            )
            made.append(found)
        for bound in bounds:
            axes = zip(*with_rank(bound.layout.canonical(), rank)[:2], strict=True)
            body.load(
                bound._replace(
                    layout=bound.layout.with_axes([*axes, *[(1, 0)] * len(body.depth)])
                )
            )
        return made


def _canonical(view: Access) -> Access:
    return view._replace(layout=view.layout.canonical())


def _stepped(
    body: _Body, step: Op, operands: Sequence[Source | float | None]
) -> tuple[list[Typed], list[Typed]]:
    """The states after a step, and after the last. The first operands are their starts."""
    composer, count = body.composer, len(step.outputs)
    given = [x if isinstance(x, int | float) else body.value(x) for x in operands]
    states = [*map(composer.state, given[:count], range(count))]
    afters = composer.applied(step, [*states, *given[count:]])
    return afters, [*map(composer.last, states, afters)]


def _axis_in(window: Access, shape: Shape, axis: int) -> int | None:
    """The axis along which a window goes forwards through one of an array's."""
    if not window.layout.size:
        return None
    strides = [int(at == axis) for at in range(-len(shape), 0)]
    steps = Ramp(0, Layout(shape, tuple(strides), int32, window.layout.device))
    if (seen := seen_through(steps, shape, window)) is None or seen.offset:
        return None
    found = [*map(hint, with_rank(seen.layout, len(window.layout.shape)).strides)]
    return found.index(1) if sorted(found) == [0] * (len(found) - 1) + [1] else None


def _is_reduction(value: Value) -> bool:
    return value.form == "call" and bool(cast(Op, value.detail).reducer)


def _shared_values(totals: list[Typed]) -> Iterator[Value]:
    """All that goes into an inner contraction, or into a reduction that another's terms read."""
    terms = [
        arg
        for value in Value("list", totals).cone()
        if _is_reduction(value)
        for arg in value.args
    ]
    for value in Value("list", terms).cone():
        if value.form == "over" or _is_reduction(value):
            yield from value.cone()
