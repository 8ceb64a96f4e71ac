"""What stands for an array until it is computed."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from ....core.host import HostArray
from .metadata import ArrayMeta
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
        for operand in operands:
            if type(operand) is Term and operand.array is None:
                self.weight += operand.weight


class LazyArray:
    """An array that is yet to be computed. Writing all of it only gives it another term."""

    __slots__ = "__weakref__", "array", "has_views", "make", "meta", "parent", "term"

    def __init__(self, term: Term) -> None:
        self.term, self.meta = term, term.operation.meta
        self.array: HostArray | None = None
        # NumPy makes a view, from its parent's array, and makes the likes of np.zeros.
        self.make: Callable[..., HostArray] | None = None
        self.parent: LazyArray | None = None
        self.has_views = False

    @property
    def size(self) -> int:
        return math.prod(self.meta.shape)

    def __repr__(self) -> str:
        return f"<deferred {self.meta.dtype} array of shape {self.meta.shape}>"


class LazySequence:
    """A tuple or a list that holds a lazy array. It lasts for one expression."""

    __slots__ = ("items",)

    def __init__(self, items: Sequence[Any]) -> None:
        self.items = items


def resolved(value: Any) -> Any:
    """A lazy array's real one, if it has that by now. Any other value is itself."""
    if type(value) is not LazyArray:
        return value
    parent = resolved(value.parent)
    if value.array is None and value.make and type(parent) is np.ndarray:
        value.array = value.make(parent)
    return value if value.array is None else value.array


def opened(value: Any) -> Any:
    """A lazy sequence's tuple or list. Any other value is itself."""
    return value.items if type(value) is LazySequence else value


def is_array(value: Any) -> bool:
    return type(value) is np.ndarray or type(value) is LazyArray


def lazy_arrays_in(values: Iterable[Any]) -> list[LazyArray]:
    """The arrays among some values, or in their lazy sequences, that are yet to be computed."""
    found = []
    for value in values:
        if type(value) is LazySequence:
            found += lazy_arrays_in(value.items)
        elif type(value) is LazyArray and resolved(value) is value:
            found.append(value)
    return found


def meta_of(array: LazyArray | HostArray) -> ArrayMeta:
    if isinstance(array, LazyArray):
        return array.meta
    return ArrayMeta(array.shape, array.strides, array.dtype)


def dependencies(terms: Iterable[Term]) -> set[Term]:
    """All the terms that must be computed to get these."""
    found, ahead = set[Term](), list[Any](terms)
    while ahead:
        term = ahead.pop()
        if type(term) is Term and term.array is None and term not in found:
            found.add(term)
            ahead += term.operands
    return found


def arrays_read(terms: Iterable[Term]) -> Iterable[HostArray]:
    for term in terms:
        for operand in term.operands:
            array = operand.array if isinstance(operand, Term) else operand
            if array is not None:
                yield array
