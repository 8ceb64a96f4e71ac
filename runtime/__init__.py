"""Tensors, tracing, the fusion planner and the backends."""

# It notes the time and the folders, before any other module is read.
from . import revision  # noqa: F401
