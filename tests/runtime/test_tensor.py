import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import lanefuse as lf
from lanefuse.runtime.core.dtypes import ELEMENT_TYPES
from lanefuse.runtime.core.overlap import may_overlap

from ..support.oracle import assert_same_bits

shapes = arrays.array_shapes(min_dims=0, max_dims=4, min_side=0, max_side=5)


def counting(shape):
    return np.arange(np.prod(shape), dtype=np.float32).reshape(shape)


def draw_view(data, array):
    key = data.draw(arrays.basic_indices(array.shape, allow_newaxis=True))
    key = key if isinstance(key, tuple) else (key,)
    return key if ... in key else (*key, ...)


@given(shapes, st.data())
def test_views_match_numpy(shape, data):
    array = counting(shape)
    key = draw_view(data, array)
    order = data.draw(st.permutations(range(array[key].ndim)))
    expected, tensor = array[key].transpose(order), lf.asarray(array)[key].transpose(
        order
    )
    assert_same_bits(tensor.numpy(), expected)

    size = expected.size
    first = data.draw(st.sampled_from([n for n in range(1, size + 2) if size % n == 0]))
    reshaped = tensor.reshape(first, 1, -1).numpy()
    assert_same_bits(reshaped, expected.reshape(first, 1, -1))
    assert np.shares_memory(reshaped, array) == np.shares_memory(
        expected.reshape(first, 1, -1), array
    )


@given(shapes, st.data())
def test_overlap_is_never_missed(shape, data):
    array = counting(shape)
    a, b = (array[draw_view(data, array)] for _ in range(2))
    if np.shares_memory(a, b):
        assert may_overlap(
            lf.asarray(a)._layout, lf.asarray(b)._layout, b.ctypes.data - a.ctypes.data
        )


def test_interleaved_views_need_no_staging():
    @lf.fuse
    def function(x):
        x[:, :4] = x[:, 4:] * 2

    assert function.explain(counting((3, 8))).startswith("1 launch, 0 intermediate")


def test_asarray_shares_where_it_can_and_converts_where_it_must():
    array = counting((2, 3))
    tensor = lf.asarray(array.T)
    assert lf.asarray(tensor) is tensor and np.shares_memory(np.asarray(tensor), array)
    assert (tensor.shape, tensor.ndim, tensor.size, tensor.nbytes, len(tensor)) == (
        (3, 2),
        2,
        6,
        24,
        3,
    )
    assert not np.shares_memory(copy.copy(tensor).numpy(), array)
    assert [lf.asarray(each).dtype for each in (1.0, [1], [True], np.float64(1))] == [
        lf.float32,
        lf.int64,
        lf.bool,
        lf.float64,
    ]
    for foreign in (np.uint16([3]), np.array([3], ">f4")):
        assert lf.asarray(foreign, "bfloat16").item() == 3


def test_unaligned_memory_is_read_in_place():
    records = np.zeros(37, [("flag", "u1"), ("value", "f4")])
    records["value"] = np.arange(37)
    tensor = lf.asarray(records["value"])
    tensor += 1
    assert records["value"].tolist() == [*range(1, 38)] and not records["flag"].any()


@pytest.mark.parametrize("dtype", ELEMENT_TYPES, ids=str)
def test_dlpack_round_trip_shares_memory(dtype):
    class Foreign:
        def __dlpack__(self, **options):
            return tensor[:, ::2].__dlpack__(**options)

    tensor = lf.zeros((2, 3), dtype)
    shared = lf.from_dlpack(Foreign())
    shared[...] = 1
    assert shared.dtype is dtype
    assert tensor.real.astype(lf.int32).numpy().tolist() == [[1, 0, 1]] * 2


def test_an_export_keeps_its_memory_through_resize_and_reuse():
    tensor = lf.ones(8)
    exported = tensor.numpy()[2:]
    tensor.resize(4).zero_()
    del tensor
    others = [lf.zeros(8) for _ in range(4)]
    assert exported.tolist() == [1] * 6 and not any(
        np.shares_memory(exported, each.numpy()) for each in others
    )


def test_a_scope_sets_the_default_device_for_a_while(other_device):
    with lf.device_scope(other_device):
        x = lf.asarray([[1.0, 2.0], [3.0, 4.0]])
        x[:, 0] += lf.softmax(x * 0).T[1]
    assert (x.device, lf.default_device(), lf.devices()[0]) == (
        other_device,
        "cpu",
        "cpu",
    )
    assert x.numpy().tolist() == [[1.5, 2], [3.5, 4]]


def test_one_trace_may_use_two_devices(other_device):
    here, there = lf.ones(2), lf.ones(2, device=other_device)
    with lf.trace() as handle:
        results = here + 1, there + 2
    assert [(each.device, each.numpy()[0]) for each in results] == [
        ("cpu", 2),
        (other_device, 3),
    ]
    assert handle.launch_count == 2
