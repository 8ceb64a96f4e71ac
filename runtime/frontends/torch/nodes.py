"""What the backend reads from a node of one of AOTAutograd's graphs."""

import functools
import operator
from collections.abc import Callable
from typing import Any

import torch
from torch.fx import Graph, Node

# What stands for a size or a number that depends on data, such as the length of `x[mask]`.
UNBACKED_HINT = 64

CHANNELS_LAST = 0, 2, 3, 1


def example(node: Node) -> Any:
    return node.meta["val"]


def is_symbolic(number: object) -> bool:
    return isinstance(number, torch.SymInt | torch.SymFloat)


def hint(number: Any) -> Any:
    """A number's value on this call, or else a likely one. Dynamo adds no guard for it."""
    if not is_symbolic(number):
        return number
    node = number.node
    if node.hint is not None:
        return node.pytype(node.hint)
    env = node.shape_env
    # Earlier versions of torch have only the second name.
    known = (
        env.backed_var_to_val if hasattr(env, "backed_var_to_val") else env.var_to_val
    )
    values = {x: known.get(x) or UNBACKED_HINT for x in node.expr.free_symbols}
    return node.pytype(node.expr.subs(values))


def order_of(tensor: torch.Tensor) -> tuple[int, ...]:
    """A tensor's axes as they lie in memory, the outermost first."""
    strides = [hint(stride) for stride in tensor.stride()]
    return tuple(sorted(range(tensor.ndim), key=lambda axis: -strides[axis]))


def is_image(value: Any) -> bool:
    """Whether a value is a batch of images whose channels come last in memory."""
    return isinstance(value, torch.Tensor) and order_of(value) == CHANNELS_LAST


@functools.cache
def is_builtin(target: Any) -> bool:
    """Whether an op is torch's own. Another library's may mean anything by the same name."""
    if not isinstance(target, torch._ops.OpOverload):
        return False
    if target.namespace != "aten":
        return bool(target.namespace == "prims")
    # A library can add an overload to ATen, but not define it in this file of torch's.
    # TorchScript's overloads, which are for numbers and lists, have no entry at all.
    entry = torch._C._dispatch_dump(target.name())
    return not entry or "RegisterSchema.cpp" in entry


def overloads_of(name: str) -> list[Any]:
    """The overloads of the ATen op of this name, if there is one."""
    packet = getattr(torch.ops.aten, name, None)
    if not isinstance(packet, torch._ops.OpOverloadPacket):
        return []
    return [getattr(packet, overload) for overload in packet.overloads()]


def is_pointwise(target: Any) -> bool:
    """Whether an op is torch's own, works on each element, and writes nothing."""
    is_tagged = is_builtin(target) and torch.Tag.pointwise in target.tags
    return is_tagged and not target._schema.is_mutable


def is_view(node: Node) -> bool:
    """Whether a node's value shares the memory of its first argument."""
    if node.target is operator.getitem:
        return is_view(node.args[0])
    is_unsafe_view = node.target is torch.ops.aten._unsafe_view.default
    return is_unsafe_view or getattr(node.target, "is_view", False)


def base_of(node: Node) -> Node:
    """The node that a view's memory belongs to. Any other node is its own base."""
    while is_view(node):
        node = node.args[0]
    return node


def filled(argument: Any, value_of: Callable[[Node], Any]) -> Any:
    """An argument with values for its nodes, and with tuples for the graph's immutable lists."""
    if isinstance(argument, dict):
        return {name: filled(item, value_of) for name, item in argument.items()}
    if isinstance(argument, list | tuple):
        return tuple([filled(item, value_of) for item in argument])
    return value_of(argument) if isinstance(argument, Node) else argument


def calls_of(graph: Graph, target: Any) -> list[Node]:
    return [*graph.find_nodes(op="call_function", target=target)]


def add_call(graph: Graph, result: Any, target: Any, *args: Any, **kwargs: Any) -> Node:
    """Adds a node whose example is `result`."""
    node = graph.call_function(target, args, kwargs)
    node.meta["val"] = result
    return node


def pass_through(node: Node, target: Any, *args: Any) -> Node:
    """Adds `target(node, *args)`, whose example is the node's, and has the node's users read that."""
    with node.graph.inserting_after(node):
        added = add_call(node.graph, example(node), target, node, *args)
    node.replace_all_uses_with(added, lambda user: user is not added)
    return added
