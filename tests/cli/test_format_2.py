"""The keys that format 2 added, as a user's package meets them."""

import importlib
import json
import pickle
import shutil
from pathlib import Path
from unittest import mock

import jsonschema
import numpy as np
import pytest
import yaml

import lanefuse as lf
from lanefuse.generated.packages import ALIASES

from ..support.rigs import require_module

EXAMPLES = Path(__file__).parents[2] / "examples/kernels/specs"
HEAD = "op: Mine\ndoc: Mine.\n"
X = "inputs: [x]\n"
PLAIN = X + "eager: x\n"


def write(name, text):
    Path("specs").mkdir(exist_ok=True)
    Path(f"specs/{name}.yaml").write_text(
        HEAD.replace("Mine", name.title().replace("_", "")) + text
    )


def result(keys, inputs="x"):
    return f"inputs: [{inputs}]\nresults:\n  y: {{eager: x, expr: x, {keys}}}"


# § is where the error must point. Then come some words of the message and of the remedy.
MISTAKES = [
    ("inputs: [x, {name: n, type: §integer}]\neager: x", "not valid", "'int'"),
    ("inputs: [x, {name: n, per: §rows}]\neager: x", "not valid", "'row'"),
    ("inputs: §[{name: x, per: row}]\neager: x", "gives the op its shape", "add"),
    ("inputs: §[{name: x, type: int}]\neager: x", "gives the op its type", "result"),
    (PLAIN + "scalars: {n: {type: int, default: §0.5}}", "not a whole", "change"),
    (X + "§eager: x\nresults: {y: {eager: x}}", "has no 'eager'", "drop"),
    (result("dtype: §int7"), "'int7' is not a dtype", "'int8'"),
    (result("into: §xx"), "not a required input", "'x'"),
    (result("§at: x"), "'at' without 'into'", "name the input"),
    (result("into: x, §dtype: int8"), "takes the dtype of", "drop"),
    (result("into: x") + "\n  z: {eager: x, expr: x, into: §x}", "twice", "once"),
    (result("§per: row"), "not the same all along a row", "reduction"),
    (X + "results:\n  y: {eager: x, expr: x}\n  §z: {eager: x}", "no 'expr'", "every"),
    (X + "results:\n  y: {eager: x, expr: §nope}", "undefined name", ""),
    (PLAIN + "expr: §x[1:]", "not one of a row's equal pieces", "x[:half]"),
    (PLAIN + "expr: x[:half] + §x", "used whole, or sliced", "only its halves"),
    (PLAIN + "expr: §exp(x)[::2]", "only an input can be sliced", "slice the inputs"),
    (PLAIN + "expr: 1 + §concat([x, x])", "the whole of a real result", "each piece"),
    (PLAIN + "expr: §concat([x])", "from 2 to 8 pieces", "first, second"),
    (PLAIN + "expr: §flip_rows(x)", "runs in another library", "fused function"),
    (PLAIN + "expr: cross_entropy(x, §x)", "one value for each row", "per: row"),
    (PLAIN + "expr: x\ncomplex: §erf(x)", "takes no complex", "x.real"),
    (PLAIN + "expr: x\ncomplex: x.§imga", "no 'imga'", "'imag'"),
    (PLAIN + "scan: {identity: 0, combine: §plus}", "undefined op 'plus'", ""),
    (PLAIN + "aliases: {numpy: [§arcsin]}", "built-in op 'asin' already", "drop"),
    (PLAIN + "aliases: {numpy: [§abs]}", "built-in op 'abs' already", "drop"),
    (PLAIN + "aliases: {torch: [§relu]}", "built-in op 'relu' already", "drop"),
    (PLAIN + "aliases: {numpy: [§cbtr]}", "cbtr", "'cbrt'"),
    (PLAIN + "aliases: {§jax: [cbrt]}", "unknown key 'jax'", ""),
    (PLAIN + "aliases: {keywords: {dim: §axis}}", "no argument is 'axis'", ""),
    (PLAIN + "external: {signature: §n to n}", "does not give the axes", "->"),
]


def assert_mistake(project, text, message, remedy):
    write("mine", text.replace("§", ""))
    lines = (HEAD + text.partition("§")[0]).split("\n")
    status, output = project.run("lint")
    first, _, _, fourth, *_ = output.splitlines()
    assert status == 1 and "1 problem" in output
    assert first.startswith(f"specs/mine.yaml:{len(lines)}:{len(lines[-1]) + 1}: error")
    assert message in first and fourth.startswith("  remedy: ") and remedy in fourth


@pytest.mark.parametrize(("text", "message", "remedy"), MISTAKES)
def test_a_mistake_has_a_position_and_a_remedy(project, text, message, remedy):
    assert_mistake(project, text, message, remedy)


def test_a_mistake_in_a_key_that_others_depend_on_hides_no_other(project):
    write(
        "mine", "inputs: [x, {name: n, type: integer}]\neager: x\nexpr: sigmiod(x) + n"
    )
    output = project.run("lint")[1]
    assert "2 problems" in output and "'int'" in output and "'sigmoid'" in output


def test_check_draws_a_label_for_each_row(project):
    write(
        "picked",
        """inputs: [x, {name: label, type: int, per: row}]
eager: np.take_along_axis(x, label[..., None], -1)
expr: row_sum(where(column == label, x, 0))
accuracy: {ulp: 0}""",
    )
    assert project.run("check --device cpu")[0] == 0
    picked = project.package().picked(np.float32([[1, 2], [3, 4]]), np.uint8([1, 0]))
    assert picked.tolist() == [[2], [3]]


def test_check_names_the_result_that_is_wrong(project):
    results = "{good: {expr: -x, eager: -x}, bad: {expr: x + 1, eager: x}}"
    write("mine", f"{X}results: {results}\naccuracy: {{ulp: 0}}")
    status, output = project.run("check --device cpu")
    misses = [
        line.split(":")[0].strip() for line in output.splitlines() if "miss" in line
    ]
    assert status == 1 and misses == ["bad"]


def test_an_integer_scalar_keeps_all_its_bits_in_a_float_op(project):
    write(
        "low",
        X + "scalars: {seed: {type: int}}\neager: x + (seed & 1)\nexpr: x + (seed & 1)",
    )
    low, x = project.package().low, np.zeros(1, np.float32)
    for seed in 2**30, 2**62, 2**64 - 2, -(2**63):
        assert [low(x, seed)[0], low(x, seed + 1)[0]] == [0, 1]
    with pytest.raises(TypeError, match="low: seed takes integers"):
        low(x, 0.5)


def test_a_packages_aliases_reach_numpy_and_torch(project, monkeypatch):
    torch = require_module("torch")
    for name in ("numpy", "cbrt"), ("torch", "sinc"):
        monkeypatch.setitem(ALIASES, name, None)  # so that it is removed afterwards
        del ALIASES[name]
    function = lf.fuse(lambda x: np.cbrt(x) + torch.sinc(x))
    with pytest.raises(TypeError, match="np.cbrt cannot be fused"):
        function(np.float32([8]))
    root = "eager: np.cbrt(x)\nexpr: copysign(abs(x) ** (1 / 3), x)"
    write("root", f"{X}{root}\naliases: {{numpy: [cbrt]}}")
    sinc = "eager: np.sinc(x)\nexpr: where(x == 0, 1, sin(pi * x) / (pi * x))"
    write("sinc", f"{X}{sinc}\naliases: {{torch: [sinc]}}")
    project.package()
    assert function(np.float32([8])) == pytest.approx(2)
    assert "root, sinc, add" in function.explain(np.float32([8]))


def test_a_package_can_have_scans_complex_ops_and_external_ones(project):
    scan = "scan: {identity: 0, combine: bitwise_xor}"
    write("parity", f"{X}types: [int]\neager: np.bitwise_xor.accumulate(x, -1)\n{scan}")
    write("twice", f"{X}eager: x + x\nexpr: x * 2\ncomplex: (x.real * 2, x.imag * 2)")
    write(
        "inverse",
        f"{X}eager: np.linalg.inv(x)\nexternal: {{signature: '(n,n)->(n,n)'}}",
    )
    assert project.run("check --device cpu")[0] == 0
    ops = project.package()
    assert ops.parity(np.int32([1, 3, 1])).tolist() == [1, 2, 3]
    assert ops.twice(np.complex64([1 - 2j])).tolist() == [2 - 4j]
    function = lf.fuse(lambda x: ops.inverse(ops.twice(x)) + 1)
    assert function(np.eye(2)).tolist() == [[1.5, 1], [1, 1.5]]


def test_without_an_expr_several_results_come_from_numpy(project):
    results = "{low: {eager: np.floor(x)}, high: {eager: np.ceil(x), dtype: int8}}"
    write("parts", f"{X}results: {results}")
    parts = project.package().parts(np.float32([1.5]))
    assert (parts.low.tolist(), parts.high.tolist()) == ([1], [2])
    assert parts.high.dtype == np.int8


@pytest.mark.parametrize("is_generated_again", [False, True])
@mock.patch.dict(ALIASES)
def test_a_stored_package_and_its_specs_still_work(project, is_generated_again):
    """The archive must never be made again: it stands for what users have kept."""
    shutil.unpack_archive(Path(__file__).with_name("format_2.zip"))
    ops = (project.package if is_generated_again else importlib.import_module)(
        "kept_ops"
    )
    x, total = np.float32([[1, 2, 3, 6]]), np.ones((1, 4), np.float32)
    mean, centred = lf.fuse(lambda x: ops.moments(ops.swapped(ops.twice(x))))(x)
    assert (mean.tolist(), centred.tolist()) == ([6], [[0, 6, -4, -2]])
    assert ops.picked(x, np.int32([2]), 10).tolist() == [[13]]
    gradient = lf.grad(lambda x: ops.picked(ops.swapped(x), np.int32([0])).sum())
    assert gradient(x).tolist() == [[0, 0, 1, 0]]
    ops.accumulate(total, x)
    assert total.tolist() == [[2, 3, 4, 7]]
    assert ops.parity(np.int32([1, 3, 1])).tolist() == [1, 2, 3]
    assert ops.twice(np.complex64([1 - 2j])).tolist() == [2 - 4j]
    assert lf.fuse(np.linalg.inv)(np.eye(1) * 4).tolist() == [[0.25]]

    stored = pickle.loads(Path("kept.pickle").read_bytes())
    blocks, floats = stored["blocks"], np.tile(np.float32([2, 0, -2, 2]), (2, 16))
    assert blocks.dtype is ops.ternary
    assert lf.cast(blocks, lf.float32).tolist() == floats.tolist()
    assert lf.quantize(floats, ops.ternary).tobytes() == blocks.tobytes()
    assert lf.matvec(blocks, lf.asarray(floats[0])).tolist() == [192, 192]
    assert stored["function"] is ops.twice and stored["op"] is ops.ops.TWICE_OP
    assert stored["results"].centred.tolist() == [[-2, -1, 0, 3]]


@pytest.mark.parametrize("path", sorted(EXAMPLES.iterdir()), ids=lambda it: it.stem)
@pytest.mark.thorough
def test_show_and_the_schema_take_each_example(project, path):
    status, output = project.run(f"show {path} --stage all --backend ptx")
    assert status == 0 and ".entry" in output and "fallback" not in output
    assert "1 launch" in output or "axes:" in path.read_text()
    jsonschema.validate(
        yaml.safe_load(path.read_text()), json.loads(project.run("schema")[1])
    )
