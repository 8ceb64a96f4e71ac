/* Finds the tensors of a GGUF file, in place. A file that is not one ends the program. */
#include <stddef.h>
#include <stdint.h>

typedef struct {
  const char *start, *end;
  const char *tensors; /* their descriptions */
  uint64_t count;
  const char *data;
} gguf;

gguf gguf_map(const char *path);
/* The tensor must have just so many bytes, apart from padding. */
void *gguf_find(const gguf *file, const char *name, size_t bytes);

_Noreturn void fail(const char *subject, const char *problem);
