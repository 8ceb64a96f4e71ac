"""Restates an op over plain lanes, which is all that the graph knows.

A complex number becomes its two parts, and a sliced row its pieces. Each is then an
operand, or a result, of its own.
"""

import functools
import itertools
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from lanefuse.generated.model import Op, Parameter, Result, Split

from ..core.dtypes import ELEMENT_TYPES
from ..core.layout import MAX_REMEMBERED
from ..ir.formulas import NO_SNIPPETS, Value, build, traced

_LANES = [dtype.lane.name for dtype in ELEMENT_TYPES if dtype.category != "complex"]


def piece_keys(split: Split, length: int) -> list[tuple[Any, slice]]:
    """The key to each piece of rows of this length."""
    count, size = split.pieces, length // split.pieces
    if split.is_interleaved:
        return [(..., slice(at, None, count)) for at in range(count)]
    return [(..., slice(at * size, (at + 1) * size)) for at in range(count)]


@functools.lru_cache(MAX_REMEMBERED)
def flat_op(
    op: Op, operands: tuple[int, ...], results: tuple[int, ...], is_complex: bool
) -> Op:
    """The op whose operands and results are split into so many each. It takes no address."""
    computed = tuple([role for role in op.parameters if not role.is_address])
    whole = op if computed == op.parameters else replace(op, parameters=computed)
    flat = _Flat(whole, operands, results, is_complex)
    parameters, outputs = [], []
    for role, count in zip(computed, operands, strict=True):
        parameters += [role._replace(split=None, is_position=False)] * count
    for output, count in zip(op.outputs, results, strict=True):
        dtype = None if is_complex and count > 1 else output.dtype
        outputs += [Result(output.name, dtype, output.per_row)] * count
    formula = traced(flat.formula, len(parameters) + len(op.attrs))
    return replace(
        op,
        parameters=tuple(parameters),
        results=tuple(outputs),
        tables=NO_SNIPPETS,
        formulas=dict.fromkeys(_LANES, formula),
        eager=functools.partial(_Flat.eager, flat),
        reducer=None,
        gradients={},
    )


class _Flat(NamedTuple):
    """Calls the whole op from flat arguments, and flattens its results."""

    whole: Op
    operands: tuple[int, ...]
    results: tuple[int, ...]
    is_complex: bool

    def formula(self, *arguments: Value) -> object:
        operands: list[object] = []
        for role, parts in self._grouped(arguments):
            if self.is_complex and role.is_promoted:
                operands.append(build.complex(*[*parts, 0][:2]))
            else:
                operands.append(parts if role.split else parts[0])
        made = build.call(self.whole, *operands, attrs=arguments[sum(self.operands) :])
        flat = []
        for number, count in enumerate(self.results):
            value = made[number] if self.results[1:] else made
            flat += [value[at] for at in range(count)] if count > 1 else [value]
        return flat if flat[1:] else flat[0]

    def eager(self, *arguments: Any) -> Any:
        op, first_attr = self.whole, sum(self.operands)
        shape = np.broadcast_shapes(*(array.shape for array in arguments[:first_attr]))
        operands = []
        for role, parts in self._grouped(arguments):
            if not role.is_scalar:
                parts = [np.broadcast_to(part, shape or (1,)) for part in parts]
            if self.is_complex and role.is_promoted:
                value = parts[0].astype(np.result_type(parts[0], np.complex64))
                value.imag = parts[1] if parts[1:] else 0
            else:
                value = _joined(parts, role.split) if role.split else parts[0]
            operands.append(value[..., 0] if role.per_row else value)
        eager = self.is_complex and op.complex.eager or op.eager
        made = op.paired(eager(*operands, *arguments[first_attr:]))
        flat = []
        for (result, value), count in zip(made, self.results, strict=True):
            if split := result.split:
                flat += [value[key] for key in piece_keys(split, value.shape[-1])]
            elif count > 1:
                flat += [np.real(value), np.imag(value)]
            else:  # Of the real dtypes, a complex number converts only to bool.
                flat.append(value != 0 if np.iscomplexobj(value) else value)
        if not shape:
            flat = [np.reshape(value, ()) for value in flat]
        return flat if flat[1:] else flat[0]

    def _grouped(self, flat: Iterable[Any]) -> Iterable[tuple[Parameter, list[Any]]]:
        """Each of the whole op's parameters, with the flat arguments that make it up."""
        given = iter(flat)
        groups = ([*itertools.islice(given, count)] for count in self.operands)
        return zip(self.whole.parameters, groups, strict=True)


def _joined(pieces: list[Any], split: Split) -> Any:
    rows = np.stack(pieces, -1 if split.is_interleaved else -2)
    return rows.reshape(*rows.shape[:-2], rows.shape[-2] * rows.shape[-1])
