"""Views of deferred arrays, and gathers."""

import operator
from functools import partial
from typing import Any

import numpy as np

from ..translations import Rule
from .backlog import Backlog
from .operations import Declined
from .recording import Args, Keywords, Thunk, TooSmall, given, record
from .values import Bundle, Deferred, form_of, is_array, known

GETTERS = {name: operator.attrgetter(name) for name in ("T", "mT", "real", "imag")}

_SLICE = Rule(operator.getitem, operator.getitem, "view")
_GATHER = Rule(operator.getitem, operator.getitem)


def is_basic(key: Any) -> bool:
    """Whether it selects a view, or one element."""
    return all(
        each is None
        or each is ...
        or type(each) in (int, slice)
        or isinstance(each, np.integer)
        for each in (key if type(key) is tuple else [key])
    )


def get_items(backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    owner, key = args
    if not is_array(owner):
        raise TooSmall
    if is_basic(key):
        return view(_SLICE, backlog, args, kwargs)
    items = key.items if type(key) is Bundle else key
    for each in map(known, items if type(items) is tuple else [items]):
        is_whole = type(each) is slice and each.start is each.stop is each.step is None
        if not (
            is_whole
            or is_array(each)
            and form_of(each).shape
            and form_of(each).dtype.kind in "iu"
        ):
            raise Declined(
                "its index is a mask, or mixes arrays with numbers or slices"
            )
    try:  # at once, since only the kernel can find a bad index
        return given(backlog.real(record(backlog, _GATHER, args)))
    except IndexError:
        raise Declined("an index is out of range") from None


def view(rule: Rule, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    if not args or type(args[0]) is not Deferred:
        raise TooSmall
    if any(map(is_array, (*args[1:], *kwargs.values()))):
        raise Declined("it is given a second array")
    return given(record(backlog, rule, args, kwargs))


def reshape(rule: Rule, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    """In any other order it may be a copy."""
    is_deferred = args and type(x := args[0]) is Deferred
    if is_deferred and (x.parent or x.form.order != sorted(x.form.order, reverse=True)):
        raise Declined("its array is a view, or is not in C order")
    if kwargs:
        raise Declined(f"{min(kwargs)}= is not fused")
    return view(rule, backlog, args, kwargs)


def part(rule: Rule, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    if len(args) == 1 and type(x := args[0]) is Deferred and x.form.dtype.kind != "c":
        if rule.function in (np.imag, GETTERS["imag"]):
            raise Declined("a real array has no imaginary parts to view")
        return given(x)
    return view(rule, backlog, args, kwargs)


ATTRIBUTES = {
    getter: partial(
        part if name in ("real", "imag") else view, Rule(getter, getter, "view")
    )
    for name, getter in GETTERS.items()
}
