"""What an ATen op is in lanefuse, for fused functions and for the backend alike.

Each translation takes ATen's arguments. One that it does not know raises TypeError.
"""

import functools
import inspect
import operator
from collections.abc import Callable, Container
from typing import Any

import numpy as np

from lanefuse.generated import functions
from lanefuse.generated.model import Op
from lanefuse.generated.packages import ALIASES, Alias

from ...arrays.interop import as_tensor, is_array, with_origin
from ...arrays.tensor import Tensor, layout_of
from ...arrays.torch_tensors import TORCH
from ...core import nesting
from ...core.layout import as_axes, as_integers, ceil_divide
from ...tracing.recorder import recording
from .. import creation, movement, viewing
from .nodes import overloads_of

Translation = Callable[..., Any]


def converted(x: Tensor, dtype: Any) -> Tensor:
    return x if dtype is None else creation.asarray(x, dtype)


def op_of(name: str) -> Op | None:
    """The op whose spec has an ATen op's name among its aliases."""
    alias = _alias_of(name)
    return alias and alias[0]


def computing(name: str) -> Translation | None:
    """The translation of an ATen op that makes new values, if it has one."""
    if (alias := _alias_of(name)) is None:
        return _OTHERS.get(name)
    op, function = alias
    if op.attrs:  # whose defaults may be others in ATen, as gelu's is
        function = functools.partial(function, **_defaults(name, dict(op.attrs)))
    if "axis" in inspect.signature(function).parameters:
        return functools.partial(reduced if op.per_row else _along_axis, function)
    return functools.partial(_on_torchs, function)


def _on_torchs(function: Translation, /, *args: Any, **kwargs: Any) -> Any:
    """Calls an op. Another translation may have made an operand, which must promote as torch's."""
    args, kwargs = nesting.map_leaves((args, kwargs), as_torchs)
    return function(*args, **kwargs)


def _defaults(name: str, keywords: Container[str]) -> dict[str, Any]:
    """The defaults that an ATen op has for some keywords."""
    arguments = (x for op in overloads_of(name) for x in op._schema.arguments)
    named = (x for x in arguments if x.kwarg_only and x.has_default_value())
    return {x.name: x.default_value for x in named if x.name in keywords}


def _alias_of(name: str) -> Alias | None:
    return ALIASES.get(("torch", name.removeprefix("special_")))


def as_torchs(leaf: object) -> object:
    """An array as a tensor that stands for torch's. Any other value is itself."""
    return with_origin(as_tensor(leaf), TORCH) if is_array(leaf) else leaf


def reduced(
    function: Translation, x: Any, dim: Any = None, keepdim: bool = False, **named: Any
) -> Any:
    """A reduction with ATen's arguments. To torch, no axes means all."""
    dtype = named.pop("dtype", None)
    axes = None if dim in ((), []) or not x.ndim else dim
    result = function(converted(x, dtype), axes, keepdims=keepdim, **named)
    return converted(result, dtype)


def _along_axis(function: Translation, x: Tensor, dim: int, dtype: Any = None) -> Any:
    """A scan, or a row op such as softmax, with ATen's arguments."""
    if isinstance(dtype, bool):  # whether a half becomes a float
        dtype = x.dtype.lane if dtype else None
    return converted(function(converted(x, dtype), operator.index(dim)), dtype)


def batch_norm(
    x: Tensor, weight: Any, bias: Any, mean: Any, variance: Any, _: float, eps: float
) -> Any:
    """Batch norm by its running statistics, and the two empty tensors that ATen adds."""
    wide = x.astype(x.dtype.lane)
    variance = variance.astype(wide.dtype)
    folded = functions.fold_batch_norm(mean, variance, weight, bias, eps)
    for coefficients in folded:
        recording().keep(coefficients)  # or else each lane would compute them again
    nothing = creation.empty(0, x.dtype, x.device)
    return by_channel(wide, *folded).astype(x.dtype), nothing, nothing


def by_channel(x: Tensor, scale: Any, shift: Any) -> Tensor:
    """x * scale + shift, where those have a value for each place on axis 1, or are None."""
    shape = -1, *[1] * (x.ndim - 2)
    x = x if scale is None else x * scale.reshape(shape)
    return x if shift is None else x + shift.reshape(shape)


def embedding(table: Tensor, indices: Tensor, *_: Any) -> Tensor:
    return table[from_the_front(indices, table.shape[0])]


def from_the_front(indices: Tensor, size: int) -> Tensor:
    """The indices, with each negative one out of range, as it is to torch."""
    return functions.where(indices < 0, size, indices)


def var_mean(x: Tensor, axes: Any, keepdims: bool, correction: Any = 1) -> Any:
    variance = functions.var(x, axes, keepdims=keepdims, correction=correction)
    return variance, functions.mean(x, axes, keepdims=keepdims)


def along(x: Tensor, dim: int, item: object) -> Tensor:
    return viewing.along(x, as_axes(dim, x.shape)[0], item)


def in_memory_order(result: Tensor, order: tuple[int, ...]) -> Tensor:
    """A result as torch would lay it out, since a later `view` may count on that."""
    moved = result.transpose(order)
    if layout_of(moved).is_contiguous:
        return result
    return moved.clone().transpose([*map(order.index, range(result.ndim))])


def _slice(
    x: Tensor, dim: int = 0, start: Any = None, end: Any = None, step: int = 1
) -> Tensor:
    return along(x, dim, slice(start, end, step))


def _expand(x: Tensor, *given: Any) -> Tensor:
    sizes = as_integers(given[0] if len(given) == 1 else given)
    from_end = enumerate(sizes, -len(sizes))
    shape = [x.shape[axis] if size == -1 else size for axis, size in from_end]
    return viewing.broadcast_to(x, shape)


def _split(x: Tensor, size: int, dim: int = 0) -> list[Tensor]:
    starts = [at * size for at in range(ceil_divide(x.shape[dim], size) or 1)]
    return [_slice(x, dim, start, start + size) for start in starts]


# These ATen ops are no single op, so no spec has them as aliases.
_OTHERS: dict[str, Translation] = {
    "cat": lambda tensors, dim=0: movement.concat(tensors, dim),
    "embedding": embedding,
    "index": lambda x, key: x[tuple([slice(None) if i is None else i for i in key])],
    "native_batch_norm_legit_no_training": batch_norm,
    "var_mean": functools.partial(reduced, var_mean),
}
VIEWING: dict[str, Translation] = {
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
