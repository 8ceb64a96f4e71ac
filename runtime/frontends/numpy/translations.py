"""From one of NumPy's functions, and its arguments, to lanefuse's."""

import functools
import inspect
import math
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from lanefuse.generated import functions
from lanefuse.generated.model import Op
from lanefuse.generated.packages import ALIASES, Alias

from ...arrays import interop
from ...arrays.tensor import Tensor, is_basic
from ...core import nesting
from ...core.blame import blaming
from ...core.dtypes import as_dtype, bool_, complex128, float64
from ...core.layout import MAX_REMEMBERED, as_axes
from .. import (
    blocks,
    composites,
    creation,
    movement,
    products,
    ranges,
    selecting,
    sorting,
    viewing,
)
from .composites import (
    Unsupported,
    average,
    hstack,
    outer,
    pad,
    select,
    trace,
    tril,
    triu,
    vstack,
)

_Callee = Callable[..., Any]

_VIEWING = np.transpose, np.swapaxes, np.split, np.array_split
# NumPy's names for a parameter that takes an array, and for one that takes several.
_ARRAY = {
    "a", "a_max", "a_min", "append", "args", "arr", "b", "condition", "element", "fill_value",
    "max", "min", "operands", "prepend", "src", "test_elements", "v", "weights", "x", "xi", "y",
}  # fmt: skip
_ARRAYS = {"arrays", "choicelist", "condlist", "tup"}
# Older NumPy gives these no signature, which tells where a list may stand for an array.
_WRITTEN_IN_C: dict[Any, _Callee] = {
    np.concatenate: lambda arrays, /, axis=0, out=None, **options: None,
    np.copyto: lambda dst, src, casting="same_kind", where=True: None,
    np.dot: lambda a, b, out=None: None,
    np.where: lambda condition, x=None, y=None, /: None,
}
# These mean the same in NumPy, under the same name.
_SAME: tuple[_Callee, ...] = (
    *(
        getattr(viewing, name)
        for name in viewing.__all__
        if name not in ("broadcast_shapes", "permute_dims")
    ),
    *(getattr(each, name) for each in (movement, products) for name in each.__all__),
    *(
        sorting.sort,
        sorting.argsort,
        sorting.searchsorted,
        sorting.isin,
        composites.nextafter,
    ),
    *(
        selecting.take_along_axis,
        ranges.meshgrid,
        creation.astype,
    ),
    *(average, hstack, outer, pad, select, trace, tril, triu, vstack),
    *[blocks.matvec] * hasattr(np, "matvec"),  # from NumPy 2.2
)


def name_of(function: Any) -> str:
    """Such as numpy.add.reduce. A ufunc may not know its module."""
    name = str(function.__name__)
    if owner := getattr(function, "__self__", None):
        return f"{name_of(owner)}.{name}"
    if not isinstance(function, np.ufunc):
        return f"{function.__module__}.{name}"
    for library, module in ("numpy", "numpy"), ("scipy", "scipy.special"):
        if getattr(sys.modules.get(module), name, None) is function:
            return f"{library}.{name}"
    return name


def alias_of(function: Any) -> Alias | None:
    library, _, rest = name_of(function).partition(".")
    return ALIASES.get((library, rest))


def translation_of(function: Any) -> _Callee | None:
    if alias := alias_of(function):
        op, ours = alias
        return functools.partial(_adapted, function, ours, op.keywords)
    if function.__name__ == "at" and (alias := alias_of(function.__self__)):
        return functools.partial(_at, alias[0])
    return _others().get(function)


def _adapted(
    theirs: Any,
    ours: _Callee,
    keywords: Mapping[str, str],
    /,
    *args: Any,
    **kwargs: Any,
) -> Any:
    """What NumPy requires goes by position, and all else by name."""
    operands, named = _bound(theirs, args, kwargs)
    named = {keywords.get(name, name): value for name, value in named.items()}
    out, signature = named.pop("out", None), _signature(ours)
    assert signature
    dtype = None if "dtype" in signature.parameters else named.pop("dtype", None)
    if "stable" in signature.parameters:  # as lanefuse's sorts all are
        named.pop("kind", None)
    if unknown := named.keys() - signature.parameters.keys():
        raise Unsupported(f"{min(unknown)}=")
    is_ufunc = isinstance(theirs, np.ufunc)
    # A predicate's dtype is only its result's.
    if dtype and not (is_ufunc and as_dtype(dtype) is bool_):
        operands = [
            creation.asarray(operand, dtype) if interop.is_array(operand) else operand
            for operand in operands
        ]
    if not is_ufunc:
        try:
            signature.bind(*operands, **named)
        except TypeError:
            raise Unsupported(f"{len(operands)} argument(s)") from None
    result = ours(*operands, **named)
    if dtype and not is_ufunc:
        result = creation.asarray(result, dtype)
    with blaming("out"):
        return (
            result
            if out is None
            else functions.store(out[0] if type(out) is tuple else out, result)
        )


def _bound(
    function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[list[Any], dict[str, Any]]:
    """Less the options that are left at NumPy's defaults, but for the axis."""
    if isinstance(getattr(function, "__self__", None), np.ufunc):
        kwargs = {"axis": 0} | kwargs
    is_plain = isinstance(getattr(function, "__self__", function), np.ufunc)
    converted = functools.partial(_from_list, (args, kwargs))
    if isinstance(function, np.ufunc):
        args = (*map(converted, args),)
    if is_plain or not (signature := _signature(function)):
        return list(args), {
            name: it for name, it in kwargs.items() if it is not None or name == "axis"
        }
    operands: list[Any] = []
    named: dict[str, Any] = {}
    given = signature.bind(*args, **kwargs).arguments
    for name, value in given.items():
        is_variadic = (
            signature.parameters[name].kind is inspect.Parameter.VAR_POSITIONAL
        )
        if name in _ARRAYS or name in _ARRAY and is_variadic:
            given[name] = (
                [*map(converted, value)] if type(value) in (list, tuple) else value
            )
        elif name in _ARRAY:
            given[name] = converted(value)
    for name, each in signature.parameters.items():
        value = given.get(name, each.default)
        if each.kind is each.VAR_POSITIONAL:
            operands += given.get(name, ())
        elif each.kind is each.VAR_KEYWORD:
            named |= given.get(name, {})
        elif name == "axis":
            named[name] = value
        elif name in given and (
            each.default is each.empty or each.kind is each.POSITIONAL_ONLY
        ):
            operands.append(value)
        elif value is not each.default and not (
            type(value) is str and value == each.default
        ):
            named[name] = value
    return operands, named


def _from_list(arguments: object, value: Any) -> Any:
    """A sequence of numbers as a tensor, on the call's device and as precise as its arrays."""
    if not isinstance(value, list | tuple | range):
        return value
    if any(type(leaf) is Tensor for leaf in nesting.leaves(value)):
        raise Unsupported("a list of tensors for one array")
    arrays = [
        *map(interop.as_tensor, filter(interop.is_array, nesting.leaves(arguments)))
    ]
    is_wide = any(array.dtype in (float64, complex128) for array in arrays)
    device = arrays[0].device if arrays else None
    return creation.asarray(value, np.asarray(value).dtype if is_wide else None, device)


@functools.lru_cache(MAX_REMEMBERED)
def _signature(function: _Callee) -> inspect.Signature | None:
    with suppress(ValueError):
        return inspect.signature(_WRITTEN_IN_C.get(function, function))
    return None


def _at(op: Op, table: Any, key: Any, value: Any = None) -> None:
    table, key = interop.as_tensor(table), key if type(key) is tuple else (key,)
    # A complex number is scattered part by part, which suits only these two.
    is_linear = table.dtype.kind != "complex" or op.name in ("add", "subtract")
    if (
        len(op.parameters) != 2
        or op.result
        or not (is_linear and table.dtype.kind in op.accepts)
    ):
        raise Unsupported(f"{table.dtype} elements")
    if is_basic(key):
        raise Unsupported("no array of indices")
    with blaming(f"np.{op.name}.at"):
        selecting.set_items(table, key, value, op)


def _take(a: Any, indices: Any, axis: int | None = None) -> Any:
    return selecting.take(a.reshape(-1) if axis is None else a, indices, axis)


def _full_like(
    a: Tensor, fill_value: Any, dtype: Any = None, shape: Any = None
) -> Tensor:
    shape, dtype = a.shape if shape is None else shape, dtype or a.dtype
    if interop.is_array(fill_value):
        filling = creation.asarray(fill_value, dtype, a.device)
        return viewing.broadcast_to(filling, shape).clone()
    return creation.full(shape, fill_value, dtype, a.device)


def _size(a: Tensor, axis: Any = None) -> int:
    return (
        a.size
        if axis is None
        else math.prod(a.shape[at] for at in as_axes(axis, a.shape))
    )


def _copy_to(dst: Any, src: Any) -> None:
    with blaming("np.copyto"):
        functions.store(dst, src)


@functools.cache
def _others() -> dict[Any, _Callee]:
    ours: dict[Any, _Callee] = {getattr(np, each.__name__): each for each in _SAME}
    ours |= {
        np.take: _take,
        np.full_like: _full_like,
        np.zeros_like: functools.partial(_full_like, fill_value=0),
        np.empty_like: functools.partial(_full_like, fill_value=0),
        np.ones_like: functools.partial(_full_like, fill_value=1),
        np.copy: Tensor.clone,
        np.copyto: _copy_to,
        np.ravel: lambda a: a.reshape(-1),
        np.real: lambda val: val.real,
        np.imag: lambda val: val.imag,
        np.shape: lambda a: a.shape,
        np.ndim: lambda a: a.ndim,
        np.size: _size,
    }
    table: dict[Any, _Callee] = {
        it: functools.partial(_adapted, it, ours[it], {}) for it in ours
    }
    return table | {
        each: functools.partial(viewing.restrided, each) for each in _VIEWING
    }
