"""Arrays that are made inside the function. One that is only read never takes memory."""

import functools
import math
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..translations import TABLE, Rule
from . import costs
from .backlog import Backlog
from .forms import Form, enlarged, shortened
from .operations import NUMBERS, Declined
from .recording import Args, Keywords, Thunk, TooSmall, given, record
from .values import Bundle, form_of, is_array


@functools.cache
def as_cast(conversion: Rule) -> Rule:
    """A deferred array is laid out when it gets memory, so a conversion need copy nothing."""
    return replace(conversion, on_tensors=lambda x, *args, **kwargs: x)


COPY = as_cast(TABLE[np.ndarray.copy])


def filled(rule: Rule, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    function = rule.function
    first, *others = args or [None]
    small: Any
    if function.__name__.endswith("_like") and is_array(first):
        shape, small = form_of(first).shape, form_of(first).miniature()
    elif type(first) is int or type(first) is tuple and {*map(type, first)} == {int}:
        shape = first if type(first) is tuple else (first,)
        small = shortened(shape)
    else:
        raise Declined("its shape is not plain integers")
    if math.prod(shape) < costs.LARGE or function.__name__.endswith(
        "_like"
    ) != is_array(small):
        raise TooSmall
    options = (*others, *kwargs.values())
    is_plain = all(
        type(it) in (*NUMBERS, str, type) or isinstance(it, np.dtype) for it in options
    )
    if (
        not is_plain
        or "shape" in kwargs
        or len(others) > 2
        or math.prod(shape) > costs.HUGE
    ):
        raise Declined
    try:
        sample = function(small, *others, **kwargs)
        form, value = enlarged(sample, shape), sample.reshape(-1)[:1].copy().reshape(())
    except (ArithmeticError, TypeError, ValueError, Warning):
        raise Declined("its arguments are wrong") from None
    if not shape:
        raise TooSmall
    made = record(backlog, COPY, [np.broadcast_to(value, shape)])
    made.form = form
    if function in (np.empty, np.empty_like):
        made.make = form.allocate
    elif function is np.zeros:  # whose pages cost nothing until they are touched
        made.make = partial(function, *args, **kwargs)
    else:
        made.make = partial(_full, form, value)
    return given(made)


def _full(form: Form, value: Any) -> Any:
    array = form.allocate()
    array[...] = value
    return array


def meshgrid(backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
    indexing = kwargs.get("indexing", "xy")
    is_plain = (
        type(indexing) is str
        and indexing in ("xy", "ij")
        and kwargs.keys() <= {"indexing"}
    )
    if not (is_plain and args[1:] and all(map(is_array, args))):
        raise Declined
    views = np.meshgrid(*map(backlog.real, args), copy=False, **kwargs)
    return given(Bundle(tuple([record(backlog, COPY, [each]) for each in views])))
