"""Collects functions of the word language, and spells symbols in it."""

import operator
import struct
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
_FALLIBLE = [
    "add",
    "sub",
    "mul",
    "floordiv",
    "mod",
    "exact_float",
    "float_truediv",
    "float_pow",
]


class Listing:
    def __init__(self) -> None:
        self._names: dict[tuple[str, ...], str] = {}
        self._texts: list[str] = []

    def define(self, name: str, parameters: str, lines: Iterable[str]) -> None:
        self._texts.append("\n    ".join([f"def {name}({parameters}):", *lines]))

    def shared(self, stem: str, parameters: str, lines: Iterable[str]) -> str:
        """The name of a function with this body."""
        if (body := (*lines,)) not in self._names:
            self._names[body] = f"{stem}_{len(self._names)}"
            self.define(self._names[body], parameters, body)
        return self._names[body]

    def text(self) -> str:
        return "\n".join(self._texts)


class Speller:
    """For one function's symbols. If it checks, the function has `fault`."""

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
