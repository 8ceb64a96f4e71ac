"""A plan that is reused for other sizes must be the one that planning afresh gives."""

import random

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.execution import program
from lanefuse.runtime.planner import refitting
from lanefuse.runtime.planner.plan import plan

from ..support.oracle import assert_same_bits


def updated(x, y):
    x += y
    return lf.softmax(x, 0)


def split(x, y):
    return x - x.mean(-1, keepdims=True), lf.exp(y), x.sum(0, keepdims=True) * 2


REUSED = [
    lambda x, y: (x * y + x) * 0.5 - y / 3,
    lambda x, y: lf.rms_norm(x + y) * lf.softmax(y),
    lambda x, y: x[::-1] - x + y[..., :1],
    lambda x, y: lf.where(lf.arange(x.shape[-1]) > 1, x, y),
    updated,
    split,
]
PLANNED_AFRESH = [
    lambda x, y: (h := x + y)[::-1] * h,
    lambda x, y: lf.concat([x, x * 2], axis=-1) + y.sum(),
    lambda x, y: (x + y).sum(-1) * 2,
    lambda x, y: lf.take(x, lf.zeros(3, lf.int32), axis=0) + y[..., :1].sum(),
]


def draw(chance, shape):
    """In any order in memory, with gaps, or backwards."""
    order = chance.sample(range(len(shape)), len(shape))
    steps = [chance.choice([1, 1, 1, 2, -1]) for _ in shape]
    sizes = [shape[axis] * abs(steps[axis]) for axis in order]
    values = np.random.default_rng(0).random(sizes, np.float32)
    return values.transpose(np.argsort(order))[
        tuple(slice(None, None, each) for each in steps)
    ]


@pytest.fixture
def reuses(monkeypatch):
    """For each plan that a call asks for, whether it was reused. Each is also checked."""
    found = []

    def checked(graph, dialect_of, _):
        found.append(True)
        made = refitting.refitted_plan(graph, dialect_of, afresh)
        assert made == plan(graph, dialect_of)
        return made

    def afresh(*arguments):
        found[-1] = False
        return plan(*arguments)

    lf.empty_cache()
    monkeypatch.setattr(program, "refitted_plan", checked)
    return found


@pytest.mark.thorough
@pytest.mark.parametrize("function", REUSED + PLANNED_AFRESH)
def test_any_sizes_and_strides_get_the_plan_of_their_own_graph(function, reuses):
    chance, fused = random.Random(0), lf.fuse(function)
    for _ in range(60):
        shape = [
            chance.choice([1, 2, 2, 3, 5, 5, 40]) for _ in range(chance.choice([2, 3]))
        ]
        other = [
            chance.choice([1, size, size]) for size in shape[chance.choice([0, 1]) :]
        ]
        x, y = draw(chance, shape), draw(chance, other)
        expected = function(lf.asarray(x.copy()), lf.asarray(y))
        actual = fused(x, y)
        pairs = (
            zip(actual, expected, strict=True)
            if isinstance(actual, tuple)
            else [(actual, expected)]
        )
        for ours, theirs in pairs:
            assert_same_bits(ours, theirs.numpy())
    assert any(reuses)


@pytest.mark.parametrize("function", REUSED + PLANNED_AFRESH)
def test_a_plan_is_reused_unless_a_written_value_has_two_views(function, reuses):
    fused = lf.fuse(function)
    for shape in (4, 6), (9, 50):
        fused(*np.ones((2, *shape), np.float32))
    assert reuses == [False, function in REUSED]


def test_an_empty_shape_does_not_take_the_plan_of_a_full_one(reuses):
    fused = lf.fuse(lambda x: x + 1)
    assert [fused(np.ones(size)).tolist() for size in (2, 0, 3)] == [
        [2, 2],
        [],
        [2] * 3,
    ]
    assert reuses == [False, False, True]
