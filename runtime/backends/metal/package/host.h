typedef struct ${package}_kernels ${package}_kernels;

/* Compiles the kernels for an id<MTLDevice>.
 *
 * Tensors are kDLMetal, and their data is an id<MTLBuffer>. The encoder is a serial
 * id<MTLComputeCommandEncoder>, whose pipeline and buffers a call rebinds. By default each call
 * makes a buffer for its scratch memory, which the command buffer must retain. */
int32_t ${package}_open(void *device, ${package}_kernels **kernels);
/* It takes NULL. */
void ${package}_close(${package}_kernels *kernels);
