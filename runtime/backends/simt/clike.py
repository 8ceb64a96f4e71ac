"""The skeleton's operations in a C-like language. GLSL and MSL differ only in names and types.

A snippet is any number of statements, and then an expression.
"""

import itertools
import re
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager

from ...core.dtypes import DType, bool_, float32, int32, int64, uint32
from ...ir.kernel import Call
from ...planner.dialect import Dialect
from .code import WORD_BYTES, Arm, Code, Value, held_as

_SIGNED = {"and": "&", "or": "|", "xor": "^", "ashr": ">>", "fadd": "+", "fsub": "-"}
# Signed overflow is undefined in C++.
_UNSIGNED = {"add": "+", "sub": "-", "mul": "*", "udiv": "/", "shl": "<<", "lshr": ">>"}
_LOGICAL = {"and": "&&", "or": "||", "xor": "!="}
_COMPARISONS = {
    "eq": "{a} == {b}",
    "ne": "{a} != {b}",
    "slt": "{a} < {b}",
    "sle": "{a} <= {b}",
    "sgt": "{a} > {b}",
    "sge": "{a} >= {b}",
    "ult": "{a} < {b}",
    "olt": "{a} < {b}",
    "ole": "{a} <= {b}",
    "ord": "!(isnan({a}) || isnan({b}))",
    "une": "!({a} == {b})",
}
_COMMENT = re.compile(r"//.*|/\*[\s\S]*?\*/")


def split_snippet(code: str) -> tuple[str, str]:
    """A snippet's statements, and the expression that ends it."""
    code = code.rstrip("; \n")
    # A brace may also end a value, as in float2{a, b}.
    ends = [found.end() for found in re.finditer(r";(\s*\})*", code)]
    return code[: max(ends, default=0)], code[max(ends, default=0) :]


class CLike(Code):
    # The lane types' names. A language adds those of 64 bits, with "u" for unsigned.
    types = {bool_: "bool", int32: "int", uint32: "uint", float32: "float"}
    # By their size in bytes, the types that memory is read and written as.
    access_types: Mapping[int, str]
    # Format strings, from a float to an int and back.
    float_to_bits: str
    bits_to_float: str

    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self._lines: list[str] = []
        self._depth = 1
        self._names = (f"v{number}" for number in itertools.count())

    @abstractmethod
    def record_half(self, position: str, half: int) -> str:
        """The low or high 32 bits of a word of the record."""

    def qualified(self, declaration: str) -> str:
        return declaration

    @property
    def body(self) -> str:
        return "\n".join(self._lines)

    def line(self, text: str) -> None:
        self._lines.append("  " * self._depth + text)

    def value(self, dtype: DType, expression: str) -> Value:
        name = next(self._names)
        self.line(self.qualified(f"{self.types[dtype]} {name} = {expression};"))
        return Value(name, dtype)

    def words(self, vector: str, nbytes: int) -> list[Value]:
        """The parts of an expression, which is an unsigned number or a vector of uint."""
        if nbytes <= WORD_BYTES:
            return [self.value(int32, f"int({vector})")]
        name = next(self._names)
        self.line(f"{self.access_types[nbytes]} {name} = {vector};")
        parts = "xyzw"[: nbytes // WORD_BYTES]
        return [self.value(int32, f"int({name}.{part})") for part in parts]

    def vector(self, words: Sequence[Value], nbytes: int) -> str:
        parts = ", ".join(f"uint({word.name})" for word in words)
        return f"{self.access_types[nbytes]}({parts})"

    def comment(self, text: str) -> None:
        self.line(f"// {text}")

    # Arithmetic

    def constant(self, dtype: DType, bits: int) -> Value:
        dtype = held_as(dtype)
        width = 8 * dtype.block_bytes
        bits %= 1 << width
        if dtype is bool_:
            return Value("true" if bits else "false", dtype)
        if dtype is float32:
            return self.reinterpret(self.constant(int32, bits), dtype)
        long = "l" if width == 64 else ""
        if bits >> width - 1 or dtype.is_unsigned:
            return Value(f"{self.types[dtype]}({bits:#x}u{long})", dtype)
        return Value(f"{bits}{long}", dtype)

    def binary(self, opcode: str, a: Value, b: Value | int) -> Value:
        left, right, name = a.name, self._render(b, a), self.types[a.dtype]
        if opcode == "smin":
            text = f"min({left}, {right})"
        elif opcode in _UNSIGNED:
            twin = f"u{name.lstrip('u')}"
            text = f"{name}({twin}({left}) {_UNSIGNED[opcode]} {twin}({right}))"
        else:
            symbols = _LOGICAL if a.dtype is bool_ else _SIGNED
            text = f"{left} {symbols[opcode]} {right}"
        return self.value(a.dtype, text)

    def quotient(self, a: Value, b: Value) -> Value:
        """Divides in 32 bits where they fit, since AMD takes hundreds of instructions for 64."""
        if a.dtype is int32:
            return super().quotient(a, b)
        result = self.variable(a.dtype)

        def divide(dtype: DType) -> None:
            quotient = self.binary("udiv", self.cast(a, dtype), self.cast(b, dtype))
            self.assign(result, self.cast(quotient, a.dtype))

        fits = self.compare("slt", self.binary("or", a, b), 2**31)
        self.branch(fits, lambda: divide(int32), lambda: divide(a.dtype))
        return result

    def compare(self, predicate: str, a: Value, b: Value | int) -> Value:
        text = _COMPARISONS[predicate].format(a=a.name, b=self._render(b, a))
        return self.value(bool_, text)

    def select(self, condition: Value, a: Value, b: Value | int) -> Value:
        otherwise = self._render(b, a)
        return self.value(a.dtype, f"{condition.name} ? {a.name} : {otherwise}")

    def reinterpret(self, value: Value, dtype: DType) -> Value:
        if value.dtype.category == dtype.category:
            return self.cast(value, dtype)
        template = self.bits_to_float if dtype is float32 else self.float_to_bits
        return self.value(dtype, template.format(value.name))

    def cast(self, value: Value, dtype: DType) -> Value:
        if value.dtype is dtype:
            return value
        return self.value(dtype, f"{self.types[dtype]}({value.name})")

    def primitive(self, call: Call, args: Sequence[Value], dtype: DType) -> Value:
        integer = self.types[int64 if call.lane.block_bytes == 8 else int32]
        types = {"F": self.types[call.lane], "I": f"u{integer}", "B": "bool", "N": "1"}
        names = (arg.name for arg in args)
        snippet = self.dialect.emit_lane_op(call, names, types, self._names.__next__)
        statements, result = split_snippet(" ".join(_COMMENT.sub("", snippet).split()))
        for statement in filter(None, re.split(r"(?<=;) *", statements)):
            self.line(self.qualified(statement))
        return self.value(dtype, result.strip())

    def entry(self, table: bytes, index: Value) -> Value:
        return self.value(int32, f"{self.table(table)}[{index.name}]")

    def split(self, value: Value) -> list[Value]:
        if value.dtype.block_bytes < 8:
            return [self.reinterpret(value, int32)]
        high = self.binary("ashr", value, 32)
        return [self.cast(value, int32), self.cast(high, int32)]

    def join(self, words: Sequence[Value], dtype: DType) -> Value:
        if dtype.block_bytes < 8:
            return self.reinterpret(words[0], dtype)
        return self.cast(self.pair(*words), dtype)

    def pair(self, low: Value, high: Value) -> Value:
        """Two words as an int64."""
        low = self.binary("and", self.cast(low, int64), 0xFFFFFFFF)
        return self.binary("or", low, self.binary("shl", self.cast(high, int64), 32))

    def _render(self, operand: Value | int, like: Value) -> str:
        if isinstance(operand, Value):
            return operand.name
        return self.constant(like.dtype, operand).name

    # Control

    def variable(self, dtype: DType) -> Value:
        return self.value(dtype, f"{self.types[dtype]}(0)")

    def assign(self, variable: Value, value: Value) -> None:
        self.line(f"{variable.name} = {value.name};")

    def when(self, condition: Value) -> AbstractContextManager[None]:
        return self._block(f"if ({condition.name})")

    def branch(self, condition: Value, then: Arm, otherwise: Arm) -> None:
        with self.when(condition):
            then()
        with self._block("else"):
            otherwise()

    @contextmanager
    def repeat_while(self, condition: Callable[[], Value]) -> Iterator[None]:
        with self._block("while (true)"):
            self.line(f"if (!{condition().name}) break;")
            yield

    @contextmanager
    def _block(self, heading: str) -> Iterator[None]:
        self.line(f"{heading} {{")
        self._depth += 1
        yield
        self._depth -= 1
        self.line("}")

    # Arguments and threads

    def argument(
        self, position: int, dtype: DType, beyond: Value | None = None
    ) -> Value:
        word = self.add(beyond, position).name if beyond else str(position)
        halves = range(dtype.block_bytes // WORD_BYTES)
        texts = (f"int({self.record_half(word, half)})" for half in halves)
        return self.join([self.value(int32, text) for text in texts], dtype)

    def load_shared(self, position: Value) -> Value:
        return self.value(int32, f"exchange[{position.name}]")

    def store_shared(self, position: Value, word: Value) -> None:
        self.line(f"exchange[{position.name}] = {word.name};")
