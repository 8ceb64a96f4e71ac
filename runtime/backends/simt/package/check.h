/* LANEFUSE_BAD_INDEX if a launch has met an index out of range since that was last reported,
 * or else 0. Ask once your work has run. Each call asks too, before it queues anything. */
int32_t ${package}_check(${package}_kernels *kernels);
