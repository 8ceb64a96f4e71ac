"""Operands that would be taken for something else are refused."""

import collections
import fractions
import operator

import llm_ops
import numpy as np
import pytest

import lanefuse as lf


@pytest.mark.parametrize("name", ["eq", "ne", "lt", "add", "iadd", "mul", "matmul"])
@pytest.mark.parametrize(
    "other",
    [[1, 2, 0], (1, 2, 0), range(3), collections.deque([1]), fractions.Fraction(1)],
    ids=lambda other: type(other).__name__,
)
def test_an_operator_refuses_a_sequence_on_either_side(name, other):
    function, x = getattr(operator, name), lf.asarray([1, 2, 3])
    fused = lf.fuse(lambda x: function(x, other))
    for call in (
        lambda: function(x, other),
        lambda: function(other, x),
        lambda: fused(x),
    ):
        with pytest.raises(TypeError, match=f"not {type(other).__name__}; convert"):
            call()


def test_a_tensor_is_unequal_to_what_holds_no_numbers():
    assert lf.ones(3) not in (None, "auto", ...)


@pytest.mark.parametrize("dynamic", [False, True])
def test_a_value_for_each_row_may_not_add_rows(dynamic):
    loss = lf.fuse(lf.cross_entropy, dynamic=dynamic)
    for rows, labels in (4, 4), (5, 5), (4, 1), (4, ()):
        found = loss(np.zeros((rows, 8), np.float32), np.zeros(labels, int))
        np.testing.assert_allclose(found, np.full(rows, np.log(8)), 1e-6)
    for rows, labels in (4, (4, 1)), (1, (1, 1)), (1, 4):
        for function in loss, lf.cross_entropy:
            with pytest.raises(ValueError, match="label takes one value for each row"):
                function(np.zeros((rows, 8), np.float32), np.zeros(labels, int))


def test_a_packages_op_refuses_a_column_for_a_value_for_each_row():
    x = np.ones((4, 8), np.float32)
    with pytest.raises(ValueError, match=r"rstd .* must be \(4,\).* not \(4, 1\)"):
        llm_ops.group_norm(x, x[:, 0], x[:, :1], 1, 0)
