"""What fuses, what is left to NumPy, and how `explain` tells of it."""

import math
import re
import tracemalloc

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.devices import backend_for
from lanefuse.runtime.frontends.numpy.jit import costs, entries, report, tracing
from tests.support.rigs import require_module
from tests.support.sameness import assert_alike, check, defined, tracing_everything

X, Y = np.random.default_rng(0).uniform(-1, 1, (2, 256, 160))


@pytest.fixture(autouse=True)
def untimed(monkeypatch):
    """No stop is listed only because the machine is busy."""
    monkeypatch.setattr(report, "NOTABLE_SECONDS", math.inf)


def launches(function, *args):
    before = lf.cache_stats()
    function(*args)
    after = lf.cache_stats()
    return after.compiles + after.hits - before.compiles - before.hits


@pytest.mark.parametrize(
    "body",
    [
        "z = np.where(z > 0, z, y)",
        "z = np.clip(z, -0.5, y)",
        "z = np.select([z < 0, z < 1], [y, z], 2.0)",
        "z = np.roll(z, 1, 0) + np.roll(z, -2, 1)",
        "z = np.diff(z, 2, axis=0)",
        "z = np.gradient(z, 0.5, axis=1)",
        "z = np.pad(z, 2, 'reflect')",
        "z = np.flip(z, 1)",
        "z = np.outer(y[0], y[:, 0]).T * z",
        "z = np.cumsum(z, axis=1) / 160",
        "z = np.maximum.accumulate(z)",
        *(
            f"z = np.nan{each}(np.where(y > 0.5, np.nan, z), axis=1) / 160"
            for each in ("sum", "mean", "min", "max", "std", "var")
        ),
        "z = np.linalg.norm(z, axis=1)",
        "z = np.average(z, axis=1, weights=np.abs(y))",
        "z = np.dstack([z, y])",
        "z = np.append(z, y, 1)",
        "i = (y[0] > 0) * 3; z = z[i, 0] + z[1:, i][..., i]",
        "i = (y[0] > 0) * 3; z[i, 2] = y[0]; np.add.at(z, (-1, i), y[1])",
        "z = z[:160] + np.eye(160); np.fill_diagonal(z, 3)",
        "z = np.linalg.norm(z, np.inf, axis=1)",
        "z = z * np.arange(160) + np.linspace(0, 1, 256)[:, None] + np.arange(0, 16, 0.1)",
        "z = z[:, :4] @ y[:4, :4]",
        "z = z @ y.T / 160",
        "z = sum(z * k for k in (1, 2)) + np.stack([z * k for k in range(3)]).sum(0)",
        "z = z[y > 0].mean() + z",
        "z = special.logsumexp(z, axis=1)",
        "z = stats.norm.cdf(z) + stats.norm.sf(z, 1, 2) + stats.norm.pdf(z, y, 0.5)",
        "z = stats.norm.logpdf(z.T, scale=y.T + 0.5) / 1e9 + stats.norm.logcdf(z.T)",
        "np.multiply(z, y, out=z, where=y > 0)",
        "z[y > 0] = 0",
        "m = y > 0; z[m] = np.exp(z[m]) + y[m]",
        "z[y > 0] *= 2",
        "z = special.erf(z) + special.expit(z)",
        "z = z + np.zeros(z.shape) + np.ones_like(z)",
        "e = np.empty(z.shape); e[...] = z; z = e",
        "a, b = np.meshgrid(y[0], y[:, 0]); z = z + a * b",
        "z = np.stack([z, y], -1)",
        "z = np.concatenate([z, y[:3]])",
        "z = z @ y[0] / 160",
        "z = np.hstack([np.triu(z), np.repeat(z, 2, 1)]).flatten()",
        "z = np.tile(np.round(z, 2), 2).swapaxes(0, 1)",
    ],
)
def test_the_everyday_vocabulary_fuses(body):
    text = f"def f(x, y):\n    z = x * 2\n    {body}\n    return z + 1"
    special = require_module("scipy.special") if "special" in body else None
    stats = require_module("scipy.stats") if "stats" in body else None
    function = defined(text, special=special, stats=stats)
    with tracing_everything():
        check(function, X, Y, tolerance=1)
    told = lf.jit(function).explain(X, Y)
    stops = [it for it in told.splitlines() if it.startswith("Stops")]
    assert "Kernels:" in told and not stops, told


def chain(x, y):
    return np.exp(-(x**2)) * y + 1


def settled(function, *args):
    """The launches of a call, once earlier ones have shown it to be worth compiling."""
    jitted = lf.jit(function)
    return [launches(jitted, *args) for _ in range(4)][-1]


def test_a_chain_is_one_launch_through_nested_functions():
    inner = lf.jit(chain)
    assert settled(lambda x, y: inner(x, y) * chain(y, x), X, Y) == 1


def test_the_first_call_is_fused_only_if_it_is_large():
    assert launches(lf.jit(chain), X, Y) == 0
    assert launches(lf.jit(chain), np.tile(X, 8), np.tile(Y, 8)) > 0


def test_small_arrays_are_left_to_numpy_until_they_have_earned_a_kernel():
    jitted = lf.jit(chain)
    counts = [launches(jitted, X[0], Y[0]) for _ in range(100)]
    assert not any(counts[:4]) and counts[-1] == 1


def test_small_calls_do_not_stop_large_ones_from_fusing():
    jitted = lf.jit(lambda x, y: x + y)
    for _ in range(1000):
        jitted(X[0, :1], Y[0, :1])
    assert [launches(jitted, X, Y) for _ in range(8)][-1] == 1


def test_a_loop_with_nothing_to_fuse_is_left_to_python_and_what_follows_it_is_not():
    def sweep(u):
        for i in range(1, 50):
            for j in range(1, 50):
                u[i, j] = max(u[i - 1, j], u[i, j - 1])
        return u * 2 + 1

    check(sweep, X)
    assert settled(sweep, X.copy()) == 1


def test_many_steps_take_no_more_memory_or_compiles_than_a_few():
    @lf.jit
    def decay(u, steps):
        for step in range(steps):
            u = u - np.tanh(u) / (step + 2)
        return u

    def peak(steps):
        tracemalloc.start()
        decay(x, steps)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    x = np.ones((512, 512))
    decay(x, 20), decay(x, 20)
    compiles = lf.cache_stats().compiles
    assert peak(500) < peak(20) + x.nbytes / 4
    assert lf.cache_stats().compiles == compiles


def test_explain_lists_kernels_and_stops_by_line_and_changes_no_argument():
    function = defined(
        "def f(x):\n"
        "    x += 1\n"
        "    for _ in range(3):\n"
        "        y = np.linalg.svd(x * 2)[1]\n"
        "    return np.flatnonzero(x * y > 0)\n"
    )
    x, file = X.copy(), function.__code__.co_filename
    kernels, stops = lf.jit(function).explain(x).split("Stops, costliest first:\n")
    assert f"{file}:4, 3 times: shape (256, 160), ops: multiply\n" in kernels
    assert "ops: multiply, greater" in kernels
    first, second = stops.splitlines()
    assert first.endswith(f" ms  {file}:4, 3 times: svd: it is not fused")
    assert second.endswith(f" ms  {file}:5: flatnonzero: it is not fused")
    np.testing.assert_array_equal(x, X)


def test_explains_rows_add_up_to_the_call():
    def f(x):
        for _ in range(20):
            x = np.sort(np.exp(-x * x))
        return x

    head, *rows = lf.jit(f).explain(X).splitlines()
    total, kernels, stops, *others = map(float, re.findall(r"\d+\.\d", head))
    times = [float(row.split()[0]) for row in rows if " ms  " in row]
    # Each figure is rounded to a tenth.
    assert total == pytest.approx(kernels + stops + sum(others), abs=0.25)
    assert times == pytest.approx([kernels, stops], abs=0.1) and min(times) > 0


def test_explain_says_how_to_fuse_work_on_a_data_frame():
    frame = require_module("pandas").DataFrame(X)
    told = lf.jit(chain).explain(frame, frame)
    assert "it is given a DataFrame; work on its to_numpy() would be fused" in told


def test_explain_says_why_a_function_ran_as_written():
    assert "its source is missing" in lf.jit(eval("lambda x: x * 2")).explain(X)


def test_large_arrays_are_recycled_and_still_own_their_memory(all_traced):
    recycler, jitted = backend_for("cpu").allocator.recycler, lf.jit(chain)
    lf.empty_cache()
    made = jitted(X, Y)
    address, nbytes = made.ctypes.data, made.nbytes
    assert (
        made.flags.owndata
        and np._core.multiarray.get_handler_name() == "default_allocator"
    )
    del made
    assert recycler.idle_bytes == nbytes
    made = jitted(X, Y)
    assert (made.ctypes.data, recycler.idle_bytes) == (address, 0)
    made.resize(2 * made.size)
    del made
    lf.empty_cache()
    assert recycler.idle_bytes == 0


def long_function(lines):
    return defined(
        "def f(y):\n" + "".join(f"    y = {it}\n" for it in lines) + "    return y"
    )


def test_a_long_function_compiles_a_little_on_each_call(monkeypatch):
    monkeypatch.setattr(costs, "MAX_NODES", 100)
    monkeypatch.setattr(costs, "BUDGET", 5e6)
    names = np.random.default_rng(0).choice(["tanh", "arctan", "arcsinh"], 12)
    function = long_function(f"np.{name}(y) + 1" for name in names)
    jitted = lf.jit(function)
    counts = [launches(jitted, X) for _ in range(12)]
    assert counts[0] == 0 and len({*counts}) > 3 and counts[-1] > 3
    assert_alike(jitted(X), function(X), tolerance=1)
    assert jitted.explain(X).endswith("No stops.")


@pytest.mark.thorough
def test_hundreds_of_costly_lines_are_a_few_kernels_many_times(all_traced):
    function, x = long_function(["np.sin(y) + 1"] * 300), X.astype(np.float32)
    before = lf.cache_stats().compiles
    assert launches(lf.jit(function), x) > 10
    assert lf.cache_stats().compiles - before <= 2
    check(function, x, tolerance=1)


def test_a_loop_earns_the_time_to_compile_its_body(monkeypatch):
    def relax(u, steps):
        for _ in range(steps):
            u = np.tanh(u - u.mean())
            u = u * u.max()
        return u

    monkeypatch.setattr(costs, "BUDGET", 0)
    assert launches(lf.jit(relax), X, 12) == 0
    assert launches(lf.jit(relax), X, 200) > 190


def test_a_long_function_that_stops_is_traced_through_once(monkeypatch):
    def inner(u):
        for _ in range(9):
            u = u * 0.5 + u * 0.25 + 1
        return np.sort(u)

    def middle(u):
        return inner(u)

    def outer(u):
        return middle(u)

    lost, trace = [], tracing._Tracer.trace

    def noting(tracer, start):
        try:
            return trace(tracer, start)
        except BaseException:
            lost.append(len(tracer.instructions))
            raise

    monkeypatch.setattr(tracing._Tracer, "trace", noting)
    assert_alike(lf.jit(outer)(np.tile(X, (8, 4))), outer(np.tile(X, (8, 4))))
    # The trace from `outer` is lost, and so is the first from `inner`, but none from `middle`.
    assert sum(count > 30 for count in lost) == 2


def test_a_loop_is_fused_though_only_its_first_test_is_of_pythons_numbers():
    def evolve(u, step):
        t = 0
        while t < 1:
            u = np.tanh(u) * 0.5 + u * u
            t += step
        return u

    told = lf.jit(evolve).explain(X / 4, np.float64(1 / 64))
    assert re.search(r"6\d times: .*tanh", told), told


def test_a_helper_that_each_call_defines_needs_no_new_trace(all_traced, monkeypatch):
    def relax(u, scale):
        def slope(v, scale=scale):
            return np.tanh(v) * scale

        for _ in range(20):
            u = u - slope(u)
        return u

    jitted = lf.jit(relax)
    for scale in 0.5, 0.5, 0.25, 0.125, 0.125:
        assert_alike(jitted(X, scale), relax(X, scale), tolerance=1)
    monkeypatch.setattr(entries, "trace", None)
    assert launches(jitted, X, 0.125) >= 20


def test_a_script_outlasts_the_steps_whose_slices_are_empty():
    def triangular(a, b):
        for i in range(len(b)):
            for j in range(b.shape[1]):
                b[i, j] += np.dot(a[i + 1 :, i], b[i + 1 :, j])

    jitted, a = lf.jit(triangular), np.zeros((65, 65))
    assert [launches(jitted, a, np.ones((65, 80))) for _ in range(5)][-1] > 5000


def test_a_history_that_grows_is_read_from_its_end_by_one_trace():
    def evolve(u):
        history = [u, u]
        for _ in range(100):
            history.append(np.tanh(history[-1]) * 2 - history[-2])
        return history[:10]

    assert lf.jit(evolve).explain(X).endswith("No stops.")
    with tracing_everything():
        check(evolve, X, tolerance=1)


def test_a_script_whose_guards_keep_failing_is_dropped():
    def turn(x, angles):
        for angle in angles:
            x = np.array([[math.cos(angle), 0], [0, 1]]) @ x @ x @ x + x * 0
        return x

    jitted, x = lf.jit(turn), np.eye(2)
    assert launches(jitted, x, [0.0] * 100) > 0
    jitted(x, np.linspace(0, 1, 20_000).tolist())
    assert launches(jitted, x, [0.0] * 100) == 0
