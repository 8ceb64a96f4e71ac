"""The rules of the runtime's layers that import-linter does not hold."""

import ast
import graphlib
import re
import sys
from pathlib import Path

import grimp
import numpy as np
import pytest

import lanefuse as lf

from ..support.rigs import require_module

ROOT = Path(__file__).parents[2]
LAYERS = [
    "core",
    "ir",
    "planner",
    "backends",
    "execution",
    "arrays",
    "watching",
    "tracing",
    "gradients",
    "frontends",
]
TREES = {
    path.relative_to(ROOT): ast.parse(path.read_text())
    for folder in ("runtime", "cli")
    for path in (ROOT / folder).rglob("*.py")
}
# Of NamedTuple and of other libraries, and the hooks that generated code declares.
NOT_OURS = {
    "_getframe",
    "_native_batch_norm_legit_no_training",
    "_unsafe_view",
    "_replace",
    "_fields",
    "_asdict",
    "_pytree",
    "_softmax",
    "_to_copy",
    "_adaptive_avg_pool2d",
    "_assert_scalar",
    "_assert_tensor_metadata",
    "_C",
    "_core",
    "_destroy",
    "_multiarray_umath",
    "_ARRAY_API",
    "_extobj_contextvar",
    "_current_level",
    "_is_tracing",
    "_DisableAutocast",
    "_is_any_autocast_enabled",
    "_NoValue",
    "_ops",
    "_reparametrize_module",
    "_schema",
    "_version",
    "_is_fwd_grad_enabled",
    "_cdata",
    "_dispatch_keys",
    "_neg_view",
    "_DisableTorchDispatch",
    "_AutoDispatchBelowAutograd",
    "_VariableFunctions",
    "_dispatch_dump",
    "_nn",
    "_EnableTorchFunction",
    "_maybe_revert_all_patches",
    "_push_on_torch_dispatch_stack",
    "_pop_torch_dispatch_stack",
    "_linalg",
    "_op_dk",
    "_make_wrapper_subclass",
    "_disable_current_modes",
    "_disabled_torch_function_impl",
    "_dispatch_has_kernel_for_dispatch_key",
    "_AutoDispatchBelowADInplaceOrView",
    "_special",
    "_scaled_dot_product_flash_attention_for_cpu",
    "_scaled_dot_product_flash_attention_for_cpu_backward",
    "_temp_remove_pre_dispatch_torch_function_mode",
}


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in NOT_OURS


def defined_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            yield getattr(node, "attr", getattr(node, "id", None))


def test_no_files_import_each_other_even_inside_functions():
    graph = grimp.build_graph("lanefuse", cache_dir=None)
    inside = [
        module for module in graph.modules if module.startswith("lanefuse.runtime")
    ]
    imports = {
        module: graph.find_modules_directly_imported_by(module) for module in inside
    }
    assert len([*graphlib.TopologicalSorter(imports).static_order()]) > 100


def test_no_module_uses_the_private_names_of_another():
    found = []
    for path, tree in TREES.items():
        own = set(defined_in(tree))
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                found += [
                    (path, alias.name) for alias in node.names if is_private(alias.name)
                ]
            elif isinstance(node, ast.Attribute) and is_private(node.attr):
                found += [(path, node.attr)] * (node.attr not in own)
    assert found == []


def test_no_variable_is_called_it_or_each():
    generator = (ROOT / "generator").rglob("*.py")
    trees = TREES | {path: ast.parse(path.read_text()) for path in generator}
    found = [
        f"{path}:{node.lineno}"
        for path, tree in trees.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Name | ast.arg)
        and (node.id if isinstance(node, ast.Name) else node.arg) in ("it", "each")
    ]
    assert found == []


def test_no_result_depends_on_who_is_calling():
    readers = {"_getframe", "currentframe", "f_back", "tb_frame", "walk_stack"}
    found = {
        path.as_posix()
        for path, tree in TREES.items()
        if any(getattr(node, "attr", None) in readers for node in ast.walk(tree))
    }
    assert found == {
        # These name the user's line in a message.
        "runtime/frontends/export/traces.py",
        "runtime/watching/source.py",
    }


def signature_parts(node):
    """The annotations of a definition's public side."""
    if isinstance(node, ast.FunctionDef) and not is_private(node.name):
        yield from (node.args, *filter(None, [node.returns]))
    elif isinstance(node, ast.ClassDef):
        for member in node.body:
            yield from signature_parts(member)
    elif isinstance(node, ast.AnnAssign):
        yield node.annotation
    elif isinstance(node, ast.Assign):
        yield node.value


def names_of(node):
    targets = getattr(node, "targets", [getattr(node, "target", None)])
    return {
        getattr(node, "name", None),
        *(getattr(target, "id", None) for target in targets),
    }


def crossings():
    """Each file and name that a file of another layer imports, or takes from a module."""
    for path, tree in TREES.items():
        for node in ast.walk(tree):
            if path.parts[0] != "runtime" or not getattr(node, "level", 0):
                continue
            base = path.parents[node.level - 1].joinpath(
                *(node.module or "").split(".")
            )
            for name in (alias.name for alias in node.names):
                if (module := base / f"{name}.py") in TREES:
                    uses = re.findall(rf"\b{name}\.(\w+)", ast.unparse(tree))
                else:
                    module, uses = base.with_suffix(".py"), [name]
                if module in TREES and module.parts[1] != path.parts[1]:
                    yield from ((module, use) for use in uses)


def test_nothing_that_crosses_a_layer_is_typed_any():
    # Users call these, or their rewritten code does, and pass them whatever they like.
    public = {"Tensor", "DType", "Fused", "HostArray", "Monitor", "Outside"}
    seams = {(module, name) for module, name in crossings() if name not in public}
    untyped = [
        (str(module), name)
        for module, name in seams
        for node in TREES[module].body
        if name in names_of(node)
        and any(
            re.search(r"\bAny\b", ast.unparse(part)) for part in signature_parts(node)
        )
    ]
    assert len(seams) > 100 and untyped == []


@pytest.mark.parametrize("kind", ["numpy", "tensor", "torch"])
def test_a_warm_call_never_climbs_to_a_higher_layer(kind):
    make = {"numpy": np.asarray, "tensor": lf.asarray}.get(kind)
    make = make or require_module("torch").tensor

    @lf.fuse
    def function(x, *, rows):
        x += 1
        return lf.take(x, rows, 0) * 2, x.T

    def layer(frame):
        found = re.search(r"runtime/(\w+)/", frame.f_code.co_filename)
        return LAYERS.index(found[1]) if found else None

    def note(frame, event, _):
        if event == "call" and None not in (
            pair := (layer(frame.f_back), layer(frame))
        ):
            calls.append((*pair, frame.f_code.co_qualname))

    calls, x, rows = [], make(np.ones((300, 300))), make(np.array([1, 0]))
    function(x, rows=rows)
    sys.setprofile(note)
    try:
        function(x, rows=rows)
    finally:
        sys.setprofile(None)
    assert len(calls) > 10 and [call for call in calls if call[1] > call[0]] == []
