"""Checks an op's operands, and works out its device, shape and types."""

import functools
import math
import operator
from collections.abc import Sequence

from lanefuse.generated.link import NUMBER_TYPES
from lanefuse.generated.model import Op

from ..arrays import interop
from ..arrays.tensor import Tensor, layout_of
from ..backends.devices import default_device
from ..core import promotion
from ..core.blame import blaming
from ..core.dtypes import DType, as_dtype, float32, float64, int64
from ..core.layout import (
    MAX_REMEMBERED,
    Layout,
    Shape,
    broadcast_shapes,
    contiguous,
    strip_leading_ones,
)
from ..core.overlap import overlaps_itself
from ..core.promotion import Number, as_number
from ..ir.graph import Choice

Input = Tensor | Number | None


def as_inputs(op: Op, values: Sequence[object]) -> list[Input]:
    operands: list[Input] = []
    for at, parameter in enumerate(op.parameters):
        value = values[at]
        if type(value) is Tensor and not parameter.is_scalar:
            operands.append(value)
        elif isinstance(value, NUMBER_TYPES):
            operands.append(as_number(value))
        elif value is None and parameter.default is not None:
            operands.append(None)
        elif interop.is_array(value) and not parameter.is_scalar:
            operands.append(as_tensor(op, value))
        else:
            wanted = "a number" if parameter.is_scalar else "an array or a number"
            raise TypeError(
                f"{op.title}: {parameter.name} must be {wanted}, not {type(value).__name__}"
            )
    return operands


def as_tensor(op: Op, value: object) -> Tensor:
    with blaming(op.title):
        return interop.as_tensor(value)


def common_shape(op: Op, operands: Sequence[Input]) -> Shape:
    shapes = [operand.shape for operand in operands if isinstance(operand, Tensor)]
    shape = broadcast_shapes(shapes)
    if shape is None:
        raise ValueError(
            f"{op.title}: shapes {' and '.join(map(str, shapes))} do not broadcast"
        )
    return shape


def check_call(
    op: Op, operands: Sequence[Input], attrs: tuple[object, ...], axis: int
) -> tuple[tuple[Choice, ...], DType, Shape, Layout]:
    """The attrs in their usual form, the lane type, the domain and the result's layout."""
    choices: tuple[Choice, ...] = ()
    asked = None
    if attrs:
        named = _check_attrs(op, attrs)
        choices, asked = tuple(named.values()), named.get(op.result or "")
    kinds = tuple([None if each is None else rank_of(each) for each in operands])
    lane, dtype = _types_of(op, kinds, asked)
    tensors = [each for each in operands if isinstance(each, Tensor)]
    layouts = {*map(layout_of, tensors)}
    if len(layouts) == 1:
        shape, _, _, device = layouts.pop()
    else:
        device, shape = common_device(op.title, tensors), common_shape(op, tensors)
    reduced = _after_reducing(op, shape, axis) if op.reduces else shape
    return choices, lane, shape, contiguous(reduced, dtype, device)


def rank_of(operand: Tensor | Number) -> tuple[DType, int]:
    """Its dtype, and its priority in promotion."""
    if isinstance(operand, Tensor):
        shape, _, dtype, _ = layout_of(operand)
        return dtype, 2 if shape else 1
    return promotion.number_dtype(operand), 0


def _after_reducing(op: Op, domain: Shape, axis: int) -> Shape:
    if not domain:
        raise ValueError(
            f"{op.title}: works along the last axis, and shape () has none"
        )
    if op.refuses_empty and not domain[axis]:
        raise ValueError(
            f"{op.title}: has no value for the empty axis of shape {domain}"
        )
    return (*domain[:axis], 1, *domain[axis:][1:]) if op.per_row else domain


@functools.lru_cache(MAX_REMEMBERED)
def _types_of(
    op: Op, kinds: tuple[tuple[DType, int] | None, ...], asked: DType | None
) -> tuple[DType, DType]:
    """The lane type and the result's, from each operand's dtype and priority."""
    given = [
        (parameter, kind)
        for parameter, kind in zip(op.parameters, kinds, strict=True)
        if kind
    ]
    for _, (dtype, _) in given:
        if dtype.kind == "block":
            raise TypeError(
                f"{op.title}: {dtype} can be stored and copied, but not computed with"
            )
    common = promotion.promote(
        kind for parameter, kind in given if not parameter.is_condition
    )
    common = promotion.accepted(op, common)
    if asked and common is float32 and not any(priority for _, (_, priority) in given):
        common = float64  # a number is rounded once, to the type asked for
    if op.accumulates and common.kind != "float":
        common = int64
    return common.lane, asked or promotion.fixed_result(op) or common


def shortcut_for(
    op: Op, operands: Sequence[Input], lane: DType
) -> tuple[int, Op] | None:
    """The position of a number that selects a simpler op, and that op."""
    for (position, number), simpler in op.shortcuts.items():
        given = operands[position]
        if (
            isinstance(given, Number)
            and given == number
            and lane.kind in simpler.accepts
        ):
            return position, simpler
    return None


def saturated(op: Op, operands: Sequence[Input], lane: DType) -> list[Input] | None:
    """With each integer that the lane cannot hold replaced by one of the same effect, if any.

    To a comparison it is an infinity. Toward an infinite default it is the lane's limit.
    """
    limit, nearer = 1 << 8 * lane.block_bytes - 1, list(operands)
    for at, (parameter, each) in enumerate(zip(op.parameters, operands, strict=True)):
        if type(each) is int and not -limit <= each < limit:
            infinity = math.inf if each > 0 else -math.inf
            if op.compares and Tensor in map(type, operands):
                nearer[at] = infinity
            elif parameter.default == infinity:
                nearer[at] = limit - 1 if each > 0 else -limit
    return nearer if any(map(operator.is_not, nearer, operands)) else None


def check_store(op: Op, destination: Tensor, source: Tensor | Number) -> None:
    """`op` is the one to blame, and `source` is its result."""
    shape, dtype = destination.shape, destination.dtype
    if overlaps_itself(layout_of(destination).as_elements()):
        raise ValueError(
            f"{op.title}: cannot write to a broadcast view of shape {shape}"
        )
    source_dtype, _ = rank_of(source)
    if "block" in (dtype.kind, source_dtype.kind) and dtype is not source_dtype:
        raise TypeError(f"{op.title}: cannot convert {source_dtype} to {dtype}")
    if isinstance(source, Tensor):
        common_device(op.title, [destination, source])
        if broadcast_shapes([shape, strip_leading_ones(source.shape)]) != shape:
            raise ValueError(
                f"{op.title}: cannot write shape {source.shape} into shape {shape}"
            )


def check_in_place(op: Op, destination: Tensor, result: Tensor) -> None:
    if result.ndim > destination.ndim:
        raise ValueError(
            f"{op.title}: cannot write shape {result.shape} into shape {destination.shape}"
        )
    check_store(op, destination, result)
    if not promotion.can_hold_kind(destination.dtype, result.dtype):
        raise TypeError(
            f"{op.title}: cannot write a {result.dtype} result into {destination.dtype}"
        )


def common_device(caller: str, tensors: Sequence[Tensor]) -> str:
    names = list({tensor.device: None for tensor in tensors})
    if len(names) > 1:
        raise ValueError(
            f"{caller}: operands are on {' and '.join(names)}; move them with to()"
        )
    return names[0] if names else default_device()


def _check_attrs(op: Op, attrs: tuple[object, ...]) -> dict[str, Choice]:
    named: dict[str, Choice] = {}
    for (name, choices), value in zip(op.attrs, attrs, strict=True):
        if not choices:
            value = as_dtype(value)
            if value.kind == "block":
                raise TypeError(
                    f"{op.title}: cannot convert to {value}; use from_bytes"
                )
        elif not isinstance(value, str) or value not in choices:
            raise ValueError(
                f"{op.title}: {name} must be one of {choices}, not {value!r}"
            )
        named[name] = value
    return named
