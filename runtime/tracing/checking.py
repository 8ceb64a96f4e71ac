"""Checks an op's operands, and works out its device, shape and types."""

import functools
import math
import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from types import NoneType
from typing import NamedTuple, cast

import numpy as np

from lanefuse.generated.link import NUMBER_TYPES
from lanefuse.generated.model import Op, Parameter
from lanefuse.generated.ops import STORE_OP

from ..arrays import interop
from ..arrays.library import Library
from ..arrays.origins import IMMUTABLE, is_scalar
from ..arrays.pending import origin_in_trace
from ..arrays.tensor import Tensor, layout_of
from ..backends.devices import default_device
from ..core import host, promotion
from ..core.dtypes import DType, as_dtype, bool_, float32, float64, from_numpy
from ..core.errors import error_context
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
    Narrowing,
    OperandType,
    Rules,
    is_setting,
)
from ..core.symbols import Symbol, memoized
from ..ir.graph import Choice
from .recorder import current

Input = Tensor | Number | None
# All that inference needs of an input: a tensor's layout, with its form if it is 0-d, or else its type.
_Meta = Layout | tuple[Layout, int] | type
_WEAK_TYPES = bool, int, float, complex, Symbol


def as_inputs(op: Op, values: Sequence[object]) -> list[Input]:
    """The operands as tensors and numbers. NumPy's scalars stay so where their dtype may count."""
    operands: list[Input] = []
    for at, parameter in enumerate(op.parameters):
        value = values[at]
        if isinstance(value, Tensor) and not parameter.is_scalar:
            operands.append(value)
        elif isinstance(value, NUMBER_TYPES):
            # NumPy takes a subclass of a Python number, such as an IntEnum, for its own scalar.
            keeps = type(value) not in _WEAK_TYPES and _has_say(op, parameter)
            scalar = np.asarray(value)[()] if keeps else None
            is_scalar = isinstance(scalar, np.generic)
            operands.append(scalar if is_scalar else as_argument(parameter, value))  # type: ignore[arg-type]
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
    """The operand, with one of NumPy's scalars as a Python number."""
    return as_number(operand) if isinstance(operand, np.generic) else operand


def _has_say(op: Op, parameter: Parameter) -> bool:
    """Whether a number's own type counts in promotion."""
    return parameter.is_promoted and not (op is STORE_OP or is_setting(op, parameter))


def as_tensor(op: Op, value: object) -> Tensor:
    with error_context(op.title):
        return interop.as_tensor(value)


def common_shape(op: Op, layouts: Sequence[Layout]) -> Shape:
    shapes = [layout.shape for layout in layouts]
    shape = broadcast_shapes(shapes)
    if shape is None:
        distinct = " and ".join(dict.fromkeys(map(str, shapes)))
        raise ValueError(f"{op.title}: shapes {distinct} do not broadcast")
    return shape


class Types(NamedTuple):
    caller: Library  # that the results are of
    rules: Rules
    takes_default: bool  # whether they depend on torch's default dtype
    # The operands' promoted dtype, and that of the lanes, which for complex ones hold parts.
    common: DType
    lane: DType
    results: tuple[DType, ...]


class Inferred(NamedTuple):
    attrs: tuple[Choice, ...]
    types: Types
    shape: Shape  # what the operands broadcast to
    results: tuple[Layout, ...]
    narrowings: tuple[Narrowing | None, ...]  # for each operand that is a number


def check_call(
    op: Op, operands: Sequence[Input], attrs: tuple[object, ...], axis: int
) -> Inferred:
    choices = tuple(check_attrs(op, attrs)) if attrs else ()
    caller, given = interop.caller_of(operands), [*map(_meta_of, operands)]
    device = None if Tensor in map(type, operands) else default_device()
    inferred = _infer(op, choices, axis, device, caller, caller.rules(), *given)
    _assume_default(inferred.types)
    return inferred


def check_types(op: Op, operands: Sequence[Input], attrs: tuple[Choice, ...]) -> Types:
    caller, given = interop.caller_of(operands), map(_meta_of, operands)
    rules = caller.rules()
    types = _types(op, attrs, caller, rules, *_types_of(given, rules))
    _assume_default(types)
    return types


def _assume_default(types: Types) -> None:
    if types.takes_default and current.recorder:
        current.recorder.assumptions.add(types.caller.rules)


def as_operand(value: object) -> OperandType:
    """All that promotion needs to know of a tensor or a number."""
    is_as_given = isinstance(value, Tensor | np.generic)
    meta = _meta_of(value if is_as_given else as_number(value))
    return cast(OperandType, _type_of(meta))


def _meta_of(operand: object) -> _Meta:
    if not isinstance(operand, Tensor):
        return operand.__class__
    if (layout := layout_of(operand)).shape:
        return layout
    if (origin := origin_in_trace(operand)) and origin.is_scalar:
        return layout, NUMBER if origin.is_number else SCALAR
    return layout, ZERO_D


def _types_of(given: Iterable[_Meta], rules: Rules) -> Iterator[OperandType | None]:
    """The operands' types. To rules other than NumPy's, an untraced scalar is a number."""
    for meta in given:
        found = _type_of(meta)
        if found and isinstance(meta, type) and rules is not NUMPY_RULES:
            found = OperandType(promotion.default_dtype(found.dtype.category), NUMBER)
        yield found


def _type_of(meta: _Meta) -> OperandType | None:
    if isinstance(meta, Layout):
        return OperandType(meta.dtype, ARRAY)
    if isinstance(meta, tuple):
        return OperandType(meta[0].dtype, meta[1])
    if issubclass(meta, np.generic):
        return OperandType(from_numpy(np.dtype(meta)), SCALAR)
    if meta is NoneType:
        return None
    return OperandType(promotion.default_dtype(meta.__name__), NUMBER)


def promote(operands: Sequence[object]) -> DType:
    """The common dtype of tensors and numbers, by their library's rules."""
    given = [*map(as_operand, operands)]
    return interop.caller_of(operands).rules().among(given).promote(given)


@memoized(MAX_REMEMBERED)
def _infer(
    op: Op,
    attrs: tuple[Choice, ...],
    axis: int,
    device: str | None,
    caller: Library,
    rules: Rules,
    *given: _Meta,
) -> Inferred:
    """Infers a call's types and results. The device is given if no operand has one."""
    types = _types(op, attrs, caller, rules, *_types_of(given, rules))
    layouts: list[Layout] = []
    for parameter, meta in zip(op.parameters, given, strict=True):
        layout = meta[0] if type(meta) is tuple else meta
        if type(layout) is Layout and not parameter.is_address:
            layouts.append(layout)
        elif type(layout) is Layout:
            device = device or layout.device
    device = common_device(op.title, layouts) if layouts else device
    assert device
    shape = common_shape(op, layouts)
    if op.reduces and not shape:
        raise ValueError(
            f"{op.title}: works along the last axis, and shape () has none"
        )
    if op.reduces and op.refuses_empty and shape[axis] < 1:
        raise ValueError(
            f"{op.title}: has no value for the empty axis of shape {shape}"
        )
    for text, holds in op.requires.items():
        length = shape[axis] if shape else 1
        if not holds({"row_length": length}, *(getattr(x, "name", x) for x in attrs)):
            raise ValueError(f"{op.title}: requires {text}, but row_length is {length}")
    reduced = (*shape[:axis], 1, *shape[axis:][1:])
    results = [
        contiguous(reduced if output.per_row else shape, dtype, device)
        for output, dtype in zip(op.outputs, types.results, strict=True)
    ]
    narrowings: list[Narrowing | None] = [None] * len(given)
    for at, meta in enumerate(given):
        if isinstance(meta, type) and _has_say(op, op.parameters[at]):
            narrowings[at] = types.rules.narrowing(op, at, types.common, device)
    return Inferred(attrs, types, shape, tuple(results), tuple(narrowings))


def check_per_row(op: Op, operands: Sequence[Input]) -> None:
    """Checks that no value for each row, given here as a column, adds rows by broadcasting."""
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


@functools.lru_cache(MAX_REMEMBERED)
def _types(
    op: Op,
    attrs: tuple[Choice, ...],
    caller: Library,
    rules: Rules,
    *operands: OperandType | None,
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
    for parameter, (dtype, _) in given:
        if parameter.is_weak and dtype.category == "complex" != common.category:
            raise TypeError(
                f"{op.title}: {parameter.name} is complex, and the result is {common}"
            )
    asked = [promotion.asked_dtype(op, output, attrs) for output in op.outputs]
    if asked[0] and asked[0].category == "complex":
        promotion.accepted(op, common := asked[0])
    elif asked[0] and common.category == "complex" and asked[0] is not bool_:
        with error_context(op.title):
            raise host.dropped_imaginary(asked[0])
    elif asked[0] and common is float32 and all(x.form == NUMBER for _, x in given):
        common = float64  # A number is rounded once, to the type asked for.
    dtypes = (promotion.result_dtype(op, output, usual) for output in op.outputs)
    results = [wish or dtype for wish, dtype in zip(asked, dtypes, strict=True)]
    is_own = any(x.dtype is common and x.form >= ZERO_D for _, x in given)
    is_default = common.real is rules.default_float and not is_own
    takes_default = caller.is_torch and is_default
    return Types(caller, rules, takes_default, common, common.real.lane, tuple(results))


def shortcut_for(
    op: Op, operands: Sequence[Input], types: Types
) -> tuple[int | None, Op] | None:
    """The simpler op that a number selects, after the position of any operand that it lacks."""
    for position, given in enumerate(operands):
        is_number = isinstance(number := plain(given), Number)
        simpler = op.shortcut(position, number) if is_number else None
        if simpler and types.common.category in simpler.accepts:
            simpler = types.rules.substitute(simpler, types.common)
            if len(simpler.parameters) < len(op.parameters):
                return position, simpler
            return None, with_formulas(op, simpler)
    return None


@functools.lru_cache(MAX_REMEMBERED)
def with_formulas(op: Op, other: Op) -> Op:
    """The op with another's definition. Plans and errors still name the one that was called."""
    return replace(
        op,
        eager=other.eager,
        formulas=other.formulas,
        gradients=other.gradients,
        shortcuts={},
    )


def saturated(op: Op, operands: Sequence[Input], types: Types) -> list[Input] | None:
    """The operands, if any integer too large for the lane has one of the same effect.

    To a comparison it is an infinity. Toward an infinite default it is the lane's limit.
    """
    (low, high), operands = types.lane.limits, [*map(plain, operands)]
    nearer = operands.copy()
    for at, (parameter, number) in enumerate(zip(op.parameters, operands, strict=True)):
        is_promoted = parameter.is_promoted
        if number.__class__ is int and not low <= number <= high and is_promoted:
            infinity = math.inf if number > 0 else -math.inf
            if types.rules.compares_exactly(op) and Tensor in map(type, operands):
                nearer[at] = infinity
            elif parameter.default == infinity:
                nearer[at] = high if number > 0 else low
    return nearer if any(map(operator.is_not, nearer, operands)) else None


def check_store(
    op: Op, destination: Tensor, source: Tensor | Number, selected: Shape | None = None
) -> None:
    """Checks a write of `op`'s result, `source`, to a tensor or to a selection of it."""
    shape = destination.shape if selected is None else selected
    dtype = destination.dtype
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
        with error_context(op.title):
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
    names = list({layout.device: None for layout in layouts})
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
