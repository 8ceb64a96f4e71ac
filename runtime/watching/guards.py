"""What a trace read from outside, as a Python function that reads it again.

An object is *outside* if it was there before the call. Each one that the function reaches
gets a name here, and a line that reaches it in the same way:

    def read(args, kwargs):
        v0 = args[0]
        if not (type(v0) is c0): return
        v1 = v0.rate
        ...

Classes, modules and top-level functions must be the same objects as before. Any other object
needs only the same class, and the same parts where they were read. Numbers and arrays
are handed back, to join the arguments in the call's signature.
"""

import itertools
import keyword
import weakref
from collections.abc import Callable, Hashable, Sequence
from types import BuiltinFunctionType

import numpy as np

from . import purity
from .following import Args, Keywords

# The numbers that are symbols, and then all the rest, after the reader's own number.
Reads = tuple[tuple[float, ...] | None, object]
# A reader gives None if a guard fails.
Reader = Callable[[Args, Keywords], Reads | None]
Fetcher = Callable[[Args, Keywords], Sequence[object]]

# A second lookup of one of these may make another, which is equal.
_REMADE = str, bytes, BuiltinFunctionType
_NUMPY_SCALARS = {np.bool_: bool, np.integer: int, np.float16: float, np.float32: float, np.float64: float}  # fmt: skip

# So that traces which read the same share their fingerprints' numbering.
_readers: weakref.WeakValueDictionary[Hashable, Reader] = weakref.WeakValueDictionary()
_serials = itertools.count()


class Guards:
    """The lines of a reader, as they are written, and the names of outside objects in it."""

    def __init__(self) -> None:
        # The lines in order, each with whether it is a test.
        self._lines: dict[str, bool] = {}
        self._constants: dict[Hashable, tuple[str, object]] = {}
        # By the expression that it is read from, each name with its value.
        self._variables: dict[str, tuple[str, object]] = {}
        # By id, each with the object, which keeps that id from being reused.
        self._names: dict[int, tuple[str, object]] = {}
        self._unread: dict[int, tuple[str, object]] = {}
        self._told_apart: set[type] = set()
        # By expression, what the reader hands back.
        self.numbers: dict[str, object] = {}
        self.scalars: dict[str, object] = {}
        self.arrays: dict[str, object] = {}

    @property
    def count(self) -> int:
        return len(self._lines)

    def __contains__(self, value: object) -> bool:
        """Whether the value is known to be outside."""
        return id(value) in self._names or id(value) in self._unread

    def offer(self, expression: str, value: object) -> None:
        """Notes where an object is, to be guarded only if it is used."""
        if value not in self:
            self._unread[id(value)] = expression, value

    def anchor(self, value: object) -> None:
        """Notes an object that every call reaches without reading anything."""
        if value not in self:
            self._names[id(value)] = self.constant(value), value

    def is_constant(self, value: object) -> bool:
        """Whether every call sees this very object."""
        return id(value) in self._constants

    def name(self, value: object) -> str:
        """An expression for an outside object, or else for a constant."""
        if unread := self._unread.pop(id(value), None):
            self.read(*unread)
        if known := self._names.get(id(value)):
            return known[0]
        if type(value) is tuple:
            return _as_tuple([*map(self.name, value)])
        return repr(value) if type(value) in (str, int) else self.constant(value)

    def constant(self, value: object) -> str:
        if value is None:
            return "None"
        return self._constant(value if type(value) in _REMADE else id(value), value)

    def members(self, kind: type) -> str:
        """A name for a live view of what the class itself holds."""
        return self._constant((self.constant(kind), id(kind)), vars(kind))

    def call(self, function: object, *args: object) -> str:
        """An expression that calls a constant function."""
        return f"{self.constant(function)}({', '.join(map(self.name, args))})"

    def attribute(self, owner: object, name: str) -> str:
        if name.isascii() and name.isidentifier() and not keyword.iskeyword(name):
            return f"{self.name(owner)}.{name}"
        return f"getattr({self.name(owner)}, {name!r})"

    def require(self, condition: str, holds: bool = True) -> None:
        self._lines[f"if {'not ' * holds}({condition}): return"] = True

    def waive(self, condition: str) -> None:
        """Drops a requirement that another implies."""
        self._lines.pop(f"if not ({condition}): return", None)

    def variable(self, expression: str) -> str | None:
        """The name of what was read there, if anything was."""
        return self._variables.get(expression, (None,))[0]

    def read(self, expression: str, value: object, varies: bool = False) -> str | None:
        """Guards that the expression gives this value, or one like it, and gives a name for that.

        If it gave another earlier in the call, there is none, and the guards never hold.
        """
        kind = type(value)
        if id(value) in self._unread:
            self.name(value)
        if expression not in self._variables:
            self._variables[expression] = self._bind(expression, value), value
        name, earlier = self._variables[expression]
        is_remade = kind is type(earlier) and (
            callable(value) or isinstance(value, tuple) or purity.is_atom(value)
        )
        if value is not earlier and not (is_remade and value == earlier):
            self.require("False")
            return None
        if kind is str:
            # A fingerprint has its identity, and each read may make another.
            self.require(f"{name} == {self.constant(value)}")
        elif kind in purity.SCALARS:
            (self.numbers if varies else self.scalars)[name] = value
        elif convert := _as_scalar(kind):
            self.scalars[f"{convert.__name__}({name})"] = convert(value)
        elif value is not None and not purity.is_value(value):
            self._names.setdefault(id(value), (name, value))
        return name

    def tell_apart(self, value: object) -> None:
        """Guards which outside objects of the value's class are one and the same."""
        self._told_apart.add(type(value))

    def require_identity(self, expression: str, value: object) -> None:
        """Guards an object's identity, without keeping it alive."""
        self.scalars[f"id({expression})"] = id(value)
        if type(value).__weakrefoffset__:
            self.require(f"{self.constant(weakref.ref(value))}() is None", False)
        else:
            self.constant(value)

    def mentions(self, expression: str) -> bool:
        return any(expression in line for line in self._lines)

    def reader(self, *more: str) -> Reader:
        """The function that checks the guards. It also hands back these expressions, last."""
        self._guard_distinctness()
        for name, value in (*self.scalars.items(), *self.arrays.items()):
            if self.is_constant(type(value)):  # a signature has its class too
                self.waive(f"type({name}) is {self.constant(type(value))}")
        numbers = _as_tuple([*self.numbers]) if self.numbers else "None"
        fixed = [*self.scalars, *self.arrays]
        key = *self._lines, numbers, *fixed, None, *more, None, *self._constants
        if (reader := _readers.get(key)) is None:
            serial = str(next(_serials))
            rest = _as_tuple([serial, *fixed]) if fixed else serial
            body = *self._lines, f"return {', '.join([numbers, rest, *more])}"
            lines = [f"    {line}" for line in body]
            reader = self._compiled(["try:", *lines, "except Exception: return"])
            _readers[key] = reader
        return reader

    def fetcher(self, objects: list[object]) -> Fetcher:
        """A function that gives what is in these objects' places, once the guards hold."""
        give = f"return {_as_tuple([*map(self.name, objects)])}"
        reads = [line for line, is_test in self._lines.items() if not is_test]
        return self._compiled([*reads, give])  # type: ignore[return-value]

    def _constant(self, key: Hashable, value: object) -> str:
        return self._constants.setdefault(key, (f"c{len(self._constants)}", value))[0]

    def _bind(self, expression: str, value: object) -> str:
        known, is_remade = self._names.get(id(value)), type(value) in _REMADE
        if known or purity.is_singleton(value):
            name = known[0] if known else self.constant(value)
            self.require(f"{expression} {'==' if is_remade else 'is'} {name}")
            return name
        name, kind = f"v{len(self._variables)}", type(value)
        self._lines[f"{name} = {expression}"] = False
        self.require(f"type({name}) is {self.constant(kind)}")
        is_handed_back = kind in purity.SCALARS or _as_scalar(kind)
        # Equal ones of these may differ.
        if isinstance(value, complex | np.complexfloating | range):
            self.require(f"repr({name}) == {repr(value)!r}")
        elif purity.is_value(value) and not is_handed_back:
            self.require(f"{name} == {self.constant(value)}")
        return name

    def _guard_distinctness(self) -> None:
        for kind in sorted(self._told_apart, key=id):
            known = self._names.values()
            names = {name: None for name, value in known if type(value) is kind}
            if len(names) > 1:
                listed = ", ".join(f"id({name})" for name in names)
                self.require(f"len({{{listed}}}) == {len(names)}")

    def _compiled(self, lines: list[str]) -> Reader:
        text = "\n    ".join(["def read(args, kwargs):", *lines])
        scope = dict(self._constants.values())
        exec(compile(text, "<lanefuse's guards>", "exec"), scope)
        return scope.pop("read")  # type: ignore[return-value]


def no_reads(args: Args, kwargs: Keywords) -> Reads:
    """The reader of a function that is lanefuse's own."""
    return None, None


def _as_tuple(expressions: list[str]) -> str:
    return f"({''.join(f'{expression}, ' for expression in expressions)})"


def _as_scalar(kind: type) -> type | None:
    """The Python type that holds a NumPy scalar's value."""
    found = (plain for own, plain in _NUMPY_SCALARS.items() if issubclass(kind, own))
    return None if kind is np.timedelta64 else next(found, None)
