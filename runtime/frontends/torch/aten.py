"""What a node of AOTAutograd's graphs is in lanefuse. One that has no answer is left to torch."""

import functools
import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch._decomp import decomposition_table

from lanefuse.generated import functions

from ...arrays.tensor import Tensor
from .. import creation
from . import bounds
from .nodes import is_builtin, order_of
from .rewrites import max_pool, relaid
from .translations import VIEWING, computing, var_mean

# Beside the pointwise ops, these are worth taking apart.
_COMPOSITES = {
    "_log_softmax_backward_data", "_softmax_backward_data", "gelu_backward", "glu", "mse_loss",
    "mse_loss_backward", "native_layer_norm_backward", "rsub",
    "hardtanh_backward", "leaky_relu", "leaky_relu_backward", "softplus_backward",
}  # fmt: skip
# Taking these apart would leave nothing to fuse, and a divisor unrounded.
_INDIVISIBLE = {"fmod", "remainder"}
# The most elements in a window.
MAX_POOLED = 9


class Translation(NamedTuple):
    function: Callable[..., Any]
    # If not, its result is a view, which costs torch next to nothing.
    computes: bool


@functools.cache
def decompositions() -> dict[Any, Any]:
    def is_wanted(op: Any) -> bool:
        name = op.overloadpacket.__name__
        is_simple = torch.Tag.pointwise in op.tags and not op._schema.is_mutable
        return (
            name in _COMPOSITES
            or is_simple
            and not (computing(name) or name == "clone" or name in _INDIVISIBLE)
        )

    overloads = filter(is_builtin, decomposition_table)
    return {
        op: bounds.guarded(op, decomposition_table[op])
        for op in overloads
        if is_wanted(op)
    }


def translate(node: torch.fx.Node, result: Any) -> Translation | None:
    """`result` is the example of what the node gives."""
    target: Any = node.target
    if target is operator.getitem:  # of several results
        return Translation(target, computes=False)
    if target is relaid:  # as every result of a run is
        return Translation(lambda x, _: x.clone(), computes=True)
    if target is max_pool and order_of(result)[-1] == 1:
        return Translation(_max_pool, computes=True)
    if target is torch.ops.aten.copy_.default:
        return Translation(lambda x, value: functions.store(x, value), computes=True)
    if not is_builtin(target) or target._schema.is_mutable:
        return None
    name = target.overloadpacket.__name__.lstrip("_")
    if view := VIEWING.get(name):
        return Translation(view, computes=False)
    if name in ("to_copy", "convert_element_type", "clone"):
        return Translation(lambda x, *_, **__: x.astype(result.dtype), computes=True)
    if name == "scalar_tensor":
        full = functools.partial(
            creation.full, (), dtype=result.dtype, device=str(result.device)
        )
        return Translation(lambda number, **_: full(number), computes=True)
    function = _layer_norm if name == "native_layer_norm" else computing(name)
    return Translation(function, computes=True) if function else None


def _layer_norm(x: Tensor, shape: Any, weight: Any, bias: Any, eps: float) -> Any:
    (_,) = shape
    variance, mean = var_mean(x, [-1], correction=0, keepdim=True)
    return (
        functions.layernorm(x, weight, bias, eps),
        mean,
        functions.rsqrt(variance + eps),
    )


def _max_pool(
    x: Tensor,
    size: Any,
    stride: Any = (),
    padding: Any = (0,),
    dilation: Any = (1,),
    is_ceiled: bool = False,
) -> Any:
    """The greatest of some shifted views, which pays if the channels come last and they are few."""
    (rows, columns), (down, right), (top, left) = (
        (*it, *it)[:2] for it in (size, stride or size, padding)
    )
    if (
        is_ceiled
        or {*dilation} != {1}
        or rows * columns > MAX_POOLED
        or x.dtype.category != "float"
    ):
        raise ValueError("left to torch")
    x = x.transpose(0, 2, 3, 1)
    count, height, width, channels = x.shape
    if top or left:
        inner, x = x, creation.empty(
            (count, height + 2 * top, width + 2 * left, channels), x.dtype, x.device
        )
        x[:, :top] = x[:, top + height :] = x[:, :, :left] = x[:, :, left + width :] = (
            -math.inf
        )
        x[:, top : top + height, left : left + width] = inner
    bottom, end = x.shape[1] - rows + 1, x.shape[2] - columns + 1
    views = (
        x[:, a : a + bottom : down, b : b + end : right]
        for a in range(rows)
        for b in range(columns)
    )
    return functools.reduce(functions.maximum, views).transpose(0, 3, 1, 2)
