"""Values that are read through shifted views, and updates that read their neighbours."""

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.devices import backend_for

from ..support.oracle import assert_same_bits
from ..support.running import put


def box(a):
    rows = a[:-2] + a[1:-1] + a[2:]
    return rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]


def laplacian(u):
    return u[2:, 1:-1] + u[:-2, 1:-1] + u[1:-1, 2:] + u[1:-1, :-2] - 4 * u[1:-1, 1:-1]


@pytest.mark.parametrize(
    ("function", "launches"),
    [
        (box, 1),
        (lambda x: box(x * x), 1),
        (lambda x: np.diff(x * 3 + 1, 2), 1),
        (lambda x: laplacian(laplacian(laplacian(x))), 3),
        (lambda x: laplacian(x % 0.3), 2),
        (lambda x: (y := x * 2, y[1:] - y[:-1])[::-1], 2),
    ],
)
def test_only_a_cheap_value_is_computed_again(device, random, function, launches):
    x, fused = random.normal(size=(20, 37)).astype(np.float32), lf.fuse(function)
    made, expected = fused(put(x)), function(put(x))
    for pair in (
        zip(made, expected, strict=True) if type(made) is tuple else [(made, expected)]
    ):
        assert_same_bits(*(each.numpy() for each in pair))
    assert fused.explain(put(x)).startswith(f"{launches} launch")


def test_a_recomputed_value_is_of_its_inputs_as_they_were(device):
    def function(x):
        y = x * 2
        x += 1
        return y[1:] + y[:-1]

    assert lf.fuse(function)(
        put(np.arange(4.0, dtype=np.float32))
    ).numpy().tolist() == [2, 6, 10]


def diffuse(u):
    u[1:-1, 1:-1] += 0.125 * laplacian(u)


def far(u):
    u[40:] = u[:-40] * 0.5 + u[40:]


def mirrored(u):
    u += u[::-1] * 0.5


def flat(u):
    line = u.reshape(-1)
    line[1:-1] = line[2:] - line[:-2]


@pytest.mark.parametrize(
    ("update", "is_cut"),
    [(diffuse, True), (flat, True), (far, False), (mirrored, False)],
)
@pytest.mark.parametrize("rows", [100, 203])
def test_an_update_in_strips_is_numpys(monkeypatch, random, update, is_cut, rows):
    emitter = backend_for("cpu").emitter
    monkeypatch.setattr(emitter, "dialect", emitter.dialect._replace(strip_bytes=4096))
    lf.empty_cache()
    fused, u = lf.fuse(update), random.normal(size=(rows, 50))
    expected = u.copy()
    for _ in range(4):
        before = lf.cache_stats().hits
        fused(u)
        update(expected)
        assert_same_bits(u, expected)
    assert (lf.cache_stats().hits - before > 2) == is_cut
    lf.empty_cache()
