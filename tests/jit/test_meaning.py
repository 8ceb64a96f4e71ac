"""A jitted function follows NumPy's rules, wherever they differ from `fuse`'s."""

import threading
import traceback
import types

import numpy as np
import pytest

import lanefuse as lf
from tests.support.sameness import assert_same, check, defined

pytestmark = pytest.mark.usefixtures("all_traced")

X = np.array([[1.0, -2.0, 3.0], [4.0, 5.0, -6.0]])


def program(body, **names):
    return defined("def f(x):\n    " + body.replace("\n", "\n    "), **names)


@pytest.mark.parametrize(
    "body, x",
    [
        ("return x * np.where(x > 0, .1, .2), x + (x > 0) * .1", X),
        ("return x / 1", np.array([1700000001])),
        ("return x * np.int64(100000)", np.array([100000], np.int32)),
        ("return x * 0.1, x * np.float64(0.1)", X.astype(np.float32)),
        ("return np.clip(x, np.int64(1000), 300), x.clip(0, 300)", X.astype(np.int8)),
        ("np.less(x[0], 0.1, out=x, where=x != 5)", X),
        ("return np.asfortranarray(x.ravel()[::2].reshape(3, 1).T)", X),
        ("x[0], x[1] = x[1], x[0]", X[0]),
        ("x = x + 0\nx[0], x[1] = x[1], x[0]\nreturn x", X),
        ("s = x[0]\ns += 1\nreturn s", X[0]),
        ("c = np.ones(3)\na = x * c\nc[:] = 2\nreturn a", X),
        ("tmp = np.empty(3)\ntmp[:] = x * 2\nreturn tmp", X[0]),
        ("y = x + 1\nreturn y.dtype.kind, isinstance(y, np.ndarray), type(y.sum())", X),
        ("return x * 2 + 1, (x + 1).T, np.abs(x).copy()", np.asfortranarray(X)),
        ("return np.add(x, 1, out=np.zeros(x.shape), where=x > 0)", X),
        ("y = x * 2\nz = y[1:]\nz += 1\nreturn y, z, y", X),
        ("x[1:] += x[:-1] * 2", X[0]),
        ("y = x * 2\nwhile y.max() < 100:\n    y = y * y\nreturn y", X),
        ("y = x * 2\nreturn y[y > 0] + 1, np.nonzero(y > 0), f'{y}'", X),
        ("m = x > 0\nx[m] = np.sqrt(x[m]) + 1\nx[~m] /= 4", X),
        ("return x + 1", X.astype(np.float16)),
        ("return x + 1", X.astype(object)),
        ("return x + 1", X.astype(">f8")),
        ("return x * 2, x[:0].sum()", X[:0]),
        ("return (x * 2).tolist()", np.ma.masked_less(X, 0)),
    ],
)
def test_as_in_numpy(body, x):
    check(program(body), x)


@pytest.mark.parametrize(
    "body, error",
    [
        ("np.add(x, 1, out=np.zeros(x.shape, int))", TypeError),
        ("with np.errstate(all='raise'):\n    x / 0", FloatingPointError),
        ("x + np.ones(7)", ValueError),
        ("(x + 1)[np.array([0, 9])]", IndexError),
        ("x.astype(np.int8) + 300", OverflowError),
        ("x.astype(int) ** -1", ValueError),
        ("x.flags.writeable = False\nx += x * 2", ValueError),
        ("if x > 0:\n    pass", ValueError),
    ],
)
def test_an_exception_comes_after_the_writes_before_it(body, error):
    function = program(f"x *= 2\n{body}\nx *= 3")
    raised, _ = assert_same(function, lambda: [X.copy()])
    assert issubclass(raised, error)


def test_a_traceback_names_the_users_line():
    with pytest.raises(ValueError) as caught:
        lf.jit(program("y = x * 2\nreturn y + np.ones(7)"))(X)
    assert traceback.extract_tb(caught.tb)[-1].line == "return y + np.ones(7)"


def test_nothing_goes_stale():
    settings, rng = types.SimpleNamespace(gain=2), np.random.default_rng(0)
    body = "return x * settings.gain + offset + rng.random()"
    function = program(body, settings=settings, rng=rng)
    jitted, draws = lf.jit(function), np.random.default_rng(0).random(5)
    for turn, draw in enumerate(draws):
        settings.gain, function.__globals__["offset"] = turn, np.full(3, -turn)
        np.testing.assert_array_equal(jitted(X), X * turn - turn + draw)


def test_a_value_that_escapes_is_right_whenever_it_is_read():
    def escaping(x):
        kept, box = [], types.SimpleNamespace()
        kept.append(x * 2)
        box.held = x * 3
        closed = x * 4
        later = lambda: closed  # noqa: E731
        thread = threading.Thread(target=kept.append, args=(x * 5,))
        x[...] = 0
        thread.start()
        thread.join()
        return kept, box.held, later()

    check(escaping, X)


def test_a_write_from_code_that_is_not_followed_waits_for_earlier_reads():
    def shuffled(x):
        before = x * 2
        np.random.default_rng(0).shuffle(x)
        middle = x * 2
        memoryview(x).cast("B")[:8] = bytes(8)
        return before, middle

    check(shuffled, X[0])


def test_a_function_without_source_runs_as_written(caplog):
    function = eval("lambda x: x * 7")
    np.testing.assert_array_equal(lf.jit(function)(X), X * 7)
    assert "its source is missing" in caplog.text


def test_a_generator_runs_as_written():
    def doubles(x):
        yield x * 2

    np.testing.assert_array_equal(next(lf.jit(doubles)(X)), X * 2)


def test_only_a_function_is_taken():
    with pytest.raises(TypeError, match="jit takes a function, not ndarray"):
        lf.jit(X)


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x if x.max() > 0 else -x,
        lambda x: x[x > 0],
        lambda x: float(x.sum()),
        np.median,
    ],
)
def test_fuse_suggests_jit_for_what_it_cannot_do(function):
    with pytest.raises((TypeError, RuntimeError), match="jit"):
        lf.fuse(lambda x: function(x))(X)
    check(function, X)
