"""The operator overloads, as a mixin for Tensor."""

# ruff: noqa: SIM102
import functools
from abc import abstractmethod
from collections.abc import Callable
from typing import Any, Self, TypeVar, cast

from numpy import ndarray

from . import functions, link, ops  # noqa: F401
from .link import NUMBER_TYPES, Array, Number
from .model import Op

F = TypeVar("F", bound=Callable[..., Any])


def as_result(made: object) -> Any:
    return made._as_result() if isinstance(made, Operators) else made


def _method(function: F) -> F:
    @functools.wraps(function)
    def method(*args: Any, **kwargs: Any) -> Any:
        return as_result(function(*args, **kwargs))

    return cast(F, method)


def numpy_method(theirs: Any) -> Callable[..., Any]:
    """A method that does what the one of NumPy's arrays does, with the same arguments."""

    def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        return link.call_numpy(theirs, (self, *args), kwargs)

    method.__doc__ = f"As np.{theirs.__qualname__}."
    return method


class Operators:
    __slots__ = ()
    __hash__ = object.__hash__
% for name in views.named_methods(catalog):
    ${name} = _method(functions.${name})
% endfor
% for name in views.numpy_methods(catalog):
    ${name} = numpy_method(ndarray.${name})
% endfor

    @abstractmethod
    def _apply(self, op: Op, operands: tuple[Any, ...], attrs: tuple[Any, ...] = (), into: Self | None = None) -> Self:
        """Run or record the op, writing its result `into` a tensor if one is given."""

    @abstractmethod
    def _as_result(self) -> Any:
        """Itself, or where NumPy would give a scalar, a tensor that stands for one."""

    @abstractmethod
    def _takes(self, other: object) -> bool:
        """Whether it is an array. Raises if it only looks like one."""
% for method in views.methods(catalog):

% if method.is_unary:
    def ${method.name}(self) -> Self:
% else:
    def ${method.name}(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
% if method.with_number:
            if isinstance(other, NUMBER_TYPES):
                return self._apply(${method.with_number})
            if not self._takes(other):
% else:
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
% endif
                return NotImplemented
% endif
        return self._apply(${method.general})
% endfor
