"""Races whole models against what people deploy: ONNX Runtime, and Inductor with frozen weights.

Ours run under the torch backend in one table, and as kernel packages, called through C, in the other.
"""

import ctypes
import functools
import importlib
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from .races import THREADS, Case, Tables, Timed, main
from .torch_models import WORKLOADS, loaded

_folder = tempfile.TemporaryDirectory()


def _model(name: str) -> tuple[Any, list[list[Any]]]:
    """A module that takes only tensors and gives one, and the arguments of each call in a round."""
    torch = importlib.import_module("torch")
    torch.set_num_threads(THREADS)
    model, calls = loaded(name)
    names = [key for key, value in calls[0].items() if torch.is_tensor(value)]

    def forward(_: Any, *tensors: Any) -> Any:
        return model(**calls[0] | dict(zip(names, tensors, strict=True)))[0]

    module = type("Model", (torch.nn.Module,), {"forward": forward})()
    module.model = model
    return module.eval(), [[call[key] for key in names] for call in calls]


def _program(module: Any, calls: list[list[Any]]) -> Any:
    export = sys.modules["torch"].export
    varying = dict.fromkeys(range(2 if calls[1:] else 0), export.Dim.DYNAMIC)
    sizes = ((varying,) * len(calls[0]),)
    return export.export(module, (*calls[0],), dynamic_shapes=sizes)


def _round(function: Any, calls: list[list[Any]]) -> Timed:
    return lambda: [function(*call) for call in calls][-1]


def compiled(engine: str, name: str) -> Timed:
    if engine == "onnxruntime":
        return _in_onnx_runtime(name)
    module, calls = _model(name)
    config: Any = importlib.import_module("torch._inductor.config")
    config.freezing = True
    backend = "lanefuse" if engine == "lanefuse" else "inductor"
    (torch := sys.modules["torch"]).compiler.reset()
    return _round(torch.compile(module, backend=backend, dynamic=len(calls) > 1), calls)


def _in_onnx_runtime(name: str) -> Timed:
    """The first call loads the file."""
    runtime, (module, calls) = importlib.import_module("onnxruntime"), _model(name)
    path = Path(tempfile.mkdtemp(dir=_folder.name), "model.onnx")
    sys.modules["torch"].onnx.export(_program(module, calls), f=path, verbose=False)
    options = runtime.SessionOptions()
    options.intra_op_num_threads = THREADS

    @functools.cache
    def opened() -> tuple[Any, list[str]]:
        session = runtime.InferenceSession(path, options)
        return session, [given.name for given in session.get_inputs()]

    def run(*arrays: Any) -> Any:
        session, names = opened()
        return session.run(None, dict(zip(names, arrays, strict=True)))[0]

    return _round(run, [[tensor.numpy() for tensor in call] for call in calls])


def from_c(engine: str, name: str) -> Timed:
    """The first call loads the library and its weights."""
    if engine == "onnxruntime":
        return _in_onnx_runtime(name)
    (module, calls), folder = _model(name), Path(tempfile.mkdtemp(dir=_folder.name))
    torch = sys.modules["torch"]
    torch.export.save(_program(module, calls), folder / "model.pt2")
    export = sys.executable, "-m", "lanefuse", "export", "model.pt2", "--name=model"
    link = "cc", "-shared", "-Wl,-u,model_forward", "libmodel.a", "-lm", "-omodel.so"
    for command in (*export, "--out=."), link:
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)

    @functools.cache
    def opened() -> Any:
        library = ctypes.CDLL(str(folder / "model.so"))
        assert not library.model_load(bytes(folder / "model.safetensors"))
        return library.model_forward

    def run(*arrays: Any) -> Any:
        capsules = [array.__dlpack__() for array in arrays]
        assert not opened()(*map(_tensor_in, capsules))
        return arrays[-1]

    arrays = [[x.numpy() for x in (*call, module(*call))] for call in calls]
    return _round(run, [[*call[:-1], np.zeros_like(call[-1])] for call in arrays])


def _tensor_in(capsule: Any) -> ctypes.c_void_p:
    pointer_of = ctypes.pythonapi.PyCapsule_GetPointer
    pointer_of.restype = ctypes.c_void_p
    return ctypes.c_void_p(pointer_of(ctypes.py_object(capsule), b"dltensor"))


def _tables() -> Tables:
    names = [name for name, workload in WORKLOADS.items() if not workload.trains]
    return {
        "backend": (
            ["onnxruntime", "torch.compile"],
            [Case(name, compiled, (name,)) for name in names],
        ),
        "packages": (["onnxruntime"], [Case(name, from_c, (name,)) for name in names]),
    }


if __name__ == "__main__":
    main(_tables(), __doc__)
