"""Reads and writes through masks and arrays of indices."""

import numpy as np
import pytest

import lanefuse as lf
from tests.jit.test_fusion import launches
from tests.support.sameness import assert_same, defined

pytestmark = pytest.mark.usefixtures("all_traced")


def arguments(seed):
    """A table, two arrays of indices into it that repeat, and a value for each."""
    rng = np.random.default_rng(seed)
    i, j = rng.integers(-6, 6, 40), rng.integers(0, 5, 40, np.int32)
    return rng.uniform(-1, 1, (6, 5)), i, j, rng.uniform(-1, 1, 40)


def program(body):
    lines = "\n    ".join(body.split("; "))
    return defined(f"def f(x, i, j, v):\n    y = None\n    {lines}\n    return y, v")


FUSED = [
    "x[i, j] = v * 2",
    "x[i, j] = 3",
    "x[i, j] += v",
    "x[i] = v[:, None]",
    "x[:, j] = v",
    "x[i[:4, None], j[:3]] = v[:3]",
    "x[[0, 2]] = x[[2, 0]]",
    "y = x[i, 0] - x[-1, j] + x[..., None][i, 1:3, :].max((1, 2))",
    "x[i, 2] = v",
    "np.add.at(x, (..., j), v)",
    "x.T[j, i] = x[i, j] + 1",
    "y = x * 2; y[i, j] = v; y += 1",
    "x[i, j] = v; x[j, j] = -v; x *= 2",
    "y = np.zeros((6, 5), np.float32); y[i, j] = v",
    "np.add.at(x, (i, j), v)",
    "np.maximum.at(x, i, v[:, None])",
    "y = np.zeros(5, np.int32); np.add.at(y, j, 1)",
    "y = np.bincount(j, minlength=7)",
    "y = np.bincount(i % 6, v * v, 6) + 1",
    "v = v[v > 0]",
    "m = v > 0; v = v[m] * 2; y = i[m] + j[m]",
    "y = x[x > 0] + 1",
    "y = x.T[x.T > 0] + 1",
    "m = x[:, 0] > x[:, 0].min(); y = x[m] * 2",
    "m = x[0] > x[0].min(); y = x[:, m] * 2",
    "m = v > 0; x[i[m], j[m]] = v[m]",
    "m = v > 0; v[m] = np.cumsum(i[m])",
    "m = v > 0; y = v[m]; m[:5] = True; y = y, v[m]",
    "m = v > 0; y = v[m].max() - v[m].size",
]


@pytest.mark.parametrize("body", FUSED)
def test_it_is_fused_and_follows_its_arrays(body):
    jitted = lf.jit(function := program(body))
    for seed in range(5):
        assert_same(function, lambda: arguments(seed), jitted=jitted)  # noqa: B023
    told = jitted.explain(*arguments(0))
    assert told.endswith("No stops."), told


@pytest.mark.parametrize("body", FUSED)
@pytest.mark.parametrize("which, bad", [(1, 6), (1, -7), (2, 5), (2, -1), (2, 99)])
def test_a_bad_index_leaves_what_numpy_leaves(body, which, bad):
    def spoilt():
        made = arguments(0)
        made[which][[1, 20]] = bad
        return made

    jitted = lf.jit(function := program(body))
    for make in (lambda: arguments(0), spoilt, spoilt, lambda: arguments(1)):
        assert_same(function, make, jitted=jitted)


@pytest.mark.parametrize(
    "body",
    [
        "x[i, j] = v[:7]",
        "x[i, j] = v[None, None]",
        "x[i, j] = v * 1j",
        "x[x > -2] = v[None, :30]",
        "x[i.reshape(8, 5).T] = v.reshape(8, 5).T[..., None]",
        "x[i.astype(np.uint64), j] = v",
        "x[i * 1.0] = 0",
        "x[:0, j + 9] = 0",
        "i[j] = 1.5",
        "j[j] = 2**40",
        "y = np.broadcast_to(v, (2, 40)); y[0, j] = 1",
        "y = np.ones(5, np.float32); np.add.at(y, j, 0.1)",
        "y = np.ones(5, np.int8); np.add.at(y, j, 300)",
        "np.add.at(i, j, v)",
        "y = np.bincount(j)",
        "y = np.bincount(j, minlength=2)",
        "y = np.bincount(j, v[:5], 9)",
        "y = np.bincount(v, minlength=9)",
        "y = np.bincount(v > 0, j, minlength=2)",
        "y = v[v > 2] + 1",
        "y = v[v == v.max()] + v",
        "y = v[(v > 0)[:5]] + 1",
        "m = v > 0; w = m[:9]; w[...] = True; y = v[m] + 1",
    ],
)
def test_odd_cases_are_numpys(body):
    jitted = lf.jit(function := program(body))
    for seed in range(4):
        assert_same(function, lambda: arguments(seed), jitted=jitted)  # noqa: B023


PARTS = "i", "k", "m", "[0, 2]", "1", "-1", "i[0]", ":", "1:", "::-1", "None", "..."


def mixed_keys(count):
    random = np.random.default_rng(0)
    return [
        ", ".join(random.choice(PARTS, random.integers(2, 5))) for _ in range(count)
    ]


@pytest.mark.parametrize("key", mixed_keys(40))
@pytest.mark.parametrize("order", "CF")
def test_arrays_mix_with_numbers_and_slices(key, order):
    def make():
        x = np.arange(81.0).reshape(3, 3, 3, 3).copy(order)
        return x, np.array([2, -3]), np.array([[1], [0]]), np.array([True, False, True])

    for line in (
        f"y = x[{key}]",
        f"x[{key}] = x[{key}] * 2",
        f"np.add.at(x, np.s_[{key}], 1)",
    ):
        function = defined(f"def f(x, i, k, m):\n    y = 0\n    {line}\n    return y")
        assert_same(function, make)


def test_a_mask_that_its_loop_writes_is_read_at_each_step():
    def thin(x, alive):
        for step in range(30):
            kept = x[alive]
            x[0] = kept.max()
            alive[step] = False
        return kept

    assert_same(thin, lambda: (np.arange(40.0)[::-1].copy(), np.arange(40) % 3 > 0))


def test_a_count_that_outgrows_its_minlength_is_guessed_only_once():
    jitted = lf.jit(program("y = np.bincount(j + 1, minlength=2)"))
    counts = [launches(jitted, *arguments(0)) for _ in range(5)]
    assert counts[-1] == 1  # of the sum alone
