"""Fuses `x[m] = f(x[m], y[m])` as a masked store of `f(x, y)`, which moves no element."""

import operator
from collections.abc import Hashable
from typing import Any

import numpy as np

from lanefuse.generated import functions

from ....arrays.tensor import Tensor, parts_of
from ....core import nesting
from ....core.symbols import Symbol
from ....watching.following import Args
from ..translations import Rule
from . import costs, ufuncs, writes
from .operations import (
    ArrayRecorder,
    Handler,
    Masked,
    Unsized,
    dtype_of,
    is_array,
    is_number,
)


def call(
    handler: Handler, function: Any, trace: ArrayRecorder, args: Any, kwargs: Any
) -> Any:
    """Records any call that has a handler, whether or not its operands are masked."""
    is_selection = function is operator.getitem and _is_mask_of(trace, *args)
    if is_selection and trace.positions_in(args[1]) is None:
        return _selected(trace, *args)
    if any(id(leaf) in trace.masked for leaf in nesting.leaves((args, kwargs))):
        if kwargs:
            raise Unsized
        return _lifted(handler, function, trace, args)
    key = _is_elementwise(function, args) and not kwargs and _key(trace, function, args)
    writes_before, made = trace.writes, handler(trace, *args, **kwargs)
    if key and trace.writes == writes_before:
        trace.keys[trace.hold(made)] = writes_before, key
    return made


def _selected(trace: ArrayRecorder, owner: Tensor, mask: Tensor) -> Tensor:
    whole, key = owner.clone(), _key_of(trace, mask)
    trace.masked[trace.hold(whole)] = Masked(mask.clone(), key, trace.position)
    trace.count("ufunc")
    trace.gain += costs.of_masking(whole.size)
    return whole


def _lifted(handler: Handler, function: Any, trace: ArrayRecorder, args: Any) -> Any:
    """Records a call of masked operands on their whole arrays, if that comes to the same."""
    masked = [trace.masked[id(arg)] for arg in args if id(arg) in trace.masked]
    if len({selection.key for selection in masked}) != 1:
        raise Unsized
    mask, key, _ = selection = min(masked, key=operator.attrgetter("position"))
    if function is operator.setitem and id(args[2]) in trace.masked:
        owner, given, value = args
        if _is_mask_of(trace, owner, given) and _key_of(trace, given) == key:
            trace.gain += costs.of_masking(owner.size)
            return writes.assign(trace, owner, owner, value, mask)
    if function in _REDUCTIONS and len(args) == 1 and dtype_of(args[0]).kind == "f":
        return trace.record(_REDUCTIONS[function], args[0], mask)
    are_alike = all(id(arg) in trace.masked or is_number(arg) for arg in args)
    if not (are_alike and _is_elementwise(function, args)):
        raise Unsized
    trace.masked[trace.hold(made := handler(trace, *args))] = selection
    return made


def _is_mask_of(trace: ArrayRecorder, owner: Any, key: Any) -> bool:
    if not all(is_array(x) and id(x) not in trace.masked for x in (owner, key)):
        return False
    return dtype_of(key).kind == "b" and bool(key.ndim) and key.shape == owner.shape


def _is_elementwise(function: Any, args: Args) -> bool:
    if type(function) is np.ufunc:
        return len(args) == function.nin and not function.signature
    return function in ufuncs.OPERATORS


def _key(trace: ArrayRecorder, function: Any, args: Args) -> Hashable:
    return function, *(_key_of(trace, arg) for arg in args)


def _key_of(trace: ArrayRecorder, value: Any) -> Hashable:
    """A key that two values share only if they are equal. It holds until the next write."""
    if type(value) is Symbol:
        return value.number
    if type(value) is not Tensor:
        return (type(value), repr(value)) if is_number(value) else object()
    if (known := trace.keys.get(id(value))) and known[0] == trace.writes:  # type: ignore[index]
        return known
    memory, (shape, strides, dtype, _), offset = parts_of(value)
    trace.hold(value)
    place = (_key_of(trace, number) for number in (offset, *shape, *strides))
    return trace.writes, id(memory), dtype, *place


def _sum(x: Tensor, mask: Tensor) -> Any:
    return functions.sum(functions.where(mask, x, 0))


def _mean(x: Tensor, mask: Tensor) -> Any:
    return (_sum(x, mask) / functions.sum(mask)).astype(x.dtype)


_REDUCTIONS = {
    function: Rule(lambda x, _: x.sum(), on_tensors, "reduction")
    for name, on_tensors in (("sum", _sum), ("mean", _mean))
    for function in (getattr(np, name), getattr(np.ndarray, name))
}
