"""Keeps track of whether a trace is running the user's code, or lanefuse's.

To the user's code, a traced tensor acts as the array that it stands for: its `dtype` may be
torch's, and its `reshape` NumPy's. To lanefuse's own code it is always a plain Tensor. The
recorder sets `runs_user_code` as it calls the user's function, and each entry point clears it.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from .pending import current

F = TypeVar("F", bound=Callable[..., Any])


def entry_point(function: F) -> F:
    """Marks a function that the user's code may call, and that uses a tensor's attributes."""

    @functools.wraps(function)
    def enter(*args: Any, **kwargs: Any) -> Any:
        recorder = current.recorder
        if recorder is None or not recorder.runs_user_code:
            return function(*args, **kwargs)
        try:
            recorder.runs_user_code = False
            if recorder.intercept:
                return recorder.intercept(enter, args, kwargs)
            return function(*args, **kwargs)
        finally:
            recorder.runs_user_code = True

    return cast(F, enter)
