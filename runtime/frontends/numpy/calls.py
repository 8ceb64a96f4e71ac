"""NumPy's functions, called on tensors.

A function that has an op of its name runs or records that op. Any other runs in NumPy,
which it cannot do on a traced value.
"""

import functools
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided

from lanefuse.generated import functions
from lanefuse.generated.ops import OPS

from ...arrays import interop
from ...arrays.pending import TraceError
from ...arrays.tensor import Tensor, layout_of, parts_of, relaid
from ...core import nesting
from ...core.blame import blaming
from .. import creation, movement

# Where a name differs from the array API standard's, SciPy's included.
_SYNONYMS = {
    "amax": "max",
    "amin": "min",
    "around": "round",
    "rint": "round",
    "fabs": "abs",
    "expit": "sigmoid",
}
_VIEWING = "transpose matrix_transpose swapaxes moveaxis expand_dims squeeze flip split array_split unstack"
_DESCRIBING = "shape ndim size"


class _Unsupported(Exception):
    """Of an argument, which it names."""


def call(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    name = function.__name__
    if owner := getattr(function, "__self__", None):
        name = f"{owner.__name__}.{name}"
    module = getattr(function, "__module__", None) or "numpy"
    what = f"{module.replace('numpy', 'np')}.{name}"
    if translation := _translations().get(function) or _of_another_library(function):
        try:
            return translation(*args, **kwargs)
        except _Unsupported as argument:
            what += f" with {argument}"
    try:
        with blaming(what):
            tensors = [
                it for it in nesting.leaves((args, kwargs)) if type(it) is Tensor
            ]
            arrays: dict[int, object] = {id(each): np.asarray(each) for each in tensors}
    except TraceError:
        raise TypeError(
            f"{what} cannot be fused. Call it outside the fused function, or write it with lanefuse's ops"
        ) from None
    args, kwargs = nesting.map_leaves((args, kwargs), lambda it: arrays.get(id(it), it))
    apart = (it for it in tensors if type(parts_of(it)[0]) is not np.ndarray)
    with _written_back([(it, arrays[id(it)]) for it in apart]):
        return function(*args, **kwargs)


@contextmanager
def _written_back(copies: list[tuple[Tensor, Any]]) -> Iterator[None]:
    """What NumPy writes must reach a tensor on a GPU, and torch must hear of it."""
    before = [array.tobytes() for _, array in copies]
    yield
    for (tensor, array), old in zip(copies, before, strict=True):
        if array.tobytes() != old:
            tensor[...] = creation.asarray(array, device=tensor.device)


def take(a: Any, indices: Any, axis: int | None = None, **others: Any) -> Any:
    _refuse(others)
    return movement.take(a.reshape(-1) if axis is None else a, indices, axis)


def _into(out: Any, result: Any) -> Any:
    with blaming("out"):
        return result if out is None else functions.store(out, result)


def _refuse(arguments: dict[str, Any]) -> None:
    for name, value in arguments.items():
        if value is not None:
            raise _Unsupported(f"{name}=")


def _by_name(function: Any, translation: Callable[..., Any]) -> Callable[..., Any]:
    """Takes the arguments as NumPy's function does, and passes all but the first by name."""
    signature = inspect.signature(function)

    def bound(*args: Any, **kwargs: Any) -> Any:
        (_, first), *others = signature.bind(*args, **kwargs).arguments.items()
        named = dict(others)
        out = named.pop("out", None)
        result = translation(first, **named.pop("kwargs", {}), **named)
        return _into(out, result)

    return bound


def _ufunc(
    function: Any, *operands: Any, out: Any = None, dtype: Any = None, **others: Any
) -> Any:
    _refuse(others)

    def converted(each: Any) -> Any:
        needs = isinstance(each, list | tuple) or dtype and interop.is_array(each)
        return creation.asarray(each, dtype) if needs else each

    given = map(converted, operands)
    return _into(out and out[0], function(*given))


def _reduction(
    name: str,
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    keepdims: bool = False,
    **others: Any,
) -> Any:
    op = OPS[name]
    if "ddof" in others:
        others["correction"] = others.pop("ddof")
    names = others.keys() & {each.name for each in op.parameters[1:]}
    scalars = {each: others.pop(each) for each in names}
    _refuse(others)
    given = creation.asarray(a, dtype)
    result = getattr(functions, name)(given, axis, keepdims=keepdims, **scalars)
    return creation.asarray(result, dtype)


def _view(function: Any, tensor: Tensor, *args: Any, **kwargs: Any) -> Any:
    """NumPy works out the strides, on an array that stands for the tensor."""
    layout = layout_of(tensor)
    if tensor.dtype.kind == "block" and function.__name__ not in _DESCRIBING:
        raise _Unsupported(tensor.dtype.name)

    def as_tensor(array: Any) -> Any:
        if not isinstance(array, np.ndarray):
            return array
        laid = layout._replace(shape=array.shape, strides=array.strides)
        return relaid(tensor, laid, array.ctypes.data - stand_in.ctypes.data)

    if (
        function is np.flip
        and not tensor.ndim
        or function is np.unstack
        and tensor.ndim < 2
    ):
        raise _Unsupported("0-d results")  # which NumPy would read
    # Its elements have no bytes, so nothing can read through its strides.
    stand_in = as_strided(np.empty(1, []), tensor.shape, layout.strides)
    return nesting.map_leaves(function(stand_in, *args, **kwargs), as_tensor)


def _like(
    fill: Any, a: Tensor, dtype: Any = None, shape: Any = None, **others: Any
) -> Any:
    fill = others.pop("fill_value", fill)
    _refuse(others)
    shape = a.shape if shape is None else shape
    return creation.full(shape, fill, dtype or a.dtype, a.device)


def _clip(
    a: Any,
    a_min: Any = None,
    a_max: Any = None,
    min: Any = None,
    max: Any = None,
    **others: Any,
) -> Any:
    _refuse(others)
    low = min if a_min is None else a_min
    return functions.clamp(a, low, max if a_max is None else a_max)


def _round(a: Any, decimals: int = 0) -> Any:
    _refuse({"decimals": decimals or None})
    return functions.round(a)


def _where(condition: Any, *choices: Any) -> Any:
    if not choices:
        raise _Unsupported("one argument")
    return functions.where(condition, *choices)


def _copy_to(dst: Any, src: Any) -> Any:
    with blaming("np.copyto"):
        return functions.store(dst, src)


def _plainly(function: Callable[..., Any], *names: str) -> Callable[..., Any]:
    """Takes only these further arguments, in order or by name."""

    def plain(first: Any, *args: Any, **kwargs: Any) -> Any:
        _refuse({name: kwargs.pop(name) for name in kwargs.keys() - {*names}})
        if len(args) > len(names):
            raise _Unsupported(f"{len(args) + 1} arguments")
        return function(first, *args, **kwargs)

    return plain


def _of_another_library(function: Any) -> Callable[..., Any] | None:
    name = _SYNONYMS.get(function.__name__, function.__name__)
    is_known = isinstance(function, np.ufunc) and name in functions.__all__
    return functools.partial(_ufunc, getattr(functions, name)) if is_known else None


@functools.cache
def _translations() -> dict[Any, Callable[..., Any]]:
    table: dict[Any, Callable[..., Any]] = {}
    names = {name: name for name in functions.__all__} | _SYNONYMS
    for theirs, ours in (names).items():
        function = getattr(np, theirs, None)
        if isinstance(function, np.ufunc):
            table[function] = functools.partial(_ufunc, getattr(functions, ours))
        elif function and OPS[ours].per_row:
            table[function] = _by_name(function, functools.partial(_reduction, ours))
    for name in f"{_VIEWING} {_DESCRIBING}".split():
        table[getattr(np, name)] = functools.partial(_view, getattr(np, name))
    for function, fill in ((np.zeros_like, 0), (np.ones_like, 1), (np.full_like, 0)):
        table[function] = _by_name(function, functools.partial(_like, fill))
    by_name: dict[Any, Callable[..., Any]]
    by_name = {np.clip: _clip, np.round: _round, np.around: _round, np.take: take}
    for function, translation in by_name.items():
        table[function] = _by_name(function, translation)
    return table | {
        np.where: _where,
        np.empty_like: table[np.zeros_like],
        np.copy: _plainly(Tensor.clone),
        np.astype: Tensor.astype,
        np.ravel: _plainly(lambda a: a.reshape(-1)),
        np.copyto: _plainly(_copy_to, "src"),
        np.reshape: _plainly(movement.reshape, "shape"),
        np.broadcast_to: _plainly(movement.broadcast_to, "shape"),
        np.concatenate: _plainly(movement.concat, "axis"),
        np.stack: _plainly(movement.stack, "axis"),
    }
