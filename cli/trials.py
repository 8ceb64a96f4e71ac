"""The inputs that `lanefuse check` tries."""

import functools
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lanefuse.generated.model import Op, Parameter
from lanefuse.runtime.core.dtypes import DType, float32
from lanefuse.runtime.core.host import HostArray, convert

from . import accuracy

ROUNDS = 8
SAMPLES = 1 << 15
ROW_LENGTHS = (1, 3, 64, 203, 1000, 4096, 8191, 40000)
SWEEP_STEP = 1 << 18

# Makes each parameter's values: an array, or a number.
Batch = Callable[[], list[Any]]


def is_unary(op: Op) -> bool:
    required = [each for each in op.parameters if each.default is None]
    return len(required) == 1 and not op.reduces and "float" in op.accepts


def every_float32(op: Op) -> list[Batch]:
    """The other operands keep their defaults."""
    defaults = [each.default for each in op.parameters[1:]]
    low_bits = np.arange(SWEEP_STEP, dtype=np.uint32)

    def batch(start: int) -> list[Any]:
        return [(low_bits + np.uint32(start)).view(np.float32), *defaults]

    return [functools.partial(batch, start) for start in range(0, 1 << 32, SWEEP_STEP)]


def samples(op: Op, dtype: DType) -> list[Batch]:
    random = np.random.default_rng(0)
    batches = [
        _drawn(op, dtype, length, random)
        for length in (ROW_LENGTHS if op.reduces else [SAMPLES] * ROUNDS)
    ]
    if dtype is float32 and not op.reduces:
        batches += _special(op)
    return [each.copy for each in batches]


def _drawn(op: Op, dtype: DType, length: int, random: np.random.Generator) -> list[Any]:
    def draw(parameter: Parameter, shape: tuple[int, ...]) -> HostArray:
        values = accuracy.sample(parameter, shape, float32, random)
        if op.reduces and not parameter.domain:
            values = np.asarray(random.standard_normal(shape)) * 3
        elif parameter.domain and not op.reduces:
            # Evenly spread values never come near zero, where errors like to hide.
            shrunk = values * 2.0 ** -random.integers(0, 40, shape)
            values = np.where(
                accuracy.is_in_domain(parameter, shrunk) & (random.random(shape) < 0.3),
                shrunk,
                values,
            )
        return convert(
            values > 0 if parameter.is_condition or dtype.kind == "bool" else values,
            dtype,
        )

    shape = (max(SAMPLES // length, 1), length)
    return [
        draw(each, ()).item() if each.is_scalar else draw(each, shape)
        for each in op.parameters
    ]


def _special(op: Op) -> Iterator[list[Any]]:
    """Special values and the domains' ends: every combination, for up to three inputs."""
    choices = []
    for each in op.parameters:
        values = [
            *accuracy.SPECIALS,
            *(each.domain[:2] if each.domain else ()),
            *filter(None, [each.default]),
        ]
        choices.append(
            [
                value
                for value in accuracy.cast(values, float32)
                if accuracy.is_in_domain(each, value)
            ]
            or [np.nan]
        )
    inputs = sum(not each.is_scalar for each in op.parameters)
    grid = list(
        np.array([*itertools.product(*choices[: min(inputs, 3)])], np.float32).T.copy()
    )
    grid += [np.resize(each, len(grid[0])) for each in choices[3:inputs]]
    for turn in range(max(map(len, choices[inputs:]), default=1)):
        yield [*grid, *(float(each[turn % len(each)]) for each in choices[inputs:])]
