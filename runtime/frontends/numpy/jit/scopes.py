"""A function's variables, and which of them only its own statements can see."""

import ast
import copy
import inspect
import re
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from ....watching.nodes import at, load, names_in, walk
from ....watching.rewriting import mangled
from ....watching.source import Unreadable, definition_of
from .frames import inspectors_in
from .liveness import reads_in

SCOPES = ast.Lambda, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_RESUMES = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
_BINDING_FIELDS = "arg", "name", "asname", "rest"
_CONSUMERS = {function.__name__ for function in (sum, min, max)}


class Scope:
    def __init__(self, function: FunctionType) -> None:
        code, self.definition = function.__code__, _definition(function)
        body = ast.Module(self.definition.body, [])
        nodes = walk(self.definition.args, body, skipped=SCOPES)
        _make_explicit(nodes, code)
        self.declarations = _declarations(nodes)
        own = {*code.co_varnames, *code.co_cellvars} & {*_bound_in(nodes)}
        self.variables = {*own, *code.co_freevars}
        inner = [node for node in nodes if isinstance(node, SCOPES)]
        lazy = walk(*(node for node in nodes if type(node) is ast.GeneratorExp))
        rebound = [node.target for node in lazy if type(node) is ast.NamedExpr]
        # No inner function or class uses these, and no generator expression binds them.
        self.private = own - names_in([*inner, *rebound])
        # A trace stores to these as it does to any outside variable.
        self.declared = self.variables - self.private
        self.declared.update(*(node.names for node in self.declarations))
        consumers = _CONSUMERS - self.variables - function.__globals__.keys()
        # A generator expression, or code that looks into the frame, may read these at any time.
        self.always_live = frozenset(_read_later(nodes, consumers)) & self.variables


def _definition(function: FunctionType) -> ast.FunctionDef:
    if function.__code__.co_flags & _RESUMES:
        raise Unreadable("it is a generator or a coroutine")
    if inspectors := inspectors_in(function):
        raise Unreadable(f"it may look at its own locals, through {min(inspectors)}")
    made = definition_of(function)
    # Only these are changed in place, and the syntax is shared.
    is_changed = any(
        type(node) in (ast.Global, ast.Nonlocal)
        or re.match("__|super$", getattr(node, "id", ""))
        for node in walk(made)
    )
    return copy.deepcopy(made) if is_changed else made


def _make_explicit(nodes: list[ast.AST], code: CodeType) -> None:
    """Mangles private names as Python does, and gives `super` its arguments."""
    for node in nodes:
        match node:
            case ast.Name(name) if name.startswith("__"):
                node.id = mangled(name, code.co_qualname)
            case ast.Call(ast.Name("super"), []) if "__class__" in code.co_freevars:
                node.args = [load("__class__"), *map(load, code.co_varnames[:1])]


def _declarations(nodes: list[ast.AST]) -> list[Any]:
    """Takes out each `global` and `nonlocal`, since one must come ahead of every use."""
    found = [node for node in nodes if type(node) in (ast.Global, ast.Nonlocal)]
    for node in nodes if found else ():
        for block in vars(node).values():
            if type(block) is list and not isinstance(node, SCOPES):
                block[:] = [at(x, ast.Pass()) if x in found else x for x in block]
    return found


def _bound_in(nodes: list[ast.AST]) -> Iterator[object]:
    """At least the names that a function itself binds, but none that only a comprehension does."""
    loops = (node for node in nodes if type(node) is ast.comprehension)
    targets = {part for loop in loops for part in walk(loop.target)}
    for node in nodes:
        if type(node) is ast.Name:
            yield type(node.ctx) is not ast.Load and node not in targets and node.id
        elif not isinstance(node, ast.expr | ast.keyword):
            names = (getattr(node, field, None) for field in _BINDING_FIELDS)
            yield from (name.partition(".")[0] for name in names if type(name) is str)


def _read_later(nodes: list[ast.AST], consumers: set[str]) -> Iterator[str]:
    """The names in generator expressions, and the words in strings, less docstrings and errors."""
    unread: set[ast.AST] = set()
    for node in nodes:
        if type(node) is ast.Raise:
            unread.update(walk(node))
        elif type(node) is ast.Expr:
            unread.add(node.value)
        elif type(node) is ast.Call and getattr(node.func, "id", "") in consumers:
            unread.update(node.args[:1])  # which is used up at once
        elif node in unread:
            continue
        elif type(node) is ast.GeneratorExp:
            yield from reads_in(node)
        elif type(node) is ast.Constant and type(node.value) is str:
            yield from re.findall(r"\w+", node.value)
