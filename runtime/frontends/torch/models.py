"""A program of `torch.export` as a function that a kernel package can hold."""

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
from ...arrays.tensor import Tensor
from ...core import nesting
from ...core.symbols import sym_max, sym_min
from .. import creation
from . import folding, rewrites, saved, spelled_attention
from .conversions import Translation, as_torchs
from .interpreting import checked_translation, hinted_layout, interpreter
from .nodes import CHANNELS_LAST, example, filled, hint, is_image, is_view

aten = torch.ops.aten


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
    constants = folding.folded(program, lambda node: callable(_translation(node)))
    calls = _translations(x for x in graph.nodes if x not in constants)
    readers = [*calls, graph.output_node()]
    read = {x: None for node in readers for x in node.all_input_nodes if x in constants}
    weights, fixed = folding.stored({node: constants[node] for node in read}, program)
    specs = program.graph_signature.input_specs
    given = zip(graph.find_nodes(op="placeholder"), specs, strict=True)
    inputs = [node for node, spec in given if spec.kind is InputKind.USER_INPUT]
    passed = [node for node in inputs if _is_passed(example(node))]
    fixed |= {node: example(node) for node in inputs if node not in passed}
    labels = saved.result_labels(program)
    images = (x for x in calls if is_image(x.meta.get("val")) and not is_view(x))
    record = interpreter(calls, dict.fromkeys(images, CHANNELS_LAST))

    @entry_point
    def forward(*arguments: Any) -> Any:
        values = fixed | dict(zip(passed, map(as_torchs, arguments), strict=True))
        check([values[node] for node in inputs])
        record(values)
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
        if given.kind not in (InputKind.USER_INPUT, *folding.CONSTANTS):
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


def _translations(nodes: Iterator[Node]) -> dict[Node, Translation]:
    translations, lacking = dict[Node, Translation](), dict[object, str]()
    for node in (node for node in nodes if node.op == "call_function"):
        if not isinstance(found := _translation(node), Exception):
            translations[node] = found
        # What only takes apart the results of an op that we lack is not worth naming.
        elif not (lacking and node.target is operator.getitem):
            lacking.setdefault(node.target, f"  {saved.described(node)}: {found}\n")
    if lacking:
        raise ValueError(
            f"export: lanefuse cannot do all that the model does:\n{''.join(lacking.values())}"
            "To add an op, write a spec with its name in `aliases: {torch: [NAME]}`, "
            "and give that with --specs."
        )
    return translations


def _translation(node: Node) -> Translation | Exception:
    if node.meta.get("unbacked_bindings"):
        return ValueError("the size of its result depends on values")
    if node.target in _ON_SIZES or _is_arithmetic(node):
        return _ON_SIZES.get(node.target, node.target)
    checked = checked_translation(node)
    return checked if isinstance(checked, Exception) else checked[0].function


def _is_arithmetic(node: Node) -> bool:
    """Whether a node is one of Python's operators on numbers."""
    if getattr(node.target, "__module__", "") not in ("_operator", "math"):
        return False
    operands = nesting.leaves([*map(example, node.all_input_nodes)])
    return not any(isinstance(x, torch.Tensor) for x in operands)


def _require(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)


# These read no tensor's values.
_ON_SIZES: dict[Any, Translation] = {
    torch.sym_float: lambda x: x * 1.0,
    torch.sym_ite: lambda condition, a, b: a if condition else b,
    torch.sym_max: sym_max,
    torch.sym_min: sym_min,
    torch.sym_not: operator.not_,
    aten._assert_scalar.default: _require,
    # Each translation's dtype is checked against torch's already.
    aten._assert_tensor_metadata.default: lambda *_, **__: None,
}
