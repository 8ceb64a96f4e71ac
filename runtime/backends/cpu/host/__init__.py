"""Runs a launch, for Python's extension and for kernel packages alike.

All but `renderer` is in the host DSL, or in LLVM text where that cannot reach.
"""
