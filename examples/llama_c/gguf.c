#define _GNU_SOURCE /* for vasprintf */
#include "gguf.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* The types of keys, and of tensors, by the format's numbers. */
enum { U8, I8, U16, I16, U32, I32, F32, BOOL, STRING, ARRAY, U64, I64, F64, KEY_TYPES };
enum { TENSOR_TYPES = 40, MAX_RANK = 4 };
static const int SIZES[KEY_TYPES] = {1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8};
static const char *const DTYPES[TENSOR_TYPES] = {
    "float32", "float16", "q4_0", "q4_1", [6] = "q5_0", "q5_1", "q8_0", "q8_1", "q2_k", "q3_k",
    "q4_k", "q5_k", "q6_k", "q8_k", "iq2_xxs", "iq2_xs", "iq3_xxs", [20] = "iq4_nl", "iq3_s",
    "iq2_s", "iq4_xs", "int8", "int16", "int32",
    "int64", "float64", [30] = "bfloat16", [39] = "mxfp4"};

typedef struct { const char *path, *at, *end; } reader;

void fail(const char *format, ...) {
  va_list values;
  va_start(values, format);
  vfprintf(stderr, format, values);
  fputc('\n', stderr);
  exit(1);
}

/* The text lasts as long as the program. */
static const char *formatted(const char *format, ...) {
  char *text;
  va_list values;
  va_start(values, format);
  if (vasprintf(&text, format, values) < 0) fail("out of memory");
  va_end(values);
  return text;
}

static const char *take(reader *in, uint64_t bytes) {
  if (bytes > (uint64_t)(in->end - in->at)) fail("%s: it is cut short", in->path);
  in->at += bytes;
  return in->at - bytes;
}

static uint64_t number(reader *in, size_t bytes) {
  uint64_t value = 0;
  memcpy(&value, take(in, bytes), bytes);
  return value;
}

static const char *string(reader *in) {
  uint64_t length = number(in, 8);
  return formatted("%.*s", (int)(length & INT32_MAX), take(in, length));
}

static uint64_t key_type(reader *in) {
  uint64_t type = number(in, 4);
  if (type >= KEY_TYPES) fail("%s: its metadata has an unknown type", in->path);
  return type;
}

static void skip_array(reader *in) {
  uint64_t type = key_type(in);
  for (uint64_t count = number(in, 8); count; count--)
    if (type == ARRAY) skip_array(in);
    else take(in, type == STRING ? number(in, 8) : (uint64_t)SIZES[type]);
}

static const char *key_value(reader *in) {
  uint64_t type = key_type(in);
  if (type == STRING) return string(in);
  if (type == ARRAY) return skip_array(in), "a list";
  union { uint64_t u; int8_t i8; int16_t i16; int32_t i32; int64_t i64; float f32; double f64; } as = {number(in, SIZES[type])};
  double value = as.u;
  switch (type) {
    case I8: value = as.i8; break;
    case I16: value = as.i16; break;
    case I32: value = as.i32; break;
    case I64: value = as.i64; break;
    case F32: value = as.f32; break;
    case F64: value = as.f64; break;
  }
  return formatted("%.17g", value);
}

/* The shape is in NumPy's order, which is the reverse of the file's. */
static const char *tensor_value(reader *in) {
  const char *shape = "";
  uint64_t rank = number(in, 4);
  if (rank > MAX_RANK) fail("%s: a tensor has %" PRIu64 " axes", in->path, rank);
  while (rank--) shape = formatted(*shape ? "%" PRIu64 ", %s" : "%" PRIu64 "%s", number(in, 8), shape);
  uint64_t type = number(in, 4);
  if (type < TENSOR_TYPES && DTYPES[type]) return formatted("%s[%s]", DTYPES[type], shape);
  return formatted("type %" PRIu64 "[%s]", type, shape);
}

static void append(gguf *model, gguf_entry entry) {
  model->entries = realloc(model->entries, ++model->count * sizeof entry);
  if (!model->entries) fail("out of memory");
  model->entries[model->count - 1] = entry;
}

static long integer(const gguf *file, const char *key, long otherwise) {
  const gguf_entry *entry = gguf_find(file, key);
  return entry ? atol(entry->value) : otherwise;
}

static gguf map_file(const char *path) {
  struct stat status;
  int handle = open(path, O_RDONLY);
  if (handle < 0 || fstat(handle, &status)) fail("%s: %s", path, strerror(errno));
  const char *start = mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, handle, 0);
  close(handle);
  reader in = {path, start, start + status.st_size};
  if (start == MAP_FAILED || memcmp(take(&in, 4), "GGUF", 4)) fail("%s: it is no GGUF file", path);
  uint64_t version = number(&in, 4), tensors = number(&in, 8), keys = number(&in, 8);
  if (version != 2 && version != 3) fail("%s: only little-endian GGUF of versions 2 and 3 can be read", path);

  gguf file = {0};
  for (uint64_t at = 0; at < keys; at++) {
    const char *name = string(&in);
    append(&file, (gguf_entry){.name = name, .value = key_value(&in)});
  }
  /* The offsets count from where the descriptions end, so those are read twice. */
  reader data = in;
  for (uint64_t at = 0; at < tensors; at++) string(&data), tensor_value(&data), number(&data, 8);
  long alignment = integer(&file, "general.alignment", 32);
  if (alignment <= 0) fail("%s: its alignment is %ld", path, alignment);
  if (tensors) take(&data, (alignment - (data.at - start) % alignment) % alignment);
  for (uint64_t at = 0; at < tensors; at++) {
    const char *name = string(&in), *value = tensor_value(&in);
    reader own = data;
    take(&own, number(&in, 8));
    append(&file, (gguf_entry){name, value, .is_tensor = 1, own.at, own.end});
  }
  return file;
}

gguf gguf_map(const char *path) {
  gguf model = map_file(path);
  long parts = integer(&model, "split.count", 1);
  if (parts <= 1) return model;
  const char *ending = formatted("-00001-of-%05ld.gguf", parts);
  int stem = strlen(path) - strlen(ending);
  if (stem < 0 || strcmp(path + stem, ending) || integer(&model, "split.no", -1))
    fail("%s: the model is split, so give its first part, *%s", path, ending);
  for (long part = 1; part < parts; part++) {
    const char *other = formatted("%.*s-%05ld-of-%05ld.gguf", stem, path, part + 1, parts);
    gguf file = map_file(other);
    if (integer(&file, "split.no", -1) != part || integer(&file, "split.count", 1) != parts)
      fail("%s: it is not part %ld of %ld", other, part + 1, parts);
    for (gguf_entry *entry = file.entries; entry < file.entries + file.count; entry++) {
      if (!entry->is_tensor) continue;
      if (gguf_find(&model, entry->name)) fail("%s: it has the tensor %s again", other, entry->name);
      append(&model, *entry);
    }
  }
  return model;
}

const gguf_entry *gguf_find(const gguf *model, const char *name) {
  for (size_t at = 0; at < model->count; at++)
    if (!strcmp(model->entries[at].name, name)) return &model->entries[at];
  return NULL;
}

void *gguf_data(const gguf_entry *tensor, size_t bytes) {
  reader in = {tensor->name, tensor->data, tensor->end};
  return (void *)take(&in, bytes);
}
