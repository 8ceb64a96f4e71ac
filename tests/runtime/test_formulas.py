"""Formulas as data: their equality, their replay from functions, and ops' digests."""

import dataclasses
import math
import pickle

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.generated import link, ops
from lanefuse.generated.model import Attr, Formula
from lanefuse.runtime.ir.formulas import NO_SNIPPETS, as_formula, build, traced
from lanefuse.runtime.ir.kernel import Call
from lanefuse.runtime.planner.cache_keys import digest
from lanefuse.runtime.planner.dialect import Dialect
from lanefuse.runtime.planner.lowering import lower_call, primitives

from ..support.processes import run_python


def times(number):
    return traced(lambda x: build.call(ops.MULTIPLY_OP, x, number), 1)


def op_of(formula, **fields):
    formulas = {"float32": formula}
    return dataclasses.replace(
        ops.SQUARE_OP, tables=NO_SNIPPETS, formulas=formulas, **fields
    )


def test_formulas_are_compared_by_value():
    assert len({times(2.0), times(2.0), pickle.loads(pickle.dumps(times(2.0)))}) == 1
    assert times(math.nan) == times(float("nan"))
    assert times(0.0) != times(-0.0)


def test_to_evaluate_a_formula_on_the_builder_is_to_copy_it():
    formula = ops.SILU_OP.formulas["float32"]
    assert type(formula) is Formula
    assert traced(lambda x: build.evaluate(formula, x), 1) == formula


def test_a_stored_function_is_replayed_once_with_all_its_branches():
    runs = []

    def stored(lane, x, size, sign):
        runs.append(1)
        factor = 1 if size == "one" else 2 if size == "two" else 3
        x = lane.call(ops.NEGATIVE_OP, x) if sign == "minus" else x
        return lane.horner(ops.MUL_ADD_OP, x, 10 if size == "two" else 0, factor)

    sizes, signs = ("one", "two", "three"), ("plus", "minus")
    op = op_of(stored, attrs=(Attr("size", sizes), Attr("sign", signs)))
    assert not runs
    count = as_formula(stored).nodes and len(runs)
    results = [
        link.apply(op, (np.float32([5]),), (size, sign), None).item()
        for size in sizes
        for sign in signs
    ]
    assert results == [5, -5, 20, 0, 15, -15] and len(runs) == count


def test_a_digest_follows_the_ops_that_an_op_calls():
    def around(number):
        inner = op_of(times(number))
        return op_of(traced(lambda x: build.call(inner, x), 1))

    assert digest(around(2.0)) == digest(around(2.0))
    assert len({digest(around(number)) for number in (0.0, -0.0, 2.0)}) == 3


@pytest.mark.parametrize(
    "change",
    [
        {"gradients": {"x": times(3.0)}},
        {"eager": lambda x: x * 3},
        {"result": "float64"},
    ],
)
def test_a_digest_covers_more_than_the_formula(change):
    assert digest(op_of(times(2.0))) != digest(op_of(times(2.0), **change))


def test_gradients_may_call_each_other():
    first, second = (op_of(times(number), gradients={}) for number in (1.0, 2.0))
    first.gradients["x"] = traced(lambda x, grad, out: build.call(second, grad), 3)
    second.gradients["x"] = traced(lambda x, grad, out: build.call(first, grad), 3)
    assert digest(first) != digest(second)


def test_a_block_type_that_grew_finds_no_kernel_of_its_older_self():
    assert [*map(first_of_each_block, (18, 20))] == [[-8, -7, -6, -5]] * 2


def first_of_each_block(nbytes):
    block = dataclasses.replace(lf.q4_0.block, nbytes=nbytes)
    dtype = dataclasses.replace(lf.q4_0, block_bytes=nbytes, _block=block)
    data = np.zeros((4, nbytes), np.uint8)
    data[:, 1], data[:, 2:18] = 0x3C, np.arange(4)[:, None] * 0x11
    decoded = lf.cast(lf.from_bytes(data.tobytes(), (128,), dtype), lf.float32)
    return decoded.numpy()[::32].tolist()


def test_digests_are_the_same_in_every_process():
    code = """
        import lanefuse as lf
        from lanefuse.generated import ops
        from lanefuse.runtime.gradients.partials import _derived
        from lanefuse.runtime.planner.cache_keys import digest
        from lanefuse.runtime.tracing.blocks import decoder_of
        from lanefuse.runtime.tracing.flattening import flat_op

        slope = _derived(ops.SOFTMAX_OP, (), lf.float32, (True,), 0, (True,)).op
        flat = flat_op(ops.EXP_OP, (2,), (2,), True)
        print(*map(digest, (ops.EXP_OP, flat, slope, decoder_of(lf.q4_k.block))))
        """
    first, second = (run_python(code, PYTHONHASHSEED=seed) for seed in "12")
    assert first == second and len({*first.split()}) == 4


def test_the_primitives_of_a_reduction_are_found():
    call = Call(ops.ROW_SUM_OP, lf.float32)
    lowered = lower_call(call, (lf.float32,), lf.float32, Dialect("llvm"))
    assert [found.op for found in primitives(lowered.nodes)] == [ops.ADD_OP]
