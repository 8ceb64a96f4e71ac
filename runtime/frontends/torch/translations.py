"""What a node of Dynamo's graph is in lanefuse.

Each translation takes torch's arguments. One that it does not know raises TypeError, and
the node is then left to torch.
"""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch

from lanefuse.generated import functions

from ...arrays.tensor import Tensor
from ...arrays.torch_tensors import dtype_of
from .. import creation, movement


class Translation(NamedTuple):
    function: Callable[..., Any]
    # If not, its result is a view or a number, which costs torch next to nothing.
    computes: bool


def _converted(x: Tensor, dtype: Any) -> Tensor:
    return x if dtype is None else creation.asarray(x, dtype_of(dtype))


def _reduction(function: Callable[..., Any]) -> Callable[..., Any]:
    # To torch, no axes means all.
    return lambda x, dim=None, keepdim=False: function(
        x, None if dim in ((), []) else dim, keepdims=keepdim
    )


def _softmax(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x, dim, _stacklevel=3, dtype=None: function(
        _converted(x, dtype), operator.index(dim)
    )


def _unless_in_place(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x, inplace=False: None if inplace else function(x)


def _layer_norm(
    x: Tensor,
    normalized_shape: Any,
    weight: Any = None,
    bias: Any = None,
    eps: float = 1e-5,
) -> Any:
    return (
        functions.layernorm(x, weight, bias, eps)
        if len(normalized_shape) == 1
        else None
    )


def _rms_norm(
    x: Tensor, normalized_shape: Any, weight: Any = None, eps: float | None = None
) -> Any:
    return (
        functions.rms_norm(x, weight, eps)
        if len(normalized_shape) == 1 and eps is not None
        else None
    )


def _dropout(
    x: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Any:
    return None if training and p else x


def _names(text: str) -> dict[str, str]:
    """`theirs:ours`, or one name for both."""
    return {each.partition(":")[0]: each.rpartition(":")[2] for each in text.split()}


# Those that mean the same in both libraries.
_SAME = _names(
    "add sub:subtract mul:multiply div:divide truediv:divide neg:negative pow abs square sqrt rsqrt reciprocal "
    "exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan atan2 sinh cosh tanh erf sigmoid "
    "floor ceil trunc round minimum maximum where isnan isinf isfinite "
    "lt:less le:less_equal gt:greater ge:greater_equal eq:equal ne:not_equal "
    "logical_and logical_or logical_not and_:bitwise_and or_:bitwise_or invert:bitwise_invert"
)
_COMPUTING: dict[str, Callable[..., Any]] = {
    **{theirs: getattr(functions, ours) for theirs, ours in _SAME.items()},
    **{
        theirs: _reduction(getattr(functions, ours))
        for theirs, ours in _names("sum mean amax:max amin:min").items()
    },
    **{name: _softmax(getattr(functions, name)) for name in ("softmax", "log_softmax")},
    **{name: _unless_in_place(getattr(functions, name)) for name in ("relu", "silu")},
    "gelu": lambda x, approximate="none": functions.gelu(x, approximate),
    "layer_norm": _layer_norm,
    "rms_norm": _rms_norm,
    "clamp": functions.clip,
    "masked_fill": lambda x, mask, value: functions.where(mask, value, x),
    "cat": lambda tensors, dim=0: movement.concat(tensors, dim),
}
_VIEWING: dict[str, Callable[..., Any]] = {
    "getitem": lambda x, key: x._view(key) if isinstance(x, Tensor) else x[key],
    "size": lambda x, dim=None: x.shape if dim is None else x.shape[dim],
    "view": Tensor.reshape,
    "reshape": Tensor.reshape,
    "permute": Tensor.transpose,
    "transpose": np.swapaxes,
    "unsqueeze": np.expand_dims,
    "chunk": lambda x, chunks, dim=0: np.split(x, chunks, dim),
    "dropout": _dropout,
}
_CASTS = ("to", "float", "half", "bfloat16", "double", "type_as")
_NAMESPACES = (operator, torch, torch.nn.functional)


def translate(node: torch.fx.Node, result: Any) -> Translation | None:
    """`result` is the example of what the node gives."""
    target: Any = node.target
    if node.op == "call_method":
        name = target
    elif node.op == "call_function":
        name = getattr(target, "__name__", "")
        if not any(getattr(each, name, None) is target for each in _NAMESPACES):
            return None
    else:
        return None
    if name in _VIEWING:
        return Translation(_VIEWING[name], computes=False)
    if not isinstance(result, torch.Tensor):
        is_arithmetic = getattr(operator, name, None) is target and name in (
            "add",
            "sub",
            "mul",
            "floordiv",
        )
        return Translation(target, computes=False) if is_arithmetic else None
    if (
        name in _CASTS
        and node.kwargs.keys() <= {"dtype", "device"}
        and len(node.args) <= 2
    ):
        dtype, source = result.dtype, node.all_input_nodes[0].meta["example_value"]
        return Translation(
            lambda x, *_, **__: _converted(x, dtype), computes=source.dtype != dtype
        )
    if name == "where" and node.op == "call_method":  # whose condition comes second
        return None
    return Translation(_COMPUTING[name], computes=True) if name in _COMPUTING else None
