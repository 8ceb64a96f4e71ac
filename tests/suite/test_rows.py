"""A row's result depends on that row alone, and stays accurate."""

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.generated import link
from lanefuse.generated.ops import OPS

from ..support.oracle import assert_accurate, assert_same_bits, cast
from ..support.running import every_way, handle_of, put

ROW_OPS = [lf.rms_norm, lf.layernorm, lf.softmax]


def assert_matches_oracle(function, x):
    op = OPS[function.__name__]
    assert_accurate(op, [x, *[None] * (len(op.parameters) - 1)], function(put(x)))


@pytest.mark.parametrize("function", ROW_OPS)
def test_rows_of_every_class_of_length(device, function, random):
    for columns in (
        *range(1, 20),
        31,
        32,
        33,
        63,
        64,
        65,
        127,
        257,
        1000,
        4095,
        4096,
        4097,
        8193,
        16384,
        16385,
        70001,
    ):
        assert_matches_oracle(
            function, random.standard_normal((2, columns), np.float32)
        )


@pytest.mark.parametrize("columns", [7, 96, 1000, 3000, 20011])
@pytest.mark.parametrize("function", ROW_OPS)
def test_a_row_gives_the_same_bits_wherever_it_is(device, function, columns, random):
    x = cast(cast(random.standard_normal((19, columns)), lf.bfloat16), lf.float32)
    expected = function(put(x)).numpy()
    assert_same_bits(function(put(x[4])).numpy(), expected[4])
    assert_same_bits(function(put(x.T.copy()).T).numpy(), expected)
    assert_same_bits(function(put(x[::-1, ::-1].copy())[::-1, ::-1]).numpy(), expected)
    assert_same_bits(
        function(put(np.pad(x, ((0, 0), (1, 2))))[:, 1:-2]).numpy(), expected
    )
    from_half = lf.fuse(lambda x: function(x.astype(lf.float32)))
    assert_same_bits(from_half(put(cast(x, lf.bfloat16))).numpy(), expected)
    assert_same_bits(from_half(put(cast(x.T.copy(), lf.bfloat16)).T).numpy(), expected)
    with_neighbours = lf.fuse(lambda x: (function(x), lf.softmax(lf.layernorm(x * 3))))
    assert_same_bits(with_neighbours(put(x))[0].numpy(), expected)


@pytest.mark.parametrize(("offset", "columns"), [(100, 32768), (5000, 768)])
def test_layernorm_beside_a_large_offset(device, offset, columns, random):
    x = np.float32(offset + 0.01 * random.standard_normal(columns))
    assert every_way(lf.layernorm, x).std() == pytest.approx(0.95, abs=0.01)
    assert_matches_oracle(lf.layernorm, x)


def test_layernorm_of_a_constant_row_is_zero(device):
    for value in (0.1, 1234.567, 1e10):
        np.testing.assert_allclose(
            lf.layernorm(lf.full(1001, value)).numpy(), 0, atol=1e-6
        )


@pytest.mark.parametrize("function", ROW_OPS)
def test_a_row_of_a_million_equal_terms(device, function):
    assert_matches_oracle(function, np.resize(np.float32([0.1, 0.7]), 1_000_001))


def test_half_precision_rows_do_not_overflow(device):
    assert_same_bits(every_way(lf.rms_norm, np.float16([300, 300])), np.float16([1, 1]))


def test_softmax_of_large_and_masked_values(device):
    assert_same_bits(
        every_way(lf.softmax, np.float32([1000, 1000, -np.inf])),
        np.float32([0.5, 0.5, 0]),
    )


@pytest.mark.parametrize("columns", [50, 17000])
def test_a_chain_of_row_ops_is_one_launch(device, columns, random):
    def chain(x, g):
        for _ in range(2):
            x = (
                lf.softmax(lf.layernorm(lf.silu(x), g) + lf.rms_norm(lf.tanh(x))) * 9
                + x
            )
        return x

    inputs = random.standard_normal((2, columns), np.float32), random.standard_normal(
        columns, np.float32
    )
    assert np.isfinite(every_way(chain, *inputs)).all()
    assert handle_of(chain, *map(put, inputs))[0].launch_count == 1


@pytest.mark.parametrize("columns", [50, 40000])
def test_a_row_kernel_may_overwrite_its_input(device, columns, random):
    x = random.standard_normal((2, columns), np.float32)
    assert_same_bits(
        every_way(lambda x: lf.store(x, lf.softmax(x)), x), lf.softmax(put(x)).numpy()
    )


def test_a_value_for_each_row_fuses_with_what_uses_it(device, random):
    def centre(x):
        mean = link.apply(OPS["row_mean"], (x,), (), None)
        return mean, x - 2 * mean

    x = random.standard_normal((5, 70), np.float32)
    mean, centred = every_way(centre, x)
    np.testing.assert_allclose(mean, x.mean(-1, keepdims=True), atol=1e-6)
    assert_same_bits(centred, x - 2 * mean)
    assert handle_of(centre, put(x))[0].launch_count == 1


def test_empty_rows_and_no_rows(device):
    assert lf.softmax(lf.empty((3, 0))).shape == (3, 0)
    assert lf.layernorm(lf.empty((0, 5))).shape == (0, 5)
    assert link.apply(
        OPS["row_sum"], (lf.empty((2, 0)),), (), None
    ).numpy().tolist() == [[0], [0]]


@pytest.mark.parametrize("columns", [2, 1000, 40000])
@pytest.mark.parametrize("size", [3e15, 1e18, 3e20, 1e30, 1e37])
@pytest.mark.parametrize("function", [lf.rms_norm, lf.layernorm, lf.std])
def test_statistics_whose_squares_overflow(device, function, size, columns, random):
    x = np.float32(size * random.uniform(3, 4, (3, columns)))
    x[1], x[2] = size, x[2] / size
    op = OPS[function.__name__]
    defaults = [each.default for each in op.parameters[1:]]
    result = every_way(lambda x: link.apply(op, (x, *defaults), (), None), x)
    assert np.isfinite(result).all()
    np.testing.assert_allclose(result, op.eager(np.float64(x), *defaults), 1e-5, 1e-6)


def test_the_largest_floats_have_norms(rig):
    for dtype in (np.float32, np.float64)[: 1 + rig.has_float64]:
        x = put(dtype([0.9, -0.9, 0.9, 0.9]) * np.finfo(dtype).max)
        third = 3**-0.5
        np.testing.assert_allclose(
            lf.layernorm(x), [third, -3 * third, third, third], 1e-5
        )
        # Its scale is subnormal unless the row is a little smaller.
        smaller = x if rig.keeps_subnormals else x / 8
        np.testing.assert_allclose(lf.rms_norm(smaller), [1, -1, 1, 1], 1e-5)
