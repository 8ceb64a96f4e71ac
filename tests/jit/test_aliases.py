"""A user's op is fused wherever NumPy's function that it stands for is called."""

import pytest

import lanefuse as lf
from lanefuse.generated.packages import ALIASES
from tests.cli import conftest
from tests.jit.test_fusion import X, launches
from tests.support.sameness import check, defined

project = conftest.project


@pytest.mark.parametrize(
    "name, alias, eager, formula",
    [
        ("cardinal", "sinc", "np.sinc(x)", "where(x == 0, 1, sin(pi * x) / (pi * x))"),
        ("prod_root", "cbrt", "np.cbrt(x)", "copysign(abs(x) ** (1 / 3), x)"),
        (
            "product_range",
            "ptp",
            "np.ptp(x, -1, keepdims=True)",
            "row_max(x) + row_max(-x)\npython: {axis: all}",
        ),
    ],
)
def test_it_is_fused(project, all_traced, monkeypatch, name, alias, eager, formula):
    # Setting it first has it put back afterwards.
    monkeypatch.setitem(ALIASES, ("numpy", alias), None)
    del ALIASES["numpy", alias]
    project.add(name, f"expr: {formula}\naliases: {{numpy: [{alias}]}}", eager)
    project.package()
    axis = ", axis=1" * (alias == "ptp")
    function = defined(f"def f(x):\n    return np.{alias}(x * 2{axis}) + 1")
    check(function, X, tolerance=1)
    assert f"ops: multiply, {name}, add" in lf.jit(function).explain(X)
    assert launches(lf.jit(function), X) == 1
