"""Row ops along any axes. A kernel has one row axis, so several are merged or taken in turn."""

import functools
import math
import operator
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from lanefuse.generated import functions, link
from lanefuse.generated.model import Op

from ..arrays.entry_points import entry_point
from ..arrays.tensor import Tensor, layout_of
from ..core.dtypes import as_dtype
from ..core.errors import error_context
from ..core.layout import Shape, as_axes, padded
from ..core.symbols import known_lt
from ..gradients.partials import is_linear
from ..tracing import checking
from ..tracing.checking import Input
from ..tracing.computing import compute
from ..tracing.dynamo import opaque
from ..tracing.fuse import FusedBuiltin
from ..tracing.recorder import recording
from . import creation, movement, ranges, selecting, viewing

# Merging axes copies an operand that is not laid out for it. Rows of this length are
# efficient enough on their own.
LONG_ENOUGH = 32
VERY_LONG, BLOCK = 1 << 20, 4096
MAX_OPS = 256


@opaque
@entry_point
def along(
    op: Op,
    operands: tuple[Any, ...],
    attrs: tuple[Any, ...],
    axis: Any,
    keepdims: bool = False,
    dtype: object = None,
) -> Any:
    is_last = type(axis) is int and axis == -1 and not op.contracts
    if is_last and (keepdims or not op.per_row) and dtype is None:
        return link.apply(op, operands, attrs, None)
    if dtype is not None:
        with error_context(op.title):
            dtype = as_dtype(dtype).name
    return _fused(op)(operands, attrs, axis, keepdims, dtype)


@functools.lru_cache(MAX_OPS)
def _fused(op: Op) -> FusedBuiltin[Tensor]:
    fused = FusedBuiltin(functools.partial(_record, op))
    fused.public = functools.partial(link.along, op)
    return fused


def _record(
    op: Op, values: Any, attrs: Any, axis: Any, keepdims: bool, dtype: str | None
) -> Tensor:
    first, *others = checking.as_inputs(op, values)
    x = first if isinstance(first, Tensor) else creation.asarray(first, dtype)
    x = x.astype(dtype or x.dtype, copy=False)
    if op.contracts:
        result = _contracted(op, [x, *others], attrs, axis, keepdims)
        return result.astype(dtype or result.dtype, copy=False)
    if axis is None and op.reducer and op.reducer.scans:
        x = x.reshape(-1)
    shape = _common_shape(op, [x, *others])
    with error_context(op.title):
        axes = as_axes(axis, shape)
    runs = _runs(axes, shape) if op.regroups and not others else []
    if len(runs) > 1 and not _needs_whole_gradient(op, x, attrs):
        result = _in_stages(op, x, attrs, runs)
    elif op.locates and not others and _is_worth_searching(x, axes):
        result = _in_blocks(op, x, attrs, axes[0])
    else:
        result = _at_once(op, [x, *others], attrs, axes)
    result = result.astype(dtype or result.dtype, copy=False)
    if keepdims or not op.per_row:
        return result
    return result.reshape([size for at, size in enumerate(shape) if at not in axes])


def _contracted(
    op: Op, inputs: list[Input], attrs: tuple[Any, ...], axis: int, keepdims: bool
) -> Tensor:
    """Reduces an axis that does not broadcast, and that each input counts among its own."""
    with error_context(op.title):
        shapes = [getattr(x, "shape", ()) for x in inputs]
        lengths = []
        for at, (parameter, x) in enumerate(zip(op.parameters, inputs, strict=True)):
            if x is not None and not parameter.is_scalar:
                (own,) = as_axes(operator.index(axis), shapes[at])
                lengths.append(shapes[at][own])
                inputs[at] = viewing.moveaxis(cast(Tensor, x), own, -1)
        if any(length != lengths[0] for length in lengths):
            listed = " and ".join(map(str, filter(None, shapes)))
            raise ValueError(f"shapes {listed} differ along axis {axis}")
    (result,) = compute(recording(), op, inputs, attrs)
    if keepdims or not op.per_row:
        return viewing.moveaxis(result, -1, axis)
    return result.reshape(result.shape[:-1])


def _common_shape(op: Op, inputs: Sequence[Input]) -> Shape:
    layouts = [layout_of(x) for x in inputs if isinstance(x, Tensor)]
    return checking.common_shape(op, layouts)


def _runs(axes: list[int], shape: Shape) -> list[list[int]]:
    """Runs of adjacent axes, innermost first. They follow from the shape alone."""
    runs: list[list[int]] = []
    for axis in reversed(axes):
        is_next = runs and runs[-1][0] == axis + 1
        if is_next and known_lt(math.prod(shape[at] for at in runs[-1]), LONG_ENOUGH):
            runs[-1].insert(0, axis)
        elif shape[axis] != 1:
            runs.append([axis])
    return runs


def _needs_whole_gradient(op: Op, x: Tensor, attrs: tuple[Any, ...]) -> bool:
    """Whether reducing in stages could change a gradient, as by sharing it among ties."""
    if not recording().needs_gradient(x):
        return False
    inferred = checking.check_call(op, [x], attrs, -1)
    with suppress(TypeError):  # having no gradient is an error only if one reaches it
        return not is_linear(op, inferred.attrs, inferred.types.lane)
    return False


def _in_stages(
    op: Op, x: Tensor, attrs: tuple[Any, ...], runs: list[list[int]]
) -> Tensor:
    """Reduces one run of axes after another, in the lane type, so as to round once."""
    (layout,) = checking.check_call(op, [x], attrs, -1).results
    x = x.astype(x.dtype.lane, copy=False)
    for axes in runs:
        x = _at_once(op, [x], attrs, axes)
    return x.astype(layout.dtype, copy=False)


def _is_worth_searching(x: Tensor, axes: list[int]) -> bool:
    """Whether the rows are in memory already, and too long to be in cache for a second sweep."""
    recorder, last = recording(), range(x.ndim - len(axes), x.ndim)
    is_given = not recorder.slots[recorder.slot_of(x)] and layout_of(x).is_contiguous
    length = math.prod(x.shape[last.start :])
    return is_given and axes == [*last] and known_lt(VERY_LONG - 1, length)


def _in_blocks(op: Op, x: Tensor, attrs: tuple[Any, ...], first_axis: int) -> Tensor:
    """Locates an extreme: one sweep finds its block, and a second its place in that.

    The last block overlaps the one before.
    """
    batch, ones = x.shape[:first_axis], (1,) * (x.ndim - first_axis)
    x, extreme = x.reshape(*batch, -1), getattr(functions, op.locates or "")
    length = x.shape[-1]
    blocks = x[..., : length - length % BLOCK].reshape(*batch, -1, BLOCK)
    values = extreme(blocks, -1), extreme(x[..., -BLOCK:], -1, keepdims=True)
    (block,) = compute(recording(), op, [movement.concat(values, -1)], attrs)
    start = functions.minimum(block * BLOCK, length - BLOCK)
    near = selecting.take_along_axis(x, start + ranges.arange(BLOCK, device=x.device))
    (place,) = compute(recording(), op, [near], attrs)
    return (start + place).reshape(*batch, *ones)


def _at_once(
    op: Op, operands: Sequence[Input], attrs: tuple[Any, ...], axes: list[int]
) -> Tensor:
    shape = _common_shape(op, operands)
    if len(axes) == 1:
        return compute(recording(), op, operands, attrs, axes[0] - len(shape))[0]
    kept = [axis for axis in range(len(shape)) if axis not in axes]
    are_adjacent = axes and axes[-1] - axes[0] < len(axes)
    at = axes[0] if are_adjacent else len(kept)
    order = [*kept[:at], *axes, *kept[at:]]
    merged = [shape[axis] for axis in kept]
    merged.insert(at, math.prod(shape[axis] for axis in axes))

    def as_rows(x: Tensor) -> Tensor:
        """Merges the axes. A copy leaves out what only repeats from row to row."""
        own = padded(x.shape, len(shape), 1)
        sizes = [own[axis] for axis in kept]
        sizes.insert(at, merged[at])
        wanted = [own[axis] if axis in kept else n for axis, n in enumerate(shape)]
        return viewing.broadcast_to(x, wanted).transpose(order).reshape(sizes)

    operands = [as_rows(x) if isinstance(x, Tensor) else x for x in operands]
    (result,) = compute(recording(), op, operands, attrs, at - len(merged))
    if op.per_row:
        reduced = [size if axis in kept else 1 for axis, size in enumerate(shape)]
        return result.reshape(reduced)
    result = result.reshape([shape[axis] for axis in order])
    if order == sorted(order):
        return result
    return result.transpose([*map(order.index, range(len(order)))]).clone()
