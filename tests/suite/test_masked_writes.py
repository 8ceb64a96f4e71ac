"""A masked write stores the elements that it selects, and no others."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.cpu import backend

from ..support.oracle import assert_same_bits
from ..support.rigs import require_module
from ..support.running import Counting, every_way, handle_of, put


def by_elements(x, mask):
    x[mask] = 1


def by_rows(x, mask):
    x[mask[:, 0]] = 1


def strided(x, mask):
    x[:, ::2][mask[:, ::2]] = 1


def one_column_of_two(x, mask):
    x[:, 0][mask[:, 1]] = 1
    x[:, 1] = x[:, 2]


def transposed(x, mask):
    x.T[mask.T] = 1


def twice(x, mask):
    x[mask] = 1
    x[x == 3] = 0


def after_a_plain_write(x, mask):
    x[...] = 2
    x[mask] = 1


def by_its_own_mirror(x, mask):
    x[x[::-1] == 3] = 1


def beside_a_row_op(x, mask):
    x[x == x.max(-1, keepdims=True)] = 0


def beside_a_column_op(x, mask):
    x[x == x.max(0, keepdims=True)] = 0


def beside_a_scan(x, mask):
    x[x.cumsum(-1) > 4] = 0


def assert_as_in_numpy(write, shape, dtype, random):
    def function(x, mask):
        write(x, mask)
        return x, x == 1

    x = random.integers(0, 5, shape).astype(dtype)
    mask = random.random(shape) < 0.5
    outcome = every_way(function, x, mask)
    for actual, expected in zip(outcome, function(x, mask), strict=True):
        assert_same_bits(actual, expected)


@pytest.mark.parametrize("shape", [(37, 3), (37, 9), (5, 128)])
@pytest.mark.parametrize(
    "write",
    [
        *(by_rows, strided, one_column_of_two, transposed, twice, after_a_plain_write),
        *(by_its_own_mirror, beside_a_row_op, beside_a_column_op, beside_a_scan),
    ],
)
def test_any_layout_and_neighbours(device, write, shape, random):
    assert_as_in_numpy(write, shape, np.float32, random)


@pytest.mark.parametrize("dtype", ["bool", "int8", "float16", "uint64", "complex64"])
@pytest.mark.parametrize(
    ("write", "shape"), [(by_elements, (9, 64)), (by_rows, (37, 3))]
)
def test_any_size_of_element(device, write, shape, dtype, random):
    assert_as_in_numpy(write, shape, dtype, random)


def test_a_mask_may_be_a_view_of_its_destination(device, random):
    def write(x):
        x[x[::-1]] = False
        return x

    x = random.random((50, 7)) < 0.5
    assert_same_bits(every_way(write, x), x & ~x[::-1])


@pytest.mark.parametrize("shape", [(1,), (1, 5), (3, 5)])
def test_an_empty_mask_selects_nothing(device, shape):
    def write(x, mask):
        x[mask] = 7
        return x + 0

    x = np.ones(shape, np.float32)
    assert_same_bits(every_way(write, x, np.zeros(0, bool)), x)


def test_what_is_left_out_keeps_its_bits(device):
    """These are signalling NaNs, which a trip through float32 would change."""
    x = put(np.arange(0x7C01, 0x7C41, dtype=np.uint16).view(np.float16))
    expected, mask = x.numpy().copy(), np.arange(64) % 3 == 0
    x[put(mask)] = expected[mask] = 1
    np.testing.assert_array_equal(x.numpy().view(np.uint16), expected.view(np.uint16))


def test_masked_writes_share_a_kernel(device):
    def function(x):
        x[x < 0] = 0
        x[x > 1] = 1
        return x * 2

    assert handle_of(function, lf.zeros(100))[0].launch_count == 1


def test_a_gradient_passes_only_what_is_left_out(device):
    def loss(x):
        y = x * x
        y[x < 0] = 7
        return y.sum()

    x = np.float32([-2, 3, -1, 4])
    assert_same_bits(every_way(lf.grad(loss), x), np.float32([0, 6, 0, 8]))


def test_a_large_result_is_not_streamed_over_what_is_left_out(monkeypatch, random):
    monkeypatch.setattr(backend, "last_cache_bytes", lambda: 0)
    x, mask = lf.ones(1 << 20), random.random(1 << 20) < 0.5
    x[put(mask)] = 0
    assert_same_bits(x.numpy(), (~mask).astype(np.float32))


def assert_no_write_is_lost(write, rounds=40, compiles=True):
    """`write(a, mask, n)` takes the selected elements from n - 1 to n."""
    a, start = np.zeros(1 << 20), threading.Barrier(2)

    def count(parity):
        mask, losses = np.arange(a.size) % 2 == parity, 0
        for n in range(1, rounds + 1):
            start.wait(60)
            write(a, mask, n)
            start.wait(60)
            losses += np.count_nonzero(a[mask] != n)
        return losses

    with Counting() as counted, ThreadPoolExecutor(2) as threads:
        assert [*threads.map(count, (0, 1))] == [0, 0]
    assert bool(counted.compiles) == compiles


def add_in_place(a, mask, n):
    a[mask] += 1


def assign(a, mask, n):
    a[mask] = n


def by_ufunc(a, mask, n):
    np.add(a, 1, out=a, where=mask)


def by_copyto(a, mask, n):
    np.copyto(a, a + 1, where=mask)


@pytest.mark.parametrize("write", [add_in_place, assign, by_ufunc, by_copyto])
def test_jitted_threads_may_write_the_rest(write):
    lf.empty_cache()
    assert_no_write_is_lost(lf.jit(write))


@pytest.mark.parametrize(
    "write",
    [
        lambda a, mask, n: assign(lf.asarray(a), mask, n),
        lf.fuse(assign),
        lf.fuse(assign, dynamic=True),
    ],
)
def test_threads_may_write_the_rest_of_a_tensor(write):
    lf.empty_cache()
    assert_no_write_is_lost(write)


def test_the_numpy_fallback_leaves_the_rest_alone_too(monkeypatch):
    lf.empty_cache()
    monkeypatch.setenv("LANEFUSE_EAGER", "1")
    try:
        assert_no_write_is_lost(lf.fuse(assign), rounds=10, compiles=False)
    finally:
        lf.empty_cache()


def test_threads_may_write_the_rest_of_what_torch_fills():
    torch = require_module("torch")
    fill = lf.fuse(lambda a, mask, n: torch.ops.aten.masked_fill_(a, mask, n))
    lf.empty_cache()
    assert_no_write_is_lost(lambda a, mask, n: fill(torch.from_numpy(a), mask, n))
