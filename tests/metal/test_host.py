"""What must hold on the stand-in and on a real GPU alike."""

import functools
import operator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.arrays.tensor import address_of, first_element
from lanefuse.runtime.backends.metal.emitter import MslEmitter

from ..support.running import Counting, handle_of, put

X = np.arange(12, dtype=np.float32).reshape(3, 4)
# Long enough to need scratch memory, and a dispatch for each sweep.
LONG = 20000
MAX_OPERANDS = MslEmitter.dialect.max_operands


def total(*terms):
    return functools.reduce(operator.add, terms)


@pytest.mark.parametrize(
    "refill",
    [
        lambda: put(-X),
        lambda: lf.zeros(X.shape),
        lambda: lf.from_bytes(bytes(X.nbytes), X.shape, lf.float32),
    ],
    ids=["values", "zeros", "bytes"],
)
def test_the_host_does_not_refill_a_freed_buffer_that_is_still_to_be_read(
    device, refill
):
    lf.empty_cache()
    x = put(X)
    y, address = x + 1, address_of(x)
    del x
    assert address_of(refill()) == address
    assert (y.numpy() == X + 1).all()


def test_a_launch_into_a_freed_buffer_does_not_spoil_its_next_contents(device):
    lf.empty_cache()
    x = put(X)
    address = address_of(x + 1)
    reused = put(-X)
    lf.sync()
    assert address_of(reused) == address
    assert (reused.numpy() == -X).all()


def test_a_pointer_into_a_buffer_keeps_it_out_of_the_pool(device):
    x = put(X)
    pointer, allocator = first_element(x[1]), x._allocator
    del x
    put(-X)
    assert allocator.copy_out(pointer, X[1].nbytes).tobytes() == X[1].tobytes()


def test_a_result_that_was_read_is_a_copy(device):
    x = put(X)
    before = x.numpy()
    x += 1
    assert (x.numpy() == X + 1).all() and (before == X).all()


def test_the_eager_fallback_takes_its_turn_among_launches(device):
    x = put(X)
    before = x + 1
    lf.store(x[:, ::2], (x[:, ::2] * 2).astype(lf.float64))
    assert ((x + before).numpy() == X * [3, 2, 3, 2] + 1).all()


@pytest.mark.parametrize(
    ("inputs", "launches"), [(MAX_OPERANDS - 1, 1), (MAX_OPERANDS, 2)]
)
def test_a_graph_is_split_at_the_buffer_limit(device, inputs, launches):
    handle, result = handle_of(total, *(put(X + n) for n in range(inputs)))
    assert handle.launch_count == launches
    assert (result.numpy() == inputs * X + sum(range(inputs))).all()


def test_a_long_row_has_a_slot_for_its_partial_results_at_the_limit(device):
    rows = [lf.full((1, LONG), 1.0) for _ in range(MAX_OPERANDS - 1)]
    handle, result = handle_of(lambda *rows: lf.softmax(total(*rows)), *rows)
    assert handle.launch_count == 1
    assert (result.numpy() == np.float32(1 / LONG)).all()


def test_partial_results_are_not_counted_as_an_allocation(device):
    x, out = lf.full((2, LONG), 3.0), lf.empty((2, LONG))
    with Counting() as counted:
        lf.fuse(lf.softmax)(x, out=out)
    assert counted.allocations == 0
    assert (out.numpy() == np.float32(1 / LONG)).all()


def test_threads_share_the_queue_the_pool_and_the_scratch_memory(device):
    def work(number):
        x = lf.full((1, LONG + number), float(number), device=device)
        shares = []
        for _ in range(40):
            x += 1
            shares.append(lf.softmax(x))
        return {*x.numpy().flat}, {each[0, 0].item() for each in shares}

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(work, range(4)))
    assert results == [({n + 40}, {np.float32(1 / (LONG + n))}) for n in range(4)]


def test_running_out_of_memory_is_a_clear_error_and_no_more(device):
    with pytest.raises(MemoryError, match="4,398,046,511,104 bytes on metal"):
        lf.empty(2**40)
    assert (lf.ones(1) + 1).item() == 2


def test_there_is_one_device(device):
    assert device == lf.ones(1, device="metal:0").device == "metal"
    assert "metal" in lf.devices()
    with pytest.raises(lf.DeviceError, match="no device 'metal:1'; found metal"):
        lf.ones(1, device="metal:1")


def test_views_of_one_buffer_do_not_bind_it_twice(device):
    a, long = put(X), put(np.ones((2, LONG), np.float32))
    a[:, :2] += a[:, 2:]
    assert (a.numpy() == np.hstack([X[:, :2] + X[:, 2:], X[:, 2:]])).all()
    assert lf.fuse(lambda a, b: lf.sum(a * b))(long[0], long[1]).item() == LONG
