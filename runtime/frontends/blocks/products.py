"""`matvec`, which takes each row of a matrix once, as a row op."""

from typing import Any

from lanefuse.generated import ops

from ...arrays.tensor import Tensor, layout_of
from ...core.dtypes import float32
from ...core.layout import Shape, broadcast_shapes, contiguous, strip_leading_ones
from ...ir.graph import Instruction, Kind, Source
from ...tracing import checking
from ...tracing.block_products import (
    Product,
    arranged_blocks,
    float_product,
    integer_product,
)
from ...tracing.blocks import blocks_of, decoded, record
from ...tracing.computing import compute
from ...tracing.recorder import recording
from ..builtins import fused
from ..dtypes import result_type
from ..gradients import stop_gradient


@fused
def matvec(w: Any, x: Any) -> Any:
    """As NumPy's: each matrix in w's last two axes, times each vector in x's last.

    Either may be of a block type, which counts as float32. If x is 8-bit blocks and w
    blocks, it takes integer dot products. It is a kernel, and no external call.
    """
    for name, array, rank in ("w", w, 2), ("x", x, 1):
        if not isinstance(array, Tensor):
            raise TypeError(f"{name} must be an array, not {type(array).__name__}")
        if array.ndim < rank:
            raise ValueError(
                f"{name} needs {rank} or more axes, and has shape {array.shape}"
            )
    batch = broadcast_shapes([w.shape[:-2], x.shape[:-1]])
    if batch is None or w.shape[-1] != x.shape[-1]:
        raise ValueError(
            f"matrices of shape {w.shape} cannot take vectors of shape {x.shape}"
        )
    checking.common_device("matvec", [layout_of(w), layout_of(x)])
    recorder, x = recording(), x[..., None, :]
    shape = *batch, w.shape[-2]
    is_grouped = w.dtype.category == "block" and w.size and x.size
    are_blocks = is_grouped and x.dtype.category == "block"
    if are_blocks and (whole := integer_product(w.dtype, x.dtype)):
        return _multiplied(whole, w, arranged_blocks(recorder, whole, x), shape)
    x = decoded(recorder, x) if x.dtype.category == "block" else x
    if not is_grouped or result_type(x.dtype, float32) is not float32:
        return _plainly(w, x, shape)
    product = float_product(w.dtype)
    result = _multiplied(product, w, _arranged_floats(product, stop_gradient(x)), shape)
    if recorder.needs_gradient(x):
        # Groups have no gradient, so the tapes take the result for the plain product.
        sources = recorder.access(decoded(recorder, w)), recorder.access(x)
        call = Kind.MAP, ops.ROW_DOT_OP, (), float32, sources
        place = strip_leading_ones((*shape, w.shape[-1])), True, -1
        plain = Instruction(*call, (recorder.access(result[..., None]),), *place)
        for tape in recorder.tapes:
            tape.note(plain)
    return result


def _plainly(w: Tensor, x: Tensor, shape: Shape) -> Tensor:
    recorder = recording()
    w = decoded(recorder, w) if w.dtype.category == "block" else w
    recorder.keep(x)  # which would otherwise be computed again for each row
    total = compute(recorder, ops.ROW_DOT_OP, [w, x])[0].reshape(shape)
    return total != 0 if w.dtype.category == x.dtype.category == "bool" else total


def _multiplied(
    product: Product, w: Tensor, parts: list[Tensor], shape: Shape
) -> Tensor:
    recorder = recording()
    made = recorder.new(contiguous(shape, float32, w.device))
    sources: list[Source] = [blocks_of(recorder, w, len(product.inner))]
    sources += map(recorder.access, parts)
    domain = *shape, parts[0].shape[-1]
    record(recorder, product.multiply, sources, [made[..., None]], domain)
    return made


def _arranged_floats(product: Product, x: Tensor) -> list[Tensor]:
    """The vector as one array for each element of a group, by an axis for each inner bit."""
    *batch, _ = x.shape
    split = x.reshape(*batch, -1, *[2] * (max(product.inner) + 1))
    front = [split.ndim - 1 - at for at in reversed(product.inner)]
    rest = (at for at in range(split.ndim) if at not in front)
    recording().keep(whole := split.transpose(*front, *rest).astype(float32))
    return [*whole.reshape(1 << len(front), *batch, -1)]
