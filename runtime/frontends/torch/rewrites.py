"""Changes to one of AOTAutograd's graphs that leave more of it to fuse, or make the rest quicker."""

import operator
from collections.abc import Callable
from typing import Any

import torch
from torch.fx import Graph, Node

from ...backends.devices import CPU, backend_for
from .nodes import (
    CHANNELS_LAST,
    add_call,
    calls_of,
    example,
    hint,
    is_pointwise,
    order_of,
    pass_through,
)

aten = torch.ops.aten

_ATTENTION = aten._scaled_dot_product_flash_attention_for_cpu.default
_ATTENTION_BACKWARD = aten._scaled_dot_product_flash_attention_for_cpu_backward.default
# With fewer channels than this, most of a convolution's vectors would be idle.
MIN_CHANNELS = 16


def relaid(x: torch.Tensor, order: tuple[int, ...]) -> torch.Tensor:
    """x with its axes in memory in this order, the outermost first."""
    moved = x.permute(order)
    # The views settle the strides of axes of size 1.
    dense = moved.contiguous().view(-1).view(moved.shape)
    return dense.permute([*map(order.index, range(len(order)))])


def attention_backward(grad: torch.Tensor, *args: Any, **named: Any) -> Any:
    """The gradients of attention, from its own arguments alone."""
    return _ATTENTION_BACKWARD(
        grad, *args[:3], *_ATTENTION(*args, **named), *args[3:], **named
    )


def recompute_attention(joint: Graph) -> None:
    """Has attention's backward read none of the results of torch's kernel, so that ours may do both.

    That takes twelve products for torch's nine, which pays only with the widest vectors.
    """
    is_wide = "avx512" in backend_for(CPU).emitter.target.features  # type: ignore[attr-defined]
    for node in calls_of(joint, _ATTENTION_BACKWARD):
        if is_wide and example(node.args[0]).dtype is torch.float32:
            node.target, node.args = attention_backward, node.args[:4] + node.args[6:]


def detach_biases(graph: Graph, fuses: Callable[[Node], bool]) -> None:
    """Leaves a product's bias to the kernel that follows. torch would first copy it in."""
    for node in calls_of(graph, aten.addmm.default):
        bias, users = node.args[0], [*node.users]
        is_viewed = [user.target for user in users] == [aten.view.default]
        last = users[0] if is_viewed else node
        lengths = {str(example(value).shape[-1:]) for value in (bias, node, last)}
        is_plain = example(bias).ndim == len(lengths) == 1 and not node.kwargs
        is_wide = example(node).dtype in (torch.float32, torch.float64)
        if is_plain and is_wide and all(map(fuses, last.users)) and not fuses(node):
            node.target, node.args = aten.mm.default, node.args[1:]
            pass_through(last, aten.add.Tensor, bias)


def is_fresh(node: Node) -> bool:
    """Whether torch makes a node's value new, and nothing else shares it, so that its users may take its memory."""
    if node.target in (aten.view.default, aten._unsafe_view.default):
        return len(node.args[0].users) == 1 and is_fresh(node.args[0])
    return node.target in (
        aten.mm.default,
        aten.addmm.default,
        aten.bmm.default,
        aten.convolution.default,
        aten.embedding_dense_backward.default,
    )


def put_channels_last(graph: Graph) -> None:
    """Puts the channels last for convolutions on the CPU, and for what lies between them.

    Any other node gets the strides that it would have had.
    """
    orders: dict[Node, tuple[int, ...]] = {}  # of those that have moved, as they were
    copies: dict[tuple[Node, tuple[int, ...]], Node] = {}

    def in_order(source: Node, order: tuple[int, ...]) -> Node:
        if (source, order) not in copies:
            with graph.inserting_before(node):
                result = relaid(example(source), order)
                copies[source, order] = add_call(graph, result, relaid, source, order)
        return copies[source, order]

    for node in list(graph.nodes):
        moved = [source for source in node.all_input_nodes if source in orders]
        if _gains(node):
            if (source := node.args[0]) not in orders:
                node.update_arg(0, in_order(source, CHANNELS_LAST))
            if (weight := node.args[1]) not in orders and _is_gathered(example(weight)):
                node.update_arg(1, in_order(weight, CHANNELS_LAST))
        elif moved and not _takes_any_strides(node):
            for source in moved:
                node.replace_input_with(source, in_order(source, orders[source]))
            continue
        elif not moved:
            continue
        if isinstance(result := example(node), torch.Tensor):
            orders[node] = order_of(result)
            node.meta["val"] = relaid(result, CHANNELS_LAST)
        else:  # several, of which the first is an image
            orders[node] = CHANNELS_LAST


def _gains(node: Node) -> bool:
    """Whether a node is a convolution that is quicker with its channels last."""
    if node.target is not aten.convolution.default or node.args[6]:
        return False
    result, weight = example(node), example(node.args[1])
    is_plain = result.ndim == 4 and result.is_cpu and result.dtype is not torch.float64
    return bool(is_plain and hint(weight.shape[0]) >= MIN_CHANNELS)


def _is_gathered(weight: torch.Tensor) -> bool:
    """Whether a filter's channels lie apart. Copying it on each call costs less than reading it so."""
    return bool(hint(weight.shape[1]) > 1 and hint(weight.stride(1)) > 1)


def _takes_any_strides(node: Node) -> bool:
    """Whether a node takes any strides, and gives one image whose own may follow from them."""
    target: Any = node.target
    if target is operator.getitem:
        return True
    if target in _IMAGE_FIRST:
        return all(user.args[1] == 0 for user in node.users)
    if target is aten.clone.default or not (is_pointwise(target) or target in _SPATIAL):
        return False
    return isinstance(example(node), torch.Tensor) and example(node).ndim == 4


_IMAGE_FIRST = {
    aten._native_batch_norm_legit_no_training.default,
    aten.max_pool2d_with_indices.default,
}
_SPATIAL = {
    aten.avg_pool2d.default,
    aten.mean.dim,
    aten.cat.default,
    aten.constant_pad_nd.default,
}
