"""Other libraries' arrays go in without a copy, and callers get their own kind back."""

import pickle
import subprocess
import sys

import ml_dtypes
import numpy as np
import pytest

import lanefuse as lf
from lanefuse.generated.ops import OPS

from ..project.test_examples import ROOT
from ..support.processes import run_python
from ..support.rigs import require_module


@pytest.fixture
def torch():
    return require_module("torch")


@lf.fuse
def accumulate(pair, *, extra):
    total, update = pair
    total += update * extra["scale"][0]
    return {"relu": lf.relu(total), "views": [total[1:].T]}


@pytest.mark.parametrize(
    "name", ["float32", "bfloat16", "float16", "float8_e4m3fn", "int64"]
)
def test_torch_tensors_are_shared_and_come_back(torch, name):
    dtype = getattr(torch, name)
    total, update = (torch.tensor([[-4, 1], [2, 3]]).to(dtype) for _ in range(2))
    result = accumulate((total.T, update.T), extra={"scale": [update[1, :1]]})
    assert total.float().tolist() == [[-12, 3], [6, 9]]
    assert result["relu"].dtype == dtype and result["relu"].float().tolist() == [
        [0, 6],
        [3, 9],
    ]
    assert result["views"][0].data_ptr() == total[0, 1].data_ptr()
    assert type(lf.add(a=total, b=update)) is torch.Tensor
    assert torch.from_dlpack(lf.asarray(total)).data_ptr() == total.data_ptr()


def test_a_gradient_is_passed_on_or_refused_while_grad_mode_is_on(torch):
    weight, function = torch.nn.Parameter(torch.ones(2)), lf.fuse(lambda x: x * 2)
    with torch.no_grad():
        assert function(weight).tolist() == [2, 2]
    assert all(call(weight).requires_grad for call in (function, lf.exp, lf.sum))
    with pytest.raises(TypeError, match="pass a gradient on"):
        lf.asarray(weight)


def test_torch_tensors_with_no_memory_to_share_are_refused(torch):
    for odd in (
        torch.ones(2).to_sparse(),
        torch.empty(2, dtype=torch.float8_e4m3fnuz),
    ):
        with pytest.raises(TypeError, match="dense torch tensors|not supported"):
            lf.exp(odd)
    with pytest.raises(TypeError, match="dense torch tensors|not supported"):
        lf.asarray(torch.ones(2, device="meta"))


def test_jax_arrays_are_shared_and_never_written():
    require_module("jaxlib")
    # In a process of its own, since JAX objects to the forks of other tests.
    code = """
        import jax.numpy as jnp, lanefuse as lf
        x = jnp.arange(64, dtype=jnp.bfloat16)
        print(lf.asarray(x).numpy().ctypes.data == x.unsafe_buffer_pointer())
        print(jnp.from_dlpack(lf.fuse(lambda xs: xs[0] * 2)([x]))[3])
        try:
            lf.store(x, 0)
        except ValueError as error:
            print("read-only" in str(error))
    """
    assert run_python(code).split() == ["True", "6", "True"]


def test_ml_dtypes_and_plain_dlpack_are_shared():
    class Plain:
        def __init__(self, array):
            self.__dlpack_device__, self.array = array.__dlpack_device__, array

        def __dlpack__(self, **options):
            return self.array.__dlpack__(**options)

    halves, floats = np.ones(3, ml_dtypes.bfloat16), np.ones(3, np.float32)
    assert np.shares_memory(np.asarray(lf.asarray(halves)), halves)
    assert np.shares_memory(np.from_dlpack(lf.asarray(Plain(floats))), floats)
    assert (
        repr(lf.add(Plain(floats), halves))
        == "Tensor([2., 2., 2.], shape=(3,), dtype=float32, device='cpu')"
    )


def test_ops_and_the_fused_functions_of_a_script_pickle():
    assert pickle.loads(pickle.dumps(OPS["exp"])) is OPS["exp"]
    code = """
        import pickle, lanefuse as lf

        @lf.fuse
        def twice(x):
            return x * 2

        again, x = pickle.loads(pickle.dumps((twice, lf.ones(1))))
        print(again(x).item())
    """
    assert run_python(code) == "2.0"


@pytest.mark.thorough
def test_dask_workers_run_a_fused_function_of_a_generated_package(tmp_path):
    require_module("distributed")
    for line in (
        "-m lanefuse new specs/quick_gelu",
        "-m lanefuse generate specs --out my_ops",
        f"{ROOT}/examples/dask_blocks.py",
    ):
        done = subprocess.run(
            [sys.executable, *line.split()],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode == 0, done.stderr
    counts, verdict = (line.partition(": ")[2] for line in done.stdout.splitlines())
    assert verdict == "True" and len(eval(counts)) == 2 and min(eval(counts)) > 0
