"""Records a graph's nodes: first each on stand-ins, to try its translation, and then for good."""

import operator
from collections.abc import Callable
from typing import Any

import torch
from torch.fx import Node
from torch.fx.node import map_aggregate

from ...arrays.tensor import Tensor, layout_of
from ...arrays.torch_tensors import TORCH, layout_of_torch
from ...core import nesting
from ...core.layout import Layout
from ...ir.graph import Instruction
from ...tracing.recorder import Recorder, recording
from .aten import NodeTranslation, translate
from .conversions import Translation, as_torchs
from .nodes import example, filled, hint

_REFUSALS = (
    TypeError, ValueError, OverflowError, AttributeError, LookupError, RuntimeError,
)  # fmt: skip


def checked_translation(
    node: Node,
) -> tuple[NodeTranslation, list[Instruction]] | Exception:
    """A node's translation and its trace, if that gives what torch says that the node gives. Else the reason."""
    try:
        if (translation := translate(node, result := example(node))) is None:
            return LookupError("there is no such op")
        with (recorder := Recorder()).active():
            args, kwargs = filled((node.args, node.kwargs), _stand_in)
            ours = translation.function(*args, **kwargs)
        if _signature(used(node, ours)) != _signature(used(node, result)):
            return ValueError("it has another result for these arguments")
    except _REFUSALS as refusal:
        return refusal
    return translation, recorder.instructions


def interpreter(
    translations: dict[Node, Translation], orders: dict[Node, tuple[int, ...]]
) -> Callable[[dict[Node, Any]], None]:
    """A function that takes the values that these nodes read, records the nodes, and adds their values."""
    # Erasing a node clears its arguments.
    arguments = {node: (node.args, node.kwargs) for node in translations}

    def record(values: dict[Node, Any]) -> None:
        for node, translation in translations.items():
            args, kwargs = filled(arguments[node], values.__getitem__)
            values[node] = nesting.map_leaves(translation(*args, **kwargs), as_torchs)
            if node in orders:
                values[node] = _in_memory_order(values[node], orders[node])

    return record


def _in_memory_order(result: Tensor, order: tuple[int, ...]) -> Tensor:
    """A result as torch would lay it out, since a later `view` may count on that."""
    moved = result.transpose(order)
    if layout_of(moved).is_contiguous:
        return result
    return moved.clone().transpose([*map(order.index, range(result.ndim))])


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
