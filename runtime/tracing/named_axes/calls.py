"""Records a call of an op that names its axes: as kernels, or in the arrays' own library."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeGuard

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
from .evaluating import Expansion
from .sizes import Binding, axes_of, bind
from .terms import Axis, Given, Leaf, Position, along


def call(
    recorder: Recorder, op: Op, inputs: Sequence[Input], attrs: tuple[object, ...]
) -> list[Tensor]:
    choices = tuple(checking.check_attrs(op, attrs))
    # A contraction decodes blocks as it packs them, so their values are not stored for one.
    values = [
        decoded(recorder, x) if op.axes and _holds_blocks(x) else x for x in inputs
    ]
    types = checking.check_types(op, values, choices)
    common, dtypes, values = types.common, types.results, [*map(checking.plain, values)]
    layouts = [layout_of(x) for x in values if isinstance(x, Tensor)]
    device = checking.common_device(op.title, layouts) if layouts else default_device()
    if op.external and op.external.autocast:
        dtypes = tuple([recorder.caller.product_dtype(x, device) for x in dtypes])
        common = recorder.caller.product_dtype(common, device)
    with error_context(op.title):
        binding, results = bind(op, values, choices), axes_of(op).results
        has_blocks = any(map(_holds_blocks, inputs))
        pairs = zip(map(binding.shape, results), dtypes, strict=True)
        layouts = [contiguous(shape, dtype, device) for shape, dtype in pairs]
        if recorder.wants_only_shapes:
            made = [*map(recorder.new, layouts)]
        elif _is_for_its_library(recorder, op, common, device) and not has_blocks:
            made = externals.call(recorder, op, values, choices, common, layouts)
        else:
            terms = TermBuilder(
                recorder, op, common.lane, device, _sizes(binding, results[0])
            )
            arguments = _arguments(terms, binding, inputs, values, common)
            made = _expanded(terms, binding, [*arguments, *choices], dtypes)
    return [with_origin(x, types.caller) for x in made]


def _holds_blocks(x: Input) -> TypeGuard[Tensor]:
    return isinstance(x, Tensor) and x.dtype.category == "block"


def _is_for_its_library(recorder: Recorder, op: Op, common: DType, device: str) -> bool:
    if not op.external:
        return False
    if not op.axes or common.category == "complex" or not op.formula(common.lane.name):
        return True
    if recorder.is_exported:
        return False
    has_hardware = backend_for(device).has_matrix_units(common, recorder.caller.owner)
    return has_hardware or dialect_of_device(device) is None


def _axes(binding: Binding, names: Sequence[str]) -> list[Axis]:
    """A result's axes. Those of the batch are numbered from its end."""
    return [*range(-len(binding.batch), 0), *binding.present(names)]


def _sizes(binding: Binding, result: Sequence[str]) -> dict[Axis, int]:
    """The result's axes come first, so that the op's own arrays are laid out as it is."""
    own = zip(_axes(binding, result), binding.shape(result), strict=True)
    return dict([*own, *binding.sizes.items()])


def _arguments(
    terms: TermBuilder,
    binding: Binding,
    inputs: Sequence[Input],
    values: Sequence[Input],
    common: DType,
) -> Iterator[Position | Leaf]:
    for at, (role, x) in enumerate(zip(terms.op.parameters, values, strict=True)):
        dtype = operand_dtype(role, terms.lane)
        if not isinstance(x, Tensor):
            number: Any = role.default if x is None else as_number(x)
            yield (
                Position(number + 0) if role.is_integer else terms.number(number, dtype)
            )
            continue
        x, names = with_origin(x, TENSORS), binding.inputs[at]
        if role.is_promoted and common is not terms.lane:
            x = converted(terms.recorder, x, common)
        axes: list[Axis] = [*range(len(names) - x.ndim, 0), *names]
        indices = []
        for axis, size in zip(axes, x.shape, strict=True):
            repeats = known_equal(size, 1) and not known_equal(terms.sizes[axis], 1)
            indices.append(Position() if repeats else along(axis))
        plain = Parameter(
            role.name, False, role.is_condition, is_integer=role.is_integer
        )
        given, own = Given(dtype, plain, x, indices), inputs[at]
        given.declared = [
            y.removesuffix("?") in names for y in axes_of(terms.op).inputs[at]
        ]
        given.outside, given.blocks = role.outside, own if _holds_blocks(own) else None
        yield given


def _expanded(
    terms: TermBuilder,
    binding: Binding,
    arguments: list[object],
    dtypes: Sequence[DType],
) -> list[Tensor]:
    op = terms.op
    if not (formula := op.formula(terms.lane.name)):
        raise TypeError(f"its spec has no 'expr' for {terms.lane}")
    results = [_axes(binding, names) for names in axes_of(op).results]
    terms.innermost = results[0][-1] if results[0] else None
    expansion = Expansion(terms, {axis for axes in results for axis in axes})
    values = (value for _, value in op.paired(expansion.evaluate(formula, *arguments)))
    return [*map(terms.stored, values, results, dtypes)]
