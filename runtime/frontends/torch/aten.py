"""What a node of AOTAutograd's graphs is in lanefuse. One that has no answer is left to torch."""

import functools
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch
from torch._decomp import decomposition_table

from lanefuse.generated import functions

from ...arrays.tensor import Tensor
from .. import creation, viewing
from .translations import VIEWING, computing

# Beside the pointwise ops, these are worth taking apart.
_COMPOSITES = {
    "_log_softmax_backward_data", "_softmax_backward_data", "gelu_backward", "glu", "mse_loss",
    "mse_loss_backward", "native_layer_norm", "native_layer_norm_backward", "rsub",
    "hardtanh_backward", "leaky_relu", "leaky_relu_backward", "softplus_backward",
}  # fmt: skip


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
            and not (computing(name) or name == "clone")
        )

    overloads = (
        it for it in decomposition_table if isinstance(it, torch._ops.OpOverload)
    )
    return {op: decomposition_table[op] for op in overloads if is_wanted(op)}


def translate(node: torch.fx.Node, result: Any) -> Translation | None:
    """`result` is the example of what the node gives."""
    target: Any = node.target
    if target is operator.getitem:  # of several results
        return Translation(target, computes=False)
    if not isinstance(target, torch._ops.OpOverload) or target._schema.is_mutable:
        return None
    name = target.overloadpacket.__name__.lstrip("_")
    if view := _VIEWS.get(name) or VIEWING.get(name):
        return Translation(view, computes=False)
    if name in ("to_copy", "convert_element_type", "clone"):
        return Translation(lambda x, *_, **__: x.astype(result.dtype), computes=True)
    if name == "scalar_tensor":
        full = functools.partial(
            creation.full, (), dtype=result.dtype, device=str(result.device)
        )
        return Translation(lambda number, **_: full(number), computes=True)
    function = _var_mean if name == "var_mean" else computing(name, as_in_torch=True)
    return Translation(function, computes=True) if function else None


def _var_mean(
    x: Tensor, dim: Any = None, *, correction: Any = 1, keepdim: bool = False
) -> Any:
    variance = functions.var(x, dim or None, keepdims=keepdim, correction=correction)
    return variance, functions.mean(x, dim or None, keepdims=keepdim)


def _slice(
    x: Tensor, dim: int = 0, start: Any = None, end: Any = None, step: int = 1
) -> Tensor:
    return viewing.along(x, dim % x.ndim, slice(start, end, step))


def _expand(x: Tensor, sizes: Any) -> Tensor:
    shape = [
        x.shape[at] if it == -1 else it for at, it in enumerate(sizes, -len(sizes))
    ]
    return viewing.broadcast_to(x, shape)


_VIEWS: dict[str, Callable[..., Any]] = {
    "alias": lambda x: x,
    "detach": lambda x: x,
    "expand": _expand,
    "select": lambda x, dim, index: viewing.along(x, dim % x.ndim, index),
    "slice": _slice,
    "split": lambda x, size, dim=0: np.split(x, range(size, x.shape[dim], size), dim),
    "t": lambda x: x.T,
    "unsafe_view": Tensor.reshape,
}
