"""The handlers of NumPy's ufuncs, and of Python's operators, which call them."""

import functools
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np

from lanefuse.generated.ops import OPS

from ....arrays import interop
from ....arrays.foreign import NUMPY
from ....arrays.tensor import Tensor, layout_of
from ....backends.devices import CPU
from ....core import dtypes
from ....core.rules import numpy_alias
from ... import creation
from ..arguments import loop_types, type_of
from ..translations import TABLE, Rule, rule_of
from . import writes
from .metadata import ArrayMeta
from .operations import ArrayRecorder, Declined, Handler, dtype_of, is_array, is_number

# NumPy computes `a * 2 + b` in the memory of `a * 2`, if that has so many bytes.
_REUSED_BYTES = 256 << 10
# An integer that is a symbol too stays one through these.
_OF_INDICES: dict[np.ufunc, Any] = {
    np.add: operator.add, np.subtract: operator.sub, np.multiply: operator.mul,
    np.floor_divide: operator.floordiv, np.remainder: operator.mod, np.negative: operator.neg,
}  # fmt: skip


def elementwise(rule: Rule, trace: ArrayRecorder, /, *args: Any, **options: Any) -> Any:
    """Records the call on its operands, and then the write that `out` and `where` ask for."""
    count = getattr(rule.function, "nin", 3)  # that of np.clip's operands
    has_out = len(args) == count + 1 and "out" not in options
    out, where = options.pop("out", None), options.pop("where", True)
    if has_out and rule.category != "elementwise":
        args, out = args[:-1], args[-1]
    if len(args) > count or out is None and where is not True:
        raise Declined
    operands = [_as_operand(trace, arg) for arg in args]
    if rule.category == "ufunc":
        made = _ufunc(rule, trace, *operands, **options)
    else:
        made = trace.record(rule, *_with_a_tensor(operands), **options)
    if out is None:
        return made
    (out,) = out if type(out) is tuple else [out]
    return writes.write(trace, out, made, where)


def _ufunc(rule: Rule, trace: ArrayRecorder, /, *given: Any, **options: Any) -> Any:
    ufunc: Any = rule.function
    if options and (rule.op and rule.op.shortcuts or [*options] != ["dtype"]):
        raise Declined(f"{min(options)}= is not fused")
    if ufunc is np.power and _is_square(*given):
        return trace.record(rule_of(np.square), given[0])
    operands = _with_a_tensor(given)
    loop = loop_types(ufunc, [*map(type_of, operands)], options.get("dtype"))
    if rule.op and dtypes.from_numpy(loop[0]).category not in rule.op.accepts:
        raise Declined(f"it is not fused in {loop[0]}")
    is_scalar_power = ufunc is np.power and interop.is_scalar(operands[0])
    if is_scalar_power and type(operands[1]) is float:
        # Only an array's power of 0.5 is its square root, which differs at -inf.
        operands = operands[0], _as_tensor(operands[1], loop[1])
    made = trace.record(rule, *operands, **options)
    indices = [trace.integers.get(id(x), x) for x in given]
    is_index = ufunc in _OF_INDICES and made.dtype is dtypes.int64
    if is_index and all(isinstance(index, int) for index in indices):
        trace.integers[trace.hold(made)] = _OF_INDICES[ufunc](*indices)
    return made


def _with_a_tensor(operands: Sequence[Any]) -> Sequence[Any]:
    """Operands of which one is a tensor, so that symbols stay symbols. NumPy's scalars come first."""
    if Tensor in map(type, operands):
        return operands
    strong = (at for at, x in enumerate(operands) if isinstance(x, np.generic))
    made = [*operands]
    first = next(strong, 0)
    made[first] = _as_tensor(made[first])
    return made


def _as_tensor(number: Any, dtype: Any = None) -> Tensor:
    made = creation.full((), number, dtype or dtype_of(number), CPU)
    return interop.with_origin(made, NUMPY, scalar=True)


def _as_operand(trace: ArrayRecorder, value: Any) -> Any:
    if type(value) in (list, tuple):
        return trace.record(TABLE[np.array], value)
    if is_number(value) or is_array(value) or value is None:
        return value
    raise Declined(f"it is given a {type(value).__name__}")


def _is_square(base: Any, exponent: Any) -> bool:
    """Whether a power is NumPy's complex `square`. Declines its other special cases."""
    kinds = dtype_of(base).kind, dtype_of(exponent).kind
    if kinds[0] == "b":
        raise Declined("NumPy has rules of its own for powers of bools")
    if kinds[0] == "c" and exponent.__class__ in (int, float) and exponent == 2:
        return True
    if "c" in kinds:
        raise Declined("a power that may be complex")
    if "f" not in kinds and (type(exponent) is Tensor or exponent < 0):
        raise Declined("a power of an integer that may be negative")
    return False


def _operator(rule: Any, is_in_place: bool, trace: ArrayRecorder, /, *args: Any) -> Any:
    """Records an operator. `+=` writes an array and replaces a scalar."""
    has_array = any(map(is_array, args))
    extends_list = is_in_place and type(args[0]) in (list, tuple)
    is_plain = all(map(is_number, args)) or has_array and not extends_list
    if len(args) != rule.function.nin or not is_plain:
        raise Declined
    if not has_array and args[0].__class__ is complex:
        raise Declined("Python's complex numbers have rules of their own")
    if is_in_place and is_array(args[0]):
        return elementwise(rule, trace, *args, args[0])
    made = elementwise(rule, trace, *args)
    for operand in args if args[1:] and made.ndim > 1 else ():
        if id(operand) in trace.owners and _would_differ(operand, made):
            raise Declined(
                "the order of its result depends on which operand is a temporary"
            )
    return made


def _would_differ(operand: Tensor, made: Tensor) -> bool:
    """Whether the result would have another order in memory if it took the operand's place."""
    if operand.dtype is not made.dtype or operand.ndim != made.ndim:
        return False
    ours, theirs = (ArrayMeta.of(layout_of(x)).order for x in (made, operand))
    is_misordered = ours != theirs and operand.shape == made.shape
    return is_misordered and made.nbytes >= _REUSED_BYTES


OPERATORS: dict[Any, Handler] = {
    function: functools.partial(_operator, rule_of(numpy_alias(op)), bool(prefix))
    for op in OPS.values()
    if op.operator and op.is_plain and not op.stands_for
    for prefix in ("", "i")
    if (function := getattr(operator, f"__{prefix}{op.operator}__", None))
}
OPERATORS[abs] = OPERATORS[operator.abs]
