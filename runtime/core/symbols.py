"""Numbers that remember how they were computed, so that a trace holds for other values.

A symbol acts as its value. Arithmetic on it gives another, and anything else adds a *guard*:
a condition that other values must meet. So code that knows nothing of symbols stays right.
At worst it *specialises* one, with the guard that it has this very value.
"""

import functools
import math
import operator
import struct
import threading
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from numbers import Number
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., object])
Arithmetic = Callable[..., Any]
# An entry for each symbol, by its number.
Table = Sequence[object] | Mapping[int, object]

_WORDS = range(-(2**63), 2**63)
_PLAIN: tuple[type, ...] = int, float
_MISSES = ArithmeticError, ValueError
MAX_DIVISOR = 256


def require(condition: object) -> int:
    if not condition:
        raise ValueError("a guard does not hold")
    return 0


def refuse(condition: object) -> int:
    return require(not condition)


def exact_float(whole: "int | Symbol") -> object:
    if isinstance(whole, Symbol):
        return whole.env.add(exact_float, whole)
    require(abs(whole) <= 2**53)
    return float(whole)


def same_bits(a: float, b: float) -> bool:
    return struct.pack("d", a) == struct.pack("d", b)


def sym_min(a: T, b: T) -> T:
    """The lesser of two numbers, with no guard."""
    return _chosen(sym_min, min, a, b)  # type: ignore[no-any-return]


def sym_max(a: T, b: T) -> T:
    return _chosen(sym_max, max, a, b)  # type: ignore[no-any-return]


def _chosen(operation: Arithmetic, choose: Arithmetic, a: Any, b: Any) -> Any:
    symbol = a if type(a) is Symbol else b
    return symbol.env.add(operation, a, b) if type(symbol) is Symbol else choose(a, b)


def sym_lt(a: int, b: int) -> int:
    """1 if `a < b`, else 0, with no guard."""
    is_less = _chosen(operator.lt, operator.lt, a, b)
    return cast(int, is_less) if type(is_less) is Symbol else int(is_less)


def sym_select(flag: int, a: int, b: int) -> int:
    """`a` for a flag of 1, and `b` for 0, with no guard."""
    return b + flag * (a - b)


def _as_one_step(function: Callable[..., int]) -> Callable[..., int]:
    @functools.wraps(function)
    def operation(*operands: object) -> int:
        envs = [operand.env for operand in operands if isinstance(operand, Symbol)]
        made = envs[0].add(function, *operands) if envs else function(*operands)
        return cast(int, made)

    return operation


@_as_one_step
def bit_length(number: int) -> int:
    return number.bit_length()


@_as_one_step
def two_to(power: int) -> int:
    return 1 << power


@_as_one_step
def divisor_from(number: int, low: int) -> int:
    """The least divisor from `low`, which is positive, to MAX_DIVISOR; or 0."""
    candidates = range(low, MAX_DIVISOR + 1)
    return next((divisor for divisor in candidates if not number % divisor), 0)


class _Thread(threading.local):
    env: "ShapeEnv | None" = None  # of the trace in symbols that is under way


_thread = _Thread()


def known_equal(a: object, b: object) -> bool:
    """Whether numbers, or tuples of them, are equal: for a short cut that is only an optimisation.

    A "no" promises nothing, so it needs no guard, and the long way round must suit any values.
    """
    env = _thread.env
    return a == b if env is None else env.is_known(operator.eq, a, b)


def known_in(number: int, numbers: Sequence[int]) -> bool:
    """Whether one of the numbers is known to equal the first, for a short cut."""
    if (env := _thread.env) is None:
        return number in numbers
    return env.is_known(operator.contains, numbers, number)


def known_le(a: int, b: int) -> bool:
    """Whether `a <= b`, for a short cut."""
    return known_equal(sym_max(a - b, 0), 0)


def known_lt(a: int, b: int) -> bool:
    """Whether `a < b`, for a choice that may change a result's last bits, but not its shape."""
    env = _thread.env
    return a < b if env is None else env.is_known(operator.lt, a, b)


def common_size(a: int, b: int) -> int | None:
    """The size that two axes broadcast to if they are equal, or else None."""
    if env := _thread.env:
        return env.common_size(a, b)
    return a if a == b else None


def memoized(limit: int) -> Callable[[F], F]:
    """An `lru_cache` that a trace in symbols bypasses, since its keys would specialise them."""

    def decorate(function: F) -> F:
        cached = functools.lru_cache(limit)(function)

        def call(*args: Any) -> object:
            return function(*args) if _thread.env else cached(*args)

        return cast(F, call)

    return decorate


class ShapeEnv:
    """A call's symbols: its variables, each step of arithmetic and each guard."""

    def __init__(self, values: Sequence[float], unifies: bool = False) -> None:
        """Hashing a symbol specialises it, unless the shape environment unifies.

        Then a dict takes equal symbols for one key, and guards that they are. A miss adds
        no guard, so it may mean only that the key is not known to be there.
        """
        self.symbols = [Symbol(self, at, value) for at, value in enumerate(values)]
        self.variables, self.unifies, self.is_open = [*self.symbols], unifies, True
        self._known: dict[tuple[object, ...], Symbol] = {}

    @contextmanager
    def tracing(self) -> Iterator[None]:
        """A context for a function's run on these symbols, which afterwards are plain numbers."""
        outer, _thread.env = _thread.env, self
        try:
            yield
        finally:
            _thread.env, self.is_open = outer, False

    def variable(self, value: float) -> float:
        """Adds a variable, for a number that the function finds as it runs."""
        self.symbols.append(symbol := Symbol(self, len(self.symbols), value))
        self.variables.append(symbol)
        return cast(float, symbol)

    def add(self, operation: Arithmetic, *operands: object) -> "Symbol":
        key = operation, *[
            operand.number if type(operand) is Symbol else repr(operand)
            for operand in operands
        ]
        if (symbol := self._known.get(key)) is None:
            value = _checked(operation, [*map(hint, operands)])
            symbol = Symbol(self, len(self.symbols), value, operation, operands)
            self.symbols.append(self._known.setdefault(key, symbol))
        return symbol

    def test(self, operation: Arithmetic, *operands: object) -> bool:
        condition = self.add(operation, *operands)
        self.add(require if hint(condition) else refuse, condition)
        return bool(hint(condition))

    def is_known(self, question: Arithmetic, a: object, b: object) -> bool:
        """Guards even a "no", since a call that fails it is traced again, with its short cut."""
        return bool(question(a, b))

    def common_size(self, a: int, b: int) -> int | None:
        return a if a == b else None

    def specialise(self, symbol: "Symbol") -> None:
        equal: Arithmetic = same_bits if type(symbol.value) is float else operator.eq
        self.add(require, self.add(equal, symbol, symbol.value))

    def evaluate(self, variables: Sequence[float]) -> list[float] | None:
        """Each symbol's value, given the variables'. None if a guard fails."""
        table: list[float] = []
        values = iter(variables)
        try:
            for symbol in self.symbols:
                if not symbol.operation:
                    table.append(next(values))
                    continue
                given = [
                    table[operand.number] if type(operand) is Symbol else operand
                    for operand in symbol.operands
                ]
                table.append(_checked(symbol.operation, given))
        except _MISSES:
            return None
        return table

    def repeated(
        self, variables: Sequence[float], kind: "type[ShapeEnv] | None" = None
    ) -> "tuple[ShapeEnv, list[Symbol]]":
        """A shape environment that unifies, with the same steps on these values; and each symbol's twin."""
        env = (kind or ShapeEnv)(variables, unifies=True)
        table, twins = list[Symbol](), iter(env.variables)
        for symbol in self.symbols:
            operation, operands = symbol.operation, substituted(symbol.operands, table)
            table.append(env.add(operation, *operands) if operation else next(twins))
        return env, table


def _checked(operation: Arithmetic, operands: list[Any]) -> Any:
    """An operation's result. Raises where native code, with only words and doubles, would differ."""
    value = operation(*operands)
    if operation is operator.pow:
        require(type(value) is float and math.isfinite(value))
    else:
        require(type(value) is not int or value in _WORDS)
    return value


def _binary(operation: Arithmetic, is_reflected: bool = False) -> Arithmetic:
    def method(self: "Symbol", other: Any) -> Any:
        is_plain = type(other) in _PLAIN or _shares(self, other)
        if not (is_plain or isinstance(other, Number | np.generic)):
            return NotImplemented
        pair = (other, self) if is_reflected else (self, other)
        if is_plain and self.env.is_open:
            try:
                return _step(self.env, operation, *pair)
            except _MISSES:
                pass
        return operation(*map(specialised, pair))

    return method


def _shares(symbol: "Symbol", other: object) -> bool:
    return type(other) is Symbol and other.env is symbol.env


_COMPARISONS = operator.eq, operator.lt, operator.le
_OF_BOTH = *_COMPARISONS, operator.add, operator.sub, operator.mul
_OF_INTEGERS = *_OF_BOTH, operator.floordiv, operator.mod
_OF_FLOATS = *_OF_BOTH, operator.truediv, operator.pow
_IDENTITIES = (operator.add, 0), (operator.mul, 1)


def _step(env: ShapeEnv, operation: Arithmetic, a: Any, b: Any) -> Any:
    """Records one step of arithmetic. Raises if native code could not repeat it."""
    are_whole = isinstance(a, int) and isinstance(b, int)
    if not are_whole or operation is operator.truediv:
        require(operation in _OF_FLOATS)
        a = a if isinstance(a, float) else exact_float(a)
        b = b if isinstance(b, float) else exact_float(b)
    elif operation is operator.pow and type(b) is int and 0 <= b <= 8:
        return math.prod([a] * b)
    elif hint(a) not in _WORDS or hint(b) not in _WORDS:
        require(operation in _COMPARISONS)
        return operation(hint(a), hint(b))  # which holds for any word
    else:
        require(operation in _OF_INTEGERS)
        if a is b and operation in _COMPARISONS:
            return operation(0, 0)
        for kept, other in (a, b), (b, a):
            if type(other) is int and (operation, other) in _IDENTITIES:
                return kept
    return (env.test if operation in _COMPARISONS else env.add)(operation, a, b)


def _specialising(function: Any) -> Arithmetic:
    return lambda *args, **kwargs: function(*map(specialised, args), **kwargs)


class Symbol:
    __slots__ = "env", "number", "operands", "operation", "value"

    def __init__(
        self,
        env: ShapeEnv,
        number: int,
        value: float,
        operation: Arithmetic | None = None,
        operands: tuple[object, ...] = (),
    ) -> None:
        self.env, self.number, self.value = env, number, value
        self.operation, self.operands = operation, operands

    # So that `isinstance(size, int)` holds.
    __class__ = property(lambda self: type(self.value))

    __eq__, __lt__, __le__ = map(_binary, _COMPARISONS)
    __gt__, __ge__ = _binary(operator.lt, True), _binary(operator.le, True)
    __int__, __float__, __index__, __complex__ = map(
        _specialising, (int, float, operator.index, complex)
    )
    __round__, __floor__, __ceil__, __trunc__ = map(
        _specialising, (round, math.floor, math.ceil, math.trunc)
    )
    __invert__, __array__ = _specialising(operator.invert), _specialising(np.array)

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __neg__(self) -> object:
        return self * -1

    def __pos__(self) -> object:
        return self

    def __abs__(self) -> object:
        if isinstance(self, int):
            return sym_max(self, -self)
        return -self if self < 0 else self + 0

    if TYPE_CHECKING:  # they are set below, with their kin

        def __mul__(self, other: object) -> object: ...
        def __add__(self, other: object) -> object: ...

    def __divmod__(self, other: object) -> object:
        return operator.floordiv(self, other), operator.mod(self, other)

    def __hash__(self) -> int:
        return hash(self.value if self.env.unifies else specialised(self))

    def __repr__(self) -> str:
        return repr(specialised(self))

    def __format__(self, manner: str) -> str:
        return format(specialised(self), manner)

    def __getattr__(self, name: str) -> object:
        getattr(self.value, name)
        return getattr(specialised(self), name)

    def __reduce_ex__(self, _: object) -> tuple[object, ...]:
        return type(self.value), (specialised(self),)

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *given: object, **options: object
    ) -> object:
        known: tuple[type, ...] = Number, np.generic, np.ndarray, list
        if not all(isinstance(operand, known) for operand in given):
            return NotImplemented
        return getattr(ufunc, method)(*map(specialised, given), **options)


_OPERATORS = "add sub mul floordiv mod truediv pow and or xor lshift rshift"
for _name in _OPERATORS.split():
    _operation = getattr(operator, f"__{_name}__")
    setattr(Symbol, f"__{_name}__", _binary(_operation))
    setattr(Symbol, f"__r{_name}__", _binary(_operation, True))


def hint(number: T) -> T:
    """A number's value on this call, with no guard."""
    return cast(T, number.value) if isinstance(number, Symbol) else number


def specialised(number: T) -> T:
    if isinstance(number, Symbol) and number.env.is_open:
        number.env.specialise(number)
    return hint(number)


def is_symbol(value: object) -> bool:
    return type(value) is Symbol and value.env.is_open


def is_variable(value: object) -> bool:
    """Whether an argument can become a symbol."""
    return type(value) is float or type(value) is int and value in _WORDS


def as_index(value: object) -> int:
    """Converts as `operator.index` does, with no guard."""
    if is_symbol(value) and isinstance(value, int):
        return value
    return operator.index(cast(int, value))


def as_float(value: float) -> float:
    """Converts as `float` does, with no guard."""
    if not is_symbol(value) or isinstance(value, int) and abs(hint(value)) > 2**53:
        return float(value)
    return value if isinstance(value, float) else cast(float, exact_float(value))


def symbols_in(value: object) -> Iterator[Symbol]:
    """The symbols in a value, through any tuples and lists."""
    if type(value) is Symbol:
        yield value
    elif issubclass(type(value), tuple | list):
        for item in cast(Sequence[object], value):
            yield from symbols_in(item)


def steps_to(value: object, known: Container[int] = ()) -> list[Symbol]:
    """A value's symbols and all that they are computed from, in order, short of known ones."""
    found, pending = {}, [*symbols_in(value)]
    while pending:
        if (symbol := pending.pop()).number not in found and symbol.number not in known:
            found[symbol.number] = symbol
            pending += symbols_in(symbol.operands)
    return [found[number] for number in sorted(found)]


def substituted(value: T, table: Table) -> T:
    """The value with each symbol, in any tuples and lists, replaced by its entry in the table."""
    return _substituted(value, table, {})  # type: ignore[no-any-return]


def _substituted(value: Any, table: Table, done: dict[int, object]) -> Any:
    """`done` has each tuple's result by id, so that what was shared stays shared."""
    kind = type(value)
    if kind is Symbol:
        return table[value.number]
    if kind is list:
        return [_substituted(item, table, done) for item in value]
    if not issubclass(kind, tuple):
        return value
    if id(value) not in done:
        items = [
            item if type(item) is int else _substituted(item, table, done)
            for item in value
        ]
        is_same = all(map(operator.is_, items, value))
        done[id(value)] = value if is_same else tuple.__new__(kind, items)
    return done[id(value)]
