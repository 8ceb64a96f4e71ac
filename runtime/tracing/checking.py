"""Checks an op's operands, and works out its device, shape and types."""

import functools
import math
import operator
from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import NoneType
from typing import NamedTuple

from lanefuse.generated.link import NUMBER_TYPES
from lanefuse.generated.model import Op

from ..arrays import interop
from ..arrays.tensor import Tensor, layout_of
from ..backends.devices import default_device
from ..core import host, promotion
from ..core.blame import blaming
from ..core.dtypes import DType, as_dtype, bool_, float32, float64, int64, uint64
from ..core.layout import (
    MAX_REMEMBERED,
    Layout,
    Shape,
    broadcast_shapes,
    contiguous,
    strip_leading_ones,
)
from ..core.overlap import overlaps_itself
from ..core.promotion import Number, as_argument
from ..core.symbols import memoized
from ..ir.graph import Choice

Input = Tensor | Number | None
# All that inference needs of one: a tensor's layout, or else its type.
_Outline = Layout | type


def as_inputs(op: Op, values: Sequence[object]) -> list[Input]:
    operands: list[Input] = []
    for at, parameter in enumerate(op.parameters):
        value = values[at]
        if type(value) is Tensor and not parameter.is_scalar:
            operands.append(value)
        elif isinstance(value, NUMBER_TYPES):
            operands.append(as_argument(parameter, value))
        elif value is None and (parameter.default is not None or parameter.is_position):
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


def common_shape(op: Op, layouts: Sequence[Layout]) -> Shape:
    shapes = [each.shape for each in layouts]
    shape = broadcast_shapes(shapes)
    if shape is None:
        distinct = " and ".join(dict.fromkeys(map(str, shapes)))
        raise ValueError(f"{op.title}: shapes {distinct} do not broadcast")
    return shape


class Inferred(NamedTuple):
    attrs: tuple[Choice, ...]
    # The operands' promoted dtype, and that of the lanes, which for complex ones hold parts.
    common: DType
    lane: DType
    shape: Shape  # what the operands broadcast to
    results: tuple[Layout, ...]


def check_call(
    op: Op, operands: Sequence[Input], attrs: tuple[object, ...], axis: int
) -> Inferred:
    choices = tuple(check_attrs(op, attrs)) if attrs else ()
    given = [*map(outline_of, operands)]
    device = None if Layout in map(type, given) else default_device()
    return _infer(op, choices, axis, device, *given)


def outline_of(operand: Input) -> _Outline:
    return layout_of(operand) if isinstance(operand, Tensor) else operand.__class__


def rank_of(outline: _Outline) -> tuple[DType, int]:
    """Its dtype, and its priority in promotion."""
    if isinstance(outline, Layout):
        return outline.dtype, 2 if outline.shape else 1
    return promotion.number_dtype(outline()), 0


@memoized(MAX_REMEMBERED)
def _infer(
    op: Op, attrs: tuple[Choice, ...], axis: int, device: str | None, *given: _Outline
) -> Inferred:
    """The device is given if no operand has one."""
    ranks: list[tuple[DType, int] | None] = []
    layouts: list[Layout] = []
    for parameter, each in zip(op.parameters, given, strict=True):
        ranks.append(None if each is NoneType else rank_of(each))
        if type(each) is Layout and not parameter.is_address:
            layouts.append(each)
        elif type(each) is Layout:
            device = device or each.device
    common, dtypes = types_of(op, tuple(ranks), attrs)
    device = common_device(op.title, layouts) if layouts else device
    assert device
    shape = common_shape(op, layouts)
    if op.reduces:
        _check_rows(op, shape, axis)
    reduced = (*shape[:axis], 1, *shape[axis:][1:])
    results = [
        contiguous(reduced if each.per_row else shape, dtype, device)
        for each, dtype in zip(op.outputs, dtypes, strict=True)
    ]
    return Inferred(attrs, common, common.real.lane, shape, tuple(results))


def check_per_row(op: Op, operands: Sequence[Input]) -> None:
    """A value for each row, given here as a column, may not add rows by broadcasting."""
    tensors = [
        (parameter, layout_of(operand))
        for parameter, operand in zip(op.parameters, operands, strict=True)
        if isinstance(operand, Tensor) and not parameter.is_address
    ]
    rows = common_shape(op, [layout for role, layout in tensors if not role.per_row])
    for parameter, (shape, *_) in tensors:
        if parameter.per_row and shape and broadcast_shapes([shape, rows]) != rows:
            raise ValueError(
                f"{op.title}: {parameter.name} takes one value for each row, so its shape "
                f"must be {rows[:-1]}, or broadcast to that, and not {shape[:-1]}"
            )


def _check_rows(op: Op, shape: Shape, axis: int) -> None:
    if not shape:
        raise ValueError(
            f"{op.title}: works along the last axis, and shape () has none"
        )
    if op.refuses_empty and shape[axis] < 1:
        raise ValueError(
            f"{op.title}: has no value for the empty axis of shape {shape}"
        )


@functools.lru_cache(MAX_REMEMBERED)
def types_of(
    op: Op, kinds: tuple[tuple[DType, int] | None, ...], attrs: tuple[Choice, ...]
) -> tuple[DType, tuple[DType, ...]]:
    """The common dtype and each result's, from each operand's dtype and priority."""
    pairs = zip(op.parameters, kinds, strict=True)
    given = [(parameter, kind) for parameter, kind in pairs if kind]
    for parameter, (dtype, _) in given:
        if dtype.category == "block":
            raise TypeError(
                f"{op.title}: {dtype} holds blocks; decode them with cast(x, float32), or use matvec"
            )
        if parameter.is_integer and dtype.category not in ("int", "bool"):
            raise TypeError(f"{op.title}: {parameter.name} takes integers, not {dtype}")
        if parameter.is_condition and dtype.category == "complex":
            raise TypeError(
                f"{op.title}: {parameter.name} is {dtype}; compare it with 0"
            )
    promoted = [kind for parameter, kind in given if parameter.is_promoted]
    common = promotion.accepted(op, promotion.promote(promoted or [(bool_, 0)]))
    if op.accumulates and common.category in ("bool", "int"):
        common = uint64 if common.is_unsigned else int64
    asked = [promotion.asked_dtype(op, each, attrs) for each in op.outputs]
    if asked[0] and asked[0].category == "complex":
        promotion.accepted(op, common := asked[0])
    elif asked[0] and common.category == "complex" and asked[0] is not bool_:
        with blaming(op.title):
            raise host.dropped_imaginary(asked[0])
    elif asked[0] and common is float32 and not any(it for _, (_, it) in given):
        common = float64  # a number is rounded once, to the type asked for
    dtypes = (promotion.result_dtype(op, each, common) for each in op.outputs)
    return common, tuple(
        [wish or usual for wish, usual in zip(asked, dtypes, strict=True)]
    )


def shortcut_for(
    op: Op, operands: Sequence[Input], common: DType
) -> tuple[int | None, Op] | None:
    """The simpler op that a number selects, after the position of any operand that it lacks."""
    for position, given in enumerate(operands):
        simpler = op.shortcut(position, given) if isinstance(given, Number) else None
        if simpler and common.category in simpler.accepts:
            if len(simpler.parameters) < len(op.parameters):
                return position, simpler
            return None, _with_formulas(op, simpler)
    return None


@functools.lru_cache(MAX_REMEMBERED)
def _with_formulas(op: Op, other: Op) -> Op:
    """Plans and errors still name the op that was called."""
    return replace(op, formulas=other.formulas, gradients=other.gradients, shortcuts={})


def saturated(op: Op, operands: Sequence[Input], lane: DType) -> list[Input] | None:
    """With each integer that the lane cannot hold replaced by one of the same effect, if any.

    To a comparison it is an infinity. Toward an infinite default it is the lane's limit.
    """
    (low, high), nearer = lane.limits, list(operands)
    for at, (parameter, each) in enumerate(zip(op.parameters, operands, strict=True)):
        if each.__class__ is int and not low <= each <= high and parameter.is_promoted:
            infinity = math.inf if each > 0 else -math.inf
            if op.compares and Tensor in map(type, operands):
                nearer[at] = infinity
            elif parameter.default == infinity:
                nearer[at] = high if each > 0 else low
    return nearer if any(map(operator.is_not, nearer, operands)) else None


def check_store(
    op: Op, destination: Tensor, source: Tensor | Number, selected: Shape | None = None
) -> None:
    """`op` is the one to blame, and `source` is its result, which may go to a selection."""
    shape, dtype = (
        destination.shape if selected is None else selected
    ), destination.dtype
    if overlaps_itself(layout_of(destination).as_elements()):
        raise ValueError(
            f"{op.title}: cannot write to a broadcast view of shape {shape}"
        )
    source_dtype, _ = rank_of(outline_of(source))
    if "block" in (dtype.category, source_dtype.category) and dtype is not source_dtype:
        raise TypeError(f"{op.title}: cannot convert {source_dtype} to {dtype}")
    if source_dtype.category == "complex" and dtype.category in ("int", "float"):
        with blaming(op.title):
            raise host.dropped_imaginary(dtype)
    if isinstance(source, Tensor):
        common_device(op.title, [layout_of(destination), layout_of(source)])
        if broadcast_shapes([shape, strip_leading_ones(source.shape)]) != shape:
            raise ValueError(
                f"{op.title}: cannot write shape {source.shape} into shape {shape}"
            )


def check_in_place(
    op: Op, destination: Tensor, result: Tensor, selected: Shape | None = None
) -> None:
    if selected is None and result.ndim > destination.ndim:
        raise ValueError(
            f"{op.title}: cannot write shape {result.shape} into shape {destination.shape}"
        )
    check_store(op, destination, result, selected)
    if not promotion.can_hold_kind(destination.dtype, result.dtype):
        raise TypeError(
            f"{op.title}: cannot write a {result.dtype} result into {destination.dtype}"
        )


def common_device(caller: str, layouts: Sequence[Layout]) -> str:
    names = list({each.device: None for each in layouts})
    if len(names) > 1:
        raise ValueError(
            f"{caller}: operands are on {' and '.join(names)}; move them with to()"
        )
    return names[0]


def check_attrs(op: Op, attrs: tuple[object, ...]) -> Iterator[Choice]:
    for (name, choices), value in zip(op.attrs, attrs, strict=True):
        if not choices:
            value = as_dtype(value)
            if value.category == "block":
                raise TypeError(
                    f"{op.title}: cannot convert to {value}; use quantize, or from_bytes"
                )
        elif not isinstance(value, str) or value not in choices:
            raise ValueError(
                f"{op.title}: {name} must be one of {choices}, not {value!r}"
            )
        yield value
