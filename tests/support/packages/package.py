"""Exports a function under the name `subject`, and checks calls of it against Python's."""

import copy
from collections.abc import Callable
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

import numpy as np

import lanefuse as lf
from lanefuse.runtime.backends.cpu.backend import CpuBackend
from lanefuse.runtime.core import nesting

from .. import rigs
from ..oracle import assert_same_bits
from . import processes, stand_ins
from .calls import Call


class Refused(Exception):
    """The library returned an error."""


class Backend(NamedTuple):
    language: str
    # It gives the device on which Python runs the same kernels.
    open: Callable
    new_caller: Callable
    target: str | None = None


@contextmanager
def like_neon():
    """The CPU, with vectors of NEON's width, which decides the order of a sum."""
    target = rigs.X86_TARGETS["avx2"]._replace(features=frozenset({"fma", "float16"}))
    with rigs.older_cpu("avx2"), rigs.standing_in("cpu", CpuBackend(target)):
        yield "cpu"


BACKENDS = {
    "cpu": Backend("llvm", lambda: nullcontext("cpu"), processes.on_cpu),
    "aarch64": Backend("llvm", like_neon, processes.on_aarch64, "aarch64-linux"),
    "cuda": Backend("ptx", lambda: rigs.emulated_gpu(90), stand_ins.OnCuda),
    "vulkan": Backend(
        "glsl", lambda: rigs.software_vulkan(is_software=False), processes.on_vulkan
    ),
    "metal": Backend("msl", rigs.emulated_metal, stand_ins.OnMetal),
}


def as_passed(nested):
    """The leaves that C takes, with each tensor as a NumPy array of the same memory."""
    leaves = (
        it.numpy() if isinstance(it, lf.Tensor) else it for it in nesting.leaves(nested)
    )
    return [it for it in leaves if type(it) in (np.ndarray, int, float)]


def on_default_device(leaf):
    is_array = isinstance(leaf, np.ndarray | lf.Tensor)
    return lf.asarray(leaf, device=lf.default_device()) if is_array else leaf


def poisoned(array):
    made = np.empty(array.shape, array.dtype)
    made.reshape(-1).view(np.uint8)[:] = 0xA5
    return made


class Package:
    def __init__(self, folder, fused, example, backend=BACKENDS["cpu"]):
        self.fused = fused
        options = {"backends": [backend.language], "target": backend.target}
        with lf.device_scope("cpu"):
            fused.export(folder, *example, name="subject", **options)
        self.run = backend.new_caller(folder)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.run.close()

    def with_python(self, fused):
        """The same library, compared with this function."""
        twin = copy.copy(self)
        twin.fused = fused
        return twin

    def on_older_x86(self, folder, cpu):
        twin = copy.copy(self)
        twin.run = processes.on_x86(folder, cpu)
        return twin

    def in_python(self, args):
        """The results, and the arguments afterwards. It leaves those given as they were."""
        passed = as_passed(args)
        before = [(each, each.copy()) for each in Call.of(passed).blocks]
        if lf.default_device() != "cpu":
            args = nesting.map_leaves(args, on_default_device)
        results = [np.array(it) for it in as_passed(self.fused(*args))]
        after = [*map(np.array, as_passed(args))]
        for block, saved in before:
            block[:] = saved
        return results, after

    def check(self, *args, into=poisoned, **settings):
        """`into` makes the room for a result."""
        expected, after = self.in_python(args)
        passed, results = as_passed(args), [*map(into, expected)]
        outcome = self.run(Call.of([*passed, *results]), **settings)
        if outcome.code:
            raise Refused(outcome.message)
        for actual, wanted in zip(results, expected, strict=True):
            assert_same_bits(actual, wanted)
        for actual, wanted in zip(passed, after, strict=True):
            if not any(np.shares_memory(actual, each) for each in results):
                assert_same_bits(actual, wanted)
