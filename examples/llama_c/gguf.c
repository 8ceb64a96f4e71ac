#include "gguf.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STRING = 8, ARRAY = 9, TYPES = 13 };

typedef struct { const char *at, *end; } reader;

void fail(const char *subject, const char *problem) {
  fprintf(stderr, "%s: %s\n", subject, problem);
  exit(1);
}

static const char *take(reader *in, uint64_t bytes) {
  if (bytes > (uint64_t)(in->end - in->at)) fail("the model", "it is cut short");
  in->at += bytes;
  return in->at - bytes;
}

static uint64_t number(reader *in, size_t bytes) {
  uint64_t value = 0;
  memcpy(&value, take(in, bytes), bytes);
  return value;
}

/* Takes a string, and compares it. */
static int says(reader *in, const char *text) {
  uint64_t length = number(in, 8);
  const char *own = take(in, length);
  return length == strlen(text) && !memcmp(own, text, length);
}

static void skip_value(reader *in, uint64_t type) {
  static const int sizes[TYPES] = {1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8};
  if (type >= TYPES) fail("the model", "its metadata has an unknown type");
  if (type != ARRAY) {
    take(in, type == STRING ? number(in, 8) : (uint64_t)sizes[type]);
    return;
  }
  type = number(in, 4);
  for (uint64_t count = number(in, 8); count; count--) skip_value(in, type);
}

/* From a tensor's description, after its name. */
static uint64_t offset(reader *in) {
  take(in, 8 * number(in, 4) + 4); /* its shape and type */
  return number(in, 8);
}

gguf gguf_map(const char *path) {
  struct stat status;
  int handle = open(path, O_RDONLY);
  if (handle < 0 || fstat(handle, &status)) fail(path, strerror(errno));
  const char *start = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, handle, 0);
  close(handle);
  reader in = {start, start + status.st_size};
  if (start == MAP_FAILED || memcmp(take(&in, 8), "GGUF", 4)) fail(path, "it is no GGUF file");

  gguf file = {.start = start, .end = in.end, .count = number(&in, 8)};
  uint64_t alignment = 32;
  for (uint64_t keys = number(&in, 8); keys; keys--) {
    int is_alignment = says(&in, "general.alignment");
    uint64_t type = number(&in, 4);
    if (is_alignment) alignment = number(&in, 4);
    else skip_value(&in, type);
  }
  file.tensors = in.at;
  for (uint64_t at = 0; at < file.count; at++) says(&in, ""), offset(&in);
  if (!alignment) fail(path, "its alignment is 0");
  file.data = in.at + (alignment - (in.at - start) % alignment) % alignment;
  return file;
}

void *gguf_find(const gguf *file, const char *name, size_t bytes) {
  reader in = {file->tensors, file->end};
  for (uint64_t at = 0; at < file->count; at++) {
    int is_it = says(&in, name);
    uint64_t start = offset(&in), stop = file->end - file->data;
    if (!is_it) continue;
    if (at + 1 < file->count) says(&in, ""), stop = offset(&in);
    if (stop - start - bytes >= 4096) break;
    reader data = {file->start, file->end};
    take(&data, file->data - file->start), take(&data, start);
    return (void *)take(&data, bytes);
  }
  fail(name, "the model is not the one that this program was built for");
}
