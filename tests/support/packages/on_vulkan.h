/* On the last device, which is the software driver if there is one. */
#include <vulkan/vulkan.h>

#include "subject_vulkan.h"
#define NAMED(ending) subject_vulkan##ending
#define OK(call) REQUIRE((call) == 0)

static VkInstance instance;
static VkPhysicalDevice physical;
static VkDevice device;
static VkQueue queue;
static VkCommandPool pool;
static subject_vulkan_kernels *kernels;
static struct { VkBuffer buffer; VkDeviceMemory memory; char *bytes; } held[256];

static void open_device(void) {
  VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2};
  VkPhysicalDevice all[16];
  uint32_t count = 16;
  VkPhysicalDeviceVulkan11Features eleven = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .storageBuffer16BitAccess = 1};
  VkPhysicalDeviceVulkan12Features twelve = {
      .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, .pNext = &eleven, .storageBuffer8BitAccess = 1, .bufferDeviceAddress = 1};
  VkPhysicalDeviceFeatures features = {.shaderInt64 = 1, .shaderFloat64 = 1};
  VkDeviceQueueCreateInfo queues = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &(float){1}};
  VkDeviceCreateInfo wanted = {
      .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .pNext = &twelve, .queueCreateInfoCount = 1, .pQueueCreateInfos = &queues, .pEnabledFeatures = &features};
  OK(vkCreateInstance(&(VkInstanceCreateInfo){.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application}, NULL, &instance));
  OK(vkEnumeratePhysicalDevices(instance, &count, all));
  OK(vkCreateDevice(physical = all[count - 1], &wanted, NULL, &device));
  vkGetDeviceQueue(device, 0, 0, &queue);
  OK(vkCreateCommandPool(device, &(VkCommandPoolCreateInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO}, NULL, &pool));
  OK(subject_vulkan_open(physical, device, &features, &kernels));
#ifdef WEIGHTS
  OK(subject_vulkan_load(kernels, WEIGHTS));
#endif
}

static void close_device(void) {
  subject_vulkan_close(kernels);
  vkDestroyCommandPool(device, pool, NULL);
  vkDestroyDevice(device, NULL);
  vkDestroyInstance(instance, NULL);
}

static block new_block(size_t size) {
  VkBufferCreateInfo buffer = {
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
  VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkMemoryAllocateInfo request = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .pNext = &flags};
  VkBufferDeviceAddressInfo query = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO};
  VkPhysicalDeviceMemoryProperties memories;
  VkMemoryRequirements needs;
  int at = 0;
  while (held[at].bytes) at++;
  vkGetPhysicalDeviceMemoryProperties(physical, &memories);
  while (!(memories.memoryTypes[request.memoryTypeIndex].propertyFlags & VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)) request.memoryTypeIndex++;
  OK(vkCreateBuffer(device, &buffer, NULL, &held[at].buffer));
  vkGetBufferMemoryRequirements(device, query.buffer = held[at].buffer, &needs);
  request.allocationSize = needs.size;
  OK(vkAllocateMemory(device, &request, NULL, &held[at].memory));
  OK(vkBindBufferMemory(device, held[at].buffer, held[at].memory, 0));
  OK(vkMapMemory(device, held[at].memory, 0, VK_WHOLE_SIZE, 0, (void **)&held[at].bytes));
  return (block){(void *)vkGetBufferDeviceAddress(device, &query), held[at].bytes, size};
}

static void drop_block(block it) {
  int at = 0;
  while (held[at].bytes != it.bytes) at++;
  vkDestroyBuffer(device, held[at].buffer, NULL);
  vkFreeMemory(device, held[at].memory, NULL);
  held[at].bytes = NULL;
}

static int32_t call(void **a) {
  block flag = new_block(4);
  DLTensor bad_index = {.data = flag.data};
  VkCommandBufferAllocateInfo request = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
  VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT, .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
  VkCommandBuffer commands;
  int32_t code;
  memset(flag.bytes, 0, 4);
  OK(vkAllocateCommandBuffers(device, &request, &commands));
  OK(vkBeginCommandBuffer(commands, &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
  code = subject_vulkan_with(kernels, commands, &(lanefuse_gpu_options){.bad_index = asked.has_flag ? &bad_index : NULL}, ARGUMENTS);
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0, NULL);
  OK(vkEndCommandBuffer(commands));
  OK(vkQueueSubmit(queue, 1, &(VkSubmitInfo){.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands}, VK_NULL_HANDLE));
  OK(vkQueueWaitIdle(queue));
  vkFreeCommandBuffers(device, pool, 1, &commands);
  if (flag.bytes[0]) code = LANEFUSE_BAD_INDEX;
  if (!code && asked.checks) code = subject_vulkan_check(kernels);
  drop_block(flag);
  return code;
}
