"""The operator overloads, as a mixin for Tensor."""

# ruff: noqa: SIM102
import functools
from abc import abstractmethod
from collections.abc import Callable
from typing import Any, Self, TypeVar, cast

from . import functions, ops  # noqa: F401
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


class Operators:
    __slots__ = ()
    __hash__ = object.__hash__
% for name in named_methods:
    ${name} = _method(functions.${name})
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
% for method in methods:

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
