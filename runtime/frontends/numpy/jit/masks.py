"""Fuses `x[m] = f(x[m], y[m])` as a masked store of `f(x, y)`, which moves no element."""

import operator
from typing import Any, NamedTuple

import numpy as np

from ....core.host import HostArray
from . import costs, handlers, writes
from .creation import COPY
from .lazy_graph import LazyGraph
from .operations import NUMBERS, Declined, TooSmall
from .recording import Args, Keywords, Thunk, record, returning
from .values import LazyArray, is_array, meta_of


class Masked(NamedTuple):
    """A stand-in for `whole[mask]`, as an operand within one assignment."""

    whole: LazyArray
    original: HostArray
    snapshot: LazyArray  # of the mask: it is computed only if the original may change

    @property
    def mask(self) -> HostArray:
        return self.original if self.snapshot.array is None else self.snapshot.array


def select(graph: LazyGraph, owner: Any, key: Any) -> Masked:
    if not _is_mask_of(owner, key) or owner.size < costs.LARGE:
        raise TooSmall
    mask = graph.materialize(key)
    if np.count_nonzero(mask) * costs.SPARSE < mask.size:
        raise TooSmall
    return Masked(record(graph, COPY, [owner]), mask, record(graph, COPY, [mask]))


def selected(graph: LazyGraph, value: Any) -> Any:
    """A masked operand's elements, as NumPy selects them. Any other value is itself."""
    is_masked = type(value) is Masked
    return graph.materialize(value.whole)[value.mask] if is_masked else value


def lifted(graph: LazyGraph, function: Any, args: Args, kwargs: Keywords) -> Thunk:
    """Records a call of masked operands on their whole arrays, if that comes to the same."""
    handler = handlers.handler_for(function)
    first, *others = (arg for arg in args if type(arg) is Masked)
    has_one_mask = all(_are_same(first.mask, other.mask) for other in others)
    if kwargs or not (handler and has_one_mask):
        raise Declined
    if function is operator.setitem and args[2] is first:
        owner, key, _ = args
        mask = graph.materialize(key) if _is_mask_of(owner, key) else None
        if mask is not None and _are_same(first.mask, mask):
            return writes.assign_where(graph, owner, first.whole, mask)
    are_alike = all(type(arg) is Masked or type(arg) in NUMBERS for arg in args)
    if not (are_alike and handlers.is_elementwise(function, len(args))):
        raise Declined
    wholes = [arg.whole if type(arg) is Masked else arg for arg in args]
    return returning(first._replace(whole=handler(graph, wholes, {})()))


def _is_mask_of(owner: Any, key: Any) -> bool:
    if not (is_array(owner) and is_array(key)):
        return False
    shape, _, dtype = meta_of(key)
    return bool(shape) and shape == meta_of(owner).shape and dtype.kind == "b"


def _are_same(a: HostArray, b: HostArray) -> bool:
    return a is b or np.array_equal(a, b)
