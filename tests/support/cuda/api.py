"""The functions of CUDA's driver that CuPy and kernel packages call."""

import ctypes
import weakref
from ctypes import c_int, c_int32, c_int64, c_uint

from lanefuse.cli.emulators import ptx

from . import driver, runtime
from .driver import DriverError

INVALID_CONTEXT, NO_BINARY, INVALID_PTX, NOT_FOUND = 201, 209, 218, 500
LOCAL_BYTES, REGISTERS = 3, 4
# A context's handle is this, plus its device.
CONTEXTS = 0x100

MAPPED = 2

_said, _mapped = [], {}


class Module:
    def __init__(self, kernel):
        self.kernel, self.device = kernel, driver.machine.thread.context


def _give(address, word):
    c_int64.from_address(address).value = word


def cuGetProcAddress_v2(name, address):
    own, name = ctypes.CDLL("libcuda.so.1"), ctypes.string_at(name).decode()
    found = getattr(own, f"{name}_v2", getattr(own, name, None))
    _give(address, ctypes.cast(found, ctypes.c_void_p).value or 0)


def cuGetErrorName(code: c_int, text):
    _said.append(ctypes.create_string_buffer(f"CUDA_ERROR_{code}".encode()))
    _give(text, ctypes.addressof(_said[-1]))


cuGetErrorString = cuGetErrorName


def cuCtxGetCurrent(context):
    device = driver.machine.thread.context
    _give(context, 0 if device is None else CONTEXTS + device)


def cuCtxSetCurrent(context):
    assert not context or context - CONTEXTS in driver.machine.contexts
    driver.machine.thread.context = context - CONTEXTS if context else None


def cuCtxGetDevice(device):
    if driver.machine.thread.context is None:
        return INVALID_CONTEXT
    c_int32.from_address(device).value = driver.machine.thread.context
    return 0


def cuDeviceGetAttribute(value, attribute: c_int, device: c_int):
    c_int32.from_address(value).value = runtime.deviceGetAttribute(attribute, device)


def cuModuleLoadData(handle, image):
    if driver.machine.thread.context is None:
        return INVALID_CONTEXT
    try:
        kernel = ptx.parse(ctypes.string_at(image).decode())
    except ptx.Rejected as error:
        print(error)  # as to the driver's log
        return INVALID_PTX
    if kernel.target > driver.machine.architecture:
        return NO_BINARY
    _give(handle, number := next(driver.handles))
    driver.machine.modules[number] = Module(kernel)
    return 0


def cuModuleGetFunction(handle, module, name):
    """A function has its module's handle."""
    _give(handle, module)
    is_there = (
        ctypes.string_at(name).decode() == driver.machine.modules[module].kernel.name
    )
    return 0 if is_there else NOT_FOUND


def cuFuncGetAttribute(value, attribute: c_int, function):
    """The interpreter has no registers to run out of."""
    assert function in driver.machine.modules
    c_int32.from_address(value).value = {REGISTERS: 32, LOCAL_BYTES: 0}[attribute]


def cuModuleUnload(module):
    if driver.machine:
        driver.machine.modules.pop(module, None)


def cuMemAlloc_v2(address, size):
    _give(address, runtime.malloc(size))


def cuMemAllocAsync(address, size, stream):
    _give(address, runtime.mallocAsync(size, stream))


def cuMemHostAlloc(pointer, size, flags: c_uint):
    """The emulated device's memory is the host's."""
    assert flags == MAPPED
    address = runtime.malloc(size)
    _give(pointer, on_host := runtime.regions[address][0].data.ctypes.data)
    _mapped[on_host] = address


def cuMemHostGetDevicePointer_v2(address, pointer, flags: c_uint):
    _give(address, _mapped[pointer])


def cuMemFreeHost(pointer):
    runtime.free(_mapped.pop(pointer))


def cuMemFree_v2(address):
    runtime.free(address)


def cuMemFreeAsync(address, stream):
    runtime.freeAsync(address, stream)


def cuMemcpyHtoD_v2(to, source, size):
    runtime.memcpyAsync(to, source, size, runtime.TO_DEVICE, 0)


def cuStreamSynchronize(stream):
    runtime.streamSynchronize(stream)


def cuLaunchKernel(
    function,
    x: c_uint,
    y: c_uint,
    z: c_uint,
    width: c_uint,
    height: c_uint,
    depth: c_uint,
    shared_bytes: c_uint,
    stream,
    parameters,
    extra,
):
    assert (z, height, depth, shared_bytes, extra) == (1, 1, 1, 0, 0), "not emulated"
    machine = driver.machine
    module, queue = machine.modules[function], machine.stream(stream)
    if not module.device == queue.device == machine.thread.context:
        return INVALID_CONTEXT
    kernel, memory = module.kernel, machine.memories[module.device]
    first = ctypes.c_void_p.from_address(parameters).value
    record = ctypes.string_at(first, kernel.parameter.size)
    # Unloading a module waits for its launches, but not for graphs that hold them.
    loaded = weakref.ref(module) if queue.capture is not None else lambda: module

    def run():
        if not loaded():
            raise DriverError("a graph's kernel has been unloaded")
        ptx.launch(kernel, (x, y), width, record, memory)

    queue.submit(run)
    return 0
