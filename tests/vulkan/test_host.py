"""Batches, memory and the device's limits."""

import gc
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.devices import backend_for
from lanefuse.runtime.backends.vulkan import queue
from lanefuse.runtime.backends.vulkan.package import new_packager

from ..support.oracle import assert_same_bits
from ..support.running import put


@pytest.fixture
def calls(device, monkeypatch):
    """Counts the calls of a Vulkan function from now on."""
    vk = backend_for(device)._device.vk

    def count(name):
        made, function = [], getattr(vk, name)
        monkeypatch.setattr(vk, name, lambda *args: made.append(1) or function(*args))
        return made

    return count


def test_launches_go_in_batches_and_in_order(calls):
    x = lf.zeros(8)
    lf.sync()
    submits = calls("vkQueueSubmit")
    for _ in range(3 * queue.MAX_COMMANDS + 1):
        x += 1
    assert len(submits) == 3
    assert x.numpy().tolist() == [3 * queue.MAX_COMMANDS + 1] * 8


def test_a_pipeline_is_made_once(calls):
    lf.empty_cache()
    pipelines = calls("vkCreateComputePipelines")
    for size in (5, 500, 5000):
        assert lf.relu(put(np.ones(size, np.float32))).numpy().sum() == size
    assert len(pipelines) == 1


def test_small_tensors_share_allocations_and_give_them_back(calls):
    gc.collect()
    lf.empty_cache()
    made, freed = calls("vkAllocateMemory"), calls("vkFreeMemory")
    tensors = [put(np.full(300, number, np.float32)) for number in range(5000)]
    assert len(made) < 20
    assert [each.numpy()[-1] for each in tensors[::499]] == [*range(0, 5000, 499)]
    del tensors
    lf.empty_cache()
    assert len(freed) >= len(made) > 0


def test_what_is_dropped_outlives_the_commands_that_use_it(device, monkeypatch):
    monkeypatch.setattr(backend_for(device).allocator, "limit", 0)
    total = lf.zeros(100_000)
    for number in range(100):
        total += put(np.full(100_000, number, np.float32))
        if number % 40 == 0:
            lf.empty_cache()
    assert (total.numpy() == 4950).all()


def test_copies_larger_than_the_staging_memory(device, random):
    data = random.integers(-128, 128, 2 * queue.STAGING_BYTES + 13, np.int8)
    assert_same_bits(put(data).numpy(), data)


@pytest.mark.parametrize("start", range(5))
def test_zeroing_any_run_of_bytes(device, start):
    for stop in range(start, 15):
        tensor, expected = lf.ones(16, lf.int8), np.ones(16, np.int8)
        tensor[start:stop].zero_()
        expected[start:stop] = 0
        assert_same_bits(tensor.numpy(), expected)


def test_a_tensor_beyond_the_range_of_a_storage_buffer(device):
    """Vulkan promises only 128 MiB. This also takes more than 65,535 groups."""
    size = 2**26 + 2**12
    x = lf.zeros(size)
    x[-3:] = put([1.0, 2.0, 3.0])
    x += 1
    assert x[-4:].numpy().tolist() == [1, 2, 3, 4]
    assert (x.numpy()[:-3] == 1).all()


def test_more_operands_than_bindings_or_push_constants_hold(device):
    inputs = [put(np.full(9, number, np.float32)) for number in range(40)]
    total = lf.fuse(lambda *xs: sum(x * 2.0 for x in xs))(*inputs)
    assert total.numpy().tolist() == [40 * 39] * 9


def test_too_much_memory_is_an_error_and_the_device_lives_on(device):
    with pytest.raises(MemoryError, match="vulkan:0"):
        lf.empty(2**42)
    assert lf.ones(2).numpy().tolist() == [1, 1]


def test_the_pool_is_emptied_when_the_driver_runs_out(device, monkeypatch):
    backend = backend_for(device)
    vk = backend._device.vk
    lf.empty(12345)

    def refuse(*_):
        raise vk.VkErrorOutOfDeviceMemory

    monkeypatch.setattr(vk, "vkAllocateMemory", refuse)
    with pytest.raises(MemoryError, match="could not allocate"):
        lf.empty(20_000_000)
    assert backend.allocator.pooled_bytes == 0


def test_threads_share_a_device(device):
    def count(start):
        x = lf.full(1000, float(start), device=device)
        for _ in range(100):
            x = x + 1
        return x.numpy()[-1]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(count, range(8))) == [*range(100, 108)]


def test_a_kernel_that_shuffles_has_full_subgroups_and_their_ids(device, monkeypatch):
    """The validation layer checks that the device was opened for that, and the group's size."""
    backend, flags = backend_for(device), []
    vk, describe = (
        backend._device.vk,
        backend._device.vk.VkPipelineShaderStageCreateInfo,
    )

    def noting(**fields):
        flags.append(fields["flags"])
        return describe(**fields)

    x, total = lf.ones((3, 1000)), lf.fuse(lambda x: x.sum(-1))
    lf.empty_cache()
    monkeypatch.setattr(vk, "VkPipelineShaderStageCreateInfo", noting)
    assert total(x).numpy().tolist() == [1000] * 3
    (source,) = total.source(x)
    shuffles = "subgroupShuffle" in source
    assert shuffles == bool(backend.emitter.machine.warp)
    assert shuffles == ("gl_SubgroupInvocationID" in source)
    assert shuffles != ("gl_LocalInvocation" in source)
    full = vk.lib.VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT
    assert [bool(each & full) for each in flags] == [shuffles]


def test_a_package_uses_no_subgroups():
    """Its caller opens the device, and need not have asked for full ones."""
    emitters = new_packager(None)._family.emitters.values()
    assert {emitter.machine.warp for emitter in emitters} == {0}


def test_a_transformer_layer_sends_nothing_through_the_host(device, random):
    def layer(x, projections, up, down):
        q, k, v = (
            lf.linear(lf.rms_norm(x), w).reshape(9, 4, 8) for w in projections[:3]
        )
        scores = lf.softmax(lf.einsum("ihd,jhd->hij", q, k) * 8**-0.5)
        mixed = (scores @ v.transpose(1, 0, 2)).transpose(1, 0, 2)
        x = x + lf.linear(mixed.reshape(9, 32), projections[3])
        return x + lf.gelu(lf.rms_norm(x) @ up) @ down

    shapes = (9, 32), (4, 32, 32), (32, 48), (48, 32)
    arrays = [random.standard_normal(shape, np.float32) / 4 for shape in shapes]
    fused, given = lf.fuse(layer), [*map(put, arrays)]
    with mock.patch.object(queue.Queue, "download") as download:
        actual = fused(*given)
        lf.sync()
    assert not download.called and "external" not in fused.explain(*given)
    with lf.device_scope("cpu"):
        expected = fused(*(x.astype(np.float64) for x in arrays))
    np.testing.assert_allclose(actual.numpy(), expected, 1e-4, 1e-4)
