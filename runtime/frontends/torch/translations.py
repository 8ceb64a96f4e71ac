"""What an ATen op is in lanefuse, for fused functions and for the backend alike.

Each translation takes ATen's arguments. One that it does not know raises TypeError.
"""

import inspect
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from lanefuse.generated import functions
from lanefuse.generated.packages import ALIASES

from ...arrays.interop import with_origin
from ...arrays.tensor import Tensor
from ...arrays.torch_tensors import TORCH
from ...core.layout import as_axes, as_integers, ceil_divide
from ...tracing.recorder import recording
from .. import creation, movement, viewing


def converted(x: Tensor, dtype: Any) -> Tensor:
    return x if dtype is None else creation.asarray(x, dtype)


def _promoting(function: Callable[..., Any]) -> Callable[..., Any]:
    """A translation may have made an operand itself, which must count as torch's."""

    def as_torchs(value: Any) -> Any:
        return with_origin(value, TORCH) if isinstance(value, Tensor) else value

    return lambda *operands, **named: function(
        *map(as_torchs, operands), **{key: as_torchs(x) for key, x in named.items()}
    )


def reduction(function: Callable[..., Any]) -> Callable[..., Any]:
    # To torch, no axes means all.
    return lambda x, dim=None, keepdim=False, **options: function(
        x, None if dim in ((), []) or not x.ndim else dim, keepdims=keepdim, **options
    )


def _softmax(function: Callable[..., Any]) -> Callable[..., Any]:
    def translation(x: Tensor, dim: int, dtype: Any = None) -> Any:
        if isinstance(dtype, bool):  # whether a half becomes a float
            dtype = x.dtype.lane if dtype else None
        return function(converted(x, dtype), operator.index(dim))

    return translation


def _masked_fill(x: Tensor, mask: Tensor, value: Any) -> Any:
    filled = functions.where(mask, value, x)
    if filled.dtype is x.dtype:
        return filled
    filler = functions.store(creation.empty((), x.dtype, x.device), value)
    return functions.where(mask, filler, x)


def batch_norm(
    x: Tensor, weight: Any, bias: Any, mean: Any, variance: Any, _: float, eps: float
) -> Any:
    """With its running statistics. Each channel's root is taken once, and not in every lane."""
    lane, spread = x.dtype.lane, (-1, *[1] * (x.ndim - 2))
    scale = functions.rsqrt(variance.astype(lane) + eps) * (
        1 if weight is None else weight
    )
    shift = (0 if bias is None else bias) - mean * scale
    for each in scale, shift:
        recording().keep(each)
    nothing = creation.empty(0, x.dtype, x.device)
    return (
        (x.astype(lane) * scale.reshape(spread) + shift.reshape(spread)).astype(
            x.dtype
        ),
        nothing,
        nothing,
    )


def embedding(table: Tensor, indices: Tensor, *_: Any) -> Tensor:
    return table[from_the_front(indices, table.shape[0])]


def from_the_front(indices: Tensor, size: int) -> Tensor:
    """To torch, a negative index is out of range."""
    return functions.where(indices < 0, size, indices)


def var_mean(
    x: Tensor, dim: Any = None, *, correction: Any = 1, keepdim: bool = False
) -> Any:
    variance = functions.var(x, dim or None, keepdims=keepdim, correction=correction)
    return variance, functions.mean(x, dim or None, keepdims=keepdim)


def along(x: Tensor, dim: int, item: object) -> Tensor:
    return viewing.along(x, as_axes(dim, x.shape)[0], item)


def _slice(
    x: Tensor, dim: int = 0, start: Any = None, end: Any = None, step: int = 1
) -> Tensor:
    return along(x, dim, slice(start, end, step))


def _expand(x: Tensor, *given: Any) -> Tensor:
    sizes = as_integers(given[0] if len(given) == 1 else given)
    shape = [
        x.shape[at] if it == -1 else it for at, it in enumerate(sizes, -len(sizes))
    ]
    return viewing.broadcast_to(x, shape)


def _split(x: Tensor, size: int, dim: int = 0) -> list[Tensor]:
    starts = [at * size for at in range(ceil_divide(x.shape[dim], size) or 1)]
    return [_slice(x, dim, each, each + size) for each in starts]


def cumulative(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x, dim, dtype=None: function(x, operator.index(dim), dtype=dtype)


def computing(name: str) -> Callable[..., Any] | None:
    if (alias := ALIASES.get(("torch", name.removeprefix("special_")))) is None:
        return _OTHERS.get(name)
    op, function = alias
    if op.external:  # which torch may as well call itself
        return None
    if "axis" in inspect.signature(function).parameters:
        return (reduction if op.per_row else cumulative if op.reducer else _softmax)(
            function
        )
    if len(op.parameters) > 1 and all(
        it.is_promoted and not it.is_scalar for it in op.parameters
    ):
        return _promoting(function)
    return function


# Those whose arguments no alias can state.
_OTHERS: dict[str, Callable[..., Any]] = {
    "cat": lambda tensors, dim=0: movement.concat(tensors, dim),
    "embedding": embedding,
    "gelu": lambda x, approximate="none": functions.gelu(x, approximate),
    "index": lambda x, key: x[tuple([slice(None) if it is None else it for it in key])],
    "masked_fill": _masked_fill,
    "native_batch_norm_legit_no_training": batch_norm,
    "var_mean": var_mean,
}
VIEWING: dict[str, Callable[..., Any]] = {
    "alias": lambda x: x,
    "detach": lambda x: x,
    "expand": _expand,
    "permute": Tensor.transpose,
    "reshape": Tensor.reshape,
    "select": along,
    "slice": _slice,
    "split": _split,
    "t": lambda x: x.T,
    "transpose": lambda x, a, b: viewing.restrided(np.swapaxes, x, a, b),
    "unsafe_view": Tensor.reshape,
    "unsqueeze": viewing.expand_dims,
    "view": Tensor.reshape,
}
