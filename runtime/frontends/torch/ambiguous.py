"""Values that serve both where torch's meaning is expected and where Tensor's own is.

`x.size` is a method to torch and a number to Tensor. `x.max(axis)` is two tensors to torch
and one to Tensor. No use of one meaning is valid for the other, so each value takes both.
"""

from collections.abc import Callable, Iterable
from typing import Any

import torch

from lanefuse.generated import link
from lanefuse.generated.operators import Operators

from ...arrays.tensor import Tensor
from ...core.symbols import is_symbol


class _Forwarding:
    """A value that acts as its `values` in arithmetic."""

    values: Any

    def __array_ufunc__(self, ufunc: Any, method: str, *args: Any, **named: Any) -> Any:
        return getattr(ufunc, method)(*map(plain, args), **named)


def plain(value: Any) -> Any:
    return value.values if isinstance(value, _Forwarding) else value


def _forwarded(name: str) -> Callable[..., Any]:
    return lambda self, *args: getattr(self.values, name)(*map(plain, args))


# The operators that tensors and integers share.
for _name in "__float__", "__index__", *vars(Operators):
    if callable(vars(int).get(_name)) and _name[0] == "_" and _name != "__hash__":
        setattr(_Forwarding, _name, _forwarded(_name))


class Extremes(_Forwarding, tuple[Tensor, Tensor]):
    """The greatest or least values, and their indices."""

    acts_as_first_tensor = True  # to an op
    values = property(lambda self: self[0])
    indices = property(lambda self: self[1])

    @classmethod
    def _make(cls, pair: Iterable[Any]) -> Any:
        """Rebuilds the pair, which outside a trace is torch's own."""
        pair = [*pair]
        return (cls if isinstance(pair[0], Tensor) else torch.return_types.max)(pair)

    def __array_function__(self, function: Any, _: Any, args: Any, kwargs: Any) -> Any:
        return function(*map(plain, args), **kwargs)

    def __getitem__(self, key: Any) -> Any:
        is_of_pair = isinstance(key, int | slice)
        return super().__getitem__(key) if is_of_pair else self.values[key]

    def __getattr__(self, name: str) -> Any:
        return link.torch_attribute(self.values, name)


class _Count(int):
    method: Callable[..., Any]

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.method(*args, **kwargs)


class _SymbolicCount(_Forwarding):
    method: Callable[..., Any]
    __call__ = _Count.__call__

    def __init__(self, count: int) -> None:
        self.values = count


def count_and_method(count: int, method: Callable[..., Any]) -> Any:
    both = _SymbolicCount(count) if is_symbol(count) else _Count(count)
    both.method = method
    return both
