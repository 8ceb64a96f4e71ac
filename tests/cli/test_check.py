import re

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.cli import trials

CHECK = "check --device cpu"


@pytest.mark.thorough
def test_the_built_in_ops_pass(project):
    status, output = project.run(
        f"{CHECK} exp gelu where pow argmax layernorm bitwise_and cast"
    )
    assert status == 0, output
    assert re.search(
        r"exp on cpu, float32: ok\n  worst of [\d,]+: [01]\.\d+ ULP at x=", output
    )


@pytest.mark.parametrize(
    ("expr", "eager", "shown"),
    [
        ("exp(x) - 1", "np.expm1(x)", "miss, such as at x="),
        ("where(x > 0, x, 0)", "np.maximum(x, 0) + 0", "at x=nan: 0.0 for nan"),
        ("x", "x.nonsense", "AttributeError"),
    ],
)
def test_a_miss_fails_and_names_its_input(project, expr, eager, shown):
    project.add("mine", f"expr: {expr}\naccuracy: {{ulp: 3}}", eager)
    status, output = project.run(CHECK)
    assert status == 1 and "FAILED" in output and shown in output


def test_a_domain_limits_what_is_judged(project):
    project.add(
        "mine",
        "expr: exp(x) - 1\naccuracy: {ulp: 3}\ndomain: {x: [1, 9]}",
        "np.expm1(x)",
    )
    status, output = project.run(f"{CHECK} --plot")
    assert status == 0
    assert re.findall(r"(\S+) < x < (\S+) *\|#+", output) == [
        ("1", "2"),
        ("2", "4"),
        ("4", "16"),
    ]


def test_an_expr_that_disagrees_with_its_snippet_fails(project):
    project.add(
        "mine",
        "lanes:\n  llvm: $out = fneg $F $x\nexpr: 0 - x\naccuracy: {ulp: 0}",
        "-x",
    )
    status, output = project.run(CHECK)
    assert status == 1 and "its expr: " in output and "snippet against expr" in output


def test_the_sweep_finds_one_wrong_input(project, monkeypatch):
    project.add("mine", "expr: where(x == 1.0009765625, 1, x)\naccuracy: {ulp: 0}")
    assert project.run(CHECK)[0] == 0
    every = trials.every_float32
    one = 0x3F800000 // trials.SWEEP_STEP
    monkeypatch.setattr(
        trials, "every_float32", lambda op: every(op)[one - 1 : one + 1]
    )
    status, output = project.run(f"{CHECK} --exhaustive")
    assert status == 1 and "1 miss, such as at x=1.0009766" in output
    assert project.run(f"{CHECK} --exhaustive add")[0] == 2


@pytest.mark.slow
@pytest.mark.parametrize("name", ["exp", "log", "tanh", "sigmoid", "silu"])
def test_every_float32(project, name):
    status, output = project.run(f"{CHECK} --exhaustive {name}")
    assert status == 0 and "worst of 4,294,967,296" in output


@pytest.mark.parametrize(
    ("backend", "text"),
    [
        ("llvm", "define void"),
        ("ptx", ".entry"),
        ("vulkan", "#version"),
        ("msl", "kernel void"),
    ],
)
def test_show(project, backend, text):
    project.add("mine", "expr: -x")
    project.package()
    for name in ("softmax", "mine", "specs/mine.yaml", "my_ops.mine"):
        status, output = project.run(f"show {name} --backend {backend}")
        assert status == 0 and text in output


def test_show_explains_what_it_cannot_show(project):
    project.add("mine", "")
    assert "runs through NumPy" in project.run("show mine")[1]
    assert "did you mean 'silu'" in project.run("show sillu")[1]


def test_devices_says_what_is_missing(project):
    status, output = project.run("devices")
    families = {re.match(r"[a-z]+", line)[0] for line in output.splitlines()}
    assert status == 0 and families == {"cpu", "cuda", "vulkan", "metal"}
    assert re.search(r"unavailable: .*install", output)


def test_show_takes_an_expression_through_each_stage(project):
    project.add("mine", "expr: -x")
    status, output = project.run("show silu(x)*y+x --stage all")
    marks = (
        "graph of s0, s1",
        "1 launch",
        "call silu v0",
        "primitive multiply",
        "define void",
    )
    places = [output.index(each) for each in marks]
    assert status == 0 and places == sorted(places)
    assert "did you mean 'silu'" in project.run("show sillu(x)")[1]
    assert "no file or op 'specs/absent'" in project.run("show specs/absent")[1]
    assert "takes bool or int" in project.run("show x&y")[1]


@pytest.mark.parametrize(
    "eager", ["x[..., :1]", "x.sum()", "x.sum(-1)", "np.concatenate([x, x])"]
)
def test_a_fallback_of_the_wrong_shape_names_its_spec(project, eager):
    project.add("mine", "", eager)
    function = project.package().mine
    for call in (function, lf.fuse(function)):
        with pytest.raises(ValueError, match="my_ops's spec mine.yaml gave shape"):
            call(np.ones((2, 2), np.float32))
