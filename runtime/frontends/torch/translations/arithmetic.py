"""Elementwise ops, reductions and products. Most are a spec's op, under one of its aliases."""

import inspect
import math
import operator
from collections.abc import Container
from functools import partial
from typing import Any

from lanefuse.generated import functions
from lanefuse.generated.model import Op
from lanefuse.generated.packages import ALIASES, Alias

from ....arrays.tensor import Tensor
from ....core import nesting
from ....core.dtypes import bool_
from ....tracing.recorder import recording
from ... import products, selecting, sorting
from ...gradients import stop_gradient
from ..conversions import Translation, as_torchs, converted
from ..nodes import overloads_of
from .moving import along, axes_of


def op_of(name: str) -> Op | None:
    """The op whose spec has an ATen op's name among its aliases."""
    alias = _alias_of(name)
    return alias and alias[0]


def by_alias(name: str) -> Translation | None:
    """The translation into the op whose spec has this name among its aliases."""
    if (alias := _alias_of(name)) is None:
        return None
    op, function = alias
    if op.attrs:  # whose defaults may be others in ATen, as gelu's is
        function = partial(function, **_defaults(name, dict(op.attrs)))
    if "axis" in inspect.signature(function).parameters:
        return partial(_reduced if op.per_row else _along_axis, function)
    return partial(_on_torchs, function)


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


def _reduced(
    function: Translation, x: Any, dim: Any = None, keepdim: bool = False, **named: Any
) -> Any:
    """A reduction with ATen's arguments."""
    dtype = named.pop("dtype", None)
    axes = axes_of(dim) if x.ndim else None
    result = function(converted(x, dtype), axes, keepdims=keepdim, **named)
    return converted(result, dtype)


def _along_axis(function: Translation, x: Tensor, dim: int, dtype: Any = None) -> Any:
    """A scan, or a row op such as softmax, with ATen's arguments."""
    if isinstance(dtype, bool):  # whether a half becomes a float
        dtype = x.dtype.lane if dtype else None
    return converted(function(converted(x, dtype), operator.index(dim)), dtype)


def var_mean(x: Tensor, axes: Any, keepdims: bool, correction: Any = 1) -> Any:
    variance = functions.var(x, axes, keepdims=keepdims, correction=correction)
    return variance, functions.mean(x, axes, keepdims=keepdims)


def wide(x: Tensor) -> Tensor:
    return converted(x, x.dtype.lane)


def rounded_once(function: Translation, x: Tensor, *args: Any, **named: Any) -> Any:
    """Computes a translation in its first operand's lane type."""
    return converted(function(wide(x), *args, **named), x.dtype)


def _scaled(name: str, a: Any, b: Any, *, alpha: Any = None) -> Any:
    """A sum or a difference, whose second operand is first multiplied by `alpha`."""
    plain: Any = by_alias(name)
    result = plain(a, b)
    if alpha is None or result.dtype is bool_ and alpha:
        return result
    dtype = result.dtype
    a, b = (wide(converted(x, dtype)) if isinstance(x, Tensor) else x for x in (a, b))
    return converted(plain(a, b * alpha), dtype)


def _divide(a: Any, b: Any, rounding_mode: str | None = None) -> Any:
    divide = by_alias({None: "div", "floor": "floor_divide"}.get(rounding_mode, ""))
    return divide and divide(a, b)


def _clamp(x: Tensor, low: Any, high: Any) -> Any:
    clamp: Any = by_alias("clamp")
    return None if x.dtype is bool_ else clamp(x, low, high)


def _round(x: Tensor, decimals: int = 0) -> Any:
    scale = 10 ** abs(decimals)
    if decimals < 0:
        return functions.round(x / scale) * scale
    return functions.round(x * scale) / scale if decimals else functions.round(x)


def _xlogy(x: Tensor, y: Any) -> Any:
    if not isinstance(y, Tensor) or y.dtype is not getattr(x, "dtype", y.dtype):
        return None
    is_zero = (x == 0) & ((y <= 0) | (y == math.inf))
    return x * functions.log(functions.where(is_zero, 1, y))


def _softplus(x: Tensor, beta: Any = 1, threshold: Any = 20) -> Any:
    return functions.where(x * beta > threshold, x, functions.softplus(x * beta) / beta)


def _hardtanh(x: Tensor, min_val: Any = -1, max_val: Any = 1) -> Any:
    """Clamps x, with no gradient at the bounds, where `clamp` has one."""
    clamped = converted(functions.clamp(x, min_val, max_val), x.dtype)
    return functions.where((x > min_val) & (x < max_val), x, stop_gradient(clamped))


def _hardsigmoid(x: Tensor) -> Any:
    return (_hardtanh(x, -3, 3) + 3) / 6


def _truth(op: Translation, x: Tensor, dim: Any = None, keepdim: bool = False) -> Any:
    """`all` or `any`, which keep uint8, and reduce no axes if they are given none."""
    found = op(x, dim if x.ndim else None, keepdims=keepdim)
    return converted(found, x.dtype if x.dtype.name == "uint8" else None)


def _spread(op: Translation, *args: Any, correction: Any = None, **named: Any) -> Any:
    """A variance or a deviation, whose correction is 1 by default."""
    if any(isinstance(given, bool) for given in args):
        return None  # torch restates `unbiased` as a correction
    return _reduced(
        op, *args, correction=1 if correction is None else correction, **named
    )


def _extreme(
    value_of: Any, place_of: Any, x: Tensor, dim: Any = None, keepdim: bool = False
) -> Any:
    """`max` or `min`, which along an axis gives positions too."""
    if dim is None or isinstance(dim, Tensor):
        return value_of(x) if dim is None else None
    places = place_of(x, dim, keepdims=True)
    # Of several that tie, the one that is named gets all of the gradient.
    if recording().needs_gradient(x):
        values = selecting.take_along_axis(x, places, dim)
    else:
        values = value_of(x, dim, keepdims=True)
    return tuple(y if keepdim else along(y, dim, 0) for y in (values, places))


def _vector_norm(
    x: Tensor, ord: Any = 2, dim: Any = None, keepdim: bool = False, dtype: Any = None
) -> Any:
    x = converted(x, dtype)
    if ord == 2:
        return _reduced(functions.vector_norm, x, dim, keepdim)
    function = {1: functions.sum, math.inf: functions.max}.get(ord)
    return function and _reduced(function, abs(x), dim, keepdim)


def _linear(x: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    return x @ weight.T if bias is None else x @ weight.T + bias


def _einsum(equation: str, tensors: list[Tensor], path: Any = None) -> Any:
    # torch widens some sums of integers.
    is_float = tensors[0].dtype.category == "float"
    return products.einsum(equation, *tensors) if is_float else None


def _add_product(x: Tensor, a: Tensor, b: Tensor, beta: Any = 1, alpha: Any = 1) -> Any:
    product = a @ b if alpha == 1 else a @ b * alpha
    return product if beta == 0 else product + (x if beta == 1 else x * beta)


BY_NAME: dict[str, Translation] = {
    # Elementwise
    "add": partial(_scaled, "add"),
    "clamp_max": lambda x, bound: _clamp(x, None, bound),
    "clamp_min": lambda x, bound: _clamp(x, bound, None),
    "div": _divide,
    "divide": _divide,
    "hardsigmoid": partial(rounded_once, _hardsigmoid),
    "hardswish": partial(rounded_once, lambda x: x * _hardsigmoid(x)),
    "hardtanh": _hardtanh,
    "log_sigmoid": lambda x: -functions.softplus(-x),
    "round": partial(rounded_once, _round),
    "sign": lambda x: converted(functions.where(x == x, functions.sign(x), 0), x.dtype),
    "softplus": partial(rounded_once, _softplus),
    "sub": partial(_scaled, "sub"),
    "xlogy": _xlogy,
    # Reductions
    "all": partial(_truth, functions.all),
    "any": partial(_truth, functions.any),
    "argsort": lambda x, dim=-1, descending=False, stable=True: sorting.argsort(
        x, dim, descending=descending
    ),
    "linalg_vector_norm": _vector_norm,
    "max": partial(_extreme, functions.max, functions.argmax),
    "min": partial(_extreme, functions.min, functions.argmin),
    "std": partial(_spread, functions.std),
    "var": partial(_spread, functions.var),
    "var_mean": partial(_spread, var_mean),
    # Products
    **dict.fromkeys(("addmm", "addmv", "baddbmm"), _add_product),
    "dot": products.dot,
    "einsum": _einsum,
    "linear": _linear,
}
