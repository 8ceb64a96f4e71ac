"""Objectives as scientists write them: linear algebra, special functions, Jacobians and replay."""

import math
import pickle
import re
from collections import deque
from pathlib import Path

import numpy as np
import pytest

import lanefuse as lf

from ..support.rigs import require_module
from ..support.sweeps import sweep

X = np.array([0.3, 0.7, 1.2])
BASE = np.array([[3.0, 1, 0], [1, 4, 1], [0, 1, 6]])
WEIGHTS = np.arange(9.0).reshape(3, 3)


def matrix(x):
    """Positive definite, and not symmetric, since some functions read one triangle."""
    return BASE + np.outer(x, x**2)


def filled(x):
    made = np.zeros((3, 3))
    row, rows = made[2], [made[0], made[1]]
    made[1, 1] = 5
    for at in range(3):
        made[at, : at + 1] += x[: at + 1] * x[at]
    row *= 2
    np.add.at(made, ([0, 0], [1, 1]), x[:2])
    return made + np.stack(rows).sum(0) + made.T.max() * made.shape[0]


def stepped(x):
    history = np.ones((4, 3), order="F")
    for at in range(3):
        history[at + 1] = history[at] * x
    return history


def copied(x):
    first, second, third = np.zeros(3), np.zeros(3), np.zeros(3)
    first[:] = [x[1], x[0] * x[2], 1]
    second[:] = first
    third[X > 0.5] = second[1:] ** 2
    return sum(at * item for at, item in enumerate(second)) + np.stack(deque([third]))


def on_diagonal(x):
    made = np.ones((3, 3))
    np.fill_diagonal(made, x)
    np.fill_diagonal(other := matrix(x), 2)
    return made + other


OBJECTIVES = {
    "solve": lambda x: np.linalg.solve(matrix(x), x) @ X,
    "solve many": lambda x: np.linalg.solve(
        np.stack([matrix(x), BASE]), WEIGHTS * x
    ).sum(),
    "inv": lambda x: (np.linalg.inv(matrix(x)) * WEIGHTS).sum(),
    "det": lambda x: np.linalg.det(np.stack([matrix(x), matrix(-x)])) @ X[:2],
    "slogdet": lambda x: np.linalg.slogdet(-matrix(x)).logabsdet,
    "cholesky": lambda x: (np.linalg.cholesky(matrix(x)) * WEIGHTS).sum(),
    "eigenvalues": lambda x: np.linalg.eigh(matrix(x)).eigenvalues @ X,
    "eigenvectors": lambda x: (np.linalg.eigh(matrix(x))[1] ** 2 * WEIGHTS**2).sum(),
    "diag": lambda x: (np.diag(x**2, 1) @ np.diag(np.diag(matrix(x)), -1)).sum(),
    "diagonal": lambda x: np.diagonal(matrix(x), 1) @ matrix(x).diagonal(-1),
    "fill_diagonal": lambda x: (on_diagonal(x) @ on_diagonal(x) * WEIGHTS).sum(),
    "norms": lambda x: np.linalg.norm(x - 1, 1) * np.linalg.norm(matrix(x), "fro"),
    "joined": lambda x: np.ptp(
        np.column_stack([np.append(x, 1), np.append(2, x * x)]) ** 2
    ),
    "inner": lambda x: np.vdot(np.inner(matrix(x), matrix(-x)), WEIGHTS),
    "cross": lambda x: np.cross(x, x**2) @ BASE[0],
    "convolve": lambda x: (np.convolve(x, x[:2] ** 2, "same") ** 2).sum(),
    "cbrt": lambda x: np.cbrt(x - 1).sum(),
    "interp": lambda x: np.interp(x * 2, [0, 1, 2], x**2) @ X,
    "interp by knots": lambda x: np.interp([0, 0.5, 1, 3], x, BASE[1]).sum(),
    "logaddexp.reduce": lambda x: np.logaddexp.reduce(x * x),
    "filled": lambda x: (filled(x) ** 2 * WEIGHTS).sum(),
    "filled from itself": lambda x: stepped(x).sum(0) @ X,
    "filled from another": lambda x: (copied(x) ** 2).sum(),
}


def slopes(function, x, step=1e-6):
    changes = [function(x + step * e) - function(x - step * e) for e in np.eye(x.size)]
    return np.stack(changes, -1) / (2 * step)


@pytest.mark.parametrize("name", sweep(OBJECTIVES, quick=[*OBJECTIVES][::4]))
def test_an_objective_has_its_value_gradient_and_hessian(name):
    function = OBJECTIVES[name]
    both, second = lf.value_and_grad(function), lf.hessian(function)
    for x in X, X * 1.1, X * 0.9:
        value, gradient = both(x)
        np.testing.assert_allclose(value, function(x), 1e-12)
        np.testing.assert_allclose(gradient, slopes(function, x), 1e-6, 1e-8)
    np.testing.assert_allclose(second(X), slopes(lf.grad(function), X), 1e-5, 1e-7)


def test_sinc_has_its_slope_and_curvature_at_and_near_zero():
    x, curvature = np.array([0, 1e-9]), -(np.pi**2) / 3
    gradient = lf.grad(total := lambda x: np.sinc(x).sum())(x)
    np.testing.assert_allclose(gradient, curvature * x, 1e-14)
    np.testing.assert_allclose(lf.hessian(total)(x), curvature * np.eye(2), 1e-14)


def test_equal_eigenvalues_have_a_gradient_and_a_singular_matrix_is_an_error():
    total = lf.grad(lambda a: np.linalg.eigh(a)[0].sum())
    assert total(np.eye(2)).tolist() == [[1, 0], [0, 1]]
    for _ in range(5):
        with pytest.raises(np.linalg.LinAlgError):
            lf.inv(np.ones((2, 2)))


@pytest.mark.parametrize(
    "name", ["digamma", "erfc", "gammaln", "log_ndtr", "logit", "ndtr"]
)
def test_scipys_special_functions(name):
    theirs = getattr(require_module("scipy.special"), name)
    edges = [0, -0.0, 1, 2, -1, -2.5, 1e-300, 30, -30, 1e9, np.inf, -np.inf, np.nan]
    x = np.concatenate([np.linspace(-12.01, 12, 999), edges])
    np.testing.assert_allclose(lf.fuse(theirs)(x), theirs(x), 1e-12, 1e-14)
    gradient = lf.grad(lambda x: theirs(x / 2).sum())(X)
    np.testing.assert_allclose(gradient, slopes(lambda x: theirs(x / 2).sum(), X), 1e-6)


def test_a_jacobian_is_nested_as_the_result_and_then_the_argument():
    def function(x, named):
        return {"outer": np.outer(x, named["y"]), "none": x[:0]}, x.sum() * named["s"]

    jacobian, named = lf.jacobian(function, (0, 1)), {"y": X[:2], "s": 2.0}
    for _ in range(4):
        parts, (by_x, by_named) = jacobian(X, named)
        np.testing.assert_array_equal(
            parts["outer"][0], np.eye(3)[:, None] * X[:2, None]
        )
        assert parts["outer"][1]["y"].shape == (3, 2, 2)
        assert parts["none"][0].shape == (0, 3) and by_x.tolist() == [2, 2, 2]
        assert by_named["s"] == X.sum() and not by_named["y"].any()
    with pytest.raises(TypeError, match="must return floats"):
        lf.jacobian(np.argsort)(X)
    assert pickle.loads(pickle.dumps(lf.hessian(np.prod)))(X)[0, 1] == X[2]


def test_grad_replays_and_sees_each_change():
    traces, state = [], {"scale": 1.0, "calls": 0, "offset": X.copy()}

    def loss(x, rate, named):
        traces.append(1)
        state["calls"] += 1
        return ((x - state["offset"]) ** 2).sum() * state["scale"] * rate * named[
            "k"
        ], x[0]

    both = lf.value_and_grad(loss, (0, 1), has_aux=True)
    for step in range(1, 12):
        state["scale"] += 0.5
        state["offset"] += 1
        made = both(X, step / 3, {"k": 2})
        count, calls = len(traces), state["calls"]
        expected = lf.value_and_grad(loss, (0, 1), has_aux=True)(X, step / 3, {"k": 2})
        assert repr(made) == repr(expected) and calls == 2 * step - 1
    assert count - 10 <= 3


@pytest.mark.parametrize(
    "function",
    [
        lambda x, random: (x * x).sum() if lf.stop_gradient(x)[0] > 0 else x.sum(),
        lambda x, random: (x * random.random(3)).sum(),
        lambda x, random: x[x > 0.5].sum() * random.random(),
    ],
)
def test_what_cannot_be_replayed_runs_once_a_call(function):
    gradient, ours, theirs = lf.grad(function), *map(np.random.default_rng, (0, 0))
    for x in X, X, -X, X, -X:
        assert gradient(x, ours).tolist() == lf.grad(function)(x, theirs).tolist()


@pytest.mark.parametrize("kind", [float, np.float32, np.float64])
@pytest.mark.parametrize("argnums", [1, (0, 1)])
def test_a_changing_float_becomes_an_input_if_it_is_numpys(kind, argnums):
    traces = []

    def energy(t, y):
        traces.append(1)
        t += isinstance(t, kind)
        return (y * t * y * np.sqrt(t)).sum()

    # A Python float is one too, if it is differentiated by.
    y, is_input = X.astype(np.float32), kind is not float or argnums != 1
    for derivative in lf.value_and_grad, lf.jacobian:
        replayed = derivative(energy, argnums)
        for step in range(12):
            before, made = len(traces), replayed(t := kind(step / 7), y)
            assert step < 8 or (len(traces) == before) is is_input
            assert repr(made) == repr(derivative(energy, argnums)(t, y))


@pytest.mark.parametrize("kind", [float, np.float64])
def test_a_changing_float_that_is_stored_or_returned_keeps_its_class(kind):
    times = []

    def storing(t, y):
        times.append(t * 2)
        return y.sum() * np.sin(t)

    stores = lf.grad(storing, 1)
    returns = lf.grad(lambda t, y: (y.sum() * np.sin(t), t), 1, has_aux=True)
    for t in map(kind, np.linspace(1, 2, 8)):
        stores(t, X)
        assert repr((times[-1], returns(t, X)[1])) == repr((t * 2, t))


def test_a_changing_python_float_keeps_pythons_arithmetic():
    def decayed(t, y):
        try:
            rate = 1 / t
        except ZeroDivisionError:
            rate = 1.0
        return y.sum() * np.exp(-rate)

    gradient = lf.grad(decayed, 1)
    for t in range(8, -1, -1):
        np.testing.assert_allclose(gradient(t / 2, X), np.exp(-2 / (t or 2)), 1e-15)


def test_a_function_that_needs_a_trace_for_each_call_just_runs():
    runs = []

    def forced(t, y):
        runs.append(1)
        return y * math.sin(t)

    def is_replayed(step):
        before = len(runs)
        assert np.array_equal(slopes(step / 7, X), np.eye(3) * math.sin(step / 7))
        return len(runs) == before

    slopes = lf.jacobian(forced, 1)
    assert not any(map(is_replayed, range(50)))
    # The late ones were run and not traced, but the early ones' traces are still there.
    assert [*map(is_replayed, [45, 20, 45, 45])] == [False, True, False, True]


def test_a_number_is_float64_in_a_dynamic_function_too():
    assert lf.fuse(lf.grad(np.sin), dynamic=True)(0.3).item() == pytest.approx(
        np.cos(0.3), 1e-15
    )


def test_the_guides_example_with_scipy():
    require_module("scipy")
    page = (Path(__file__).parents[2] / "docs/gradients.md").read_text()
    exec(
        re.search(r"With SciPy\s+```py\n(.*?)```", page, re.DOTALL)[1],
        made := {"np": np, "lf": lf},
    )
    assert np.allclose(made["best"].x, 1, atol=1e-3) and made["path"].success


def test_a_jacobian_of_a_function_that_fills_its_result():
    def slopes(y):
        made = np.empty(2)
        made[0], made[1] = y[1], -np.sin(y[0]) * y[2]
        return made

    expected = [[0, 1, 0], [-np.cos(X[0]) * X[2], 0, -np.sin(X[0])]]
    for derivative in lf.jacobian(slopes), lf.fuse(lf.jacobian(slopes)):
        for _ in range(3):
            np.testing.assert_allclose(derivative(X), expected)


def test_an_array_that_outlives_the_call_cannot_be_filled():
    kept = []

    def objective(x):
        kept.append(made := np.zeros(3))
        made[:] = x
        return made.sum()

    with pytest.raises(TypeError, match="cannot write an array from outside"):
        lf.grad(objective)(X)
    np.testing.assert_array_equal(kept, np.zeros((1, 3)))


@pytest.mark.parametrize(
    "name", ["cdf", "sf", "logcdf", "logsf", "pdf", "logpdf", "logsumexp", "softmax"]
)
def test_scipys_functions_that_are_written_in_python(name):
    special, stats = map(require_module, ("scipy.special", "scipy.stats"))

    def objective(x):
        if name == "logsumexp":
            return special.logsumexp(np.outer(x, x), axis=0) @ X
        if name == "softmax":
            return (special.softmax(np.outer(x, x)) * WEIGHTS).sum()
        return getattr(stats.norm, name)(X * 2, x[0], scale=x[1]).sum() + getattr(
            stats.norm, name
        )(x[2])

    expected = [
        (objective(X + step) - objective(X - step)) / 2e-6 for step in np.eye(3) * 1e-6
    ]
    differentiated = lf.value_and_grad(objective)
    for _ in range(3):
        value, gradient = differentiated(X)
        np.testing.assert_allclose(value, objective(X), 1e-14)
        np.testing.assert_allclose(gradient, expected, 1e-7)
