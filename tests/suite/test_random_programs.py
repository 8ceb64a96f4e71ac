"""One generator's programs, in every mode. tests/packages exports them."""

import math

import pytest

import lanefuse as lf

from ..support import rigs
from ..support.differential import MODES, check_program
from ..support.sweeps import sweep

ON_ANY_DEVICE = ["trace", "fuse", "dynamic"]
ON_THE_CPU = ["nested", "jit", "grad", "vjp", "second_order"]
WITH_TORCH = ["autograd", "torch_compile"]
# In parts, so that several processes can share the compiling.
PARTS = 10
each_part = pytest.mark.parametrize("part", sweep(range(PARTS), quick=range(2)))


def seeds(part, count):
    size = math.ceil(count / PARTS)
    return range(part * size, (part + 1) * size)


def check(seeds, modes, keeps_subnormals=True):
    applied = {
        mode for seed in seeds for mode in check_program(seed, modes, keeps_subnormals)
    }
    assert applied == {*modes}


@each_part
def test_values(rig, part):
    check(seeds(part, rig.random_programs), ON_ANY_DEVICE, rig.keeps_subnormals)


@each_part
def test_gradients(rig, part):
    modes = ON_THE_CPU if rig is rigs.RIGS["cpu"] else ["grad"]
    check(seeds(part, rig.random_programs / 4), modes, rig.keeps_subnormals)


@each_part
def test_under_torch(part):
    with lf.device_scope("cpu"):
        check(seeds(part, 50), WITH_TORCH)


@pytest.mark.slow
@each_part
def test_many_more(rig, part):
    if rig is rigs.RIGS["cpu"]:
        check(seeds(part, 20_000), [mode for mode in MODES if mode != "export"])
    else:
        check(seeds(part, 1000), [*ON_ANY_DEVICE, "grad"], rig.keeps_subnormals)
