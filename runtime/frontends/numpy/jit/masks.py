"""Fuses `x[m] = f(x[m], y[m])` as a masked store of `f(x, y)`, which moves no element."""

import operator
from typing import Any, NamedTuple

import numpy as np

from ....core.host import HostArray
from . import costs, handlers, writes
from .backlog import Backlog
from .making import COPY
from .operations import NUMBERS, Declined
from .recording import Args, Handler, Keywords, Thunk, TooSmall, given, record
from .values import Deferred, form_of, is_array


class Masked(NamedTuple):
    """It stands for `whole[mask]`, as an operand within one assignment."""

    whole: Deferred
    original: HostArray
    snapshot: Deferred  # of the mask: it is computed only if the original may change

    @property
    def mask(self) -> HostArray:
        return self.original if self.snapshot.array is None else self.snapshot.array


def select(backlog: Backlog, owner: Any, key: Any) -> Masked:
    if not _is_mask_of(owner, key) or owner.size < costs.LARGE:
        raise TooSmall
    mask = backlog.real(key)
    if np.count_nonzero(mask) * costs.SPARSE < mask.size:
        raise TooSmall
    return Masked(record(backlog, COPY, [owner]), mask, record(backlog, COPY, [mask]))


def selected(backlog: Backlog, value: Any) -> Any:
    return backlog.real(value.whole)[value.mask] if type(value) is Masked else value


def lifted(
    backlog: Backlog,
    function: Any,
    handler: Handler | None,
    args: Args,
    kwargs: Keywords,
) -> Thunk:
    """The call on whole arrays, if that comes to the same."""
    first, *others = (each for each in args if type(each) is Masked)
    if (
        not handler
        or kwargs
        or not all(_are_same(first.mask, it.mask) for it in others)
    ):
        raise Declined
    if function is operator.setitem and args[2] is first:
        owner, key, _ = args
        if _is_mask_of(owner, key) and _are_same(first.mask, mask := backlog.real(key)):
            return writes.assign_where(backlog, owner, first.whole, mask)
    are_alike = all(type(it) is Masked or type(it) in NUMBERS for it in args)
    if not (are_alike and handlers.is_elementwise(function, len(args))):
        raise Declined
    wholes = [it.whole if type(it) is Masked else it for it in args]
    return given(first._replace(whole=handler(backlog, wholes, {})()))


def _is_mask_of(owner: Any, key: Any) -> bool:
    if not (is_array(owner) and is_array(key)):
        return False
    shape, _, dtype = form_of(key)
    return bool(shape) and shape == form_of(owner).shape and dtype.kind == "b"


def _are_same(a: HostArray, b: HostArray) -> bool:
    return a is b or np.array_equal(a, b)
