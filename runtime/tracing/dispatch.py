"""Where every op arrives: it is recorded inside a trace, and run at once outside one."""

from typing import NamedTuple, cast

from lanefuse.generated.link import A, Operands
from lanefuse.generated.model import Op

from ..arrays import interop
from ..arrays.tensor import layout_of
from ..core.blame import blaming
from ..core.bounded import BoundedDict
from ..core.dtypes import DType
from ..core.promotion import Number, fit_number, is_large
from ..execution.program import Program, Values, program_for
from ..ir.graph import Scalar
from . import checking, recipes, results, signatures
from .recorder import Recorder, current

MAX_SIGNATURES = 4096


class _OneOp(NamedTuple):
    """Its slots are the arrays, then the numbers, then the result."""

    program: Program
    # The places of the numbers that must be converted for their lane.
    to_fit: list[tuple[int, DType]]
    # By place, what stands for each number that is too large for any lane.
    fixed: dict[int, object]
    make_result: results.Maker
    learner: recipes.Learner | None


_one_ops: BoundedDict[signatures.Signature, _OneOp] = BoundedDict(MAX_SIGNATURES)
_recipes: recipes.Recipes = BoundedDict(MAX_SIGNATURES)


def apply(
    op: Op, operands: Operands[A], attrs: tuple[object, ...], into: A | None
) -> A:
    if current.recorder is not None:
        return current.recorder.record(op, operands, attrs, into)  # type: ignore[return-value]
    native = recipes.replay(_recipes, bool(op.shortcuts), *operands, into, op, *attrs)
    if type(native) is not bytes:
        return native  # type: ignore[return-value]
    return cast(A, _run(op, (*operands, into), attrs, native))


def _run(
    op: Op, given: tuple[object, ...], attrs: tuple[object, ...], native: bytes
) -> object:
    """`given` is the operands, and then the destination or None."""
    try:
        signature, values, numbers = signatures.of_op(op, given, attrs)
        known = _one_ops.get(signature)
    except TypeError:
        _trace(op, given, attrs, [])  # which says what is wrong with which argument
        raise
    program, to_fit, fixed, make_result, learner = known or _one_ops.remember(
        signature, _trace(op, given, attrs, numbers)
    )
    first = len(values)
    values += numbers
    for at, dtype in to_fit:
        with blaming(op.title):
            values[first + at] = fixed.get(at) or fit_number(numbers[at], dtype)
    executable = program.run(values)
    if known and learner and native:
        recipe = learner.learn((*given, op, *attrs), values, executable)
        if recipe:
            _recipes.remember(native, recipe)
    return make_result(values) if given[-1] is None else given[-1]


def _trace(
    op: Op, given: tuple[object, ...], attrs: tuple[object, ...], numbers: list[Number]
) -> _OneOp:
    recorder = Recorder()
    arrays = [*filter(interop.is_array, given)]

    def stand_in(each: object) -> object:
        return recorder.parameter(layout_of(checking.as_tensor(op, each)))

    *inputs, destination = (
        stand_in(it) if interop.is_array(it) else it for it in given
    )
    result = recorder.record(op, inputs, attrs, destination)
    slot = recorder.slot_of(result := checking.as_tensor(op, result))
    graph, caller = recorder.graph([slot]), interop.caller_of(arrays)
    scalars = [each for each in graph.instructions[0].operands if type(each) is Scalar]
    to_fit = [
        (at, each.dtype)
        for each in scalars
        if type(numbers[at := each.slot - len(arrays)]) is not float
        or each.dtype.kind != "float"
    ]
    recorded: Values = recorder.values[len(arrays) :]
    fixed = {at: recorded[at] for at, _ in to_fit if is_large(numbers[at])}
    program = program_for(graph, caller.owner)
    # A recipe passes a float on as it is, and keeps any other number for its own.
    is_plain = arrays and all(type(numbers[at]) is int for at, _ in to_fit)
    learner = recipes.Learner(program, slot, takes_floats=True) if is_plain else None
    make_result = results.maker_for(result, slot, graph, caller)
    return _OneOp(program, to_fit, fixed, make_result, learner)
