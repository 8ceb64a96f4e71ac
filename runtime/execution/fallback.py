"""Runs one instruction through its op's NumPy form, on any device."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lanefuse.generated.ops import STORE_OP

from ..backends import faults
from ..backends.allocator import Allocator
from ..backends.devices import backend_for
from ..core import host
from ..core.dtypes import bool_
from ..core.host import HostArray
from ..core.layout import padded
from ..core.promotion import fixed_result
from ..ir.graph import Access, Instruction, Lookup, Ramp, Scalar, Source


def prepare(instruction: Instruction) -> Callable[..., None]:
    """A function of the given operands' values, then the result's memory."""
    op, attrs, lane, operands, result, domain, _, axis = instruction
    allocator = backend_for(result.layout.device).allocator
    attrs = tuple(getattr(attr, "name", attr) for attr in attrs)
    # A trip through the lane type could change a NaN's bits.
    is_plain_copy = op is STORE_OP and not isinstance(operands[0], Scalar)
    row_axis = axis if op.reduces else None

    def run(*values: Any) -> None:
        given = iter(values)
        arguments = []
        for parameter, operand in zip(op.parameters, operands, strict=True):
            value: Any = (
                _read(operand, given, allocator) if operand else parameter.default
            )
            if not is_plain_copy:
                value = host.convert(value, bool_ if parameter.is_condition else lane)
            if row_axis and not parameter.is_scalar:
                # NumPy's order of summation depends on strides; a row's must not.
                rows = np.broadcast_to(value, padded(domain, -row_axis, 1))
                value = np.ascontiguousarray(np.moveaxis(rows, row_axis, -1))
            arguments.append(value)
        with np.errstate(all="ignore"):
            computed = op.eager(*arguments, *attrs)
        if row_axis:
            computed = np.moveaxis(computed, -1, row_axis)
        if not is_plain_copy:
            computed = host.convert(computed, fixed_result(op) or lane)
        allocator.write(
            next(given),
            result.offset,
            result.layout,
            host.convert(computed, result.layout.dtype),
        )

    return run


def _read(source: Source, given: Iterator[Any], allocator: Allocator) -> Any:
    if isinstance(source, Scalar):
        return next(given)
    if isinstance(source, Access):
        return allocator.read(next(given), source.offset, source.layout)
    if isinstance(source, Ramp):
        axes = np.indices(source.layout.shape, sparse=True)
        return source.offset + sum(map(np.multiply, axes, source.layout.strides))
    return _look_up(
        source,
        *(_read(each, given, allocator) for each in (source.table, source.indices)),
    )


def _look_up(lookup: Lookup, table: HostArray, index: HostArray) -> HostArray:
    if not ((-lookup.size <= index) & (index < lookup.size)).all():
        raise faults.bad_index()
    rank = max(table.ndim - 1, index.ndim)
    table = table.reshape(lookup.size, *padded(table.shape[1:], rank, 1))
    index = index.reshape(padded(index.shape, rank + 1, 1))
    return np.asarray(np.take_along_axis(table, index, 0)[0])
