"""Writes: assignments, in-place operators, and `out=`."""

from typing import Any

import numpy as np

from ....arrays.tensor import Tensor, view_of
from ....backends.devices import CPU
from ....core.symbols import Symbol, hint, specialised
from ....tracing.indexing import store_where
from ... import creation, viewing
from ..composites import convert, diagonal
from ..translations import TABLE
from .indexing import as_key, check_mask, is_basic
from .operations import (
    ArrayRecorder,
    Declined,
    check_filled,
    dtype_of,
    is_array,
    is_number,
)
from .scatters import scatter


def write(trace: ArrayRecorder, target: Any, value: Any, where: Any = True) -> Any:
    """Writes a value into an array, as a ufunc writes its result."""
    if not is_array(target):
        raise Declined(f"it writes a {type(target).__name__}")
    if not np.can_cast(dtype_of(value), dtype_of(target), "same_kind"):
        raise Declined("the result does not fit its destination")
    if where is not True and dtype_of(value) != dtype_of(target):
        raise Declined("NumPy may convert the elements that `where` leaves, too")
    if value.ndim > target.ndim:
        raise Declined("the result does not fit its destination")
    assign(trace, target, target, value, where)
    return target


def assign(
    trace: ArrayRecorder, base: Tensor, target: Tensor, value: Any, mask: Any = True
) -> None:
    """Writes a value into a view of `base`, where the mask selects."""
    trace.note_write(base, target)
    value = _converted(value, target)
    if mask is True:
        target[...] = value
    elif not is_array(mask) or dtype_of(mask) != np.bool_ or not target.ndim:
        raise Declined("it writes where an array says that is no mask")
    else:
        if type(value) is not Tensor:
            value = creation.full((), value, target.dtype, CPU)
        store_where(trace, target, viewing.broadcast_to(mask, target.shape), value)
    trace.count("view" if mask is True else "copy")


def set_items(trace: ArrayRecorder, owner: Any, key: Any, value: Any, /) -> None:
    if not is_array(owner):
        raise Declined(f"it writes a {type(owner).__name__}")
    if is_array(key) and is_number(value) and dtype_of(key) == np.bool_:
        check_mask(key, owner.shape)
        mask = view_of(key, (..., *[None] * (owner.ndim - key.ndim)))
        return assign(trace, owner, owner, value, mask)
    if not is_basic(key := as_key(trace, key)):
        return scatter(trace, owner, key, _converted(value, owner))
    check_filled((target := view_of(owner, key)).shape)
    if type(value) in (list, tuple) and dtype_of(target).kind in "fc":
        value = trace.record(TABLE[np.array], value)
    if type(value) is Tensor and value.ndim > target.ndim:
        raise Declined("its value has more axes than its destination")
    return assign(trace, owner, target, value)


def copy_to(
    trace: ArrayRecorder, target: Any, value: Any, /, *, where: Any = True
) -> None:
    if not is_array(target):
        raise Declined
    if type(value) is Tensor:
        write(trace, target, value, where)
    else:
        np.copyto(np.empty((), dtype_of(target)), hint(value))  # which may refuse it
        assign(trace, target, target, value, where)


def fill(trace: ArrayRecorder, target: Any, value: Any, /) -> None:
    if not is_number(value):
        raise Declined
    set_items(trace, target, ..., value)


def fill_diagonal(trace: ArrayRecorder, target: Any, value: Any, /) -> None:
    is_matrix = is_array(target) and target.ndim == 2
    if not (is_matrix and dtype_of(target).kind == "f" and is_number(value)):
        raise Declined
    assign(trace, target, diagonal(target), value)


def check_conversion(source: np.dtype[Any], target: np.dtype[Any]) -> None:
    if source.kind == "f" and target.kind == "u" and target.itemsize > 2:
        raise Declined(f"NumPy's conversion from floats to {target} varies")


def check_scalar(source: np.dtype[Any], target: np.dtype[Any]) -> None:
    if target.kind in "iu" and not np.can_cast(source, target):
        raise Declined(f"NumPy checks whether a scalar fits in {target}")


def _converted(value: Any, target: Tensor) -> Any:
    """A value in the target's dtype, converted as an assignment does."""
    dtype = dtype_of(target)
    if type(value) is Tensor:
        source = dtype_of(value)
        if not value.ndim:
            check_scalar(source, dtype)
        check_conversion(source, dtype)
        return convert(value, target.dtype)
    if not is_number(value):
        raise Declined(f"it is given a {type(value).__name__}")
    is_alike = dtype.kind in "fc" or dtype.kind != "b" and isinstance(value, int)
    if type(value) is Symbol and is_alike:
        return value
    cell = np.empty(1, dtype)
    cell[0] = specialised(value)
    return cell.item()
