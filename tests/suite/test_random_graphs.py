import math

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

import lanefuse as lf

from ..support import rigs
from ..support.graphs import check_program
from ..support.programs import random_program
from ..support.sweeps import sweep

# In parts, so that several processes can share the compiling.
PARTS = 15
each_part = pytest.mark.parametrize("part", sweep(range(PARTS), quick=range(5)))


def check_random_graphs(rig, part, count):
    @settings(max_examples=count)
    @given(st.randoms(use_true_random=True))
    def check(random):
        random.seed(random.getrandbits(64) + part)
        program = random_program(random)
        note([(buffer.shape, buffer.dtype) for buffer in program.buffers])
        note(
            "\n".join(
                map(str, [*program.aliases, "trace:", *program.steps, program.results])
            )
        )
        went_native.append(check_program(program, rig.keeps_subnormals))

    went_native = []
    check()
    assert any(went_native) == (lf.default_device() == "cpu")


@each_part
def test_fused_equals_op_by_op_and_both_match_numpy(rig, part):
    check_random_graphs(rig, part, math.ceil(rig.random_graphs / PARTS))


@pytest.mark.slow
@each_part
def test_many_more_graphs(rig, part):
    count = 20_000 if rig is rigs.RIGS["cpu"] else 1000
    check_random_graphs(rig, part, math.ceil(count / PARTS))
