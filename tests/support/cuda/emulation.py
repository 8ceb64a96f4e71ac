"""Puts the stand-ins in place of the real libraries, for a while."""

import importlib
import sys
from contextlib import contextmanager

import numpy as np
import pytest

import lanefuse as lf
from lanefuse.runtime.backends import devices

from . import driver, library
from .arrays import elements_at


@contextmanager
def in_place_of(name, module):
    """With a module of None, importing it fails."""
    lf.empty_cache()
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, name, module)
        try:
            yield module
        finally:
            lf.empty_cache()


@contextmanager
def no_gpu_open():
    outer = _close_gpus()
    try:
        yield
    finally:
        _close_gpus()
        devices._open.update(outer)


@contextmanager
def emulated(architecture=90, **options):
    """Gives the Machine. Raises FileNotFoundError if something is not installed."""
    if library.has_real_driver():
        pytest.skip("the emulator cannot stand beside a real driver; use --rigs cuda")
    if reason := library.install():
        raise FileNotFoundError(reason)
    cupy = importlib.import_module("cupy")
    machine = driver.Machine(architecture, **options)
    lf.empty_cache()
    with no_gpu_open(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(driver, "machine", machine)
        _compute_in_numpy(cupy, patch)
        # The usual pool would hide a stray access among its other blocks.
        cupy.cuda.set_allocator(cupy.cuda.malloc_async)
        try:
            yield machine
            lf.sync()  # so that a fault in a launch that nothing read is still seen
        finally:
            lf.empty_cache()
            faults, library.faults[:] = [*library.faults], []
        assert not faults


def _compute_in_numpy(cupy, patch):
    """CuPy's own kernels are machine code, which the interpreter cannot run."""

    def on_host(array):
        """Its elements, once its stream has caught up."""
        if not isinstance(array, cupy.ndarray):
            return array
        cupy.cuda.get_current_stream().synchronize()
        layout = array.shape, array.dtype, array.strides
        return elements_at(array.data.device_id, array.data.ptr, *layout)

    def on_device(values):
        if isinstance(values, tuple):
            return tuple(map(on_device, values))
        made = cupy.empty(np.shape(values), values.dtype)
        on_host(made)[...] = values
        return made

    def function(_, called, types, args, kwargs):
        return on_device(called(*map(on_host, args), **kwargs))

    def ufunc(array, called, method, *args, out=None):
        made = function(array, called, (), args, {})
        if out:
            out[0][...] = made
        return out[0] if out else made

    methods = {
        "__array_function__": function,
        "__array_ufunc__": ufunc,
        "__setitem__": lambda self, key, it: on_host(self).__setitem__(
            key, on_host(it)
        ),
        "__rsub__": lambda self, other: ufunc(self, np.subtract, "", other, self),
        "astype": lambda self, dtype: on_device(on_host(self).astype(dtype)),
    }
    for name, method in methods.items():
        patch.setattr(cupy.ndarray, name, method)


def _close_gpus():
    names = [name for name in devices._open if name.startswith("cuda")]
    return {name: devices._open.pop(name) for name in names}
