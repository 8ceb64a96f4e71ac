"""Arrays that are made inside the function. One that is only read never takes memory."""

import math
from typing import Any

import numpy as np

from ....arrays import interop
from ....arrays.tensor import Tensor
from ....backends.devices import CPU
from ....core.symbols import hint, specialised
from ... import creation, ranges
from ..translations import Rule
from . import writes
from .indexing import as_key
from .metadata import order_of, sample_shape
from .operations import (
    ArrayRecorder,
    Declined,
    check,
    check_filled,
    dtype_of,
    is_array,
    sample_of,
)

# So many zeros are left to NumPy if they outlive the trace, as it touches none of their pages.
_UNTOUCHED = 1 << 20


def filled(rule: Rule, trace: ArrayRecorder, /, *args: Any, **kwargs: Any) -> Tensor:
    """Records np.full, np.zeros_like or one of their kin."""
    if not args:
        raise Declined
    function, (first, *others) = rule.function, args
    if function.__name__.endswith("_like") and is_array(first):
        shape, small = first.shape, sample_of(first)
    else:
        shape = as_key(trace, tuple(first) if type(first) is list else first)
        if function.__name__.endswith("_like") or {x.__class__ for x in shape} != {int}:
            raise Declined("its shape is not plain integers")
        small = sample_shape(tuple(hint(size) if size > 1 else 1 for size in shape))
    has_tensor = Tensor in map(type, (*others, *kwargs.values()))
    if "shape" in kwargs or others[2:] or has_tensor:
        raise Declined
    check_filled(shape)
    check(sample := function(small, *map(specialised, others), **kwargs))
    made = trace.laid_out(creation.empty(shape, sample.dtype, CPU), order_of(sample))
    if function not in (np.empty, np.empty_like):
        made[...] = sample.flat[:1].item()
    if function is np.zeros and math.prod(map(hint, shape)) >= _UNTOUCHED:
        trace.zeros[trace.slot_of(made)] = trace.position
    trace.count(rule.category)
    return made


def arange(trace: ArrayRecorder, /, *args: Any) -> Tensor:
    if not args or args[3:] or {x.__class__ for x in args} - {int, float}:
        raise Declined
    start, stop, step = (*args, 1)[:3] if args[1:] else (0, *args, 1)
    if all(isinstance(bound, int) for bound in args):
        if max(abs(start), abs(stop)) >= 2**62:
            raise Declined
        return _vector(trace, ranges.arange(start, stop, step, device=CPU))
    # NumPy steps by the distance between its first two elements.
    second = float(start) + step
    made = _counted(math.ceil((stop - start) / step)) * (second - start) + start
    made[1:2] = second
    return _vector(trace, made)


def linspace(
    trace: ArrayRecorder, start: Any, stop: Any, /, num: Any = 50, endpoint: Any = True
) -> Tensor:
    is_plain = {start.__class__, stop.__class__} <= {int, float, np.float64}
    if (
        not is_plain
        or num.__class__ is not int
        or num < 2
        or type(endpoint) is not bool
    ):
        raise Declined
    if not (step := (float(stop) - float(start)) / (num - endpoint)):
        raise Declined("its step is zero")
    made = _counted(num) * step + float(start)
    if endpoint:
        made[-1] = float(stop)
    return _vector(trace, made)


def eye(trace: ArrayRecorder, size: Any, /) -> Tensor:
    if size.__class__ is not int or size < 1 or hint(size) ** 2 >= _UNTOUCHED:
        raise Declined
    made = trace.laid_out(ranges.eye(size, dtype=np.float64, device=CPU), [0, 1])
    trace.count("copy", is_quicker=False)
    return made


def meshgrid(trace: ArrayRecorder, /, *axes: Any, indexing: Any = "xy") -> Any:
    if not axes[1:] or not all(map(is_array, axes)):
        raise Declined
    grids = ranges.meshgrid(*axes, indexing=indexing)
    trace.count("stencil")
    return tuple(trace.laid_out(grid, [*range(grid.ndim)]) for grid in grids)


def conversion(rule: Rule, trace: ArrayRecorder, /, *args: Any, **kwargs: Any) -> Any:
    if kwargs.get("copy") is False and rule.function in (np.array, np.asarray):
        raise Declined
    source, others = args[0], (*args[1:], kwargs.get("dtype"), rule.function)
    named = (
        np.dtype(x)
        for x in others
        if isinstance(x, type | np.dtype) or type(x) is str and x not in "CFAK"
    )
    if (target := next(named, None)) is not None:
        # NumPy converts each item of a list as an assignment would.
        if type(source) is not Tensor and target.kind not in "fc":
            raise Declined
        if type(source) is Tensor and dtype_of(source).kind == "c" != target.kind:
            raise Declined("it drops imaginary parts")
    made = trace.record(rule, *args, **kwargs)
    if type(source) is Tensor:
        writes.check_conversion(source.dtype.numpy, made.dtype.numpy)
        if interop.is_scalar(source) and made.dtype.category == "int":
            writes.check_scalar(source.dtype.numpy, made.dtype.numpy)
    return made


def _counted(count: int) -> Any:
    return ranges.arange(0, count, dtype=np.float64, device=CPU)


def _vector(trace: ArrayRecorder, values: Tensor) -> Tensor:
    made = trace.laid_out(values, [0])
    trace.count("stencil", is_quicker=False)
    return made
