"""A program of `torch.export` as a function that a kernel package can hold.

What depends on the weights alone is computed once, here, by torch. The rest is translated.
"""

import inspect
import operator
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.export import ExportedProgram
from torch.export.graph_signature import InputKind, OutputKind
from torch.fx import Node

from lanefuse.generated import functions

from ...arrays.entry_points import entry_point
from ...arrays.interop import as_tensor
from ...arrays.tensor import Tensor
from ...core import nesting
from ...core.symbols import sym_max, sym_min
from .. import creation
from . import rewrites, saved, spelled_attention
from .checked import REFUSALS, checked_translation, hinted_layout
from .nodes import example, filled, hint, is_image, is_view, order_of
from .translations import Translation, as_torchs, in_memory_order

aten = torch.ops.aten

_CONSTANTS = InputKind.PARAMETER, InputKind.BUFFER, InputKind.CONSTANT_TENSOR


class Model(NamedTuple):
    function: Callable[..., Any]
    example: tuple[Any, ...]
    weights: dict[str, np.ndarray]


def load(path: Path) -> Model:
    program = saved.load(path)
    check = saved.size_check(program)  # which decomposing would lose
    program = saved.decomposed(program)
    _refuse_state(program)
    graph = program.graph
    spelled_attention.recognise(graph)
    rewrites.put_channels_last(graph)
    constants = _folded(program)
    calls = _translations(x for x in graph.nodes if x not in constants)
    readers = [*calls, graph.output_node()]
    read = {x: None for node in readers for x in node.all_input_nodes if x in constants}
    weights, fixed = _stored({node: constants[node] for node in read}, program)
    specs = program.graph_signature.input_specs
    given = zip(graph.find_nodes(op="placeholder"), specs, strict=True)
    inputs = [node for node, spec in given if spec.kind is InputKind.USER_INPUT]
    passed = [node for node in inputs if _is_passed(example(node))]
    fixed |= {node: example(node) for node in inputs if node not in passed}
    labels = saved.result_labels(program)

    @entry_point
    def forward(*arguments: Any) -> Any:
        values = fixed | dict(zip(passed, map(as_torchs, arguments), strict=True))
        check([values[node] for node in inputs])
        for node, translation in calls.items():
            args, kwargs = filled((node.args, node.kwargs), values.__getitem__)
            value = nesting.map_leaves(translation(*args, **kwargs), as_torchs)
            if is_image(node.meta.get("val")) and not is_view(node):
                value = in_memory_order(value, order_of(example(node)))
            values[node] = value
        outputs = filled(graph.output_node().args[0], values.__getitem__)
        by_name = {node.name: values[node] for node in passed}
        results = dict(zip(labels, _results(program, outputs, by_name), strict=True))
        return results.get("", results)

    kind = inspect.Parameter.POSITIONAL_ONLY
    parameters = [inspect.Parameter(node.name, kind) for node in passed]
    forward.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    forward.__doc__ = f"The model in {path.name}."
    return Model(forward, (*map(_argument, map(example, passed)),), weights)


def _refuse_state(program: ExportedProgram) -> None:
    signature = program.graph_signature
    for given in signature.input_specs:
        if given.kind not in (InputKind.USER_INPUT, *_CONSTANTS):
            raise ValueError(f"export: the model's {given.arg.name} is no tensor")
    for made in signature.output_specs:
        if made.kind not in (OutputKind.USER_OUTPUT, OutputKind.USER_INPUT_MUTATION):
            raise ValueError(
                f"export: the model writes its own {made.target}, and a package's weights "
                "never change; call eval() before torch.export, or make that an input"
            )


def _results(
    program: ExportedProgram, outputs: list[Any], inputs: dict[str, Any]
) -> Iterator[Any]:
    """Yields the model's results, and then writes the inputs that it writes."""
    paired = [*zip(program.graph_signature.output_specs, outputs, strict=True)]
    written = {x.target: y for x, y in paired if x.kind is not OutputKind.USER_OUTPUT}
    # A value may be a view of an input that is about to change.
    written = {name: value.clone() for name, value in written.items()}
    for spec, value in paired:
        if spec.kind is OutputKind.USER_OUTPUT:
            yield value.clone() if written and isinstance(value, Tensor) else value
    for name, value in written.items():
        functions.store(inputs[name], value)


def _is_passed(value: Any) -> bool:
    return isinstance(value, torch.Tensor | torch.SymInt)


def _argument(value: Any) -> Any:
    if not isinstance(value, torch.Tensor):
        return hint(value)
    shape, _, dtype, device = hinted_layout(value)
    return creation.empty(shape, dtype, device)


def _folded(program: ExportedProgram) -> dict[Node, Any]:
    """The values of the weights, and of what follows from them alone and is no larger."""
    state = {**program.state_dict, **program.constants}
    placeholders = program.graph.find_nodes(op="placeholder")
    specs = zip(placeholders, program.graph_signature.input_specs, strict=True)
    values = {x: state[spec.target] for x, spec in specs if spec.kind in _CONSTANTS}
    for node in program.graph.nodes:
        sources = node.all_input_nodes
        is_call = node.op == "call_function" and not node.is_impure()
        if is_call and sources and all(source in values for source in sources):
            args, kwargs = filled((node.args, node.kwargs), values.__getitem__)
            with torch.no_grad():
                value = node.target(*args, **kwargs)
            is_larger = _nbytes(value) > _nbytes([*map(values.get, sources)])
            if not is_larger or isinstance(_translation(node), Exception):
                values[node] = value
    return values


def _nbytes(value: Any) -> int:
    return sum(getattr(leaf, "nbytes", 0) for leaf in nesting.leaves(value))


def _stored(
    constants: dict[Node, Any], program: ExportedProgram
) -> tuple[dict[str, np.ndarray], dict[Node, Any]]:
    """The arrays for the file, by name, and each constant as a view of one."""
    specs = program.graph_signature.input_specs
    names = {spec.arg.name: spec.target for spec in specs if spec.target}
    arrays, known, views = (
        dict[str, np.ndarray](),
        dict[object, Tensor](),
        {**constants},
    )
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


def _translations(nodes: Iterator[Node]) -> dict[Node, Translation]:
    calls = {x: _translation(x) for x in nodes if x.op == "call_function"}
    translated = {x: y for x, y in calls.items() if not isinstance(y, Exception)}
    # What only takes apart another's results is not the one to name.
    lacking = [
        x for x in calls if x not in translated and x.target is not operator.getitem
    ]
    if len(translated) == len(calls):
        return translated
    firsts = {node.target: node for node in reversed(lacking or [*calls])}
    raise ValueError(
        "export: lanefuse cannot do all that the model does:\n"
        + "".join(
            f"  {saved.described(x)}: {calls[x]}\n" for x in reversed(firsts.values())
        )
        + "To add an op, write a spec with its name in `aliases: {torch: [NAME]}`, "
        "and give that with --specs."
    )


def _translation(node: Node) -> Translation | Exception:
    if node.target in _CHECKS:
        return _CHECKS[node.target]
    try:
        if not _nbytes_are_known(node):
            raise ValueError("the size of its result depends on values")
        if _is_arithmetic(node):
            return _ON_SIZES.get(node.target, node.target)
        return checked_translation(node)[0].function
    except REFUSALS as refusal:
        return refusal


def _nbytes_are_known(node: Node) -> bool:
    return not node.meta.get("unbacked_bindings")


def _is_arithmetic(node: Node) -> bool:
    """Whether a node is one of Python's operators on numbers."""
    is_plain = node.target in _ON_SIZES or getattr(node.target, "__module__", "") in (
        "_operator",
        "math",
    )
    operands = nesting.leaves([*map(example, node.all_input_nodes)])
    return is_plain and not any(isinstance(x, torch.Tensor) for x in operands)


def _require(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)


_ON_SIZES: dict[Any, Translation] = {
    torch.sym_float: lambda x: x * 1.0,
    torch.sym_ite: lambda condition, a, b: a if condition else b,
    torch.sym_max: sym_max,
    torch.sym_min: sym_min,
    torch.sym_not: operator.not_,
}
_CHECKS: dict[Any, Translation] = {
    aten._assert_scalar.default: _require,
    # Each translation's dtype is checked against torch's already.
    aten._assert_tensor_metadata.default: lambda *_, **__: None,
}
