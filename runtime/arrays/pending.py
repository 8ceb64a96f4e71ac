"""The memory of a tensor that is still being traced, and each thread's trace."""

import threading
from typing import TYPE_CHECKING

from ..backends.allocator import Memory
from ..core.layout import Layout
from ..ir.tape import Place

if TYPE_CHECKING:
    from ..tracing.recorder import Recorder


class TraceError(RuntimeError):
    """A trace was used out of order."""


class Pending:
    """Shared by a traced tensor and its views: while it lives, the caller holds the value."""

    __slots__ = ("__weakref__", "is_given", "layout", "memory", "place", "trace")

    def __init__(
        self, trace: object, place: Place, layout: Layout, is_given: bool
    ) -> None:
        self.trace: object | None = trace  # None once the trace is over
        # The tensor that it was made for, as the tape sees it and as the caller does.
        self.place, self.layout = place, layout
        self.is_given = is_given  # it stands in for an argument
        self.memory: Memory | None = None

    @property
    def slot(self) -> int:
        slot: int = self.place[0]
        return slot

    def resolve(self) -> Memory:
        if self.memory is not None:
            return self.memory
        if self.trace is None:
            raise TraceError(
                "this tensor has no value: its trace was aborted, or it was made "
                "inside a fused function and not returned"
            )
        if self.trace is not current.recorder:
            raise TraceError("this tensor belongs to a trace in another thread")
        raise TraceError(
            "a traced value cannot be read before its trace ends; "
            "return it from the fused function, and read it there"
        )


class _Current(threading.local):
    recorder: "Recorder | None" = None


current = _Current()


def recording() -> "Recorder":
    """For code that runs only inside a trace."""
    assert current.recorder is not None
    return current.recorder
