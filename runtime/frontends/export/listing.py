"""Collects functions of the host DSL, and renders symbols in it."""

import operator
import re
import struct
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ...core.symbols import Symbol, refuse, require, same_bits, steps_to, symbols_in

_OPERATORS = {
    operator.add: "+",
    operator.sub: "-",
    operator.mul: "*",
    operator.eq: "==",
    operator.lt: "<",
    operator.le: "<=",
}
# These can fail, and arithmetic.py has a checked form of each.
_FALLIBLE = {"add", "sub", "mul", "floordiv", "mod", "exact_float"}
_FALLIBLE |= {"float_truediv", "float_pow"}
# A number that is no part of a name, and neither an index nor the length of an array.
_NUMBER = re.compile(r"(?<![\w\[@-])(?<!words\()-?\d+")


class Listing:
    """A package's functions, each written once however many need it."""

    def __init__(self) -> None:
        self._texts: list[str] = []
        # For each body with its numbers left out: the numbers, and the mark that stands for a call.
        self._templates: dict[tuple[str, str, str], dict[tuple[str, ...], str]] = {}

    def define(self, name: str, parameters: str, lines: Iterable[str]) -> None:
        self._texts.append(_definition(name, parameters, "\n".join(lines)))

    def shared(self, stem: str, parameters: str, lines: Iterable[str]) -> str:
        """A mark that stands for the name of a function with this body.

        Bodies that differ only in numbers, as those for two widths of vector do, are one function.
        """
        body = "\n".join(lines)
        key = stem, parameters, _NUMBER.sub("{}", body)
        marks = self._templates.setdefault(key, {})
        mark = f"@{[*self._templates].index(key)}x{len(marks)}@"
        return marks.setdefault((*_NUMBER.findall(body),), mark)

    def text(self) -> str:
        texts, calls = [*self._texts], {}
        for at, (key, marks) in enumerate(self._templates.items()):
            stem, parameters, template = key
            # A number that differs between the bodies becomes a parameter.
            columns = [*zip(*marks, strict=True)]
            varying = dict.fromkeys(column for column in columns if len({*column}) > 1)
            names = {column: f"number_{place}" for place, column in enumerate(varying)}
            numbers = (names.get(column, column[0]) for column in columns)
            name, signature = f"{stem}_{at}", ", ".join([*names.values(), parameters])
            texts.append(_definition(name, signature, template.format(*numbers)))
            for row, mark in enumerate(marks.values()):
                arguments = "".join(f"{column[row]}, " for column in varying)
                calls[mark] = f"{name}({arguments}"
        return re.sub(r"(@\w+@)\(", lambda call: calls[call[1]], "\n".join(texts))


def _definition(name: str, parameters: str, body: str) -> str:
    return f"def {name}({parameters}):\n{textwrap.indent(body, '    ')}"


class Renderer:
    """Renders the symbols of one function. If it checks for overflow, the function has `fault`."""

    def __init__(self, variables: Sequence[str], checks: bool = False) -> None:
        self._names, self._checks = dict(enumerate(variables)), checks

    def term(self, value: object) -> str:
        if type(value) is Symbol:
            return self._names[value.number]
        if isinstance(value, tuple):
            return " + ".join(map(self.term, value))
        if isinstance(value, float):
            (value,) = struct.unpack("q", struct.pack("d", value))
        return str(int(value) if isinstance(value, bool) else value)

    def computing(self, value: object) -> Iterator[str]:
        """The lines that a value's symbols still need. A guard that fails gives MISSED."""
        steps = steps_to(value, self._names)
        operands = (used for step in steps for used in symbols_in(step.operands))
        uses = Counter(operand.number for operand in operands)
        kept = {symbol.number for symbol in symbols_in(value)}
        for step in steps:
            if step.operation in (require, refuse):
                denial = "not " * (step.operation is require)
                yield f"if {denial}{self.term(step.operands[0])}: return MISSED"
            elif uses[step.number] == 1 and not (self._checks or step.number in kept):
                self._names[step.number] = f"({self._expression(step)})"
            else:
                self._names[step.number] = f"s{len(self._names)}"
                yield f"{self._names[step.number]} = {self._expression(step)}"

    def _expression(self, step: Symbol) -> str:
        operation, terms = step.operation, [*map(self.term, step.operands)]
        assert operation
        if operation is same_bits:
            return " == ".join(terms)
        name, last = operation.__name__, step.operands[-1]
        if isinstance(step.operands[0], float):
            name = f"float_{name}"
        is_power_of_two = type(last) is int and last > 0 and last.bit_count() == 1
        if is_power_of_two and name == "mod":
            return f"{terms[0]} & {terms[1]} - 1"
        if is_power_of_two and name == "floordiv":
            return f"{terms[0]} >> {int(terms[1]).bit_length() - 1}"
        if self._checks and name in _FALLIBLE:
            return f"checked_{name}({', '.join(terms)}, fault)"
        if operation in _OPERATORS and name == operation.__name__:
            return f" {_OPERATORS[operation]} ".join(terms)
        return f"{name}({', '.join(terms)})"
