"""`jit`: runs a NumPy function on every call, and fuses its work on large arrays.

An operation such as `a + b` is recorded in these steps:

1. `rewriting` has made it a call of the `Hooks`, which look up the function's handler.
2. The handler (`handlers`) checks what is peculiar to its kind of call, and calls `record`.
3. `recording` describes the arguments. For each new description, `operations` learns the
   result's dtype and memory order from NumPy, on small samples, and its shape from a trace.
4. A `Term` joins the call's `LazyGraph`, and a `LazyArray` stands for its result.

Any step may raise `Declined`, and then NumPy makes the call as it was written. Only the
function's own locals ever hold a lazy array. Before other code sees one, or may write what
one reads (`effects`), the graph runs the terms that it needs as one fused function.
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
