"""Traces a fused call whose tensors are in a graph of torch's, and so have no memory."""

import builtins
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

import torch
from torch.fx._symbolic_trace import _maybe_revert_all_patches
from torch.utils._python_dispatch import _disable_current_modes

from lanefuse.generated.link import Recorded
from lanefuse.generated.model import Op

from ...arrays import interop
from ...arrays.tensor import Tensor, layout_of
from ...arrays.torch_tensors import has_no_memory, layout_of_torch
from ...core import nesting
from ...core.layout import Layout, contiguous
from ...tracing.calls import Body, Speculator, Traced, speculate
from ...tracing.recorder import recording
from ...watching.operands import as_real_tensor
from ...watching.stores import Outcome
from . import autograd, guarding
from .guarding import in_graph
from .nodes import hint

# It tells whether a tensor is to get a gradient.
Wanted = Callable[[torch.Tensor], bool]


@contextmanager
def outside_torchs_graph() -> Iterator[None]:
    """A context in which what torch computes is a constant, which stays out of its graph."""
    # torch.fx has patched Module, whose own Python is the one to follow.
    with _disable_current_modes(), _maybe_revert_all_patches():
        # torch.export has patched these too.
        patched = {name: getattr(builtins, name) for name in ("max", "min")}
        for name, function in patched.items():
            own = getattr(function, "keywords", {}).get("real_callable", function)
            setattr(builtins, name, own)
        try:
            yield
        finally:
            vars(builtins).update(patched)


class GraphTrace(NamedTuple):
    traced: Traced
    outside: list[Any]  # the arrays that it reads
    call: Any  # its node of autograd
    outputs: list[tuple[int, Layout]]  # the tensors that it makes, with their slots


def trace_for_graph(
    record: Recorded, given: Any, is_on: bool, is_wanted: Wanted, kind: Any
) -> GraphTrace:
    """Traces a call's forward pass, with grad mode on or off. Dynamo gets its guards."""
    arrays, last = interop.arrays_in(given), list[Any]()
    wanted = [is_wanted(x) if isinstance(x, torch.Tensor) else None for x in arrays]

    def is_wanted_outside(tensor: torch.Tensor) -> bool | None:
        seen = in_graph(tensor)
        return is_wanted(seen) if has_no_memory(seen) else None

    def body(seen: Any) -> object:
        call, *made = autograd.forward(record, seen, is_on, wanted, is_wanted_outside)
        last[:] = call, [(recording().slot_of(x), layout_of(x)) for x in made]
        return made

    args, kwargs = nesting.map_leaves(given, _as_number)
    with outside_torchs_graph():
        traced, guards, _ = speculate(body, (args, kwargs), _admit, None, kind)
        if not isinstance(traced, Traced):
            raise guarding.Uncompilable(traced)
        if guards:
            guarding.current_state().guard(guards, args, kwargs)
    outside = guards.arrays.values() if guards else ()
    return GraphTrace(traced, [*map(in_graph, outside)], *last)


class GraphRecorder(Speculator):
    """A recorder that refuses what torch's graph could not repeat."""

    def watch(self, function: object, call: Any, run: Body) -> object:
        self.view_outside = self._view
        if type(result := super().watch(function, call, run)) is Outcome:
            self.cannot_replay("it changes or returns an object from outside")
        return result

    def will_read(self, array: object) -> None:
        if has_no_memory(in_graph(array)):
            self.cannot_replay("it looks at the values of a parameter or a buffer")
        super().will_read(array)

    def writing(self, culprit: Op, destination: Tensor) -> Any:
        array = self.outside_of(destination)
        if array is not None and not has_no_memory(in_graph(array)):
            self.cannot_replay("it writes an array that is not in torch's graph")
        return super().writing(culprit, destination)

    def _view(self, array: object) -> Tensor:
        seen = in_graph(array)
        if has_no_memory(seen) or getattr(array, "requires_grad", False):
            return cast(Tensor, _admit(seen))
        return as_real_tensor(array)


def _admit(leaf: Any) -> object:
    """A tensor that is laid out as an array will be when the op runs."""
    if not isinstance(leaf, torch.Tensor):
        return interop.as_tensor_if_array(leaf)
    if leaf.requires_grad and not has_no_memory(leaf):
        raise guarding.Uncompilable(
            "a parameter must reach a fused function as an argument, or through a "
            "module that is one, and not be captured"
        )
    return Tensor(None, dense_layout(leaf))


def _as_number(leaf: Any) -> Any:
    """A symbol's value. An integer's adds no guard."""
    return float(leaf) if isinstance(leaf, torch.SymFloat) else hint(leaf)


def dense_layout(tensor: torch.Tensor) -> Layout:
    """A tensor's layout on this call once it is contiguous, read so as to add no guard."""
    place = "cpu" if tensor.is_meta else tensor.device
    _, _, dtype, device = layout_of_torch((), (), tensor.dtype, place)
    return contiguous(tuple(map(hint, tensor.shape)), dtype, device)
