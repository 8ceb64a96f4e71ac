"""Splits AOTAutograd's joint graph into a forward and a backward graph.

torch's partitioner saves as little as it can, and computes the rest again from inputs
and results. But those may be written before backward runs, which eager torch allows
unless it has saved them itself. So backward reads only those that eager's would.
"""

from typing import Any

import torch
from torch._functorch.partitioners import min_cut_rematerialization_partition
from torch._prims_common import clone_preserve_strides
from torch.fx import Graph, GraphModule, Node
from torch.utils.checkpoint import CheckpointPolicy

from .nodes import add_call, base_of, calls_of, example, is_view
from .rewrites import recompute_attention

_RECOMPUTED = CheckpointPolicy.MUST_RECOMPUTE, CheckpointPolicy.PREFER_RECOMPUTE


def partition(
    joint: GraphModule, inputs: Any, *, num_fwd_outputs: int, **options: Any
) -> tuple[GraphModule, GraphModule]:
    """The forward and backward graphs. The first's `meta["results"]` counts its outputs, less what it saves."""
    recompute_attention(joint.graph)
    volatile = _volatile(joint.graph, num_fwd_outputs)
    for node in joint.graph.nodes:
        bases = map(base_of, node.all_input_nodes)
        if _reads_values(node) and not volatile.isdisjoint(bases):
            # This forbids computing it again. It is saved only if backward needs it.
            node.meta.setdefault("recompute", CheckpointPolicy.MUST_SAVE)
    for node in volatile:
        node.meta["is_volatile"] = True
    forward, backward = min_cut_rematerialization_partition(
        joint, inputs, num_fwd_outputs=num_fwd_outputs, **options
    )
    _save_copies(forward, num_fwd_outputs)
    forward.meta["results"] = num_fwd_outputs
    return forward, backward


def _volatile(joint: Graph, result_count: int) -> set[Node]:
    """The inputs and results that may have other values by the time that backward runs."""
    results = joint.output_node().args[0][:result_count]
    exposed = {base_of(node) for node in results if isinstance(node, Node)}
    exposed.update(joint.find_nodes(op="placeholder"))
    # Autograd raises an error if one of these is written after the call, as in eager.
    guarded = {
        base_of(source)
        for node in joint.nodes
        if _is_in_eagers_backward(node) and _reads_values(node)
        for source in node.all_input_nodes
    }
    written = {
        node.args[0]
        for node in calls_of(joint, torch.ops.aten.copy_.default)
        if node.meta.get("partitioner_tag") != "must_be_in_backward"
    }
    nodes = exposed - guarded | written
    return {node for node in nodes if isinstance(node.meta.get("val"), torch.Tensor)}


def _is_in_eagers_backward(node: Node) -> bool:
    """Whether autograd or checkpointing runs a node on the way back."""
    tag = node.meta.get("partitioner_tag")
    is_tagged = tag in ("is_backward", "must_be_in_backward")
    return is_tagged or node.meta.get("recompute") in _RECOMPUTED


def _reads_values(node: Node) -> bool:
    is_size = isinstance(node.meta.get("val"), torch.SymInt)
    return node.op == "call_function" and not (is_size or is_view(node))


def _save_copies(forward: GraphModule, result_count: int) -> None:
    """Replaces each volatile tensor that is saved all the same by a copy."""
    graph = forward.graph
    *_, last_input = graph.find_nodes(op="placeholder")
    outputs = list(graph.output_node().args[0])
    for at, saved in enumerate(outputs[result_count:], result_count):
        if base_of(saved).meta.get("is_volatile"):
            copy = clone_preserve_strides(example(saved))
            with graph.inserting_after(max(saved, last_input)):
                outputs[at] = add_call(graph, copy, clone_preserve_strides, saved)
    graph.output_node().args = (tuple(outputs),)
    forward.recompile()
