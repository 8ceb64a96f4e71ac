"""`fuse(dynamic=True)` gives a plain fused function's bits, and runs the function less often."""

import math
import operator
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lanefuse as lf
from lanefuse.runtime.core import nesting

from ..support.oracle import assert_same_bits
from ..support.running import is_native

RANDOM = np.random.default_rng(0)


def floats(*shape):
    return RANDOM.normal(size=shape).astype(np.float32)


class Counted:
    def __init__(self, function):
        self.function, self.traces = function, []
        self.dynamic = lf.fuse(self.count, dynamic=True)

    def count(self, *args, **kwargs):
        self.traces.append(0)
        return self.function(*args, **kwargs)

    @property
    def runs(self):
        return len(self.traces)

    def check(self, *args, **kwargs):
        """Gives whether the call was native."""
        twins = nesting.map_leaves(
            (args, kwargs),
            lambda it: (
                it.copy() if type(it) is np.ndarray and it.flags.c_contiguous else it
            ),
        )
        expected, made = lf.fuse(self.function)(*twins[0], **twins[1]), []
        was_native = is_native(lambda: made.append(self.dynamic(*args, **kwargs)))
        pairs = nesting.leaves((made, args, kwargs)), nesting.leaves((expected, twins))
        for actual, wanted in zip(*pairs, strict=True):
            assert type(actual) is type(wanted)
            if wanted is not None:
                assert_same_bits(np.asarray(actual), np.asarray(wanted))
        return was_native


# Of a matrix, a row, a float and a position.
FUNCTIONS = {
    "lanes": lambda x, g, s, at: lf.silu(x * g + s) / at,
    "rows": lambda x, g, s, at: (lf.rms_norm(x, g, s), lf.softmax(x * x.shape[-1] ** -0.5)),
    "columns": lambda x, g, s, at: (x - x.mean(0)).max(0) + g,
    "everything": lambda x, g, s, at: x.sum() / x.size + g.shape[0],
    "slices": lambda x, g, s, at: x[1:, :-1] - x[:-1, 1:] + g[at],
    "prefix": lambda x, g, s, at: x[:, : at + 1] * g[-at - 1 :],
    "strides": lambda x, g, s, at: (x[::2, ::-3] + 1, x[at]),
    "halves": lambda x, g, s, at: lf.concat([-x[:, x.shape[1] // 2 :], x[:, : x.shape[1] // 2]], -1),
    "reshape": lambda x, g, s, at: x.reshape(-1) * s + x.T.reshape(x.size),
    "axes": lambda x, g, s, at: np.swapaxes(x[None], 0, 2) + lf.expand_dims(x.mT, -1),
    "made": lambda x, g, s, at: lf.zeros(x.shape) + lf.arange(x.shape[1]) + lf.ones_like(x) * at,
    "mask": lambda x, g, s, at: lf.where(lf.arange(g.size) <= at, x, -math.inf),
    "product": lambda x, g, s, at: lf.tanh(x @ g) * (1 - 0.9**at),
    "gather": lambda x, g, s, at: g[x.argmax(-1)],
    "stack": lambda x, g, s, at: {"both": [lf.stack([x, x * s])], "same": x},
    "gradient": lambda x, g, s, at: lf.grad(lambda x: (lf.rms_norm(x, g) * s).sum())(x),
    "write": lambda x, g, s, at: operator.setitem(x, at, g * s),
}  # fmt: skip


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_new_size_or_number_runs_no_python(name):
    counted, went_native = Counted(FUNCTIONS[name]), []
    sizes = (41, 109), (37, 113), (43, 103), (47, 107), (39, 127), (71, 71), (83, 79)
    for at, (rows, columns) in enumerate(sizes, 9):
        went_native.append(
            counted.check(floats(rows, columns), floats(columns), at / 7, at)
        )
    assert counted.runs == 1
    assert went_native[2:5] == [True] * 3


@pytest.mark.parametrize("name", FUNCTIONS)
def test_sizes_that_coincide_or_are_tiny_stay_right(name):
    counted = Counted(FUNCTIONS[name])
    for rows, columns, at in [(4, 4, 2)] * 3 + [
        (4, 5, 3),
        (2, 2, 1),
        (3, 40_000, 1),
        (900, 3, 2),
    ] * 2:
        counted.check(floats(rows, columns), floats(columns), 0.5, at)
        counted.check(floats(columns, rows).T.copy(), floats(2 * columns)[::2], 2.0, at)


@pytest.mark.parametrize("key", ["[:]", "[...]", "[: u.size]", "[::-1]", "[0:][:]"])
def test_equal_views_share_a_gradient_however_they_were_computed(key):
    written = eval(f"lambda d, u: d{key}")

    def loss(u):
        d = np.zeros_like(u)
        written(d, u)[...] = u * 2
        return np.sum(d**2)

    counted = Counted(lf.grad(loss))
    for size in range(3, 9):
        np.testing.assert_array_equal(counted.dynamic(u := floats(size)), 8 * u)
    assert counted.runs == 1


def test_equal_views_are_not_taken_for_two_halves():
    def loss(u):
        half = u.shape[0] // 2
        return np.sum(u[:half] * 2) + np.sum(u[: u.shape[0] - half] * 3)

    gradient = lf.fuse(lf.grad(loss), dynamic=True)
    for size in 4, 6, 8, 7, 10:
        expected = np.zeros(size)
        expected[: size // 2] += 2
        expected[: size - size // 2] += 3
        np.testing.assert_array_equal(gradient(floats(size)), expected)


def test_an_axis_that_is_a_symbol_is_named_once():
    dynamic = lf.fuse(lambda x, a, b: x.sum((a, b)), dynamic=True)
    for _ in range(4):
        assert dynamic(floats(2, 3, 4), 0, 2).shape == (3,)
    with pytest.raises(ValueError, match="names an axis twice"):
        dynamic(floats(2, 3, 4), 2, 2)


def test_a_branch_is_a_guard():
    counted = Counted(lambda x, s: x * s if x.shape[0] > 10 and s < 0 else x + s)
    for size in [*range(5, 16)] * 2:
        for number in -1.5 * size, 0.25 * size:
            counted.check(floats(size), number)
    assert counted.runs == 3


@pytest.mark.parametrize(
    "use",
    [
        math.sqrt, np.sqrt, float, int, lambda n: sum(range(n)), lambda n: len(f"{n}"), lambda n: n & 1,
        lambda n: {5: 1, 6: 2}.get(n, 0), lambda n: [1, 2, 3][n % 3], lambda n: n.bit_length(),
        lambda n: np.arange(9.0)[n], lambda n: (np.ones(1, np.float32) * n)[0], lambda n: 2**n,
        lambda n: round(n / 3), lambda n: len(str((n * 2,))), lambda n: max(n, 6), lambda n: n * 2**62 % 7,
    ],
)  # fmt: skip
def test_code_that_needs_a_plain_number_gets_it(use):
    counted = Counted(lambda x, n: x + use(n))
    for n in [4, 5, 6, 7] * 3:
        counted.check(floats(8), n)


NUMBERS = st.integers(-(2**64), 2**64) | st.integers(-9, 9) | st.floats()
OPERATORS = "add sub mul truediv floordiv mod lt le eq ne gt ge".split()  # noqa: SIM905


@pytest.mark.parametrize("name", [*OPERATORS, "pow"])
def test_arithmetic_is_pythons(name):
    def outcome(a, b):
        made = getattr(operator, name)(a, b if name != "pow" else b * 1.0)
        return made if isinstance(made, float) or abs(made) < 2**53 else made % 1000

    dynamic = lf.fuse(lambda x, a, b: x * outcome(a, b), dynamic=True)

    @given(NUMBERS, NUMBERS)
    def check(a, b):
        try:
            expected = lf.multiply(np.ones(1), outcome(a, b))
        except (ArithmeticError, TypeError) as error:
            with pytest.raises(type(error)):
                dynamic(np.ones(1), a, b)
        else:
            for _ in range(3):
                assert_same_bits(dynamic(np.ones(1), a, b), expected)

    check()


def test_errors_are_those_of_plain_numbers():
    dynamic = lf.fuse(lambda x, y, at: (x + y)[at] * (1 / at), dynamic=True)
    for size in range(5, 9):
        dynamic(floats(size), floats(size), 3)
    with pytest.raises(ValueError, match=r"shapes \(5,\) and \(6,\) do not broadcast"):
        dynamic(floats(5), floats(6), 3)
    with pytest.raises(
        IndexError, match="index 7 is out of range for axis 0 of size 5"
    ):
        dynamic(floats(5), floats(5), 7)
    with pytest.raises(ZeroDivisionError):
        dynamic(floats(5), floats(5), 0)
    assert is_native(dynamic, floats(20), floats(20), 11)


def test_a_cache_in_an_object_is_written_at_any_position():
    class Layer:
        cache, runs = lf.zeros((64, 8)), []

        @lf.fuse(dynamic=True)
        def step(self, x, *, position):
            Layer.runs.append(0)
            self.cache[position] = x
            return self.cache[: position + 1].sum(0)

    layer, rows = Layer(), RANDOM.integers(-9, 9, (30, 8)).astype(np.float32)
    for at, row in enumerate(rows[:-1]):
        np.testing.assert_array_equal(
            layer.step(row, position=at), rows[: at + 1].sum(0)
        )
    assert is_native(lambda: layer.step(rows[-1], position=29))
    assert len(Layer.runs) == 2  # one row, and more


def test_a_captured_numpy_array_is_written_once():
    total = np.zeros(3, np.float32)
    dynamic = lf.fuse(lambda x: lf.store(total, x.sum(0) + total), dynamic=True)
    for rows in range(2, 7):
        dynamic(np.ones((rows, 3), np.float32))
    assert total.tolist() == [20] * 3


def test_a_size_that_is_returned_is_a_plain_number():
    dynamic = lf.fuse(lambda x: (x + 1, x.shape, x.size / 2), dynamic=True)
    for size in range(2, 7):
        _, shape, half = dynamic(floats(size))
        assert (type(shape[0]), type(half), shape, half) == (
            int,
            float,
            (size,),
            size / 2,
        )


def test_tensors_and_out():
    dynamic = lf.fuse(lambda x: (x * 2, (x + 1)[1:]), dynamic=True)
    for size in range(5, 10):
        whole, view = dynamic(lf.ones(size))
        assert (whole.shape, view.numpy().tolist()) == ((size,), [2] * (size - 1))
        out = [np.empty(size, np.float32), np.empty(size - 1, np.float32)]
        assert dynamic(np.ones(size, np.float32), out=out) is out and out[1][-1] == 2
    assert is_native(dynamic, lf.ones(77))


def test_it_stays_dynamic_through_pickling():
    loaded = pickle.loads(pickle.dumps(lf.fuse(operator.mul, dynamic=True)))
    assert [is_native(loaded, floats(size), size / 2) for size in range(5, 9)][-1]
