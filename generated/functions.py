# Generated from the op specs by `make generate`. Do not edit.
"""The ops as functions. No other name here is public and lower-case, so an op may have any."""

# ruff: noqa: F401, I001
# mypy: disable-error-code="misc, overload-overlap"
from __future__ import annotations as _annotations

from typing import Any as _Any
from typing import Generic as _Generic
from typing import Literal
from typing import NamedTuple as _NamedTuple
from typing import TypeVar as _TypeVar
from typing import cast as _cast
from typing import overload as _overload

import numpy as _np
from numpy.typing import NDArray

from . import link as _link
from . import ops as _ops
from . import packages as _packages

__all__ = [
    "abs",
    "acos",
    "acosh",
    "add",
    "all",
    "any",
    "argmax",
    "argmin",
    "asin",
    "asinh",
    "atan",
    "atan2",
    "atanh",
    "bitwise_and",
    "bitwise_invert",
    "bitwise_left_shift",
    "bitwise_or",
    "bitwise_right_shift",
    "bitwise_xor",
    "cast",
    "cbrt",
    "ceil",
    "cholesky",
    "clamp",
    "clamp_",
    "clip",
    "conj",
    "convolve",
    "copysign",
    "cos",
    "cosh",
    "count_nonzero",
    "cross",
    "cross_entropy",
    "degrees",
    "det",
    "diag",
    "digamma",
    "divide",
    "eigh",
    "equal",
    "erf",
    "erfc",
    "exp",
    "exp2",
    "expm1",
    "floor",
    "floor_divide",
    "fma",
    "fmax",
    "fmin",
    "fold_batch_norm",
    "gammaln",
    "gelu",
    "greater",
    "greater_equal",
    "hypot",
    "imag",
    "interpolate",
    "inv",
    "isfinite",
    "isinf",
    "isnan",
    "layernorm",
    "leaky_relu",
    "less",
    "less_equal",
    "linear",
    "linear_cross_entropy",
    "log",
    "log10",
    "log1p",
    "log2",
    "log_ndtr",
    "log_softmax",
    "logaddexp",
    "logical_and",
    "logical_not",
    "logical_or",
    "logical_xor",
    "logit",
    "logsumexp",
    "masked_fill",
    "matmul",
    "matrix_trace",
    "max",
    "maximum",
    "mean",
    "min",
    "minimum",
    "modulate",
    "multiply",
    "nanmax",
    "nanmean",
    "nanmin",
    "nanstd",
    "nansum",
    "nanvar",
    "ndtr",
    "negative",
    "not_equal",
    "polyval",
    "positive",
    "radians",
    "random_bits",
    "random_uniform",
    "real",
    "reciprocal",
    "relu",
    "remainder",
    "round",
    "rsqrt",
    "sigmoid",
    "sign",
    "signbit",
    "silu",
    "sin",
    "sinc",
    "sinh",
    "slogdet",
    "softmax",
    "softplus",
    "solve",
    "sqrt",
    "square",
    "store",
    "subtract",
    "sum",
    "tan",
    "tanh",
    "trapezoid",
    "trunc",
    "vecdot",
    "vector_norm",
    "where",
    "xlogy",
    "nextafter",
    "std",
    "var",
    "pow",
    "rms_norm",
    "cummax",
    "cummin",
    "cumprod",
    "cumsum",
    "prod",
]

# An array of any library. A result is of the same library.
ArrayT = _TypeVar("ArrayT", bound=_link.Array)
NumPyT = _TypeVar("NumPyT", bound=NDArray[_Any])
Number = _link.Number
Operand = _link.Array | _link.Number
DTypeLike = object
Axes = _link.Axes
Flag = _link.Flag
_T0 = _TypeVar("_T0")
_T1 = _TypeVar("_T1")


class EighResults(_NamedTuple, _Generic[_T0, _T1]):
    eigenvalues: _T0
    eigenvectors: _T1


class FoldBatchNormResults(_NamedTuple, _Generic[_T0, _T1]):
    scale: _T0
    shift: _T1


class SLogDetResults(_NamedTuple, _Generic[_T0, _T1]):
    sign: _T0
    logabsdet: _T1


@_overload
def abs(x: NDArray[_Any] | Number) -> NDArray[_Any]: ...
@_overload
def abs(x: ArrayT | Number) -> ArrayT: ...
def abs(x: ArrayT | Number) -> ArrayT:
    """Absolute value.

    Returns:
        out: (real)"""
    _result: ArrayT = _link.apply(_ops.ABS_OP, (x,), (), None)
    return _result


def acos(x: ArrayT | Number) -> ArrayT:
    """Inverse cosine, from 0 to π."""
    _result: ArrayT = _link.apply(_ops.ACOS_OP, (x,), (), None)
    return _result


def acosh(x: ArrayT | Number) -> ArrayT:
    """Inverse hyperbolic cosine."""
    _result: ArrayT = _link.apply(_ops.ACOSH_OP, (x,), (), None)
    return _result


def add(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """Sum of two tensors."""
    _result: ArrayT = _link.apply(_ops.ADD_OP, (a, b), (), None)
    return _result


@_overload
def all(
    x: NDArray[_Any] | Number, axis: Axes = None, *, keepdims: Flag = False
) -> NDArray[_np.bool]: ...
@_overload
def all(x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False) -> ArrayT: ...
def all(x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False) -> ArrayT:
    """Whether every value along the axes is other than zero.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.along(_ops.ALL_OP, (x,), (), axis=axis, keepdims=keepdims)
    return _result


@_overload
def any(
    x: NDArray[_Any] | Number, axis: Axes = None, *, keepdims: Flag = False
) -> NDArray[_np.bool]: ...
@_overload
def any(x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False) -> ArrayT: ...
def any(x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False) -> ArrayT:
    """Whether any value along the axes is other than zero.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.along(_ops.ANY_OP, (x,), (), axis=axis, keepdims=keepdims)
    return _result


@_overload
def argmax(
    x: NDArray[_Any] | Number, axis: Axes = None, *, keepdims: Flag = False
) -> NDArray[_np.int64]: ...
@_overload
def argmax(
    x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False
) -> ArrayT: ...
def argmax(x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False) -> ArrayT:
    """The position of the first greatest value along an axis, or of the first NaN.

    With no axis, the position is in the flattened tensor.

    Returns:
        out: (int64)"""
    _result: ArrayT = _link.along(
        _ops.ARGMAX_OP, (x,), (), axis=axis, keepdims=keepdims
    )
    return _result


@_overload
def argmin(
    x: NDArray[_Any] | Number, axis: Axes = None, *, keepdims: Flag = False
) -> NDArray[_np.int64]: ...
@_overload
def argmin(
    x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False
) -> ArrayT: ...
def argmin(x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False) -> ArrayT:
    """The position of the first least value along an axis, or of the first NaN.

    With no axis, the position is in the flattened tensor.

    Returns:
        out: (int64)"""
    _result: ArrayT = _link.along(
        _ops.ARGMIN_OP, (x,), (), axis=axis, keepdims=keepdims
    )
    return _result


def asin(x: ArrayT | Number) -> ArrayT:
    """Inverse sine, from -π/2 to π/2."""
    _result: ArrayT = _link.apply(_ops.ASIN_OP, (x,), (), None)
    return _result


def asinh(x: ArrayT | Number) -> ArrayT:
    """Inverse hyperbolic sine."""
    _result: ArrayT = _link.apply(_ops.ASINH_OP, (x,), (), None)
    return _result


def atan(x: ArrayT | Number) -> ArrayT:
    """Inverse tangent, from -π/2 to π/2."""
    _result: ArrayT = _link.apply(_ops.ATAN_OP, (x,), (), None)
    return _result


def atan2(y: ArrayT | Number, x: ArrayT | Number) -> ArrayT:
    """The angle of the point (x, y), from -π to π."""
    _result: ArrayT = _link.apply(_ops.ATAN2_OP, (y, x), (), None)
    return _result


def atanh(x: ArrayT | Number) -> ArrayT:
    """Inverse hyperbolic tangent."""
    _result: ArrayT = _link.apply(_ops.ATANH_OP, (x,), (), None)
    return _result


def bitwise_and(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """The bits that are set in both a and b."""
    _result: ArrayT = _link.apply(_ops.BITWISE_AND_OP, (a, b), (), None)
    return _result


def bitwise_invert(x: ArrayT | Number) -> ArrayT:
    """x with every bit flipped."""
    _result: ArrayT = _link.apply(_ops.BITWISE_INVERT_OP, (x,), (), None)
    return _result


def bitwise_left_shift(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """a shifted left by b bits. A count that is negative or too large gives 0."""
    _result: ArrayT = _link.apply(_ops.BITWISE_LEFT_SHIFT_OP, (a, b), (), None)
    return _result


def bitwise_or(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """The bits that are set in a or b."""
    _result: ArrayT = _link.apply(_ops.BITWISE_OR_OP, (a, b), (), None)
    return _result


def bitwise_right_shift(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """a shifted right by b bits, keeping its sign.

    A count that is negative or too large gives 0, or -1 for a negative a."""
    _result: ArrayT = _link.apply(_ops.BITWISE_RIGHT_SHIFT_OP, (a, b), (), None)
    return _result


def bitwise_xor(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """The bits that are set in just one of a and b."""
    _result: ArrayT = _link.apply(_ops.BITWISE_XOR_OP, (a, b), (), None)
    return _result


@_overload
def cast(x: NDArray[_Any] | Number, dtype: DTypeLike) -> NDArray[_Any]: ...
@_overload
def cast(x: ArrayT | Number, dtype: DTypeLike) -> ArrayT: ...
def cast(x: ArrayT | Number, dtype: DTypeLike) -> ArrayT:
    """x converted to dtype.

    Floats round to nearest even, and saturate at ±448 in float8_e4m3. A float becomes
    an integer by truncation, with NaN as 0. It saturates at the range of the integer's
    lane type, which for 8 and 16 bits is int32's. Integers wrap.

    Returns:
        out: (in dtype)"""
    _result: ArrayT = _link.apply(_ops.CAST_OP, (x,), (dtype,), None)
    return _result


def cbrt(x: ArrayT | Number) -> ArrayT:
    """The real cube root."""
    _result: ArrayT = _link.apply(_ops.CBRT_OP, (x,), (), None)
    return _result


def ceil(x: ArrayT | Number) -> ArrayT:
    """The least whole number that is at least x."""
    _result: ArrayT = _link.apply(_ops.CEIL_OP, (x,), (), None)
    return _result


def cholesky(a: ArrayT | Number) -> ArrayT:
    """The lower triangular l for which l @ l.mT is a. It reads only a's lower triangle."""
    _result: ArrayT = _link.apply(_ops.CHOLESKY_OP, (a,), (), None)
    return _result


def clamp(
    x: ArrayT | Number,
    lo: ArrayT | Number | None = None,
    hi: ArrayT | Number | None = None,
) -> ArrayT:
    """x limited to the range from lo to hi. NaN passes through, and hi wins if lo > hi."""
    _result: ArrayT = _link.apply(_ops.CLAMP_OP, (x, lo, hi), (), None)
    return _result


def clamp_(x: ArrayT, lo: Operand | None = None, hi: Operand | None = None) -> ArrayT:
    """Like clamp, but writes the result into x."""
    _result: ArrayT = _link.apply(_ops.CLAMP_OP, (x, lo, hi), (), x)
    return _result


def clip(
    x: ArrayT | Number,
    min: ArrayT | Number | None = None,
    max: ArrayT | Number | None = None,
) -> ArrayT:
    """clamp, under the array API standard's names."""
    _result: ArrayT = _link.apply(_ops.CLIP_OP, (x, min, max), (), None)
    return _result


def conj(x: ArrayT | Number) -> ArrayT:
    """x with the sign of its imaginary part flipped."""
    _result: ArrayT = _link.apply(_ops.CONJ_OP, (x,), (), None)
    return _result


def convolve(
    a: ArrayT | Number,
    v: ArrayT | Number,
    mode: Literal["full", "same", "valid"] = "full",
) -> ArrayT:
    """The convolution of a signal with a filter that is no longer than it.

    Args:
        a: ([..., n])
        v: ([..., r])

    Returns:
        out: ([..., t])"""
    _result: ArrayT = _link.apply(_ops.CONVOLVE_OP, (a, v), (mode,), None)
    return _result


def copysign(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """The magnitude of a with the sign of b."""
    _result: ArrayT = _link.apply(_ops.COPYSIGN_OP, (a, b), (), None)
    return _result


def cos(x: ArrayT | Number) -> ArrayT:
    """Cosine of an angle in radians."""
    _result: ArrayT = _link.apply(_ops.COS_OP, (x,), (), None)
    return _result


def cosh(x: ArrayT | Number) -> ArrayT:
    """Hyperbolic cosine."""
    _result: ArrayT = _link.apply(_ops.COSH_OP, (x,), (), None)
    return _result


@_overload
def count_nonzero(
    x: NDArray[_Any] | Number, axis: Axes = None, *, keepdims: Flag = False
) -> NDArray[_np.int64]: ...
@_overload
def count_nonzero(
    x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False
) -> ArrayT: ...
def count_nonzero(
    x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False
) -> ArrayT:
    """How many values along the axes are other than zero.

    Returns:
        out: (int64)"""
    _result: ArrayT = _link.along(
        _ops.COUNT_NONZERO_OP, (x,), (), axis=axis, keepdims=keepdims
    )
    return _result


def cross(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """The cross product of vectors of length 3, along the last axis."""
    _result: ArrayT = _link.apply(_ops.CROSS_OP, (a, b), (), None)
    return _result


def cross_entropy(
    logits: ArrayT | Number, label: ArrayT | Number, ignore_index: Number = -100
) -> ArrayT:
    """For each row, minus the log_softmax of logits at the column that label names.

    It is 0 where label is ignore_index, and NaN where label names no column.

    Args:
        label: (int, one for each row)
        ignore_index: (int)"""
    _result: ArrayT = _link.apply(
        _ops.CROSS_ENTROPY_OP, (logits, label, ignore_index), (), None
    )
    return _result


def degrees(x: ArrayT | Number) -> ArrayT:
    """An angle in radians, as degrees."""
    _result: ArrayT = _link.apply(_ops.DEGREES_OP, (x,), (), None)
    return _result


def det(a: ArrayT | Number) -> ArrayT:
    """The determinant. That of a singular matrix has no gradient, which is an error."""
    _result: ArrayT = _link.apply(_ops.DET_OP, (a,), (), None)
    return _result


def diag(v: ArrayT | Number, k: Number = 0) -> ArrayT:
    """A square matrix of zeros with each vector along its kth diagonal, counted upwards from the main one.

    Args:
        v: ([..., n])
        k: (int)

    Returns:
        out: ([..., i, j])"""
    _result: ArrayT = _link.apply(_ops.DIAG_OP, (v, k), (), None)
    return _result


def digamma(x: ArrayT | Number) -> ArrayT:
    """The derivative of gammaln."""
    _result: ArrayT = _link.apply(_ops.DIGAMMA_OP, (x,), (), None)
    return _result


def divide(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """True quotient of two tensors."""
    _result: ArrayT = _link.apply(_ops.DIVIDE_OP, (a, b), (), None)
    return _result


def eigh(a: ArrayT | Number) -> EighResults[ArrayT, ArrayT]:
    """The eigenvalues of a symmetric matrix in ascending order, and a column of eigenvectors for each. It reads only the lower triangle. Where eigenvalues are equal, the vectors' gradient is not finite.

    Args:
        a: ([..., n, n])

    Returns:
        eigenvalues: ([..., n])
        eigenvectors: ([..., n, n])"""
    _result: EighResults[ArrayT, ArrayT] = EighResults._make(
        _cast(_Any, _link.apply(_ops.EIGH_OP, (a,), (), None))
    )
    return _result


@_overload
def equal(
    a: NDArray[_Any] | Number, b: NDArray[_Any] | Number
) -> NDArray[_np.bool]: ...
@_overload
def equal(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT: ...
def equal(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """Whether a is equal to b. False if either is NaN.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.apply(_ops.EQUAL_OP, (a, b), (), None)
    return _result


def erf(x: ArrayT | Number) -> ArrayT:
    """The error function."""
    _result: ArrayT = _link.apply(_ops.ERF_OP, (x,), (), None)
    return _result


def erfc(x: ArrayT | Number) -> ArrayT:
    """1 - erf(x), accurate for large x too."""
    _result: ArrayT = _link.apply(_ops.ERFC_OP, (x,), (), None)
    return _result


def exp(x: ArrayT | Number) -> ArrayT:
    """e to the power x."""
    _result: ArrayT = _link.apply(_ops.EXP_OP, (x,), (), None)
    return _result


def exp2(x: ArrayT | Number) -> ArrayT:
    """2 to the power x."""
    _result: ArrayT = _link.apply(_ops.EXP2_OP, (x,), (), None)
    return _result


def expm1(x: ArrayT | Number) -> ArrayT:
    """exp(x) - 1, accurate for small x too."""
    _result: ArrayT = _link.apply(_ops.EXPM1_OP, (x,), (), None)
    return _result


def floor(x: ArrayT | Number) -> ArrayT:
    """The greatest whole number that is at most x."""
    _result: ArrayT = _link.apply(_ops.FLOOR_OP, (x,), (), None)
    return _result


def floor_divide(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """The floor of a / b, as Python's // gives it.

    An integer divided by zero is 0."""
    _result: ArrayT = _link.apply(_ops.FLOOR_DIVIDE_OP, (a, b), (), None)
    return _result


def fma(a: ArrayT | Number, b: ArrayT | Number, c: ArrayT | Number) -> ArrayT:
    """a * b + c, with the product kept exact."""
    _result: ArrayT = _link.apply(_ops.FMA_OP, (a, b, c), (), None)
    return _result


def fmax(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """The greater of two tensors. A NaN loses to any number."""
    _result: ArrayT = _link.apply(_ops.FMAX_OP, (a, b), (), None)
    return _result


def fmin(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """The lesser of two tensors. A NaN loses to any number."""
    _result: ArrayT = _link.apply(_ops.FMIN_OP, (a, b), (), None)
    return _result


def fold_batch_norm(
    mean: ArrayT | Number,
    variance: ArrayT | Number,
    weight: ArrayT | Number | None = None,
    bias: ArrayT | Number | None = None,
    eps: Number = 1e-05,
) -> FoldBatchNormResults[ArrayT, ArrayT]:
    """Inference batch norm, as the scale and the shift for which it is x * scale + shift.

    So each channel's root is taken once, and not again for each of its elements."""
    _result: FoldBatchNormResults[ArrayT, ArrayT] = FoldBatchNormResults._make(
        _cast(
            _Any,
            _link.apply(
                _ops.FOLD_BATCH_NORM_OP, (mean, variance, weight, bias, eps), (), None
            ),
        )
    )
    return _result


def gammaln(x: ArrayT | Number) -> ArrayT:
    """The logarithm of the magnitude of the gamma function. As in SciPy, it is -inf at -inf."""
    _result: ArrayT = _link.apply(_ops.GAMMALN_OP, (x,), (), None)
    return _result


def gelu(x: ArrayT | Number, approximate: Literal["tanh", "none"] = "tanh") -> ArrayT:
    """x times the standard normal distribution function at x.

    By default this is the tanh approximation; approximate=\"none\" gives the erf form.
    """
    _result: ArrayT = _link.apply(_ops.GELU_OP, (x,), (approximate,), None)
    return _result


@_overload
def greater(
    a: NDArray[_Any] | Number, b: NDArray[_Any] | Number
) -> NDArray[_np.bool]: ...
@_overload
def greater(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT: ...
def greater(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """Whether a is greater than b. False if either is NaN.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.apply(_ops.GREATER_OP, (a, b), (), None)
    return _result


@_overload
def greater_equal(
    a: NDArray[_Any] | Number, b: NDArray[_Any] | Number
) -> NDArray[_np.bool]: ...
@_overload
def greater_equal(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT: ...
def greater_equal(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """Whether a is at least b. False if either is NaN.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.apply(_ops.GREATER_EQUAL_OP, (a, b), (), None)
    return _result


def hypot(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """sqrt(a * a + b * b), with no overflow or underflow on the way."""
    _result: ArrayT = _link.apply(_ops.HYPOT_OP, (a, b), (), None)
    return _result


@_overload
def imag(x: NDArray[_Any] | Number) -> NDArray[_Any]: ...
@_overload
def imag(x: ArrayT | Number) -> ArrayT: ...
def imag(x: ArrayT | Number) -> ArrayT:
    """A copy of the imaginary part of x.

    Returns:
        out: (real)"""
    _result: ArrayT = _link.apply(_ops.IMAG_OP, (x,), (), None)
    return _result


def interpolate(
    x: ArrayT | Number,
    x0: ArrayT | Number,
    x1: ArrayT | Number,
    f0: ArrayT | Number,
    f1: ArrayT | Number,
) -> ArrayT:
    """The value at x of the line through (x0, f0) and (x1, f1). np.interp is a search for those knots, and then this."""
    _result: ArrayT = _link.apply(_ops.INTERPOLATE_OP, (x, x0, x1, f0, f1), (), None)
    return _result


def inv(a: ArrayT | Number) -> ArrayT:
    """The inverse of a matrix."""
    _result: ArrayT = _link.apply(_ops.INV_OP, (a,), (), None)
    return _result


@_overload
def isfinite(x: NDArray[_Any] | Number) -> NDArray[_np.bool]: ...
@_overload
def isfinite(x: ArrayT | Number) -> ArrayT: ...
def isfinite(x: ArrayT | Number) -> ArrayT:
    """Whether x is neither infinite nor NaN.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.apply(_ops.ISFINITE_OP, (x,), (), None)
    return _result


@_overload
def isinf(x: NDArray[_Any] | Number) -> NDArray[_np.bool]: ...
@_overload
def isinf(x: ArrayT | Number) -> ArrayT: ...
def isinf(x: ArrayT | Number) -> ArrayT:
    """Whether x is inf or -inf.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.apply(_ops.ISINF_OP, (x,), (), None)
    return _result


@_overload
def isnan(x: NDArray[_Any] | Number) -> NDArray[_np.bool]: ...
@_overload
def isnan(x: ArrayT | Number) -> ArrayT: ...
def isnan(x: ArrayT | Number) -> ArrayT:
    """Whether x is NaN.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.apply(_ops.ISNAN_OP, (x,), (), None)
    return _result


def layernorm(
    x: ArrayT | Number,
    gamma: ArrayT | Number | None = None,
    beta: ArrayT | Number | None = None,
    eps: Number = 1e-05,
) -> ArrayT:
    """Give each row a mean of zero and a variance of one, then scale by gamma and add beta."""
    _result: ArrayT = _link.apply(_ops.LAYERNORM_OP, (x, gamma, beta, eps), (), None)
    return _result


def leaky_relu(x: ArrayT | Number, negative_slope: Number = 0.01) -> ArrayT:
    """x where it is positive, else x times negative_slope."""
    _result: ArrayT = _link.apply(_ops.LEAKY_RELU_OP, (x, negative_slope), (), None)
    return _result


@_overload
def less(a: NDArray[_Any] | Number, b: NDArray[_Any] | Number) -> NDArray[_np.bool]: ...
@_overload
def less(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT: ...
def less(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """Whether a is less than b. False if either is NaN.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.apply(_ops.LESS_OP, (a, b), (), None)
    return _result


@_overload
def less_equal(
    a: NDArray[_Any] | Number, b: NDArray[_Any] | Number
) -> NDArray[_np.bool]: ...
@_overload
def less_equal(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT: ...
def less_equal(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """Whether a is at most b. False if either is NaN.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.apply(_ops.LESS_EQUAL_OP, (a, b), (), None)
    return _result


def linear(
    x: ArrayT | Number, w: ArrayT | Number, bias: ArrayT | Number | None = None
) -> ArrayT:
    """x @ w.mT + bias, as a dense layer computes it. Either of x and w may be blocks.

    Args:
        x: ([..., m?, k])
        w: ([..., n, k])
        bias: ([..., m?, n])

    Returns:
        out: ([..., m?, n])"""
    _result: ArrayT = _link.apply(_ops.LINEAR_OP, (x, w, bias), (), None)
    return _result


def linear_cross_entropy(
    x: ArrayT | Number,
    w: ArrayT | Number,
    label: ArrayT | Number,
    ignore_index: Number = -100,
) -> ArrayT:
    """cross_entropy(x @ w.mT, label), with no logits in memory.

    It is 0 where label is ignore_index, and NaN where label names no row of w.

    Args:
        x: ([..., m?, k])
        w: ([..., n, k])
        label: (int, [..., m?])
        ignore_index: (int)

    Returns:
        out: ([..., m?])"""
    _result: ArrayT = _link.apply(
        _ops.LINEAR_CROSS_ENTROPY_OP, (x, w, label, ignore_index), (), None
    )
    return _result


def log(x: ArrayT | Number) -> ArrayT:
    """Natural logarithm."""
    _result: ArrayT = _link.apply(_ops.LOG_OP, (x,), (), None)
    return _result


def log10(x: ArrayT | Number) -> ArrayT:
    """Logarithm to base 10."""
    _result: ArrayT = _link.apply(_ops.LOG10_OP, (x,), (), None)
    return _result


def log1p(x: ArrayT | Number) -> ArrayT:
    """log(1 + x), accurate for small x too."""
    _result: ArrayT = _link.apply(_ops.LOG1P_OP, (x,), (), None)
    return _result


def log2(x: ArrayT | Number) -> ArrayT:
    """Logarithm to base 2."""
    _result: ArrayT = _link.apply(_ops.LOG2_OP, (x,), (), None)
    return _result


def log_ndtr(x: ArrayT | Number) -> ArrayT:
    """The logarithm of the standard normal distribution function, accurate far into both tails."""
    _result: ArrayT = _link.apply(_ops.LOG_NDTR_OP, (x,), (), None)
    return _result


def log_softmax(x: ArrayT | Number, axis: Axes = -1) -> ArrayT:
    """The logarithm of softmax(x), with no overflow and no loss in the tail."""
    _result: ArrayT = _link.along(_ops.LOG_SOFTMAX_OP, (x,), (), axis=axis)
    return _result


def logaddexp(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """log(exp(a) + exp(b)), with no overflow."""
    _result: ArrayT = _link.apply(_ops.LOGADDEXP_OP, (a, b), (), None)
    return _result


@_overload
def logical_and(
    a: NDArray[_Any] | Number, b: NDArray[_Any] | Number
) -> NDArray[_np.bool]: ...
@_overload
def logical_and(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT: ...
def logical_and(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """Whether a and b are both nonzero.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.apply(_ops.LOGICAL_AND_OP, (a, b), (), None)
    return _result


@_overload
def logical_not(x: NDArray[_Any] | Number) -> NDArray[_np.bool]: ...
@_overload
def logical_not(x: ArrayT | Number) -> ArrayT: ...
def logical_not(x: ArrayT | Number) -> ArrayT:
    """Whether x is zero.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.apply(_ops.LOGICAL_NOT_OP, (x,), (), None)
    return _result


@_overload
def logical_or(
    a: NDArray[_Any] | Number, b: NDArray[_Any] | Number
) -> NDArray[_np.bool]: ...
@_overload
def logical_or(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT: ...
def logical_or(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """Whether a or b is nonzero.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.apply(_ops.LOGICAL_OR_OP, (a, b), (), None)
    return _result


@_overload
def logical_xor(
    a: NDArray[_Any] | Number, b: NDArray[_Any] | Number
) -> NDArray[_np.bool]: ...
@_overload
def logical_xor(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT: ...
def logical_xor(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """Whether just one of a and b is nonzero.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.apply(_ops.LOGICAL_XOR_OP, (a, b), (), None)
    return _result


def logit(x: ArrayT | Number) -> ArrayT:
    """log(x / (1 - x)), the inverse of the sigmoid."""
    _result: ArrayT = _link.apply(_ops.LOGIT_OP, (x,), (), None)
    return _result


def logsumexp(
    x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False
) -> ArrayT:
    """The logarithm of the sum of exp(x) along the axes, with no overflow."""
    _result: ArrayT = _link.along(
        _ops.LOGSUMEXP_OP, (x,), (), axis=axis, keepdims=keepdims
    )
    return _result


def masked_fill(
    x: ArrayT | Number, mask: ArrayT | Number, value: ArrayT | Number
) -> ArrayT:
    """x, with value wherever mask is true. Unlike where, it always has the dtype of x.

    Args:
        mask: (bool)"""
    _result: ArrayT = _link.apply(_ops.MASKED_FILL_OP, (x, mask, value), (), None)
    return _result


def matmul(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """The matrix product over the last two axes, as in NumPy. A 1-d operand is a vector.

    Args:
        a: ([..., m?, k])
        b: ([..., k, n?])

    Returns:
        out: ([..., m?, n?])"""
    _result: ArrayT = _link.apply(_ops.MATMUL_OP, (a, b), (), None)
    return _result


def matrix_trace(a: ArrayT | Number) -> ArrayT:
    """The sum of each matrix's diagonal.

    Args:
        a: ([..., i, j])

    Returns:
        out: ([...])"""
    _result: ArrayT = _link.apply(_ops.MATRIX_TRACE_OP, (a,), (), None)
    return _result


def max(x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False) -> ArrayT:
    """The greatest value along the axes, or NaN if there is one."""
    _result: ArrayT = _link.along(_ops.MAX_OP, (x,), (), axis=axis, keepdims=keepdims)
    return _result


def maximum(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """The greater of two tensors. NaN wins, and 0 is greater than -0."""
    _result: ArrayT = _link.apply(_ops.MAXIMUM_OP, (a, b), (), None)
    return _result


def mean(x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False) -> ArrayT:
    """The mean along the axes."""
    _result: ArrayT = _link.along(_ops.MEAN_OP, (x,), (), axis=axis, keepdims=keepdims)
    return _result


def min(x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False) -> ArrayT:
    """The least value along the axes, or NaN if there is one."""
    _result: ArrayT = _link.along(_ops.MIN_OP, (x,), (), axis=axis, keepdims=keepdims)
    return _result


def minimum(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """The lesser of two tensors. NaN wins, and -0 is less than 0."""
    _result: ArrayT = _link.apply(_ops.MINIMUM_OP, (a, b), (), None)
    return _result


def modulate(
    x: ArrayT | Number, scale: ArrayT | Number, shift: ArrayT | Number
) -> ArrayT:
    """x * (1 + scale) + shift, as in adaptive layer norms."""
    _result: ArrayT = _link.apply(_ops.MODULATE_OP, (x, scale, shift), (), None)
    return _result


def multiply(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """Product of two tensors."""
    _result: ArrayT = _link.apply(_ops.MULTIPLY_OP, (a, b), (), None)
    return _result


def nanmax(x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False) -> ArrayT:
    """The greatest value along the axes, leaving out NaN. NaN if nothing is left."""
    _result: ArrayT = _link.along(
        _ops.NANMAX_OP, (x,), (), axis=axis, keepdims=keepdims
    )
    return _result


def nanmean(x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False) -> ArrayT:
    """The mean along the axes, leaving out NaN. NaN if nothing is left."""
    _result: ArrayT = _link.along(
        _ops.NANMEAN_OP, (x,), (), axis=axis, keepdims=keepdims
    )
    return _result


def nanmin(x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False) -> ArrayT:
    """The least value along the axes, leaving out NaN. NaN if nothing is left."""
    _result: ArrayT = _link.along(
        _ops.NANMIN_OP, (x,), (), axis=axis, keepdims=keepdims
    )
    return _result


def nanstd(
    x: ArrayT | Number,
    axis: Axes = None,
    *,
    keepdims: Flag = False,
    correction: Number = 0.0,
) -> ArrayT:
    """The square root of nanvar."""
    _result: ArrayT = _link.along(
        _ops.NANSTD_OP, (x, correction), (), axis=axis, keepdims=keepdims
    )
    return _result


def nansum(
    x: ArrayT | Number,
    axis: Axes = None,
    *,
    keepdims: Flag = False,
    dtype: DTypeLike = None,
) -> ArrayT:
    """The sum along the axes, leaving out NaN."""
    _result: ArrayT = _link.along(
        _ops.NANSUM_OP, (x,), (), axis=axis, keepdims=keepdims, dtype=dtype
    )
    return _result


def nanvar(
    x: ArrayT | Number,
    axis: Axes = None,
    *,
    keepdims: Flag = False,
    correction: Number = 0.0,
) -> ArrayT:
    """The variance along the axes, leaving out NaN, with correction taken off the count."""
    _result: ArrayT = _link.along(
        _ops.NANVAR_OP, (x, correction), (), axis=axis, keepdims=keepdims
    )
    return _result


def ndtr(x: ArrayT | Number) -> ArrayT:
    """The standard normal distribution function."""
    _result: ArrayT = _link.apply(_ops.NDTR_OP, (x,), (), None)
    return _result


def negative(x: ArrayT | Number) -> ArrayT:
    """The tensor with its sign flipped."""
    _result: ArrayT = _link.apply(_ops.NEGATIVE_OP, (x,), (), None)
    return _result


@_overload
def not_equal(
    a: NDArray[_Any] | Number, b: NDArray[_Any] | Number
) -> NDArray[_np.bool]: ...
@_overload
def not_equal(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT: ...
def not_equal(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """Whether a is not equal to b. True if either is NaN.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.apply(_ops.NOT_EQUAL_OP, (a, b), (), None)
    return _result


def polyval(p: ArrayT | Number, x: ArrayT | Number) -> ArrayT:
    """A polynomial at x, by Horner's rule. The coefficients p start from the highest power.

    Args:
        p: ([..., k])
        x: ([...])

    Returns:
        out: ([...])"""
    _result: ArrayT = _link.apply(_ops.POLYVAL_OP, (p, x), (), None)
    return _result


def positive(x: ArrayT | Number) -> ArrayT:
    """A copy of the tensor."""
    _result: ArrayT = _link.apply(_ops.POSITIVE_OP, (x,), (), None)
    return _result


def radians(x: ArrayT | Number) -> ArrayT:
    """An angle in degrees, as radians."""
    _result: ArrayT = _link.apply(_ops.RADIANS_OP, (x,), (), None)
    return _result


@_overload
def random_bits(
    seed: NDArray[_Any] | Number, counter: NDArray[_Any] | Number
) -> NDArray[_np.uint32]: ...
@_overload
def random_bits(seed: ArrayT | Number, counter: ArrayT | Number) -> ArrayT: ...
def random_bits(seed: ArrayT | Number, counter: ArrayT | Number) -> ArrayT:
    """32 random bits for each counter, which follow from the seed and the counter alone.

    They are Threefry-2x32 with 20 rounds, as jax.random.bits gives for jax.random.key(seed).

    Args:
        seed: (int)
        counter: (int)

    Returns:
        out: (uint32)"""
    _result: ArrayT = _link.apply(_ops.RANDOM_BITS_OP, (seed, counter), (), None)
    return _result


@_overload
def random_uniform(
    seed: NDArray[_Any] | Number, counter: NDArray[_Any] | Number
) -> NDArray[_np.float32]: ...
@_overload
def random_uniform(seed: ArrayT | Number, counter: ArrayT | Number) -> ArrayT: ...
def random_uniform(seed: ArrayT | Number, counter: ArrayT | Number) -> ArrayT:
    """A random number from 0 up to but not including 1, made of the top 23 of random_bits.

    Args:
        seed: (int)
        counter: (int)

    Returns:
        out: (float32)"""
    _result: ArrayT = _link.apply(_ops.RANDOM_UNIFORM_OP, (seed, counter), (), None)
    return _result


@_overload
def real(x: NDArray[_Any] | Number) -> NDArray[_Any]: ...
@_overload
def real(x: ArrayT | Number) -> ArrayT: ...
def real(x: ArrayT | Number) -> ArrayT:
    """A copy of the real part of x.

    Returns:
        out: (real)"""
    _result: ArrayT = _link.apply(_ops.REAL_OP, (x,), (), None)
    return _result


def reciprocal(x: ArrayT | Number) -> ArrayT:
    """1 / x."""
    _result: ArrayT = _link.apply(_ops.RECIPROCAL_OP, (x,), (), None)
    return _result


def relu(x: ArrayT | Number) -> ArrayT:
    """x where it is positive, else 0. NaN passes through."""
    _result: ArrayT = _link.apply(_ops.RELU_OP, (x,), (), None)
    return _result


def remainder(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """What floor_divide leaves, with the sign of b, as Python's % gives it.

    An integer's remainder by zero is 0."""
    _result: ArrayT = _link.apply(_ops.REMAINDER_OP, (a, b), (), None)
    return _result


def round(x: ArrayT | Number) -> ArrayT:
    """The nearest whole number, with ties going to the even one."""
    _result: ArrayT = _link.apply(_ops.ROUND_OP, (x,), (), None)
    return _result


def rsqrt(x: ArrayT | Number) -> ArrayT:
    """1 / sqrt(x)."""
    _result: ArrayT = _link.apply(_ops.RSQRT_OP, (x,), (), None)
    return _result


def sigmoid(x: ArrayT | Number) -> ArrayT:
    """The logistic function, 1 / (1 + exp(-x))."""
    _result: ArrayT = _link.apply(_ops.SIGMOID_OP, (x,), (), None)
    return _result


def sign(x: ArrayT | Number) -> ArrayT:
    """-1, 0 or 1, as x is negative, zero or positive. NaN passes through."""
    _result: ArrayT = _link.apply(_ops.SIGN_OP, (x,), (), None)
    return _result


@_overload
def signbit(x: NDArray[_Any] | Number) -> NDArray[_np.bool]: ...
@_overload
def signbit(x: ArrayT | Number) -> ArrayT: ...
def signbit(x: ArrayT | Number) -> ArrayT:
    """Whether x has a minus sign, as -0 has.

    Returns:
        out: (bool)"""
    _result: ArrayT = _link.apply(_ops.SIGNBIT_OP, (x,), (), None)
    return _result


def silu(x: ArrayT | Number) -> ArrayT:
    """x times its own sigmoid."""
    _result: ArrayT = _link.apply(_ops.SILU_OP, (x,), (), None)
    return _result


def sin(x: ArrayT | Number) -> ArrayT:
    """Sine of an angle in radians."""
    _result: ArrayT = _link.apply(_ops.SIN_OP, (x,), (), None)
    return _result


def sinc(x: ArrayT | Number) -> ArrayT:
    """sin(pi * x) / (pi * x), which is 1 at 0."""
    _result: ArrayT = _link.apply(_ops.SINC_OP, (x,), (), None)
    return _result


def sinh(x: ArrayT | Number) -> ArrayT:
    """Hyperbolic sine."""
    _result: ArrayT = _link.apply(_ops.SINH_OP, (x,), (), None)
    return _result


def slogdet(a: ArrayT | Number) -> SLogDetResults[ArrayT, ArrayT]:
    """The sign of the determinant, and the logarithm of its magnitude.

    Args:
        a: ([..., n, n])

    Returns:
        sign: ([...])
        logabsdet: ([...])"""
    _result: SLogDetResults[ArrayT, ArrayT] = SLogDetResults._make(
        _cast(_Any, _link.apply(_ops.SLOGDET_OP, (a,), (), None))
    )
    return _result


def softmax(x: ArrayT | Number, axis: Axes = -1) -> ArrayT:
    """exp(x), scaled so that it sums to one along the axis."""
    _result: ArrayT = _link.along(_ops.SOFTMAX_OP, (x,), (), axis=axis)
    return _result


def softplus(x: ArrayT | Number) -> ArrayT:
    """log(1 + exp(x)), a smooth ReLU."""
    _result: ArrayT = _link.apply(_ops.SOFTPLUS_OP, (x,), (), None)
    return _result


def solve(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """The x for which a @ x is b. A 1-d b is a vector."""
    _result: ArrayT = _link.apply(_ops.SOLVE_OP, (a, b), (), None)
    return _result


def sqrt(x: ArrayT | Number) -> ArrayT:
    """Square root."""
    _result: ArrayT = _link.apply(_ops.SQRT_OP, (x,), (), None)
    return _result


def square(x: ArrayT | Number) -> ArrayT:
    """x times itself."""
    _result: ArrayT = _link.apply(_ops.SQUARE_OP, (x,), (), None)
    return _result


def store(dst: ArrayT, src: Operand) -> ArrayT:
    """Write src into dst, broadcasting and casting as dst[...] = src does."""
    _result: ArrayT = _link.apply(_ops.STORE_OP, (src,), (), dst)
    return _result


def subtract(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """Difference of two tensors."""
    _result: ArrayT = _link.apply(_ops.SUBTRACT_OP, (a, b), (), None)
    return _result


def sum(
    x: ArrayT | Number,
    axis: Axes = None,
    *,
    keepdims: Flag = False,
    dtype: DTypeLike = None,
) -> ArrayT:
    """The sum along the axes. Integers and bools add up in 64 bits, unless dtype is given."""
    _result: ArrayT = _link.along(
        _ops.SUM_OP, (x,), (), axis=axis, keepdims=keepdims, dtype=dtype
    )
    return _result


def tan(x: ArrayT | Number) -> ArrayT:
    """Tangent of an angle in radians."""
    _result: ArrayT = _link.apply(_ops.TAN_OP, (x,), (), None)
    return _result


def tanh(x: ArrayT | Number) -> ArrayT:
    """Hyperbolic tangent."""
    _result: ArrayT = _link.apply(_ops.TANH_OP, (x,), (), None)
    return _result


def trapezoid(y: ArrayT | Number, x: ArrayT | Number) -> ArrayT:
    """The integral of the samples y at the places x, by the trapezoid rule along the last axis.

    Args:
        y: ([..., n])
        x: ([..., n])

    Returns:
        out: ([...])"""
    _result: ArrayT = _link.apply(_ops.TRAPEZOID_OP, (y, x), (), None)
    return _result


def trunc(x: ArrayT | Number) -> ArrayT:
    """x without its fraction."""
    _result: ArrayT = _link.apply(_ops.TRUNC_OP, (x,), (), None)
    return _result


def vecdot(
    x1: ArrayT | Number, x2: ArrayT | Number, *, axis: Axes = -1, keepdims: Flag = False
) -> ArrayT:
    """The sum of conj(x1) * x2 along an axis. It is a kernel, and no external call."""
    _result: ArrayT = _link.along(
        _ops.VECDOT_OP, (x1, x2), (), axis=axis, keepdims=keepdims
    )
    return _result


def vector_norm(
    x: ArrayT | Number, axis: Axes = None, *, keepdims: Flag = False
) -> ArrayT:
    """The square root of the sum of squares along the axes."""
    _result: ArrayT = _link.along(
        _ops.VECTOR_NORM_OP, (x,), (), axis=axis, keepdims=keepdims
    )
    return _result


def where(cond: ArrayT | Number, a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """a where cond is true, else b. Any value but zero is true, NaN included.

    Args:
        cond: (bool)"""
    _result: ArrayT = _link.apply(_ops.WHERE_OP, (cond, a, b), (), None)
    return _result


def xlogy(x: ArrayT | Number, y: ArrayT | Number) -> ArrayT:
    """x times the logarithm of y, which is 0 where x is 0 and y is no NaN."""
    _result: ArrayT = _link.apply(_ops.XLOGY_OP, (x, y), (), None)
    return _result


def nextafter(x1: ArrayT | Number, x2: ArrayT | Number) -> ArrayT:
    """The float next to x1 in the direction of x2, in their own dtype and not in its lane type."""
    _result: ArrayT = _link.apply(_ops.NEXTAFTER_OP, (x1, x2), (), None)
    return _result


def std(
    x: ArrayT | Number,
    axis: Axes = None,
    *,
    keepdims: Flag = False,
    correction: Number = 0.0,
) -> ArrayT:
    """The standard deviation along the axes, with correction taken off the count."""
    _result: ArrayT = _link.along(
        _ops.STD_OP, (x, correction), (), axis=axis, keepdims=keepdims
    )
    return _result


def var(
    x: ArrayT | Number,
    axis: Axes = None,
    *,
    keepdims: Flag = False,
    correction: Number = 0.0,
) -> ArrayT:
    """The variance along the axes, with correction taken off the count. NaN if none is left."""
    _result: ArrayT = _link.along(
        _ops.VAR_OP, (x, correction), (), axis=axis, keepdims=keepdims
    )
    return _result


def pow(a: ArrayT | Number, b: ArrayT | Number) -> ArrayT:
    """a to the power b.

    Integers wrap. A negative power of an integer is 0, unless the base is 1 or -1."""
    _result: ArrayT = _link.apply(_ops.POW_OP, (a, b), (), None)
    return _result


def rms_norm(
    x: ArrayT | Number, gamma: ArrayT | Number | None = None, eps: Number = 1e-05
) -> ArrayT:
    """Scale each row to a root mean square of one, then by gamma."""
    _result: ArrayT = _link.apply(_ops.RMS_NORM_OP, (x, gamma, eps), (), None)
    return _result


def cummax(x: ArrayT | Number, axis: Axes = -1) -> ArrayT:
    """The greatest value so far along an axis, or NaN once there has been one."""
    _result: ArrayT = _link.along(_ops.CUMMAX_OP, (x,), (), axis=axis)
    return _result


def cummin(x: ArrayT | Number, axis: Axes = -1) -> ArrayT:
    """The least value so far along an axis, or NaN once there has been one."""
    _result: ArrayT = _link.along(_ops.CUMMIN_OP, (x,), (), axis=axis)
    return _result


def cumprod(x: ArrayT | Number, axis: Axes = -1, *, dtype: DTypeLike = None) -> ArrayT:
    """The running product along an axis. Integers and bools multiply in 64 bits, unless dtype is given."""
    _result: ArrayT = _link.along(_ops.CUMPROD_OP, (x,), (), axis=axis, dtype=dtype)
    return _result


def cumsum(x: ArrayT | Number, axis: Axes = -1, *, dtype: DTypeLike = None) -> ArrayT:
    """The running sum along an axis. Integers and bools add up in 64 bits, unless dtype is given."""
    _result: ArrayT = _link.along(_ops.CUMSUM_OP, (x,), (), axis=axis, dtype=dtype)
    return _result


def prod(
    x: ArrayT | Number,
    axis: Axes = None,
    *,
    keepdims: Flag = False,
    dtype: DTypeLike = None,
) -> ArrayT:
    """The product along the axes. Integers and bools multiply in 64 bits, unless dtype is given."""
    _result: ArrayT = _link.along(
        _ops.PROD_OP, (x,), (), axis=axis, keepdims=keepdims, dtype=dtype
    )
    return _result


_packages.add_aliases(
    {
        ("numpy", "absolute"): (_ops.ABS_OP, abs),
        ("numpy", "fabs"): (_ops.ABS_OP, abs),
        ("torch", "abs"): (_ops.ABS_OP, abs),
        ("numpy", "arccos"): (_ops.ACOS_OP, acos),
        ("torch", "acos"): (_ops.ACOS_OP, acos),
        ("torch", "arccos"): (_ops.ACOS_OP, acos),
        ("numpy", "arccosh"): (_ops.ACOSH_OP, acosh),
        ("torch", "acosh"): (_ops.ACOSH_OP, acosh),
        ("torch", "arccosh"): (_ops.ACOSH_OP, acosh),
        ("numpy", "add"): (_ops.ADD_OP, add),
        ("torch", "add"): (_ops.ADD_OP, add),
        ("numpy", "all"): (_ops.ALL_OP, all),
        ("numpy", "logical_and.reduce"): (_ops.ALL_OP, all),
        ("numpy", "any"): (_ops.ANY_OP, any),
        ("numpy", "logical_or.reduce"): (_ops.ANY_OP, any),
        ("numpy", "argmax"): (_ops.ARGMAX_OP, argmax),
        ("torch", "argmax"): (_ops.ARGMAX_OP, argmax),
        ("numpy", "argmin"): (_ops.ARGMIN_OP, argmin),
        ("torch", "argmin"): (_ops.ARGMIN_OP, argmin),
        ("numpy", "arcsin"): (_ops.ASIN_OP, asin),
        ("torch", "asin"): (_ops.ASIN_OP, asin),
        ("torch", "arcsin"): (_ops.ASIN_OP, asin),
        ("numpy", "arcsinh"): (_ops.ASINH_OP, asinh),
        ("torch", "asinh"): (_ops.ASINH_OP, asinh),
        ("torch", "arcsinh"): (_ops.ASINH_OP, asinh),
        ("numpy", "arctan"): (_ops.ATAN_OP, atan),
        ("torch", "atan"): (_ops.ATAN_OP, atan),
        ("torch", "arctan"): (_ops.ATAN_OP, atan),
        ("numpy", "arctan2"): (_ops.ATAN2_OP, atan2),
        ("torch", "atan2"): (_ops.ATAN2_OP, atan2),
        ("torch", "arctan2"): (_ops.ATAN2_OP, atan2),
        ("numpy", "arctanh"): (_ops.ATANH_OP, atanh),
        ("torch", "atanh"): (_ops.ATANH_OP, atanh),
        ("torch", "arctanh"): (_ops.ATANH_OP, atanh),
        ("numpy", "bitwise_and"): (_ops.BITWISE_AND_OP, bitwise_and),
        ("torch", "and_"): (_ops.BITWISE_AND_OP, bitwise_and),
        ("torch", "bitwise_and"): (_ops.BITWISE_AND_OP, bitwise_and),
        ("numpy", "invert"): (_ops.BITWISE_INVERT_OP, bitwise_invert),
        ("torch", "invert"): (_ops.BITWISE_INVERT_OP, bitwise_invert),
        ("torch", "bitwise_not"): (_ops.BITWISE_INVERT_OP, bitwise_invert),
        ("numpy", "left_shift"): (_ops.BITWISE_LEFT_SHIFT_OP, bitwise_left_shift),
        ("numpy", "bitwise_or"): (_ops.BITWISE_OR_OP, bitwise_or),
        ("torch", "or_"): (_ops.BITWISE_OR_OP, bitwise_or),
        ("torch", "bitwise_or"): (_ops.BITWISE_OR_OP, bitwise_or),
        ("numpy", "right_shift"): (_ops.BITWISE_RIGHT_SHIFT_OP, bitwise_right_shift),
        ("numpy", "bitwise_xor"): (_ops.BITWISE_XOR_OP, bitwise_xor),
        ("torch", "xor"): (_ops.BITWISE_XOR_OP, bitwise_xor),
        ("torch", "bitwise_xor"): (_ops.BITWISE_XOR_OP, bitwise_xor),
        ("numpy", "cbrt"): (_ops.CBRT_OP, cbrt),
        ("numpy", "ceil"): (_ops.CEIL_OP, ceil),
        ("torch", "ceil"): (_ops.CEIL_OP, ceil),
        ("numpy", "linalg.cholesky"): (_ops.CHOLESKY_OP, cholesky),
        ("numpy", "clip"): (_ops.CLIP_OP, clip),
        ("torch", "clamp"): (_ops.CLIP_OP, clip),
        ("torch", "clip"): (_ops.CLIP_OP, clip),
        ("numpy", "conjugate"): (_ops.CONJ_OP, conj),
        ("torch", "conj"): (_ops.CONJ_OP, conj),
        ("numpy", "convolve"): (_ops.CONVOLVE_OP, convolve),
        ("numpy", "copysign"): (_ops.COPYSIGN_OP, copysign),
        ("torch", "copysign"): (_ops.COPYSIGN_OP, copysign),
        ("numpy", "cos"): (_ops.COS_OP, cos),
        ("torch", "cos"): (_ops.COS_OP, cos),
        ("numpy", "cosh"): (_ops.COSH_OP, cosh),
        ("torch", "cosh"): (_ops.COSH_OP, cosh),
        ("numpy", "count_nonzero"): (_ops.COUNT_NONZERO_OP, count_nonzero),
        ("numpy", "cross"): (_ops.CROSS_OP, cross),
        ("torch", "linalg_cross"): (_ops.CROSS_OP, cross),
        ("numpy", "degrees"): (_ops.DEGREES_OP, degrees),
        ("numpy", "rad2deg"): (_ops.DEGREES_OP, degrees),
        ("torch", "rad2deg"): (_ops.DEGREES_OP, degrees),
        ("numpy", "linalg.det"): (_ops.DET_OP, det),
        ("numpy", "diag"): (_ops.DIAG_OP, diag),
        ("torch", "diag_embed"): (_ops.DIAG_OP, diag),
        ("scipy", "digamma"): (_ops.DIGAMMA_OP, digamma),
        ("scipy", "psi"): (_ops.DIGAMMA_OP, digamma),
        ("torch", "digamma"): (_ops.DIGAMMA_OP, digamma),
        ("numpy", "divide"): (_ops.DIVIDE_OP, divide),
        ("torch", "div"): (_ops.DIVIDE_OP, divide),
        ("torch", "divide"): (_ops.DIVIDE_OP, divide),
        ("numpy", "linalg.eigh"): (_ops.EIGH_OP, eigh),
        ("numpy", "equal"): (_ops.EQUAL_OP, equal),
        ("torch", "eq"): (_ops.EQUAL_OP, equal),
        ("scipy", "erf"): (_ops.ERF_OP, erf),
        ("torch", "erf"): (_ops.ERF_OP, erf),
        ("scipy", "erfc"): (_ops.ERFC_OP, erfc),
        ("torch", "erfc"): (_ops.ERFC_OP, erfc),
        ("numpy", "exp"): (_ops.EXP_OP, exp),
        ("torch", "exp"): (_ops.EXP_OP, exp),
        ("numpy", "exp2"): (_ops.EXP2_OP, exp2),
        ("scipy", "exp2"): (_ops.EXP2_OP, exp2),
        ("torch", "exp2"): (_ops.EXP2_OP, exp2),
        ("numpy", "expm1"): (_ops.EXPM1_OP, expm1),
        ("scipy", "expm1"): (_ops.EXPM1_OP, expm1),
        ("torch", "expm1"): (_ops.EXPM1_OP, expm1),
        ("numpy", "floor"): (_ops.FLOOR_OP, floor),
        ("torch", "floor"): (_ops.FLOOR_OP, floor),
        ("numpy", "floor_divide"): (_ops.FLOOR_DIVIDE_OP, floor_divide),
        ("torch", "floor_divide"): (_ops.FLOOR_DIVIDE_OP, floor_divide),
        ("numpy", "fmax"): (_ops.FMAX_OP, fmax),
        ("torch", "fmax"): (_ops.FMAX_OP, fmax),
        ("numpy", "fmin"): (_ops.FMIN_OP, fmin),
        ("torch", "fmin"): (_ops.FMIN_OP, fmin),
        ("scipy", "gammaln"): (_ops.GAMMALN_OP, gammaln),
        ("torch", "gelu"): (_ops.GELU_OP, gelu),
        ("numpy", "greater"): (_ops.GREATER_OP, greater),
        ("torch", "gt"): (_ops.GREATER_OP, greater),
        ("torch", "greater"): (_ops.GREATER_OP, greater),
        ("numpy", "greater_equal"): (_ops.GREATER_EQUAL_OP, greater_equal),
        ("torch", "ge"): (_ops.GREATER_EQUAL_OP, greater_equal),
        ("torch", "greater_equal"): (_ops.GREATER_EQUAL_OP, greater_equal),
        ("numpy", "hypot"): (_ops.HYPOT_OP, hypot),
        ("torch", "hypot"): (_ops.HYPOT_OP, hypot),
        ("numpy", "linalg.inv"): (_ops.INV_OP, inv),
        ("numpy", "isfinite"): (_ops.ISFINITE_OP, isfinite),
        ("torch", "isfinite"): (_ops.ISFINITE_OP, isfinite),
        ("numpy", "isinf"): (_ops.ISINF_OP, isinf),
        ("torch", "isinf"): (_ops.ISINF_OP, isinf),
        ("numpy", "isnan"): (_ops.ISNAN_OP, isnan),
        ("torch", "isnan"): (_ops.ISNAN_OP, isnan),
        ("torch", "leaky_relu"): (_ops.LEAKY_RELU_OP, leaky_relu),
        ("numpy", "less"): (_ops.LESS_OP, less),
        ("torch", "lt"): (_ops.LESS_OP, less),
        ("torch", "less"): (_ops.LESS_OP, less),
        ("numpy", "less_equal"): (_ops.LESS_EQUAL_OP, less_equal),
        ("torch", "le"): (_ops.LESS_EQUAL_OP, less_equal),
        ("torch", "less_equal"): (_ops.LESS_EQUAL_OP, less_equal),
        ("numpy", "log"): (_ops.LOG_OP, log),
        ("torch", "log"): (_ops.LOG_OP, log),
        ("numpy", "log10"): (_ops.LOG10_OP, log10),
        ("torch", "log10"): (_ops.LOG10_OP, log10),
        ("numpy", "log1p"): (_ops.LOG1P_OP, log1p),
        ("scipy", "log1p"): (_ops.LOG1P_OP, log1p),
        ("torch", "log1p"): (_ops.LOG1P_OP, log1p),
        ("numpy", "log2"): (_ops.LOG2_OP, log2),
        ("torch", "log2"): (_ops.LOG2_OP, log2),
        ("scipy", "log_ndtr"): (_ops.LOG_NDTR_OP, log_ndtr),
        ("torch", "log_softmax"): (_ops.LOG_SOFTMAX_OP, log_softmax),
        ("numpy", "logaddexp"): (_ops.LOGADDEXP_OP, logaddexp),
        ("torch", "logaddexp"): (_ops.LOGADDEXP_OP, logaddexp),
        ("numpy", "logical_and"): (_ops.LOGICAL_AND_OP, logical_and),
        ("torch", "logical_and"): (_ops.LOGICAL_AND_OP, logical_and),
        ("numpy", "logical_not"): (_ops.LOGICAL_NOT_OP, logical_not),
        ("torch", "logical_not"): (_ops.LOGICAL_NOT_OP, logical_not),
        ("numpy", "logical_or"): (_ops.LOGICAL_OR_OP, logical_or),
        ("torch", "logical_or"): (_ops.LOGICAL_OR_OP, logical_or),
        ("numpy", "logical_xor"): (_ops.LOGICAL_XOR_OP, logical_xor),
        ("torch", "logical_xor"): (_ops.LOGICAL_XOR_OP, logical_xor),
        ("scipy", "logit"): (_ops.LOGIT_OP, logit),
        ("numpy", "logaddexp.reduce"): (_ops.LOGSUMEXP_OP, logsumexp),
        ("scipy", "logsumexp"): (_ops.LOGSUMEXP_OP, logsumexp),
        ("torch", "masked_fill"): (_ops.MASKED_FILL_OP, masked_fill),
        ("numpy", "matmul"): (_ops.MATMUL_OP, matmul),
        ("torch", "matmul"): (_ops.MATMUL_OP, matmul),
        ("torch", "bmm"): (_ops.MATMUL_OP, matmul),
        ("torch", "mm"): (_ops.MATMUL_OP, matmul),
        ("torch", "mv"): (_ops.MATMUL_OP, matmul),
        ("numpy", "max"): (_ops.MAX_OP, max),
        ("numpy", "amax"): (_ops.MAX_OP, max),
        ("numpy", "maximum.reduce"): (_ops.MAX_OP, max),
        ("torch", "amax"): (_ops.MAX_OP, max),
        ("numpy", "maximum"): (_ops.MAXIMUM_OP, maximum),
        ("torch", "maximum"): (_ops.MAXIMUM_OP, maximum),
        ("numpy", "mean"): (_ops.MEAN_OP, mean),
        ("torch", "mean"): (_ops.MEAN_OP, mean),
        ("numpy", "min"): (_ops.MIN_OP, min),
        ("numpy", "amin"): (_ops.MIN_OP, min),
        ("numpy", "minimum.reduce"): (_ops.MIN_OP, min),
        ("torch", "amin"): (_ops.MIN_OP, min),
        ("numpy", "minimum"): (_ops.MINIMUM_OP, minimum),
        ("torch", "minimum"): (_ops.MINIMUM_OP, minimum),
        ("numpy", "multiply"): (_ops.MULTIPLY_OP, multiply),
        ("torch", "mul"): (_ops.MULTIPLY_OP, multiply),
        ("torch", "multiply"): (_ops.MULTIPLY_OP, multiply),
        ("numpy", "nanmax"): (_ops.NANMAX_OP, nanmax),
        ("numpy", "nanmean"): (_ops.NANMEAN_OP, nanmean),
        ("numpy", "nanmin"): (_ops.NANMIN_OP, nanmin),
        ("numpy", "nanstd"): (_ops.NANSTD_OP, nanstd),
        ("numpy", "nansum"): (_ops.NANSUM_OP, nansum),
        ("numpy", "nanvar"): (_ops.NANVAR_OP, nanvar),
        ("scipy", "ndtr"): (_ops.NDTR_OP, ndtr),
        ("numpy", "negative"): (_ops.NEGATIVE_OP, negative),
        ("torch", "neg"): (_ops.NEGATIVE_OP, negative),
        ("torch", "negative"): (_ops.NEGATIVE_OP, negative),
        ("numpy", "not_equal"): (_ops.NOT_EQUAL_OP, not_equal),
        ("torch", "ne"): (_ops.NOT_EQUAL_OP, not_equal),
        ("torch", "not_equal"): (_ops.NOT_EQUAL_OP, not_equal),
        ("numpy", "positive"): (_ops.POSITIVE_OP, positive),
        ("numpy", "radians"): (_ops.RADIANS_OP, radians),
        ("numpy", "deg2rad"): (_ops.RADIANS_OP, radians),
        ("torch", "deg2rad"): (_ops.RADIANS_OP, radians),
        ("numpy", "reciprocal"): (_ops.RECIPROCAL_OP, reciprocal),
        ("torch", "reciprocal"): (_ops.RECIPROCAL_OP, reciprocal),
        ("torch", "relu"): (_ops.RELU_OP, relu),
        ("numpy", "remainder"): (_ops.REMAINDER_OP, remainder),
        ("torch", "remainder"): (_ops.REMAINDER_OP, remainder),
        ("numpy", "round"): (_ops.ROUND_OP, round),
        ("numpy", "around"): (_ops.ROUND_OP, round),
        ("numpy", "rint"): (_ops.ROUND_OP, round),
        ("torch", "round"): (_ops.ROUND_OP, round),
        ("torch", "rsqrt"): (_ops.RSQRT_OP, rsqrt),
        ("scipy", "expit"): (_ops.SIGMOID_OP, sigmoid),
        ("torch", "sigmoid"): (_ops.SIGMOID_OP, sigmoid),
        ("numpy", "sign"): (_ops.SIGN_OP, sign),
        ("numpy", "signbit"): (_ops.SIGNBIT_OP, signbit),
        ("torch", "silu"): (_ops.SILU_OP, silu),
        ("numpy", "sin"): (_ops.SIN_OP, sin),
        ("torch", "sin"): (_ops.SIN_OP, sin),
        ("numpy", "sinc"): (_ops.SINC_OP, sinc),
        ("torch", "sinc"): (_ops.SINC_OP, sinc),
        ("numpy", "sinh"): (_ops.SINH_OP, sinh),
        ("torch", "sinh"): (_ops.SINH_OP, sinh),
        ("numpy", "linalg.slogdet"): (_ops.SLOGDET_OP, slogdet),
        ("scipy", "softmax"): (_ops.SOFTMAX_OP, softmax),
        ("torch", "softmax"): (_ops.SOFTMAX_OP, softmax),
        ("numpy", "linalg.solve"): (_ops.SOLVE_OP, solve),
        ("numpy", "sqrt"): (_ops.SQRT_OP, sqrt),
        ("torch", "sqrt"): (_ops.SQRT_OP, sqrt),
        ("numpy", "square"): (_ops.SQUARE_OP, square),
        ("torch", "square"): (_ops.SQUARE_OP, square),
        ("numpy", "subtract"): (_ops.SUBTRACT_OP, subtract),
        ("torch", "sub"): (_ops.SUBTRACT_OP, subtract),
        ("torch", "subtract"): (_ops.SUBTRACT_OP, subtract),
        ("numpy", "sum"): (_ops.SUM_OP, sum),
        ("numpy", "add.reduce"): (_ops.SUM_OP, sum),
        ("torch", "sum"): (_ops.SUM_OP, sum),
        ("numpy", "tan"): (_ops.TAN_OP, tan),
        ("torch", "tan"): (_ops.TAN_OP, tan),
        ("numpy", "tanh"): (_ops.TANH_OP, tanh),
        ("torch", "tanh"): (_ops.TANH_OP, tanh),
        ("numpy", "trunc"): (_ops.TRUNC_OP, trunc),
        ("torch", "trunc"): (_ops.TRUNC_OP, trunc),
        ("numpy", "vecdot"): (_ops.VECDOT_OP, vecdot),
        ("numpy", "linalg.norm"): (_ops.VECTOR_NORM_OP, vector_norm),
        ("numpy", "linalg.vector_norm"): (_ops.VECTOR_NORM_OP, vector_norm),
        ("numpy", "where"): (_ops.WHERE_OP, where),
        ("torch", "where"): (_ops.WHERE_OP, where),
        ("scipy", "xlogy"): (_ops.XLOGY_OP, xlogy),
        ("numpy", "nextafter"): (_ops.NEXTAFTER_OP, nextafter),
        ("torch", "nextafter"): (_ops.NEXTAFTER_OP, nextafter),
        ("numpy", "std"): (_ops.STD_OP, std),
        ("numpy", "var"): (_ops.VAR_OP, var),
        ("numpy", "power"): (_ops.POW_OP, pow),
        ("torch", "pow"): (_ops.POW_OP, pow),
        ("numpy", "maximum.accumulate"): (_ops.CUMMAX_OP, cummax),
        ("numpy", "minimum.accumulate"): (_ops.CUMMIN_OP, cummin),
        ("numpy", "cumprod"): (_ops.CUMPROD_OP, cumprod),
        ("numpy", "multiply.accumulate"): (_ops.CUMPROD_OP, cumprod),
        ("torch", "cumprod"): (_ops.CUMPROD_OP, cumprod),
        ("numpy", "cumsum"): (_ops.CUMSUM_OP, cumsum),
        ("numpy", "add.accumulate"): (_ops.CUMSUM_OP, cumsum),
        ("torch", "cumsum"): (_ops.CUMSUM_OP, cumsum),
        ("numpy", "prod"): (_ops.PROD_OP, prod),
        ("numpy", "multiply.reduce"): (_ops.PROD_OP, prod),
        ("torch", "prod"): (_ops.PROD_OP, prod),
    }
)
