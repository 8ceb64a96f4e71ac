"""Arrays that are made inside the function. One that is only read never takes memory."""

import functools
import math
from dataclasses import replace

import numpy as np

from ..translations import TABLE, Rule
from . import costs
from .lazy_graph import LazyGraph
from .metadata import like_sample, sample_shape
from .operations import NUMBERS, Declined, TooSmall
from .recording import Args, Keywords, Thunk, record, returning
from .values import LazySequence, is_array, meta_of

_OPTIONS = {*NUMBERS, str, type}


@functools.cache
def as_cast(conversion: Rule) -> Rule:
    """A conversion's rule less its copy, since a lazy array is laid out when it gets memory."""
    return replace(conversion, on_tensors=lambda x, *args, **kwargs: x)


COPY = as_cast(TABLE[np.ndarray.copy])


def filled(rule: Rule, graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    """Records np.full, np.zeros_like or one of their kin, as a copy of one broadcast value."""
    function, (first, *others) = rule.function, args or [None]
    is_like = function.__name__.endswith("_like")
    if is_like and is_array(first):
        shape = meta_of(first).shape
    elif type(first) is int or type(first) is tuple and {*map(type, first)} == {int}:
        shape = first if type(first) is tuple else (first,)
    else:
        raise Declined("its shape is not plain integers")
    if not shape or math.prod(shape) < costs.LARGE or is_like != is_array(first):
        raise TooSmall
    options = *others, *kwargs.values()
    is_plain = all(type(x) in _OPTIONS or isinstance(x, np.dtype) for x in options)
    if not is_plain or "shape" in kwargs or others[2:] or math.prod(shape) > costs.HUGE:
        raise Declined
    small = meta_of(first).sample() if is_like else sample_shape(shape)
    try:
        sample = function(small, *others, **kwargs)
        meta, value = like_sample(sample, shape), sample.flat[:1].reshape(())
    except (ArithmeticError, TypeError, ValueError, Warning):
        raise Declined("its arguments are wrong") from None
    made = record(graph, COPY, [np.broadcast_to(value, shape)])
    made.meta, made.make = meta, functools.partial(meta.filled, value)
    if function in (np.empty, np.empty_like):
        made.make = meta.allocate
    elif function is np.zeros:  # whose pages cost nothing until they are touched
        made.make = functools.partial(function, *args, **kwargs)
    return returning(made)


def meshgrid(graph: LazyGraph, args: Args, kwargs: Keywords) -> Thunk:
    indexing = kwargs.get("indexing", "xy")
    is_plain = type(indexing) is str and indexing in ("xy", "ij") and args[1:]
    if not (is_plain and kwargs.keys() <= {"indexing"} and all(map(is_array, args))):
        raise Declined
    views = np.meshgrid(*map(graph.materialize, args), copy=False, **kwargs)
    return returning(LazySequence((*(record(graph, COPY, [view]) for view in views),)))
