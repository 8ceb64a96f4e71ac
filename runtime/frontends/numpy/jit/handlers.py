"""Whether to defer a call that has a rule. Most handlers serve a whole category of rules."""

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
from ... import ranges, selecting
from ..translations import TABLE, Category, Rule, is_hashable, translation_of
from . import creation, indexing, ufuncs, writes
from .lazy_graph import LazyGraph
from .operations import Declined, TooSmall
from .recording import Args, Handler, Keywords, Thunk, as_result, record
from .values import LazyArray, LazySequence, is_array, lazy_arrays_in, meta_of


def handler_for(function: Any) -> Handler | None:
    if not is_hashable(function):
        return None
    if handler := _BY_FUNCTION.get(function):
        return handler
    if (rule := translation_of(function)) and rule.category in _BY_CATEGORY:
        return partial(_BY_CATEGORY[rule.category], rule)
    return None


def is_elementwise(function: Any, operands: int) -> bool:
    """Whether a function that has a handler works on each element of so many operands."""
    if type(function) is np.ufunc:
        return operands == function.nin and not function.signature
    return function in ufuncs.OPERATORS


def _defer(rule: Rule, graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    return as_result(graph, record(graph, rule, args, kwargs))


def _of_array(rule: Rule, graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    if not args or not is_array(args[0]):
        raise TooSmall
    return _defer(rule, graph, args, kwargs)


def _copy(rule: Rule, graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    if not lazy_arrays_in(args[:1]):
        raise TooSmall  # a plain copy, which NumPy does as well
    if type(args[0]) is LazySequence and not all(map(is_array, args[0].items)):
        raise Declined
    return _defer(rule, graph, args, kwargs)


def _conversion(rule: Rule, graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    return _of_array(creation.as_cast(rule), graph, args, kwargs)


def _reduction(rule: Rule, graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    ddof = kwargs.get("ddof", 0)
    if args[2:] or type(ddof) is not int or ddof > 1 or "correction" in kwargs:
        raise Declined
    multiplies = rule.op and rule.op.reducer and rule.op.reducer.identity == 1
    is_inexact = args and is_array(args[0]) and meta_of(args[0]).dtype.kind in "fc"
    if multiplies and (is_inexact or "dtype" in kwargs):
        raise Declined("a product's overflow depends on the order of its factors")
    return _of_array(rule, graph, args, kwargs)


def _outer(rule: Any, graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    """Records a ufunc's `outer`. Its operands reach memory first, being read many times."""
    handler = handler_for(rule.function.__self__)
    if not handler or kwargs or len(args) != 2 or not all(map(is_array, args)):
        raise Declined
    a, b = map(graph.materialize, args)
    return handler(graph, (a[(..., *[None] * b.ndim)], b), {})


def _product(graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    """Records a product with a vector as a sum, so that a lazy factor need not reach memory."""
    if kwargs or len(args) != 2 or not all(map(is_array, args)):
        raise Declined
    a, b = (meta_of(factor).shape for factor in args)
    is_column = a and b in (a[-1:], (a[-1], 1))
    is_row = len(b) == 2 and a == b[:1]
    larger = args[1:] if is_row else args if a == b else args[:1]
    if not (is_column or is_row) or LazyArray not in map(type, larger):
        raise Declined("BLAS multiplies matrices, and arrays that are in memory")
    return _defer(_PRODUCT, graph, args, {})


def _with_vector(a: Tensor, b: Tensor) -> Any:
    is_row = a.ndim < b.ndim
    terms = a[:, None] * b if is_row else a * b.reshape(-1)
    axis, keepdims = (0, False) if is_row else (-1, b.ndim == 2)
    return functions.sum(terms, axis, keepdims=keepdims, dtype=terms.dtype)


def _where(rule: Rule, graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    if len(args) != 3:
        raise Declined("the size of its result depends on values")
    if not is_array(args[0]):
        raise TooSmall
    return ufuncs.elementwise(rule, graph, args, kwargs)


def _clip(rule: Rule, graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    if args and is_array(args[0]) and (dtype := meta_of(args[0]).dtype).kind in "iu":
        low, high = dtypes.from_numpy(dtype).limits
        bounds = *args[1:], *kwargs.values()
        is_beyond = any(type(x) is int and not low < x < high for x in bounds)
        if is_beyond and not all(type(x) is int for x in bounds):
            raise Declined("NumPy drops a bound that its array's dtype cannot pass")
    return ufuncs.elementwise(rule, graph, args, kwargs)


def _roll(a: Tensor, shift: Any, axis: Any = None) -> Any:
    """np.roll as a gather, which needs no memory of its own in a stencil."""
    if axis is None:
        return _roll(a.reshape(-1), sum(as_integers(shift)), 0).reshape(a.shape)
    for distance, named in np.broadcast(as_integers(shift), as_integers(axis)):
        (at,) = as_axes(named, a.shape)
        first = -(int(distance) % a.shape[at])
        a = selecting.take(a, ranges.arange(first, first + a.shape[at], device=CPU), at)
    return a


_PRODUCT = Rule(np.matmul, _with_vector)

_BY_CATEGORY: dict[Category, Callable[[Rule, LazyGraph, Args, Keywords], Thunk]] = {
    "ufunc": ufuncs.elementwise,
    "choice": ufuncs.elementwise,
    "elementwise": ufuncs.elementwise,
    "outer": _outer,
    "reduction": _reduction,
    "stencil": _of_array,
    "copy": _copy,
    "conversion": _conversion,
    "fill": creation.filled,
    "view": indexing.view,
    "reshape": indexing.reshape,
}
_BY_FUNCTION: dict[Any, Handler] = {
    **ufuncs.OPERATORS,
    **dict.fromkeys([np.dot, np.ndarray.dot, np.matmul, operator.matmul], _product),
    **{clip: partial(_clip, TABLE[clip]) for clip in (np.clip, np.ndarray.clip)},
    **{part: partial(indexing.part, TABLE[part]) for part in (np.real, np.imag)},
    **indexing.ATTRIBUTES,
    np.copyto: writes.copy_to,
    np.meshgrid: creation.meshgrid,
    np.roll: partial(_of_array, replace(TABLE[np.roll], on_tensors=_roll)),
    np.select: partial(_defer, TABLE[np.select]),
    np.where: partial(_where, writes.WHERE),
    operator.getitem: indexing.get_items,
    operator.setitem: writes.set_items,
}
