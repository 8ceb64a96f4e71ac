"""A stand-in for Metal's compiler and GPU.

metal_stdlib    makes MSL valid C++
scheduler.cpp   runs a kernel's threads as fibers
memory.cpp      checks each of their loads and stores
compiler        builds those and the kernels, with g++

It catches faults of logic, bounds and synchronisation. It knows nothing of address
spaces, of Apple's compiler, or of how its GPUs round.
"""
