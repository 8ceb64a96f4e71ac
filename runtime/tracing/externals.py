"""Records a call into the arrays' own library."""

from collections.abc import Sequence

from lanefuse.generated.model import Op

from ..arrays.tensor import Tensor
from ..core.dtypes import DType
from ..core.layout import Layout, contiguous
from ..core.promotion import operand_dtype
from ..ir.graph import Choice, Instruction, Kind
from .checking import Input
from .computing import as_tensors, converted
from .recorder import Recorder


def call(
    recorder: Recorder,
    op: Op,
    inputs: Sequence[Input],
    attrs: tuple[Choice, ...],
    common: DType,
    results: Sequence[Layout],
) -> list[Tensor]:
    assert op.external
    is_torchs = bool(recorder.caller.owner and op.external.torch)
    is_torchs &= all(x.dtype.category != "complex" for x in results)
    shape, _, _, device = results[0]

    def passed_as(dtype: DType) -> DType:
        """The dtype that the library gets. Only torch is quick on 16-bit floats."""
        stays = dtype.category != "float" or is_torchs and dtype.block_bytes == 2
        return dtype if stays else dtype.lane

    dtypes = [passed_as(operand_dtype(role, common)) for role in op.parameters]
    roles = zip(op.parameters, inputs, strict=True)
    given = [role.default if x is None else x for role, x in roles]
    tensors = as_tensors(recorder, op, given, dtypes, device)
    made = [
        recorder.new(contiguous(x.shape, passed_as(x.dtype), device)) for x in results
    ]
    views = [tuple(map(recorder.exact_access, group)) for group in (tensors, made)]
    call = Kind.EXTERNAL, op, attrs, common.real.lane, views[0], views[1]
    recorder.add(Instruction(*call, shape, True))
    pairs = zip(made, results, strict=True)
    return [converted(recorder, x, layout.dtype) for x, layout in pairs]
