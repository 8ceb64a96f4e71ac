"""The format of a block spec. docs/blocks.md describes each key."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from .schema import FORMAT_VERSION
from .value_types import Formula, Model, Name, Text, refuse

# The key that tells a block spec from an op's.
BLOCK = "block"
# In `encode`: the floats of one block.
FLOATS = "x"

FloatType = Literal["float32", "float16", "bfloat16", "float8_e4m3", "float8_e5m2"]


def _check_power_of_two(number: int) -> int:
    if number & number - 1:
        raise refuse(f"{number} is not a power of two", "use 2, 4, 8, 16, 32...")
    return number


Count = Annotated[int, Field(ge=1, le=1024), AfterValidator(_check_power_of_two)]


class Size(Model):
    elements: Annotated[Count, Field(ge=4)]
    """How many elements a block has."""
    bytes: Annotated[int, Field(ge=1, le=8192)]
    """How many bytes it takes."""


class Place(Model):
    byte: Annotated[int, Field(ge=0)]
    """Where the first value starts."""
    bit: Annotated[int, Field(ge=0, le=7)] = 0
    """Within that byte, counted from the lowest."""
    bits: Annotated[int, Field(ge=1, le=16)] | None = None
    """The width of a whole number."""
    shape: list[Count] = []
    """Its values, in the order of the elements that they serve. By default, just one."""
    strides: list[int] | None = None
    """In bits, for each axis of the shape. By default, the values lie end to end."""
    high: "Place | None" = None
    """Where each value's further bits are."""


class BlockField(Place):
    type: FloatType | None = None
    """In place of `bits`, for a float."""
    signed: bool = False
    """Whether it is in two's complement."""
    zero: Annotated[int, Field(ge=0, le=65535)] = 0
    """The stored number that stands for 0."""
    values: list[int] = []
    """What each stored number stands for, or with a grid each digit."""
    grid: Annotated[str, Field(pattern=r"^[0-9\s]*$")] = ""
    """For each stored number, a digit for each of the elements that share it."""
    sign: "BlockField | None" = None
    """With a grid: a field that is 1 for each element that is negated, and else 0."""


class BlockSpec(Model):
    """One block type. It is named after its file."""

    format: Annotated[int, Field(ge=1)] = FORMAT_VERSION
    """The version of this format."""
    block: Size
    """So many elements are stored in so many bytes."""
    doc: Text
    """What it is."""
    gguf: Annotated[int, Field(ge=0)] | None = None
    """Its number in GGUF files."""
    fields: Annotated[dict[Name, BlockField], Field(min_length=1)]
    """What a block holds. Each of its bits belongs to one field."""
    decode: Formula
    """An element, from its fields."""
    encode: dict[Name, Formula] = {}
    """Each field, from the block's floats `x`. Other names are parts of those."""
