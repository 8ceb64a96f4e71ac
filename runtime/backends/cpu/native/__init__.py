"""A Python extension, written in LLVM IR and compiled at first use."""
