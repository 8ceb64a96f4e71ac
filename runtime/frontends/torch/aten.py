"""What a node of AOTAutograd's graphs is in lanefuse. A node with no translation is left to torch."""

import functools
import itertools
import math
import operator
from typing import Any, NamedTuple

import torch
from torch._decomp import decomposition_table

from lanefuse.generated import functions

from ...arrays.tensor import Tensor
from .. import creation
from . import thresholds
from .nodes import is_builtin, is_pointwise, order_of
from .rewrites import max_pool, relaid
from .translations import VIEWING, Translation, computing, op_of, var_mean

# Beside the pointwise ops, these are worth taking apart.
_COMPOSITES = {
    "_log_softmax_backward_data", "_softmax_backward_data", "gelu_backward", "glu", "mse_loss",
    "mse_loss_backward", "native_layer_norm_backward", "rsub",
    "hardtanh_backward", "leaky_relu_backward", "softplus_backward",
}  # fmt: skip
# torch's kernels raise if an integer divisor is 0, and its decompositions leave one unrounded.
_DIVISIONS = {"floor_divide", "fmod", "remainder"}
# The most elements in a window.
MAX_POOLED = 9


class NodeTranslation(NamedTuple):
    function: Translation
    # If not, its result is a view, which costs torch next to nothing.
    computes: bool


@functools.cache
def decompositions() -> dict[Any, Any]:
    """torch's decompositions of the ops that have no translation, but whose parts do."""

    def is_wanted(op: Any) -> bool:
        name = op.overloadpacket.__name__
        stays_whole = computing(name) or name == "clone" or name in _DIVISIONS
        return name in _COMPOSITES or is_pointwise(op) and not stays_whole

    wanted = filter(is_wanted, filter(is_builtin, decomposition_table))
    return {op: thresholds.guarded(op, decomposition_table[op]) for op in wanted}


def translate(node: torch.fx.Node, result: Any) -> NodeTranslation | None:
    """A node's translation, if it has one. `result` is the example of what it gives."""
    target: Any = node.target
    is_pure = is_builtin(target) and not target._schema.is_mutable
    name = target.overloadpacket.__name__.lstrip("_") if is_pure else ""
    if view := target if target is operator.getitem else VIEWING.get(name):
        return NodeTranslation(view, computes=False)
    function = _computing(target, name, result)
    return NodeTranslation(function, computes=True) if function else None


def _computing(target: Any, name: str, result: Any) -> Translation | None:
    if target is relaid:  # as every result of a run is
        return lambda x, _: x.clone()
    if target is max_pool and order_of(result)[-1] == 1:
        return _max_pool
    if target is torch.ops.aten.copy_.default:
        return functions.store
    if name in ("to_copy", "convert_element_type", "clone"):
        return lambda x, *_, **__: x.astype(result.dtype)
    if name == "scalar_tensor":
        return lambda x, **_: creation.full((), x, result.dtype, str(result.device))
    # torch may as well make an external call itself, and its `conj` only sets a flag.
    if (op := op_of(name)) and (op.external or target.is_view or name in _DIVISIONS):
        return None
    return _layer_norm if name == "native_layer_norm" else computing(name)


def _layer_norm(x: Tensor, shape: Any, weight: Any, bias: Any, eps: float) -> Any:
    (_,) = shape
    variance, mean = var_mean(x, -1, keepdims=True, correction=0)
    normalized = functions.layernorm(x, weight, bias, eps)
    return normalized, mean, functions.rsqrt(variance + eps)


def _max_pool(
    x: Tensor,
    size: Any,
    stride: Any = (),
    padding: Any = (0,),
    dilation: Any = (1,),
    is_ceiled: bool = False,
) -> Any:
    """The greatest of some shifted views, which pays if the channels come last and they are few."""
    pairs = ((*sizes, *sizes)[:2] for sizes in (size, stride or size, padding))
    (rows, columns), (down, right), (top, left) = pairs
    is_plain = not is_ceiled and {*dilation} == {1} and x.dtype.category == "float"
    if not is_plain or rows * columns > MAX_POOLED:
        raise ValueError("left to torch")
    x = x.transpose(0, 2, 3, 1)
    count, height, width, channels = x.shape
    if top or left:
        shape = count, height + 2 * top, width + 2 * left, channels
        inner, x = x, creation.empty(shape, x.dtype, x.device)
        x[:, :top] = x[:, top + height :] = -math.inf
        x[:, :, :left] = x[:, :, left + width :] = -math.inf
        x[:, top : top + height, left : left + width] = inner
    bottom, end = x.shape[1] - rows + 1, x.shape[2] - columns + 1
    corners = itertools.product(range(rows), range(columns))
    views = (x[:, i : i + bottom : down, j : j + end : right] for i, j in corners)
    return functools.reduce(functions.maximum, views).transpose(0, 3, 1, 2)
