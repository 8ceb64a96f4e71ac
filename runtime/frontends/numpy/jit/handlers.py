"""Records a call that has a rule, or declines it. Most handlers serve a whole category of rules."""

import math
import operator
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from lanefuse.generated import functions

from ....arrays.tensor import Tensor
from ....backends.devices import CPU
from ....core import dtypes
from ....core.layout import as_axes, as_integers
from ....core.symbols import hint
from ... import ranges, selecting
from ..composites import query
from ..translations import TABLE, Category, Rule, is_hashable, rule_of, translation_of
from . import creation, indexing, scatters, ufuncs, writes
from .operations import ArrayRecorder, Declined, Handler, dtype_of, is_array

# A product of fewer terms is a plain sum, which fuses with its neighbours.
_TILED_TERMS = 1 << 10
# A product with so few vectors waits on its matrix, if that has so many elements for each.
_FEW, _LARGE = 16, 1 << 16


def handler_for(function: Any) -> Handler | None:
    if not is_hashable(function):
        return None
    if handler := _BY_FUNCTION.get(function):
        return handler
    if (rule := translation_of(function)) and rule.category in _BY_CATEGORY:
        return partial(_BY_CATEGORY[rule.category], rule)
    return None


def is_usually_fused(function: Any) -> bool:
    if not handler_for(function) or function is np.bincount:
        return False
    return not _multiplies(translation_of(function))


def _multiplies(rule: Rule | None) -> bool:
    return bool(rule and rule.op and rule.op.reducer and rule.op.reducer.identity == 1)


def _plainly(rule: Rule, trace: ArrayRecorder, /, *args: Any, **kwargs: Any) -> Any:
    if "out" in kwargs:
        raise Declined("out= is not fused")
    return trace.record(rule, *args, **kwargs)


def _of_array(rule: Rule, trace: ArrayRecorder, /, *args: Any, **kwargs: Any) -> Any:
    if type(args[0]) is not Tensor:
        raise Declined
    return _plainly(rule, trace, *args, **kwargs)


def _reduction(rule: Rule, trace: ArrayRecorder, /, *args: Any, **kwargs: Any) -> Any:
    ddof = kwargs.get("ddof", 0)
    if args[2:] or type(ddof) is not int or ddof > 1 or "correction" in kwargs:
        raise Declined
    is_inexact = is_array(args[0]) and dtype_of(args[0]).kind in "fc"
    if _multiplies(rule) and (is_inexact or "dtype" in kwargs):
        raise Declined("a product's overflow depends on the order of its factors")
    return _of_array(rule, trace, *args, **kwargs)


def _outer(rule: Any, trace: ArrayRecorder, a: Any, b: Any, /) -> Any:
    handler = handler_for(rule.function.__self__)
    if not (handler and is_array(a) and is_array(b)):
        raise Declined
    return handler(trace, a[(..., *[None] * b.ndim)], b)


def _product(rule: Rule, trace: ArrayRecorder, a: Any, b: Any, /) -> Any:
    if not all(is_array(x) and x.ndim for x in (a, b)):
        raise Declined
    if rule.function is np.dot and max(a.ndim, b.ndim) > 2:
        raise Declined
    if a.shape[-1] != b.shape[max(b.ndim - 2, 0)]:
        raise Declined("its shapes do not match")
    for matrix, other in (a, b), (b, a):
        vectors = hint(other.size // max(a.shape[-1], 1))
        is_large = math.prod(map(hint, matrix.shape)) >= _LARGE * max(vectors, 1)
        if is_large and vectors < _FEW and not trace.allocates(matrix):
            raise Declined("BLAS reads a large matrix as quickly")
    gain, made = trace.gain, trace.record(rule, a, b)
    # BLAS is as quick with the terms themselves.
    trace.gain = gain
    trace.count("copy")
    return made


def _multiplied(a: Tensor, b: Tensor) -> Any:
    """A product. With a vector it is a sum, so that a factor need not reach memory."""
    if b.ndim == 1:
        terms, axis = a * b, -1
    elif a.ndim == 1:
        terms, axis = a[:, None] * b, -2
    elif b.shape[-1] == 1:
        terms = a * b[..., None, :, 0]
        return functions.sum(terms, -1, keepdims=True, dtype=terms.dtype)
    elif math.prod(map(hint, (*a.shape, b.shape[-1]))) < _TILED_TERMS:
        terms, axis = a[..., None] * b[..., None, :, :], -2
    else:
        return functions.matmul(a, b)
    return functions.sum(terms, axis, dtype=terms.dtype)


def _where(rule: Rule, trace: ArrayRecorder, /, *args: Any, **kwargs: Any) -> Any:
    if len(args) != 3:
        raise Declined("the size of its result depends on values")
    return ufuncs.elementwise(rule, trace, *args, **kwargs)


def _clip(rule: Rule, trace: ArrayRecorder, /, *args: Any, **kwargs: Any) -> Any:
    if type(args[0]) is not Tensor:
        raise Declined
    if (dtype := dtype_of(args[0])).kind in "iu":
        low, high = dtypes.from_numpy(dtype).limits
        bounds = *args[1:], *kwargs.values()
        is_beyond = any(x.__class__ is int and not low < x < high for x in bounds)
        if is_beyond and not all(x.__class__ is int for x in bounds):
            raise Declined("NumPy drops a bound that its array's dtype cannot pass")
    return ufuncs.elementwise(rule, trace, *args, **kwargs)


def _roll(trace: ArrayRecorder, /, *args: Any, **kwargs: Any) -> Any:
    given = (trace.integers.get(id(arg), arg) for arg in args)
    return _of_array(_ROLL, trace, *given, **kwargs)


def _rolled(a: Tensor, shift: Any, axis: Any = None) -> Any:
    """np.roll as a gather, which needs no memory of its own in a stencil."""
    shifts = as_integers(shift)
    if axis is None:
        return _rolled(a.reshape(-1), sum(shifts), 0).reshape(a.shape)
    for which, named in np.broadcast(range(len(shifts)), as_integers(axis)):
        (at,) = as_axes(named, a.shape)
        if first := -(shifts[which] % a.shape[at]):
            positions = ranges.arange(first, first + a.shape[at], device=CPU)
            a = selecting.take(a, positions, at)
    return a


def _query(function: Any, trace: ArrayRecorder, /, *args: Any, **kwargs: Any) -> Any:
    return query(function, *args, **kwargs)


def _size(rule: Rule, trace: ArrayRecorder, /, *args: Any, **kwargs: Any) -> Any:
    if type(args[0]) is not Tensor:
        raise Declined
    return rule.on_tensors(*args, **kwargs)


_ROLL = replace(TABLE[np.roll], on_tensors=_rolled)
_DOT, _MATMUL = Rule(np.dot, _multiplied), Rule(np.matmul, _multiplied)
_SQUEEZES = np.squeeze, np.ndarray.squeeze
_LENGTH = Rule(len, lambda x: x.shape[0])
_QUERIES = np.can_cast, np.iscomplexobj, np.isrealobj, np.result_type

_BY_CATEGORY: dict[Category, Callable[..., Any]] = {
    "ufunc": ufuncs.elementwise,
    "choice": ufuncs.elementwise,
    "elementwise": ufuncs.elementwise,
    "outer": _outer,
    "reduction": _reduction,
    "stencil": _of_array,
    "copy": _plainly,
    "conversion": creation.conversion,
    "fill": creation.filled,
    "scatter": scatters.at,
    "view": indexing.view,
    "reshape": indexing.view,
}
_BY_FUNCTION: dict[Any, Handler] = {
    **ufuncs.OPERATORS,
    **dict.fromkeys([np.dot, np.ndarray.dot], partial(_product, _DOT)),
    **dict.fromkeys([np.matmul, operator.matmul], partial(_product, _MATMUL)),
    **{clip: partial(_clip, TABLE[clip]) for clip in (np.clip, np.ndarray.clip)},
    **{part: partial(indexing.part, TABLE[part]) for part in (np.real, np.imag)},
    **{x: partial(indexing.squeeze, TABLE[x]) for x in _SQUEEZES},
    **{x: partial(_plainly, TABLE[x]) for x in (np.cross, np.select, np.trace)},
    **{x: partial(_size, TABLE[x]) for x in (np.ndim, np.shape, np.size)},
    **{x: partial(_query, x) for x in _QUERIES},
    **indexing.ATTRIBUTES,
    len: partial(_size, _LENGTH),
    np.arange: creation.arange,
    np.bincount: scatters.bincount,
    np.copyto: writes.copy_to,
    np.eye: creation.eye,
    np.fill_diagonal: writes.fill_diagonal,
    np.linspace: creation.linspace,
    np.meshgrid: creation.meshgrid,
    np.ndarray.fill: writes.fill,
    np.roll: _roll,
    np.where: partial(_where, rule_of(np.where)),
    operator.getitem: indexing.get_items,
    operator.setitem: writes.set_items,
}
