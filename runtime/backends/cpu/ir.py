"""Writes the body of an LLVM function as text, with structured control flow."""

import itertools
import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from ..arithmetic import Arithmetic

CACHE_LINE = 64
# A kernel's name, which also starts those of its tables.
ENTRY = "kernel"


class Value(NamedTuple):
    type: str
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"

    @property
    def is_float(self) -> bool:
        return self.type.rstrip(">").endswith(("float", "double"))

    @property
    def number(self) -> int | None:
        """Its value, if it is a constant size."""
        return int(self.name) if self.type == "i64" and self.name.isdigit() else None


# By the number of a node or of an operand.
Values = dict[int, Value]
# A function that writes one side of a branch.
Arm = Callable[[], object]
_FOLDED = {"add": operator.add, "mul": operator.mul}


def i64(number: int) -> Value:
    return Value("i64", str(number))


ZERO = i64(0)


def escaped(data: bytes) -> str:
    """The bytes, as LLVM spells them between quotes."""
    return "\\" + data.hex("\\") if data else ""


@dataclass
class Loop:
    index: Value
    # Assign to `carried` in the body; after the loop it holds the final values.
    carried: list[Value]
    step: Value


class Function(Arithmetic[Value]):
    def __init__(self) -> None:
        self._lines = ["entry:"]
        self._block = "entry"
        self._numbers = itertools.count()
        self._tables: dict[bytes, str] = {}

    def text(self, signature: str, attributes: str, result: str = "void") -> str:
        heading = f"define {signature} {attributes} {{"
        tables = (
            f'{name} = private constant [{len(data)} x i8] c"{escaped(data)}", align 4'
            for data, name in self._tables.items()
        )
        return "\n".join([heading, *self._lines, f"  ret {result}", "}", *tables, ""])

    def table(self, data: bytes) -> Value:
        """The address of these bytes."""
        name = f"@{ENTRY}.table{len(self._tables)}"
        return Value("ptr", self._tables.setdefault(data, name))

    def new_name(self) -> str:
        return f"%v{next(self._numbers)}"

    def do(self, code: str) -> None:
        self._lines += [f"  {line}" for line in code.splitlines()]

    def value(self, type: str, instruction: str) -> Value:
        name = self.new_name()
        self._lines.append(f"  {name} = {instruction}")
        return Value(type, name)

    def binary(self, opcode: str, a: Value, b: Value | int) -> Value:
        if (opcode, b) in (("add", 0), ("mul", 1)):
            return a
        if a.number is not None and isinstance(b, int) and opcode in _FOLDED:
            return i64(_FOLDED[opcode](a.number, b))
        return self.value(a.type, f"{opcode} {a}, {_operand(a, b)}")

    def compare(self, predicate: str, a: Value, b: Value | int) -> Value:
        lanes, is_vector, _ = a.type.partition(" x ")
        type = f"{lanes} x i1>" if is_vector else "i1"
        opcode = "fcmp" if a.is_float else "icmp"
        return self.value(type, f"{opcode} {predicate} {a}, {_operand(a, b)}")

    def select(self, condition: Value, a: Value, b: Value | int) -> Value:
        return self.value(a.type, f"select {condition}, {a}, {a.type} {_operand(a, b)}")

    def cast(self, opcode: str, value: Value, type: str) -> Value:
        if value.type == type:
            return value
        return self.value(type, f"{opcode} {value} to {type}")

    def minimum(self, a: Value, b: Value | int) -> Value:
        call = f"call {a.type} @llvm.smin({a}, {a.type} {_operand(a, b)})"
        return self.value(a.type, call)

    def round_up(self, a: Value, power_of_two: int) -> Value:
        raised = self.add(a, power_of_two - 1)
        return self.binary("and", raised, -power_of_two)

    def offset(self, pointer: Value, index: Value, scale: Value | int = 1) -> Value:
        if index.name == "0":
            return pointer
        if isinstance(scale, Value) or scale < 0:
            index, scale = self.mul(index, scale), 1
        return self.value("ptr", f"getelementptr [{scale} x i8], {pointer}, {index}")

    def load(self, type: str, pointer: Value) -> Value:
        return self.value(type, f"load {type}, {pointer}, align 1")

    def store(self, value: Value, pointer: Value) -> None:
        self.do(f"store {value}, {pointer}, align 1")

    @contextmanager
    def loop(
        self,
        label: str,
        start: Value,
        stop: Value,
        step: int = 1,
        carried: Sequence[Value] = (),
        is_hot: bool = False,
    ) -> Iterator[Loop]:
        """Writes `for index in range(start, stop, step)`. The body may replace the step.

        A hot loop has first call on the registers, before the constants of the code around it.
        """
        label = f"{label}{next(self._numbers)}"
        initial, before = [start, *carried], self._block
        phis = [Value(value.type, self.new_name()) for value in initial]
        self._fall_into(label)
        phi_line = len(self._lines)
        goes_on = self.compare("slt", phis[0], stop)
        weights = _weights(10000, 1) if is_hot else ""
        self.do(f"br {goes_on}, label %{label}.body, label %{label}.end{weights}")
        self._enter(f"{label}.body")

        loop = Loop(phis[0], phis[1:], i64(step))
        yield loop

        updated = [self.binary("add nsw", loop.index, loop.step), *loop.carried]
        self._lines[phi_line:phi_line] = (
            f"  {phi.name} = phi {phi.type} [{first.name}, %{before}], [{later.name}, %{self._block}]"
            for phi, first, later in zip(phis, initial, updated, strict=True)
        )
        self.do(f"br label %{label}")
        self._enter(f"{label}.end")
        loop.carried = phis[1:]

    @contextmanager
    def strips(
        self, label: str, start: Value, stop: Value, width: int
    ) -> Iterator[tuple[Value, Value]]:
        """Strip-mines a range. Yields each strip's start, and its length, of which the last may be less."""
        with self.loop(label, start, stop, width) as loop:
            yield loop.index, self.minimum(self.sub(stop, loop.index), width)

    @contextmanager
    def when(self, label: str, condition: Value, weights: str = "") -> Iterator[None]:
        label = f"{label}{next(self._numbers)}"
        self.do(f"br {condition}, label %{label}, label %{label}.end{weights}")
        self._enter(label)
        yield
        self._fall_into(f"{label}.end")

    def branch(self, label: str, condition: Value, then: Arm, otherwise: Arm) -> None:
        label = f"{label}{next(self._numbers)}"
        self.do(f"br {condition}, label %{label}, label %{label}.else")
        for block, write in ((label, then), (f"{label}.else", otherwise)):
            self._enter(block)
            write()
            self.do(f"br label %{label}.end")
        self._enter(f"{label}.end")

    @contextmanager
    def repeat_while(self, condition: Callable[[], Value]) -> Iterator[None]:
        self._fall_into(top := f"while{next(self._numbers)}")
        self.do(f"br {condition()}, label %{top}.body, label %{top}.end")
        self._enter(f"{top}.body")
        yield
        self.do(f"br label %{top}")
        self._enter(f"{top}.end")

    def leave(self, result: Value) -> None:
        self.do(f"ret {result}")
        self._enter(f"unreached{next(self._numbers)}")

    def either(self, condition: Value, *arms: Callable[[], Value]) -> Value:
        """Returns the first arm's value if the condition holds, else the second's."""
        made: list[tuple[Value, str]] = []
        steps = (lambda arm=arm: made.append((arm(), self._block)) for arm in arms)
        self.branch("either", condition, *steps)
        sources = ", ".join(f"[{value.name}, %{block}]" for value, block in made)
        return self.value(made[0][0].type, f"phi {made[0][0].type} {sources}")

    def replaced_if(
        self, condition: Value, usual: Value, compute: Callable[[], Value]
    ) -> Value:
        """Returns the usual value, or seldom a computed one, whose code is laid out of the way."""
        before = self._block
        with self.when("rare", condition, _weights(1, 1000)):
            other, after = compute(), self._block
        sources = f"[{usual.name}, %{before}], [{other.name}, %{after}]"
        return self.value(usual.type, f"phi {usual.type} {sources}")

    def _fall_into(self, block: str) -> None:
        self.do(f"br label %{block}")
        self._enter(block)

    def _enter(self, block: str) -> None:
        self._lines.append(f"{block}:")
        self._block = block


def _weights(taken: int, not_taken: int) -> str:
    return f', !prof !{{!"branch_weights", i32 {taken}, i32 {not_taken}}}'


def _operand(like: Value, value: Value | int) -> str:
    """An integer becomes a constant of the other operand's type."""
    if isinstance(value, Value):
        return value.name
    _, is_vector, element = like.type.rstrip(">").partition(" x ")
    return f"splat ({element} {value})" if is_vector else str(value)
