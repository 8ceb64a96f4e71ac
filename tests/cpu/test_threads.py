import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.cpu.native.launcher import shared_launcher

from ..support.oracle import assert_same_bits
from ..support.processes import run_python

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")


@pytest.fixture(autouse=True)
def _restore_thread_count():
    threads = shared_launcher().threads
    yield
    lf.set_num_threads(threads)


@pytest.mark.parametrize(
    "shape", [(301, 1003), (1, 700_001), (9, 50_001), (5, 77, 1001)]
)
def test_the_thread_count_changes_no_bit(shape, random):
    x, g = random.standard_normal(shape, np.float32), random.standard_normal(
        shape[-1], np.float32
    )
    outcomes = []
    for threads in (1, 2, 7):
        lf.set_num_threads(threads)
        lf.empty_cache()
        outcomes.append([lf.layernorm(x[::-1], g), lf.softmax(x), lf.multiply(x, g)])
    for outcome in outcomes:
        for actual, expected in zip(outcome, [*outcomes[0][:2], x * g], strict=True):
            assert_same_bits(actual, expected)


def test_no_item_is_lost_or_run_twice():
    lf.set_num_threads(5)
    x = lf.zeros((600, 1000))
    for _ in range(1000):
        x += 1
    assert (x.numpy() == 1000).all()


def test_eight_threads_call_one_fused_function():
    function, start = lf.fuse(lambda x, s: lf.relu(x * s) + 1), threading.Barrier(8)

    def work(number):
        x = np.full((300 + number % 2, 1000), number, np.float32)
        start.wait()
        return all(
            (function(x, turn % 3) == number * (turn % 3) + 1).all()
            for turn in range(50)
        )

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(work, range(8)))


def test_a_kernel_runs_without_the_gil():
    """Only then could another thread see a launch half done."""
    lf.set_num_threads(1)
    array, stop = np.zeros(1 << 24, np.float32), threading.Event()

    def keep_adding():
        x = lf.asarray(array)
        for _ in range(500):
            if not stop.is_set():
                x += 1

    thread = threading.Thread(target=keep_adding)
    thread.start()
    ends = array[:: array.size - 1]
    while thread.is_alive() and not stop.is_set():
        first, last = ends.tolist()
        if first != last:
            stop.set()
    thread.join()
    assert stop.is_set()


@on_linux
def test_the_pool_survives_fork():
    printed = run_python(
        """
        import os, numpy as np, lanefuse as lf
        x = lf.ones((1000, 1000))
        x += 1
        if not (child := os.fork()):
            before = len(os.listdir("/proc/self/task"))
            x += 1
            is_right = (x.numpy() == 3).all() and (lf.relu(x) * 2).numpy().min() == 6
            os._exit(10 * int(is_right) + len(os.listdir("/proc/self/task")) - before)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), (x + 1).numpy().max())
        """,
        LANEFUSE_NUM_THREADS="3",
    )
    assert printed == "12 3.0"


@on_linux
def test_workers_start_on_demand_and_retire():
    printed = run_python("""
        import os, time, lanefuse as lf
        count = lambda: len(os.listdir("/proc/self/task"))
        lf.set_num_threads(6)
        x, before = lf.ones(10) + 1, count()
        x = lf.ones(1 << 22)
        started = count() - before
        lf.set_num_threads(2)
        for _ in range(5000):
            x += 1
            if count() - before == 1:
                break
        print(started, count() - before)
        """)
    assert printed == "5 1"
