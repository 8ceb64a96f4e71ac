"""A shape environment that proves what it can, so that fewer questions need a guard."""

import operator
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ...core.symbols import ShapeEnv, Symbol, hint, require, sym_max, sym_min

# The coefficient of each product of atoms. An atom is the number of a symbol.
Polynomial = frozenset[tuple[tuple[int, ...], int]]
Operation = Callable[..., Any]
# A longer polynomial counts as an atom.
MAX_TERMS = 16


class PolynomialEnv(ShapeEnv):
    """Keeps each integer as a polynomial. Equal ones are one symbol, and a constant one is none."""

    def __init__(self, values: Sequence[float], naturals: Iterable[int]) -> None:
        """`naturals` are the variables that cannot be negative."""
        super().__init__(values)
        self.naturals = {*naturals}
        self._polynomials: dict[int, Polynomial] = {}
        self._symbols = {self.polynomial(symbol): symbol for symbol in self.symbols}

    def polynomial(self, number: Any) -> Polynomial:
        if type(number) is not Symbol:
            return frozenset([((), number)] if number else ())
        if number.number not in self._polynomials:
            self._polynomials[number.number] = frozenset([((number.number,), 1)])
        return self._polynomials[number.number]

    def simplified(self, number: Any) -> Any:
        """The number, or the constant that a guard has since required it to be."""
        if type(number) is not Symbol:
            return number
        constant = _constant(self.polynomial(number))
        return number if constant is None else constant

    def add(self, operation: Operation, *operands: Any) -> Any:
        operands = (*map(self.simplified, operands),)
        if Symbol not in map(type, operands):
            return operation(*operands)
        if operation is require and operands[0].operation is operator.eq:
            self._note_equal(*operands[0].operands)
        if len(operands) != 2 or float in map(type, map(hint, operands)):
            return super().add(operation, *operands)
        if (decided := self._decided(operation, *operands)) is not None:
            return decided
        polynomial = self._combined(operation, *operands)
        if polynomial is None or len(polynomial) > MAX_TERMS:
            return self._atom(operation, *operands)
        if (constant := _constant(polynomial)) is not None:
            return constant
        if polynomial not in self._symbols:
            symbol = self._symbols[polynomial] = super().add(operation, *operands)
            self._polynomials[symbol.number] = polynomial
        return self.simplified(self._symbols[polynomial])

    def _note_equal(self, *pair: Any) -> None:
        for symbol, constant in pair, pair[::-1]:
            if type(symbol) is Symbol and type(constant) is int:
                self._polynomials[symbol.number] = self.polynomial(constant)

    def _decided(self, operation: Operation, a: Any, b: Any) -> Any:
        """The result of a comparison, `sym_min` or `sym_max`, if the signs decide it."""
        if operation is operator.eq:
            if self._is_at_least(a, b, 1) or self._is_at_least(b, a, 1):
                return False
            return self.polynomial(a) == self.polynomial(b) or None
        if operation in (operator.lt, operator.le):
            gap = int(operation is operator.lt)
            if type(a) is int and a + gap > sys.maxsize:  # as no symbol is
                return False
            if self._is_at_least(b, a, gap):
                return True
            return False if self._is_at_least(a, b, 1 - gap) else None
        if operation in (sym_min, sym_max):
            for low, high in (a, b), (b, a):
                if self._is_at_least(high, low):
                    return low if operation is sym_min else high
        return None

    def _is_at_least(self, a: Any, b: Any, gap: int = 0) -> bool:
        """Whether `a >= b + gap` for all values."""
        terms = _sum([*self.polynomial(a), *_negated(self.polynomial(b)), ((), -gap)])
        return all(
            factor > 0 and self.naturals.issuperset(atoms) for atoms, factor in terms
        )

    def _combined(self, operation: Operation, a: Any, b: Any) -> Polynomial | None:
        left, right = self.polynomial(a), self.polynomial(b)
        if operation is operator.add:
            return _sum([*left, *right])
        if operation is operator.sub:
            return _sum([*left, *_negated(right)])
        if operation is operator.mul:
            return _sum(
                (tuple(sorted(atoms + others)), factor * other)
                for atoms, factor in left
                for others, other in right
            )
        if operation in (operator.floordiv, operator.mod) and hint(b):
            quotient = _exact_quotient(left, right)
            if quotient is not None and not self.test(operator.eq, b, 0):
                return quotient if operation is operator.floordiv else _sum([])
        return None

    def _atom(self, operation: Operation, a: Any, b: Any) -> Any:
        symbol = super().add(operation, a, b)
        self._symbols.setdefault(self.polynomial(symbol), symbol)
        signs = self._is_at_least(a, 0), self._is_at_least(b, 0)
        is_natural: dict[Operation, bool] = {
            operator.floordiv: all(signs),
            operator.mod: signs[1],
            operator.lt: True,
            sym_min: all(signs),
            sym_max: any(signs),
        }
        if is_natural.get(operation):
            self.naturals.add(symbol.number)
        return self.simplified(symbol)


def _sum(terms: Iterable[tuple[tuple[int, ...], int]]) -> Polynomial:
    totals: dict[tuple[int, ...], int] = {}
    for atoms, factor in terms:
        totals[atoms] = totals.get(atoms, 0) + factor
    return frozenset([term for term in totals.items() if term[1]])


def _negated(polynomial: Polynomial) -> Polynomial:
    return frozenset([(atoms, -factor) for atoms, factor in polynomial])


def _constant(polynomial: Polynomial) -> int | None:
    (atoms, factor), *others = polynomial or [((), 0)]
    return None if atoms or others else factor


def _exact_quotient(dividend: Polynomial, divisor: Polynomial) -> Polynomial | None:
    """The quotient, if the divisor is one term that divides each of the dividend's."""
    if dividend == divisor:
        return _sum([((), 1)])
    (common, scale), *others = divisor
    needed, terms = Counter(common), []
    for atoms, factor in dividend:
        if needed - Counter(atoms) or factor % scale:
            return None
        terms.append((tuple((Counter(atoms) - needed).elements()), factor // scale))
    return None if others else _sum(terms)
