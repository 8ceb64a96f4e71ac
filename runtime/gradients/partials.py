"""Makes an op of an op's gradient for one operand, which so fuses and has gradients too."""

import functools
import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lanefuse.generated.model import Formula, Op, Parameter

from ..arrays import interop
from ..arrays.tensor import to_host
from ..backends.devices import CPU
from ..core.dtypes import DType
from ..core.host import HostArray
from ..core.layout import MAX_REMEMBERED
from ..ir.formulas import NO_SNIPPETS, formula_of
from ..ir.graph import Choice, Instruction
from ..tracing.eager import EagerRecorder
from .deriving import Derivation, LaneValue
from .whole_arrays import WholeArrays

# The name of a partial's operand that is a result's gradient.
GRAD = "grad"


class Partial(NamedTuple):
    op: Op
    # Its operands' places among the instruction's, and then among its results' gradients.
    uses: tuple[int, ...]
    is_identity: bool
    # Whether a kernel can hold it. If not, its formula is recorded op by op.
    is_kernel: bool


def partial_of(
    instruction: Instruction, position: int, seeded: Sequence[bool]
) -> Partial | None:
    """The gradient for one operand, or None for zero. `seeded` says which results have one."""
    _, op, attrs, lane, operands, *_ = instruction
    given = tuple(map(bool, operands))
    return _derived(op, attrs, lane, given, position, tuple(seeded))


def is_linear(op: Op, attrs: tuple[Choice, ...], lane: DType) -> bool:
    """Whether the gradient of an op of one operand is the same for all of its values."""
    partial = _derived(op, attrs, lane, (True,), 0, (True,))
    return partial is None or 0 not in partial.uses


def summand_partial(op: Op, lane: DType) -> Partial | None:
    """The partial for b, if op(a, b) adds a multiple of b to a, as `add` and `subtract` do."""
    a, b = (_derived(op, (), lane, (True, True), at, (True,)) for at in (0, 1))
    return b if a and b and a.is_identity and a.uses == b.uses == (2,) else None


@functools.lru_cache(MAX_REMEMBERED)
def _derived(
    op: Op,
    attrs: tuple[Choice, ...],
    lane: DType,
    given: tuple[bool, ...],
    position: int,
    seeded: tuple[bool, ...],
) -> Partial | None:
    roles = [*map(_role, op.parameters)]
    roles += (Parameter(GRAD, per_row=output.per_row) for output in op.outputs)
    varying = (not (op.reduces and role.per_row) for role in roles)
    inputs = [LaneValue(varies, "argument") for varies in varying]
    source, grads = inputs[position], inputs[len(given) :]
    source.is_active = True
    derivation = Derivation(lane, op.reduces, roles[position].name == GRAD)
    operands = (inputs[at] if is_given else None for at, is_given in enumerate(given))
    made = derivation.call(op, *operands, attrs=attrs)
    seeds = zip(made if op.outputs[1:] else [made], grads, strict=True)
    found = derivation.gradient(itertools.compress(seeds, seeded), source)
    if found is None:
        return None
    cone = found.cone()
    # An op needs some operand, to give it a device.
    uses = [at for at, value in enumerate(inputs) if value in cone] or [position]
    formula = formula_of(found, [inputs[at] for at in uses])
    callees = [node.detail for node in formula.nodes if node.form == "call"]
    reads_row = any(node.form in ("row_length", "column") for node in formula.nodes)
    reduces = reads_row or any(callee.reduces for callee in callees)
    per_row = reduces and not source.varies
    parameters = tuple([roles[at] for at in uses])
    shared = [reduces and parameter.per_row for parameter in parameters]
    derived = Op(
        f"{op.name.removesuffix('_gradient')}_gradient",
        op.kind,
        op.package,
        NO_SNIPPETS,
        parameters,
        ("float",),
        functools.partial(_op_by_op, formula, lane, shared, per_row),
        formulas={lane.name: formula},
        reduces=reduces,
        per_row=per_row,
    )
    is_kernel = not any(callee.external for callee in (op, *callees))
    return Partial(derived, tuple(uses), found.form == "argument", is_kernel)


def _role(parameter: Parameter) -> Parameter:
    is_shared = parameter.per_row or parameter.is_scalar
    return parameter._replace(is_scalar=False, per_row=is_shared, default=None)


def _op_by_op(
    formula: Formula, lane: DType, shared: list[bool], per_row: bool, *arrays: HostArray
) -> HostArray:
    """A partial's `eager`. `shared` tells which arrays have one value for each row."""
    shape = np.broadcast_shapes(*(array.shape for array in arrays))
    recorder = EagerRecorder()
    with recorder.active():
        tensors = (
            interop.as_tensor(array[..., :1] if is_shared else array)
            for array, is_shared in zip(arrays, shared, strict=True)
        )
        made = WholeArrays(recorder, lane, shape, CPU).evaluate(formula, *tensors)
        values = np.broadcast_to(to_host(made), shape)
    return values[..., :1] if per_row else values
