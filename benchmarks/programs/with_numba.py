"""The programs' own array code under numba, which compiles some of them."""

import types
from typing import Any

import numba

from . import originals


def __getattr__(name: str) -> Any:
    """With every function that it may call compiled too."""
    if name not in originals.PROGRAMS:
        raise AttributeError(name)
    namespace = dict(vars(originals))
    for key, each in vars(originals).items():
        if isinstance(each, types.FunctionType):
            copy = types.FunctionType(each.__code__, namespace)
            namespace[key] = numba.njit(parallel=True)(copy)
    return namespace[name]


def can_run(function: Any, arguments: list[Any]) -> bool:
    try:
        function(*arguments)
    except (
        numba.NumbaError,
        AssertionError,
    ):  # the second is from its check of broadcasting
        return False
    return True
