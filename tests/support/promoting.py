"""Calls of every aliased op on operands of each dtype and form, beside NumPy's or torch's."""

import inspect
import itertools
import operator
import warnings

import ml_dtypes
import numpy as np

from lanefuse.generated.packages import ALIASES

BINARY = "add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "and", "or", "xor", "lshift", "rshift"  # fmt: skip
COMPARING = "lt", "le", "gt", "ge", "eq", "ne"
OPERATORS = {
    name: getattr(operator, f"__{name}__")
    for name in (*BINARY, *COMPARING, *(f"i{name}" for name in BINARY))
}
EXACT = {"add", "sub", "subtract", "mul", "multiply", "truediv", "divide", "iadd", "where", "clip"}  # fmt: skip
NUMBERS = True, 3, -2, 300, 2**40, 0.1, 1 + 2**-11 + 2**-30, 2 + 1j
VALUES = {
    "b": [True, False, True],
    "i": [3, -2, 101],
    "u": [3, 2, 101],
    "f": [0.1, -2.5, 3.3],
    "c": [0.1 + 1j, -2.5, 3.3 - 2j],
}


def sample(dtype):
    return np.array(VALUES[np.dtype(dtype).kind]).astype(dtype)


def aliased(library, module):
    """For each op: its name, our function, theirs, and how many operands they promote."""
    seen = set()
    for (owner, name), (op, ours) in ALIASES.items():
        is_builtin = op.package == "lanefuse.generated"
        theirs = getattr(module, name, None)
        if owner != library or op in seen or not (is_builtin and theirs):
            continue
        seen.add(op)
        count = sum(role.is_promoted and not role.is_scalar for role in op.parameters)
        if op.parameters[0].is_condition:
            ours, theirs = map(_given_a_condition, (ours, theirs))
        elif count == 3:
            ours, theirs, count = *map(_given_no_upper_bound, (ours, theirs)), 2
        elif "axis" in inspect.signature(ours).parameters:
            ours, theirs = map(_given_an_axis, (ours, theirs))
        yield op.name, ours, theirs, count


def _given_a_condition(function):
    return lambda a, b: function((a if np.ndim(a) else b) != 3, a, b)


def _given_no_upper_bound(function):
    return lambda a, b: function(a, b, None)


def _given_an_axis(function):
    return lambda x: function(x, 0)


def operand_lists(count, arrays, others):
    """Each has an array first or last."""
    if count == 1:
        return [(array,) for array in arrays]
    mixed = [*itertools.product(arrays, others)]
    return [*itertools.product(arrays, arrays), *mixed, *(pair[::-1] for pair in mixed)]


def outcome(function, operands):
    """The result, or the error. The function may write its operands."""
    copies = [_copied(operand) for operand in operands]
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        try:
            return function(*copies)
        except (TypeError, ValueError, OverflowError, RuntimeError) as error:
            return error


def _copied(operand):
    if isinstance(operand, np.ndarray):
        return operand.copy()
    return operand.clone() if hasattr(operand, "clone") else operand


def assert_same_values(name, found, expected, where):
    """To the bit where one rounding defines the result, and else to a few of them."""
    if expected.dtype.kind in "biu" or name in EXACT and expected.dtype.kind != "c":
        assert np.array_equal(found, expected, equal_nan=True), where
    else:
        tolerance = 8 * float(ml_dtypes.finfo(expected.dtype).eps)
        with np.errstate(all="ignore"):
            pair = (np.asarray(x).astype(complex) for x in (found, expected))
            assert np.allclose(*pair, tolerance, tolerance / 8, equal_nan=True), where
