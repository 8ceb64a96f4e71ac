"""Binds the arguments of a call of NumPy's to a function of lanefuse's."""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from lanefuse.generated import functions
from lanefuse.generated.link import NUMBER_TYPES

from ...arrays import interop
from ...arrays.interop import arrays_in
from ...arrays.tensor import Tensor
from ...core.dtypes import as_dtype, bool_, complex128, float64
from ...core.errors import error_context
from ...core.layout import MAX_REMEMBERED
from ...core.rules import NUMBER, NUMPY_RULES
from ...tracing import checking
from ...tracing.fuse import FusedBuiltin
from ...tracing.indexing import store_where
from ...tracing.recorder import current, recording
from .. import creation, movement
from ..viewing import broadcast_to

Callee = Callable[..., Any]

# NumPy's names for the parameters that take arrays. In the first set, a number stays weak.
_WEAK = {
    "a_max", "a_min", "choicelist", "condition", "default", "fill_value", "max", "min", "x", "y",
}  # fmt: skip
_ARRAYS = _WEAK | {
    "a", "append", "args", "arr", "arrays", "b", "condlist", "element", "operands", "prepend",
    "test_elements", "tup", "v", "weights", "xi", "xp", "fp",
}  # fmt: skip
_SEQUENCES = {"args", "arrays", "choicelist", "condlist", "operands", "tup", "xi"}
# Before NumPy 2.4, these have no signature.
_WRITTEN_IN_C: dict[Any, Callee] = {
    np.concatenate: lambda arrays, /, axis=0, out=None, **options: None,
    np.dot: lambda a, b, out=None: None,
    np.empty_like: lambda a, /, dtype=None, order="K", subok=True, shape=None: None,
    np.where: lambda condition, x=None, y=None, /: None,
}


class Unsupported(Exception):
    """A call has an argument that only NumPy can take. The message names it."""


def follows_numpy(arrays: Sequence[Any]) -> bool:
    """Whether some arrays stand for NumPy's arrays, in dtypes that it has rules for."""
    return interop.caller_of(arrays).rules() is NUMPY_RULES and all(
        np.dtype(array.dtype).isbuiltin == 1 for array in arrays
    )


def as_operand(value: Any, peers: Sequence[Any], is_weak: bool = False) -> Any:
    """Data as a tensor of the same library and device as its peers, and as precise."""
    if isinstance(value, Tensor):
        return value
    if interop.is_array(value):
        return interop.as_tensor(value)
    if isinstance(value, list | tuple) and arrays_in(value):
        return movement.stack([as_operand(item, peers) for item in value])
    is_data = isinstance(value, list | tuple | range)
    is_strong = not is_weak and isinstance(value, NUMBER_TYPES) and follows_numpy(peers)
    if not (is_data or is_strong):
        return value
    tensors = [*map(interop.as_tensor, peers)]
    is_wide = follows_numpy(peers) or {float64, complex128} & {x.dtype for x in tensors}
    dtype = np.asarray(value).dtype if is_data else np.dtype(value.__class__)
    made = creation.asarray(value, dtype if is_wide else None, tensors[0].device)
    return interop.as_returned(made, peers)


def type_of(operand: Any) -> Any:
    """What promotion sees of an operand: a dtype, or the type of a weak number."""
    if isinstance(operand, np.ndarray):
        return operand.dtype
    dtype, form = checking.as_operand(operand)
    is_weak = form == NUMBER and dtype is not bool_
    return type(dtype.type().item()) if is_weak else dtype.numpy


def loop_types(ufunc: np.ufunc, types: Sequence[Any], dtype: Any) -> Sequence[Any]:
    """The dtypes of the loop that NumPy would choose: its operands', and then its result's."""
    signature = *[None] * len(types), None if dtype is None else np.dtype(dtype)
    return ufunc.resolve_dtypes((*types, None), signature=signature)


def call_ufunc(ufunc: np.ufunc, ours: Callee, /, *args: Any, **options: Any) -> Any:
    """Calls a ufunc's translation, on operands in the dtypes of the loop that NumPy would choose."""
    peers = [*filter(interop.is_array, args)] or arrays_in((args, options))
    operands = [as_operand(arg, peers, is_weak=True) for arg in args[: ufunc.nin]]
    out = _single(args[ufunc.nin :] or options.pop("out", None))
    dtype, where = options.pop("dtype", None), options.pop("where", True)
    if out is None and where is not True:
        raise Unsupported("where=")
    _check_options(ours, options)
    if current.recorder and follows_numpy(peers):
        *loop, _ = loop_types(ufunc, [*map(type_of, operands)], dtype)
        operands = [*map(_cast, operands, loop)]
    elif dtype is not None and as_dtype(dtype) is not bool_:
        # A predicate's dtype is its result's, and not its operands'.
        operands = [_cast(operand, dtype) for operand in operands]
    result = ours(*operands, **options)
    return result if out is None else _stored(out, result, where)


def call_function(
    function: Any, ours: Callee, renamed: Mapping[str, str], /, *args: Any, **named: Any
) -> Any:
    """Calls a function's translation. What NumPy requires goes by position, and all else by name."""
    operands, options = _bound(function, args, named)
    options = {renamed.get(name, name): value for name, value in options.items()}
    out, signature = _single(options.pop("out", None)), _signature(ours)
    dtype = None if "dtype" in signature.parameters else options.pop("dtype", None)
    if dtype is not None and as_dtype(dtype).category not in ("float", "complex"):
        raise Unsupported(f"dtype={as_dtype(dtype)}")
    if "stable" in signature.parameters:  # as lanefuse's sorts all are
        options.pop("kind", None)
    _check_options(ours, options)
    result = _cast(ours(*(_cast(x, dtype) for x in operands), **options), dtype)
    if out is None:
        return result
    if out.dtype != result.dtype or out.shape != result.shape:
        raise Unsupported("an out= of another dtype or shape than its result")
    return _stored(out, result)


def copyto(dst: Any, src: Any, casting: Any = "same_kind", where: Any = True) -> None:
    with error_context("np.copyto"):
        _store(dst, src, casting, where)


def _stored(out: Any, result: Any, where: Any = True) -> Any:
    with error_context("out"):
        _store(out, result, "same_kind", where)
    return out


def _store(dst: Any, src: Any, casting: Any, where: Any) -> None:
    src = as_operand(src, [dst], is_weak=True)
    if follows_numpy(arrays_in((dst, src))):
        kind = type_of(src)
        given = np.result_type(dst.dtype, kind()) if isinstance(kind, type) else kind
        if not np.can_cast(given, dst.dtype, casting):
            raise TypeError(f"cannot cast {given} to {dst.dtype} by {casting!r}")
    if where is True:
        functions.store(dst, src)
    else:
        _store_where(dst, src, where)


@FusedBuiltin
def _store_where(dst: Tensor, src: Any, where: Any) -> None:
    if not isinstance(src, Tensor):
        src = creation.full((), src, dst.dtype, dst.device)
    mask = as_operand(where, [dst])
    if not isinstance(mask, Tensor) or mask.dtype is not bool_:
        raise TypeError("where= takes an array of bools")
    store_where(recording(), dst, broadcast_to(mask, dst.shape), src)


def _single(out: Any) -> Any:
    (array,) = out if type(out) is tuple else [out]
    return array


def _cast(operand: Any, dtype: Any) -> Any:
    if dtype is None or not hasattr(operand, "dtype") or operand.dtype == dtype:
        return operand
    return operand.astype(dtype)


def _check_options(ours: Callee, options: Mapping[str, Any]) -> None:
    if options and (unknown := options.keys() - _signature(ours).parameters.keys()):
        raise Unsupported(f"{min(unknown)}=")


def _bound(
    function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[list[Any], dict[str, Any]]:
    """The operands, and the options that are not at NumPy's defaults, but for the axis."""
    signature = _signature(function)
    given, peers = signature.bind(*args, **kwargs).arguments, arrays_in((args, kwargs))
    operands: list[Any] = []
    options: dict[str, Any] = {}
    for name, parameter in signature.parameters.items():
        value = given.get(name, default := parameter.default)
        is_weak = name in _WEAK or function is np.concatenate
        if name in _SEQUENCES and isinstance(value, list | tuple):
            value = [as_operand(item, peers, is_weak) for item in value]
        elif name in _ARRAYS and name in given:
            value = as_operand(value, peers, is_weak)
        if name not in given and name != "axis":
            continue
        if parameter.kind is parameter.VAR_POSITIONAL:
            operands += value
        elif parameter.kind is parameter.VAR_KEYWORD:
            options |= value
        elif name == "axis":
            options[name] = value
        elif default is parameter.empty or parameter.kind is parameter.POSITIONAL_ONLY:
            operands.append(value)
        elif value is not default and not (type(value) is str and value == default):
            options[name] = value
    return operands, options


@functools.lru_cache(MAX_REMEMBERED)
def _signature(function: Any) -> inspect.Signature:
    if isinstance(getattr(function, "__self__", None), np.ufunc):
        return inspect.signature(lambda a, axis=0, dtype=None, out=None, **_: None)
    return inspect.signature(_WRITTEN_IN_C.get(function, function))
