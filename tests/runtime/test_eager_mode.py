"""LANEFUSE_EAGER=1 runs everything through NumPy, under the same semantics."""

import numpy as np
import pytest

import lanefuse as lf

from ..support.oracle import wide
from ..support.running import Counting, every_way


def function(x, g):
    x += x[::-1]
    h = lf.where(x > 0, x, g).astype(lf.bfloat16) * 0.3
    return lf.layernorm(lf.gelu(h).T, None, 1).T, lf.softmax(x)


@pytest.mark.parametrize("name", ["q5_1", "q8_k", "mxfp4"])
def test_blocks_are_encoded_and_multiplied_as_by_the_kernels(request, random, name):
    def encoded_and_multiplied(x):
        w = lf.quantize(x, name)
        return w, lf.matvec(w, x[0]), lf.matvec(w, lf.quantize(x[0], "q8_0"))

    x = random.standard_normal((3, 256), np.float32)
    expected = every_way(encoded_and_multiplied, x)
    request.getfixturevalue("without_kernels")
    blocks, *products = every_way(encoded_and_multiplied, x)
    np.testing.assert_array_equal(blocks, expected[0])
    np.testing.assert_allclose(products, expected[1:], 0, 2**-22 * (x[0] @ x[0]))


def test_it_compiles_nothing_and_agrees_with_the_kernels(request, random):
    inputs = random.standard_normal((5, 37), np.float32), random.standard_normal(
        37, np.float32
    )
    expected = every_way(function, *inputs)
    request.getfixturevalue("without_kernels")
    with Counting() as counted:
        normed, weights = every_way(function, *inputs)
    assert counted.compiles == 0
    np.testing.assert_allclose(wide(normed), wide(expected[0]), 2**-7)
    np.testing.assert_allclose(weights, expected[1], 1e-6)
