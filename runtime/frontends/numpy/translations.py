"""The table of NumPy's functions and methods, and their translations to tensors.

`fuse`, `grad` and `jit` all go by it. The specs' aliases supply most of it.
"""

import functools
import operator
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodDescriptorType
from typing import Any, Literal

import numpy as np

from lanefuse.generated import functions, link
from lanefuse.generated.model import Op
from lanefuse.generated.packages import ALIASES, Alias

from ...arrays.interop import arrays_in
from ...arrays.tensor import Tensor
from ...core.layout import MAX_REMEMBERED
from .. import blocks, movement, products, ranges, selecting, sorting, viewing
from . import arguments, composites
from .arguments import Callee, call_function, call_ufunc

Category = Literal[
    "ufunc",
    "outer",  # of a ufunc
    "choice",  # of one operand or another, for each element
    "elementwise",  # of its first argument
    "reduction",  # or scan
    "stencil",
    "copy",  # of some arrays' elements, to new places
    "scatter",  # a ufunc's `at`
    "conversion",
    "fill",
    "view",
    "reshape",  # a view, if the order in memory allows one
    "composite",  # NumPy writes it in Python, from the others
    "other",
]

# The type of NumPy's functions that other arrays can override.
DISPATCHER = type(np.sum)
_CALLABLES = {
    np.ufunc, DISPATCHER, BuiltinFunctionType, FunctionType, MethodDescriptorType, type,
    operator.attrgetter,
}  # fmt: skip


@dataclass(frozen=True, eq=False)
class Rule:
    """One of NumPy's functions, and what does the same to tensors, from the same arguments."""

    function: Callee
    on_tensors: Callee
    category: Category = "other"
    op: Op | None = None  # the one that names it as an alias


def translation_of(function: Any) -> Rule | None:
    """The rule for any callable, if it has one. The alias of a user's op comes first."""
    if not is_hashable(function):
        return None
    owner = function.__self__ if type(function) is BuiltinFunctionType else None
    is_method = type(owner) is np.ufunc
    rule = TABLE.get(function)
    is_scipys = type(function) is FunctionType and _is_special(function)
    if not (is_method or is_scipys or type(function) in (np.ufunc, DISPATCHER)):
        return rule
    alias = _alias_of(function)
    if alias and not (rule and alias[0].package == functions.__package__):
        return _aliased(function, *alias)
    if is_method and (ufunc := translation_of(owner)):
        if function.__name__ == "outer" and ufunc.category == "ufunc":
            return Rule(function, partial(composites.outer, ufunc.function), "outer")
        if function.__name__ == "at" and ufunc.op:
            return Rule(function, partial(composites.at, ufunc.op), "scatter")
    return rule


def rule_of(function: Any) -> Rule:
    """The rule for a function that is known to have one."""
    rule = translation_of(function)
    assert rule
    return rule


def is_hashable(function: Any) -> bool:
    """Whether a callable can be looked up in a table without running any of the user's code."""
    return type(function) in _CALLABLES


def name_of(function: Any) -> str:
    """A function's full name, such as numpy.add.reduce. A ufunc may not know its module."""
    name = str(function.__name__)
    if type(function) is MethodDescriptorType:
        return str(function.__qualname__)
    if isinstance(owner := getattr(function, "__self__", None), np.ufunc):
        return f"{name_of(owner)}.{name}"
    if not isinstance(function, np.ufunc) and not _is_special(function):
        return f"{function.__module__}.{name}"
    for library, module in ("numpy", "numpy"), ("scipy", "scipy.special"):
        if getattr(sys.modules.get(module), name, None) is function:
            return f"{library}.{name}"
    return name


def _is_special(function: Any) -> bool:
    return (
        getattr(sys.modules.get("scipy.special"), function.__name__, None) is function
    )


def _alias_of(function: Any) -> Alias | None:
    library, _, rest = name_of(function).partition(".")
    return ALIASES.get((library, rest))


@functools.lru_cache(MAX_REMEMBERED)
def _aliased(function: Any, op: Op, ours: Callee) -> Rule:
    category: Category = "elementwise" if op.is_plain else "other"
    if op.reduces:
        category = "reduction"
    elif op.is_plain and type(function) is np.ufunc:
        category = "ufunc"
    elif op.is_plain and op.parameters[0].is_condition:
        category = "choice"
    if "numpy" in op.formulas:
        variant = replace(op, formulas={**op.formulas, "complex": op.formulas["numpy"]})
        ours = partial(_by_numpys_formula, function, variant, ours)
    return _bound(function, ours, category, op)


def _by_numpys_formula(function: Any, variant: Op, ours: Callee, *operands: Any) -> Any:
    """Calls an op, whose complex arithmetic follows NumPy at the edges of the range too."""
    arrays: list[Any] = arrays_in(operands)
    if not arguments.follows_numpy(arrays) or arrays[0].dtype.category != "complex":
        return ours(*operands)
    made: Any = link.apply(variant, operands, (), None)
    with np.errstate(all="ignore"):
        at_zero = 0 if operands[1:] else complex(function(0j))
    # Versions of NumPy differ at a pole.
    return (
        made if np.isfinite(at_zero) else functions.where(arrays[0] == 0, at_zero, made)
    )


def _bound(
    function: Any, ours: Callee, category: Category, op: Op | None = None
) -> Rule:
    """The rule for a translation that has a signature of its own."""
    if type(function) is np.ufunc:
        return Rule(function, partial(call_ufunc, function, ours), category, op)
    alias = _alias_of(function)
    renamed = alias[0].keywords if alias else {}
    return Rule(function, partial(call_function, function, ours, renamed), category, op)


def _like(value: int) -> Callee:
    full_like = composites.full_like
    return lambda a, dtype=None, shape=None: full_like(a, value, dtype, shape)


def _filled(value: int) -> Callee:
    return lambda shape, dtype=float: composites.full(shape, value, dtype or float)


def _asarray(order: str, ndmin: int = 0) -> Callee:
    return partial(composites.array, order=order, copy=None, ndmin=ndmin)


# fmt: off
# These translations are given their arguments as tensors, and only the options that were set.
_FUNCTIONS: dict[Category, dict[Any, Callee]] = {
    "choice": {np.clip: composites.clip, np.select: composites.select},
    "elementwise": {np.round: composites.round, np.around: composites.round},
    "reduction": {np.linalg.norm: composites.norm},
    "stencil": {np.diff: composites.diff, np.pad: composites.pad, np.roll: movement.roll},
    "copy": {
        np.concatenate: movement.concat, np.stack: movement.stack,
        np.hstack: composites.hstack, np.vstack: composites.vstack,
        np.repeat: movement.repeat, np.tile: movement.tile,
        np.tril: partial(composites.triangle, ranges.tril),
        np.triu: partial(composites.triangle, ranges.triu),
    },
    "fill": {
        np.empty_like: _like(0), np.zeros_like: _like(0), np.ones_like: _like(1),
        np.full_like: composites.full_like,
    },
    "view": {
        np.broadcast_to: viewing.broadcast_to, np.expand_dims: viewing.expand_dims,
        np.flip: viewing.flip, np.matrix_transpose: viewing.matrix_transpose,
        np.moveaxis: viewing.moveaxis, np.imag: lambda val: val.imag,
        np.real: lambda val: val.real if val.dtype.category == "complex" else val,
    },
    "reshape": {np.reshape: composites.reshape},
    "composite": {
        np.average: composites.average, np.outer: lambda a, b: a.reshape(-1, 1) * b.reshape(-1),
    },
    "other": {
        np.broadcast_arrays: viewing.broadcast_arrays, np.meshgrid: ranges.meshgrid,
        np.squeeze: viewing.squeeze, np.unstack: viewing.unstack,
        np.take: composites.take, np.take_along_axis: selecting.take_along_axis,
        np.argsort: sorting.argsort, np.isin: sorting.isin,
        np.searchsorted: sorting.searchsorted, np.sort: sorting.sort,
        np.dot: products.dot, np.einsum: composites.einsum, np.tensordot: products.tensordot,
        np.trace: composites.trace, np.diag: composites.diag, np.cross: composites.cross,
        np.diagonal: composites.diagonal, np.fill_diagonal: composites.fill_diagonal,
        np.inner: composites.inner, np.vdot: composites.vdot,
        np.convolve: composites.convolve, np.interp: composites.interp,
        np.ndim: lambda a: a.ndim, np.shape: lambda a: a.shape, np.size: composites.size,
        **({np.matvec: blocks.matvec} if hasattr(np, "matvec") else {}),  # from NumPy 2.2
    },
}
# These take NumPy's arguments as they come.
_VERBATIM: dict[Category, dict[Any, Callee]] = {
    "elementwise": dict.fromkeys(
        [np.ndarray.conj, np.ndarray.conjugate],
        lambda a: functions.conj(a) if a.dtype.category == "complex" else a,
    ),
    "copy": {np.ndarray.flatten: lambda a: a.clone().reshape(-1)},
    "conversion": {
        np.array: composites.array, np.asarray: _asarray("K"), np.asanyarray: _asarray("K"),
        np.ascontiguousarray: _asarray("C", 1), np.asfortranarray: _asarray("F", 1),
        np.astype: composites.astype, np.copy: composites.copy,
        np.ndarray.copy: lambda a, order="C": composites.copy(a, order),
        **{
            scalar_type: partial(composites.scalar, scalar_type)
            for scalar_type in (np.dtype(code).type for code in "?bBhHiIlLqQefdFD")
        },
    },
    "fill": {
        np.empty: _filled(0), np.zeros: _filled(0), np.ones: _filled(1), np.full: composites.full,
    },
    "view": {
        np.ndarray.transpose: Tensor.transpose,
        **{view: partial(viewing.restrided, view) for view in (np.swapaxes, np.transpose)},
    },
    "reshape": {np.ravel: composites.ravel, np.ndarray.reshape: Tensor.reshape},
    "composite": {
        function: partial(composites.from_source, function)
        for function in (
            np.angle, np.atleast_1d, np.atleast_2d, np.fliplr, np.flipud, np.gradient, np.isclose,
            np.isneginf, np.isposinf, np.nan_to_num, np.polyval, np.trapezoid,
            np.append, np.atleast_3d, np.column_stack, np.dstack, np.hsplit, np.vsplit, np.rot90,
            np.ptp, np.linalg.multi_dot,
        )
    },
    "other": {
        np.copyto: arguments.copyto,
        np.ndarray.fill: lambda a, value: a.__setitem__(..., value),
        np.ndarray.sort: composites.sort,
        **{split: partial(viewing.restrided, split) for split in (np.split, np.array_split)},
        **{
            query: partial(composites.query, query)
            for query in (np.can_cast, np.iscomplexobj, np.isrealobj, np.isscalar, np.result_type)
        },
    },
}
# fmt: on


def _methods() -> Iterator[Rule]:
    """The rule for each other method of an array: that of NumPy's function of the same name."""
    for name, method in vars(np.ndarray).items():
        is_new = type(method) is MethodDescriptorType and method not in TABLE
        if is_new and (rule := translation_of(vars(np).get(name))):
            yield replace(rule, function=method)


TABLE: dict[Any, Rule] = {
    function: make(function, ours, category)
    for make, groups in ((_bound, _FUNCTIONS), (Rule, _VERBATIM))
    for category, group in groups.items()
    for function, ours in group.items()
}
TABLE |= {rule.function: rule for rule in _methods()}
