"""Puts the stand-ins in place of PyObjC, for a while."""

from contextlib import contextmanager
from types import SimpleNamespace

import lanefuse as lf
from lanefuse.cli.emulators.msl import compiler
from lanefuse.runtime.backends import devices

from ..cuda.emulation import in_place_of
from . import fake_metal
from .machine import Machine, require


@contextmanager
def no_gpu_open():
    outer = devices._open.pop("metal", None)
    try:
        yield
    finally:
        devices._open.pop("metal", None)
        if outer:
            devices._open["metal"] = outer


@contextmanager
def emulated(**options):
    """Gives the Machine. Raises FileNotFoundError if there is no compiler."""
    compiler.scheduler()
    machine = Machine(**options)
    objc = SimpleNamespace(autorelease_pool=machine.autorelease_pool)
    with (
        no_gpu_open(),
        in_place_of("objc", objc),
        in_place_of("Metal", fake_metal.module(machine)),
    ):
        yield machine
        lf.sync()  # so that a fault in a launch that nothing read is still seen
        require(not machine.unended_encoders, "an encoder was never ended")
