"""The ATen ops that view, copy, fill or gather, and compute nothing."""

import itertools
import math
from functools import partial, reduce
from typing import Any

import numpy as np
import torch

from lanefuse.generated import functions

from ....arrays.tensor import Tensor
from ....core.layout import as_axes, as_integers, ceil_divide
from ....tracing.recorder import recording
from ... import creation, movement, ranges, selecting, viewing
from ...gradients import stop_gradient
from ..conversions import Translation, converted, torch_device, torch_dtype


def axes_of(dims: Any) -> Any:
    """To torch, an empty list of axes means all."""
    return None if dims in ((), []) else dims


def along(x: Tensor, dim: int, item: object) -> Tensor:
    return viewing.along(x, as_axes(dim, x.shape)[0], item)


def _slice(
    x: Tensor, dim: int = 0, start: Any = None, end: Any = None, step: int = 1
) -> Tensor:
    return along(x, dim, slice(start, end, step))


def _expand(x: Tensor, *given: Any) -> Tensor:
    sizes = as_integers(given[0] if len(given) == 1 else given)
    from_end = enumerate(sizes, -len(sizes))
    shape = [x.shape[axis] if size == -1 else size for axis, size in from_end]
    return viewing.broadcast_to(x, shape)


def _split(x: Tensor, size: int, dim: int = 0) -> list[Tensor]:
    starts = [at * size for at in range(ceil_divide(x.shape[dim], size) or 1)]
    return [_slice(x, dim, start, start + size) for start in starts]


def _split_with_sizes(x: Tensor, sizes: list[int], dim: int = 0) -> list[Tensor]:
    edges = [0, *itertools.accumulate(sizes)]
    if edges[-1] != x.shape[dim]:
        raise ValueError(f"sizes {sizes} do not add up to {x.shape[dim]}")
    return [along(x, dim, slice(*ends)) for ends in itertools.pairwise(edges)]


def _chunk(x: Tensor, chunks: int, dim: int = 0) -> Any:
    if not x.shape[dim]:
        return [x] * chunks
    return _split(x, ceil_divide(x.shape[dim], chunks), dim)


def _detach(x: Tensor) -> Tensor:
    recorder = recording()
    if not recorder.needs_gradient(x):
        return x[...]
    # A gradient tells values apart by their memory, so this one has its own.
    refusal = "a tensor with a gradient and its detach() cannot share a write; clone() one of them"
    recorder.pretend_shared(x, detached := stop_gradient(x), refusal)
    return detached


def flatten(x: Tensor, start_dim: int = 0, end_dim: int = -1) -> Tensor:
    shape = x.shape or (1,)
    (first,), (last,) = as_axes(start_dim, shape), as_axes(end_dim, shape)
    merged = math.prod(shape[first : last + 1])
    return x.reshape(*shape[:first], merged, *shape[last + 1 :])


def _squeeze(x: Tensor, dim: Any = None) -> Tensor:
    axes = as_axes(dim, x.shape) if x.ndim else ()
    return viewing.squeeze(x, tuple([axis for axis in axes if x.shape[axis] == 1]))


def _cat(tensors: list[Tensor], dim: int = 0) -> Tensor:
    """Joins tensors. To torch, an empty vector goes with any shape."""
    dtype = reduce(torch.promote_types, map(torch_dtype, tensors))
    kept = [piece for piece in tensors if piece.ndim != 1 or piece.size]
    return movement.concat([converted(x, dtype) for x in kept or tensors], dim)


def _pad(x: Tensor, amounts: list[int], value: Any = 0) -> Tensor:
    """Pads x by two amounts for each axis, from the last. A negative one crops."""
    pairs = [*zip(amounts[::2], amounts[1::2], strict=True), *[(0, 0)] * x.ndim]
    shape, source, target = [], [], []
    for size, (before, after) in zip(x.shape, pairs[: x.ndim][::-1], strict=True):
        shape.append(before + size + after)
        source.append(slice(max(-before, 0), size - max(-after, 0)))
        target.append(slice(max(before, 0), shape[-1] - max(after, 0)))
    made: Tensor = _filled(x, shape, value)
    made[tuple(target)] = x[tuple(source)]
    return made


def _repeat(x: Tensor, counts: list[int]) -> Any:
    if len(counts) < x.ndim or min(counts, default=0) < 0:
        raise RuntimeError(f"repeat: {counts} are no counts for shape {x.shape}")
    return movement.tile(x, counts)


def _from_the_front(indices: Tensor, size: int) -> Tensor:
    """The indices, with each negative one out of range, as it is to torch."""
    return functions.where(indices < 0, size, indices)


def index(x: Tensor, key: Any) -> Tensor:
    return x[tuple([slice(None) if item is None else item for item in key])]


def _gather(x: Tensor, dim: int, index: Tensor) -> Tensor:
    (dim,) = as_axes(dim, x.shape)
    key = [slice(None if at == dim else size) for at, size in enumerate(index.shape)]
    checked = _from_the_front(index, x.shape[dim])
    taken: Tensor = selecting.take_along_axis(x[tuple(key)], checked, dim)
    return taken


def _embedding(
    table: Tensor, indices: Tensor, padding_idx: int = -1, *options: bool
) -> Any:
    if any(options) and recording().needs_gradient(table):
        raise TypeError("its gradient cannot be sparse, or scaled by frequency")
    rows = table[_from_the_front(indices, table.shape[0])]
    if padding_idx < 0:
        return rows
    return functions.where(indices[..., None] == padding_idx, stop_gradient(rows), rows)


def _filled(x: Tensor, shape: Any, value: Any, dtype: Any = None, **named: Any) -> Any:
    made = creation.empty(shape, dtype or x.dtype, _device(x, **named))
    return functions.store(made, value)


def _filled_like(x: Tensor, value: Any, **options: Any) -> Any:
    return _filled(x, x.shape, value, **options)


def _to_copy(x: Tensor, dtype: Any = None, **options: Any) -> Tensor:
    return x.to(_device(x, **options)).astype(dtype or x.dtype)


def _device(x: Tensor, device: Any = None, **_: Any) -> str:
    return x.device if device in (None, torch_device(x)) else str(device)


# torch's graphs hold these as views, and autocast leaves them alone.
VIEWS: dict[str, Translation] = {
    "alias": lambda x: x,
    "detach": _detach,
    "expand": _expand,
    "permute": Tensor.transpose,
    **dict.fromkeys(("reshape", "unsafe_view", "view"), Tensor.reshape),
    "select": along,
    "slice": _slice,
    "split": _split,
    "t": lambda x: x.T,
    "transpose": lambda x, a, b: viewing.restrided(np.swapaxes, x, a, b),
    "unsqueeze": viewing.expand_dims,
}
BY_NAME: dict[str, Translation] = {
    **VIEWS,
    # Other views, and copies
    "cat": _cat,
    **dict.fromkeys(("chunk", "unsafe_chunk"), _chunk),
    "clone": lambda x, memory_format=None: x.clone(),
    "constant_pad_nd": _pad,
    "expand_as": lambda x, other: viewing.broadcast_to(x, other.shape),
    "flatten": flatten,
    "flip": lambda x, dims: viewing.flip(x, dims).clone(),
    "repeat": _repeat,
    "roll": lambda x, shifts, dims=(): movement.roll(x, shifts, axes_of(dims)),
    "split_with_sizes": _split_with_sizes,
    "squeeze": _squeeze,
    "stack": lambda xs, dim=0: _cat([viewing.expand_dims(x, dim) for x in xs], dim),
    "to_copy": _to_copy,
    "tril": lambda x, diagonal=0: ranges.tril(x, k=diagonal),
    "triu": lambda x, diagonal=0: ranges.triu(x, k=diagonal),
    "unbind": lambda x, dim=0: viewing.unstack(x, axis=dim),
    "view_as": lambda x, other: x.reshape(other.shape),
    # New tensors
    **dict.fromkeys(("fill", "full_like"), _filled_like),
    **dict.fromkeys(
        ("empty_like", "zero", "zeros_like"), partial(_filled_like, value=0)
    ),
    "ones_like": partial(_filled_like, value=1),
    "new_full": _filled,
    **dict.fromkeys(("new_empty", "new_zeros"), partial(_filled, value=0)),
    "new_ones": partial(_filled, value=1),
    # Gathers
    "embedding": _embedding,
    "gather": _gather,
    "index": index,
    "index_select": lambda x, dim, index: selecting.take(
        x, _from_the_front(index.reshape(-1), x.shape[dim]), dim
    ),
    "take": lambda x, index: selecting.take(x.reshape(-1), index),
}
