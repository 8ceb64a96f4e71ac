"""Runs a random program fused, op by op and in NumPy, and compares them."""

import numpy as np

import lanefuse as lf
from lanefuse.cli.accuracy import is_in_domain
from lanefuse.generated import link

from .oracle import assert_accurate, assert_same_bits, cast
from .programs import Ref, view
from .running import fused, put, traced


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


def arguments(program):
    values = [put(buffer) for buffer in program.buffers]
    for step in program.aliases:
        execute(step, values)
    return values


def in_domain(op, operands):
    inside = np.array(True)
    for parameter, operand in zip(op.parameters, operands, strict=True):
        if operand is not None:
            inside = inside & is_in_domain(parameter, operand)
    return inside.all(-1, keepdims=True) if op.reduces else inside


def run_beside_numpy(program, keeps_subnormals):
    """Op by op, with NumPy doing the same views and writes, and judging each op."""
    values = arguments(program)
    mirror = [buffer.copy() for buffer in program.buffers]
    for step in program.aliases:
        execute(step, mirror)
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
        elif step.kind == "along":  # whose accuracy has tests of its own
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


def check_program(program, keeps_subnormals=True):
    expected = run_beside_numpy(program, keeps_subnormals)

    def function(*args):
        values = list(args)
        for step in program.steps:
            execute(step, values)
        # Something must be observable, even if every step was a view.
        return [*(values[index] for index in program.results), values[-1].clone()]

    for run in (traced, fused):
        args = arguments(program)
        *results, _ = run(function, *args)
        for index, actual in [
            *enumerate(args),
            *zip(program.results, results, strict=True),
        ]:
            assert_same_bits(actual.numpy(), expected[index].numpy())
