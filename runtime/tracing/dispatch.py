"""Where every op arrives: it is recorded inside a trace, and run at once outside one."""

from typing import Any, NamedTuple

import numpy as np

from lanefuse.generated.link import NUMBER_TYPES
from lanefuse.generated.model import Op

from ..arrays import interop
from ..arrays.pending import Pending, current
from ..arrays.tensor import Tensor
from ..backends.devices import default_device
from ..core.bounded import BoundedDict
from ..core.dtypes import DType
from ..core.promotion import fit_number
from ..execution import recipes
from ..execution.program import Program, program_for
from ..ir.graph import Scalar
from . import checking, results
from .recorder import Recorder
from .results import Maker

MAX_SIGNATURES = 4096


class _OneOp(NamedTuple):
    """Its slots are the arrays, then the numbers, then the result."""

    program: Program
    # The numbers that are not floats in a float lane, and the types they must fit.
    to_fit: list[tuple[int, DType]]
    make_result: Maker
    learner: recipes.Learner | None


_one_ops: BoundedDict[tuple[Any, ...], _OneOp] = BoundedDict(MAX_SIGNATURES)
_recipes: recipes.Recipes = BoundedDict(MAX_SIGNATURES)


def apply(op: Op, operands: tuple[Any, ...], attrs: tuple[Any, ...], into: Any) -> Any:
    if current.recorder is not None:
        return current.recorder.record(op, operands, attrs, into)

    signature = recipes.replay(
        _recipes, bool(op.shortcuts), *operands, into, op, *attrs
    )
    if type(signature) is not bytes:
        return signature

    key: list[Any] = [op, attrs]
    values, numbers = [], []
    for operand in operands if into is None else (*operands, into):
        kind = type(operand)
        if kind is Tensor:
            key.append(operand._layout)
            memory = operand._memory
            values.append(
                operand._pointer()
                if operand._offset or type(memory) is Pending
                else memory
            )
        elif kind is np.ndarray:
            key.append((operand.shape, operand.strides, operand.dtype))
            values.append(operand)
        elif kind is float or kind is int:
            key.append(kind)
            numbers.append(operand)
        elif isinstance(operand, NUMBER_TYPES):
            numbers.append(checking.as_number(operand))
            key.append(type(numbers[-1]))
        elif library := interop.library_of(operand):
            with checking.blaming(op):
                layout, memory = library.describe(operand)
            key.append((kind, layout))
            values.append(memory)
        else:
            key.append(kind)
    if not values:
        key.append(default_device())
    if op.shortcuts:
        key += [
            isinstance(operands[at], NUMBER_TYPES) and operands[at] == number
            for at, number in op.shortcuts
        ]

    try:
        known = _one_ops.get(tuple(key))
    except TypeError:  # a bad attr, which tracing will name
        known = None
    program, to_fit, make_result, learner = known or _one_ops.remember(
        tuple(key), _trace(op, operands, attrs, into)
    )
    values += numbers
    for slot, dtype in to_fit:
        with checking.blaming(op):
            values[slot] = fit_number(values[slot], dtype)
    executable = program.run(values)
    if known and learner and not learner.is_hopeless:
        learner.learn(
            _recipes,
            signature,
            (*operands, into, op, *attrs),
            _sources((*operands, into)),
            values,
            executable,
        )
    return make_result(values) if into is None else into


def _sources(operands: tuple[Any, ...]) -> list[int | None]:
    """Of the slots, the arrays come first. A number that must be fitted is a constant."""
    arrays: list[int | None] = [
        at for at, each in enumerate(operands) if type(each) in recipes.ARRAY_TYPES
    ]
    return arrays + [
        at if type(each) is float else None
        for at, each in enumerate(operands)
        if type(each) in (bool, int, float)
    ]


def _trace(
    op: Op, operands: tuple[Any, ...], attrs: tuple[Any, ...], into: Any
) -> _OneOp:
    recorder = Recorder()
    arrays = [each for each in (*operands, into) if interop.is_array(each)]
    *inputs, destination = (
        (
            recorder.parameter(checking.as_tensor(op, each)._layout)
            if interop.is_array(each)
            else each
        )
        for each in (*operands, into)
    )
    result = recorder.record(op, inputs, attrs, destination)
    slot = recorder.slot_of(result)
    tape = recorder.tape([slot])
    given = [*arrays, *(each for each in operands if isinstance(each, NUMBER_TYPES))]
    to_fit = [
        (scalar.slot, scalar.dtype)
        for scalar in tape.graph().instructions[0].operands
        if isinstance(scalar, Scalar)
        and not (isinstance(given[scalar.slot], float) and scalar.dtype.kind == "float")
    ]
    caller = interop.caller_of(arrays)
    program = program_for(tape, caller.reserve)
    # A recipe passes a float on as it is, and keeps any other number for its own.
    is_plain = all(type(given[each]) is int for each, _ in to_fit)
    learner = recipes.Learner(program, slot) if is_plain else None
    return _OneOp(
        program, to_fit, results.maker_for(result, slot, tape, caller), learner
    )
