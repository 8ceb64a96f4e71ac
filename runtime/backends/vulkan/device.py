"""An open device, and the lifetime of all that is made on it."""

import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from ..interface import DeviceError
from ..simt.record import MAX_WORDS, RECORD_WORD_BYTES
from .capabilities import SIZE_CONTROL, among
from .loader import Adapter, Instance

RECORD_BYTES = MAX_WORDS * RECORD_WORD_BYTES


class Device:
    def __init__(self, instance: Instance, adapter: Adapter) -> None:
        self.instance, self.adapter = instance, adapter
        vk = self.vk = instance.vk
        # Objects that Python has dropped, and that queued commands may still use.
        self.dropped: list[weakref.ref[Any]] = []
        self._destructors: dict[weakref.ref[Any], ExitStack] = {}
        self._memory = vk.vkGetPhysicalDeviceMemoryProperties(adapter.handle)
        with self.checked("open"):
            self.handle = self._open()
            # A kernel's one binding is its record. It reaches operands by address.
            binding = vk.VkDescriptorSetLayoutBinding(
                descriptorType=vk.VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                descriptorCount=1,
                stageFlags=vk.VK_SHADER_STAGE_COMPUTE_BIT,
            )
            create = partial(self.create, self)
            self.set_layouts = [create("DescriptorSetLayout", pBindings=[binding])]
            self.layout = create("PipelineLayout", pSetLayouts=self.set_layouts)

    @contextmanager
    def checked(self, action: str) -> Iterator[None]:
        """Turns the driver's errors into lanefuse's."""
        vk = self.vk
        self.instance.check()
        try:
            yield
        except vk.VkError as error:
            of_memory = vk.VkErrorOutOfDeviceMemory, vk.VkErrorOutOfHostMemory
            shortages = *of_memory, vk.VkErrorTooManyObjects
            kind = MemoryError if isinstance(error, shortages) else DeviceError
            message = f"{self.adapter.name} could not {action}: {type(error).__name__}"
            raise kind(message) from None

    def create(self, owner: object, kind: str, **fields: Any) -> Any:
        """Creates a Vulkan object of this kind, which lasts as long as its owner."""
        description = getattr(self.vk, f"Vk{kind}CreateInfo")(**fields)
        handle = getattr(self.vk, f"vkCreate{kind}")(self.handle, description, None)
        self.destroy_after(owner, getattr(self.vk, f"vkDestroy{kind}"), handle)
        return handle

    def destroy_after(
        self, owner: object, destroy: Callable[..., None], handle: Any
    ) -> None:
        reference = weakref.ref(owner, self.dropped.append)
        destructor = self._destructors.setdefault(reference, ExitStack())
        destructor.callback(destroy, self.handle, handle, None)

    def destroy(self, owners: Iterable[weakref.ref[Any]]) -> None:
        for owner in owners:
            self._destructors.pop(owner).close()

    def close(self) -> None:
        # Its result does not matter: a lost device is idle too.
        self.vk.lib.vkDeviceWaitIdle(self.handle)
        self.destroy(list(self._destructors)[::-1])
        self.vk.vkDestroyDevice(self.handle, None)

    def memory_type(self, allowed: int, preferences: Sequence[int]) -> int:
        """Returns the first type that has all the flags of the earliest preference."""
        types = self._memory.memoryTypes
        return next(
            number
            for flags in preferences
            for number in range(self._memory.memoryTypeCount)
            if allowed >> number & 1 and types[number].propertyFlags & flags == flags
        )

    def _open(self) -> Any:
        vk, capabilities = self.vk, self.adapter.capabilities
        narrow, shuffles = capabilities.narrow_storage, bool(capabilities.min_subgroup)
        control = vk.VkPhysicalDeviceSubgroupSizeControlFeatures(
            subgroupSizeControl=True, computeFullSubgroups=True
        )
        features_11 = vk.VkPhysicalDeviceVulkan11Features(
            pNext=control if shuffles else None, storageBuffer16BitAccess=narrow
        )
        features_12 = vk.VkPhysicalDeviceVulkan12Features(
            pNext=features_11, bufferDeviceAddress=True, storageBuffer8BitAccess=narrow
        )
        features = vk.VkPhysicalDeviceFeatures(
            shaderInt64=capabilities.int64, shaderFloat64=capabilities.float64
        )
        family = self.adapter.queue_family
        queue = vk.VkDeviceQueueCreateInfo(
            queueFamilyIndex=family, pQueuePriorities=[1.0]
        )
        offered = vk.vkEnumerateDeviceExtensionProperties(self.adapter.handle, None)
        # A device that offers this must have it enabled.
        extensions = among(offered, "VK_KHR_portability_subset")
        description = vk.VkDeviceCreateInfo(
            pNext=features_12,
            pQueueCreateInfos=[queue],
            pEnabledFeatures=features,
            ppEnabledExtensionNames=extensions + [SIZE_CONTROL] * shuffles,
        )
        return vk.vkCreateDevice(self.adapter.handle, description, None)


class Buffer:
    """A buffer with memory of its own."""

    def __init__(
        self, device: Device, nbytes: int, usage: int, preferences: Sequence[int]
    ) -> None:
        vk = device.vk
        usage |= vk.VK_BUFFER_USAGE_TRANSFER_SRC_BIT
        usage |= vk.VK_BUFFER_USAGE_TRANSFER_DST_BIT
        with device.checked(f"allocate {nbytes:,} bytes"):
            self.handle = device.create(self, "Buffer", size=nbytes, usage=usage)
            needs = vk.vkGetBufferMemoryRequirements(device.handle, self.handle)
            by_address = vk.lib.VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT
            flags = vk.VkMemoryAllocateFlagsInfo(flags=by_address)
            kind = device.memory_type(needs.memoryTypeBits, preferences)
            request = vk.VkMemoryAllocateInfo(
                pNext=flags, allocationSize=needs.size, memoryTypeIndex=kind
            )
            self.memory = vk.vkAllocateMemory(device.handle, request, None)
            device.destroy_after(self, vk.vkFreeMemory, self.memory)
            vk.vkBindBufferMemory(device.handle, self.handle, self.memory, 0)


class Pipeline:
    def __init__(self, device: Device, spirv: bytes, in_full_subgroups: bool) -> None:
        vk = device.vk
        # The driver still chooses their size, and `gl_SubgroupSize` then tells it truly.
        full = (
            vk.lib.VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT
            | vk.lib.VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT
        )
        with device.checked("compile a kernel"):
            code = {"codeSize": len(spirv), "pCode": spirv}
            module = device.create(self, "ShaderModule", **code)
            # The copy of `stage` points into it, so it needs a name until the call ends.
            stage = vk.VkPipelineShaderStageCreateInfo(
                flags=full if in_full_subgroups else 0,
                stage=vk.VK_SHADER_STAGE_COMPUTE_BIT,
                module=module,
                pName="main",
            )
            layout = device.layout
            description = vk.VkComputePipelineCreateInfo(stage=stage, layout=layout)
            create = vk.vkCreateComputePipelines
            self.handle = create(device.handle, None, 1, [description], None)[0]
            device.destroy_after(self, vk.vkDestroyPipeline, self.handle)
