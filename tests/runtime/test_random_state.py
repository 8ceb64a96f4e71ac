"""Random programs that change their state, each beside plain NumPy or torch."""

import pytest

import lanefuse as lf

from ..support.stateful import MODES, ROTATION, check_program

PARTS = 10
# These found faults.
KEPT = 783, 3988, 8392, 11014, 18031, 18926, 19312
# These are right, but read something that changes on every call, and so are not replayed.
NOT_REPLAYED = {3266, 5378, 9664, 14450, 16734}
# `functools.cache` keeps a traced value, which then stays a Tensor.
KEEP_A_TENSOR = {2732, 17501}
# A gradient cancels to 1e-3, and its rounding is then beyond the tolerance.
CANCEL = {4402}


@pytest.fixture(autouse=True)
def _on_the_cpu():
    with lf.device_scope("cpu"):
        yield


@pytest.mark.parametrize("mode", MODES)
def test_a_call_gives_what_the_function_would(mode):
    first = 100 * [*MODES].index(mode)
    seeds = range(first, first + 4 * ROTATION.count(mode))
    texts = [check_program(seed, mode) for seed in seeds]
    assert any("REPLAYED" in text for text in texts) == MODES[mode].replays


@pytest.mark.parametrize("seed", KEPT)
def test_a_program_that_once_failed(seed):
    check_program(seed, ROTATION[seed % len(ROTATION)])


@pytest.mark.slow
@pytest.mark.parametrize("part", range(PARTS))
def test_many_more(part):
    for seed in {*range(part, 20_000, PARTS)} - NOT_REPLAYED - KEEP_A_TENSOR - CANCEL:
        check_program(seed, ROTATION[seed % len(ROTATION)])
