"""The two IRs: their text, what their verifiers refuse, and several results at once."""

import dataclasses

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.generated.model import Result
from lanefuse.generated.ops import OPS
from lanefuse.runtime.core.layout import contiguous
from lanefuse.runtime.execution.program import Program
from lanefuse.runtime.ir.graph import Access, Graph, Instruction, Kind
from lanefuse.runtime.ir.kernel import Action, Node, Store
from lanefuse.runtime.ir.printing import graph_text, kernel_text
from lanefuse.runtime.ir.verifying import Malformed, verify_graph, verify_kernel
from lanefuse.runtime.tracing.fuse import stages_of


def example():
    def function(x, rows):
        x[1:] += lf.take(x, rows, 0)[:, ::-1] * lf.arange(3, dtype=lf.int32)
        return x.sum(0, keepdims=True)

    graph, plan = stages_of(
        lf.fuse(function), ((lf.ones((2, 3)), lf.zeros(1, lf.int32)), {})
    )
    return graph, plan.steps[-1].work.kernel


def test_both_are_immutable_and_equal_for_equal_calls():
    assert len({example(), example()}) == 1


def test_their_text():
    graph, kernel = example()
    text = graph_text(graph)
    for part in (
        "graph of s0, s1\n",
        "= gather store(s0: float32[2, 3] at s1: int32[]) in float32",
        "map store(ramp: int32[3] by [1])",
        "s2: float32[3] by [-4] from 8",
        "s0: float32[3] from 12 <- map store(",
        "in float32 along -2",
    ):
        assert part in text
    assert kernel_text(kernel).splitlines()[-2:] == [
        "  v1: float32 = call sum v0",
        "  store 1 <- v1",
    ]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda it: {"kind": Kind.GATHER}, "wrong kind"),
        (lambda it: {"axis": None}, "no axis"),
        (lambda it: {"lane": lf.float16}, "no lane type"),
        (lambda it: {"operands": ()}, "missing"),
        (lambda it: {"operands": (None,)}, "no default"),
        (lambda it: {"domain": (2, 4)}, "does not broadcast"),
        (lambda it: {"results": ()}, "no result"),
        (lambda it: {"results": it.results * 2}, "redefines"),
        (lambda it: {"results": (it.result._replace(offset=4),)}, "leaves its slot"),
        (lambda it: {"results": (it.result._replace(slot=99),)}, "out of range"),
    ],
)
def test_a_malformed_graph_is_refused(change, complaint):
    graph, _ = example()
    verify_graph(graph)
    *others, last = graph.instructions
    with pytest.raises(Malformed, match=complaint):
        verify_graph(
            graph._replace(instructions=(*others, last._replace(**change(last))))
        )


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda it: {"stores": ()}, "stores nothing"),
        (lambda it: {"stores": (Store(5, 1),)}, "out of range"),
        (lambda it: {"nodes": it.nodes[::-1]}, "out of order"),
        (
            lambda it: {"nodes": (Node(Action.LOAD, lf.int8, (), 0), it.nodes[1])},
            "converts",
        ),
        (
            lambda it: {"nodes": (*it.nodes, Node(Action.CONVERT, lf.int8))},
            "number of args",
        ),
    ],
)
def test_a_malformed_kernel_is_refused(change, complaint):
    _, kernel = example()
    verify_kernel(kernel)
    with pytest.raises(Malformed, match=complaint):
        verify_kernel(kernel._replace(**change(kernel)))


@pytest.mark.parametrize("has_formula", [True, False])
@pytest.mark.parametrize("kept", [{1, 2, 3}, {2}, {3}])
def test_an_instruction_may_have_several_results(has_formula, kept):
    def formula(lane, x):
        return lane.call(OPS["floor"], x), lane.call(OPS["square"], x)

    both = dataclasses.replace(
        OPS["silu"],
        formulas={"float32": formula} if has_formula else {},
        results=(Result(), Result()),
        eager=lambda x: (np.floor(x), x * x),
    )
    layout = contiguous((2,), lf.float32, "cpu")
    x, low, square, total = (Access(slot, 0, layout) for slot in range(4))
    instructions = (
        Instruction(Kind.MAP, both, (), lf.float32, (x,), (low, square), (2,), True),
        Instruction(
            Kind.MAP, OPS["add"], (), lf.float32, (low, square), (total,), (2,), True
        ),
    )
    values = [np.float32([1.5, -2.5])]
    graph = Graph(instructions, (None, *[layout] * 3), frozenset(kept))
    steps = Program(graph, None).run(values).plan.steps
    expected = [None, [1, -3], [2.25, 6.25], [3.25, 3.25]]
    assert all(values[slot].tolist() == expected[slot] for slot in kept)
    assert len(steps) == 1 + (not has_formula and 3 in kept)
