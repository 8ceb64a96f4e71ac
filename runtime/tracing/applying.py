"""Records a call of an op, whatever its kind and wherever its results go."""

import contextlib
from collections.abc import Sequence

from lanefuse.generated.model import Op
from lanefuse.generated.ops import STORE_OP

from ..arrays.entry_points import entry_point
from ..arrays.tensor import Tensor, view_of
from ..core.errors import error_context
from . import checking, indexing
from .checking import Input
from .computing import compute, store
from .named_axes import calls
from .recorder import Recorder


@entry_point
def record(
    recorder: Recorder,
    op: Op,
    values: Sequence[object],
    attrs: tuple[object, ...],
    into: object,
) -> object:
    """Records the call, and gives its result, a tuple of them, or the array it wrote."""
    inputs = checking.as_inputs(op, values)
    if op is STORE_OP and inputs[0] is not None:
        destination = checking.as_tensor(op, into)
        checking.check_store(op, destination, inputs[0])
        store(recorder, op, destination, inputs[0])
        return into
    if op.axes or op.external:
        made = calls.call(recorder, op, inputs, attrs)
    else:
        made = compute(recorder, op, inputs, attrs)
    if op.results:
        returned = _write_results(recorder, op, values, inputs, made)
        if into is None:
            return tuple(returned) if returned[1:] else returned[0]
    if into is None:
        return made[0]
    destination = checking.as_tensor(op, into)
    checking.check_in_place(op, destination, made[0])
    store(recorder, op, destination, made[0])
    return into


def _write_results(
    recorder: Recorder,
    op: Op,
    values: Sequence[object],
    inputs: list[Input],
    made: list[Tensor],
) -> list[object]:
    """Writes the results that go into inputs. All are checked before any is recorded."""
    places = {parameter.name: at for at, parameter in enumerate(op.parameters)}
    returned: list[object] = list(made)
    writes = []
    with contextlib.ExitStack() as checked:
        for number, (result, value) in enumerate(zip(op.outputs, made, strict=True)):
            if result.into is None:
                continue
            place = places[result.into]
            returned[number], target = values[place], inputs[place]
            if not isinstance(target, Tensor):
                raise TypeError(
                    f"{op.title}: {result.into} is written, so it must be an array"
                )
            index, selection = result.at and inputs[places[result.at]], None
            with error_context(op.title):
                if isinstance(index, Tensor):
                    selection = indexing.select(target, (index,))
                elif index is not None:
                    target = view_of(target, index)
            checking.check_in_place(op, target, value, selection and selection.shape)
            checked.enter_context(recorder.writing(op, target))
            writes.append((target, selection, value))
        for target, selection, value in writes:
            if selection:
                indexing.scatter(recorder, op, selection, value)
            else:
                store(recorder, op, target, value)
    return returned
