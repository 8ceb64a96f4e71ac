#include <vulkan/vulkan.h>

/* Scratch memory doubles as it grows, and what is outgrown lasts until the kernels close. */
enum { LF_NEEDS_QUEUE = 1, LF_VULKAN = 7, LF_MAX_BUFFERS = 48 };

typedef struct { VkBuffer buffer; VkDeviceMemory memory; VkDeviceAddress address; size_t size; } lf_buffer;

struct ${package}_kernels {
  VkDevice device;
  VkPhysicalDeviceMemoryProperties memories;
  uint32_t max_groups;
  VkDescriptorSetLayout set_layout;
  VkPipelineLayout layout;
  VkDescriptorPool pool;
  VkDescriptorSet set;
  VkPipeline pipelines[LF_KERNELS];
  VkDeviceAddress constants;
  lf_flag flag;
  int has_weights;
  /* The record, the constants, and then scratch memory. */
  lf_buffer buffers[LF_MAX_BUFFERS];
  int buffer_count;
};

#define LF_DESCRIBED(type, name, kind) \
  type name;                           \
  memset(&name, 0, sizeof name);       \
  name.sType = VK_STRUCTURE_TYPE_##kind

static void lf_drop_buffer(lf_kernels *kernels) {
  lf_buffer *last = &kernels->buffers[--kernels->buffer_count];
  vkDestroyBuffer(kernels->device, last->buffer, NULL);
  vkFreeMemory(kernels->device, last->memory, NULL);
  memset(last, 0, sizeof *last);
}

/* In the device's own memory, if any of that has these properties. */
static lf_buffer *lf_new_buffer(lf_kernels *kernels, size_t size, VkMemoryPropertyFlags needed) {
  lf_buffer *made = &kernels->buffers[kernels->buffer_count];
  VkMemoryRequirements needs;
  LF_DESCRIBED(VkBufferCreateInfo, buffer, BUFFER_CREATE_INFO);
  LF_DESCRIBED(VkMemoryAllocateFlagsInfo, flags, MEMORY_ALLOCATE_FLAGS_INFO);
  LF_DESCRIBED(VkMemoryAllocateInfo, request, MEMORY_ALLOCATE_INFO);
  LF_DESCRIBED(VkBufferDeviceAddressInfo, query, BUFFER_DEVICE_ADDRESS_INFO);
  buffer.size = made->size = size;
  buffer.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  if (vkCreateBuffer(kernels->device, &buffer, NULL, &made->buffer)) return NULL;
  kernels->buffer_count++;
  vkGetBufferMemoryRequirements(kernels->device, made->buffer, &needs);
  flags.flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT;
  request.pNext = &flags, request.allocationSize = needs.size;
  for (uint32_t at = 0, count = kernels->memories.memoryTypeCount; at < 2 * count; at++) {
    VkMemoryPropertyFlags wanted = needed | (at < count ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT : 0);
    uint32_t type = request.memoryTypeIndex = at % count;
    if (!(needs.memoryTypeBits >> type & 1) || (wanted & ~kernels->memories.memoryTypes[type].propertyFlags)) continue;
    if (vkAllocateMemory(kernels->device, &request, NULL, &made->memory)) continue;
    if (vkBindBufferMemory(kernels->device, made->buffer, made->memory, 0)) break;
    query.buffer = made->buffer;
    made->address = vkGetBufferDeviceAddress(kernels->device, &query);
    return made;
  }
  lf_drop_buffer(kernels);
  return NULL;
}

static int lf_upload(lf_kernels *kernels, size_t offset, const void *data, size_t size) {
  /* The flag is the buffer's first word. */
  memcpy((char *)kernels->flag.word + offset, data, size);
  return 1;
}

static int lf_make_buffers(lf_kernels *kernels) {
  VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
  VkDescriptorSetLayoutBinding binding = {0, type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
  VkDescriptorPoolSize size = {type, 1};
  VkDescriptorBufferInfo window = {VK_NULL_HANDLE, 0, 8 * LF_MAX_WORDS};
  lf_buffer *record = lf_new_buffer(kernels, 8 * LF_MAX_WORDS, 0), *constants;
  void *mapped;
  LF_DESCRIBED(VkDescriptorSetLayoutCreateInfo, set_layout, DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
  LF_DESCRIBED(VkPipelineLayoutCreateInfo, layout, PIPELINE_LAYOUT_CREATE_INFO);
  LF_DESCRIBED(VkDescriptorPoolCreateInfo, pool, DESCRIPTOR_POOL_CREATE_INFO);
  LF_DESCRIBED(VkDescriptorSetAllocateInfo, set, DESCRIPTOR_SET_ALLOCATE_INFO);
  LF_DESCRIBED(VkWriteDescriptorSet, write, WRITE_DESCRIPTOR_SET);
  constants = lf_new_buffer(kernels, LF_CONSTANT_BYTES + LF_WEIGHT_BYTES, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  if (!record || !constants || vkMapMemory(kernels->device, constants->memory, 0, VK_WHOLE_SIZE, 0, &mapped)) return 0;
  kernels->constants = constants->address;
  kernels->flag.word = (int32_t *)mapped, kernels->flag.data = (void *)constants->address;
  lf_upload(kernels, 0, lf_constant_bytes, LF_CONSTANT_BYTES);

  set_layout.bindingCount = 1, set_layout.pBindings = &binding;
  if (vkCreateDescriptorSetLayout(kernels->device, &set_layout, NULL, &kernels->set_layout)) return 0;
  layout.setLayoutCount = 1, layout.pSetLayouts = &kernels->set_layout;
  if (vkCreatePipelineLayout(kernels->device, &layout, NULL, &kernels->layout)) return 0;
  pool.maxSets = 1, pool.poolSizeCount = 1, pool.pPoolSizes = &size;
  if (vkCreateDescriptorPool(kernels->device, &pool, NULL, &kernels->pool)) return 0;
  set.descriptorPool = kernels->pool, set.descriptorSetCount = 1, set.pSetLayouts = &kernels->set_layout;
  if (vkAllocateDescriptorSets(kernels->device, &set, &kernels->set)) return 0;
  window.buffer = record->buffer;
  write.dstSet = kernels->set, write.descriptorCount = 1, write.descriptorType = type, write.pBufferInfo = &window;
  vkUpdateDescriptorSets(kernels->device, 1, &write, 0, NULL);
  return 1;
}

static int lf_make_pipeline(lf_kernels *kernels, const lf_source *source, VkPipeline *made) {
  VkResult result;
  LF_DESCRIBED(VkShaderModuleCreateInfo, module, SHADER_MODULE_CREATE_INFO);
  LF_DESCRIBED(VkPipelineShaderStageCreateInfo, stage, PIPELINE_SHADER_STAGE_CREATE_INFO);
  LF_DESCRIBED(VkComputePipelineCreateInfo, pipeline, COMPUTE_PIPELINE_CREATE_INFO);
  module.codeSize = source->size, module.pCode = (const uint32_t *)source->code;
  if (vkCreateShaderModule(kernels->device, &module, NULL, &stage.module)) return 0;
  stage.stage = VK_SHADER_STAGE_COMPUTE_BIT, stage.pName = LF_ENTRY;
  pipeline.stage = stage, pipeline.layout = kernels->layout;
  result = vkCreateComputePipelines(kernels->device, VK_NULL_HANDLE, 1, &pipeline, NULL, made);
  vkDestroyShaderModule(kernels->device, stage.module, NULL);
  return !result;
}

static int lf_load_kernels(lf_kernels *kernels, VkPhysicalDevice physical, const VkPhysicalDeviceFeatures *enabled) {
  int edition = enabled->shaderFloat64 ? LF_LOOSE_FLOAT64 : LF_LOOSE;
  VkShaderFloatControlsIndependence tied = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
  const VkPhysicalDeviceLimits *limits;
  LF_DESCRIBED(VkPhysicalDeviceFloatControlsProperties, floats, PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES);
  LF_DESCRIBED(VkPhysicalDeviceProperties2, properties, PHYSICAL_DEVICE_PROPERTIES_2);
  properties.pNext = &floats, limits = &properties.properties.limits;
  vkGetPhysicalDeviceProperties2(physical, &properties);
  vkGetPhysicalDeviceMemoryProperties(physical, &kernels->memories);
  kernels->max_groups = limits->maxComputeWorkGroupCount[0];
  if (floats.shaderSignedZeroInfNanPreserveFloat32 && floats.shaderRoundingModeRTEFloat32 && floats.roundingModeIndependence != tied)
    edition += floats.shaderDenormPreserveFloat32 && floats.denormBehaviorIndependence != tied ? LF_SUBNORMAL : LF_IEEE;
  if (!enabled->shaderInt64 || limits->maxComputeWorkGroupInvocations < LF_MAX_THREADS || !lf_make_buffers(kernels)) return 0;
  for (int at = 0; at < LF_KERNELS; at++)
    if (!lf_make_pipeline(kernels, &lf_sources[at][edition], &kernels->pipelines[at])) return 0;
  return 1;
}

int32_t ${package}_open(VkPhysicalDevice physical, VkDevice device, const VkPhysicalDeviceFeatures *enabled, lf_kernels **kernels) {
  if (!physical || !device || !enabled || !kernels) return LANEFUSE_NULL_POINTER;
  if (!(*kernels = (lf_kernels *)calloc(1, sizeof **kernels))) return LANEFUSE_NO_MEMORY;
  (*kernels)->device = device;
  if (lf_load_kernels(*kernels, physical, enabled)) return 0;
  ${package}_close(*kernels);
  *kernels = NULL;
  return LANEFUSE_DRIVER_ERROR;
}

void ${package}_close(lf_kernels *kernels) {
  if (!kernels) return;
  for (int at = 0; at < LF_KERNELS; at++) vkDestroyPipeline(kernels->device, kernels->pipelines[at], NULL);
  vkDestroyDescriptorPool(kernels->device, kernels->pool, NULL);
  vkDestroyPipelineLayout(kernels->device, kernels->layout, NULL);
  vkDestroyDescriptorSetLayout(kernels->device, kernels->set_layout, NULL);
  while (kernels->buffer_count) lf_drop_buffer(kernels);
  free(kernels);
}

static int lf_has_device(const lf_kernels *kernels, int32_t type, int32_t number) {
  (void)kernels, (void)number;
  return type == LF_VULKAN;
}

static lf_word lf_address(lf_host *host, void *data) {
  (void)host;
  return (lf_word)data;
}

static void *lf_allocate(lf_host *host, size_t size) {
  lf_kernels *kernels = host->kernels;
  lf_buffer *last = &kernels->buffers[kernels->buffer_count - 1];
  size_t held = kernels->buffer_count > 2 ? last->size : 0;
  if (held < size) last = lf_new_buffer(kernels, size > 2 * held ? size : 2 * held, 0);
  return last ? (void *)last->address : NULL;
}

static void lf_free(lf_host *host, void *memory) { (void)host, (void)memory; }

/* Makes transfers, dispatches and any other stages wait for what the first two have written. */
static void lf_wait_for_writes(VkCommandBuffer commands, VkPipelineStageFlags others) {
  VkPipelineStageFlags stages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
  LF_DESCRIBED(VkMemoryBarrier, barrier, MEMORY_BARRIER);
  barrier.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
  barrier.dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
  vkCmdPipelineBarrier(commands, stages, stages | others, 0, 1, &barrier, 0, NULL, 0, NULL);
}

/* The record travels in the command buffer, which may so be submitted any number of times. */
static int lf_dispatch(lf_host *host, lf_word kernel, lf_word groups, lf_word threads, lf_word *record, lf_word count, lf_word addresses) {
  lf_kernels *kernels = host->kernels;
  VkCommandBuffer commands = (VkCommandBuffer)host->queue;
  /* Groups that only fill out the grid find no row to work on. */
  lf_word height = (groups - 1) / kernels->max_groups + 1;
  (void)threads, (void)addresses;
  lf_wait_for_writes(commands, 0);
  vkCmdUpdateBuffer(commands, kernels->buffers[0].buffer, 0, 8 * (VkDeviceSize)count, record);
  lf_wait_for_writes(commands, 0);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernels->pipelines[kernel]);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernels->layout, 0, 1, &kernels->set, 0, NULL);
  vkCmdDispatch(commands, (uint32_t)((groups - 1) / height + 1), (uint32_t)height, 1);
  if (host->has_own_flag) lf_wait_for_writes(commands, VK_PIPELINE_STAGE_HOST_BIT);
  return 1;
}
