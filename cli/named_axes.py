"""Draws the shapes and the integer scalars of a call of an op that has named axes."""

import math
from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

from lanefuse.generated.model import Axes, Op, Parameter
from lanefuse.runtime.core.layout import Shape
from lanefuse.runtime.tracing.named_axes.sizes import bind

# Empty, lone and odd axes, and those beside the edge of a vector, a tile and a chunk.
EDGES = 0, 1, 1, 2, 3, 3, 5, 5, 7, 15, 17, 33, 63, 65, 257
TYPICAL = 24, 32, 40
# For finite differences, which call `eager` twice for each element.
SMALL = 2, 3, 5
MAX_TERMS, ATTEMPTS = 1 << 19, 2000


class Drawn(NamedTuple):
    # For each parameter: an input's shape, an integer scalar's value, or None.
    operands: list[Shape | int | None]
    shortest: int  # of the inputs' axes


def names_of(axes: Axes) -> list[str]:
    """The axes that the inputs have."""
    return sorted({name.removesuffix("?") for names in axes.inputs for name in names})


def draw(
    op: Op,
    attrs: Sequence[object],
    sizes: Sequence[int],
    random: np.random.Generator,
    has_batch: bool = False,
    max_terms: int = MAX_TERMS,
    fixed: Mapping[str, int] = {},
) -> Drawn:
    """Draws until the op's conditions hold. A call at the EDGES may also have a batch."""
    assert op.axes
    reason = "its axes make too many terms"
    is_typical = min(sizes) > max(SMALL)

    def scalar(role: Parameter, attempt: int) -> int | None:
        if not role.is_integer:
            return None
        if role.default is not None and (is_typical or random.random() < 0.2):
            return int(role.default)
        # Without a domain it is mostly small, as a stride is, and else may be as large as an axis.
        is_large = not is_typical and random.random() < 0.3
        most = min(max(sizes), 64) if is_large else 3 + attempt // 99
        low, high = role.domain[:2] if role.domain else (sizes is not EDGES, most)
        low, high = int(max(low, -99)), int(min(high, max(low, 0) + 99))
        return int(random.integers(low, high, endpoint=True))

    def shape(role: Parameter, axes: Sequence[str]) -> Shape:
        if is_typical and role.default is not None:  # as a bias usually has no rows
            axes = [axis for axis in axes if not axis.endswith("?")]
        return tuple(chosen[axis.removesuffix("?")] for axis in axes)

    for attempt in range(ATTEMPTS):
        # Later attempts have small axes too, since an op may have many or ask for tiny ones.
        choices = [*sizes, *range(1, 5)] if attempt > 20 else sizes
        chosen = {name: int(random.choice(choices)) for name in names_of(op.axes)}
        chosen |= fixed
        batch = (2,) * (has_batch or sizes is EDGES and random.random() < 0.3)
        shapes = [*map(shape, op.parameters, op.axes.inputs)]
        shapes[0] = batch + shapes[0]
        roles = op.parameters[len(shapes) :]
        numbers = [scalar(role, attempt) for role in roles]
        given = [
            x if x is not None else role.default or 1.0
            for x, role in zip(numbers, roles, strict=True)
        ]
        arrays = [SimpleNamespace(shape=x) for x in shapes]
        try:
            binding = bind(op, [*arrays, *given], attrs)
        except ValueError as error:
            reason = str(error)
            continue
        if math.prod(max(size, 1) for size in binding.sizes.values()) <= max_terms:
            return Drawn([*shapes, *numbers], min(chosen.values(), default=1))
    raise ValueError(f"no sizes that were tried suit it; of the last, {reason}")
