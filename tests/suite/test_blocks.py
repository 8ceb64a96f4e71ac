"""Decoding, encoding and multiplying the block types."""

import platform

import numpy as np
import pytest

import lanefuse as lf

from ..support.blocks import TYPES, decoded, gguf_type, random_blocks
from ..support.oracle import assert_same_bits
from ..support.rigs import require_module
from ..support.running import Counting, each_thread_count, every_way, handle_of, put

pytestmark = pytest.mark.usefixtures("device")
each_type = pytest.mark.parametrize("name", TYPES)


def floats(x):
    return lf.cast(x, lf.float32)


def normal(random, *shape):
    return random.standard_normal(shape, np.float32)


def assert_product(actual, w, x):
    """As accurate as float32 sums: a few last places of the sum of magnitudes."""
    w, x = np.float64(w), np.float64(x)[..., None, :]
    assert actual.dtype is lf.float32
    errors = abs(actual.numpy() - (w * x).sum(-1))
    assert errors.shape == actual.shape
    assert (errors <= 2**-22 * abs(w * x).sum(-1)).all()


@each_type
def test_any_bytes_decode_as_in_gguf(name, rig, random):
    dtype = getattr(lf, name)
    data = random.integers(0, 256, (37, 3 * dtype.block_bytes), np.uint8)
    expected = decoded(data, name)
    actual = floats(lf.from_bytes(data, expected.shape, dtype)).numpy()
    if not rig.keeps_subnormals:
        peaks = abs(expected).reshape(-1, dtype.block_size).max(-1)
        is_judged = ~(peaks < 1e-35).repeat(dtype.block_size)
        actual, expected = actual.ravel()[is_judged], expected.ravel()[is_judged]
    assert_same_bits(actual, expected)


@pytest.mark.parametrize("name", ["q5_0", "q4_k"])
def test_views_of_blocks_decode(name, random):
    w, values = random_blocks(name, (3, 4, 512), random)
    for key in np.s_[1], np.s_[::-1, 1::2], np.s_[..., 256:], np.s_[:0]:
        assert_same_bits(floats(w[key]).numpy(), values[key])
    assert_same_bits(floats(w).T.numpy(), values.T)
    assert_same_bits((floats(w)[..., 5::7] + 1).numpy(), values[..., 5::7] + 1)
    assert_same_bits(lf.cast(w, lf.float16).numpy(), values.astype(np.float16))


@pytest.mark.parametrize("name", ["q4_1", "q6_k"])
def test_decoding_fuses_into_its_readers(name, random):
    w, values = random_blocks(name, (40, 256), random)
    x = put(normal(random, 256))
    for axis in 0, 1:
        handle, peaks = handle_of(lambda it: lf.max(floats(w) * x, it), axis)
        assert handle.launch_count == 1
        assert_same_bits(peaks.numpy(), (values * x.numpy()).max(axis))


def test_taken_rows_are_blocks_and_only_they_are_decoded(random):
    table, values = random_blocks("q4_0", (500, 64), random)
    rows = put(np.array([7, 499, 7]))
    assert lf.take(table, rows, axis=0).dtype is lf.q4_0
    lookup = lf.fuse(lambda it: floats(lf.take(table, it, axis=0)))
    assert_same_bits(lookup(rows).numpy(), values[[7, 499, 7]])
    assert "500" not in lookup.explain(rows)


def awkward_rows(random, keeps_subnormals):
    scales = [1, 1e4, 1e-3, 1e-7, 1e-9, 1e-20, 1e-30]
    scales += [1e-37, 1e-39, 1e-44] * keeps_subnormals
    rows = [normal(random, 256) * np.float32(each) for each in scales for _ in range(3)]
    halves = random.integers(-16, 17, (8, 256)) / 2
    constants = [np.full(256, each) for each in (0.0, 3.0, -3.0)]
    tie = np.resize([1, -1, 0.5, 0], 256)
    return np.float32([*rows, *halves, *constants, tie, -tie, abs(rows[0])])


@pytest.mark.parametrize("name", ["q4_0", "q4_1", "q5_0", "q5_1", "q8_0", "mxfp4"])
def test_encoding_gives_the_bytes_of_gguf(name, rig, random):
    # Beside a subnormal scale gguf casts infinity to a byte. lanefuse always does as x86 does.
    is_x86 = platform.machine() in ("x86_64", "AMD64")
    x = awkward_rows(random, rig.keeps_subnormals and is_x86)
    with np.errstate(all="ignore"):
        expected = require_module("gguf").quantize(x, gguf_type(name))
    np.testing.assert_array_equal(lf.quantize(put(x), name).numpy(), expected)


def test_q8_1_is_q8_0_with_its_sum(random):
    x = normal(random, 9, 32)
    plain, full = (lf.quantize(put(x), it).numpy() for it in ("q8_0", "q8_1"))
    np.testing.assert_array_equal(np.delete(full, [2, 3], 1), plain)
    total = np.float32(plain[:, 2:].view(np.int8).sum(1)) * (abs(x).max(1) / 127)
    assert_same_bits(full[:, 2:4].view(np.float16)[:, 0], np.float16(total))


def test_q8_k_gives_its_peak_the_least_code_and_sums_each_sixteen(random):
    x = normal(random, 4, 256)
    data = lf.quantize(put(np.float32([*x, np.zeros(256)])), "q8_k").numpy()
    assert not data[-1].any()
    inverse = -127 / np.take_along_axis(x, abs(x).argmax(1)[:, None], 1)
    codes = np.rint(inverse * x).astype(np.int8)
    sums = codes.reshape(4, 16, 16).sum(-1, dtype=np.int16)
    expected = np.hstack([each.view(np.uint8) for each in (1 / inverse, codes, sums)])
    np.testing.assert_array_equal(data[:-1], expected)


def test_a_strided_half_precision_input_is_encoded_as_its_floats(random):
    x = normal(random, 64, 3).astype(np.float16)
    actual = every_way(lambda x: lf.quantize(x.T, "q5_1"), x)
    np.testing.assert_array_equal(
        actual, lf.quantize(put(np.float32(x.T)), "q5_1").numpy()
    )


@each_type
@pytest.mark.parametrize("vector", ["float32", "q8_0"])
def test_a_product_is_as_accurate_as_float32(name, vector, random):
    w, values = random_blocks(name, (5, 768), random)
    x = put(normal(random, 768))
    x = x if vector == "float32" else lf.quantize(x, vector)
    assert_product(lf.matvec(w, x), values, floats(x).numpy())


@pytest.mark.parametrize(
    ("name", "vector"),
    [("q4_1", "q8_1"), ("q4_k", "q8_k"), ("q8_0", "q8_k"), ("q8_0", "q4_1")],
)
def test_a_vector_may_be_of_any_block_type(name, vector, random):
    w, values = random_blocks(name, (3, 256), random)
    x = lf.quantize(put(normal(random, 2, 256)), vector)
    assert_product(lf.matvec(w, x), values, floats(x).numpy())


def test_the_most_extreme_codes_do_not_saturate():
    block = np.float16([1]).tobytes() + bytes([128] * 32)
    w, x = (lf.from_bytes(block, shape, "q8_0") for shape in ((1, 32), (32,)))
    other = lf.from_bytes(block[:2] + bytes([127] * 32), (1, 32), "q8_0")
    assert [lf.matvec(it, x).item() for it in (w, other)] == [32 << 14, -127 << 12]


@pytest.mark.parametrize("columns", [32, 96, 576])
@pytest.mark.parametrize("is_quantised", [False, True])
def test_matrices_and_vectors_broadcast(columns, is_quantised, random):
    w, values = random_blocks("q4_0", (2, 7, columns), random)
    x = put(normal(random, 3, 1, columns))
    x = lf.quantize(x, "q8_0") if is_quantised else x
    assert_product(lf.matvec(w[:, ::-2], x), values[:, ::-2], floats(x).numpy())


def test_plain_matrices_are_multiplied_by_a_kernel(random):
    w, x = normal(random, 2, 9, 50).astype(np.float16), normal(random, 2, 50)
    handle, y = handle_of(lf.matvec, put(w), put(x))
    assert handle.launch_count == 1
    assert_product(y, w, x)
    whole = np.arange(12, dtype=np.int32).reshape(3, 4)
    for each in whole, whole % 3 == 0:
        assert_same_bits(lf.matvec(put(each), put(each[1])).numpy(), each @ each[1])


def test_no_rows_give_nothing_and_no_columns_give_zeros():
    assert lf.matvec(lf.empty((0, 32), "q4_0"), lf.ones(32)).shape == (0,)
    empty = lf.quantize(lf.ones(0), "q8_0")
    assert lf.matvec(lf.empty((2, 0), "q4_0"), empty).tolist() == [0, 0]


@pytest.mark.parametrize("vector", [floats, lambda x: lf.quantize(x, "q8_0")])
def test_what_follows_a_product_fuses_into_it_with_the_same_bits(vector, random):
    w, _ = random_blocks("q4_0", (48, 128), random)
    x, bias = normal(random, 128), normal(random, 48)

    def layer(x, bias):
        return lf.silu(lf.matvec(w, vector(x)) + bias) + bias

    every_way(layer, x, bias)
    alone, _ = handle_of(lambda x: lf.matvec(w, vector(x)), put(x))
    assert handle_of(layer, put(x), put(bias))[0].launch_count == alone.launch_count


def test_a_product_has_the_same_bits_for_any_threads_and_batch(random):
    w, _ = random_blocks("q4_k", (300, 1024), random)
    x = lf.quantize(put(normal(random, 2, 1024)), "q8_0")
    for _ in each_thread_count():
        assert_same_bits(lf.matvec(w, x)[1, :3].numpy(), lf.matvec(w[:3], x[1]).numpy())


def test_a_new_number_of_rows_compiles_nothing(random):
    w, values = random_blocks("q8_0", (90, 512), random)
    x = normal(random, 512)
    product = lf.fuse(lf.matvec, dynamic=True)
    product(w[:70], put(x))
    with Counting() as counted:
        assert_product(product(w[5:], put(x)), values[5:], x)
    assert counted.compiles == 0


def test_the_gradient_flows_to_the_vector(random):
    w, values = random_blocks("q4_0", (6, 64), random)
    x, weights = put(normal(random, 64)), normal(random, 6)
    y, pull = lf.vjp(lambda x: lf.matvec(w, x), x)
    assert_same_bits(y.numpy(), lf.matvec(w, x).numpy())
    assert_product(pull(put(weights))[0], values.T, weights)
    x[0] = np.inf
    y, _ = lf.vjp(lambda x: lf.matvec(w, x), x)
    assert_same_bits(y.numpy(), lf.matvec(w, x).numpy())
    with pytest.raises(TypeError, match="stop_gradient"):
        lf.grad(lambda x: lf.sum(floats(lf.quantize(x, "q8_0"))))(x)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: lf.quantize(lf.ones(256), "q4_k"), TypeError, "q4_k has no encoder"),
        (lambda: lf.quantize(lf.ones(32), "int8"), TypeError, "use cast"),
        (lambda: lf.quantize(lf.ones(33), "q4_0"), ValueError, "block of 32"),
        (lambda: lf.quantize(1.0, "q4_0"), TypeError, "expected an array"),
        (lambda: lf.cast(lf.ones(32), "q4_0"), TypeError, "quantize"),
        (lambda: lf.empty(32, "q4_0") + 1, TypeError, "cast"),
        (lambda: lf.matvec(lf.ones(4), lf.ones(4)), ValueError, "2 or more axes"),
        (lambda: lf.matvec(lf.ones((2, 4)), lf.ones(5)), ValueError, "cannot take"),
    ],
)
def test_a_mistake_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


@pytest.mark.parametrize("name", ["iq2_xs", "iq3_xxs"])
def test_a_grid_is_read_in_tiles_and_in_views(name, random):
    w, values = random_blocks(name, (37, 512), random)
    x = put(normal(random, 9, 512))
    for given in x, lf.quantize(x, lf.q8_0):
        assert_product(lf.linear(given, w), values, floats(given).numpy())
    assert_same_bits((floats(w)[::-2, 5::7] + 1).numpy(), values[::-2, 5::7] + 1)
    assert_same_bits(lf.max(floats(w), 0).numpy(), values.max(0))
