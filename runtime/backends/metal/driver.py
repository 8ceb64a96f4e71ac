"""Finds PyObjC and the GPU, and makes buffers and pipelines on it."""

import functools
import importlib
import os
from typing import Any

import numpy as np

from ..interface import DeviceError
from ..simt.code import ENTRY

# MTLMathModeSafe and MTLMathFloatingPointFunctionsPrecise, which PyObjC 10 cannot name.
_SAFE_MATH = 0
_PRECISE_FUNCTIONS = 1

_first_process = functools.cache(os.getpid)


def is_forked() -> bool:
    """Whether Metal was loaded by an ancestor, whose connection to the GPU is its own."""
    return os.getpid() != _first_process()


def check_process() -> None:
    if is_forked():
        raise DeviceError(
            "Metal cannot be used in a process forked after it was loaded; "
            "start processes with multiprocessing's 'spawn' method"
        )


def describe(error: Any) -> str:
    return "no reason given" if error is None else str(error.localizedDescription())


class Buffer:
    """Memory that the host and the GPU share."""

    __slots__ = ("address", "bytes", "handle", "last_batch")

    def __init__(self, handle: Any, size: int) -> None:
        self.handle = handle
        self.bytes = np.frombuffer(handle.contents().as_buffer(size), np.uint8)
        self.address: int = self.bytes.ctypes.data
        # The host must keep off until the queue has finished this batch.
        self.last_batch = 0


class Gpu:
    name = "metal"

    def __init__(self) -> None:
        try:
            self.metal: Any = importlib.import_module("Metal")
            # Python's threads never drain a pool, so each call into Metal brings its own.
            self.autorelease_pool = importlib.import_module("objc").autorelease_pool
        except ImportError as error:
            raise DeviceError(
                "Metal needs macOS 11 or later, and pyobjc-framework-Metal: "
                f"install lanefuse with its metal extra ({error})"
            ) from error
        check_process()
        with self.autorelease_pool():
            self.device = self._find_device()
            self.max_buffer_bytes: int = self.device.maxBufferLength()

    def new_buffer(self, size: int) -> Buffer:
        check_process()
        with self.autorelease_pool():
            shared = self.metal.MTLResourceStorageModeShared
            handle = self.device.newBufferWithLength_options_(size, shared)
            if handle is None:
                raise MemoryError(f"cannot allocate {size:,} bytes on {self.name}")
            return Buffer(handle, size)

    def new_pipeline(self, source: str) -> Any:
        check_process()
        with self.autorelease_pool():
            # An error that comes with a library holds only warnings.
            library, error = self.device.newLibraryWithSource_options_error_(
                source, self._compile_options(), None
            )
            if library is None:
                raise RuntimeError(
                    f"Metal refused a kernel; check its ops' msl snippets: {describe(error)}"
                )
            pipeline, error = self.device.newComputePipelineStateWithFunction_error_(
                library.newFunctionWithName_(ENTRY), None
            )
            if pipeline is None:
                raise RuntimeError(
                    f"Metal could not build a kernel's pipeline: {describe(error)}"
                )
            return pipeline

    def _find_device(self) -> Any:
        # Without a window server, as over ssh, there may be GPUs but no default one.
        device = self.metal.MTLCreateSystemDefaultDevice()
        if device is None:
            device = next(iter(self.metal.MTLCopyAllDevices()), None)
        if device is None:
            raise DeviceError("Metal found no GPU")
        return device

    def _compile_options(self) -> Any:
        options = self.metal.MTLCompileOptions.new()
        # The first with 64-bit integers throughout. The default varies with Python's build.
        options.setLanguageVersion_(self.metal.MTLLanguageVersion2_3)
        if hasattr(options, "setMathMode_"):
            options.setMathMode_(_SAFE_MATH)
            options.setMathFloatingPointFunctions_(_PRECISE_FUNCTIONS)
        else:
            options.setFastMathEnabled_(False)
        return options
