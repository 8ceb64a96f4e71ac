"""A fused call inside `torch.compile` or `torch.export`, whose tensors have no memory.

It enters their graph as one custom op, which runs the program that was traced for it.
"""

import secrets
import weakref
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, NamedTuple

import torch
from torch.nn.utils.stateless import _reparametrize_module

from lanefuse.generated.model import Op

from ...arrays import interop
from ...arrays.tensor import layout_of
from ...arrays.torch_tensors import TORCH, has_no_memory, layout_of_torch
from ...core import nesting
from ...core.layout import Layout, contiguous
from ...execution.program import Program, Values, program_for
from ...tracing.recorder import Recorder


class _Compiled(NamedTuple):
    program: Program
    values: Values  # with None in the place of each tensor
    inputs: list[int]
    outputs: list[tuple[int, Layout]]


# A graph may run at any later time, so none is dropped. The numbers are random, so that a
# graph that was stored by another process finds no wrong program.
_programs: dict[int, _Compiled] = {}
# Dynamo's graph holds only numbers, text and tensors, so other objects go by name.
_named: weakref.WeakValueDictionary[str, Any] = weakref.WeakValueDictionary()


def under_dynamo(function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
    """Dynamo reads this function, and none that it calls."""
    given, named = list(args), []
    for at, each in enumerate(args):
        if isinstance(each, torch.nn.Module):
            state = dict([*each.named_parameters(), *each.named_buffers()])
            given[at] = f"{_name_of(each)}"
            named.append((at, state))
        elif isinstance(each, Op):
            given[at] = f"{_name_of(each)}"
            named.append((at, {}))
    return _unread(f"{_name_of(function)}", given, kwargs, named)


@torch.compiler.assume_constant_result  # type: ignore[untyped-decorator]
def _name_of(value: object) -> str:
    _named[name := str(id(value))] = value
    return name


@torch.compiler.allow_in_graph  # type: ignore[untyped-decorator]
def _unread(name: str, given: Any, kwargs: Any, named: Any) -> Any:
    args, kwargs, named = _mutable((given, kwargs, named))
    with ExitStack() as stack:
        for at, state in named:
            args[at] = _named[args[at]]
            if state:
                stack.enter_context(
                    _reparametrize_module(args[at], state, tie_weights=True)
                )
        return _named[name](*args, **kwargs)


def _mutable(value: Any) -> Any:
    """The lists and dicts in a graph are not."""
    if isinstance(value, dict):
        return {key: _mutable(each) for key, each in value.items()}
    if isinstance(value, list) or type(value) is tuple:
        items = [*map(_mutable, value)]
        return items if isinstance(value, list) else tuple(items)
    return value


def as_one_op(function: Callable[..., tuple[Any, ...]], *args: Any) -> tuple[Any, ...]:
    """Of a function that gives some object, and then tensors that are whole and its own."""
    recorder, tensors, slots = Recorder(), list[torch.Tensor](), list[int]()

    def admit(leaf: Any) -> Any:
        if isinstance(leaf, torch.SymInt | torch.SymFloat):
            return leaf.node.pytype(leaf)
        if not isinstance(leaf, torch.Tensor):
            return leaf
        if leaf.requires_grad and not has_no_memory(leaf):
            raise TypeError(
                "under torch.compile, a parameter must reach a fused function as an "
                "argument, or through a module that is one, and not be captured"
            )
        shape = tuple(map(int, leaf.shape))
        _, _, dtype, device = layout_of_torch((), (), leaf.dtype, leaf.device)
        tensors.append(leaf.detach().contiguous())
        slots.append(
            recorder.slot_of(
                made := recorder.parameter(contiguous(shape, dtype, device))
            )
        )
        return made

    given = nesting.map_leaves(args, lambda it: interop.as_tensor_if_array(admit(it)))
    recorder.admit = admit
    with recorder.active():
        first, *made = function(*given)
        outputs = [(recorder.slot_of(each), layout_of(each)) for each in made]
    program = program_for(recorder.graph(slot for slot, _ in outputs), TORCH.owner)
    _programs[number := secrets.randbits(62)] = _Compiled(
        program, recorder.values, slots, outputs
    )
    return first, *_fused(number, tensors)


@torch.library.custom_op("lanefuse::fused", mutates_args=())  # type: ignore[untyped-decorator]
def _fused(number: int, tensors: list[torch.Tensor]) -> list[torch.Tensor]:
    if number not in _programs:
        raise RuntimeError(
            "a graph with a fused call runs only in the process that traced it"
        )
    program, values, inputs, outputs = _programs[number]
    values = values.copy()
    for slot, each in zip(inputs, tensors, strict=True):
        values[slot] = TORCH.describe(each.detach().contiguous())[1]
    program.run(values)
    return [TORCH.wrapper(layout)(values[slot]) for slot, layout in outputs]


@_fused.register_fake  # type: ignore[untyped-decorator]
def _(number: int, tensors: list[torch.Tensor]) -> list[torch.Tensor]:
    return [
        torch.empty(shape, dtype=getattr(torch, dtype.numpy.name), device=device)
        for _, (shape, _, dtype, device) in _programs[number].outputs
    ]
