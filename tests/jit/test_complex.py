"""Complex arithmetic gives NumPy's values at zeros, infinities and the ends of the range."""

import numpy as np
import pytest

import lanefuse as lf

from ..support.running import each_of_five

FUNCTIONS = {
    "divide": lambda a, b: a / b,
    "by_a_real": lambda a, b: a / b.real,
    "reciprocal": lambda a, b: np.reciprocal(a),
    "expm1": lambda a, b: np.expm1(a),
    "sign": lambda a, b: np.sign(a),
    "multiply": lambda a, b: a * b,
    "square": lambda a, b: np.square(a),
    "power": lambda a, b: a**2,
}


@pytest.mark.parametrize("dtype", [np.complex64, np.complex128])
@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_pair_of_awkward_parts(name, dtype, all_traced):
    info = np.finfo(dtype)
    parts = [0.0, -0.0, 1, -2.5, np.inf, -np.inf, np.nan, info.tiny]
    parts += [0.9 * info.max, -(info.max**0.6), -info.smallest_subnormal]
    z = np.stack(np.meshgrid(parts, parts), -1).astype(info.dtype).view(dtype).ravel()
    a, b = np.meshgrid(z, z)
    function, huge = FUNCTIONS[name], np.full(64, 0.9 * info.max * (1 + 1j), dtype)
    if name in ("multiply", "square", "power") and np.isnan((huge * huge)[0].real):
        pytest.skip("this NumPy multiplies with no fused multiply-add")
    expected, jitted = function(a, b).view(info.dtype), lf.jit(function)
    assert "Kernels:" in jitted.explain(a, b)
    for _ in each_of_five:
        found = jitted(a, b).view(info.dtype)
        np.testing.assert_allclose(
            found, expected, 8 * info.eps, 4 * info.smallest_subnormal
        )
