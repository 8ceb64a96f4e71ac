"""Collects functions of the host DSL, and renders symbols in it."""

import operator
import re
import struct
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from ...core.symbols import Symbol, refuse, require, same_bits, steps_to

_OPERATORS = {
    operator.add: "+",
    operator.sub: "-",
    operator.mul: "*",
    operator.eq: "==",
    operator.lt: "<",
    operator.le: "<=",
}
# These can fail, and arithmetic.py has a checked form of each.
_FALLIBLE = (
    "add sub mul floordiv mod exact_float float_truediv float_pow".split()
)  # noqa: SIM905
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
        """The start of a call of a function with this body, which its arguments and `)` follow.

        Bodies that differ only in numbers, as those for two widths of vector do, are one function.
        """
        body = "\n".join(lines)
        key = stem, parameters, _NUMBER.sub("{}", body)
        marks = self._templates.setdefault(key, {})
        mark = f"@{[*self._templates].index(key)}x{len(marks)}@"
        return marks.setdefault((*_NUMBER.findall(body),), mark)

    def text(self) -> str:
        texts, calls = [*self._texts], {}
        for at, ((stem, parameters, template), marks) in enumerate(
            self._templates.items()
        ):
            columns = [*zip(*marks, strict=True)]
            varying = [
                column for column in dict.fromkeys(columns) if len({*column}) > 1
            ]
            names = {
                column: f"number_{number}" for number, column in enumerate(varying)
            }
            body = template.format(
                *(names.get(column, column[0]) for column in columns)
            )
            texts.append(
                _definition(
                    f"{stem}_{at}", ", ".join([*names.values(), parameters]), body
                )
            )
            for row, mark in enumerate(marks.values()):
                calls[mark] = f"{stem}_{at}(" + "".join(
                    f"{column[row]}, " for column in varying
                )
        return re.sub(r"@\w+@", lambda mark: calls[mark[0]], "\n".join(texts))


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
        """The lines that its symbols still need. A guard that fails gives MISSED."""
        for each in steps_to(value):
            if each.number not in self._names:
                name = self._names[each.number] = f"s{len(self._names)}"
                if each.operation in (require, refuse):
                    denial = "not " * (each.operation is require)
                    yield f"if {denial}{self.term(each.operands[0])}: return MISSED"
                else:
                    yield f"{name} = {self._expression(each)}"

    def _expression(self, step: Symbol) -> str:
        operation, terms = step.operation, [*map(self.term, step.operands)]
        assert operation
        if operation is same_bits:
            return " == ".join(terms)
        name, last = operation.__name__, step.operands[-1]
        if isinstance(step.operands[0], float):
            name = f"float_{name}"
        if (
            name in ("floordiv", "mod")
            and type(last) is int
            and last > 0
            and last.bit_count() == 1
        ):
            return (
                f"{terms[0]} & {last - 1}"
                if name == "mod"
                else f"{terms[0]} >> {last.bit_length() - 1}"
            )
        if self._checks and name in _FALLIBLE:
            return f"checked_{name}({', '.join(terms)}, fault)"
        if operation in _OPERATORS and name == operation.__name__:
            return f" {_OPERATORS[operation]} ".join(terms)
        return f"{name}({', '.join(terms)})"
