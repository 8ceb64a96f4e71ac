"""Views, concat, arange and take, alone and inside the kernels that models need."""

import numpy as np
import pytest

import lanefuse as lf

from ..support.oracle import assert_same_bits, cast
from ..support.running import MODES, Counting, every_way, handle_of, put


def in_one_launch(function, *inputs):
    """The results, once they are seen to need no other memory."""
    arguments = [put(each) if hasattr(each, "shape") else each for each in inputs]
    explained = handle_of(function, *arguments)[0].explain()
    assert explained.startswith("1 launch, 0 intermediate"), explained
    return every_way(function, *inputs)


@pytest.mark.parametrize(
    "function",
    [
        lambda xp, x: x[1:, ::2].T * xp.broadcast_to(x[0, :5], (4, 5)),
        lambda xp, x: xp.permute_dims(xp.reshape(x, (2, 3, 8)), (2, 0, 1)) + 1,
        lambda xp, x: (x * 2)[::-1] + x,
        lambda xp, x: (x + x[0]).T[1:] * 3,
        lambda xp, x: (x * x).reshape(4, 12) - 1,
        lambda xp, x: (y := x + 1)[:, ::2] * y[:, 1::2],
        lambda xp, x: xp.broadcast_to(x[0] * 2, (6, 8)) + x,
        lambda xp, x: xp.stack([x + 1, x * 2], -1).reshape(6, 16),
        lambda xp, x: xp.concat([x, -x, x * x]) + 1,
    ],
)
def test_views_of_inputs_and_results_cost_no_copy(device, function, random):
    x = random.standard_normal((6, 8), np.float32)
    assert_same_bits(in_one_launch(lambda x: function(lf, x), x), function(np, x))


def rotary_by_halves(xp, x, cos, sin):
    a, b, cos, sin = x[..., :32], x[..., 32:], cos[:, :32], sin[:, :32]
    return xp.concat([a * cos - b * sin, b * cos + a * sin], axis=-1)


def rotary_by_rotation(xp, x, cos, sin):
    x = x * x
    return x * cos + xp.concat([-x[..., 32:], x[..., :32]], axis=-1) * sin


@pytest.mark.parametrize("dtype", [lf.float32, lf.bfloat16], ids=str)
@pytest.mark.parametrize("rotary", [rotary_by_halves, rotary_by_rotation])
def test_rotary_embedding_is_one_launch(device, rotary, dtype, random):
    inputs = [
        cast(random.standard_normal(shape), dtype)
        for shape in [(3, 5, 64), (5, 64), (5, 64)]
    ]
    expected = cast(rotary(np, *inputs), dtype)
    assert_same_bits(in_one_launch(lambda *args: rotary(lf, *args), *inputs), expected)

    def in_place(x, *tables):
        x[...] = rotary(lf, x, *tables)
        return x

    assert_same_bits(in_one_launch(in_place, *inputs), expected)


def test_a_scaled_causal_softmax_is_one_launch_whatever_the_position(device, random):
    def weights(scores):
        queries, keys = scores.shape[-2:]
        query_at = lf.arange(keys - queries, keys, dtype=lf.int32)[:, None]
        is_seen = lf.arange(keys, dtype=lf.int32) <= query_at
        return lf.softmax(lf.where(is_seen, scores * 0.125, -np.inf))

    scores = random.standard_normal((2, 5, 37), np.float32)
    expected = np.exp(scores * 0.125) * np.tri(5, 37, 32)
    np.testing.assert_allclose(
        in_one_launch(weights, scores), expected / expected.sum(-1, keepdims=True), 1e-5
    )
    longer = put(np.ones((2, 3, 90), np.float32))
    with Counting() as counted:
        assert lf.fuse(weights)(longer).numpy()[0, 0, -3:].tolist() == [
            np.float32(1 / 88),
            0,
            0,
        ]
    assert counted.compiles == 0


def test_an_adam_step_is_one_launch_and_one_compile(device, random):
    def adam(xp, p, m, v, g, rate):
        m *= 0.9
        m += 0.1 * g
        v[...] = 0.999 * v + 0.001 * g**2
        p -= rate * m / (xp.sqrt(v) + 1e-8)

    expected = [*np.abs(random.standard_normal((4, 5, 41), np.float32))]
    state, step = [*map(put, expected)], lf.fuse(lambda *args: adam(lf, *args))
    assert step.explain(*state, 0.5).startswith("1 launch, 0 intermediate")
    lf.empty_cache()
    with Counting() as counted:
        for rate in (0.1, 0.5, 2.0, 0.03):
            step(*state, rate)
            adam(np, *expected, rate)
    assert (counted.compiles, counted.allocations) == (1, 0)
    for actual, exact in zip(state, expected, strict=True):
        assert_same_bits(actual.numpy(), exact)


@pytest.mark.parametrize("axis", [0, -1, None])
def test_concat_promotes_and_takes_unequal_pieces(device, axis):
    a, b = np.int8([[1, 2], [3, 4]]), np.full((2, 2), 0.5, np.float32)

    def function(xp, a, b):
        return (
            xp.concat(
                [a, b[:0] if axis == 0 else b[:, :0], b[:1] if axis == 0 else b[:, :1]],
                axis=axis,
            )
            * 2
        )

    assert_same_bits(
        every_way(lambda *args: function(lf, *args), a, b), function(np, a, b)
    )


@pytest.mark.parametrize(
    ("arguments", "dtype"),
    [
        ((37,), None),
        ((5, -40, -3), lf.int32),
        ((2**40, 2**40 + 3), None),
        ((3, 3), None),
        ((-2, 7.5, 0.25), None),
        ((300,), lf.bfloat16),
    ],
)
def test_arange(device, arguments, dtype):
    expected = np.arange(*arguments)
    expected = cast(
        expected, dtype or (lf.float32 if expected.dtype == float else lf.int64)
    )
    assert_same_bits(lf.arange(*arguments, dtype=dtype).numpy(), expected)
    assert_same_bits(
        lf.fuse(lambda: lf.arange(*arguments, dtype=dtype)[::-1] * 1)().numpy(),
        expected[::-1].copy(),
    )


@pytest.mark.parametrize("dtype", [lf.int8, lf.int32, lf.int64], ids=str)
@pytest.mark.parametrize("axis", [0, 1, 2])
def test_take_matches_numpy(device, axis, dtype, random):
    table = random.standard_normal((7, 7, 21), np.float32)[::-1]
    indices = cast(random.integers(-7, 7, (2, 19)), dtype)
    taken = every_way(
        lambda table, at: lf.take(table[::-1], at, axis), table[::-1], indices
    )
    assert_same_bits(taken, np.take(table, indices, axis))


def test_take_fuses_with_the_ops_on_its_indices_and_its_rows(device, random):
    table, ids = random.standard_normal((50, 100), np.float32), np.int32([[3, 48, 0]])
    normed = in_one_launch(
        lambda table, ids: lf.rms_norm(lf.take(table, ids + 1, axis=0)), table, ids
    )
    assert_same_bits(normed, lf.rms_norm(put(table[ids + 1])).numpy())
    total = in_one_launch(
        lambda table, ids: lf.take(table, ids, axis=0).max(0), table, ids[0]
    )
    assert_same_bits(total, table[ids[0]].max(0))


def test_take_sees_writes_in_program_order(device):
    def function(x, order):
        x *= 2
        x[...] = lf.take(x, order)
        return x + 1

    assert every_way(function, np.float32([1, 2, 3]), np.int32([2, 0, 1])).tolist() == [
        7,
        3,
        5,
    ]


def test_take_moves_rows_of_blocks_and_takes_lists(device):
    table = lf.from_bytes(bytes(range(54)), (3, 32), lf.q4_0)
    assert lf.take(table, [2, 0], 0).tobytes() == bytes([*range(36, 54), *range(18)])
    assert lf.take(table, [], 0).shape == (0, 32)
    assert lf.take(lf.arange(5) > 2, 3).item() is True


@pytest.mark.parametrize("run", MODES)
@pytest.mark.parametrize("axis", [0, 1])
def test_a_bad_index_is_an_error_once(device, run, axis):
    table = lf.ones((5, 5))
    for bad in (5, -6, 2**31 - 1, -(2**31)):
        indices = put(np.int32([*[0] * 20, bad]))
        with pytest.raises(IndexError, match="out of range"):
            run(lambda table, at: lf.take(table, at, axis) + 1, table, indices).numpy()
    assert lf.take(table, indices[:20], axis).sum().item() == 100


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda x: lf.concat([x, x.T]),
            ValueError,
            r"concat: shapes \(2, 3\) and \(3, 2\)",
        ),
        (lambda x: lf.concat([]), ValueError, "at least one"),
        (lambda x: lf.stack([x, x[0]]), ValueError, "one shape"),
        (lambda x: lf.take(x, [0]), ValueError, "axis=0 takes rows"),
        (lambda x: lf.take(x, x, 0), TypeError, "must be integers"),
        (lambda x: lf.take(x[:0], [0], 0), IndexError, "is empty"),
        (lambda x: lf.broadcast_to(x, (3,)), ValueError, "does not broadcast"),
        (
            lambda x: lf.store(lf.broadcast_to(x, (2, 2, 3)), 1),
            ValueError,
            "broadcast view",
        ),
        (lambda x: lf.arange(0, 5, 0), ValueError, "cannot count"),
        (lambda x: lf.arange(300, dtype=lf.int8), OverflowError, "does not fit"),
    ],
)
def test_bad_input(device, call, error, message):
    with pytest.raises(error, match=message):
        call(lf.ones((2, 3)))


def test_a_widened_integer_keeps_its_sign_beside_a_constant(device):
    x = np.int32([1, -1, -(2**31)])
    assert every_way(lambda x: lf.relu(x.astype(lf.int64)), x).tolist() == [1, 0, 0]
