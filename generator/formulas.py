"""What a spec's expressions become: formulas, and what is known of their values."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from .definition import Definition
from .document import Location
from .expressions import Split
from .operators import Operator
from .schema import Language, Spec

LANGUAGES: frozenset[Language] = frozenset(get_args(Language))


class Fraction(NamedTuple):
    """A number that only a float lane can hold, and where it was written."""

    where: Location
    offset: int
    text: str


class Node(NamedTuple):
    """A Node of generated/model.py, whose detail is Python source."""

    form: str
    args: tuple[int, ...] = ()
    detail: str = ""
    size: int = 0  # in primitives


class Term(NamedTuple):
    """A node's number, and what is known of its value."""

    number: int
    varies: bool  # along the row
    reduces: bool
    loose: frozenset[Fraction]  # that no op has received yet
    truncated: frozenset[Fraction]  # if the lane is not a float
    languages: frozenset[Language]  # that can express it
    is_complex: bool
    axes: frozenset[str]  # the named ones that it varies along
    # If it is the call of an op with several results, which is no value yet: that op.
    several: "Resolved | None" = None
    over: frozenset[str] = frozenset()  # the axes that a call runs over


class Output(NamedTuple):
    per_row: bool = False
    split: Split | None = None


class Formula(NamedTuple):
    name: str
    nodes: list[Node]
    lanes: tuple[str, ...] = ()

    @property
    def code(self) -> str:
        """Python source, with each node's number beside it."""
        lines = (
            f"    ({form!r}, {args}, {detail or None}),  # {number}\n"
            for number, (form, args, detail, _) in enumerate(self.nodes)
        )
        return f"Formula(lambda: (\n{''.join(lines)}))"


@dataclass
class Resolved:
    """An op, with all that follows from the ops that it calls."""

    definition: Definition
    formulas: list[Formula] = field(default_factory=list)
    gradients: dict[str, Formula] = field(default_factory=dict)
    reduces: bool = False
    outputs: list[Output] = field(default_factory=list)
    splits: dict[str, Split] = field(default_factory=dict)  # of the sliced inputs
    size: int = 1
    # The languages that have a kernel for it, in some lane type.
    languages: frozenset[Language] = frozenset()

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def spec(self) -> Spec:
        return self.definition.spec

    @property
    def arity(self) -> int:
        return len(self.spec.defaults)

    @property
    def per_row(self) -> bool:
        return len(self.outputs) == 1 and self.outputs[0].per_row

    @property
    def axis_parameters(self) -> list[str]:
        names = self.spec.axis_parameters
        return [name for name in names if self.per_row or name != "keepdims"]

    @property
    def has_pieces(self) -> bool:
        return bool(self.splits) or any(output.split for output in self.outputs)

    @property
    def is_plain(self) -> bool:
        """Whether it gives one result from whole inputs, and writes none of them."""
        spec = self.spec
        is_odd = spec.axes or not all(input.has_rows for input in spec.inputs)
        return not (self.has_pieces or is_odd or spec.results or spec.external)


# Finds the op that a name or an operator in a formula calls.
FindOp = Callable[[str | Operator], Resolved]


def python_number(value: float) -> str:
    is_literal = isinstance(value, int) or math.isfinite(value)
    return repr(value) if is_literal else f'float("{value}")'


class Dag:
    """The nodes of all the expressions of a spec. Each formula is a part of it."""

    def __init__(self) -> None:
        self._nodes: list[Node] = []

    def add(
        self, form: str, args: Sequence[Term] = (), detail: str = "", size: int = 0
    ) -> Term:
        self._nodes.append(Node(form, tuple(arg.number for arg in args), detail, size))
        return Term(
            len(self._nodes) - 1,
            any(arg.varies for arg in args),
            any(arg.reduces for arg in args),
            frozenset().union(*(arg.loose for arg in args)),
            frozenset().union(*(arg.truncated for arg in args)),
            LANGUAGES.intersection(*(arg.languages for arg in args)),
            any(arg.is_complex for arg in args),
            frozenset().union(*(arg.axes for arg in args)),
        )

    def add_carry(
        self, axis: str, starts: list[Term], states: list[Term], step: Term
    ) -> Term:
        """Moves what depends on the states into a formula, whose other arguments are the rest."""
        arguments, body = [state.number for state in states], []
        inside = {*arguments}
        for number in self._cone(step):
            if number == step.number or inside.intersection(self._nodes[number].args):
                inside.add(number)
                body.append(number)
        captured = sorted({arg for at in body for arg in self._nodes[at].args} - inside)
        nodes = self._renumbered(arguments + captured, body)
        detail = f"({axis!r}, {len(states)}, {Formula('', nodes).code})"
        carry = self.add("carry", [*starts, step], detail, sum(x.size for x in nodes))
        args = *(start.number for start in starts), *captured
        self._nodes[-1] = self._nodes[-1]._replace(args=args)
        return carry

    def formula(self, name: str, result: Term, arguments: list[str]) -> Formula:
        """The nodes that the result needs, for a formula that takes these arguments."""
        nodes = self._renumbered([], self._cone(result))
        for at, node in enumerate(nodes):
            if node.form == "argument":
                nodes[at] = node._replace(detail=str(arguments.index(node.detail)))
        return Formula(name, nodes)

    def _cone(self, term: Term) -> list[int]:
        """The term's node and all those that it is computed from, in order."""
        cone = {term.number}
        for number in range(term.number, -1, -1):
            if number in cone:
                cone.update(self._nodes[number].args)
        return sorted(cone)

    def _renumbered(self, arguments: list[int], body: list[int]) -> list[Node]:
        places = {old: new for new, old in enumerate(arguments + body)}
        nodes = [Node("argument", (), str(at)) for at in range(len(arguments))]
        for node in map(self._nodes.__getitem__, body):
            nodes.append(node._replace(args=tuple(places[arg] for arg in node.args)))
        return nodes
