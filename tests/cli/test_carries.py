"""Carries and reducers of several totals, as the author of a spec meets them."""

import json

import jsonschema
import numpy as np
import pytest
import yaml

import lanefuse as lf

from ..support.beside_torch import assert_as_torch, largest_buffer, with_gradients
from ..support.rigs import require_module
from .test_format_2 import HEAD, assert_mistake, write

X = "inputs: [x]\neager: x\n"
TC = X + "axes: {x: [t, c], out: [t, c]}\n"
SUM = TC + "carry: {h: {over: t, next: h + x}}\n"
TOTALS = """inputs: [x]
results:
  low: {expr: row_min(x), eager: x}
  high: {expr: row_max(x), eager: x}
"""

# § is where the error must point. Then come some words of the message and of the remedy.
MISTAKES = [
    (X + "§carry: {h: {over: t, next: h + x}}\nexpr: h", "needs 'axes'", "axes:"),
    (TC + "carry: {h: {over: §tt, next: h + x}}\nexpr: h", "not an axis", "'t'"),
    (TC + "carry: {h: {over: t, start: §x, next: h}}\nexpr: h", "vary along 't'", ""),
    (TC + "carry: {h: {over: t, next: §hh + x}}\nexpr: h", "'hh'", "'h'"),
    (TC + "carry: {§x: {over: t, next: x + 1}}\nexpr: x", "'x'", ""),
    (
        TC + "carry: {h: {over: t, next: x}, g: {over: §c, next: x}}\nexpr: h + g",
        "axis",
        "",
    ),
    (TC + "§carry: {h: {over: t, next: h + x}}\nexpr: x", "nothing reads", ""),
    (SUM + "expr: §last(x, over=t)", "a carry and its axis", "last(h, over=t)"),
    (SUM + "expr: §last(h, over=c)", "a carry and its axis", "last(h, over=t)"),
    (
        TC + "carry: {h: {over: t, next: '§last(h, over=t)'}}\nexpr: h",
        "a carry and its axis",
        "outside 'carry'",
    ),
    (
        TC + "carry: {h: {over: t, next: 'h + sum(x * h, over=§t)'}}\nexpr: h",
        "'t'",
        "",
    ),
    (X + "reduce: {identity: §[0, 1], combine: add}", "one identity for each", "list"),
    (X + "reduce: {identity: 0, combine: add, quick_step: §add}", "without 'step'", ""),
    (TOTALS + "reduce: {identity: [inf, -inf], combine: §add}", "add", ""),
]

SPECS = {
    "sinkhorn": """
inputs: [cost]
scalars: {steps: {type: int, default: 3}}
axes: {cost: [i, j], out: [i, j]}
sizes: {step: steps}
requires: [size(i) > 0, size(j) > 0]
eager: |
  kernel, u = np.exp(-cost), np.ones((*cost.shape[:-1], 1))
  for _ in range(steps):
      u = 1 / (kernel / (kernel * u).sum(-2, keepdims=True)).sum(-1, keepdims=True)
  return kernel * u / (kernel * u).sum(-2, keepdims=True)
let: {kernel: exp(-cost)}
carry:
  u: {over: step, start: 1, next: "1 / sum(kernel / sum(kernel * u, over=i), over=j)"}
expr: kernel * last(u, over=step) / sum(kernel * last(u, over=step), over=i)
domain: {cost: [0, 1], steps: [0, 4]}
accuracy: {rtol: 1e-4}
""",
    "root": """
inputs: [x]
axes: {x: [], out: []}
sizes: {step: 12}
eager: np.sqrt(x)
carry:
  guess: {over: step, start: x, next: (guess + x / guess) / 2}
expr: last(guess, over=step)
domain: {x: [0.1, 100]}
accuracy: {rtol: 1e-6}
""",
    "returns": """
inputs: [reward, gamma]
axes: {reward: [t], gamma: [], out: [t]}
eager: |
  ages = np.arange(reward.shape[-1])[:, None] - np.arange(reward.shape[-1])
  return (np.where(ages >= 0, gamma[..., None, None] ** abs(ages), 0) * reward[..., None, ::-1]).sum(-1) / (np.arange(reward.shape[-1]) + 1)
carry:
  total: {over: t, next: "gamma * total + reward[size(t) - 1 - t]"}
expr: total / (t + 1)
domain: {reward: [0, 1], gamma: [0.5, 0.9]}
accuracy: {rtol: 1e-5}
""",
    "delta_rule": """
inputs: [q, k, v]
axes: {q: [t, d], k: [t, d], v: [t, e], out: [t, e]}
requires: [size(d) > 0]
eager: |
  memory = 0 * (q[..., None] * k[..., None] * v[..., None, :])
  before = 0
  for now in range(q.shape[-2]):
      key = k[..., now, :, None]
      error = v[..., now, None, :] - (before * key).mean(-2, keepdims=True)
      before = memory[..., now, :, :] = before + key * error
  return (memory * q[..., None]).sum(-2)
carry:
  memory: {over: t, next: "memory + k * (v - mean(memory * k, over=d))"}
expr: sum(q * memory, over=d)
domain: {q: [0, 1], k: [0.1, 0.2], v: [1, 2]}
accuracy: {rtol: 1e-4}
""",
}

MOMENTS = """
inputs: [x]
results:
  count: {expr: row_sum(x * 0 + 1), eager: "np.sum(x * 0 + 1, -1, keepdims=True)"}
  middle: {expr: "row_sum(x) / maximum(row_sum(x * 0 + 1), 1)", eager: "np.mean(x, -1, keepdims=True)"}
  spread: {expr: "row_sum((x - row_sum(x) / maximum(row_sum(x * 0 + 1), 1)) ** 2)", eager: "np.var(x, -1, keepdims=True) * x.shape[-1]"}
reduce: {identity: [0, 0, 0], combine: join_moments}
"""
JOIN_MOMENTS = """
inputs: [n_a, mean_a, spread_a, n_b, mean_b, spread_b]
let: {share: "n_b / maximum(n_a + n_b, 1)", gap: mean_b - mean_a}
results:
  count: {expr: n_a + n_b, eager: n_a + n_b}
  middle: {expr: mean_a + gap * share, eager: "mean_a + (mean_b - mean_a) * (s := n_b / np.maximum(n_a + n_b, 1))"}
  spread: {expr: spread_a + spread_b + gap * gap * n_a * share, eager: spread_a + spread_b + (mean_b - mean_a) ** 2 * n_a * s}
"""
SCORE_VARIANCE = """
inputs: [q, k]
axes: {q: [i, d], k: [j, d], out: [i]}
eager: np.var(q @ k.mT, -1)
let: {totals: "moments(sum(q * k, over=d), over=j)"}
expr: totals.spread / totals.count
"""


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


@pytest.mark.parametrize("backend", ["llvm", "ptx", "glsl", "msl"])
def test_show_prints_each_stage(project, backend):
    write("mine", SUM + "expr: h")
    status, output = project.run(f"show mine --stage all --backend {backend}")
    assert status == 0 and "carry" in output, output


@pytest.mark.parametrize("size", [3, 9])
def test_a_gradient_changes_no_bit_of_a_strided_masks_result(project, size, random):
    axes = "axes: {q: [i, d], k: [j, d], v: [j], out: [i]}"
    score = "where(j % 3 == 0, sum(q * k, over=d), -inf)"
    write(
        "mine",
        f"inputs: [q, k, v]\neager: q\n{axes}\nexpr: sum(softmax({score}, over=j) * v, over=j)",
    )
    mine, (q, k) = project.package().mine, random.standard_normal(
        (2, 300, size), np.float32
    )
    value, _ = lf.vjp(lambda q: mine(q, k, k[:, 0]), q)
    np.testing.assert_array_equal(value, mine(q, k, k[:, 0]))
    np.testing.assert_allclose(value, lf.softmax(q @ k[::3].T) @ k[::3, 0], atol=1e-5)


@pytest.mark.parametrize("keys", [1, 600, 2100])
def test_a_users_reducer_of_several_totals_stores_no_scores(
    project, device, keys, random
):
    write("moments", MOMENTS)
    write("join_moments", JOIN_MOMENTS)
    write("score_variance", SCORE_VARIANCE)
    ours = project.package().score_variance
    q, k = (random.standard_normal((n, 5), np.float32) for n in (40, keys))
    require_module("torch")
    assert_as_torch(ours, lambda q, k: (q @ k.T).var(-1, correction=0), [q, k], random)
    given = [lf.empty(40)], lf.empty(q.shape), lf.empty(k.shape)
    assert keys == 1 or largest_buffer(with_gradients(ours), *given) < 40 * keys
