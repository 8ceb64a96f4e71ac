# Generated from the op specs by `make generate`. Do not edit.
"""Each op in NumPy: its fallback and, in float64, its oracle."""

# ruff: noqa: F401, UP034
import math
from typing import Any

import numpy as np

from . import eager as lf


def abs_eager(x: Any) -> Any:
    return np.abs(x)


def absorbing_product_eager(a: Any, b: Any) -> Any:
    return np.where((a == 0) & np.isinf(b) | (b == 0) & np.isinf(a), 0, a * b)


def acos_eager(x: Any) -> Any:
    return np.arccos(x)


def acosh_eager(x: Any) -> Any:
    return np.arccosh(x)


def add_eager(a: Any, b: Any) -> Any:
    return a + b


def add_scalar_eager(x: Any, value: Any) -> Any:
    return x + value


def all_eager(x: Any) -> Any:
    return np.all(x, -1, keepdims=True)


def any_eager(x: Any) -> Any:
    return np.any(x, -1, keepdims=True)


def any_exponent_eager(x: Any) -> Any:
    return np.rint(np.log2(np.asarray(x, np.longdouble)))


def any_floor_quotient_eager(a: Any, b: Any) -> Any:
    return a // b


def any_remainder_eager(a: Any, b: Any) -> Any:
    return np.abs(a % b)


def argmax_eager(x: Any) -> Any:
    return np.argmax(x, -1, keepdims=True)


def argmin_eager(x: Any) -> Any:
    return np.argmin(x, -1, keepdims=True)


def argsort_rows_eager(x: Any, order: Any) -> Any:
    return (
        np.argsort(x, -1, "stable")
        if order == "ascending"
        else x.shape[-1] - 1 - np.argsort(x[..., ::-1], -1, "stable")[..., ::-1]
    )


def argsort_rows_torch(x: Any, order: Any, out: Any, torch: Any) -> Any:
    return torch.argsort(x, dim=-1, descending=order == "descending", stable=True)


def as_column_eager(x: Any) -> Any:
    return x[..., None]


def asin_eager(x: Any) -> Any:
    return np.arcsin(x)


def asinh_eager(x: Any) -> Any:
    return np.arcsinh(x)


def at_least_eager(x: Any, low: Any) -> Any:
    return np.maximum(x, low)


def atan_eager(x: Any) -> Any:
    return np.arctan(x)


def atan2_eager(y: Any, x: Any) -> Any:
    return np.arctan2(y, x)


def atan_near_zero_eager(t: Any) -> Any:
    return np.arctan(t)


def atanh_eager(x: Any) -> Any:
    return np.arctanh(x)


def atanh_curve_eager(square: Any) -> Any:
    return np.polyval(1 / np.arange(27, 3, -2), square)


def attend_eager(
    q: Any,
    k: Any,
    v: Any,
    sees: Any,
    bias: Any,
    scale: Any,
    fill: Any,
    mask: Any,
    order: Any,
) -> Any:
    score = q @ k.mT * scale + (bias if mask in ("float", "filled") else 0)
    score = np.where(sees, score, fill) if mask == "filled" else score
    queries, keys = score.shape[-2:]
    is_seen = np.tri(queries, keys, keys - queries, bool) | (order == "any")
    score = np.where(is_seen & (sees | (mask != "bool")), score, -np.inf)
    weight = lf.exp_below_eager(score, score.max(-1, keepdims=True, initial=-np.inf))
    return weight @ v / np.maximum(weight.sum(-1, keepdims=True), mask != "filled")


def bitwise_and_eager(a: Any, b: Any) -> Any:
    return a & b


def bitwise_invert_eager(x: Any) -> Any:
    return ~x


def bitwise_left_shift_eager(a: Any, b: Any) -> Any:
    return a << b


def bitwise_or_eager(a: Any, b: Any) -> Any:
    return a | b


def bitwise_right_shift_eager(a: Any, b: Any) -> Any:
    return a >> b


def bitwise_xor_eager(a: Any, b: Any) -> Any:
    return a ^ b


def bound_eager(x: Any, low: Any, high: Any) -> Any:
    return np.clip(x, low, high)


def by_precision_eager(single: Any, double: Any) -> Any:
    return double if double.dtype == np.float64 else single


def cast_eager(x: Any, dtype: Any) -> Any:
    return x


def cbrt_eager(x: Any) -> Any:
    return np.cbrt(x)


def ceil_eager(x: Any) -> Any:
    return np.ceil(x) if x.dtype.kind == "f" else x


def cholesky_eager(a: Any) -> Any:
    return np.linalg.cholesky(a)


def cholesky_torch(a: Any, out: Any, torch: Any) -> Any:
    return torch.linalg.cholesky(a)


def circular_eager(x: Any, function: Any) -> Any:
    return {"sin": np.sin, "cos": np.cos, "tan": np.tan}[function](x)


def clamp_eager(x: Any, lo: Any, hi: Any) -> Any:
    return np.where(
        (
            (
                raised := np.where(
                    (lo > x) | (lo != lo) | (lo == x) & np.signbit(x), lo, x
                )
            )
            > hi
        )
        | (hi != hi)
        | (raised == hi) & np.signbit(hi),
        hi,
        raised,
    )


def clip_eager(x: Any, min: Any, max: Any) -> Any:
    return np.where(
        (
            (
                raised := np.where(
                    (min > x) | (min != min) | (min == x) & np.signbit(x), min, x
                )
            )
            > max
        )
        | (max != max)
        | (raised == max) & np.signbit(max),
        max,
        raised,
    )


def code_below_eager(x: Any, most: Any) -> Any:
    return np.where(np.isfinite(x), np.minimum(np.trunc(x), most), 0)


def conj_eager(x: Any) -> Any:
    return x.conj()


def convolve_eager(a: Any, v: Any, mode: Any) -> Any:
    return np.vectorize(np.convolve, [a.dtype], excluded=[2], signature="(n),(r)->(t)")(
        a, v, mode
    )


def convolve_groups_eager(
    x: Any,
    w: Any,
    bias: Any,
    rows: Any,
    columns: Any,
    down: Any,
    right: Any,
    top: Any,
    left: Any,
    row_gap: Any,
    column_gap: Any,
) -> Any:
    u = np.arange(rows)[:, None] * down + np.arange(w.shape[-2]) * row_gap - top
    v = np.arange(columns)[:, None] * right + np.arange(w.shape[-1]) * column_gap - left
    u = np.where((u >= 0) & (u < x.shape[-2]), u, -1)[:, None, :, None]
    v = np.where((v >= 0) & (v < x.shape[-1]), v, -1)[:, None, :]
    windows = np.pad(x, [(0, 0)] * (x.ndim - 2) + [(0, 1)] * 2)[..., u, v]
    return np.einsum("...gcijrs,...gocrs->...goij", windows, w) + bias[..., None, None]


def copysign_eager(a: Any, b: Any) -> Any:
    return np.copysign(a, b)


def cos_eager(x: Any) -> Any:
    return np.cos(x)


def cos_near_zero_eager(r: Any) -> Any:
    return np.cos(r)


def cosh_eager(x: Any) -> Any:
    return np.cosh(x)


def cosh_times_eager(x: Any, factor: Any) -> Any:
    return np.where(factor == 0, factor, np.cosh(np.asarray(x, np.longdouble)) * factor)


def count_nonzero_eager(x: Any) -> Any:
    return np.count_nonzero(x, -1, keepdims=True)


def cross_eager(a: Any, b: Any) -> Any:
    return np.cross(a, b)


def cross_entropy_eager(logits: Any, label: Any, ignore_index: Any) -> Any:
    return np.where(
        label[..., None] == ignore_index,
        0,
        np.where(
            (is_named := (np.arange(logits.shape[-1]) == label[..., None])).any(
                -1, keepdims=True
            ),
            -np.where(is_named, lf.log_softmax_eager(logits), 0).sum(-1, keepdims=True),
            np.nan,
        ),
    )


def cube_eager(x: Any) -> Any:
    return x**3


def cube_complex(x: Any) -> Any:
    return x * x * x


def cumprod_gradient_eager(value: Any, x: Any, weight: Any) -> Any:
    return value + 0 * np.sum(np.zeros_like(x * weight), -1, keepdims=True)


def decay_eager(x: Any) -> Any:
    return np.exp(-np.abs(x))


def degrees_eager(x: Any) -> Any:
    return np.degrees(x)


def det_eager(a: Any) -> Any:
    return np.linalg.det(a)


def det_torch(a: Any, out: Any, torch: Any) -> Any:
    return torch.linalg.det(a)


def detached_eager(x: Any) -> Any:
    return x


def diag_eager(v: Any, k: Any) -> Any:
    along = np.arange(v.shape[-1])
    made = np.zeros((*v.shape[:-1], *[len(along) + abs(k)] * 2), v.dtype)
    made[..., along + max(-k, 0), along + max(k, 0)] = v
    return made


def digamma_eager(x: Any) -> Any:
    y, turn = (np.where(x < 0, 1 - x, x), np.arccos(-np.ones_like(x)))
    far, steps = (y + 400, sum((1 / (y + k) for k in range(399, 0, -1))) + 1 / y)
    psi = (
        np.log(far)
        - 1 / (2 * far)
        - 1 / (12 * far**2)
        + 1 / (120 * far**4)
        - 1 / (252 * far**6)
        - steps
    )
    return np.where(
        x < 0,
        np.where(
            x == np.floor(x), np.nan, psi - turn / np.tan(turn * (x - np.rint(x)))
        ),
        psi,
    )


def div_scalar_eager(x: Any, value: Any) -> Any:
    return x / value


def divide_eager(a: Any, b: Any) -> Any:
    return a / b


def dot_bytes_eager(total: Any, a: Any, b: Any) -> Any:
    return total + np.int64(
        sum(
            (
                (np.int64(a) >> at & 255) * np.int8(np.int64(b) >> at)
                for at in (0, 8, 16, 24)
            )
        )
    ).astype(a.dtype)


def dot_sevens_eager(total: Any, a: Any, b: Any) -> Any:
    return total + np.int64(
        sum(
            (
                (np.int64(a) >> at & 127) * np.int8(np.int64(b) >> at)
                for at in (0, 8, 16, 24)
            )
        )
    ).astype(a.dtype)


def eigh_eager(a: Any) -> Any:
    return ((both := np.linalg.eigh(a))[0]), (both[1])


def emulated_fma_eager(a: Any, b: Any, c: Any) -> Any:
    return np.asarray(a, np.longdouble) * b + c


def equal_eager(a: Any, b: Any) -> Any:
    return a == b


def erf_eager(x: Any) -> Any:
    return np.vectorize(math.erf, otypes=[float])(x)


def erf_gelu_eager(x: Any) -> Any:
    return x * np.vectorize(math.erfc, otypes=[float])(-x / math.sqrt(2)) / 2


def erfc_eager(x: Any) -> Any:
    return np.vectorize(math.erfc, otypes=[float])(x)


def exp_eager(x: Any) -> Any:
    return np.exp(x)


def exp2_eager(x: Any) -> Any:
    return np.exp2(x)


def exp_argument_eager(x: Any) -> Any:
    return np.clip(x, *((-746, 711) if x.dtype == np.float64 else (-104, 90)))


def exp_below_eager(x: Any, peak: Any) -> Any:
    return np.where(x == -np.inf, 0, np.exp(x - peak))


def exp_factor_eager(factor: Any, x: Any) -> Any:
    return factor


def exp_of_sum_eager(x: Any, tail: Any) -> Any:
    return np.exp(np.asarray(x, np.longdouble) + tail)


def exp_residue_eager(x: Any) -> Any:
    return x - np.rint(x / math.log(2)) * np.log(np.longdouble(2))


def exp_steps_eager(x: Any) -> Any:
    return np.rint(x / math.log(2))


def exp_times_eager(x: Any, factor: Any, n: Any) -> Any:
    return np.where(
        factor == 0, factor, np.exp(np.asarray(x, np.longdouble)) * factor * 2**n
    )


def expm1_eager(x: Any) -> Any:
    return np.expm1(x)


def expm1_complex(x: Any) -> Any:
    return np.where(np.abs(x.real) < 1, np.expm1(x), np.exp(x) - 1)


def expm1_near_zero_eager(r: Any) -> Any:
    return np.expm1(r)


def exponent_eager(x: Any) -> Any:
    return np.rint(np.log2(np.asarray(x, np.longdouble)))


def flip_rows_eager(x: Any) -> Any:
    return x[..., ::-1]


def floor_eager(x: Any) -> Any:
    return np.floor(x) if x.dtype.kind == "f" else x


def floor_divide_eager(a: Any, b: Any) -> Any:
    return a // b


def floor_quotient_eager(a: Any, b: Any) -> Any:
    return a // b


def floor_residue_eager(a: Any, b: Any) -> Any:
    return a - np.floor(a / b) * np.asarray(b, np.longdouble)


def fma_eager(a: Any, b: Any, c: Any) -> Any:
    return np.where(
        (
            np.abs(
                (
                    lost := (
                        c
                        - (
                            c_part := (
                                (
                                    total := (
                                        (
                                            product := (
                                                np.asarray(
                                                    a,
                                                    (
                                                        np.longdouble
                                                        if a.dtype == np.float64
                                                        else np.float64
                                                    ),
                                                )
                                                * b
                                            )
                                        )
                                        + c
                                    )
                                )
                                - product
                            )
                        )
                        + (product - (total - c_part))
                    )
                )
            )
            > 0
        )
        & (total / np.spacing(total) % 2 == 0),
        np.nextafter(total, lost * np.inf),
        total,
    )


def fmax_eager(a: Any, b: Any) -> Any:
    return np.where(a != a, b, np.where(b != b, a, lf.maximum_eager(a, b)))


def fmin_eager(a: Any, b: Any) -> Any:
    return np.where(a != a, b, np.where(b != b, a, lf.minimum_eager(a, b)))


def fold_batch_norm_eager(
    mean: Any, variance: Any, weight: Any, bias: Any, eps: Any
) -> Any:
    return ((scale := (weight / np.sqrt(variance + eps)))), (bias - mean * scale)


def folded_asin_eager(x: Any) -> Any:
    return np.where(x <= 0.5, np.arcsin(x), np.arccos(x) / 2)


def from_column_eager(x: Any) -> Any:
    return x.sum(-1)


def gammaln_eager(x: Any) -> Any:
    is_infinite = np.isinf(x) | (x > 2.5e305) | (x <= 0) & (x == np.floor(x))
    return np.where(
        is_infinite,
        np.where(np.isinf(x), x, np.inf),
        np.vectorize(math.lgamma, otypes=[float])(np.where(is_infinite, 1, x)),
    )


def gammaln_near_two_eager(z: Any) -> Any:
    return lf.gammaln_eager(2 + z)


def gelu_eager(x: Any, approximate: Any) -> Any:
    return (
        x / (1 + np.exp(-math.sqrt(8 / math.pi) * (x + 0.044715 * x**3)))
        if approximate == "tanh"
        else x * np.vectorize(math.erfc, otypes=[float])(-x / math.sqrt(2)) / 2
    )


def greater_eager(a: Any, b: Any) -> Any:
    return a > b


def greater_equal_eager(a: Any, b: Any) -> Any:
    return a >= b


def half_exp_eager(x: Any) -> Any:
    return np.exp(np.asarray(x, np.longdouble)) / 2


def high_half_eager(x: Any) -> Any:
    return (scaled := (x * (2 ** (np.finfo(x.dtype).nmant // 2 + 1) + 1))) - (
        scaled - x
    )


def huge_circular_eager(x: Any, function: Any) -> Any:
    return {"sin": np.sin, "cos": np.cos, "tan": np.tan}[function](x)


def hypot_eager(a: Any, b: Any) -> Any:
    return np.hypot(a, b)


def imag_eager(x: Any) -> Any:
    return np.imag(x)


def in_quadrant_eager(n: Any, r: Any, function: Any) -> Any:
    return {"sin": np.sin, "cos": np.cos, "tan": np.tan}[function](
        n % 4 * np.pi / 2 + r
    )


def in_steps_eager(x: Any, step: Any) -> Any:
    return x * np.where(step == 0, 0, 1 / step)


def interpolate_eager(x: Any, x0: Any, x1: Any, f0: Any, f1: Any) -> Any:
    slope = (f1 - f0) / (x1 - x0)
    guesses = (slope * (x - x0) + f0, slope * (x - x1) + f1)
    return np.select(
        [(x == x0) | (f0 == f1), np.isnan(guesses[0])], [f0, guesses[1]], guesses[0]
    )


def into_midrange_eager(a: Any, b: Any) -> Any:
    return np.where(
        (size := lf.larger_size_eager(a, b))
        > (4.4e307 if a.dtype == np.float64 else 8.5e37),
        0.25,
        np.where(size < (1e-290 if a.dtype == np.float64 else 1e-28), 2.0**60, 1),
    )


def inv_eager(a: Any) -> Any:
    return np.linalg.inv(a)


def inv_torch(a: Any, out: Any, torch: Any) -> Any:
    return torch.linalg.inv(a)


def is_below_normal_eager(x: Any) -> Any:
    return x < np.finfo(x.dtype).smallest_normal


def is_far_eager(a: Any, b: Any) -> Any:
    return (np.abs(a) > 1000000000.0) | (np.abs(b) > 1000000000.0)


def is_first_zero_eager(x: Any) -> Any:
    return (x == 0) & (np.cumsum(x == 0, -1) == 1)


def is_plain_division_eager(a: Any, b: Any) -> Any:
    return (
        (np.abs(a / b) < 2.0 ** (np.finfo(a.dtype).nmant - 1))
        & (np.abs(b) > 1e-24)
        & (np.abs(b) < 1e24)
    )


def isfinite_eager(x: Any) -> Any:
    return np.isfinite(x)


def isinf_eager(x: Any) -> Any:
    return np.isinf(x)


def isnan_eager(x: Any) -> Any:
    return np.isnan(x)


def join_label_totals_eager(
    peak_a: Any, total_a: Any, picked_a: Any, peak_b: Any, total_b: Any, picked_b: Any
) -> Any:
    return (
        ((top := np.maximum(peak_a, peak_b))),
        (
            total_a * lf.exp_below_eager(peak_a, top)
            + total_b * lf.exp_below_eager(peak_b, top)
        ),
        (picked_a + picked_b),
    )


def join_softmax_totals_eager(
    peak_a: Any,
    total_a: Any,
    weighted_a: Any,
    peak_b: Any,
    total_b: Any,
    weighted_b: Any,
) -> Any:
    return (
        ((top := np.maximum(peak_a, peak_b))),
        (
            total_a * (a := lf.exp_below_eager(peak_a, top))
            + total_b * (b := lf.exp_below_eager(peak_b, top))
        ),
        (weighted_a * a + weighted_b * b),
    )


def large_power_eager(a: Any, b: Any) -> Any:
    return np.where(
        b < 0, np.where(np.abs(a) == 1, a ** (b & 1), 0), a ** np.maximum(b, 0)
    )


def larger_size_eager(a: Any, b: Any) -> Any:
    return np.where(np.abs(a) > np.abs(b), np.abs(a), np.abs(b))


def layernorm_eager(x: Any, gamma: Any, beta: Any, eps: Any) -> Any:
    return (
        (
            scaled := (
                x / (unit := lf.row_unit_eager(np.maximum(np.abs(x), np.sqrt(eps))))
            )
        )
        - lf.mean_eager(scaled)
    ) / np.hypot(
        lf.std_eager(scaled, 0), np.sqrt(eps, dtype=float) / unit
    ) * gamma + beta


def leaky_relu_eager(x: Any, negative_slope: Any) -> Any:
    return np.where(x > 0, x, x * negative_slope)


def less_eager(a: Any, b: Any) -> Any:
    return a < b


def less_equal_eager(a: Any, b: Any) -> Any:
    return a <= b


def linear_eager(x: Any, w: Any, bias: Any) -> Any:
    return x @ w.mT + bias


def linear_cross_entropy_eager(x: Any, w: Any, label: Any, ignore_index: Any) -> Any:
    logits = x @ w.mT
    is_label = np.arange(w.shape[-2]) == label[..., None]
    loss = -np.where(is_label, lf.log_softmax_eager(logits), 0).sum(-1)
    return np.where(label == ignore_index, 0, np.where(is_label.any(-1), loss, np.nan))


def log_eager(x: Any) -> Any:
    return np.log(x)


def log10_eager(x: Any) -> Any:
    return np.log10(x)


def log1p_eager(x: Any) -> Any:
    return np.log1p(x)


def log1p_complex(x: Any) -> Any:
    return np.stack(
        [
            np.where(
                np.abs(x) < 0.5,
                np.log1p(x.real * (2 + x.real) + x.imag**2) / 2,
                np.log(np.abs(1 + x)),
            ),
            np.arctan2(x.imag, 1 + x.real),
        ],
        -1,
    ).view(x.dtype)[..., 0]


def log1p_near_zero_eager(f: Any) -> Any:
    return np.log1p(f)


def log2_eager(x: Any) -> Any:
    return np.log2(x)


def log_hypot_eager(a: Any, b: Any) -> Any:
    return np.log(np.asarray(a, np.clongdouble) + 1j * b).real


def log_ndtr_eager(x: Any) -> Any:
    return np.where(
        x < 0,
        np.log(lf.scaled_tail_eager(np.abs(x))) - x * (x / 2),
        np.log1p(-lf.ndtr_eager(-x)),
    )


def log_softmax_eager(x: Any) -> Any:
    return (shifted := (x - np.max(x, -1, keepdims=True, initial=-np.inf))) - np.log(
        np.sum(np.exp(shifted), -1, keepdims=True)
    )


def logaddexp_eager(a: Any, b: Any) -> Any:
    return np.logaddexp(a, b)


def logical_and_eager(a: Any, b: Any) -> Any:
    return np.logical_and(a, b)


def logical_not_eager(x: Any) -> Any:
    return np.logical_not(x)


def logical_or_eager(a: Any, b: Any) -> Any:
    return np.logical_or(a, b)


def logical_xor_eager(a: Any, b: Any) -> Any:
    return np.logical_xor(a, b)


def logit_eager(x: Any) -> Any:
    return np.where(x < 0.25, np.log(x) - np.log1p(-x), np.log1p((2 * x - 1) / (1 - x)))


def logsumexp_eager(x: Any) -> Any:
    return np.logaddexp.reduce(x, -1, keepdims=True, initial=-np.inf)


def lower_half_eager(x: Any) -> Any:
    return (np.tril(x) + np.tril(x, -1)) / 2


def masked_fill_eager(x: Any, mask: Any, value: Any) -> Any:
    return np.where(mask, value, x)


def matmul_eager(a: Any, b: Any) -> Any:
    return np.matmul(a, b)


def matmul_numpy(a: Any, b: Any, out: Any) -> Any:
    return np.matmul(a, b, out=out)


def matmul_torch(a: Any, b: Any, out: Any, torch: Any) -> Any:
    return torch.matmul(a, b, out=out if min(a.ndim, b.ndim) > 1 else None)


def matrix_trace_eager(a: Any) -> Any:
    return np.linalg.trace(a, dtype=a.dtype)


def max_eager(x: Any) -> Any:
    return np.max(x, -1, keepdims=True)


def maximum_eager(a: Any, b: Any) -> Any:
    return np.where(a == b, np.where(np.signbit(a), b, a), np.maximum(a, b))


def mean_eager(x: Any) -> Any:
    return lf.row_mean_eager(x)


def min_eager(x: Any) -> Any:
    return np.min(x, -1, keepdims=True)


def minimum_eager(a: Any, b: Any) -> Any:
    return np.where(a == b, np.where(np.signbit(a), a, b), np.minimum(a, b))


def modulate_eager(x: Any, scale: Any, shift: Any) -> Any:
    return x * (1 + scale) + shift


def mul_add_eager(a: Any, b: Any, c: Any) -> Any:
    return a * b + c


def mul_cancel_eager(a: Any, b: Any, c: Any) -> Any:
    return np.asarray(a, np.longdouble) * b + c


def mul_scalar_eager(x: Any, value: Any) -> Any:
    return x * value


def multiply_eager(a: Any, b: Any) -> Any:
    return a * b


def nanmax_eager(x: Any) -> Any:
    return np.fmax.reduce(x, -1, keepdims=True)


def nanmean_eager(x: Any) -> Any:
    return lf.row_average_eager(
        np.where(x == x, x, 0), np.sum(x == x, -1, keepdims=True)
    )


def nanmin_eager(x: Any) -> Any:
    return np.fmin.reduce(x, -1, keepdims=True)


def nanstd_eager(x: Any, correction: Any) -> Any:
    return (
        np.sqrt(lf.nanvar_eager(x / (unit := lf.row_unit_eager(x)), correction)) * unit
    )


def nansum_eager(x: Any) -> Any:
    return lf.sum_eager(np.where(x != x, 0, x))


def nanvar_eager(x: Any, correction: Any) -> Any:
    return (
        lf.sum_eager(
            np.where(
                x == x,
                (scaled := (x / (unit := lf.row_unit_eager(x))))
                - lf.nanmean_eager(scaled),
                0,
            )
            ** 2
        )
        / np.where(
            (count := (np.sum(x == x, -1, keepdims=True) - correction)) > 0,
            count,
            np.nan,
        )
        * unit
        * unit
    )


def ndtr_eager(x: Any) -> Any:
    return np.vectorize(math.erfc, otypes=[float])(-x / math.sqrt(2)) / 2


def nearest_code_eager(x: Any) -> Any:
    return np.where(np.isfinite(x), np.trunc(x) + np.trunc(2 * np.modf(x)[0]), 0)


def nearest_half_eager(x: Any, by_digits: Any, by_steps: Any) -> Any:
    return np.where(
        abs(x) < 2 ** (-14),
        np.copysign(by_steps, x),
        np.where(abs(x) < 65536, by_digits, x),
    )


def negative_eager(x: Any) -> Any:
    return -x


def next_bfloat16_eager(x1: Any, x2: Any) -> Any:
    return np.nextafter(x1.astype("bfloat16"), x2.astype("bfloat16")).astype(x1.dtype)


def next_float_eager(x: Any, goal: Any, eps: Any, least: Any, greatest: Any) -> Any:
    return np.where(
        np.isnan(goal) | (x == goal),
        goal,
        np.where(
            np.isinf(x),
            np.copysign(greatest, x),
            x + np.sign(goal - x) * np.maximum(0.625 * eps * np.abs(x), least),
        ),
    )


def next_float16_eager(x1: Any, x2: Any) -> Any:
    return np.nextafter(x1.astype(np.float16), x2.astype(np.float16)).astype(x1.dtype)


def next_float8_e4m3_eager(x1: Any, x2: Any) -> Any:
    return np.nextafter(
        np.clip(x1, -448, 448).astype("float8_e4m3fn"),
        np.clip(x2, -448, 448).astype("float8_e4m3fn"),
    ).astype(x1.dtype)


def next_float8_e5m2_eager(x1: Any, x2: Any) -> Any:
    return np.nextafter(x1.astype("float8_e5m2"), x2.astype("float8_e5m2")).astype(
        x1.dtype
    )


def normal_exponent_eager(x: Any) -> Any:
    return (parts := np.frexp(x))[1] - (parts[0] < math.sqrt(0.5))


def normal_significand_eager(x: Any) -> Any:
    return (half := np.frexp(x)[0]) * (1 + (half < math.sqrt(0.5)))


def not_equal_eager(a: Any, b: Any) -> Any:
    return a != b


def off_diagonal_eager(x: Any) -> Any:
    return np.tril(x, -1) + np.triu(x, 1)


def overwrite_eager(old: Any, new: Any) -> Any:
    return new


def plus_right_angles_eager(angle: Any, n: Any) -> Any:
    return angle + n * np.arccos(np.longdouble(0))


def polyval_eager(p: Any, x: Any) -> Any:
    return np.polyval(np.moveaxis(p, -1, 0), x + np.zeros(p.shape[:-1], p.dtype))


def positive_eager(x: Any) -> Any:
    return +x


def power_of_magnitude_eager(a: Any, b: Any) -> Any:
    return np.power(a, b)


def product_error_eager(a: Any, b: Any) -> Any:
    return np.asarray(a, np.longdouble) * b - a * b


def product_modulo_eager(a: Any, b: Any, m: Any) -> Any:
    return (product := (np.asarray(a, np.longdouble) * b)) - np.rint(product / m) * m


def quick_rms_norm_eager(x: Any, gamma: Any, eps: Any) -> Any:
    return lf.rms_norm_eager(x, gamma, eps)


def radians_eager(x: Any) -> Any:
    return np.radians(x)


def random_bits_eager(seed: Any, counter: Any) -> Any:
    return [
        (keys := [(seed >> 32).astype(np.uint32), seed.astype(np.uint32)]),
        (keys := [*keys, keys[0] ^ keys[1] ^ 466688986]),
        (words := ((counter >> 32).astype(np.uint32), counter.astype(np.uint32))),
        [
            (
                words := lf.threefry_rounds_eager(
                    words[0] + keys[n % 3],
                    words[1] + keys[(n + 1) % 3] + n,
                    *((17, 29, 16, 24) if n % 2 else (13, 15, 26, 6)),
                )
            )
            for n in range(5)
        ],
        words[0] + keys[2] ^ words[1] + keys[0] + 5,
    ][-1]


def random_uniform_eager(seed: Any, counter: Any) -> Any:
    return (lf.random_bits_eager(seed, counter) >> 9) / 2**23


def real_eager(x: Any) -> Any:
    return np.real(x)


def reciprocal_eager(x: Any) -> Any:
    return 1 / x


def reciprocal_complex(x: Any) -> Any:
    return 1 / x.astype(np.complex128)


def recur_rows_eager(a: Any, b: Any) -> Any:
    return np.stack(
        [
            np.sum(
                b[..., : n + 1]
                * np.stack(
                    [np.prod(a[..., k + 1 : n + 1], -1) for k in range(n + 1)], -1
                ),
                -1,
            )
            for n in range(b.shape[-1])
        ],
        -1,
    )


def relu_eager(x: Any) -> Any:
    return np.maximum(x, 0) + 0


def remainder_eager(a: Any, b: Any) -> Any:
    return a % b


def rotate_left_eager(x: Any, count: Any) -> Any:
    return x << count | x >> 32 - count


def rough_reciprocal_eager(x: Any) -> Any:
    return 1 / x


def round_eager(x: Any) -> Any:
    return np.rint(x) if x.dtype.kind in "fc" else x


def round_product_eager(a: Any, b: Any) -> Any:
    return np.rint(a * b)


def row_average_eager(x: Any, count: Any) -> Any:
    return lf.sum_eager(x / (unit := lf.row_unit_eager(x))) / count * unit


def row_centered_eager(x: Any, eps: Any, nans: Any) -> Any:
    return (
        (
            (
                deviation := np.where(
                    (x != x) & (nans == "skip"),
                    0,
                    (
                        scaled := (
                            x
                            * (
                                scale := (
                                    1
                                    / lf.row_unit_eager(
                                        np.maximum(np.abs(x), np.sqrt(np.abs(eps)))
                                    )
                                )
                            )
                        )
                    )
                    - (
                        lf.nanmean_eager(scaled)
                        if nans == "skip"
                        else lf.mean_eager(scaled)
                    ),
                )
            )
        ),
        (lf.sum_eager(deviation**2)),
        (scale),
    )


def row_count_eager(x: Any) -> Any:
    return np.sum(x == x, -1, keepdims=True)


def row_dot_eager(a: Any, b: Any) -> Any:
    return lf.row_sum_eager(a * b)


def row_headroom_eager(size: Any, eps: Any) -> Any:
    return np.ones_like(size * eps)


def row_mean_eager(x: Any) -> Any:
    return (
        lf.sum_eager(x) / x.shape[-1]
        if x.dtype.kind == "c"
        else lf.row_average_eager(x, x.shape[-1])
    )


def row_peak_eager(x: Any) -> Any:
    return np.take_along_axis(x, np.argmax(np.abs(x), -1, keepdims=True), -1)


def row_squares_eager(x: Any, eps: Any) -> Any:
    return (
        lf.sum_eager(
            (
                x
                * (
                    scale := (
                        1
                        / lf.row_unit_eager(np.maximum(np.abs(x), np.sqrt(np.abs(eps))))
                    )
                )
            )
            ** 2
        )
    ), (scale)


def row_unit_eager(x: Any) -> Any:
    return 2.0 ** np.clip(
        40
        * np.trunc(
            np.frexp(
                np.max(
                    np.where(np.isfinite(x), np.abs(x), 0), -1, keepdims=True, initial=0
                )
            )[1]
            / 40
        ),
        -1000,
        1000,
    )


def rsqrt_eager(x: Any) -> Any:
    return 1 / np.sqrt(x)


def running_exponent_eager(x: Any) -> Any:
    return np.round(
        np.cumsum(np.log2(np.where(np.isfinite(x) & (x != 0), np.abs(x), 1)), -1)
    )


def scalar_div_eager(x: Any, value: Any) -> Any:
    return value / x


def scalar_sub_eager(x: Any, value: Any) -> Any:
    return value - x


def scale_by_exp2_eager(x: Any, n: Any) -> Any:
    return x * np.exp2(np.asarray(n, np.longdouble))


def scale_down_by_exp2_eager(x: Any, n: Any) -> Any:
    return x * np.exp2(np.asarray(n, np.longdouble))


def scaled_cumsum_eager(x: Any, n: Any, divisor: Any) -> Any:
    return np.cumsum(x * np.exp2(np.asarray(n, np.longdouble)), -1) / divisor


def scaled_tail_eager(a: Any) -> Any:
    near = np.minimum(a, 4)
    close = (
        np.vectorize(math.erfc, otypes=[float])(near / math.sqrt(2))
        / 2
        * np.exp(near * near / 2)
    )
    rest = far = np.maximum(a, 4)
    for n in range(60, 0, -1):
        rest = far + n / rest
    return np.where(a < 4, close, 1 / math.sqrt(2 * math.pi) / rest)


def scatter_rows_eager(columns: Any, values: Any) -> Any:
    return np.sum(
        values[..., None] * (columns[..., None] == np.arange(values.shape[-1])), -2
    )


def search_row_eager(row: Any, value: Any, side: Any) -> Any:
    return np.searchsorted(row, value, side)


def shift_rows_eager(x: Any, fill: Any) -> Any:
    return np.concatenate([fill[..., :1], x], -1)[..., :-1]


def shrunk_var_eager(x: Any, correction: Any, nans: Any) -> Any:
    return (
        (
            count := np.where(
                (length := lf.sum_eager((x == x) | (nans == "keep"))) > correction,
                length - correction,
                np.nan,
            )
        )
    ), (lf.row_centered_eager(x, 0, nans)[1] / count)


def sigmoid_eager(x: Any) -> Any:
    return np.exp(np.minimum(x, 0)) / (1 + np.exp(-np.abs(x)))


def sigmoid_slope_eager(x: Any) -> Any:
    return np.exp(-np.abs(x)) / (1 + np.exp(-np.abs(x))) ** 2


def sign_eager(x: Any) -> Any:
    return np.sign(x)


def signbit_eager(x: Any) -> Any:
    return np.signbit(x)


def significand_eager(x: Any) -> Any:
    return (half := np.frexp(x)[0]) * (1 + (half < math.sqrt(0.5)))


def silu_eager(x: Any) -> Any:
    return x / (1 + np.exp(-x))


def sin_eager(x: Any) -> Any:
    return np.sin(x)


def sin_near_zero_eager(r: Any) -> Any:
    return np.sin(r)


def sinc_eager(x: Any) -> Any:
    return np.sinc(x)


def sinc_complex(x: Any) -> Any:
    return np.sinc(x) + 0j


def sinh_eager(x: Any) -> Any:
    return np.sinh(x)


def sinh_times_eager(x: Any, factor: Any) -> Any:
    return np.where(
        (factor == 0) | (x == 0), 0, np.sinh(np.asarray(x, np.longdouble)) * factor
    )


def slogdet_eager(a: Any) -> Any:
    return ((both := np.linalg.slogdet(a))[0]), (both[1])


def slogdet_torch(a: Any, out: Any, torch: Any) -> Any:
    return torch.linalg.slogdet(a)


def small_power_eager(a: Any, b: Any) -> Any:
    return a ** (b & 31)


def softmax_eager(x: Any) -> Any:
    return (
        weight := np.exp(x - np.max(x, -1, keepdims=True, initial=-np.inf))
    ) / np.sum(weight, -1, np.float64, keepdims=True)


def softmax_sum_eager(score: Any, value: Any) -> Any:
    return lf.weighted_sum_eager(lf.softmax_eager(score), value)


def softmax_weight_eager(x: Any) -> Any:
    return np.exp(x)


def softplus_eager(x: Any) -> Any:
    return np.maximum(x, 0) + np.log1p(np.exp(-np.abs(x)))


def solve_eager(a: Any, b: Any) -> Any:
    return np.linalg.solve(a, b)


def solve_torch(a: Any, b: Any, out: Any, torch: Any) -> Any:
    return torch.linalg.solve(a, b if b.ndim == 1 else b.expand(out.shape))


def sort_rows_eager(x: Any, order: Any) -> Any:
    return np.sort(x, -1)[..., :: -1 if order == "descending" else 1]


def sort_rows_torch(x: Any, order: Any, out: Any, torch: Any) -> Any:
    return torch.sort(x, -1, order == "descending").values


def special_power_eager(a: Any, b: Any, magnitude: Any) -> Any:
    return np.power(a, b)


def spread_nibble_eager(x: Any, unit: Any) -> Any:
    return sum(((x >> at & 1) << 8 * at for at in range(4))) * unit


def sqrt_eager(x: Any) -> Any:
    return np.sqrt(x)


def square_eager(x: Any) -> Any:
    return x * x


def std_or_inf_eager(x: Any, correction: Any) -> Any:
    return (
        np.sqrt(lf.var_or_inf_eager(x / (unit := lf.row_unit_eager(x)), correction))
        * unit
    )


def store_eager(src: Any) -> Any:
    return src


def stride_power_modulo_eager(x: Any, m: Any) -> Any:
    return np.vectorize(
        lambda y, n: (int(y) ** (32 if x.dtype == np.float64 else 8) + int(n) // 2)
        % int(n)
        - int(n) // 2
    )(x, m)


def sub_scalar_eager(x: Any, value: Any) -> Any:
    return x - value


def subtract_eager(a: Any, b: Any) -> Any:
    return a - b


def sum_eager(x: Any) -> Any:
    return np.sum(
        x,
        -1,
        np.result_type(x, np.float64) if x.dtype.kind in "fc" else None,
        keepdims=True,
    )


def sum_error_eager(a: Any, b: Any) -> Any:
    return np.asarray(a, np.longdouble) + b - (a + b)


def sum_of_squares_eager(x: Any) -> Any:
    return lf.row_sum_eager(x * x)


def table_byte_eager(
    code: Any, first: Any, second: Any, third: Any, fourth: Any
) -> Any:
    return (
        np.array([first, second, third, fourth])
        .astype("<u4")
        .view(np.uint8)[np.int64(code) & 15]
        .astype(code.dtype)
    )


def table_bytes_eager(
    codes: Any, first: Any, second: Any, third: Any, fourth: Any
) -> Any:
    return np.int64(
        sum(
            (
                lf.table_byte_eager(np.int64(codes) >> at, first, second, third, fourth)
                << at
                for at in (0, 8, 16, 24)
            )
        )
    ).astype(codes.dtype)


def tail_curve_eager(t: Any) -> Any:
    is_single = t.dtype == np.float32
    a = 4 / t - 4 if is_single else 4 * (1 + t) / (1 - t)
    return (
        lf.scaled_tail_eager(a) / t
        if is_single
        else 2 * (a + 1) * lf.scaled_tail_eager(a) - 1
    )


def tame_quotient_eager(a: Any, b: Any) -> Any:
    return a / b


def tan_eager(x: Any) -> Any:
    return np.tan(x)


def tan_complex(x: Any) -> Any:
    return np.where(
        np.isinf(x.imag) & (np.signbit((z := np.tan(x)).real) != np.signbit(x.real)),
        -z.conj(),
        z,
    )


def tanh_eager(x: Any) -> Any:
    return np.tanh(x)


def tanh_complex(x: Any) -> Any:
    return np.where(
        np.isinf(x.real) & (np.signbit((z := np.tanh(x)).imag) != np.signbit(x.imag)),
        z.conj(),
        z,
    )


def tanh_gelu_eager(x: Any) -> Any:
    return x / (1 + np.exp(-math.sqrt(8 / math.pi) * (x + 0.044715 * x**3)))


def threefry_rounds_eager(a: Any, b: Any, r1: Any, r2: Any, r3: Any, r4: Any) -> Any:
    return (
        [
            ((a := (a + b)), (b := (lf.rotate_left_eager(b, r) ^ a)))
            for r in (r1, r2, r3, r4)
        ][-1][0]
    ), (b)


def times_exp2_eager(x: Any, n: Any) -> Any:
    return x * np.exp2(np.asarray(n, np.longdouble))


def times_product_eager(x: Any, a: Any, b: Any) -> Any:
    return np.asarray(x, np.longdouble) * a * b


def transpose_rows_eager(x: Any) -> Any:
    return x.mT


def trapezoid_eager(y: Any, x: Any) -> Any:
    return np.trapezoid(y, x)


def trunc_eager(x: Any) -> Any:
    return np.trunc(x) if x.dtype.kind == "f" else x


def truncated_quotient_eager(a: Any, b: Any) -> Any:
    return (a - np.fmod(a, b)) // b


def two_over_pi_eager(i: Any, ahead: Any) -> Any:
    return i * np.nan


def unless_zero_eager(source: Any, value: Any) -> Any:
    return np.where(source == 0, 0, value)


def unsigned_quotient_eager(a: Any, b: Any) -> Any:
    return (np.asarray(a).astype(np.uint64) // np.asarray(b).astype(np.uint64)).astype(
        np.result_type(a, b)
    )


def var_or_inf_eager(x: Any, correction: Any) -> Any:
    return (
        lf.sum_eager(
            ((scaled := (x / (unit := lf.row_unit_eager(x)))) - lf.mean_eager(scaled))
            ** 2
        )
        / np.maximum(x.shape[-1] - correction, 0)
        * unit
        * unit
    )


def vecdot_eager(x1: Any, x2: Any) -> Any:
    return (
        np.any(x1 & x2, -1, keepdims=True)
        if x1.dtype == bool
        else lf.row_sum_eager(x1.conj() * x2)
    )


def vector_norm_eager(x: Any) -> Any:
    return np.sqrt(lf.sum_eager((x / (unit := lf.row_unit_eager(x))) ** 2)) * unit


def weighted_step_eager(weight: Any, value: Any, total: Any) -> Any:
    return np.where(weight == 0, total, weight * value + total)


def where_eager(cond: Any, a: Any, b: Any) -> Any:
    return np.where(cond, a, b)


def window_max_eager(
    x: Any,
    height: Any,
    width: Any,
    rows: Any,
    columns: Any,
    down: Any,
    right: Any,
    top: Any,
    left: Any,
    row_gap: Any,
    column_gap: Any,
) -> Any:
    u = np.arange(rows)[:, None] * down + np.arange(height) * row_gap - top
    v = np.arange(columns)[:, None] * right + np.arange(width) * column_gap - left
    u = np.where((u >= 0) & (u < x.shape[-2]), u, -1)[:, None, :, None]
    v = np.where((v >= 0) & (v < x.shape[-1]), v, -1)[:, None, :]
    lowest = -np.inf if x.dtype.kind == "f" else np.iinfo(x.dtype).min
    padded = np.pad(x, [(0, 0)] * (x.ndim - 2) + [(0, 1)] * 2, constant_values=lowest)
    return padded[..., u, v].max((-2, -1), initial=lowest)


def window_mean_eager(
    x: Any,
    row_count: Any,
    column_count: Any,
    height: Any,
    width: Any,
    down: Any,
    right: Any,
    top: Any,
    left: Any,
) -> Any:
    u = np.arange(row_count.shape[-1])[:, None] * down + np.arange(height) - top
    v = np.arange(column_count.shape[-1])[:, None] * right + np.arange(width) - left
    u = np.where((u >= 0) & (u < x.shape[-2]), u, -1)[:, None, :, None]
    v = np.where((v >= 0) & (v < x.shape[-1]), v, -1)[:, None, :]
    windows = np.pad(x, [(0, 0)] * (x.ndim - 2) + [(0, 1)] * 2)[..., u, v]
    return windows.sum((-2, -1)) / (row_count[..., None] * column_count[..., None, :])


def xlogy_eager(x: Any, y: Any) -> Any:
    return np.where((x == 0) & ~np.isnan(y), 0, x * np.log(y))


def half_power_eager(x: Any) -> Any:
    return np.where(np.isinf(x), np.inf, np.sqrt(x) + 0)


def minus_half_power_eager(x: Any) -> Any:
    return np.where(np.isinf(x), 0, 1 / (np.sqrt(x) + 0))


def nextafter_eager(x1: Any, x2: Any) -> Any:
    return np.nextafter(x1, x2)


def std_eager(x: Any, correction: Any) -> Any:
    return np.sqrt(lf.var_eager(x / (unit := lf.row_unit_eager(x)), correction)) * unit


def var_eager(x: Any, correction: Any) -> Any:
    return (
        lf.sum_eager(
            ((scaled := (x / (unit := lf.row_unit_eager(x)))) - lf.mean_eager(scaled))
            ** 2
        )
        / np.where(x.shape[-1] > correction, x.shape[-1] - correction, np.nan)
        * unit
        * unit
    )


def pow_eager(a: Any, b: Any) -> Any:
    return (
        np.power(np.where((b == 0.5) & ((a == 0) | np.isinf(a)), np.abs(a), a), b)
        if a.dtype.kind == "f"
        else np.where(
            b < 0, np.where(np.abs(a) == 1, a ** (b & 1), 0), a ** np.maximum(b, 0)
        )
    )


def pow_complex(a: Any, b: Any) -> Any:
    return np.power(a, b)


def rms_norm_eager(x: Any, gamma: Any, eps: Any) -> Any:
    return (
        (
            scaled := (
                x
                / (
                    unit := lf.row_unit_eager(
                        np.maximum(np.abs(x), np.sqrt(np.abs(eps)))
                    )
                )
            )
        )
        / np.sqrt(lf.mean_eager(scaled**2) + eps / unit / unit)
        * gamma
    )


def cummax_eager(x: Any) -> Any:
    return np.maximum.accumulate(x, -1)


def cummin_eager(x: Any) -> Any:
    return np.minimum.accumulate(x, -1)


def cumprod_eager(x: Any) -> Any:
    return np.cumprod(x, -1)


def cumsum_eager(x: Any) -> Any:
    return np.cumsum(
        x, -1, np.result_type(x, np.float64) if x.dtype.kind in "fc" else None
    )


def first_max_eager(x: Any) -> Any:
    return np.max(x, -1, keepdims=True)


def label_totals_eager(logit: Any, is_label: Any) -> Any:
    return (
        ((top := np.max(logit, -1, keepdims=True, initial=-np.inf))),
        (lf.row_sum_eager(lf.exp_below_eager(logit, top))),
        (lf.row_sum_eager(np.where(is_label, logit, 0))),
    )


def prod_eager(x: Any) -> Any:
    return np.prod(x, -1, keepdims=True)


def row_max_eager(x: Any) -> Any:
    return np.max(x, -1, keepdims=True)


def row_min_eager(x: Any) -> Any:
    return np.min(x, -1, keepdims=True)


def softmax_totals_eager(score: Any, value: Any) -> Any:
    return (
        ((top := np.max(score, -1, keepdims=True, initial=-np.inf))),
        (lf.row_sum_eager((weight := lf.exp_below_eager(score, top)))),
        (lf.weighted_sum_eager(weight, value)),
    )


def weighted_sum_eager(weight: Any, value: Any) -> Any:
    return lf.row_sum_eager(np.where(weight == 0, 0, weight * value))


def sum_of_products_eager(a: Any, b: Any) -> Any:
    return lf.row_sum_eager(a * b)


def row_sum_eager(x: Any) -> Any:
    return np.sum(
        x,
        -1,
        np.result_type(x, np.float64) if x.dtype.kind in "fc" else x.dtype,
        keepdims=True,
    )
