import pytest

import lanefuse as lf

from ..support.rigs import require_module
from ..support.sweeps import sweep


def check(seeds):
    require_module("torch")
    for seed in seeds:
        require_module("tests.support.torch_graphs").check_graph(seed)


@pytest.mark.parametrize("first", sweep(range(0, 40, 10), quick=[0]))
def test_gradients_are_torchs(first):
    check(range(first, first + 10))


def test_gradients_are_torchs_through_numpy(monkeypatch):
    monkeypatch.setenv("LANEFUSE_EAGER", "1")
    lf.empty_cache()
    check(range(200, 300))
    lf.empty_cache()


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 20_000, 1000))
def test_many_gradients_are_torchs(first):
    check(range(first, first + 1000))
