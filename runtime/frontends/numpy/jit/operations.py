"""Works out, once for each kind of call, what NumPy would give and how lanefuse gives that.

NumPy is run on small samples, which shows the result's dtype and memory order. lanefuse is
traced, which shows its shape. If either fails, the call is left to NumPy, errors and all.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lanefuse.generated.model import Op

from ....arrays import interop
from ....arrays.foreign import NUMPY
from ....arrays.tensor import Tensor, layout_of
from ....backends.devices import CPU, backend_for
from ....core import dtypes, nesting
from ....ir.graph import Instruction
from ....ir.kernel import Action, Routine
from ....planner.plan import forms_of
from ....tracing.recorder import Recorder
from ..arguments import loop_types, type_of
from ..composites import convert
from ..translations import Rule
from .metadata import ArrayMeta, like_sample

NumPyType = np.dtype[Any]
# An array's metadata, or the type of a number that may differ from call to call.
OperandMeta = ArrayMeta | type

# NumPy rounds float16 at other points than lanefuse does.
DTYPES = [np.dtype(code) for code in "?bBhHiIlLqQfdFD"]
NUMBERS: set[type] = {bool, int, float, complex, *(dtype.type for dtype in DTYPES)}
# What an op costs that is more than an instruction or two.
HEAVY = 8
MAX_AXES = 8
# The categories of rule whose numbers are operands, so that a new one changes nothing.
TAKE_NUMBERS = "ufunc", "choice"
GIVE_VIEWS = "view", "reshape"
# The placeholder for an operand in a template.
OPERAND = object()


class Declined(Exception):
    """A call is left to NumPy, for the reason that `explain` then shows."""

    def __init__(self, reason: str = "it is not fused with these arguments") -> None:
        super().__init__(reason)


class TooSmall(Declined):
    """A call is left to NumPy, as it has no work on large arrays to speak of."""


@dataclass(frozen=True, eq=False)
class Operation:
    """A call of a rule, with all but its operands' values fixed."""

    rule: Rule
    # Its arguments and keywords, with OPERAND in the place of each operand.
    template: tuple[tuple[Any, ...], dict[str, Any]]
    dtypes: Sequence[NumPyType]  # that the operands are converted to
    meta: ArrayMeta  # of its result
    # What makes a scalar of its 0-d result.
    scalar_type: type | None = None
    is_identity: bool = False
    work: int = 0  # the elements that it goes through
    weight: int = 0  # what each of them costs
    nodes: int = 0  # what it adds to a kernel's code

    def on_tensors(self, operands: Sequence[Tensor]) -> Tensor:
        converted = map(convert, operands, self.dtypes)
        result = _call(self.rule.on_tensors, self.template, converted)
        if type(result) is not Tensor:
            raise Declined("it does not give one array")
        return interop.with_origin(result, NUMPY)

    def in_numpy(self, *operands: object) -> Any:
        return _call(self.rule.function, self.template, operands)


def infer(rule: Rule, template: Any, operands: list[OperandMeta]) -> Operation | str:
    """The operation for a call, or the reason why NumPy is to make it."""
    try:
        return _infer(rule, template, operands)
    except Exception as error:  # NumPy will raise it again, if it is NumPy's
        return str(error if isinstance(error, Declined) else Declined())


def _infer(rule: Rule, template: Any, operands: list[OperandMeta]) -> Operation:
    if not (arrays := [x for x in operands if isinstance(x, ArrayMeta)]):
        raise Declined("it is given no array")
    _check(arrays)
    draft = Operation(rule, template, [arrays[0].dtype], arrays[0])
    if rule.category in GIVE_VIEWS:
        return _view(draft)
    samples = [x.sample() if isinstance(x, ArrayMeta) else x(1) for x in operands]
    with np.errstate(all="ignore"):
        outcome = draft.in_numpy(*samples)
    if outcome is samples[0] and len(arrays) == 1:
        return replace(draft, is_identity=True)
    expected = np.asarray(outcome)
    if any(np.may_share_memory(expected, sample) for sample in samples):
        raise Declined("it gives a view, or writes an argument")
    types = _operand_types(rule, template[1], [*map(type_of, samples)], expected.dtype)
    _check(ArrayMeta((), (), dtype) for dtype in (*types, expected.dtype))
    arrays = [
        operand if isinstance(operand, ArrayMeta) else ArrayMeta((), (), dtype)
        for operand, dtype in zip(operands, types, strict=True)
    ]
    result, instructions = _trace(draft := replace(draft, dtypes=types), arrays)
    is_alike = (result.dtype.numpy, result.ndim) == (expected.dtype, expected.ndim)
    if not (is_alike and result.size):
        raise Declined("lanefuse's result would differ in dtype, or be empty")
    return replace(
        draft,
        meta=like_sample(expected, result.shape),
        scalar_type=None if type(outcome) is np.ndarray else type(outcome),
        work=max([result.size, *(math.prod(step.domain) for step in instructions)]),
        weight=sum(_weight(step.op) for step in instructions),
        nodes=sum(map(_nodes, instructions)),
    )


def _operand_types(
    rule: Rule, options: dict[str, Any], types: list[Any], result: NumPyType
) -> Sequence[NumPyType]:
    """The dtype that NumPy would give each operand. Even a weak number is passed as an array."""
    if isinstance(rule.function, np.ufunc) and rule.category == "ufunc":
        *loop, _ = loop_types(rule.function, types, options.get("dtype"))
        if rule.op and dtypes.from_numpy(loop[0]).category not in rule.op.accepts:
            raise Declined(f"it is not fused in {loop[0]}")
        return loop
    if rule.category != "conversion":
        return [result if isinstance(kind, type) else kind for kind in types]
    if types[0].kind == "f" and result.kind == "u" and result.itemsize > 2:
        raise Declined(f"NumPy's conversion from floats to {result} varies")
    return [result] * len(types)


def _view(draft: Operation) -> Operation:
    """The operation for a view. Its operand has NumPy's strides, and so the traced view has too."""
    result, instructions = _trace(draft, [draft.meta])
    if instructions or not result.ndim or not result.size:
        raise Declined("it gives no view of several elements")
    shape, strides, dtype, _ = layout_of(result)
    return replace(draft, meta=ArrayMeta(shape, strides, dtype.numpy))


def _trace(
    operation: Operation, arrays: Sequence[ArrayMeta]
) -> tuple[Tensor, Sequence[Instruction]]:
    recorder = Recorder()
    with recorder.active():
        operands = [recorder.parameter(meta.layout(), NUMPY) for meta in arrays]
        return operation.on_tensors(operands), recorder.instructions


def _check(arrays: Iterable[ArrayMeta]) -> None:
    for shape, _, dtype in arrays:
        if dtype not in DTYPES:
            raise Declined(f"{dtype} is not fused")
        if 0 in shape or len(shape) > MAX_AXES:
            raise Declined(f"an array is empty, or has over {MAX_AXES} axes")


def _weight(op: Op) -> int:
    """What an op costs for each element. One that is not rounded correctly is a long formula."""
    return HEAVY if op.reduces or op.accuracy and op.accuracy.ulp > 0.5 else 1


def _nodes(instruction: Instruction) -> int:
    return sum(map(_length, forms_of(instruction, backend_for(CPU).emitter.dialect)))


def _length(routine: Routine | None) -> int:
    """A routine's nodes, with those of its rare branches, which take as long to compile."""
    nodes = routine.nodes if routine else ()
    rare = (node.routine for node in nodes if node.action is Action.RARELY)
    return len(nodes) + sum(map(_length, rare))


def _call(function: Callable[..., Any], template: Any, operands: Iterable[Any]) -> Any:
    remaining = iter(operands)
    args, kwargs = nesting.map_leaves(
        template, lambda leaf: next(remaining) if leaf is OPERAND else leaf
    )
    return function(*args, **kwargs)
