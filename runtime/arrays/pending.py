"""The memory of a tensor that is still being traced, and each thread's trace."""

import threading
from collections.abc import Callable
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from ..backends.allocator import Memory
from ..core.layout import Layout
from ..ir.graph import Access


class TraceError(RuntimeError):
    """A trace was used out of order."""


class NeedsTorch(TypeError):
    """Raised for a tensor that torch must track. The call is then made through torch."""


class Pending:
    """The memory of a traced tensor and its views. While it lives, the value is held."""

    __slots__ = (
        "__weakref__", "access", "is_given", "is_permuted", "layout", "memory", "trace",
    )  # fmt: skip

    def __init__(
        self, trace: "Recording", access: Access, layout: Layout, is_given: bool
    ) -> None:
        self.trace: Recording | None = trace  # None once the trace is over
        # The tensor that it was made for, as the graph sees it and as the caller does.
        self.access, self.layout = access, layout
        self.is_given = is_given  # it stands in for an argument
        self.is_permuted = False  # NumPy's array would have its axes in another order
        self.memory: Memory | None = None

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
        return self.trace.reveal(self)


class ArrayLibrary(Protocol):
    """What a tensor knows of `Library`, whose module imports Tensor."""

    has_scalars: bool
    tensor_class: type[Any]


class Origin(NamedTuple):
    """What a tensor would be if its function ran unfused. It holds for one trace."""

    token: object
    library: ArrayLibrary
    is_scalar: bool = False  # one of NumPy's, and not a 0-d array
    is_number: bool = False  # a scalar that is promoted as Python's float is


class Recording(Protocol):
    """What arrays know of the recorder, which lies a layer above them."""

    # Maps another library's array to what the trace is to use in its place.
    admit: Callable[[object], object]
    runs_user_code: bool  # as `entry_points` explains
    # If set, it is given each call that the user's code makes to an entry point.
    intercept: Callable[..., object] | None
    token: object  # which tells it from other traces, without keeping it alive

    def reveal(self, pending: Pending) -> Memory: ...
    def pending(self, layout: Layout, is_given: bool = False) -> Pending: ...
    def has_written(self, address: int, layout: Layout) -> bool: ...
    def borrow(self, array: object, memory: Memory, layout: Layout) -> None: ...
    def note_reshape(self, source: Any, copy: Any) -> None: ...


R = TypeVar("R", bound=Recording)


class Current(threading.local, Generic[R]):
    recorder: R | None = None


current: Current[Recording] = Current()


def origin_in_trace(tensor: object) -> Origin | None:
    """The tensor's origin in this thread's trace, or None if it stands for itself."""
    if recorder := current.recorder:
        origin: Origin | None = getattr(tensor, "_origin", None)
        if origin and origin.token is recorder.token:
            return origin
    return None
