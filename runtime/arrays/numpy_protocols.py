"""What lets code that was written for NumPy's arrays take tensors. frontends/numpy does the work."""

from typing import Any

import numpy as np
from numpy import ndarray

from lanefuse.generated import link
from lanefuse.generated.operators import Operators, numpy_method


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

    # Those that are one op come from the specs' aliases.
    copy, ravel, fill = map(numpy_method, (ndarray.copy, ndarray.ravel, ndarray.fill))
    squeeze, swapaxes = map(numpy_method, (ndarray.squeeze, ndarray.swapaxes))
    dot, trace, repeat = map(numpy_method, (ndarray.dot, ndarray.trace, ndarray.repeat))
    sort, argsort = map(numpy_method, (ndarray.sort, ndarray.argsort))
    nonzero, searchsorted = map(numpy_method, (ndarray.nonzero, ndarray.searchsorted))
    mT = property(np.matrix_transpose)

    def take(self, indices: Any, axis: int | None = None) -> Any:
        return link.call_numpy(ndarray.take, (self, indices, axis), {})

    def flatten(self) -> Any:
        return link.call_numpy(ndarray.flatten, (self,), {})

    def tolist(self) -> Any:
        return np.asarray(self).tolist()
