"""Views of deferred arrays, and gathers."""

import operator
from functools import partial
from typing import Any

import numpy as np

from ....arrays.tensor import Tensor
from .. import translations
from .backlog import Backlog
from .operations import Declined, Verb
from .recording import Args, Keywords, Rule, Thunk, TooSmall, given, record
from .values import Bundle, Deferred, form_of, is_array, known

GETTERS = {name: operator.attrgetter(name) for name in ("T", "mT", "real", "imag")}

_SLICE = Verb(operator.getitem, operator.getitem, is_view=True)
_GATHER = Verb(operator.getitem, operator.getitem)


def is_basic(key: Any) -> bool:
    """Whether it selects a view, or one element."""
    return all(
        each is None
        or each is ...
        or type(each) in (int, slice)
        or isinstance(each, np.integer)
        for each in (key if type(key) is tuple else [key])
    )


def _get_items(backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    owner, key = args
    if not is_array(owner):
        raise TooSmall
    if is_basic(key):
        return _view(_SLICE, backlog, args, kwargs)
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


def _view(verb: Verb, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    if not args or type(args[0]) is not Deferred:
        raise TooSmall
    if any(map(is_array, (*args[1:], *kwargs.values()))):
        raise Declined("it is given a second array")
    return given(record(backlog, verb, args, kwargs))


def _reshape(verb: Verb, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    """In any other order it may be a copy."""
    is_deferred = args and type(x := args[0]) is Deferred
    if is_deferred and (x.parent or x.form.order != sorted(x.form.order, reverse=True)):
        raise Declined("its array is a view, or is not in C order")
    return _view(verb, backlog, args, kwargs)


def _part(verb: Verb, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    if len(args) == 1 and type(x := args[0]) is Deferred and x.form.dtype.kind != "c":
        if verb.ours is GETTERS["imag"]:
            raise Declined("a real array has no imaginary parts to view")
        return given(x)
    return _view(verb, backlog, args, kwargs)


def _ravel(x: Tensor, order: str = "C") -> Tensor:
    if order not in ("C", "K"):
        raise Declined("it is not in C order")
    return x.reshape(-1)


def _rules() -> dict[Any, Rule]:
    moves: dict[Any, Any] = {
        each: translations.translation_of(each)
        for each in (np.expand_dims, np.flip, np.moveaxis, np.swapaxes, np.transpose)
    }
    moves |= {GETTERS[name]: GETTERS[name] for name in ("T", "mT")}
    moves |= {np.ndarray.transpose: Tensor.transpose}
    reshapes: dict[Any, Any] = {
        np.ndarray.reshape: Tensor.reshape,
        np.reshape: lambda x, shape, /: x.reshape(shape),
        np.ndarray.ravel: _ravel,
        np.ravel: _ravel,
    }
    parts = {
        it: GETTERS[name]
        for name in ("real", "imag")
        for it in (GETTERS[name], getattr(np, name))
    }
    return {operator.getitem: _get_items} | {
        theirs: partial(rule, Verb(theirs, ours, is_view=True))
        for rule, table in ((_view, moves), (_reshape, reshapes), (_part, parts))
        for theirs, ours in table.items()
    }


RULES = _rules()
