"""Threads, processes, interruptions, long runs and huge traces."""

import itertools
import multiprocessing
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.tracing import recorder

from ..support.processes import run_python
from ..support.running import handle_of
from ..support.sources import plan_of


def chain(x, length):
    """A different kernel for each length."""
    for _ in range(length):
        x = x + 1
    return x


def run_chain(length):
    return float(lf.fuse(chain)(np.zeros(300_000, np.float32), length)[-1])


def test_eight_threads_trace_compile_and_call_at_once():
    shared = lf.fuse(chain)

    def work(thread):
        x = np.full(200_000, thread, np.float32)
        for length in range(1, 20):
            handle, y = handle_of(chain, lf.asarray(x), length + thread)
            if length % 7 == thread:
                lf.empty_cache()
            handle.execute()
            assert (
                y.numpy()[-1] == 2 * thread + length
                and shared(x, length)[0] == thread + length
            )
        return thread

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(work, range(8))) == [*range(8)]
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.thorough
def test_workers_run_old_kernels_and_compile_new_ones(method):
    run_chain(1)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(run_chain, [1, 31, 32, 33]).get(120) == [1, 31, 32, 33]


@pytest.mark.thorough
def test_an_interrupt_at_any_point_leaves_the_library_usable():
    code = """
        import sys, numpy as np, lanefuse as lf
        x, interrupts = np.ones(8, np.float32), 0
        function = lf.fuse(lambda x: lf.rms_norm(x * 2, eps=0) + 1)
        function(x)
        for moment in range(1, 10**6, 97):
            lf.empty_cache()
            calls = iter(range(moment))

            def interrupt(frame, event, _):
                if event == "call" and next(calls, None) is None:
                    raise KeyboardInterrupt

            try:
                sys.setprofile(interrupt)
                function(x)
                is_done = sys.getprofile() is not None
            except KeyboardInterrupt:
                is_done, interrupts = False, interrupts + 1
            finally:
                sys.setprofile(None)
            assert not lf.is_tracing() and function(x).tolist() == [2] * 8
            if is_done:
                break
        print(interrupts)
    """
    assert int(run_python(code)) > 20


@pytest.mark.thorough
def test_the_interpreter_exits_with_work_in_flight():
    code = """
        import threading, numpy as np, lanefuse as lf
        x, started = np.ones(2_000_000, np.float32), threading.Barrier(4)

        def work(function):
            function(x)
            started.wait()
            while True:
                function(x)

        for function in (lf.sin, lf.softmax, lambda x: (lf.empty_cache(), lf.exp(x))):
            threading.Thread(target=work, args=[function], daemon=True).start()
        started.wait()
        print("leaving")
    """
    assert [run_python(code) for _ in range(3)] == ["leaving"] * 3


def test_a_handle_keeps_its_kernel_while_others_come_and_go():
    x = lf.zeros(4)
    handle, y = handle_of(chain, x, 3)
    for length in range(70):
        lf.empty_cache()
        assert chain(x, 1).numpy()[0] == 1, length
    x[...] = 1
    handle.execute()
    assert y.numpy().tolist() == [4] * 4


GROWTH = """
    import gc, resource, numpy as np, lanefuse as lf
    x = np.ones(10_008, np.float32)
    function = lf.fuse(lambda x: lf.silu(x) + 1)

    def distinct(x, number):
        for bit in format(number, "013b"):
            x = x + x if bit == "1" else x - x
        return x

    def peak_after(numbers):
        for number in numbers:
            {}
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

    count = {}
    before = peak_after(range(count // 2))
    print(peak_after(range(count // 2, count)) / before)
"""


@pytest.mark.parametrize(
    ("step", "count"),
    [
        ("function(x[:8])", 1_000_000),
        pytest.param(
            "function(x[: number + 1]), lf.exp(x[: number + 1])",
            10_000,
            marks=pytest.mark.slow,
        ),
        pytest.param("lf.fuse(distinct)(x[:8], number)", 5000, marks=pytest.mark.slow),
    ],
    ids=["calls", "shapes", "kernels"],
)
def test_memory_levels_off(step, count):
    assert float(run_python(GROWTH.format(step, count))) < 1.03


def test_memory_that_cannot_be_had_is_a_memory_error():
    huge = lf.broadcast_to(lf.ones(1), (2**25, 2**25))
    for call in (
        lambda: lf.empty(2**50),
        lambda: huge + 1,
        lambda: lf.fuse(lf.exp)(huge),
    ):
        with pytest.raises(MemoryError):
            call()
    assert (lf.ones(1) + 1).item() == 2


def python_calls(function, *args):
    """A measure of work that does not depend on the machine."""
    calls = itertools.count()
    sys.setprofile(lambda *_: next(calls))
    try:
        function(*args)
    finally:
        sys.setprofile(None)
    return next(calls)


def weave(inputs, length):
    total = inputs[0]
    for step in range(length // 2):
        total = (
            total[::-1] + inputs[step % len(inputs)] * 2
            if step % 50 == 0
            else total - inputs[step % len(inputs)] * -2
        )
    return total


@pytest.mark.thorough
def test_ten_thousand_ops_on_two_hundred_inputs_take_linear_work():
    inputs, function = [np.ones(5, np.float32) for _ in range(200)], lf.fuse(weave)
    assert function(inputs, 10_000).tolist() == [10_001] * 5
    small, large = (
        python_calls(plan_of, function, inputs, each) for each in (1000, 4000)
    )
    assert large < 4.4 * small


def test_past_the_limits_the_refusal_is_immediate(monkeypatch):
    monkeypatch.setattr(recorder, "MAX_OPS", 100)
    with pytest.raises(lf.TraceError, match="at most 100 ops"):
        lf.fuse(chain)(lf.ones(1), 10**12)
    with pytest.raises(ValueError, match="limit of 32"):
        lf.exp(np.ones((1,) * 33, np.float32))
