"""Whether to defer a call that has a rule. Most handlers serve a whole category of rules."""

import operator
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from lanefuse.generated import functions
from lanefuse.generated.ops import CUMPROD_OP, PROD_OP

from ....arrays.tensor import Tensor
from ....backends.devices import CPU
from ....core import dtypes
from ....core.layout import as_axes, as_integers
from ... import ranges, selecting
from ..translations import TABLE, Category, Rule, is_hashable, translation_of
from . import indexing, making, ufuncs, writes
from .backlog import Backlog
from .operations import Declined
from .recording import Args, Handler, Keywords, Thunk, TooSmall, finished, record
from .values import Bundle, Deferred, deferred_in, form_of, is_array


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


def _of_array(rule: Rule, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    if not args or not is_array(args[0]):
        raise TooSmall
    return finished(backlog, record(backlog, rule, args, kwargs))


def _copy(rule: Rule, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    if not deferred_in(args[:1]):
        raise TooSmall  # a plain copy, which NumPy does as well
    if type(args[0]) is Bundle and not all(map(is_array, args[0].items)):
        raise Declined
    return finished(backlog, record(backlog, rule, args, kwargs))


def _conversion(rule: Rule, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    return _of_array(making.as_cast(rule), backlog, args, kwargs)


def _reduction(rule: Rule, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    ddof = kwargs.get("ddof", 0)
    if args[2:] or type(ddof) is not int or ddof > 1 or "correction" in kwargs:
        raise Declined
    if rule.op in (PROD_OP, CUMPROD_OP) and args and is_array(args[0]):  # noqa: SIM102
        if form_of(args[0]).dtype.kind in "fc" or "dtype" in kwargs:
            raise Declined("a product's overflow depends on the order of its factors")
    return _of_array(rule, backlog, args, kwargs)


def _outer(rule: Any, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    """Its operands reach memory first, as each of their elements is read many times."""
    handler = handler_for(rule.function.__self__)
    if not handler or kwargs or len(args) != 2 or not all(map(is_array, args)):
        raise Declined
    a, b = map(backlog.real, args)
    return handler(backlog, (a[(..., *[None] * b.ndim)], b), {})


def _product(backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    """One with a vector is a sum, so a deferred factor need not reach memory."""
    if kwargs or len(args) != 2 or not all(map(is_array, args)):
        raise Declined
    a, b = (form_of(each).shape for each in args)
    is_column = a and b in (a[-1:], (a[-1], 1))
    is_row = len(b) == 2 and a == b[:1]
    larger = args[1:] if is_row else args if a == b else args[:1]
    if not (is_column or is_row) or Deferred not in map(type, larger):
        raise Declined("BLAS multiplies matrices, and arrays that are in memory")
    return finished(backlog, record(backlog, _PRODUCT, args))


def _with_vector(a: Tensor, b: Tensor) -> Any:
    is_row = a.ndim < b.ndim
    terms = a[:, None] * b if is_row else a * b.reshape(-1)
    keepdims = b.ndim == 2 and not is_row
    return functions.sum(
        terms, 0 if is_row else -1, keepdims=keepdims, dtype=terms.dtype
    )


def _where(rule: Rule, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    if len(args) != 3:
        raise Declined("the size of its result depends on values")
    if not is_array(args[0]):
        raise TooSmall
    return ufuncs.elementwise(rule, backlog, args, kwargs)


def _select(rule: Rule, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    return finished(backlog, record(backlog, rule, args, kwargs))


def _clip(rule: Rule, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    if args and is_array(args[0]) and (dtype := form_of(args[0]).dtype).kind in "iu":
        low, high = dtypes.from_numpy(dtype).limits
        bounds = *args[1:], *kwargs.values()
        is_beyond = any(type(x) is int and not low < x < high for x in bounds)
        if is_beyond and not all(type(x) is int for x in bounds):
            raise Declined("NumPy drops a bound that its array's dtype cannot pass")
    return ufuncs.elementwise(rule, backlog, args, kwargs)


def _roll(a: Tensor, shift: Any, axis: Any = None) -> Any:
    """As a gather, which needs no memory of its own in a stencil."""
    if axis is None:
        return _roll(a.reshape(-1), sum(as_integers(shift)), 0).reshape(a.shape)
    for distance, given in np.broadcast(as_integers(shift), as_integers(axis)):
        (at,) = as_axes(given, a.shape)
        first = -(int(distance) % a.shape[at])
        a = selecting.take(a, ranges.arange(first, first + a.shape[at], device=CPU), at)
    return a


_PRODUCT = Rule(np.matmul, _with_vector)

_BY_CATEGORY: dict[Category, Callable[[Rule, Backlog, Args, Keywords], Thunk]] = {
    "ufunc": ufuncs.elementwise,
    "choice": ufuncs.elementwise,
    "elementwise": ufuncs.elementwise,
    "outer": _outer,
    "reduction": _reduction,
    "stencil": _of_array,
    "copy": _copy,
    "conversion": _conversion,
    "fill": making.filled,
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
    np.meshgrid: making.meshgrid,
    np.roll: partial(_of_array, replace(TABLE[np.roll], on_tensors=_roll)),
    np.select: partial(_select, TABLE[np.select]),
    np.where: partial(_where, TABLE[np.where]),
    operator.getitem: indexing.get_items,
    operator.setitem: writes.set_items,
}
