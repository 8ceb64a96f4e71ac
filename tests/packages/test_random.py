"""Random programs and their gradients, under AddressSanitizer and between guard pages."""

import pytest

from ..support.differential import check_program

QUICK = {"cpu": 8, "aarch64": 1, "cuda": 2, "vulkan": 1, "metal": 1}
CASES = [
    pytest.param(backend, seed, marks=[pytest.mark.slow] * (seed >= count))
    for backend, count in QUICK.items()
    for seed in range(500 if backend == "cpu" else 25 * count)
]


@pytest.mark.thorough
@pytest.mark.parametrize(("backend", "seed"), CASES, indirect=["backend"])
def test_a_random_program(backend, seed):
    assert check_program(seed, ["export"], backend.language != "glsl", backend=backend)
