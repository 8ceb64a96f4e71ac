"""Maps over nested arguments and results: tuples, lists, dicts and dataclasses."""

import copy
import dataclasses
import operator
from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any, TypeVar

from lanefuse.generated.model import Op

from .dtypes import DType

T = TypeVar("T")
# These may be dataclasses, but each is the only one of its kind.
_ATOMS = DType, Op, Enum


def children(value: object) -> dict[object, object] | None:
    """The items of a container by key, or None for a leaf."""
    if isinstance(value, (tuple, list)):
        return dict(enumerate(value))
    if isinstance(value, dict):
        return value
    if hasattr(type(value), "__dataclass_fields__") and not isinstance(value, _ATOMS):
        # An attribute that is no field can hold an array just as well.
        names = [field.name for field in dataclasses.fields(value)]  # type: ignore[arg-type]
        names += getattr(value, "__dict__", ())
        return {name: getattr(value, name) for name in names if hasattr(value, name)}
    return None


def map_leaves(value: T, function: Callable[[object], object]) -> T:
    """Rebuilds the containers, with the function applied to each leaf."""
    mapped: T = _mapped(value, function)
    return mapped


def _mapped(value: Any, function: Callable[[object], object]) -> Any:
    if type(value) is tuple:
        return tuple([_mapped(item, function) for item in value])
    if (items := value if type(value) is dict else children(value)) is None:
        return function(value)
    mapped = {key: _mapped(item, function) for key, item in items.items()}
    return mapped if type(value) is dict else _rebuilt(value, mapped)


def map_children(value: T, function: Callable[[object], object]) -> T:
    """Applies the function to a container's own items. A leaf stays as it is."""
    return with_children(value, [*map(function, (children(value) or {}).values())])


def with_children(value: T, items: Sequence[object]) -> T:
    """Rebuilds a container around these items, unless they are its own already."""
    old = children(value) or {}
    if all(map(operator.is_, items, old.values())):
        return value
    made: T = _rebuilt(value, dict(zip(old, items, strict=True)))
    return made


def _rebuilt(value: Any, mapped: dict[object, object]) -> Any:
    if isinstance(value, tuple):
        return getattr(value, "_make", type(value))(mapped.values())
    if (rebuilt := copy.copy(value)) is value:
        rebuilt = object.__new__(type(value))
    for key, item in mapped.items():
        if isinstance(value, list | dict):
            rebuilt[key] = item
        else:
            object.__setattr__(rebuilt, str(key), item)
    return rebuilt


def leaves(value: object) -> list[object]:
    items = children(value)
    if items is None:
        return [value]
    return [leaf for item in items.values() for leaf in leaves(item)]
