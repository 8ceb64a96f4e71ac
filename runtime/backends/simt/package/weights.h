/* Reads $name.safetensors, checks it, and copies it to the device. Call this once, before
 * the functions. */
int32_t ${package}_load(${package}_kernels *kernels, const char *path);
