"""Judges an op's results against its oracle, and draws the inputs to try."""

import math
from collections.abc import Sequence
from typing import Any

import ml_dtypes
import numpy as np

from lanefuse.generated.model import Accuracy, Op, Parameter, Result
from lanefuse.runtime.core.dtypes import DType, complex128, float64
from lanefuse.runtime.core.host import HostArray
from lanefuse.runtime.core.layout import Shape

SPECIALS = [
    *(0.0, -0.0, 1.0, -1.0, 0.5, -0.5, 2.0, -2.5, 3.0, -3.0, -20.0, 88.0, -100.0),
    *(1e-40, -1e-7, 65504.0, -3e38, math.inf, -math.inf, math.nan),
]


def cast(values: Any, dtype: DType) -> HostArray:
    with np.errstate(all="ignore"):
        return np.asarray(values).astype(dtype.numpy)


def wide(values: Any) -> HostArray:
    return cast(values, complex128 if np.iscomplexobj(values) else float64)


def sample(
    parameter: Parameter, shape: Shape, lane: DType, random: np.random.Generator
) -> HostArray:
    """Draws evenly from a finite domain, or else half where activations live and half anywhere."""
    low, high, whole = parameter.domain or (-math.inf, math.inf, False)
    if math.isfinite(high - low):
        values = np.asarray(random.uniform(low, high, shape))
    else:
        info = np.finfo(lane.numpy)
        exponents = random.uniform(info.minexp - info.nmant, info.maxexp, shape)
        extreme = random.choice([-1, 1], shape) * 2.0**exponents
        moderate = random.standard_normal(shape) * random.choice([0.3, 3, 30], shape)
        values = np.where(random.random(shape) < 0.5, moderate, extreme)
        values = np.where(is_in_domain(parameter, values), values, -values)
        values = values.clip(low, high)
    return np.round(values) if whole else values


def is_in_domain(parameter: Parameter, values: Any) -> Any:
    if parameter.domain is None:
        return np.True_
    low, high, whole = parameter.domain
    if np.iscomplexobj(values):
        real, imag = np.real(values), np.imag(values)
        return is_in_domain(parameter, real) & is_in_domain(parameter, imag)
    values = wide(values)
    is_whole = values == np.floor(values) if whole else True
    return (low <= values) & (values <= high) & is_whole


def ulp(exact: HostArray, dtype: DType) -> HostArray:
    info = ml_dtypes.finfo(dtype.numpy)  # type: ignore[no-untyped-call]
    limits = float(info.smallest_normal), float(info.max)
    size = np.clip(np.nan_to_num(np.abs(exact)), *limits)
    return np.asarray(np.ldexp(np.ones_like(size), np.frexp(size)[1] - 1 - info.nmant))


def stated(op: Op, result: Result, dtype: DType, is_complex: bool) -> Accuracy | None:
    """The bound on one result, of this dtype."""
    real = result if result.accuracy else op
    source = op.complex if is_complex and op.complex.accuracy else real
    return source.float64_accuracy if dtype.real is float64 else source.accuracy


def misses(
    op: Op, actual: HostArray, exact: HostArray, dtype: DType, bound: Accuracy | None
) -> HostArray:
    """Where a result is outside its stated accuracy, or has a wrong special value."""
    if dtype.category in ("bool", "int"):
        return np.asarray(actual != exact)
    assert bound is not None
    if dtype.category == "float":
        return _float_misses(
            actual, exact, np.abs(exact), dtype, bound, not (op.reduces or op.axes)
        )
    # Beside NaN, the standards leave the other part's sign open.
    is_open = np.isnan(exact)
    size = np.where(np.isfinite(exact), np.abs(exact), 1)
    # The sign of a zero part may come from a product that underflows.
    has_signs = ((size == 0) | (cast(size, dtype.real) != 0)) & (not op.reduces)
    wrong = np.zeros(np.shape(exact), bool)
    for parts in (actual.real, exact.real), (actual.imag, exact.imag):
        ours, theirs = (np.where(is_open, np.abs(part), part) for part in parts)
        wrong = wrong | _float_misses(ours, theirs, size, dtype.real, bound, has_signs)
    return np.asarray(wrong)


def _float_misses(
    actual: HostArray,
    exact: HostArray,
    size: HostArray,
    dtype: DType,
    bound: Accuracy,
    has_signed_zeros: Any,
) -> HostArray:
    """Where real numbers miss a bound that is relative to `size`."""
    ulps, rtol, atol = bound
    with np.errstate(all="ignore"):
        actual, rounded = wide(actual), wide(cast(cast(exact, dtype.lane), dtype))
        allowed = np.maximum(ulps * ulp(size, dtype.lane), atol + rtol * size)
        if dtype is not dtype.lane:  # It is rounded once more, to the narrow type.
            allowed = allowed + ulp(exact, dtype) / 2
        is_close = np.isfinite(exact) & (np.abs(actual - exact) <= allowed)
        may_overflow = np.isinf(cast(np.abs(exact) + allowed, dtype))
        overflows = may_overflow & (actual == np.copysign(np.inf, exact))
        are_nan = np.isnan(actual) & np.isnan(exact)
        are_zero = (exact == 0) & (actual == 0)
        is_right = is_close | overflows | (actual == rounded) | are_nan
        wrong_zero = are_zero & (np.signbit(actual) != np.signbit(exact))
    # Where a row's terms cancel, the sign of the zero is an accident of rounding.
    return np.asarray(~is_right | (wrong_zero & has_signed_zeros))


def is_subnormal(values: Any) -> HostArray:
    if np.iscomplexobj(values):
        return is_subnormal(np.real(values)) | is_subnormal(np.imag(values))
    size = np.abs(wide(values))
    return np.asarray((size > 0) & (size < np.finfo(np.float32).smallest_normal))


def involves_subnormals(op: Op, arrays: Sequence[Any]) -> Any:
    """Where a device that flushes float32 subnormals may rightly differ."""
    found: Any = np.False_
    for subnormal in map(is_subnormal, arrays):
        has_rows = op.reduces and subnormal.ndim
        found = found | (subnormal.any(-1, keepdims=True) if has_rows else subnormal)
    return found
