"""From one of NumPy's functions, and its arguments, to lanefuse's."""

import functools
import inspect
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
from ...core.blame import blaming
from ...core.layout import MAX_REMEMBERED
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
from .composites import Unsupported, average, hstack, outer, pad, select, trace, vstack

_Callee = Callable[..., Any]

_VIEWING = np.transpose, np.swapaxes, np.split, np.array_split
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
        ranges.tril,
        ranges.triu,
        ranges.meshgrid,
        creation.astype,
    ),
    *(average, hstack, outer, pad, select, trace, vstack),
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
    for at, each in enumerate(operands):
        if (
            is_ufunc
            and isinstance(each, list | tuple)
            or dtype
            and interop.is_array(each)
        ):
            operands[at] = creation.asarray(each, dtype)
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
    if is_plain or not (signature := _signature(function)):
        return list(args), {
            name: it for name, it in kwargs.items() if it is not None or name == "axis"
        }
    operands: list[Any] = []
    named: dict[str, Any] = {}
    given = signature.bind(*args, **kwargs).arguments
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


@functools.lru_cache(MAX_REMEMBERED)
def _signature(function: _Callee) -> inspect.Signature | None:
    with suppress(ValueError):  # older NumPy gives none for a function in C
        return inspect.signature(function)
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
    return creation.full(
        a.shape if shape is None else shape, fill_value, dtype or a.dtype, a.device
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
        np.size: lambda a, axis=None: a.size if axis is None else a.shape[axis],
    }
    table: dict[Any, _Callee] = {
        it: functools.partial(_adapted, it, ours[it], {}) for it in ours
    }
    return table | {
        each: functools.partial(viewing.restrided, each) for each in _VIEWING
    }
