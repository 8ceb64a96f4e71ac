"""What a spec's expressions become: Python source, and what is known of its value.

A formula is a function that replays the expression on the planner's lane builder.
"""

import math
from dataclasses import dataclass, field
from typing import NamedTuple, get_args

from .definition import Definition
from .document import Location
from .expressions import (
    Split,
)
from .schema import Language

LANGUAGES: frozenset[Language] = frozenset(get_args(Language))


class Fraction(NamedTuple):
    """A number that only a float lane can hold, and where it was written."""

    where: Location
    offset: int
    text: str


class Term(NamedTuple):
    code: str
    varies: bool = False  # along the row
    reduces: bool = False
    lets: frozenset[str] = frozenset()
    size: int = 0  # in primitives, not counting the lets
    loose: frozenset[Fraction] = frozenset()  # that no op has received yet
    truncated: frozenset[Fraction] = frozenset()  # if the lane is not a float
    languages: frozenset[Language] = LANGUAGES  # that can spell it
    is_complex: bool = False
    # If it is the call of an op with several results, which is no value yet: that op.
    several: "Resolved | None" = None


class Output(NamedTuple):
    per_row: bool = False
    split: Split | None = None


class Formula(NamedTuple):
    function: str
    lanes: tuple[str, ...]
    lets: dict[str, str]
    result: str
    role: str = ""  # "gradient", if it is one


@dataclass
class Resolved:
    definition: Definition
    formulas: list[Formula] = field(default_factory=list)
    gradients: dict[str, Formula] = field(default_factory=dict)
    reduces: bool = False
    outputs: list[Output] = field(default_factory=list)
    splits: dict[str, Split] = field(default_factory=dict)  # of the sliced inputs
    size: int = 1
    # Those that have a kernel for it, in some lane type.
    languages: frozenset[Language] = frozenset()

    @property
    def per_row(self) -> bool:
        return len(self.outputs) == 1 and self.outputs[0].per_row

    @property
    def axis_parameters(self) -> list[str]:
        names = self.definition.spec.axis_parameters
        return [name for name in names if self.per_row or name != "keepdims"]

    @property
    def has_pieces(self) -> bool:
        return bool(self.splits) or any(each.split for each in self.outputs)

    @property
    def is_plain(self) -> bool:
        """Whether it gives one result from whole inputs, and writes none of them."""
        spec = self.definition.spec
        is_odd = any(it.per or it.type == "position" for it in spec.inputs)
        return not (self.has_pieces or is_odd or spec.results or spec.external)


def python_number(value: float) -> str:
    return (
        repr(value)
        if isinstance(value, int) or math.isfinite(value)
        else f'float("{value}")'
    )


def combine(code: str, terms: list[Term], size: int = 0) -> Term:
    return Term(
        code,
        any(term.varies for term in terms),
        any(term.reduces for term in terms),
        frozenset().union(*(term.lets for term in terms)),
        size + sum(term.size for term in terms),
        frozenset().union(*(term.loose for term in terms)),
        frozenset().union(*(term.truncated for term in terms)),
        LANGUAGES.intersection(*(term.languages for term in terms)),
        any(term.is_complex for term in terms),
    )
