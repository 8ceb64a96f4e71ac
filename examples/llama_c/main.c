/* Generates token ids with a Llama model, greedily. docs/c.md says how to build it.
 *
 *     llama FILE.gguf COUNT PROMPT_ID...
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "gguf.h"
#include "llama_step.h"

static const char WEIGHTS[] = "weights/";

static void *zeros(size_t bytes) {
  /* Kernels are fastest on whole cache lines. */
  char *memory = calloc(bytes + 64, 1);
  if (!memory) fail("llama", "out of memory");
  return memory + -(uintptr_t)memory % 64;
}

static int32_t parsed(const char *text) {
  char *end;
  long value = strtol(text, &end, 10);
  if (end == text || *end || value < 0 || value > INT32_MAX) fail(text, "this is no count or token id");
  return value;
}

static int32_t best(const DLTensor *scores) {
  const float *score = scores->data;
  int32_t found = 0;
  for (int32_t id = 1; id < scores->shape[0]; id++)
    if (score[id] > score[found]) found = id;
  return found;
}

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

int main(int argc, char **argv) {
  if (argc < 4) fail("usage", "llama FILE.gguf COUNT PROMPT_ID...");
  gguf model = gguf_map(argv[1]);
  int64_t count = parsed(argv[2]), given = argc - 3, position, parameters = 0;
  while (llama_step_describe(parameters, NULL, NULL)) parameters++;

  /* The step has hundreds of parameters, so ask it what they are. */
  DLTensor *tensors = zeros(parameters * sizeof *tensors), *scores = &tensors[parameters - 1];
  const void **arguments = zeros(parameters * sizeof *arguments);
  int32_t token = 0;
  for (int64_t at = 0; at < parameters; at++) {
    const char *name;
    DLTensor *tensor = &tensors[at];
    int32_t role = llama_step_describe(at, &name, tensor);
    size_t bytes = tensor->dtype.bits / 8;
    for (int axis = 0; axis < tensor->ndim; axis++) bytes *= tensor->shape[axis];
    tensor->device.device_type = kDLCPU;
    arguments[at] = tensor;
    if (role == LANEFUSE_INTEGER) arguments[at] = &position;
    else if (!strcmp(name, "token")) tensor->data = &token;
    else if (!strncmp(name, WEIGHTS, strlen(WEIGHTS))) tensor->data = gguf_find(&model, name + strlen(WEIGHTS), bytes);
    else tensor->data = zeros(bytes); /* the cache, and the scores */
  }

  double start = 0;
  for (position = 0; position < given + count - 1; position++) {
    if (position < given) token = parsed(argv[3 + position]);
    int32_t code = llama_step_packed(NULL, arguments);
    if (code) fail("llama_step", code == LANEFUSE_NOT_SERVED ? "the context is full" : llama_step_error(code));
    if (position + 1 == given) start = seconds();
    if (position + 1 >= given) printf(position + 1 > given ? " %d" : "%d", token = best(scores));
  }
  puts("");
  if (count > 1) fprintf(stderr, "%.1f tokens a second\n", (count - 1) / (seconds() - start));
  return 0;
}
