"""Sums a gradient over the axes that its operand was broadcast along."""

import math

from lanefuse.generated import functions
from lanefuse.generated.ops import ADD_OP

from ..arrays.tensor import Tensor, view_of
from ..backends.devices import dialect_for
from ..core.dtypes import int32
from ..core.layout import Shape, contiguous, padded
from ..core.symbols import divisor_from, sym_lt, sym_max, sym_min
from ..tracing import indexing
from ..tracing.recorder import Recorder

# Rows are summed in blocks of at least so many, if that gives threads enough blocks to share.
FEW_ROWS, MANY_ROWS = 16, 128
LEAST_BLOCKS, USUAL_BLOCKS = 8, 64
LEAST_COLUMNS = 32


def summed(recorder: Recorder, value: Tensor, shape: Shape) -> Tensor:
    wanted = padded(shape, value.ndim, 1)
    axes = tuple([at for at, size in enumerate(value.shape) if size != wanted[at]])
    is_ordered = dialect_for(value.device).scatters_in_order
    if is_ordered and value.ndim - 2 in axes and wanted[-1] >= LEAST_COLUMNS:
        value = _in_blocks(recorder, value)
    return (functions.sum(value, axes) if axes else value).reshape(shape)


def _in_blocks(recorder: Recorder, value: Tensor) -> Tensor:
    """Adds each row to its block's total, as the kernel that computes the row can.

    So a norm's backward reads its inputs once. The blocks follow from the shape alone.
    """
    *batch, rows, columns = value.shape
    all_rows = math.prod(batch) * rows
    wanted = sym_min(sym_min(all_rows // USUAL_BLOCKS, MANY_ROWS), rows)
    size = divisor_from(rows, sym_max(wanted, FEW_ROWS))
    if not sym_lt(0, size) * sym_lt(size * LEAST_BLOCKS, all_rows + 1):
        return value
    shape = (*batch, rows // size, size, columns)
    layout = contiguous((*shape[:-2], 1, columns), value.dtype, value.device)
    totals = recorder.new(layout).zero_()
    zero = recorder.new(contiguous((), int32, value.device)).zero_()
    selection = indexing.Selection(shape, totals, totals, [(zero, 1, 0)])
    indexing.scatter(recorder, ADD_OP, selection, value.reshape(shape), ADD_OP)
    return view_of(totals, (..., 0, slice(None)))
