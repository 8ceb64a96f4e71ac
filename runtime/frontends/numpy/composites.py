"""NumPy's functions on tensors, where lanefuse has none of the same meaning."""

import functools
import inspect
import math
from collections.abc import Sequence
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from lanefuse.generated import functions
from lanefuse.generated.model import Op

from ...arrays import interop
from ...arrays.foreign import NUMPY
from ...arrays.interop import arrays_in
from ...arrays.tensor import Tensor, is_basic, is_permuted, layout_of
from ...backends.devices import CPU
from ...core.dtypes import DType, as_dtype
from ...core.errors import error_context
from ...core.layout import as_axes, padded
from ...core.symbols import known_equal
from ...gradients.partials import summand_partial
from ...tracing.recorder import current, recording
from .. import creation, movement, products, selecting, sorting, viewing
from ..builtins import fused
from ..dtypes import result_type
from ..gradients import stop_gradient
from ..viewing import along, broadcast_to, moveaxis
from .arguments import Callee, Unsupported, as_operand, follows_numpy


def convert(x: Tensor, dtype: Any) -> Tensor:
    """x in another dtype. NumPy leaves a float that no integer holds to the processor. x86 gives the least."""
    if x.dtype is (dtype := as_dtype(dtype)):
        return x
    lane = dtype.lane
    is_signed = lane.category == "int" and not lane.is_unsigned
    if x.dtype.category == "float" and is_signed and interop.origin_of(x) is NUMPY:
        least, _ = lane.limits
        with np.errstate(all="ignore"):
            if np.array([math.inf]).astype(lane.numpy) == least:
                x = functions.where(x < -float(least), functions.cast(x, lane), least)
    return x if x.dtype is dtype else functions.cast(x, dtype)


def astype(x: Tensor, dtype: Any, order: str = "K", *, copy: Any = True) -> Tensor:
    if order == "F":
        return astype(x.T, dtype, "C", copy=copy).T
    if order == "C":
        made = convert(x.clone() if copy else _contiguous(x), dtype)
    else:
        made = convert(x, dtype)
    if made is x and (copy or interop.is_scalar(x)):
        return interop.inherit_order(x.clone(), [x])
    return made


def _contiguous(x: Tensor) -> Tensor:
    if is_permuted(x):
        return _view_or_copy(x)
    return x if layout_of(x).is_contiguous else x.clone()


def _view_or_copy(x: Tensor) -> Tensor:
    """A copy, where NumPy's order in memory would decide. Only a write could tell."""
    refusal = (
        "whether NumPy would view or copy an array that is computed from transposed ones "
        "is not known here, so neither can be written; call copy() before reshaping it"
    )
    recording().pretend_shared(x, made := x.clone(), refusal)
    return made


def reshape(a: Tensor, shape: Any, copy: bool | None = None) -> Tensor:
    made = viewing.reshape(a, shape, copy=copy)
    if copy or not is_permuted(a):
        return made
    sizes = ([size for size in x.shape if not known_equal(size, 1)] for x in (a, made))
    return made if known_equal(*sizes) else _view_or_copy(a).reshape(shape)


def copy(a: Tensor, order: str = "K", subok: bool = False) -> Tensor:
    return astype(a, a.dtype, order)


def array(
    object: Any,
    dtype: Any = None,
    order: str = "K",
    *,
    copy: Any = True,
    ndmin: int = 0,
    subok: bool = False,
) -> Tensor:
    """np.array and its kin, which give NumPy's array whatever they are given."""
    if peers := arrays_in(object):
        x = as_operand(object, peers)
    else:
        x = creation.asarray(object, np.asarray(object).dtype, CPU)
    if x.device != CPU or copy is False:
        raise Unsupported("copy=False" if x.device == CPU else f"{x.device}'s array")
    x = x if interop.is_scalar(x) else interop.with_origin(x, NUMPY)
    made = astype(x, x.dtype if dtype is None else dtype, order, copy=copy)
    return interop.with_origin(_at_least(ndmin, made), NUMPY)


def scalar(dtype: Any, value: Any) -> Tensor:
    return interop.with_origin(array(value, dtype, copy=None), NUMPY, scalar=True)


def ravel(a: Tensor, order: str = "C") -> Tensor:
    if order != "C":
        raise Unsupported("order=")
    return _contiguous(a).reshape(-1)


def full(shape: Any, fill_value: Any, dtype: Any = None) -> Tensor:
    return broadcast_to(array(fill_value, dtype), shape).clone()


def full_like(a: Tensor, fill_value: Any, dtype: Any = None, shape: Any = None) -> Any:
    shape, dtype = a.shape if shape is None else shape, dtype or a.dtype
    if isinstance(fill_value, Tensor):
        made = broadcast_to(astype(fill_value, dtype), shape).clone()
    else:
        made = creation.full(shape, fill_value, dtype, a.device)
    return interop.inherit_order(interop.as_returned(made, a), [a])


def query(function: Callee, /, *args: Any, **kwargs: Any) -> Any:
    """Asks NumPy about arrays' types, and shows it zeros in their place."""

    def meta(value: Any) -> Any:
        if not isinstance(value, Tensor):
            return value
        zero = np.zeros((), value.dtype)
        return zero[()] if interop.is_scalar(value) else zero

    return function(*map(meta, args), **kwargs)


def from_source(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Runs the Python that NumPy has for a function, with conversions that keep tensors."""
    if not follows_numpy(arrays_in((args, kwargs))):
        raise Unsupported("arrays that are not NumPy's")
    body = inspect.unwrap(function)
    scope = body.__globals__ | _CONVERSIONS
    for name in body.__code__.co_names:
        if type(module := scope.get(name)) is ModuleType:
            scope[name] = SimpleNamespace(**vars(module) | _CONVERSIONS)
    rebound = FunctionType(body.__code__, scope, None, body.__defaults__)
    rebound.__kwdefaults__ = body.__kwdefaults__
    return rebound(*args, **kwargs)


def _converted(data: Any, *args: Any, **kwargs: Any) -> Any:
    return (array if arrays_in(data) else np.array)(data, *args, **kwargs)


_CONVERSIONS = {"array": _converted} | dict.fromkeys(
    ["asarray", "asanyarray"], functools.partial(_converted, copy=None)
)


def size(a: Tensor, axis: Any = None) -> int:
    return math.prod(a.shape[at] for at in as_axes(axis, a.shape))


def take(a: Any, indices: Any, axis: int | None = None) -> Any:
    return selecting.take(a.reshape(-1) if axis is None else a, indices, axis)


def sort(a: Tensor, axis: int = -1) -> None:
    if current.recorder and not follows_numpy([a]):  # torch's method writes nothing
        raise Unsupported("an array that is not NumPy's")
    a[...] = sorting.sort(a, axis)


def at(op: Op, table: Any, key: Any, value: Any = None) -> None:
    table, key = interop.as_tensor(table), key if type(key) is tuple else (key,)
    dtype, is_binary = table.dtype, len(op.parameters) == 2 and not op.result
    if not (is_binary and dtype.category in op.accepts) or not _scatters(op, dtype):
        raise Unsupported(f"{dtype} elements")
    if is_basic(key):
        raise Unsupported("no array of indices")
    value = as_operand(value, [table], is_weak=True)
    if follows_numpy([table]) and result_type(table, value) != table.dtype:
        raise Unsupported("values that are wider than its array")
    with error_context(f"np.{op.name}.at"):
        selecting.set_items(table, key, value, op)


def _scatters(op: Op, dtype: DType) -> bool:
    """Whether the op suits a scatter, which takes a complex number part by part."""
    if dtype.category != "complex":
        return True
    return bool(op.operator and summand_partial(op, dtype.real))


def outer(ufunc: Callee, a: Any, b: Any) -> Any:
    a, b = (as_operand(operand, arrays_in((a, b))) for operand in (a, b))
    return ufunc(a[(..., *[None] * b.ndim)], b)


def clip(a: Any, min: Any = None, max: Any = None) -> Any:
    """np.clip, which drops a bound that the array's dtype cannot pass."""
    if a.dtype.category == "int" and max.__class__ is int and max >= a.dtype.limits[1]:
        max = None
    return functions.clip(a, min, max)


def diff(
    a: Any, n: int = 1, axis: int = -1, prepend: Any = None, append: Any = None
) -> Any:
    return movement.diff(a, axis, n, prepend, append) if n else a


@fused
def round(a: Any, decimals: int = 0) -> Any:
    if a.dtype.category == "int" and decimals >= 0:
        sample = np.zeros(1, int)  # which older NumPy does not copy
        return a if sample.round() is sample else a.clone()
    if not decimals:
        return np.rint(a)
    if a.dtype.category != "float":
        raise Unsupported(f"decimals= for {a.dtype}")
    scale = 10.0 ** abs(decimals)
    return np.rint(a * scale) / scale if decimals > 0 else np.rint(a / scale) * scale


@fused
def select(condlist: Sequence[Any], choicelist: Sequence[Any], default: Any = 0) -> Any:
    if len(condlist) != len(choicelist) or not condlist:
        raise ValueError("needs as many choices as conditions, and at least one")
    if not isinstance(default, Tensor):
        # The default carries the result's dtype, which two weak numbers would not keep.
        dtype = result_type(*condlist, *choicelist, default)
        default = full_like(condlist[0], default, dtype, ())
    for condition, choice in zip(condlist[::-1], choicelist[::-1], strict=True):
        default = functions.where(condition, choice, default)
    return default


@fused
def einsum(subscripts: str, *operands: Any, optimize: object = True) -> Any:
    result = products.contracted(subscripts, operands)
    return result if len(operands) == 1 and follows_numpy(operands) else result.clone()


def diagonal(a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Any:
    """A view, whose last axis runs along the diagonal."""
    a = moveaxis(a, (axis1, axis2), (-2, -1))[..., max(-offset, 0) :, max(offset, 0) :]
    size = min(a.shape[-2:])
    return products.contracted("...ii->...i", [a[..., :size, :size]])


def fill_diagonal(a: Any, val: Any) -> None:
    if a.ndim != 2 or np.shape(val) not in ((), (1,), (min(a.shape),)):
        raise Unsupported("anything but a matrix, and one value or one for each place")
    diagonal(a)[...] = val


@fused
def trace(a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Any:
    return functions.sum(diagonal(a, offset, axis1, axis2), -1)


@fused
def diag(v: Any, k: int = 0) -> Any:
    if v.ndim == 2:
        return diagonal(v, k)
    if v.ndim != 1:
        raise ValueError(f"takes a vector or a matrix, not shape {v.shape}")
    made = convert(functions.diag(v.real, k), v.dtype)
    if v.dtype.category == "complex":
        made.imag = functions.diag(v.imag, k)
    return made


def inner(a: Any, b: Any) -> Any:
    return products.tensordot(a, b, ([-1], [-1])) if a.ndim and b.ndim else a * b


def vdot(a: Any, b: Any) -> Any:
    return np.vecdot(a.reshape(-1), b.reshape(-1))


def norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    rank = len(as_axes(axis, x.shape))
    if ord is None or (rank, ord) in ((1, 2), (2, "fro")):
        return functions.vector_norm(x, axis, keepdims=keepdims)
    reducers = {1: functions.sum, math.inf: functions.max, -math.inf: functions.min}
    if rank != 1 or ord not in reducers or x.dtype.category not in ("float", "complex"):
        raise Unsupported(f"ord={ord!r}")
    return reducers[ord](abs(x), axis, keepdims=keepdims)


def _check_real(*arrays: Tensor) -> None:
    if (dtype := result_type(*arrays)).category not in ("int", "float"):
        raise Unsupported(f"{dtype} elements")


def cross(a: Any, b: Any, axis: int | None = None) -> Any:
    if axis is not None or a.shape[-1:] != (3,) or b.shape[-1:] != (3,):
        raise Unsupported("anything but vectors of length 3 along the last axis")
    _check_real(a, b)
    return functions.cross(a, b)


def convolve(a: Any, v: Any, mode: Any = "full") -> Any:
    a, v = sorted((_at_least(1, a), _at_least(1, v)), key=lambda x: -x.size)
    if a.ndim != 1 or v.ndim != 1:
        raise ValueError(f"takes two vectors, not shapes {a.shape} and {v.shape}")
    _check_real(a, v)
    return functions.convolve(a, v, mode)


@fused
def interp(x: Any, xp: Any, fp: Any, left: Any = None, right: Any = None) -> Any:
    if xp.ndim != 1 or xp.shape != fp.shape or xp.size < 2:
        raise Unsupported("anything but two vectors of one length, of at least 2")
    _check_real(fp)
    x, xp, fp = (convert(as_operand(part, [fp]), float) for part in (x, xp, fp))
    after = sorting.searchsorted(stop_gradient(xp), stop_gradient(x), "right")
    at = functions.clip(after, 1, xp.size - 1)
    knots = (selecting.take(v, i) for v in (xp, fp) for i in (at - 1, at))
    made = functions.where(x >= xp[-1], fp[-1], functions.interpolate(x, *knots))
    made = made if right is None else functions.where(x > xp[-1], right, made)
    made = functions.where(x < xp[0], fp[0] if left is None else left, made)
    return functions.where(functions.isnan(x), x, made)


def triangle(keep: Callee, m: Any, k: int = 0) -> Any:
    """np.tril or np.triu, which repeat a vector as the rows of a square."""
    return keep(broadcast_to(m, m.shape * 2) if m.ndim == 1 else m, k=k)


@fused
def hstack(tup: Sequence[Any]) -> Any:
    arrays = [_at_least(1, item) for item in tup]
    return movement.concat(arrays, min(arrays[0].ndim - 1, 1))


@fused
def vstack(tup: Sequence[Any]) -> Any:
    return movement.concat([_at_least(2, item) for item in tup])


@fused
def average(
    a: Any, axis: Any = None, weights: Any = None, keepdims: bool = False
) -> Any:
    if weights is None:
        return functions.mean(a, axis, keepdims=keepdims)
    if type(axis) is int and weights.shape == (a.shape[axis],):
        weights = moveaxis(_at_least(a.ndim, weights), -1, axis)
    elif weights.shape != a.shape:
        raise Unsupported("weights of another shape")
    dtype = (a / 1 * weights).dtype
    # Weights of at most 1 keep every product in range, and a mean keeps their sum there.
    weights = convert(weights, dtype.lane)
    weights = weights / functions.max(abs(stop_gradient(weights)), axis, keepdims=True)
    mean = functools.partial(functions.mean, axis=axis, keepdims=keepdims)
    return convert(mean(a * weights) / mean(weights), dtype)


def _at_least(rank: int, value: Any) -> Tensor:
    x = value if isinstance(value, Tensor) else creation.asarray(value)
    return x if x.ndim >= rank else x.reshape(padded(x.shape, rank, 1))


@fused
def pad(
    array: Any, pad_width: Any, mode: str = "constant", constant_values: Any = 0
) -> Any:
    if isinstance(pad_width, dict):
        by_axis, pad_width = pad_width, np.zeros((array.ndim, 2), int)
        for axis, pair in by_axis.items():
            pad_width[axis] = np.asarray(pair).astype(int, casting="safe")
    widths = np.broadcast_to(pad_width, (array.ndim, 2))
    if widths.dtype.kind != "i" or (widths < 0).any():
        raise ValueError("the widths must be integers, and none negative")
    if np.shape(constant_values):
        raise Unsupported("several constant_values")
    axes = [*zip(*widths.T.tolist(), array.shape, strict=True)]
    result = creation.empty([*map(sum, axes)], array.dtype, array.device)
    inside = [slice(before, before + size) for before, _, size in axes]
    result[tuple(inside)] = array
    for axis, (before, after, size) in enumerate(axes):
        inside[axis] = slice(None)
        region = result[tuple(inside)]
        # Reversed, the far edge is like the near one.
        backwards = along(region, axis, slice(None, None, -1))
        for width, view in (before, region), (after, backwards):
            if width and mode == "constant":
                along(view, axis, slice(width))[...] = constant_values
            elif width:
                source = along(view, axis, _source(mode, width, size))
                along(view, axis, slice(width))[...] = source
    return result


def _source(mode: str, width: int, size: int) -> slice:
    """What fills the near edge of an axis."""
    sources = {
        "edge": slice(width, width + 1),
        "wrap": slice(size, size + width),
        "reflect": slice(2 * width, width, -1),
        "symmetric": slice(2 * width - 1, width - 1, -1),
    }
    if mode not in sources or size <= (0 if mode == "edge" else width):
        raise Unsupported(f"mode={mode!r} and a width of {width}")
    return sources[mode]
