"""Commands, in program order. One batch is recorded while the other runs."""

import threading
import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...core.host import HostArray
from ..simt.record import Record
from .device import RECORD_BYTES, Buffer, Device, Pipeline

STAGING_BYTES = 4 << 20
# A batch goes to the device once it has this many commands, or touches this many bytes.
MAX_COMMANDS = 64
MAX_WORK = 16 << 20

_FOREVER = 2**64 - 1


class _Batch:
    """A command buffer, with staging memory for records and for copies to or from the host."""

    def __init__(self, device: Device) -> None:
        vk, self._device = device.vk, device
        self.staged = self.count = self.work = 0
        self.is_running = False
        # What was dropped before it was submitted, and so can go once it has run.
        self.dropped: list[weakref.ref[Any]] = []

        visible = vk.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT
        visible |= vk.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
        # A binding has the size of the longest record.
        size = STAGING_BYTES + RECORD_BYTES
        preferences = [visible | vk.VK_MEMORY_PROPERTY_HOST_CACHED_BIT, visible]
        usage = vk.VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
        self.staging = Buffer(device, size, usage, preferences)
        mapped = vk.vkMapMemory(device.handle, self.staging.memory, 0, size, 0)
        self.bytes = np.frombuffer(mapped, np.uint8)
        self.fence = device.create(self, "Fence")
        family = device.adapter.queue_family
        self.pool = device.create(self, "CommandPool", queueFamilyIndex=family)
        request = vk.VkCommandBufferAllocateInfo(
            commandPool=self.pool, commandBufferCount=1
        )
        self.commands = vk.vkAllocateCommandBuffers(device.handle, request)[0]
        self.descriptors = self._bind_records()

    def _bind_records(self) -> Any:
        device, vk = self._device, self._device.vk
        kind = vk.VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC
        sizes = [vk.VkDescriptorPoolSize(type=kind, descriptorCount=1)]
        pool = device.create(self, "DescriptorPool", maxSets=1, pPoolSizes=sizes)
        request = vk.VkDescriptorSetAllocateInfo(
            descriptorPool=pool, pSetLayouts=device.set_layouts
        )
        descriptors = vk.vkAllocateDescriptorSets(device.handle, request)
        staging = self.staging.handle
        window = vk.VkDescriptorBufferInfo(buffer=staging, range=RECORD_BYTES)
        write = vk.VkWriteDescriptorSet(
            dstSet=descriptors[0],
            descriptorCount=1,
            descriptorType=kind,
            pBufferInfo=[window],
        )
        vk.vkUpdateDescriptorSets(device.handle, 1, [write], 0, None)
        return descriptors


class Queue:
    """A device's commands. A barrier precedes each, so freed memory can be reused at once."""

    def __init__(self, device: Device) -> None:
        vk = self._vk = device.vk
        self._device, self._lib, self._lock = device, vk.lib, threading.RLock()
        self._alignment = device.adapter.capabilities.uniform_alignment
        family = device.adapter.queue_family
        self._handle = vk.vkGetDeviceQueue(device.handle, family, 0)
        with device.checked("open"):
            self._batch, self._other = _Batch(device), _Batch(device)
        self._stages = vk.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT
        self._stages |= vk.VK_PIPELINE_STAGE_TRANSFER_BIT
        self._barrier = vk.VkMemoryBarrier(
            srcAccessMask=vk.VK_ACCESS_MEMORY_WRITE_BIT,
            dstAccessMask=vk.VK_ACCESS_MEMORY_READ_BIT | vk.VK_ACCESS_MEMORY_WRITE_BIT,
        )
        none = vk.ffi.NULL  # for barriers on buffers and on images
        self._barriers = 1, vk.ffi.addressof(self._barrier), 0, none, 0, none
        self._record_offset = vk.ffi.new("uint32_t[1]")
        device.instance.closing.callback(self._close)

    def dispatch(
        self,
        pipeline: Pipeline,
        grid: tuple[int, int],
        work: int,
        record: Record,
        addresses: Sequence[int],
        scalars: Sequence[Any],
        phase: int,
    ) -> None:
        lib, compute = self._lib, self._vk.VK_PIPELINE_BIND_POINT_COMPUTE
        self._device.instance.check()  # before the lock, which a fork may have left held
        with self._lock:
            batch, at = self._next_command(record.nbytes, work)
            record.write(batch.bytes, at, addresses, scalars, phase)
            self._record_offset[0] = at
            commands, layout = batch.commands, self._device.layout
            lib.vkCmdBindPipeline(commands, compute, pipeline.handle)
            sets, offsets = (0, 1, batch.descriptors), (1, self._record_offset)
            lib.vkCmdBindDescriptorSets(commands, compute, layout, *sets, *offsets)
            lib.vkCmdDispatch(commands, *grid, 1)
            self._submit_if_full()

    def copy(
        self, target: Buffer, at: int, source: Buffer, start: int, nbytes: int
    ) -> None:
        self._device.instance.check()
        with self._lock:
            self._next_command(0, nbytes)
            self._record_copy(target, at, source, start, nbytes)
            self._submit_if_full()

    def zero(self, target: Buffer, at: int, nbytes: int) -> None:
        """Only whole words can be filled, so the ends are uploaded."""
        head = min(-at % 4, nbytes)
        middle = nbytes - head & ~3
        self.upload(target, at, np.zeros(head, np.uint8))
        tail = np.zeros(nbytes - head - middle, np.uint8)
        self.upload(target, at + head + middle, tail)
        if middle:
            with self._lock:
                batch, _ = self._next_command(0, middle)
                fill = self._lib.vkCmdFillBuffer
                fill(batch.commands, target.handle, at + head, middle, 0)
                self._submit_if_full()

    def upload(self, target: Buffer, at: int, data: HostArray) -> None:
        self._device.instance.check()
        for done in range(0, data.size, STAGING_BYTES):
            piece = data[done : done + STAGING_BYTES]
            with self._lock:
                batch, start = self._next_command(piece.size, piece.size)
                batch.bytes[start : start + piece.size] = piece
                self._record_copy(target, at + done, batch.staging, start, piece.size)
                self._submit_if_full()

    def download(self, source: Buffer, start: int, nbytes: int) -> HostArray:
        self._device.instance.check()
        data = np.empty(nbytes, np.uint8)
        for done in range(0, nbytes, STAGING_BYTES):
            piece = data[done : done + STAGING_BYTES]
            with self._lock:
                batch, at = self._next_command(piece.size, piece.size)
                self._record_copy(batch.staging, at, source, start + done, piece.size)
                self.sync()
                piece[:] = batch.bytes[at : at + piece.size]
        return data

    def sync(self) -> None:
        self._device.instance.check()
        with self._lock:
            self._submit()
            self._finish(self._other)
            self._finish(self._batch)

    def _next_command(self, nbytes: int, work: int) -> tuple[_Batch, int]:
        """Returns the batch for the next command, and where that has `nbytes` to stage in."""
        self._device.instance.check()
        if self._batch.staged + nbytes > STAGING_BYTES:
            self._submit()
        batch = self._batch
        if batch.is_running or not batch.count:
            self._begin(batch)
        self._wait_for_writes(batch, self._stages)
        at = batch.staged
        batch.staged += nbytes + -nbytes % self._alignment
        batch.count += 1
        batch.work += work
        return batch, at

    def _record_copy(
        self, target: Buffer, at: int, source: Buffer, start: int, nbytes: int
    ) -> None:
        region = self._vk.ffi.new("VkBufferCopy*", (start, at, nbytes))
        commands = self._batch.commands
        self._lib.vkCmdCopyBuffer(commands, source.handle, target.handle, 1, region)

    def _wait_for_writes(self, batch: _Batch, stages: int) -> None:
        barrier = self._lib.vkCmdPipelineBarrier
        barrier(batch.commands, self._stages, stages, 0, *self._barriers)

    def _begin(self, batch: _Batch) -> None:
        vk = self._vk
        self._finish(batch)
        with self._device.checked("record commands"):
            vk.vkResetCommandPool(self._device.handle, batch.pool, 0)
            flags = vk.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT
            once = vk.VkCommandBufferBeginInfo(flags=flags)
            vk.vkBeginCommandBuffer(batch.commands, once)

    def _submit_if_full(self) -> None:
        if self._batch.count >= MAX_COMMANDS or self._batch.work >= MAX_WORK:
            self._submit()

    def _submit(self) -> None:
        vk, batch, dropped = self._vk, self._batch, self._device.dropped
        batch.dropped += [dropped.pop() for _ in range(len(dropped))]
        if not batch.count:
            return
        self._wait_for_writes(batch, vk.VK_PIPELINE_STAGE_HOST_BIT)
        batch.staged = batch.count = batch.work = 0
        with self._device.checked("run its commands"):
            vk.vkEndCommandBuffer(batch.commands)
            submission = vk.VkSubmitInfo(pCommandBuffers=[batch.commands])
            vk.vkQueueSubmit(self._handle, 1, submission, batch.fence)
        batch.is_running = True
        self._batch, self._other = self._other, batch

    def _finish(self, batch: _Batch) -> None:
        vk, device = self._vk, self._device
        if batch.is_running:
            with device.checked("run its commands"):
                vk.vkWaitForFences(device.handle, 1, [batch.fence], True, _FOREVER)
                batch.is_running = False
                vk.vkResetFences(device.handle, 1, [batch.fence])
        dropped, batch.dropped = batch.dropped, []
        device.destroy(dropped)

    def _close(self) -> None:
        with self._lock:
            self._device.close()
