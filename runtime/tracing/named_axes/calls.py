"""Records a call of an op that names its axes: as kernels, or in the arrays' own library."""

from collections.abc import Sequence
from typing import Any

from lanefuse.generated.model import Op, Parameter

from ...arrays.interop import with_origin
from ...arrays.library import TENSORS
from ...arrays.tensor import Tensor, layout_of
from ...backends.devices import backend_for, default_device
from ...core.dtypes import DType
from ...core.errors import error_context
from ...core.layout import contiguous
from ...core.promotion import as_number, operand_dtype
from ...core.symbols import known_equal
from ...execution.program import dialect_of_device
from .. import checking, externals
from ..blocks import decoded
from ..checking import Input
from ..computing import converted
from ..recorder import Recorder
from .building import TermBuilder
from .evaluating import Expansion, Given
from .sizes import Binding, axes_of, bind
from .terms import Axis, Leaf, Position, along


def call(
    recorder: Recorder, op: Op, inputs: Sequence[Input], attrs: tuple[object, ...]
) -> list[Tensor]:
    choices = tuple(checking.check_attrs(op, attrs))
    inputs = [_as_floats(recorder, x) if op.axes else x for x in inputs]
    types = checking.check_types(op, inputs, choices)
    common, dtypes = types.common, types.results
    inputs = [*map(checking.plain, inputs)]
    layouts = [layout_of(x) for x in inputs if isinstance(x, Tensor)]
    device = checking.common_device(op.title, layouts) if layouts else default_device()
    if op.external and op.external.autocast:
        common = recorder.caller.product_dtype(dtypes[0], device)
        dtypes = (common,)
    with error_context(op.title):
        binding = bind(op, inputs, choices)
        if _is_for_its_library(recorder, op, common, device):
            result = contiguous(
                binding.shape(axes_of(op).results[0]), dtypes[0], device
            )
            made = [externals.call(recorder, op, inputs, choices, common, result)]
        else:
            made = _expanded(
                recorder, op, inputs, choices, common, dtypes, binding, device
            )
    return [with_origin(x, types.caller) for x in made]


def _as_floats(recorder: Recorder, x: Input) -> Input:
    """A contraction decodes blocks as it packs them, so this is never stored for one."""
    if not isinstance(x, Tensor) or x.dtype.category != "block":
        return x
    return decoded(recorder, x)


def _formula(op: Op, lane: DType) -> Any:
    return op.formulas.get(lane.name) or op.formulas.get(lane.name.lstrip("u"))


def _is_for_its_library(recorder: Recorder, op: Op, common: DType, device: str) -> bool:
    if not op.external:
        return False
    if not op.axes or common.category == "complex" or not _formula(op, common.lane):
        return True
    if recorder.is_exported:
        return False
    has_hardware = backend_for(device).has_matrix_units(common, recorder.caller.owner)
    return has_hardware or dialect_of_device(device) is None


def _expanded(
    recorder: Recorder,
    op: Op,
    inputs: Sequence[Input],
    attrs: tuple[object, ...],
    common: DType,
    dtypes: Sequence[DType],
    binding: Binding,
    device: str,
) -> list[Tensor]:
    assert op.axes
    batch = range(-len(binding.batch), 0)
    results: list[list[Axis]] = [[*batch, *binding.present(x)] for x in op.axes.results]
    known: dict[Axis, int] = {
        **dict(zip(batch, binding.batch, strict=True)),
        **binding.sizes,
    }
    # An array that the op makes for itself has its axes in the result's order.
    sizes = {axis: known[axis] for axis in (*results[0], *known)}
    terms = TermBuilder(recorder, op, common.lane, device, sizes)
    arguments = []
    for at, (role, x) in enumerate(zip(op.parameters, inputs, strict=True)):
        if isinstance(x, Tensor):
            x = with_origin(x, TENSORS)
            if role.is_promoted and common is not common.lane:
                x = converted(recorder, x, common)
            arguments.append(
                _array(terms, role, x, op.axes.inputs[at], binding.inputs[at])
            )
        else:
            arguments.append(_number(terms, role, x))
    if not (formula := _formula(op, common.lane)):
        raise TypeError(f"its spec has no 'expr' for {common.lane}")
    expansion = Expansion(terms, {axis for axes in results for axis in axes})
    values = op.paired(expansion.evaluate(formula, *arguments, *attrs))
    return [
        terms.stored(value, axes, dtype)
        for (_, value), axes, dtype in zip(values, results, dtypes, strict=True)
    ]


def _array(
    terms: TermBuilder,
    role: Parameter,
    x: Tensor,
    declared: Sequence[str],
    names: list[str],
) -> Leaf:
    axes: list[Axis] = [*range(len(names) - x.ndim, 0), *names]
    indices = []
    for axis, size in zip(axes, x.shape, strict=True):
        is_repeated = known_equal(size, 1) and not known_equal(terms.sizes[axis], 1)
        indices.append(Position() if is_repeated else along(axis))
    plain = Parameter(
        role.name, is_condition=role.is_condition, is_integer=role.is_integer
    )
    given = Given(operand_dtype(role, terms.lane), plain, x, indices)
    given.declared = [name.removesuffix("?") in names for name in declared]
    given.outside = role.outside
    return given


def _number(terms: TermBuilder, role: Parameter, x: Input) -> Position | Leaf:
    number: Any = role.default if x is None else as_number(x)
    if role.is_integer:
        return Position(number + 0)
    return terms.number(number, operand_dtype(role, terms.lane))
