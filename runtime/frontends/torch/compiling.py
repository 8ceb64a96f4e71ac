"""A fused call whose tensors have no memory, as in `torch.compile` or `torch.export`.

It enters their graph as one op, with its gradient. If it is exported or has symbolic sizes, that
op holds a Program. Else, or if no Program can say it, the op runs one trace of this process.
"""

import logging
import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, NamedTuple

import torch
from torch.fx.experimental import proxy_tensor

from lanefuse.generated import link
from lanefuse.generated.link import Recorded

from ...arrays import interop
from ...arrays.tensor import first_element
from ...arrays.torch_tensors import (
    TORCH,
    has_no_memory,
    layout_of_torch,
    refuse_tangent,
)
from ...backends.torch_memory import OWNER
from ...core import nesting
from ...core.dtypes import int8
from ...core.layout import Layout
from ...execution.program import Program, Values
from ...tracing.recorder import recording
from . import autograd, custom_ops, namespaces, versions
from .nodes import is_symbolic
from .speculating import (
    GraphRecorder,
    Wanted,
    dense_layout,
    outside_torchs_graph,
    trace_for_graph,
)
from .transcribing import transcribe

versions.check()


class _Compiled(NamedTuple):
    program: Program
    values: Values  # with None in the place of each tensor
    inputs: list[tuple[int, Layout]]  # with their slots
    outputs: list[tuple[int, Layout]]
    call: Any  # its node of autograd
    are_inputs: list[bool]  # for each of the call's arrays, which may be NumPy's too
    # The numbers of this program, and of those for the same call with more gradients.
    variants: list[int]
    obstacles: list[str]  # why any such program could not be traced


_requires_grad: Wanted = attrgetter("requires_grad")

# A graph may run at any later time, so none is dropped. The numbers are random, so that a
# graph that was stored by another process finds no wrong program.
_programs: dict[int, _Compiled] = {}


def as_one_op(record: Recorded, public: Any, args: Any, kwargs: Any) -> Any:
    """Enters a call in torch's graph. `public` makes it as a user would, if it is lanefuse's own."""
    leaves, reason = nesting.leaves((args, kwargs)), ""
    tensors = [leaf for leaf in leaves if isinstance(leaf, torch.Tensor)]
    numbers = [*leaves, *(size for tensor in tensors for size in tensor.shape)]
    is_exporting = torch.compiler.is_exporting()
    # Within a torch op's own kernel, an export records nothing more.
    is_recorded = getattr(proxy_tensor.get_proxy_mode(), "pre_dispatch", False)
    if is_recorded and (made := _as_torch_op(public, *args)) is not None:
        return made
    is_meta = any(tensor.is_meta for tensor in tensors)
    if is_exporting or is_meta or any(map(is_symbolic, numbers)):
        as_user = public and (lambda call: recording().call(public, *call))
        try:
            with _unseen():
                transcript = transcribe(as_user or record, (args, kwargs))
        except Exception as error:  # If the fault is the call's, the trace repeats it.
            reason = str(error)
        else:
            program, tensors, integers, result, tracked = transcript
            made = custom_ops.CALL(program.text(), tensors, integers)
            new = range(len(tensors) + len(program.results), len(tensors) + len(made))
            writes = zip(program.written, new, tracked, strict=True)
            return autograd.finished(result, writes, [*tensors, *made], len(tensors))
    made = _as_trace(record, nesting.map_leaves((args, kwargs), _specialised), reason)
    if is_exporting:
        message = "lanefuse: a fused call is exported for these sizes and this process only, since %s"
        logging.getLogger("lanefuse").warning(message, reason)
    return made


def _as_torch_op(public: Any, *args: Any) -> Any:
    """Calls the torch op of an op's call, so that an export names it. None if there is none."""
    if getattr(public, "func", None) not in (link.apply, link.along):
        return None
    (op,), (operands, attrs, *rest) = public.args, args
    torch_op = custom_ops.TorchOp.of(op.package, op.name)
    if not torch_op or torch_op.op is not op:
        return None
    # This is the only call along an axis that `link.apply` gets.
    options = {"axis": -1, "keepdims": op.per_row}
    if public.func is link.along:
        options = dict(zip(("axis", "keepdims", "dtype"), rest, strict=True))
    elif rest[0] is not None:
        return None
    if (named := torch_op.arguments(operands, attrs, **options)) is None:
        return None
    namespace = getattr(torch.ops, namespaces.namespace_of(op.package))
    made = iter(nesting.leaves(getattr(namespace, op.name).default(**named)))
    results = [named[x.into] if x.into else next(made) for x in op.outputs]
    return tuple(results) if results[1:] else results[0]


@contextmanager
def _unseen() -> Iterator[None]:
    """A context that keeps torch's own functions out of an export's graph."""
    with (
        proxy_tensor.disable_proxy_modes_tracing(),
        proxy_tensor._temp_remove_pre_dispatch_torch_function_mode(),
    ):
        yield


def _specialised(leaf: Any) -> Any:
    for size in getattr(leaf, "shape", ()):
        int(size)  # which is a guard
    return leaf.node.pytype(leaf) if is_symbolic(leaf) else leaf


def _as_trace(record: Recorded, given: Any, reason: str) -> Any:
    arrays, is_exporting = interop.arrays_in(given), torch.compiler.is_exporting()
    is_wanted = (lambda _: False) if is_exporting else _requires_grad
    number, tensors = _trace(record, given, torch.is_grad_enabled(), is_wanted)
    compiled = _programs[number]
    # No guard tells which gradients an exported program will be asked for. It gets one
    # program for those that its example needs, and one for all.
    for is_wanted in (_requires_grad, _is_inexact) if is_exporting else ():
        try:
            with _unseen():
                compiled.variants.append(_trace(record, given, True, is_wanted)[0])
        except TypeError as error:
            compiled.obstacles.append(str(error))
    made = FUSED(number, [tensor.contiguous() for tensor in tensors], reason)
    return compiled.call.finish([*arrays, *compiled.call.captured, *made])


def _is_inexact(tensor: torch.Tensor) -> bool:
    return bool(tensor.is_floating_point() or tensor.is_complex())


def _trace(
    record: Recorded, given: Any, is_on: bool, is_wanted: Wanted
) -> tuple[int, list[torch.Tensor]]:
    """Gives the number of a new program, and the tensors that it takes."""
    arrays = interop.arrays_in(given)
    made = trace_for_graph(record, given, is_on, is_wanted, GraphRecorder)
    traced, outside, call, outputs = made
    with outside_torchs_graph():
        call.take_outside()
        call.captured = call.with_outside(outside)
        values: Values = [None] * len(arrays) + traced.rest
        tensors, inputs = list[torch.Tensor](), list[tuple[int, Layout]]()
        slots = [*range(len(arrays)), *traced.outside_slots]
        for slot, array in zip(slots, [*arrays, *outside], strict=True):
            is_argument = slot < len(arrays) and isinstance(array, torch.Tensor)
            if is_argument or has_no_memory(array):
                tensors.append(array)
                inputs.append((slot, dense_layout(_specialised(array))))
            else:
                values[slot] = first_element(interop.as_tensor(array))
    are_inputs = [isinstance(array, torch.Tensor) for array in arrays]
    are_inputs += map(has_no_memory, call.captured)
    number = secrets.randbits(62)
    _programs[number] = _Compiled(
        traced.program(), values, inputs, outputs, call, are_inputs, [number], []
    )
    return number, tensors


def _find(number: int, reason: str) -> _Compiled:
    if number not in _programs:
        raise RuntimeError(
            "this graph has a fused call that runs only in the process that traced it"
            + f", since {reason}" * bool(reason)
        )
    return _programs[number]


def run(
    number: int,
    tensors: list[torch.Tensor],
    reason: str = "",
    resizable: Collection[int] = (),
) -> list[torch.Tensor]:
    """The op's kernel. torch allocates the results whose places are in `resizable`."""
    compiled = _find(number, reason)
    values = compiled.values.copy()
    allocated: dict[int, Any] = {}
    for slot, layout in (compiled.outputs[at] for at in resizable):
        values[slot] = pointer = OWNER.allocator(layout)()
        allocated[slot] = pointer.holder
    for (slot, traced), tensor in zip(compiled.inputs, tensors, strict=True):
        refuse_tangent(tensor)
        key, values[slot] = TORCH.describe(tensor.detach().contiguous())
        given = layout_of_torch(*key[:4])
        # An exported program checks neither dtypes nor devices.
        if given._replace(strides=traced.strides) != traced:
            raise TypeError(
                f"a fused call was traced for {traced.dtype} of shape {traced.shape} on "
                f"{traced.device}, not {given.dtype} of {given.shape} on {given.device}"
            )
    compiled.program.run(values)
    made = [
        allocated[slot] if slot in allocated else TORCH.wrapper(layout)(values[slot])
        for slot, layout in compiled.outputs
    ]
    # Blocks are saved as int8, and come as the unsigned bytes that they were allocated as.
    pairs = zip(made, compiled.outputs, strict=True)
    return [
        x.view(torch.int8) if layout.dtype is int8 else x for x, (_, layout) in pairs
    ]


def _run_without_values(
    number: int, tensors: list[torch.Tensor], reason: str = ""
) -> list[torch.Tensor]:
    meta = any(tensor.is_meta for tensor in tensors) and "meta"
    return [
        torch.empty(
            shape, dtype=getattr(torch, dtype.numpy.name), device=meta or device
        )
        for _, (shape, _, dtype, device) in _find(number, reason).outputs
    ]


def _run_under_autograd(
    number: int, tensors: list[torch.Tensor], reason: str = ""
) -> list[torch.Tensor]:
    compiled = _find(number, reason)
    arrays: list[Any] = [None] * len(compiled.are_inputs)
    places = (at for at, is_input in enumerate(compiled.are_inputs) if is_input)
    wanted, is_on = set(), torch.is_grad_enabled()
    for at, tensor in zip(places, tensors, strict=True):
        refuse_tangent(tensor)
        arrays[at] = tensor
        if is_on and tensor.requires_grad:
            wanted.add(at)
    for variant in compiled.variants:
        call = _programs[variant].call
        if wanted <= {*call.inputs, *call.unused}:
            with torch._C._AutoDispatchBelowAutograd():
                made = FUSED(variant, tensors)
            # A variant also makes what its backward reads.
            count = len(compiled.outputs)
            return [*call.attach(arrays, made)][:count] if wanted else made
    raise TypeError(
        "a fused call was traced without a gradient that is now required: "
        + (compiled.obstacles or ["trace it on tensors that require it"])[-1]
    )


FUSED = custom_ops.define(
    "lanefuse::fused",
    '(int number, Tensor[] tensors, str reason="") -> Tensor[]',
    {"CompositeExplicitAutograd": run, "Autograd": _run_under_autograd},
    _run_without_values,
)
