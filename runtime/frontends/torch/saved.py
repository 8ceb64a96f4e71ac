"""Reads a program that `torch.export` saved, as a graph of ops that have translations."""

import importlib
import logging
import re
import warnings
import zipfile
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from torch._decomp import get_decompositions
from torch.export import ExportedProgram
from torch.export.passes import move_to_device_pass
from torch.fx import Node
from torch.utils import _pytree

from ...arrays.tensor import Tensor
from ...core.symbols import is_symbol
from . import versions
from .aten import decompositions
from .interpreting import checked_translation
from .nodes import calls_of, example, is_builtin, is_symbolic, order_of, pass_through
from .rewrites import relaid
from .translations import translation_of

aten = torch.ops.aten

# These go on to the ops whose channels can be put last.
_WINDOWED = aten.conv2d, aten.max_pool2d
# torch leaves these whole unless it is asked.
_RESAMPLING = [
    aten.upsample_bicubic2d,
    aten.upsample_bilinear2d,
    aten.upsample_nearest2d,
]
_UNKNOWN_CALL = re.compile(r"failed to resolve (torch\.ops\.(\w+)\.\w+)")
_UNKNOWN_CLASS = re.compile(r"Deserializing ((\S+)\.\w+) in pytree is not registered")


def load(path: Path) -> ExportedProgram:
    versions.check()
    if not zipfile.is_zipfile(path):
        raise ValueError(f"export: {path} was not written by torch.export.save")
    imported = set[str]()
    while isinstance(loaded := _program_or_error(path), Exception):
        # A library such as transformers registers its classes as it is imported, and a package its ops.
        unknown = _UNKNOWN_CLASS.search(str(loaded)) or _UNKNOWN_CALL.search(
            str(loaded)
        )
        if not unknown:
            raise ValueError(f"export: torch cannot load {path}: {loaded}")
        if unknown[2] in imported or not _imports(unknown[2]):
            if unknown.re is _UNKNOWN_CALL:
                remedy = f"install the package {unknown[2]}, which is to define it"
                raise ValueError(f"export: {path} calls {unknown[1]}; {remedy}")
            raise ValueError(
                f"export: {path} takes or returns a {unknown[1]}, which cannot be imported; "
                "install its library, or save a program that has only tensors, tuples and dicts"
            )
        imported.add(unknown[2])
    return move_to_device_pass(loaded, "cpu")


def _imports(module: str) -> bool:
    try:
        return bool(importlib.import_module(module))
    except ImportError:
        return False


def _program_or_error(path: Path) -> ExportedProgram | Exception:
    """torch only logs the cause of a failure, and raises another error."""
    causes: list[Any] = []

    def note(record: logging.LogRecord) -> bool:
        causes.extend(record.exc_info[1:2] if record.exc_info else ())
        return False

    (logger := logging.getLogger("torch.export")).addFilter(note)
    try:
        with path.open("rb") as file:
            return torch.export.load(file)
    except Exception as error:
        return causes[0] if causes else error
    finally:
        logger.removeFilter(note)


def size_check(program: ExportedProgram) -> Callable[[list[Any]], None]:
    """A function that raises unless torch would take inputs of these sizes."""
    names = program.graph_signature.user_inputs
    examples = {x.name: example(x) for x in program.graph.find_nodes(op="placeholder")}
    # torch writes its guards only for a program that has an example.
    program.example_inputs = program.example_inputs or _pytree.tree_unflatten(
        [examples.get(name, name) for name in names], program.call_spec.in_spec
    )
    with _quietly():
        guards = getattr(program.module(), "_guards_fn", None)
    if guards is None:
        raise ValueError("export: reading a model needs torch 2.9 or later")

    def sized(x: Any) -> Any:
        return SimpleNamespace(size=lambda: x.shape) if isinstance(x, Tensor) else x

    def check(inputs: list[Any]) -> None:
        guards.forward(*map(sized, inputs))
        # torch takes it for granted that no size that varies is 0.
        sizes = (size for x in inputs for size in getattr(x, "shape", ()))
        if any(is_symbol(size) and size < 1 for size in sizes):
            raise ValueError("an input is empty")

    return check


def decomposed(program: ExportedProgram) -> ExportedProgram:
    """The program with the ops that we lack taken apart. No node of it writes another's value."""
    nodes = program.graph.nodes
    refused = {x.target for x in nodes if isinstance(checked_translation(x), Exception)}

    def stays(op: Any) -> bool:
        if not is_builtin(op) or op in refused or op.overloadpacket in _WINDOWED:
            return False
        return bool(translation_of(op.overloadpacket.__name__.lstrip("_")))

    # Loading gives a range to a size such as `2 * n`, which torch's own passes then trip on.
    for env in {x.node.shape_env for x in _symbolic_sizes(program)}:
        for derived in [x for x in env.var_to_range if not x.is_symbol]:
            del env.var_to_range[derived]
    _keep_attentions_strides(program)
    table = torch.export.default_decompositions().materialize()
    table |= get_decompositions(_RESAMPLING) | decompositions()
    with _quietly():
        return program.run_decompositions({x: table[x] for x in table if not stays(x)})


def _keep_attentions_strides(program: ExportedProgram) -> None:
    """Decomposing would give its result other strides, which a later `view` may not take."""
    for node in calls_of(program.graph, aten.scaled_dot_product_attention.default):
        pass_through(node, relaid, order_of(example(node)))
    program.graph_module.recompile()


def _symbolic_sizes(program: ExportedProgram) -> list[torch.SymInt]:
    examples = map(example, program.graph.find_nodes(op="placeholder"))
    return [x for y in examples for x in getattr(y, "shape", [y]) if is_symbolic(x)]


def _quietly() -> warnings.catch_warnings:
    """torch warns of its own use of what it has deprecated."""
    return warnings.catch_warnings(action="ignore", category=FutureWarning)


def result_labels(program: ExportedProgram) -> list[str]:
    """Each result's place in what the model returns, as keys between slashes."""
    spec = program.call_spec.out_spec
    tree = _pytree.tree_unflatten([torch.empty(0)] * spec.num_leaves, spec)
    paths = (path for path, _ in _pytree.tree_flatten_with_path(tree)[0])
    return ["/".join(str(key).strip("[]'.") for key in path) for path in paths]


def described(node: Node) -> str:
    """A node's op, and the innermost module that used it."""
    path, kind = [("", ""), *node.meta.get("nn_module_stack", {}).values()][-1]
    op = node.target
    if getattr(op, "namespace", None) == "prims":  # whose names no alias has
        op = node.meta.get("original_aten", op)
    name = str(getattr(op, "overloadpacket", None) or op.__name__)
    name = name.removeprefix("aten.").removeprefix("prims.")
    return f"{name}, in {path or 'the model'} ({kind.rpartition('.')[2]})"
