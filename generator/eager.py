"""Checks the names in an `eager`, without running it."""

import ast
import importlib
import warnings
from collections.abc import Collection
from typing import NamedTuple

from .expressions import PythonText
from .problems import TextError, suggest

MODULES = {"np": "numpy", "math": "math"}
# `lf.name(...)` is the NumPy form of a built-in op.
LIBRARY = "lf"
BUILTINS = (
    *("abs", "bool", "enumerate", "float", "int", "len", "list", "max", "min"),
    *("range", "reversed", "slice", "sum", "tuple", "zip"),
)
_REFUSED = (
    *(ast.Yield, ast.YieldFrom, ast.Await, ast.Return, ast.Global, ast.Nonlocal),
    *(ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef),
)


class Function(NamedTuple):
    """The body of a NumPy form, as source."""

    statements: list[str]
    result: str


def read(text: str, known: set[str]) -> tuple[Function, list[tuple[int, str]]]:
    """Returns the text as source, and each built-in op that it calls, with its offset.

    The names that it assigns join `known`.
    """
    source = PythonText(text, may_return=True)
    trees = *source.statements, source.tree
    nodes = [node for tree in trees for node in ast.walk(tree)]
    for node in nodes:
        if isinstance(node, _REFUSED):
            message = "eager takes plain statements, and returns only at its end"
            remedy = "remove this; it sees np, math and lf already"
            raise TextError(source.offset_of(node), message, remedy)
    names = [node for node in nodes if isinstance(node, ast.Name)]
    known |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    bound = known | {node.arg for node in nodes if isinstance(node, ast.arg)}
    for name in names:
        if name.id not in (visible := {*bound, *MODULES, *BUILTINS, LIBRARY}):
            message = f"undefined name '{name.id}'"
            raise TextError(source.offset_of(name), message, suggest(name.id, visible))
    borrowed = []
    for node in nodes:
        if isinstance(node, ast.Attribute):
            _look_up(node, source, MODULES.keys() - bound)
            if getattr(node.value, "id", "") == LIBRARY and LIBRARY not in bound:
                borrowed.append((source.offset_of_attribute(node), node.attr))
                node.attr += "_eager"
    *statements, result = map(ast.unparse, trees)
    function = Function(statements, f"({result})")
    try:
        compile(f"def eager():\n    {body([function])}", "eager", "exec")
    except SyntaxError as error:
        raise TextError(0, error.msg, "write one Python expression") from None
    return function, borrowed


def body(functions: list[Function]) -> str:
    """The source that returns each result in turn. All lines but the first are indented."""
    lines, results = [], [result for _, result in functions]
    for number, (statements, result) in enumerate(functions):
        lines += statements
        if any(later.statements for later in functions[number + 1 :]):
            results[number] = f"_result{number}"
            lines.append(f"{results[number]} = {result}")
    return "\n".join([*lines, f"return {', '.join(results)}"]).replace("\n", "\n    ")


def numpy_name(alias: str) -> str:
    """What NumPy's function calls itself: `abs` is `absolute`."""
    source = PythonText(f"np.{alias}")
    try:
        function = _look_up(source.tree, source, MODULES)
    except TextError as error:
        raise TextError(max(error.offset - 3, 0), error.message, error.remedy) from None
    if not callable(function) or isinstance(function, type):
        raise TextError(0, f"np.{alias} is no function", "name a function of arrays")
    return ".".join([*alias.split(".")[:-1], getattr(function, "__name__", alias)])


def array_members() -> set[str]:
    return {*dir(importlib.import_module(MODULES["np"]).ndarray)}


def _look_up(node: ast.expr, source: PythonText, modules: Collection[str]) -> object:
    """What a dotted name in one of `modules` refers to; None for anything else."""
    if isinstance(node, ast.Name) and node.id in modules:
        return importlib.import_module(MODULES[node.id])
    if not isinstance(node, ast.Attribute):
        return None
    if (owner := _look_up(node.value, source, modules)) is None:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return getattr(owner, node.attr)
    except (AttributeError, ImportError):
        path = ast.unparse(node.value)
        public = (name for name in dir(owner) if not name.startswith("_"))
        remedy = suggest(node.attr, public, otherwise=f"use a name that {path} has")
        message = f"'{path}' has no attribute '{node.attr}'"
        raise TextError(source.offset_of_attribute(node), message, remedy) from None
