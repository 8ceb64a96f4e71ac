/* Generates token ids with a Llama model, greedily. docs/c.md says how to build it.
 *
 *     llama FILE.gguf COUNT PROMPT_ID...
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "gguf.h"
#include "llama_model.h"
#include "llama_step.h"

#define COUNT(array) (sizeof array / sizeof *array)

static const char WEIGHTS[] = "weights/";

static void *zeros(size_t bytes) {
  /* Kernels are fastest on whole cache lines. */
  char *memory = calloc(bytes + 64, 1);
  if (!memory) fail("out of memory");
  return memory + -(uintptr_t)memory % 64;
}

static int starts_with(const char *text, const char *prefix) {
  return !strncmp(text, prefix, strlen(prefix));
}

/* The step has one model's settings, types and shapes built in, and would misread any other. */
static void check(const gguf *model) {
  for (size_t row = 0; row < COUNT(BUILT_FOR); row++) {
    const char *name = BUILT_FOR[row].name, *expected = BUILT_FOR[row].value;
    const gguf_entry *entry = gguf_find(model, name);
    if (!entry || strcmp(entry->value, expected))
      fail("%s is %s, but this program was built for %s", name, entry ? entry->value : "missing", expected);
  }
  for (const gguf_entry *entry = model->entries; entry < model->entries + model->count; entry++) {
    int matters = entry->is_tensor, is_known = 0;
    for (size_t at = 0; at < COUNT(PREFIXES); at++) matters |= starts_with(entry->name, PREFIXES[at]);
    for (size_t row = 0; row < COUNT(BUILT_FOR); row++) is_known |= !strcmp(entry->name, BUILT_FOR[row].name);
    if (matters && !is_known) fail("%s is %s, but this program was built for a model without it", entry->name, entry->value);
  }
}

static int32_t parsed(const char *text) {
  char *end;
  long value = strtol(text, &end, 10);
  if (end == text || *end || value < 0 || value > INT32_MAX) fail("%s is no count or token id", text);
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
  if (argc < 4) fail("usage: llama FILE.gguf COUNT PROMPT_ID...");
  gguf model = gguf_map(argv[1]);
  check(&model);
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
    else if (starts_with(name, WEIGHTS)) tensor->data = gguf_data(gguf_find(&model, name + strlen(WEIGHTS)), bytes);
    else tensor->data = zeros(bytes); /* the cache, and the scores */
  }

  double start = 0;
  for (position = 0; position < given + count - 1; position++) {
    if (position < given) token = parsed(argv[3 + position]);
    int32_t code = llama_step_packed(NULL, arguments);
    if (code) fail("llama_step: %s", code == LANEFUSE_NOT_SERVED ? "the context is full" : llama_step_error(code));
    if (position + 1 == given) start = seconds();
    if (position + 1 >= given) printf(position + 1 > given ? " %d" : "%d", token = best(scores));
  }
  puts("");
  if (count > 1) fprintf(stderr, "%.1f tokens a second\n", (count - 1) / (seconds() - start));
  return 0;
}
