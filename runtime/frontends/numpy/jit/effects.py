"""What code that is not followed may write. Work that reads it must be done first."""

import math
import operator
import types
import weakref
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ....core.host import HostArray
from ....core.system import PrivatePages
from ....watching.following import Followed, package_of
from ....watching.rewriting import BINARY, OPERATORS
from .frames import Dropped
from .operations import NUMBERS
from .values import LazyArray, LazySequence, is_array, opened

# A longer list is not looked into.
_SHORT = 64

_ATOMS = {
    *NUMBERS, types.NoneType, types.EllipsisType, str, bytes, range, LazyArray, Dropped,
    np.random.Generator, np.random.RandomState, type(np._NoValue),
}  # fmt: skip
_DESCRIPTORS = {
    types.FunctionType, types.MethodType, types.BuiltinFunctionType, types.MethodDescriptorType,
    types.MemberDescriptorType, types.GetSetDescriptorType, types.WrapperDescriptorType,
}  # fmt: skip
# The second stands between a view from `as_strided` and its array.
_VIEWS = np.ndarray, type(np.lib.stride_tricks.as_strided(np.empty(0)).base)
_PRIVATE = bytes, bytearray, PrivatePages


def _ids(functions: Iterable[object]) -> set[int]:
    """The functions' ids, since hashing the user's object could run their code, or fail."""
    return set(map(id, functions))


# These run no code of their arguments'.
_HARMLESS = _ids([isinstance, issubclass, callable, id, slice])
# These look at no element.
_METADATA = _ids([
    isinstance, callable, type, len, np.shape, np.ndim, np.size, np.result_type,
    np.iscomplexobj, np.isrealobj, np.isscalar, np.iterable,
])  # fmt: skip
_READERS = _METADATA | _ids([
    *(getattr(operator, f"__{name}__") for name in OPERATORS.values()),
    operator.getitem, abs, all, any, bool, complex, divmod, enumerate, float, hasattr, int,
    list, max, min, pow, range, reversed, round, sorted, str, sum, tuple, zip,
])  # fmt: skip
_UPDATERS = _ids(getattr(operator, f"__i{name}__") for name in BINARY.values())
_UPDATERS.add(id(operator.setitem))


def foreign_owner(array: HostArray) -> object:
    """What owns an array's memory if NumPy does not, such as a mapped file or a C library.

    Other code can change or unmap such memory without touching any array.
    """
    owner: Any = array
    while issubclass(type(owner), _VIEWS):
        if (base := owner.base) is None:
            return None if owner.flags.owndata else owner
        owner = base
    return None if type(owner) in _PRIVATE else owner


def needs_only_metadata(function: object) -> bool:
    return id(function) in _METADATA


def is_plain(value: Any) -> bool:
    """Whether a value is data, on which nothing runs any code of the user's."""
    kind = type(value)
    if kind is np.ndarray:
        return not value.dtype.hasobject
    if kind is tuple or kind is list:
        return len(value) <= _SHORT and all(map(is_plain, value))
    if kind is dict:
        return len(value) <= _SHORT and all(map(is_plain, value.items()))
    if kind is LazySequence:
        return is_plain(value.items)
    if kind is slice:
        return is_plain((value.start, value.stop, value.step))
    if kind is type:
        return value.__module__ in ("builtins", "numpy")
    return kind in _ATOMS or issubclass(kind, np.dtype | np.number)


def is_inert(value: Any) -> bool:
    """Whether freeing a value runs no code, such as a finaliser or a generator's cleanup."""
    if type(value) is np.ndarray:
        is_watched = weakref.getweakrefcount(value) or foreign_owner(value) is not None
        return not (is_watched or value.dtype.hasobject)
    if type(value) in (tuple, list, dict):
        items = value.items() if type(value) is dict else value
        return len(value) <= _SHORT and all(map(is_inert, items))
    return is_plain(value)


def is_plain_lookup(owner: object, name: str) -> bool:
    """Whether reading an attribute runs no code of the user's."""
    kind = type(owner)
    if kind is types.ModuleType:
        return name in vars(owner)
    if type(kind.__getattribute__) is types.FunctionType or hasattr(
        kind, "__getattr__"
    ):
        return False
    found = type(getattr(kind, name, None))
    is_field = issubclass(kind, tuple) and name in getattr(kind, "_fields", ())
    is_method = found in _DESCRIPTORS or issubclass(found, Followed)
    return is_field or is_method or not hasattr(found, "__get__")


def written(function: Any, args: Sequence[Any], kwargs: Any) -> list[Any] | None:
    """The arrays that a call may write, or None if it may write any."""
    owner = function.__self__ if type(function) is types.BuiltinFunctionType else None
    is_append = type(owner) is list and function.__name__ == "append"
    if is_append or id(function) in _HARMLESS:
        return []
    is_item = function is operator.getitem or function is operator.setitem
    if is_item and type(args[0]) in (list, tuple, dict) and type(args[1]) in (int, str):
        with suppress(LookupError, TypeError):
            if function is operator.setitem and not is_inert(args[0][args[1]]):
                return None
        return []
    values = [*args, *kwargs.values()]
    if not all(map(is_plain, values)):
        return None
    if id(function) in _READERS or owner is math:
        return []
    if id(function) in _UPDATERS:
        return arrays_in(args[:1])
    if _is_compiled_ufunc(function):
        return arrays_in([*args[function.nin :], kwargs.get("out")])
    if owner is not None and type(owner) is not types.ModuleType:
        is_trusted = _is_compiled_ufunc(owner) or is_plain(owner)
        return arrays_in([owner, *values]) if is_trusted else None
    return arrays_in(values) if _is_numpys(function) else None


def reaches_foreign(arrays: Sequence[Any], values: Iterable[Any]) -> bool:
    """Whether a call that writes these arrays may change foreign memory, or is given a path."""
    owners = (foreign_owner(array) for array in arrays if type(array) is np.ndarray)
    has_path = any(type(value) in (str, bytes) for value in values)
    return has_path or any(owner is not None for owner in owners)


def arrays_in(values: Iterable[Any]) -> list[Any]:
    """The real and lazy arrays among some values, or in their tuples and lists."""
    found = []
    for value in map(opened, values):
        if type(value) in (tuple, list):
            found += arrays_in(value[:_SHORT])
        elif is_array(value):
            found.append(value)
    return found


def _is_compiled_ufunc(function: Any) -> bool:
    return type(function) is np.ufunc and not function.__name__.endswith("(vectorized)")


def _is_numpys(function: Any) -> bool:
    """Whether a function is NumPy's, and no wrapper that has taken the name of its module."""
    if type(function) is types.MethodDescriptorType:
        function = function.__objclass__
    if type(function) is types.FunctionType:
        return str(function.__globals__.get("__name__")).startswith("numpy.")
    return package_of(function) == "numpy"
