"""Works out, once for each form of call, what NumPy would give and how lanefuse gives that.

NumPy is run on miniatures, which shows the result's dtype and memory order. lanefuse is
traced, which shows its shape. If either fails, the call is left to NumPy, errors and all.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ....arrays import interop
from ....arrays.foreign import NUMPY
from ....arrays.tensor import Tensor, layout_of
from ....backends.devices import CPU, backend_for
from ....core import dtypes, nesting
from ....core.layout import Layout
from ....ir.graph import Instruction
from ....ir.kernel import Action, Routine
from ....planner.plan import forms_of
from ....tracing.recorder import Recorder
from ..arguments import loop_types, type_of
from ..composites import convert
from ..translations import Rule
from .forms import Form, enlarged

NumPyType = np.dtype[Any]
# An array's form, or the type of a number that may differ from call to call.
Outline = Form | type

# NumPy rounds float16 at other points than lanefuse does.
DTYPES = [np.dtype(code) for code in "?bBhHiIlLqQfdFD"]
NUMBERS: set[type] = {bool, int, float, complex, *(each.type for each in DTYPES)}
# What an op costs that is more than an instruction or two.
HEAVY = 8
MAX_AXES = 8
# The categories of rule whose numbers are operands, so that a new one changes nothing.
TAKE_NUMBERS = "ufunc", "choice"
GIVE_VIEWS = "view", "reshape"


class Declined(Exception):
    """NumPy is to do it. It says why."""

    def __init__(self, reason: str = "it is not fused with these arguments") -> None:
        super().__init__(reason)


@dataclass(frozen=True, eq=False)
class Operation:
    rule: Rule
    # Its arguments and keywords, with an Operand in the place of each.
    template: tuple[tuple[Any, ...], dict[str, Any]]
    dtypes: Sequence[NumPyType]
    form: Form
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


# In a template.
OPERAND = object()


def infer(rule: Rule, template: Any, outlines: Sequence[Outline]) -> Operation:
    try:
        return _infer(rule, template, outlines)
    except Declined:
        raise
    except Exception:  # NumPy will raise it again, if it is NumPy's
        raise Declined from None


def _infer(rule: Rule, template: Any, outlines: Sequence[Outline]) -> Operation:
    forms = [each for each in outlines if isinstance(each, Form)]
    _check(forms)
    if rule.category in GIVE_VIEWS:
        return _view(Operation(rule, template, [forms[0].dtype], forms[0]))
    small = [it.miniature() if isinstance(it, Form) else it(1) for it in outlines]
    with np.errstate(all="ignore"):
        sample = _call(rule.function, template, small)
    if sample is small[0] and len(forms) == 1:
        return Operation(rule, template, (), forms[0], is_identity=True)
    model = np.asarray(sample)
    if any(np.may_share_memory(model, each) for each in small):
        raise Declined("it gives a view, or writes an argument")
    types = _operand_types(rule, template[1], [*map(type_of, small)], model.dtype)
    _check(Form((), (), each) for each in (*types, model.dtype))
    pairs = zip(outlines, types, strict=True)
    forms = [it if isinstance(it, Form) else Form((), (), dtype) for it, dtype in pairs]
    result, recorder = _trial(Operation(rule, template, types, forms[0]), forms)
    if (result.dtype.numpy, result.ndim) != (
        model.dtype,
        model.ndim,
    ) or not result.size:
        raise Declined("lanefuse's result would differ in dtype, or be empty")
    recorded = recorder.instructions
    return Operation(
        rule,
        template,
        types,
        enlarged(model, result.shape),
        None if type(sample) is np.ndarray else type(sample),
        work=max([result.size, *(math.prod(each.domain) for each in recorded)]),
        weight=sum(1 if _is_light(each.op) else HEAVY for each in recorded),
        nodes=sum(map(_nodes, recorded)),
    )


def _operand_types(
    rule: Rule, options: dict[str, Any], types: list[Any], result: NumPyType
) -> Sequence[NumPyType]:
    """A weak number is passed as an array, and so needs the dtype that NumPy would give it."""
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


def _view(operation: Operation) -> Operation:
    """Its operand has NumPy's strides, and so the tensor's view has too."""
    result, recorder = _trial(operation, [operation.form])
    if recorder.instructions or not result.ndim or not result.size:
        raise Declined("it gives no view of several elements")
    shape, strides, dtype, _ = layout_of(result)
    form = Form(shape, strides, dtype.numpy)
    return Operation(operation.rule, operation.template, operation.dtypes, form)


def _trial(operation: Operation, forms: Sequence[Form]) -> tuple[Tensor, Recorder]:
    recorder = Recorder()
    with recorder.active():
        layouts = (Layout(*it[:2], dtypes.from_numpy(it.dtype), CPU) for it in forms)
        operands = [recorder.parameter(layout, NUMPY) for layout in layouts]
        return operation.on_tensors(operands), recorder


def _check(forms: Iterable[Form]) -> None:
    for shape, _, dtype in forms:
        if dtype not in DTYPES:
            raise Declined(f"{dtype} is not fused")
        if 0 in shape or len(shape) > MAX_AXES:
            raise Declined(f"an array is empty, or has over {MAX_AXES} axes")


def _is_light(op: Any) -> bool:
    return not op.reduces and not (op.accuracy and op.accuracy.ulp > 0.5)


def _nodes(instruction: Instruction) -> int:
    return sum(map(_length, forms_of(instruction, backend_for(CPU).emitter.dialect)))


def _length(routine: Routine | None) -> int:
    """With its rare branches, which take as long to compile as any other code."""
    nodes = routine.nodes if routine else ()
    rare = (node.routine for node in nodes if node.action is Action.RARELY)
    return len(nodes) + sum(map(_length, rare))


def _call(
    function: Callable[..., Any], template: Any, operands: Iterable[object]
) -> Any:
    given = iter(operands)
    args, kwargs = nesting.map_leaves(
        template, lambda it: next(given) if it is OPERAND else it
    )
    return function(*args, **kwargs)
