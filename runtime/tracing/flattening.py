"""Restates an op over plain lanes, which is all that the graph knows.

A complex number becomes its two parts, and a sliced row its pieces. Each is then an
operand, or a result, of its own.
"""

import dataclasses
import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from lanefuse.generated.model import LaneBuilder, Op, Result, Split
from lanefuse.generated.tables import LaneTable

from ..core.dtypes import ELEMENT_TYPES
from ..core.layout import MAX_REMEMBERED

_LANES = {each.lane.name for each in ELEMENT_TYPES if each.category != "complex"}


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
    """From how many each operand and result becomes. An address is not among them."""
    computed = tuple([each for each in op.parameters if not each.is_address])
    whole = (
        op
        if computed == op.parameters
        else dataclasses.replace(op, parameters=computed)
    )
    flat = _Flat(whole, operands, results, is_complex)
    parameters = (
        [each._replace(split=None, is_position=False)] * count
        for each, count in zip(computed, operands, strict=True)
    )
    outputs = (
        [
            Result(
                each.name,
                None if is_complex and count > 1 else each.dtype,
                each.per_row,
            )
        ]
        * count
        for each, count in zip(op.outputs, results, strict=True)
    )
    return dataclasses.replace(
        op,
        parameters=tuple(itertools.chain(*parameters)),
        results=tuple(itertools.chain(*outputs)),
        tables=dict.fromkeys(op.tables, LaneTable({})),
        formulas=dict.fromkeys(_LANES, flat.formula),
        eager=flat.eager,
        reducer=None,
        gradients={},
    )


@dataclasses.dataclass
class _Flat:
    whole: Op
    operands: Sequence[int]
    results: Sequence[int]
    is_complex: bool

    def formula(self, lane: LaneBuilder, *arguments: Any) -> Any:
        operands = []
        for each, parts in zip(
            self.whole.parameters, self._grouped(arguments), strict=True
        ):
            if self.is_complex and each.is_promoted:
                operands.append(lane.complex(*[*parts, 0][:2]))
            else:
                operands.append(parts if each.split else parts[0])
        made = lane.call(self.whole, *operands, attrs=arguments[sum(self.operands) :])
        flat: list[Any] = []
        for count, each in zip(
            self.results, made if self.results[1:] else [made], strict=True
        ):
            flat += each if count > 1 else [each]
        return flat if flat[1:] else flat[0]

    def eager(self, *arguments: Any) -> Any:
        op, groups = self.whole, list(self._grouped(arguments))
        shape = np.broadcast_shapes(*(it.shape for parts in groups for it in parts))
        operands = []
        for each, parts in zip(op.parameters, groups, strict=True):
            if not each.is_scalar:
                parts = [np.broadcast_to(it, shape or (1,)) for it in parts]
            if self.is_complex and each.is_promoted:
                value = parts[0].astype(np.result_type(parts[0], np.complex64))
                value.imag = parts[1] if parts[1:] else 0
            else:
                value = _joined(parts, each.split) if each.split else parts[0]
            operands.append(value[..., 0] if each.per_row else value)
        eager = self.is_complex and op.complex.eager or op.eager
        made = eager(*operands, *arguments[sum(self.operands) :])
        flat = []
        for result, count, value in zip(
            op.outputs, self.results, made if op.outputs[1:] else [made], strict=True
        ):
            if result.split:
                flat += [
                    value[key] for key in piece_keys(result.split, value.shape[-1])
                ]
            elif count > 1:
                flat += [np.real(value), np.imag(value)]
            else:  # of the real dtypes, a complex number converts only to bool
                flat.append(value != 0 if np.iscomplexobj(value) else value)
        if not shape:
            flat = [np.reshape(each, ()) for each in flat]
        return flat if flat[1:] else flat[0]

    def _grouped(self, arguments: Iterable[Any]) -> Iterator[list[Any]]:
        given = iter(arguments)
        return ([*itertools.islice(given, count)] for count in self.operands)


def _joined(pieces: list[Any], split: Split) -> Any:
    rows = np.stack(pieces, -1 if split.is_interleaved else -2)
    return rows.reshape(*rows.shape[:-2], rows.shape[-2] * rows.shape[-1])
