"""What lets code that was written for NumPy's arrays take tensors. frontends/numpy does the work."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lanefuse.generated import link
from lanefuse.generated.operators import Operators, as_result

# Even for shape (), where NumPy's other functions give scalars.
_GIVE_ARRAYS = {
    np.astype, np.broadcast_to, np.copy, np.empty_like, np.full_like, np.moveaxis, np.ones_like,
    np.reshape, np.roll, np.select, np.squeeze, np.tensordot, np.transpose, np.where, np.zeros_like,
}  # fmt: skip


def _as_results(made: Any, kwargs: dict[str, Any]) -> Any:
    return as_result(made) if kwargs.get("out") is None else made


def _method(function: Any) -> Callable[..., Any]:
    def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        return function(self, *args, **kwargs)

    method.__doc__ = f"As np.{function.__name__}."
    return method


class NumPyProtocols(Operators):
    __slots__ = ()

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *args: Any, **kwargs: Any
    ) -> Any:
        function = ufunc if method == "__call__" else getattr(ufunc, method)
        return _as_results(link.call_numpy(function, args, kwargs), kwargs)

    def __array_function__(
        self, function: Any, types: Any, args: Any, kwargs: Any
    ) -> Any:
        made = link.call_numpy(function, args, kwargs)
        return made if function in _GIVE_ARRAYS else _as_results(made, kwargs)

    copy, clip, round, ravel = map(_method, (np.copy, np.clip, np.round, np.ravel))
    squeeze, swapaxes = map(_method, (np.squeeze, np.swapaxes))
    # With NumPy's further arguments, such as ddof.
    mean, var, std = map(_method, (np.mean, np.var, np.std))
    cumsum, prod, dot = map(_method, (np.cumsum, np.prod, np.dot))
    argsort, nonzero = map(_method, (np.argsort, np.nonzero))
    repeat, cumprod = map(_method, (np.repeat, np.cumprod))
    mT = property(np.matrix_transpose)

    def take(self, indices: Any, axis: int | None = None) -> Any:
        """As np.take."""
        return np.take(self, indices, axis)  # type: ignore[call-overload]

    def flatten(self) -> Any:
        return self.copy().ravel()

    def tolist(self) -> Any:
        return np.asarray(self).tolist()
