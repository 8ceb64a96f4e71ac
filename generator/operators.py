"""Python's operators: how each is parsed, and the method that overloads it."""

import ast
from typing import NamedTuple


class Operator(NamedTuple):
    symbol: str
    arity: int
    method: str
    syntax: type[ast.AST] | None

    @property
    def is_arithmetic(self) -> bool:
        """Whether it has reflected and in-place forms."""
        return self.syntax is not None and issubclass(self.syntax, ast.operator)

    @property
    def compares(self) -> bool:
        return self.syntax is not None and issubclass(self.syntax, ast.cmpop)


OPERATORS = (
    Operator("+", 2, "add", ast.Add),
    Operator("-", 2, "sub", ast.Sub),
    Operator("*", 2, "mul", ast.Mult),
    Operator("/", 2, "truediv", ast.Div),
    Operator("//", 2, "floordiv", ast.FloorDiv),
    Operator("%", 2, "mod", ast.Mod),
    Operator("**", 2, "pow", ast.Pow),
    Operator("@", 2, "matmul", ast.MatMult),
    Operator("&", 2, "and", ast.BitAnd),
    Operator("|", 2, "or", ast.BitOr),
    Operator("^", 2, "xor", ast.BitXor),
    Operator("<<", 2, "lshift", ast.LShift),
    Operator(">>", 2, "rshift", ast.RShift),
    Operator("<", 2, "lt", ast.Lt),
    Operator("<=", 2, "le", ast.LtE),
    Operator(">", 2, "gt", ast.Gt),
    Operator(">=", 2, "ge", ast.GtE),
    Operator("==", 2, "eq", ast.Eq),
    Operator("!=", 2, "ne", ast.NotEq),
    Operator("-", 1, "neg", ast.USub),
    Operator("+", 1, "pos", ast.UAdd),
    Operator("~", 1, "invert", ast.Invert),
    Operator("abs", 1, "abs", None),
)
BY_SYMBOL = {(operator.symbol, operator.arity): operator for operator in OPERATORS}
BY_SYNTAX = {operator.syntax: operator for operator in OPERATORS}
