"""What lanefuse's own functions have in common, where they are not ops."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

from lanefuse.generated.link import A

from ..arrays import interop
from ..arrays.tensor import Tensor, to_host
from ..core.errors import error_context
from ..core.host import HostArray
from ..core.rules import NUMPY_RULES
from ..tracing.fuse import FusedBuiltin
from ..tracing.recorder import current

P = ParamSpec("P")
R = TypeVar("R")


def fused(function: Callable[P, R]) -> Callable[P, R]:
    """Its body sees each array as a Tensor, and its caller gets their own kind back."""

    @FusedBuiltin
    def named(*args: Any, **kwargs: Any) -> R:
        with error_context(function.__name__):
            return function(*args, **kwargs)

    return functools.wraps(function)(lambda *args, **kwargs: named(*args, **kwargs))


def as_callers(result: Tensor, array: A) -> A:
    """As the array's own kind, or in a trace, standing for that."""
    caller = interop.origin_of(array)
    return cast(
        A,
        (
            interop.with_origin(result, caller)
            if current.recorder
            else caller.wrap(result)
        ),
    )


def as_data(value: object, beside: object) -> Any:
    """A number, for a function that is no ufunc: NumPy would first make an array of it."""
    is_weak = value.__class__ in (bool, int, float, complex)
    if is_weak and interop.origin_of(beside).rules() is NUMPY_RULES:
        return np.asarray(value)[()]
    return value


def values_of(array: object, remedy: str = "") -> HostArray:
    """For a result whose shape depends on them, which a trace must know in advance."""
    if current.recorder and not current.recorder.runs_ahead:
        raise TypeError(
            f"the result's shape depends on an array's values, so it cannot be fused{remedy}. "
            "jit, in place of fuse, leaves it to NumPy"
        )
    return to_host(interop.as_tensor(array))
