"""Named axes, as the author of a spec meets them."""

import json
import pickle

import jsonschema
import numpy as np
import pytest
import yaml

from .test_format_2 import HEAD, assert_mistake, write

AB = "inputs: [a, b]\neager: a @ b\n"
AXES = AB + "axes: {a: [m, k], b: [k, n], out: [m, n]}\n"
PRODUCT = AXES + "expr: sum(a * b, over=k)\n"

# § is where the error must point. Then come some words of the message and of the remedy.
MISTAKES = [
    (AXES + "expr: §a * b", "k", "over=k"),
    (AXES + "expr: sum(a * b, over=§kk)", "'kk'", "'k'"),
    (AXES + "expr: §sum(a * b)", "none is named", "over="),
    (AXES + "expr: exp(a * b, over=§k)", "element by element", ""),
    (AXES + "expr: sum(a * b, over=§(k, k))", "distinct", ""),
    (AXES + "expr: sum(§a[m] * b, over=k)", "a", "a[m, k]"),
    (AXES + "expr: sum(§(a * 2)[m, k] * b, over=k)", "input", ""),
    (AXES + "expr: sum(a * b, over=k) / size(§a)", "'a'", ""),
    (AXES + "expr: §row_sum(a * b)", "none is named", "over="),
    (AXES + "expr: sum(a * b, over=k) / §row_length", "row_length", "size("),
    (AB + "§axes: {a: [m, k], b: [k, n]}\nexpr: a", "'out' are missing", "out: []"),
    (AB + "axes: {a: [m], b: [m], §otu: [m]}\nexpr: a", "not an input", "'out'"),
    (AB + "axes: {a: [m], b: [m], out: [m, §t]}\nexpr: a", "size of 't'", "sizes"),
    (AB + "axes: {a: [§b], b: [b], out: [b]}\nexpr: a", "something else", "rename"),
    (AB + "axes: {a: [m], b: [m], out: §[m, m]}\nexpr: a", "two axes", "once"),
    (PRODUCT + "sizes: {§k: 3}", "an input gives", "requires"),
    (PRODUCT + "sizes: {r: §k + 1}", "is an axis", "size(k)"),
    (PRODUCT + "requires: [size(k) > §wide]", "not a scalar", "scalars"),
    (PRODUCT + "requires: [§print(1)]", "not arithmetic", "size(axis)"),
    (PRODUCT + "§gradient: {a: grad, b: grad}", "always derived", "lane op"),
    (AB + "expr: a * b\n§requires: [1 > 0]", "needs 'axes'", "axes:"),
    (AB + "expr: sum(a * b, over=§k)", "needs 'axes'", "axes"),
    (AB + "expr: §linear(a, b)", "named axes", ""),
]

SPECS = {
    "attend": """
inputs: [q, k, v]
scalars: {cap: 50}
axes: {q: [i, d], k: [j, d], v: [j, e], out: [i, e]}
requires: [size(d) > 0]
eager: |
  score = cap * np.tanh(q @ k.mT / np.sqrt(q.shape[-1]) / cap)
  return lf.softmax(np.where(np.tri(*score.shape[-2:], dtype=bool), score, -np.inf)) @ v
let:
  score: cap * tanh(sum(q * k, over=d) * rsqrt(size(d)) / cap)
expr: sum(softmax(where(j <= i, score, -inf), over=j) * v, over=j)
""",
    "several": """
inputs: [x, {name: pick, type: int}, w]
axes: {x: [a, b, c], pick: [t], w: [e, c], first: [a], second: [t, a], third: [a, b, c], fourth: [c], fifth: [a], sixth: [b]}
requires: [size(a) > 0, size(b) > 0, size(c) > 0, size(e) > 0]
results:
  first: {expr: "var(x, over=(b, c))", eager: "x.var((-2, -1))"}
  second: {expr: "sum(x[a, 0, c] * w[pick, c], over=c)", eager: "w[pick] @ x[..., 0, :].mT"}
  third: {expr: "cumsum(softmax(x, over=(b, c)), over=a)", eager: "np.cumsum((p := np.exp(x)) / p.sum((-2, -1), keepdims=True), -3)"}
  fourth: {expr: "max(x, over=(a, b))", eager: "x.max((-3, -2))"}
  fifth: {expr: "argmax(x[a, b, size(c) - 1 - c], over=(b, c))", dtype: int64, eager: "x[..., ::-1].reshape(*x.shape[:-2], -1).argmax(-1)"}
  sixth: {expr: "prod(x[0, b, c] / 9 + 1, over=c)", eager: "np.prod(x[..., 0, :, :] / 9 + 1, -1)"}
""",
    "unfold": """
inputs: [{name: x, outside: 0.5}, y]
scalars: {stride: {type: int}, gap: {type: int}}
axes: {x: [s], y: [t], windows: [t, r], total: [t]}
sizes: {r: 5}
results:
  windows:
    expr: x[t * stride - r * gap]
    eager: |
      at = np.arange(y.shape[-1])[:, None] * stride - np.arange(5) * gap
      at = np.where((at >= 0) & (at < x.shape[-1]), at, -1)
      seen = np.concatenate([x, np.full((*x.shape[:-1], 1), 0.5)], -1)[..., at]
      return seen
  total:
    expr: sum(sin(x[t * stride - r * gap]) * (1 / y), over=r)
    eager: np.sin(seen).sum(-1) / y
domain: {stride: [1, 4], gap: [1, 4], y: [1, 2]}
""",
}


@pytest.mark.parametrize(("text", "message", "remedy"), MISTAKES)
def test_a_mistake_has_a_position_and_a_remedy(project, text, message, remedy):
    assert_mistake(project, text, message, remedy)


@pytest.mark.parametrize("name", SPECS)
@pytest.mark.thorough
def test_a_spec_passes_its_check_and_its_schema(project, name):
    write(name, SPECS[name])
    status, output = project.run("check --device cpu")
    assert status == 0 and "gradient" in output, output
    schema = json.loads(project.run("schema")[1])
    jsonschema.validate(yaml.safe_load(HEAD + SPECS[name]), schema)


@pytest.mark.parametrize(
    "wrong",
    ["where(k < 256, a * b, 0)", "where(m < 16, a, 0) * b", "a * b + (size(k) == 1)"],
)
@pytest.mark.thorough
def test_check_finds_what_is_wrong_only_at_an_edge(project, wrong):
    accuracy = "domain: {a: [1, 2], b: [1, 2]}\naccuracy: {rtol: 1e-5}"
    write("mine", f"{AXES}expr: sum({wrong}, over=k)\n{accuracy}")
    status, output = project.run("check --device cpu")
    assert status == 1 and "miss" in output


@pytest.mark.parametrize("backend", ["llvm", "ptx", "glsl", "msl"])
def test_show_prints_each_stage(project, backend):
    write("mine", PRODUCT)
    status, output = project.run(f"show mine --stage all --backend {backend}")
    assert status == 0 and "contraction" in output, output


def test_no_index_reads_outside_its_array(project):
    head = "inputs: [x, {name: at, type: int}]\neager: x\naxes: {x: [s], at: [t], out: [t]}\n"
    write("shifted", head + "expr: x[t + 1]")
    write("picked", head + "expr: x[at]")
    write("filled", head.replace("[x,", "[{name: x, outside: -1},") + "expr: x[at]")
    ops, x = project.package(), np.float32([1, 2, 3])
    assert ops.shifted(x, np.arange(2)).tolist() == [2, 3]
    with pytest.raises(IndexError, match=r"runs from 1 to 3.*'outside'"):
        ops.shifted(x, np.arange(3))
    for bad in 3, -1:
        with pytest.raises(IndexError):
            ops.picked(x, np.int64([0, bad]))
    filled = pickle.loads(pickle.dumps(ops.filled))
    assert filled(x, np.int64([2, 3, -1, 1 << 40])).tolist() == [3, -1, -1, -1]


def test_a_new_reserved_word_leaves_an_older_spec_alone(project):
    write("mine", "inputs: [size, over]\neager: size + over\nexpr: size + over")
    assert project.package().mine(np.float32([1]), np.float32([2])).tolist() == [3]
