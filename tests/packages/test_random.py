"""Random programs, under AddressSanitizer and between guard pages."""

import functools
import random

import pytest

import lanefuse as lf

from ..support import graphs, programs
from ..support.packages.calls import Call
from ..support.packages.package import as_passed

QUICK = {"cpu": 6, "aarch64": 1, "cuda": 2, "vulkan": 1, "metal": 1}
CASES = [
    pytest.param(backend, seed, marks=[pytest.mark.slow] * (seed >= count))
    for backend, count in QUICK.items()
    for seed in range(25 * count)
]


def arguments(program):
    """In NumPy, each with memory of its own."""
    with lf.device_scope("cpu"):
        count = len(graphs.arguments(program))
        return [graphs.arguments(program)[at].numpy() for at in range(count)]


@pytest.mark.thorough
@pytest.mark.parametrize(("backend", "seed"), CASES, indirect=["backend"])
def test_a_random_program(export, backend, seed):
    program = programs.random_program(random.Random(seed))
    function = graphs.function_of(program)
    package = export(function, *arguments(program), dynamic=seed % 3 == 0)
    for variation, is_at_end in enumerate([True, False]):
        check = functools.partial(package.check, has_allocator=1, is_at_end=is_at_end)
        check(*arguments(program.varied(variation)))
        check(*(each.copy("CF"[variation]) for each in arguments(program)))

    # Arguments that overlap are refused only if one is written.
    if lf.default_device() == "cpu":
        overlapping = as_passed(graphs.arguments(program))
        results, _ = package.in_python(overlapping)
        outcome = package.run(Call.of(overlapping + results))
        if outcome.code:
            assert "is written, and overlaps" in outcome.message
            assert {"store", "update"} & {step.kind for step in program.steps}
        else:
            package.check(*as_passed(graphs.arguments(program)))
