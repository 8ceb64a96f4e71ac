"""What repeats is replayed, and a replay does what running the statements would."""

import gc
import signal
import sys
import threading
import types
from collections import namedtuple

import numpy as np
import pytest

import lanefuse as lf
from tests.jit.test_fusion import launches
from tests.support.sameness import assert_alike, defined, outcome

X = np.arange(48.0).reshape(6, 8) % 7 - 2
Pair = namedtuple("Pair", "left right")


class Vector:
    def __init__(self, x):
        self.x = x

    def __add__(self, other):
        return Vector(self.x + other.x)

    def __rmul__(self, gain):
        return Vector(gain * self.x)


def program(body, **names):
    names |= {"Pair": Pair, "Vector": Vector, "types": types}
    return defined("def f(x, n):\n    " + body.replace("\n", "\n    "), **names)


def python_calls(function, *args):
    """How many of Python's frames a call makes."""
    events = []
    sys.setprofile(lambda frame, event, arg: events.append(event))
    try:
        function(*args)
    finally:
        sys.setprofile(None)
    return events.count("call")


NATIVE = [
    "for i in range(n):\n    x = x * 0.5 + i",
    "for i in range(n):\n    x[1:] += (x[:-1] - x[1:]) * 0.25",
    "for i in range(n):\n    x[i % 6, : i % 3 + 5] -= x[0, : i % 3 + 5] / 8",
    "for i in range(n, 0, -2):\n    x = x / 2 + 1 if i % 4 else x - 1",
    "y, t = x * 2, 0.0\nfor i in range(n):\n    x, y = y, (x + y) / 2 - t\n    t += 0.125",
    "s = np.float64(0)\nfor i in range(n):\n    s = s / 2 + x[i % 6, 1] * 2\n    x[0] = x[1] * s",
    "t = 0\nwhile t < n:\n    x = np.roll(x, 1, 1) / 2 + 1\n    t += 1",
    "v = x[1:-1]\nfor i in range(n):\n    v += (x[2:] - x[:-2]) / 8",
    "for i in range(n):\n    m = x > 0\n    x[m] = x[m] / 2 - 1\n    x += 0.75",
    "for i in range(n):\n    x = sum(x / k for k in (2, 4)) + 1",
    "for i in range(n):\n    x = (0.5 * Vector(x) + Vector(x / 4)).x + 1",
]


@pytest.mark.parametrize("body", NATIVE)
def test_a_loop_has_no_python_between_its_steps(body):
    function = program(f"{body}\nreturn x")
    jitted = lf.jit(function)
    for n in 3000, 3000, 2000, 2500, 2100, 2300:
        assert_alike(jitted(X.copy(), n), function(X.copy(), n))
    compiles = lf.cache_stats().compiles
    assert python_calls(jitted, X.copy(), 2200) < 100
    assert launches(jitted, X.copy(), 2400) >= 1200
    assert lf.cache_stats().compiles == compiles


@pytest.mark.parametrize(
    "body",
    [
        # What cannot be replayed splits the body.
        "rng = np.random.default_rng(0)\nfor i in range(n):\n    x = x * x / 64 + rng.random(8) * 2 - x / 4",
        "for i in range(n):\n    x = x / 2 + 1\n    if abs(x - 2).max() < 1e-6:\n        break\nx = x, i",
        "h = []\nfor i in range(n):\n    x = x / 2 + i\n    h.append(float(x[0, 0] * 2))\nx = x, h",
        "w = [x, x * 2, x * 3]\nfor i in range(n):\n    x = (x + w[i % 3] * 2) / 4",
        "x = x.ravel()\nfor i in range(n):\n    x = x * 1.25 + 1\n    x = x[x < 500]",
        "for i in range(n):\n    try:\n        x = x / 2 + 1 / (i % 7)\n    except ZeroDivisionError:\n        x = -x",
        # Stores, and values that the trace makes.
        "s = types.SimpleNamespace(u=x, t=0, log=[])\nfor i in range(n):\n    s.u = s.u / 2 + s.t\n"
        "    s.t += 0.5\n    s.log.append((i, s.u[0, 0]))\nx = s.u, s.t, s.log",
        "d = {'u': x}\nfor i in range(n):\n    d['u'] = d['u'] / 2 + 1\n    p = Pair(d['u'], [x * i, d])\nx = p",
        "v = Vector(x)\nfor i in range(n):\n    v = 0.5 * v + Vector(x)\nx = v.x",
        "def step():\n    nonlocal x\n    x = x / 2 + i\nfor i in range(n):\n    step()\n    x = x + 1",
        "global g\ng = x\nfor i in range(n):\n    g = g / 2 + x * i\nx = g",
        # What changes between steps.
        "for i in range(n):\n    x = x / 2 + 1\n    if i == 20:\n        x = x.astype(np.float32).T",
        "k = 1\nfor i in range(n):\n    x = x / 2 + k % 5\n    k = k * 9 + 1\nx = x, k",
        "for i in np.arange(n):\n    x[i % 6] = x[5 - i % 6] / 2 + i\n    x[:, np.int8(i % 8)] += 1",
        "for row in np.tile(x, (9, 1)):\n    x = x / 2 + row * 2",
        "y = x\nfor i in range(n):\n    y += x / 64\n    y = y if i % 9 else x[::-1] if i % 2 else x * 1",
        "for i in range(n):\n    x = x / 2 + 1\nelse:\n    x = x * i",
        "k = 10**400\nfor i in range(n):\n    x = x / 2 + 1\n    x = x + (k + i) % 3",
        "for i in range(n):\n    x[: np.array(i % 4 + 1)] += 1\n    x = x / 2 + 1",
        "k = np.arange(3)\nfor i in range(n):\n    x = x / 2 + 1\n    x[:, :7] += np.diff(x / 8, k[1] * 1)",
        # A copy reads what was there before it began.
        "for i in range(n):\n    x[::-1] = x\n    x[0] += x[1] / 8",
        "for i in range(n):\n    x[1:] = x[:-1]\n    x[0] = x[-1] / 2 + i",
        # An error comes in the step that has it, after the writes before it.
        "for i in range(n):\n    x[0] += x[1] * 2\n    x[2] = x[i // 5] * 2",
        "k = np.arange(3)\nfor i in range(n):\n    x[0] += 1\n    x[1, :3] = x[2][k + i // 5] * 2",
        "k = np.arange(3)\nfor i in range(n):\n    unused = x[k + i // 5] * 2",
        "for i in range(n):\n    x[0] += x[1] * 2\n    unused = 1 // (i - 30)",
        "for i in range(n):\n    x[0] += 1\n    y = np.average(x, 1, x * 0 + (30 - i))",
        "x = x.astype(np.int8)\nfor i in range(n):\n    x = x * 2 + i * 4",
    ],
)
def test_a_replay_does_what_the_statements_would(body, all_traced):
    function = program(f"{body}\nreturn x")
    jitted, before = lf.jit(function), lf.cache_stats()
    for n in 50, 50, 40, 0, 1, 60:
        assert_alike(outcome(jitted, [X.copy(), n]), outcome(function, [X.copy(), n]))
    assert lf.cache_stats() != before, "no kernel ran"


class Counted:
    """Counts how often Python asks for its truth or its hash."""

    asked = 0

    def __bool__(self):
        self.asked += 1
        return self.asked % 3 == 0

    def __hash__(self):
        self.asked += 1
        return 0


@pytest.mark.parametrize("step", ["x / 2 + 1 if c else x - 1", "x / 2 + {c: 1}[c]"])
def test_pythons_own_calls_of_a_method_happen_in_every_step(step, all_traced):
    body = f"c = Counted()\nfor i in range(n):\n    x = {step}\nreturn x, c.asked"
    function = program(body, Counted=Counted)
    jitted = lf.jit(function)
    for n in 50, 50, 7:
        assert_alike(jitted(X, n), function(X, n))


def test_what_is_read_before_a_call_keeps_the_value_that_it_had(all_traced):
    module = types.ModuleType("settings")

    def change(x):
        module.gain, module.step = module.gain + 1, (
            np.cos if module.gain % 2 else np.sin
        )
        return np.sort(x)

    body = "for i in range(n):\n    x = m.gain / 64 + m.step(change(x))\nreturn x"
    function, results = program(body, m=module, change=change), []
    for form in lf.jit(function), function:
        module.gain, module.step = 0, np.sin
        results.append(form(X, 30))
    np.testing.assert_allclose(*results, rtol=1e-12)


def test_a_function_that_is_called_again_is_replayed_until_what_it_read_changes():
    settings = types.SimpleNamespace(gain=2.0, table=np.ones(8), shift=lambda x: x + 1)
    function = program(
        "return settings.shift(x * settings.gain) * settings.table - n",
        settings=settings,
    )
    jitted = lf.jit(function)
    changes = [
        ("gain", 3.0),
        ("gain", np.float32(0.1)),
        ("table", X),
        ("shift", np.abs),
        ("gain", 2),
    ]
    for name, value in changes:
        setattr(settings, name, value)
        for n in range(200):
            assert_alike(jitted(X, n), function(X, n))
        assert launches(jitted, X, 7) == 1
    assert python_calls(jitted, X, 7) < 20


def test_printing_and_appending_happen_in_every_step(capsys, all_traced):
    log = []
    function = program(
        "for i in range(n):\n    x = x * 2\n    print('.')\n    log.append(1)", log=log
    )
    lf.jit(function)(X, 30)
    assert capsys.readouterr().out == ".\n" * 30 and log == [1] * 30


def test_another_thread_never_sees_a_traced_value(all_traced):
    state, seen, done = types.SimpleNamespace(u=X), set(), threading.Event()
    body = "for i in range(n):\n    state.u = x * i\n    x = x + state.u / 99"
    jitted = lf.jit(program(body, state=state))
    threading.Thread(target=done.wait).start()
    # It might look at any of these moments.
    sys.setprofile(lambda *_: seen.add(type(state.u)))
    try:
        assert launches(jitted, X, 20) >= 20
    finally:
        sys.setprofile(None)
        done.set()
    assert seen == {np.ndarray}


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX timers")
def test_an_endless_loop_hears_ctrl_c(all_traced):
    usual = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            jitted = lf.jit(program("while n:\n    x = x / 2 + 1\n    n -= 1"))
            jitted(X, 50)
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
            jitted(X, -1)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)


def test_a_trace_keeps_none_of_the_callers_arrays(all_traced):
    body = "for i in range(n):\n    x.u = x.u / 2 + np.sort(x.u)\n    y = x.u * 2"
    jitted = lf.jit(program(body))
    state = types.SimpleNamespace(u=X.copy())
    counts = []
    gc.disable()
    try:
        for _ in range(3):
            first = state.u
            jitted(state, 20)
            counts.append(sys.getrefcount(first))
    finally:
        gc.enable()
    alone = X.copy()
    unshared = sys.getrefcount(alone)
    assert counts == [unshared] * 3


def test_a_function_that_was_typed_at_the_prompt_is_found_in_its_history(monkeypatch):
    lines = [
        "def f(x):",
        "    return x",
        "@same",
        "def f(x):",
        "    return x * 2 + 1",
        "f(3)",
    ]
    history = types.SimpleNamespace(
        get_current_history_length=lambda: len(lines),
        get_history_item=lambda number: lines[number - 1] if number else None,
    )
    monkeypatch.setitem(sys.modules, "readline", history)
    scope = {"same": lambda function: function}
    exec(compile("\n".join(lines[2:5]) + "\n", "<stdin>", "single"), scope)
    assert "ops: multiply, add" in lf.jit(scope["f"]).explain(np.ones(100_000))
