"""Finds the Vulkan loader and the devices, and closes them at exit."""

import atexit
import importlib
import os
from contextlib import ExitStack
from typing import Any, NamedTuple

from ...core.locks import fork_safe_lock
from ...core.system import around_forks
from ..interface import DeviceError
from .capabilities import Capabilities, among, read_capabilities

API_VERSION = 1 << 22 | 2 << 12

_ENUMERATE_PORTABILITY = 1
_NO_DRIVER = (
    "Vulkan needs a driver for version 1.2 with buffer device addresses: install your "
    "GPU's, or Mesa's (mesa-vulkan-drivers on Debian and Ubuntu)"
)
_FORKED = "Vulkan was in use when this process forked; start workers with spawn"


class Adapter(NamedTuple):
    handle: Any
    name: str
    capabilities: Capabilities
    queue_family: int


class Instance:
    def __init__(self) -> None:
        vk = self.vk = _import_vulkan()
        # Why it cannot be used any more, if so.
        self.fault: str | None = None
        # Each device adds its own closing, and so closes before the instance does.
        self.closing = ExitStack()
        self._process = os.getpid()
        application = vk.VkApplicationInfo(
            pEngineName="lanefuse", apiVersion=API_VERSION
        )
        try:
            # Without this, the loader hides drivers that sit on another API, as MoltenVK does.
            offered = vk.vkEnumerateInstanceExtensionProperties(None)
            portable = among(offered, "VK_KHR_portability_enumeration")
            description = vk.VkInstanceCreateInfo(
                flags=_ENUMERATE_PORTABILITY * len(portable),
                pApplicationInfo=application,
                ppEnabledExtensionNames=portable,
            )
            self._handle = vk.vkCreateInstance(description, None)
            self.closing.callback(vk.vkDestroyInstance, self._handle, None)
            self.adapters = self._find_adapters()
        except vk.VkError as error:
            self.close()
            raise DeviceError(f"{_NO_DRIVER} ({type(error).__name__})") from None
        if not self.adapters:
            self.close()
            raise DeviceError(_NO_DRIVER)

    def check(self) -> None:
        if self.fault:
            raise DeviceError(self.fault)

    def close(self) -> None:
        self.fault = "Vulkan has been shut down"
        # A forked child has none of the driver's threads to wait for.
        if os.getpid() == self._process:
            self.closing.close()

    def _find_adapters(self) -> list[Adapter]:
        vk = self.vk
        kinds = "DISCRETE_GPU", "INTEGRATED_GPU", "VIRTUAL_GPU", "OTHER", "CPU"
        best_first = [getattr(vk, f"VK_PHYSICAL_DEVICE_TYPE_{kind}") for kind in kinds]
        handles = vk.vkEnumeratePhysicalDevices(self._handle)
        found = [(gpu, vk.vkGetPhysicalDeviceProperties(gpu)) for gpu in handles]
        found.sort(key=lambda pair: best_first.index(pair[1].deviceType))
        adapters = []
        for handle, properties in found:
            families = vk.vkGetPhysicalDeviceQueueFamilyProperties(handle)
            bit = vk.VK_QUEUE_COMPUTE_BIT
            computes = [bool(family.queueFlags & bit) for family in families]
            is_usable = any(computes) and properties.apiVersion >= API_VERSION
            if is_usable and (capabilities := read_capabilities(vk, handle)):
                name, family = properties.deviceName, computes.index(True)
                adapters.append(Adapter(handle, name, capabilities, family))
        return adapters


_instance: Instance | None = None
_creating = fork_safe_lock()


def instance() -> Instance:
    global _instance
    with _creating:
        if _instance is None:
            _instance = Instance()
            atexit.register(_instance.close)
    _instance.check()
    return _instance


def _after_fork() -> None:
    if _instance:
        _instance.fault = _FORKED


around_forks(after_in_child=_after_fork)


def _import_vulkan() -> Any:
    try:
        return importlib.import_module("vulkan")
    except ImportError as error:
        raise DeviceError(
            f"Vulkan needs the vulkan package: install lanefuse with its vulkan extra ({error})"
        ) from error
    except OSError as error:
        raise DeviceError(
            "Vulkan needs its loader: install libvulkan1 on Debian and Ubuntu, or the Vulkan SDK"
        ) from error
