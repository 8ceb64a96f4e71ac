"""A GPU for machines that have none, around the interpreter of cli/emulators/ptx.

driver       devices, memory and lazy streams
api          the driver's C functions, and runtime those of CUDA's runtime
library      builds a libcuda.so.1 that calls them, and puts it under the real CuPy
emulation    switches a machine on
fake_torch   torch's CUDA tensors, which its CPU build lacks
assembler    the real ptxas
"""
