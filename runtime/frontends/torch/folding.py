"""Has torch compute, once, what follows from an exported program's weights alone."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch.export import ExportedProgram
from torch.export.graph_signature import InputKind
from torch.fx import Node

from ...arrays.interop import as_tensor
from ...arrays.tensor import Tensor
from ...core import nesting
from .conversions import as_torchs
from .nodes import filled, order_of

CONSTANTS = InputKind.PARAMETER, InputKind.BUFFER, InputKind.CONSTANT_TENSOR


def folded(
    program: ExportedProgram, translates: Callable[[Node], bool]
) -> dict[Node, Any]:
    """The values of the weights, and of what follows from them alone and is no larger or has no translation."""
    state = {**program.state_dict, **program.constants}
    placeholders = program.graph.find_nodes(op="placeholder")
    specs = zip(placeholders, program.graph_signature.input_specs, strict=True)
    values = {x: state[spec.target] for x, spec in specs if spec.kind in CONSTANTS}
    for node in program.graph.nodes:
        sources = node.all_input_nodes
        is_call = node.op == "call_function" and not node.is_impure()
        if is_call and sources and all(source in values for source in sources):
            args, kwargs = filled((node.args, node.kwargs), values.__getitem__)
            with torch.no_grad():
                value = node.target(*args, **kwargs)
            is_larger = _nbytes(value) > _nbytes([*map(values.get, sources)])
            if not is_larger or not translates(node):
                values[node] = value
    return values


def _nbytes(value: Any) -> int:
    return sum(getattr(leaf, "nbytes", 0) for leaf in nesting.leaves(value))


def stored(
    constants: dict[Node, Any], program: ExportedProgram
) -> tuple[dict[str, np.ndarray], dict[Node, Any]]:
    """The arrays for the file, by name, and each constant as a view of one."""
    specs = program.graph_signature.input_specs
    names = {spec.arg.name: spec.target for spec in specs if spec.target}
    arrays: dict[str, np.ndarray] = {}
    known, views = dict[object, Tensor](), {**constants}
    for node, value in constants.items():
        if not isinstance(value, torch.Tensor):
            continue
        order = order_of(value)
        laid = value.detach().permute(order)
        # Tied weights, and one's transpose, are kept once.
        key = laid.data_ptr(), laid.shape, laid.stride(), laid.dtype
        if key not in known:
            name = names.get(node.name) or _derived_name(node, names)
            arrays[name] = as_tensor(laid.contiguous()).numpy()
            known[key] = as_tensor(arrays[name])
        back = [*map(order.index, range(value.ndim))]
        views[node] = as_torchs(known[key].transpose(back))
    return arrays, views


def _derived_name(node: Node, names: dict[str, str]) -> str:
    """The name of a weight that a constant comes from, and of its last op."""
    source = node
    while source.all_input_nodes:
        source = source.all_input_nodes[0]
    return f"{names[source.name]}.{node.name}"
