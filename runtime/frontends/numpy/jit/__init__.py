"""`jit`: runs any NumPy function, and replays from traces those parts of it that repeat or are large.

1. `hoisting` and `rewriting` make a copy of the function in which each statement first asks its
   entry (`entries`), and runs as written unless that has done its work.
2. Once `costs` says that it may pay, the entry traces as many statements as it can (`tracing`).
   The `monitor` guards what their Python reads, and gives each array operation to a handler
   (`handlers`), which records it as NumPy would do it (`operations`).
3. Any step may raise `Declined`. The trace then ends ahead of that statement.
4. `scripts` turns the trace and its `effects` into a launch script. Native code follows that, and
   goes round a loop for as long as its guards hold.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, ParamSpec, TypeVar

if TYPE_CHECKING:
    from .jitted import Jitted

P = ParamSpec("P")
R = TypeVar("R")


def jit(function: Callable[P, R]) -> "Jitted[P, R]":
    """Any NumPy function, unchanged: the same answers, sooner.

    Statements that work on large arrays, or that run again and again, become fused kernels,
    for as long as what they read stays the same. NumPy and Python do all the rest.
    `explain(*args)` on the result tells which was which.
    """
    from .jitted import Jitted  # only a program that uses it pays for loading it

    if not callable(function):
        raise TypeError(f"jit takes a function, not {type(function).__name__}")
    return Jitted(function)
