"""Runs a formula on terms, and decides what kind of instruction each reduction becomes."""

import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, cast

from lanefuse.generated.model import Formula, Op, StoredFormula
from lanefuse.generated.ops import ADD_OP, CAST_OP, MULTIPLY_OP

from ...backends.devices import dialect_for
from ...core import host
from ...core.promotion import operand_dtype
from ...core.symbols import hint, is_symbol, known_le, specialised
from ...ir.formulas import Attrs, Evaluator, as_formula
from . import carries
from .building import TermBuilder, folded
from .quantised import dot_product
from .terms import (
    Axis,
    Given,
    Leaf,
    Position,
    Term,
    along,
    has_inner,
    inner_leaves,
    leaves_of,
    rebuilt,
)

# So few terms are written out as lane code, which then fuses like any other.
TINY_DEPTH, TINY_OPERANDS = 4, 8
# More are, if each term gathers an element of its own.
SHORT_DEPTH = 32


class Expansion(Evaluator[object]):
    def __init__(
        self, terms: TermBuilder, final: set[Axis], over: Sequence[Axis] = ()
    ) -> None:
        """`final` are the axes of the results. A row op in the formula itself runs `over` some."""
        self._terms, self._final, self._over = terms, final, over
        # The results of a reduction that has run already, for its gradient to read.
        self.known: dict[Op, list[Leaf]] = {}

    def axis(self, name: str) -> Position:
        return along(name) if name in self._terms.sizes else Position()

    def size(self, name: str) -> Position:
        return Position(self._terms.sizes.get(name, 1))

    def index(self, array: object, *positions: object) -> object:
        if not (isinstance(array, Given) and array.indices):
            return array
        pairs = zip(array.declared, positions, strict=True)
        named: list[Any] = [
            Position(at) if type(at) is int else at
            for is_there, at in pairs
            if is_there
        ]
        batch = array.indices[: len(array.indices) - len(named)]
        return self._terms.read(array, [*batch, *named], array.outside)

    def row_length(self) -> Term:
        count = math.prod(self._terms.sizes[axis] for axis in self._over)
        return self._terms.number(count, self._terms.lane)

    def column(self) -> object:
        position: object = Position()
        for axis in self._over:
            size = Position(self._terms.sizes[axis])
            position = self.call(
                ADD_OP, self.call(MULTIPLY_OP, position, size), along(axis)
            )
        return position

    def call(self, op: Op, *operands: object, attrs: Attrs = ()) -> object:
        if op.reduces:
            return self.over(self._over, op, *operands, attrs=attrs)
        if (position := folded(op, operands)) is not None:
            return position
        for at, operand in enumerate(operands):
            simpler = isinstance(operand, int | float) and op.shortcut(at, operand)
            if simpler and len(simpler.parameters) < len(operands):
                others = *operands[:at], *operands[at + 1 :]
                if self._terms.lane.category in simpler.accepts:
                    return self._terms.call(simpler, *others)
        results = self._terms.results(op, operands, attrs)
        return results if results[1:] else results[0]

    def rarely(
        self,
        condition: object,
        usual: object,
        op: Op,
        *operands: object,
        attrs: Attrs = (),
    ) -> Term:
        condition, usual, *given = map(self._terms.term, (condition, usual, *operands))
        dtype = self._terms.call(op, *given, attrs=attrs).dtype
        return Term(dtype, "rarely", [condition, usual, *given, *attrs], op)

    def carry(
        self, axis: str, count: int, step: Formula, args: Sequence[object]
    ) -> object:
        terms, call = self._terms, (axis, step, args[:count], args[count:])
        with suppress(carries.NeedsInstructions):
            return carries.carried(terms, InStep(terms, set()).evaluate, *call)
        return carries.step_by_step(terms, self.evaluate, *call)

    def over(
        self, axes: Sequence[Axis], op: Op, *operands: object, attrs: Attrs = ()
    ) -> object:
        terms, given = self._terms, [*map(self._terms.term, operands)]
        if op in self.known:
            return self.known[op]
        # An absent axis is reduced as one of size 1.
        terms.sizes |= {axis: 1 for axis in axes if axis not in terms.sizes}
        if op.refuses_empty and any(terms.sizes[axis] < 1 for axis in axes):
            raise ValueError(f"{op.name} has no value along an empty axis")

        def reduced(*values: object) -> object:
            return self._reduced(axes, op, [*values], attrs)

        made = carries.in_segments(terms, given, axes, op, reduced) or reduced(*given)
        if isinstance(made, Term) and not op.per_row:
            made.row_call = op, axes, given
        return made

    def _reduced(
        self, axes: Sequence[Axis], op: Op, given: list[Any], attrs: Attrs
    ) -> object:
        terms, leaves = self._terms, leaves_of(given)
        lane = terms.lane_of(op, given)
        formula, is_nested = op.formula(lane.name), has_inner(given)
        is_by_rows = not is_nested and _is_along_rows(leaves, axes)
        if is_by_rows and (op.totals or not self._is_tiny(given, axes)):
            return self._along_rows(op, given, attrs, axes)
        if formula and lane is terms.lane:
            if op.totals and not attrs:
                return self._totals(op, formula, given, axes)
            if is_nested or not op.gradients:
                pairs = zip(op.parameters, given, strict=True)
                arguments = (self._received(role, x) for role, x in pairs)
                inside = Expansion(terms, self._final, axes)
                return inside.evaluate(formula, *arguments, *attrs)
        if not _takes_one_pass(op, formula):
            return self._along_rows(op, given, attrs, axes)
        if (fused := self._fused(op, given, axes)) is not None:
            return self.over(axes, *fused)
        if op.reducer and op.reducer.step and (dot := dot_product(terms, given, axes)):
            return dot
        every = set[Axis]().union(*(leaf.axes for leaf in leaves))
        free = every - {*axes}
        is_inner = bool(free - self._final) and not any(free <= x.axes for x in leaves)
        # A lane op's gradient would be summed in another order, and would not share among ties.
        if (
            op.reducer
            and self._is_tiny(given, axes)
            and not terms.needs_gradient(given)
        ):
            total = self._unrolled(op, given, axes)
            total.is_inner = is_inner
            return total
        if any(leaf.is_gather and leaf.axes == every for leaf in leaves):
            return self._along_rows(op, given, attrs, axes)
        total = terms.call(op, *map(self._apart, given), attrs=attrs)
        return terms.contracted(total, axes, is_inner)

    def _apart(self, value: object) -> object:
        """The value, with all that has just an inner value's axes as an instruction of its own.

        Its gradient is then summed over the other axes first, which is a plain product.
        """
        if not (isinstance(value, Term) and (inner := inner_leaves([value]))):
            return value
        axes = set().union(*(leaf.axes for leaf in inner))

        def replacement(term: Term) -> Term | None:
            if not inner_leaves([term]):
                return term
            return self._terms.as_leaf(term, term.dtype) if term.axes == axes else None

        return rebuilt(value, replacement)

    def _totals(
        self, op: Op, formula: StoredFormula, given: list[Any], axes: Sequence[Axis]
    ) -> list[Leaf]:
        """Records a reducer with several values of state, each with just the axes that it needs."""
        terms, pairs = self._terms, zip(op.parameters, given, strict=True)
        leaves = [
            terms.as_leaf(
                role.default if x is None else x, operand_dtype(role, terms.lane)
            )
            for role, x in pairs
        ]
        varying = _Varying({*axes}).evaluate(formula, *(leaf.axes for leaf in leaves))
        return terms.contract(op, leaves, varying, terms.lane, axes)

    def _received(self, role: Any, operand: Any) -> Any:
        """An operand as the op's own formula sees it."""
        dtype = operand_dtype(role, self._terms.lane)
        if isinstance(operand, Term) and operand.dtype is dtype:
            return operand
        value = role.default if operand is None else operand
        return self._terms.call(CAST_OP, value, attrs=[dtype.name])

    def _fused(
        self, op: Op, given: list[Any], axes: Sequence[Axis]
    ) -> tuple[Any, ...] | None:
        """The reducer that takes in the last call of one of its operands, with all its own operands."""
        for term in (x for x in given if isinstance(x, Term)):
            callee, along_axes, operands = term.row_call or (term.detail, axes, ())
            # Such a reducer may divide by a total, which an empty axis lacks.
            is_empty = term.row_call and 0 in self._terms.shape(axes)
            if {*along_axes} != {*axes} or is_empty or not op.reducer:
                continue
            is_call = term.row_call or term.form == "call"
            fused = op.reducer.fuses.get(cast(Op, callee)) if is_call else None
            if fused and term.dtype.category in fused.accepts:
                args = (x if isinstance(x, Term) else x.detail for x in term.args)
                others = [*given]
                others.remove(term)
                return fused, *(operands or args), *others
        return None

    def _is_tiny(self, given: list[Any], axes: Sequence[Axis]) -> bool:
        """Whether to write the terms out. Their order is the same either way."""
        terms, leaves = self._terms, leaves_of(given)
        count = math.prod(terms.shape(axes))
        moving = [leaf for leaf in leaves if leaf.axes & {*axes}]
        if any(leaf.is_inner or isinstance(leaf, carries.State) for leaf in moving):
            return False  # which would have to be stored
        most = min(TINY_DEPTH, TINY_OPERANDS // max(len(moving), 1))
        every = set().union(*(leaf.axes for leaf in leaves))
        if any(leaf.is_gather and leaf.axes == every for leaf in moving):
            room = dialect_for(terms.device).max_operands // 2
            most = min(SHORT_DEPTH, room // len(moving))
        elif is_symbol(count) and terms.recorder.is_exported:
            return False  # each size would be a specialisation of its own
        return hint(count) > 0 and known_le(count, most)

    def _unrolled(self, op: Op, given: list[Any], axes: Sequence[Axis]) -> Any:
        assert op.reducer
        terms, (identity, combine, _, step, *_) = self._terms, op.reducer
        lane = terms.lane_of(op, given)
        total = terms.constant(host.convert(identity, lane).item(), lane)
        counts = (range(specialised(terms.sizes[axis])) for axis in axes)
        for place in itertools.product(*counts):
            changes = dict(zip(axes, map(Position, place), strict=True))
            operands = [terms.substituted(x, changes) for x in given]
            total = (
                terms.call(step, *operands, total)
                if step
                else terms.call(combine, total, *operands)
            )
        return total

    def _along_rows(
        self, op: Op, given: list[Any], attrs: Attrs, axes: Sequence[Axis]
    ) -> Any:
        terms, (axis, *others) = self._terms, axes
        if others:
            axis = "*".join(map(str, axes))
            terms.sizes[axis] = math.prod(terms.sizes[own] for own in axes)
            given = [self._merged(x, axes, axis) for x in given]
        results = []
        for output, term in zip(
            op.outputs, terms.results(op, given, attrs), strict=True
        ):
            leaf = terms.along_rows(term, axis, output.per_row)
            if others and not output.per_row:
                free = terms.in_order(leaf.axes - {axis})
                shape = [terms.sizes[own] for own in (*free, *axes)]
                leaf = terms.whole(leaf.source.reshape(shape), [*free, *axes])  # type: ignore[union-attr]
            results.append(leaf)
        return results if results[1:] else results[0]

    def _merged(self, value: Any, axes: Sequence[Axis], merged: Axis) -> Any:
        terms = self._terms
        if not isinstance(value, Term) or value.axes.isdisjoint(axes):
            return value
        free = terms.in_order(value.axes - {*axes})
        x = terms.stored(value, [*free, *axes], value.dtype)
        shape = [terms.sizes[axis] for axis in (*free, merged)]
        return terms.whole(x.reshape(shape), [*free, merged])


class InStep(Expansion):
    """Runs a carry's step, whose reductions stay in its formula."""

    def over(
        self, axes: Sequence[Axis], op: Op, *operands: object, attrs: Attrs = ()
    ) -> object:
        terms, given = self._terms, [*map(self._terms.term, operands)]
        if terms.lane_of(op, given) is not terms.lane:
            raise carries.NeedsInstructions
        if formula := op.formula(terms.lane.name):
            arguments = map(self._received, op.parameters, given)
            return InStep(terms, set(), axes).evaluate(formula, *arguments, *attrs)
        if not _takes_one_pass(op, None):
            raise carries.NeedsInstructions
        if (fused := self._fused(op, given, axes)) is not None:
            return self.over(axes, *fused)
        total = terms.call(op, *given)
        total.axes -= {*axes}
        return total


class _Varying(Evaluator[Any]):
    """Finds the axes that each result of a row op varies along, given its operands'."""

    def __init__(self, over: set[Axis]) -> None:
        self._over = over

    def call(self, op: Op, *operands: object, attrs: Attrs = ()) -> object:
        axes = set().union(*(x for x in operands if isinstance(x, set)))
        made = [axes - self._over if out.per_row else axes for out in op.outputs]
        return made if made[1:] else made[0]

    def row_length(self) -> set[Axis]:
        return set()

    def column(self) -> set[Axis]:
        return self._over


def _is_along_rows(leaves: list[Leaf], axes: Sequence[Axis]) -> bool:
    """Whether this is a row op in other words: no tile could use any element twice."""
    axis, *others = axes
    rows = [leaf for leaf in leaves if axis in leaf.axes]
    named = {frozenset(x for x in leaf.axes if type(x) is str) for leaf in rows}
    is_last = all(
        leaf.indices[-1] == along(axis) and not leaf.is_window for leaf in rows
    )
    return type(axis) is str and not others and len(named) == 1 and is_last


def _callees(*formulas: StoredFormula) -> Iterator[Op]:
    nodes = (node for formula in formulas for node in as_formula(formula).nodes)
    return (node.detail for node in nodes if node.form == "call")


def _takes_one_pass(op: Op, formula: StoredFormula | None) -> bool:
    """Whether an op is some reductions side by side, and has a gradient that moves no elements."""
    if not op.per_row or any(
        callee.external for callee in _callees(*op.gradients.values())
    ):
        return False
    if op.reducer or not formula:
        return bool(op.reducer)
    is_later: list[bool] = []
    for form, args, callee in as_formula(formula).nodes:
        follows = any(is_later[arg] for arg in args)
        reduces = form == "call" and callee.reduces
        is_plain = reduces and callee.reducer and not (follows or callee.reducer.scans)
        if form in ("column", "row_length") or reduces and not is_plain:
            return False
        is_later.append(follows or reduces)
    return True
