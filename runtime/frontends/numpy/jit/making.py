"""Arrays that are made inside the function. One that is only read never takes memory."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from . import costs
from .backlog import Backlog
from .forms import Form, enlarged, shortened
from .operations import NUMBERS, Declined, Verb, as_result
from .recording import Args, Keywords, Rule, Thunk, TooSmall, given, record
from .values import Bundle, form_of, is_array


def conversion(function: Callable[..., Any]) -> Verb:
    """Of a function that copies an array, in whatever dtype and order."""
    return Verb(function, lambda x, *args, **kwargs: x, as_result)


COPY = conversion(np.ndarray.copy)


def _filled(function: Any, backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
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


def _meshgrid(backlog: Backlog, args: Args, kwargs: Keywords) -> Thunk:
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


RULES: dict[Any, Rule] = {np.meshgrid: _meshgrid} | {
    (function := getattr(np, name + suffix)): partial(_filled, function)
    for name in ("empty", "zeros", "ones", "full")
    for suffix in ("", "_like")
}
