"""Records reads and writes at positions that arrays give or masks select, by NumPy's rules."""

from typing import NamedTuple

from lanefuse.generated.model import Op
from lanefuse.generated.ops import MINIMUM_OP, OVERWRITE_OP, STORE_OP, WHERE_OP

from ..arrays.tensor import Tensor, layout_of, real_views, relaid, view_of
from ..core import views
from ..core.dtypes import bool_, int32, int64, uint64
from ..core.layout import Shape, as_accessed, broadcast_shapes, contiguous
from ..core.promotion import Number
from ..ir.graph import Index, Instruction, Kind, Lookup
from . import checking
from .computing import as_tensors, compute, converted, copied, store
from .recorder import Recorder


class Selection(NamedTuple):
    """Some elements of a table, which need not be evenly spaced or distinct."""

    shape: Shape
    table: Tensor
    # The table at position 0 of each indexed axis. It and the indices broadcast to `shape`.
    first: Tensor
    # Each index array, with the size and the stride of the axis that it runs along.
    indices: list[tuple[Tensor, int, int]]


def select(x: Tensor, key: tuple[object, ...]) -> Selection:
    """What `x[key]` means, where the key holds one or more tensors of integers."""
    items = views.expand_ellipsis(key, x.shape)
    arrays = {at: item for at, item in enumerate(items) if isinstance(item, Tensor)}
    common = broadcast_shapes([array.shape for array in arrays.values()])
    if common is None:
        shapes = " and ".join(str(array.shape) for array in arrays.values())
        raise IndexError(f"indices of shapes {shapes} do not broadcast")
    if x.dtype.category == "block" and len(items) - 1 in arrays:
        raise ValueError(f"the last axis of a {x.dtype} tensor is whole blocks")
    basic = (slice(None) if at in arrays else item for at, item in enumerate(items))
    table = view_of(x, tuple(basic))
    layout = layout_of(table)
    # An integer leaves the table no axis, but counts as an index in placing the result's.
    places = [
        at for at, item in enumerate(items) if at in arrays or not _is_index(item)
    ]
    axes = dict(zip(places, zip(*layout[:2], strict=True), strict=True))
    kept = [axes[at] for at in places if at not in arrays]
    given = [at for at, item in enumerate(key) if _is_index(item)]
    are_adjacent = given[-1] - given[0] < len(given)
    place = [*map(_is_index, items)].index(True) if are_adjacent else 0
    after = [None] * (len(kept) - place)
    kept[place:place] = [(1, 0)] * len(common)
    first = relaid(table, layout.with_axes(kept))
    shape = (*first.shape[:place], *common, *first.shape[place + len(common) :])
    indices = [(view_of(x, (..., *after)), *axes[at]) for at, x in arrays.items()]
    return Selection(shape, table, first, indices)


def along_axis(x: Tensor, indices: Tensor, axis: int) -> Selection:
    layout = layout_of(x)
    if x.dtype.category == "block":
        raise TypeError(f"cannot pick single elements of {x.dtype}")
    others = (*x.shape[:axis], 1, *x.shape[axis + 1 :])
    shape = broadcast_shapes([others, indices.shape])
    if shape is None or x.ndim != indices.ndim:
        raise ValueError(
            f"indices of shape {indices.shape} do not suit shape {x.shape} along axis {axis}"
        )
    first = relaid(x, layout._replace(shape=others))
    return Selection(shape, x, first, [(indices, x.shape[axis], layout.strides[axis])])


def gather(recorder: Recorder, selection: Selection) -> Tensor:
    table, lookups = selection.table, _lookups(recorder, selection)
    made = recorder.new(contiguous(selection.shape, table.dtype, table.device))
    for lookup, view in zip(lookups, real_views(made), strict=False):
        recorder.add_store(lookup, recorder.access(view))
    if not lookups and table.dtype.category != "block":  # for a gradient of zeros
        store(recorder, STORE_OP, made, _nothing(selection))
    return made


def scatter(
    recorder: Recorder,
    culprit: Op,
    selection: Selection,
    value: Tensor | Number,
    combine: Op = OVERWRITE_OP,
) -> None:
    """Sets each selected element to `combine(old, value)`, one after another in C order."""
    table, dtype = selection.table, selection.table.dtype
    checking.check_store(culprit, table, value, selection.shape)
    (value,) = as_tensors(recorder, culprit, [value], [dtype], table.device)
    if dtype.category == "complex":  # as in a store
        value = copied(recorder, value, dtype)
    lookups = _lookups(recorder, selection)
    if not lookups:  # as in `gather`
        store(recorder, culprit, _nothing(selection), value)
    parts = map(recorder.access, real_views(value))
    domain = as_accessed(contiguous(selection.shape, dtype, table.device)).shape
    with recorder.writing(culprit, table):
        for lookup, part in zip(lookups, parts, strict=False):
            call = Kind.SCATTER, combine, (), part.layout.dtype.lane, (lookup, part)
            recorder.add(Instruction(*call, (lookup.as_written,), domain, False))


def store_where(recorder: Recorder, x: Tensor, mask: Tensor, value: Tensor) -> None:
    """Writes the elements that the mask selects. Another thread may be writing the rest."""
    checking.check_store(STORE_OP, x, value)
    checking.common_device("assignment", [layout_of(x), layout_of(mask)])
    if recorder.allocates(x):
        operands = mask, converted(recorder, value, x.dtype), x
        store(recorder, STORE_OP, x, *compute(recorder, WHERE_OP, operands))
        return
    # The copies fuse, unless they overlap x and so must be read before it is written.
    selected = recorder.access(copied(recorder, mask, bool_))
    parts = real_views(copied(recorder, value, x.dtype))
    with recorder.writing(STORE_OP, x):
        for view, part in zip(real_views(x), parts, strict=True):
            old, new = recorder.access(view), recorder.access(part)
            call = Kind.MAP, WHERE_OP, (), view.dtype.lane, (selected, new, old)
            recorder.add(Instruction(*call, (old,), old.layout.shape, defines=False))


def _nothing(selection: Selection) -> Tensor:
    """An empty selection, as a view of its table."""
    table = selection.table
    return relaid(table, contiguous(selection.shape, table.dtype, table.device))


def _is_index(item: object) -> bool:
    return not (item is None or item is Ellipsis or isinstance(item, slice))


def _lookups(recorder: Recorder, selection: Selection) -> list[Lookup]:
    """A lookup for each real part of the table, or none if nothing is selected."""
    table, indices = selection.table, []
    for positions, size, stride in selection.indices:
        dtype = positions.dtype
        if dtype.category != "int":
            remedy = "; to apply a mask, use where()" * (dtype.category == "bool")
            raise TypeError(f"indices must be integers, not {dtype}{remedy}")
        checking.common_device("indexing", [layout_of(table), layout_of(positions)])
        if positions.size and not size:
            raise IndexError(f"an indexed axis of shape {table.shape} is empty")
        if dtype is uint64:  # which must not wrap round, and count from the end
            (positions,) = compute(recorder, MINIMUM_OP, [positions, int64.limits[1]])
        wide = converted(recorder, positions, int32 if dtype.lane is int32 else int64)
        indices.append(Index(recorder.access(wide), size, stride))
    firsts = () if 0 in selection.shape else real_views(selection.first)
    return [Lookup(recorder.access(first), tuple(indices)) for first in firsts]
