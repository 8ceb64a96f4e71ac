"""A remembered trace is used only where tracing again would give the same."""

import numpy as np
import pytest

import lanefuse as lf

from ..support.running import each_of_five, is_native

X = np.array([1.0, 2.0])


@pytest.mark.parametrize(
    ("sign_of", "positive", "negative"),
    [
        (lambda it: it, np.nan, -np.nan),
        (lambda it: it, np.float32("nan"), -np.float32("nan")),
        (lambda it: it, np.float16(0), -np.float16(0)),
        (lambda it: it.imag, complex(1, 0.0), complex(1, -0.0)),
        (min, {0.0: 1}, {-0.0: 1}),
        (min, frozenset([0.0]), frozenset([-0.0])),
        (lambda it: it.stop, slice(0.0), slice(-0.0)),
    ],
)
def test_equal_looking_arguments_are_told_apart(sign_of, positive, negative):
    function = lf.fuse(lambda x, it: lf.copysign(x, sign_of(it)))
    for _ in each_of_five:
        assert function(X, positive).tolist() == [1, 2]
        assert function(X, negative).tolist() == [-1, -2]


@pytest.mark.parametrize(
    "make",
    [
        lambda t: lf.ones(t.shape),
        lambda t: lf.arange(2),
        lambda t: lf.asarray([1.0]),
        lambda t: lf.add(1, 2),
        lambda t: lf.zeros(2, device=lf.default_device()),
    ],
)
def test_new_tensors_go_to_this_calls_default_device(make, other_device):
    function, t = lf.fuse(make), lf.ones(2)
    for _ in range(2):
        assert {function(t).device for _ in each_of_five} == {"cpu"}
        with lf.device_scope(other_device):
            assert {function(t).device for _ in each_of_five} == {other_device}


def by_out(x, c):
    np.add(x, 1, out=c)
    return c * 2


def by_tensor(x, c):
    lf.asarray(c)[...] = x + 1
    return x * 0 + c * 2


def by_number(x, c):
    lf.store(c, x + 1)
    return x * 0 + float(c[0]) * 2 + lf.arange(2) * 2


def twice(x, c):
    held = x + 1
    lf.store(c, held)
    lf.store(c, held + c.copy())
    return held * 0 + c.copy()


@pytest.mark.parametrize("function", [by_out, by_tensor, by_number, twice])
@pytest.mark.parametrize("is_captured", [False, True])
def test_numpy_sees_a_write_to_its_own_array(function, is_captured):
    captured = np.zeros(2)
    fused = lf.fuse(lambda x: function(x, captured if is_captured else np.zeros(2)))
    for step in (0, 0, 0, 10, 20):
        assert fused(X + step).tolist() == [4 + 2 * step, 6 + 2 * step]


def test_explaining_writes_nothing_even_then():
    captured = np.zeros(2)
    assert "1 launch" in lf.fuse(lambda x: lf.store(captured, x + 1)).explain(X)
    assert not captured.any()


@pytest.mark.parametrize("use", [lambda w: w, lambda w: w[:], lf.asarray])
def test_a_captured_array_may_be_resized_in_place(use):
    weight, x = np.ones(1_000_000), np.ones(1)
    function = lf.fuse(lambda x: (x * use(weight)).sum())
    for size in (1_000_000, 2, 3_000_000, 1):
        weight.resize(size, refcheck=False)
        weight[:] = 1
        assert [function(x) for _ in each_of_five] == [size] * 5


def test_a_function_that_captures_an_array_still_runs_natively():
    weight = np.ones(2)
    function = lf.fuse(lambda x: x * weight)
    for _ in each_of_five:
        function(X)
    assert is_native(function, X)


def test_a_handle_refuses_an_array_that_was_resized():
    weight = np.ones(1_000_000)
    with lf.trace() as handle:
        _kept = lf.asarray(weight) * 2
    weight.resize(1, refcheck=False)
    with pytest.raises(lf.TraceError, match="resized"):
        handle.execute()


def test_a_captured_tensor_over_an_array_that_was_shrunk_is_refused():
    array = np.ones(1_000_000)
    shared = lf.asarray(array)
    function = lf.fuse(lambda x: (x * shared).sum())
    assert [function(X[:1]) for _ in each_of_five] == [array.size] * 5
    array.resize(2, refcheck=False)
    with pytest.raises(ValueError, match="shrunk"):
        function(X[:1])
