"""The types that describe an op to the runtime."""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple, Protocol

from .tables import LaneTable


class Domain(NamedTuple):
    low: float
    high: float
    whole: bool


class Parameter(NamedTuple):
    name: str
    is_scalar: bool = False
    is_condition: bool = False
    default: float | None = None
    domain: Domain | None = None


class Attr(NamedTuple):
    name: str
    choices: tuple[str, ...]  # empty for a dtype


class Reducer(NamedTuple):
    identity: float
    combine: "Op"


class Accuracy(NamedTuple):
    ulp: float
    rtol: float
    atol: float


@dataclass(frozen=True, eq=False)
class Op:
    """Compared by identity, so that ops of different packages never share a kernel."""

    name: str
    kind: Enum
    package: str
    tables: Mapping[str, LaneTable]  # its package's, by language
    parameters: tuple[Parameter, ...]
    accepts: tuple[str, ...]
    eager: Callable[..., Any]
    attrs: tuple[Attr, ...] = ()
    result: str | None = None  # "bool", "int64", or the attr that holds the result's dtype
    formulas: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    # For a parameter's position and a number given there, the op to run instead.
    shortcuts: Mapping[tuple[int, float], "Op"] = field(default_factory=dict)
    reducer: Reducer | None = None
    reduces: bool = False  # it needs whole rows
    per_row: bool = False  # it gives one value for each row
    accumulates: bool = False  # it takes integers as int64
    regroups: bool = False  # applied to the results for equal parts, it gives the whole's
    refuses_empty: bool = False
    fusion_names: Mapping[str, list[list[str]]] = field(default_factory=dict)
    accuracy: Accuracy | None = None
    float64_accuracy: Accuracy | None = None
    compares: bool = False  # it is one of Python's comparisons
    stands_for: str = ""  # the op whose operator it serves when one side is a number

    @property
    def title(self) -> str:
        """Its name in errors."""
        return self.stands_for or self.name

    def __repr__(self) -> str:
        return f"<op {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return pkgutil.resolve_name, (f"{self.package}.ops:{self.name.upper()}_OP",)


class LaneBuilder(Protocol):
    """What a formula is replayed on. Operands are its values, numbers or None."""

    def call(self, op: Op, *operands: Any, attrs: Sequence[Any] = ()) -> Any: ...
    def horner(self, mul_add: Op, x: Any, *coefficients: Any) -> Any: ...
    def row_length(self) -> Any: ...
    def column(self) -> Any: ...
    def first(self, where: Op, tests: Sequence[Any], values: Sequence[Any]) -> Any: ...
    def rarely(self, condition: Any, usual: Any, op: Op, *operands: Any, attrs: Sequence[Any] = ()) -> Any: ...
