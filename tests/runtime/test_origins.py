"""In a trace, each tensor knows what it would be if its function ran unfused."""

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.arrays import interop
from lanefuse.runtime.arrays.foreign import NUMPY
from lanefuse.runtime.arrays.library import TENSORS

from ..support.rigs import require_module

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


@pytest.mark.parametrize(
    "expression",
    [
        "torch.stack(list(y.transpose(0, 1) for y in (x, x * 2)))",
        "x + torch.ones(3, dtype=x.dtype, device=x.device)",
        "lf.exp(x).transpose(0, 1).std(0).unsqueeze(0)",
        "lf.permute_dims(x, (0, 1)) + lf.reshape(x, (2, 3)) + lf.flip(x, ())",
        "lf.astype(x, lf.result_type(x, lf.float64)) * lf.finfo(x).bits",
        "lf.zeros_like(x) + lf.full_like(x, 2) + lf.broadcast_to(x[0], (2, 3))",
        "lf.take(lf.repeat(x, 2, 1), [5, 0], 1) + lf.unstack(x, axis=1)[0]",
        "lf.concat([lf.moveaxis(x, 0, 1), lf.sort(x).T], 1)",
        "lf.grad(lambda y: (y.transpose(0, 1)[0] ** 2).sum())(x)",
        "lf.fuse(lambda y: y.transpose(0, 1))(x).transpose(0, 1)",
    ],
)
def test_the_users_code_sees_torchs_attributes_and_lanefuses_sees_tensors(expression):
    torch = require_module("torch")
    members = {**vars(lf.Tensor)}
    function = eval(f"lambda x: {expression}", {"lf": lf, "torch": torch})
    x = torch.arange(6.0).reshape(2, 3)
    torch.testing.assert_close(lf.fuse(function)(x), function(x))
    assert vars(lf.Tensor) == members


def test_a_tensor_has_torchs_attributes_only_until_its_trace_ends():
    torch = require_module("torch")
    with lf.trace():
        y = lf.abs(torch.ones(2, 3))
        assert y.dtype is torch.float32
        z = y.transpose(0, 1)
    assert y.dtype is lf.float32 and not hasattr(y, "unsqueeze")
    assert y.transpose(0, 1).shape == (2, 3) and z.shape == (3, 2)
    double = lf.fuse(lambda x: x * 2)
    assert [double(y).sum().item() for _ in range(4)] == [12] * 4
    assert type(y) is lf.Tensor
