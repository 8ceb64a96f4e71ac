"""Finds CuPy and the GPUs, and orders work on the right streams."""

import importlib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from ..interface import DeviceError
from ..pointer import Pointer

_EVENT_DISABLE_TIMING = 2
_MAJOR_CAPABILITY, _MINOR_CAPABILITY = 75, 76


def load_cupy() -> Any:
    try:
        return importlib.import_module("cupy")
    except ImportError as error:
        raise DeviceError(
            "CUDA needs CuPy: install lanefuse with its cuda12 or cuda13 extra, "
            f"to match your driver ({error})"
        ) from error


def device_count() -> int:
    cupy = load_cupy()
    try:
        count: int = cupy.cuda.runtime.getDeviceCount()
    except RuntimeError as error:
        raise DeviceError(
            f"CUDA needs an NVIDIA GPU, and a driver as new as CuPy's CUDA version ({error})"
        ) from error
    if not count:
        raise DeviceError("the CUDA driver found no GPU")
    return count


class Gpu:
    def __init__(self, index: int) -> None:
        self.index, self.name = index, f"cuda:{index}"
        self.cupy = load_cupy()
        self.runtime = self.cupy.cuda.runtime
        major = self.runtime.deviceGetAttribute(_MAJOR_CAPABILITY, index)
        minor = self.runtime.deviceGetAttribute(_MINOR_CAPABILITY, index)
        self.capability: int = 10 * major + minor
        self._driver = self.cupy.cuda.driver
        # Setting a device makes its context, so setting the old one back might make another,
        # of some hundreds of megabytes. So only a thread that then ends ever sets one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(self.runtime.setDevice, index).result()
            self.context: int = thread.submit(self._driver.ctxGetCurrent).result()

    @contextmanager
    def current(self) -> Iterator[None]:
        outer = self._driver.ctxGetCurrent()
        # A thread with no context would be given this one by its first call anyway.
        stays = not outer and self.runtime.getDevice() == self.index
        self._driver.ctxSetCurrent(self.context)
        try:
            yield
        finally:
            if not stays:
                self._driver.ctxSetCurrent(outer)

    def stream_of(self, pointer: Pointer) -> int:
        """The current stream of the library that owns the memory."""
        if pointer.owner:
            return pointer.owner.stream(self.index)
        return int(self.cupy.cuda.get_current_stream(self.index).ptr)

    def is_capturing(self, stream: int) -> bool:
        return bool(stream and self.runtime.streamIsCapturing(stream))

    @contextmanager
    def ordered(
        self, first: Pointer, others: Iterable[tuple["Gpu", Pointer]] = ()
    ) -> Iterator[int]:
        """Yields the first pointer's stream, on which work is ordered with the others' too."""
        stream = self.stream_of(first)
        foreign = {(gpu, gpu.stream_of(pointer)) for gpu, pointer in others}
        foreign.discard((self, stream))
        for gpu, other in foreign:
            self.wait(stream, gpu, other)
        with self.current():
            yield stream
        for gpu, other in foreign:
            gpu.wait(other, self, stream)

    def wait(self, stream: int, gpu: "Gpu", other: int) -> None:
        """Makes a stream of this GPU wait for what is queued on another."""
        with gpu.current():
            event = self.runtime.eventCreateWithFlags(_EVENT_DISABLE_TIMING)
            self.runtime.eventRecord(event, other)
        with self.current():
            self.runtime.streamWaitEvent(stream, event, 0)
        self.runtime.eventDestroy(event)
