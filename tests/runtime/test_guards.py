"""A fused call gives what running the function would give now."""

import collections
import contextlib
import copy
import dataclasses
import enum
import functools
import gc
import math
import os
import time
import tracemalloc
import types
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lanefuse as lf

from ..support.rigs import require_module
from ..support.running import Counting, is_native

X = np.array([1.0, 2.0, 4.0])
RATE = 2.0
WRAPPERS = {
    "fuse": lf.fuse,
    "dynamic": functools.partial(lf.fuse, dynamic=True),
    # The functions are linear, so x times the gradient of their sum is their value.
    "grad": lambda f: lf.fuse(lambda x: x * lf.grad(lambda x: f(x).sum())(x)),
}


@pytest.fixture(params=WRAPPERS)
def wrap(request):
    return WRAPPERS[request.param]


def five_times(function, expected):
    for _ in range(5):
        assert_allclose(function(X), expected, rtol=1e-15)


def without_source(text, **names):
    exec(text, names)
    return names


class Model:
    pass


def test_an_op_sees_an_array_as_it_was_then(wrap):
    def function(x):
        c = np.ones(3)
        y = x * c
        c *= 2
        return y + x * c

    five_times(wrap(function), 3 * X)


def test_an_attribute_and_a_global_are_read_on_each_call(wrap, monkeypatch):
    model = Model()
    fused = wrap(lambda x: x * model.rate * RATE)
    for model.rate, rate in (1.0, 2.0), (0.5, 2.0), (0.5, 3.0), (2, -0.0), (1.0, 2.0):
        monkeypatch.setitem(globals(), "RATE", rate)
        five_times(fused, X * model.rate * rate)
    assert is_native(fused, X)


def test_arithmetic_on_an_outside_array_is_recorded(wrap):
    model, traces = Model(), []
    model.w = np.ones(3)

    def function(x):
        traces.append(1)
        return x * (model.w / model.w.sum())

    fused = wrap(function)
    five_times(fused, X / 3)
    model.w[0] = 4
    five_times(fused, X * [4, 1, 1] / 6)
    model.w = np.array([1.0, 0, 1])
    five_times(fused, X * [0.5, 0, 0.5])
    assert traces == [1] and is_native(fused, X)
    assert "divide" in fused.explain(X)


def test_a_random_draw_happens_on_each_call_and_is_named():
    ours, theirs = np.random.default_rng(0), np.random.default_rng(0)

    @lf.fuse
    def noisy(x):
        y = x * 2
        return y + ours.normal(size=3)

    for _ in range(5):
        assert_array_equal(noisy(X), X * 2 + theirs.normal(size=3))
    line = noisy.__wrapped__.__code__.co_firstlineno + 3
    assert f"test_guards.py:{line}: " in noisy.explain(X)
    assert "normal draws random numbers" in noisy.explain(X)


@pytest.mark.parametrize(
    ("read", "reason"),
    [
        (time.monotonic, "reads the clock"),
        (os.getpid, "it calls posix.getpid" if os.name == "posix" else "getpid"),
        (functools.partial(next, iter(range(99))), "advances a range_iterator"),
    ],
)
def test_what_cannot_be_guarded_is_explained_and_not_exported(read, reason, tmp_path):
    fused = lf.fuse(lambda x: x + read())
    assert reason in fused.explain(X).splitlines()[-1]
    with pytest.raises(ValueError, match=f"cannot replay.*test_guards.py.*{reason}"):
        fused.export(tmp_path, X, name="f")


def test_a_generator_that_the_function_seeds_is_a_constant():
    fused = lf.fuse(lambda x: x + np.random.default_rng(1).normal(size=3))
    five_times(fused, X + np.random.default_rng(1).normal(size=3))
    assert is_native(fused, X)


def test_traced_values_are_stored_on_each_call(wrap):
    model, history, traces = Model(), [], []

    def function(x):
        traces.append("traced")
        model.last = y = x * 2
        history.append(y.sum())
        return y

    fused = wrap(function)
    for scale in range(1, 6):
        fused(X * scale)
        assert type(model.last) is np.ndarray
        assert_array_equal(model.last, X * scale * 2)
    assert history == [14, 28, 42, 56, 70] and type(history[0]) is np.float64
    assert traces == ["traced"]


def test_containers_that_are_arguments_are_changed_in_place():
    @dataclasses.dataclass
    class State:
        total: np.ndarray

    @lf.fuse
    def step(x, state, table, log):
        state.total = state.total + x
        table["last"] = x * 2
        log[0] = table
        return state

    state, table, log = State(np.zeros(3)), {}, [None]
    for count in range(1, 6):
        assert step(X, state, table, log) is state
        assert_array_equal(state.total, X * count)
        assert_array_equal(table["last"], X * 2)
        assert log[0] is table


def test_explain_and_an_error_leave_only_real_arrays_outside():
    model = Model()
    model.h, model.calls = X, 0

    @lf.fuse
    def step(x):
        model.calls += 1
        model.h = model.h + 1
        return model.h + x

    step.explain(X)
    assert model.h is X and model.calls == 0
    with pytest.raises(ValueError, match="do not broadcast|could not be broadcast"):
        step(np.ones(2))
    assert model.calls == 1 and type(model.h) is np.ndarray
    assert_array_equal(model.h, X + 1)


def test_what_a_function_did_before_it_raised_stands():
    model = Model()
    model.count, model.total = 0, np.zeros(3)

    @lf.fuse
    def step(x):
        model.count += 1
        model.total += x
        model.last = x * model.count
        if model.count % 3 == 0:
            raise StopIteration

    for count in range(1, 8):
        with contextlib.suppress(StopIteration):
            step(X)
        assert_array_equal([model.total, model.last], [X * count] * 2)


def test_explain_runs_nothing_of_a_function_that_cannot_be_replayed():
    generator, w = np.random.default_rng(0), np.zeros(3)
    fused = lf.fuse(lambda x: x * np.add(w, generator.normal(size=3), out=w))
    assert fused.explain(X).startswith("The function runs") and not w.any()
    fused(X)
    assert fused.explain(X).startswith("1 launch")
    assert_array_equal(w, np.random.default_rng(0).normal(size=3))


@pytest.mark.thorough
def test_a_changing_attribute_neither_compiles_nor_grows():
    model = Model()
    model.step, model.w = 0, np.ones(3)

    @lf.fuse
    def function(x):
        model.step += 1
        return x * model.w * (1 / model.step)

    def run(count):
        for _ in range(count):
            assert_allclose(function(X), X / model.step)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        sizes = [run(40)]
        with Counting() as counted:
            sizes += [run(60) for _ in range(3)]
    finally:
        tracemalloc.stop()
    # A leak shows in every round, and a table that is resized in only one.
    assert counted.compiles == 0 and min(np.diff(sizes)) < 12_000 and model.step == 220


def test_outside_numbers_are_symbols_when_dynamic():
    model, traces = Model(), []
    model.step, model.rate = 0, 1.0

    @lf.fuse(dynamic=True)
    def function(x):
        traces.append(type(model.rate) is float)
        model.step += 1
        return x * model.rate + model.step

    for count in range(1, 9):
        model.rate = count / 8
        assert_array_equal(function(X), X * model.rate + count)
        assert type(model.step) is int
    assert traces == [True]


@pytest.mark.parametrize(
    "read",
    [
        lambda w: 2 if w.sum() > 3 else 1,
        lambda w: float(w[0]),
        lambda w: math.sqrt(w.max()),
        lambda w: {1: 5, 4: 7}[w[0]],
        lambda w: len(f"{w[0] * 3:.0f}"),
        lambda w: np.linalg.solve(np.diag(w), np.ones(3)),
        lambda w: np.median(w * 2),
        lambda w: sum(value for value in w),
        lambda w: max(w.tolist()),
    ],
)
def test_python_may_look_at_an_outside_arrays_values(read, wrap):
    w = np.ones(3)
    fused = wrap(lambda x: x * read(w))
    for w[0] in 1, 4, 1:
        five_times(fused, X * read(w))
    assert is_native(fused, X)


def test_a_large_array_that_python_looks_at_is_not_compared():
    w = np.ones(1 << 18)
    fused = lf.fuse(lambda x: x * float(w.sum()))
    for w[-1] in 1, 2, 3:
        assert_array_equal(fused(X), X * w.sum())
    assert "too large to compare" in fused.explain(X)


@pytest.mark.parametrize(
    "write",
    [
        lambda w: np.add(w, 1, out=w),
        lambda w: w.__setitem__(0, w[1] + 1),
        lambda w: w.sort(),
        lambda w: np.put(w, 0, w[2] * 2),
        lambda w: np.fill_diagonal(w.view()[None], w.sum()),
    ],
)
def test_a_write_to_an_outside_array_keeps_its_place_among_the_ops(write, wrap):
    ours, theirs = np.array([3.0, 1, 2]), np.array([3.0, 1, 2])

    def function(x, w):
        y = x * w
        write(w)
        return y + x * w

    fused = wrap(lambda x: function(x, ours))
    for _ in range(5):
        assert_array_equal(fused(X), function(X, theirs))
        assert_array_equal(ours, theirs)


def test_a_callable_that_refuses_to_be_compared_is_called():
    order = types.SimpleNamespace(sign=1)
    key = functools.cmp_to_key(lambda a, b: order.sign * (a - b))
    fused = lf.fuse(lambda x: x * sorted([2, 3], key=key)[0])
    for order.sign, first in [(1, 2), (-1, 3)] * 2:
        assert_array_equal(fused(X), X * first)


def test_python_that_people_write_is_replayed():
    class Mode(enum.Enum):
        UP, DOWN = 1, 2

    @contextlib.contextmanager
    def scaled(model):
        model.scale *= 2
        yield model
        model.scale /= 2

    @functools.cache
    def table(size):
        return np.arange(size) + 1.0

    class Base:
        __bias = 1

        @property
        def bias(self):
            return self.__bias

        @functools.cached_property
        def norm(self):
            return 2.0

    class Layer(Base):
        def __init__(self):
            self.mode, self.scale = Mode.UP, 1.0
            self.parts = collections.defaultdict(list, a=[np.ones(3), np.ones(3)])

        def __call__(self, x, options):
            print(end="")
            with scaled(self) as model, np.errstate(all="ignore"):
                x = x * model.scale
            match self.mode:
                case Mode.UP:
                    x = x + super().bias
            total = sum(w * (n + 1) for n, w in enumerate(self.parts["a"]))
            return (x + total * table(len(x))) * options.gain / self.norm

    layer, options = Layer(), types.SimpleNamespace(gain=1.0)
    fused, traces = lf.fuse(lambda *args: traces.append(0) or layer(*args)), []
    for change in (
        lambda: None,
        lambda: setattr(layer, "mode", Mode.DOWN),
        lambda: setattr(layer, "mode", Mode.UP),
        lambda: setattr(Base, "_Base__bias", 5),
        lambda: setattr(options, "gain", 3),
        lambda: layer.parts["a"].append(np.arange(3.0)),
        lambda: table(3).fill(2),
        lambda: vars(layer).update(norm=4.0),
    ):
        change()
        for _ in range(4):
            traces.clear()
            assert_array_equal(fused(X, options), layer(X, options))
        assert not traces


@pytest.mark.parametrize("dynamic", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "isinstance(a, np.ndarray)",
        "type(a) is np.ndarray",
        "not isinstance(a * 2, lf.Tensor)",
        "isinstance(a.sum(), np.floating)",
        "type(k) is int",
        "type(a.shape[0]) is int",
    ],
)
def test_a_test_of_a_class_takes_the_branch_that_it_would(text, dynamic, tmp_path):
    source = f"def f(a, k):\n    return a * k if {text} else -a\n"
    (path := tmp_path / "program.py").write_text(source)
    for code in source, compile(source, str(path), "exec"):
        function = without_source(code, np=np, lf=lf)["f"]
        assert_array_equal(lf.fuse(function, dynamic=dynamic)(X, 3), X * 3)
        assert_array_equal(lf.grad(lambda a, f=function: f(a, 3).sum())(X), [3, 3, 3])


def test_a_function_with_no_source_is_guarded_too(wrap):
    text = (
        "def helper(x): return x * model.rate\n"
        "def f(x):\n"
        "    traces.append(1)\n"
        "    c = np.ones(3)\n"
        "    y = helper(x) * c * (w / w.sum())\n"
        "    c *= 2\n"
        "    return y * c * SCALE\n"
    )
    model, w = Model(), np.ones(3)
    scope = without_source(text, np=np, model=model, w=w, traces=[], SCALE=1)
    fused = wrap(scope["f"])
    for model.rate, w[0], scope["SCALE"] in (1, 1, 1), (2, 1, 1), (2, 5, 1), (2, 5, 3):
        five_times(fused, X * model.rate * w / w.sum() * 2 * scope["SCALE"])
    assert len(scope["traces"]) <= 3 and is_native(fused, X)


def test_a_function_with_no_source_that_reaches_out_runs_on_each_call():
    text = "def f(x):\n    global count\n    count += 1\n    log['y'] = x * count\n    return x"
    scope = without_source(text, count=0, log={})
    fused = lf.fuse(scope["f"])
    for count in range(1, 6):
        fused(X)
        assert_array_equal(scope["log"]["y"], X * count)
    assert "its source is missing" in fused.explain(X)


@pytest.mark.parametrize(
    "make", [np.array, lambda values: lf.asarray(np.array(values))]
)
def test_a_pullback_uses_the_values_of_its_own_call(make):
    w, x = make([1.0, 2, 3]), make([2.0, 2, 2])
    _, pullback = lf.vjp(lambda x: x * x * w, x)
    w[...], x[...] = 0, 0
    assert_array_equal(pullback(make([1.0, 1, 1]))[0], [4, 8, 12])


def test_nothing_that_was_read_is_kept_alive():
    model = Model()
    model.inner, model.w = Model(), np.ones(3)
    model.inner.rate = 2.0
    fused = lf.fuse(lambda x: x * model.w * model.inner.rate)
    gc.disable()
    try:
        five_times(fused, X * 2)
        watchers = [weakref.ref(model.w), weakref.ref(model.inner)]
        del model.w, model.inner
        assert [watcher() for watcher in watchers] == [None, None]
    finally:
        gc.enable()


@pytest.mark.parametrize("total", [sum, lambda rows: np.stack(rows).sum(0)])
def test_a_window_of_arrays_is_read_afresh(total):
    window = collections.deque(maxlen=3)
    fused = lf.fuse(lambda x: window.append(x * 2) or total(window))
    made = [fused(np.full(2, float(step)))[0] for step in range(8)]
    assert made == [0, 2, 6, 12, 18, 24, 30, 36]


def test_threads_lose_no_append():
    history = []
    fused = lf.fuse(lambda x, k: history.append((x * k).sum()))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(functools.partial(fused, X), range(60)))
    assert sorted(history) == [7 * k for k in range(60)]


@pytest.mark.parametrize("dynamic", [False, True])
def test_a_number_that_is_logged_is_data_and_no_constant(dynamic):
    rates, steps, losses, traces = [], [], [], []

    @lf.fuse(dynamic=dynamic)
    def step(x, rate, number):
        traces.append(1)
        rates.append(rate)
        steps.append(number)
        losses.append(x.sum() * rate)

    for rate, number in [(0.5, 7)] * 4 + [(0.25, 8)] * 2:
        step(X, rate, number)
    assert (rates, steps) == ([0.5] * 4 + [0.25] * 2, [7] * 4 + [8] * 2)
    assert len(losses) == 6 and len(traces) == 2 - dynamic


def test_an_array_of_its_own_takes_traced_values_and_indices():
    @lf.fuse
    def function(x):
        y = np.zeros(3)
        y[1:] = x[:-1]
        return y + np.arange(9.0)[x.astype(int)]

    five_times(function, [1, 3, 6])


def test_an_array_of_its_own_may_be_computed_from_an_outside_one():
    w = np.ones(3)

    @lf.fuse
    def function(x):
        scale = np.ones(3)
        scale *= w
        return x * scale

    for w[0] in 1, 3:
        five_times(function, X * w)
    assert is_native(function, X)


def test_a_hand_written_update_of_a_modules_parameters_is_replayed():
    torch = require_module("torch")
    torch.manual_seed(0)
    ours, traces = torch.nn.Linear(3, 2), []
    theirs, x = copy.deepcopy(ours), torch.tensor(X).float()

    def update(model):
        with torch.no_grad():
            for parameter in model.parameters():
                parameter -= 0.1 * parameter.grad

    fused = lf.fuse(lambda: traces.append(0) or update(ours))
    for _ in range(5):
        for model in ours, theirs:
            model.zero_grad()
            model(x).square().sum().backward()
        traces.clear()
        fused()
        update(theirs)
        torch.testing.assert_close(ours.state_dict(), theirs.state_dict())
    assert not traces


@pytest.mark.filterwarnings("ignore:None of the inputs")
def test_a_backward_of_the_users_own_is_refused():
    torch = require_module("torch")
    from torch.utils.checkpoint import checkpoint

    class Reverse(torch.autograd.Function):
        forward = staticmethod(lambda context, x: x.view_as(x))
        backward = staticmethod(lambda context, gradient: -gradient)

    hooked, x = torch.nn.Linear(2, 2), torch.ones(2, requires_grad=True)
    hooked.register_full_backward_hook(lambda *_: None)
    for function in (
        lambda x: Reverse.apply(x) + x,
        lambda x: checkpoint(torch.tanh, x, use_reentrant=True),
        hooked,
    ):
        with pytest.raises(
            (TypeError, RuntimeError), match="its backward would be left"
        ):
            lf.fuse(function)(x)


def test_a_buffer_may_change_between_forward_and_backward():
    torch = require_module("torch")
    buffer, x = torch.ones(3), torch.ones(3, requires_grad=True)
    fused = lf.fuse(lambda x: x * (buffer + 1))
    for count in range(1, 6):
        y = fused(x)
        buffer.add_(1)
        assert torch.autograd.grad(y.sum(), x)[0].tolist() == [count + 1] * 3


def test_a_function_with_no_source_that_reads_only_its_arguments_is_replayed():
    text = (
        "def f(xs, table):\n"
        "    with np.errstate(all='ignore'):\n"
        "        parts = [x * k for k, x in zip(range(len(xs)), xs)]\n"
        "    return sum(parts) + sum(x for _, x in table.items()) * math.pi\n"
    )
    function = without_source(text, np=np, math=math)["f"]
    fused, arguments = lf.fuse(function), ([X, X, X], {"a": X})
    for _ in range(4):
        assert_array_equal(fused(*arguments), function(*arguments))
    assert is_native(fused, *arguments)


def test_an_op_sees_a_write_that_the_call_undoes(wrap):
    w = np.array([1.0, 3, 2])

    def function(x):
        if (w > 0).all():
            w[...] *= 2
        y = x * w
        w[...] /= 2
        return y

    five_times(wrap(function), X * [2, 6, 4])


def test_an_argument_is_stored_as_it_was_given():
    model = Model()

    @lf.fuse
    def function(x):
        model.last, model.head = x, x[:2]
        return x * np.random.rand()

    function(X)
    assert model.last is X and type(model.head) is np.ndarray


def test_a_class_that_changes_is_seen():
    class Layer:
        scale = 2.0

    layer, stored = Layer(), []

    @lf.fuse
    def function(x):
        Layer.scale, layer.last = 5.0, 1
        return x * layer.scale * (1 if layer else 3)

    five_times(function, X * 5)
    layer.scale = 9.0
    five_times(function, X * 9)
    Layer.__bool__ = lambda self: False
    five_times(function, X * 27)
    Layer.last = property(fset=lambda self, value: stored.append(value / 2))
    five_times(function, X * 27)
    assert stored == [0.5] * 5


def test_text_that_is_made_anew_by_each_read_needs_one_script():
    function = lf.fuse(lambda x: x * len(np.add.at.__name__))
    five_times(function, X * 2)
    assert is_native(function, X)


def test_a_subclass_of_a_number_promotes_as_in_numpy():
    level = enum.IntEnum("Level", {"HIGH": 200}).HIGH
    image = np.full(3, 200, np.uint8)
    for result in lf.add(image, level), lf.fuse(lambda x: x + level)(image):
        assert_array_equal(result, image + level, strict=True)


def test_a_function_with_no_source_rebinds_a_global_to_a_real_array():
    names = without_source("def f(x):\n global last\n last = x * 2\n return x + 1")
    five_times(lf.fuse(names["f"]), X + 1)
    assert_array_equal(names["last"], X * 2, strict=True)
    assert type(names["last"]) is np.ndarray


def test_a_copy_of_an_outside_object_is_replayed():
    model = Model()
    model.w, model.gain, model.shift = np.ones(3), 2, 0

    @lf.fuse
    def function(x):
        twin = copy.copy(model)
        twin.gain += 1
        return x * twin.w * twin.gain + twin.shift

    five_times(function, X * 3)
    model.w, model.shift = np.full(3, 2.0), 1
    five_times(function, X * 6 + 1)
    assert model.gain == 2 and is_native(function, X)


@pytest.mark.parametrize("source", [lambda x: x[1:] * 2, lambda x: 5.0])
def test_one_write_to_part_of_a_torch_argument_joins_its_history(source):
    torch = require_module("torch")

    def function(x):
        x[:-1] = source(x)

    gradients = []
    for run in function, lf.fuse(function):
        leaf = torch.arange(4.0, requires_grad=True)
        run(x := leaf.clone())
        gradients += torch.autograd.grad((x**3).sum(), leaf)
    assert gradients[0].tolist() == gradients[1].tolist()


def test_numpy_raises_where_it_is_asked_to():
    w = np.array([0.0, 1, 2])

    @lf.fuse
    def function(x):
        try:
            with np.errstate(divide="raise"):
                return x * (1 / w)
        except FloatingPointError:
            return x * 5

    five_times(function, X * 5)


def test_objects_that_become_one_are_seen():
    model, names = Model(), {"table": {"rate": 1.0}, "pair": (2.0,)}
    model.rate, pair = 1.0, (1.0,)

    def write_then_read(x):
        names["table"]["rate"] = 5.0
        y = x * model.rate
        names["table"]["rate"] = 1.0
        return y

    written, compared = map(
        lf.fuse, (write_then_read, lambda x, p: x * (2 if p is names["pair"] else 3))
    )
    five_times(written, X)
    five_times(lambda x: compared(x, pair), X * 3)
    names.update(table=vars(model), pair=pair)
    five_times(written, X * 5)
    five_times(lambda x: compared(x, pair), X * 2)
