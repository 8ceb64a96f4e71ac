"""The word language as LLVM IR. Every variable is in memory until the optimiser has run."""

import ast
from collections.abc import Sequence

from ...packaging.words import PREFIX, Procedure
from ..ir import Function, Value, i64

_OPCODES: dict[type, str] = {
    ast.Add: "add nsw",
    ast.Sub: "sub nsw",
    ast.Mult: "mul nsw",
    ast.FloorDiv: "sdiv",
    ast.Mod: "srem",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.LShift: "shl",
    ast.RShift: "ashr",
}
_PREDICATES: dict[type, str] = {
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "slt",
    ast.LtE: "sle",
    ast.Gt: "sgt",
    ast.GtE: "sge",
}
_ESCAPES = [f"\\{each:02X}" for each in range(256)]


def datum(name: str, data: bytes, alignment: int) -> str:
    text = "".join(map(_ESCAPES.__getitem__, data))
    return f'@{PREFIX}{name} = internal constant [{len(data)} x i8] c"{text}", align {alignment}\n'


def spelled(procedure: Procedure) -> str:
    name, parameters, variables, arrays, body = procedure
    writer = _Writer(ir := Function())
    for each in *parameters, *variables:
        writer.places[each] = ir.value("ptr", "alloca i64")
    for each in parameters:
        ir.store(Value("i64", f"%{each}.given"), writer.places[each])
    for each, count in arrays.items():
        writer.arrays[each] = ir.cast(
            "ptrtoint", ir.value("ptr", f"alloca [{count} x i64]"), "i64"
        )
    writer.statements(body)
    heading = f"internal i64 @{PREFIX}{name}({', '.join(f'i64 %{it}.given' for it in parameters)})"
    return ir.text(heading, "nounwind", "i64 0")


class _Writer:
    def __init__(self, ir: Function) -> None:
        self._ir = ir
        self.places: dict[str, Value] = {}
        self.arrays: dict[str, Value] = {}

    def statements(self, body: Sequence[ast.stmt]) -> None:
        for each in body:
            self._statement(each)

    def _statement(self, statement: ast.stmt) -> None:
        ir = self._ir
        match statement:
            case ast.Assign([ast.Name(name)], value):
                ir.store(self._word(value), self.places[name])
            case ast.Expr(value):
                self._word(value)
            case ast.Return(value):
                ir.leave(self._word(value or ast.Constant(0)))
            case ast.If(test, body, otherwise):
                ir.branch(
                    "if",
                    self._truth(test),
                    lambda: self.statements(body),
                    lambda: self.statements(otherwise),
                )
            case ast.While(test, body):
                ir.repeat(lambda: self._truth(test), lambda: self.statements(body))
            case _:
                raise SyntaxError(f"the word language has no {ast.dump(statement)}")

    def _truth(self, node: ast.expr) -> Value:
        return self._ir.compare("icmp ne", self._word(node), 0)

    def _word(self, node: ast.expr) -> Value:
        ir = self._ir
        match node:
            case ast.Constant(int(number)):
                return i64(number)
            case ast.Name(name) if name in self.places:
                return ir.load("i64", self.places[name])
            case ast.Name(name):
                return self.arrays.get(name) or Value(
                    "i64", f"ptrtoint (ptr @{PREFIX}{name} to i64)"
                )
            case ast.BinOp(a, operation, b):
                return ir.binary(
                    _OPCODES[type(operation)], self._word(a), self._word(b)
                )
            case ast.Compare(a, [operation], [b]):
                truth = ir.compare(
                    f"icmp {_PREDICATES[type(operation)]}", self._word(a), self._word(b)
                )
                return ir.cast("zext", truth, "i64")
            case ast.IfExp(test, a, b):
                return ir.either(
                    self._truth(test), lambda: self._word(a), lambda: self._word(b)
                )
            case ast.Call(ast.Name(name), operands):
                given = ", ".join([str(self._word(each)) for each in operands])
                return ir.value("i64", f"call i64 @{PREFIX}{name}({given})")
        raise SyntaxError(f"the word language has no {ast.dump(node)}")
