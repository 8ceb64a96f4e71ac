"""Gradients on every backend, against the CPU's in float64."""

import numpy as np
import pytest

import lanefuse as lf

from ..support.running import put

LABELS = np.int32([3, 0, 3, 1])


def written(x, w):
    y = x * 1
    y[1:] += lf.sin(y[:-1]) * w
    return y


FUNCTIONS = {
    "norms": lambda x, w: lf.silu(lf.layernorm(lf.rms_norm(x + 1, w), w, w)),
    "rows": lambda x, w: lf.softmax(x * w) * lf.max(x, 0) + lf.gelu(x),
    "loss": lambda x, w: lf.cross_entropy(x * w, lf.asarray(LABELS, device=x.device)),
    "moves": lambda x, w: lf.cumsum(x[lf.asarray(LABELS, device=x.device)]) @ w,
    "writes": written,
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_gradients_match_float64(device, name, random):
    gradient = lf.grad(lambda *it: lf.sin(FUNCTIONS[name](*it)).sum(), (0, 1))
    x, w = random.normal(size=(4, 37)).astype("f"), random.normal(size=37).astype("f")
    got = gradient(put(x), put(w))
    with lf.device_scope("cpu"):
        expected = gradient(x.astype(float), w.astype(float))
    for ours, theirs in zip(got, expected, strict=True):
        assert (ours.device, ours.dtype) == (put(x).device, lf.float32)
        np.testing.assert_allclose(ours.numpy(), theirs, 0, 1e-4 * np.abs(theirs).max())


def test_narrow_floats_get_gradients_of_their_own_type(device):
    x = lf.asarray([0.5, 1.0, 2.0], lf.bfloat16)
    got = lf.grad(lambda x: (x * x).sum())(x)
    assert got.dtype is lf.bfloat16 and got.tolist() == [1, 2, 4]
