"""Reads and writes at positions that arrays give, against NumPy's."""

import numpy as np
import pytest

import lanefuse as lf

from ..support.oracle import assert_same_bits
from ..support.running import (
    each_of_five,
    each_thread_count,
    every_way,
    handle_of,
    is_native,
    put,
)

SHAPE = 5, 6, 37
# Each makes a key from two arrays of indices, of shapes (4,) and (3, 1), with no repeats.
KEYS = {
    "rows": lambda i, j: i,
    "columns": lambda i, j: (..., i),
    "two arrays": lambda i, j: (i, j),
    "apart": lambda i, j: (i, slice(None, None, -2), j),
    "with an integer": lambda i, j: (2, slice(1, None), i),
    "with a new axis": lambda i, j: (None, slice(None), i, None, j),
    "three arrays": lambda i, j: (j, i, i),
    "empty": lambda i, j: (slice(None), i[:0]),
}
INDICES = np.array([4, 0, -2, 1]), np.array([[2], [-1], [0]], np.int8)
each_key = pytest.mark.parametrize("key", KEYS.values(), ids=KEYS)


def numbered(shape=SHAPE, dtype=np.float32):
    return np.arange(np.prod(shape)).reshape(shape).astype(dtype)


def assert_as_in_numpy(function, *inputs):
    expected = function(*map(np.copy, inputs))
    assert_same_bits(every_way(function, *inputs), expected)


@each_key
def test_gather(device, key):
    assert_as_in_numpy(lambda x, *at: x[key(*at)] * 2, numbered(), *INDICES)


@each_key
def test_scatter(device, key):
    def function(x, values, *at):
        x[key(*at)] = values * 2
        return -x

    values = -numbered()[key(*INDICES)]
    assert_as_in_numpy(function, numbered(), values, *INDICES)


@pytest.mark.parametrize("axis", [0, 1, -1])
def test_take_along_axis_fuses_with_what_follows(device, axis, random):
    def function(x, indices):
        return np.take_along_axis(x, indices - 1, axis) + 1

    indices = random.integers(0, SHAPE[axis], SHAPE, np.int32)
    assert_as_in_numpy(function, numbered(), indices)
    assert handle_of(function, put(numbered()), put(indices))[0].launch_count == 1


def test_a_scatter_fuses_with_what_computes_its_values_and_indices(device):
    def function(x, values, at):
        x[at + 1] = lf.softmax(values * 2)

    inputs = numbered(), numbered((2, 6, 37)), np.int32([3, 0])
    assert handle_of(function, *map(put, inputs))[0].launch_count == 1


@pytest.mark.parametrize(
    "dtype", ["uint8", "int16", "float16", "uint32", "int64", "complex64", "bool"]
)
def test_elements_of_any_size_are_moved_without_their_neighbours(device, dtype):
    def function(x, at):
        x[at] = x[at[::-1]]
        return x

    assert_as_in_numpy(function, numbered((9,), dtype), np.array([0, 7, 2, 1, 4]))


@pytest.mark.parametrize(
    ("ufunc", "dtype"),
    [
        (np.add, it)
        for it in ("float32", "float16", "int32", "uint8", "int64", "complex64")
    ]
    + [(np.subtract, "uint32"), (np.maximum, "float32"), (np.bitwise_or, "int32")],
)
def test_every_repeat_is_combined(device, ufunc, dtype, random):
    """Whole numbers, so that the order does not matter."""

    def function(x, at, values):
        ufunc.at(x, at, values)
        return x

    at, values = random.integers(-7, 7, 150), random.integers(0, 9, (150, 3))
    assert_as_in_numpy(function, numbered((7, 3), dtype), at, values.astype(dtype))


@pytest.mark.parametrize("width", [(), (3,), (70,)])
def test_on_the_cpu_repeats_take_effect_in_order(width, random):
    at = random.integers(0, 50, 40_000)
    values = random.standard_normal((len(at), *width), np.float32)
    last, total = np.zeros((2, 50, *width), np.float32)
    last[at] = values
    np.add.at(total, at, values)
    for _ in each_thread_count():
        x, y = lf.zeros((2, 50, *width), device="cpu")
        x[at] = values
        np.add.at(y, at, values)
        assert_same_bits(x.numpy(), last)
        assert_same_bits(y.numpy(), total)


def test_a_scatter_reads_its_values_and_indices_before_it_writes(device):
    def function(x):
        x[x] = x[::-1]
        return x

    # NumPy 2.1 gets this wrong itself.
    x = np.random.default_rng(0).permutation(70)
    assert_same_bits(every_way(function, x), x[::-1][np.argsort(x)])


def test_reads_and_writes_keep_their_order(device):
    def function(x, at):
        before = x[at] + 0
        x[at] += 5
        x[at[:2]] = 1
        return before * x[at] + x[:4]

    assert_as_in_numpy(function, numbered((5, 20)), INDICES[0])


@pytest.mark.parametrize(
    ("bad", "dtype"),
    [(4, "int32"), (-5, "int32"), (2**32, "int64"), (-(2**63), "int64")]
    + [(255, "uint8"), (2**32 - 1, "uint32"), (2**64 - 1, "uint64")],
)
def test_a_bad_index_raises_and_touches_nothing_outside(device, bad, dtype):
    whole, at = lf.zeros((12, 8)), put(np.array([1, bad], dtype))
    x = whole[4:8]
    for attempt in (
        lambda: x[at],
        lambda: x[[0, 1], at * 2 if bad in (4, -5) else at],
        lambda: x.__setitem__(at, 1),
        lambda: np.add.at(x, at, 1),
    ):
        with pytest.raises(IndexError):
            attempt()
            lf.sync()
    assert not np.delete(whole.numpy(), 5, 0).any()


def test_native_code_repeats_a_lookup_and_reports_a_bad_index():
    @lf.fuse
    def move(x, source, target):
        x[target] = x[source] + 1

    x, source, target = np.zeros((4, 3), np.float32), np.array([0]), np.array([0])
    for _ in each_of_five:
        move(x, source, target)
    assert is_native(move, x, source, target) and x[:, 0].tolist() == [6, 0, 0, 0]
    for bad in (source + 4, target), (source, target - 5):
        with pytest.raises(IndexError, match="out of range"):
            move(x, *bad)
    move(x, source - 1, target + 2)
    assert x[2, 0] == 1


def test_masks(device):
    x, mask = numbered((4, 5)), numbered((4, 5)) % 3 == 0
    tensor = put(x)
    assert_same_bits(tensor[put(mask)].numpy(), x[mask])
    assert_same_bits(tensor[:, put(mask[0])].numpy(), x[:, mask[0]])
    tensor[put(mask)], x[mask] = -tensor[put(mask)], -x[mask]
    assert_same_bits(tensor.numpy(), x)

    def fill(x):
        x[x > 3] = 0.5
        return x

    assert_as_in_numpy(fill, x)
    with pytest.raises(TypeError, match="cannot be fused; to apply a mask, use where"):
        lf.fuse(lambda x: x[x > 0])(tensor)


@pytest.mark.parametrize("shape", [(3, 2), (70, 3)])
def test_a_scatter_that_is_overwritten_before_it_is_read(device, shape):
    def function(x, rows):
        y = x + 1
        np.add.at(y, rows, y * 2)
        z = x.cumsum(-1)  # which shares the scatter's kernel, and is stored
        y[0] = z[0] * 0 + 5
        return y[0] * 2

    x, rows = np.ones(shape, np.float32), np.zeros(shape[0], np.int32)
    assert (every_way(function, x, rows) == 10).all()
