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
# Each kernel that reads a grid holds it.
MAX_GRID_BITS = 11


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


def values_span(field: BlockField, spec: BlockSpec) -> int:
    """How many elements must be equal. Those that share a row of a grid need not."""
    return 1 if field.grid else span_of(field, spec)


def table_of(field: BlockField) -> list[int]:
    """A field's values. With a sign, their negatives follow from the ninth on."""
    padded = [*field.values, *[0] * (8 - len(field.values))]
    return [*padded, *(-value for value in padded)] if field.sign else field.values


def bits_of(place: Place) -> int:
    kind = place.type if isinstance(place, BlockField) else None
    return int(re.findall(r"\d+", kind)[0]) if kind else place.bits or 0


def width_of(field: BlockField) -> int:
    return sum(map(bits_of, places_of(field)))


def piece_of(place: Place, spec: BlockSpec) -> Piece:
    bits, shape = bits_of(place), place.shape
    dense = [bits * math.prod(shape[at + 1 :]) for at in range(len(shape))]
    steps = [0] * (span_of(place, spec).bit_length() - 1)
    for size, stride in zip(shape[::-1], (place.strides or dense)[::-1], strict=True):
        steps += (stride << power for power in range(size.bit_length() - 1))
    return Piece(bits, 8 * place.byte + place.bit, tuple(steps))


def mistakes(spec: BlockSpec) -> list[Mistake]:
    found = [
        mistake
        for name, field in spec.fields.items()
        for mistake in _field(spec, field, ("fields", name))
    ]
    return found or [*_filling(spec)]


def _located(field: BlockField, where: Location) -> list[tuple[Location, Place]]:
    return [((*where, *["high"] * at), x) for at, x in enumerate(places_of(field))]


def _with_signs(field: BlockField, where: Location) -> list[tuple[Location, Place]]:
    signs = _with_signs(field.sign, (*where, "sign")) if field.sign else []
    return _located(field, where) + signs


def _field(spec: BlockSpec, field: BlockField, where: Location) -> Iterator[Mistake]:
    if (name := where[1]) in RESERVED:
        yield at_key(where, f"the name '{name}' is reserved", "rename it")
    given = [key for key in ("signed", "zero", "values") if getattr(field, key)]
    given += ["grid"] * bool(field.grid and not field.values)
    given += [key for key in ("bits", "high") if field.type and getattr(field, key)]
    if clashing := given[0 if field.type else 1 :]:
        other = "type" if field.type else given[0]
        message = f"'{clashing[0]}' cannot go with '{other}'"
        yield at_key((*where, clashing[0]), message, "drop one of the two")
    bits = width_of(field)
    if not field.type and bits > 16:
        yield at_key(where, f"'{name}' has {bits} bits", "use at most 16")
    if field.grid:
        yield from _grid(spec, field, where)
    elif field.sign:
        message = "'sign' goes only with a grid"
        yield at_key((*where, "sign"), message, "make it a field, for 'decode' to use")
    elif field.values and not (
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
    for at, place in _located(field, where):
        yield from _place(spec, field, place, at)
    if sign := field.sign:
        yield from _field(spec, sign, (*where, "sign"))
        is_bit = width_of(sign) == span_of(sign, spec) == 1
        is_bit = max(sign.grid) < "2" if sign.grid else is_bit
        if not is_bit or sign.values or sign.zero or sign.signed or sign.sign:
            remedy = "give it one bit for each element, or a grid of just those digits"
            yield at_key((*where, "sign"), "a sign must be 0 or 1", remedy)


def _grid(spec: BlockSpec, field: BlockField, where: Location) -> Iterator[Mistake]:
    rows, table = field.grid.split(), [*table_of(field), 0]
    bits, span = width_of(field), span_of(field, spec)
    if span not in (4, 8) or bits > MAX_GRID_BITS:
        message = f"a grid cannot have {1 << bits} rows of {span}"
        remedy = f"let 4 or 8 elements share each number, of up to {MAX_GRID_BITS} bits"
        yield at_key((*where, "grid"), message, remedy)
    elif len(rows) != 1 << bits or {*map(len, rows)} != {span}:
        message = f"the grid needs {1 << bits} rows of {span} digits"
        yield at_key((*where, "grid"), message, "put a space between rows")
    elif (field.values or field.sign) and int(max(field.grid)) >= len(field.values):
        message = f"the digit {max(field.grid)} has no value"
        yield at_key((*where, "grid"), message, "add one to 'values'")
    elif len(field.values) > 8 or max(table) - min(table) > 255:
        remedy = "give up to 8, within 255 of 0, of each other and of any negatives"
        yield Mistake((*where, "values"), "these values do not suit a grid", remedy)
    if spec.encode:
        yield at_key(("encode",), "a grid cannot be encoded", "drop 'encode'")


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
    elif bits < 8 and _is_read_past_the_end(place, spec):
        message = (
            "a value lies across two bytes, and another starts in the block's last"
        )
        remedy = "keep each value within a byte, and put its other bits under 'high'"
        yield at_key(where, message, remedy)
    elif bits >= 8 and bits & bits - 1:
        remedy = "use up to 8 bits, or 16; put any others under 'high'"
        yield Mistake((*where, "bits"), f"{bits} bits cannot be loaded", remedy)
    elif bits >= 8 and math.gcd(8 * spec.block.bytes, *_starts(place, spec)) % bits:
        message = f"a value of {bits} bits is not aligned"
        remedy = f"start it at a multiple of {bits // 8} byte(s), in a block whose size is one too"
        yield at_key(where, message, remedy)


def _is_read_past_the_end(place: Place, spec: BlockSpec) -> bool:
    """If one value takes two bytes to load, all do."""
    starts = _starts(place, spec)
    crosses = any(start % 8 + bits_of(place) > 8 for start in starts)
    return crosses and max(starts) // 8 + 2 > spec.block.bytes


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
    for name, field in spec.fields.items():
        for where, place in _with_signs(field, ("fields", name)):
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
