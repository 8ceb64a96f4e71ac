"""Where each bit of a block lies, and the rules that its fields must keep."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from . import expressions
from .block_schema import FLOATS, BlockField, BlockSpec, Place
from .document import Location
from .rules import Mistake, at_key

RESERVED = {FLOATS, *expressions.RESERVED}
MAX_TABLE_BITS = 4


class Piece(NamedTuple):
    """A Piece of generated/model.py."""

    bits: int
    start: int
    steps: tuple[int, ...]


def places_of(field: Place) -> list[Place]:
    """The places of a field's bits, from the lowest up."""
    return [field, *(places_of(field.high) if field.high else ())]


def span_of(place: Place, spec: BlockSpec) -> int:
    """How many elements share one value."""
    return spec.block.elements // math.prod(place.shape)


def bits_of(place: Place) -> int:
    kind = place.type if isinstance(place, BlockField) else None
    return int(re.findall(r"\d+", kind)[0]) if kind else place.bits or 0


def piece_of(place: Place, spec: BlockSpec) -> Piece:
    bits, shape = bits_of(place), place.shape
    dense = [bits * math.prod(shape[at + 1 :]) for at in range(len(shape))]
    steps = [0] * (span_of(place, spec).bit_length() - 1)
    for size, stride in zip(shape[::-1], (place.strides or dense)[::-1], strict=True):
        steps += (stride << power for power in range(size.bit_length() - 1))
    return Piece(bits, 8 * place.byte + place.bit, tuple(steps))


def mistakes(spec: BlockSpec) -> list[Mistake]:
    found = [mistake for name in spec.fields for mistake in _field(spec, name)]
    return found or [*_filling(spec)]


def _located(spec: BlockSpec, name: str) -> Iterator[tuple[Location, Place]]:
    for depth, place in enumerate(places_of(spec.fields[name])):
        yield ("fields", name, *["high"] * depth), place


def _field(spec: BlockSpec, name: str) -> Iterator[Mistake]:
    field, where = spec.fields[name], ("fields", name)
    if name in RESERVED:
        yield at_key(where, f"the name '{name}' is reserved", "rename it")
    given = [key for key in ("signed", "zero", "values") if getattr(field, key)]
    given += [key for key in ("bits", "high") if field.type and getattr(field, key)]
    if clashing := given[0 if field.type else 1 :]:
        other = "type" if field.type else given[0]
        message = f"'{clashing[0]}' cannot go with '{other}'"
        yield at_key((*where, clashing[0]), message, "drop one of the two")
    bits = sum(map(bits_of, places_of(field)))
    if not field.type and bits > 16:
        yield at_key(where, f"'{name}' has {bits} bits", "use at most 16")
    if field.values and not (
        bits <= MAX_TABLE_BITS
        and len(field.values) == 1 << bits
        and max(field.values) - min(field.values) < 256
        and min(field.values) <= 0
    ):
        message = f"these values cannot be the table of {bits} bits"
        remedy = (
            f"for up to {MAX_TABLE_BITS} bits, give a whole number for each code, the least "
            "not above 0 and all within 255 of it; or else call table(...) in 'decode'"
        )
        yield Mistake((*where, "values"), message, remedy)
    for at, place in _located(spec, name):
        yield from _place(spec, field, place, at)


def _place(
    spec: BlockSpec, field: BlockField, place: Place, where: Location
) -> Iterator[Mistake]:
    count, bits = math.prod(place.shape), bits_of(place)
    if not bits:
        remedy = "give 'bits' for a whole number, or 'type' for a float"
        yield at_key(where, "it has no width", remedy)
    elif count > spec.block.elements or count != math.prod(field.shape):
        wanted = math.prod(field.shape) if place is not field else spec.block.elements
        message = f"it has {count} values, for {wanted}"
        yield Mistake((*where, "shape"), message, "correct the shape")
    elif place.strides is not None and len(place.strides) != len(place.shape):
        message = f"{len(place.strides)} stride(s) do not suit {len(place.shape)} axes"
        yield Mistake((*where, "strides"), message, "give one for each, in bits")
    elif bits < 8 and any(start % 8 + bits > 8 for start in _starts(place, spec)):
        remedy = "keep each value within a byte, and put its other bits under 'high'"
        yield at_key(where, "a value lies across two bytes", remedy)
    elif bits >= 8 and bits & bits - 1:
        remedy = "use up to 8 bits, or 16; put any others under 'high'"
        yield Mistake((*where, "bits"), f"{bits} bits cannot be loaded", remedy)
    elif bits >= 8 and math.gcd(8 * spec.block.bytes, *_starts(place, spec)) % bits:
        message = f"a value of {bits} bits is not aligned"
        remedy = f"start it at a multiple of {bits // 8} byte(s), in a block whose size is one too"
        yield at_key(where, message, remedy)


def _starts(place: Place, spec: BlockSpec) -> list[int]:
    """The first bit of each value."""
    _, start, steps = piece_of(place, spec)
    starts = [start]
    for step in steps[span_of(place, spec).bit_length() - 1 :]:
        starts += [start + step for start in starts]
    return starts


def _position(bit: int) -> str:
    return f"byte {bit // 8}, bit {bit % 8}"


def _filling(spec: BlockSpec) -> Iterator[Mistake]:
    owners: dict[int, str] = {}
    whole, is_sound = range(8 * spec.block.bytes), True
    remedy = "correct 'byte', 'shape' or 'strides', which are in bits"
    for name in spec.fields:
        for where, place in _located(spec, name):
            starts, width = _starts(place, spec), range(bits_of(place))
            for bit in (start + offset for start in starts for offset in width):
                if bit not in whole:
                    message = f"'{name}' reaches byte {bit // 8}, in a block of {spec.block.bytes}"
                elif bit in owners:
                    other = "itself" if owners[bit] == name else f"'{owners[bit]}'"
                    message = f"'{name}' overlaps {other} at {_position(bit)}"
                else:
                    owners[bit] = name
                    continue
                is_sound = False
                yield at_key(where, message, remedy)
                break
    if is_sound and (spare := [bit for bit in whole if bit not in owners]):
        first = _position(spare[0])
        message = f"the fields leave {len(spare)} bit(s) unfilled, from {first}"
        remedy = "correct 'bytes', or add a field for the padding"
        yield at_key(("fields",), message, remedy)
