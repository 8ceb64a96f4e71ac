"""Gradients of a user's ops."""

from pathlib import Path

import numpy as np
import pytest

import lanefuse as lf

X = np.array([[0.5, -1.0, 2.0], [1.5, 0.25, -3.0]])


def gradient_of(op):
    return lf.grad(lambda x: op(x).sum())(X)


def test_an_op_with_no_expr_needs_the_key(project):
    project.add("bessel", "", eager="np.i0(x)")
    project.add("twice", "expr: 2 * bessel(x)", eager="2 * np.i0(x)")
    ops = project.package()
    for op in ops.bessel, ops.twice:
        with pytest.raises(
            TypeError, match=r"my_ops's spec bessel.yaml, add the key `gradient"
        ):
            gradient_of(op)
    unreached = lf.grad(lambda x: (x * lf.stop_gradient(ops.bessel(x))).sum())
    np.testing.assert_allclose(unreached(X), np.i0(X))
    status, output = project.run("check specs/bessel.yaml --device cpu")
    assert status == 0 and "bessel has no gradient" in output


def test_the_key_serves_an_op_that_only_numpy_can_run(project):
    project.add("cubic", "gradient: {x: 3 * grad * out / x}", eager="x**3")
    np.testing.assert_allclose(gradient_of(project.package().cubic), 3 * X**2)


def test_check_finds_a_wrong_gradient(project):
    project.add("bent", "expr: x * x\ngradient: {x: grad * x}", eager="x * x")
    status, output = project.run("check specs/bent.yaml --device cpu")
    assert status == 1 and "where finite differences give" in output
    project.add("bent", "expr: x * x\ngradient: {x: 2 * grad * x}", eager="x * x")
    status, output = project.run("check specs/bent.yaml --device cpu")
    assert status == 0 and "gradient of x: ok" in output


def test_a_name_that_gradients_use_is_still_free_without_the_key(project):
    project.add("detached", "let: {grad: x * x}\nexpr: grad * x", eager="x**3")
    np.testing.assert_allclose(gradient_of(project.package().detached), 3 * X**2)


def test_several_results_and_values_that_a_row_shares(project):
    Path("specs").mkdir()
    Path("specs/pair.yaml").write_text("""
op: Pair
doc: Two results.
inputs: [x, {name: k, per: row}]
results:
  scaled: {expr: x * k, eager: "x * k[..., None]"}
  total: {per: row, expr: row_sum(x) * k, eager: "(x * k[..., None]).sum(-1, keepdims=True)"}
gradient:
  x: (grad.scaled + grad.total) * k
  k: (grad.scaled + grad.total) * x
""")
    Path("specs/outer.yaml").write_text("""
op: Outer
doc: A scan and a value for each row, within another op.
inputs: [x, {name: k, per: row}]
expr: cumsum(x * k) + k * pair(x, row_max(x)).total
eager: >
  np.cumsum(x * k[..., None], -1) + (k * x.max(-1) * x.sum(-1))[..., None]
""")
    status, output = project.run("check specs --device cpu")
    assert status == 0 and output.count("gradient of k: ok") == 2, output
