"""The set-ups that tests/suite runs on. A new backend joins by adding one."""

import importlib
import os
import sys
import zlib
from collections.abc import Callable
from contextlib import ExitStack, contextmanager, nullcontext
from typing import NamedTuple
from unittest import mock

import pytest

import lanefuse as lf
from lanefuse.runtime.backends import devices
from lanefuse.runtime.backends.cpu.backend import CpuBackend
from lanefuse.runtime.backends.cpu.target import host_target, make_target

from . import vulkan
from .cuda.emulation import emulated
from .metal import emulation as metal_emulation


class Missing(Exception):
    """Something could be installed. Skips on a user's machine, and fails in CI."""


class NotApplicable(Exception):
    """This hardware cannot have it."""


class Rig(NamedTuple):
    # A context manager that gives the name of a ready device.
    open: Callable
    # Whether a plain `make test` includes it.
    is_default: bool = True
    random_programs: int = 200
    keeps_subnormals: bool = True
    has_float64: bool = True
    # If any are named, it runs only these files of tests.
    files: tuple[str, ...] = ()
    # It differs little from another, so among all rigs it takes one case in so many.
    one_case_in: int = 1


X86_TARGETS = {
    "sse2": make_target("x86_64-unknown-linux-gnu", "x86-64", ""),
    "avx2": make_target("x86_64-unknown-linux-gnu", "x86-64", "+avx2,+fma,+f16c"),
    "avx512": make_target(
        "x86_64-unknown-linux-gnu",
        "x86-64",
        "+avx2,+fma,+f16c,+avx512f,+avx512bw,+avx512dq,+avx512vl",
    ),
}


@contextmanager
def older_cpu(name):
    """The CPU, using only the instructions of an older one."""
    target = X86_TARGETS[name]._replace(triple=host_target().triple)
    if not target.features <= host_target().features:
        raise NotApplicable(f"this processor cannot run {name} code")
    with standing_in("cpu", CpuBackend(target)):
        yield "cpu"


def other_cpu(name):
    if X86_TARGETS[name].features == host_target().features:
        raise NotApplicable(f"the rig cpu runs {name} code here")
    return older_cpu(name)


@contextmanager
def standing_in(name, backend):
    lf.empty_cache()
    with mock.patch.dict(devices._open, {name: backend}):
        yield
        lf.empty_cache()


@contextmanager
def installable(name, setup, absence):
    """A set-up that raises `absence` if this machine lacks something that it needs."""
    with ExitStack() as stack:
        try:
            stack.enter_context(setup)
        except absence as error:
            raise Missing(str(error)) from None
        yield name


def software_vulkan(**limits):
    return installable(vulkan.NAME, vulkan.validated_software(**limits), lf.DeviceError)


def emulated_gpu(architecture):
    return installable("cuda:0", emulated(architecture), FileNotFoundError)


def emulated_metal():
    return installable("metal", metal_emulation.emulated(), FileNotFoundError)


@contextmanager
def real_gpu(family):
    try:
        name = devices.resolve(family)
    except lf.DeviceError as error:
        raise NotApplicable(str(error)) from None
    adapter = getattr(devices.backend_for(name), "adapter", None)
    if adapter and adapter.capabilities.is_software:
        raise NotApplicable(f"{adapter.name} is a software driver")
    yield name
    lf.sync()


RIGS = {
    "cpu": Rig(lambda: nullcontext("cpu")),
    "cpu-avx2": Rig(
        lambda: other_cpu("avx2"), is_default=False, random_programs=100, one_case_in=4
    ),
    "cpu-sse2": Rig(
        lambda: other_cpu("sse2"), is_default=False, random_programs=100, one_case_in=2
    ),
    "cuda-emulated": Rig(
        lambda: emulated_gpu(90), is_default=False, random_programs=60
    ),
    # It differs only in rounding to bfloat16, and in the minimum and maximum.
    "cuda-emulated-sm75": Rig(
        lambda: emulated_gpu(75),
        is_default=False,
        files=("test_conversions", "test_ops", "test_values"),
        one_case_in=2,
    ),
    "cuda": Rig(lambda: real_gpu("cuda"), is_default=False, random_programs=150),
    "vulkan-software": Rig(
        software_vulkan,
        is_default=False,
        random_programs=30,
        keeps_subnormals=False,
        has_float64=False,
    ),
    "vulkan-minimal": Rig(
        lambda: software_vulkan(**vulkan.MINIMAL),
        is_default=False,
        random_programs=20,
        one_case_in=4,
        keeps_subnormals=False,
        has_float64=False,
    ),
    "vulkan": Rig(
        lambda: real_gpu("vulkan"),
        is_default=False,
        random_programs=100,
        keeps_subnormals=False,
        has_float64=False,
    ),
    "metal-emulated": Rig(
        emulated_metal, is_default=False, random_programs=30, has_float64=False
    ),
    "metal": Rig(
        lambda: real_gpu("metal"),
        is_default=sys.platform == "darwin",
        random_programs=100,
        keeps_subnormals=False,
        has_float64=False,
    ),
}


def select(option, path):
    """The rigs for a file of tests. In a backend's own folder, only that backend's."""
    own = [name for name in RIGS if name.partition("-")[0] == path.parent.name]
    names = [
        name for name in own or RIGS if path.stem in (RIGS[name].files or [path.stem])
    ]
    if option == "default":
        return [name for name in names if RIGS[name].is_default] or names[:1]
    if option == "all":
        return names
    if unknown := set(option.split(",")) - RIGS.keys():
        raise pytest.UsageError(f"there is no rig {min(unknown)!r}")
    return [name for name in names if name in option.split(",")]


def sample(items):
    """Each test keeps its first case on each rig, and the same others in every run."""
    seen = set()
    for item in items:
        name = item.callspec.params["rig"] if "rig" in item.fixturenames else "cpu"
        is_drawn = zlib.crc32(item.nodeid.encode()) % RIGS[name].one_case_in == 0
        if is_drawn or (name, item.function) not in seen:
            seen.add((name, item.function))
            yield item


def skip_or_fail(reason):
    is_required = isinstance(reason, Missing) and os.environ.get("CI")
    (pytest.fail if is_required else pytest.skip)(str(reason))


def require(family):
    try:
        devices.resolve(family)
    except lf.DeviceError as error:
        skip_or_fail(Missing(str(error)))


def require_module(name):
    try:
        return importlib.import_module(name)
    except ImportError as error:
        return skip_or_fail(Missing(f"needs the peers extra: {error}"))
