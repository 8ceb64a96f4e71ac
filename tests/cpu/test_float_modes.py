"""No result depends on a thread's rounding mode, or on whether it flushes subnormals."""

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.planner import lowering

from ..support.float_modes import MODES, float_mode, needs_glibc
from ..support.oracle import assert_same_bits
from ..support.processes import run_python
from ..support.rigs import require_module
from ..support.running import each_of_five

pytestmark = needs_glibc


@pytest.fixture
def tiny(random):
    """Their squares are subnormal, and inexact."""
    return (random.uniform(1, 2, 1 << 19) * 1e-20).astype(np.float32)


@pytest.mark.parametrize("mode", MODES)
def test_ops_and_fused_functions(mode, tiny):
    def function(x, scale):
        return x * x + x * (scale * scale / 3) + 1e-42

    lf.empty_cache()
    static, dynamic = lf.fuse(function), lf.fuse(function, dynamic=True)
    for x in tiny, tiny[:5]:
        squares, expected = x * x, function(x, 1e-10)
        for _ in each_of_five:
            with float_mode(mode):
                made = lf.multiply(x, x), static(x, 1e-10), dynamic(x, 1e-10)
            for actual, wanted in zip(made, (squares, expected, expected), strict=True):
                assert_same_bits(actual, wanted)


@pytest.mark.parametrize("mode", MODES)
def test_jit_whether_or_not_it_defers(mode, tiny):
    def square(x):
        return x * x

    jitted = lf.jit(square)
    for x in [tiny, tiny[:5]] * 5:
        with float_mode(mode):
            made = jitted(x)
        assert_same_bits(made, x * x)


@pytest.mark.parametrize("mode", MODES)
def test_numbers_gradients_and_external_calls(mode, tiny):
    x = tiny[:64].reshape(8, 8)
    subnormals, doubles = x * x, x.astype(float) * 1e-300
    scaled = lf.fuse(lambda x, s: x * (s / 3), dynamic=True)
    gradient = lf.grad(lambda x: lf.sum(x * x * x))

    def results():
        return (
            lf.asarray([1e-40, 0.1, 0.7], lf.float32).numpy(),
            np.array(lf.asarray(subnormals)[0, 0].item()),
            scaled(doubles, 1.0),
            gradient(x),
            lf.sort(subnormals),
            lf.matmul(x, x),
        )

    expected = results()
    assert all(map(np.all, expected))
    lf.empty_cache()
    for _ in each_of_five:
        with float_mode(mode):
            made = results()
        for actual, wanted in zip(made, expected, strict=True):
            assert_same_bits(actual, wanted)


@pytest.mark.parametrize("mode", MODES)
def test_a_kernels_constants(mode, random):
    def function(x):
        return lf.cast(lf.erf(x), lf.float8_e4m3), lf.log(lf.exp(x * 40))

    x = random.standard_normal(1000, np.float32)
    expected, source = lf.fuse(function)(x), lf.fuse(function).source(x)
    lf.empty_cache()
    lowering.lower_call.cache_clear()
    with float_mode(mode):
        made = lf.fuse(function)(x)
    assert lf.fuse(function).source(x) == source
    for actual, wanted in zip(made, expected, strict=True):
        assert_same_bits(actual, wanted)


@pytest.mark.thorough
def test_torchs_threads_and_ours_that_started_while_flushing():
    require_module("torch")
    code = """
        import numpy as np, torch, lanefuse as lf

        x = np.full(1 << 21, 1e-20, np.float32)
        expected, square = (x * x).view(np.int32), lf.fuse(lambda x: x * x)
        torch.set_num_threads(3)
        matrix = torch.from_numpy(x[: 1 << 16]).view(256, 256)
        nonzero = lambda tensor: int(tensor.view(torch.int32).count_nonzero())
        for flushes in True, False:
            torch.set_flush_denormal(flushes)
            in_torch = nonzero(torch.from_numpy(x).square())
            for _ in range(5):
                assert nonzero(lf.matmul(matrix, matrix)) == matrix.numel()
            for given in [x, torch.from_numpy(x)] * 5:
                assert (np.asarray(square(given)).view(np.int32) == expected).all()
            assert nonzero(torch.from_numpy(x).square()) == in_torch
            print(in_torch == 0)
        """
    assert run_python(code, LANEFUSE_NUM_THREADS="3").split() == ["True", "False"]


def test_workers_that_started_in_another_mode():
    code = """
        import numpy as np, lanefuse as lf
        from tests.support.float_modes import float_mode

        x = np.full(1 << 22, 1e-20, np.float32)
        with float_mode("flush"):
            lf.multiply(x, x)
        print(all(lf.multiply(x, x).all() for _ in range(20)))
        """
    assert run_python(code, LANEFUSE_NUM_THREADS="3") == "True"
