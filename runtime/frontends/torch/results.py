"""Memory for the tensors that a compiled graph returns.

torch can resize only what its own allocator made, and on the CPU lanefuse has a pool of
its own. So a kernel writes each such result into an empty tensor of torch's.
"""

import operator
from typing import Any

import torch
from torch.fx import Graph, GraphModule, Node, Proxy
from torch.fx.proxy import GraphAppendingTracer
from torch.utils._sympy.interp import sympy_interp
from torch.utils._sympy.reference import PythonReferenceAnalysis

from ...core.system import ask_for_huge_pages
from . import compiling, custom_ops
from .nodes import add_call, base_of, calls_of, example, order_of, pass_through

# From this size, glibc maps each block anew.
FRESH_BYTES = 32 << 20


def mark_returned(module: GraphModule) -> None:
    """Sets `meta["is_returned"]` on each node whose CPU memory the graph's caller gets."""
    outputs = module.graph.output_node().args[0]
    for node in outputs[: module.meta.get("results")]:
        if isinstance(node, Node) and isinstance(node.meta.get("val"), torch.Tensor):
            base_of(node).meta["is_returned"] = example(node).is_cpu


def allocate_for_fused_calls(graph: Graph) -> None:
    """Has torch allocate what the graph returns of the user's own fused calls."""
    for node in calls_of(graph, compiling.FUSED):
        returned = (user for user in node.users if user.meta.get("is_returned"))
        if places := {user.args[1] for user in returned}:
            node.target, node.kwargs = compiling.run, {"resizable": sorted(places)}
    for node in [*graph.nodes]:
        source = node.args[0] if node.target is operator.getitem else node
        if node.meta.get("is_returned") and custom_ops.is_ours(source.target):
            copy = pass_through(node, torch.ops.aten.clone.default)
            node.meta["is_returned"], copy.meta["is_returned"] = False, True


def add_empty_like(graph: Graph, node: Node) -> Node:
    """Adds a node that allocates a tensor with the shape, dtype and order of this one's."""
    tensor = example(node)
    shape = [_computed(graph, size) for size in tensor.shape]
    options = {"dtype": tensor.dtype, "device": tensor.device}
    return add_call(graph, tensor, _empty, shape, order_of(tensor), **options)


def _empty(shape: list[int], order: tuple[int, ...], **options: Any) -> torch.Tensor:
    """A new tensor. A large one is fresh memory, whose small pages would cost more than its kernel."""
    tensor = torch.empty_permuted(shape, order, **options)
    if tensor.nbytes >= FRESH_BYTES:
        ask_for_huge_pages(tensor.data_ptr(), tensor.nbytes)
    return tensor


def _computed(graph: Graph, size: Any) -> Any:
    """A size as an argument: a number, or a node that computes it."""
    if not isinstance(size, torch.SymInt):
        return size
    expression, tracer = size.node.expr, GraphAppendingTracer(graph)
    symbols = {
        symbol: Proxy(_binding(graph, symbol), tracer)
        for symbol in expression.free_symbols
    }
    value = sympy_interp(PythonReferenceAnalysis, symbols, expression)
    return value.node if isinstance(value, Proxy) else value


def _binding(graph: Graph, symbol: Any) -> Node:
    """A node with a symbol's value, from the first that has it or a size equal to it."""

    def is_symbol(value: Any) -> bool:
        return isinstance(value, torch.SymInt) and value.node.expr == symbol

    for node in graph.nodes:
        if is_symbol(value := node.meta.get("val")):
            return node
        for axis, size in enumerate(getattr(value, "shape", ())):
            if is_symbol(size):
                return add_call(graph, size, torch.ops.aten.sym_size.int, node, axis)
    raise LookupError(f"no node of the graph has the size {symbol}")
