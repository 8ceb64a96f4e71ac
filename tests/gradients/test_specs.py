"""Every op's gradient against finite differences. A new op needs no test."""

import itertools

import llm_ops.ops
import pytest

import lanefuse as lf
from lanefuse.cli import gradcheck
from lanefuse.cli.subjects import Subject
from lanefuse.generated.ops import OPS

# These are not meant to give the slope, or have their gradient from the graph.
APART = "cumprod_gradient", "detached", "store", "scatter_rows", "random_uniform"
# These hold their peak constant. It cancels in the ops that call them, which are compared with torch.
APART += "softmax_totals", "label_totals"
# It takes no random matrix, so test_science.py has it.
APART += ("cholesky",)


def is_offered(op):
    stands_in = any(op in each.shortcuts.values() for each in OPS.values())
    return hasattr(lf, op.name) or op.stands_for or op.gradients or stands_in


@pytest.mark.parametrize(
    ("op", "attrs"),
    [
        pytest.param(
            op,
            attrs,
            id="-".join((op.name, *attrs)),
            marks=[pytest.mark.thorough] * bool(op.axes and op not in OPS.values()),
        )
        for op in (*filter(is_offered, OPS.values()), *llm_ops.ops.OPS.values())
        if "float" in op.accepts and op.name not in APART
        if any(each.dtype not in ("bool", "int64") for each in op.outputs)
        for attrs in itertools.product(*(it.choices or ["float32"] for it in op.attrs))
    ],
)
def test_a_gradient_is_the_slope(op, attrs):
    found = [*gradcheck.check(Subject.of(op, attrs, lf.float32, "cpu"))]
    assert found and all(": ok" in each.text for each in found), found
