/* Makes the calls of `subject` that it reads, and writes what they did. See processes.py. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) \
  do { if (!(condition)) fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1); } while (0)

typedef struct { void *data; char *bytes; size_t size; } block;
typedef struct { int64_t wants_shapes, threads, max_vector_bits, has_allocator, has_loop, is_at_end, has_flag, checks; } settings;
static settings asked;

/* It has open_device, close_device, new_block, drop_block and call. */
#include DEVICE

enum { NULL_POINTER, NUMBER, TENSOR, MOST = 256 };

static void take(void *to, size_t size) { REQUIRE(!size || fread(to, size, 1, stdin)); }

static int64_t word(void) {
  int64_t it;
  take(&it, 8);
  return it;
}

static int64_t *sizes(int64_t count) {
  int64_t *made = count < 0 ? NULL : malloc(8 * count);
  if (made) take(made, 8 * count);
  return made;
}

static void *parameter(int64_t kind, const block *blocks) {
  DLTensor *tensor;
  int64_t number, ranks[2];
  if (kind != TENSOR) return sizes(kind == NUMBER ? 1 : -1);
  tensor = malloc(sizeof *tensor), number = word();
  tensor->data = number < 0 ? NULL : blocks[number].data;
  take(&tensor->device, 16), take(ranks, 16), take(&tensor->byte_offset, 8);
  tensor->shape = sizes(ranks[0]), tensor->strides = sizes(ranks[1]);
  return tensor;
}

static void serve(void) {
  block blocks[MOST];
  void *a[MOST];
  int64_t kinds[MOST], block_count = word(), count, code;
  for (int at = 0; at < block_count; at++) {
    blocks[at] = new_block(word());
    take(blocks[at].bytes, blocks[at].size);
  }
  count = word();
  for (int at = 0; at < count; at++) a[at] = parameter(kinds[at] = word(), blocks);
  code = asked.wants_shapes ? NAMED(_shapes)(ARGUMENTS) : call(a);
  printf("%lld %s\n", (long long)code, NAMED(_error)(code));
  for (int at = 0; at < count; at++) {
    DLTensor *tensor = kinds[at] == TENSOR ? a[at] : NULL;
    for (int axis = 0; tensor && asked.wants_shapes && axis < tensor->ndim; axis++) printf("%lld ", (long long)tensor->shape[axis]);
    if (tensor) free(tensor->shape), free(tensor->strides);
    free(a[at]), puts("");
  }
  for (int at = 0; at < block_count; at++) fwrite(blocks[at].bytes, 1, blocks[at].size, stdout), drop_block(blocks[at]);
  fflush(stdout);
}

int main(void) {
  open_device();
  while (fread(&asked, sizeof asked, 1, stdin)) serve();
  close_device();
  return 0;
}
