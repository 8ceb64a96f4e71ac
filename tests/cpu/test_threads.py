import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.core import cgroups, threads
from lanefuse.runtime.core.threads import thread_count

from ..support.oracle import assert_same_bits
from ..support.processes import run_python
from ..support.rigs import require_module

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")


@pytest.fixture(autouse=True)
def _restore_thread_count():
    usual = thread_count()
    yield
    lf.set_num_threads(usual)


@pytest.mark.parametrize(
    "shape", [(301, 1003), (1, 700_001), (9, 50_001), (5, 77, 1001)]
)
def test_the_thread_count_changes_no_bit(shape, random):
    x, g = random.standard_normal(shape, np.float32), random.standard_normal(
        shape[-1], np.float32
    )
    outcomes = []
    for count in (1, 2, 7):
        lf.set_num_threads(count)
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


STARTED = """
    import os, sys, numpy as np, lanefuse as lf

    def started_by(call):
        before = len(os.listdir("/proc/self/task"))
        for _ in range(5):
            call()
        return len(os.listdir("/proc/self/task")) - before

    x = np.ones(1 << 20, np.float32)
"""


@pytest.mark.parametrize(
    ("ours", "openmp", "count"),
    [("", "1", 1), ("", " 4,2", 4), ("3", "1", 3), ("", "9999", 1024)]
    + [("", bad, 7) for bad in ("", "0", "-2", "many")],
)
def test_the_initial_count(monkeypatch, ours, openmp, count):
    monkeypatch.setenv("LANEFUSE_NUM_THREADS", ours)
    monkeypatch.setenv("OMP_NUM_THREADS", openmp)
    monkeypatch.setattr(threads, "_available_cores", lambda: 7)
    monkeypatch.setattr(threads, "setting", type(threads.setting)())
    assert thread_count() == count


@on_linux
def test_threadpoolctl_limits_even_the_first_call():
    code = """
    from threadpoolctl import threadpool_info, threadpool_limits

    print(*(it["num_threads"] for it in threadpool_info() if it["user_api"] == "lanefuse"))
    with threadpool_limits(1):
        print("llvmlite" in sys.modules, started_by(lambda: lf.exp(x)))
    print(started_by(lambda: lf.exp(x)))
    """
    printed = run_python(STARTED + code, LANEFUSE_NUM_THREADS="", OMP_NUM_THREADS="3,2")
    assert printed.split() == ["3", "False", "0", "2"]


@on_linux
@pytest.mark.thorough
def test_work_on_torchs_tensors_takes_no_more_threads_than_torch():
    require_module("torch")
    code = """
    import threading, torch

    torch.set_num_threads(1)
    tensor, fused = torch.from_numpy(x), lf.fuse(lambda x: lf.exp(x) * 2)
    compiled = torch.compile(lambda x: x.exp() * 3, backend="lanefuse")
    compiled(tensor[:8])
    work = lambda: (lf.exp(tensor), fused(tensor), compiled(tensor))
    print(started_by(work))
    thread = threading.Thread(target=lambda: print(started_by(lambda: fused(tensor))))
    thread.start(), thread.join()
    if not (child := os.fork()):
        torch.set_num_threads(2)
        os._exit(started_by(lambda: fused(tensor)))
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    torch.set_num_threads(3)
    print(started_by(work), started_by(lambda: lf.exp(x)))
    """
    printed = run_python(STARTED + code, LANEFUSE_NUM_THREADS="5")
    assert printed.split() == ["0", "0", "1", "2", "4"]


V1_QUOTA = {"cpu.cfs_quota_us": "150000", "cpu.cfs_period_us": "100000"}
V1_NO_QUOTA = V1_QUOTA | {"cpu.cfs_quota_us": "-1"}


@pytest.mark.parametrize(
    ("membership", "top", "kind", "groups", "quotas", "limits"),
    [
        (
            "0::/pod/box/task",
            "/",
            "cgroup2 cgroup2 rw",
            {
                "pod": {"cpu.max": "250000 100000", "memory.max": "max"},
                "pod/box": {"cpu.max": "max 100000", "memory.max": "4096"},
                "pod/box/task": {"cpu.max": "400000 100000"},
                "other": {"cpu.max": "1 100000"},
            },
            [4, 3],
            [4096],
        ),
        (
            "3:cpuset:/other\n2:cpu,cpuacct:/job/step\n0::/",
            "/",
            "cgroup cgroup rw,cpu,cpuacct",
            {"": V1_NO_QUOTA, "job": V1_QUOTA, "job/step": V1_NO_QUOTA},
            [2],
            [],
        ),
        ("2:cpu:/docker/a", "/docker/a", "cgroup none rw,cpu", {"": V1_QUOTA}, [2], []),
        (
            "4:memory:/a",
            "/",
            "cgroup cgroup rw,memory",
            {"a": {"memory.limit_in_bytes": "8192"}},
            [],
            [8192],
        ),
    ],
    ids=["nested v2", "nested v1", "v1 in a container", "v1's memory"],
)
@on_linux
def test_cgroups(tmp_path, monkeypatch, membership, top, kind, groups, quotas, limits):
    mount = tmp_path / "groups"
    for group, files in groups.items():
        (mount / group).mkdir(parents=True)
        for name, text in files.items():
            (mount / group / name).write_text(f"{text}\n")
    (tmp_path / "cgroup").write_text(f"{membership}\n")
    (tmp_path / "mountinfo").write_text(
        f"1 0 0:1 / / rw - ext4 /dev/a rw\n2 1 0:2 {top} {mount} rw shared:9 - {kind}\n"
    )
    monkeypatch.setattr(cgroups, "PROCESS", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64))
    assert ([*cgroups.cpu_quotas()], [*cgroups.memory_limits()]) == (quotas, limits)
    assert threads._available_cores() == min(quotas, default=64)
