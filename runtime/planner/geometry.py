"""Reduces a domain and its operands' strides to as few axes as possible."""

import math
from collections.abc import Collection, Iterator, Sequence

from ..core.dtypes import DType
from ..core.layout import Layout, Shape, padded
from ..core.symbols import sym_lt, sym_max
from ..ir.graph import Access, View
from ..ir.kernel import Action, Axis, Kernel, Launch, Operand, Stepping

MIN_ROWS_ABREAST = 3
# So few rows would leave most of a vector idle, which matters if they are this long.
FEW_ROWS, LONG_COLUMN = 4, 65
# In elements, and in rows.
LARGE, BAND = 1 << 17, 32


def fit(
    body: Kernel,
    views: Sequence[View],
    domain: Shape,
    row_axis: int | None,
    is_abreast: bool | None = None,
) -> Launch:
    """A launch of the kernel's nodes over these operands."""
    if is_abreast is None:
        is_abreast = bool(rows_abreast(domain, row_axis))
    layouts = [each.layout for each in views]
    tables = body.scattered_operands()
    guide = None if tables else body.stores[0].operand
    columns, outer = _merge_axes(domain, layouts, guide, row_axis)
    if tables:  # rows that may meet come together, so that one thread can take them
        outer = tuple(sorted(outer, key=lambda axis: not may_meet(axis, tables)))
    elif row_axis == -1 and outer[1:]:
        outer = _in_bands(columns, *outer)
    dtypes, ramps = [each.dtype for each in layouts], [
        type(it) is not Access for it in views
    ]
    operands = map(Operand, dtypes, steppings(columns, dtypes, ramps))
    across = steppings(outer[0], dtypes, ramps) if is_abreast else ()
    kernel = Kernel(tuple(operands), *body[1:4], row_axis is not None, tuple(across))
    offsets = tuple([each.offset for each in views])
    slots = [it.slot if type(it) is Access else ~at for at, it in enumerate(views)]
    return Launch(kernel, columns, outer, offsets, tuple(map(slots.index, slots)))


def _in_bands(
    columns: Axis, rows: Axis, batch: Axis, *others: Axis
) -> tuple[Axis, ...]:
    """A large matrix that a whole batch reads is taken a band at a time, which stays in cache."""
    every = zip(columns.strides, rows.strides, batch.strides, strict=True)
    moves = [along_batch for a, b, along_batch in every if a and b]
    if not moves or any(moves) or rows.size * columns.size < LARGE or rows.size % BAND:
        return rows, batch, *others
    bands = Axis(rows.size // BAND, tuple(each * BAND for each in rows.strides))
    return Axis(BAND, rows.strides), batch, bands, *others


def may_meet(axis: Axis, tables: Collection[int]) -> bool:
    """Whether elements along it may be scattered to one place, so that order matters."""
    return not all(axis.strides[each] for each in tables)


def _merge_axes(
    domain: Shape, layouts: Sequence[Layout], guide: int | None, row_axis: int | None
) -> tuple[Axis, tuple[Axis, ...]]:
    """The axis to run along, and the others, innermost first.

    Axes follow the memory order of operand `guide`, if any. A row axis stays whole.
    """
    rank = max(len(domain), -(row_axis or 0))
    strides = zip(*[padded(each.strides, rank, 0) for each in layouts], strict=True)
    axes = [*map(Axis, padded(domain, rank, 1), strides)]
    single = Axis(1, (0,) * len(layouts))
    columns = axes.pop(row_axis) if row_axis else None

    merged: list[Axis] = []
    if guide is not None:
        axes.sort(key=lambda axis: -abs(axis.strides[guide]))
    for axis in reversed(axes):
        if axis.size == 1:
            continue
        if merged and _continues(merged[-1], axis):
            merged[-1] = Axis(merged[-1].size * axis.size, merged[-1].strides)
        else:
            merged.append(axis)
    if columns is None:
        columns = merged.pop(0) if merged else single
    return columns, tuple(merged) or (single,)


def rows_abreast(domain: Shape, row_axis: int | None) -> int:
    """1 if a vector should take a column of several rows, else 0.

    This may set the order of summation, so it follows from the shape alone.
    """
    if row_axis is None or row_axis == -1:
        return 0
    rows = math.prod(domain[row_axis + 1 :])
    is_short = sym_lt(padded(domain, -row_axis, 1)[row_axis], LONG_COLUMN)
    return sym_max(
        sym_lt(FEW_ROWS, rows), sym_lt(MIN_ROWS_ABREAST - 1, rows) * is_short
    )


def _continues(inner: Axis, outer: Axis) -> bool:
    return outer.strides == tuple(stride * inner.size for stride in inner.strides)


def steppings(
    axis: Axis, dtypes: Sequence[DType], ramps: Sequence[bool]
) -> Iterator[Stepping]:
    for stride, dtype, is_ramp in zip(axis.strides, dtypes, ramps, strict=True):
        # A lone element counts as contiguous, so that it needs no kernel of its own.
        is_dense = axis.size == 1 or stride == dtype.block_bytes
        if is_dense and not is_ramp:  # a ramp has no memory to load from
            yield Stepping.CONTIGUOUS
        else:
            yield Stepping.STRIDED if stride else Stepping.UNIFORM


def steppings_of(kernel: Kernel, axis: Axis) -> tuple[Stepping, ...]:
    """Along another axis than it was fitted to."""
    dtypes, ramps = [each.dtype for each in kernel.operands], kernel.operands_of(
        Action.RAMP
    )
    return tuple(steppings(axis, dtypes, [at in ramps for at in range(len(dtypes))]))
