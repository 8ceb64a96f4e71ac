"""What lets code that was written for NumPy's arrays take tensors. frontends/numpy does the work."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import ndarray

from lanefuse.generated import link
from lanefuse.generated.operators import Operators


def _method(theirs: Any) -> Callable[..., Any]:
    def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        return link.call_numpy(theirs, (self, *args), kwargs)

    method.__doc__ = f"As np.{theirs.__qualname__}."
    return method


class NumPyProtocols(Operators):
    __slots__ = ()

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *args: Any, **kwargs: Any
    ) -> Any:
        function = ufunc if method == "__call__" else getattr(ufunc, method)
        return link.call_numpy(function, args, kwargs)

    def __array_function__(
        self, function: Any, types: Any, args: Any, kwargs: Any
    ) -> Any:
        return link.call_numpy(function, args, kwargs)

    copy, ravel, squeeze = map(_method, (ndarray.copy, ndarray.ravel, ndarray.squeeze))
    swapaxes, repeat = map(_method, (ndarray.swapaxes, ndarray.repeat))
    clip, round, fill = map(_method, (ndarray.clip, ndarray.round, ndarray.fill))
    mean, var, std = map(_method, (ndarray.mean, ndarray.var, ndarray.std))
    prod, dot, trace = map(_method, (ndarray.prod, ndarray.dot, ndarray.trace))
    cumsum, cumprod = map(_method, (ndarray.cumsum, ndarray.cumprod))
    sort, argsort = map(_method, (ndarray.sort, ndarray.argsort))
    nonzero, searchsorted = map(_method, (ndarray.nonzero, ndarray.searchsorted))
    conjugate = _method(ndarray.conjugate)
    mT = property(np.matrix_transpose)

    def take(self, indices: Any, axis: int | None = None) -> Any:
        return link.call_numpy(ndarray.take, (self, indices, axis), {})

    def flatten(self) -> Any:
        return link.call_numpy(ndarray.flatten, (self,), {})

    def tolist(self) -> Any:
        return np.asarray(self).tolist()
