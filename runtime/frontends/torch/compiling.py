"""A fused call inside `torch.compile` or `torch.export`, whose tensors have no memory.

It enters their graph as one custom op, which runs the program that was traced for it, and
has that program's gradient.
"""

import ctypes
import functools
import secrets
import weakref
from collections.abc import Callable, Collection
from contextlib import ExitStack
from operator import attrgetter
from types import MethodType
from typing import Any, NamedTuple, cast

import torch
from torch._guards import active_fake_mode
from torch.fx._symbolic_trace import _maybe_revert_all_patches
from torch.fx.experimental import proxy_tensor
from torch.nn.utils.stateless import _reparametrize_module
from torch.utils._python_dispatch import _disable_current_modes

from lanefuse.generated.model import Op

from ...arrays import interop
from ...arrays.tensor import Tensor, first_element, layout_of
from ...arrays.torch_tensors import (
    TORCH,
    has_no_memory,
    layout_of_torch,
    refuse_tangent,
)
from ...backends.torch_memory import OWNER
from ...core import nesting
from ...core.layout import Layout, contiguous
from ...execution.program import Program, Values
from ...tracing.calls import Body, Speculator, Traced, speculate
from ...tracing.fuse import Fused
from ...tracing.recorder import recording
from ...watching.operands import as_real_tensor
from ...watching.stores import Outcome
from . import guarding, versions
from .nodes import is_symbolic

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


# It records a call, and gives its node of autograd and then tensors that are whole and its own.
_Forward = Callable[..., tuple[Any, ...]]
# It tells whether a tensor is to get a gradient.
_Wanted = Callable[[torch.Tensor], bool]
_requires_grad: _Wanted = attrgetter("requires_grad")

# A graph may run at any later time, so none is dropped. The numbers are random, so that a
# graph that was stored by another process finds no wrong program.
_programs: dict[int, _Compiled] = {}
# Dynamo's graph holds only numbers, text and tensors, so other objects go by name.
_named: weakref.WeakValueDictionary[str, Any] = weakref.WeakValueDictionary()


def under_dynamo(function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
    """Makes a fused call that Dynamo has met. Dynamo reads this function, and none that it calls."""
    given, named = list(args), []
    for at, arg in enumerate(args):
        if isinstance(arg, (torch.nn.Module, Op)):  # Dynamo 2.8 cannot read a union
            given[at] = f"{_name_of(id(arg))}"
            named.append((at, _state_of(arg)))
    name = f"{_name_of(id(function))}"
    return _unread(name, given, kwargs, named, _state_of(_owner_of(function)))


def _owner_of(function: Any) -> object:
    """The module, if a module or a method of one was fused."""
    inner = function.__wrapped__ if isinstance(function, Fused) else None  # type: ignore[attr-defined]
    return inner.__self__ if isinstance(inner, MethodType) else inner


def _state_of(module: object) -> dict[str, torch.Tensor]:
    if not isinstance(module, torch.nn.Module):
        return {}
    return dict([*module.named_parameters(), *module.named_buffers()])


@torch.compiler.assume_constant_result  # type: ignore[untyped-decorator]
def _name_of(identity: int) -> str:
    """A name for an object that Dynamo holds and guards. Before 2.12 it can pass on only the id."""
    _named[name := str(identity)] = ctypes.cast(identity, ctypes.py_object).value
    return name


@torch.compiler.allow_in_graph  # type: ignore[untyped-decorator]
def _unread(name: str, given: Any, kwargs: Any, named: Any, own_state: Any) -> Any:
    args, kwargs, named = _mutable((given, kwargs, named))
    function = _named[name]
    for at, _ in named:
        args[at] = _named[args[at]]
    states = [(args[at], state) for at, state in named]
    states.append((_owner_of(function), dict(own_state)))
    with ExitStack() as stack:
        if active_fake_mode() or any(map(has_no_memory, nesting.leaves(given))):
            stack.enter_context(guarding.GraphState(states).active())
        else:
            for module, state in states:
                if state:
                    swap = _reparametrize_module(module, state, tie_weights=True)
                    stack.enter_context(swap)
        return function(*args, **kwargs)


def _mutable(value: Any) -> Any:
    """A value with plain lists and dicts in place of a graph's immutable ones."""
    if isinstance(value, dict):
        return {key: _mutable(item) for key, item in value.items()}
    if isinstance(value, list) or type(value) is tuple:
        items = [*map(_mutable, value)]
        return items if isinstance(value, list) else tuple(items)
    return value


def as_one_op(
    forward: _Forward, arrays: list[Any], args: Any, kwargs: Any
) -> tuple[Any, list[torch.Tensor]]:
    """Enters a call in torch's graph. Gives its `_Call`, and the tensors that it makes."""
    is_exporting = torch.compiler.is_exporting()
    trace = functools.partial(_trace, forward, arrays, (args, kwargs))
    is_wanted = (lambda _: False) if is_exporting else _requires_grad
    number, tensors = trace(torch.is_grad_enabled(), is_wanted)
    compiled = _programs[number]
    # No guard tells which gradients an exported program will be asked for. It gets one
    # program for those that its example needs, and one for all.
    for is_wanted in (_requires_grad, _is_inexact) if is_exporting else ():
        # What these traces do with torch's own functions must stay out of its graph.
        with (
            proxy_tensor.disable_proxy_modes_tracing(),
            proxy_tensor._temp_remove_pre_dispatch_torch_function_mode(),
        ):
            try:
                compiled.variants.append(trace(True, is_wanted)[0])
            except TypeError as error:
                compiled.obstacles.append(str(error))
    return compiled.call, FUSED(number, [tensor.contiguous() for tensor in tensors])


def _is_inexact(tensor: torch.Tensor) -> bool:
    return bool(tensor.is_floating_point() or tensor.is_complex())


def _trace(
    forward: _Forward, arrays: list[Any], given: Any, is_on: bool, is_wanted: _Wanted
) -> tuple[int, list[torch.Tensor]]:
    """Gives the number of a new program, and the tensors that it takes."""
    args, kwargs = nesting.map_leaves(given, _as_number)
    wanted = [is_wanted(x) if isinstance(x, torch.Tensor) else None for x in arrays]
    call: Any = None
    outputs: list[tuple[int, Layout]] = []

    def is_wanted_outside(tensor: torch.Tensor) -> bool | None:
        in_graph = _in_graph(tensor)
        return is_wanted(in_graph) if has_no_memory(in_graph) else None

    def body(given: Any) -> object:
        nonlocal call, outputs
        call, *made = forward(is_on, wanted, *given, is_wanted_outside)
        outputs = [(recording().slot_of(tensor), layout_of(tensor)) for tensor in made]
        return made

    # What torch computes for the function is a constant, and stays out of the graph.
    # And torch.fx has patched Module, whose own Python is the one to follow.
    with _disable_current_modes(), _maybe_revert_all_patches():
        traced, guards, _ = speculate(body, (args, kwargs), _admit, None, _Speculator)
        if not isinstance(traced, Traced):
            raise guarding.Uncompilable(traced)
        outside = [*map(_in_graph, guards.arrays.values() if guards else ())]
        call.take_outside()
        call.captured = call.with_outside(outside)
        values: Values = [None] * len(arrays) + traced.rest
        tensors, inputs = list[torch.Tensor](), list[tuple[int, Layout]]()
        slots = [*range(len(arrays)), *traced.outside_slots]
        for slot, array in zip(slots, [*arrays, *outside], strict=True):
            is_argument = slot < len(arrays) and isinstance(array, torch.Tensor)
            if is_argument or has_no_memory(array):
                tensors.append(array)
                inputs.append((slot, _dense_layout(array)))
            else:
                values[slot] = first_element(interop.as_tensor(array))
        if guards:
            guarding.current_state().guard(guards, args, kwargs)
    are_inputs = [isinstance(array, torch.Tensor) for array in arrays]
    are_inputs += map(has_no_memory, call.captured)
    number = secrets.randbits(62)
    _programs[number] = _Compiled(
        traced.program(), values, inputs, outputs, call, are_inputs, [number], []
    )
    return number, tensors


class _Speculator(Speculator):
    """A recorder that refuses what torch's graph could not repeat."""

    def watch(self, function: object, call: Any, run: Body) -> object:
        self.view_outside = self._view
        if type(result := super().watch(function, call, run)) is Outcome:
            self.cannot_replay("it changes or returns an object from outside")
        return result

    def will_read(self, array: object) -> None:
        if has_no_memory(_in_graph(array)):
            self.cannot_replay("it looks at the values of a parameter or a buffer")
        super().will_read(array)

    def writing(self, culprit: Op, destination: Tensor) -> Any:
        array = self.outside_of(destination)
        if array is not None and not has_no_memory(_in_graph(array)):
            self.cannot_replay("it writes an array that is not in torch's graph")
        return super().writing(culprit, destination)

    def _view(self, array: object) -> Tensor:
        in_graph = _in_graph(array)
        if has_no_memory(in_graph) or getattr(array, "requires_grad", False):
            return cast(Tensor, _admit(in_graph))
        return as_real_tensor(array)


def _in_graph(array: object) -> Any:
    return guarding.current_state().in_graph(array)


def _admit(leaf: Any) -> object:
    """A tensor that is laid out as an array will be when the op runs."""
    if not isinstance(leaf, torch.Tensor):
        return interop.as_tensor_if_array(leaf)
    if leaf.requires_grad and not has_no_memory(leaf):
        raise guarding.Uncompilable(
            "a parameter must reach a fused function as an argument, or through a "
            "module that is one, and not be captured"
        )
    return Tensor(None, _dense_layout(leaf))


def _as_number(leaf: Any) -> Any:
    return leaf.node.pytype(leaf) if is_symbolic(leaf) else leaf


def _dense_layout(tensor: torch.Tensor) -> Layout:
    _, _, dtype, device = layout_of_torch((), (), tensor.dtype, tensor.device)
    return contiguous(tuple(map(int, tensor.shape)), dtype, device)


def _find(number: int) -> _Compiled:
    if number not in _programs:
        raise RuntimeError(
            "a graph with a fused call runs only in the process that traced it"
        )
    return _programs[number]


def run(
    number: int, tensors: list[torch.Tensor], resizable: Collection[int] = ()
) -> list[torch.Tensor]:
    """The op's kernel. torch allocates the results whose places are in `resizable`."""
    compiled = _find(number)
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
    return [
        allocated[slot] if slot in allocated else TORCH.wrapper(layout)(values[slot])
        for slot, layout in compiled.outputs
    ]


def _run_without_values(number: int, tensors: list[torch.Tensor]) -> list[torch.Tensor]:
    return [
        torch.empty(shape, dtype=getattr(torch, dtype.numpy.name), device=device)
        for _, (shape, _, dtype, device) in _find(number).outputs
    ]


def _run_under_autograd(number: int, tensors: list[torch.Tensor]) -> list[torch.Tensor]:
    compiled = _find(number)
    arrays: list[Any] = [None] * len(compiled.are_inputs)
    places = (at for at, is_input in enumerate(compiled.are_inputs) if is_input)
    wanted, is_on = set(), torch.is_grad_enabled()
    for at, tensor in zip(places, tensors, strict=True):
        refuse_tangent(tensor)
        arrays[at] = tensor
        if is_on and tensor.requires_grad:
            wanted.add(at)
    for variant in compiled.variants:
        if wanted.issubset((call := _programs[variant].call).inputs):
            with torch._C._AutoDispatchBelowAutograd():
                made = FUSED(variant, tensors)
            # A variant also makes what its backward reads.
            count = len(compiled.outputs)
            return [*call.attach(arrays, made)][:count] if wanted else made
    raise TypeError(
        "a fused call was traced without a gradient that is now required: "
        + (compiled.obstacles or ["trace it on tensors that require it"])[-1]
    )


_LIBRARY = torch.library.Library("lanefuse", "FRAGMENT")
_LIBRARY.define(
    "fused(int number, Tensor[] tensors) -> Tensor[]",
    tags=[torch.Tag.pt2_compliant_tag],
)
_LIBRARY.impl("fused", torch.compiler.disable(run), "CompositeExplicitAutograd")
_LIBRARY.impl("fused", torch.compiler.disable(_run_under_autograd), "Autograd")
torch.library.register_fake("lanefuse::fused", _run_without_values, lib=_LIBRARY)
FUSED = torch.ops.lanefuse.fused.default
