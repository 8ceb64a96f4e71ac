"""Operands for any op, from what its spec says."""

import itertools

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.cli.accuracy import SPECIALS, sample
from lanefuse.generated import link
from lanefuse.generated.ops import OPS

from .oracle import assert_same_bits, cast
from .running import put

FLOAT64_SPECIALS = [709.5, -740.0, 1e-310, -5e-324, 1.7e308]
COLUMNS = 203  # whole vectors and a tail, at any width


def is_simple(op):
    """test_formats.py has the others, which take integers or give several results."""
    return op.is_plain and not any(each.is_integer for each in op.parameters)


def cases(keep=lambda op: True):
    return [
        pytest.param(op, attrs, id="-".join((op.name, *attrs)))
        for op in OPS.values()
        if op.accuracy and op.name != "store" and is_simple(op) and keep(op)
        for attrs in itertools.product(*(attr.choices for attr in op.attrs))
    ]


def require_lane(rig, dtype):
    if dtype is lf.float64 and not rig.has_float64:
        pytest.skip("this device has no float64 arithmetic")


def sample_operands(op, dtype, random, shape=(9, COLUMNS)):
    return [
        (
            float(sample(parameter, (), dtype.lane, random))
            if parameter.is_scalar
            else cast(sample(parameter, shape, dtype.lane, random), dtype)
        )
        for parameter in op.parameters
    ]


def special_operands(op, dtype):
    """Lists of operands, which together hold every combination of special values."""
    specials = SPECIALS + FLOAT64_SPECIALS * (dtype is lf.float64)
    inputs = sum(not parameter.is_scalar for parameter in op.parameters)
    grid = np.array([*itertools.product(specials, repeat=min(inputs, 3))])
    columns = [
        cast(np.resize(grid[:, each % 3], max(len(grid) + 5, COLUMNS)), dtype)
        for each in range(inputs)
    ]
    for scalar in specials if inputs < len(op.parameters) else [None]:
        yield [*columns, *[scalar] * (len(op.parameters) - inputs)]


def apply(op, operands, attrs=()):
    return link.apply(
        op,
        tuple(put(each) if isinstance(each, np.ndarray) else each for each in operands),
        attrs,
        None,
    )


def assert_rounds_once(op, operands, attrs, dtype):
    widened = [
        cast(each, lf.float32) if isinstance(each, np.ndarray) else each
        for each in operands
    ]
    expected = apply(op, widened, attrs).numpy()
    assert_same_bits(
        apply(op, operands, attrs).numpy(),
        expected if op.result not in (None, "real") else cast(expected, dtype),
    )
