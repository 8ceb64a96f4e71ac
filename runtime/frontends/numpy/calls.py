"""NumPy's functions, called on tensors.

One that is in the table runs or records its translation. Any other runs in NumPy, which
it cannot do on a traced value.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import MethodDescriptorType
from typing import Any

import numpy as np

from lanefuse.generated.operators import as_result

from ...arrays.entry_points import entry_point
from ...arrays.interop import is_scalar
from ...arrays.pending import TraceError, current
from ...arrays.tensor import Tensor, parts_of
from ...core import nesting
from ...core.errors import error_context
from .. import creation
from .arguments import Unsupported
from .translations import Rule, name_of, translation_of

# These categories and functions give an array even for shape (). All others give a scalar.
_GIVE_ARRAYS = {
    "conversion", "fill", "reshape", "stencil", "view",
    np.select, np.squeeze, np.ndarray.squeeze, np.tensordot, np.where,
}  # fmt: skip


@entry_point
def call(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    argument = ""
    try:
        if rule := translation_of(function):
            result = rule.on_tensors(*args, **kwargs)
            return _as_given(rule, result, args, kwargs) if current.recorder else result
    except Unsupported as error:
        argument = f" with {error}"
    except (AttributeError, TypeError, ValueError) as error:
        # NumPy takes more than lanefuse does, such as complex numbers to sort.
        if len({x.device for x in _tensors_in(args, kwargs)}) > 1:
            raise
        if current.recorder:
            if _suits_numpy(function, args, kwargs):
                what = f"{_name(function)} with these arguments"
                raise _unfusable(what, f" ({error})") from None
            raise
        try:
            return _in_numpy(function, _name(function), args, kwargs)
        except (TypeError, ValueError):
            raise error from None
    return _in_numpy(function, _name(function) + argument, args, kwargs)


def _name(function: Any) -> str:
    return name_of(function).replace("numpy", "np")


def _as_given(rule: Rule, result: Any, args: Any, kwargs: Any) -> Any:
    """A result of shape () as a scalar, where NumPy's is one."""
    if any(result is argument for argument in nesting.leaves((args, kwargs))):
        return result
    is_of_scalar = type(rule.function) is MethodDescriptorType and is_scalar(args[0])
    gives_array = {rule.category, rule.function} & _GIVE_ARRAYS and not is_of_scalar
    return result if gives_array else as_result(result)


def _tensors_in(*arguments: object) -> list[Tensor]:
    return [leaf for leaf in nesting.leaves(arguments) if isinstance(leaf, Tensor)]


def _suits_numpy(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool:
    """Whether NumPy takes a call with arrays like these, so that the user made no mistake."""

    def stand_in(value: Any) -> Any:
        if isinstance(value, Tensor):
            return np.zeros(value.shape, value.dtype.numpy)
        return value.copy() if isinstance(value, np.ndarray) else value

    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        args, kwargs = nesting.map_leaves((args, kwargs), stand_in)
        function(*args, **kwargs)
        return True
    return False


def _unfusable(what: str, why: str = "") -> TypeError:
    return TypeError(
        f"{what} cannot be fused{why}. Call it outside the fused function, write it with lanefuse's ops, "
        "or use jit in place of fuse"
    )


def _in_numpy(function: Any, what: str, args: Any, kwargs: Any) -> Any:
    tensors = _tensors_in(args, kwargs)
    try:
        with error_context(what):
            arrays: dict[int, object] = {id(x): np.asarray(x) for x in tensors}
    except TraceError:
        raise _unfusable(what) from None
    args, kwargs = nesting.map_leaves((args, kwargs), lambda x: arrays.get(id(x), x))
    apart = (x for x in tensors if type(parts_of(x)[0]) is not np.ndarray)
    with _written_back([(x, arrays[id(x)]) for x in apart]):
        return function(*args, **kwargs)


@contextmanager
def _written_back(copies: list[tuple[Tensor, Any]]) -> Iterator[None]:
    """Passes on what NumPy writes to a tensor on a GPU, or to one of torch's, which must hear of it."""
    before = [array.tobytes() for _, array in copies]
    yield
    for (tensor, array), old in zip(copies, before, strict=True):
        if array.tobytes() != old:
            tensor[...] = creation.asarray(array, device=tensor.device)
