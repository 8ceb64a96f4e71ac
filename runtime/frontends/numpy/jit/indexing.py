"""Views of lazy arrays, and gathers."""

import operator
from functools import partial
from types import EllipsisType, NoneType
from typing import Any

import numpy as np

from ..translations import Rule
from .lazy_graph import LazyGraph
from .operations import Declined, TooSmall
from .recording import Args, Keywords, Thunk, record, returning
from .values import LazyArray, is_array, meta_of, opened

GETTERS = {name: operator.attrgetter(name) for name in ("T", "mT", "real", "imag")}

_BASIC = {NoneType, EllipsisType, int, slice}
_SLICE = Rule(operator.getitem, operator.getitem, "view")
_GATHER = Rule(operator.getitem, operator.getitem)


def is_basic(key: Any) -> bool:
    """Whether a key selects a view, or one element."""
    items = key if type(key) is tuple else [key]
    return all(type(item) in _BASIC or isinstance(item, np.integer) for item in items)


def is_whole_axis(item: Any) -> bool:
    return type(item) is slice and item.start is item.stop is item.step is None


def get_items(graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    owner, key = args
    if not is_array(owner):
        raise TooSmall
    if is_basic(key):
        return view(_SLICE, graph, args, kwargs)
    for item in key if type(key := opened(key)) is tuple else [key]:
        is_integers = is_array(item) and meta_of(item).dtype.kind in "iu"
        if not (is_whole_axis(item) or is_integers and meta_of(item).shape):
            raise Declined(
                "its index is a mask, or mixes arrays with numbers or slices"
            )
    try:  # at once, since only the kernel can find a bad index
        return returning(graph.materialize(record(graph, _GATHER, args)))
    except IndexError:
        raise Declined("an index is out of range") from None


def view(rule: Rule, graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    if not args or type(args[0]) is not LazyArray:
        raise TooSmall
    if any(map(is_array, (*args[1:], *kwargs.values()))):
        raise Declined("it is given a second array")
    return returning(record(graph, rule, args, kwargs))


def reshape(rule: Rule, graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    """Records a reshape of an array in C order. In any other order it may be a copy."""
    is_lazy = args and type(x := args[0]) is LazyArray
    if is_lazy and (x.parent or x.meta.order != sorted(x.meta.order, reverse=True)):
        raise Declined("its array is a view, or is not in C order")
    if kwargs:
        raise Declined(f"{min(kwargs)}= is not fused")
    return view(rule, graph, args, kwargs)


def part(rule: Rule, graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    """Records a view of an array's real or imaginary parts."""
    if len(args) == 1 and type(x := args[0]) is LazyArray and x.meta.dtype.kind != "c":
        if rule.function in (np.imag, GETTERS["imag"]):
            raise Declined("a real array has no imaginary parts to view")
        return returning(x)
    return view(rule, graph, args, kwargs)


ATTRIBUTES = {
    getter: partial(view if name.endswith("T") else part, Rule(getter, getter, "view"))
    for name, getter in GETTERS.items()
}
