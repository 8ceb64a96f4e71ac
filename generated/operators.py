# Generated from the op specs by `make generate`. Do not edit.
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
    all = _method(functions.all)
    any = _method(functions.any)
    argmax = _method(functions.argmax)
    argmin = _method(functions.argmin)
    conj = _method(functions.conj)
    max = _method(functions.max)
    min = _method(functions.min)
    sum = _method(functions.sum)
    clip = numpy_method(ndarray.clip)
    conjugate = numpy_method(ndarray.conjugate)
    cumprod = numpy_method(ndarray.cumprod)
    cumsum = numpy_method(ndarray.cumsum)
    mean = numpy_method(ndarray.mean)
    prod = numpy_method(ndarray.prod)
    round = numpy_method(ndarray.round)
    std = numpy_method(ndarray.std)
    var = numpy_method(ndarray.var)

    @abstractmethod
    def _apply(
        self,
        op: Op,
        operands: tuple[Any, ...],
        attrs: tuple[Any, ...] = (),
        into: Self | None = None,
    ) -> Self:
        """Run or record the op, writing its result `into` a tensor if one is given."""

    @abstractmethod
    def _as_result(self) -> Any:
        """Itself, or where NumPy would give a scalar, a tensor that stands for one."""

    @abstractmethod
    def _takes(self, other: object) -> bool:
        """Whether it is an array. Raises if it only looks like one."""

    def __abs__(self) -> Self:
        return self._apply(ops.ABS_OP, (self,))

    def __add__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if isinstance(other, NUMBER_TYPES):
                return self._apply(ops.ADD_SCALAR_OP, (self, other))
            if not self._takes(other):
                return NotImplemented
        return self._apply(ops.ADD_OP, (self, other))

    def __radd__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.ADD_OP, (other, self))

    def __iadd__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if isinstance(other, NUMBER_TYPES):
                return self._apply(ops.ADD_SCALAR_OP, (self, other), (), self)
            if not self._takes(other):
                return NotImplemented
        return self._apply(ops.ADD_OP, (self, other), (), self)

    def __and__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.BITWISE_AND_OP, (self, other))

    def __rand__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.BITWISE_AND_OP, (other, self))

    def __iand__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.BITWISE_AND_OP, (self, other), (), self)

    def __invert__(self) -> Self:
        return self._apply(ops.BITWISE_INVERT_OP, (self,))

    def __lshift__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.BITWISE_LEFT_SHIFT_OP, (self, other))

    def __rlshift__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.BITWISE_LEFT_SHIFT_OP, (other, self))

    def __ilshift__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.BITWISE_LEFT_SHIFT_OP, (self, other), (), self)

    def __or__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.BITWISE_OR_OP, (self, other))

    def __ror__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.BITWISE_OR_OP, (other, self))

    def __ior__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.BITWISE_OR_OP, (self, other), (), self)

    def __rshift__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.BITWISE_RIGHT_SHIFT_OP, (self, other))

    def __rrshift__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.BITWISE_RIGHT_SHIFT_OP, (other, self))

    def __irshift__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.BITWISE_RIGHT_SHIFT_OP, (self, other), (), self)

    def __xor__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.BITWISE_XOR_OP, (self, other))

    def __rxor__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.BITWISE_XOR_OP, (other, self))

    def __ixor__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.BITWISE_XOR_OP, (self, other), (), self)

    def __truediv__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if isinstance(other, NUMBER_TYPES):
                return self._apply(ops.DIV_SCALAR_OP, (self, other))
            if not self._takes(other):
                return NotImplemented
        return self._apply(ops.DIVIDE_OP, (self, other))

    def __rtruediv__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if isinstance(other, NUMBER_TYPES):
                return self._apply(ops.SCALAR_DIV_OP, (self, other))
            if not self._takes(other):
                return NotImplemented
        return self._apply(ops.DIVIDE_OP, (other, self))

    def __itruediv__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if isinstance(other, NUMBER_TYPES):
                return self._apply(ops.DIV_SCALAR_OP, (self, other), (), self)
            if not self._takes(other):
                return NotImplemented
        return self._apply(ops.DIVIDE_OP, (self, other), (), self)

    def __eq__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.EQUAL_OP, (self, other))

    def __floordiv__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.FLOOR_DIVIDE_OP, (self, other))

    def __rfloordiv__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.FLOOR_DIVIDE_OP, (other, self))

    def __ifloordiv__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.FLOOR_DIVIDE_OP, (self, other), (), self)

    def __gt__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.GREATER_OP, (self, other))

    def __ge__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.GREATER_EQUAL_OP, (self, other))

    def __lt__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.LESS_OP, (self, other))

    def __le__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.LESS_EQUAL_OP, (self, other))

    def __matmul__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.MATMUL_OP, (self, other))

    def __rmatmul__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.MATMUL_OP, (other, self))

    def __imatmul__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.MATMUL_OP, (self, other), (), self)

    def __mul__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if isinstance(other, NUMBER_TYPES):
                return self._apply(ops.MUL_SCALAR_OP, (self, other))
            if not self._takes(other):
                return NotImplemented
        return self._apply(ops.MULTIPLY_OP, (self, other))

    def __rmul__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.MULTIPLY_OP, (other, self))

    def __imul__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if isinstance(other, NUMBER_TYPES):
                return self._apply(ops.MUL_SCALAR_OP, (self, other), (), self)
            if not self._takes(other):
                return NotImplemented
        return self._apply(ops.MULTIPLY_OP, (self, other), (), self)

    def __neg__(self) -> Self:
        return self._apply(ops.NEGATIVE_OP, (self,))

    def __ne__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.NOT_EQUAL_OP, (self, other))

    def __pos__(self) -> Self:
        return self._apply(ops.POSITIVE_OP, (self,))

    def __pow__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.POW_OP, (self, other))

    def __rpow__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.POW_OP, (other, self))

    def __ipow__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.POW_OP, (self, other), (), self)

    def __mod__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.REMAINDER_OP, (self, other))

    def __rmod__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.REMAINDER_OP, (other, self))

    def __imod__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if not isinstance(other, NUMBER_TYPES) and not self._takes(other):
                return NotImplemented
        return self._apply(ops.REMAINDER_OP, (self, other), (), self)

    def __sub__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if isinstance(other, NUMBER_TYPES):
                return self._apply(ops.SUB_SCALAR_OP, (self, other))
            if not self._takes(other):
                return NotImplemented
        return self._apply(ops.SUBTRACT_OP, (self, other))

    def __rsub__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if isinstance(other, NUMBER_TYPES):
                return self._apply(ops.SCALAR_SUB_OP, (self, other))
            if not self._takes(other):
                return NotImplemented
        return self._apply(ops.SUBTRACT_OP, (other, self))

    def __isub__(self, other: Array | Number) -> Self:
        if type(other) is not type(self):
            if isinstance(other, NUMBER_TYPES):
                return self._apply(ops.SUB_SCALAR_OP, (self, other), (), self)
            if not self._takes(other):
                return NotImplemented
        return self._apply(ops.SUBTRACT_OP, (self, other), (), self)
