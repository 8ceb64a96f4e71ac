"""What lets code that was written for NumPy, torch or the array API take tensors. The front ends do the work."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy import ndarray

from lanefuse.generated import link
from lanefuse.generated.operators import Operators, numpy_method

from ..backends import devices
from ..core.host import HostArray
from .pending import current


class Protocols(Operators):
    __slots__ = ()

    def __array_namespace__(self, *, api_version: str | None = None) -> Any:
        namespace = sys.modules["lanefuse"]
        newest = namespace.__array_api_version__
        if api_version and not "2021.12" <= api_version <= newest:
            raise ValueError(
                f"lanefuse does not follow version {api_version} of the array API"
            )
        return namespace

    def __array__(self: Any, dtype: Any = None, copy: bool | None = None) -> HostArray:
        if self.dtype.category == "block" and dtype != np.uint8:
            raise TypeError(
                f"NumPy has no {self.dtype}; numpy() gives its rows as bytes"
            )
        if copy is False and self.device != devices.CPU:
            raise ValueError(f"a tensor on {self.device} reaches NumPy only as a copy")
        return np.array(self.numpy(), dtype, copy=copy)

    @property
    def __torch_function__(self) -> Callable[..., object]:
        """torch's protocol, in traces only, since it stops `torch.Tensor(tensor)` reading."""
        if current.recorder is None:
            raise AttributeError("__torch_function__")
        return lambda call, _, args=(), kwargs=None: link.call_torch(
            call, args, kwargs or {}
        )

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
    diagonal = numpy_method(ndarray.diagonal)
    mT = property(np.matrix_transpose)

    def take(self, indices: Any, axis: int | None = None) -> Any:
        return link.call_numpy(ndarray.take, (self, indices, axis), {})

    def flatten(self) -> Any:
        return link.call_numpy(ndarray.flatten, (self,), {})

    def tolist(self) -> Any:
        return np.asarray(self).tolist()
