"""Adding an op takes one file, and its package fuses with the built-in one."""

import importlib
import inspect
import sys

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.generated import link, model

from ..support.running import every_way, handle_of

DOC = 'Says """hi""" \\n \\ ${1 + 1} <% 2 %> é \U0001f600\n% not Mako\n## nor this"'

SPECS = {
    "mish_like.yaml": """
        op: MishLike
        doc: A composite.
        inputs: [x]
        scalars: {on: 1e-1, no: required}
        eager: x * np.tanh(np.exp(x)) + on * no
        expr: x * tanh(exp(x)) + on * no
        """,
    "third_power.yaml": """
        op: ThirdPower
        doc: A snippet with a temporary.
        inputs: [x]
        eager: x**3
        lanes:
          llvm: |
            $square = fmul $F $x, $x
            $out = fmul $F $square, $x
        """,
    "row_product.yaml": """
        op: RowProduct
        doc: A reducer.
        inputs: [x]
        eager: np.prod(x, -1, keepdims=True)
        reduce: {identity: 1, combine: mul_scalar}
        """,
    "unit.yml": """
        op: Unit
        doc: A row op.
        inputs: [x]
        eager: x / np.linalg.norm(x, axis=-1, keepdims=True)
        expr: x / sqrt(row_sum(x * x))
        """,
    "odd_part.yaml": """
        op: OddPart
        doc: Integers inside a float formula, a table, and a rare case.
        inputs: [x]
        eager: x
        expr: rarely(x > 9, sqrt(x), table(cast(x, "int32") - 1, 10, 20, 0.5))
        """,
    "down_to_even.yaml": """
        op: DownToEven
        doc: Floats inside an integer formula.
        inputs: [x]
        types: [int]
        eager: x // 2 * 2 + x
        expr: floor(x / 2) * 2 + x * (1 / 2) * 2
        """,
    "raise_to.yaml": """
        op: RaiseTo
        doc: A number that selects code.
        inputs: [x, power]
        eager: x**power
        shortcuts: {power: {0.5: sqrt}}
        """,
    "sine.yaml": "op: Sine\ninputs: [x]\neager: np.sin(x)  # only\ndoc: |\n  "
    + DOC.replace("\n", "\n  "),
}


@pytest.fixture
def mine(checkout, monkeypatch):
    for name, text in SPECS.items():
        checkout.add(name, text)
    assert checkout.run() == (0, "")
    (checkout.root / "generated").rename(checkout.root / "my_ops")
    monkeypatch.syspath_prepend(checkout.root)
    # Like a user's package, the copy describes its ops with the runtime's own classes.
    sys.modules["my_ops.model"] = model
    importlib.import_module("my_ops.link").apply = link.apply
    yield importlib.import_module("my_ops.functions")
    for name in [name for name in sys.modules if name.startswith("my_ops")]:
        del sys.modules[name]


def test_new_ops_of_every_form_run_and_fuse(mine, random):
    def function(x):
        return mine.unit(
            mine.third_power(mine.third_power(lf.tanh(mine.mish_like(x, no=2))))
        ) * mine.row_product(x)

    x = random.uniform(0.9, 1.1, (3, 37)).astype(np.float32)
    inner = np.tanh(x * np.tanh(np.exp(x)) + 0.2) ** 9
    expected = (
        inner
        / np.linalg.norm(inner, axis=-1, keepdims=True)
        * x.prod(-1, keepdims=True)
    )
    np.testing.assert_allclose(every_way(function, x), expected, 1e-5)
    assert handle_of(function, x)[0].launch_count == 1

    np.testing.assert_allclose(
        every_way(lambda x: mine.sine(x + 1) * 2, x), np.sin(x + 1) * 2, 1e-6
    )
    assert inspect.getdoc(mine.sine) == DOC


@pytest.mark.thorough
def test_tables_rare_cases_and_shortcuts(mine):
    x = np.tile(np.float32([0, 1.5, 2, 3, 8, 16]), 20)
    x[:60] = np.minimum(x[:60], 8)
    expected = np.where(x > 9, 4, np.select([x < 2, x < 3], [10, 20], 0.5))
    assert every_way(mine.odd_part, x).tolist() == expected.tolist()

    whole = np.arange(-5, 6, dtype=np.int32)
    assert every_way(mine.down_to_even, whole).tolist() == [*whole // 2 * 2 + whole]

    for power in (0.5, 2.0, 0.5):
        assert every_way(mine.raise_to, x, power).tolist() == (x**power).tolist()
        explained = lf.fuse(mine.raise_to).explain(x, power)
        assert ("NumPy" in explained) == (power == 2)
