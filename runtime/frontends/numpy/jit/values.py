"""What stands for an array until it is computed."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from ....core.host import HostArray
from .forms import Form
from .operations import Operation

_serials = itertools.count()


class Term:
    """An operation on arrays and on earlier terms. Its value never changes."""

    __slots__ = "array", "operands", "operation", "runs", "serial", "weight"

    def __init__(self, operation: Operation, operands: Sequence["Term | HostArray"]):
        self.operation, self.operands, self.serial = operation, operands, next(_serials)
        self.array: HostArray | None = None  # once it has reached memory
        self.runs = 0  # how often it has been computed without reaching it
        self.weight: int = operation.weight  # with that of the terms that it needs
        for each in operands:
            if type(each) is Term and each.array is None:
                self.weight += each.weight


class Deferred:
    """An array. Until it is computed, writing the whole of it only gives it another term."""

    __slots__ = "__weakref__", "array", "form", "has_views", "make", "parent", "term"

    def __init__(self, term: Term) -> None:
        self.term, self.form = term, term.operation.form
        self.array: HostArray | None = None
        # NumPy makes a view, from its parent's array, and makes the likes of np.zeros.
        self.make: Callable[..., HostArray] | None = None
        self.parent: Deferred | None = None
        self.has_views = False

    @property
    def size(self) -> int:
        return math.prod(self.form.shape)

    def __repr__(self) -> str:
        return f"<deferred {self.form.dtype} array of shape {self.form.shape}>"


class Bundle:
    """A tuple or a list that holds a deferred array. It lasts for one expression."""

    __slots__ = ("items",)

    def __init__(self, items: Sequence[Any]) -> None:
        self.items = items


def known(value: Any) -> Any:
    """A deferred array's real one, if it has that by now. Any other value is itself."""
    if type(value) is not Deferred:
        return value
    parent = known(value.parent)
    if value.array is None and value.make and type(parent) is np.ndarray:
        value.array = value.make(parent)
    return value if value.array is None else value.array


def is_array(value: Any) -> bool:
    return type(value) is np.ndarray or type(value) is Deferred


def deferred_in(values: Iterable[Any]) -> list[Deferred]:
    found = []
    for each in values:
        if type(each) is Bundle:
            found += deferred_in(each.items)
        elif type(each) is Deferred and known(each) is each:
            found.append(each)
    return found


def form_of(array: Deferred | HostArray) -> Form:
    if isinstance(array, Deferred):
        return array.form
    return Form(array.shape, array.strides, array.dtype)


def cone(terms: Iterable[Term]) -> set[Term]:
    """All that must be computed to get these."""
    found, ahead = set(), [each for each in terms if each.array is None]
    while ahead:
        if (term := ahead.pop()) not in found:
            found.add(term)
            ahead += [
                it for it in term.operands if type(it) is Term and it.array is None
            ]
    return found


def arrays_read(terms: Iterable[Term]) -> Iterable[HostArray]:
    for term in terms:
        for each in term.operands:
            if (array := each.array if isinstance(each, Term) else each) is not None:
                yield array
