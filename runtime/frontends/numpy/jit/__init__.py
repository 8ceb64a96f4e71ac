"""`jit`: runs a NumPy function on every call, and fuses its work on large arrays.

The function's source is rewritten so that each operation asks the call's `Hooks` what to
do. Work that lanefuse can do joins a `Backlog`, and a `Deferred` stands for its result.
Those are only ever held by the function's own locals, so no other code meets one.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, ParamSpec, TypeVar

if TYPE_CHECKING:
    from .jitted import Jitted

P = ParamSpec("P")
R = TypeVar("R")


def jit(function: Callable[P, R]) -> "Jitted[P, R]":
    """Any NumPy function, unchanged: the same answers, sooner.

    Its body runs on every call, by NumPy's rules. Work on large arrays is put off until
    something needs the values, and then runs as fused kernels. NumPy does all the rest.
    `explain(*args)` on the result tells which was which.
    """
    from .jitted import Jitted  # only a program that uses it pays for loading it

    if not callable(function):
        raise TypeError(f"jit takes a function, not {type(function).__name__}")
    return Jitted(function)
