"""Random programs that change their state, each beside plain NumPy or torch."""

import pytest

import lanefuse as lf

from ..support.stateful import MODES, ROTATION, check_program

PARTS = 10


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


@pytest.mark.slow
@pytest.mark.parametrize("part", range(PARTS))
def test_many_more(part):
    for seed in range(part, 20_000, PARTS):
        check_program(seed, ROTATION[seed % len(ROTATION)])
