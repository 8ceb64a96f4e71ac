"""Checks an op's operands, and works out its device, shape and types."""

import functools
from collections.abc import Sequence
from typing import Any

from lanefuse.generated.link import NUMBER_TYPES
from lanefuse.generated.model import Op

from ..arrays import interop
from ..arrays.tensor import Tensor
from ..backends.devices import default_device
from ..core import promotion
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
from ..core.promotion import Number

Operand = Tensor | Number | None


class blaming:
    """Puts the op's name before a complaint about its operands. Cheaper than a generator."""

    def __init__(self, op: Op | str) -> None:
        self._op = op

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        if kind in (TypeError, ValueError, OverflowError):
            raise kind(f"{getattr(self._op, 'name', self._op)}: {error}") from None


def as_number(value: Any) -> Number:
    """A NumPy scalar or a subclass, as the plain Python number of its kind."""
    if type(value) in (bool, int, float):
        return value  # type: ignore[no-any-return]
    kind = getattr(getattr(value, "dtype", None), "kind", None)
    if kind == "b":
        return bool(value)
    return int(value) if kind in ("i", "u") or isinstance(value, int) else float(value)


def as_operands(op: Op, values: Sequence[Any]) -> list[Operand]:
    operands: list[Operand] = []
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
                f"{op.name}: {parameter.name} must be {wanted}, not {type(value).__name__}"
            )
    return operands


def as_tensor(op: Op, value: Any) -> Tensor:
    with blaming(op):
        return interop.as_tensor(value)


def common_shape(op: Op, operands: Sequence[Operand]) -> Shape:
    shapes = [
        operand._layout.shape for operand in operands if isinstance(operand, Tensor)
    ]
    shape = broadcast_shapes(shapes)
    if shape is None:
        raise ValueError(
            f"{op.name}: shapes {' and '.join(map(str, shapes))} do not broadcast"
        )
    return shape


def check_call(
    op: Op, operands: Sequence[Operand], attrs: tuple[Any, ...], axis: int
) -> tuple[tuple[Any, ...], DType, Shape, Layout]:
    """The attrs in their usual form, the lane type, the domain and the result's layout."""
    asked = None
    if attrs:
        named = _check_attrs(op, attrs)
        attrs, asked = tuple(named.values()), named.get(op.result or "")
    kinds: list[tuple[DType, int] | None] = []
    places = set()
    for each in operands:
        if isinstance(each, Tensor):
            shape, _, dtype, device = each._layout
            kinds.append((dtype, 2 if shape else 1))
            places.add((device, shape))
        else:
            kinds.append(None if each is None else (promotion.number_dtype(each), 0))
    lane, dtype = _types_of(op, tuple(kinds), asked)
    if len(places) != 1:
        tensors = [each for each in operands if isinstance(each, Tensor)]
        device, shape = common_device(op.name, tensors), common_shape(op, tensors)
    reduced = _after_reducing(op, shape, axis) if op.reduces else shape
    return attrs, lane, shape, contiguous(reduced, dtype, device)


def _after_reducing(op: Op, domain: Shape, axis: int) -> Shape:
    if not domain:
        raise ValueError(f"{op.name}: works along the last axis, and shape () has none")
    if op.refuses_empty and not domain[axis]:
        raise ValueError(
            f"{op.name}: has no value for the empty axis of shape {domain}"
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
                f"{op.name}: {dtype} can be stored and copied, but not computed with"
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
    op: Op, operands: Sequence[Operand], lane: DType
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


def check_store(op: Op, destination: Tensor, source: Tensor | Number) -> None:
    """`op` is the one to blame, and `source` is its result."""
    shape, dtype = destination.shape, destination.dtype
    if overlaps_itself(destination._layout.as_elements()):
        raise ValueError(
            f"{op.name}: cannot write to a broadcast view of shape {shape}"
        )
    source_dtype = (
        source.dtype if isinstance(source, Tensor) else promotion.number_dtype(source)
    )
    if "block" in (dtype.kind, source_dtype.kind) and dtype is not source_dtype:
        raise TypeError(f"{op.name}: cannot convert {source_dtype} to {dtype}")
    if isinstance(source, Tensor):
        common_device(op.name, [destination, source])
        if broadcast_shapes([shape, strip_leading_ones(source.shape)]) != shape:
            raise ValueError(
                f"{op.name}: cannot write shape {source.shape} into shape {shape}"
            )


def check_in_place(op: Op, destination: Tensor, result: Tensor) -> None:
    if result.ndim > destination.ndim:
        raise ValueError(
            f"{op.name}: cannot write shape {result.shape} into shape {destination.shape}"
        )
    check_store(op, destination, result)
    if not promotion.can_hold_kind(destination.dtype, result.dtype):
        raise TypeError(
            f"{op.name}: cannot write a {result.dtype} result into {destination.dtype}"
        )


def common_device(caller: str, tensors: Sequence[Tensor]) -> str:
    names = list({tensor._layout.device: None for tensor in tensors})
    if len(names) > 1:
        raise ValueError(
            f"{caller}: operands are on {' and '.join(names)}; move them with to()"
        )
    return names[0] if names else default_device()


def _check_attrs(op: Op, attrs: tuple[Any, ...]) -> dict[str, Any]:
    named = {}
    for (name, choices), value in zip(op.attrs, attrs, strict=True):
        if not choices:
            value = as_dtype(value)
            if value.kind == "block":
                raise TypeError(f"{op.name}: cannot convert to {value}; use from_bytes")
        elif not isinstance(value, str) or value not in choices:
            raise ValueError(
                f"{op.name}: {name} must be one of {choices}, not {value!r}"
            )
        named[name] = value
    return named
