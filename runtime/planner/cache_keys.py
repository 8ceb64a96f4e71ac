"""Keys for the disk cache, which are the same in every process.

An op appears as a digest of its meaning, so an edited spec never finds what was stored
for its older self.
"""

import functools
import hashlib
from collections.abc import Callable, Mapping
from dataclasses import fields
from types import CodeType, FunctionType
from weakref import WeakKeyDictionary

from lanefuse.generated.model import Formula, Op
from lanefuse.generated.ops import OPS

from ..core.dtypes import DType
from ..core.layout import MAX_REMEMBERED
from ..core.revision import revision
from ..core.symbols import Symbol
from ..ir.formulas import as_formula

# No graph holds an op that the planner made, so a stored plan has the call that makes it again.
MAKERS = WeakKeyDictionary[Op, tuple[Callable[..., Op], tuple[object, ...]]]()


def cache_key(value: object) -> str:
    """The key of a kernel, or of any other tuples and lists of ops, dtypes and plain data."""
    return KeyPrinter()(value)


def digest(op: Op) -> str:
    """A hash of an op's whole definition, and of those of all the ops that it refers to."""
    return _described(op)[0]


def reached(op: Op) -> list[Op]:
    """The ops whose definitions its digest covers, in an order that the digest fixes."""
    return _described(op)[1]


@functools.lru_cache(maxsize=4096)
def _described(op: Op) -> tuple[str, list[Op]]:
    # Gradients call each other in cycles, so each op is listed once and named by its place.
    ops = [] if _is_builtin(op) else [op]

    def name_of(other: Op) -> object:
        if _is_builtin(other):
            return other.name
        if other not in ops:
            ops.append(other)
        return ops.index(other)

    definitions = [KeyPrinter(name_of)(_definition(listed)) for listed in ops]
    text = repr((revision(), op.name, definitions))
    return hashlib.sha256(text.encode()).hexdigest(), ops


def remade(make: Callable[..., Op]) -> Callable[..., Op]:
    """Caches a function by which the planner makes ops, and notes each one's call in MAKERS."""

    @functools.lru_cache(MAX_REMEMBERED)
    @functools.wraps(make)
    def cached(*arguments: object) -> Op:
        MAKERS[op := make(*arguments)] = cached, arguments
        return op

    return cached


def _is_builtin(op: Op) -> bool:
    """Whether the op's name is enough, because the revision covers its definition."""
    return OPS.get(op.name) is op


def _definition(op: Op) -> dict[str, object]:
    parts = {field.name: getattr(op, field.name) for field in fields(op)}
    tables = op.tables.items()
    parts["tables"] = {key: table.snippets.get(op.name) for key, table in tables}
    for name in "formulas", "gradients":
        parts[name] = {key: as_formula(form).nodes for key, form in parts[name].items()}
    return parts


class KeyPrinter:
    """Writes values as text that says all of them. A part that is shared is written once."""

    def __init__(self, name_of: Callable[[Op], object] = digest) -> None:
        self._name_of = name_of
        # By id. Each entry holds its object, so that the id is not reused.
        self._texts: dict[int, tuple[str, object]] = {}
        self.named: list[Op | DType] = []  # in the order that they were met

    def __call__(self, value: object) -> str:
        if type(value) is int:
            return str(value)
        if (known := self._texts.get(id(value))) is None:
            known = self._texts[id(value)] = self._text(value), value
        return known[0]

    def _text(self, value: object) -> str:
        match value:
            case tuple() | list():
                return f"{type(value).__name__}({','.join(map(self, value))})"
            case Symbol():
                return f"${value.number}"
            case Op():
                self.named.append(value)
                return f"<{self._name_of(value)}>"
            case DType():
                self.named.append(value)
                return f"<{value.name} {value.block_size} {value.block_bytes}>"
            case Formula():
                return self(value.nodes)
            case Mapping():
                return self([*value.items()])
            case functools.partial():
                return self((value.func, value.args, value.keywords))
            case FunctionType():
                return self(value.__code__)
            case CodeType():
                return self((value.co_code, value.co_names, value.co_consts))
            case frozenset():
                return self(sorted(map(repr, value)))
        return repr(value)
