"""Any GPU with Vulkan 1.2: GLSL, launched through the `vulkan` package."""

from . import loader, shaders
from .backend import VulkanBackend
from .capabilities import Capabilities
from .emitter import GlslEmitter


def device_names() -> list[str]:
    count = len(loader.instance().adapters)
    shaders.find_compiler()
    return [f"vulkan:{index}" for index in range(count)]


def open_device(name: str) -> VulkanBackend:
    instance = loader.instance()
    return VulkanBackend(instance, instance.adapters[int(name.partition(":")[2])])


def offline_emitter() -> GlslEmitter:
    return GlslEmitter(Capabilities())
