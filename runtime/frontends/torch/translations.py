"""What one of torch's functions is in lanefuse.

Each translation takes torch's arguments. One that it does not know raises TypeError.
"""

import inspect
import itertools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from lanefuse.generated import functions
from lanefuse.generated.model import Op
from lanefuse.generated.packages import ALIASES

from ...arrays.tensor import Tensor
from ...backends.devices import CPU
from ...core import host, promotion
from ...tracing.checking import outline_of, rank_of
from .. import creation, movement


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


# Those whose arguments no alias can state.
_OTHERS: dict[str, Callable[..., Any]] = {
    "gelu": lambda x, approximate="none": functions.gelu(x, approximate),
    "layer_norm": _layer_norm,
    "rms_norm": _rms_norm,
    "masked_fill": _masked_fill,
    "cat": lambda tensors, dim=0: movement.concat(tensors, dim),
}
VIEWING: dict[str, Callable[..., Any]] = {
    "view": Tensor.reshape,
    "reshape": Tensor.reshape,
    "permute": Tensor.transpose,
    "transpose": np.swapaxes,
    "unsqueeze": np.expand_dims,
    "chunk": lambda x, chunks, dim=0: np.split(x, chunks, dim),
    "dropout": _dropout,
}
