struct VkPhysicalDevice_T;
struct VkDevice_T;
struct VkCommandBuffer_T;
struct VkPhysicalDeviceFeatures;
typedef struct ${package}_kernels ${package}_kernels;

/* Makes the pipelines. The device is of Vulkan 1.2, with bufferDeviceAddress,
 * storageBuffer8BitAccess, storageBuffer16BitAccess and shaderInt64. `enabled` is what it was
 * created with, and shaderFloat64 is used if it is there.
 *
 * Tensors are kDLVulkan, and their data is a VkDeviceAddress. A call records transfers and
 * dispatches that wait for all earlier ones, and leaves its results written by the compute
 * stage. It rebinds the compute pipeline and set 0. The kernels have memory of their own, so
 * open them once for each queue, and use them from one thread at a time. */
int32_t ${package}_open(
    struct VkPhysicalDevice_T *physical,
    struct VkDevice_T *device,
    const struct VkPhysicalDeviceFeatures *enabled,
    ${package}_kernels **kernels);
/* Once their commands have run. It takes NULL. */
void ${package}_close(${package}_kernels *kernels);
