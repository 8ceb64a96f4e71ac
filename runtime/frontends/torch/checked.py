"""Tries a node's translation on stand-ins for its arguments, before anything relies on it."""

import operator
from typing import Any

import torch
from torch.fx import Node
from torch.fx.node import map_aggregate

from ...arrays.tensor import Tensor, layout_of
from ...arrays.torch_tensors import TORCH, layout_of_torch
from ...core.layout import Layout
from ...ir.graph import Instruction
from ...tracing.recorder import Recorder, recording
from .aten import NodeTranslation, translate
from .nodes import example, filled, hint

REFUSALS = (
    TypeError, ValueError, OverflowError, AttributeError, LookupError, RuntimeError,
)  # fmt: skip


def checked_translation(node: Node) -> tuple[NodeTranslation, list[Instruction]]:
    """A node's translation and its trace. Raises unless that gives what torch says that the node gives."""
    if (translation := translate(node, result := example(node))) is None:
        raise LookupError("there is no such op")
    with (recorder := Recorder()).active():
        args, kwargs = filled((node.args, node.kwargs), _stand_in)
        ours = translation.function(*args, **kwargs)
    if _signature(used(node, ours)) != _signature(used(node, result)):
        raise ValueError("it has another result for these arguments")
    return translation, recorder.instructions


def used(node: Node, value: Any) -> Any:
    """A node's value, or of several those that the graph uses."""
    is_split = {user.target for user in node.users} == {operator.getitem}
    return [value[user.args[1]] for user in node.users] if is_split else value


def hinted_layout(tensor: torch.Tensor) -> Layout:
    """A fake tensor's layout on this call, read so that Dynamo adds no guard on its sizes."""
    if tensor.layout != torch.strided or type(tensor).__name__ != "FakeTensor":
        raise TypeError("not a plain tensor")
    shape, steps = ((*map(hint, sizes),) for sizes in (tensor.shape, tensor.stride()))
    return layout_of_torch(shape, steps, tensor.dtype, tensor.device)


def _stand_in(node: Node) -> Any:
    """A node's example, with a parameter of the open trace for each tensor."""

    def parameter(leaf: Any) -> Any:
        if isinstance(leaf, torch.Tensor):
            return recording().parameter(hinted_layout(leaf), TORCH)
        return hint(leaf)

    return map_aggregate(example(node), parameter)


def _signature(value: Any) -> Any:
    """What must agree between a value of ours and torch's example of it."""
    if isinstance(value, tuple | list):
        return (*map(_signature, value),)
    if not isinstance(value, Tensor | torch.Tensor):
        return hint(value)
    layout = layout_of(value) if isinstance(value, Tensor) else hinted_layout(value)
    return layout.shape, layout.dtype, layout.device
