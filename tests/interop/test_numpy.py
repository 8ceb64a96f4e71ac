"""Code that was written for NumPy, fused unchanged."""

import numpy as np
import pytest

import lanefuse as lf

X = np.random.default_rng(0).standard_normal((6, 8)).astype(np.float32)


def softmax(x):
    weights = np.exp(x - np.amax(x, axis=-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


def into_own_buffer(x):
    out = np.zeros_like(x)
    np.multiply(x, X, out=out)
    out += np.full_like(x, 2)
    return out


@pytest.mark.parametrize(
    "function",
    [
        softmax,
        into_own_buffer,
        lambda x: (x - x.mean(-1, keepdims=True))
        / x.std(axis=-1, ddof=1, keepdims=True),
        lambda x: np.where(x > 0, np.power(x, 2), np.float32(0.1) * np.expm1(x)),
        lambda x: X * np.arctan2(x, X) - np.clip(x, -1, None) + x.clip(max=0.5).round(),
        lambda x: np.concatenate(np.split(x, 2, axis=1)[::-1], axis=1) + 1,
        lambda x: np.flip(np.expand_dims(x.mT, 0), 1).squeeze() * 2,
        lambda x: np.sum(np.abs(x), 0, np.float64),
        lambda x: np.argmax(x.astype(x.dtype, copy=False), axis=1),
        lambda x: x[np.array([3, -1])] * np.finfo(x.dtype).eps,
        lambda x: np.logical_and(x > 0, ~np.isnan(x)).any(axis=0),
        lambda x: np.reshape(x, (np.size(x) // 2, 2)).flatten()
        + (x.dtype == np.float32),
    ],
)
def test_it_is_one_launch_with_numpys_result(function):
    fused = lf.fuse(function)
    np.testing.assert_allclose(fused(X), function(X), 1e-5, 1e-6, strict=True)
    assert fused.explain(X).startswith("1 launch")


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (np.median, "np.median cannot be fused. Call it outside"),
        (lambda x: x.nonzero(), "ndarray.nonzero cannot"),
        (np.linalg.pinv, "np.linalg.pinv cannot"),
        (np.subtract.reduce, "np.subtract.reduce cannot"),
        (lambda x: np.exp(x, where=x > 0), "np.exp with where="),
        (lambda x: np.max(x, initial=0), "np.max with initial="),
        (lambda x: np.einsum(x, [0, 1]), "np.einsum with these arguments cannot"),
        (lambda x: np.sum(x[0, 0], 0), "np.sum with these arguments cannot"),
        (lambda x: np.mean(x, dtype=int), "np.mean with dtype=int64"),
        (lambda x: np.ravel(x, "K"), "np.ravel with order="),
        (lambda x: x[x > 0], "use where"),
        (lambda x: x if x.sum() > 0 else -x, "`if`.*choose with where"),
    ],
)
def test_what_cannot_be_fused_is_named(function, message):
    with pytest.raises((TypeError, lf.TraceError), match=message):
        lf.fuse(function)(X)


def test_outside_a_trace_numpy_does_what_lanefuse_cannot():
    tensor = lf.asarray(X)
    assert type(np.exp(tensor)) is lf.Tensor
    assert np.median(tensor) == np.median(X)
    assert np.array_equal(np.sort(tensor * 1j), np.sort(X * 1j))
    total = np.ones_like(X)
    total += tensor
    assert type(total) is np.ndarray and (total == X + 1).all()


def test_views_are_numpys_own():
    x = X.reshape(2, 3, 8)[::-1, :, 1::2]
    for view in (
        lambda x: np.moveaxis(x, 0, -1),
        lambda x: np.expand_dims(np.flip(x), (0, 2)),
        lambda x: np.array_split(x, 3, -1)[1],
    ):
        result = view(lf.asarray(x)).numpy()
        assert np.array_equal(result, view(x)) and np.shares_memory(result, X)
    assert not lf.broadcast_to(X, (2, 6, 8)).flags.writeable


@pytest.mark.parametrize(
    "function",
    [
        lambda x: np.outer(x[0], x),
        lambda x: np.trace(x),
        lambda x: np.pad(x, 1) * np.size(x, -1),
        lambda x: np.isin(x, [1, 2]),
        lambda x: np.isin([[1], [7]], x, invert=True),
        lambda x: np.triu(x[1]) + np.tril(x[2], -1),
        lambda x: np.add(x, [0.1] * 4) - np.where([True, False] * 2, x, range(4)),
        lambda x: np.concatenate([x[0], [0.1]]),
        lambda x: np.searchsorted([0.1, 0.3], x / 10),
        lambda x: np.dot(x, (1, 2, 3, 4)) + np.einsum("ij,j", x, [0.1] * 4),
        lambda x: np.full_like(x, x[1]),
        lambda x: [0.1] * 4 * x + (x == (0, 1, 2, 3)) * x.itemsize,
        lambda x: (x - 3).astype(np.uint8) / 1,
        lambda x: np.less(x, 2, dtype=bool),
        lambda x: np.hstack([x, x[:, :1]]),
        lambda x: np.hstack([x[0], x[1, 1]]),
        lambda x: np.vstack([x, x[0]]),
        lambda x: np.average(x, 1, weights=x * x),
        lambda x: np.average(x),
        lambda x: np.linalg.norm(x, axis=0),
        lambda x: np.select([x > 3, x > 1], [x, -x], 9),
        *(
            lambda x, mode=mode: np.pad(x, (1, 2), mode)
            for mode in ("constant", "edge", "wrap", "reflect", "symmetric")
        ),
    ],
)
def test_numpys_composites_are_recorded(function):
    x = np.arange(12.0).reshape(3, 4) / 2
    fused = lf.fuse(lambda x: function(x))
    for _ in range(5):
        np.testing.assert_allclose(fused(x), function(x), 1e-14, strict=True)


def test_pad_takes_widths_by_axis():
    padded = lf.fuse(lambda x: np.pad(x, {0: 1, -1: (0, 2)}))(X)
    np.testing.assert_array_equal(padded, np.pad(X, ((1, 1), (0, 2))))


def test_size_takes_several_axes():
    assert lf.fuse(lambda x: x * np.size(x, (0, -1)))(X)[0, 0] == X[0, 0] * X.size


def test_a_mistake_is_not_blamed_on_fusing():
    with pytest.raises(ValueError, match="axis 2 is out of range"):
        lf.fuse(lambda x: np.sum(x, 2))(X)


@pytest.mark.parametrize(
    "make", [lambda x: x.T * 2, lambda x: np.copy(x.T), lambda x: np.ones_like(x.T)]
)
@pytest.mark.parametrize(
    "flatten", [np.ravel, lambda y: y.T.reshape(-1), np.ascontiguousarray]
)
def test_a_write_that_depends_on_numpys_order_in_memory_is_refused(make, flatten):
    def write(x, arrange):
        y = arrange(make(x))
        flatten(y)[1] = -1
        return y

    with pytest.raises(TypeError, match="view or copy"):
        lf.fuse(write)(X, lambda y: y)
    for function in (
        lambda x: write(x, lambda y: y.copy()),
        lambda x: write(x, lambda y: y + y.copy()),
        lambda x: flatten(make(x)).__iadd__(1),
    ):
        np.testing.assert_array_equal(lf.fuse(function)(X), function(X), strict=True)
