"""Reductions along any axes, and what they fuse with."""

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.devices import backend_for

from ..support.oracle import assert_same_bits, cast
from ..support.running import Counting, every_way, handle_of, put

AXES = [None, 0, 1, -1, (0, 1), (1, 2), (0, 2), ()]


@lf.fuse
def statistics(x, axis):
    found = [
        x.sum(axis),
        x.max(axis),
        x.min(axis, keepdims=True),
        x.mean(axis),
        x.var(axis),
    ]
    return (
        found if isinstance(axis, tuple) else [*found, x.argmax(axis), x.argmin(axis)]
    )


@pytest.mark.parametrize("axis", AXES, ids=str)
def test_every_axis_matches_numpy(device, axis, random):
    for shape in [(3, 5, 7), (2, 150, 37), (130, 1, 2), (1, 1, 1)]:
        x = np.float32(random.integers(-50, 50, shape))
        expected = statistics.__wrapped__(np.float64(x), axis)
        for actual, exact in zip(statistics(put(x), axis), expected, strict=True):
            assert actual.shape == exact.shape
            np.testing.assert_allclose(actual.numpy(), exact, 1e-5, 1e-5)


@pytest.mark.parametrize("shape", [(70001, 3), (1000, 70), (3, 70001)], ids=str)
def test_long_columns_lose_no_term(device, shape, random):
    x = np.float32(random.integers(-9, 9, shape))
    assert_same_bits(lf.sum(put(x), 0).numpy(), x.sum(0))
    assert_same_bits(lf.argmax(put(x), 0).numpy(), x.argmax(0))
    assert lf.sum(put(x)).item() == x.sum()


@pytest.mark.parametrize("axis", [0, 1, (0, 2), None], ids=str)
def test_softmax_along_other_axes(device, axis, random):
    x = random.standard_normal((70, 4, 21), np.float32)
    weights = np.exp(np.float64(x * 2))
    expected = weights / weights.sum(axis, keepdims=True)
    np.testing.assert_allclose(
        every_way(lambda x: lf.softmax(x * 2, axis), x), expected, 1e-5
    )
    np.testing.assert_allclose(
        lf.log_softmax(put(x * 2), axis).numpy(), np.log(expected), 1e-5, 1e-6
    )
    assert lf.softmax(put(x), axis)._layout.is_contiguous


def layernorm_by_hand(x, g):
    centered = x - x.mean(-1, keepdims=True)
    scale = 1 / lf.sqrt((centered * centered).mean(-1)[..., None] + 1e-5)
    return centered * scale * g, scale


@pytest.mark.parametrize(
    ("function", "launches"),
    [
        (layernorm_by_hand, 1),
        (lambda x, g: lf.sqrt(lf.sum(x * x, -1)) + 1, 1),
        (lambda x, g: (x - x.mean(0)) / lf.sqrt(x.var(0, correction=1)), 1),
        (lambda x, g: lf.sum(x * g, 0) * 2, 1),
        (lambda x, g: lf.var(x * x - 1), 1),
        (lambda x, g: lf.std(x.T * 2, 0), 1),
        (lambda x, g: lf.mean(lf.abs(x - g)) * 2, 2),
        (lambda x, g: lf.max(x, 0) + lf.max(x, 1).sum(), 3),
    ],
)
def test_reductions_fuse_with_the_ops_around_them(device, function, launches, random):
    inputs = random.standard_normal((70, 200), np.float32), random.standard_normal(
        200, np.float32
    )
    every_way(function, *inputs)
    arguments = [*map(put, inputs)]
    before = lf.alloc_stats().bytes
    handle, result = handle_of(function, *arguments)
    results = result if isinstance(result, tuple) else [result]
    spare = lf.alloc_stats().bytes - before - sum(each.nbytes for each in results)
    assert handle.launch_count == launches and spare < inputs[0].nbytes / 10


def test_a_reduction_into_a_buffer_that_it_reads(device, random):
    def function(x, total):
        scaled = x * total
        total += x.sum(-1, keepdims=True)
        return scaled

    x = np.float32(random.integers(0, 9, (2, 40000)))
    total = put(np.float32([[1], [2]]))
    assert_same_bits(
        lf.fuse(function)(put(x), total).numpy(), x * np.float32([[1], [2]])
    )
    assert total.numpy().tolist() == (x.sum(-1, keepdims=True) + [[1], [2]]).tolist()


def test_out_takes_a_reduction_with_no_allocation(device):
    function, x, out = lf.fuse(lambda x: x.sum(-1) / 2), lf.ones((3, 8)), lf.zeros(6)
    with Counting() as counted:
        function(x, out=out[::2])
    assert out.numpy().tolist() == [4, 0] * 3 and counted.allocations == 0


def test_dtypes(device):
    small = put(np.full((40, 50), 100, np.int8))
    assert (small.sum().item(), small.sum().dtype) == (200_000, lf.int64)
    assert small.sum(dtype=lf.int8).item() == np.int64(200_000).astype(np.int8)
    assert (small.max().dtype, small.mean().dtype) == (lf.int8, lf.float32)
    assert (small > 0).sum().item() == 2000
    assert (small > 0).max().dtype is lf.bool
    assert [each.item() for each in (small.all(), (small < 0).any())] == [True, False]
    # Rounding each row's 257 to bfloat16 would give 768.
    assert lf.ones((3, 257), lf.bfloat16).sum().item() == cast(771, lf.bfloat16) == 772


def test_argmax_takes_the_first_of_equals_and_of_nans(device):
    x = np.float32(
        [[1, 7, 7, 0], [1, np.nan, 9, np.nan], [-np.inf] * 4, [-0.0, 0, 0, 0]]
    )
    assert every_way(lambda x: lf.argmax(x, -1), x).tolist() == [1, 1, 0, 0]
    assert lf.argmax(put(np.int32([2**31 - 2, 2**31 - 1]))).item() == 1


def test_argmax_fuses_on_a_device_with_int64(device):
    handle, _ = handle_of(lambda x: lf.argmax(x * 2), lf.ones((3, 4)))
    has_int64 = lf.int64 in backend_for(device).emitter.dialect.dtypes
    assert (handle.launch_count == 1) == has_int64


def test_variance_beside_a_large_offset(device, random):
    x = np.float32(100 + 0.01 * random.standard_normal((2, 32768)))
    np.testing.assert_allclose(put(x).var(-1).numpy(), np.float64(x).var(-1), 1e-4)
    assert np.isnan(lf.ones(1).var(correction=1).item())


def test_empty_and_0d(device):
    empty = lf.zeros((0, 3))
    assert empty.sum(0).numpy().tolist() == [0, 0, 0] and empty.sum().item() == 0
    assert np.isnan(empty.mean().item()) and empty.all().item()
    assert empty.max(1).shape == (0,) and lf.softmax(empty, 0).shape == (0, 3)
    assert lf.full((), 3.0).max().item() == 3
    for function in (lf.max, lf.argmin):
        with pytest.raises(ValueError, match="empty axis"):
            function(empty, 0)


@pytest.mark.parametrize(
    ("axis", "message"), [(2, "sum: axis 2 is out of range"), ((0, -2), "twice")]
)
def test_bad_axes(device, axis, message):
    with pytest.raises(ValueError, match=message):
        lf.sum(lf.ones((2, 3)), axis)


@pytest.mark.parametrize("name", ["argmax", "argmin"])
@pytest.mark.parametrize("extra", [0, 1, 5000])
def test_a_very_long_row_is_searched_in_blocks(name, extra):
    x = np.zeros((2, (1 << 20) + extra), np.float32)
    for places, value in [
        ([], 0),
        ([-1], 1),
        ([-3000, -2], 2),
        ([4095, 4096], 3),
        ([-9], np.nan),
    ]:
        x[1, places] = value if name == "argmax" else -value
        for axis in None, -1:
            np.testing.assert_array_equal(
                getattr(lf, name)(x, axis), getattr(np, name)(x, axis)
            )
