"""A package gives the bits of the Python call, on each backend and at every size."""

import itertools

import ml_dtypes
import numpy as np
import pytest

import lanefuse as lf

from ..support.packages.calls import Call
from ..support.packages.package import BACKENDS, poisoned

everywhere = pytest.mark.parametrize("backend", BACKENDS, indirect=True)
# These take long to export, for reasons that no backend has a part in.
mostly_slow = pytest.mark.parametrize(
    "backend",
    [pytest.param(it, marks=[pytest.mark.slow] * (it != "cuda")) for it in BACKENDS],
    indirect=True,
)


@pytest.fixture
def lengths(backend):
    """Around each threshold of the planner's. An emulator takes fewer."""
    if backend.language == "llvm":
        return [*range(1, 10), 15, 16, 17, 31, 32, 33, 100, 1000, 4097, 70_001]
    return [1, 3, 33, 1000, 70_001]


@everywhere
def test_a_row_kernel_serves_every_size(export, normal, lengths):
    def gated_norm(x, gamma, eps):
        return lf.silu(lf.rms_norm(x, gamma, eps))

    package = export(gated_norm, normal(4, 64), normal(64), 1e-5)
    for rows, columns in itertools.product([0, 1, 2, 37], [0, *lengths]):
        if rows * columns < 200_000:
            package.check(normal(rows, columns), normal(columns), 0.25)


@pytest.mark.thorough
@everywhere
def test_reductions_along_each_axis(export, normal, lengths):
    def statistics(x):
        return (
            lf.sum(x, axis=0),
            lf.sum(x * x, axis=1),
            lf.sum(x),
            lf.softmax(x, axis=0),
        )

    package = export(statistics, normal(20, 30))
    for length, other in itertools.product(lengths, [1, 3]):
        package.check(normal(length, other))
        package.check(normal(other, length))
    for shape in (0, 5), (5, 0), (0, 0), (130, 70):
        package.check(normal(*shape))


@everywhere
@pytest.mark.thorough
def test_any_strides_and_broadcasts(export, normal):
    package = export(lambda a, b: lf.softmax(a * b + 1), normal(6, 40), normal(6, 40))
    big = normal(24, 100)
    views = big[:6, :40], big[:12:2, :80:2], big[5::-1, 39::-1], normal(40, 6).T
    for a, b in itertools.combinations(views, 2):
        package.check(a, b)
    package.check(views[0], np.broadcast_to(normal(40), (6, 40)))
    package.check(views[0], normal(1, 40))
    package.check(views[0], normal(6, 1))
    package.check(*views[:2], into=lambda it: poisoned(it.T).T)
    package.check(*views[:2], into=lambda it: poisoned(big)[::-4, 3:83:2])


@everywhere
@pytest.mark.thorough
def test_a_strided_example_still_serves_the_rest(export, normal):
    package = export(
        lambda a, b: lf.sum(a * b, axis=-1), normal(9, 70).T, normal(70, 20)[:, :9]
    )
    package.check(normal(33, 5).T, normal(5, 90)[:, :33])
    package.check(normal(5, 33), normal(5, 33))
    package.check(normal(33, 5).T, normal(5, 66)[:, ::2])


@mostly_slow
def test_writes_nested_arguments_and_integers(export, normal):
    def append(cache, rows, at):
        for each, row in zip(cache, rows.values(), strict=True):
            each[at] = row * 2
        return {"total": lf.sum(cache[0][: at + 1], axis=0)}

    def given(count, size, at):
        cache = [normal(count, size), normal(size, count).T]
        return cache, {"k": normal(size), "v": normal(size)}, at

    package = export(append, [normal(8, 16), normal(8, 16)], *given(8, 16, 3)[1:])
    for sizes in (8, 16, 0), (8, 16, 7), (40, 3, 17), (1, 1, 0), (5, 33, -2):
        package.check(*given(*sizes))


@mostly_slow
def test_gradients(export, normal):
    def loss(gamma, x):
        return lf.mean(lf.gelu(lf.rms_norm(x, gamma)) ** 2)

    package = export(
        lf.value_and_grad(loss, argnums=(0, 1)), normal(48), normal(10, 48)
    )
    for rows, columns in (10, 48), (1, 7), (300, 33), (7, 1), (1024, 8):
        package.check(normal(columns), normal(rows, columns))


@everywhere
def test_other_dtypes_and_captured_arrays(export, normal, random):
    table = normal(7)

    def mixed(half, whole, truth, pair):
        looked_up = lf.take(lf.asarray(table, device=whole.device), whole % 7)
        return lf.where(truth, half, 2) * 3, looked_up, whole > 3, pair * pair

    def given(count):
        half = normal(count, dtype=ml_dtypes.bfloat16)
        whole, pair = random.integers(0, 99, count), normal(count, 2).view(np.complex64)
        return half, whole, normal(count) > 0, pair

    package = export(mixed, *given(12))
    for count in 1, 12, 77:
        package.check(*given(count))
    package.check(*(each[::-2] for each in given(20)))


@pytest.mark.thorough
@everywhere
def test_blocks_pass_as_rows_of_bytes(export, normal):
    def product(weights, x):
        return lf.matvec(weights, vector := lf.quantize(x, lf.q8_0)), vector

    def given(rows, columns):
        return lf.quantize(
            lf.asarray(normal(rows, columns), device="cpu"), lf.q4_0
        ), normal(columns)

    package = export(product, *given(8, 128))
    for sizes in (8, 128), (1, 32), (5, 96), (33, 2080):
        package.check(*given(*sizes))


@everywhere
def test_an_index_out_of_range_is_reported(export, normal):
    table, fine = normal(10, 8), np.int32([9, 0, -1])
    package = export(lambda table, at: lf.take(table, at, axis=0), table, fine)
    package.check(table, fine)
    arrays = [table, np.int32([1, 10, 2]), normal(3, 8)]
    for has_flag in False, True:
        outcome = package.run(Call.of(arrays), has_flag=has_flag)
        assert outcome.message == "an index is out of range"
        package.check(table, fine)
    if lf.default_device() != "cpu":  # a caller who never asks is told by the next call
        assert not package.run(Call.of(arrays), checks=False).code
        outcome = package.run(Call.of([table, fine, normal(3, 8)]), checks=False)
        assert outcome.message == "an index is out of range"
        package.check(table, fine)


@everywhere
def test_a_result_may_be_an_argument(export, normal):
    package = export(lambda x: x[::-1] + lf.sum(x), normal(50))
    x = normal(500)
    package.check(x, into=lambda _: x)


@everywhere
def test_without_dynamic_the_sizes_are_built_in(export, normal):
    package = export(
        lambda x, scale: lf.softmax(x * scale), normal(5, 70), 3.0, dynamic=False
    )
    package.check(normal(5, 70), 3.0)
    package.check(normal(70, 5).T, 0.1)
    arrays = [normal(5, 71), 3.0, normal(5, 71)]
    assert "x must have the shape [5, 70]" in package.run(Call.of(arrays)).message


@pytest.mark.thorough
@everywhere
def test_a_masked_write(export, normal):
    def clipped(x):
        x[x < 0] = 0
        x[x[:, 0] > 1] = 1

    package = export(clipped, normal(6, 40))
    for shape in (1, 1), (6, 3), (5, 64), (3, 101):
        package.check(normal(*shape))


@pytest.mark.parametrize(
    "function",
    [
        lambda x: (lf.cumsum(x, -1), x.sum()),
        pytest.param(
            lambda x: lf.grad(lambda x: lf.prod(x, -1).sum())(x),
            marks=pytest.mark.thorough,
        ),
    ],
)
def test_a_scan_in_a_case_for_rows_of_one(export, normal, function):
    package = export(function, normal(4, 64))
    for shape in (3, 40), (1, 1), (5, 1), (2, 2), (2, 20000):
        package.check(normal(*shape))


@pytest.mark.parametrize("backend", ["cpu"], indirect=True)
def test_a_package_has_the_rules_of_its_example(export):
    def scaled(image, x, factor, shift):
        return image / 255, x * factor + shift

    image, x = np.uint8([1, 128, 255]), np.float16([0.1, 3, 1000])
    package = export(scaled, image, x, 0.1, 0.3)
    for factor in 0.1, -0.7, 1e-7, 0.0, 1e5:
        for shift in 0.3, -1e-6, 0.0:
            package.check(image, x, factor, shift)
