"""Compiles GLSL, and launches it."""

from typing import Any

from ...core.dtypes import int8
from ...core.layout import ceil_divide, contiguous
from ...ir.kernel import Launch
from ..interface import DeviceError, Run
from ..simt.backend import Dispatch, SimtBackend
from . import shaders
from .allocator import Place, VulkanAllocator
from .device import Device, Pipeline
from .emitter import GlslEmitter
from .loader import Adapter, Instance
from .queue import Queue


class VulkanBackend(SimtBackend[Place, Pipeline]):
    allocator: VulkanAllocator

    def __init__(self, instance: Instance, adapter: Adapter) -> None:
        self.adapter, capabilities = adapter, adapter.capabilities
        remark = ", a software driver" if capabilities.is_software else ""
        self.description = adapter.name + remark
        self.is_software = capabilities.is_software
        self.keeps_subnormals = capabilities.keeps_subnormals
        self._device = Device(instance, adapter)
        self._queue = Queue(self._device)
        self.allocator = VulkanAllocator(self._device, self._queue)
        self.emitter = GlslEmitter(capabilities)

    def prepare(self, launch: Launch) -> Run:
        longest = max(launch.rows, launch.columns.size)
        if longest >> 31 and not self.adapter.capabilities.int64:
            raise DeviceError(
                f"{self.adapter.name} has no 64-bit integers, so it cannot count to {longest:,}"
            )
        return super().prepare(launch)

    def compile(self, source: str) -> Pipeline:
        spirv = shaders.find_compiler()(source)
        return Pipeline(self._device, spirv, bool(self.emitter.machine.warp))

    def launcher(self, kernel: Pipeline, dispatch: Dispatch) -> Run:
        count, record, groups, threads, phases, partial_bytes = dispatch
        # Groups that only fill out the grid find no row to work on.
        height = ceil_divide(groups, self.adapter.capabilities.max_groups)
        grid = ceil_divide(groups, height), height
        work = groups * threads * count * 16
        enqueue = self._queue.dispatch
        layout = contiguous((partial_bytes,), int8, "vulkan")

        def run(*arguments: Any) -> None:
            addresses = [place.address for place in arguments[:count]]
            partials = partial_bytes and self.allocator.allocate(layout)
            addresses.append(partials and partials.address)
            for phase in range(phases):
                enqueue(kernel, grid, work, record, addresses, arguments[count:], phase)

        return run

    def sync(self) -> None:
        self._queue.sync()
