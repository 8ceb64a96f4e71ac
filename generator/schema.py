"""The spec format. docs/specs.md describes each key."""

import functools
import math
import re
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from .expressions import OUT
from .value_types import (
    DEFAULT_LANES,
    LANE_GROUPS,
    Aliases,
    AxisName,
    ByLane,
    Choices,
    Default,
    Formula,
    KindName,
    Model,
    Name,
    Number,
    Selecting,
    Text,
    Tolerance,
    refuse,
    short_form,
)

FORMAT_VERSION = 3

Language = Literal["llvm", "ptx", "glsl", "msl"]
Kind = Literal["bool", "int", "float", "complex"]
Library = Literal["numpy", "scipy", "torch"]

# What may follow `if` in a snippet's key.
FEATURES: dict[Language, tuple[str, ...]] = {
    "llvm": (
        *("x86", "avx2", "avx512", "aarch64", "fma", "float16"),
        *("avx_vnni", "avx512_vnni", "dotprod"),
    ),
    "ptx": ("sm_75", "sm_80", "sm_90"),
    "glsl": ("ieee", "float64"),
    "msl": (),
}


def is_fraction(default: float | None) -> bool:
    """Whether only a float holds a default. An infinity stands for the lane's bound, as in clamp."""
    return default is not None and not math.isinf(default) and default % 1 != 0


class Input(Model):
    name: Name
    """The argument's name."""
    doc: Text | None = None
    """What it means."""
    default: Number | None = None
    """The number that stands in for it, which makes it optional."""
    type: Literal["bool", "int", "position"] | None = None
    """Its own type. A position is no argument: it numbers the elements, in C order."""
    per: Literal["row"] | None = None
    """`row` if it has one value for each row, and so no last axis."""
    weak: bool = False
    """Whether it is converted to the other inputs' dtype, in which it has no say."""
    outside: Number | None = None
    """What an index out of range reads. By default, that is an error."""

    @property
    def is_passed(self) -> bool:
        return self.type != "position"

    @property
    def has_rows(self) -> bool:
        """Whether a caller passes it with all the op's axes."""
        return self.is_passed and not self.per


class Scalar(Model):
    doc: Text | None = None
    """What it means."""
    default: Default = None
    """A number, or `required`."""
    type: Literal["int"] | None = None
    """`int` keeps all 64 bits of an integer."""


_Inputs = list[Annotated[Input, short_form(str | Input, "name")]]
_Scalars = dict[Name, Annotated[Scalar, short_form(float | str | Scalar, "default")]]


class PythonSurface(Model):
    operator: str | None = None
    """The operator that a built-in op overloads."""
    reflected: bool = False
    """Whether the operator's number is on its left."""
    inplace: bool = False
    """Adds `+=`, or without an operator a function `name_`."""
    function: bool = True
    """`false` leaves it to other specs, and gives Python no function."""
    destination: Name | None = None
    """The name of a first argument, into which the result is written."""
    method: bool = False
    """Whether a built-in op is a method of tensors too."""
    axis: Literal["all", "last"] | None = None
    """Gives a row op's function an `axis`, with this default."""


class Reduce(Model):
    identity: Number | list[Number]
    """The total of no terms. With `results`, one for each."""
    combine: Name
    """The lane op that joins two totals. With `results`, it takes one part's and then another's."""
    step: Name | None = None
    """The op that takes the inputs and then the total so far, in place of `combine`."""
    quick_step: Name | None = None
    """A cheaper op, which gives the same total as `step` or else a NaN."""
    fuses: dict[Name, Name] = {}
    """For an op that gives its terms along named axes, the reducer of that op's operands."""


class Carry(Model):
    over: Name
    """The axis that it passes along."""
    start: Formula = "0"
    """Its value before the first step."""
    next: Formula
    """Its value after a step, from the values before it."""


class Rows(Model):
    accumulates: bool = False
    """Whether it takes integers as int64, and has a `dtype` argument."""
    regroups: bool = False
    """Whether it may be applied to one axis after another."""
    locates: Literal["max", "min"] | None = None
    """The value whose first position it gives."""
    refuses_empty: bool = False
    """Whether an empty axis is an error."""
    contracts: bool = False
    """Whether every input has the whole axis, which does not broadcast."""


class Bound(Model):
    ulp: Tolerance = 0
    """The error allowed, in units in the last place."""
    rtol: Tolerance = 0
    """The error allowed, relative to the exact value."""
    atol: Tolerance = 0
    """The absolute error allowed."""


class Accuracy(Bound):
    float64: Bound | None = None
    """The bound in float64. By default, as many of its own last places."""

    @property
    def in_float64(self) -> Bound:
        """The bound in float64: as stated, or else the same in units of its last place."""
        finer = 2.0**-29
        scaled = Bound(ulp=self.ulp, rtol=self.rtol * finer, atol=self.atol * finer)
        return self.float64 or scaled


class Domain(Model):
    range: tuple[Number, Number]
    """The lowest and the highest value."""
    whole: bool = False
    """Whether it holds only whole numbers."""

    @model_validator(mode="after")
    def _ascends(self) -> Self:
        if not self.range[0] <= self.range[1]:
            raise refuse("the range is empty", "write [low, high]")
        return self


_Range = tuple[float | str, float | str]
Domains = dict[Name, Annotated[Domain, short_form(_Range | Domain, "range", list)]]


class Result(Model):
    doc: Text | None = None
    """What it means."""
    expr: Formula | None = None
    """Its definition from other ops."""
    eager: Text
    """Its definition in NumPy."""
    dtype: Name | None = None
    """A dtype or a dtype attr. By default, the operands' dtype."""
    per: Literal["row"] | None = None
    """`row` drops the last axis of a result that has one value for each row."""
    into: Name | None = None
    """The input that it is written into."""
    at: Name | None = None
    """An input of indices, to write as `into[at] = result` does."""
    accuracy: Accuracy | None = None
    """In place of the op's."""


class Complex(Model):
    let: dict[Name, Formula] = {}
    """Named parts of `expr`."""
    expr: Formula | None = None
    """Its definition from real ops. A pair (real, imag) makes a complex number."""
    numpy: Formula | None = None
    """NumPy's own formula, for `jit`, if that differs at zeros, infinities or overflow."""
    eager: Text | None = None
    """In place of the op's."""
    domain: Domains = {}
    """Of each real and imaginary part."""
    accuracy: Accuracy | None = None
    """As the op's, but relative to the magnitude of the whole number."""


class External(Model):
    signature: Text | None = None
    """The axes that it works on, as in (n,k),(k,m)->(n,m) or (n)->(m),(m), unless the op has `axes`."""
    numpy: Text | None = None
    """For NumPy and CuPy, if it can write into `out`. By default, `eager`."""
    torch: Text | None = None
    """For torch's tensors. It may write into `out`."""
    autocast: bool = False
    """Whether torch's autocast narrows its operands, as for a matrix product."""
    inline: bool = False
    """Whether a gradient that calls it traces its `eager`, and makes no call."""


class OpMath(Model):
    cpu: list[Name] = []
    """On the CPU."""
    gpu: list[Name] = []
    """On a GPU."""


class Foreign(Model):
    numpy: Aliases = []
    """NumPy's functions, without `np.`."""
    scipy: Aliases = []
    """The ufuncs of `scipy.special`."""
    torch: Aliases = []
    """torch's functions, without `torch.`."""
    keywords: dict[Name, Name] = {}
    """From their name for an argument to ours."""
    overridable: list[Library] = []
    """The libraries whose names another package may take, as older ones may have."""
    opmath: OpMath = OpMath()
    """The operands where torch does not round a number to a 16-bit float."""


class Spec(Model):
    """One op. Its function is named after its file."""

    format: Annotated[int, Field(ge=1)] = FORMAT_VERSION
    """The version of this format."""
    op: KindName
    """The op's kind, in CamelCase."""
    doc: Text
    """Its docstring."""
    internal: bool = False
    """Whether only the specs of its own package may call it."""
    inputs: Annotated[_Inputs, Field(min_length=1)]
    """Its tensor arguments."""
    scalars: _Scalars = {}
    """Numbers passed at launch, each with its default or `required`."""
    attrs: dict[Name, Choices] = {}
    """Arguments that select code."""
    axes: dict[Name, list[AxisName]] = {}
    """The names of the last axes of each input and result. Earlier axes broadcast."""
    sizes: dict[Name, Formula] = {}
    """The size of each axis that no input has."""
    requires: list[Text] = []
    """Conditions on sizes and scalars, or on a row op's `row_length`, which are checked before a call."""
    types: Annotated[list[Kind], Field(min_length=1)] = ["float"]
    """The kinds that it computes in. Lower kinds are promoted."""
    result: Name | None = None
    """A dtype, `real`, `complex` or a dtype attr. By default, the operands' dtype."""
    results: dict[Name, Result] = {}
    """Its results by name, in place of `result`, `eager` and `expr`."""
    aliases: Foreign = Foreign()
    """The functions of other libraries that it stands for."""
    python: PythonSurface = PythonSurface()
    """How it is offered."""
    eager: Text | None = None
    """A NumPy expression, or statements: the fallback and, in float64, the oracle."""
    lanes: dict[Language, ByLane] = {}
    """A snippet for each backend."""
    unsigned: bool = False
    """Whether its snippets for signed integers serve unsigned ones too."""
    propagates_nans: bool = False
    """Whether each NaN that its snippets give is an operand's, or the default one."""
    let: dict[Name, Formula] = {}
    """Named parts of `expr` and `gradient`."""
    carry: dict[Name, Carry] = {}
    """Values that pass along one of the named axes, in order."""
    expr: ByLane = {}
    """Its definition from other ops, for every backend."""
    gradient: dict[Name, Formula] = {}
    """For each input, its gradient from the result's. By default, derived from `expr`."""
    shortcuts: dict[Name, dict[Selecting, Name]] = {}
    """For an operand, the op to run instead when it is a certain number, or from one on."""
    substitutes: dict[Name, Name] = {}
    """For a dtype, or for the arrays of `numpy` or `torch`, the op that gives its values."""
    reduce: Reduce | None = None
    """Makes it a reducer."""
    scan: Reduce | None = None
    """Makes it a scan: each element is reduced with those before it in its row."""
    complex: Annotated[Complex | None, short_form(str | Complex, "expr")] = None
    """Its definition for complex numbers."""
    external: External | None = None
    """Makes it a call into the arrays' own library."""
    rows: Rows = Rows()
    """Facts about an op that reduces an axis."""
    fusion_names: dict[Text, list[list[Name]]] = {}
    """Names for the plans that hold certain chains of ops."""
    domain: Domains = {}
    """Where `accuracy` holds."""
    accuracy: Accuracy | None = None
    """A result passes within `ulp`, or within atol + rtol * abs(exact)."""

    @functools.cached_property
    def parameters(self) -> dict[str, Input | Scalar]:
        return {**{input.name: input for input in self.inputs}, **self.scalars}

    @functools.cached_property
    def outputs(self) -> dict[str, Result]:
        """Its `results`, or else its one result, which `axes` calls `out`."""
        return self.results or {OUT: Result(eager="-", dtype=self.result)}

    @property
    def addresses(self) -> set[str | None]:
        """The inputs that only say where a result goes."""
        places = ((result.into, result.at) for result in self.results.values())
        return {name for place in places if all(place) for name in place}

    @functools.cached_property
    def defaults(self) -> dict[str, float | None]:
        """The inputs and then the scalars that it computes with. None means required."""
        names = (name for name in self.parameters if name not in self.addresses)
        return {name: self.parameters[name].default for name in names}

    def axes_of(self, owner: str) -> list[str]:
        """The axes of an input or a result, with no mark on those that may be absent."""
        return [axis.removesuffix("?") for axis in self.axes.get(owner, ())]

    @functools.cached_property
    def axis_names(self) -> list[str]:
        named = (axis for owner in self.axes for axis in self.axes_of(owner))
        return [*dict.fromkeys([*named, *self.sizes])]

    @property
    def accepts(self) -> tuple[Kind, ...]:
        return tuple(dict.fromkeys(self.types + ["complex"] * bool(self.complex)))

    @property
    def combines(self) -> Reduce | None:
        """Its key, if it is a scan or a reducer of one value, and so has no formula."""
        return None if self.results else self.reduce or self.scan

    @property
    def has_function(self) -> bool:
        return self.python.function and not self.internal

    @property
    def axis_parameters(self) -> tuple[str, ...]:
        """The names that its function may take to say what to reduce, and how."""
        names = "axis", "keepdims", *["dtype"] * self.rows.accumulates
        return names if self.python.axis else ()

    def lets_read_by(self, formulas: Iterable[str | None]) -> list[str]:
        """The lets that these formulas read, directly or not, in order."""
        words, names = set(re.findall(r"\w+", " ".join(filter(None, formulas)))), []
        for name, text in reversed(self.let.items()):
            if name in words:
                words.update(re.findall(r"\w+", text))
                names.append(name)
        return names[::-1]

    @functools.cached_property
    def gradient_lets(self) -> set[str]:
        """The lets that only the gradient reads, and that may do whatever it may."""
        results = (result.expr for result in self.results.values())
        forward = self.lets_read_by([*self.expr.values(), *results])
        return {*self.lets_read_by(self.gradient.values())}.difference(forward)

    def lanes_of(self, selector: str) -> tuple[str, ...]:
        """The lane types a selector covers. A short form covers all the op's `types`."""
        group = selector.split()[0]
        groups = self.types if group == DEFAULT_LANES else [group]
        return tuple(lane for name in groups for lane in LANE_GROUPS.get(name, ()))

    def snippet_lanes(self, selector: str) -> tuple[str, ...]:
        lanes = self.lanes_of(selector)
        twins = [f"u{lane}" for lane in lanes if lane.startswith("int")]
        return (*lanes, *twins) if self.unsigned else lanes
