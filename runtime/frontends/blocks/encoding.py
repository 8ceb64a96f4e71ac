"""`quantize`: runs a block spec's encoder, and packs the fields' bits."""

import functools
import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from lanefuse.generated import functions
from lanefuse.generated.model import Field, Op, Piece, Result, Stage

from ...arrays.tensor import Tensor, layout_of, relaid
from ...core.dtypes import as_dtype, float32, int8, int16, int32
from ...core.layout import MAX_REMEMBERED, Layout, contiguous
from ...core.pieces import runs_of
from ...ir.formulas import Value, build
from ...tracing.blocks import formula_op, record
from ...tracing.computing import converted
from ...tracing.recorder import recording
from ..builtins import fused
from ..viewing import broadcast_to


class _Shared(NamedTuple):
    """Values along the last axis, each of which serves `span` elements."""

    values: Tensor
    span: int

    def in_rows(self, length: int) -> Tensor:
        """The values in rows of so many elements. A row of just one value has one column."""
        *batch, count = self.values.shape
        columns = 1 if self.span >= length else length
        repeats = self.span * columns // length
        spread = broadcast_to(self.values[..., None], (*batch, count, repeats))
        return spread.reshape(*batch, count * self.span // length, columns)


@fused
def quantize(x: Any, block_dtype: object) -> Tensor:
    """x, rounded to float32 and encoded as a block type. The last axis is whole blocks."""
    dtype = as_dtype(block_dtype)
    if dtype.category != "block":
        raise TypeError(f"{dtype} is no block type; use cast")
    if not dtype.block.encoder:
        raise TypeError(f"{dtype} has no encoder, as its spec has no 'encode'")
    recorder, block = recording(), dtype.block
    if not isinstance(x, Tensor):
        raise TypeError(f"expected an array, not {type(x).__name__}")
    if recorder.needs_gradient(x):
        raise TypeError("blocks would lose the gradient; pass stop_gradient(x)")
    made = recorder.new(contiguous(x.shape, dtype, x.device))
    if not made.size:
        return made
    known = {"x": _Shared(converted(recorder, x, float32), 1)}
    for stage in block.encoder:
        given = [known[name] for name in ("x", *stage.arguments)]
        known[stage.name] = _computed(stage, given)

    # Pieces that share a byte are added to it one by one, once all such bytes are clear.
    shares: list[tuple[Tensor, Tensor]] = []
    for name, field in block.fields.items():
        stored = _stored(field, known[name].in_rows(field.span)[..., 0])
        for piece in field.pieces:
            for target, shift, source in _places(made, field, piece, stored):
                if piece.bits < 8:
                    shares.append((target, (source & (1 << piece.bits) - 1) << shift))
                else:
                    recorder.add_store(recorder.access(source), recorder.access(target))
            stored = stored if piece is field.pieces[-1] else stored >> piece.bits
    for target in {recorder.access(view): view for view, _ in shares}.values():
        target.zero_()
    for target, share in shares:
        target |= share
    return made


def _computed(stage: Stage, given: list[_Shared]) -> _Shared:
    recorder = recording()
    x, *_ = rows = [shared.in_rows(stage.span) for shared in given]
    shape = (*x.shape[:-1], 1) if stage.is_level else x.shape
    made = recorder.new(contiguous(shape, float32, x.device))
    record(recorder, _op_of(stage), map(recorder.access, rows), [made], x.shape)
    return _Shared(made.reshape(*x.shape[:-2], -1), stage.span if stage.is_level else 1)


@functools.lru_cache(MAX_REMEMBERED)
def _op_of(stage: Stage) -> Op:
    """The op of a stage. It takes the floats first, since they give it its rows."""

    def formula(_: Value, *arguments: Value) -> Value:
        return build.evaluate(stage.formula, *arguments)

    arity, results = 1 + len(stage.arguments), [Result(per_row=stage.is_level)]
    return formula_op(f"encode_{stage.name}", formula, arity, results, reduces=True)


def _stored(field: Field, values: Tensor) -> Tensor:
    """The numbers to store. Two's complement needs no flip, as packing keeps the low bits."""
    if field.table:
        return _nearest([entry - field.zero for entry in field.table], values)
    if field.dtype or field.pieces[0].bits >= 8 and not field.pieces[1:]:
        return values if field.zero == field.flip else values + field.zero
    return functions.cast(values, int32) + (field.zero - field.flip)


def _nearest(table: list[int], values: Tensor) -> Tensor:
    """The position of the first entry that no other is nearer than."""
    code: Any = 0
    least = abs(values - table[0])
    for position, entry in enumerate(table[1:], 1):
        error = abs(values - entry)
        code = functions.where(error < least, position, code)
        least = functions.minimum(error, least)
    return converted(recording(), code, int32)


def _places(
    made: Tensor, field: Field, piece: Piece, values: Tensor
) -> Iterator[tuple[Tensor, int, Tensor]]:
    """Views of the blocks, each with a shift and the values that go there."""
    _, strides, _, device = layout_of(made)
    blocks = *made.shape[:-1], made.shape[-1] // made.dtype.block_size
    dtype = as_dtype(field.dtype or (int16 if piece.bits == 16 else int8))
    # Steps of whole bytes make an axis of the view, and any other a choice of view.
    steps = piece.steps[field.span.bit_length() - 1 :]
    axes = []
    for is_whole, group in itertools.groupby(steps, lambda step: step % 8 == 0):
        if is_whole:
            axes += [(1 << run.bits, run.step) for run in runs_of([*group])]
        else:
            axes += [(2, step) for step in group]
    axes = axes[::-1] or [(1, 0)]
    values = values.reshape(*blocks, *(size for size, _ in axes))
    in_bytes = [(size, step // 8) for size, step in axes if step % 8 == 0]
    sizes, steps = zip(*in_bytes or [(1, 0)], strict=True)
    layout = Layout((*blocks, *sizes), (*strides, *steps), dtype, device)
    choices = ([0, 1] if step % 8 else [slice(None)] for _, step in axes)
    for key in itertools.product(*choices):
        taken = (step for at, (_, step) in zip(key, axes, strict=True) if at == 1)
        byte, shift = divmod(piece.start + sum(taken), 8)
        yield relaid(made, layout, byte), shift, values[..., *key].reshape(layout.shape)
