"""On NumPy's arrays, results have NumPy's dtypes and values."""

import random

import ml_dtypes
import numpy as np
import pytest

import lanefuse as lf
from lanefuse.generated import eager
from lanefuse.runtime.core.rules import rounded

from ..support import promoting
from ..support.promoting import NUMBERS, OPERATORS, outcome, sample
from ..support.running import is_native

ARRAYS = [sample(code) for code in "?bBhiqQefdF"]
OTHERS = [
    *NUMBERS,
    *(sample(code)[1] for code in "?bqQed"),
    *(sample(code)[0, ...] for code in "qd"),
]
BIG = 2**53 + 1


def every_call():
    operators = [(name, lf.fuse(f), f, 2) for name, f in OPERATORS.items()]
    for name, ours, theirs, count in *promoting.aliased("numpy", np), *operators:
        # NumPy's rules for the shapes of these are applied on the way to the op.
        ours = lf.fuse(theirs) if name in ("convolve", "cross", "diag") else ours
        for operands in promoting.operand_lists(count, ARRAYS, OTHERS):
            # These write nothing, and no array is needed to say what they give.
            if name[1:] not in OPERATORS or isinstance(operands[0], np.ndarray):
                yield name, ours, theirs, operands


@pytest.mark.usefixtures("without_kernels")
@pytest.mark.parametrize("share", [0.03, pytest.param(1, marks=pytest.mark.thorough)])
def test_every_op_and_operator_gives_what_numpy_gives(share):
    draw, checked = random.Random(0), 0
    for name, ours, theirs, operands in every_call():
        if draw.random() > share and operands[1:]:
            continue
        expected, found = outcome(theirs, operands), outcome(ours, operands)
        where = name, operands, found, expected
        if isinstance(expected, Exception):
            # Only a kernel sees an array's negative exponents.
            is_unseen = "negative integer" in str(expected) and hasattr(
                operands[1], "dtype"
            )
            assert isinstance(found, Exception) or is_unseen, where
        elif isinstance(found, Exception):
            # NumPy orders complex numbers, wraps an integer in `where`, and convolves bools.
            refusals = "complex", "where: ", "np.convolve with bool"
            assert any(words in str(found) for words in refusals), where
        else:
            assert found.dtype == expected.dtype, where
            if name == "cross" and found.dtype == np.float16:
                # An op rounds once. NumPy rounds both products, which then cancel.
                expected = theirs(*map(np.float32, operands)).astype(np.float16)
            if name != "reciprocal" or np.all(operands[0]):
                promoting.assert_same_values(name, found, expected, where)
            checked += 1
    assert checked > 10_000 * share


def array(values, dtype):
    return np.array(values, dtype)


CASES = {
    "timestamps": (lambda t: t - t.mean(), array([1700000000, 1700000030, 1700000059], "q")),
    "a reduction is strong": (lambda a, b: a * b.max(), array([100000], "i"), array([100000], "q")),
    "an image": (lambda a: a / 255 if a.dtype.kind == "u" else a, array([1, 255], "B")),
    "two numbers": (lambda w, a, b: np.where(w > 0, a, b), array([1, -1], "f"), 0.1, 1e-50),
    "a scalar": (lambda x, s: x * s, array([3], "f"), np.float64(0.1)),
    "a 0-d array": (lambda x, s: x * s, array([3], "f"), array(0.1, "d")),
    "half": (lambda x, n: (x == n, x + n), array([0.1, 2], "e"), 0.1),
    "half, rounded once": (lambda x, n: x * n, array([1], "e"), 1 + 2**-11 + 2**-30),
    "signs": (lambda a, b: (a < b, a == b, b >= a), array([-1, BIG, BIG], "q"), array([2**64 - 1, BIG, BIG - 1], "Q")),
    "a signed scalar": (lambda a, s: a > s, array([BIG], "Q"), np.int64(BIG - 1)),
    "bounds": (lambda x, n: (np.clip(x, -5, n), x < n), array([0, 255], "B"), 300),
    "sums": (lambda x: (x.sum(), x.cumsum(), x.prod(), x.mean(), x.argmax()), array([200, 100], "B")),
    "several axes": (lambda x: x.mean((0, 2)), np.arange(128, dtype="b").reshape(2, 2, 32)),
    "joins": (lambda a, b: (np.concatenate([a, b]), np.stack([a, b])), array([2**24 + 1], "i"), array([1], "f")),
    "products": (lambda a, b: (a @ b, np.dot(b, 0.1), np.einsum("i,i", a, b)), array([2**24 + 1], "i"), array([1], "f")),
    "neighbours": (lambda a: (np.nextafter(a, 5), np.diff(a, prepend=0)), array([1, 2], "B")),
    "searches": (lambda x: (np.searchsorted(x, 0.1, "right"), np.isin(x, 0.1)), array([0.1], "f")),
    "a root": (lambda x: (x**0.5, np.signbit(x[1:] ** 0.5)), array([-np.inf, -0.0, 4], "f")),
    "lists": (lambda x: (np.mean([x.sum(), 1]), np.max([x, -x], 0), np.abs([x[0]]), x * [x[0], 2.5]), array([3, -4], "b")),
    "in place": (lambda x, y: x.__iadd__(y) + 0, array([100], "b"), array([300], "q")),
}  # fmt: skip


def assert_like(found, expected):
    pairs = [(found, expected)]
    if type(expected) is tuple:
        pairs = zip(found, expected, strict=True)
    for actual, wanted in pairs:
        np.testing.assert_array_equal(actual, np.asarray(wanted), strict=True)


@pytest.mark.parametrize("dynamic", [False, True])
@pytest.mark.parametrize("name", CASES)
def test_a_fused_function_gives_numpys_result_cold_and_warm(name, dynamic):
    function, *operands = CASES[name]
    fused, expected = lf.fuse(function, dynamic=dynamic), outcome(function, operands)
    for _ in range(5):
        assert_like(outcome(fused, operands), expected)


@pytest.mark.parametrize("dynamic", [None, True])
def test_a_warm_call_rounds_each_new_number_to_float16(dynamic):
    multiply = lf.fuse(lambda x, n: x * n, dynamic=True) if dynamic else lf.multiply
    x = array([1, 3, 1000], "e")
    numbers = [0.1, 0.3, 0.7, 1 + 2**-11 + 2**-30, -0.1, 1e-7, -1e-9, 65520.0, 0.0]
    numbers += -np.inf, 1e300, 2**-25 + 2**-60, -0.0
    with np.errstate(over="ignore"):
        for number in numbers * 4:
            assert multiply(x, number).tobytes() == (x * number).tobytes()
    assert is_native(multiply, x, 0.9)
    assert not dynamic or multiply.explain(x, 0.9).startswith("1 launch")


@pytest.mark.parametrize("dtype", [lf.float16, lf.float32])
def test_a_number_is_rounded_as_numpy_rounds_it(dtype):
    bits = np.arange(0, 2**16, 37) << 16 * (dtype is lf.float32)
    floats = bits.astype(f"u{dtype.itemsize}").view(dtype)
    floats = np.append(floats[np.isfinite(floats)], np.finfo(dtype).max)
    with np.errstate(over="ignore"):
        below = np.nextafter(floats, 0).astype(float)
        ties = floats + (floats - below) / 2
        for numbers in ties, np.nextafter(ties, 0), np.nextafter(ties, np.inf):
            found = np.array([rounded(number, dtype) for number in numbers.tolist()])
            assert found.tobytes() == numbers.astype(dtype).astype(float).tobytes()


@pytest.mark.parametrize("wrap", [lambda f: f, lf.fuse, lf.fuse(dynamic=True)])
@pytest.mark.parametrize(
    ("function", "dtype", "good", "bad", "error"),
    [
        (lf.add, "b", 100, 300, OverflowError),
        (lf.add, "B", 1, -1, OverflowError),
        (lf.clip, "B", 200, 300, OverflowError),
        (lf.pow, "q", 5, -5, ValueError),
    ],
)
def test_an_integer_that_numpy_refuses_is_refused_when_warm_too(
    wrap, function, dtype, good, bad, error
):
    ours, x = wrap(function), array([1, 2], dtype)
    for _ in range(5):
        assert ours(x, good).dtype == dtype
    with pytest.raises(error, match=str(bad)):
        ours(x, bad)


def test_each_type_of_scalar_has_its_own_result():
    x = array([1], "b")
    for scalar in [np.int8(3), 3, np.int64(3), np.float32(3), np.float64(3), 3.0] * 4:
        assert_like(lf.add(x, scalar), x + scalar)
    assert_like(lf.sqrt(np.float64(2)), np.sqrt(2.0))


def test_an_op_that_numpy_lacks_is_promoted_as_a_ufunc():
    for code in "?bBhiqefd":
        x = np.ones(2, code)
        assert lf.silu(x).dtype == lf.leaky_relu(x).dtype == np.exp(x).dtype
        assert lf.rms_norm(x, eps=np.float64(1e-9)).dtype == np.exp(x).dtype
    # A setting is not rounded to float16, where this one would be 0.
    assert lf.rms_norm(np.zeros(2, "e"), eps=1e-9).tolist() == [0, 0]


def test_bfloat16_follows_lanefuses_rules():
    x = np.ones(2, ml_dtypes.bfloat16)
    for other in 0.1, np.float64(0.1), np.ones(2, "i"):
        assert lf.multiply(x, other).dtype == x.dtype
    assert lf.fuse(lambda x: x.sum() * 2)(x).dtype == x.dtype


def test_float64_gradients_never_pass_through_float32():
    gradient = lf.grad(lambda w: np.sum(w * np.where(w > 0, 0.1, 1e-50)))
    for function in gradient, lf.fuse(gradient), lf.fuse(gradient, dynamic=True):
        for _ in range(5):
            assert function(array([1, -1], "d")).tolist() == [0.1, 1e-50]
    counts = array([1, 2], "q")
    (pulled,) = lf.vjp(lambda w: w * (counts / 3), np.ones(2))[1](np.ones(2))
    assert pulled.tolist() == [1 / 3, 2 / 3]


def test_a_number_that_is_differentiated_by_is_promoted_as_a_number():
    x = array([3], "f")
    value, slope = lf.value_and_grad(lambda t: np.sum(x * (t * t)))(2.0)
    assert (value.dtype, slope) == (np.float32, 12)
    assert lf.grad(lambda t: t * np.where(t > 0, 0.1, 0.2))(2.0) == 0.1
    assert lf.value_and_grad(lambda t: np.sum(x * t))(np.float64(2))[0].dtype == float


def swapped(x):
    x[0], x[1] = x[1], x[0]
    return x * 1


def read_before_a_write(x):
    first = x[0]
    x[0] = 5
    return x * first


def added_to_a_scalar(x):
    total = before = x.sum()
    total += 0.5
    return x * total + before


def written_through_an_array_of_a_scalar(x):
    total = x.sum()
    for made in total.reshape(1), total[None], total[...]:
        made += 1
    return x * total


def written_through_a_view(x):
    first = x[0, ...]
    first += 1
    return x * first


@pytest.mark.parametrize(
    "function",
    [
        swapped,
        read_before_a_write,
        added_to_a_scalar,
        written_through_an_array_of_a_scalar,
        written_through_a_view,
        lambda x: lf.ones(2, lf.float16) * (x / 3).max(),
        lambda x: lf.ones(2, lf.int8) < (x << 40).max(),
    ],
)
def test_a_scalar_is_an_immutable_copy_and_a_number_beside_tensors(function):
    fused = lf.fuse(function)
    for _ in range(5):
        assert_like(fused(array([1, 2], "q")), function(array([1, 2], "q")))


def test_a_scalar_cannot_be_written():
    for write in lambda s: s.__setitem__(..., 1), lambda s: lf.store(s, 1):
        with pytest.raises(TypeError, match="scalars cannot be written"):
            lf.fuse(lambda x, write=write: write(x.sum()))(np.ones(2))


@pytest.mark.parametrize("code", "?bHefD")
def test_a_dtype_answers_as_numpys_does(code):
    def answers(x):
        dtype = x.dtype
        limits = np.finfo if dtype.kind in "fc" else np.iinfo
        return (
            [dtype.kind == letter for letter in "biufc"],
            [dtype.kind != "f", dtype.kind in ("i", "u"), {"f": 1}.get(dtype.kind)],
            [dtype == other for other in (np.float32, "int8", bool, lf.float16)],
            [np.issubdtype(dtype, kind) for kind in (np.floating, np.integer)],
            [dtype.itemsize, dtype.name, dtype.char, str(dtype), repr(dtype.type(1))],
            [{np.dtype("f"): 1}.get(dtype), dtype in {np.dtype("b"), np.dtype("?")}],
            [np.result_type(dtype, 1.0), np.zeros(1, dtype).dtype],
            dtype.kind == "b" or limits(dtype).bits,
        )

    seen, x = [], sample(code)
    lf.fuse(lambda x: seen.append((answers(x), x.dtype)) or x != 0)(x)
    assert seen[0][0] == answers(x)
    assert seen[0][1] is getattr(lf, x.dtype.name)


@pytest.mark.parametrize("dynamic", [False, True])
@pytest.mark.parametrize("x", [np.array([True, False]), np.array(True)], ids=str)
def test_bools_squared_by_the_operator_are_int8(x, dynamic):
    def powers(x, n):
        return x**n, np.power(x, n), x.any() ** n

    fused = lf.fuse(powers, dynamic=dynamic)
    for n in (2, 3, 2.0) * 5:
        for found, expected in zip(fused(x, n), powers(x, n), strict=True):
            assert_like(found, expected)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", ["var", "std", "nanvar"])
def test_a_variance_with_no_count_left_is_numpys(name):
    x, theirs, ours = array([[1, 3], [2, 2]], "d"), getattr(np, name), getattr(lf, name)
    fused = lf.fuse(lambda x, ddof: theirs(x, -1, ddof=ddof), dynamic=True)
    for ddof in (1, 2, 3) * 5:
        expected = theirs(x, -1, ddof=ddof)
        assert_like(fused(x, ddof), expected)
        assert_like(ours(x, -1, correction=ddof), expected)
    # The array API standard's rule holds for tensors.
    assert np.isnan(ours(lf.asarray(x), -1, correction=2)).all()


@pytest.mark.parametrize("polyval", [lf.polyval, eager.polyval_eager])
def test_an_infinite_coefficient_makes_an_infinite_polynomial(polyval):
    coefficients = np.array([[np.inf, 1], [1, -np.inf], [1e308, 1e308]])
    assert polyval(coefficients, np.array(0.5)).tolist() == [np.inf, -np.inf, 1.5e308]
