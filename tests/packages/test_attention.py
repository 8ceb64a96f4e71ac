"""Attention and recurrences in a package, with their sizes left open."""

import llm_ops
import numpy as np
import pytest

import lanefuse as lf

from ..support.packages.package import BACKENDS
from ..support.sweeps import sweep

everywhere = pytest.mark.parametrize("backend", BACKENDS, indirect=True)


@everywhere
def test_attention_serves_every_size(export, normal):
    def attend(q, k, v):
        return lf.attention(q, k, v, causal=True)

    def heads(queries, keys, size=8, count=2):
        return normal(count, queries, size), *normal(2, count, keys, size)

    package = export(attend, *heads(20, 30))
    for sizes in (
        (20, 30),
        (1, 300),
        (70, 3),
        (3, 2100, 4),
        (0, 5),
        (5, 0),
        (9, 9, 40, 1),
    ):
        package.check(*heads(*sizes))


@pytest.mark.parametrize("dynamic", sweep([False, True], quick=[False]))
@pytest.mark.thorough
def test_the_gradient_of_a_users_attention(export, normal, dynamic):
    gradient = lf.grad(lambda *x: (llm_ops.capped_attention(*x) ** 2).sum(), (0, 1, 2))
    package = export(gradient, *normal(3, 140, 8), dynamic=dynamic)
    for length in 140, *(3, 300) * dynamic:
        package.check(*normal(3, length, 8))


def mamba(normal, steps, channels, size):
    (x, delta), (b, c) = normal(2, steps, channels), normal(2, steps, size)
    a, start = -np.abs(normal(2, channels, size))
    return x, np.abs(delta), a, b, c, normal(channels), start


@everywhere
def test_a_scan_serves_every_size(export, normal):
    def scan(x, delta, a, b, c, skip, start):
        return tuple(llm_ops.selective_scan(x, delta, a, b, c, skip, start))

    package = export(scan, *mamba(normal, 9, 20, 8))
    for sizes in (9, 20, 8), (1, 70, 16), (40, 1, 1), (3, 5, 300):
        package.check(*mamba(normal, *sizes))


@everywhere
def test_a_step_that_reduces_serves_every_length(export, normal):
    def given(steps, size, width):
        return (
            *normal(2, steps, size) / size,
            normal(steps, width),
            *normal(2, steps) / 4,
        )

    package = export(llm_ops.gated_delta_net, *given(9, 8, 20))
    for sizes in (9, 8, 20), (70, 1, 3), (1, 40, 1):
        package.check(*given(*sizes))
    with pytest.raises(ValueError, match=r"size\(d\) must be from 1 to 256"):
        export(llm_ops.gated_delta_net, *given(9, 300, 20))


@pytest.mark.parametrize("dynamic", sweep([False, True], quick=[False]))
def test_the_gradient_of_a_carry(export, normal, dynamic):
    def loss(x, b, a):
        return (llm_ops.biquad(x, b, b, b, a, a) ** 2).sum()

    gradient = lf.grad(loss, (0, 1, 2))
    package = export(gradient, normal(9, 5), *normal(2, 5) / 8, dynamic=dynamic)
    for steps, channels in (9, 5), *[(300, 20), (1, 1)] * dynamic:
        package.check(normal(steps, channels), *normal(2, channels) / 8)
