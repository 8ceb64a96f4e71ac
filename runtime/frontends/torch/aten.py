"""What a node of a graph of ATen ops is in lanefuse. The backend leaves a node with no translation to torch.

Most nodes are in `translations`. Here are the ops that only a graph holds.
"""

import functools
import operator
from typing import Any, NamedTuple

import torch
from torch._decomp import decomposition_table

from lanefuse.generated import functions

from ...arrays.tensor import Tensor
from .. import creation, ranges, windows
from ..gradients import vjp
from . import custom_ops, spelled_attention, thresholds
from .conversions import Translation
from .nodes import is_builtin, is_pointwise
from .rewrites import attention_backward, relaid
from .translations import translation_of
from .translations.arithmetic import op_of, var_mean
from .translations.layers import attention
from .translations.moving import VIEWS, along, index

aten = torch.ops.aten

# Beside the pointwise ops, these are worth taking apart.
_COMPOSITES = {
    "_log_softmax_backward_data", "_softmax_backward_data", "gelu_backward", "glu", "mse_loss",
    "mse_loss_backward", "native_layer_norm_backward", "rsub",
    "hardtanh_backward", "leaky_relu_backward", "softplus_backward",
}  # fmt: skip
# torch's kernels raise if an integer divisor is 0, and its decompositions leave one unrounded.
_DIVISIONS = {"floor_divide", "fmod", "remainder"}
# What a graph does with sizes, and with several results.
_OPERATORS = {
    operator.add, operator.floordiv, operator.getitem, operator.mod, operator.mul,
    operator.neg, operator.sub,
}  # fmt: skip


class NodeTranslation(NamedTuple):
    function: Translation
    # If not, its result is a view or a size, which costs torch next to nothing.
    computes: bool


@functools.cache
def decompositions() -> dict[Any, Any]:
    """torch's decompositions of the ops that have no translation, but whose parts do."""

    def is_wanted(op: Any) -> bool:
        name = op.overloadpacket.__name__
        stays_whole = op_of(name) or name == "clone" or name in _DIVISIONS
        return name in _COMPOSITES or is_pointwise(op) and not stays_whole

    wanted = filter(is_wanted, filter(is_builtin, decomposition_table))
    return {op: thresholds.guarded(op, decomposition_table[op]) for op in wanted}


def translate(node: torch.fx.Node, result: Any) -> NodeTranslation | None:
    """A node's translation, if it has one. `result` is the example of what it gives."""
    target: Any = node.target
    if target in _OPERATORS:
        return NodeTranslation(target, computes=False)
    if function := _BY_TARGET.get(target):
        return NodeTranslation(function, computes=target is not aten.sym_size.int)
    if function := custom_ops.translation_of(target):
        return NodeTranslation(function, computes=True)
    if not is_builtin(target) or target._schema.is_mutable:
        return None
    name = target.overloadpacket.__name__.lstrip("_")
    # Attention has this tag for its dropout, which its translation refuses.
    is_random = (
        torch.Tag.nondeterministic_seeded in target.tags and name not in _BY_NAME
    )
    # torch's `conj` only sets a flag.
    if is_random or target.is_view and op_of(name):
        return None
    if name in _DIVISIONS and _may_divide_by_zero(node, result):
        return None
    function = _of_result(name, result) or _BY_NAME.get(name) or translation_of(name)
    is_view = target.is_view or name in VIEWS
    return NodeTranslation(function, computes=not is_view) if function else None


def _may_divide_by_zero(division: torch.fx.Node, result: Any) -> bool:
    divisor = division.args[1]
    # A number wraps around to the tensor's dtype.
    is_safe = type(divisor) is int and divisor % (1 << 8 * result.dtype.itemsize)
    return not (result.is_floating_point() or is_safe)


def _of_result(name: str, result: Any) -> Translation | None:
    """The translation of an op whose dtype and device are simplest to read from its example."""
    if not isinstance(result, torch.Tensor):
        return None
    dtype, device = result.dtype, str(result.device)

    def full(shape: Any, value: Any, **_: Any) -> Tensor:
        return creation.full(shape, value, dtype, device)

    def arange(start: Any, stop: Any = None, step: Any = 1, **_: Any) -> Tensor:
        if not all(isinstance(bound, int | None) for bound in (start, stop, step)):
            raise ValueError("torch rounds other bounds in its own way")
        return ranges.arange(start, stop, step, device=device).astype(dtype)

    if name in ("to_copy", "convert_element_type"):
        return lambda x, *_, **__: x.astype(dtype)
    makers: dict[str, Translation] = {
        "arange": arange,
        "full": full,
        "ones": functools.partial(full, value=1),
        "scalar_tensor": functools.partial(full, ()),
        "zeros": functools.partial(full, value=0),
    }
    return makers.get(name)


def _layer_norm(x: Tensor, shape: Any, weight: Any, bias: Any, eps: float) -> Any:
    (_,) = shape
    variance, mean = var_mean(x, -1, keepdims=True, correction=0)
    normalized = functions.layernorm(x, weight, bias, eps)
    return normalized, mean, functions.rsqrt(variance + eps)


def _convolution(x: Tensor, weight: Tensor, bias: Any, *options: Any) -> Any:
    stride, padding, dilation, is_transposed, extra, groups = options
    if is_transposed:
        options = stride, padding, extra, groups, dilation
        return windows.conv_transpose2d(x, weight, bias, *options)
    convolve = windows.conv1d if x.ndim == 3 else windows.conv2d
    return convolve(x, weight, bias, stride, padding, dilation, groups)


def _attention(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    dropout_p: float = 0,
    is_causal: bool = False,
    attn_mask: Tensor | None = None,
    scale: float | None = None,
) -> Any:
    """torch's kernel for the CPU, but for its second result, which only its backward reads."""
    if dropout_p:
        raise ValueError("its dropout draws from torch's generator")
    return attention(q, k, v, attn_mask, 0, is_causal, scale, enable_gqa=True), None


def _attention_backward(grad: Tensor, *args: Any, **named: Any) -> Any:
    _, pullback = vjp(lambda *own: _attention(*own, *args[3:], **named)[0], *args[:3])
    return pullback(grad)


def _among_zeros(view: Translation, grad: Tensor, shape: Any, *args: Any) -> Tensor:
    """The gradient of the tensor that a view is taken of."""
    made = creation.zeros(shape, grad.dtype, grad.device)
    view(made, *args)[...] = grad
    return made


def _scattered(
    view: Translation, x: Tensor, values: Any, *args: Any, **named: Any
) -> Tensor:
    """A copy of x with new values in one view, which is how a graph says a write."""
    view(made := x.clone(), *args, **named)[...] = values
    return made


def _adaptive_mean(x: Tensor, size: tuple[int, int]) -> Any:
    (down, high), (across, wide) = map(divmod, x.shape[-2:], size)
    if high or wide:
        raise ValueError("its windows would be of unequal sizes")
    return windows.avg_pool2d(x, (down, across))


_BY_TARGET: dict[Any, Translation] = {
    aten.copy_.default: functions.store,
    aten.sym_size.int: lambda x, axis: x.shape[axis],
    attention_backward: _attention_backward,
    spelled_attention.in_torch: spelled_attention.translation,
    relaid: lambda x, _: x.clone(),  # which is then laid out as its example
}
# A result that is None may not be used.
_BY_NAME: dict[str, Translation] = {
    "adaptive_avg_pool2d": _adaptive_mean,
    "convolution": _convolution,
    "copy": lambda x, values, *_: _scattered(VIEWS["alias"], x, values),
    "max_pool2d_with_indices": lambda *args: (windows.max_pool2d(*args), None),
    "native_layer_norm": _layer_norm,
    "scaled_dot_product_flash_attention_for_cpu": _attention,
    "select_backward": functools.partial(_among_zeros, along),
    "select_scatter": functools.partial(_scattered, along),
    "slice_scatter": functools.partial(_scattered, VIEWS["slice"]),
    "slice_backward": functools.partial(_among_zeros, VIEWS["slice"]),
    "unsafe_index": index,
}
