"""`grad` and its kin, as a user calls them."""

import dataclasses
import math

import numpy as np
import pytest

import lanefuse as lf

X = np.array([[1.0, -2.0, 3.0], [0.5, 0.25, -1.0]])


def same(got, expected):
    np.testing.assert_allclose(got, expected, 1e-12, strict=True)


@pytest.mark.parametrize(
    "function, x, expected",
    [
        (lambda t: lf.where(t > 0, lf.sqrt(t), t), -1.0, 1.0),
        (lambda t: lf.where(t > 0, lf.exp(1 / t) * lf.log(t), 0), 0.0, 0.0),
        (lf.tanh, 10.0, 1 / math.cosh(10) ** 2),
        (lf.expm1, -20.0, math.exp(-20)),
        (lf.sigmoid, 40.0, math.exp(-40)),
        (lambda t: lf.logaddexp(t[0], t[1]), [3.0, 3.0], [0.5, 0.5]),
        (np.linalg.norm, [0.0, 0.0], [0.0, 0.0]),
        (np.std, [0.0, 0.0], [0.0, 0.0]),
        (lf.relu, 0.0, 0.0),
        (abs, 0.0, 0.0),
        (lambda t: lf.clamp(t, 0, 1).sum(), [0.0, 1.0], [1.0, 1.0]),
        (lambda t: lf.maximum(t[0], t[1]), [2.0, 2.0], [0.5, 0.5]),
        (lf.max, [2.0, 1.0, 2.0], [0.5, 0.0, 0.5]),
        (lambda t: t[0] ** t[1], [0.0, 0.0], [0.0, 0.0]),
        (lf.prod, [0.0, 2.0, 3.0], [6.0, 0.0, 0.0]),
        (lambda t: lf.cumprod(t).sum(), [2.0, 0.0, 3.0, 0.0], [1.0, 8.0, 0.0, 0.0]),
        (
            lambda t: lf.where(t[0] > 0, lf.softmax(t - np.inf)[0], 0),
            [0.0, 0.0],
            [0.0, 0.0],
        ),
        (lambda t: t[:0].sum(), [1.0], [0.0]),
        (lambda t: 3.0, [1.0], [0.0]),
    ],
)
def test_edges(function, x, expected):
    same(lf.grad(function)(np.array(x)), np.array(expected))


def test_arguments_may_be_nested_and_keep_their_kind():
    @dataclasses.dataclass
    class Layer:
        w: np.ndarray
        b: float

    def loss(params, x, scale=1):
        return (params["layer"].w * x + params["layer"].b).sum() * scale

    params = {"layer": Layer(np.float32([1, 2, 3]), 0.5), "unused": [X, None]}
    value, (grads, of_x) = lf.value_and_grad(loss, (0, 1))(params, X, scale=2)
    same(value, loss(params, X, 2))
    same(grads["layer"].w, np.float32(2 * X.sum(0)))
    same(grads["unused"][0], 0 * X)
    assert (grads["layer"].b, type(grads["layer"].b), grads["unused"][1]) == (
        12,
        float,
        None,
    )
    same(of_x, np.array([[2.0, 4, 6]] * 2))
    assert type(lf.grad(lf.sum)(lf.asarray(X))) is lf.Tensor


def test_has_aux_and_stop_gradient():
    def loss(x):
        held = lf.stop_gradient({"x": x})["x"]
        return (x * held).sum(), {"mean": x.mean(), "seen": float(held.max())}

    grad, other = lf.grad(loss, has_aux=True)(X)
    same(grad, X)
    assert other == {"mean": X.mean(), "seen": 3}


def test_higher_orders_keep_their_variables_apart():
    assert lf.grad(lf.grad(lambda x: lf.sin(x) ** 2))(0.0) == 2
    same(lf.grad(lf.grad(lf.grad(lf.sin)))(1.0), -math.cos(1))
    assert lf.grad(lambda x: x * lf.grad(lambda y: x + y)(x))(1.0) == 1
    hessian_row = lf.grad(lambda x: lf.grad(lf.prod)(x)[0])
    same(hessian_row(np.array([0.0, 0.0, 3.0])), np.array([0.0, 3.0, 0.0]))


def test_it_runs_on_every_call_and_may_branch_and_mask():
    def loss(x):
        while x.max() < 10:
            x = x * 2
        return (x[x > 0] ** 2).sum()

    gradient = lf.grad(loss)
    for x, doublings in (X, 2), (X / 4, 4):
        same(gradient(x), 2 * 4**doublings * np.maximum(x, 0))


def test_a_buffer_that_numpy_reuses_is_read_as_it_was():
    def loss(x):
        total, buffer = 0, np.empty(3)
        for each in 1, 10:
            buffer[:] = each
            total += (x * buffer).sum()
        return total

    same(lf.grad(loss)(X), np.full_like(X, 11))


def test_the_last_of_several_writes_to_one_place_gets_the_gradient():
    def loss(x):
        y = np.zeros_like(x)
        y[[0, 0, 1]] = x
        return (y * np.array([1, 10, 100])).sum()

    same(lf.grad(loss)(X[0]), np.array([0.0, 1, 10]))


def test_it_composes_with_fuse_and_jit():
    def loss(x):
        return np.sum(np.tanh(x * 2) ** 2)

    @lf.fuse
    def step(x):
        x -= lf.grad(loss)(x)

    x = np.tile(X, (200, 100))
    expected = 4 * np.tanh(2 * x) / np.cosh(2 * x) ** 2
    for each in lf.grad(lf.jit(loss)), lf.jit(lf.grad(loss)), lf.grad(lf.fuse(loss)):
        same(each(x), expected)
    assert lf.fuse(lf.grad(loss)).explain(x).count("shape (400, 300)") == 1
    step(moved := x.copy())
    same(moved, x - expected)


def test_vjp_may_be_pulled_back_often_and_its_result_changed():
    (y, total), pullback = lf.vjp(lambda a, b: (lf.exp(a) * b, a.sum()), X, 2.0)
    y[...] = 0
    for weight in 1.0, 3.0:
        of_a, of_b = pullback((np.full_like(X, weight), 1.0))
        same(of_a, 2 * weight * np.exp(X) + 1)
        same(of_b, weight * np.exp(X).sum())
    with pytest.raises(ValueError, match=r"shape \(3,\), for \(2, 3\)"):
        pullback((X[0], 1.0))


def test_gradients_are_the_same_bits_for_any_thread_count():
    rng = np.random.default_rng(0)
    x, gamma = rng.normal(size=(1024, 512)).astype("f"), rng.normal(size=512).astype(
        "f"
    )
    rows = rng.integers(0, 1024, 1024)
    gradient = lf.grad(lambda x, g: lf.sin(lf.layernorm(x[rows], g, g)).sum(), (0, 1))
    try:
        found = set()
        for count in 1, 2, 5:
            lf.set_num_threads(count)
            found.add(b"".join(each.tobytes() for each in gradient(x, gamma)))
    finally:
        lf.set_num_threads(2)
    assert len(found) == 1


def test_a_norms_backward_reads_its_inputs_once():
    @lf.fuse
    def backward(x, gamma, beta, grad):
        return lf.vjp(lf.layernorm, x, gamma, beta)[1](grad)

    x = np.ones((1024, 256), np.float32)
    steps = backward.explain(x, x[0], x[0], x).splitlines()
    reads = [int(it.split()[3].replace(",", "")) for it in steps if "bytes read" in it]
    assert 2 * x.nbytes <= sum(reads) < 2.5 * x.nbytes


def _write_argument(x):
    x += 1
    return x.sum()


def _write_outside(x, total=np.zeros(3)):  # noqa: B008
    total += x[0]
    return total.sum()


def _multiply_at(x):
    y = x * 1
    np.multiply.at(y, [0], 2.0)
    return y.sum()


@pytest.mark.parametrize(
    "function, x, message",
    [
        (lf.sum, np.arange(3), "only floats have a gradient, and not int64"),
        (lf.sin, 1, "only floats have a gradient"),
        (lf.sin, X, r"must return one float, and not float64 of shape \(2, 3\)"),
        (lf.argmax, X, "must return one float, and not int64"),
        (lambda x: abs(x).sum(), X * 1j, "no gradients of complex"),
        (lambda x: abs(x * 1j).sum(), X, "no gradients of complex"),
        (math.sin, 1.0, "would lose its gradient"),
        (np.median, X, "np.median: reading this value would lose its gradient"),
        (_write_argument, X, "writes an argument"),
        (_write_outside, X, "cannot write an array from outside"),
        (_multiply_at, X, "np.multiply.at has no gradient"),
    ],
)
def test_a_gradient_is_never_lost_silently(function, x, message):
    with pytest.raises(TypeError, match=message):
        lf.grad(function)(x)
    assert not lf.is_tracing()


def test_it_works_in_an_explicit_trace():
    x = lf.asarray(X, copy=True)
    with lf.trace() as handle:
        gradient = lf.grad(lambda x: (x * x).sum())(x)
    x += 1
    handle.execute()
    same(gradient.numpy(), 2 * X + 2)
