"""Builds a libcuda.so.1 that passes on to the emulator, and puts it under the real CuPy.

CuPy calls the driver through that library. It also has CUDA's runtime linked into it, which
talks to the driver in ways that are not public. So the bindings to the runtime are replaced,
in the table of C functions from which CuPy's other modules import them.
"""

import ctypes
import functools
import importlib
import inspect
import shutil
import sys
from contextlib import contextmanager
from unittest import mock

from ..forwarding import answering, library_of
from . import api, runtime

UNKNOWN = 999
# What the driver's functions have raised, since C cannot be told.
faults = []

_name_of = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object)(
    ("PyCapsule_GetName", ctypes.pythonapi)
)
_new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, *[ctypes.c_void_p] * 3)(
    ("PyCapsule_New", ctypes.pythonapi)
)
_kept = []


def has_real_driver():
    try:
        return not hasattr(ctypes.CDLL("libcuda.so.1"), "targets")
    except OSError:
        return False


@functools.cache
def install():
    """Before CuPy is imported. Gives the reason, if it cannot."""
    if sys.platform != "linux" or not shutil.which("gcc"):
        return "the stub of CUDA's driver needs gcc, on Linux"
    try:
        bindings = importlib.import_module("cupy_backends.cuda.api.runtime")
    except ImportError:
        return "the emulated GPU needs CuPy, from the dev extra"
    assert "cupy" not in sys.modules
    table = bindings.__pyx_capi__
    replaced = {name: it for name, it in vars(runtime).items() if name in table}
    functions = {
        name: (_giving_status(it), False, UNKNOWN)
        for name, it in vars(api).items()
        if name.startswith("cu")
    }
    for name, function in replaced.items():
        gives = ctypes.string_at(_name_of(table[name]))
        functions[f"runtime_{name}"] = (
            function,
            gives.startswith(b"PyObject"),
            -gives.startswith(b"int "),
        )
    _kept.append(library := library_of(functions, "libcuda.so.1"))
    for name, function in replaced.items():
        address = ctypes.cast(library[f"runtime_{name}"], ctypes.c_void_p)
        _kept.append(table[name])
        table[name] = _new_capsule(address, _name_of(table[name]), None)
        setattr(bindings, name, _without_optional_arguments(function))
    return None


@contextmanager
def doing_nothing():
    """Launches on the first GPU are dropped in C, so that only the host's own time is left."""
    bindings = importlib.import_module("cupy_backends.cuda.api.runtime")
    calls = dict.fromkeys(["cuLaunchKernel", "runtime_getDevice"], 1)
    with (
        answering(_kept[0], cuCtxGetCurrent=api.CONTEXTS, **calls),
        mock.patch.object(bindings, "getDevice", int),
    ):
        yield


def _giving_status(function):
    @functools.wraps(function)
    def giving(*arguments):
        try:
            return function(*arguments) or 0
        except Exception as fault:
            faults.append(fault)
            return UNKNOWN

    return giving


def _without_optional_arguments(function):
    count = len(inspect.signature(function).parameters)
    return lambda *arguments: function(*arguments[:count])
