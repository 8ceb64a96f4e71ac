"""What lanefuse's own functions have in common, where they are not ops."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

from lanefuse.generated.link import A

from ..arrays import interop
from ..arrays.entry_points import entry_point
from ..arrays.tensor import Tensor, to_host
from ..core.errors import error_context
from ..core.host import HostArray
from ..core.rules import NUMPY_RULES
from ..tracing.fuse import FusedBuiltin
from ..tracing.recorder import current

P = ParamSpec("P")
R = TypeVar("R")


def fused(function: Callable[P, R]) -> Callable[P, R]:
    """Fuses a built-in function, which sees Tensors and returns its caller's arrays."""

    @FusedBuiltin
    def named(*args: Any, **kwargs: Any) -> R:
        with error_context(function.__name__):
            return function(*args, **kwargs)

    call = functools.wraps(function)(lambda *args, **kwargs: named(*args, **kwargs))
    named.public = public = entry_point(call)
    return public


def as_callers(result: Tensor, array: A) -> A:
    """Converts a result to the array's kind, or in a trace gives it the array's origin."""
    caller = interop.origin_of(array)
    if current.recorder:
        return cast(A, interop.with_origin(result, caller))
    return cast(A, caller.wrap(result))


def as_data(value: object, beside: object) -> Any:
    """Makes a number a NumPy scalar beside NumPy's arrays, as all but its ufuncs do."""
    is_weak = value.__class__ in (bool, int, float, complex)
    if is_weak and interop.origin_of(beside).rules() is NUMPY_RULES:
        return np.asarray(value)[()]
    return value


def values_of(array: object, remedy: str = "") -> HostArray:
    """Reads the values that a result's shape depends on, which a trace cannot do."""
    if current.recorder and not current.recorder.runs_ahead:
        raise TypeError(
            f"the result's shape depends on an array's values, so it cannot be fused{remedy}. "
            "jit, in place of fuse, leaves it to NumPy"
        )
    return to_host(interop.as_tensor(array))
