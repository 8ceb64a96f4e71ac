"""What a device can do, as far as lanefuse cares."""

from typing import Any, NamedTuple

SIZE_CONTROL = "VK_EXT_subgroup_size_control"


class Capabilities(NamedTuple):
    """The defaults are those of a usual desktop GPU."""

    is_software: bool = False
    int64: bool = True
    float64: bool = True
    # Whether a kernel can load and store single bytes and pairs of bytes.
    narrow_storage: bool = True
    # Whether a kernel can ask for these parts of IEEE 754.
    keeps_special_values: bool = True
    keeps_subnormals: bool = False
    rounds_to_even: bool = True
    # The fewest and the most threads in a subgroup, if those can shuffle and be made full; else 0.
    min_subgroup: int = 0
    max_subgroup: int = 0
    max_threads: int = 1024
    max_groups: int = 65535
    max_allocation: int = (4 << 30) - (1 << 20)
    uniform_alignment: int = 256


def among(offered: Any, extension: str) -> list[str]:
    """Returns a list with the extension's name if it is offered, or else an empty one."""
    return [extension for offer in offered if offer.extensionName == extension]


def read_capabilities(vk: Any, handle: Any) -> Capabilities | None:
    """Queries a Vulkan 1.2 device. Returns None if its kernels cannot use addresses."""
    # An older device leaves these at 0. Its subgroups may have any size, and idle lanes.
    control = vk.VkPhysicalDeviceSubgroupSizeControlFeatures()
    subgroups = vk.VkPhysicalDeviceSubgroupSizeControlProperties()
    offered = vk.vkEnumerateDeviceExtensionProperties(handle, None)
    has_control = among(offered, SIZE_CONTROL)
    more_features, more_sizes = (control, subgroups) if has_control else (None, None)
    features_11 = vk.VkPhysicalDeviceVulkan11Features(pNext=more_features)
    features_12 = vk.VkPhysicalDeviceVulkan12Features(pNext=features_11)
    features = vk.VkPhysicalDeviceFeatures2(pNext=features_12)
    vk.lib.vkGetPhysicalDeviceFeatures2(handle, vk.ffi.addressof(features))
    if not features_12.bufferDeviceAddress:
        return None

    sizes = vk.VkPhysicalDeviceVulkan11Properties(pNext=more_sizes)
    floats = vk.VkPhysicalDeviceFloatControlsProperties(pNext=sizes)
    properties = vk.VkPhysicalDeviceProperties2(pNext=floats)
    vk.lib.vkGetPhysicalDeviceProperties2(handle, vk.ffi.addressof(properties))
    kind, limits = properties.properties.deviceType, properties.properties.limits
    # Then a mode cannot be set for float32 alone.
    tied = vk.VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE
    has_pairs = features_11.storageBuffer16BitAccess
    sets_subnormals = floats.denormBehaviorIndependence != tied
    sets_rounding = floats.roundingModeIndependence != tied
    threads = limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]
    can_shuffle = (
        sizes.subgroupSupportedOperations & vk.VK_SUBGROUP_FEATURE_SHUFFLE_BIT
        and control.subgroupSizeControl
        and control.computeFullSubgroups
    )
    return Capabilities(
        is_software=kind == vk.VK_PHYSICAL_DEVICE_TYPE_CPU,
        int64=bool(features.features.shaderInt64),
        float64=bool(features.features.shaderFloat64),
        narrow_storage=bool(has_pairs and features_12.storageBuffer8BitAccess),
        keeps_special_values=bool(floats.shaderSignedZeroInfNanPreserveFloat32),
        keeps_subnormals=sets_subnormals and bool(floats.shaderDenormPreserveFloat32),
        rounds_to_even=sets_rounding and bool(floats.shaderRoundingModeRTEFloat32),
        min_subgroup=subgroups.minSubgroupSize if can_shuffle else 0,
        max_subgroup=subgroups.maxSubgroupSize if can_shuffle else 0,
        max_threads=min(threads),
        max_groups=limits.maxComputeWorkGroupCount[0],
        max_allocation=sizes.maxMemoryAllocationSize,
        uniform_alignment=limits.minUniformBufferOffsetAlignment,
    )
