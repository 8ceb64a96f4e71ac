"""A call's signature: all that its trace may depend on, as a key to remember it by."""

import struct
import weakref
from collections.abc import Callable, Hashable, Mapping
from typing import Any

import numpy as np

from lanefuse.generated.link import NUMBER_TYPES
from lanefuse.generated.model import Op

from ..arrays import interop
from ..arrays.tensor import Tensor, first_element, layout_of
from ..backends.devices import default_device
from ..core import nesting
from ..core.promotion import Number, as_argument, is_large, real_parts
from ..core.symbols import Symbol, is_variable
from ..execution.program import Values
from ..watching.following import Arguments

# A signature cannot be hashed if an argument cannot.
Signature = tuple[object, ...]


def of_call(
    args: tuple[object, ...], kwargs: Mapping[str, object]
) -> tuple[Signature, Values]:
    """A call's signature, and the memory of each array in it."""
    key: list[object] = []
    memories: Values = []
    for arg in args:
        _describe(arg, key, memories)
    for name, arg in kwargs.items():
        key.append(name)
        _describe(arg, key, memories)
    return tuple(key), memories


def in_symbols(call: Arguments) -> tuple[Arguments, list[float]]:
    """The call less its variables, which come second: numbers, and each axis's size and stride."""
    variables: list[float] = []

    def without_variables(leaf: Any) -> object:
        if library := interop.library_of(leaf):
            shape, strides, dtype, device = layout_of(library.as_tensor(leaf))
            for axis in zip(shape, strides, strict=True):
                variables.extend(axis)
            product = library.product_dtype(dtype, device)
            return type(leaf), len(shape), dtype, device, product
        if is_variable(leaf):
            variables.append(leaf)
            return Symbol, type(leaf)
        return leaf

    return nesting.map_leaves(call, without_variables), variables


def of_op(
    op: Op, operands: tuple[object, ...], attrs: tuple[object, ...]
) -> tuple[Signature, Values, list[Number]]:
    """An op's signature, memory and numbers. Only numbers that select code are keyed."""
    key: list[object] = [op, attrs]
    memories: Values = []
    numbers: list[Number] = []
    for at, operand in enumerate(operands):
        if type(operand) is not Tensor and isinstance(operand, NUMBER_TYPES):
            parameter = op.parameters[min(at, len(op.parameters) - 1)]
            number = as_argument(parameter, operand)
            numbers += () if op.axes else real_parts(number)
            if isinstance(operand, np.generic):
                key.append(type(operand))
            if op.shortcuts:
                key.append(op.shortcut(at, number))
            if parameter.is_address or op.axes:
                key += type(number), repr(number)
            elif type(number) is int and not parameter.is_integer:
                # Beyond a lane's range, which a negative one may be, it changes the graph.
                key += int, number if is_large(number) else str(number < 0)
            else:
                key.append(type(number))
        else:
            _describe(operand, key, memories)
    if not memories:
        key.append(default_device())
    return tuple(key), memories, numbers


def watch(signature: Signature, forget: Callable[[Hashable], object]) -> list[object]:
    """Weak references that call `forget` when an object in the signature dies."""
    objects = [part() for part in signature if type(part) is weakref.ref]
    return [weakref.ref(value, forget) for value in objects if value is not None]


def hashable(leaf: object) -> object:
    """The leaf if a signature can hold it, or else its class."""
    is_keyed = interop.is_array(leaf) or isinstance(leaf, Hashable | slice)
    return leaf if is_keyed else type(leaf)


def is_known_by_identity(value: object) -> bool:
    is_plain = not interop.is_array(value) and nesting.children(value) is None
    return is_plain and _hashes_by_identity(type(value))


def _hashes_by_identity(kind: Any) -> bool:
    return kind.__hash__ is object.__hash__ and bool(kind.__weakrefoffset__)


def _describe(value: object, key: list[object], memories: Values) -> None:
    kind = type(value)
    if type(value) is np.ndarray:
        key += value.shape, value.strides, value.dtype
        memories.append(value)
    elif type(value) is Tensor:
        key.append(layout_of(value))
        memories.append(first_element(value))
    elif library := interop.library_of(value):
        layout, memory = library.describe(value)
        key += kind, layout
        memories.append(memory)
    elif type(value) is tuple or type(value) is list:
        key += kind, len(value)
        for item in value:
            _describe(item, key, memories)
    elif isinstance(value, complex | np.complexfloating):
        _describe((kind, float(value.real), float(value.imag)), key, [])
    elif isinstance(value, NUMBER_TYPES):
        # As keys, 0.0 would equal -0.0, and a NaN not even itself.
        key += kind, value if value and value == value else struct.pack("d", value)
    elif (items := nesting.children(value)) is not None:
        key += kind, len(items)
        for name, item in items.items():
            if type(name) is str:
                key.append(name)
            else:
                _describe(name, key, [])
            _describe(item, key, memories)
    elif _hashes_by_identity(kind):
        key.append(weakref.ref(value))
    elif isinstance(value, frozenset | slice):  # whose parts may be equal, yet differ
        _describe((kind, value.__reduce__()[1]), key, [])
    else:
        key += kind, value
