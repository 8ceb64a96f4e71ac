"""Moving elements about, and numbering them. All of it fuses with the ops around it."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, cast

import numpy as np

from lanefuse.generated.link import NUMBER_TYPES, A, Number

from ..arrays import interop
from ..arrays.tensor import Tensor, layout_of, new_tensor, relaid
from ..backends import devices
from ..core import promotion, views
from ..core.blame import blaming
from ..core.dtypes import as_dtype, float32, int32, int64
from ..core.layout import Layout, as_axes, as_shape, contiguous
from ..core.promotion import as_number
from ..ir.graph import Lookup, Ramp
from ..tracing.checking import common_device
from ..tracing.fuse import FusedBuiltin
from ..tracing.recorder import current, recording
from . import creation


def broadcast_to(x: A, shape: Any) -> A:
    """A view of x, repeated to fill a shape. It cannot be written."""

    def repeated(tensor: Tensor) -> Tensor:
        return relaid(tensor, views.broadcast(layout_of(tensor), as_shape(shape)))

    with blaming("broadcast_to"):
        view = _viewed(x, repeated)
    if isinstance(view, np.ndarray):
        view.flags.writeable = False
    return view


def reshape(x: A, shape: Any) -> A:
    """A view of x in another shape where strides allow that, else a copy."""
    return _viewed(x, lambda each: each.reshape(shape))


def permute_dims(x: A, axes: Sequence[int]) -> A:
    """A view of x with its axes in the given order."""
    return _viewed(x, lambda each: each.transpose(axes))


def concat(arrays: Sequence[A], axis: int | None = 0) -> A:
    """Arrays joined along an axis, in their promoted dtype. With None, flattened first."""
    joined: A = _concat(axis, *arrays)
    return joined


def stack(arrays: Sequence[A], axis: int = 0) -> A:
    """Arrays of one shape, joined along a new axis."""
    joined: A = _stack(axis, *arrays)
    return joined


def take(x: A, indices: Any, axis: int | None = None) -> A:
    """The slices of x at these positions along an axis, which only a 1-d x may omit.

    Negative indices count from the end. One that is out of range raises IndexError: on a
    GPU, at the next sync or read.
    """
    if not interop.is_array(indices):
        with blaming("take"):
            device = interop.as_tensor(x).device
            is_empty = isinstance(indices, Sequence) and not indices
            indices = creation.asarray(indices, int64 if is_empty else None, device)
        return _viewed(x, lambda each: _take(each, indices, axis))
    taken: A = _take(x, indices, axis)
    return taken


def arange(
    start: Number,
    stop: Number | None = None,
    step: Number = 1,
    dtype: object = None,
    device: str | None = None,
) -> Tensor:
    """Evenly spaced numbers from start, or 0, to before stop: int64 or float32 by default."""
    bounds = (0, start, step) if stop is None else (start, stop, step)
    if not all(isinstance(each, NUMBER_TYPES) for each in bounds):
        raise TypeError(f"arange: start, stop and step must be numbers, not {bounds}")
    start, stop, step = map(as_number, bounds)
    if not step or not all(map(math.isfinite, (start, stop, step))):
        raise ValueError(f"arange: cannot count from {start} to {stop} by {step}")
    if dtype is None:
        dtype = float32 if float in map(type, (start, stop, step)) else int64
    is_whole = type(stop - start + step) is int
    count = -((start - stop) // step) if is_whole else math.ceil((stop - start) / step)
    name, device = as_dtype(dtype).name, devices.resolve(device)
    return _arange(start, step, max(int(count), 0), name, device)


def _viewed(array: A, change: Callable[[Tensor], Tensor]) -> A:
    changed: Any = change(interop.as_tensor(array))
    if not current.recorder:
        changed = interop.caller_of([array]).wrap(changed)
    return cast(A, changed)


@FusedBuiltin
def _concat(axis: int | None, *arrays: Any) -> Any:
    with blaming("concat"):
        if not arrays:
            raise ValueError("needs at least one array")
        tensors = [interop.as_tensor(each) for each in arrays]
        if axis is None:
            tensors = [each.reshape(-1) for each in tensors]
        (axis,) = as_axes(axis, tensors[0].shape)
        others = {(it.ndim, it.shape[:axis], it.shape[axis + 1 :]) for it in tensors}
        if len(others) > 1:
            shapes = " and ".join(str(each.shape) for each in tensors)
            raise ValueError(f"shapes {shapes} differ other than along axis {axis}")
        dtypes = {each.dtype: None for each in tensors}
        if len(dtypes) > 1 and any(each.kind == "block" for each in dtypes):
            raise TypeError(f"cannot join {' and '.join(map(str, dtypes))}")
    _, before, after = others.pop()
    shape = (*before, sum(each.shape[axis] for each in tensors), *after)
    dtype = functools.reduce(promotion.promote_pair, dtypes)
    device = common_device("concat", [*map(layout_of, tensors)])
    joined, start = creation.empty(shape, dtype, device), 0
    for each in tensors:
        stop = start + each.shape[axis]
        joined[(*[slice(None)] * axis, slice(start, stop))] = each
        start = stop
    return joined


@FusedBuiltin
def _stack(axis: int, *arrays: Any) -> Any:
    with blaming("stack"):
        tensors = [interop.as_tensor(each) for each in arrays]
        if len({each.shape for each in tensors}) != 1:
            raise ValueError(
                f"needs arrays of one shape, not {[each.shape for each in tensors]}"
            )
        (axis,) = as_axes(axis, (len(tensors), *tensors[0].shape))
    return _concat(axis, *(each[(*[slice(None)] * axis, None)] for each in tensors))


@FusedBuiltin
def _take(x: Any, indices: Tensor, axis: int | None) -> Any:
    with blaming("take"):
        x = interop.as_tensor(x)
        if indices.dtype.kind != "int":
            remedy = "; to apply a mask, use where()" * (indices.dtype.kind == "bool")
            raise TypeError(f"indices must be integers, not {indices.dtype}{remedy}")
        if axis is None and x.ndim != 1:
            raise ValueError(f"shape {x.shape} needs an axis; axis=0 takes rows")
        (axis,) = as_axes(axis, x.shape)
        after = x.shape[axis + 1 :]
        if x.dtype.kind == "block" and not after:
            raise ValueError(f"the last axis of a {x.dtype} tensor is whole blocks")
    device = common_device("take", [layout_of(x), layout_of(indices)])
    layout = contiguous((*x.shape[:axis], *indices.shape, *after), x.dtype, device)
    count, stride = x.shape[axis], layout_of(x).strides[axis]
    if not count and indices.size:
        raise IndexError(f"take: axis {axis} of shape {x.shape} is empty")
    if not layout.size:
        return new_tensor(layout)
    first = x[(*[slice(None)] * axis, 0, *[None] * indices.ndim)]
    index = creation.asarray(indices, indices.dtype.lane)[(..., *[None] * len(after))]
    access = recording().access
    lookup = Lookup(access(first), access(index), count, stride)
    return recording().materialize(lookup, layout)


@FusedBuiltin
def _arange(start: float, step: float, count: int, name: str, device: str) -> Tensor:
    dtype, last = as_dtype(name), start + max(count - 1, 0) * step
    reach = max(abs(start), abs(last))
    if start % 1 or step % 1 or dtype.kind == "float" and reach >= 2**62:
        if dtype.kind != "float":
            raise TypeError(f"arange: {dtype} cannot count from {start} by {step}")
        steps = _arange(0, 1, count, dtype.lane.name, device)
        return creation.asarray(steps * step + start, dtype)
    with blaming("arange"):
        for end in (start, last):
            promotion.fit_number(end, dtype)
    # Some GPUs have no int64.
    counter = int64 if dtype is int64 or reach >= 2**31 else int32
    layout = Layout((count,), (int(step),), counter, device)
    ramp = Ramp(int(start), layout.canonical())
    numbers = recording().materialize(ramp, contiguous((count,), counter, device))
    return creation.asarray(numbers, dtype)
