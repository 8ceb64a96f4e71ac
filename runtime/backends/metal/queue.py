"""Batches dispatches into command buffers, and waits for them.

Commands are kept as data, and encoded only when their batch is committed. So no encoder
is open between calls, and an exit or a fork finds Metal with nothing half done.

Metal orders the dispatches of one encoder, and the command buffers of one queue that use
the same buffers. Only the host has to wait.
"""

import threading
from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..interface import DeviceError
from .driver import Buffer, Gpu, check_process, describe, is_forked
from .msl import RECORD_SLOT

# A batch is committed at either limit. Together with the third, they bound how far the
# GPU lags behind, and how much freed memory its commands keep alive.
MAX_BATCH_COMMANDS = 64
MAX_BATCH_BYTES = 64 << 20
MAX_BATCHES_IN_FLIGHT = 4


class Command(NamedTuple):
    pipeline: Any
    buffers: Sequence[Buffer]
    record: bytes
    groups: int
    threads: int


class Queue:
    """A device's commands, in batches that are numbered from 1."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        with gpu.autorelease_pool():
            self._queue = gpu.device.newCommandQueue()
        if self._queue is None:
            raise DeviceError("Metal could not create a command queue")
        self._lock = threading.Lock()
        self._batch: list[Command] = []
        self._batch_bytes = 0
        self._committed = 0
        self._in_flight: deque[Any] = deque()

    def enqueue(self, commands: Sequence[Command]) -> None:
        """No other thread's commands come between these."""
        check_process()
        with self._lock:
            for command in commands:
                for buffer in command.buffers:
                    if buffer.last_batch <= self._committed:
                        buffer.last_batch = self._committed + 1
                        self._batch_bytes += buffer.bytes.size
            self._batch += commands
            is_full = len(self._batch) >= MAX_BATCH_COMMANDS
            if is_full or self._batch_bytes >= MAX_BATCH_BYTES:
                self._commit()

    def wait_for(self, buffer: Buffer) -> None:
        check_process()
        with self._lock:
            self._finish(buffer.last_batch)

    def drain(self) -> None:
        # A child has queued nothing, and may want to sync or trim its other devices.
        if not is_forked():
            with self._lock:
                self._finish(self._committed + bool(self._batch))

    def _finish(self, batch: int) -> None:
        if batch > self._committed:
            self._commit()
        while self._committed - len(self._in_flight) < batch:
            self._retire_oldest()

    def _commit(self) -> None:
        if len(self._in_flight) == MAX_BATCHES_IN_FLIGHT:
            self._retire_oldest()
        with self._gpu.autorelease_pool():
            command_buffer = _required(self._queue.commandBuffer(), "a command buffer")
            encoder = _required(command_buffer.computeCommandEncoder(), "an encoder")
            try:
                for command in self._batch:
                    self._encode(encoder, command)
            finally:
                encoder.endEncoding()  # Metal aborts if one is released unended
            command_buffer.commit()
            self._in_flight.append(command_buffer)
            self._committed += 1
            self._batch, self._batch_bytes = [], 0

    def _encode(self, encoder: Any, command: Command) -> None:
        pipeline, buffers, record, groups, threads = command
        size = self._gpu.metal.MTLSizeMake
        encoder.setComputePipelineState_(pipeline)
        for slot, buffer in enumerate(buffers):
            encoder.setBuffer_offset_atIndex_(buffer.handle, 0, slot)
        encoder.setBytes_length_atIndex_(record, len(record), RECORD_SLOT)
        shape = size(groups, 1, 1), size(threads, 1, 1)
        encoder.dispatchThreadgroups_threadsPerThreadgroup_(*shape)

    def _retire_oldest(self) -> None:
        with self._gpu.autorelease_pool():
            self._in_flight[0].waitUntilCompleted()
            done = self._in_flight.popleft()
            if done.status() != self._gpu.metal.MTLCommandBufferStatusCompleted:
                raise RuntimeError(
                    "a batch of Metal launches failed, and their results are "
                    f"unspecified: {describe(done.error())}"
                )


def _required(created: Any, name: str) -> Any:
    if created is None:
        raise RuntimeError(f"Metal could not create {name}")
    return created
