"""The word language, in which a package's own logic is written once, for C and for LLVM.

It is Python in which every value is a signed 64-bit word. `//` and `%` truncate, and
nothing may overflow. A class only names the words at an address. `parse` leaves assignments
to names, `if`, `while`, `return`, calls, operators and `a if b else c`.
"""

import ast
import inspect
from collections.abc import Iterable, Mapping, Sequence
from types import ModuleType
from typing import NamedTuple

from . import arithmetic

WORD_BYTES = 8
# Of every function's and datum's name, so that none is also the C library's.
PREFIX = "lf_"


class Procedure(NamedTuple):
    name: str
    parameters: list[str]
    variables: list[str]
    # Those variables that point to so many words of their own.
    arrays: dict[str, int]
    body: list[ast.stmt]


def words_in(record: type) -> int:
    return len(record.__annotations__)


def parse(
    source: str, modules: Sequence[ModuleType], roots: Iterable[str]
) -> list[Procedure]:
    """The functions that the roots need, each after those that it calls."""
    modules = [arithmetic, *modules]
    tops = ast.parse("\n".join([*map(inspect.getsource, modules), source])).body
    defined = {
        each.name: each
        for each in tops
        if isinstance(each, ast.FunctionDef) and not _is_declaration(each)
    }
    classes = (each.body for each in tops if isinstance(each, ast.ClassDef))
    fields = {
        ast.unparse(field.target): at
        for body in classes
        for at, field in enumerate(it for it in body if isinstance(it, ast.AnnAssign))
    }
    known = {name: it for each in modules for name, it in vars(each).items()}
    found: dict[str, Procedure] = {}

    def add(name: str) -> None:
        if function := defined.pop(name, None):
            simplifier = _Simplifier(fields, known)
            procedure = simplifier.procedure(function)
            for callee in simplifier.callees:
                add(callee)
            found[name] = procedure

    for root in roots:
        add(root)
    return [*found.values()]


def _is_declaration(function: ast.FunctionDef) -> bool:
    return all(
        isinstance(it, ast.Expr) and isinstance(it.value, ast.Constant)
        for it in function.body
    )


def _call(name: str, *operands: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name), [*operands], [])


class _Simplifier(ast.NodeTransformer):
    def __init__(self, fields: Mapping[str, int], known: Mapping[str, object]) -> None:
        self._fields, self._known = fields, known
        self._variables: dict[str, None] = {}
        self._arrays: dict[str, int] = {}
        self.callees: list[str] = []

    def procedure(self, function: ast.FunctionDef) -> Procedure:
        parameters = [each.arg for each in function.args.args]
        body = self.visit(ast.Module(function.body, [])).body
        variables = [it for it in self._variables if it not in parameters]
        return Procedure(function.name, parameters, variables, self._arrays, body)

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return (
            None if isinstance(node.value, ast.Constant) else self.generic_visit(node)
        )

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        value = self.visit(node.value)
        match node.targets[0], value:
            case ast.Name(name), ast.Call(
                ast.Name("words"), [ast.Constant(int(count))]
            ):
                self._arrays[name] = max(count, 1)
                return None
            case ast.Name(name), _:
                self._variables[name] = None
                return ast.Assign(node.targets, value)
        return ast.Expr(_call("store", *self.visit(node.targets[0]).args, value))

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST | None:
        return self.visit_Assign(
            ast.Assign([node.target], ast.BinOp(node.target, node.op, node.value))
        )

    def visit_For(self, node: ast.For) -> list[ast.stmt]:
        """Over a `range` of step 1, with no `continue`."""
        assert isinstance(node.iter, ast.Call)
        *_, start, stop = ast.Constant(0), *node.iter.args
        assert isinstance(node.target, ast.Name)
        step = ast.AugAssign(node.target, ast.Add(), ast.Constant(1))
        goes_on = ast.Compare(node.target, [ast.Lt()], [stop])
        loop = ast.While(goes_on, [*node.body, step], [])
        return [*map(self.visit, (ast.Assign([node.target], start), loop))]

    def visit_Name(self, node: ast.Name) -> ast.AST:
        value = self._known.get(node.id)
        return ast.Constant(int(value)) if isinstance(value, int) else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(
            enumeration := self._known.get(getattr(node.value, "id", "")), type
        ):
            return ast.Constant(int(getattr(enumeration, node.attr)))
        return _call(
            "load", self.visit(node.value), ast.Constant(self._fields[node.attr])
        )

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        return _call("load", self.visit(node.value), self.visit(node.slice))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.callees.append(ast.unparse(node.func))
        return self.generic_visit(node)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        operand = self.visit(node.operand)
        if isinstance(node.op, ast.Not):
            return ast.Compare(operand, [ast.Eq()], [ast.Constant(0)])
        start = -1 if isinstance(node.op, ast.Invert) else 0
        if isinstance(operand, ast.Constant) and isinstance(operand.value, int):
            return ast.Constant(start - operand.value)
        return ast.BinOp(ast.Constant(start), ast.Sub(), operand)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        """It gives 0 or 1."""
        is_and = isinstance(node.op, ast.And)
        made: ast.expr = ast.Constant(int(is_and))
        for each in reversed(node.values):
            stop = ast.Constant(int(not is_and))
            made = ast.IfExp(
                self.visit(each), *((made, stop) if is_and else (stop, made))
            )
        return made
