#include <stdio.h>

static int32_t lf_read_weights(lf_kernels *kernels, FILE *file, void *data) {
  /* Asking for one byte more finds a file that is too long. */
  size_t size = fread(data, 1, LF_WEIGHT_BYTES + 1, file);
  if (size != LF_WEIGHT_BYTES || lf_checksum((lf_word)data, LF_WEIGHT_BYTES) != $checksum) return LANEFUSE_WRONG_WEIGHTS;
  if (!kernels->has_weights && !lf_upload(kernels, LF_CONSTANT_BYTES, data, size)) return LANEFUSE_DRIVER_ERROR;
  kernels->has_weights = 1;
  return 0;
}

int32_t ${package}_load(lf_kernels *kernels, const char *path) {
  FILE *file;
  void *data;
  int32_t code;
  if (!kernels || !path) return LANEFUSE_NULL_POINTER;
  if (!(file = fopen(path, "rb"))) return LANEFUSE_NO_WEIGHTS;
  data = calloc(1, LF_WEIGHT_BYTES + 8);
  code = data ? lf_read_weights(kernels, file, data) : LANEFUSE_NO_MEMORY;
  free(data), fclose(file);
  return code;
}
