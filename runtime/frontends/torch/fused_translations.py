"""The ATen ops that a fused function takes, beyond those that the backend fuses too.

Each translation has eager torch's result and gradient.
"""

import itertools
import math
from functools import partial, reduce
from typing import Any

import torch

from lanefuse.generated import functions
from lanefuse.generated.ops import STORE_OP

from ...arrays.interop import with_origin
from ...arrays.tensor import Tensor
from ...arrays.torch_tensors import TORCH
from ...core import nesting
from ...core.dtypes import bool_
from ...core.layout import as_axes, ceil_divide, padded
from ...ir.graph import Kind
from ...tracing.recorder import recording
from .. import (
    attending,
    creation,
    movement,
    products,
    ranges,
    selecting,
    sorting,
    viewing,
    windows,
)
from ..gradients import stop_gradient
from . import translations
from .translations import VIEWING, Translation, along, computing, converted, reduced


def translation_of(name: str) -> Translation | None:
    return _TRANSLATIONS.get(name) or VIEWING.get(name) or computing(name)


def _wide(x: Tensor) -> Tensor:
    return converted(x, x.dtype.lane)


def _rounded_once(function: Translation, x: Tensor, *args: Any, **named: Any) -> Any:
    """Computes a translation in its first operand's lane type."""
    return converted(function(_wide(x), *args, **named), x.dtype)


def _scaled(name: str, a: Any, b: Any, *, alpha: Any = None) -> Any:
    """A sum or a difference, whose second operand is first multiplied by `alpha`."""
    plain: Any = computing(name)
    result = plain(a, b)
    if alpha is None or result.dtype is bool_ and alpha:
        return result
    dtype = result.dtype
    a, b = (_wide(converted(x, dtype)) if isinstance(x, Tensor) else x for x in (a, b))
    return converted(plain(a, b * alpha), dtype)


def _detach(x: Tensor) -> Tensor:
    recorder = recording()
    if not recorder.needs_gradient(x):
        return x[...]
    # A gradient tells values apart by their memory, so this one has its own.
    refusal = "a tensor with a gradient and its detach() cannot share a write; clone() one of them"
    recorder.pretend_shared(x, detached := stop_gradient(x), refusal)
    return detached


def _flatten(x: Tensor, start_dim: int = 0, end_dim: int = -1) -> Tensor:
    shape = x.shape or (1,)
    (first,), (last,) = as_axes(start_dim, shape), as_axes(end_dim, shape)
    merged = math.prod(shape[first : last + 1])
    return x.reshape(*shape[:first], merged, *shape[last + 1 :])


def _squeeze(x: Tensor, dim: Any = None) -> Tensor:
    axes = as_axes(dim, x.shape) if x.ndim else ()
    return viewing.squeeze(x, tuple([axis for axis in axes if x.shape[axis] == 1]))


def _split(x: Tensor, sizes: list[int], dim: int = 0) -> list[Tensor]:
    edges = [0, *itertools.accumulate(sizes)]
    if edges[-1] != x.shape[dim]:
        raise ValueError(f"sizes {sizes} do not add up to {x.shape[dim]}")
    return [along(x, dim, slice(*ends)) for ends in itertools.pairwise(edges)]


def _chunk(x: Tensor, chunks: int, dim: int = 0) -> Any:
    if not x.shape[dim]:
        return [x] * chunks
    return VIEWING["split"](x, ceil_divide(x.shape[dim], chunks), dim)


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


def _gather(x: Tensor, dim: int, index: Tensor) -> Tensor:
    (dim,) = as_axes(dim, x.shape)
    key = [slice(None if at == dim else size) for at, size in enumerate(index.shape)]
    checked = translations.from_the_front(index, x.shape[dim])
    taken: Tensor = selecting.take_along_axis(x[tuple(key)], checked, dim)
    return taken


def _embedding(
    table: Tensor, indices: Tensor, padding_idx: int = -1, *options: bool
) -> Any:
    if any(options) and recording().needs_gradient(table):
        raise TypeError("its gradient cannot be sparse, or scaled by frequency")
    rows = translations.embedding(table, indices)
    if padding_idx < 0:
        return rows
    return functions.where(indices[..., None] == padding_idx, stop_gradient(rows), rows)


def _truth(op: Translation, x: Tensor, dim: Any = None, keepdim: bool = False) -> Any:
    """`all` or `any`, which keep uint8, and reduce no axes if they are given none."""
    found = op(x, dim if x.ndim else None, keepdims=keepdim)
    return converted(found, x.dtype if x.dtype.name == "uint8" else None)


def _divide(a: Any, b: Any, rounding_mode: str | None = None) -> Any:
    divide = computing({None: "div", "floor": "floor_divide"}.get(rounding_mode, ""))
    return divide and divide(a, b)


def _spread(op: Translation, *args: Any, correction: Any = None, **named: Any) -> Any:
    """A variance or a deviation, whose correction is 1 by default."""
    if any(isinstance(given, bool) for given in args):
        return None  # torch restates `unbiased` as a correction
    return reduced(
        op, *args, correction=1 if correction is None else correction, **named
    )


def _extreme(
    value_of: Any, place_of: Any, x: Tensor, dim: Any = None, keepdim: bool = False
) -> Any:
    """`max` or `min`, which along an axis gives positions too."""
    if dim is None or isinstance(dim, Tensor):
        return value_of(x) if dim is None else None
    places = place_of(x, dim, keepdims=True)
    # Of several that tie, the one that is named gets all of the gradient.
    if recording().needs_gradient(x):
        values = selecting.take_along_axis(x, places, dim)
    else:
        values = value_of(x, dim, keepdims=True)
    return tuple(y if keepdim else along(y, dim, 0) for y in (values, places))


def _vector_norm(
    x: Tensor, ord: Any = 2, dim: Any = None, keepdim: bool = False, dtype: Any = None
) -> Any:
    x = converted(x, dtype)
    if ord == 2:
        return reduced(functions.vector_norm, x, dim, keepdim)
    function = {1: functions.sum, math.inf: functions.max}.get(ord)
    return function and reduced(function, abs(x), dim, keepdim)


def _linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    return x @ weight.T if bias is None else x @ weight.T + bias


def _einsum(equation: str, tensors: list[Tensor], path: Any = None) -> Any:
    # torch widens some sums of integers.
    is_float = tensors[0].dtype.category == "float"
    return products.einsum(equation, *tensors) if is_float else None


def _add_product(x: Tensor, a: Tensor, b: Tensor, beta: Any = 1, alpha: Any = 1) -> Any:
    product = a @ b if alpha == 1 else a @ b * alpha
    return product if beta == 0 else product + (x if beta == 1 else x * beta)


def _normalized(
    op: Translation, x: Tensor, shape: Any, *args: Any, **named: Any
) -> Any:
    """A row op over the last axes, whose other operands have those axes' shape."""
    if x.shape[-len(shape) :] != tuple(shape):
        raise ValueError(f"shape {x.shape} does not end in {tuple(shape)}")
    rows, named = nesting.map_leaves(
        ((x, *args), named),
        lambda y: _flatten(y, -len(shape)) if isinstance(y, Tensor) else y,
    )
    return converted(op(*rows, **named), x.dtype).reshape(x.shape)


def _layer_norm(
    x: Tensor, weight: Any = None, bias: Any = None, eps: float = 1e-5, *_: bool
) -> Any:
    return functions.layernorm(x, weight, bias, eps)


def _rms_norm(x: Tensor, weight: Any = None, eps: Any = None) -> Any:
    usual = torch.finfo(torch_dtype(_wide(x))).eps
    return functions.rms_norm(x, weight, usual if eps is None else eps)


def _group_norm(
    x: Tensor, groups: int, weight: Any = None, bias: Any = None, *options: Any
) -> Tensor:
    rows = x.reshape(len(x), groups, math.prod(x.shape[1:]) // groups)
    normed = _layer_norm(rows, None, None, *options)
    return translations.by_channel(normed.reshape(x.shape), weight, bias)


def _batch_norm(x: Tensor, weight: Any, bias: Any, *args: Any) -> Any:
    *running, is_training, momentum, eps, _ = args
    if not is_training:
        mean, variance = running
        return translations.batch_norm(x, weight, bias, mean, variance, 0, eps)[0]
    axes, count = (0, *range(2, x.ndim)), x.size // x.shape[1]
    variance, mean = translations.var_mean(x, axes, correction=0, keepdims=True)
    for old, new in zip(running, (mean, variance * (count / (count - 1))), strict=True):
        if old is not None:
            old[...] = stop_gradient(new.reshape(-1)) * momentum + old * (1 - momentum)
    normed = (x - mean) * functions.rsqrt(variance + eps)
    return translations.by_channel(normed, weight, bias)


def _clamp(x: Tensor, low: Any, high: Any) -> Any:
    clamp: Any = computing("clamp")
    return None if x.dtype is bool_ else clamp(x, low, high)


def _round(x: Tensor, decimals: int = 0) -> Any:
    scale = 10 ** abs(decimals)
    if decimals < 0:
        return functions.round(x / scale) * scale
    return functions.round(x * scale) / scale if decimals else functions.round(x)


def _xlogy(x: Tensor, y: Any) -> Any:
    if not isinstance(y, Tensor) or y.dtype is not getattr(x, "dtype", y.dtype):
        return None
    is_zero = (x == 0) & ((y <= 0) | (y == math.inf))
    return x * functions.log(functions.where(is_zero, 1, y))


def _softplus(x: Tensor, beta: Any = 1, threshold: Any = 20) -> Any:
    return functions.where(x * beta > threshold, x, functions.softplus(x * beta) / beta)


def _hardtanh(x: Tensor, min_val: Any = -1, max_val: Any = 1) -> Any:
    """Clamps x, with no gradient at the bounds, where `clamp` has one."""
    clamped = converted(functions.clamp(x, min_val, max_val), x.dtype)
    return functions.where((x > min_val) & (x < max_val), x, stop_gradient(clamped))


def _hardsigmoid(x: Tensor) -> Any:
    return (_hardtanh(x, -3, 3) + 3) / 6


def _binary_cross_entropy(
    x: Tensor, target: Tensor, weight: Any = None, reduction: int = 1
) -> Any:
    """The loss as torch has it, which bounds the logarithms at -100, and the gradient's divisor at 1e-12."""
    fixed, is_bounded = stop_gradient(x), x * (1 - x) < 1e-12
    free = functions.where(is_bounded, fixed, x)
    logs = functions.log(free), functions.log1p(-free)
    hit, miss = (functions.clamp(log, -100) for log in logs)
    zero = functions.where(is_bounded, x - fixed, 0)
    loss = (target - 1) * miss - target * hit + zero * (fixed - target) * 1e12
    loss = loss if weight is None else loss * weight
    return (loss, loss.mean(), loss.sum())[reduction]


def attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Any:
    if dropout_p and query.device != "cpu":
        raise TypeError("on a GPU, torch's kernel keeps its dropout mask to itself")
    # To torch, it is the first query that sees just the first key.
    if is_causal and (dropout_p or query.shape[-2] != key.shape[-2]):
        rows, columns = (
            ranges.arange(x.shape[-2], device=x.device) for x in (query, key)
        )
        is_seen, is_causal = columns <= rows[:, None], False
        if attn_mask is None:
            attn_mask = is_seen
        elif attn_mask.dtype is bool_:
            attn_mask = attn_mask & is_seen
        else:
            attn_mask = functions.where(is_seen, attn_mask, -math.inf)
    if enable_gqa and (dropout_p or key.shape[-3] != value.shape[-3]):
        key, value = (
            movement.repeat(x, query.shape[-3] // x.shape[-3], -3) for x in (key, value)
        )
    if not dropout_p:
        return attending.attention(
            query, key, value, attn_mask, causal=is_causal, scale=scale
        )
    scores = query @ key.mT * (query.shape[-1] ** -0.5 if scale is None else scale)
    if attn_mask is not None and attn_mask.dtype is bool_:
        scores = functions.where(attn_mask, scores, -math.inf)
    elif attn_mask is not None:
        scores = scores + attn_mask
    # A query that may see no key gives zeros, and not NaN.
    is_blind = functions.max(scores, -1, keepdims=True) == -math.inf
    weights = functions.softmax(functions.where(is_blind, 0, scores))
    weights = _dropout(functions.where(is_blind, 0, weights), dropout_p, True)
    return weights @ value


def _dropout(x: Tensor, p: float, train: bool, draw: Any = torch.dropout) -> Tensor:
    return x * _drawn(draw, x, p, True) if train and p else x


def _drawn(draw: Any, like: Tensor, *args: Any, **kwargs: Any) -> Tensor:
    """Random numbers from torch, drawn on ones so that they and its generator are eager's."""
    recording().cannot_replay("it draws random numbers")
    options = {"dtype": torch_dtype(like), "device": torch_device(like)}
    ones = torch.empty_permuted(like.shape, _eager_order(like), **options)
    return constant(draw(ones.fill_(1), *args, **kwargs), like.device)


def _eager_order(x: Tensor) -> list[int]:
    """The axes of x as eager torch would lay them out, which is the order that a mask is drawn in.

    Our results are contiguous, but torch lays an elementwise one out as its first full operand.
    """
    recorder = recording()
    view = recorder.access(x)
    for step in reversed(recorder.instructions):
        is_copy = step.op is STORE_OP and view.slot not in recorder.copies
        if step.results == (view,) and step.defines and not (is_copy or step.axis):
            operands = step.reads() if step.kind is Kind.MAP else ()
            full = (y for y in operands if y.layout.shape == view.layout.shape)
            view = next(full, view)
    strides = padded(view.layout.strides, x.ndim, 0)
    return sorted(range(x.ndim), key=lambda axis: -strides[axis])


def _filled(x: Tensor, shape: Any, value: Any, dtype: Any = None, **named: Any) -> Any:
    made = creation.empty(shape, dtype or x.dtype, _device(x, **named))
    return functions.store(made, value)


def _to_copy(x: Tensor, dtype: Any = None, **options: Any) -> Tensor:
    return x.to(_device(x, **options)).astype(dtype or x.dtype)


def _device(x: Tensor, device: Any = None, **_: Any) -> str:
    return x.device if device in (None, torch_device(x)) else str(device)


def torch_dtype(x: Tensor) -> torch.dtype:
    if x.dtype.category == "block":
        raise TypeError(f"torch has no {x.dtype}")
    return getattr(torch, x.dtype.numpy.name)


def torch_device(x: Tensor) -> torch.device:
    """A tensor's device to torch, which is the CPU if torch cannot reach the real one."""
    is_cuda = x.device.startswith("cuda") and torch.cuda.is_available()
    return torch.device(x.device if is_cuda else "cpu")


def constant(values: torch.Tensor, device: str) -> Tensor:
    """A copy of a tensor that torch made on the way, which no caller can change."""
    data = values.cpu().reshape(-1).contiguous().view(torch.uint8).numpy()
    copy = creation.from_bytes(data, values.shape, values.dtype, device)
    return with_origin(copy, TORCH)


_TRANSLATIONS: dict[str, Translation] = {
    # Views and copies
    "cat": _cat,
    "chunk": _chunk,
    "clone": lambda x, memory_format=None: x.clone(),
    "constant_pad_nd": _pad,
    "detach": _detach,
    "expand_as": lambda x, other: viewing.broadcast_to(x, other.shape),
    "flatten": _flatten,
    "flip": lambda x, dims: viewing.flip(x, dims).clone(),
    "repeat": _repeat,
    "roll": lambda x, shifts, dims=(): movement.roll(x, shifts, dims or None),
    "split_with_sizes": _split,
    "squeeze": _squeeze,
    "stack": lambda xs, dim=0: _cat([viewing.expand_dims(x, dim) for x in xs], dim),
    "to_copy": _to_copy,
    "tril": lambda x, diagonal=0: ranges.tril(x, k=diagonal),
    "triu": lambda x, diagonal=0: ranges.triu(x, k=diagonal),
    "unbind": lambda x, dim=0: viewing.unstack(x, axis=dim),
    "unsafe_chunk": _chunk,
    "view_as": lambda x, other: x.reshape(other.shape),
    # New tensors
    "empty_like": lambda x, **options: _filled(x, x.shape, 0, **options),
    "fill": lambda x, value: _filled(x, x.shape, value),
    "full_like": lambda x, value, **options: _filled(x, x.shape, value, **options),
    "new_empty": lambda x, shape, **options: _filled(x, shape, 0, **options),
    "new_full": _filled,
    "new_ones": lambda x, shape, **options: _filled(x, shape, 1, **options),
    "new_zeros": lambda x, shape, **options: _filled(x, shape, 0, **options),
    "ones_like": lambda x, **options: _filled(x, x.shape, 1, **options),
    "rand_like": partial(_drawn, torch.rand_like),
    "randn_like": partial(_drawn, torch.randn_like),
    "zero": lambda x: _filled(x, x.shape, 0),
    "zeros_like": lambda x, **options: _filled(x, x.shape, 0, **options),
    # Gathers
    "embedding": _embedding,
    "gather": _gather,
    "index_select": lambda x, dim, index: selecting.take(
        x, translations.from_the_front(index.reshape(-1), x.shape[dim]), dim
    ),
    "take": lambda x, index: selecting.take(x.reshape(-1), index),
    # Elementwise
    "add": partial(_scaled, "add"),
    "clamp_max": lambda x, bound: _clamp(x, None, bound),
    "clamp_min": lambda x, bound: _clamp(x, bound, None),
    "div": _divide,
    "divide": _divide,
    "hardsigmoid": partial(_rounded_once, _hardsigmoid),
    "hardswish": partial(_rounded_once, lambda x: x * _hardsigmoid(x)),
    "hardtanh": _hardtanh,
    "log_sigmoid": lambda x: -functions.softplus(-x),
    "round": partial(_rounded_once, _round),
    "sign": lambda x: converted(functions.where(x == x, functions.sign(x), 0), x.dtype),
    "softplus": partial(_rounded_once, _softplus),
    "sub": partial(_scaled, "sub"),
    "xlogy": _xlogy,
    # Reductions
    "all": partial(_truth, functions.all),
    "any": partial(_truth, functions.any),
    "argsort": lambda x, dim=-1, descending=False, stable=True: sorting.argsort(
        x, dim, descending=descending
    ),
    "linalg_vector_norm": _vector_norm,
    "max": partial(_extreme, functions.max, functions.argmax),
    "min": partial(_extreme, functions.min, functions.argmin),
    "std": partial(_spread, functions.std),
    "var": partial(_spread, functions.var),
    "var_mean": partial(_spread, translations.var_mean),
    # Products
    **dict.fromkeys(("addmm", "addmv", "baddbmm"), _add_product),
    "dot": products.dot,
    "einsum": _einsum,
    "linear": _linear,
    # Windows
    **{name: getattr(windows, name) for name in windows.__all__},
    # Layers
    "batch_norm": partial(_rounded_once, _batch_norm),
    "binary_cross_entropy": partial(_rounded_once, _binary_cross_entropy),
    "dropout": _dropout,
    "feature_dropout": partial(_dropout, draw=torch.feature_dropout),
    "group_norm": partial(_rounded_once, _group_norm),
    "layer_norm": partial(_normalized, _layer_norm),
    "rms_norm": partial(_normalized, _rms_norm),
    "scaled_dot_product_attention": partial(_rounded_once, attention),
}
