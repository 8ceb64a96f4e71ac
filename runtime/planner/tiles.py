"""Tiles a contraction: chooses the axes of a tile.

A *tile* is some rows and columns of results, which go through the *depth* together: the axes that
are reduced. `stages.py` says which values they share.

The depth is taken in C order, in chunks. Each chunk's terms join its total one after another, and so do
the chunks' totals. Nothing else affects the order, so every backend has the same one.
"""

import math
from collections.abc import Iterable, Sequence

from ..core.layout import Shape, ceil_divide, padded
from ..core.symbols import hint
from ..ir.graph import Access, Nest, View
from ..ir.kernel import (
    Axis,
    Kernel,
    Launch,
    Operand,
    Stepping,
    Tiled,
)
from . import geometry

CHUNK_TERMS = 256
# Attention's backward pass has two inner contractions: the scores, and their gradient.
MAX_INNER_AXES = 2
# These rank the choices of an axis for the columns. Costs are in multiply-adds of a vector.
_LANES, _PACK_LEFT, _PACK_RIGHT, _GATHER, _SCATTER = 16, 8, 6, 16, 64


def fit(
    body: Kernel, views: Sequence[View], domain: Shape, depth: Shape, time: int | None
) -> Launch:
    """A launch of a contraction. Any choice of axes is right, so hints may decide among them.

    If it holds a carry, that steps along the axis `time` of the domain.
    """
    rank = len(domain) + len(depth)
    # The views of its terms have the depth's axes too, and those of its epilogue do not.
    strides = [view.layout.strides for view in views]
    terms = [number for number, own in enumerate(strides) if len(own) == rank]
    strides = [
        own if len(own) == rank else (*padded(own, len(domain), 0), *[0] * len(depth))
        for own in strides
    ]
    axes = [*map(Axis, (*domain, *depth), zip(*strides, strict=True))]
    single, (inner_axes, shared, *_) = Axis(1, (0,) * len(views)), body.nest or Nest()
    free, inner = axes[: len(domain)], axes[len(axes) - inner_axes :]
    steps = [free.pop(time)] if time else []
    stored = (store.operand for store in body.stores)
    guide = max(stored, key=lambda at: sum(bool(hint(x.strides[at])) for x in free))
    free.sort(key=lambda axis: -abs(hint(axis.strides[guide])))
    free = geometry.merged(free) or [single]
    reduced = geometry.merged(axes[len(domain) : len(axes) - inner_axes]) or [single]
    terms = [
        number for number in terms if any(axis.strides[number] for axis in reduced)
    ]
    dtypes = [view.layout.dtype for view in views]
    ramps = [type(view) is not Access for view in views]

    def steppings(side: Sequence[Axis]) -> tuple[Stepping, ...]:
        """How each operand steps along a side's innermost axis. A uniform one steps along none."""
        found = []
        for number, dtype in enumerate(dtypes):
            if not any(axis.strides[number] for axis in side):
                found.append(Stepping.UNIFORM)
            elif not ramps[number] and side[0].strides[number] == dtype.block_bytes:
                found.append(Stepping.CONTIGUOUS)
            else:
                found.append(Stepping.STRIDED)
        return tuple(found)

    def rows_beside(columns: Axis) -> list[Axis]:
        """The axes along which one operand of the columns repeats most. The rest are a batch."""
        others = [axis for axis in free if axis is not columns]
        right = [number for number in terms if columns.strides[number]]
        repeats = ([axis for axis in others if not axis.strides[at]] for at in right)
        if rows := max(repeats, key=_count, default=[]):
            return rows
        along_depth = steppings(reduced)
        is_transposed = any(along_depth[at] is Stepping.CONTIGUOUS for at in right)
        return [] if is_transposed and hint(reduced[0].size) >= _LANES else others

    def cost(columns: Axis) -> float:
        size, rows = _count([columns]), _count(beside := rows_beside(columns))
        # What differs in every row and column is never packed, so lanes that lie apart stay apart.
        across = zip(steppings([columns]), steppings(beside or [single]), strict=True)
        apart = [x is Stepping.STRIDED and y is not Stepping.UNIFORM for x, y in across]
        gather = _GATHER * sum(apart[at] for at in terms)
        waste: float = ceil_divide(size, _LANES) * _LANES / size
        scatter = 0 if columns is free[0] else _SCATTER / _count(reduced)
        overhead: float = _PACK_RIGHT / rows + scatter + gather
        return waste * (1 + overhead) + _PACK_LEFT / size

    if time:
        # Lanes that lie apart cost about as much as one each.
        moving = [at for at in range(len(views)) if hint(steps[0].strides[at])]

        def lanes(axis: Axis) -> float:
            apart = [steppings([axis])[at] for at in moving].count(Stepping.STRIDED)
            size = _count([axis])
            # The longer of two that fill a vector is slightly better.
            return math.pow(size, 0.01) * min(size, _LANES) / (1 + 4 * apart)

        columns, rows = max(free, key=lanes), steps
    elif shared:
        rows = [axis for axis in free if not any(axis.strides[at] for at in shared)]
        # What is packed on a left side must be the same for all the columns.
        lefts = [at for at in terms if any(x.strides[at] for x in (*rows, *inner))]
        others = (axis for axis in free if all(axis is not own for own in rows))
        fitting = (x for x in others if not any(hint(x.strides[at]) for at in lefts))
        columns = max(
            fitting, key=lambda axis: hint(axis.size), default=single._replace()
        )
        rows = [axis for axis in rows if axis is not single]
        # One query would fill one lane, so each lane computes its weights for a part of the result.
        if rows and not inner and _count([columns]) == 1:
            columns, rows = rows[-1], []
    else:
        rows = rows_beside(columns := min(free, key=cost))
    batch = [axis for axis in free if all(axis is not own for own in (columns, *rows))]
    operands = tuple(map(Operand, dtypes, steppings([columns])))
    nested = tuple([steppings([axis]) for axis in inner])
    counts = len(rows), len(reduced)
    tiled = Tiled(steppings(rows), steppings(reduced), *counts, nested, bool(time))
    kernel = Kernel(operands, *body[1:4], reduces=True, tiled=tiled, nest=body.nest)
    offsets = tuple([view.offset for view in views])
    sides = tuple(rows), tuple(reduced), tuple(inner)
    return Launch(kernel, columns, tuple(batch) or (single,), offsets, (), *sides)


def _count(axes: Iterable[Axis]) -> int:
    return max(math.prod(hint(axis.size) for axis in axes), 1)
