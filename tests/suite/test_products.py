"""Contractions: their values at any size and layout, their bits, and what fuses with them."""

import itertools

import llm_ops
import numpy as np
import product_ops
import product_ops.ops
import pytest

import lanefuse as lf
from lanefuse.cli import named_axes, trials
from lanefuse.cli.subjects import Subject
from lanefuse.generated.ops import OPS

from ..support.oracle import assert_same_bits, cast
from ..support.running import Counting, each_thread_count, every_way, handle_of, put
from ..support.sampling import require_lane

PACKAGES = OPS, product_ops.ops.OPS, llm_ops.ops.OPS
NAMED = [op for ops in PACKAGES for op in ops.values() if op.axes]


pytestmark = pytest.mark.usefixtures("own_products")


def whole(random, *shape, dtype="float32"):
    """Small whole numbers add exactly in any order."""
    return random.integers(-3, 4, shape).astype(dtype)


def normal(random, *shape):
    return random.standard_normal(shape, np.float32)


def in_order(a, b):
    """The documented order, with each fused multiply-add rounded once through float64."""
    total = None
    for start in range(0, a.shape[1], 256):
        chunk = np.zeros((len(a), b.shape[1]), np.float32)
        for k in range(start, min(start + 256, a.shape[1])):
            chunk = (np.outer(a[:, k].astype(float), b[k]) + chunk).astype(np.float32)
        total = chunk if total is None else total + chunk
    return total


@pytest.mark.parametrize("op", NAMED, ids=repr)
def test_op_is_within_its_stated_accuracy(device, op, random):
    attrs = tuple(attr.choices[-1] for attr in op.attrs)
    subject, count = Subject.of(op, attrs, lf.float32, device), 0
    for _ in range(4):
        call = named_axes.draw(op, attrs, (0, 1, 2, 3, 5, 5, 7, 17), random)
        if subject.takes(operands := trials.drawn(op, lf.float32, call, random)):
            actual = subject.results(operands)
            exact = subject.expected(operands, actual)
            for found in subject.judged(operands, actual, exact):
                assert not found.misses, found.worst_miss.text
                count += found.count
    assert count


@pytest.mark.parametrize(
    "flips", [*itertools.product((False, True), repeat=2)], ids=str
)
def test_sizes_beside_the_edges_of_tiles(device, flips, random):
    for m, k, n in (7, 5, 9), (1, 257, 65), (67, 17, 1), (13, 300, 129), (5, 0, 3):
        a, b = whole(random, m, k), whole(random, k, n)
        ours = [
            put(x.T.copy()).T if flip else put(x)
            for x, flip in zip((a, b), flips, strict=True)
        ]
        np.testing.assert_array_equal((ours[0] @ ours[1]).numpy(), a @ b, strict=True)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_several_blocks_of_rows_columns_and_depth(dtype, random):
    a, b = whole(random, 790, 1300, dtype=dtype), whole(random, 1300, 850, dtype=dtype)
    for _ in each_thread_count():
        np.testing.assert_array_equal(lf.matmul(a, b), a @ b, strict=True)


def test_axes_that_do_not_merge(device, random):
    a, b = whole(random, 3, 9, 7, 40), whole(random, 40, 11, 2)
    actual = every_way(lambda a, b: a[::-1, 1::2, :, ::2] @ b[::2, ::-1, 0], a, b)
    np.testing.assert_array_equal(actual, a[::-1, 1::2, :, ::2] @ b[::2, ::-1, 0])


@pytest.mark.parametrize("dtype", ["float64", "float16", "bfloat16", "int8", "uint64"])
def test_each_dtype_is_widened_and_rounded_once(rig, device, dtype, random):
    require_lane(rig, dtype := getattr(lf, dtype))
    a, b = (random.integers(0, 9, shape) for shape in ((9, 40), (40, 21)))
    actual = put(cast(a, dtype)) @ put(cast(b, dtype))
    assert_same_bits(actual.numpy(), cast(a @ b, dtype))


def test_the_order_is_the_documented_one(random):
    if "fma" not in lf.runtime.backends.devices.dialect_for("cpu").features:
        pytest.skip("this processor has no fused multiply-add")
    # With so few bits, float64 holds each product and sum exactly.
    a, b = (np.round(normal(random, *x) * 2**14) for x in ((5, 700), (700, 19)))
    assert_same_bits(lf.matmul(a, b), in_order(a, b))


def test_no_other_row_layout_or_neighbour_changes_a_bit(device, random):
    x, w = normal(random, 14, 300), normal(random, 35, 300)
    expected = every_way(lf.linear, x, w)
    x, w = put(x), put(w)
    assert_same_bits(lf.linear(x[3], w).numpy(), expected[3])
    assert_same_bits(lf.linear(x[3:5], w[7:8]).numpy(), expected[3:5, 7:8])
    assert_same_bits((x.T.clone().T @ w.T.clone()).numpy(), expected)
    assert_same_bits((w @ x.T).numpy().T, expected)


def test_a_tiny_product_has_the_bits_of_a_tile(device, random):
    x, w = normal(random, 50, 3), normal(random, 3, 3)
    handle, tiny = handle_of(lambda x, w: lf.relu(x @ w), put(x), put(w))
    assert (handle.launch_count, handle.fusion_name) == (1, "elementwise")
    wide = put(np.pad(x, [(0, 0), (0, 9)])) @ put(np.pad(w, [(0, 9), (0, 0)]))
    assert_same_bits(tiny.numpy(), lf.relu(wide).numpy())


def test_threads_change_no_bit(random):
    a, b = normal(random, 130, 600), normal(random, 600, 200)
    first, *others = (lf.matmul(a, b) for _ in each_thread_count())
    for other in others:
        assert_same_bits(other, first)


def test_a_long_sum_does_not_stall():
    ones = np.ones((2, (1 << 24) + 512), np.float32)
    assert lf.linear(ones, ones).tolist() == [[ones.shape[1]] * 2] * 2


FUSED = {
    "an epilogue": lambda x, w, y: (y + lf.gelu(x @ w.T + w[:, 0])).astype(lf.float16),
    "a split into heads": lambda x, w, y: (x @ w.T).reshape(9, 2, 10).transpose(1, 0, 2)
    * 2,
    "a transposed result": lambda x, w, y: (x @ w.T).T + y.T,
    "two products": lambda x, w, y: lf.silu(x @ w.T) * (x @ w[::-1].T),
    "a mask of positions": lambda x, w, y: lf.where(
        lf.arange(20, dtype=lf.int32) < 7, x @ w.T, y
    ),
    "a write in place": lambda x, w, y: y.__iadd__(x @ w.T),
}


@pytest.mark.parametrize("function", FUSED.values(), ids=FUSED)
def test_what_follows_a_product_is_in_its_kernel(device, function, random):
    inputs = normal(random, 9, 12), normal(random, 20, 12), normal(random, 9, 20)
    every_way(function, *inputs)
    handle, _ = handle_of(function, *map(put, inputs))
    assert (handle.launch_count, handle.fusion_name) == (1, "contraction")


def test_a_widening_cast_is_done_in_packing(device, random):
    x, w = normal(random, 9, 12), normal(random, 20, 12).astype(np.float16)

    def function(x, w):
        return x @ w.astype(lf.float32).T

    every_way(function, x, w)
    assert handle_of(function, put(x), put(w))[0].launch_count == 1


def test_a_cast_is_not_moved_past_a_write(device, random):
    def function(x, w):
        wide = w.astype(lf.float32)
        w[...] = 0
        return x @ wide

    x, w = whole(random, 5, 8), whole(random, 8, 6, dtype="float16")
    np.testing.assert_array_equal(every_way(function, x, w), x @ w.astype(np.float32))


@pytest.mark.parametrize(
    "name", ["distances", "min_plus", "gated_linear", "kernel_sum", "resize"]
)
def test_a_spec_stores_no_intermediate_whole(name, random):
    x, y = normal(random, 300, 8), normal(random, 200, 8)
    arguments = {
        "min_plus": (x, y.T),
        "gated_linear": (x, y, y),
        "kernel_sum": (x, y, y[:, 0]),
        "resize": (x, 500, 40),
    }.get(name, (x, y))
    text = lf.fuse(getattr(product_ops, name)).explain(*arguments)
    assert text.startswith("1 launch, 0 intermediate"), text


def test_a_new_size_compiles_nothing(device):
    lf.linear(lf.ones((20, 30)), lf.ones((40, 30)))
    with Counting() as counted:
        for m, k, n in (21, 5, 48), (2, 300, 17):
            lf.linear(
                lf.asarray(np.ones((m, k), "f")), lf.asarray(np.ones((n, k), "f"))
            )
    assert counted.compiles <= 1  # a copy to the device may have needed one


def test_dynamic_sizes_share_one_trace(random):
    traces = []

    @lf.fuse(dynamic=True)
    def layer(x, w, b):
        traces.append(0)
        return lf.relu(lf.linear(x, w, b))

    for m, k, n in (9, 12, 20), (70, 300, 33), (400, 1100, 90), (8, 7, 6):
        x, w, b = whole(random, m, k), whole(random, n, k), whole(random, n)
        np.testing.assert_array_equal(layer(x, w, b), np.maximum(x @ w.T + b, 0))
    assert len(traces) == 1


@pytest.mark.parametrize("kind", ["q8_0", "q4_0", "q4_k", "q6_k", "q5_1"])
@pytest.mark.parametrize("are_both", [False, True])
def test_linear_takes_blocks(device, kind, are_both, random):
    dtype = getattr(lf, kind)
    data = random.integers(
        16, 48, 19 * 512 // dtype.block_size * dtype.block_bytes, np.uint8
    )
    w, x = lf.from_bytes(data, (19, 512), dtype), put(normal(random, 2, 4, 512))
    x = lf.quantize(x, "q8_0") if are_both else x
    wide_x, wide_w = (y.astype(lf.float32).numpy().astype(float) for y in (x, w))
    handle, actual = handle_of(lf.linear, x, w)
    assert handle.launch_count == 1 + are_both
    error = np.abs(actual.numpy() - wide_x @ wide_w.T)
    assert (error <= 1e-5 * np.abs(wide_x) @ np.abs(wide_w).T).all()


def test_gradients_are_contractions(device, random):
    x, w, g = whole(random, 2, 9, 12), whole(random, 20, 12), whole(random, 2, 9, 20)

    def gradients(x, w, g):
        return lf.vjp(lf.linear, x, w)[1](g)

    for_x, for_w = lf.fuse(gradients)(*map(put, (x, w, g)))
    np.testing.assert_array_equal(for_x.numpy(), g @ w)
    np.testing.assert_array_equal(for_w.numpy(), np.einsum("bmn,bmk->nk", g, x))
    text = lf.fuse(gradients).explain(*map(put, (x, w, g)))
    assert text.startswith("2 launches") and text.count(". contraction") == 2, text


def test_blocks_pass_a_gradient_to_the_other_operand(device, random):
    w, x = lf.quantize(put(normal(random, 9, 64)), "q4_0"), put(normal(random, 5, 64))
    expected = np.tile(w.astype(lf.float32).numpy().sum(0), (5, 1))
    for product in lf.linear, lambda x, w: lf.matvec(w, x):
        actual = lf.grad(lambda x, product=product: product(x, w).sum())(x)
        np.testing.assert_allclose(actual.numpy(), expected, 1e-5, 1e-5)


def test_matvec_multiplies_once_under_a_gradient(random):
    w, x = lf.quantize(put(normal(random, 9, 64)), "q4_0"), put(normal(random, 64))
    forward = lf.fuse(lambda x: lf.vjp(lambda x: lf.matvec(w, x), x)[0])
    assert "row_dot" not in forward.explain(x)
    assert_same_bits(forward(x).numpy(), lf.matvec(w, x).numpy())


def test_the_numpy_fallback_agrees(without_kernels, random):
    x, w = whole(random, 2, 4, 6, 7), whole(random, 6, 2, 3, 3)
    assert (
        lf.conv2d(x, w, padding=1, groups=2)[1, 4, 0, 0]
        == (x[1, 2:, :2, :2] * w[4, :, 1:, 1:]).sum()
    )
    blocks = lf.quantize(put(normal(random, 3, 64)), "q8_0")
    wide = blocks.astype(lf.float32).numpy()
    for x in blocks, wide:
        np.testing.assert_allclose(
            lf.linear(x, blocks).numpy(), wide @ wide.T, 1e-5, 1e-5
        )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda x: lf.linear(x, x.T), "the axis k is 6 in x and 4 in w"),
        (lambda x: lf.linear(x, x, x[0]), "the axis n is 4 in w and 6 in bias"),
        (lambda x: lf.linear(x, x[0]), r"too few axes for w\[..., n, k\]"),
        (
            lambda x: product_ops.pool_mean(x, 7, 1),
            r"requires size\(s\) >= width, but size\(s\) is 6, width is 7",
        ),
        (lambda x: product_ops.pool_mean(x, 2, 0), "requires stride >= 1"),
        (
            lambda x: product_ops.min_plus(x[:, :0], x[:0]),
            "no value along an empty axis",
        ),
    ],
)
def test_a_bad_call_names_its_axes(call, message):
    with pytest.raises(ValueError, match=message):
        call(np.ones((4, 6), np.float32))
