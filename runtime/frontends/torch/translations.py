"""What a node of Dynamo's graph is in lanefuse.

Each translation takes torch's arguments. One that it does not know raises TypeError, and
the node is then left to torch.
"""

import inspect
import itertools
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch

from lanefuse.generated import functions
from lanefuse.generated.model import Op
from lanefuse.generated.ops import DIVIDE_OP
from lanefuse.generated.packages import ALIASES

from ...arrays.tensor import Tensor, view_of
from ...backends.devices import CPU
from ...core import host, promotion
from ...tracing.checking import outline_of, rank_of
from .. import creation, movement


class Translation(NamedTuple):
    function: Callable[..., Any]
    # If not, its result is a view or a number, which costs torch next to nothing.
    computes: bool


def _converted(x: Tensor, dtype: Any) -> Tensor:
    return x if dtype is None else creation.asarray(x, dtype)


def _promoting(op: Op, function: Callable[..., Any]) -> Callable[..., Any]:
    """torch rounds or wraps each operand to their common dtype, and not only to its lane."""
    name = op.name

    def translation(*operands: Any, **named: Any) -> Any:
        given = [each for each in (*operands, *named.values()) if each is not None]
        dtype = promotion.accepted(
            op, promotion.promote(rank_of(outline_of(it)) for it in given)
        )
        tensor = next(each for each in given if isinstance(each, Tensor))
        if dtype.kind in ("float", "complex") and dtype.lane is dtype:
            return function(*operands, **named)
        # But a lone factor or divisor stays wide, and on a GPU so does a term.
        is_gpu_term = tensor.device != CPU and name in ("add", "subtract")
        is_wide = name in ("multiply", "divide") or is_gpu_term

        def common(value: Any, at: int = 0) -> Any:
            if isinstance(value, Tensor):
                is_lone = at == 1 and value.size == 1 and value.device == CPU
                return value if is_wide and is_lone else creation.asarray(value, dtype)
            if value is None or is_wide and dtype.kind == "float":
                return value
            if name == "clip":  # whose bounds must fit
                value = promotion.fit_number(value, dtype)
            return host.convert(host.convert(value, dtype.lane), dtype).item()

        converted = map(common, operands, itertools.count())
        return function(*converted, **{key: common(it) for key, it in named.items()})

    return translation


def _reduction(function: Callable[..., Any]) -> Callable[..., Any]:
    # To torch, no axes means all.
    return lambda x, dim=None, keepdim=False: function(
        x, None if dim in ((), []) else dim, keepdims=keepdim
    )


def _softmax(function: Callable[..., Any]) -> Callable[..., Any]:
    # Only torch.nn.functional's has a stack level before its dtype.
    def translation(
        x: Tensor, dim: Any, _stacklevel: Any = 3, dtype: Any = None
    ) -> Any:
        dtype = dtype if isinstance(_stacklevel, int) else _stacklevel
        return function(_converted(x, dtype), operator.index(dim))

    return translation


def _layer_norm(
    x: Tensor,
    normalized_shape: Any,
    weight: Any = None,
    bias: Any = None,
    eps: float = 1e-5,
) -> Any:
    is_of_rows = len(normalized_shape) == 1
    return functions.layernorm(x, weight, bias, eps) if is_of_rows else None


def _rms_norm(
    x: Tensor, normalized_shape: Any, weight: Any = None, eps: Any = None
) -> Any:
    is_known = len(normalized_shape) == 1 and eps is not None
    return functions.rms_norm(x, weight, eps) if is_known else None


def _masked_fill(x: Tensor, mask: Tensor, value: Any) -> Any:
    filled = functions.where(mask, value, x)
    return filled if filled.dtype is x.dtype else None


def _dropout(
    x: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Any:
    return None if training and p else x


def _cumulative(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x, dim, dtype=None: function(x, operator.index(dim), dtype=dtype)


def computing(name: str, as_in_torch: bool = False) -> Callable[..., Any] | None:
    """With `as_in_torch`, its results are eager torch's, and not by lanefuse's rules."""
    if (alias := ALIASES.get(("torch", name.removeprefix("special_")))) is None:
        return _OTHERS.get(name)
    op, function = alias
    if as_in_torch and op.external:  # which torch may as well call itself
        return None
    if "axis" in inspect.signature(function).parameters:
        return (_reduction if op.per_row else _cumulative if op.reducer else _softmax)(
            function
        )
    if (
        as_in_torch
        and len(op.parameters) > 1
        and all(it.is_promoted and not it.is_scalar for it in op.parameters)
    ):
        function = _promoting(op, function)

    def translation(*operands: Any, inplace: bool = False, **named: Any) -> Any:
        renamed = {op.keywords.get(key, key): each for key, each in named.items()}
        return None if inplace else function(*operands, **renamed)

    return translation


def _true_divide(a: Any, b: Any) -> Any:
    divide = _promoting(DIVIDE_OP, functions.divide)
    return divide(a, b) if isinstance(a, Tensor) else functions.reciprocal(b) * a


# Those whose arguments no alias can state.
_OTHERS: dict[str, Callable[..., Any]] = {
    "gelu": lambda x, approximate="none": functions.gelu(x, approximate),
    "layer_norm": _layer_norm,
    "rms_norm": _rms_norm,
    "masked_fill": _masked_fill,
    "cat": lambda tensors, dim=0: movement.concat(tensors, dim),
    "truediv": _true_divide,
}
VIEWING: dict[str, Callable[..., Any]] = {
    "getitem": lambda x, key: view_of(x, key) if isinstance(x, Tensor) else x[key],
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
_ON_SIZES = operator.add, operator.sub, operator.mul, operator.floordiv
_NAMESPACES = (operator, torch, torch.nn.functional, torch.special)


def translate(node: torch.fx.Node, result: Any) -> Translation | None:
    """`result` is the example of what the node gives."""
    target: Any = node.target
    if node.op == "call_method":
        name = target
    elif node.op == "call_function":
        name = getattr(target, "__name__", "")
        if not any(
            getattr(each, name.removeprefix("special_"), None) is target
            for each in _NAMESPACES
        ):
            return None
    else:
        return None
    if name in VIEWING:
        return Translation(VIEWING[name], computes=False)
    if not isinstance(result, torch.Tensor):
        is_arithmetic = target in _ON_SIZES
        return Translation(target, computes=False) if is_arithmetic else None
    is_plain = node.kwargs.keys() <= {"dtype", "device"} and len(node.args) <= 2
    if name in _CASTS and is_plain:
        dtype, source = result.dtype, node.all_input_nodes[0].meta["example_value"]
        changes = source.dtype != dtype
        return Translation(lambda x, *_, **__: _converted(x, dtype), computes=changes)
    if name == "where" and node.op == "call_method":  # whose condition comes second
        return None
    function = computing(name, as_in_torch=True)
    return Translation(function, computes=True) if function else None
