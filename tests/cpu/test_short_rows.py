"""Short axes take other routes through the CPU backend, and must give the same bits."""

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.cpu import backend, division, emitter, loading, tiles
from lanefuse.runtime.backends.devices import backend_for

from ..support.oracle import assert_same_bits, cast
from ..support.running import Counting

RANDOM = np.random.default_rng(0)
LENGTHS = 2, 3, 4, 5, 8, 9, 15, 17, 31, 32

# Of a matrix, a row and a column.
FUNCTIONS = {
    "lanes": lambda x, g, c: (x * g + c, x > g),
    "norm": lambda x, g, c: lf.layernorm(x + c, g, g),
    "totals": lambda x, g, c: (
        x.sum(-1),
        (x * g).max(-1),
        x.argmin(-1),
        (x > 0).any(-1),
    ),
    "scan": lambda x, g, c: lf.cumsum(x * c, -1),
    "in place": lambda x, g, c: x.__imul__(lf.softmax(x) + g),
    "planes": lambda x, g, c: (x * g).T.clone(),
    "pairs": lambda x, g, c: lf.sqrt(((x[:, None] - x[:70]) ** 2).sum(-1)).sum(-1),
    "columns": lambda x, g, c: x - (x * c).mean(0),
}


@pytest.fixture
def plainly(monkeypatch):
    """Calls a function with a vector to each row."""

    def call(function, *args):
        with monkeypatch.context() as patch:
            patch.setattr(emitter, "unroll", lambda *_: None)
            patch.setattr(tiles, "choose", lambda *_: None)
            lf.empty_cache()
            made = function(*args)
        lf.empty_cache()
        return made

    return call


def listed(results):
    return results if type(results) is tuple else [results]


def arguments(rows, length, dtype, pitch=0):
    wide, g, c = (
        cast(RANDOM.normal(size=it) * 9, dtype)
        for it in ((rows, length + pitch), length, (rows, 1))
    )
    return wide[:, :length], g, c


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("dtype", [lf.float32, lf.bfloat16, lf.float64])
def test_the_bits_are_those_of_a_vector_to_each_row(device, plainly, name, dtype):
    if device != "cpu":
        pytest.skip("these routes are the CPU's")
    lengths = LENGTHS if dtype is lf.float32 else (3, 9)
    cases = [
        arguments(*it, dtype, pitch)
        for n in lengths
        for *it, pitch in ((1, n, 0), (83, n, 0), (35, n, 3))
    ]

    def run_all():
        fused = lf.fuse(FUNCTIONS[name])
        return [listed(fused(x.base.copy()[:, : g.size], g, c)) for x, g, c in cases]

    for actual, expected in zip(run_all(), plainly(run_all), strict=True):
        for pair in zip(actual, expected, strict=True):
            assert_same_bits(*pair)


@pytest.mark.parametrize("length", [3, 5, 24])
def test_rows_may_bypass_the_caches_on_any_thread(monkeypatch, length):
    x, g, c = arguments(1003, length, lf.float32)
    functions = [FUNCTIONS[name] for name in ("lanes", "norm")]
    expected = [lf.fuse(each)(x, g, c) for each in functions]
    monkeypatch.setattr(backend, "last_cache_bytes", lambda: 0)
    monkeypatch.setattr(division, "CLAIM_WORK", 64)
    lf.empty_cache()
    for function, wanted in zip(functions, expected, strict=True):
        assert_same_bits(listed(lf.fuse(function)(x, g, c))[0], listed(wanted)[0])
    lf.empty_cache()


@pytest.mark.parametrize("channels", [2, 3, 4])
@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.float32, np.float64, bool])
def test_channels_move_between_first_and_last(channels, dtype):
    image = RANDOM.integers(0, 2 if dtype is bool else 200, (7, 45, channels)).astype(
        dtype
    )
    planes = lf.asarray(image).transpose(2, 0, 1).clone()
    np.testing.assert_array_equal(planes, image.transpose(2, 0, 1), strict=True)
    np.testing.assert_array_equal(planes.transpose(1, 2, 0).clone(), image, strict=True)
    for channel in range(channels):
        np.testing.assert_array_equal(
            lf.asarray(image)[..., channel].clone(), image[..., channel]
        )


def test_there_are_five_classes_of_length():
    lf.empty_cache()
    with Counting() as counted:
        for length in range(2, 200):
            lf.rms_norm(*arguments(40, length, lf.float32)[:2])
    assert counted.compiles == 5


@pytest.mark.parametrize(
    "function",
    [
        lambda x: lf.gelu(x) * lf.sin(x * 1e3),
        lf.softmax,
        lambda x: lf.cumsum(lf.exp(x), -1),
        lambda x: lf.exp(x).sum(0),
    ],
)
@pytest.mark.parametrize("shape", [(5, 333), (2, 40_003), (50, 13)])
def test_a_hot_kernel_is_compiled_once_more_with_the_same_bits(
    monkeypatch, function, shape
):
    x, fused = RANDOM.normal(size=shape).astype(np.float32), lf.fuse(function)
    monkeypatch.setattr(loading, "HOT_ELEMENTS", 4 * x.size)
    lf.empty_cache()
    first, before = fused(x), lf.cache_stats()
    for _ in range(12):
        assert_same_bits(fused(x), first)
    after = lf.cache_stats()
    assert (after.tunings - before.tunings, after.compiles) == (1, before.compiles)
    lf.empty_cache()


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x.sum(0),
        lambda x: x - x.mean(0),
        lambda x: lf.cumsum(x, 0),
        lambda x: x.argmax(0),
    ],
)
@pytest.mark.parametrize("shape", [(40, 37), (150, 64)])
def test_a_hot_kernel_along_an_outer_axis_keeps_its_bits(
    rig, monkeypatch, function, shape
):
    x, fused = RANDOM.normal(size=shape).astype(np.float32), lf.fuse(function)
    lf.empty_cache()
    first, before = fused(x), lf.cache_stats().tunings
    monkeypatch.setattr(loading, "HOT_ELEMENTS", 1)
    lf.empty_cache()
    assert_same_bits(fused(x), first)
    masks_freely = backend_for("cpu").emitter.target.masks_freely
    assert masks_freely or lf.cache_stats().tunings == before + 1
    lf.empty_cache()
