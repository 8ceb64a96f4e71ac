"""What is one launch, what is split, and what compiles."""

import dataclasses

import numpy as np
import pytest

import lanefuse as lf
from benchmarks import patterns
from lanefuse.generated import link
from lanefuse.generated.ops import OPS

from ..support.oracle import assert_same_bits
from ..support.running import Counting, every_way, handle_of, put

FUNCTIONS = patterns.Functions.of(lf)
FUSION_NAMES = [*["elementwise"] * 4, "layernorm-modulate", "row", "residual-rmsnorm"]


@pytest.mark.parametrize("dtype", patterns.DTYPES)
@pytest.mark.parametrize(
    ("name", "fusion_name"), [*zip(patterns.PATTERNS, FUSION_NAMES, strict=True)]
)
def test_each_pattern_is_one_launch_with_no_intermediate(
    device, name, fusion_name, dtype
):
    pattern = patterns.PATTERNS[name]
    function, inputs = pattern.build(FUNCTIONS), pattern.inputs((6, 200), dtype)
    results = every_way(function, *inputs)
    results = results if isinstance(results, list) else [results]
    patterns.check(pattern, inputs, results, dtype)

    arguments = [each if isinstance(each, float) else put(each) for each in inputs]
    with Counting() as counted:
        handle, _ = handle_of(function, *arguments)
    assert (handle.launch_count, handle.fusion_name, counted.allocations) == (
        1,
        fusion_name,
        len(results),
    )


def test_new_sizes_compile_a_bounded_set_of_variants(device):
    function = lf.fuse(lambda x, g: lf.silu(lf.rms_norm(x * 2, g)))
    sizes = [(rows, columns) for rows in (2, 7) for columns in range(520, 1024, 24)]
    function(lf.ones(sizes[0]), lf.ones(sizes[0][1]))
    arguments = [
        (put(np.ones(size, np.float32)), put(np.ones(size[1], np.float32)))
        for size in sizes
    ]
    with Counting() as counted:
        for each in arguments:
            np.testing.assert_allclose(function(*each).numpy(), 0.7310586, 1e-5)
    assert counted.compiles == 0


def test_a_changing_number_is_used_and_compiles_once(device):
    lf.empty_cache()
    function, x = lf.fuse(lambda x, limit: lf.clamp(x, hi=limit)), put([0.0, 9.0])
    with Counting() as counted:
        for limit in (1.0, 2.5, 1, np.float32(3), 0.0, -0.0, np.nan, np.inf):
            expected = (
                [np.nan] * 2 if np.isnan(limit) else [min(limit, 0.0), min(limit, 9)]
            )
            assert_same_bits(function(x, limit).numpy(), np.float32(expected))
            assert_same_bits(lf.clamp(x, hi=limit).numpy(), np.float32(expected))
    assert counted.compiles == 1


@pytest.mark.parametrize(
    ("function", "launches", "reason"),
    [
        (lambda x, g: (y := x * 2)[::-1] + y, 2, "different view"),
        (lambda x, g: (x + 1, g + 1), 2, "differ in shape"),
        (lambda x, g: x * lf.softmax(g), 2, "softmax and the next kernel differ"),
        (lambda x, g: lf.softmax(lf.softmax(x).T), 2, "different view"),
        (lambda x, g: x * lf.exp(g * 2 + 1), 1, ""),
        (lambda x, g: (x + g).T, 1, ""),
        (lambda x, g: (x + 1, lf.softmax(x), x * g), 1, ""),
    ],
)
def test_splits_are_counted_and_explained(device, function, launches, reason, random):
    inputs = random.standard_normal((4, 6), np.float32), random.standard_normal(
        6, np.float32
    )
    every_way(function, *inputs)
    handle, _ = handle_of(function, *map(put, inputs))
    assert handle.launch_count == launches
    assert reason in handle.explain() and ("split:" in handle.explain()) == bool(reason)


def test_an_op_with_no_kernel_runs_through_numpy_between_those_that_have(device):
    formless = dataclasses.replace(OPS["sigmoid"], formulas={}, eager=np.cbrt)

    def function(x):
        return link.apply(formless, (x * 2,), (), None) + 1

    x = np.linspace(0, 1, 37, dtype=np.float32)
    assert_same_bits(every_way(function, x), np.cbrt(x * 2) + 1)
    assert "NumPy fallback" in lf.fuse(function).explain(put(x))


def test_float64_is_computed_or_refused_before_anything_is_written(rig):
    @lf.fuse
    def function(x, wide):
        x += 1
        return wide / 3

    x, wide = lf.zeros(1), lf.ones(1).astype(lf.float64)
    if rig.has_float64:
        assert function(x, wide).item() == 1 / 3
    else:
        with pytest.raises(TypeError, match="has no float64 arithmetic"):
            function(x, wide)
    assert x.item() == rig.has_float64


def test_long_traces_and_many_inputs_are_split_as_needed(device):
    def function(*inputs):
        total = inputs[0]
        for each in inputs * 3:
            total = total + each
        return total

    inputs = [put(np.full(5, number, np.float32)) for number in range(150)]
    handle, total = handle_of(function, *inputs)
    assert total.numpy().tolist() == [3 * sum(range(150))] * 5
    assert 1 < handle.launch_count < 100


def test_many_unrelated_updates_are_launched_apart_on_the_cpu(device):
    @lf.fuse
    def update(pairs, row):
        for a, b in pairs:
            a += lf.softmax(b * row) if a is pairs[0][0] else b * row

    pairs, row = [
        (lf.zeros((2, 40)), lf.full((2, 40), 1.0 * at)) for at in range(12)
    ], lf.ones(40)
    update(pairs, row)
    expected = [1 / 40, *range(1, 12)]
    assert [each.numpy()[1, 5] for each, _ in pairs] == pytest.approx(expected)
    assert update.explain(pairs, row).startswith("12 launches") == (device == "cpu")


@pytest.mark.parametrize(("writes", "buffers"), [(False, 2), (True, 3)])
def test_a_cheap_value_is_computed_in_each_kernel_that_reads_it(
    device, random, writes, buffers
):
    def function(x, row):
        centred = x - row
        spread = (centred * centred).sum(-1, keepdims=True).sum(0)
        if writes:
            x[::-1] = spread
        return centred / spread

    x, row = random.normal(size=(6, 40)).astype(np.float32), lf.ones(40)
    fused = lf.fuse(function)
    assert_same_bits(fused(put(x), row).numpy(), function(put(x), row).numpy())
    assert f", {buffers} intermediate" in fused.explain(put(x), row)
