"""Where every op arrives: it is recorded inside a trace, and run at once outside one."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from lanefuse.generated import link
from lanefuse.generated.link import A, Operands
from lanefuse.generated.model import Op

from ..arrays import interop
from ..arrays.pending import NeedsTorch
from ..arrays.tensor import Tensor, layout_of
from ..backends.interface import FLOATS_VARY, NONE_VARY
from ..core.bounded import BoundedDict
from ..core.dtypes import DType
from ..core.errors import error_context
from ..core.float_modes import default_float_modes
from ..core.layout import MAX_REMEMBERED
from ..core.promotion import Number, fit_number
from ..core.rules import Narrowing
from ..core.symbols import ShapeEnv
from ..execution.program import Program, Values, program_for
from ..ir.graph import Scalar
from . import applying, checking, scripts, signatures
from .assumptions import Assumptions
from .dynamo import opaque
from .recorder import Recorder, current, recording
from .results import Finisher, Results

MAX_SIGNATURES = 4096


class _OneOp(NamedTuple):
    """The trace of one eager op. Its slots are the arrays, the numbers, and then `rest`."""

    program: Program
    rest: Values
    # By place, what converts each number that its lane does not take as it is.
    fits: list[tuple[int, Narrowing]]
    assumptions: Assumptions
    finish: Finisher
    results: Results
    may_learn: bool


class _OneOpRecorder(Recorder):
    """A recorder that notes how each number is converted, so that the next call's can be."""

    def __init__(self) -> None:
        super().__init__()
        self.conversions: list[tuple[Number, DType, Narrowing | None]] = []

    def scalar(
        self, culprit: Op, number: Number, dtype: DType, narrow: Narrowing | None = None
    ) -> Scalar:
        self.conversions.append((number, dtype, narrow))
        return super().scalar(culprit, number, dtype, narrow)


_one_ops: BoundedDict[signatures.Signature, _OneOp] = BoundedDict(MAX_SIGNATURES)
_scripts = scripts.Scripts(MAX_SIGNATURES)


@opaque
def apply(
    op: Op, operands: Operands[A], attrs: tuple[object, ...], into: A | None
) -> A:
    if current.recorder is not None:
        return applying.record(current.recorder, op, operands, attrs, into)  # type: ignore[return-value]
    varies = NONE_VARY if op.shortcuts or op.axes else FLOATS_VARY
    native = scripts.replay(_scripts, varies, *operands, into, op, *attrs)
    if type(native) is not bytes:
        return native  # type: ignore[return-value]
    try:
        return cast(A, _run(op, (*operands, into), attrs, native))
    except NeedsTorch:
        return cast(A, _tracked(op)(operands, attrs, into))


@functools.lru_cache(MAX_REMEMBERED)
def _tracked(op: Op) -> link.Tracked:
    def record(call: Any) -> object:
        return applying.record(recording(), op, *call[0])

    return link.tracked(record, functools.partial(link.apply, op))


def _run(
    op: Op, given: tuple[object, ...], attrs: tuple[object, ...], native: bytes
) -> object:
    """Runs an op that no script took. `given` is its operands, then its destination or None."""
    try:
        signature, values, numbers = signatures.of_op(op, given, attrs)
        known = _one_ops.get(signature)
    except NeedsTorch:
        raise
    except TypeError:
        _trace(op, given, attrs, [])  # which says what is wrong with which argument
        raise
    if known and known.assumptions and not known.assumptions.hold():
        known = None
    if (one_op := known) is None:
        with default_float_modes():
            one_op = _one_ops.remember(signature, _trace(op, given, attrs, numbers))
    program, rest, fits, assumptions, finish, results, may_learn = one_op
    first = len(values)
    values += [*numbers, *rest]
    if fits:
        with error_context(op.title), default_float_modes():
            for at, fit in fits:
                values[first + at] = fit(numbers[at])
    executable = program.run(values)
    may_learn = may_learn and bool(native) and program.is_usual(executable)
    holds_numbers = numbers and (op.shortcuts or int in map(type, numbers))
    if may_learn and holds_numbers and native not in _scripts:
        # The script would serve only these very numbers, so it waits for them to recur.
        _scripts.remember(native, ())
    elif may_learn and known:
        # Floats are variables, unless they may select code.
        varies = NONE_VARY if op.shortcuts or op.axes else FLOATS_VARY
        symbolic = values.copy()
        floats = [at for at, number in enumerate(numbers) if type(number) is float]
        variables = [] if op.shortcuts else [cast(float, numbers[at]) for at in floats]
        env = ShapeEnv(variables)
        work, fit_at = (executable.plan, program.guard, symbolic, results), dict(fits)
        with default_float_modes():
            for at, symbol in zip(floats, env.symbols, strict=False):
                symbolic[first + at] = fit_at[at](symbol) if at in fit_at else symbol
            captured = scripts.CapturedCall(*work, assumptions, env, executable)
            if not _scripts.learn(varies, (*given, op, *attrs), captured):
                _one_ops.remember(signature, known._replace(may_learn=False))
    return finish(values, given) if given[-1] is None else given[-1]


def _trace(
    op: Op, given: tuple[object, ...], attrs: tuple[object, ...], numbers: list[Number]
) -> _OneOp:
    recorder = _OneOpRecorder()
    caller = recorder.caller = interop.caller_of(given)

    def stand_in(array: object) -> object:
        layout = layout_of(checking.as_tensor(op, array))
        return recorder.parameter(layout, interop.origin_of(array))

    seen = [stand_in(value) if interop.is_array(value) else value for value in given]
    *inputs, destination = seen
    with recorder.active():
        result = applying.record(recorder, op, inputs, attrs, destination)
        made = cast(Sequence[Tensor], result if type(result) is tuple else [result])
        slots = {tensor: recorder.slot_of(tensor) for tensor in made}
    stand_ins = [value for value in seen if isinstance(value, Tensor)]
    graph = recorder.graph(slots.values())
    recorded: Values = recorder.values[len(stand_ins) :]
    fits: list[tuple[int, Narrowing]] = []
    may_learn = bool(stand_ins) and not any(isinstance(x, np.generic) for x in given)
    for at, (taken, dtype, narrow) in enumerate(recorder.conversions[: len(numbers)]):
        number = numbers[at]
        is_float = (type(number), dtype.category) == (float, "float")
        # A script passes a float on, and keeps an integer for its own.
        may_learn &= is_float or type(number) is int
        if type(number) is int and taken != number:
            # Its lane cannot hold it, and so the signature does.
            fits.append((at, functools.partial(_constant, recorded[at])))
        elif narrow or not is_float:
            fits.append((at, functools.partial(_fitted, dtype, narrow)))
    results = Results.of(result, slots, stand_ins, graph, caller)
    program, rest = program_for(graph, caller.owner), recorded[len(numbers) :]
    finish = results.finisher()
    return _OneOp(program, rest, fits, recorder.assumptions, finish, results, may_learn)


def _constant(value: Any, _: Number) -> Any:
    return value


def _fitted(dtype: DType, narrow: Narrowing | None, number: Number) -> Number:
    return fit_number(narrow(number) if narrow else number, dtype)
