"""A nested function is traced once, a dynamic one planned once, and plans outlive the process."""

import gc
import weakref

import llm_ops
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lanefuse as lf
from lanefuse.runtime.execution import stored_plans

from ..support.rigs import require_module
from ..support.running import is_native

X = np.linspace(0.5, 2, 8).reshape(2, 4)
both_ways = pytest.mark.parametrize("dynamic", [False, True])
traces = []


@pytest.fixture(autouse=True)
def _on_the_cpu():
    traces.clear()
    with lf.device_scope("cpu"):
        yield


class Layer:
    def __init__(self, number):
        self.weight, self.scale = np.full(4, 1.0 + number), 0.5

    def plain(self, x):
        return np.tanh(x * self.weight) * self.scale + x

    @lf.fuse
    def __call__(self, x):
        traces.append(0)
        return self.plain(x)


def through(layers, x):
    for layer in layers:
        x = layer(x)
    return x


@both_ways
def test_layers_share_one_trace_and_one_kernel(dynamic):
    """In symbols, the first has another signature, since its strides may be any."""
    layers = [*map(Layer, range(6))]
    model = lf.fuse(lambda x: through(layers, x), dynamic=dynamic)

    def check(x=X):
        expected = through([layer.plain for layer in layers], x)
        for _ in range(4):
            assert_allclose(model(x), expected, rtol=1e-14)
        assert is_native(model, x)

    check()
    assert len(traces) == 1 + dynamic
    layers[2].weight += 1
    layers[3].weight = np.arange(4.0)
    check()
    assert len(traces) == 1 + dynamic
    layers[4].scale = 3.0
    check()
    check(np.ones((5, 4)))
    assert len(traces) == (2 if dynamic else 5)
    layers[1].weight = np.ones((2, 1))
    check()
    assert model.explain(X).startswith("1 launch, 0 intermediate")


def test_torchs_modules_share_one_trace():
    torch = require_module("torch")

    class Block(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.linear = torch.nn.Linear(4, 4)

        @lf.fuse
        def forward(self, x):
            traces.append(0)
            return x + torch.relu(self.linear(x))

    blocks, x = torch.nn.Sequential(*(Block() for _ in range(5))), torch.ones(2, 4)
    expected = through([lambda x, b=b: x + torch.relu(b.linear(x)) for b in blocks], x)
    model = lf.fuse(blocks)
    with torch.no_grad():
        torch.testing.assert_close(model(x), expected)
    assert len(traces) == 1
    weights = [*blocks.parameters()]
    torch.testing.assert_close(
        torch.autograd.grad(model(x).sum(), weights),
        torch.autograd.grad(expected.sum(), weights),
    )


@both_ways
def test_a_callee_writes_and_views_its_callers_arrays(dynamic):
    def step(row, source, at):
        row[at] += source[0]
        return row[1:], row * 2

    def function(step, x):
        y = x + 1
        tail, _ = step(y[0], y[0], 1)
        _, doubled = step(y[1], tail, 1)
        step(x[1], doubled, 2)
        y[...] = y * 3
        return tail, doubled, y

    fused_step = lf.fuse(step)
    fused = lf.fuse(lambda x: function(fused_step, x), dynamic=dynamic)
    ours, theirs = X.copy(), X.copy()
    for _ in range(4):
        for actual, expected in zip(fused(ours), function(step, theirs), strict=True):
            assert_array_equal(actual, expected)
        assert_array_equal(ours, theirs)


def test_a_callee_sees_its_callers_stores_and_makes_its_own():
    first, history = Layer(0), []

    @lf.fuse
    def logged(x):
        history.append(y := x * 2)
        return y

    @lf.fuse
    def function(x):
        y = logged(first(x))
        first.scale += 1
        return first(y)

    twin = Layer(0)
    for count in range(1, 5):
        y = twin.plain(X) * 2
        twin.scale += 1
        assert_allclose(function(X), twin.plain(y), rtol=1e-14)
        assert_allclose(history[-1], y, rtol=1e-14)
        assert len(history) == count


def test_a_fused_method_that_is_called_twice_is_replayed():
    class Model:
        @lf.fuse
        def half(self, x):
            return x / 2

    model = Model()
    function = lf.fuse(lambda x: traces.append(0) or model.half(model.half(x)))
    for _ in range(4):
        assert_array_equal(function(X), X / 4)
    assert len(traces) == 1


def test_a_caller_does_not_keep_its_callees_objects_alive():
    function, layer = lf.fuse(lambda layer, x: layer(layer(x))), Layer(1)
    for _ in range(4):
        function(layer, X)
    references = weakref.ref(layer), weakref.ref(layer.weight)
    del layer
    gc.collect()
    assert not any(reference() is not None for reference in references)


def test_a_callee_still_asks_for_its_operand_in_memory():
    def function(matvec, x):
        return matvec(weights, lf.exp(x))

    weights, x = lf.ones((64, 64)), lf.ones(64)
    nested = lf.fuse(lambda w, x: lf.matvec(w, x))
    assert lf.fuse(lambda x: function(nested, x)).explain(x) == lf.fuse(
        lambda x: function(lf.matvec, x)
    ).explain(x)


@pytest.fixture
def plans(monkeypatch, tmp_path):
    """The graphs that were really planned."""
    monkeypatch.setenv("LANEFUSE_CACHE_DIR", str(tmp_path))
    monkeypatch.delenv("LANEFUSE_CACHE_MB")
    graphs, plan = [], stored_plans.plan
    monkeypatch.setattr(
        stored_plans,
        "plan",
        lambda graph, *rest: graphs.append(graph) or plan(graph, *rest),
    )
    lf.empty_cache()
    return graphs


def smoothed(x, y, steps=40, rate=0.25):
    for _ in range(steps):
        x[1:] += (x[:-1] - y[1:]) * rate
    return x.sum()


def check_smoothed(function, size):
    ours, theirs, y = np.ones(size), np.ones(size), np.linspace(0, 1, size)
    assert_allclose(function(ours, y), smoothed(theirs, y), rtol=1e-14)
    assert_array_equal(ours, theirs)


def test_a_dynamic_function_is_planned_once(plans):
    function = lf.fuse(lambda x: lf.softmax(x * 2), dynamic=True)
    for rows in 5, 5, 6, 9:
        assert_allclose(function(np.ones((rows, 40))), np.full((rows, 40), 1 / 40))
    assert len(plans) == 1


@both_ways
def test_a_plan_is_found_by_its_graph_and_not_by_its_source(plans, dynamic):
    check_smoothed(lf.fuse(smoothed, dynamic=dynamic), 500)
    lf.empty_cache()
    check_smoothed(lf.fuse(lambda a, b: smoothed(a, b), dynamic=dynamic), 500)
    assert len(plans) == 1
    lf.empty_cache()
    check_smoothed(lf.fuse(smoothed, dynamic=dynamic), 702)
    assert len(plans) == (1 if dynamic else 2)
    lf.fuse(smoothed, dynamic=dynamic)(np.ones(50, np.float32), np.ones(50))
    assert len(plans) == (2 if dynamic else 3)


def test_a_stored_plan_serves_only_where_its_guards_hold(plans):
    def shifted(x, start):
        for _ in range(60):
            x[start : start + 4] = x[2:6] * 0.5 + 1
        return x

    for _ in range(2):
        for start in 2, 3, 8:
            lf.empty_cache()
            actual = lf.fuse(shifted, dynamic=True)(np.arange(16.0), start)
            assert_array_equal(actual, shifted(np.arange(16.0), start))
        assert len(plans) == 3


@both_ways
def test_a_stored_plan_holds_the_ops_that_the_planner_made(plans, dynamic, random):
    def layers(x, w):
        for _ in range(15):
            x = llm_ops.capped_attention(x, lf.linear(x, w), x)
            x = llm_ops.biquad(x, *[lf.full((32,), 0.1)] * 5) * 0.5 + 1
        return x

    x, w = random.standard_normal((2, 32, 32), np.float32)
    given = lf.asarray(x), lf.quantize(lf.asarray(w), "q8_0")
    expected = layers(*given).numpy()
    for _ in range(2):
        lf.empty_cache()
        assert_array_equal(lf.fuse(layers, dynamic=dynamic)(*given).numpy(), expected)
    assert sum(len(graph.instructions) > 100 for graph in plans) == 1


def test_a_stored_plan_holds_derived_ops(plans):
    def loss(x):
        for _ in range(40):
            x = lf.tanh(x) * 1.5
        return x.sum()

    expected = lf.fuse(lf.grad(loss))(X)
    lf.empty_cache()
    assert_array_equal(lf.fuse(lf.grad(loss))(X), expected)
    assert len(plans) == 1
