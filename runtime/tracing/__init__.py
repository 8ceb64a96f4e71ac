"""Records calls as graphs, and remembers each by the signature of its arguments."""

from .explicit import (
    TraceHandle,
    abort_trace,
    begin_trace,
    end_trace,
    is_tracing,
    trace,
)

__all__ = [
    "TraceHandle",
    "abort_trace",
    "begin_trace",
    "end_trace",
    "is_tracing",
    "trace",
]
