"""A device keeps the memory that recent calls needed, and no more."""

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.devices import backend_for
from lanefuse.runtime.backends.pool import PooledAllocator

from ..support.running import each_of_five

MB = 1 << 20


@pytest.fixture
def pool(device, monkeypatch):
    """The device's allocator, emptied, with the sizes of the blocks that it then `made`."""
    allocator = backend_for(device).allocator
    if not isinstance(allocator, PooledAllocator):
        pytest.skip("CUDA's memory is in CuPy's pool")
    lf.empty_cache()
    made, create = [], allocator.create_block
    monkeypatch.setattr(allocator, "made", made, raising=False)
    monkeypatch.setattr(
        allocator, "create_block", lambda size: made.append(size) or create(size)
    )
    return allocator


def use(*megabytes):
    """Holds blocks of these sizes at once."""
    return [lf.empty(int(size * MB), lf.int8) for size in megabytes]


@pytest.mark.parametrize("dynamic", [False, True])
@pytest.mark.parametrize("rows", [range(1, 12), range(11, 0, -1), (1, 3, 11)], ids=str)
def test_idle_memory_is_no_more_than_one_call_needed(pool, rows, dynamic):
    if lf.default_device() != "cpu":
        pytest.skip("these arrays are the CPU's")
    function = lf.fuse(lambda x: (y := lf.sin(x)) + y[::-1], dynamic=dynamic)
    largest = np.ones((11, MB // 4), np.float32)
    function(largest)
    needed = pool.pooled_bytes
    lf.empty_cache()
    for count in rows:
        for _ in each_of_five:
            function(largest[:count])
        assert 0 < pool.pooled_bytes <= needed


def test_growing_blocks_displace_idle_ones(pool):
    for size in range(1, 12):
        use(size, size, size)
        assert pool.pooled_bytes == 3 * size * MB


@pytest.mark.parametrize(
    "calls",
    [
        [(size, size) for size in range(1, 12)],
        [(16,), (1,), (4, 2)],
        [(8,)] + [(0.1,)] * 999,
    ],
    ids=["growing", "mixed", "long"],
)
def test_a_loop_over_several_sizes_reuses_its_blocks(pool, calls):
    for turn in range(8):
        if turn == 3:
            pool.made.clear()
        for sizes in calls:
            use(*sizes)
    assert not pool.made and pool.pooled_bytes < 2 * max(map(sum, calls)) * MB


def test_results_that_are_kept_cost_a_loop_none_of_its_blocks(pool):
    use(2), use(3)
    kept = []
    for turn in range(12):
        if turn == 4:
            pool.made.clear()
        use(3, 16)
        kept += use(2)
    assert pool.made == [2 * MB] * 8


def test_a_block_that_no_recent_call_needed_is_dropped(pool):
    use(16)
    for _ in range(200):
        use(1 / 8)
    assert pool.pooled_bytes == MB // 8
