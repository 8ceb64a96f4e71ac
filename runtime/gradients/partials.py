"""An op's gradient for one operand, as an op. So it fuses, and has gradients of its own."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from lanefuse.generated.model import LaneBuilder, Op, Parameter
from lanefuse.generated.tables import LaneTable

from ..arrays import interop
from ..arrays.tensor import Tensor, to_host
from ..backends.devices import CPU
from ..core.dtypes import DType
from ..core.host import HostArray
from ..core.layout import MAX_REMEMBERED
from ..ir.graph import Choice, Instruction
from ..tracing.eager import EagerRecorder
from .deriving import Derivation, LaneValue, cone, replay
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
    """`seeded` tells which results have a gradient. None stands for zero."""
    _, op, attrs, lane, operands, *_ = instruction
    return _derived(
        op, attrs, lane, tuple(map(bool, operands)), position, tuple(seeded)
    )


def is_linear(op: Op, attrs: tuple[Choice, ...], lane: DType) -> bool:
    """Whether the gradient of an op of one operand is the same for all of its values."""
    partial = _derived(op, attrs, lane, (True,), 0, (True,))
    return partial is None or 0 not in partial.uses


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
    roles += (Parameter(GRAD, per_row=each.per_row) for each in op.outputs)
    inputs = [LaneValue(None, (), not (op.reduces and each.per_row)) for each in roles]
    inputs[position].is_active = True
    derivation = Derivation(lane, op.reduces, roles[position].name == GRAD)
    operands = (
        it if is_given else None for it, is_given in zip(inputs, given, strict=False)
    )
    made = derivation.call(op, *operands, attrs=attrs)
    seeds = zip(
        made if op.outputs[1:] else [made], inputs[len(given) :], seeded, strict=True
    )
    found = derivation.gradient([it[:2] for it in seeds if it[2]], inputs[position])
    if found is None:
        return None
    symbols = cone(found)
    # An op needs some operand, to give it a device.
    uses = [at for at, it in enumerate(inputs) if it in symbols] or [position]

    def formula(builder: LaneBuilder, *values: Any) -> Any:
        return replay(
            symbols,
            builder,
            dict(zip((inputs[at] for at in uses), values, strict=True)),
        )

    reduces = any(each.needs_rows for each in symbols)
    per_row = reduces and not inputs[position].varies
    parameters = tuple([roles[at] for at in uses])
    derived = Op(
        f"{op.name.removesuffix('_gradient')}_gradient",
        op.kind,
        op.package,
        dict.fromkeys(op.tables, LaneTable({})),
        parameters,
        ("float",),
        lambda *arrays: _op_by_op(derived, lane, arrays),
        formulas={lane.name: formula},
        reduces=reduces,
        per_row=per_row,
    )
    is_kernel = not (op.external or any(it.op and it.op.external for it in symbols))
    return Partial(derived, tuple(uses), found.make is None, is_kernel)


def _role(parameter: Parameter) -> Parameter:
    is_shared = parameter.per_row or parameter.is_scalar
    return parameter._replace(is_scalar=False, per_row=is_shared, default=None)


def _op_by_op(op: Op, lane: DType, arrays: Sequence[HostArray]) -> HostArray:
    """Its NumPy form, for a device that has no kernel for it."""
    shape = np.broadcast_shapes(*(each.shape for each in arrays))
    recorder = EagerRecorder()
    with recorder.active():
        builder = WholeArrays(recorder, lane, shape, CPU)
        pairs = zip(op.parameters, arrays, strict=True)
        given = (it[..., :1] if op.reduces and at.per_row else it for at, it in pairs)
        tensors = map(interop.as_tensor, given)
        made: Tensor = op.formulas[lane.name](builder, *tensors)
        values = np.broadcast_to(to_host(made), shape)
    return values[..., :1] if op.per_row else values
