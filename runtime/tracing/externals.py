"""Records a call into the arrays' own library."""

from collections.abc import Sequence

from lanefuse.generated.model import External, Op

from ..arrays.interop import with_origin
from ..arrays.tensor import Tensor, layout_of
from ..backends.devices import default_device
from ..core.dtypes import DType
from ..core.errors import error_context
from ..core.layout import Shape, broadcast_shapes, contiguous
from ..core.promotion import operand_dtype
from ..ir.graph import Instruction, Kind
from . import checking
from .checking import Input
from .computing import as_tensors, converted
from .recorder import Recorder


def call(
    recorder: Recorder, op: Op, inputs: Sequence[Input], attrs: tuple[object, ...]
) -> Tensor:
    assert op.external
    choices = tuple(checking.check_attrs(op, attrs))
    types = checking.check_types(op, inputs, choices)
    common, (dtype,) = types.common, types.results
    inputs = [*map(checking.plain, inputs)]
    layouts = [layout_of(x) for x in inputs if isinstance(x, Tensor)]
    device = checking.common_device(op.title, layouts) if layouts else default_device()
    if op.external.autocast:
        common = dtype = recorder.caller.product_dtype(dtype, device)
    with error_context(op.title):
        shape = _result_shape(op.external, [getattr(x, "shape", ()) for x in inputs])
    is_torchs = recorder.caller.owner and op.external.torch

    def passed_as(dtype: DType) -> DType:
        """The dtype that the library gets. Only torch is quick on 16-bit floats."""
        stays = dtype.category != "float" or is_torchs and dtype.block_bytes == 2
        return dtype if stays else dtype.lane

    dtypes = [passed_as(operand_dtype(role, common)) for role in op.parameters]
    tensors = as_tensors(recorder, op, inputs, dtypes, device)
    made = recorder.new(contiguous(shape, passed_as(dtype), device))
    views = tuple(map(recorder.exact_access, tensors)), (recorder.exact_access(made),)
    lane = common.real.lane
    recorder.add(Instruction(Kind.EXTERNAL, op, choices, lane, *views, shape, True))
    return with_origin(converted(recorder, made, dtype), types.caller)


def _result_shape(external: External, shapes: list[Shape]) -> Shape:
    """The shape that the op's signature gives. An axis with a ? may be missing."""
    sizes: dict[str, int] = {}
    batches = []

    def listed() -> str:
        return " and ".join(map(str, shapes))

    for names, shape in zip(external.inputs, shapes, strict=False):
        if len(shape) < len(names):
            names = tuple([name for name in names if not name.endswith("?")])
        if (count := len(shape) - len(names)) < 0:
            raise ValueError(f"shape {shape} has too few axes")
        batches.append(shape[:count])
        for name, size in zip(names, shape[count:], strict=True):
            if sizes.setdefault(name, size) != size:
                raise ValueError(
                    f"in shapes {listed()}, {sizes[name]} and {size} must be equal"
                )
    batch = broadcast_shapes(batches)
    if batch is None:
        raise ValueError(f"the leading axes of shapes {listed()} do not broadcast")
    return (*batch, *(sizes[name] for name in external.result if name in sizes))
