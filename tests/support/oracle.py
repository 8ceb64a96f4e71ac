"""Judges results: against an op's oracle in a wider type, or against each other bit for bit."""

import numpy as np

import lanefuse as lf
from lanefuse.cli.accuracy import cast, involves_subnormals, misses, stated, wide

from . import extended

FLOATS = (lf.float32, lf.float16, lf.bfloat16)


def assert_same_bits(actual, expected):
    """Any NaN counts as any other."""
    actual, expected = np.asarray(actual), np.asarray(expected)
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
    if actual.tobytes() == expected.tobytes():
        return
    if actual.dtype.kind == "c":
        actual, expected = (np.stack([it.real, it.imag]) for it in (actual, expected))
    bits = f"u{actual.itemsize}"
    both_nan = np.isnan(wide(actual)) & np.isnan(wide(expected))
    wrong = (actual.view(bits) != expected.view(bits)) & ~both_nan
    assert (
        not wrong.any()
    ), f"{actual[wrong][:5]} != {expected[wrong][:5]} at {np.argwhere(wrong)[:5].tolist()}"


def oracle(op, operands, attrs=()):
    """The op in a type wider than its lane. A number enters as the lane would hold it."""
    is_double = any(
        isinstance(each, np.ndarray) and each.dtype == np.float64 for each in operands
    )
    lane = lf.float64 if is_double else lf.float32
    arguments = []
    for parameter, operand in zip(op.parameters, operands, strict=True):
        value = parameter.default if operand is None else operand
        value = wide(value if isinstance(value, np.ndarray) else cast(value, lane))
        if is_double:
            value = extended.widen(value)
        arguments.append(value != 0 if parameter.is_condition else value)
    if op.reduces:
        inputs = sum(not parameter.is_scalar for parameter in op.parameters)
        arguments[:inputs] = np.broadcast_arrays(*arguments[:inputs])
    function = extended.FORMS.get(op.name, op.eager) if is_double else op.eager
    with np.errstate(all="ignore"):
        return np.asarray(function(*arguments, *attrs))


def assert_accurate(op, operands, result, attrs=(), where=True, keeps_subnormals=True):
    exact, actual = oracle(op, operands, attrs), result.numpy()
    assert actual.shape == exact.shape
    bound = stated(op, op.outputs[0], result.dtype, result.dtype.category == "complex")
    wrong = misses(op, actual, exact, result.dtype, bound) & where
    if not keeps_subnormals:
        given = [each for each in operands if each is not None]
        wrong = wrong & ~involves_subnormals(op, [exact, *given])
    if wrong.any():
        at = tuple(np.argwhere(wrong)[0])
        given = [
            np.broadcast_to(each, wrong.shape)[at]
            for each in operands
            if not op.per_row
        ]
        raise AssertionError(
            f"{op.name}{tuple(given)} gave {actual[at]}, not {exact[at]}; {wrong.sum()} wrong"
        )
