"""Devices by name, and the default one."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from .. import backends
from ..core.counters import counted
from ..core.layout import Layout
from ..core.locks import fork_safe_lock
from ..planner.dialect import Dialect
from . import faults
from .allocator import Memory
from .interface import Backend, DeviceError
from .pointer import Owner

CPU = "cpu"

_open: dict[str, Backend[Memory]] = {}
_opening = fork_safe_lock()
_default: str | None = None
# It counts, so that a trace can tell whether it depends on the default device.
defaults_read = 0
_scoped: ContextVar[str | None] = ContextVar("lanefuse_device", default=None)
_assumed: ContextVar[Dialect | None] = ContextVar("lanefuse_dialect", default=None)


def backend_for(device: str) -> Backend[Memory]:
    """The backend of a device, which is opened on first use."""
    if device not in _open:
        with _opening:
            if device not in _open:
                family = backends.load(device.partition(":")[0])
                _open[device] = family.open_device(device)
    return _open[device]


def add_device(name: str, backend: Backend[Any]) -> None:
    """Opens a device that is of no family, such as an emulator."""
    _open[name] = backend


def dialect_for(device: str) -> Dialect:
    """The dialect that a trace for this device is to suit."""
    return _assumed.get() or backend_for(device).emitter.dialect


@contextmanager
def assuming(dialect: Dialect) -> Iterator[None]:
    """Sets the dialect for a trace that will run elsewhere than its example's device."""
    token = _assumed.set(dialect)
    try:
        yield
    finally:
        _assumed.reset(token)


def reserve(layout: Layout, owner: Owner | None) -> Callable[[], Memory]:
    """Returns a function that allocates: on CUDA, from the owner's pool if there is one."""
    if not owner or not layout.device.startswith("cuda"):
        return backend_for(layout.device).allocator.reserve(layout)
    return counted(owner.allocator(layout), layout.nbytes)


def open_backends() -> list[Backend[Memory]]:
    return list(_open.values())


def resolve(device: str | None) -> str:
    """A device's full name: "cuda" is "cuda:0", and None is the default device."""
    if device is None:
        return default_device()
    if type(device).__module__ == "torch":
        device = str(device)
    if not isinstance(device, str):
        raise TypeError(f"a device is a string such as 'cpu', not {device!r}")
    if device in _open:
        return device
    family, _, number = device.partition(":")
    names = backends.load(family).device_names()
    if device in names:
        return device
    if number in ("", "0"):
        return names[0]
    raise DeviceError(f"there is no device {device!r}; found {', '.join(names)}")


def devices() -> list[str]:
    """The devices that work on this machine, the CPU first."""
    names = []
    for family in backends.FAMILIES:
        with suppress(DeviceError):
            names += backends.load(family).device_names()
    return names


def default_device() -> str:
    """Where new tensors go unless a device is named."""
    global defaults_read
    defaults_read += 1
    return _scoped.get() or _default or resolve(os.getenv("LANEFUSE_DEVICE") or CPU)


def set_default_device(device: str) -> None:
    """Set the default device for every thread."""
    global _default
    _default = resolve(device)


@contextmanager
def device_scope(device: str) -> Iterator[None]:
    """Set the default device for this thread, until the block ends."""
    token = _scoped.set(resolve(device))
    try:
        yield
    finally:
        _scoped.reset(token)


def sync(device: str | None = None) -> None:
    """Wait for all work on a device, or on every device."""
    for name in list(_open) if device is None else [resolve(device)]:
        backend_for(name).sync()
        faults.check(name)
