"""Builds the syntax that a rewritten function is made of."""

import ast
import copy
from typing import TypeVar

N = TypeVar("N", bound=ast.AST)

# The name of the hooks in a rewritten function. No user's name can be this.
HOOKS = "$"


def changed(node: N, **fields: object) -> N:
    made = copy.copy(node)
    vars(made).update(fields)
    return made


def at(original: ast.AST, node: N) -> N:
    return node if hasattr(node, "lineno") else ast.copy_location(node, original)


def load(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def store(name: str) -> ast.Name:
    return ast.Name(name, ast.Store())


def assign(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([store(name)], value)


def delete(name: str) -> ast.stmt:
    return ast.Delete([ast.Name(name, ast.Del())])


def hooks_attribute(name: str) -> ast.expr:
    return ast.Attribute(load(HOOKS), name, ast.Load())


def operator_named(name: str) -> ast.expr:
    return ast.Attribute(hooks_attribute("operator"), f"__{name}__", ast.Load())


def hook(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(hooks_attribute(name), [*arguments], [])


def tell(name: str, *arguments: ast.expr) -> ast.stmt:
    return ast.Expr(hook(name, *arguments))


def stop(reason: str) -> ast.stmt:
    """A statement to put before code that the hooks will not see."""
    return tell("stop", ast.Constant(reason))


def done(work: ast.expr) -> ast.expr:
    return ast.Call(work, [], [])


def call_operator(name: str, *operands: ast.expr) -> ast.expr:
    return done(ast.Call(load(HOOKS), [operator_named(name), *operands], []))
