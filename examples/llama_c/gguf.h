/* Lists the keys and tensors of a GGUF model, in place. A damaged one ends the program. */
#include <stddef.h>
#include <stdint.h>

typedef struct {
  const char *name;
  const char *value; /* in words, such as "llama", "0.5" or "q4_0[576, 1536]" */
  int is_tensor;
  const char *data, *end; /* where a tensor starts, and where its file ends */
} gguf_entry;

typedef struct {
  gguf_entry *entries;
  size_t count;
} gguf;

/* A model that is split over several files is opened by its first. */
gguf gguf_map(const char *path);
/* Gives NULL if there is no such key or tensor. */
const gguf_entry *gguf_find(const gguf *model, const char *name);
void *gguf_data(const gguf_entry *tensor, size_t bytes);

_Noreturn void fail(const char *format, ...);
