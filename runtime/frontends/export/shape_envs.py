"""The shape environment of an export, which keeps only the guards that results depend on.

In Python, a call that fails a guard is traced again. A package cannot do that, so each guard
may cost it a specialisation. But a "no" from `known_equal` only passes up a short cut.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from ...core.symbols import Symbol, hint, refuse, require, steps_to, substituted
from .polynomials import Operation, PolynomialEnv

T = TypeVar("T")
# A value for each variable.
Point = tuple[float, ...]


class ExportEnv(PolynomialEnv):
    def __init__(self, values: Sequence[float], naturals: Iterable[int]) -> None:
        super().__init__(values, naturals)
        self.is_short_cut = False  # whether `==` now means `known_equal`
        self.is_exact = False  # whether `known_equal` now means `==`
        self.specialised: list[Symbol] = []  # the guards that specialising added
        # A short cut is passed up unless it holds at these points too.
        self.witnesses: Sequence[Point] = ()

    @classmethod
    def for_planning(
        cls, values: Sequence[float], naturals: Iterable[int]
    ) -> "ExportEnv":
        """The planner and the backends ask whether sizes are equal only to take short cuts."""
        env = cls(values, naturals)
        env.is_short_cut = env.unifies = True
        return env

    @property
    def point(self) -> Point:
        return tuple(variable.value for variable in self.variables)

    @property
    def guards(self) -> list[Symbol]:
        return [
            symbol for symbol in self.symbols if symbol.operation in (require, refuse)
        ]

    def is_known(self, question: Operation, a: object, b: object) -> bool:
        outer, self.is_short_cut = self.is_short_cut, not self.is_exact
        try:
            return bool(question(a, b))
        finally:
            self.is_short_cut = outer

    def test(self, operation: Operation, *operands: object) -> bool:
        is_optional = self.is_short_cut and operation is operator.eq
        if is_optional and not self._are_usually_equal(*operands):
            return False
        return super().test(operation, *operands)

    def _are_usually_equal(self, *pair: object) -> bool:
        condition = self.add(operator.eq, *pair)
        if not (hint(condition) and self.witnesses):
            return bool(hint(condition))
        return all(map(evaluator(condition), self.witnesses))

    def specialise(self, symbol: Symbol) -> None:
        count = len(self.symbols)
        super().specialise(symbol)
        self.specialised += self.symbols[count:]

    def assume(self, number: int | Symbol, value: int) -> bool:
        """Adds a guard that need not hold for this environment's values. False if it never can."""
        condition = self.add(operator.eq, number, int(value))
        if type(condition) is not Symbol:
            return bool(condition)
        self.symbols.append(Symbol(self, len(self.symbols), 0, require, (condition,)))
        return True

    def replay(self, value: T, given: dict[int, Any] | None = None) -> T:
        """Another environment's value, computed in this one. Raises if a guard in it fails.

        Its variables become this one's, unless `given` has other numbers for its symbols.
        """
        table = dict(given or {at: self.variables[at] for at in variables_in(value)})
        for symbol in steps_to(value, table):
            assert symbol.operation
            operands = substituted(symbol.operands, table)
            table[symbol.number] = self.add(symbol.operation, *operands)
        return substituted(value, {at: self.simplified(table[at]) for at in table})


def evaluator(value: T) -> Callable[[Sequence[float]], T | None]:
    """A function from a point to the value there, or to None if a guard in it fails."""
    steps = steps_to(value)

    def evaluate(point: Sequence[float]) -> T | None:
        table: dict[int, object] = {}
        try:
            for step in steps:
                at, operation = step.number, step.operation
                given = [
                    table[x.number] if type(x) is Symbol else x for x in step.operands
                ]
                table[at] = operation(*given) if operation else point[at]
        except (ArithmeticError, TypeError, ValueError):
            return None
        return substituted(value, table)

    return evaluate


def checker(guards: Sequence[Symbol]) -> Callable[[Sequence[float]], bool]:
    """A function that tells whether the guards hold at a point."""
    evaluate = evaluator(guards)
    return lambda point: evaluate(point) is not None


def variables_in(value: object) -> list[int]:
    return [symbol.number for symbol in steps_to(value) if not symbol.operation]
