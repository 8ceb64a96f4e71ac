"""Command queues, command buffers and compute encoders."""

from enum import IntEnum
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from lanefuse.cli.emulators.msl.compiler import SLOTS

from .machine import NSError, require

MAX_SET_BYTES = 4096
MAX_COMMAND_BUFFERS = 64


class Status(IntEnum):
    NOT_ENQUEUED = 0
    COMMITTED = 2
    COMPLETED = 4
    ERROR = 5


class MTLSize(NamedTuple):
    width: int
    height: int
    depth: int


class CommandQueue:
    def __init__(self, machine):
        self._machine = machine

    def commandBuffer(self):
        machine = self._machine
        require(len(machine.in_flight) < MAX_COMMAND_BUFFERS, "the queue is full")
        return None if machine.call("commandBuffer") else CommandBuffer(machine)


class CommandBuffer:
    def __init__(self, machine):
        self._machine, self._encoders = machine, []
        self._status, self._error = Status.NOT_ENQUEUED, None

    def computeCommandEncoder(self):
        self._require_open()
        if self._machine.call("computeCommandEncoder"):
            return None
        self._encoders.append(Encoder(self._machine))
        return self._encoders[-1]

    def commit(self):
        self._require_open()
        self._error = self._machine.call("commit")
        self._status = Status.COMMITTED
        self._machine.in_flight.append(self)
        self._machine.batches.append(len(self._dispatches()))

    def waitUntilCompleted(self):
        require(self._status != Status.NOT_ENQUEUED, "waiting without a commit")
        while self._status == Status.COMMITTED:
            self._machine.in_flight.popleft()._execute()

    def status(self):
        return self._status

    def error(self):
        return NSError(self._error) if self._status == Status.ERROR else None

    def _require_open(self):
        require(self._status == Status.NOT_ENQUEUED, "already committed")
        require(all(each._has_ended for each in self._encoders), "an encoder is open")

    def _dispatches(self):
        return [run for encoder in self._encoders for run in encoder._dispatches]

    def _execute(self):
        for run in self._dispatches():
            self._error = self._error or run()
        self._status = Status.ERROR if self._error else Status.COMPLETED
        self._encoders.clear()  # and with them the buffers that they retain


class Encoder:
    def __init__(self, machine):
        self._machine, self._has_ended = machine, False
        self._pipeline, self._arrays = None, {}
        self._dispatches, self._retained = [], []
        machine.unended_encoders += 1

    def setComputePipelineState_(self, pipeline):
        self._require_open()
        self._pipeline = pipeline

    def setBuffer_offset_atIndex_(self, buffer, offset, slot):
        require(0 <= offset < buffer.length() and offset % 4 == 0, "a bad offset")
        self._retained.append(buffer)
        self._bind(slot, buffer._bytes[offset:])

    def setBytes_length_atIndex_(self, data, length, slot):
        require(length <= MAX_SET_BYTES, f"setBytes of {length} bytes")
        self._bind(slot, np.frombuffer(data, np.uint8, length).copy())

    def dispatchThreadgroups_threadsPerThreadgroup_(self, groups, threads):
        self._require_open()
        pipeline = self._pipeline
        require(pipeline, "no pipeline is set")
        require(groups[1:] == threads[1:] == (1, 1), "only one axis is emulated")
        require(0 < groups.width < 2**32, f"{groups.width} groups")
        limit = pipeline.maxTotalThreadsPerThreadgroup()
        require(0 < threads.width <= limit, f"{threads.width} threads in a group")
        unbound = pipeline._kernel.slots - self._arrays.keys()
        require(not unbound, f"slots {sorted(unbound)} are unbound")
        arrays = [self._arrays[each] for each in pipeline._kernel.slots]
        is_aliased = any(np.may_share_memory(*it) for it in combinations(arrays, 2))
        require(not is_aliased, "one buffer is bound at two slots")
        self._dispatches.append(
            partial(
                pipeline._kernel.run,
                dict(self._arrays),
                groups.width,
                threads.width,
                pipeline.threadExecutionWidth(),
            )
        )

    def endEncoding(self):
        self._require_open()
        self._has_ended = True
        self._machine.unended_encoders -= 1

    def _bind(self, slot, array):
        self._require_open()
        require(0 <= slot < SLOTS, f"there is no slot {slot}")
        self._arrays[slot] = array

    def _require_open(self):
        require(not self._has_ended, "encoding has ended")
