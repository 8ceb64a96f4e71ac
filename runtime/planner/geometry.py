"""Reduces a domain and its operands' strides to as few axes as possible."""

import math
from collections.abc import Collection, Iterator, Sequence

from ..core.dtypes import DType
from ..core.layout import Layout, Shape, padded
from ..core.symbols import is_symbol, sym_lt, sym_max, sym_select
from ..ir.graph import Access, View
from ..ir.kernel import Action, Axis, Kernel, Launch, Operand, Stepping

# The fewest rows for outer-axis vectorisation, in which each lane takes a row of its own.
MIN_OUTER_ROWS = 3
# So few rows would leave most of a vector idle, which matters if they are this long.
FEW_ROWS, LONG_COLUMN = 4, 65
# In elements, and in rows.
LARGE, BAND = 1 << 17, 32


def fit(
    body: Kernel,
    views: Sequence[View],
    domain: Shape,
    row_axis: int | None,
    is_outer: bool | None = None,
) -> Launch:
    """A launch of the kernel's nodes over these operands."""
    if is_outer is None:
        is_outer = bool(vectorises_outer_axis(domain, row_axis))
    layouts = [view.layout for view in views]
    tables = body.scattered_operands()
    guide = None if tables else body.stores[0].operand
    columns, outer = _merge_axes(domain, layouts, guide, row_axis)
    if tables:  # rows that may meet come together, so that one thread can take them
        outer = tuple(sorted(outer, key=lambda axis: not may_meet(axis, tables)))
    elif row_axis == -1 and outer[1:]:
        outer = _in_bands(columns, *outer)
    dtypes = [layout.dtype for layout in layouts]
    ramps = [type(view) is not Access for view in views]
    operands = map(Operand, dtypes, steppings(columns, dtypes, ramps))
    across = steppings(outer[0], dtypes, ramps) if is_outer else ()
    kernel = Kernel(tuple(operands), *body[1:4], row_axis is not None, tuple(across))
    offsets = tuple([view.offset for view in views])
    # A ramp has no memory, so it gets a number that no slot has.
    slots = [
        view.slot if type(view) is Access else ~place
        for place, view in enumerate(views)
    ]
    return Launch(kernel, columns, outer, offsets, tuple(map(slots.index, slots)))


def _in_bands(
    columns: Axis, rows: Axis, batch: Axis, *others: Axis
) -> tuple[Axis, ...]:
    """A large matrix that a whole batch reads is taken a band at a time, which stays in cache."""
    strides = zip(columns.strides, rows.strides, batch.strides, strict=True)
    moves = [along_batch for column, row, along_batch in strides if column and row]
    if not moves or any(moves):
        return rows, batch, *others
    is_banded = sym_lt(LARGE - 1, rows.size * columns.size) * sym_lt(
        rows.size % BAND, 1
    )
    is_banded *= sym_lt(1, batch.size)
    # Where symbols decide, one launch serves both: a matrix that is not cut is a single band.
    if not (is_symbol(is_banded) or is_banded):
        return rows, batch, *others
    band = sym_select(is_banded, BAND, rows.size)
    count = sym_select(is_banded, rows.size // BAND, 1)
    bands = Axis(count, tuple(stride * BAND for stride in rows.strides))
    return Axis(band, rows.strides), batch, bands, *others


def may_meet(axis: Axis, tables: Collection[int]) -> bool:
    """Whether elements along it may be scattered to one place, so that order matters."""
    return not all(axis.strides[table] for table in tables)


def _merge_axes(
    domain: Shape, layouts: Sequence[Layout], guide: int | None, row_axis: int | None
) -> tuple[Axis, tuple[Axis, ...]]:
    """The axis to run along, and the others, innermost first.

    Axes follow the memory order of operand `guide`, if any. A row axis stays whole.
    """
    rank = max(len(domain), -(row_axis or 0))
    strides = zip(*[padded(layout.strides, rank, 0) for layout in layouts], strict=True)
    axes = [*map(Axis, padded(domain, rank, 1), strides)]
    single = Axis(1, (0,) * len(layouts))
    columns = axes.pop(row_axis) if row_axis else None

    if guide is not None:
        axes.sort(key=lambda axis: -abs(axis.strides[guide]))
    axes = merged(axes)
    if columns is None:
        columns = axes.pop(0) if axes else single
    return columns, tuple(axes) or (single,)


def merged(axes: Sequence[Axis]) -> list[Axis]:
    """The fewest axes that go through the same elements in the same order, innermost first."""
    found: list[Axis] = []
    for axis in reversed(axes):
        if axis.size == 1:
            continue
        if found and _continues(found[-1], axis):
            found[-1] = Axis(found[-1].size * axis.size, found[-1].strides)
        else:
            found.append(axis)
    return found


def vectorises_outer_axis(domain: Shape, row_axis: int | None) -> int:
    """Returns 1 if a vector should take a column of several rows, else 0.

    This may set the order of summation, so it follows from the shape alone.
    """
    if row_axis is None or row_axis == -1:
        return 0
    rows = math.prod(domain[row_axis + 1 :])
    is_short = sym_lt(padded(domain, -row_axis, 1)[row_axis], LONG_COLUMN)
    return sym_max(sym_lt(FEW_ROWS, rows), sym_lt(MIN_OUTER_ROWS - 1, rows) * is_short)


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
    """Returns how the operands step along another axis than the kernel was fitted to."""
    dtypes = [operand.dtype for operand in kernel.operands]
    ramps = kernel.operands_of(Action.RAMP)
    are_ramps = [number in ramps for number in range(len(dtypes))]
    return tuple(steppings(axis, dtypes, are_ramps))
