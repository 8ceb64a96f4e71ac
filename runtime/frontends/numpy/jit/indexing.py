"""Views and gathers."""

import operator
from functools import partial
from types import EllipsisType, NoneType
from typing import Any

import numpy as np

from ....arrays import interop
from ....arrays.tensor import Tensor, parts_of
from ....backends.devices import CPU
from ... import creation
from ..translations import TABLE, Rule
from .operations import (
    Args,
    ArrayRecorder,
    Declined,
    Keywords,
    dtype_of,
    is_array,
)

GETTERS = {name: operator.attrgetter(name) for name in ("T", "mT", "real", "imag")}

_BASIC = {NoneType, EllipsisType, int, slice}
_GATHER = Rule(operator.getitem, operator.getitem, "copy")


def as_key(trace: ArrayRecorder, key: Any) -> tuple[Any, ...]:
    """An index as a tuple, with a symbol in place of each of NumPy's integers that has one."""

    def plain(item: Any) -> Any:
        if type(item) is slice:
            return slice(*map(plain, (item.start, item.stop, item.step)))
        if isinstance(item, np.integer):
            return int(item)
        return trace.integers.get(id(item), item)

    return tuple(map(plain, key if type(key) is tuple else [key]))


def is_basic(key: tuple[Any, ...]) -> bool:
    """Whether a key selects a view, or one element."""
    return all(item.__class__ in _BASIC for item in key)


def get_items(trace: ArrayRecorder, args: Args, kwargs: Keywords) -> Any:
    owner, key = args[0], as_key(trace, args[1])
    if not is_array(owner):
        raise Declined(f"it indexes a {type(owner).__name__} by an array")
    if is_basic(key):
        return trace.view_of(owner, owner[key])
    lists = (type(item) is list for item in key)
    key = tuple(
        trace.record(TABLE[np.array], [item]) if is_list else item
        for item, is_list in zip(key, lists, strict=True)
    )
    arrays = [item for item in key if type(item) is Tensor]
    if any(dtype_of(array).kind not in "iu" for array in arrays):
        raise Declined("the size of its result depends on a mask's values")
    if not all(type(x) is Tensor or type(x) is slice and x == slice(None) for x in key):
        raise Declined("its index mixes arrays with numbers or slices")
    if not any(array.ndim for array in arrays) and len(arrays) != owner.ndim:
        raise Declined("the place of its view depends on an array's values")
    trace.note_lookup(made := trace.record(_GATHER, (owner, key)))
    return made


def expect_false(trace: ArrayRecorder, condition: Tensor) -> None:
    """Has a replay start over as written if a bool is true, by making that a bad index."""
    table = creation.zeros(1, np.int8, CPU)
    trace.note_lookup(table[condition.astype(np.int64)[None]])


def view(rule: Rule, trace: ArrayRecorder, args: Args, kwargs: Keywords) -> Any:
    if not args or not is_array(base := args[0]):
        raise Declined
    if any(map(is_array, (*args[1:], *kwargs.values()))):
        raise Declined("it is given a second array")
    if rule.category == "reshape" and kwargs:
        raise Declined(f"{min(kwargs)}= is not fused")
    made = rule.on_tensors(base, *_plain(trace, args[1:]), **kwargs)
    if not made.ndim or not base.ndim:
        raise Declined("it gives no view of several elements")
    made = made[...]  # which is another object, as NumPy's is
    if parts_of(made)[0] is not parts_of(base)[0]:
        return trace.laid_out(made, [*range(made.ndim)])
    if rule.function is np.broadcast_to:
        trace.read_only.add(trace.hold(made))
    return trace.view_of(base, made)


def squeeze(rule: Rule, trace: ArrayRecorder, args: Args, kwargs: Keywords) -> Any:
    made = view(rule, trace, args, kwargs)
    return args[0] if made.ndim == args[0].ndim else made


def part(rule: Rule, trace: ArrayRecorder, args: Args, kwargs: Keywords) -> Any:
    """Records a view of an array's real or imaginary parts."""
    (x,) = args
    if dtype_of(x).kind != "c":
        if rule.function in (np.imag, GETTERS["imag"]):
            raise Declined("a real array has no imaginary parts to view")
        return x
    return (
        trace.record(rule, args)
        if interop.is_scalar(x)
        else view(rule, trace, args, kwargs)
    )


def _plain(trace: ArrayRecorder, sizes: Args) -> list[Any]:
    return [
        as_key(trace, x) if type(x) is tuple else as_key(trace, x)[0] for x in sizes
    ]


ATTRIBUTES = {
    getter: partial(view if name.endswith("T") else part, Rule(getter, getter, "view"))
    for name, getter in GETTERS.items()
}
