
/* Maps $name.safetensors, and checks it. It must then stay as it is. Call this once,
 * before the functions. */
int32_t ${name}_load(const char *path);
/* Unmaps it. No call may be under way. */
void ${name}_unload(void);
