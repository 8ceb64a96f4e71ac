"""Builds terms from calls and indices, and records the instruction that computes one."""

import functools
import operator
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar, cast

from lanefuse.generated import ops
from lanefuse.generated.model import Op, Parameter

from ...arrays.tensor import Tensor, layout_of
from ...core import host
from ...core.dtypes import DType, int64
from ...core.layout import Layout, Shape, contiguous, strip_leading_ones
from ...core.promotion import Number, asked_dtype, result_dtype
from ...core.symbols import specialised
from ...ir.formulas import Attrs, formula_of
from ...ir.graph import Access, Affine, Contraction, Instruction, Kind, Scalar, Source
from ...planner.lowering import lane_of
from .. import indexing
from ..computing import converted
from ..recorder import Recorder
from . import reading
from .terms import (
    Axis,
    Leaf,
    Position,
    Term,
    along,
    inner_leaves,
    leaves_of,
    part_of,
    rebuilt,
)

T = TypeVar("T")

_PROMOTED, _RAW = Parameter("x"), Parameter("x", is_raw=True)


class TermBuilder:
    """The terms of one call of an op. Any operand may also be a Position, a number or None."""

    def __init__(
        self,
        recorder: Recorder,
        op: Op,
        lane: DType,
        device: str,
        sizes: dict[Axis, int],
    ) -> None:
        """New arrays have their axes in the order of `sizes`."""
        self.recorder, self.op, self.lane, self.device = recorder, op, lane, device
        self.sizes = sizes
        self.innermost: Axis | None = None  # of the op's first result
        # Instructions' results, which could be the op's own.
        self._unclaimed: list[Tensor] = []

    def in_order(self, axes: set[Axis]) -> list[Axis]:
        return [axis for axis in self.sizes if axis in axes]

    def shape(self, axes: Sequence[Axis]) -> Shape:
        return tuple([self.sizes[axis] for axis in axes])

    # Leaves

    def leaf(self, source: Tensor | Scalar, indices: Sequence[Position] = ()) -> Leaf:
        dtype = source.dtype.lane
        return Leaf(dtype, _PROMOTED if dtype is self.lane else _RAW, source, indices)

    def whole(self, x: Tensor, axes: Sequence[Axis]) -> Leaf:
        return self.leaf(x, [*map(along, axes)])

    def number(self, value: Number, dtype: DType) -> Leaf:
        return self.leaf(self.recorder.scalar(self.op, value, dtype))

    def constant(self, value: Number, dtype: DType) -> Term:
        return Term(dtype, "call", [value, dtype.name], ops.CAST_OP)

    def term(self, value: object) -> object:
        return self.positions(value) if isinstance(value, Position) else value

    def positions(self, value: Position) -> Term:
        """A position as a term. It takes memory only for each of its axes."""
        start, parts = value.start, list[Term]()
        for axis, step in value.steps.items():
            steps = Layout((self.sizes[axis],), (step,), int64, self.device)
            parts.append(self.whole(self.recorder.ramp(start, steps), [axis]))
            start = 0
        add = functools.partial(self.call, ops.ADD_OP)
        return functools.reduce(add, parts) if parts else self.number(start, int64)

    def read(
        self, array: Leaf, indices: Sequence[Position | Term], outside: float | None
    ) -> Term:
        """An array at these indices. With nothing `outside`, one out of range is an error."""
        x, indices, sizes = array.source, [*indices], self.sizes
        assert isinstance(x, Tensor)
        seen: set[Axis] = set()
        for at, index in enumerate(indices):
            if isinstance(index, Position):
                # A contraction's gradient can undo a window, but nothing more tangled.
                is_tangled = len(index.steps) > 2 or not seen.isdisjoint(index.steps)
                if outside is None and reading.leaves_range(index, x.shape[at], sizes):
                    raise self._out_of_range(array, index, at)
                if (
                    is_tangled
                    or outside is not None
                    and reading.is_sparse(index, x.shape[at], sizes)
                ):
                    indices[at] = self.positions(index)
                seen.update(index.steps)
        places = [index for index in indices if isinstance(index, Position)]
        if len(places) < len(indices):
            return self._gathered(array, x, indices, outside)
        if outside is not None:
            fill = host.convert(outside, array.dtype).item()
            if x.dtype is not array.dtype and host.convert(fill, x.dtype) != fill:
                x = converted(self.recorder, x, array.dtype)
            x, places = reading.padded(self.recorder, x, places, sizes, fill)
        return Leaf(array.dtype, array.role, x, places)

    def _out_of_range(self, array: Leaf, index: Position, at: int) -> IndexError:
        (low, high), name = index.span(self.sizes), array.role.name
        size = array.source.shape[at]  # type: ignore[union-attr]
        return IndexError(
            f"an index of {name} runs from {low} to {high - 1}, along an axis of size {size}; "
            f"to read past its ends, give {name} an 'outside' in the spec"
        )

    def _gathered(
        self, array: Leaf, x: Tensor, indices: list[Any], outside: float | None
    ) -> Term:
        is_inside = None
        for at, (index, size) in enumerate(zip(indices, x.shape, strict=True)):
            if isinstance(index, Position) and index.is_whole(size, self.sizes):
                continue
            if outside is not None and size == 0:
                return self.constant(outside, array.dtype)
            given = self.term(index)
            whole, end = self.call(ops.CAST_OP, given, attrs=["int64"]), Position(size)
            is_past_start = self.call(ops.GREATER_EQUAL_OP, whole, 0)
            is_before_end = self.call(ops.LESS_OP, whole, end)
            fits = self.call(ops.LOGICAL_AND_OP, is_past_start, is_before_end)
            # A lookup counts a negative index from the end, so a bad one becomes the size.
            whole = self.call(ops.WHERE_OP, fits, whole, end if outside is None else 0)
            if not isinstance(given, Term) or given.dtype.category == "float":
                is_whole = self.call(
                    ops.EQUAL_OP, self.call(ops.FLOOR_OP, given), given
                )
                whole = self.call(ops.WHERE_OP, is_whole, whole, end)
            indices[at] = whole
            is_inside = (
                self.call(ops.LOGICAL_AND_OP, is_inside, fits) if is_inside else fits
            )
        leaf = Leaf(array.dtype, array.role, x, indices)
        return (
            leaf
            if outside is None
            else self.call(ops.WHERE_OP, is_inside, leaf, outside)
        )

    # Calls

    def lane_of(self, op: Op, operands: Sequence[object]) -> DType:
        kinds: list[Any] = [x.dtype if isinstance(x, Term) else x for x in operands]
        return lane_of(op, kinds, self.lane)

    def call(self, op: Op, *operands: object, attrs: Attrs = ()) -> Term:
        return self.results(op, operands, attrs)[0]

    def results(self, op: Op, operands: Sequence[object], attrs: Attrs) -> list[Term]:
        operands = tuple(map(self.term, operands))
        lane, args = self.lane_of(op, operands), [*operands, *attrs]
        asked = (
            asked_dtype(op, out, attrs) or result_dtype(op, out, lane)
            for out in op.outputs
        )
        first, *others = dtypes = [dtype.lane for dtype in asked]
        made = Term(first, "call", args, op)
        items = [Term(dtype, "item", [made], at) for at, dtype in enumerate(dtypes)]
        return items if others else [made]

    def substituted(
        self, term: T, changes: Mapping[Axis, Position], outside: float | None = None
    ) -> T:
        """The term, with each of some axes replaced by a position."""
        if not isinstance(term, Term):
            is_position = isinstance(term, Position)
            return (
                cast(T, cast(Position, term).substituted(changes))
                if is_position
                else term
            )

        def replacement(node: Term) -> Term | None:
            if node.axes.isdisjoint(changes):
                return node
            if not isinstance(node, Leaf):
                return None
            indices = [self.substituted(index, changes) for index in node.indices]
            is_safe = outside is None or indices == node.indices
            return node.at(indices) if is_safe else self.read(node, indices, outside)

        return cast(T, rebuilt(term, replacement))

    # Instructions

    def stored(self, value: object, axes: Sequence[Axis], dtype: DType) -> Tensor:
        """Records a term, as a new array with these axes."""
        if not isinstance(term := self.term(value), Term):
            term = self.as_leaf(term, dtype.lane)
        if isinstance(term, Leaf) and term.source.dtype is dtype:
            is_whole = [[*at.steps] for at in term.positions] == [
                [axis] for axis in axes
            ]
            for at, x in enumerate(self._unclaimed if is_whole else ()):
                if x is term.source:
                    return self._unclaimed.pop(at)
        return self._record(term, axes, dtype)

    def as_leaf(self, value: object, dtype: DType) -> Leaf:
        """A value as an instruction's operand. A number gets this dtype, and a computed one is stored."""
        if not isinstance(term := self.term(value), Term):
            return self.number(host.convert(cast(Number, term), dtype).item(), dtype)
        if isinstance(term, Leaf):
            return term
        if inner_leaves([term]):  # whose gradient must then be a contraction too
            return self.contracted(term, [], is_inner=True)
        axes = self.in_order(term.axes)
        return self.whole(self._record(term, axes, term.dtype), axes)

    def needs_gradient(self, values: Sequence[object]) -> bool:
        arrays = (leaf.source for leaf in leaves_of(values))
        return any(
            isinstance(x, Tensor) and self.recorder.needs_gradient(x) for x in arrays
        )

    def along_rows(self, term: Term, axis: Axis, per_row: bool) -> Leaf:
        """Records a term whose last call works along one axis, as a row op."""
        others = self.in_order(term.axes - {axis})
        made = self._record(term, [*others, axis], term.dtype, True, per_row)
        return self.leaf(
            made, [*map(along, others), Position() if per_row else along(axis)]
        )

    def contracted(
        self, term: Term, over: Sequence[Axis], is_inner: bool = False
    ) -> Leaf:
        """Records a term as a contraction. Its last call reduces, unless it is over no axes."""
        leaves, free = self._operands_of(term), self.in_order(term.axes - {*over})
        op = self.op_of([term], leaves, bool(over), bool(over))
        (made,) = self.contract(op, leaves, [{*free}], term.dtype, over, is_inner)
        self.offer([made])
        return made

    def offer(self, results: Sequence[Leaf]) -> None:
        """Lets `stored` hand out these new arrays, each once, in place of a copy."""
        self._unclaimed += (cast(Tensor, leaf.source) for leaf in results)

    def contract(
        self,
        op: Op,
        leaves: Sequence[Leaf],
        varying: Sequence[set[Axis]],
        dtype: DType,
        over: Sequence[Axis],
        is_inner: bool = False,
    ) -> list[Leaf]:
        """Records a contraction, whose results vary along these axes."""
        axes = self.in_order(set().union(*varying))
        domain = strip_leading_ones(self.shape(axes))
        numbered = *axes[len(axes) - len(domain) :], *over
        numbers = {axis: number for number, axis in enumerate(numbered)}
        sources, maps = list[Source](), []
        for leaf in leaves:
            if leaf.is_gather:
                own = self.in_order(leaf.axes)
                leaf = self.whole(self._gather(leaf, own), own)
            source = leaf.source
            is_array = isinstance(source, Tensor)
            sources.append(self.recorder.exact_access(source) if is_array else source)  # type: ignore[arg-type]
            maps.append(tuple([_numbered(at, numbers) for at in leaf.positions]))
        results, views = [], []
        for own in map(self.in_order, varying):
            made = self.recorder.new(contiguous(self.shape(own), dtype, self.device))
            results.append(self.whole(made, own))
            results[-1].is_inner = is_inner
            views.append(self.source(results[-1], axes))
        inner = tuple([at for at, leaf in enumerate(leaves) if leaf.is_inner])
        contraction = Contraction(self.shape(over), tuple(maps), is_inner, inner)
        call = Kind.CONTRACT, op, (), self.lane, tuple(sources)
        written = cast(tuple[Access, ...], tuple(views))
        self.recorder.add(Instruction(*call, written, domain, True, None, contraction))
        return results

    def _record(
        self,
        term: Term,
        axes: Sequence[Axis],
        dtype: DType,
        reduces: bool = False,
        per_row: bool = False,
    ) -> Tensor:
        recorder = self.recorder
        leaves = self._operands_of(term)
        domain = self.shape(axes)
        sources = tuple([self.source(leaf, axes) for leaf in leaves])
        shape = (*domain[:-1], 1) if per_row else domain
        made = recorder.new(contiguous(shape, dtype, self.device))
        call = Kind.MAP, self.op_of([term], leaves, reduces, per_row), (), self.lane
        place = strip_leading_ones(domain), True, -1 if reduces else None
        recorder.add(Instruction(*call, sources, (recorder.access(made),), *place))
        return made

    def _operands_of(self, term: Term) -> list[Leaf]:
        """A term's leaves. An instruction needs an operand, even for a constant."""
        return leaves_of([term]) or [self.number(0, self.lane)]

    def op_of(
        self, results: list[Term], leaves: list[Leaf], reduces: bool, per_row: bool
    ) -> Op:
        roles, dtype = tuple([leaf.role for leaf in leaves]), results[0].dtype
        formula = formula_of(results if results[1:] else results[0], leaves)
        kind = self.lane, dtype, reduces, per_row, len(results)
        return part_of(self.op, formula, roles, *kind)

    def source(self, leaf: Leaf, axes: Sequence[Axis]) -> Source:
        """A leaf as the operand of an instruction whose domain has these axes."""
        if not isinstance(x := leaf.source, Tensor):
            return x
        # A gradient cannot be added through a view that overlaps itself.
        if leaf.is_window and self.recorder.needs_gradient(x):
            indices = (
                self.positions(at) if len(at.steps) > 1 else at for at in leaf.positions
            )
            leaf = leaf.at([*indices])
        if leaf.is_gather:
            return self.recorder.access(self._gather(leaf, axes))
        return self.recorder.access(reading.view(x, leaf.positions, axes, self.sizes))

    def _gather(self, leaf: Leaf, axes: Sequence[Axis]) -> Tensor:
        x, indices = leaf.source, []
        assert isinstance(x, Tensor)
        for index, size, stride in zip(leaf.indices, *layout_of(x)[:2], strict=True):
            if isinstance(index, Term):
                own = [axis for axis in axes if axis in index.axes]
                stored = self.stored(index, own, int64)
                positions = reading.view(stored, [*map(along, own)], axes, self.sizes)
                indices.append((positions, size, stride))
        first = reading.view(x, leaf.positions, axes, self.sizes)
        shape = tuple([self.sizes[axis] if axis in leaf.axes else 1 for axis in axes])
        return indexing.gather(
            self.recorder, indexing.Selection(shape, x, first, indices)
        )


def _numbered(position: Position, numbers: Mapping[Axis, int]) -> Affine:
    """An axis with no number is a leading one of size 1."""
    steps = position.steps.items()
    return Affine(
        position.start, tuple([(numbers[x], step) for x, step in steps if x in numbers])
    )


def folded(op: Op, operands: Sequence[object]) -> Position | None:
    """The position that an operator makes of positions and whole numbers, if it makes one."""
    if not any(isinstance(x, Position) for x in operands):
        return None
    numbers = (Position(x) if type(x) is int else x for x in operands)
    if len(given := [x for x in numbers if isinstance(x, Position)]) < len(operands):
        return None
    match op.operator, given:
        case "add", [a, b]:
            return a.plus(b)
        case "sub", [a, b]:
            return a.plus(b, -1)
        case "neg", [a]:
            return Position().plus(a, -1)
        case "mul", [a, b] if not (a.steps and b.steps):
            a, b = (b, a) if b.steps else (a, b)
            return Position().plus(a, specialised(b.start) if a.steps else b.start)
        case "floordiv" | "mod", [a, b] if not (a.steps or b.steps) and b.start != 0:
            return Position(getattr(operator, op.operator)(a.start, b.start))
    return None
