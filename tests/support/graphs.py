"""Runs a random program fused, op by op and in NumPy, and compares them."""

import functools
from types import SimpleNamespace

import ml_dtypes
import numpy as np

import lanefuse as lf
from lanefuse.cli.accuracy import is_in_domain
from lanefuse.generated import link

from .oracle import assert_accurate, assert_same_bits, cast
from .programs import Ref, view
from .running import each_of_five, is_native, put, traced


def execute(step, values):
    """Append the step's result to `values`, if it has one."""
    operands = [
        values[each.index] if isinstance(each, Ref) else each for each in step.operands
    ]
    if step.kind == "op":
        values.append(link.apply(step.detail[0], tuple(operands), step.detail[1], None))
    elif step.kind == "view":
        values.append(view(operands[0], step.detail))
    elif step.kind == "cast":
        values.append(lf.cast(operands[0], step.detail))
    elif step.kind in ("move", "along"):
        values.append(step.detail(lf, *operands))
    elif step.kind == "store":
        lf.store(*operands)
    else:
        link.apply(step.detail, tuple(operands), (), operands[0])


def with_aliases(program, buffers, copy):
    """Views of the buffers themselves, or of copies, which then overlap nothing."""
    bases = [*map(copy, program.buffers)] if program.is_parted else list(buffers)
    for step in program.aliases:
        execute(step, bases)
    return [*buffers, *bases[len(buffers) :]]


def arguments(program):
    values = [put(buffer) for buffer in program.buffers]
    return with_aliases(program, values, put)


def in_domain(op, operands):
    inside = np.array(True)
    for parameter, operand in zip(op.parameters, operands, strict=True):
        if operand is not None:
            inside = inside & is_in_domain(parameter, operand)
    return inside.all(-1, keepdims=True) if op.reduces else inside


def softmax(x, axes):
    weights = np.exp(x - x.max(axes, keepdims=True))
    return weights / weights.sum(axes, keepdims=True)


IN_NUMPY = SimpleNamespace(
    sum=np.sum, max=np.max, mean=np.mean, var=np.var, softmax=softmax
)


def assert_along(call, x, actual, keeps_subnormals):
    """Within one rounding of float64's result, and what float32 may lose in adding up."""
    wide, limits = x.astype(np.float64), ml_dtypes.finfo(actual.dtype)
    with np.errstate(all="ignore"):
        exact = call(IN_NUMPY, wide)
        size = call(IN_NUMPY, np.abs(wide)) if call.adds_terms else np.abs(exact)
        # A difference of two inputs is rounded before exp makes its error a relative one.
        losses = 100 if "softmax" in call.code else 16
        least = float(limits.smallest_subnormal if keeps_subnormals else limits.tiny)
        bound = losses * 2.0**-23 * size + least
        low, high = (
            cast(exact + sign * bound, lf.asarray(actual).dtype) for sign in (-1, 1)
        )
        is_close = (low <= actual) & (actual <= high)
    assert actual.shape == np.shape(exact)
    assert np.where(np.isfinite(exact), is_close, True).all(), (call, actual, exact)
    assert np.array_equal(np.isnan(exact), np.isnan(actual.astype(np.float64)))


def run_beside_numpy(program, keeps_subnormals):
    """Op by op, with NumPy doing the same views and writes, and judging each op."""
    values = arguments(program)
    mirror = with_aliases(program, [each.copy() for each in program.buffers], np.copy)
    for step in program.steps:
        operands = [
            mirror[each.index] if isinstance(each, Ref) else each
            for each in step.operands
        ]
        if step.kind == "update":
            computed = link.apply(
                step.detail,
                tuple(values[each.index] for each in step.operands),
                (),
                None,
            )
            assert_accurate(
                step.detail, operands, computed, keeps_subnormals=keeps_subnormals
            )
            operands[1] = computed.numpy()
        execute(step, values)
        if step.kind == "op":
            op, attrs = step.detail
            assert_accurate(
                op,
                operands,
                values[-1],
                attrs,
                in_domain(op, operands),
                keeps_subnormals,
            )
            mirror.append(values[-1].numpy().copy())
        elif step.kind == "view":
            execute(step, mirror)
        elif step.kind == "move":
            mirror.append(step.detail(np, *operands).copy(order="C"))
        elif step.kind == "along":
            assert_along(step.detail, operands[0], values[-1].numpy(), keeps_subnormals)
            mirror.append(values[-1].numpy().copy())
        elif step.kind == "cast":
            mirror.append(
                cast(cast(operands[0], lf.float32), step.detail).copy(order="C")
            )
        else:
            with np.errstate(all="ignore"):
                operands[0][...] = cast(operands[1], lf.float32)
    for value, expected in zip(values, mirror, strict=True):
        assert_same_bits(value.numpy(), expected)
    return values


def function_of(program):
    def function(*args):
        values = list(args)
        for step in program.steps:
            execute(step, values)
        # Something must be observable, even if every step was a view.
        return *(values[index] for index in program.results), values[-1].clone()

    return function


def assert_agrees(program, run, expected, kind=lambda tensor: tensor):
    args = [*map(kind, arguments(program))]
    *results, _ = run(*args)
    for index, actual in [
        *enumerate(args),
        *zip(program.results, results, strict=True),
    ]:
        assert_same_bits(np.asarray(actual), expected[index].numpy())


def check_program(program, keeps_subnormals=True):
    """Gives whether any call ran in native code."""
    function, expected = function_of(program), run_beside_numpy(
        program, keeps_subnormals
    )
    assert_agrees(program, functools.partial(traced, function), expected)
    fused, went_native = lf.fuse(function), []
    assert_agrees(program, fused, expected)
    dynamic = lf.fuse(function, dynamic=True)
    assert_agrees(program, dynamic, expected)
    if lf.default_device() != "cpu":
        return False

    def watched(*args):
        results = []
        went_native.append(is_native(lambda: results.extend(fused(*args))))
        return results

    for kind in (lambda tensor: tensor), lf.Tensor.numpy:
        for call in each_of_five:
            # The same signature each time, with other values and another overlap.
            varied = program.varied(call)
            expected = run_beside_numpy(varied, keeps_subnormals)
            assert_agrees(varied, watched, expected, kind)
            if kind is lf.Tensor.numpy:
                assert_agrees(varied, dynamic, expected, kind)
    return any(went_native)
