"""What a fused function's trace may depend on, as a key to remember it by."""

import weakref
from collections.abc import Callable
from typing import Any

import numpy as np

from lanefuse.generated.link import NUMBER_TYPES

from ..arrays import interop
from ..arrays.pending import Pending
from ..arrays.tensor import Tensor
from ..core import nesting

Signature = tuple[Any, ...]


def describe(value: Any, key: list[Any], memories: list[Any]) -> None:
    """Add what a trace may depend on to `key`, and each array's memory to `memories`."""
    kind = type(value)
    if kind is np.ndarray:
        key += value.shape, value.strides, value.dtype
        memories.append(value)
    elif kind is Tensor:
        key.append(value._layout)
        memory = value._memory
        memories.append(
            value._pointer() if value._offset or type(memory) is Pending else memory
        )
    elif library := interop.library_of(value):
        layout, memory = library.describe(value)
        key += kind, layout
        memories.append(memory)
    elif kind is tuple or kind is list:
        key += kind, len(value)
        for item in value:
            describe(item, key, memories)
    elif isinstance(value, NUMBER_TYPES):
        # As keys, 0.0 would equal -0.0, and NaN would not equal itself.
        key += kind, value if value and value == value else str(value)
    elif (items := nesting.children(value)) is not None:
        key += kind, tuple(items)
        for item in items.values():
            describe(item, key, memories)
    elif hasattr(value, "__weakref__") and _is_hashed_by_identity(kind):
        key.append(weakref.ref(value))
    else:
        key += kind, value


def watch(signature: Signature, forget: Callable[[], object]) -> list[weakref.ref[Any]]:
    """While the result is held, `forget` is called when an object in the signature dies."""
    objects = [each() for each in signature if type(each) is weakref.ref]
    return [
        weakref.ref(each, lambda _: forget()) for each in objects if each is not None
    ]


def _is_hashed_by_identity(kind: Any) -> bool:
    return kind.__hash__ is object.__hash__
