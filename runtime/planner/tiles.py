"""Tiles a contraction: chooses the axes of a tile, and says which values its results share.

A *tile* is some rows and columns of results, which go through the *depth* together: the axes that
are reduced. A value that all of a tile's columns share is on its *left*, and one that all of
its rows share is on its *right*. A backend computes those once, and keeps them near: it *packs* them.

The depth is taken in C order, in chunks. Each chunk's terms join its total one after another, and so do
the chunks' totals. Nothing else affects the order, so every backend has the same one.
"""

import functools
import math
from collections.abc import Iterable, Sequence
from enum import Flag, auto
from typing import NamedTuple

from ..core.layout import MAX_REMEMBERED, Shape, ceil_divide, padded
from ..core.symbols import hint
from ..ir.graph import Access, View
from ..ir.kernel import (
    OPERAND_READS,
    Action,
    Axis,
    Kernel,
    Launch,
    Node,
    Operand,
    Stepping,
    Tiled,
)
from . import geometry
from .dialect import Dialect
from .lowering import lower

CHUNK_TERMS = 256
# For each element of a side. With more, its values are computed where they are used.
MAX_PACKED_WORDS = 12
# These rank the choices of an axis for the columns. Costs are in multiply-adds of a vector.
_LANES, _PACK_LEFT, _PACK_RIGHT, _SCATTER = 16, 8, 6, 64


def fit(body: Kernel, views: Sequence[View], domain: Shape, depth: Shape) -> Launch:
    """A launch of a contraction. Any choice of axes is right, so hints may decide among them."""
    rank = len(domain) + len(depth)
    # The views of its terms have the depth's axes too, and those of its epilogue do not.
    strides = [view.layout.strides for view in views]
    terms = [number for number, own in enumerate(strides) if len(own) == rank]
    strides = [
        own if len(own) == rank else (*padded(own, len(domain), 0), *[0] * len(depth))
        for own in strides
    ]
    axes = [*map(Axis, (*domain, *depth), zip(*strides, strict=True))]
    single, guide = Axis(1, (0,) * len(views)), body.stores[0].operand
    free = sorted(axes[: len(domain)], key=lambda axis: -abs(hint(axis.strides[guide])))
    free = geometry.merged(free) or [single]
    reduced = geometry.merged(axes[len(domain) :]) or [single]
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
        size, rows = _count([columns]), _count(rows_beside(columns))
        waste = ceil_divide(size, _LANES) * _LANES / size
        scatter = 0 if columns is free[0] else _SCATTER / _count(reduced)
        return waste * (1 + _PACK_RIGHT / rows + scatter) + _PACK_LEFT / size

    columns = min(free, key=cost)
    rows = rows_beside(columns)
    batch = [axis for axis in free if all(axis is not own for own in (columns, *rows))]
    operands = tuple(map(Operand, dtypes, steppings([columns])))
    tiled = Tiled(steppings(rows), steppings(reduced), len(rows), len(reduced))
    kernel = Kernel(operands, *body[1:4], reduces=True, tiled=tiled)
    offsets = tuple([view.offset for view in views])
    sides = tuple(rows), tuple(reduced)
    return Launch(kernel, columns, tuple(batch) or (single,), offsets, (), *sides)


def _count(axes: Iterable[Axis]) -> int:
    return max(math.prod(hint(axis.size) for axis in axes), 1)


class Along(Flag):
    """The directions in which a value varies."""

    ROWS = auto()
    COLUMNS = auto()
    DEPTH = auto()


class Stages(NamedTuple):
    """A lowered kernel, and its nodes by when they are computed."""

    kernel: Kernel
    varies: list[Along]  # for each node
    left: list[int]
    right: list[int]
    # What the terms take that is the same all through the depth.
    invariant: list[int]
    # What is computed anew for each term of each result.
    inner: list[int]
    reductions: list[int]

    def stepping(self, operand: int, direction: Along) -> Stepping:
        return _stepping(self.kernel, operand, direction)

    def cone(self, nodes: Iterable[int]) -> list[int]:
        """These nodes, and all that they are computed from but for reductions' terms, in order."""
        return _cone(self.kernel.nodes, nodes, self.reductions)

    def words(self, nodes: Iterable[int]) -> int:
        return _words(self.kernel.nodes, nodes)

    def is_read_along_depth(self, side: list[int], own: Along) -> bool | None:
        """Whether memory holds a side's operands along the depth. None if it favours neither."""
        nodes = (self.kernel.nodes[index] for index in self.cone(side))
        loads = [node.number for node in nodes if node.action is Action.LOAD]
        dense = [
            [self.stepping(operand, way) for operand in loads].count(
                Stepping.CONTIGUOUS
            )
            for way in (own, Along.DEPTH)
        ]
        return None if dense[0] == dense[1] else dense[0] < dense[1]


def step_args(reduction: Node) -> tuple[int, ...]:
    """The args that join a reduction's total at each step."""
    return reduction.args[1:] or reduction.args


@functools.lru_cache(MAX_REMEMBERED)
def stages(kernel: Kernel, dialect: Dialect) -> Stages:
    kernel = lower(kernel, dialect)
    nodes, varies = kernel.nodes, list[Along]()
    for node in nodes:
        along = Along(0)
        for way in Along if node.action in OPERAND_READS else ():
            if _stepping(kernel, node.number, way) is not Stepping.UNIFORM:
                along |= way
        for arg in node.args:
            along |= varies[arg]
        is_total = node.action is Action.REDUCE
        varies.append(Along.ROWS | Along.COLUMNS if is_total else along)
    totals = [index for index, node in enumerate(nodes) if node.action is Action.REDUCE]
    epilogue = _cone(nodes, (store.node for store in kernel.stores), totals)
    reductions = [index for index in totals if index in epilogue]
    terms = [arg for index in reductions for arg in step_args(nodes[index])]

    def reached(stops: list[int]) -> list[int]:
        return [index for index in _cone(nodes, terms, stops) if index in stops]

    def shared(lacks: Along) -> list[int]:
        deep = (index for index, along in enumerate(varies) if Along.DEPTH in along)
        return [index for index in deep if lacks not in varies[index]]

    assert kernel.tiled
    left, right = shared(Along.COLUMNS), shared(Along.ROWS)
    right = [index for index in right if index not in left]
    # With no rows to share them, values are packed only to bring them into vectors.
    reads = (nodes[index] for index in right if nodes[index].action in OPERAND_READS)
    strided = kernel.operands_that_step(Stepping.STRIDED)
    if not kernel.tiled.row_axes and not any(node.number in strided for node in reads):
        right = []
    packed = reached(left + right)
    left, right = (
        [index for index in side if index in packed] for side in (left, right)
    )
    left, right = (
        side * (_words(nodes, side) <= MAX_PACKED_WORDS) for side in (left, right)
    )
    fixed = [index for index, along in enumerate(varies) if Along.DEPTH not in along]
    known = fixed + left + right
    inner = [index for index in _cone(nodes, terms, known) if index not in known]
    invariant = [index for index in reached(known) if index in fixed]
    return Stages(kernel, varies, left, right, invariant, inner, reductions)


def _stepping(kernel: Kernel, operand: int, direction: Along) -> Stepping:
    assert kernel.tiled
    if direction is Along.COLUMNS:
        return kernel.operands[operand].stepping
    return (kernel.tiled.rows if direction is Along.ROWS else kernel.tiled.depth)[
        operand
    ]


def _cone(nodes: Sequence[Node], roots: Iterable[int], stops: list[int]) -> list[int]:
    found = set(roots)
    for index in reversed(range(len(nodes))):
        if index in found and index not in stops:
            found.update(nodes[index].args)
    return sorted(found)


def _words(nodes: Sequence[Node], indices: Iterable[int]) -> int:
    return sum(ceil_divide(nodes[index].dtype.block_bytes, 4) for index in indices)
