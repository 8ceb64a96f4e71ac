"""In a trace, each tensor knows what it would be if its function ran unfused."""

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.arrays import interop
from lanefuse.runtime.arrays.foreign import NUMPY
from lanefuse.runtime.arrays.library import TENSORS

OUTSIDE = np.ones(3, np.float32)


def kind_of(value):
    if isinstance(value, np.generic) or interop.is_scalar(value):
        return NUMPY, True
    return interop.origin_of(value), False


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x,
        lambda x: x.T[1:].reshape(-1),
        lambda x: x + OUTSIDE,
        lambda x: lf.exp(OUTSIDE),
        lambda x: x + lf.arange(3),
        lambda x: lf.asarray(x),
        lambda x: lf.zeros_like(x),
        lambda x: lf.astype(x, lf.int8),
        lambda x: x.astype(np.int8).copy(),
        lambda x: lf.concat([x, x]),
        lambda x: lf.sum(x),
        lambda x: x[[1, 0]],
        lambda x: x[0, 0],
        lambda x: x[0, 0, ...],
        lambda x: x.sum(),
        lambda x: np.max(x) * 2,
        lambda x: x.sum() * lf.arange(3),
        lambda x: np.where(x[0, 0] > 0, x[0, 1], 2),
        lambda x: lf.fuse(lambda y: y + lf.arange(3))(x),
        lambda x: lf.grad(lambda y: (y * y).sum())(x),
    ],
)
def test_a_traced_value_is_of_the_kind_that_it_is_unfused(function):
    x, seen = np.ones((2, 3), np.float32), []
    lf.fuse(lambda x: seen.append(kind_of(function(x))) or x + 1)(x)
    assert seen[0] == kind_of(function(x))


def test_a_tensor_stands_for_nothing_once_its_trace_has_ended():
    with lf.trace():
        y = lf.exp(OUTSIDE)
        assert interop.origin_of(y) is NUMPY
    assert interop.origin_of(y) is TENSORS
    with lf.trace():
        z = y + 1
        assert interop.origin_of(z) is TENSORS
