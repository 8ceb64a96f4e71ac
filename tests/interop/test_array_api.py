"""`make test-array-api` runs the standard's own suite. These hold its functions to NumPy's."""

import numpy as np
import pytest

import lanefuse as lf

from ..support.oracle import assert_same_bits
from ..support.processes import run_python
from ..support.rigs import require_module

# Each runs with NumPy's namespace and with lanefuse's, on whole numbers of shape (3, 4).
FUSABLE = [
    "xp.astype(x, xp.uint8)",
    "xp.broadcast_arrays(x[0], x[:, :1])[1]",
    "xp.count_nonzero(x, axis=0)",
    "xp.cumulative_sum(x, axis=1, include_initial=True)",
    "xp.cumulative_prod(x[0], include_initial=True)",
    "xp.diff(x, axis=0, n=2, prepend=x[:1], append=x)",
    "xp.expand_dims(x, axis=-2)",
    "xp.eye(3, 4, k=-1, dtype=xp.float32) + x",
    "xp.flip(x, axis=1)",
    "xp.full_like(x, 3) + xp.zeros_like(x) * xp.ones_like(x)",
    "xp.isin(x, x[0], invert=True)",
    "xp.linspace(-1, 2, 4, dtype=xp.float32) + x",
    "xp.linspace(0, 1, 4, endpoint=False, dtype=xp.float32) + x",
    "xp.matrix_transpose(x) @ x.mT.mT",
    "xp.meshgrid(x[0], x[:, 0], x[1, :2])[1]",
    "xp.moveaxis(x[None], (0, 1), (2, 0))",
    "xp.nextafter(x, x[0])",
    "xp.nextafter(xp.astype(x, xp.float16), xp.astype(0.5 - x, xp.float16))",
    "xp.prod(x, axis=1, keepdims=True)",
    "xp.repeat(x, 2, axis=1)",
    "xp.reshape(x.T, (2, -1), copy=True)",
    "xp.roll(x, (1, -5), axis=(0, 1))",
    "xp.roll(x, 5)",
    "xp.signbit(-x)",
    "xp.squeeze(x[:1], axis=0)",
    "xp.tile(x, (2, 1, 3))",
    "xp.tril(x, k=1) - xp.triu(x, k=-1)",
    "xp.unstack(x, axis=1)[2]",
]
OF_UNKNOWN_SHAPE = [
    "xp.nonzero(x)[1]",
    "xp.repeat(x, xp.asarray([2, 0, 1]), axis=0)",
    "xp.unique_all(x).indices",
    "xp.unique_counts(x).counts",
    "xp.unique_inverse(x).inverse_indices",
    "xp.sort(xp.unique_values(x))",
]


@pytest.mark.parametrize("code", FUSABLE + OF_UNKNOWN_SHAPE)
def test_a_function_gives_what_numpys_does(code, random):
    def function(x):
        return eval(code, {"x": x, "xp": x.__array_namespace__()})

    x = random.integers(0, 5, (3, 4)).astype(np.float32)
    assert_same_bits(function(lf.asarray(x)).numpy(), function(x))
    if code in FUSABLE:
        assert_same_bits(lf.fuse(function)(x), function(x))
    else:
        with pytest.raises(TypeError, match="shape depends on an array's values"):
            lf.fuse(function)(x)


def test_questions_about_dtypes():
    assert lf.finfo(lf.complex64).eps == 2**-23 and lf.finfo(lf.bfloat16).bits == 16
    assert lf.iinfo(lf.ones(1, lf.uint64)).max == 2**64 - 1
    assert lf.result_type(lf.uint8, lf.int8, 1) is lf.int16
    assert lf.can_cast(lf.uint8, lf.int16) and not lf.can_cast(lf.int8, lf.uint64)
    assert lf.isdtype(lf.bfloat16, "real floating") and not lf.isdtype(
        lf.bool, "numeric"
    )
    assert len(lf.__array_namespace_info__().dtypes(kind="integral")) == 8


@pytest.mark.thorough
def test_scipy_and_scikit_learn_compute_with_tensors():
    require_module("sklearn")
    code = """
        import numpy as np, lanefuse as lf, scipy.special, scipy.stats, sklearn
        from sklearn.preprocessing import MinMaxScaler

        sklearn.set_config(array_api_dispatch=True)
        x = np.random.default_rng(0).standard_normal((6, 5))
        for function in (
            scipy.special.logsumexp,
            lambda x: scipy.special.logsumexp(x, 1, b=abs(x)),
            scipy.stats.zscore,
            MinMaxScaler((-1, 1)).fit_transform,
        ):
            result = function(lf.asarray(x))
            np.testing.assert_allclose(result, function(x), 1e-13, 1e-15)
            print(type(result).__name__)
    """
    assert run_python(code, SCIPY_ARRAY_API="1").split() == ["Tensor"] * 4
