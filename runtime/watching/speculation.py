"""What watching needs of a recorder, and the two ways in which it gives up a trace.

A *speculative* trace runs nothing and can be undone, so it may be dropped at any point and
begun again. Only such a trace is remembered.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Protocol

from ..arrays.tensor import Tensor


class Restart(BaseException):
    """Abandons a trace. It is no Exception, so that the user's handlers let it pass."""


class Unreplayable(Restart):
    """Raised, with the place and the reason, if the function must really run on each call."""


class NeedsValues(Restart):
    """Raised if arithmetic on some outside arrays, by id, must be left to their library."""

    def __init__(self, arrays: frozenset[int]) -> None:
        self.arrays = arrays


class Tracer(Protocol):
    is_speculative: bool
    # False once code has run whose writes to arrays cannot be seen coming.
    sees_writes: bool

    def cannot_replay(self, reason: str) -> None:
        """Raises Unreplayable, if the trace is speculative."""

    def outside_array(self, array: object) -> Tensor:
        """A stand-in for an outside array, as one more parameter."""

    def will_read(self, array: object) -> None:
        """Notes that Python or NumPy is about to see an outside array's values."""

    def is_differentiating(self) -> bool: ...

    def needs_gradient(self, tensor: Tensor) -> bool:
        """Whether a gradient may flow back through the tensor."""

    def depends_on(self, setting: Callable[[], Hashable]) -> None: ...

    def settle(self) -> None:
        """Runs what has been recorded, ahead of code that may change what it reads."""

    def before_access(self, arrays: Sequence[object], may_write: bool) -> None:
        """Settles if it must, ahead of their own library's work on these arrays."""
