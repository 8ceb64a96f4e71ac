"""Values that vary along named axes, and the instructions that compute them."""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, cast

from lanefuse.generated.model import Form, Formula, Op, Parameter, Result

from ...arrays.tensor import Tensor
from ...core.dtypes import DType
from ...core.layout import MAX_REMEMBERED
from ...core.symbols import known_equal, sym_max, sym_min
from ...execution.host_lanes import evaluate_on_host
from ...ir.formulas import NO_SNIPPETS, Value
from ...ir.graph import Scalar

# A name from the spec, or a number for an axis that has none.
Axis = str | int
Sizes = Mapping[Axis, int]


class Position(NamedTuple):
    """A start, plus a step for each move along some axes. Only the start may be a symbol."""

    start: int = 0
    steps: Mapping[Axis, int] = {}

    def plus(self, other: "Position", times: int = 1) -> "Position":
        steps = dict(self.steps)
        for axis, step in other.steps.items():
            steps[axis] = steps.get(axis, 0) + step * times
        moving = {axis: step for axis, step in steps.items() if step}
        return Position(self.start + other.start * times, moving)

    def substituted(self, changes: Mapping[Axis, "Position"]) -> "Position":
        made = Position(self.start)
        for axis, step in self.steps.items():
            made = made.plus(changes.get(axis, along(axis)), step)
        return made

    def span(self, sizes: Sizes) -> tuple[int, int]:
        """The lowest position, and the one after the highest."""
        low = high = self.start
        for axis, step in self.steps.items():
            reach = step * sym_max(sizes[axis] - 1, 0)
            low, high = (low + reach, high) if step < 0 else (low, high + reach)
        return low, high + 1

    def is_whole(self, size: int, sizes: Sizes) -> bool:
        """Whether it is known to go through an axis of this size, from start to end."""
        length = [sizes[axis] for axis in self.steps] or [1]
        is_plain = [*self.steps.values()] in ([], [1])
        return is_plain and known_equal((self.start, *length), (0, size))


def along(axis: Axis) -> Position:
    return Position(0, {axis: 1})


def clamped(number: int, low: int, high: int) -> int:
    return sym_min(sym_max(number, low), high)


class Term(Value):
    """A node of a formula, which knows its dtype and the axes that it varies along."""

    # If it is a row op's result: that op, its axes and its operands, for a reducer to fuse with.
    row_call: tuple[Op, Sequence[Axis], Sequence[object]] | None = None
    # As `Contraction` defines it. Only one with very few terms is not a leaf.
    is_inner = False

    def __init__(
        self,
        dtype: DType,
        form: Form,
        args: Sequence[object] = (),
        detail: object = None,
    ) -> None:
        super().__init__(form, args, detail)
        self.dtype, terms = dtype, (arg for arg in args if isinstance(arg, Term))
        self.axes: set[Axis] = set().union(*(term.axes for term in terms))


class Leaf(Term):
    """An argument of a formula: a number, or an array that is read at a position along each axis.

    A Position is always in range, and makes a view. A Term makes a gather.
    """

    def __init__(
        self,
        dtype: DType,
        role: Parameter,
        source: Tensor | Scalar,
        indices: Sequence[Position | Term] = (),
    ) -> None:
        super().__init__(dtype, "argument")
        self.role, self.source, self.indices = role, source, indices
        for index in indices:
            self.axes.update(index.axes if isinstance(index, Term) else index.steps)

    def at(self, indices: Sequence[Position | Term]) -> "Leaf":
        made = Leaf(self.dtype, self.role, self.source, indices)
        made.is_inner = self.is_inner
        return made

    @property
    def is_gather(self) -> bool:
        return any(isinstance(index, Term) for index in self.indices)

    @property
    def is_window(self) -> bool:
        return any(len(index.steps) > 1 for index in self.positions)

    @property
    def positions(self) -> list[Position]:
        return [
            index if isinstance(index, Position) else Position()
            for index in self.indices
        ]


class Given(Leaf):
    """One of the op's inputs, which a formula may index."""

    # For each axis that the spec names, whether the array has it.
    declared: Sequence[bool]
    outside: float | None
    blocks: Tensor | None  # that its source was decoded from


def leaves_of(values: Iterable[object]) -> list[Leaf]:
    return [node for node in Value("list", values).cone() if isinstance(node, Leaf)]


def inner_leaves(values: Iterable[object]) -> list[Leaf]:
    return [leaf for leaf in leaves_of(values) if leaf.is_inner]


def has_inner(values: Iterable[object]) -> bool:
    return any(isinstance(x, Term) and x.is_inner for x in Value("list", values).cone())


def rebuilt(term: Term, replacement: Callable[[Term], Term | None]) -> Term:
    """The term, with each outermost part that has a replacement replaced."""
    made: dict[Value, Value] = {}
    kept, needed = [], {term}
    for node in reversed(term.cone()):
        if node in needed and isinstance(node, Term):
            if (other := replacement(node)) is None:
                needed.update(cast(list[Term], node.args))
                kept.append(node)
            else:
                made[node] = other
    for node in reversed(kept):
        if any(arg in made for arg in node.args):
            args = [made.get(arg, arg) for arg in node.args]
            made[node] = Term(node.dtype, node.form, args, node.detail)
    return cast(Term, made.get(term, term))


@functools.lru_cache(MAX_REMEMBERED)
def part_of(
    whole: Op,
    formula: Formula,
    roles: tuple[Parameter, ...],
    lane: DType,
    dtype: DType,
    reduces: bool,
    per_row: bool,
    count: int = 1,
) -> Op:
    """The op of one instruction's formula. Plans and errors name it after the op that was called."""
    return Op(
        whole.name,
        whole.kind,
        whole.package,
        NO_SNIPPETS,
        roles,
        (lane.category,),
        functools.partial(evaluate_on_host, formula, per_row, lane),
        result=None if dtype is lane else dtype.name,
        formulas={lane.name: formula},
        reduces=reduces,
        per_row=per_row,
        results=(Result(),) * count if count > 1 else (),
    )
