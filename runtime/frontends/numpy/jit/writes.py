"""Writes: assignments, in-place operators, and `out=`."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ....arrays.tensor import Tensor
from ....backends.devices import CPU
from ....core import dtypes
from ....core.host import HostArray
from ....core.layout import Layout
from ....core.overlap import overlaps_itself
from ....tracing.indexing import store_where
from ....tracing.recorder import recording
from ... import viewing
from ..translations import TABLE, Rule
from .backlog import Backlog
from .indexing import is_basic
from .operations import NUMBERS, Declined
from .recording import Args, Keywords, Thunk, TooSmall, given, record
from .values import Deferred, form_of, is_array, known

_WHERE = TABLE[np.where]
_FIT = Rule(
    lambda x, shape, dtype: np.array(x, dtype, ndmin=len(shape)),
    lambda x, shape, dtype: viewing.broadcast_to(x, shape),
    "conversion",
)


def _stored_where(mask: Tensor, value: Tensor, target: Tensor) -> Tensor:
    """The backlog goes on to store the result in the target, which then costs nothing."""
    store_where(recording(), target, viewing.broadcast_to(mask, target.shape), value)
    return target


_STORE_WHERE = replace(_WHERE, on_tensors=_stored_where)


def write(backlog: Backlog, target: Any, value: Any, where: Any = True) -> Thunk:
    """As a ufunc writes its result."""
    if not is_array(target := known(target)):
        raise Declined(f"it writes a {type(target).__name__}")
    if not np.can_cast(form_of(value).dtype, form_of(target).dtype, "same_kind"):
        raise Declined("the result does not fit its destination")
    if where is not True and form_of(value).dtype != form_of(target).dtype:
        raise Declined("NumPy may convert the elements that `where` leaves, too")
    return assign_where(backlog, target, value, known(where))


def assign_where(backlog: Backlog, target: Any, value: Any, mask: Any) -> Thunk:
    if mask is not True:
        return _masked(backlog, target, _fitted(backlog, value, target), mask)
    return _overwrite(backlog, target, value)


def set_items(backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    owner, key, value = args
    if not is_array(owner):
        raise TooSmall
    if is_array(key) and type(value) in NUMBERS:
        return _fill(backlog, owner, key, value)
    is_whole = (
        key is ... or type(key) is slice and key.start is key.stop is key.step is None
    )
    if type(owner) is Deferred and is_whole and is_array(value):
        return _overwrite(backlog, owner, value)
    if not is_basic(key):
        raise Declined("it writes where arrays say")
    if type(value) is not Deferred:
        raise TooSmall  # a plain copy, which NumPy does as well
    try:
        target = backlog.real(owner)[key]
    except (IndexError, TypeError, ValueError):
        raise Declined("the index is wrong") from None
    if type(target) is not np.ndarray:
        raise Declined("it writes one element")
    return _overwrite(backlog, target, value)


def copy_to(backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    if len(args) != 2 or kwargs.keys() - {"where"} or not is_array(args[0]):
        raise Declined
    target, value = args
    where = known(kwargs.get("where", True))
    if is_array(value) and (where is not True or Deferred in map(type, args)):
        work = write(
            backlog, target, record(backlog, _FIT, [value, *form_of(value)[::2]]), where
        )
    elif type(value) in NUMBERS and where is not True:
        value = _number_for(target, value, np.copyto)
        work = _masked(backlog, target, value, where)
    else:
        raise TooSmall
    return lambda: (work(), None)[1]


def _fill(backlog: Backlog, target: Any, mask: Any, number: Any) -> Thunk:
    shape, leading = form_of(target).shape, form_of(mask).shape
    if not leading or leading != shape:
        raise Declined("its index is no mask of the array's shape")
    value = _number_for(target, number, lambda cell, it: cell.__setitem__(np.True_, it))
    return _masked(backlog, target, value, mask)


def _number_for(target: Any, number: Any, assign: Any) -> Any:
    """As NumPy would convert it."""
    cell = np.empty((), form_of(target).dtype)
    try:
        assign(cell, number)
    except (ArithmeticError, TypeError, ValueError, Warning):
        raise Declined("a number does not fit") from None
    return cell


def _masked(backlog: Backlog, target: Any, value: Any, mask: Any) -> Thunk:
    if not is_array(mask) or form_of(mask).dtype != bool:
        raise Declined("it writes where an array says that is no mask")
    if _is_unseen(target):
        merged = record(backlog, _WHERE, [mask, value, target])
        return _overwrite(backlog, target, merged)
    if not form_of(target).shape:
        raise Declined("it writes one element")
    array = backlog.real(target)
    term = record(backlog, _STORE_WHERE, [mask, value, array]).term
    return partial(backlog.store, term, _writable(array))


def _fitted(backlog: Backlog, value: Any, target: Any) -> Deferred:
    shape, _, dtype = form_of(target)
    made: Deferred = record(backlog, _FIT, [value, shape, dtype], is_wanted=True)
    return made


def _overwrite(backlog: Backlog, target: Any, value: Any) -> Thunk:
    """The term is a new one, so it comes last, and no other array has it."""
    term = _fitted(backlog, value, target).term
    if _is_unseen(target):
        target.term, target.make = term, None
        return given(target)
    return partial(backlog.store, term, _writable(backlog.real(target)))


def _is_unseen(target: Any) -> bool:
    """Whether it has no memory yet and no views, so that a write need only give it another term."""
    return type(target) is Deferred and not (target.parent or target.has_views)


def _writable(array: HostArray) -> HostArray:
    layout = Layout(array.shape, array.strides, dtypes.from_numpy(array.dtype), CPU)
    if overlaps_itself(layout) or not array.flags.writeable:
        raise Declined("its destination is read-only, or overlaps itself")
    return array
