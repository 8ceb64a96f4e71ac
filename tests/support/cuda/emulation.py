"""Puts the stand-ins in place of the real libraries, for a while."""

import sys
from contextlib import contextmanager

import pytest

import lanefuse as lf
from lanefuse.runtime.backends import devices

from . import driver, fake_cupy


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
    machine = driver.Machine(architecture, **options)
    with no_gpu_open(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(driver, "machine", machine)
        with in_place_of("cupy", fake_cupy):
            yield machine
            lf.sync()  # so that a fault in a launch that nothing read is still seen


def _close_gpus():
    names = [name for name in devices._open if name.startswith("cuda")]
    return {name: devices._open.pop(name) for name in names}
