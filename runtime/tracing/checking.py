"""Checks an op's operands, and works out its device, shape and types."""

import functools
import math
import operator
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lanefuse.generated.link import NUMBER_TYPES
from lanefuse.generated.model import Op, Parameter
from lanefuse.generated.ops import STORE_OP

from ..arrays import interop
from ..arrays.library import Library
from ..arrays.pending import origin_in_trace
from ..arrays.tensor import IMMUTABLE, Tensor, is_scalar, layout_of
from ..arrays.torch_tensors import TORCH
from ..backends.devices import default_device
from ..core import host, promotion
from ..core.blame import blaming
from ..core.dtypes import DType, as_dtype, bool_, float32, float64, from_numpy
from ..core.layout import (
    MAX_REMEMBERED,
    Layout,
    Shape,
    broadcast_shapes,
    contiguous,
    strip_leading_ones,
)
from ..core.overlap import overlaps_itself
from ..core.promotion import Number, as_argument, as_number
from ..core.rules import (
    ARRAY,
    NUMBER,
    NUMPY_RULES,
    SCALAR,
    ZERO_D,
    Operand,
    Operands,
    Rules,
    is_setting,
)
from ..core.symbols import memoized
from ..ir.graph import Choice
from .recorder import current

Input = Tensor | Number | None

_NUMBERS: dict[type, Operand] = {
    kind: Operand(promotion.number_dtype(kind()), NUMBER)
    for kind in (bool, int, float, complex)
}


def as_inputs(op: Op, values: Sequence[object]) -> list[Input]:
    """One of NumPy's scalars stays one where its dtype may count, until `plain` is called."""
    operands: list[Input] = []
    for at, parameter in enumerate(op.parameters):
        value = values[at]
        if type(value) is Tensor and not parameter.is_scalar:
            operands.append(value)
        elif isinstance(value, NUMBER_TYPES):
            keeps = isinstance(value, np.generic) and _has_say(op, parameter)
            operands.append(value if keeps else as_argument(parameter, value))  # type: ignore[arg-type]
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


def plain(operand: Input) -> Input:
    return as_number(operand) if isinstance(operand, np.generic) else operand


def _has_say(op: Op, parameter: Parameter) -> bool:
    return parameter.is_promoted and not (op is STORE_OP or is_setting(op, parameter))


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


class Types(NamedTuple):
    rules: Rules
    # The operands' promoted dtype, and that of the lanes, which for complex ones hold parts.
    common: DType
    lane: DType
    results: tuple[DType, ...]


class Inferred(NamedTuple):
    attrs: tuple[Choice, ...]
    caller: Library
    types: Types
    shape: Shape  # what the operands broadcast to
    results: tuple[Layout, ...]


def check_call(
    op: Op, operands: Sequence[Input], attrs: tuple[object, ...], axis: int
) -> Inferred:
    choices = tuple(check_attrs(op, attrs)) if attrs else ()
    caller, types = check_types(op, operands, choices)
    layouts = [layout_of(x) if isinstance(x, Tensor) else None for x in operands]
    device = None if any(layouts) else default_device()
    return Inferred(
        choices, caller, types, *_infer(op, axis, device, types.results, *layouts)
    )


def check_types(
    op: Op, operands: Sequence[Input], choices: tuple[Choice, ...]
) -> tuple[Library, Types]:
    """The library that the results are of, and their types by its rules."""
    caller = interop.caller_of(operands)
    if (rules := caller.rules()) is not NUMPY_RULES:
        operands = [*map(plain, operands)]
    given = tuple([None if x is None else as_operand(x) for x in operands])
    types = _types(op, rules, given, choices)
    if caller is TORCH and types.common.real is types.rules.default_float:
        arrays = (x.dtype for x in given if x and x.form != NUMBER)
        if current.recorder and types.common not in arrays:
            current.recorder.assumptions.add(caller.rules)
    return caller, types


def as_operand(value: object) -> Operand:
    """All that promotion needs to know of a tensor or a number."""
    if isinstance(value, np.generic):
        return Operand(from_numpy(value.dtype), SCALAR)
    if not isinstance(value, Tensor):
        return _NUMBERS.get(value.__class__) or _NUMBERS[type(as_number(value))]
    shape, _, dtype, _ = layout_of(value)
    if shape:
        return Operand(dtype, ARRAY)
    if (origin := origin_in_trace(value)) and origin.is_scalar:
        return Operand(dtype, NUMBER if origin.is_number else SCALAR)
    return Operand(dtype, ZERO_D)


def promote(operands: Sequence[object]) -> DType:
    """The common dtype of tensors and numbers, by their library's rules."""
    given = [*map(as_operand, operands)]
    return interop.caller_of(operands).rules().among(given).promote(given)


@memoized(MAX_REMEMBERED)
def _infer(
    op: Op,
    axis: int,
    device: str | None,
    dtypes: tuple[DType, ...],
    *given: Layout | None,
) -> tuple[Shape, tuple[Layout, ...]]:
    """The device is given if no operand has one."""
    layouts: list[Layout] = []
    for parameter, layout in zip(op.parameters, given, strict=True):
        if layout and not parameter.is_address:
            layouts.append(layout)
        elif layout:
            device = device or layout.device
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
    return shape, tuple(results)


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
def _types(
    op: Op, rules: Rules, operands: Operands, attrs: tuple[Choice, ...]
) -> Types:
    pairs = zip(op.parameters, operands, strict=True)
    given = [(parameter, operand) for parameter, operand in pairs if operand]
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
    rules = rules.among(operands)
    common, usual = rules.dtypes(op, operands)
    asked = [promotion.asked_dtype(op, each, attrs) for each in op.outputs]
    if asked[0] and asked[0].category == "complex":
        promotion.accepted(op, common := asked[0])
    elif asked[0] and common.category == "complex" and asked[0] is not bool_:
        with blaming(op.title):
            raise host.dropped_imaginary(asked[0])
    elif asked[0] and common is float32 and all(x.form == NUMBER for _, x in given):
        common = float64  # a number is rounded once, to the type asked for
    dtypes = (promotion.result_dtype(op, each, usual) for each in op.outputs)
    results = [wish or dtype for wish, dtype in zip(asked, dtypes, strict=True)]
    return Types(rules, common, common.real.lane, tuple(results))


def shortcut_for(
    op: Op, operands: Sequence[Input], types: Types
) -> tuple[int | None, Op] | None:
    """The simpler op that a number selects, after the position of any operand that it lacks."""
    for position, given in enumerate(operands):
        simpler = op.shortcut(position, given) if isinstance(given, Number) else None
        if simpler and types.common.category in simpler.accepts:
            simpler = types.rules.shortcuts.get(simpler, simpler)
            if len(simpler.parameters) < len(op.parameters):
                return position, simpler
            return None, _with_formulas(op, simpler)
    return None


@functools.lru_cache(MAX_REMEMBERED)
def _with_formulas(op: Op, other: Op) -> Op:
    """Plans and errors still name the op that was called."""
    return replace(op, formulas=other.formulas, gradients=other.gradients, shortcuts={})


def saturated(op: Op, operands: Sequence[Input], types: Types) -> list[Input] | None:
    """With each integer that the lane cannot hold replaced by one of the same effect, if any.

    To a comparison it is an infinity. Toward an infinite default it is the lane's limit.
    """
    (low, high), nearer = types.lane.limits, list(operands)
    for at, (parameter, each) in enumerate(zip(op.parameters, operands, strict=True)):
        if each.__class__ is int and not low <= each <= high and parameter.is_promoted:
            infinity = math.inf if each > 0 else -math.inf
            if types.rules.compares_exactly(op) and Tensor in map(type, operands):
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
    if is_scalar(destination):
        raise TypeError(f"{op.title}: {IMMUTABLE}")
    if overlaps_itself(layout_of(destination).as_elements()):
        raise ValueError(
            f"{op.title}: cannot write to a broadcast view of shape {shape}"
        )
    source_dtype, _ = as_operand(source)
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
    if not interop.origin_of(result).rules().can_write(destination.dtype, result.dtype):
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
