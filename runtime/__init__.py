"""Tensors, tracing, the fusion planner and the backends. docs/internals.md has a map."""

from . import released  # noqa: F401

# It notes the time and the folders, before the code that they hold is read.
from .core import revision  # noqa: F401
