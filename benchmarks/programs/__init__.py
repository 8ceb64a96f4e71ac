"""Whole NumPy programs under `jit`: python -m benchmarks.programs [NAME ...]"""
