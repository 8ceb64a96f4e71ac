"""Streams, graphs and other libraries' arrays, on the emulator or on a real GPU."""

import ctypes
import importlib
import threading
from contextlib import nullcontext
from types import SimpleNamespace

import numpy as np
import pytest

import lanefuse as lf

from ..support.cuda import driver, fake_torch
from ..support.cuda.emulation import in_place_of
from ..support.packages import tools
from ..support.running import Counting, put

X = np.arange(12, dtype=np.float32).reshape(3, 4)
# Long enough to need scratch memory, and a launch for each pass.
LONG = np.full((1, 20000), 3, np.float32)


@lf.fuse
def affine(x, y):
    return x * 2 + y


class Foreign:
    """An array of some other library."""

    def __init__(self, tensor):
        self.__dlpack__, self.__dlpack_device__ = (
            tensor.__dlpack__,
            tensor.__dlpack_device__,
        )

    __dlpack__ = __dlpack_device__ = None


@pytest.fixture
def cupy(rig):
    """With its usual pool."""
    module = importlib.import_module("cupy")
    with module.cuda.using_allocator(module.get_default_memory_pool().malloc):
        yield module


@pytest.fixture
def torch(cupy):
    is_emulated = bool(driver.machine)
    module = fake_torch if is_emulated else pytest.importorskip("torch")
    with in_place_of("torch", module) if is_emulated else nullcontext():
        yield module


def on_gpu(torch, values, dtype="float32"):
    return torch.tensor(values.tolist(), dtype=getattr(torch, dtype), device="cuda")


def test_cupy_arrays_go_in_and_come_out_without_a_copy(cupy):
    x = cupy.asarray(X)
    with Counting() as counted:
        y = affine(x.T, x.T)
    assert type(y) is cupy.ndarray and counted.allocations == 1
    assert (y.get() == 3 * X.T).all()
    lf.store(x[1], 7.0)
    assert x.get()[1].tolist() == [7] * 4
    assert cupy.from_dlpack(lf.asarray(x)[1:]).data.ptr == x.data.ptr + 16


def test_cupy_arrays_are_promoted_as_numpys(cupy):
    def centred(t, x, factor):
        return t - t.mean(), x * factor

    arrays = np.int64([1700000000, 1700000030, 1700000059]), np.float16([3, 1000])
    for dynamic in False, True:
        found = lf.fuse(centred, dynamic=dynamic)(*map(cupy.asarray, arrays), 0.1)
        for actual, expected in zip(found, centred(*arrays, 0.1), strict=True):
            np.testing.assert_array_equal(actual.get(), expected, strict=True)


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_torch_tensors_go_in_and_come_out_without_a_copy(torch, dtype):
    x = on_gpu(torch, X, dtype)
    with Counting() as counted:
        y = affine(x, x[0])
    assert (type(y), y.dtype, counted.allocations) == (torch.Tensor, x.dtype, 1)
    assert y.tolist() == (2 * X + X[0]).tolist()
    view = lf.fuse(lambda x: x[1:])(x)
    assert view.data_ptr() == x[1:].data_ptr()


def test_cupy_multiplies_and_sorts_its_own_arrays(cupy):
    function = lf.fuse(lambda x: lf.sort((x + 1) @ -x.T) * 2)
    with cupy.cuda.Stream(non_blocking=True):
        y = function(cupy.asarray(X))
        assert (
            type(y) is cupy.ndarray and (y.get() == np.sort((X + 1) @ -X.T) * 2).all()
        )


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "int32"])
def test_torch_does_too_or_leaves_it_to_cupy(torch, dtype):
    if torch is fake_torch:
        pytest.skip("the stand-in for torch has no arithmetic")
    function = lf.fuse(lambda x: lf.sort((x + 1) @ -x[::-1].T) @ (x @ x[0]))
    with torch.cuda.stream(torch.cuda.Stream()):
        y = function(on_gpu(torch, X.astype(int) % 2, dtype))
        assert y.tolist() == function(X % 2).tolist()


def test_launches_follow_the_current_stream_of_cupy(cupy):
    with cupy.cuda.Stream(non_blocking=True):
        x = cupy.asarray(X)
        assert (affine(affine(x, x), x).get() == 7 * X).all()
        assert np.allclose(lf.rms_norm(cupy.asarray(LONG)).get(), 1)


def test_launches_follow_the_current_stream_of_torch(torch):
    with torch.cuda.stream(torch.cuda.Stream()):
        x = on_gpu(torch, X)
        x.fill_(5)
        assert affine(x, x).tolist() == [[15] * 4] * 3
        assert np.allclose(lf.rms_norm(on_gpu(torch, LONG)).tolist(), 1)


def test_a_mixture_of_owners_is_ordered_on_both_streams(cupy, torch):
    with cupy.cuda.Stream(non_blocking=True), torch.cuda.stream(torch.cuda.Stream()):
        x, y = cupy.asarray(X), on_gpu(torch, X)
        y.fill_(1)
        result = affine(x, y)
        assert type(result) is lf.Tensor
        y.fill_(9)
        assert (result.numpy() == 2 * X + 1).all()
        lf.store(y, x)
        assert y.tolist() == X.tolist()


def test_cupy_can_capture_launches_in_a_graph(cupy):
    function = lf.fuse(lambda x: lf.rms_norm(x + 1) * x)
    with cupy.cuda.Stream(non_blocking=True) as stream:
        x = cupy.asarray(LONG)
        function(x)
        stream.begin_capture()
        y = function(x)
        graph = stream.end_capture()
        x.set(2 * LONG)
        graph.launch()
        assert np.allclose(y.get(), 6)


def test_a_torch_graph_outlives_the_kernel_cache(torch):
    x = on_gpu(torch, X)
    affine(x, x)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        y = affine(x, x)
    lf.empty_cache()
    x.fill_(2)
    graph.replay()
    assert y.tolist() == [[6] * 4] * 3


def test_a_torch_graph_captures_results_that_are_views(torch):
    function, x = lf.fuse(
        lambda x: (lf.matrix_transpose(x + 1)[1:], lf.sum(x, axis=1))
    ), on_gpu(torch, X)
    function(x)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        view, sums = function(x)
    x.fill_(2)
    graph.replay()
    assert (view.tolist(), sums.tolist()) == ([[3] * 3] * 3, [8] * 3)


def test_a_tensor_has_cudas_array_interface(cupy):
    with cupy.cuda.Stream(non_blocking=True) as stream:
        view = (put(X) + 1)[1:]
        interface = view.__cuda_array_interface__
        assert (interface["shape"], interface["stream"]) == ((2, 4), stream.ptr)
        assert interface["data"][0] == cupy.from_dlpack(view).data.ptr
        assert view.T.__cuda_array_interface__["strides"] == (4, 16)
    assert not hasattr(view.to("cpu"), "__cuda_array_interface__")


def test_dlpack_can_copy(cupy):
    x = put(X)
    capsule = x.__dlpack__(copy=True, max_version=(1, 0))
    producer = SimpleNamespace(
        __dlpack__=lambda **_: capsule, __dlpack_device__=x.__dlpack_device__
    )
    copied = cupy.from_dlpack(producer)
    x += 1
    assert (copied.get() == X).all()
    assert (np.from_dlpack(x, device="cpu") == X + 1).all()


@pytest.mark.parametrize("dtype", ["float8_e4m3", "float8_e5m2", "bfloat16", "float32"])
@pytest.mark.parametrize("shape", [(0,), (3, 0), (), (2, 3)])
def test_any_tensor_goes_through_dlpack(cupy, dtype, shape):
    x = lf.ones(shape, dtype)
    back = lf.asarray(Foreign(x))
    assert (back.shape, back.dtype, back.tobytes()) == (shape, x.dtype, x.tobytes())


def test_a_kernel_package_launches_on_the_callers_stream(cupy, tmp_path):
    function = lf.fuse(lambda x: lf.rms_norm(x + 1) * x, dynamic=True)
    function.export(tmp_path, X, name="gate", backends=["cuda"])
    linking = [] if driver.machine else ["-l:libcuda.so.1"]
    options = "-shared", "-fPIC", "-isystem", tools.cuda_headers(), "-o", "gate.so"
    tools.run("gcc", *options, "gate_cuda.c", *linking, cwd=tmp_path)
    library, kernels = ctypes.CDLL(f"{tmp_path}/gate.so"), ctypes.c_void_p()
    pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )

    with cupy.cuda.Stream(non_blocking=True) as stream:
        x, y = cupy.asarray(LONG), cupy.asarray(LONG)
        assert not library.gate_cuda_open(ctypes.byref(kernels))
        capsules = [each.__dlpack__(stream=-1) for each in (x, y)]
        tensors = [ctypes.c_void_p(pointer(each, b"dltensor")) for each in capsules]
        assert not library.gate_cuda(kernels, ctypes.c_void_p(stream.ptr), *tensors)
        assert (y.get() == function(x).get()).all()
        library.gate_cuda_close(kernels)


def test_reading_during_a_capture_is_a_clear_error(cupy):
    x = put(X)
    with cupy.cuda.Stream(non_blocking=True) as stream:
        stream.begin_capture()
        with pytest.raises(RuntimeError, match="cannot be captured"):
            x.numpy()
        stream.end_capture()


def test_several_gpus_compute_and_copy_to_each_other(device):
    if "cuda:1" not in lf.devices():
        pytest.skip("needs two GPUs")
    there = (put(X) + 1).to("cuda:1")
    result = affine(there, there)
    assert result.device == "cuda:1"
    assert (result.to(device).numpy() == 3 * X + 3).all()


def test_a_new_thread_can_launch(device):
    x, results = put(X), []
    affine(x, x)
    thread = threading.Thread(target=lambda: results.append(affine(x, x).numpy()))
    thread.start()
    thread.join()
    assert (results[0] == 3 * X).all()


def test_running_out_of_memory_is_a_clear_error_and_no_more(device):
    with pytest.raises(MemoryError, match=f"4,398,046,511,104 bytes on {device}"):
        lf.empty(2**40)
    assert (lf.ones(1) + 1).item() == 2


def test_a_device_that_does_not_exist_is_a_clear_error(device):
    with pytest.raises(lf.DeviceError, match="no device 'cuda:99'; found cuda:0"):
        lf.ones(1, device="cuda:99")
