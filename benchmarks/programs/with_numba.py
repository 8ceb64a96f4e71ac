"""The programs' own array code under numba, where it can run that."""

import types
from typing import Any

import numba

from . import originals

# It refuses most of them, and its parallel loops get an update in place wrong.
UNABLE = numba.NumbaError, AssertionError


def __getattr__(name: str) -> Any:
    """With every function that it may call compiled too."""
    if name not in originals.PROGRAMS:
        raise AttributeError(name)
    namespace = dict(vars(originals))
    for key, value in vars(originals).items():
        if isinstance(value, types.FunctionType):
            copy = types.FunctionType(value.__code__, namespace)
            namespace[key] = numba.njit(parallel=True)(copy)
    return namespace[name]
