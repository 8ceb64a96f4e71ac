"""The inputs that `lanefuse check` tries."""

import functools
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lanefuse.generated.model import Op, Parameter
from lanefuse.runtime.core.dtypes import DType, float32, float64, int64
from lanefuse.runtime.core.host import HostArray, convert
from lanefuse.runtime.core.layout import Shape

from . import accuracy, named_axes
from .named_axes import Drawn

ROUNDS = 8
# Of an op with named axes.
CALLS = 40
SAMPLES = 1 << 15
ROW_LENGTHS = (1, 3, 64, 203, 1000, 4096, 8191, 40000)
SWEEP_STEP = 1 << 18
# An emulator gets about one input in so many.
SLOW_SHARE = 8

# Makes each parameter's values: an array, a number, or None for a position.
Batch = Callable[[], list[Any]]


def is_lane_op(op: Op) -> bool:
    return op.is_plain and not op.reduces


def is_unary(op: Op) -> bool:
    required = [role.is_promoted for role in op.parameters if role.default is None]
    return is_lane_op(op) and required == [True] and "float" in op.accepts


def every_float32(op: Op) -> list[Batch]:
    """Batches with every float32 as the first operand. The others keep their defaults."""
    defaults = [role.default for role in op.parameters[1:]]
    low_bits = np.arange(SWEEP_STEP, dtype=np.uint32)

    def batch(start: int) -> list[Any]:
        return [(low_bits + np.uint32(start)).view(np.float32), *defaults]

    return [functools.partial(batch, start) for start in range(0, 1 << 32, SWEEP_STEP)]


def samples(op: Op, dtype: DType, attrs: tuple[str, ...], is_slow: bool) -> list[Batch]:
    random, share = np.random.default_rng(0), SLOW_SHARE if is_slow else 1
    count, terms = SAMPLES // share, named_axes.MAX_TERMS // share**2
    if op.axes:
        # Few calls must not all be empty.
        sizes = named_axes.EDGES[1:] if is_slow else named_axes.EDGES
        calls = (
            named_axes.draw(op, attrs, sizes, random, max_terms=terms)
            for _ in range(CALLS // share)
        )
        return [drawn(op, dtype, call, random).copy for call in calls]
    has_rows = not is_lane_op(op)
    lengths = [count] * (ROUNDS // share or 1)
    if has_rows:
        lengths = [*dict.fromkeys(row_length(op, attrs, x) for x in ROW_LENGTHS)]
    shapes = [(max(count // length, 1), length) for length in lengths]
    batches = [drawn(op, dtype, shape, random) for shape in shapes]
    takes_floats = all(role.is_promoted or role.is_condition for role in op.parameters)
    if takes_floats and not has_rows and dtype.category in ("float", "complex"):
        special = _special if dtype.category == "float" else special_complex
        batches += special(op, dtype)
    return [batch.copy for batch in batches]


def row_length(op: Op, attrs: tuple[str, ...], wanted: int) -> int:
    """The nearest length that meets a row op's conditions, a longer one first."""
    longer, shorter = range(wanted, wanted + ROW_LENGTHS[-1]), range(wanted, 0, -1)
    for length in itertools.chain(longer, shorter):
        if all(holds({"row_length": length}, *attrs) for holds in op.requires.values()):
            return length
    raise ValueError(f"no length that was tried meets {' and '.join(op.requires)}")


def drawn(
    op: Op, dtype: DType, shape: Shape | Drawn, random: np.random.Generator
) -> list[Any]:
    """Operands whose pieces broadcast to a shape, or that suit an op's named axes."""
    rows, length = (0, shape.shortest) if isinstance(shape, Drawn) else shape

    def floats(parameter: Parameter, shape: Shape) -> HostArray:
        if not (parameter.domain or is_lane_op(op)):
            return np.asarray(random.standard_normal(shape)) * 3
        lane = dtype.real if dtype.real is float64 else float32
        values = accuracy.sample(parameter, shape, lane, random)
        if parameter.domain and not (op.reduces or op.axes):
            # Evenly spread values never come near zero, where errors like to hide.
            shrunk = values * 2.0 ** -random.integers(0, 40, shape)
            is_inside = accuracy.is_in_domain(parameter, shrunk)
            values = np.where(is_inside & (random.random(shape) < 0.3), shrunk, values)
        return values

    def draw(parameter: Parameter, shape: Shape) -> HostArray:
        if parameter.is_integer:
            # One for each row, or along named axes, is an index. Any other may be a seed.
            is_index = parameter.per_row or op.axes
            usual = (0, max(length - 1, 0)) if is_index else int64.limits
            low, high = parameter.domain[:2] if parameter.domain else usual
            low, high = int(max(low, int64.limits[0])), int(min(high, int64.limits[1]))
            return np.asarray(random.integers(low, high, shape, endpoint=True))
        values = floats(parameter, shape)
        if parameter.is_condition or dtype.category == "bool":
            return np.asarray(values > 0)
        if dtype.category == "complex":
            return _complex(values, floats(parameter, shape), dtype)
        return convert(np.abs(values) if dtype.is_unsigned else values, dtype)

    def operand(at: int, parameter: Parameter) -> Any:
        if isinstance(shape, Drawn):
            if (own := shape.operands[at]) is not None:
                return draw(parameter, own) if isinstance(own, tuple) else own
            if parameter.default is not None and not parameter.domain:
                return parameter.default
        if parameter.is_scalar:
            return draw(parameter, ()).item()
        width = length * (parameter.split.pieces if parameter.split else 1)
        own = (rows,) if parameter.per_row else (rows, width)
        return None if parameter.is_position else draw(parameter, own)

    return [operand(at, parameter) for at, parameter in enumerate(op.parameters)]


def typical(
    op: Op,
    dtype: DType,
    attrs: tuple[str, ...],
    sizes: tuple[int, ...] = named_axes.TYPICAL,
) -> list[Any]:
    """Operands of an op with named axes."""
    random = np.random.default_rng(0)
    return drawn(op, dtype, named_axes.draw(op, attrs, sizes, random), random)


def special_complex(op: Op, dtype: DType) -> Iterator[list[Any]]:
    """Every pair of special parts, for an op of one input."""
    if len(op.parameters) == 1:
        is_allowed = functools.partial(accuracy.is_in_domain, op.parameters[0])
        parts = filter(is_allowed, (*accuracy.SPECIALS, 3e38))
        real, imag = np.array([*itertools.product(parts, repeat=2)]).T
        yield [_complex(real, imag, dtype)]


def _complex(real: HostArray, imag: HostArray, dtype: DType) -> HostArray:
    parts = accuracy.cast(np.stack([real, imag], -1), dtype.real)
    return parts.view(dtype.numpy)[..., 0]


def _special(op: Op, dtype: DType) -> Iterator[list[Any]]:
    """Special values and the domains' ends: every combination, for up to three inputs."""
    choices = []
    for role in op.parameters:
        ends = role.domain[:2] if role.domain else ()
        numbers = [*accuracy.SPECIALS, *ends, *filter(None, [role.default])]
        is_allowed = functools.partial(accuracy.is_in_domain, role)
        allowed = [*filter(is_allowed, accuracy.cast(numbers, dtype))]
        choices.append(allowed or [np.nan])
    inputs = sum(not role.is_scalar for role in op.parameters)
    combinations = [*itertools.product(*choices[: min(inputs, 3)])]
    grid = list(np.array(combinations, dtype.numpy).T.copy())
    grid += [
        np.resize(np.array(values, dtype.numpy), len(grid[0]))
        for values in choices[3:inputs]
    ]
    for turn in range(max(map(len, scalars := choices[inputs:]), default=1)):
        yield [*grid, *(float(values[turn % len(values)]) for values in scalars)]
