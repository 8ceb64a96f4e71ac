"""Renders the host DSL as C99. package.c is its prelude."""

import ast
from collections.abc import Iterator, Sequence

from ...host_dsl.parser import PREFIX, Function, Program

_OPERATORS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "/", ast.Mod: "%"},
    **{ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"},
    **{ast.LShift: "<<", ast.RShift: ">>"},
    **{ast.Eq: "==", ast.NotEq: "!="},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
}
_WORDS_A_LINE = 6


def datum(name: str, data: bytes) -> str:
    """Defines a constant as words, which aligns it. A zero follows, so that text ends."""
    padded = memoryview(data + bytes(8 - len(data) % 8)).cast("Q")
    lines = [f"static const uint64_t {PREFIX}{name}[] = {{"]
    for at in range(0, len(padded), _WORDS_A_LINE):
        lines.append("".join(f"{word:#x}u," for word in padded[at:][:_WORDS_A_LINE]))
    return "\n  ".join(lines) + "\n};\n"


def render(program: Program) -> str:
    """Renders a program that has no statics, function pointers or recursion."""
    return "\n".join(map(_definition, program.functions))


def _definition(function: Function) -> str:
    name, parameters, variables, arrays, body, _ = function
    writer = _Writer({*parameters, *variables, *arrays})
    if not isinstance(body[-1], ast.Return):
        body = [*body, ast.Return(None)]
    statements = [*writer.statements(body)]
    signature = ", ".join(f"lf_word {parameter}_" for parameter in parameters) or "void"
    lines = [f"static lf_word {PREFIX}{name}({signature}) {{"]
    for array, size in arrays.items():
        lines += [f"lf_word {array}_words[{size}], {array}_ = (lf_word){array}_words;"]
    lines += (f"lf_word {variable}_ = 0;" for variable in variables)
    unread = (local for local in (*parameters, *variables) if local not in writer.read)
    lines += (f"(void){local}_;" for local in unread)
    return "\n  ".join(lines + statements) + "\n}\n"


class _Writer:
    """Renders a function's body. Each variable's name ends in _, and so is no keyword."""

    def __init__(self, own: set[str]) -> None:
        self._own, self.read = own, set[str]()

    def statements(self, body: Sequence[ast.stmt]) -> Iterator[str]:
        for statement in body:
            match statement:
                case ast.Assign([ast.Name(name)], value):
                    yield f"{name}_ = {self._word(value)};"
                case ast.Expr(value):
                    yield f"{self._word(value)};"
                case ast.Return(value):
                    yield f"return {self._word(value or ast.Constant(0))};"
                case ast.If(test, inner, otherwise):
                    yield from self._block(f"if ({self._word(test)})", inner)
                    yield from self._block("else", otherwise) if otherwise else ()
                case ast.While(test, inner):
                    yield from self._block(f"while ({self._word(test)})", inner)
                case _:
                    raise SyntaxError(f"the C renderer has no {ast.dump(statement)}")

    def _block(self, heading: str, body: Sequence[ast.stmt]) -> list[str]:
        return [f"{heading} {{", *(f"  {line}" for line in self.statements(body)), "}"]

    def _word(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(int(number)):
                return str(number) if number > -(2**63) else "INT64_MIN"
            case ast.Name(name) if name in self._own:
                self.read.add(name)
                return f"{name}_"
            case ast.Name(name):
                return f"(lf_word){PREFIX}{name}"
            case ast.BinOp(a, operation, b) | ast.Compare(a, [operation], [b]):
                widened = "(lf_word)" * isinstance(a, ast.Constant)
                return f"{widened}{self._inner(a)} {_OPERATORS[type(operation)]} {self._inner(b)}"
            case ast.IfExp(test, a, b):
                return f"{self._inner(test)} ? {self._inner(a)} : {self._inner(b)}"
            case ast.Call(ast.Name(name), operands):
                return f"{PREFIX}{name}({', '.join(map(self._word, operands))})"
        raise SyntaxError(f"the C renderer has no {ast.dump(node)}")

    def _inner(self, node: ast.expr) -> str:
        is_plain = isinstance(node, ast.Constant | ast.Name | ast.Call)
        return self._word(node) if is_plain else f"({self._word(node)})"
