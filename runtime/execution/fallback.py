"""Runs one instruction through its op's NumPy form, on any device."""

import functools
import math
from collections.abc import Iterator
from itertools import chain, combinations
from typing import Any, cast

import numpy as np

from lanefuse.generated.model import Op, Parameter
from lanefuse.generated.ops import OVERWRITE_OP, STORE_OP

from ..backends import faults
from ..backends.allocator import Allocator
from ..backends.devices import backend_for
from ..backends.interface import Run
from ..core import host
from ..core.host import HostArray
from ..core.layout import Shape, padded
from ..core.promotion import operand_dtype, result_dtype
from ..ir.formulas import as_formula
from ..ir.graph import Access, Blocks, Instruction, Kind, Lookup, Ramp, Scalar, Source
from .host_lanes import HostBlocks, evaluate_on_host

# How many of a contraction's terms are in memory at once.
MAX_TERMS = 1 << 20


def prepare(instruction: Instruction) -> Run:
    """A function that runs the instruction on its operands' values, then results' memory."""
    _, op, choices, lane, operands, results, domain, _, axis, contraction = instruction
    allocator = backend_for(instruction.device).allocator
    if instruction.kind is Kind.SCATTER:
        return functools.partial(_scatter, instruction, allocator)
    if contraction:
        return functools.partial(_contract, instruction, allocator)
    if instruction.kind is Kind.CARRY:
        return functools.partial(_carry, instruction, allocator)
    if instruction.is_masked_store:
        return functools.partial(_store_masked, instruction, allocator)
    attrs = [getattr(choice, "name", choice) for choice in choices]
    # A trip through the lane type could change a NaN's bits.
    is_plain_copy = op is STORE_OP and not isinstance(operands[0], Scalar)
    row_axis = axis if op.reduces else None

    def run(*values: Any) -> None:
        given = iter(values)
        arguments: list[Any] = []
        for parameter, operand in zip(op.parameters, operands, strict=True):
            default: Any = parameter.default
            value = _read(operand, given, allocator) if operand else default
            if isinstance(value, HostBlocks):
                numbers = np.broadcast_to(value.numbers, domain)
                arguments.append(value._replace(numbers=numbers))
                continue
            if not (is_plain_copy or parameter.is_raw):
                value = host.convert(value, operand_dtype(parameter, lane))
            if row_axis and not parameter.is_scalar:
                # NumPy's order of summation depends on strides; a row's must not.
                rows = np.broadcast_to(value, padded(domain, -row_axis, 1))
                value = np.ascontiguousarray(np.moveaxis(rows, row_axis, -1))
            arguments.append(value)
        with np.errstate(all="ignore"):
            computed = op.eager(*arguments, *attrs)
        made = computed if results[1:] else [computed]
        for result, output, array in zip(results, op.outputs, made, strict=True):
            if row_axis:
                array = np.moveaxis(array, -1, row_axis)
            elif op is not STORE_OP and type(operands[0]) is not Blocks:
                _check_shape(op, np.shape(array), arguments)
            if not is_plain_copy:
                array = host.convert(array, result_dtype(op, output, lane))
            array = host.convert(array, result.layout.dtype)
            allocator.write(next(given), result.offset, result.layout, array)

    return run


def _check_shape(op: Op, shape: Shape, arguments: list[HostArray]) -> None:
    """Checks that a lane op gave the shape of its inputs, or of those that it uses."""
    shapes = {np.shape(argument) for argument in arguments} - {()} or {()}
    subsets = chain(*(combinations(shapes, n + 1) for n in range(len(shapes))))
    if shape not in (np.broadcast_shapes(*subset) for subset in subsets):
        raise ValueError(
            f"{op.title}: `eager` in {op.package}'s spec {op.name}.yaml gave shape {shape} for "
            f"inputs of shape {np.broadcast_shapes(*shapes)}; it must work element by element"
        )


def _read(source: Source, given: Iterator[Any], allocator: Allocator[Any]) -> Any:
    if isinstance(source, Scalar):
        return host.convert(next(given), source.dtype)
    if isinstance(source, Access):
        return allocator.read(next(given), source.offset, source.layout)
    if isinstance(source, Ramp):
        axes = np.indices(source.layout.shape, sparse=True)
        steps = map(np.multiply, axes, source.layout.strides)
        return np.asarray(source.offset + sum(steps))
    if isinstance(source, Blocks):
        data, numbers = (_read(part, given, allocator) for part in source[:2])
        return HostBlocks(data, numbers, source.dtype)
    table, key = _looked_up(source, given, allocator)
    return table[key]


def _looked_up(
    lookup: Lookup, given: Iterator[Any], allocator: Allocator[Any]
) -> tuple[HostArray, tuple[HostArray, ...]]:
    """A lookup's table, and the NumPy index into it."""
    table, key = _read(lookup.table, given, allocator), []
    for positions, size, _ in lookup.indices:
        key.append(index := _read(positions, given, allocator))
        if not ((-size <= index) & (index < size)).all():
            raise IndexError(faults.BAD_INDEX)
    return table, (*key, *np.indices(lookup.first.layout.shape, sparse=True))


def _contract(
    instruction: Instruction, allocator: Allocator[Any], *values: Any
) -> None:
    """Runs a contraction as a row op, on a few of its results at a time."""
    _, op, _, lane, operands, results, domain, *_ = instruction
    given, depth = iter(values), instruction.depth
    sources = [_read(source, given, allocator) for source in operands if source]
    shape, dtype = domain or (1,), results[0].layout.dtype
    made = np.empty((len(results), *shape), dtype.numpy)
    formula, length = as_formula(op.formulas[lane.name]), math.prod(depth)

    def rows(source: Any, role: Parameter, key: tuple[HostArray, ...]) -> Any:
        if isinstance(source, HostBlocks):
            return source._replace(numbers=rows(source.numbers, role, key))
        whole = np.broadcast_to(source, (*shape, *depth))
        chosen = whole[key].reshape(len(key[0]), length)
        return (
            chosen if role.is_raw else host.convert(chosen, operand_dtype(role, lane))
        )

    step = max(MAX_TERMS // max(length, 1), 1)
    for start in range(0, made[0].size, step):
        numbers = np.arange(start, min(start + step, made[0].size))
        key = np.unravel_index(numbers, shape)
        arguments = [
            rows(*pair, key) for pair in zip(sources, op.parameters, strict=True)
        ]
        with np.errstate(all="ignore"):
            totals = evaluate_on_host(formula, True, lane, *arguments)
        made.reshape(len(made), -1)[:, numbers] = host.convert(totals, dtype)[..., 0]
    for result, array in zip(results, made, strict=True):
        allocator.write(next(given), *result[1:], _in_shape(array, result.layout.shape))


def _carry(instruction: Instruction, allocator: Allocator[Any], *values: Any) -> None:
    _, op, _, lane, operands, results, domain, _, axis, _ = instruction
    assert axis
    given, count, shape = iter(values), len(results) // 2, padded(domain, -axis, 1)
    arrays = []
    old, new = ([axis, axis + 1], [0, -1]) if op.reduces else ([axis], [0])
    for role, source in zip(op.parameters, operands, strict=True):
        array = _read(cast(Source, source), given, allocator)
        array = array if role.is_raw else host.convert(array, operand_dtype(role, lane))
        arrays.append(np.moveaxis(np.broadcast_to(array, shape), old, new))
    made = np.empty((count, *arrays[0].shape), lane.numpy)
    states = [x[0] for x in arrays[:count]]
    for step in range(shape[axis]):
        with np.errstate(all="ignore"):
            afters = op.eager(*states, *(array[step] for array in arrays[count:]))
        for state, after in enumerate(afters if count > 1 else [afters]):
            made[state, step] = after
        states = [*made[:, step]]
    for result, array in zip(results, [*made, *made[:, -1:]], strict=True):
        array = np.moveaxis(array, new, old).reshape(result.layout.shape)
        allocator.write(next(given), *result[1:], array)


def _in_shape(array: HostArray, shape: Shape) -> HostArray:
    """The array, less its repeats along the axes where the shape has one element."""
    return array[tuple(map(slice, padded(shape, array.ndim, 1)))].reshape(shape)


def _store_masked(store: Instruction, allocator: Allocator[Any], *values: Any) -> None:
    given = iter(values)
    mask, new, old = (_read(view, given, allocator) for view in store.operands if view)
    np.copyto(old, new, where=mask)
    # On the CPU this assigns a view to itself, which NumPy skips.
    allocator.write(next(given), *store.result[1:], old)


def _scatter(instruction: Instruction, allocator: Allocator[Any], *values: Any) -> None:
    (lookup, source), given = instruction.operands, iter(values)
    assert isinstance(lookup, Lookup) and source
    table, key = _looked_up(lookup, given, allocator)
    # Flat, since NumPy would otherwise choose the order.
    arrays = *key, _read(source, given, allocator)
    *indices, value = (np.broadcast_to(x, instruction.domain).ravel() for x in arrays)
    if instruction.op is OVERWRITE_OP:
        table[tuple(indices)] = value
    else:
        with np.errstate(all="ignore"):
            getattr(np, instruction.op.name).at(table, tuple(indices), value)
    allocator.write(next(given), *lookup.table[1:], table)
