"""Judges an op's results against its oracle, and draws the inputs to try."""

import math
from collections.abc import Sequence
from typing import Any

import ml_dtypes
import numpy as np

from lanefuse.generated.model import Op, Parameter
from lanefuse.runtime.core.dtypes import DType, float64
from lanefuse.runtime.core.host import HostArray

SPECIALS = [
    *(0.0, -0.0, 1.0, -1.0, 0.5, -0.5, 2.0, -2.5, 3.0, -3.0, -20.0, 88.0, -100.0),
    *(1e-40, -1e-7, 65504.0, -3e38, math.inf, -math.inf, math.nan),
]


def cast(values: Any, dtype: DType) -> HostArray:
    with np.errstate(all="ignore"):
        return np.asarray(values).astype(dtype.numpy)


def wide(values: Any) -> HostArray:
    return cast(values, float64)


def sample(
    parameter: Parameter,
    shape: tuple[int, ...],
    lane: DType,
    random: np.random.Generator,
) -> HostArray:
    """Evenly over a finite domain. Else half where activations live, and half anywhere."""
    low, high, whole = parameter.domain or (-math.inf, math.inf, False)
    if math.isfinite(high - low):
        values = np.asarray(random.uniform(low, high, shape))
    else:
        info = np.finfo(lane.numpy)
        exponents = random.uniform(info.minexp - info.nmant, info.maxexp, shape)
        extreme = random.choice([-1, 1], shape) * 2.0**exponents
        moderate = random.standard_normal(shape) * random.choice([0.3, 3, 30], shape)
        values = np.where(random.random(shape) < 0.5, moderate, extreme)
        values = np.where(is_in_domain(parameter, values), values, -values).clip(
            low, high
        )
    return np.round(values) if whole else values


def is_in_domain(parameter: Parameter, values: Any) -> Any:
    if parameter.domain is None:
        return np.True_
    low, high, whole = parameter.domain
    values = wide(values)
    is_whole = values == np.floor(values) if whole else True
    return (low <= values) & (values <= high) & is_whole


def ulp(exact: HostArray, dtype: DType) -> HostArray:
    info = ml_dtypes.finfo(dtype.numpy)  # type: ignore[no-untyped-call]
    size = np.clip(
        np.nan_to_num(np.abs(exact)), float(info.smallest_normal), float(info.max)
    )
    return np.asarray(np.ldexp(np.ones_like(size), np.frexp(size)[1] - 1 - info.nmant))


def misses(op: Op, actual: HostArray, exact: HostArray, dtype: DType) -> HostArray:
    """Where a result is outside the op's stated accuracy, or has a wrong special value."""
    if dtype.kind != "float":
        return np.asarray(actual != exact)
    bound = op.float64_accuracy if dtype is float64 else op.accuracy
    assert bound is not None
    ulps, rtol, atol = bound
    with np.errstate(all="ignore"):
        actual, rounded = wide(actual), wide(cast(cast(exact, dtype.lane), dtype))
        allowed = np.maximum(ulps * ulp(exact, dtype.lane), atol + rtol * np.abs(exact))
        if dtype is not dtype.lane:  # the one rounding to the narrow type
            allowed = allowed + ulp(exact, dtype) / 2
        is_close = np.isfinite(exact) & (np.abs(actual - exact) <= allowed)
        overflows = np.isinf(cast(np.abs(exact) + allowed, dtype)) & (
            actual == np.copysign(np.inf, exact)
        )
        is_right = (
            is_close
            | overflows
            | (actual == rounded)
            | np.isnan(actual) & np.isnan(exact)
        )
        wrong_zero = (
            (exact == 0) & (actual == 0) & (np.signbit(actual) != np.signbit(exact))
        )
    # Where a row's terms cancel, the sign of the zero is an accident of rounding.
    return np.asarray(~is_right | (wrong_zero & (not op.reduces)))


def is_subnormal(values: Any) -> HostArray:
    size = np.abs(wide(values))
    return np.asarray((size > 0) & (size < np.finfo(np.float32).smallest_normal))


def involves_subnormals(op: Op, arrays: Sequence[Any]) -> Any:
    """Where a device that flushes float32 subnormals may rightly differ."""
    found: Any = np.False_
    for each in map(is_subnormal, arrays):
        found = found | (
            each.any(-1, keepdims=True) if op.reduces and each.ndim else each
        )
    return found
