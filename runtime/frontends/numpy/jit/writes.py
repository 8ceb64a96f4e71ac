"""Writes: assignments, in-place operators, and `out=`."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ....arrays.tensor import Tensor
from ....core.host import HostArray
from ....core.overlap import overlaps_itself
from ....tracing.indexing import store_where
from ....tracing.recorder import recording
from ... import viewing
from ..translations import Rule, rule_of
from .indexing import is_basic, is_whole_axis
from .lazy_graph import LazyGraph
from .operations import NUMBERS, Declined, TooSmall
from .recording import Args, Keywords, Thunk, record, returning
from .values import LazyArray, is_array, meta_of, resolved

WHERE = rule_of(np.where)
_FIT = Rule(
    lambda x, shape, dtype: np.array(x, dtype, ndmin=len(shape)),
    lambda x, shape, dtype: viewing.broadcast_to(x, shape),
    "conversion",
)


def _stored_where(mask: Tensor, value: Tensor, target: Tensor) -> Tensor:
    """Records a masked store. Storing its result in the target then costs nothing."""
    store_where(recording(), target, viewing.broadcast_to(mask, target.shape), value)
    return target


_STORE_WHERE = replace(WHERE, on_tensors=_stored_where)


def write(graph: LazyGraph, target: Any, value: Any, where: Any = True) -> Thunk:
    """Writes a value into an array, as a ufunc writes its result."""
    if not is_array(target := resolved(target)):
        raise Declined(f"it writes a {type(target).__name__}")
    if not np.can_cast(meta_of(value).dtype, meta_of(target).dtype, "same_kind"):
        raise Declined("the result does not fit its destination")
    if where is not True and meta_of(value).dtype != meta_of(target).dtype:
        raise Declined("NumPy may convert the elements that `where` leaves, too")
    return assign_where(graph, target, value, resolved(where))


def assign_where(graph: LazyGraph, target: Any, value: Any, mask: Any) -> Thunk:
    if mask is not True:
        return _masked(graph, target, _fitted(graph, value, target), mask)
    return _overwrite(graph, target, value)


def set_items(graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    owner, key, value = args
    if not is_array(owner):
        raise TooSmall
    if is_array(key) and type(value) in NUMBERS:
        return _fill(graph, owner, key, value)
    is_whole = key is ... or is_whole_axis(key)
    if type(owner) is LazyArray and is_whole and is_array(value):
        return _overwrite(graph, owner, value)
    if not is_basic(key):
        raise Declined("it writes where arrays say")
    if type(value) is not LazyArray:
        raise TooSmall  # a plain copy, which NumPy does as well
    try:
        target = graph.materialize(owner)[key]
    except (IndexError, TypeError, ValueError):
        raise Declined("the index is wrong") from None
    if type(target) is not np.ndarray:
        raise Declined("it writes one element")
    return _overwrite(graph, target, value)


def copy_to(graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    if len(args) != 2 or kwargs.keys() - {"where"} or not is_array(args[0]):
        raise Declined
    target, value = args
    where = resolved(kwargs.get("where", True))
    if is_array(value) and (where is not True or LazyArray in map(type, args)):
        work = write(graph, target, _fitted(graph, value, value, False), where)
    elif type(value) in NUMBERS and where is not True:
        value = _number_for(target, value, np.copyto)
        work = _masked(graph, target, value, where)
    else:
        raise TooSmall
    return lambda: (work(), None)[1]


def _fill(graph: LazyGraph, target: Any, mask: Any, number: Any) -> Thunk:
    shape, leading = meta_of(target).shape, meta_of(mask).shape
    if not leading or leading != shape:
        raise Declined("its index is no mask of the array's shape")
    value = _number_for(target, number, lambda cell, x: cell.__setitem__(np.True_, x))
    return _masked(graph, target, value, mask)


def _number_for(target: Any, number: Any, assign: Any) -> Any:
    """A number as a 0-d array of the target's dtype, converted as `assign` does."""
    cell = np.empty((), meta_of(target).dtype)
    try:
        assign(cell, number)
    except (ArithmeticError, TypeError, ValueError, Warning):
        raise Declined("a number does not fit") from None
    return cell


def _masked(graph: LazyGraph, target: Any, value: Any, mask: Any) -> Thunk:
    if not is_array(mask) or meta_of(mask).dtype != bool:
        raise Declined("it writes where an array says that is no mask")
    if _is_unshared(target):
        merged = record(graph, WHERE, [mask, value, target])
        return _overwrite(graph, target, merged)
    if not meta_of(target).shape:
        raise Declined("it writes one element")
    array = graph.materialize(target)
    term = record(graph, _STORE_WHERE, [mask, value, array]).term
    return partial(graph.store, term, _writable(array))


def _fitted(graph: LazyGraph, value: Any, like: Any, even_if_small: bool = True) -> Any:
    """A new lazy array of a value, broadcast and converted as a write into `like` would."""
    shape, _, dtype = meta_of(like)
    return record(graph, _FIT, [value, shape, dtype], even_if_small=even_if_small)


def _overwrite(graph: LazyGraph, target: Any, value: Any) -> Thunk:
    """Writes a whole array. The term is a new one, so it comes last, and no other array has it."""
    term = _fitted(graph, value, target).term
    if _is_unshared(target):
        target.term, target.make = term, None
        return returning(target)
    return partial(graph.store, term, _writable(graph.materialize(target)))


def _is_unshared(target: Any) -> bool:
    """Whether an array has no memory yet and no views, so that a write need only give it another term."""
    return type(target) is LazyArray and not (target.parent or target.has_views)


def _writable(array: HostArray) -> HostArray:
    if overlaps_itself(meta_of(array).layout()) or not array.flags.writeable:
        raise Declined("its destination is read-only, or overlaps itself")
    return array
