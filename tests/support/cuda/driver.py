"""Devices, memory and streams. Queued work runs only when something waits for it."""

import itertools
import mmap
import threading
import weakref

import numpy as np

from lanefuse.cli.emulators import ptx
from lanefuse.cli.emulators.ptx.model import POISON

ALIGNMENT = 512
# Beyond this, pages exist only once they are touched, and start as zeros.
SPARSE_BYTES = 1 << 30

# The machine that the stand-in libraries are using.
machine = None
handles = itertools.count(0x1000, 0x10)


class DriverError(RuntimeError):
    pass


class _Thread(threading.local):
    # The device of its current context, and the last that it set.
    context, chosen = None, 0

    def __init__(self):
        self.torch_streams = {}  # by device

    @property
    def device(self):
        return self.chosen if self.context is None else self.context


class Machine:
    def __init__(self, architecture, device_count=2, capacity=1 << 36):
        self.architecture, self.capacity = architecture, capacity
        self.memories = [ptx.AddressSpace("global") for _ in range(device_count)]
        self.used = [0] * device_count
        self.thread = _Thread()
        # The devices that have one.
        self.contexts = set()
        self.modules, self.events, self.graphs = {}, {}, {}
        self.default_streams = [Queue(self, each) for each in range(device_count)]
        self.streams = {}

    # No address is used twice, even by another machine.
    _next_address = 0x1000_0000_0000

    def new_stream(self, is_blocking):
        handle = next(handles)
        self.streams[handle] = Queue(self, self.thread.device, is_blocking)
        return handle

    def stream(self, handle):
        """Handles 0 and 1 both name the current device's legacy default stream."""
        if handle in (0, 1):
            return self.default_streams[self.thread.device]
        return self.streams[handle]

    def torch_stream(self, device):
        handle = self.thread.torch_streams.get(device, 0)
        return self.streams[handle] if handle else self.default_streams[device]

    def reserve(self, device, size):
        if self.used[device] + size > self.capacity:
            raise MemoryError(f"Out of memory allocating {size:,} bytes")
        if size > SPARSE_BYTES:
            data = np.frombuffer(mmap.mmap(-1, size, mmap.MAP_PRIVATE), np.uint8)
        else:
            data = np.full(size, POISON, np.uint8)
        region = ptx.Region(self._next_address, data)
        # A gap follows each allocation.
        Machine._next_address += (size // ALIGNMENT + 9) * ALIGNMENT
        self.memories[device].map(region)
        self.used[device] += size
        return region

    def release(self, region, stream):
        self.used[stream.device] -= region.size
        stream.enqueue(lambda: self.memories[stream.device].unmap(region))

    def synchronize(self, device):
        for stream in [*self.streams.values(), *self.default_streams]:
            if stream.device == device:
                stream.synchronize()


class Allocation:
    """As from a stream-ordered pool: once dropped, it is only for work on its stream."""

    def __init__(self, size, stream):
        region = machine.reserve(stream.device, size)
        self.ptr, self.size, self.device_id = region.address, size, stream.device
        weakref.finalize(self, machine.release, region, stream).atexit = False


class Queue:
    """A stream. A blocking one takes turns with its device's default stream."""

    def __init__(self, machine, device, is_blocking=False):
        self.machine, self.device, self.is_blocking = machine, device, is_blocking
        self.pending = {}
        self.submitted = self.finished = 0
        # While a graph is being captured, its work.
        self.capture = None

    def submit(self, work):
        if self.capture is not None:
            self.capture.append(work)
        else:
            self.enqueue(work)

    def enqueue(self, work):
        for other in self._takes_turns_with():
            self._append(other.marker())
        self._append(work)

    def marker(self):
        """Work that finishes everything queued here so far."""
        position = self.submitted
        return lambda: self._run_to(position)

    def synchronize(self):
        if self.capture is not None:
            raise DriverError("waiting is not permitted when a stream is capturing")
        self.enqueue(lambda: None)
        self._run_to(self.submitted)

    def _takes_turns_with(self):
        default = self.machine.default_streams[self.device]
        if self is not default:
            return [default] if self.is_blocking else []
        others = [*self.machine.streams.values()]
        return [
            each for each in others if each.is_blocking and each.device == self.device
        ]

    def _append(self, work):
        self.submitted += 1
        self.pending[self.submitted] = work

    def _run_to(self, position):
        while self.finished < position:
            self.finished += 1
            self.pending.pop(self.finished)()
