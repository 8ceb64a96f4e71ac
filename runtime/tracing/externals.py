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
    result: Layout,
) -> Tensor:
    assert op.external
    is_torchs = recorder.caller.owner and op.external.torch
    shape, _, dtype, device = result

    def passed_as(dtype: DType) -> DType:
        """The dtype that the library gets. Only torch is quick on 16-bit floats."""
        stays = dtype.category != "float" or is_torchs and dtype.block_bytes == 2
        return dtype if stays else dtype.lane

    dtypes = [passed_as(operand_dtype(role, common)) for role in op.parameters]
    pairs = zip(op.parameters, inputs, strict=True)
    given = [role.default if x is None else x for role, x in pairs]
    tensors = as_tensors(recorder, op, given, dtypes, device)
    made = recorder.new(contiguous(shape, passed_as(dtype), device))
    views = tuple(map(recorder.exact_access, tensors)), (recorder.exact_access(made),)
    lane = common.real.lane
    recorder.add(Instruction(Kind.EXTERNAL, op, attrs, lane, *views, shape, True))
    return converted(recorder, made, dtype)
