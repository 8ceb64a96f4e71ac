/* It is plain C, so it sends its messages through Objective-C's runtime. */
void *objc_getClass(const char *name);
void *sel_registerName(const char *name);
void objc_msgSend(void);
void *objc_autoreleasePoolPush(void);
void objc_autoreleasePoolPop(void *pool);

/* An address is the number of a buffer, and then so many bits of offset. */
enum { LF_NEEDS_QUEUE = 1, LF_METAL = 8, LF_OFFSET_BITS = 46, LF_RECORD_SLOT = 30, LF_SIMD_WIDTH = 32 };
enum { LF_LANGUAGE_2_3 = (2 << 16) + 3, LF_SAFE_MATH = 0, LF_PRECISE_FUNCTIONS = 1, LF_SHARED = 0 };

struct ${package}_kernels {
  void *device, *constants, *pipelines[LF_KERNELS];
  void *spares[LF_RECORD_SLOT]; /* for slots that have no buffer of their own */
  lf_flag flag;
  int has_weights;
};

typedef struct { uint64_t width, height, depth; } lf_size;

/* It has no one type, and a compiler objects to a cast of the function itself. */
static void (*volatile const lf_messenger)(void) = objc_msgSend;

/* For a method of up to three words. It ignores those that it does not take. */
static lf_word lf_send(void *object, const char *selector, lf_word a, lf_word b, lf_word c) {
  return ((lf_word(*)(void *, void *, lf_word, lf_word, lf_word))lf_messenger)(object, sel_registerName(selector), a, b, c);
}

static void lf_release(void *object) { lf_send(object, "release", 0, 0, 0); }

static lf_word lf_string(const void *text) {
  return lf_send(objc_getClass("NSString"), "stringWithUTF8String:", (lf_word)text, 0, 0);
}

static void *lf_new_pipeline(void *device, void *options, const lf_source *source) {
  void *library = (void *)lf_send(device, "newLibraryWithSource:options:error:", lf_string(source->code), (lf_word)options, 0);
  void *function = (void *)lf_send(library, "newFunctionWithName:", lf_string(LF_ENTRY), 0, 0);
  lf_word pipeline = function ? lf_send(device, "newComputePipelineStateWithFunction:error:", (lf_word)function, 0, 0) : 0;
  lf_release(function), lf_release(library);
  return (void *)pipeline;
}

static int lf_upload(lf_kernels *kernels, size_t offset, const void *data, size_t size) {
  /* The flag is the buffer's first word. */
  memcpy((char *)kernels->flag.word + offset, data, size);
  return 1;
}

static int lf_load_kernels(lf_kernels *kernels, void *options) {
  lf_send(options, "setLanguageVersion:", LF_LANGUAGE_2_3, 0, 0);
  if (lf_send(options, "respondsToSelector:", (lf_word)sel_registerName("setMathMode:"), 0, 0) & 0xFF) {
    lf_send(options, "setMathMode:", LF_SAFE_MATH, 0, 0);
    lf_send(options, "setMathFloatingPointFunctions:", LF_PRECISE_FUNCTIONS, 0, 0);
  } else {
    lf_send(options, "setFastMathEnabled:", 0, 0, 0);
  }
  for (int at = 0; at < LF_KERNELS; at++) {
    void **pipeline = &kernels->pipelines[at];
    *pipeline = lf_new_pipeline(kernels->device, options, &lf_sources[at][LF_SHUFFLING]);
    /* Intel's GPUs choose a SIMD width for each pipeline. */
    if (lf_send(*pipeline, "threadExecutionWidth", 0, 0, 0) % LF_SIMD_WIDTH) {
      lf_release(*pipeline);
      *pipeline = lf_new_pipeline(kernels->device, options, &lf_sources[at][LF_PLAIN]);
    }
    if (lf_send(*pipeline, "maxTotalThreadsPerThreadgroup", 0, 0, 0) < LF_MAX_THREADS) return 0;
  }
  for (int at = 0; at < LF_RECORD_SLOT; at++) {
    kernels->spares[at] = (void *)lf_send(kernels->device, "newBufferWithLength:options:", LF_ALIGNMENT, LF_SHARED, 0);
    if (!kernels->spares[at]) return 0;
  }
  kernels->constants = (void *)lf_send(kernels->device, "newBufferWithLength:options:", LF_CONSTANT_BYTES + LF_WEIGHT_BYTES, LF_SHARED, 0);
  kernels->flag.word = (int32_t *)lf_send(kernels->constants, "contents", 0, 0, 0), kernels->flag.data = kernels->constants;
  return kernels->constants && lf_upload(kernels, 0, lf_constant_bytes, LF_CONSTANT_BYTES);
}

int32_t ${package}_open(void *device, lf_kernels **kernels) {
  void *pool, *options;
  int is_loaded;
  if (!device || !kernels) return LANEFUSE_NULL_POINTER;
  if (!(*kernels = (lf_kernels *)calloc(1, sizeof **kernels))) return LANEFUSE_NO_MEMORY;
  (*kernels)->device = device;
  pool = objc_autoreleasePoolPush();
  options = (void *)lf_send(objc_getClass("MTLCompileOptions"), "new", 0, 0, 0);
  is_loaded = lf_load_kernels(*kernels, options);
  lf_release(options);
  objc_autoreleasePoolPop(pool);
  if (is_loaded) return 0;
  ${package}_close(*kernels);
  *kernels = NULL;
  return LANEFUSE_DRIVER_ERROR;
}

void ${package}_close(lf_kernels *kernels) {
  if (!kernels) return;
  for (int at = 0; at < LF_KERNELS; at++) lf_release(kernels->pipelines[at]);
  for (int at = 0; at < LF_RECORD_SLOT; at++) lf_release(kernels->spares[at]);
  lf_release(kernels->constants);
  free(kernels);
}

static int lf_has_device(const lf_kernels *kernels, int32_t type, int32_t number) {
  (void)kernels, (void)number;
  return type == LF_METAL;
}

static lf_word lf_address(lf_host *host, void *buffer) {
  int at = 0;
  while (at < host->buffer_count && host->buffers[at] != buffer) at++;
  host->buffers[at] = buffer, host->buffer_count += at == host->buffer_count;
  return (lf_word)(at + 1) << LF_OFFSET_BITS;
}

static void *lf_allocate(lf_host *host, size_t size) {
  void *pool = objc_autoreleasePoolPush();
  lf_word buffer = lf_send(host->kernels->device, "newBufferWithLength:options:", (lf_word)size, LF_SHARED, 0);
  objc_autoreleasePoolPop(pool);
  return (void *)buffer;
}

static void lf_free(lf_host *host, void *buffer) { (void)host, lf_release(buffer); }

static int lf_dispatch(lf_host *host, lf_word kernel, lf_word groups, lf_word threads, lf_word *record, lf_word count, lf_word addresses) {
  lf_size grid = {(uint64_t)groups, 1, 1}, group = {(uint64_t)threads, 1, 1};
  void *bound[LF_RECORD_SLOT];
  lf_send(host->queue, "setComputePipelineState:", (lf_word)host->kernels->pipelines[kernel], 0, 0);
  for (lf_word slot = 0; addresses >> slot; slot++) {
    /* No buffer may be at two slots, so the kernel is told the first. What is empty may have none. */
    lf_word is_address = addresses >> slot & 1, number = is_address * (record[slot] >> LF_OFFSET_BITS), first = 0;
    bound[slot] = number ? host->buffers[number - 1] : NULL;
    while (bound[first] != bound[slot]) first++;
    lf_send(host->queue, "setBuffer:offset:atIndex:", (lf_word)(bound[slot] && first == slot ? bound[slot] : host->kernels->spares[slot]), 0, slot);
    record[slot] += is_address * (first - number) * ((lf_word)1 << LF_OFFSET_BITS);
  }
  lf_send(host->queue, "setBytes:length:atIndex:", (lf_word)record, 8 * count, LF_RECORD_SLOT);
  ((void (*)(void *, void *, lf_size, lf_size))lf_messenger)(host->queue, sel_registerName("dispatchThreadgroups:threadsPerThreadgroup:"), grid, group);
  return 1;
}
