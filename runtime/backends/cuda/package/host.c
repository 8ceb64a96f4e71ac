#include <cuda.h>

/* A null stream is the default one. */
enum { LF_NEEDS_QUEUE = 0, LF_CUDA = 2, LF_MANAGED = 13 };

struct ${package}_kernels {
  CUdevice device;
  CUdeviceptr constants;
  lf_flag flag;
  int has_weights;
  CUmodule modules[LF_KERNELS];
  CUfunction functions[LF_KERNELS];
};

/* It lies in the host's memory, so that reading it waits for nothing. */
static CUresult lf_make_flag(lf_flag *flag) {
  void *word;
  CUdeviceptr data = 0;
  CUresult result = cuMemHostAlloc(&word, sizeof *flag->word, CU_MEMHOSTALLOC_DEVICEMAP);
  if (result) return result;
  flag->word = (int32_t *)word, *flag->word = 0;
  result = cuMemHostGetDevicePointer(&data, word, 0);
  flag->data = (void *)data;
  return result;
}

static int lf_upload(lf_kernels *kernels, size_t offset, const void *data, size_t size) {
  /* The copy may still be on its way, and other streams do not wait for it. */
  return !cuMemcpyHtoD(kernels->constants + offset, data, size) && !cuStreamSynchronize(NULL);
}

static int lf_load_kernels(lf_kernels *kernels) {
  int major = 0, minor = 0, capability, edition;
  CUresult result = cuCtxGetDevice(&kernels->device);
  if (!result) result = cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, kernels->device);
  if (!result) result = cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, kernels->device);
  capability = 10 * major + minor;
  edition = capability >= 90 ? LF_SM_90 : capability >= 80 ? LF_SM_80 : LF_SM_75;
  for (int at = 0; at < LF_KERNELS && !result; at++) {
    result = cuModuleLoadData(&kernels->modules[at], lf_sources[at][edition].code);
    if (!result) result = cuModuleGetFunction(&kernels->functions[at], kernels->modules[at], LF_ENTRY);
  }
  if (!result) result = lf_make_flag(&kernels->flag);
  if (!result) result = cuMemAlloc(&kernels->constants, LF_CONSTANT_BYTES + LF_WEIGHT_BYTES);
  return !result && lf_upload(kernels, 0, lf_constant_bytes, LF_CONSTANT_BYTES);
}

int32_t ${package}_open(lf_kernels **kernels) {
  if (!kernels) return LANEFUSE_NULL_POINTER;
  if (!(*kernels = (lf_kernels *)calloc(1, sizeof **kernels))) return LANEFUSE_NO_MEMORY;
  if (lf_load_kernels(*kernels)) return 0;
  ${package}_close(*kernels);
  *kernels = NULL;
  return LANEFUSE_DRIVER_ERROR;
}

void ${package}_close(lf_kernels *kernels) {
  if (!kernels) return;
  for (int at = 0; at < LF_KERNELS && kernels->modules[at]; at++) cuModuleUnload(kernels->modules[at]);
  if (kernels->constants) cuMemFree(kernels->constants);
  if (kernels->flag.word) cuMemFreeHost((void *)kernels->flag.word);
  free(kernels);
}

static int lf_has_device(const lf_kernels *kernels, int32_t type, int32_t number) {
  return type == LF_MANAGED || (type == LF_CUDA && number == kernels->device);
}

static lf_word lf_address(lf_host *host, void *data) {
  (void)host;
  return (lf_word)data;
}

static void *lf_allocate(lf_host *host, size_t size) {
  CUdeviceptr memory;
  return cuMemAllocAsync(&memory, size, (CUstream)host->queue) ? NULL : (void *)memory;
}

static void lf_free(lf_host *host, void *memory) { cuMemFreeAsync((CUdeviceptr)memory, (CUstream)host->queue); }

static int lf_dispatch(lf_host *host, lf_word kernel, lf_word groups, lf_word threads, lf_word *record, lf_word count, lf_word addresses) {
  void *parameter = record;
  (void)count, (void)addresses;
  return !cuLaunchKernel(host->kernels->functions[kernel], (unsigned)groups, 1, 1, (unsigned)threads, 1, 1, 0, (CUstream)host->queue, &parameter, NULL);
}
