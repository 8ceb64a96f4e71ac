"""`lanefuse check` and `lint` say what they covered, and cover what they can."""

import re
import shutil
import sys

import numpy as np
import pytest

from lanefuse.cli import compilers

from ..support import rigs
from ..support.processes import run_python

CHECK = "check --device cpu"


def cells(output, row):
    (line,) = re.findall(rf"^{row}\S*   +(.*)", output, re.MULTILINE)
    return re.split("   +", line)


@pytest.fixture
def stand_in():
    if sys.platform != "linux":
        pytest.skip("the stand-in for Metal runs on Linux")
    if not shutil.which("g++"):
        rigs.skip_or_fail(rigs.Missing("needs g++"))


@pytest.mark.parametrize("accuracy", ["accuracy: {ulp: 0}", ""])
def test_a_wrong_ptx_snippet_fails(project, accuracy):
    text = "expr: x + x\nlanes: {ptx: 'sub.rn.$F $out, $x, $x;'}\n" + accuracy
    project.add("mine", text, "x + x")
    status, output = project.run(f"{CHECK} --device cuda")
    assert status == 1 and cells(output, "cuda") == ["FAILED"] * 2
    assert cells(output, "cpu") == ["on hardware"] * 2
    assert cells(output, "mine") == ["float32", "float64"]
    project.add("mine", text.replace("sub", "add"), "x + x")
    status, output = project.run("check --device cuda --dtype float32")
    assert status == 0 and cells(output, "cuda") in (["emulated"], ["on hardware"])
    assert cells(output, "cpu") == ["not run [1]"]
    assert "[1] --device leaves it out" in output


def test_a_snippet_for_an_older_gpu_and_one_for_pairs_are_run_too(project):
    snippets = {
        "float32 if sm_80": "add.rn.f32",
        "float32": "sub.rn.f32",
        "float16x2": "sub.rn.f16x2",
    }
    lines = (f"    {key}: {code} $out, $x, $x;\n" for key, code in snippets.items())
    project.add(
        "mine", "accuracy: {ulp: 0}\nlanes:\n  ptx:\n" + "".join(lines), "x + x"
    )
    output = project.run("check --device cuda")[1]
    assert "float32: ok" in output and "for other targets: FAILED" in output
    assert "float16: FAILED" in output


def test_checking_ptx_needs_no_cupy_and_says_what_the_interpreter_lacks(project):
    project.add("mine", "lanes: {ptx: {float32: 'tanh.approx.f32 $out, $x;'}}")
    project.add("other", "expr: x")
    output = run_python("""
        import sys
        sys.modules["cupy"] = None
        from lanefuse.cli import main
        main("check --device cuda".split())
    """)
    assert "unknown instruction tanh.approx.f32" in output
    assert "other on emulated cuda, float32: ok" in output
    assert "1 passed, 0 failed, 7 not run" in output


@pytest.mark.parametrize(
    ("snippet", "state"),
    [
        ("$x + $x", "emulated"),
        ("$x - $x", "FAILED"),
        ("($x + $x", "FAILED"),
        ("nosuch($x)", "not run [2]"),
    ],
)
def test_msl_runs_on_the_stand_in(project, stand_in, snippet, state):
    project.add("mine", f"expr: x + x\nlanes: {{msl: '{snippet}'}}", "x + x")
    status, output = project.run("check --device metal")
    assert status == (state == "FAILED") and cells(output, "metal")[0] == state
    assert ("nosuch" in output) == ("nosuch" in snippet)


@pytest.mark.parametrize("device", ["vulkan", "metal"])
def test_a_snippet_may_have_a_loop(project, stand_in, device):
    if device == "vulkan":
        rigs.require(device)
    loop = "$F $y = $x; for (int $i = 0; $i < 2; $i++) { $F $z = $y * $x; $y = $z; } $y"
    lanes = f"lanes: {{glsl: '{loop}', msl: '{loop}'}}"
    project.add("mine", f"{lanes}\naccuracy: {{ulp: 2}}\ndomain: {{x: [1, 9]}}", "x**3")
    assert project.run("lint")[0] == 0
    status, output = project.run(f"check --device {device} --dtype float32")
    assert status == 0 and "1 passed" in output


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float64"])
def test_any_dtype_can_be_asked_for(project, dtype):
    status, output = project.run(f"{CHECK} tanh rms_norm linear --dtype {dtype}")
    assert status == 0 and "3 passed" in output and f"cpu, {dtype}: ok" in output


def test_an_error_within_atol_is_shown(project):
    project.add("mine", "expr: x + 0.009\naccuracy: {atol: 0.01}\ndomain: {x: [-9, 9]}")
    status, output = project.run(CHECK)
    assert status == 0 and ": 0.009 absolute" in output and "0 ULP" not in output


def test_a_tolerance_covers_the_sign_of_a_zero(project):
    project.add("mine", "expr: 1 - x\naccuracy: {atol: 1e-3}", "-(x - 1)")
    assert project.run(CHECK)[0] == 0


def test_a_gradient_that_overflows_on_long_rows_fails(project):
    text = "expr: row_mean(x)\naccuracy: {{atol: 1e-4}}\ngradient: {{x: grad / row_length * {}}}"
    eager = "x.mean(-1, keepdims=True)"
    project.add(
        "mine", text.format("exp(row_length / 8) * exp(-row_length / 8)"), eager
    )
    status, output = project.run(CHECK)
    assert status == 1 and "gradient of x: ok" in output
    assert re.search(r"gradient of x in float32: nan .* \(3, 2048\)", output)
    project.add("mine", text.format(1), eager)
    status, output = project.run("check --device cuda")
    assert status == 0 and "gradient of x" not in output and "long rows: ok" in output


@pytest.mark.parametrize("expr", ["x * x", "x * x + 0 * row_sum(x)"])
def test_a_gradient_that_is_wrong_only_far_out_fails(project, expr):
    gradient = 'gradient: {x: "where(abs(x) > 9, 0, grad * 2 * x)"}'
    project.add("mine", f"expr: {expr}\n{gradient}\ndomain: {{x: [-99, 99]}}", "x * x")
    status, output = project.run(CHECK)
    assert status == 1 and "where finite differences give" in output


def test_an_eager_that_drops_its_axis_is_named(project):
    project.add("mine", "expr: row_sum(x)", "x.sum(-1)")
    assert "keepdims=True" in project.run(CHECK)[1]


def test_ptx_may_declare_several_registers(project):
    code = ".reg .f32 $a, $b; neg.f32 $a, $x; neg.f32 $b, $a; ex2.approx.f32 $out, $b;"
    text = f"lanes: {{ptx: {{float32: '{code}'}}}}\naccuracy: {{ulp: 3}}"
    project.add("mine", text, "np.exp2(x)")
    assert project.run("lint")[0] == 0
    assert "1 passed" in project.run("check --device cuda")[1]


def test_a_detached_value_is_no_fault(project):
    project.add("mine", "expr: x + detached(x)", "x + x")
    status, output = project.run(CHECK)
    assert status == 0 and "`detached` asks for a difference" in output


def test_a_row_op_can_require_two_columns(project):
    text = "expr: row_sum(where(column == 1, x, 0))\naccuracy: {ulp: 0}\n"
    project.add("mine", text, "x[..., [1]]")
    status, output = project.run(CHECK)
    assert status == 1 and "requires: [row_length >= 2]" in output
    project.add("mine", text + "requires: [row_length >= 2]", "x[..., [1]]")
    assert project.run(CHECK)[0] == 0
    mine = project.package().mine
    assert mine(np.array([3.0, 4.0])) == 4
    with pytest.raises(ValueError, match="row_length >= 2, but row_length is 1"):
        mine(np.ones((3, 1)))


def test_lint_names_the_snippets_that_no_compiler_saw(project, monkeypatch):
    monkeypatch.setattr(compilers, "find_ptxas", lambda: None)
    monkeypatch.setattr(compilers, "_has_metal_compiler", lambda: False)
    project.add("mine", "lanes: {ptx: 'mov.$F $out, $x;', msl: nosuch($x)}")
    status, output = project.run("lint")
    assert status == 0 and len(re.findall("no compiler saw .*: mine", output)) == 2


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("expr: max(x, 0)", "write maximum(a, b)"),
        (
            "attrs: {causal: [false, true]}\nexpr: x if causal else 0",
            'causal == "true"',
        ),
        ("expr: 1 if x else 0", "write where(x, a, b)"),
        ("expr: x\nresult: complex", "two results"),
        ("scalars: {k: 1}\nexpr: row_sum(x)\nrequires: [k > 0]", "'domain'"),
    ],
)
def test_a_usual_slip_has_its_remedy(project, text, remedy):
    project.add("mine", text)
    status, output = project.run("lint")
    assert status == 1 and remedy in output
