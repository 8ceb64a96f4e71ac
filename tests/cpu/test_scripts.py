"""Warm calls that native code repeats must do just what the first call did."""

import functools
import sys
import weakref

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.tracing import scripts

from ..support.rigs import require_module
from ..support.running import Counting, is_native


def warm(function, *args):
    for _ in range(4):
        function(*args)


@pytest.mark.parametrize("size", [0, 1, 8, 100_000])
@pytest.mark.parametrize("kind", [np.asarray, lf.asarray])
def test_results_are_new_aligned_counted_and_of_the_callers_kind(kind, size):
    function, x = lf.fuse(lambda x, s: (x * s, x, x > 1)), kind(
        np.full(size, 2, np.float32)
    )
    warm(function, x, 1.5)
    assert is_native(function, x, 1.5) == bool(size)
    with Counting() as counted:
        first, second = function(x, 1.5), function(x, 1.5)
    assert counted.allocations == 4 and first[1] is x
    assert {type(each) for each in first} == {type(x)}
    arrays = [np.asarray(each[0]) for each in (first, second)]
    assert not np.shares_memory(*arrays) and (arrays[0] == 3).all()
    assert not size or arrays[0].ctypes.data % 64 == 0 and arrays[0].flags.writeable


def test_any_change_in_the_arguments_is_noticed():
    function, base = lf.fuse(lambda x, s: x * s), np.arange(12, dtype=np.float32)
    for x in (
        base[:6],
        base[::2],
        base[6:],
        base[:6].view(np.int32),
        base[:6].reshape(2, 3),
        lf.asarray(base)[1:],
        lf.asarray(base)[2:],
    ):
        for number in (2.0, 0.0, -0.0, 3, 1000, 1001, True):
            for call in (function, lf.multiply):
                first = np.asarray(call(x, number)).tobytes()
                expected = np.asarray(x) * number
                assert (
                    first
                    == expected.astype(np.asarray(call(x, number)).dtype).tobytes()
                )
                warm(call, x, number)
                assert np.asarray(call(x, number)).tobytes() == first


def test_an_eager_op_learns_an_integer_only_once_it_recurs(monkeypatch):
    x, captures, learn = lf.full(5, 4.0), [], scripts.Scripts.learn
    warm(x.__add__, 1)
    monkeypatch.setattr(
        scripts.Scripts, "learn", lambda *args: captures.append(args) or learn(*args)
    )
    assert [(x + n).numpy()[0] for n in range(1000, 1010)] == [*range(1004, 1014)]
    assert not captures and (x + 1003).numpy()[0] == 1007
    assert len(captures) == 1 and is_native(x.__add__, 1003)


def test_an_eager_op_takes_any_float_but_one_that_selects_code():
    x = lf.full(4, 4.0)
    warm(x.__mul__, 1.0)
    assert is_native(x.__mul__, 2.5) and (x * 3.5).numpy()[0] == 14
    for exponent in (2.0, 0.5, 1.5):
        warm(x.__pow__, exponent)
        assert (x**exponent).numpy()[0] == 4**exponent


@pytest.mark.parametrize(
    "add", [lf.fuse(lambda x, y: x.__iadd__(y)), lambda x, y: lf.asarray(x).__iadd__(y)]
)
def test_overlap_and_read_only_arrays_are_still_checked(add):
    x, y = np.zeros((2, 40), np.float32)
    warm(add, x[1:], y[:-1])
    x[:] = 1
    add(x[1:], x[:-1])
    assert x.tolist() == [1, *[2] * 39]
    x.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        add(x[1:], y[:-1])


def test_no_reference_is_gained_or_lost():
    function, x = lf.fuse(lambda x: (x + 1, x)), lf.ones(3)
    warm(function, x)
    watched = x, x._layout, x.dtype.numpy
    before = [*map(sys.getrefcount, watched)]
    warm(function, x)
    assert [*map(sys.getrefcount, watched)] == before
    result = function(x)[0]
    alone = lf.ones(3)
    assert sys.getrefcount(result) == sys.getrefcount(alone)
    assert sys.getrefcount(result._memory) == sys.getrefcount(alone._memory)


def centred(x):
    """Two launches with a buffer between them, and a result that is a view."""
    return (x - x.mean(0)).max(-1)


def viewing(x):
    return x.T, x[1:, ::-2], (x + 1)[2], x


@pytest.mark.parametrize("kind", [np.asarray, lambda x: lf.asarray(x)[::-1][::-1]])
@pytest.mark.parametrize("function", [centred, viewing, lambda x: x[1].reshape(2, -1)])
# The longer row is still one chunk on every target, and makes results that are pooled.
@pytest.mark.parametrize("columns", [6, 4000])
def test_several_launches_or_none_and_views(kind, function, columns):
    fused, random = lf.fuse(function), np.random.default_rng(0)
    first, second = random.integers(-9, 9, (2, 9, columns)).astype(np.float32)[:, 1:]
    warm(fused, kind(first))
    assert is_native(fused, kind(second))
    pairs = (
        each if isinstance(each, tuple) else [each]
        for each in (fused(kind(second)), function(second))
    )
    for actual, expected in zip(*pairs, strict=True):
        assert type(actual) is type(kind(second))
        np.testing.assert_array_equal(actual, expected, strict=True)
        assert np.shares_memory(np.asarray(actual), second) == np.shares_memory(
            expected, second
        )


@pytest.mark.parametrize("kind", [np.asarray, lf.asarray])
def test_a_view_keeps_its_memory_and_its_protection(kind):
    function, x = lf.fuse(lambda x: (x[1:], (x * 2)[1:])), np.ones(50_000, np.float32)
    x.flags.writeable = False
    warm(function, kind(x))
    references = sys.getrefcount(x)
    given, made = function(kind(x))
    for _ in range(3):
        lf.full(x.size, 7.0)
    assert (np.asarray(made) == 2).all() and np.asarray(made).flags.writeable
    with pytest.raises(ValueError, match="read-only"):
        given[0] = 5
    del given, made
    assert sys.getrefcount(x) == references


@pytest.mark.parametrize("container", [tuple, list])
def test_out_is_native_and_never_taken_for_an_argument(container):
    function = lf.fuse(lambda x, *others: (x + 1, x * 3 + sum(others)))
    x, a, b = np.ones((3, 5), np.float32)
    out = container([a, b])
    into = functools.partial(function, out=out)
    warm(into, x)
    x[:] = 2
    assert is_native(into, x) and into(x) is out and (a[0], b[0]) == (3, 6)
    assert [each[0] for each in function(x, a, b)] == [3, 15] and b[0] == 6
    function(x, out=container([x, b]))
    assert (x[0], b[0]) == (3, 6)
    with pytest.raises(ValueError, match="out has 1 array"):
        function(x, out=a)


def test_other_keywords_are_not_mistaken_for_one_another():
    function, x = lf.fuse(lambda x, scale=1, out=1: x * scale + out), np.ones(3)
    for options, expected in ({}, 2), ({"scale": 3}, 4), ({"out": 5}, 6):
        assert [function(x, **options)[0] for _ in range(5)] == [expected] * 5


def test_an_eager_reduction_is_native():
    x = np.arange(6.0).reshape(2, 3)
    for axis in 0, -1, None:
        warm(functools.partial(lf.sum, axis=axis), x)
        assert is_native(functools.partial(lf.sum, axis=axis), x + 1)
        np.testing.assert_array_equal(lf.sum(x + 1, axis=axis), (x + 1).sum(axis))


def test_results_are_one_object_only_if_the_function_made_them_so():
    function = lf.fuse(lambda x: (view := x.T, view, x.T))
    for _ in range(4):
        first, same, equal = function(np.ones((2, 3)))
        assert first is same and first is not equal


def test_methods_keywords_containers_and_products_are_native():
    class Layer:
        weights = np.eye(3, dtype=np.float32) * 2

        @lf.fuse
        def forward(self, batch, *, scale):
            y = lf.relu(batch["x"] @ self.weights) * scale
            return {"y": y, "parts": [y + each for each in batch["terms"]]}

    layer, x = Layer(), np.ones((2, 3), np.float32)

    def call(x):
        return layer.forward({"x": x, "terms": [x, x * 5]}, scale=1000)

    warm(call, x)
    assert is_native(call, x)
    made = call(x * 2)
    assert [each[0, 0] for each in (made["y"], *made["parts"])] == [4000, 4002, 4010]
    watcher = weakref.ref(layer)
    layer = None
    assert watcher() is None and not vars(Layer)["forward"]._cache.scripts


def test_any_number_of_arrays_is_checked_for_overlap():
    @lf.fuse
    def accumulate(totals, terms):
        for total, term in zip(totals, terms, strict=True):
            total += term

    totals, terms = map(list, np.ones((2, 150, 4), np.float32))
    warm(accumulate, totals, terms)
    assert is_native(accumulate, totals, terms) and totals[-1][0] == 6
    assert not is_native(accumulate, totals, [*terms[1:], totals[0]])
    assert totals[-1][0] == 6 + 7


def test_a_result_of_bytes_is_not_taken_for_a_miss():
    function, x = lf.fuse(lambda x: (x.__iadd__(1), b"done")[1]), np.zeros(2)
    assert [function(x) for _ in range(5)] == [b"done"] * 5 and x[0] == 5


def test_torchs_tensors_are_native_while_torch_tracks_nothing():
    torch = require_module("torch")
    function, x = lf.fuse(lambda x, y: (x @ x + y, y.__imul__(1))[0]), torch.eye(3)
    y, weight = torch.ones(3), torch.nn.Parameter(torch.eye(3))
    warm(function, x, y)
    version = y._version
    assert is_native(function, x, y) and y._version > version
    assert function(x._neg_view(), y).tolist() == (x + 1).tolist()
    negated = lf.fuse(lambda x: x + 1)
    warm(negated, x)
    assert negated(x._neg_view())[0, 0] == 0
    assert negated(x.clone().requires_grad_()).requires_grad
    with torch.autocast("cpu"):
        assert lf.matmul(x, x).dtype is torch.bfloat16
    with torch.no_grad():
        warm(negated, weight)
        assert is_native(negated, weight)
    assert negated(weight).requires_grad


def test_torchs_tensors_take_a_gpus_kind_of_script(monkeypatch):
    torch = require_module("torch")
    monkeypatch.setattr(scripts, "_is_on_host", lambda *_: False)

    @lf.fuse
    def step(x, y):
        x += y
        return (x * 2)[1:]

    x, y = torch.zeros(3), torch.nn.Parameter(torch.ones(3))
    with torch.no_grad():
        warm(step, x, y)
        version = x._version
        assert is_native(step, x, y) and x._version > version
        assert step(x, y).tolist() == [12, 12]
        assert step(x, torch._neg_view(y.detach())).tolist() == [10, 10]


def test_a_tensor_follows_the_torch_memory_that_it_shares():
    source = require_module("torch").ones(3)
    function, x = lf.fuse(lambda x: x + 1), lf.asarray(source)
    warm(function, x)
    source.resize_(100_000)[:3] = 4
    assert is_native(function, x) and function(x).tolist() == [5] * 3
