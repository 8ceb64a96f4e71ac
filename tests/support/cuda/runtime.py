"""The functions of CUDA's runtime, as CuPy's bindings name and type them."""

import ctypes
import importlib
from ctypes import c_int, c_uint

import numpy as np

from . import driver
from .driver import DriverError

TO_DEVICE, TO_HOST, WITHIN_DEVICE = 1, 2, 3
INVALID_DEVICE, NO_DRIVER, NO_GPU, NO_MEMORY = 101, 35, 100, 2
VERSION, IN_DEVICE_MEMORY, NON_BLOCKING = 12090, 2, 1
MAJOR, MINOR, HAS_POOLS = 75, 76, 115

# These may outlive their machine, since CuPy frees them when it likes.
regions, _pinned = {}, {}


def _error(code):
    return importlib.import_module("cupy_backends.cuda.api.runtime").CUDARuntimeError(
        code
    )


def _machine():
    if not driver.machine:
        raise _error(NO_DRIVER)
    return driver.machine


def _ensure_context():
    """As most calls do."""
    if _machine().thread.context is None:
        setDevice(getDevice())


def driverGetVersion():
    return VERSION


runtimeGetVersion = driverGetVersion


def getDeviceCount():
    if not _machine().memories:
        raise _error(NO_GPU)
    return len(_machine().memories)


def getDevice():
    return _machine().thread.device


def setDevice(device: c_int):
    """Since CUDA 12 this makes the device's context."""
    if not 0 <= device < getDeviceCount():
        raise _error(INVALID_DEVICE)
    _machine().contexts.add(device)
    _machine().thread.chosen = _machine().thread.context = device


def deviceGetAttribute(attribute: c_int, device: c_int):
    major, minor = divmod(_machine().architecture, 10)
    return {MAJOR: major, MINOR: minor, HAS_POOLS: 1}[attribute]


def deviceSynchronize():
    _ensure_context()
    _machine().synchronize(getDevice())


# Memory


def malloc(size):
    _ensure_context()
    try:
        region = _machine().reserve(getDevice(), size)
    except MemoryError:
        raise _error(NO_MEMORY) from None
    regions[region.address] = region, _machine().stream(0)
    return region.address


def mallocAsync(size, stream):
    address = malloc(size)
    regions[address] = regions[address][0], _machine().stream(stream)
    return address


def free(address):
    _, queue = regions[address]
    if queue.machine is driver.machine:
        queue.machine.synchronize(queue.device)
    freeAsync(address, 0)


def freeAsync(address, stream):
    region, queue = regions.pop(address)
    queue.machine.release(region, queue)


def hostAlloc(size, flags: c_uint):
    memory = np.empty(size, np.uint8)
    _pinned[memory.ctypes.data] = memory
    return memory.ctypes.data


def freeHost(address):
    del _pinned[address]


def pointerGetMemoryType(address):
    return IN_DEVICE_MEMORY


def memsetAsync(address, value: c_int, size, stream):
    place = _on_device(getDevice(), address, size)
    _stream(stream).submit(lambda: place().fill(value))


def memcpyAsync(to, source, size, kind: c_int, stream):
    def on_host(address):
        return np.ctypeslib.as_array((ctypes.c_uint8 * size).from_address(address))

    if kind != WITHIN_DEVICE and streamIsCapturing(stream):
        raise DriverError("a copy with pageable memory cannot be captured")
    target, origin = (_on_device(getDevice(), it, size) for it in (to, source))
    if kind == TO_DEVICE:
        origin = on_host(source).copy().view
    elif kind == TO_HOST:
        target = on_host(to).view
    _copy(target, origin, stream)


def memcpyPeerAsync(to, device: c_int, source, other: c_int, size, stream):
    _copy(_on_device(device, to, size), _on_device(other, source, size), stream)


def _on_device(device, address, size):
    """The bytes are looked up when the work runs, by when they may have been freed."""
    memory = _machine().memories[device]
    return lambda: memory.bytes(address, size)


def _copy(to, source, stream):
    _stream(stream).submit(lambda: np.copyto(to(), source()))


# Streams, events and graphs


def _stream(handle):
    _ensure_context()
    return _machine().stream(handle)


def streamCreateWithFlags(flags: c_uint):
    _ensure_context()
    return _machine().new_stream(is_blocking=not flags & NON_BLOCKING)


streamCreateWithPriority = streamCreateWithFlags


def streamDestroy(handle):
    """Its work still runs."""


eventDestroy = graphDestroy = graphExecDestroy = streamDestroy


def streamSynchronize(stream):
    _stream(stream).synchronize()


def streamIsCapturing(stream):
    return _stream(stream).capture is not None


def eventCreateWithFlags(flags: c_uint):
    _ensure_context()
    event = next(driver.handles)
    _machine().events[event] = getDevice(), lambda: None
    return event


def eventRecord(event, stream):
    (device, _), queue = _machine().events[event], _stream(stream)
    if device != queue.device:
        raise DriverError("the event and the stream are on different devices")
    if queue.capture is not None:
        raise DriverError("a capture cannot spread to other streams here")
    queue.enqueue(lambda: None)
    _machine().events[event] = device, queue.marker()


def eventQuery(event):
    """CuPy asks before it reuses pinned memory, which a copy here has read already."""
    return 0


def streamWaitEvent(stream, event):
    if streamIsCapturing(stream):
        raise DriverError("a captured stream cannot wait for uncaptured work")
    _stream(stream).submit(_machine().events[event][1])


def streamBeginCapture(stream):
    _stream(stream).capture = []


def streamEndCapture(stream):
    graph, queue = next(driver.handles), _stream(stream)
    _machine().graphs[graph], queue.capture = queue.capture, None
    return graph


def graphInstantiate(graph):
    return graph


def graphLaunch(graph, stream):
    for work in _machine().graphs[graph]:
        _stream(stream).submit(work)
