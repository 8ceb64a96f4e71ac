# Generated from the op specs by `make generate`. Do not edit.
"""The types that describe an op to the runtime."""

import functools
import pkgutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Literal, NamedTuple, Protocol

from .tables import LaneTable

# What a node does. The comments give the meaning of its args and its `detail`.
Form = Literal[
    "argument",  # the position, among an op's operands, its attrs, and `grad` and `out`
    "constant",  # a number, an attr's choice, or None for an operand's default
    "call",  # an op, of its operands and then its attrs
    "rarely",  # the same, after two args: a condition, and the value where that is false
    "choice",  # the second arg if the first, an attr, is this choice; else the third
    "list",  # the args, as several results or the pieces of a row
    "item",  # an index into a list
    "complex",  # a real and an imaginary part
    "part",  # 0 for the real part, 1 for the imaginary
    "field",  # a Piece of the arg's blocks, and the name of its dtype
    "number",  # of the element of the arg, which is blocks
    "entry",  # of these bytes, the word that the arg numbers
    "row_length",
    "column",
    "axis",  # the position along the axis of this name
    "size",  # the length of that
    "index",  # an input, and a position along each of its named axes
    "over",  # as a call, with an op and the axes that make its rows
    # An axis, a number of states, and a formula of the args that gives the states after a step.
    # The first args are their starts. It gives a list: each state at each step, and then at the last.
    "carry",
    # Only the planner writes these. A state has a number, and its arg is its start.
    "state",
    "last",  # a state's value at the end, given it and its value after a step
]


class Node(NamedTuple):
    """A value in a formula. `args` are earlier nodes."""

    form: Form
    args: tuple[int, ...]
    detail: Any


class Formula:
    """An immutable expression DAG, compared by value. Its last node is its result."""

    def __init__(
        self, list_nodes: Callable[[], Iterable[tuple[Form, tuple[int, ...], Any]]]
    ) -> None:
        """Takes a function that lists the nodes, so that an import makes none."""
        self._list_nodes = list_nodes

    @functools.cached_property
    def nodes(self) -> tuple[Node, ...]:
        return tuple(map(Node._make, self._list_nodes()))

    @functools.cached_property
    def has_choices(self) -> bool:
        return any(node.form == "choice" for node in self.nodes)

    @functools.cached_property
    def _key(self) -> tuple[object, ...]:
        # As text, -0.0 differs from 0.0, and NaN equals NaN.
        return tuple(
            repr(node) if node.form == "constant" else node for node in self.nodes
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)


# In a package of format 1 or 2 it is a function, of a LaneBuilder and the arguments.
StoredFormula = Formula | Callable[..., Any]


class Domain(NamedTuple):
    low: float
    high: float
    whole: bool

    def holds(self, number: float | complex) -> bool:
        return not isinstance(number, complex) and self.low <= number <= self.high


class Split(NamedTuple):
    """A row as equal pieces, which lie end to end unless they are interleaved."""

    pieces: int
    is_interleaved: bool


class Parameter(NamedTuple):
    name: str
    is_scalar: bool = False
    is_condition: bool = False
    default: float | None = None
    domain: Domain | None = None
    is_integer: bool = False  # an int64, whatever the op's lane type
    is_position: bool = False  # no argument: it numbers the elements
    is_address: bool = False  # it only says where a result goes
    per_row: bool = False
    split: Split | None = None
    is_raw: bool = False  # it keeps whatever type it has
    is_weak: bool = False  # it is converted to the lane type, but has no say in that
    outside: float | None = None  # what an index out of range reads

    @property
    def is_promoted(self) -> bool:
        """Whether it is converted to the op's lane type. Unless weak, it has a say in that."""
        return not (
            self.is_condition or self.is_integer or self.is_address or self.is_raw
        )


class Attr(NamedTuple):
    name: str
    choices: tuple[str, ...]  # empty for a dtype


class Reducer(NamedTuple):
    identity: float
    combine: "Op"
    scans: bool = False
    step: "Op | None" = None  # of its operands and the total so far
    # For an op that gives its terms along named axes, the reducer of that op's operands.
    fuses: Mapping["Op", "Op"] = {}
    quick_step: "Op | None" = (
        None  # which gives the same total as `step`, or else a NaN
    )


class Totals(NamedTuple):
    """Makes a row op a reducer with several values of state, which are its results."""

    identities: tuple[float, ...]
    combine: "Op"  # of one part's results, and then the next part's


class Accuracy(NamedTuple):
    ulp: float
    rtol: float
    atol: float


class Result(NamedTuple):
    name: str = ""
    dtype: str | None = (
        None  # a dtype's name, "real", "complex", or the attr that holds a dtype
    )
    per_row: bool = False
    split: Split | None = None
    drops_axis: bool = False
    # The input that it is written into, and the one that holds the indices to write at.
    into: str | None = None
    at: str | None = None
    accuracy: Accuracy | None = None
    float64_accuracy: Accuracy | None = None


class Complex(NamedTuple):
    """What differs from the op's own, for complex operands."""

    eager: Callable[..., Any] | None = None
    domains: Mapping[str, Domain] = {}
    accuracy: Accuracy | None = None
    float64_accuracy: Accuracy | None = None


class Axes(NamedTuple):
    """The names of the last axes of each input and result. One that ends in ? may be absent."""

    inputs: tuple[tuple[str, ...], ...]
    results: tuple[tuple[str, ...], ...]
    # By an axis, and by their text: functions of the sizes by name, the scalars and the attrs.
    sizes: Mapping[str, Callable[..., Any]] = {}
    requires: Mapping[str, Callable[..., Any]] = {}


class External(NamedTuple):
    """The names of the last axes of each input and of the first result, and each library's call."""

    inputs: tuple[tuple[str, ...], ...]
    result: tuple[str, ...]
    numpy: Callable[..., Any] | None = None
    torch: Callable[..., Any] | None = None
    autocast: bool = False  # torch's autocast narrows its operands
    inline: bool = False  # a gradient traces its `eager`


@dataclass(frozen=True, eq=False)
class Op:
    """An op. It is compared by identity, so that ops of different packages never share a kernel."""

    name: str
    kind: Enum
    package: str
    tables: Mapping[str, LaneTable]  # its package's, by language
    parameters: tuple[Parameter, ...]
    accepts: tuple[str, ...]
    eager: Callable[..., Any]
    attrs: tuple[Attr, ...] = ()
    result: str | None = None  # as a Result's dtype
    formulas: Mapping[str, StoredFormula] = field(default_factory=dict)
    # For a parameter's position and a number given there, or a range, the op to run instead.
    shortcuts: Mapping[tuple[int, float | Domain], "Op"] = field(default_factory=dict)
    reducer: Reducer | None = None
    totals: Totals | None = None
    reduces: bool = False  # it needs whole rows
    per_row: bool = False  # it gives one value for each row
    accumulates: bool = False  # it takes integers as int64
    regroups: bool = (
        False  # applied to the results for equal parts, it gives the whole's
    )
    refuses_empty: bool = False
    locates: str | None = (
        None  # the function whose value it gives the first position of
    )
    fusion_names: Mapping[str, list[list[str]]] = field(default_factory=dict)
    accuracy: Accuracy | None = None
    float64_accuracy: Accuracy | None = None
    compares: bool = False  # it is one of Python's comparisons
    stands_for: str = ""  # the op whose operator it serves when one side is a number

    results: tuple[Result, ...] = ()  # unless `result` and `per_row` say it all
    complex: Complex = Complex()
    axes: Axes | None = None
    external: External | None = None
    # From another library's name for an argument to this op's.
    keywords: Mapping[str, str] = field(default_factory=dict)
    # By parameter: a formula that also takes the result's gradient, and the result.
    gradients: Mapping[str, StoredFormula] = field(default_factory=dict)
    # By the name of a dtype or of a library, the op that gives its values.
    substitutes: Mapping[str, "Op"] = field(default_factory=dict)
    # For "cpu" and "gpu", the positions where torch does not round a number to 16 bits.
    opmath: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    overridable: tuple[str, ...] = ()  # the libraries whose aliases another op may take
    operator: str = ""  # as Python's `operator` module names it
    contracts: bool = False  # every input has the whole axis that it reduces
    propagates_nans: bool = (
        False  # its snippets give only an operand's NaN, or the default
    )
    # A row op's conditions, as those of Axes. They read `row_length` and the attrs.
    requires: Mapping[str, Callable[..., Any]] = field(default_factory=dict)

    @functools.cached_property
    def outputs(self) -> tuple[Result, ...]:
        return self.results or (Result("", self.result, self.per_row),)

    @functools.cached_property
    def is_plain(self) -> bool:
        """Whether it gives one result from whole inputs, and writes none of them."""
        is_odd = any(role.per_row or role.is_position for role in self.parameters)
        return not (self.results or self.axes or self.external or is_odd)

    def formula(self, lane: str) -> StoredFormula | None:
        """An unsigned lane shares its signed twin's formula, unless it has its own."""
        return self.formulas.get(lane) or self.formulas.get(lane.lstrip("u"))

    def paired(self, made: Any) -> Iterator[tuple[Result, Any]]:
        """Each output with its value, from what the op's `eager` or formula returned."""
        return zip(self.outputs, made if self.outputs[1:] else [made], strict=True)

    def shortcut(self, position: int, number: Any) -> "Op | None":
        """The op that this number selects, as the operand at this position."""
        for (at, wanted), simpler in self.shortcuts.items():
            if at == position and (
                wanted.holds(number) if isinstance(wanted, Domain) else number == wanted
            ):
                return simpler
        return None

    @property
    def title(self) -> str:
        """The op's name in errors."""
        return self.stands_for or self.name

    def __repr__(self) -> str:
        return f"<op {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return pkgutil.resolve_name, (f"{self.package}.ops:{self.name.upper()}_OP",)


class Piece(NamedTuple):
    """Some adjacent bits of each of a field's values. All three count bits."""

    bits: int
    start: int
    # How much further on they are, for each bit that is set in the element's number.
    steps: tuple[int, ...]


class Field(NamedTuple):
    """A field of a block. Unless it is a float, its value is `table[stored ^ flip] - zero`."""

    span: int  # how many elements share one value
    pieces: tuple[Piece, ...]  # the lowest first
    dtype: str | None = None  # of a float
    flip: int = 0
    table: tuple[int, ...] = ()  # if empty, each number stands for itself
    zero: int = 0
    # If any: for each stored number, a row of digits. Each element's digit stands in for that number.
    grid: str = ""
    # If there is one, it adds 8 to each digit that is negated.
    sign: "Field | None" = None


class Stage(NamedTuple):
    """One of a block's formulas, of the fields and earlier stages that it names."""

    name: str
    formula: StoredFormula
    arguments: tuple[str, ...]
    span: int = 1  # in an encoder, the length of a row
    is_level: bool = False  # it is the same all along one


@dataclass(frozen=True, eq=False)
class Block:
    name: str
    package: str
    elements: int
    nbytes: int
    fields: Mapping[str, Field]
    decode: Stage
    # If `decode` is scale * code + offset, where the code is a field of each element's own.
    scale: Stage | None = None
    offset: Stage | None = None
    code: str | None = None
    encoder: tuple[Stage, ...] = ()
    gguf: int | None = None


class LaneBuilder(Protocol):
    """What the functions of a package of format 1 or 2 build their formulas with."""

    def call(self, op: Op, *operands: Any, attrs: Sequence[Any] = ()) -> Any: ...
    def horner(self, mul_add: Op, x: Any, *coefficients: Any) -> Any: ...
    def row_length(self) -> Any: ...
    def column(self) -> Any: ...
    def complex(self, real: Any, imag: Any) -> Any: ...
    def part(self, value: Any, number: int) -> Any: ...
    def first(self, where: Op, tests: Sequence[Any], values: Sequence[Any]) -> Any: ...
    def rarely(
        self,
        condition: Any,
        usual: Any,
        op: Op,
        *operands: Any,
        attrs: Sequence[Any] = (),
    ) -> Any: ...
