"""Products, convolutions and pools in a package, with their sizes left open."""

import itertools

import product_ops
import pytest

import lanefuse as lf

from ..support.blocks import random_blocks
from ..support.packages.package import BACKENDS
from ..support.sweeps import sweep

pytestmark = pytest.mark.usefixtures("own_products")
everywhere = pytest.mark.parametrize("backend", BACKENDS, indirect=True)


@everywhere
def test_an_mlp_serves_every_size(export, normal):
    def mlp(x, up, down):
        return x + lf.gelu(lf.rms_norm(x) @ up) @ down

    package = export(mlp, normal(8, 16), normal(16, 24), normal(24, 16))
    for m, k, n in (
        (0, 3, 2),
        (1, 1, 1),
        (1, 40, 300),
        (67, 5, 3),
        (13, 17, 0),
        (9, 70, 65),
    ):
        package.check(normal(m, k), normal(k, n), normal(n, k))
    package.check(normal(20, 9).T, normal(7, 20).T, normal(14, 20)[::-2])


def test_large_products_are_shared_in_blocks(export, normal):
    package = export(lf.linear, normal(8, 16), normal(24, 16), normal(24))
    for m, k, n in (800, 1300, 70), (1, 700, 2000), (130, 300, 900):
        package.check(normal(m, k), normal(n, k), normal(n))


@everywhere
@pytest.mark.parametrize("dynamic", sweep([False, True], quick=[False]))
def test_a_convolution_and_a_pool(export, normal, dynamic):
    def stem(x, w, bias):
        return lf.max_pool2d(lf.relu(lf.conv2d(x, w, bias, 2, 1)), 3, 2)

    example = normal(2, 3, 12, 14), normal(5, 3, 3, 3), normal(5)
    package = export(stem, *example, dynamic=dynamic)
    package.check(*example)
    for batch, side in itertools.product((1, 3) * dynamic, (5, 21)):
        package.check(normal(batch, 4, side, 9), normal(18, 4, 3, 3), normal(18))


def test_a_users_spec_and_its_gradient(export, normal):
    gradient = lf.grad(lambda *given: product_ops.linear_gelu(*given).sum(), (0, 1))
    package = export(gradient, normal(8, 16), normal(24, 16), normal(24))
    for m, k, n in (8, 16, 24), (1, 3, 70), (33, 300, 2):
        package.check(normal(m, k), normal(n, k), normal(n))


@everywhere
@pytest.mark.thorough
def test_blocks_on_both_sides(export, normal):
    def layer(x, w):
        return lf.linear(lf.quantize(x, "q8_0"), w)

    package = export(layer, normal(5, 64), lf.quantize(normal(9, 64), "q4_0"))
    for m, k, n in (5, 64, 9), (1, 32, 33), (19, 320, 2):
        package.check(normal(m, k), lf.quantize(normal(n, k), "q4_0"))


@pytest.mark.parametrize("backend", BACKENDS, indirect=True)
@pytest.mark.thorough
def test_each_kernel_holds_its_grid(export, normal, random):
    def layer(w, x):
        return lf.matvec(w, lf.quantize(x, "q8_0"))

    w, _ = random_blocks("iq3_xxs", (5, 256), random)
    w = w.to("cpu")
    export(layer, w, normal(256), dynamic=False).check(w, normal(256))
