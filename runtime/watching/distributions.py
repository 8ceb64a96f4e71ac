"""The methods of `scipy.stats.norm`, as calls of ufuncs that a trace can record."""

import math
import operator
import sys
from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any

import numpy as np

from ..arrays import interop
from .following import Args
from .hooks import Hooks

_ROOT_OF_TWO_PI = math.sqrt(2 * math.pi)
_METHODS = {
    f"rv_continuous.{name}": name
    for name in ("cdf", "sf", "logcdf", "logsf", "pdf", "logpdf")
}


def rule_for(function: object, args: Args) -> Callable[..., object] | None:
    if type(function) is not FunctionType or function.__qualname__ not in _METHODS:
        return None
    norm = getattr(sys.modules.get("scipy.stats"), "norm", None)
    is_normal = args[1:] and type(args[0]) is type(norm)
    if not (is_normal and any(map(interop.is_array, args))):
        return None
    return partial(_normal, _METHODS[function.__qualname__])


def _normal(
    name: str, hooks: Hooks, _: object, x: Any, loc: Any = 0, scale: Any = 1
) -> object:
    call, special = hooks.call, sys.modules["scipy.special"]
    # SciPy makes arrays of its numbers, and gives NaN for a scale that is not positive.
    loc = call(np.add, loc, 0.0)
    is_valid = call(np.greater, scale, 0)
    if interop.is_array(is_valid):
        scale = call(np.where, is_valid, scale, math.nan)
    else:
        scale = np.float64(scale if is_valid else math.nan)
    z = call(np.divide, call(np.subtract, x, loc), scale)
    z = call(np.array, z, np.float64, order="C", copy=None)
    if name.endswith("sf"):
        z = call(operator.neg, z)
    if not name.endswith("pdf"):
        return call(special.log_ndtr if name.startswith("log") else special.ndtr, z)
    exponent = call(np.multiply, call(np.square, z), -0.5)
    if name == "pdf":
        standard = call(np.divide, call(np.exp, exponent), _ROOT_OF_TWO_PI)
        return call(np.divide, standard, scale)
    standard = call(np.subtract, exponent, math.log(_ROOT_OF_TWO_PI))
    return call(np.subtract, standard, call(np.log, scale))
