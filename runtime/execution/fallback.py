"""Runs one instruction through its op's NumPy form, on any device."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from lanefuse.generated.model import Op
from lanefuse.generated.ops import STORE_OP

from ..backends import faults
from ..backends.allocator import Allocator
from ..backends.devices import backend_for
from ..backends.interface import Run
from ..core import host
from ..core.dtypes import bool_
from ..core.host import HostArray
from ..core.layout import Shape, padded
from ..core.promotion import fixed_result
from ..ir.graph import Access, Instruction, Lookup, Ramp, Scalar, Source


def prepare(instruction: Instruction) -> Run:
    """A function of the given operands' values, then the results' memory."""
    _, op, choices, lane, operands, results, domain, _, axis = instruction
    allocator = backend_for(instruction.device).allocator
    attrs = [getattr(each, "name", each) for each in choices]
    # A trip through the lane type could change a NaN's bits.
    is_plain_copy = op is STORE_OP and not isinstance(operands[0], Scalar)
    row_axis = axis if op.reduces else None

    def run(*values: Any) -> None:
        given = iter(values)
        arguments = []
        for parameter, operand in zip(op.parameters, operands, strict=True):
            default: Any = parameter.default
            value = _read(operand, given, allocator) if operand else default
            if not is_plain_copy:
                value = host.convert(value, bool_ if parameter.is_condition else lane)
            if row_axis and not parameter.is_scalar:
                # NumPy's order of summation depends on strides; a row's must not.
                rows = np.broadcast_to(value, padded(domain, -row_axis, 1))
                value = np.ascontiguousarray(np.moveaxis(rows, row_axis, -1))
            arguments.append(value)
        with np.errstate(all="ignore"):
            computed = op.eager(*arguments, *attrs)
        made = computed if results[1:] else [computed]
        for result, each in zip(results, made, strict=True):
            if row_axis:
                each = np.moveaxis(each, -1, row_axis)
            elif op is not STORE_OP:
                _check_shape(op, np.shape(each), arguments)
            if not is_plain_copy:
                each = host.convert(each, fixed_result(op) or lane)
            each = host.convert(each, result.layout.dtype)
            allocator.write(next(given), result.offset, result.layout, each)

    return run


def _check_shape(op: Op, shape: Shape, arguments: list[HostArray]) -> None:
    """A lane op gives an element for each of its inputs', though it may ignore some inputs."""
    shapes = {each.shape for each in arguments if each.ndim} or {()}
    subsets = (it for n in range(len(shapes)) for it in combinations(shapes, n + 1))
    if shape not in (np.broadcast_shapes(*each) for each in subsets):
        raise ValueError(
            f"{op.title}: `eager` in {op.package}'s spec {op.name}.yaml gave shape {shape} for "
            f"inputs of shape {np.broadcast_shapes(*shapes)}; it must work element by element"
        )


def _read(source: Source, given: Iterator[Any], allocator: Allocator[Any]) -> Any:
    if isinstance(source, Scalar):
        return next(given)
    if isinstance(source, Access):
        return allocator.read(next(given), source.offset, source.layout)
    if isinstance(source, Ramp):
        axes = np.indices(source.layout.shape, sparse=True)
        return source.offset + sum(map(np.multiply, axes, source.layout.strides))
    table = _read(source.table, given, allocator)
    return _look_up(source, table, _read(source.indices, given, allocator))


def _look_up(lookup: Lookup, table: HostArray, index: HostArray) -> HostArray:
    if not ((-lookup.size <= index) & (index < lookup.size)).all():
        raise faults.bad_index()
    rank = max(table.ndim - 1, index.ndim)
    table = table.reshape(lookup.size, *padded(table.shape[1:], rank, 1))
    index = index.reshape(padded(index.shape, rank + 1, 1))
    return np.asarray(np.take_along_axis(table, index, 0)[0])
