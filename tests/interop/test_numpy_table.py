"""Each entry of the table of NumPy's functions, beside NumPy, under `fuse` and under `jit`."""

import re
import warnings

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.generated.packages import ALIASES
from lanefuse.runtime.frontends.numpy.translations import TABLE, name_of, translation_of
from tests.support.sameness import assert_same, defined, tracing_everything
from tests.support.sweeps import sweep

VALUES = np.array([[3, 1.5, 0, 2], [5.25, 7, 1, 4], [2, 0.5, 6, 100]])
# The dtypes of x and y.
USUAL = ["ff", "bd", "?B"]
OTHERS = ["dd", "ee", "Bb", "lf", "ii", "Lh", "Ff", "dD", "??"]
# Each is a call, on x and y of shape (3, 4).
CALLS = """
    np.add(x, [1, 2, 3, 4]); np.add(x, [y[0], y[1], y[2]]); np.add(x, y, dtype=np.float32)
    np.add(x, 1, out=y); np.add(x, 1, y); np.add(x, x, out=y, where=x != 1)
    np.multiply(x, np.float64(0.1)); np.less(x, -1); np.less(x, 2, dtype=bool); np.divide(x, 256)
    np.multiply.outer(x[0], y); np.add.at(x, ([0, 0], [1, 1]), y[0, :2]); np.add.reduce(x, 1)
    np.nextafter(x, 0); np.matmul(x, y.T); np.vecdot(x, y); np.power(x, 2); np.power(x, 0.5)
    np.power(-x, np.float64(0.5)); np.power(x, np.int64(2)); np.power(x, -1.0)
    np.where(x != 1, x, y); np.where(x != 1, 0.1, 2); np.where(x != 1, [1, 2, 3, 4], y)
    np.clip(x, 0.5, 1.5); np.clip(x, y, 5); np.clip(x, min=1); np.clip(x, 1, 3, out=x)
    np.clip(x, np.int64(1000), 300); np.clip(x, None, None); x.clip(1); x.clip(max=y)
    np.select([x == 1, y == 2], [x, 1]); np.select([x == 1], [0.1], y); np.select([x == 1], [1], 2)
    np.round(x); np.around(x, 1); x.round(-1); x.conj(); x.conjugate()
    np.sum(x, 0, np.float32); np.sum(x, 0, out=y[0]); np.mean(x, dtype=np.float64); np.var(x, ddof=1)
    x.sum(0, dtype=np.int8); x.prod(0); x.mean(1); x.std(0, ddof=1); x.var(); x.cumsum(); x.cumprod(0)
    x.max(0); x.min(); x.all(); x.any(1); x.argmax(); x.argmin(1); np.linalg.norm(x, axis=(0, 1))
    np.diff(x); np.diff(x, 2, 0); np.diff(x, prepend=0); np.diff(x, append=y); np.diff(x, 0)
    np.pad(x, 1); np.pad(x, (1, 2), 'reflect'); np.pad(x, 1, constant_values=2.5)
    np.roll(x, 1); np.roll(x, (1, -5), (0, 1)); np.tile(x, (2, 1)); np.tril(x); np.triu(x[0], 1)
    np.concatenate([x, y], 1); np.concatenate([x[0], [0.1]]); np.concatenate((x, y), None)
    np.concatenate([x, y], dtype=np.float32); np.stack([x, y], -1); np.stack([x[0, 0], 1])
    np.hstack([x[0], 0.5]); np.vstack([x, y[0]]); np.repeat(x, 2); x.repeat([1, 0, 2], 0); x.flatten()
    np.array(x); np.array([x[0, 0], y[1, 1], 2]); np.array(x, np.float32, ndmin=3); np.asarray(x)
    np.asarray(x, float); np.asarray(x[0, 0]); np.asanyarray(x.T); np.ascontiguousarray(x)
    np.ascontiguousarray(x.T); np.ascontiguousarray(x[0, 0]); np.asfortranarray(x.T)
    np.asfortranarray(x); np.copy(x); x.copy(); x.copy('F'); np.astype(x, y.dtype, copy=False)
    x.astype(int); x.astype('f4', copy=False); x.astype(float, 'F'); np.int32(x * 1e10)
    x.astype(np.uint8); np.astype(x * 1e10, np.int32)
    np.empty(0, x.dtype); np.zeros(x.shape); np.ones(x.shape, int); np.full((2, 4), x[0])
    np.full(2, 0.1); np.empty_like(x, shape=0); np.zeros_like(x, float); np.ones_like(x)
    np.full_like(x, 2.5); np.full_like(x, y[0]); np.full_like(x, [1, 2, 3, 4])
    np.broadcast_to(x, (2, 3, 4)); np.expand_dims(x, 1); np.flip(x, 0); np.matrix_transpose(x)
    np.moveaxis(x, 0, 1); np.swapaxes(x, 0, 1); x.swapaxes(0, 1); np.transpose(x); x.transpose(1, 0)
    np.real(x); np.imag(x); np.ravel(x); np.ravel(x[:, ::2]); x.ravel(); np.reshape(x.T, -1)
    x.reshape(2, 6); np.squeeze(x[:1]); x.squeeze(); np.split(x, 2, 1); np.array_split(x, 2)
    np.unstack(x); np.broadcast_arrays(x, 1)[1].copy(); np.meshgrid(x[0], y[:, 0])
    np.take(x, [5, -1]); x.take(1, 0); np.take_along_axis(x, np.argsort(y, stable=True), 1)
    np.sort(x, None); x.sort(0); np.argsort(x, stable=True); x.argsort(0, 'stable')
    np.searchsorted(np.sort(x[0]), y); np.searchsorted([0.1, 2], x); x[0, :1].searchsorted(1.1)
    np.isin(x, [1, 2.5]); np.isin(x, y); np.dot(x, y.T); np.dot(x, 2); x.dot(y[0])
    np.einsum('ij,ij->i', x, y); np.tensordot(x, y); np.outer(x[0], y); np.trace(x); x.trace()
    np.average(x); np.average(x, 1, y + 1); np.average(x, 0, [1, 2, 3], keepdims=True)
    np.copyto(x, y); np.copyto(x, 2, where=y != 1); np.copyto(x, y, 'unsafe'); x.fill(2.5)
    np.angle(x); np.atleast_1d(x[0, 0]); np.atleast_2d(x); np.fliplr(x); np.flipud(x); np.sinc(x)
    np.gradient(x); np.gradient(x, 0.5, axis=1); np.isclose(x, y); np.isneginf(x); np.isposinf(x)
    np.nan_to_num(x / y); np.polyval([1, 0.5, 2], x); np.trapezoid(x); np.trapezoid(x, y)
    np.einsum('ii->i', x[:, 1:]); np.einsum('ij->j', x)
    np.diag(x[0], -1); np.diag(x[1]); np.cross(x[:, 1:] * 1.0, y[0, :3])
    np.interp(x.real, [0, 1, 1, 5], y[0].real); np.interp(x.real, [1, 2, 2], [1, 3, 4], -1, -2)
    np.interp(x.real, [0, 2, 3, 4, 6], [-np.inf, 1, np.inf, np.inf, 0])
    np.convolve(x[0], y[0], 'valid'); np.convolve(x[0], y[:, 0], 'same'); np.cross(x[:, 1:], y[:, 1:])
    np.convolve(x[1].real * 1.0, [np.inf, 1])
    np.convolve(x[0].real * 1.0, [1, 0.5]); np.convolve([1, 2], x[0].real * 1.0, 'same')
    np.diagonal(x); np.diagonal(x, -1); np.diagonal(x[None], 2, 2, 1); x.diagonal(7); np.trace(x, 1)
    np.fill_diagonal(x, 2.5); np.fill_diagonal(x.T, y[:, 0]); np.fill_diagonal(x[:1], y[1, 1])
    np.inner(x, y); np.inner(x, 2); np.vdot(x, y); np.vdot(x.T, y); np.ptp(x); np.ptp(x, 1, keepdims=True)
    np.linalg.norm(x); np.linalg.norm(x, 'fro'); np.linalg.norm(x, 1, 0); np.linalg.norm(x[0], np.inf)
    np.linalg.norm(x, -np.inf, 1, True); np.linalg.norm(x, 2, -1); np.linalg.multi_dot([x, y.T, x, y[0]])
    np.append(x, 0.1); np.append(x, y, 0); np.append([1, 2], x[0]); np.atleast_3d(x[0]); np.rot90(x, 3)
    np.column_stack([x[0], [1, 2, 3, 4], y.T]); np.dstack([x, y]); np.hsplit(x, 2); np.vsplit(x, [1])
    np.ndim(x); np.shape(x); np.size(x, 1); np.result_type(x, y, 1.0); np.can_cast(x, np.int16)
    np.iscomplexobj(x); np.isrealobj(x); np.isscalar(x); np.isscalar(x.sum())
"""
CASES = [case.strip() for line in CALLS.split("\n") for case in line.split(";")]
CASES = [*filter(None, CASES), *["np.matvec(x, y[0])"] * hasattr(np, "matvec")]
CASES += [f"np.{np.dtype(code).type.__name__}(x)" for code in "?bBhHiIlLqQefdFD"]
BUILT_IN = {
    eval(f"np.{name}"): name
    for (library, name), (op, _) in ALIASES.items()
    if library == "numpy" and op.package == "lanefuse.generated"
}
for function, name in BUILT_IN.items():
    if (category := translation_of(function).category) == "ufunc":
        # NumPy leaves the reciprocal of an integer 0 undefined.
        operands = "x + 1" if function is np.reciprocal else "x", "y"
        CASES.append(f"np.{name}({', '.join(operands[: function.nin])})")
    elif category == "reduction" and function is not np.vecdot:
        CASES += [f"np.{name}(x)", f"np.{name}(x, axis=1)"]


def function_of(case):
    head = case.partition("(")[0]
    is_function = head.startswith("np.")
    return eval(head) if is_function else getattr(np.ndarray, head.split(".")[-1])


@pytest.fixture(
    params=sweep(["interpreted", "compiled", "others"], quick=["interpreted"])
)
def dtypes(request, monkeypatch):
    """Compiling takes most of the time, and has its own tests."""
    monkeypatch.setenv("LANEFUSE_EAGER", str(request.param != "compiled"))
    lf.empty_cache()
    yield OTHERS if request.param == "others" else USUAL
    lf.empty_cache()


def arguments(codes):
    x, y = (VALUES * (1 + 0.5j if code in "FD" else 1) for code in codes)
    return [x.astype(codes[0]), y[::-1].astype(codes[1], "C")]


def test_every_entry_has_a_case():
    # tests/gradients/test_science.py has matrices that suit these.
    linalg = {
        getattr(np.linalg, x)
        for x in ("cholesky", "det", "eigh", "inv", "slogdet", "solve")
    }
    missing = {*TABLE, *BUILT_IN} - {*map(function_of, CASES), *linalg}
    assert [*map(name_of, missing)] == []


def assert_as_numpy(found, expected):
    (result, *arrays), (wanted, *originals) = found, expected
    if not isinstance(wanted, list | tuple):
        result, wanted = [result], [wanted]
    for ours, theirs in zip([*result, *arrays], [*wanted, *originals], strict=True):
        if not isinstance(theirs, np.ndarray | np.generic):
            assert ours == theirs
            continue
        is_inexact = theirs.dtype.kind in "fc"
        bound = 8 * np.finfo(theirs.dtype).eps if is_inexact else 0
        np.testing.assert_allclose(ours, theirs, bound, bound, strict=True)
        assert [np.shares_memory(ours, array) for array in arrays] == [
            np.shares_memory(theirs, array) for array in originals
        ]


@pytest.mark.parametrize("case", CASES)
def test_under_fuse(case, dtypes):
    """It may refuse some dtypes, but not all."""
    function = defined(f"def f(x, y):\n    return {case}")
    fused, matched = lf.fuse(function), 0
    for codes in [*dtypes, "ii"]:
        ours, theirs = arguments(codes), arguments(codes)
        with warnings.catch_warnings(action="ignore"):
            try:
                expected = function(*theirs), *theirs
            except (ArithmeticError, TypeError, ValueError):
                continue
            try:
                found = fused(*ours), *ours
            except TypeError as error:
                assert re.search("cannot be fused|operands, not", str(error)), codes
                continue
        try:
            assert_as_numpy(found, expected)
        except AssertionError as error:
            error.add_note(f"in dtypes {codes}")
            raise
        matched += 1
    assert matched


@pytest.mark.parametrize("case", sweep(CASES, quick=CASES[::4]))
@pytest.mark.parametrize("dtypes", sweep([USUAL, OTHERS], quick=[USUAL]), ids="-".join)
def test_under_jit(case, dtypes):
    function = defined(f"def f(x, y):\n    x = x.copy()\n    return {case}, x")
    for codes in dtypes:
        with tracing_everything():
            assert_same(function, lambda codes=codes: arguments(codes), tolerance=1)
