"""Every decision that is the same on all backends.

hazards      rewrites a graph so that overlap between its slots is explicit
schedule     groups instructions into as few kernels as their order allows
assembly     turns each group into a kernel and its launch arguments
geometry     merges axes, and finds how each operand steps along a row
lowering     expands ops into a backend's primitives, with every rounding explicit
fingerprint  stands for a kernel's code in the disk cache
passes       splits a row kernel into sweeps over the row
plan         runs the first four, and works out when buffers live
refitting    reuses a plan for other sizes, redoing only its geometry
"""
