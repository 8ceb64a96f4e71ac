"""The layers of a network: norms, windows, attention, dropout and a loss."""

import math
from functools import partial
from typing import Any

import torch

from lanefuse.generated import functions
from lanefuse.generated.ops import STORE_OP

from ....arrays.tensor import Tensor
from ....core import nesting
from ....core.dtypes import bool_
from ....core.layout import padded
from ....ir.graph import Kind
from ....tracing.recorder import recording
from ... import attending, creation, movement, ranges, windows
from ...gradients import stop_gradient
from ..conversions import Translation, constant, converted, torch_device, torch_dtype
from .arithmetic import rounded_once, var_mean, wide
from .moving import flatten


def _normalized(
    op: Translation, x: Tensor, shape: Any, *args: Any, **named: Any
) -> Any:
    """A row op over the last axes, whose other operands have those axes' shape."""
    if x.shape[-len(shape) :] != tuple(shape):
        raise ValueError(f"shape {x.shape} does not end in {tuple(shape)}")
    rows, named = nesting.map_leaves(
        ((x, *args), named),
        lambda y: flatten(y, -len(shape)) if isinstance(y, Tensor) else y,
    )
    return converted(op(*rows, **named), x.dtype).reshape(x.shape)


def _layer_norm(
    x: Tensor, weight: Any = None, bias: Any = None, eps: float = 1e-5, *_: bool
) -> Any:
    return functions.layernorm(x, weight, bias, eps)


def _rms_norm(x: Tensor, weight: Any = None, eps: Any = None) -> Any:
    usual = torch.finfo(torch_dtype(wide(x))).eps
    return functions.rms_norm(x, weight, usual if eps is None else eps)


def _group_norm(
    x: Tensor, groups: int, weight: Any = None, bias: Any = None, *options: Any
) -> Tensor:
    rows = x.reshape(len(x), groups, math.prod(x.shape[1:]) // groups)
    normed = _layer_norm(rows, None, None, *options)
    return _by_channel(normed.reshape(x.shape), weight, bias)


def _batch_norm(x: Tensor, weight: Any, bias: Any, *args: Any) -> Any:
    *running, is_training, momentum, eps, _ = args
    if not is_training:
        mean, variance = running
        return _by_running_statistics(x, weight, bias, mean, variance, 0, eps)[0]
    axes, count = (0, *range(2, x.ndim)), x.size // x.shape[1]
    variance, mean = var_mean(x, axes, correction=0, keepdims=True)
    for old, new in zip(running, (mean, variance * (count / (count - 1))), strict=True):
        if old is not None:
            old[...] = stop_gradient(new.reshape(-1)) * momentum + old * (1 - momentum)
    normed = (x - mean) * functions.rsqrt(variance + eps)
    return _by_channel(normed, weight, bias)


def _by_running_statistics(
    x: Tensor, weight: Any, bias: Any, mean: Any, variance: Any, _: float, eps: float
) -> Any:
    """Batch norm by its running statistics, and the two empty tensors that ATen adds."""
    widened = x.astype(x.dtype.lane)
    variance = variance.astype(widened.dtype)
    folded = functions.fold_batch_norm(mean, variance, weight, bias, eps)
    for coefficients in folded:
        recording().keep(coefficients)  # or else each lane would compute them again
    nothing = creation.empty(0, x.dtype, x.device)
    return _by_channel(widened, *folded).astype(x.dtype), nothing, nothing


def _by_channel(x: Tensor, scale: Any, shift: Any) -> Tensor:
    """x * scale + shift, where those have a value for each place on axis 1, or are None."""
    shape = -1, *[1] * (x.ndim - 2)
    x = x if scale is None else x * scale.reshape(shape)
    return x if shift is None else x + shift.reshape(shape)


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


BY_NAME: dict[str, Translation] = {
    **{name: getattr(windows, name) for name in windows.__all__},
    "batch_norm": partial(rounded_once, _batch_norm),
    "binary_cross_entropy": partial(rounded_once, _binary_cross_entropy),
    "dropout": _dropout,
    "feature_dropout": partial(_dropout, draw=torch.feature_dropout),
    "group_norm": partial(rounded_once, _group_norm),
    "layer_norm": partial(_normalized, _layer_norm),
    "native_batch_norm_legit_no_training": _by_running_statistics,
    "rand_like": partial(_drawn, torch.rand_like),
    "randn_like": partial(_drawn, torch.randn_like),
    "rms_norm": partial(_normalized, _rms_norm),
    "scaled_dot_product_attention": partial(rounded_once, attention),
}
