"""What only a stand-in for the driver can show."""

from unittest import mock

import pytest

import lanefuse as lf

from ..support.cuda import driver, fake_torch
from ..support.cuda.emulation import emulated, in_place_of, no_gpu_open
from ..support.processes import run_python


def assert_cuda_is_refused(reason):
    with pytest.raises(lf.DeviceError, match=reason):
        lf.ones(1, device="cuda")


def test_no_cupy():
    with no_gpu_open(), in_place_of("cupy", None):
        assert_cuda_is_refused("cuda12 or cuda13 extra")
        assert "cuda:0" not in lf.devices()


def test_no_driver():
    with emulated(), mock.patch.object(driver, "machine", None):
        assert_cuda_is_refused("a driver as new as .*InsufficientDriver")


def test_no_gpu():
    with emulated(device_count=0):
        assert_cuda_is_refused("needs an NVIDIA GPU.*NoDevice")


@pytest.mark.parametrize(
    ("call", "hook", "error"),
    [
        (lambda x: x @ x, "ufunc", ImportError('Failure finding "libcublasLt.so.12"')),
        (lf.sort, "function", RuntimeError('Failure finding "libnvrtc.so.12"')),
    ],
)
def test_no_toolkit(call, hook, error):
    """The errors are CuPy's own, on a machine that has only the driver."""
    failing = mock.Mock(side_effect=error)
    with emulated(), mock.patch(f"cupy.ndarray.__array_{hook}__", failing):
        x = lf.ones((4, 4), device="cuda")
        for _ in range(5):
            with pytest.raises(lf.DeviceError, match=r"so of .*cupy-cuda12x\[ctk\]"):
                call(x)


def test_using_one_gpu_leaves_the_others_and_the_current_device_alone():
    with emulated() as machine:
        x = lf.ones((2, 20_000), device="cuda:1")
        assert lf.softmax(x + 1).numpy().all() and x.__dlpack__(stream=1)
        lf.sync()
        lf.empty_cache()
        assert (machine.contexts, machine.thread.device) == ({1}, 0)


def test_copies_of_torchs_tensors_wait_on_no_other_stream():
    """So the benchmark times the usual path."""
    with emulated() as machine, in_place_of("torch", fake_torch):
        x = fake_torch.tensor([1.0], dtype=fake_torch.float32, device="cuda")
        with fake_torch.Stream():
            ours = lf.asarray(x).clone()
            events = len(machine.events)
            assert (ours + ours).item() == 2 and len(machine.events) == events > 0


def test_a_gpu_that_is_too_old():
    with emulated(70):
        assert_cuda_is_refused("is sm_70, and lanefuse needs sm_75")


def test_cupy_is_imported_only_on_first_use(tmp_path):
    (tmp_path / "cupy.py").write_text("print('imported'); raise ImportError")
    code = """
        import lanefuse as lf
        print(len(lf.fuse(lf.silu).source(lf.ones(3), backend="ptx")))
        lf.devices()
        """
    assert run_python(code, PYTHONPATH=str(tmp_path)).split() == ["1", "imported"]


def test_launches_are_asynchronous_and_memory_returns_to_the_pool():
    with emulated() as machine:
        result = lf.ones(1000, device="cuda") + 1
        assert machine.default_streams[0].pending
        lf.sync()
        assert not machine.default_streams[0].pending
        del result
        assert machine.used[0] == 0
