"""Writes through arrays of indices: assignments, `ufunc.at` and `bincount`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lanefuse.generated import functions
from lanefuse.generated.ops import ADD_OP

from ....arrays.tensor import Tensor, layout_of
from ....backends.devices import CPU
from ....core.dtypes import float64, int64
from ....core.symbols import Symbol
from ... import creation, selecting
from . import costs, indexing
from .metadata import ArrayMeta
from .operations import ArrayRecorder, Declined, dtype_of, is_array

Write = Callable[[Tensor, Any, Any], None]

# Each gives the same whether it rounds once, or goes through a wider dtype as NumPy's `at` may.
_EXACT = np.add, np.subtract, np.multiply, np.maximum, np.minimum


def scatter(
    trace: ArrayRecorder,
    owner: Tensor,
    key: tuple[Any, ...],
    value: Any,
    write: Write = Tensor.__setitem__,
) -> None:
    """Records a write that, like NumPy's, changes nothing of the caller's if any index is bad."""
    owner, key = indexing.as_lookup(trace, owner, key)
    arrays = [x for x in (*key, value) if type(x) is Tensor]
    if not all(x.size for x in (owner, *arrays)):
        raise Declined("an array is empty")
    for order in (ArrayMeta.of(layout_of(x)).order for x in arrays):
        if order != sorted(order, reverse=True):
            raise Declined("NumPy takes transposed indices in an order of its own")
    is_checked = indexing.note_indices(trace, owner, key)
    if is_checked and not trace.allocates(owner):
        key = _all_or_none(trace, owner, key)
    trace.note_write(owner, owner, is_last=is_checked)
    write(owner, key, value)
    if is_checked and trace.allocates(owner):
        trace.keep(owner)
    trace.count("ufunc", is_quicker=False)
    trace.gain += costs.of_scattering(arrays[0].size, owner.ndim)


def at(rule: Any, trace: ArrayRecorder, owner: Any, key: Any, value: Any, /) -> None:
    if rule.function.__self__ not in _EXACT:
        raise Declined
    if not is_array(owner) or (dtype := dtype_of(owner)).kind not in "iuf":
        raise Declined
    # Even Python's numbers have a dtype here.
    if not np.can_cast(given := dtype_of(value), dtype):
        is_number = type(value) not in (Tensor, Symbol)
        is_alike = is_number and np.can_cast(given, dtype, "same_kind")
        value = np.array(value).item() if is_alike else value
        if not (is_alike and value == dtype.type(value).item()):
            raise Declined("its values are wider than its array")
    scatter(trace, owner, indexing.as_key(trace, key), value, rule.on_tensors)


def bincount(
    trace: ArrayRecorder, x: Any, /, weights: Any = None, minlength: Any = 0
) -> Any:
    """Takes `minlength` for the length. A replay that finds an element beyond it starts over."""
    (length,) = indexing.as_key(trace, minlength)
    if length.__class__ is not int or length < 1 or not trace.may_speculate:
        raise Declined("the size of its result depends on values, past any minlength")
    if not is_array(x) or x.ndim != 1 or not np.can_cast(dtype_of(x), np.int64):
        raise Declined
    terms, dtype = 1, int64
    if weights is not None:
        is_real = is_array(weights) and dtype_of(weights).kind != "c"
        if not is_real or weights.shape != x.shape:
            raise Declined
        terms, dtype = weights.astype(float64), float64
    bins = x.astype(np.int64)
    totals = trace.laid_out(creation.zeros(length, dtype, CPU), [0])
    scatter(trace, totals, (functions.where(bins < 0, length, bins),), terms, _add)
    return totals


def _add(totals: Tensor, key: Any, terms: Any) -> None:
    selecting.set_items(totals, key, terms, ADD_OP)


def _all_or_none(
    trace: ArrayRecorder, owner: Tensor, key: tuple[Any, ...]
) -> tuple[Any, ...]:
    """The key, with every index out of range if one is, here or earlier in the trace."""
    axis = [*map(type, key)].index(Tensor)
    first = key[axis].astype(np.int64)
    for indices, size in trace.lookups:
        wide = indices.astype(np.int64)
        is_good = functions.all((wide >= -size) & (wide < size))
        first = functions.where(is_good, first, owner.shape[axis])
    return *key[:axis], first, *key[axis + 1 :]
