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

    copy, fill, flatten = map(_method, (ndarray.copy, ndarray.fill, ndarray.flatten))
    ravel, squeeze = map(_method, (ndarray.ravel, ndarray.squeeze))
    swapaxes, repeat, take = map(
        _method, (ndarray.swapaxes, ndarray.repeat, ndarray.take)
    )
    clip, round, conjugate = map(
        _method, (ndarray.clip, ndarray.round, ndarray.conjugate)
    )
    mean, var, std = map(_method, (ndarray.mean, ndarray.var, ndarray.std))
    cumsum, cumprod, prod = map(
        _method, (ndarray.cumsum, ndarray.cumprod, ndarray.prod)
    )
    dot, trace, nonzero = map(_method, (ndarray.dot, ndarray.trace, ndarray.nonzero))
    sort, argsort = map(_method, (ndarray.sort, ndarray.argsort))
    searchsorted = _method(ndarray.searchsorted)
    mT = property(np.matrix_transpose)

    def tolist(self) -> Any:
        return np.asarray(self).tolist()
