"""Parses `expr`, `let` and `eager` text. It is Python's syntax, and is never run here."""

import ast
import math
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from .operators import BY_SYNTAX, Operator
from .problems import TextError

CONSTANTS = {"inf": math.inf, "nan": math.nan, "pi": math.pi}
ROW_LENGTH = "row_length"
COLUMN = "column"
# No spec may declare these names.
RESERVED = {ROW_LENGTH, COLUMN, "float", *CONSTANTS}
# In a gradient: that of the result, and the result.
GRAD, OUT = "grad", "out"
# Only an op with named axes gives these a meaning.
SIZE, OVER = "size", "over"
# And only one with a carry gives this.
LAST = "last"
POLYNOMIAL = "polynomial"
TABLE = "table"
RARELY = "rarely"
# The forms that look like calls, and the op that each is made of.
FORMS = {POLYNOMIAL: "mul_add", TABLE: "where", RARELY: "where"}
LESS = BY_SYNTAX[ast.Lt]
MAX_DEPTH = 60
# These take a list, and so cannot be mistaken for an op. True is for column by column.
JOINS = {"concat": False, "interleave": True}
MAX_PIECES = 8


class Name(NamedTuple):
    offset: int
    name: str


class Literal(NamedTuple):
    offset: int
    value: int | float | str


class Call(NamedTuple):
    offset: int
    callee: str | Operator
    args: tuple["Expression", ...]
    keywords: tuple[tuple[str, "Expression"], ...] = ()


class Choice(NamedTuple):
    """A choice by an attr, written `then if attr == "value" else otherwise`."""

    offset: int
    attr: Name
    value: Literal
    then: "Expression"
    otherwise: "Expression"


class Split(NamedTuple):
    """A row as equal pieces, which lie end to end unless they are interleaved."""

    pieces: int
    is_interleaved: bool


class Slice(NamedTuple):
    offset: int
    of: Name
    split: Split
    piece: int


class Index(NamedTuple):
    """An input, read at a position along each of its named axes."""

    offset: int
    of: Name
    args: tuple["Expression", ...]


class Join(NamedTuple):
    offset: int
    split: Split
    args: tuple["Expression", ...]


class Field(NamedTuple):
    """A part of a complex number, or one of an op's results."""

    offset: int
    of: "Expression"
    name: str


class Tuple(NamedTuple):
    """A complex number, written `(real, imag)`, or the axes after `over=`."""

    offset: int
    args: tuple["Expression", ...]


Expression = Name | Literal | Call | Choice | Slice | Index | Join | Field | Tuple


class PythonText:
    """One Python expression, which may span lines. If allowed, statements may return it."""

    def __init__(self, text: str, may_return: bool = False) -> None:
        self._lines = text.split("\n")
        self.statements: list[ast.stmt] = []
        has_statements = may_return and re.search(r"(^|[;:])\s*return\b", text, re.M)
        try:
            with warnings.catch_warnings(action="ignore"):
                if has_statements:
                    self.tree = self._returned(ast.parse(f"\n{text}").body)
                else:
                    self.tree = ast.parse(f"(\n{text}\n)", mode="eval").body
        except SyntaxError as error:
            offset = self._offset(error.lineno or 2, (error.offset or 1) - 1)
            if has_statements:
                remedy = "write one statement a line, under `eager: |`"
                raise TextError(offset, f"not Python: {error.msg}", remedy) from None
            message = f"not an expression: {error.msg}"
            remedy = "write one Python expression"
            remedy += ", or statements that end in `return`" * may_return
            raise TextError(offset, message, remedy) from None
        except (RecursionError, MemoryError, ValueError):
            raise TextError(0, "it cannot be parsed", "simplify it") from None
        level: list[ast.AST] = [*self.statements, self.tree]
        for _ in range(MAX_DEPTH):
            level = [child for node in level for child in ast.iter_child_nodes(node)]
        if level:
            raise TextError(0, f"over {MAX_DEPTH} levels deep", "name its parts")

    def _returned(self, body: list[ast.stmt]) -> ast.expr:
        *self.statements, last = body
        if not (isinstance(last, ast.Return) and last.value):
            message = "the last statement returns nothing"
            raise TextError(self.offset_of(last), message, "end with `return ...`")
        return last.value

    def offset_of(self, node: ast.expr | ast.stmt) -> int:
        return self._offset(node.lineno, node.col_offset)

    def offset_of_attribute(self, node: ast.Attribute) -> int:
        end = self._offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
        return end - len(node.attr)

    def _offset(self, line: int, column: int) -> int:
        return sum(len(text) + 1 for text in self._lines[: max(line - 2, 0)]) + column


def parse(text: str) -> Expression:
    source = PythonText(text)
    return _convert(source.tree, source)


def _convert(node: ast.expr, source: PythonText) -> Expression:
    offset = source.offset_of(node)

    def convert(*nodes: ast.expr) -> tuple[Expression, ...]:
        return tuple(_convert(child, source) for child in nodes)

    match node:
        case ast.Constant(value=int() | float() | str() as value):
            return Literal(offset, value)
        case ast.Name(id=name) if name in CONSTANTS:
            return Literal(offset, CONSTANTS[name])
        case ast.Name(id=name):
            return Name(offset, name)
        case ast.UnaryOp(op=op, operand=operand) if type(op) in BY_SYNTAX:
            only = _convert(operand, source)
            match op, only:
                case ast.USub(), Literal(value=int() | float() as number):
                    return Literal(offset, -number)
            return Call(offset, BY_SYNTAX[type(op)], (only,))
        case ast.BinOp(left=left, op=binary, right=right) if type(binary) in BY_SYNTAX:
            return Call(offset, BY_SYNTAX[type(binary)], convert(left, right))
        case ast.Compare(left, [test], [right]) if type(test) in BY_SYNTAX:
            return Call(offset, BY_SYNTAX[type(test)], convert(left, right))
        case ast.Call(ast.Name(name), [ast.List(pieces)], []) if name in JOINS:
            if not 2 <= len(pieces) <= MAX_PIECES:
                message = f"{name} takes from 2 to {MAX_PIECES} pieces"
                raise TextError(offset, message, f"write {name}([first, second])")
            return Join(offset, Split(len(pieces), JOINS[name]), convert(*pieces))
        case ast.Subscript(value=value, slice=index):
            if isinstance(whole := _convert(value, source), Name):
                items = index.elts if isinstance(index, ast.Tuple) else [index]
                if ast.Slice not in map(type, items):
                    return Index(offset, whole, convert(*items))
                return Slice(offset, whole, *_piece(ast.unparse(index), offset))
            message = "only an input can be sliced"
            raise TextError(offset, message, "slice the inputs, and compute from those")
        case ast.Attribute(value=value, attr=name):
            if not (isinstance(value, ast.Name) and value.id in ("np", "math")):
                return Field(source.offset_of_attribute(node), convert(value)[0], name)
        case ast.Tuple(elts=items):
            return Tuple(offset, convert(*items))
        case ast.Call(func=ast.Name(id=name), args=args, keywords=keywords):
            named = ((key.arg or "**", _convert(key.value, source)) for key in keywords)
            return Call(offset, name, convert(*args), tuple(named))
        case ast.IfExp(ast.Compare(left, [ast.Eq()], [right]), then, otherwise):
            match convert(left, right):
                case Name() as attr, Literal(value=str()) as choice:
                    return Choice(offset, attr, choice, *convert(then, otherwise))
        case ast.IfExp(ast.Name(name) as test, then, otherwise):
            # It compares with nothing, which the translator explains.
            bare = Name(at := source.offset_of(test), name), Literal(at, "")
            return Choice(offset, *bare, *convert(then, otherwise))
    message = f"'{ast.unparse(node)}' is not part of the expression language"
    remedy = (
        "use names, numbers, operators and calls of ops; where(...) chooses by value"
    )
    raise TextError(offset, message, remedy)


def _piece(index: str, offset: int) -> tuple[Split, int]:
    if index in (halves := (":half", "half:")):
        return Split(2, is_interleaved=False), halves.index(index)
    if found := re.fullmatch(r"(\d?)::(\d)", index):
        start, step = int(found[1] or 0), int(found[2])
        if start < step and 2 <= step <= MAX_PIECES:
            return Split(step, is_interleaved=True), start
    remedy = "write x[:half] or x[half:]; for even and odd columns, x[0::2] or x[1::2]"
    raise TextError(offset, f"[{index}] is not one of a row's equal pieces", remedy)


def walk(expression: Expression) -> Iterator[Expression]:
    yield expression
    children: tuple[Expression, ...] = ()
    if isinstance(expression, Call):
        children = (*expression.args, *(value for _, value in expression.keywords))
    elif isinstance(expression, Choice):
        children = (expression.then, expression.otherwise)
    elif isinstance(expression, Join | Tuple | Index):
        children = expression.args
    elif isinstance(expression, Field):
        children = (expression.of,)
    for child in children:
        yield from walk(child)
