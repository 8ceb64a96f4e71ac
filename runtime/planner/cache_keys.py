"""Keys for the disk cache, which are the same in every process.

An op appears as a digest of its meaning, so an edited spec never finds what was stored
for its older self.
"""

import functools
import hashlib
from collections.abc import Callable, Mapping
from dataclasses import fields
from types import CodeType, FunctionType

from lanefuse.generated.model import Formula, Op
from lanefuse.generated.ops import OPS

from ..core.dtypes import DType
from ..core.revision import revision
from ..ir.formulas import as_formula


def cache_key(value: object) -> str:
    """The key of a kernel, or of any other tuples and lists of ops, dtypes and plain data."""
    return repr(_plain(value, digest))


@functools.lru_cache(maxsize=4096)
def digest(op: Op) -> str:
    """A hash of an op's whole definition, and of those of all the ops that it refers to."""
    # Gradients call each other in cycles, so each op is listed once and named by its place.
    reached = [] if _is_builtin(op) else [op]

    def name_of(other: Op) -> object:
        if _is_builtin(other):
            return other.name
        if other not in reached:
            reached.append(other)
        return reached.index(other)

    definitions = [_plain(_definition(listed), name_of) for listed in reached]
    return hashlib.sha256(repr((revision(), op.name, definitions)).encode()).hexdigest()


def _is_builtin(op: Op) -> bool:
    """Whether the op's name is enough, because the revision covers its definition."""
    return OPS.get(op.name) is op


def _definition(op: Op) -> dict[str, object]:
    return {field.name: getattr(op, field.name) for field in fields(op)} | {
        "tables": {
            key: table.snippets.get(op.name) for key, table in op.tables.items()
        },
        "formulas": {key: as_formula(form).nodes for key, form in op.formulas.items()},
        "gradients": {
            key: as_formula(form).nodes for key, form in op.gradients.items()
        },
    }


def _plain(value: object, name_of: Callable[[Op], object]) -> object:
    """The same value as lists of data, whose repr says it all."""
    match value:
        case int() | str() | None:
            return value
        case tuple() | list():
            return [_plain(item, name_of) for item in value]
        case Op():
            return "op", name_of(value)
        case DType():
            return value.name, value.block_size, value.block_bytes
        case Formula():
            value = value.nodes
        case Mapping():
            value = [*value.items()]
        case functools.partial():
            value = value.func, value.args, value.keywords
        case FunctionType():
            value = value.__code__
        case CodeType():
            value = value.co_code, value.co_names, value.co_consts
        case frozenset():
            return sorted(map(repr, value))
        case _:
            return value
    return _plain(value, name_of)
