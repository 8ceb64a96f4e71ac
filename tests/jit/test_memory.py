"""Fused work reads what NumPy would have read, whatever becomes of that memory."""

import ctypes
import itertools
import mmap
import sys
import weakref
from multiprocessing.shared_memory import SharedMemory

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.cpu.native.recycling import RECENT_CALLS
from lanefuse.runtime.backends.devices import backend_for
from tests.jit.test_fusion import launches
from tests.support.sameness import assert_alike, defined

pytestmark = pytest.mark.usefixtures("all_traced")

N = 1 << 16
X = np.arange(N, dtype=float)


def program(body, **names):
    names = globals() | names | {"finalize": weakref.finalize}
    return defined("def f():\n    " + body.replace("\n", "\n    "), **names)


def assert_as_in_numpy(function):
    jitted = lf.jit(function)
    for _ in range(5):
        assert_alike(jitted(), function())


def test_shared_memory_is_read_before_its_owner_goes():
    def attached(name):
        shared = SharedMemory(name)
        x = np.ndarray(N, float, shared.buf)
        return x * 2 + 1

    made = SharedMemory(create=True, size=X.nbytes)
    try:
        made.buf[: X.nbytes] = X.tobytes()
        assert_as_in_numpy(lambda: attached(made.name) - 1)
    finally:
        made.close()
        made.unlink()


class Lease:
    """It lends an array, and clears that when it is freed."""

    def __init__(self, is_foreign):
        memory = (ctypes.c_double * N)()
        self.x = np.frombuffer(memory) if is_foreign else np.empty(N)
        self.x[:] = X

    def __del__(self):
        self.x[:] = 0

    def __iter__(self):
        yield self.x
        yield self.x

    def doubled(self):
        return self.x * 2

    @property
    def tripled(self):
        return self.x * 3


def lent(lease):
    try:
        yield lease.x
        yield lease.x
    finally:
        lease.x[:] = 0


def dropping(lease):
    y = lease.x * 2
    del lease
    return y


def failing(lease):
    raise KeyError(lease.x)


@pytest.mark.parametrize("is_foreign", [False, True])
@pytest.mark.parametrize(
    "body",
    [
        "a = new()\nreturn a.x * 2",
        "a = b = new()\nreturn a.x * 2, b.x + 1",
        "a = new()\ny = a.x * 2\na = None\nreturn y",
        "a = new()\ny = a.x * 2\na, b = 1, 2\nreturn y",
        "a = new()\ny = a.x * 2\n(a := 0)\nreturn y",
        "a = new()\ny = a.x * 2\nfor a in range(2):\n    pass\nreturn y",
        "a = new()\nx = a.x\ny = x * 2\ndel a\nreturn y, x + 1",
        "a = new()\na = a.x * 2\nreturn a",
        "a = [new()]\ny = a[0].x * 2\na[0] = 0\nreturn y",
        "a = {'k': new()}\ny = a['k'].x * 2\na['k'] = 0\nreturn y",
        "global a\na = new()\ny = a.x * 2\na = 0\nreturn y",
        "return new().doubled() + 1",
        "return new().tripled + 1",
        "return dropping(new()) + 1",
        "return (lambda a: a.x * 2)(new()) + 1",
        "for a in [new()]:\n    y = a.x * 2\n    del a\nreturn y",
        "for x in new():\n    y = x * 2\n    break\nreturn y",
        "for x in lent(new()):\n    y = x * 2\n    break\nreturn y, x + 1",
        "for x in lent(new()):\n    return x * 2",
        "try:\n    for x in lent(new()):\n        y = x * 2\n        raise KeyError\n"
        "except KeyError:\n    return y, x + 1",
        "g = lent(new())\ny = next(g) * 2\ng = 0\nreturn y",
        "try:\n    failing(new())\nexcept KeyError as e:\n    y = e.args[0] * 2\nreturn y",
        "a = [new()]\nx = a[0].x\ny = x * 2\na[0] = 0\nreturn y, x + 1",
        "a = new()\nx = a.x\ny = x * 2\na = None\nreturn y, x + 1",
        "a = new()\nx = a.x\nb = a\ndel a\nreturn x + 1",
        "x = X.copy()\nv = np.ones(1)\nfinalize(v, x.fill, 0)\ny = x * 2\nv = 0\nreturn y",
    ],
)
def test_a_finaliser_runs_after_the_work_before_it(body, is_foreign):
    assert_as_in_numpy(program(body, new=lambda: Lease(is_foreign)))


@pytest.mark.parametrize(
    "body",
    [
        "old = x.copy()\nnp.save(path, -X)\nreturn old",
        "old = x * 2\nnp.save(path, [1])\nreturn old",
        "return x * 2, np.save(path, [1])",
        "return x * 2, other.fill(0)",
        "old = x * 2\nother[:] = 0\nreturn old",
        "old = x * 2\nother += X * 2\nreturn old, x + 1",
        "other[1:] = x[:-1] * 2\nreturn x + 1",
        "return x * 2, np.add(X, 1, out=other).copy()",
    ],
)
def test_a_mapped_file_is_read_before_it_is_written(body, tmp_path):
    start = (
        "np.save(path, X)\n"
        "x = np.asarray(np.load(path, mmap_mode='r'))\n"
        "other = np.asarray(np.load(path, mmap_mode='r+'))\n"
    )
    assert_as_in_numpy(program(start + body, path=str(tmp_path / "x.npy")))


def test_foreign_memory_fuses():
    def update(x):
        x += np.sqrt(x * 2 + x[::-1].size) * np.sqrt(2)
        return np.abs(x[1:] * 2 - x[:-1]) + 1

    x = np.frombuffer(mmap.mmap(-1, X.nbytes))
    assert lf.jit(update).explain(x).endswith("No stops.")
    assert launches(lf.jit(update), x)


@pytest.mark.parametrize(
    "make",
    [
        lambda: X[::-1][1:],
        lambda: np.lib.stride_tricks.sliding_window_view(X, 2)[:, 0],
        lambda: np.frombuffer(X.tobytes()),
        lambda: lf.add(X, 1),
    ],
)
def test_private_memory_fuses_across_statements_and_methods(make):
    class Gain:
        def of(self, x):
            same = self
            y = x * 2
            del same
            return y

    def chained(x, gain):
        y = gain.of(x)
        for step in (1, 2):
            y = gain.of(y) + step
        return y

    assert lf.jit(chained).explain(make(), Gain()).count("ops:") == 1


def test_numpys_allocator_is_put_back_wherever_an_interrupt_lands():
    jitted = lf.jit(lambda x: x * 2 + 1)
    jitted(X)

    def interrupt(frame, event, arg):
        if frame.f_code.co_name in ("run", "_run", "_start", "switches", "__call__"):
            if next(countdown) == 0:
                raise KeyboardInterrupt
            return interrupt
        return None

    for target in itertools.count():
        countdown, before = itertools.count(target, -1), sys.gettrace()
        sys.settrace(interrupt)
        try:
            lf.jit(jitted)(X)
            break
        except KeyboardInterrupt:
            assert np._core.multiarray.get_handler_name() == "default_allocator"
        finally:
            sys.settrace(before)
    assert target > 50


@pytest.fixture
def recycler():
    lf.empty_cache()
    return backend_for("cpu").allocator.recycler


def scaled(x):
    return x * 2 + x * x


def test_results_that_are_freed_together_leave_one_calls_memory_idle(recycler):
    results = [lf.jit(scaled)(np.ones(N * size)) for size in range(1, 12)]
    largest = results[-1].nbytes
    del results
    assert 0 < recycler.idle_bytes <= largest


def test_a_loop_that_holds_several_results_reuses_them_all(recycler):
    arrays = [np.ones(N * size) for size in (1, 2, 2, 3)]
    for turn in range(RECENT_CALLS):
        results = [lf.jit(scaled)(x) for x in arrays]
        del results
        assert turn < 3 or recycler.idle_bytes == 8 * X.nbytes


def test_what_only_an_old_call_needed_is_freed(recycler):
    large, small = lf.jit(scaled)(np.ones(8 * N)), lf.jit(scaled)(X)
    del small
    for turn in range(2 * RECENT_CALLS):
        lf.jit(scaled)(X)
        large = large if turn < 2 else None
    assert recycler.idle_bytes <= X.nbytes
