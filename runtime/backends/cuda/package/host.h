struct CUstream_st; /* what a CUstream or a cudaStream_t points to */
typedef struct ${package}_kernels ${package}_kernels;

/* Loads the kernels into the current context, which must be current for every call too.
 * Tensors are kDLCUDA or kDLCUDAManaged. Scratch memory is cuMemAllocAsync's by default. */
int32_t ${package}_open(${package}_kernels **kernels);
/* Once their launches have run. It takes NULL. */
void ${package}_close(${package}_kernels *kernels);
