"""PyObjC's Metal module, with only those documented selectors that lanefuse may use."""

import re
from types import SimpleNamespace

import numpy as np

from lanefuse.cli.emulators.msl.compiler import CompileError, compiled

from .commands import CommandQueue, MTLSize, Status
from .machine import NSError, require

STORAGE_MODE_SHARED = 0
LANGUAGE_2_3 = (2 << 16) + 3
MATH_MODE_SAFE = 0
FUNCTIONS_PRECISE = 1

ALIGNMENT = 256
# Metal clears new buffers, but a result that was never computed should not look like 0.
POISON, POISONED_BYTES = 0xA5, 1 << 20

_THREAD_LIMIT = re.compile(r"\[\[max_total_threads_per_threadgroup\((\d+)\)\]\]")


def module(machine):
    devices = [Device(machine)] if machine.has_gpu else []
    default = devices[0] if devices and machine.has_default_gpu else None
    return SimpleNamespace(
        MTLCreateSystemDefaultDevice=lambda: default,
        MTLCopyAllDevices=lambda: devices,
        MTLCompileOptions=Options15 if machine.macos >= 15 else Options,
        MTLSizeMake=MTLSize,
        MTLLanguageVersion2_3=LANGUAGE_2_3,
        MTLResourceStorageModeShared=STORAGE_MODE_SHARED,
        MTLCommandBufferStatusCompleted=Status.COMPLETED,
    )


class Options:
    _version, _has_fast_math, _has_fast_functions = 0, True, True

    @classmethod
    def new(cls):
        return cls()

    def setLanguageVersion_(self, version):
        self._version = version

    def setFastMathEnabled_(self, is_enabled):
        self._has_fast_math = self._has_fast_functions = is_enabled


class Options15(Options):
    def setFastMathEnabled_(self, is_enabled):
        require(False, "fastMathEnabled is deprecated")

    def setMathMode_(self, mode):
        self._has_fast_math = mode != MATH_MODE_SAFE

    def setMathFloatingPointFunctions_(self, functions):
        self._has_fast_functions = functions != FUNCTIONS_PRECISE


class Device:
    def __init__(self, machine):
        self._machine = machine

    def maxBufferLength(self):
        return self._machine.max_buffer_bytes

    def newCommandQueue(self):
        machine = self._machine
        return None if machine.call("newCommandQueue") else CommandQueue(machine)

    def newBufferWithLength_options_(self, length, options):
        machine = self._machine
        require(0 < length <= machine.max_buffer_bytes, f"a buffer of {length} bytes")
        require(options == STORAGE_MODE_SHARED, "only shared storage is emulated")
        is_full = machine.allocated_bytes + length > machine.memory_bytes
        if machine.call("newBuffer") or is_full:
            return None
        machine.buffers.add(buffer := Buffer(length))
        return buffer

    def newLibraryWithSource_options_error_(self, source, options, error):
        require(error is None, "PyObjC takes None for an output argument")
        is_fast = not options or options._has_fast_math or options._has_fast_functions
        require(not is_fast, "fast math is on")
        require(options._version >= LANGUAGE_2_3, "the language may lack long")
        if reason := self._machine.call("newLibrary"):
            return None, NSError(reason)
        self._machine.sources.append(source)
        try:
            return Library(compiled(source)), NSError("warning: unused variable")
        except CompileError as failure:
            return None, NSError(str(failure))

    def newComputePipelineStateWithFunction_error_(self, function, error):
        require(function and error is None, "no function, or an error that is not None")
        if reason := self._machine.call("newComputePipelineState"):
            return None, NSError(reason)
        return Pipeline(self._machine, function._kernel), None


class Buffer:
    def __init__(self, length):
        padded = np.empty(length + 2 * ALIGNMENT, np.uint8)
        self._bytes = padded[ALIGNMENT - padded.ctypes.data % ALIGNMENT :][:length]
        self._bytes[:POISONED_BYTES] = POISON

    def length(self):
        return self._bytes.size

    def contents(self):
        """An objc.varlist, which counts in bytes as it points to void."""

        def as_buffer(count):
            require(count <= self.length(), "a view beyond the buffer")
            return memoryview(self._bytes[:count])

        return SimpleNamespace(as_buffer=as_buffer)


class Library:
    def __init__(self, kernel):
        self._kernel = kernel

    def newFunctionWithName_(self, name):
        is_defined = name == self._kernel.name
        return SimpleNamespace(_kernel=self._kernel) if is_defined else None


class Pipeline:
    def __init__(self, machine, kernel):
        self._kernel, self._simd_width = kernel, machine.simd_width
        limits = map(int, _THREAD_LIMIT.findall(kernel.source))
        self._max_threads = min([machine.max_threads, *limits])

    def maxTotalThreadsPerThreadgroup(self):
        return self._max_threads

    def threadExecutionWidth(self):
        return self._simd_width
