"""Division and roots are exact even where the driver's own are as bad as Vulkan allows."""

import re

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends.devices import backend_for
from lanefuse.runtime.backends.vulkan import shaders

from ..support.oracle import assert_same_bits
from ..support.running import put

GUESS = re.compile(r"(int \w+ = int\((?:sqrt\(|float\(\w+\) / )[^;]*);")
EDGES = np.float32(
    [0, -0.0, 1, -1, 3, 1e-45, 1e-39, 2**-126, 3e38, np.inf, -np.inf, np.nan]
)


@pytest.fixture(params=[-6, 0, 6])
def sloppy_driver(device, request, monkeypatch):
    if "ieee" in backend_for(device).emitter.dialect.features:
        pytest.skip("this driver's own are exact")
    compile = shaders.find_compiler()

    def compile_sloppily(source):
        source, count = GUESS.subn(rf"\1 + {request.param};", source)
        assert count
        return compile(source)

    lf.empty_cache()
    monkeypatch.setattr(shaders, "find_compiler", lambda: compile_sloppily)
    yield
    lf.empty_cache()


def any_floats(random):
    return random.integers(0, 2**32, 200_000, np.uint32).view(np.float32)


def test_division(sloppy_driver, random):
    pairs = np.meshgrid(EDGES, EDGES)
    a, b = (np.append(any_floats(random), each) for each in pairs)
    with np.errstate(all="ignore"):
        assert_same_bits((put(a) / put(b)).numpy(), a / b)


def test_square_root(sloppy_driver, random):
    x = np.concatenate([any_floats(random), EDGES, np.float32(np.arange(4096) ** 2)])
    with np.errstate(all="ignore"):
        assert_same_bits(lf.sqrt(put(x)).numpy(), np.sqrt(x))
