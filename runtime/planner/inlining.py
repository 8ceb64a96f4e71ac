"""Builds a tiled instruction, into whose formula the instructions that feed it are inlined."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, cast

from lanefuse.generated.model import Op

from ..core.layout import Layout, Shape, in_c_order
from ..core.symbols import hint
from ..ir.graph import (
    Access,
    Contraction,
    Graph,
    Instruction,
    Kind,
    Nest,
    Scalar,
    Source,
    dtype_of,
)
from .composing import Composer, NotComposable, Typed
from .reindexing import through, with_rank
from .tiles import MAX_INNER_AXES

# By slot, each whole value whose operands are still as they were.
Producers = Mapping[int, Instruction]


class Rewriting:
    """What is known of a graph, up to the instruction that is being rewritten."""

    def __init__(
        self, graph: Graph, can_compile: Callable[[Instruction], bool]
    ) -> None:
        self.graph, self.can_compile, self.slots = graph, can_compile, [*graph.slots]
        self.producers: dict[int, Instruction] = {}
        reads = (view for x in graph.instructions for view in x.reads())
        self.readers = Counter(view.slot for view in reads)
        self._writers = graph.write_counts()

    def new(self, layout: Layout) -> Access:
        self.slots.append(layout)
        return Access(len(self.slots) - 1, 0, layout)

    def note(self, instruction: Instruction) -> None:
        """Moves past an instruction that stays where it is."""
        for written in () if instruction.defines else instruction.results:
            self.producers = {
                slot: producer
                for slot, producer in self.producers.items()
                if all(view.slot != written.slot for view in producer.reads())
            }
        (slot, offset, layout), *others = instruction.results
        whole = self.slots[slot]
        dense = whole and in_c_order(whole.shape, whole.dtype, whole.device)
        is_alone = instruction.defines and self._writers[slot] == 1 and not others
        if is_alone and dense and (offset, layout) == (0, dense.canonical()):
            self.producers[slot] = instruction


class Operand(NamedTuple):
    source: Source
    inner_axis: int | None  # that its last axis is
    value: Typed


class Body:
    """A contraction's formula and operands, while other instructions join it."""

    def __init__(self, of: Instruction, producers: Producers) -> None:
        self.of, self._producers = of, producers
        self.domain, self.depth = of.domain, of.depth or (1,)
        self.composer = Composer(of.lane)
        self.operands: list[Operand] = []
        self.inner_sizes: list[int] = []
        self._inlined: list[tuple[Access, Typed]] = []

    def load(self, source: Source, inner_axis: int | None = None) -> Typed:
        if not isinstance(source, Access | Scalar):
            raise NotComposable
        for known in self.operands:
            if type(known.source) is type(source) and known[:2] == (source, inner_axis):
                return known.value
        value = Typed(dtype_of(source), "argument")
        self.operands.append(Operand(source, inner_axis, value))
        return value

    def value(self, source: Source | None) -> Typed | None:
        """An operand's value: computed here if it is inner or large, and otherwise loaded."""
        if not isinstance(source, Access):
            return source and self.load(source)
        for window, value in self._inlined:
            if window == source:
                return value
        producer = self._producers.get(source.slot)
        if (
            producer
            and self._gains(producer)
            and (made := self._inline(producer, source))
        ):
            self._inlined.append((source, made))
            return made
        return self.load(source)

    def has_inner(self, source: Source | None) -> bool:
        producer = isinstance(source, Access) and self._producers.get(source.slot)
        if not producer:
            return False
        if producer.contraction:
            return producer.contraction.is_inner
        return producer.is_lane_wise and any(map(self.has_inner, _as_large(producer)))

    def stepped(
        self, step: Op, operands: Sequence[Source | float | None]
    ) -> tuple[list[Typed], list[Typed]]:
        """The states after a step, and after the last. The first operands are their starts."""
        composer, count = self.composer, len(step.outputs)
        given = [x if isinstance(x, int | float) else self.value(x) for x in operands]
        states = [*map(composer.state, given[:count], range(count))]
        afters = composer.applied(step, [*states, *given[count:]])
        return afters, [*map(composer.last, states, afters)]

    def instruction(
        self,
        results: Iterable[tuple[Typed, Access]],
        nest: Nest | None,
        axis: int | None = None,
    ) -> Instruction:
        """The instruction, with all the operands so far. Their views get every inner axis."""

        def widened(source: Source, inner_axis: int | None, _: Typed) -> Source:
            if not isinstance(source, Access):
                return source
            axes = [*zip(*source.layout[:2], strict=True)]
            inner = [(1, 0)] * len(self.inner_sizes)
            if inner_axis is not None:
                inner[inner_axis] = axes.pop()
            return source._replace(layout=source.layout.with_axes(axes + inner))

        values, views = zip(*results, strict=True)
        op = self.composer.op_of(self.of.op, values, [x.value for x in self.operands])
        operands = tuple([widened(*known) for known in self.operands])
        contraction = Contraction((*self.depth, *self.inner_sizes), nest=nest)
        call = Kind.CONTRACT, op, (), self.of.lane, operands, views
        return Instruction(*call, self.domain, True, axis, contraction)

    def _gains(self, producer: Instruction) -> bool:
        """Whether all that it needs is smaller than its result, or is itself computed here."""
        if producer.contraction:
            return producer.contraction.is_inner
        large = (self._producers.get(view.slot) for view in _as_large(producer))
        needs_little = all(other and self._gains(other) for other in large)
        return producer.is_lane_wise and (
            needs_little or self.has_inner(producer.result)
        )

    def _inline(self, producer: Instruction, window: Access) -> Typed | None:
        whole, depth, composer = producer.result.layout, producer.depth, self.composer
        if producer.lane is not self.of.lane or whole.dtype is not window.layout.dtype:
            return None
        if (
            sources := moved(producer.operands, whole.shape, window, len(depth))
        ) is None:
            return None
        if not depth:
            given = [*map(self.value, sources)]
            (made,) = composer.applied(producer.op, given, producer.attrs)
            return cast(Typed, composer.cast(made, whole.dtype))
        strides, rank = window.layout.strides, len(self.domain)
        is_tiled = any(map(hint, strides[:rank])) and any(map(hint, strides[rank:]))
        # One query's scores are far smaller than the keys, and are quicker to store.
        sizes = (x.layout.size for x in sources if isinstance(x, Access))
        is_tiled &= 4 * hint(window.layout.size) > max(map(hint, sizes))
        is_full = len(self.inner_sizes) == MAX_INNER_AXES
        if depth[1:] or not is_tiled or is_full or self.of.axis:
            return None
        axis = composer.inner_axis = len(self.inner_sizes)
        self.inner_sizes += depth
        given = [
            x and self.load(x, axis if isinstance(x, Access) else None) for x in sources
        ]
        (made,) = composer.applied(producer.op, given)
        composer.inner_axis = None
        return cast(Typed, made)


def moved(
    sources: Iterable[Source | None], shape: Shape, window: Access, depth: int = 0
) -> list[Source | None] | None:
    """An instruction's operands, at the elements that a window picks from its result of this shape."""
    if not (window.layout.size and math.prod(shape)):
        return None
    found, rank = list[Source | None](), len(window.layout.shape) + depth
    for source in sources:
        if isinstance(source, Access):
            if (view := through(source, shape, window, depth)) is None:
                return None
            source = view._replace(layout=with_rank(view.layout, rank))
        elif source and not isinstance(source, Scalar):
            return None
        found.append(source)
    return found


def deepened(view: Access, rank: int, depth: int = 1) -> Access:
    """A view over a domain of this rank, with so many axes of a depth that it is the same along."""
    axes = zip(*with_rank(view.layout, rank)[:2], strict=True)
    return view._replace(layout=view.layout.with_axes([*axes, *[(1, 0)] * depth]))


def _as_large(producer: Instruction) -> list[Access]:
    """The operands that have as many elements as its result."""
    size = hint(producer.result.layout.size)
    views = (view for view in producer.operands if isinstance(view, Access))
    return [view for view in views if hint(view.layout.size) >= size]
