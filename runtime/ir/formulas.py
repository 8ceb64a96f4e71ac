"""Evaluates formulas, and builds new ones. `generated/model.py` defines their nodes."""

import functools
import itertools
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from lanefuse.generated.model import Form, Formula, Node, Op, Piece, StoredFormula
from lanefuse.generated.ops import WHERE_OP
from lanefuse.generated.tables import LaneTable

from ..core.layout import MAX_REMEMBERED

V = TypeVar("V")
Attrs = Sequence[object]

# The tables of an op that only its formulas define.
NO_SNIPPETS = dict.fromkeys(WHERE_OP.tables, LaneTable({}))

_serials = itertools.count()


class Evaluator(ABC, Generic[V]):
    """Runs formulas on one kind of value. A subclass says what a call means for that kind.

    An operand is such a value, a number, None for a default, or a list of a row's pieces.
    """

    def evaluate(self, formula: StoredFormula, *arguments: object) -> V:
        values: dict[int, Any] = {}
        for number, (form, args, detail) in _live_nodes(as_formula(formula), arguments):
            operands = [*map(values.__getitem__, args)]
            match form:
                case "argument":
                    value: Any = arguments[detail]
                case "constant":
                    value = detail
                case "over":
                    op, axes = detail
                    first_attr = len(args) - len(op.attrs)
                    operands, attrs = operands[:first_attr], operands[first_attr:]
                    value = self.over(axes, op, *operands, attrs=attrs)
                case "axis" | "size":
                    value = self.axis(detail) if form == "axis" else self.size(detail)
                case "carry":
                    axis, count, step = detail
                    value = self.carry(axis, count, step, operands)
                case "state":
                    value = self.state(operands[0], detail)
                case "last":
                    value = self.last(*operands)
                case "index":
                    value = self.index(*operands)
                case "call" | "rarely":
                    first_attr = len(args) - len(detail.attrs)
                    operands, attrs = operands[:first_attr], operands[first_attr:]
                    if form == "call":
                        value = self.call(detail, *operands, attrs=attrs)
                    else:
                        test, usual, *rest = operands
                        value = self.rarely(test, usual, detail, *rest, attrs=attrs)
                case "choice":
                    (value,) = operands
                case "list":
                    value = operands
                case "item":
                    value = operands[0][detail]
                case "complex":
                    value = self.complex(*operands)
                case "part":
                    value = self.part(operands[0], detail)
                case "field":
                    value = self.field(operands[0], *detail)
                case "number":
                    value = self.number(*operands)
                case "entry":
                    value = self.entry(detail, *operands)
                case "row_length":
                    value = self.row_length()
                case "column":
                    value = self.column()
            values[number] = value
        result: V = value
        return result

    @abstractmethod
    def call(self, op: Op, *operands: object, attrs: Attrs = ()) -> V: ...

    @abstractmethod
    def row_length(self) -> V: ...

    @abstractmethod
    def column(self) -> V: ...

    def rarely(
        self, condition: V, usual: V, op: Op, *operands: object, attrs: Attrs = ()
    ) -> V:
        rare = self.call(op, *operands, attrs=attrs)
        return self.call(WHERE_OP, condition, rare, usual)

    def part(self, value: V, number: int) -> V | int:
        return 0 if number else value

    def complex(self, real: V, imag: V) -> V:
        raise TypeError(f"{type(self).__name__} has no complex numbers")

    def field(self, blocks: V, piece: Piece, dtype: str) -> V:
        raise TypeError(f"{type(self).__name__} has no blocks")

    def number(self, blocks: V) -> V:
        raise TypeError(f"{type(self).__name__} has no blocks")

    def entry(self, table: bytes, index: V) -> V:
        raise TypeError(f"{type(self).__name__} has no tables")

    def over(
        self, axes: Sequence[str], op: Op, *operands: object, attrs: Attrs = ()
    ) -> V:
        raise TypeError(f"{type(self).__name__} has no named axes")

    def carry(self, axis: str, count: int, step: Formula, args: Sequence[object]) -> V:
        raise TypeError(f"{type(self).__name__} has no named axes")

    def state(self, start: V, number: int) -> V:
        raise TypeError(f"{type(self).__name__} has no states")

    def last(self, state: V, after: V) -> V:
        raise TypeError(f"{type(self).__name__} has no states")

    def axis(self, name: str) -> V:
        raise TypeError(f"{type(self).__name__} has no named axes")

    def size(self, name: str) -> V:
        raise TypeError(f"{type(self).__name__} has no named axes")

    def index(self, array: object, *positions: object) -> V:
        raise TypeError(f"{type(self).__name__} has no named axes")


def _live_nodes(
    formula: Formula, arguments: Sequence[object]
) -> Iterable[tuple[int, Node]]:
    """The nodes that the result needs, by number. A choice keeps only the arg it takes."""
    nodes = formula.nodes
    if not formula.has_choices:
        return enumerate(nodes)
    live, needed = [], {len(nodes) - 1}
    for number in reversed(range(len(nodes))):
        if number in needed:
            if (node := nodes[number]).form == "choice":
                attr, then, otherwise = node.args
                holds = arguments[nodes[attr].detail] == node.detail
                node = node._replace(args=(then if holds else otherwise,))
            needed.update(node.args)
            live.append((number, node))
    return live[::-1]


class Value:
    """A node of a formula that is being built. Its serial number keeps its place in order."""

    def __init__(
        self, form: Form, args: Iterable[object] = (), detail: object = None
    ) -> None:
        self.form, self.args, self.detail = form, [*map(_as_value, args)], detail
        self.serial = next(_serials)

    def __getitem__(self, index: int) -> "Value":
        return Value("item", [self], index)

    def cone(self, stops: Iterable["Value"] = ()) -> list["Value"]:
        """This value and all that it is computed from, short of the stops, in order."""
        seen, found = {self, *stops}, [self]
        for value in found:
            fresh = {*value.args} - seen
            seen |= fresh
            found += fresh
        return sorted(found, key=operator.attrgetter("serial"))


def _as_value(operand: object) -> Value:
    if isinstance(operand, list | tuple):
        return Value("list", operand)
    return operand if isinstance(operand, Value) else Value("constant", (), operand)


def formula_of(result: object, arguments: Sequence[Value]) -> Formula:
    """The formula that computes the result from these arguments."""
    numbers = {value: number for number, value in enumerate(_as_value(result).cone())}
    positions = {value: position for position, value in enumerate(arguments)}
    nodes = []
    for value in numbers:
        args = tuple([numbers[arg] for arg in value.args])
        nodes.append(Node(value.form, args, positions.get(value, value.detail)))
    return Formula(functools.partial(tuple, nodes))


def traced(function: Callable[..., object], arity: int) -> Formula:
    """The formula that a function builds from so many arguments."""
    arguments = [Value("argument") for _ in range(arity)]
    return formula_of(function(*arguments), arguments)


class Builder(Evaluator[Value]):
    """Makes a node of each step, so that to evaluate a formula is to inline it."""

    def call(self, op: Op, *operands: object, attrs: Attrs = ()) -> Value:
        return Value("call", [*operands, *attrs], op)

    def rarely(
        self, condition: Any, usual: Any, op: Op, *operands: object, attrs: Attrs = ()
    ) -> Value:
        return Value("rarely", [condition, usual, *operands, *attrs], op)

    def complex(self, real: object, imag: object) -> Value:
        return Value("complex", [real, imag])

    def part(self, value: Value, number: int) -> Value:
        return Value("part", [value], number)

    def field(self, blocks: Value, piece: Piece, dtype: str) -> Value:
        return Value("field", [blocks], (piece, dtype))

    def number(self, blocks: Value) -> Value:
        return Value("number", [blocks])

    def entry(self, table: bytes, index: Value) -> Value:
        return Value("entry", [index], table)

    def row_length(self) -> Value:
        return Value("row_length")

    def column(self) -> Value:
        return Value("column")


build = Builder()


def as_formula(stored: StoredFormula) -> Formula:
    return stored if isinstance(stored, Formula) else _replayed(stored)


@functools.lru_cache(MAX_REMEMBERED)
def _replayed(function: Callable[..., object]) -> Formula:
    """Converts a function of format 1 or 2 to data, by running each of its branches."""
    arguments = [_Argument() for _ in range(function.__code__.co_argcount - 1)]

    def branches() -> object:
        try:
            return function(_StoredBuilder(), *arguments)
        except _Undecided as test:
            attr, choice = test.args
        results = []
        for attr.outcomes[choice] in True, False:
            results.append(branches())
        del attr.outcomes[choice]
        return Value("choice", [attr, *results], choice)

    return formula_of(branches(), arguments)


class _Undecided(Exception):
    """Stops a replay at the first test of an attr that has no outcome yet."""


class _Argument(Value):
    """An argument in a replay. If it is an attr, the function compares it with choices."""

    __hash__ = Value.__hash__

    def __init__(self) -> None:
        super().__init__("argument")
        self.outcomes: dict[object, bool] = {}

    def __eq__(self, choice: object) -> bool:
        if choice in self.outcomes or any(self.outcomes.values()):
            return self.outcomes.get(choice, False)
        raise _Undecided(self, choice)


class _StoredBuilder(Builder):
    """Implements LaneBuilder, whose two further forms are only so many calls."""

    def first(self, where: Op, tests: list[Value], values: list[object]) -> object:
        chosen = values[-1]
        for test, value in zip(tests[::-1], values[-2::-1], strict=True):
            chosen = self.call(where, test, value, chosen)
        return chosen

    def horner(self, mul_add: Op, x: object, *coefficients: object) -> object:
        return functools.reduce(
            lambda high, low: self.call(mul_add, high, x, low), coefficients[::-1]
        )
