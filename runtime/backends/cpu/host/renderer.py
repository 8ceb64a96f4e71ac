"""Renders the host DSL as LLVM IR. Every variable is in memory until the optimiser has run."""

import ast
import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from ...host_dsl.language import WORD_BYTES, Double, Int32, Place, Variable
from ...host_dsl.parser import PREFIX, Function, Program
from .. import ir
from ..ir import CACHE_LINE, Value, escaped, i64
from ..target import Target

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
_INTRINSICS = {
    "float_add": "fadd {0}, {1.name}",
    "float_sub": "fsub {0}, {1.name}",
    "float_mul": "fmul {0}, {1.name}",
    "float_div": "fdiv {0}, {1.name}",
    "float_power": "call double @pow({0}, {1}) nobuiltin",
    "float_eq": "fcmp oeq {0}, {1.name}",
    "float_lt": "fcmp olt {0}, {1.name}",
    "float_le": "fcmp ole {0}, {1.name}",
    "float_of": "sitofp {0} to double",
    "atomic_load": "load atomic i64, {0} seq_cst, align 8",
    "atomic_store": "store atomic {1}, {0} seq_cst, align 8",
    "store_release": "store atomic {1}, {0} release, align 8",
    "exchange": "atomicrmw xchg {0}, {1} seq_cst",
    "fetch_add": "atomicrmw add {0}, {1} seq_cst",
}
# Any other annotation means a word.
_TYPES: dict[object, str] = {Int32: "i32", Double: "double", Place: "ptr"}
_TYPES |= {bool: "i1", None: "void"}
_FROM_WORD = {"i64": "", "i32": "trunc", "double": "bitcast", "ptr": "inttoptr"}
_TO_WORD = {"i64": "", "i32": "sext", "double": "bitcast", "i1": "zext"}


def datum(name: str, data: bytes, alignment: int) -> str:
    text = escaped(data)
    return f'@{PREFIX}{name} = internal constant [{len(data)} x i8] c"{text}", align {alignment}\n'


def render(
    program: Program,
    target: Target,
    prelude: str = "",
    exports: Mapping[str, str] = {},
    shared_as: str = "",
) -> str:
    """Returns a module. `exports` gives the symbol of each name that other code may use.

    What neither the program nor the prelude defines is imported by its own name. The linker merges
    its globals with those of any module that is `shared_as` the same.
    """
    processor = "x86_64" if "x86" in target.features else "aarch64"
    prelude += Path(__file__).with_name(f"{processor}.ll").read_text()
    given = re.findall(rf"(?m)^(?:define [^@]*)?@{PREFIX}(\w+)", prelude)
    imports = sorted(program.declarations.keys() - {*given, *_INTRINSICS, "words"})
    symbols = {name: f"@{shared_as}{name}" for name in program.statics if shared_as}
    symbols |= {name: f"@{exports.get(name, name)}" for name in (*imports, *exports)}
    lines = [prelude, "declare double @pow(double, double)"]
    for name in imports:
        if isinstance(declaration := program.declarations[name], Variable):
            lines.append(f"@{name} = external global i8")
        else:
            *parameters, result = _signature(declaration)
            lines.append(f"declare {result} @{name}({', '.join(parameters)})")
    for name, length in program.statics.items():
        linkage = "weak hidden" if shared_as else "internal" * (name not in exports)
        contents = f"[{length} x i64] zeroinitializer, align {CACHE_LINE}"
        lines.append(f"{_symbol(name, symbols)} = {linkage} global {contents}")
    for function in program.functions:
        linkage = "internal" * (function.name not in exports)
        lines.append(_Writer(program, symbols, function).text(linkage))
    return "\n".join(lines)


def _symbol(name: str, symbols: Mapping[str, str]) -> str:
    return symbols.get(name) or f"@{PREFIX}{name}"


def _signature(declaration: object) -> list[str]:
    """The types of a declared function's parameters, and then of its result."""
    return [_TYPES.get(kind, "i64") for kind in declaration.__annotations__.values()]


class _Writer:
    """Writes one function."""

    def __init__(
        self, program: Program, symbols: Mapping[str, str], function: Function
    ) -> None:
        self._program, self._symbols, self._function = program, symbols, function
        self._ir = code = ir.Function()
        names, arrays = (*function.parameters, *function.variables), function.arrays
        self._places = {name: code.value("ptr", "alloca i64") for name in names}
        self._arrays = {name: self._allocate(i64(arrays[name])) for name in arrays}

    def text(self, linkage: str) -> str:
        name, parameters, _, _, body, is_noinline = self._function
        given = []
        for parameter, kind in parameters.items():
            given.append(Value(_TYPES.get(kind, "i64"), f"%{parameter}.given"))
            self._ir.store(self._as_word(given[-1]), self._places[parameter])
        self._block(body)
        symbol = _symbol(name, self._symbols)
        heading = f"{linkage} i64 {symbol}({', '.join(map(str, given))})"
        # The extension gets no other inlining.
        is_brief = len(body) <= 2 and not {ast.If, ast.While} & {*map(type, body)}
        inlining = "noinline" if is_noinline else "alwaysinline" * is_brief
        return self._ir.text(heading, f"{inlining} nounwind", "i64 0")

    def _block(self, body: Sequence[ast.stmt]) -> None:
        for statement in body:
            self._statement(statement)

    def _statement(self, statement: ast.stmt) -> None:
        code = self._ir
        match statement:
            case ast.Assign([ast.Name(name)], value):
                code.store(self._word(value), self._places[name])
            case ast.Expr(value):
                self._word(value)
            case ast.Return(ast.expr() as value):
                code.leave(self._word(value))
            case ast.If(test, body, []):
                with code.when("if", self._truth(test)):
                    self._block(body)
            case ast.If(test, body, otherwise):
                arms = partial(self._block, body), partial(self._block, otherwise)
                code.branch("if", self._truth(test), *arms)
            case ast.While(test, body):
                with code.repeat_while(partial(self._truth, test)):
                    self._block(body)

    def _truth(self, node: ast.expr) -> Value:
        code = self._ir
        match node:
            case ast.Constant(number):
                return Value("i1", "true" if number else "false")
            case ast.Compare(a, [comparison], [b]):
                predicate = _PREDICATES[type(comparison)]
                return code.compare(predicate, self._word(a), self._word(b))
            case ast.IfExp(test, a, b):
                arms = partial(self._truth, a), partial(self._truth, b)
                return code.either(self._truth(test), *arms)
        return code.compare("ne", self._word(node), 0)

    def _word(self, node: ast.expr) -> Value:
        code = self._ir
        match node:
            case ast.Constant(int(number)):
                return i64(number)
            case ast.Name(name) if name in self._places:
                return code.load("i64", self._places[name])
            case ast.Name(name):
                address = f"ptrtoint (ptr {_symbol(name, self._symbols)} to i64)"
                return self._arrays.get(name) or Value("i64", address)
            case ast.BinOp(a, operation, b):
                opcode = _OPCODES[type(operation)]
                return code.binary(opcode, self._word(a), self._word(b))
            case ast.Compare():
                return self._as_word(self._truth(node))
            case ast.IfExp(test, a, b):
                arms = partial(self._word, a), partial(self._word, b)
                return code.either(self._truth(test), *arms)
            case ast.Call(ast.Name(name), operands) if name not in self._places:
                return self._call(name, [*map(self._word, operands)])
            case ast.Call(function, operands):
                pointer = code.cast("inttoptr", self._word(function), "ptr")
                given = ", ".join(str(self._word(operand)) for operand in operands)
                return code.value("i64", f"call i64 {pointer.name}({given})")
        raise AssertionError(node)

    def _call(self, name: str, operands: list[Value]) -> Value:
        code = self._ir
        match name, operands:
            case "load", [address, index]:
                return code.load("i64", self._element(address, index, WORD_BYTES))
            case "load_int32", [address, index]:
                return self._as_word(code.load("i32", self._element(address, index, 4)))
            case "store", [address, index, word]:
                code.store(word, self._element(address, index, WORD_BYTES))
                return word
            case "words", [length]:
                return self._allocate(length)
        result = "i64"
        if declaration := self._program.declarations.get(name):
            *types, result = _signature(declaration)
            typed = zip(operands, types, strict=True)
            operands = [code.cast(_FROM_WORD[type], word, type) for word, type in typed]
        if name in _INTRINSICS:
            instruction = _INTRINSICS[name].format(*operands)
        else:
            given = ", ".join(map(str, operands))
            instruction = f"call {result} {_symbol(name, self._symbols)}({given})"
        if result == "void":
            code.do(instruction)
            return i64(0)
        return self._as_word(code.value(result, instruction))

    def _as_word(self, value: Value) -> Value:
        return self._ir.cast(_TO_WORD[value.type], value, "i64")

    def _element(self, address: Value, index: Value, nbytes: int) -> Value:
        return self._ir.offset(self._ir.cast("inttoptr", address, "ptr"), index, nbytes)

    def _allocate(self, length: Value) -> Value:
        array = self._ir.value("ptr", f"alloca i64, {length}")
        return self._ir.cast("ptrtoint", array, "i64")
