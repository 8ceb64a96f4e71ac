import gc

import numpy as np
import pytest

import lanefuse as lf

from ..support.running import Counting, put


def test_what_is_held_has_its_value_and_the_rest_has_no_memory(device):
    a, b = put([1.0, 2.0]), put([3.0, 4.0])
    with Counting() as counted:
        lf.begin_trace()
        h = a + b
        y = (h * 2 + 1) - 1
        part = (a * b)[1:]
        handle = lf.end_trace()
    assert [each.numpy().tolist() for each in (h, y, part)] == [[4, 6], [8, 12], [8]]
    assert (counted.allocations, handle.launch_count, handle.node_count) == (3, 1, 7)


def test_execute_runs_again_on_the_same_buffers(device):
    x, total = put([1.0, 2.0]), lf.zeros(2)
    with lf.trace() as handle:
        y = x * 10
        total += y
    x[...] = 3
    with Counting() as counted:
        handle.execute()
    assert (y.numpy().tolist(), total.numpy().tolist()) == ([30, 30], [40, 50])
    assert (counted.allocations, counted.compiles) == (0, 0)


def test_an_input_freed_during_the_trace_is_not_confused_with_a_new_one(device):
    with lf.trace():
        total = 0
        for value in range(1, 6):
            tensor = put(np.full(4, value, np.float32))
            total = total * 10 + tensor
            del tensor
    assert total.numpy().tolist() == [12345] * 4


def test_a_handle_keeps_its_buffers_from_being_reused(device):
    x, total = lf.ones(100), lf.zeros(100)
    with lf.trace() as handle:
        total += (y := x * 2)
    del x, y
    gc.collect()
    others = [lf.full(100, 7.0) for _ in range(4)]
    lf.empty_cache()
    handle.execute()
    assert (total.numpy() == 4).all()
    assert all((other.numpy() == 7).all() for other in others)


def test_a_handle_reports_its_compile(device):
    def run(columns, number):
        x = put(np.ones((2, columns), np.float32))
        with lf.trace() as handle:
            y = lf.tanh(x) * number
        assert y.shape == x.shape
        return handle

    lf.empty_cache()
    first, second = run(16, 2.0), run(64, 3.0)
    assert not first.is_cache_hit and first.compile_us > 0
    assert second.is_cache_hit and second.compile_us == 0
    assert first.signature_hash == second.signature_hash

    with lf.trace() as other:
        y = lf.tanh(lf.ones(3)) + 2
    assert y.shape == (3,) and other.signature_hash != first.signature_hash


def test_tensors_made_inside_start_afresh_on_every_call(device):
    @lf.fuse
    def function(x):
        total, listed = lf.zeros(2), lf.asarray([1.0, 2.0])
        total += x
        listed += total
        return listed

    first, second = function(put([1.0, 1.0])), function(put([5.0, 5.0]))
    assert (first.numpy().tolist(), second.numpy().tolist()) == ([2, 3], [6, 7])


@pytest.mark.parametrize("dynamic", [False, True])
def test_a_fused_function_makes_tensors_where_its_arguments_are(device, dynamic):
    captured = np.ones(3, np.float32)

    def function(x):
        n = x.shape[0]
        ranges = lf.arange(n) + lf.linspace(0, 2, n) + lf.eye(n)[0]
        filled = lf.zeros(n) + lf.ones(n) + lf.full(n, 2.0) + lf.exp(0.0)
        return x + ranges + filled + lf.asarray([1, 2, 3]) + lf.asarray(captured)

    x, fused = lf.zeros(3), lf.fuse(function, dynamic=dynamic)
    with lf.device_scope("cpu"):
        for call in range(7):
            captured[...] = call // 5
            expected = function(lf.zeros(3)).numpy()
            made = fused(x)
            assert (made.device, made.numpy().tolist()) == (device, expected.tolist())
        with lf.trace():
            inside = fused(x)
        assert inside.device == device and lf.default_device() == "cpu"


def test_a_device_that_a_fused_function_names_is_kept(other_device):
    def function(x):
        with lf.device_scope("cpu"):
            scoped = lf.ones(2)
        return scoped, lf.ones(2, device="cpu"), lf.ones(2)

    made = lf.fuse(function)(lf.ones(2, device=other_device))
    assert [tensor.device for tensor in made] == ["cpu", "cpu", other_device]
